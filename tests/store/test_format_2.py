"""A store of format 2 opens whole. `stores/format-2/make.sh` made it."""

import shutil
from pathlib import Path

import pytest

from tests.store.fixtures import assert_read_whole, events_of, format_of

FIXTURE = Path(__file__).parent / "stores" / "format-2"
W, S, T, FAIR = "2603.90011", "2603.90012", "2603.90013", "2601.90003"


@pytest.fixture(autouse=True)
def store(team):
    """The store and the doc as the review left it. The notes are gone."""
    shutil.copyfile(FIXTURE / "reviewed.md", team.doc)
    return shutil.copyfile(FIXTURE / "decisions.sqlite", team.write(".e1tui/decisions.sqlite", ""))


def test_every_record_is_read_whole(store):
    assert format_of(store) == 2
    assert {"batched", "muted"} <= {kind for kind, _ in events_of(store)}
    assert_read_whole(store)


def test_its_evening(team):
    verdicts = sorted(row["verdict"] for row in team.json("candidates", "--all"))
    assert verdicts == ["accept", "accept", "adjacent", "mention"]
    flags = [(flag["text"], flag["filed"]) for flag in team.json("flag", "--list")]
    assert flags == [("One trace only", None), ("The traces are private", "O4")]
    brief = team.brief()
    for text in ("Hits rise by 40%", "ColdRack", "Thin on traces."):
        assert text in brief
    assert team.json("undo", "--curator", "tom")["message"] == "Undone: a batch of 2 actions"


def test_what_the_review_left_still_waits(team):
    team.date = "2026-03-12"
    assert [(each["key"], each["curator"], each["place"]) for each in team.json("review")] == [
        (S, "ann", "§1.(2) Scheduling"),
        (T, "ann", "§1.(1) Caching"),
        (FAIR, "tom", "§1.(2) Scheduling"),
    ]
    assert "ops.example" in team.run("mute").out


def test_after_a_revert_the_curators_own_entry_goes_to_its_chain_again(team):
    shutil.copyfile(FIXTURE / "kb/organized/knowledge/serving.md", team.doc)
    team.date = "2026-03-12"
    team.json("apply", "--all")
    assert f"Attic + WarmPool (arXiv:{W}, typed by tom" in team.doc.read_text()
    assert "\nv1.10 · " in team.doc.read_text()


def test_it_follows_its_doc_to_another_name(team):
    team.doc.rename(team.doc.with_name("inference.md"))
    assert team.json("status")[0]["accepted"] == 2
