import shutil

import pytest

from tests.team import POST, SLOT, WARM, item

W, S = "2603.90011", "2603.90012"
HAND_WRITTEN = """\
# serving · E1 brief (2026-03-09)

## Status summary

- Count: 1 increment

## 2. Increments

### Increment ① WarmPool

- Source: jay
- arXiv ids: arXiv:2603.90011

## 3. Contradictions and doubts

### To verify ① FairTurn has no real trace

- Problem: All of its results are simulated.
- Action: Ask for a trace (P0 · deadline 2026-03-09)
"""


@pytest.fixture(autouse=True)
def _note(team):
    team.note("jay", WARM, SLOT, POST)


def test_three_evenings_in_a_row(team):
    team.json("decide", W, "accept", "--section", "§1.(1)")
    team.json("decide", S, "adjacent", "--section", "§1.(2)")
    team.json("decide", POST[0], "skip")
    flag = team.json("flag", W, "--text", "One device only", "--deadline", "2026-03-11")
    team.json("export", "--bump")
    team.json("apply")

    team.next_day()
    assert team.evening().tally.left == 0
    team.note("ann", SLOT, item("DeepShelf: A Cache on Tape", "arXiv:2603.90013"))
    assert team.queue()[S]["memory"] == "marked adjacent on 2026-03-10; new source from ann"
    team.json("decide", S, "accept")
    team.json("decide", "2603.90013", "accept")
    team.json("flag", "2603.90013", "--text", "No code", "--block", "--curator", "ann")
    brief = team.brief("--curator", "ann")
    assert "v1.10" in brief
    assert "carried over from 2026-03-10" in brief
    assert "had 2 increments; tonight's increment ① stood there too" in brief
    team.json("apply")
    assert team.status_of(S) == ("anchored", "§1.(2) Scheduling")
    assert team.status_of("2603.90013") == ("absent", None)

    team.next_day()
    assert "never reached the doc" in team.json("candidates")[0]["memory"]
    assert "overdue" in team.brief()
    team.json("flag", "--close", flag["id"], "--text", "Run on four since")
    team.json("flag", "--close", "F2")
    team.json("decide", "2603.90013", "accept")
    assert "Run on four since" in team.brief()
    team.json("apply")
    assert team.status_of("2603.90013")[0] == "anchored"
    assert team.doc.read_text().count("SlotWise") == 1

    team.next_day()
    [status] = team.json("status")
    assert (status["flags"], status["unapplied"], status["left"]) == ([], [], 0)


def test_a_skip_returns_only_with_a_new_source(team):
    team.json("decide", W, "skip")
    team.next_day()
    assert W not in team.queue()
    assert team.queue("--all")[W]["memory"] == "skipped on 2026-03-10; nothing new since"
    team.write("inbox/ann/2026-03-11-other-e1prep.md", HAND_WRITTEN.replace("serving", "other"))
    assert W not in team.queue()
    team.note("ann", WARM, SLOT)
    assert team.queue()[W]["memory"] == "skipped on 2026-03-10; new source from ann"


def test_what_never_reached_the_doc_is_offered_again_as_it_was_shaped(team):
    team.json("decide", W, "accept", "--section", "§1.(2)")
    team.json("edit", W, "--title", "WarmPool, in short")
    patch = team.json("export")["patch"]
    team.date = "2026-03-20"
    assert team.json("status")[0]["unapplied"] == [{"date": "2026-03-10", "path": patch}]
    [row] = team.json("candidates")
    assert (row["title"], row["verdict"]) == ("WarmPool, in short", None)
    assert team.json("decide", W, "accept")["section"]["heading"] == "§1.(2) Scheduling"
    team.json("decide", W, "skip")
    team.next_day()
    assert team.json("candidates") == []


def test_an_entry_that_was_applied_and_then_reverted_waits_until_it_is_skipped(team):
    before = team.doc.read_text()
    team.json("decide", W, "accept")
    team.ship()
    team.doc.write_text(before)
    team.date = "2026-03-20"
    assert "never reached the doc" in team.queue()[W]["memory"]
    team.json("decide", W, "skip")
    team.date = "2026-03-25"
    assert team.json("candidates") == []


def test_flags_of_a_hand_written_brief_are_picked_up_once(team):
    team.write("inbox/ann/2026-03-09-serving-e1prep.md", HAND_WRITTEN)
    [flag] = team.json("flag", "--list")
    assert (flag["id"], flag["priority"], flag["overdue"]) == ("F1", "P0", True)
    assert not (team.root / ".e1tui").exists()
    assert team.json("flag", "--text", "Another doubt")["id"] == "F2"
    team.json("undo")
    assert "nothing to undo" in team.fails("undo")
    team.json("flag", "--edit", "F1", "--text", "Reworded")
    team.next_day()
    assert [flag["text"] for flag in team.json("flag", "--list")] == ["Reworded"]
    team.json("flag", "--close", "F1")
    team.next_day()
    assert team.json("flag", "--list") == []


def test_an_undated_card_is_new_only_if_the_last_evening_lacked_it(team):
    team.write("organized/paper_cards/1-2603-90051.md", "Title: An old card on caches\n")
    team.json("decide", W, "skip")
    assert "2603.90051" not in team.queue()
    team.next_day()
    team.write("organized/paper_cards/2-2603-90052.md", "Title: A new card on caches\n")
    assert {"2603.90051", "2603.90052"} & set(team.queue()) == {"2603.90052"}


def test_lookup_tells_what_was_decided(team):
    team.json("decide", W, "accept", "--section", "§1.(1)")
    [told] = team.run("lookup", W, "--json").json[0]["decisions"]
    assert (told["date"], told["curator"], told["verdict"]) == ("2026-03-10", "tom", "accept")
    team.json("undo")
    assert team.run("lookup", W, "--json").json[0]["decisions"] == []


def test_a_flag_reaches_a_curator_who_has_only_the_brief(team):
    team.json("decide", W, "accept")
    before = team.json("flag", W, "--text", "No trace", "--block", "--ledger", "dispute")
    for _ in range(2):
        team.ship()
        shutil.rmtree(team.root / ".e1tui")
        team.next_day()
        team.note("jay", WARM, SLOT)
        team.json("decide", W, "accept")
    [flag] = team.queue()[W]["flags"]
    assert flag == before | {"title": "WarmPool · No trace", "ledger": None, "filed": "D8"}
    assert team.json("export")["patch"] is None


def test_a_flag_written_into_our_own_brief_carries_over(team):
    team.json("flag", "--text", "Taken back")
    brief = team.root / team.json("export")["brief"]
    team.json("undo")
    added = "### To verify ② By hand\n\n- **Problem**: Typed in vim.\n\n## 4."
    brief.write_text(brief.read_text().replace("## 4.", added))
    team.next_day()
    assert [flag["text"] for flag in team.json("flag", "--list")] == ["Typed in vim."]


def test_editing_an_earlier_evening_reopens_no_flag(team):
    team.json("flag", "--text", "A doubt")
    team.next_day()
    team.json("flag", "--close", "F1")
    team.json("flag", "--edit", "F1", "--priority", "P0", "--date", "2026-03-10")
    assert team.json("flag", "--list") == []
