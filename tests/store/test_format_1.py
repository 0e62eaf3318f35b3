"""A store of format 1 opens whole."""

import shutil
from pathlib import Path

import pytest

W, S = "2603.90011", "2603.90012"


@pytest.fixture(autouse=True)
def _stored(team):
    """The store alone: the notes that its decisions were made on are gone."""
    store = Path(__file__).parent / "stores" / "format-1.sqlite"
    shutil.copyfile(store, team.write(".e1tui/decisions.sqlite", ""))


def test_its_verdicts(team):
    assert {row["title"]: (row["verdict"], row["ids"]) for row in team.json("candidates")} == {
        "WarmPool 热池": ("accept", [W]),
        "SlotWise + TinyQueue": ("adjacent", [S, "2603.90014"]),
        "Notes on draining a cache pool": ("skip", []),
        "A talk on caches": ("mention", []),
    }
    assert team.run("lookup", W, "--json").json[0]["decisions"][0]["section"] == "§1.(1) Caching"


def test_its_brief(team):
    brief = team.brief()
    for text in (
        "Increment ① SlotWise + TinyQueue (NET-new · adjacent)",
        "Increment ② WarmPool 热池 (NET-new · method · ⭐⭐⭐⭐)",
        "It orders batches.",
        "A typed point",
        "Beside PageKeeper",
        "§1.(1) Caching + §1.(2) Scheduling (adjacent)",
        "★★★ (one trace)",
        "Try another (P0 · deadline 2026-03-12)",
        "D8 in the doc's ledger",
        "(closed): We do",
        "Thin on traces.",
    ):
        assert text in brief


def test_work_goes_on_in_it(team):
    assert team.json("redo")["message"] == "Redone: accepted DeepShelf: A Cache on Tape"
    assert len(team.json("split", S)) == 2
    assert team.json("flag", "--text", "Another")["id"] == "F3"
    team.next_day()
    assert [flag["id"] for flag in team.json("flag", "--list")] == ["F1", "F3"]
