"""Drafts in the app, from a mock server."""

import json
import threading

import pytest

from tests.drafts.mock import MockServer, completion

GIST = "BF16 下只有 45% 的生成轨迹与基线一致"


@pytest.fixture
def server(sample, monkeypatch):
    """Gives the recorded answer for Orthrus, and prose for the rest, once `may_answer` is set."""
    recorded = json.loads((sample / "recorded-answers.json").read_text())[0]["answer"]
    may_answer = threading.Event()

    def reply(request):
        may_answer.wait()
        is_orthrus = request["messages"][1]["content"].startswith("# The work: Orthrus")
        return recorded if is_orthrus else completion("Sorry, no.")

    with MockServer(reply) as mock:
        monkeypatch.setenv("E1TUI_MODEL_URL", mock.url)
        monkeypatch.setenv("E1TUI_MODEL", "tiny-1")
        mock.may_answer = may_answer
        yield mock
        may_answer.set()


async def test_a_draft_is_marked_cited_and_switched_by_key(open_app, server):
    async with open_app(size=(140, 50), watching=True) as me:
        order = [row.key for row in me.evening.rows]
        await me.until(lambda: "drafting, 8 left" in me.text("status"))
        server.may_answer.set()
        await me.until(lambda: f"✎ gist: {GIST}" in me.text("evidence"))
        await me.until(lambda: len(server.requests) == 8 and not me.controller.drafts_left)
        assert "is not a JSON object" in me.text("status")
        assert [row.key for row in me.evening.rows] == order
        await me.send("O")
        assert "orthrus-critical-read.md:" in me.text("sheet")
        await me.send("\x1b", "P")
        assert "✎" not in me.text("evidence")
        await me.send("P", "a")
        assert me.evening.increments[0].gist == GIST


async def test_no_key_waits_for_the_model_and_a_late_answer_changes_nothing(open_app, server):
    async with open_app(size=(140, 50), watching=True) as me:
        await me.until(lambda: server.requests)
        await me.send("ak")
        assert me.verdicts == {"2609.15504": "accept"}
        server.may_answer.set()
        await me.until(lambda: me.evening.drafts.get(me.controller.row.candidate))
        assert "✎" not in me.text("evidence")
        assert me.evening.increments[0].drafted == ()
