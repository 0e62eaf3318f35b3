"""Several evenings and topics: what is new, corrections, the doc's ledger, and other topics."""

import pytest

from tests.team import DOC, SLOT, WARM, item

W, S, FAIR = "2603.90011", "2603.90012", "2601.90003"
RETRACTION = item("FairTurn: retracted", FAIR, "The authors retracted it after a leak")


def line_with(team, text):
    return next(line for line in team.doc.read_text().split("\n") if text in line)


def test_a_write_up_goes_before_a_row_of_a_table(team):
    table = "# Scan\n\n| Title | Link | Summary |\n|---|---|---|\n"
    table += f"| {WARM[0]} | arXiv:{W} | 2x faster |\n"
    team.write(f"inbox/ada/{team.date}-scan.md", table)
    team.note(
        "bob", item(WARM[0], W, "It keeps the cache warm between requests, and is 2x faster.")
    )
    assert team.queue()[W]["sources"][0]["author"] == "bob"


def test_a_returning_row_leads_with_what_is_new(team):
    team.note("ada", item(WARM[0], W, "It cuts latency by 20%.", credibility="★★★★★"))
    team.json("decide", W, "skip")
    team.next_day()
    team.note("bob", item(WARM[0], W, "The second version cuts it by 35%."))
    for _ in ["before", "after its verdict"]:
        shown = team.json("show", W)
        assert [source["author"] for source in shown["sources"]] == ["bob", "ada"]
        assert shown["points"] == [shown["gist"]] == ["The second version cuts it by 35%."]
        team.json("decide", W, "accept")


@pytest.mark.parametrize(
    "entry",
    [
        f"- **FairTurn** (arXiv:{FAIR}): batches by deadline",
        f"Orca + FairTurn (arXiv:{FAIR}) + Sarathi",
        f"| Name | Paper |\n|---|---|\n| FairTurn | arXiv:{FAIR} |",
    ],
)
@pytest.mark.parametrize(
    ("remedy", "status"),
    [("revise", "anchored"), ("demote", "provisional"), ("strike", "mentioned")],
)
def test_a_retraction_comes_first_and_revises_demotes_or_strikes(team, entry, remedy, status):
    team.doc.write_text(DOC.replace(line_with(team, FAIR), entry))
    team.note("bob", WARM, SLOT, RETRACTION)
    assert [row["corrects"] for row in team.queue().values()] == [True, False, False]
    team.json("edit", FAIR, "--correct", remedy)
    team.ship()
    assert team.status_of(FAIR)[0] == status
    assert "⚠️ The authors retracted it after a leak" in line_with(team, FAIR).split("~~")[-1]
    team.next_day()
    assert team.json("review", "--list") == []


def test_an_erratum_of_its_own_corrects_the_work_that_it_names(team):
    team.note("bob", item("Erratum: FairTurn", "https://example.org/e", "Its table 2 was wrong"))
    assert team.json("edit", "https://example.org/e", "--correct", "demote")["key"] == FAIR
    team.ship()
    assert team.status_of(FAIR)[0] == "provisional"
    assert "example.org" not in team.doc.read_text()
    assert "This revises the entry FairTurn: Its table 2 was wrong" in team.brief()


def test_a_revision_gives_the_corrected_figure(team):
    points = "\n  - The authors have posted a correction\n  - The gain is 6%, not 14%"
    team.note("bob", item("An erratum for FairTurn", FAIR, points))
    assert (
        "posted a correction · The gain is 6%, not 14%"
        in team.json("edit", FAIR, "--correct", "revise")["entry"]
    )


def test_of_an_item_on_several_things_only_the_correcting_line_is_quoted(team):
    team.note(
        "bob", item("Odds and ends", FAIR, "The new rack is 2x faster", erratum="table 2 was wrong")
    )
    entry = team.json("edit", FAIR, "--correct", "revise")["entry"]
    assert entry.endswith("(⚠️ Erratum: table 2 was wrong)")


def test_nothing_is_corrected_that_the_doc_lacks(team):
    team.note("bob", WARM)
    assert "no anchored entry" in team.fails("edit", W, "--correct", "strike")
    assert team.queue()[W]["verdict"] is None
    team.note("ada", item("FairTurn", FAIR, "It batches well"))
    assert "no source corrects it" in team.fails("edit", FAIR, "--correct", "strike")


def test_a_row_has_the_items_that_it_names_or_that_name_it_and_no_others(team):
    team.doc.write_text(DOC + "- O4 Is SlotWise fair?\n- O5 Caches across requests (closed)\n")
    team.note("ada", item(WARM[0], W, "This answers O3, O5 and O99: large batches help."), SLOT)
    ledgers = {key: [each["id"] for each in row["ledger"]] for key, row in team.queue().items()}
    assert ledgers == {W: ["O3"], S: ["O4"]}
    team.json("decide", W, "accept")
    assert "It bears on O3 in the doc's ledger." in team.brief()


def test_an_anchored_work_is_not_folded_while_its_note_names_an_open_item(team):
    team.note("ada", item("FairTurn", FAIR, "Reran it, so D7 can be closed."))
    assert team.queue()[FAIR]["fold"] is None
    team.json("flag", FAIR, "--close", "D7")
    team.ship()
    assert team.queue()[FAIR]["fold"] == "anchored"


def test_an_overdue_item_comes_first_and_is_closed_once(team):
    team.doc.write_text(DOC + "- P0 #41 Check the test set, due 3-08.\n")
    team.json("flag", "--text", "A doubt")
    assert team.run("status").out.split("\n")[2].startswith("P0 #41  OVERDUE")
    team.json("flag", "--close", "p0#41", "--text", "No overlap <b>")
    assert [each["id"] for each in team.json("status")[0]["ledger"]] == ["D7", "O3"]
    assert team.json("flag", "--text", "Another")["id"] == "F2"
    team.next_day()
    assert [each["action"] for each in team.json("review", "--list")] == ["closed"]
    team.json("apply", "--all")
    closed = "- P0 #41 Check the test set, due 3-08. (closed 2026-03-10: No overlap \\<b>)"
    assert line_with(team, "P0 #41").startswith(closed[:-6])
    assert "<b>" not in line_with(team, "P0 #41").replace("\\<", "")
    team.doc.write_text(DOC + "- P0 #41 Check it again.\n")  # the maintainer opens it again
    assert team.json("review", "--list") == []
    assert "P0 #41" in team.run("flag", "--list").out


def test_a_candidate_answers_an_item_and_undo_opens_it_again(team):
    team.note("ada", WARM)
    assert team.json("flag", W, "--close", "O3")["resolution"] == "answered by WarmPool"
    assert "O3" in team.brief()
    team.json("undo")
    assert team.json("export")["patch"] is None


def test_closing_a_filed_flag_closes_its_item(team):
    team.json("flag", "--text", "Two sources differ", "--ledger", "dispute")
    team.ship()
    team.next_day()
    assert team.json("flag", "--close", "D8", "--text", "A typo")["id"] == "F1"
    team.ship()
    assert line_with(team, "D8").endswith("(closed 2026-03-11: A typo)")


def test_only_a_mark_of_its_own_closes_an_item(team):
    items = "- O4 Is it safe (closed-loop tests)?\n"
    items += "- O5 Is the gain now ~~30%~~ 25%, closed pools too?\n"
    team.doc.write_text(
        DOC + items + "- ~~O6 Is it fast?~~\n- O7 Is it cheap? (resolved in v1.8)\n"
    )
    assert [each["id"] for each in team.json("status")[0]["ledger"]] == ["D7", "O3", "O4", "O5"]


def test_undo_says_whether_the_doc_keeps_a_correction_or_a_closing(team):
    team.note("bob", RETRACTION)
    team.json("edit", FAIR, "--correct", "strike")
    team.json("export")
    assert "keeps" not in team.json("undo")["message"]
    team.json("flag", "--close", "O3")
    team.ship()
    assert "keeps" in team.json("undo")["message"]


def test_items_that_share_a_line_are_not_closed_by_guess(team):
    team.doc.write_text(DOC + "- O8 Is it fast; O9 Is it cheap\n")
    assert "close it in the doc" in team.fails("flag", "--close", "O8")


@pytest.fixture
def two(team):
    team.note("ada", WARM, SLOT)
    before = list(team.queue())
    team.write(
        "organized/knowledge/agents.md", "# agents\n\n## Memory\n\n- **Mem** (arXiv:2601.90009)\n"
    )
    return before


def test_what_another_topic_has_is_said_and_ranks_lower(team, two):
    with (team.root / "organized/knowledge/agents.md").open("a") as doc:
        doc.write(f"- **{two[0]}** (arXiv:{two[0]})\n")
    queue = team.queue("--topic", "serving")
    assert queue[two[0]]["elsewhere"] == [{"topic": "agents", "status": "anchored"}]
    assert (queue[two[0]]["status"], next(iter(queue))) == ("absent", two[1])
    team.json("decide", two[1], "accept", "--topic", "agents")
    team.json("decide", *two[:2], "accept", "--topic", "serving")
    brief = team.brief("--topic", "serving")
    assert "also in agents |" in brief
    assert "accepted tonight in agents |" in brief


def test_a_candidate_is_sent_to_another_queue(team, two):
    assert team.json("send", W, "agents", "--topic", "serving")["verdict"] == "skip"
    team.json("undo", "--topic", "serving")
    team.json("send", W, "agents", "--topic", "serving")
    there = team.queue("--topic", "agents")[W]
    assert (there["fold"], there["verdict"]) == (None, None)
    team.json("decide", W, "accept", "--topic", "agents")
    assert "in agents already" in team.fails("send", W, "agents", "--topic", "serving")
    assert team.queue("--topic", "agents")[W]["verdict"] == "accept"


def test_a_quiet_brief_counts_notes_and_gives_an_old_flag_one_line(team):
    team.note("ada", WARM, name="a")
    team.json("flag", W, "--text", "No code; and no data", "--action", "Ask", "--priority", "P2")
    team.next_day()
    team.note("ada", SLOT, name="b")
    brief = team.brief()
    assert "- 2 notes not reviewed to the end" in brief
    [line] = [line for line in brief.split("\n") if "F1" in line]
    assert (
        f"arXiv:{W} · No code; and no data (F1 · carried over from 2026-03-10 · P2)"
        in line.replace("`", "")
    )
    assert "Ask" not in brief


def test_a_note_that_answers_a_numbered_question_is_not_folded(team):
    team.doc.write_text(DOC.replace("O3 How", "Q3 How"))
    team.note("ada", item("FairTurn", FAIR, "Its sales in Q3 2026 were good"))
    assert (team.queue("--all")[FAIR]["fold"], team.json("show", FAIR)["ledger"]) == (
        "anchored",
        [],
    )
    team.note("ada", item("FairTurn", FAIR, "This answers Q3: one hour is enough"))
    assert team.queue()[FAIR]["fold"] is None
    team.json("flag", "--close", "Q3", "--text", "an hour")
    team.json("flag", "--text", "And on disk?", "--ledger", "question")
    team.ship()
    assert "an hour" in line_with(team, "Q3")
    assert line_with(team, "on disk?") == "- Q4 And on disk?"
