"""`e1tui batch`: all or none, as one step."""

import io
import json

import pytest

from tests.team import POST, SLOT, WARM

W, S = "2603.90011", "2603.90012"
EVENING = [
    ["decide", W, "accept", "--section", "§1.(2)"],
    ["add", "2603.90077", "--title", "Found by Hand"],
    ["decide", "2603.90077", "adjacent"],
    ["flag", W, "--text", "One trace only"],
    ["flag", "--edit", "F1", "--priority", "P0"],
    ["decide", "--rest", "skip"],
]


@pytest.fixture
def batch(team):
    team.note("jay", WARM, SLOT, POST)
    return lambda commands: team.write("batch.json", json.dumps(commands))


def state(team):
    verdicts = {key: row["verdict"] for key, row in team.queue("--all").items()}
    return verdicts, [flag["priority"] for flag in team.json("flag", "--list")]


def test_it_is_one_step_among_others(team, batch):
    empty = state(team)
    team.json("decide", S, "mention")
    before = state(team)
    results = team.json("batch", batch(EVENING))
    assert [results[0]["verdict"], results[3]["id"], len(results)] == ["accept", "F1", 6]
    after = state(team)
    assert (sorted(after[0].values()), after[1]) == (
        ["accept", "adjacent", "mention", "skip"],
        ["P0"],
    )
    assert team.json("undo")["message"] == "Undone: a batch of 6 actions"
    assert state(team) == before
    team.json("redo")
    assert state(team) == after
    team.json("undo")
    team.json("undo")
    assert state(team) == empty
    team.next_day()
    assert team.json("flag", "--list") == []


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        (["decide", "2603.99999", "accept"], "no candidate"),
        (["decide", W, "maybe"], "invalid choice"),
        (["export"], "only these commands"),
        (["decide", "--help"], "only these commands"),
        ([], "only these commands"),
        (["edit", W], "no editor"),
        (["remark", "x", "--date", "2026-01-01"], "give --date"),
        (["edit", W, "--position", 1], "list of strings"),
        ("undo", "list of strings"),
    ],
)
def test_a_failure_names_its_command_and_changes_nothing(team, batch, last, cause):
    before = state(team)
    said = team.fails("batch", batch([*EVENING, last]))
    assert f"command 7, {json.dumps(last)}," in said
    assert cause in said
    assert state(team) == before


def test_a_dry_run_says_the_same_and_writes_nothing(team, batch):
    assert "dry run" in team.run("batch", batch(EVENING), "--dry-run").out
    assert not (team.root / ".e1tui").exists()
    team.json("decide", S, "mention")
    stored = (team.root / ".e1tui/decisions.sqlite").read_bytes()
    rehearsed = team.json("batch", batch(EVENING), "--dry-run")
    assert (team.root / ".e1tui/decisions.sqlite").read_bytes() == stored
    assert team.json("batch", batch(EVENING)) == rehearsed


@pytest.mark.usefixtures("batch")
def test_it_reads_the_standard_input(team, monkeypatch):
    def piped(data):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))

    piped(json.dumps(EVENING[:1]).encode("utf-8-sig"))
    assert team.json("batch", "-")[0]["verdict"] == "accept"
    piped(b'[["decide"')
    assert "is not JSON" in team.fails("batch", "-")
    piped(b"{}")
    assert "must hold a list" in team.fails("batch", "-")
