"""Whose decisions a store holds."""

import shutil

import pytest

from tests.team import SLOT, WARM, Team

W, S = "2603.90011", "2603.90012"


def verdicts(team):
    return {key: row["verdict"] for key, row in team.queue().items() if row["verdict"]}


def looked_up(team, key):
    return [each["topic"] for each in team.run("lookup", key, "--json").json[0]["decisions"]]


@pytest.fixture
def shared(tmp_path, monkeypatch):
    monkeypatch.setenv("E1TUI_STATE_DIR", str(tmp_path / "state"))


@pytest.mark.usefixtures("shared")
def test_two_docs_of_one_name_in_one_state_folder_never_mix(team, tmp_path, e1tui):
    other = Team(tmp_path / "other", e1tui)
    for each in (team, other):
        each.note("jay", WARM, SLOT)
    open_already = other.evening()
    team.json("decide", W, "accept")
    team.json("flag", "--text", "Ours alone")
    open_already.decide([S], "accept")
    assert (verdicts(team), verdicts(other)) == ({W: "accept"}, {S: "accept"})
    assert other.json("flag", "--list") == []
    assert (looked_up(other, W), looked_up(other, S)) == ([], ["serving"])


@pytest.mark.usefixtures("shared")
def test_decisions_follow_a_moved_knowledge_base(team, tmp_path):
    team.note("jay", WARM)
    team.json("decide", W, "accept")
    team.root = team.root.rename(tmp_path / "moved")
    assert verdicts(team) == {W: "accept"}
    assert looked_up(team, W) == ["serving"]


@pytest.mark.usefixtures("shared")
def test_another_doc_does_not_inherit_from_a_deleted_one(team, tmp_path, e1tui):
    team.note("jay", WARM)
    team.json("decide", W, "accept")
    shutil.rmtree(team.root)
    other = Team(tmp_path / "other", e1tui)
    other.doc.write_text("# serving\n\n## Tea\n\n- **Oolong**\n")
    assert verdicts(other) == {}


def test_decisions_follow_a_renamed_doc_and_its_old_name_is_free(team):
    team.note("jay", WARM)
    team.json("decide", W, "accept")
    team.doc.rename(team.doc.with_name("inference.md"))
    assert verdicts(team) == {W: "accept"}
    assert team.run("status").err == ""
    team.json("remark", "Renamed.")
    assert looked_up(team, W) == ["inference"]
    team.doc.write_text("# serving\n\n## Tea\n\n- **Oolong**\n")
    assert {each["topic"]: each["accepted"] for each in team.json("status")} == {
        "inference": 1,
        "serving": 0,
    }


def test_decisions_without_a_doc_are_named(team):
    team.json("flag", "--text", "A doubt")
    team.doc.unlink()
    team.write("organized/knowledge/tea.md", "# tea\n\n## Kinds\n\n- **Oolong**\n")
    assert "decisions for 'serving', which has no living doc" in team.run("status").err
