"""The morning after: `review`, and `apply --without`."""

import io
import sys

import pytest

from tests.team import DOC, POST, SLOT, WARM

W, S = "2603.90011", "2603.90012"


@pytest.fixture
def briefs(team):
    """Two evenings of two curators, exported and not applied. It is the morning after both."""
    team.note("jay", WARM, POST)
    team.json("decide", W, "accept", "--section", "§1.(1)", "--curator", "tom")
    team.json("flag", "--text", "Are the traces public?", "--ledger", "question")
    first = team.json("export", "--curator", "tom")["brief"]
    team.next_day()
    team.note("jay", SLOT)
    team.json("decide", S, "adjacent", "--section", "§1.(2)", "--curator", "ann")
    second = team.json("export", "--curator", "ann")["brief"]
    team.next_day()
    return {name: (team.root / name).read_bytes() for name in (first, second)}


@pytest.fixture
def review(team, monkeypatch, tmp_path):
    def run(answers, *options, edit=("", "")):
        script = tmp_path / "editor.py"
        script.write_text(
            "import sys, pathlib\np = pathlib.Path(sys.argv[1])\n"
            f"p.write_text(p.read_text().replace(*{edit!r}))"
        )
        monkeypatch.setenv("VISUAL", f"{sys.executable} {script}")
        monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(answers)))
        result = team.run("review", *options)
        assert result.status == 0, result.err
        return result

    return run


def waiting(team):
    return [each["key"] for each in team.json("review")]


def test_it_lists_every_evening_and_curator_and_writes_nothing(team, briefs, review):
    told = [(each["key"], each["date"], each["curator"]) for each in team.json("review")]
    assert told == [(W, "2026-03-10", "tom"), ("F1", "2026-03-10", None), (S, "2026-03-11", "ann")]
    assert "+ - O4 Are the traces public?" in review("", "--list").out
    assert team.doc.read_text() == DOC


def test_what_is_left_stays_waiting_and_no_brief_changes(team, briefs, review):
    assert "Took 1 into organized/knowledge/serving.md; 2 still waiting" in review("n?ny").out
    assert (team.status_of(S)[0], waiting(team)) == ("provisional", [W, "F1"])
    review("a")
    assert waiting(team) == []
    assert {name: (team.root / name).read_bytes() for name in briefs} == briefs
    team.date = "2026-03-10"
    [status] = team.json("status")
    assert (status["out_of_date"], status["unapplied"]) == (False, [])
    assert "NET-new" in team.brief()


def test_an_answer_can_be_taken_back_and_the_end_of_input_leaves_the_rest(team, briefs, review):
    review("yu")
    assert team.doc.read_text() == DOC
    review("y")
    assert waiting(team) == ["F1", S]


def test_the_maintainers_words_go_in_and_stay(team, briefs, review):
    review("ey", edit=("WarmPool", "HotPool"))
    review("ey", edit=("Are the traces public?", "Who may see what was measured?"))
    text = team.doc.read_text()
    assert ("HotPool" in text, "- O4 Who may see what was measured?" in text) == (True, True)
    assert waiting(team) == [S]
    team.date = "2026-03-10"
    assert team.json("export")["patch"] is None


def test_an_edit_that_loses_the_work_is_refused(team, briefs, review):
    entry = team.json("review")[0]["entry"]
    assert "would go on waiting" in review("eq", edit=(entry, "Something else")).err
    assert team.doc.read_text() == DOC


def test_without_leaves_keys_in_any_spelling(team, briefs):
    assert "the keys that are: 2603.90011, F1" in team.fails("apply", "--without", "2603.99999")
    result = team.json("apply", "--without", f"arXiv:{W}v2", "f1")
    assert (result["taken"], result["left"]) == ([S], [W, "F1"])
    assert team.json("apply", "--all")["taken"] == [W, "F1"]


def test_a_plain_apply_takes_the_rest_of_tonights_patch(team):
    team.note("jay", WARM, SLOT)
    team.json("decide", W, S, "accept")
    team.json("export", "--bump")
    team.json("apply", "--without", W)
    assert (team.status_of(W)[0], len(team.json("status")[0]["unapplied"])) == ("absent", 1)
    team.json("apply")
    assert team.status_of(W)[0] == "anchored"
    assert "\nv1.10 · " in team.doc.read_text()


def test_a_bundle_is_taken_member_by_member(team):
    team.note("jay", WARM, SLOT)
    team.json("decide", W, S, "accept")
    team.json("bundle", W, S)
    assert team.json("apply", "--without", S)["taken"] == [W]
    team.next_day()
    assert waiting(team) == [S]


def test_a_blocked_entry_is_named_and_never_taken(team, briefs):
    team.json("flag", W, "--text", "Unread", "--block")
    assert "F2 holds" in team.run("apply", "--all").err
    assert team.status_of(W)[0] == "absent"


def test_a_revision_waits_until_the_entry_has_changed(team):
    team.json("add", "2601.90003")
    team.json("decide", "2601.90003", "accept")
    team.json("edit", "2601.90003", "--entry", "- **FairTurn** (arXiv:2601.90003): by slack")
    team.next_day()
    assert [each["action"] for each in team.json("review")] == ["revised"]
    team.doc.write_text(DOC.replace("by deadline", "by hand"))
    assert waiting(team) == []


def test_the_note_of_a_closed_flag_waits_to_go(team):
    team.note("jay", WARM)
    team.json("decide", W, "accept")
    team.json("flag", W, "--text", "One trace only")
    team.ship()
    team.json("flag", "--close", "F1")
    team.next_day()
    assert team.json("apply", "--all")["taken"] == ["F1"]
    assert "One trace only" not in team.doc.read_text()


def test_a_merge_conflict_stops_it(team, briefs):
    team.doc.write_text(f"{DOC}<<<<<<< ours\n=======\n>>>>>>> theirs\n")
    assert "merge conflict" in team.fails("apply", "--all")
