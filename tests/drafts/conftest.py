import json

import pytest

W = "2603.90011"
NOTE = f"""\
# Today's reading

## 1. WarmPool: Reusing the Cache across Requests

- Source: arXiv:{W}
- Key points:
  - WarmPool keeps pages between requests, and cuts latency by 45% on H100.
  - It is not 3x faster than PageKeeper, but it needs 12.5 GB less.
- Nobody has tried it on more than one node.
- Limitations: the code is not public

## 2. SlotWise: Scheduling Batches by Slack

- Source: arXiv:2603.90012
- Key points: It orders batches, and serves 29% more of them on TPUv9.
"""


@pytest.fixture
def noted(team):
    team.write(f"inbox/jay/{team.date}-notes.md", NOTE)
    return team


@pytest.fixture
def answer(noted):
    """Hands in an answer for WarmPool, and gives the names of the parts that were dropped."""

    def hand_in(key=W, **parts):
        given = [{"key": key, "answer": parts, "model": "tiny-1"}]
        path = noted.write("answers.json", json.dumps(given))
        return [part["part"] for part in noted.json("draft", "--answers", path)["dropped"]]

    return hand_in
