"""What is in the doc is read from the doc, whatever was applied, reverted or edited by hand."""

import subprocess

import pytest

from tests.team import DOC, POST, SLOT, WARM

W, S = "2603.90011", "2603.90012"
CONFLICT = "<<<<<<< HEAD\n- Mine\n=======\n- Theirs\n>>>>>>> main\n"


@pytest.fixture(autouse=True)
def _notes(team):
    team.note("jay", WARM, SLOT, POST)


def filed(team):
    return {flag["id"]: flag["filed"] for flag in team.json("flag", "--list")}


def edit(team, old, new):
    assert old in team.doc.read_text()
    team.doc.write_text(team.doc.read_text().replace(old, new))


def test_a_reverted_ledger_item_is_filed_again_under_a_number_of_its_own(team):
    team.json("flag", "--text", "first doubt", "--ledger", "dispute")
    team.ship()
    team.doc.write_text(DOC + "\n")
    edit(team, "- D7", "- D9 Somebody else's quarrel.\n- D7")
    team.next_day()
    assert filed(team) == {"F1": None}
    team.json("flag", "--text", "second doubt", "--ledger", "dispute")
    team.ship()
    assert filed(team) == {"F1": "D10", "F2": "D11"}


def test_a_ledger_item_stays_filed_when_it_is_renumbered_or_reworded(team):
    team.json("flag", "--text", "Whether the traces are private", "--ledger", "dispute")
    team.ship()
    edit(team, "Whether the traces are private", "Are the traces private?")
    assert filed(team) == {"F1": "D8"}
    edit(team, "D8 Are the traces private?", "D12 Whether the traces are private, as jay says")
    team.json("flag", "--edit", "F1", "--text", "Something else altogether")
    assert filed(team) == {"F1": "D12"}
    assert team.json("export")["patch"] is None


def test_one_doubt_on_two_papers_is_two_items(team):
    team.json("flag", W, "--text", "Nobody has read it", "--ledger", "question")
    team.ship()
    team.json("flag", S, "--text", "Nobody has read it", "--ledger", "question")
    assert filed(team) == {"F1": "O4", "F2": None}


def test_a_reverted_promotion_waits_again(team):
    team.json("add", "2601.90002")
    team.json("decide", "2601.90002", "accept")
    team.ship()
    team.doc.write_text(DOC)
    assert len(team.json("status")[0]["unapplied"]) == 1
    team.next_day()
    assert "never reached" in team.queue()["2601.90002"]["memory"]


def test_an_entry_in_a_section_of_mentions_is_in(team):
    team.json("decide", W, "accept", "--section", "§4")
    team.ship()
    team.next_day()
    assert W not in team.queue()


@pytest.mark.parametrize(
    "action", [("decide", W, "accept"), ("flag", "--text", "Why?", "--ledger", "question")]
)
def test_the_morning_after_names_the_waiting_patch(team, action):
    team.json(*action)
    patch = team.json("export")["patch"]
    team.next_day()
    said = team.fails("apply")
    assert patch in said
    assert "e1tui apply --date 2026-03-10" in said


def test_a_merge_conflict_stops_apply_unless_it_is_an_example(team):
    team.doc.write_text(DOC + CONFLICT)
    team.json("decide", W, "accept")
    assert "merge conflict" in team.run("export").err
    line = DOC.count("\n") + 1
    assert f"merge conflict on line {line}" in team.fails("apply")
    assert team.doc.read_text() == DOC + CONFLICT
    team.doc.write_text(f"{DOC}\n```\n{CONFLICT}```\n")
    team.ship()
    assert team.status_of(W)[0] == "anchored"


def test_a_withdrawn_patch_goes_and_an_applied_one_stays(team):
    team.json("decide", W, "accept")
    patch = team.root / team.json("export")["patch"]
    team.doc.write_text(DOC + "- O4 A hand edit\n")
    team.json("decide", W, "skip")
    team.json("export")
    assert not patch.exists()
    team.json("decide", W, "accept")
    team.json("export")
    subprocess.run(["git", "apply", patch], cwd=team.root, check=True)
    assert team.json("export")["patch"] is None
    assert patch.exists()
    assert "the doc keeps the entry" in team.json("undo")["message"]


def test_a_title_that_was_taken_back_matches_nothing(team):
    edit(team, "- **FairTurn**", "- **Medusa**\n- **FairTurn**")
    for title in ("Medusa", POST[0], ""):
        team.json("edit", W, "--title", title)
        assert len(team.queue("--all")) == 3
    assert team.queue()[W]["status"] == "absent"


def test_an_entry_does_not_go_above_a_title_that_the_doc_has_gained(team):
    team.doc.write_text("- **PageKeeper** (arXiv:2601.90001)\n")
    team.json("decide", W, "accept")
    edit(team, "- **Page", "# Papers\n\n- **Page")
    team.ship()
    assert team.status_of(W) == ("anchored", "Papers")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("template", ["standard", "relay"])
def test_a_flag_closed_with_another_store_stays_closed(team, monkeypatch, language, template):
    def with_store(name):
        monkeypatch.setenv("E1TUI_STATE_DIR", str(team.root / name))

    team.write("e1tui.toml", f'language = "{language}"\n[brief]\ntemplate = "{template}"\n')
    with_store("a")
    team.json("flag", W, "--text", "Its speed-up of *3x* rests on one trace that nobody else has")
    team.json("flag", "--text", "Still open")
    team.json("export")
    with_store("b")
    team.next_day()
    team.json("flag", "--close", "F1", "--text", "Settled")
    team.json("export")
    team.next_day()
    team.json("export")
    with_store("a")
    for _ in range(2):
        team.next_day()
        assert [flag["text"] for flag in team.json("flag", "--list")] == ["Still open"]
        team.json("export")
