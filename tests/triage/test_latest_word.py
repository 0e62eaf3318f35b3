"""An old verdict undoes nothing that the maintainer or a later evening has said since."""

import json
import sqlite3
import subprocess
from unittest.mock import Mock

import pytest

from e1tui.store.database import Store
from tests.team import DAY, POST, SLOT, WARM, item

W, S, COLD, FAIR = "2603.90011", "2603.90012", "2601.90002", "2601.90003"


@pytest.fixture(autouse=True)
def _notes(team):
    team.note("jay", WARM, SLOT, POST, item("ColdRack: Disks", COLD), item("FairTurn: Slack", FAIR))


def edit(team, old, new):
    assert old in team.doc.read_text()
    team.doc.write_text(team.doc.read_text().replace(old, new))
    return team.doc.read_text()


def with_git(team):
    subprocess.run(["git", "apply", team.json("export")["patch"]], cwd=team.root, check=True)


def by_review(team):
    team.json("apply", "--all")


def line_of(team, word):
    return next(line for line in team.doc.read_text().split("\n") if word in line)


WAYS = pytest.mark.parametrize("way", [with_git, by_review, lambda team: team.ship()])


@WAYS
@pytest.mark.parametrize(
    "change", ["- ~~{}~~ (retracted)", "- {} (provisional)", "<!-- {} -->", "- {} (not anchored)"]
)
def test_what_the_maintainer_did_to_an_entry_stays(team, way, change):
    team.json("decide", W, "accept")
    way(team)
    line = line_of(team, W)
    edited = edit(team, line, change.format(line.removeprefix("- ")))
    assert team.json("export")["patch"] is None
    team.next_day()
    assert team.json("apply", "--all")["taken"] == []
    assert team.doc.read_text() == edited


def test_accepting_it_again_is_the_later_word(team):
    team.json("decide", W, "accept")
    team.ship()
    edit(team, f"{W})", f"{W}) (provisional)")
    team.json("decide", W, "accept")
    team.ship()
    assert team.status_of(W)[0] == "anchored"


def test_a_promotion_that_the_maintainer_took_back_stays_so(team):
    team.json("decide", COLD, W, "accept")
    team.ship()
    edited = edit(team, "disk, anchored", "disk, provisional")
    team.next_day()
    by_review(team)
    assert team.doc.read_text() == edited


@pytest.mark.parametrize("command", [["apply"], ["apply", "--all"]])
def test_a_later_skip_or_block_holds_for_an_earlier_evening(team, command):
    team.json("decide", W, S, POST[0], "accept")
    team.json("export")
    team.next_day()
    team.json("flag", W, "--text", "Made up", "--block")
    team.json("decide", S, "skip")
    team.date = DAY
    warnings = team.run(*command).err
    assert "F1 holds" in warnings
    assert "another verdict" in warnings
    assert [team.status_of(each)[0] for each in (W, S)] == ["absent", "absent"]
    assert POST[0] in team.doc.read_text()
    assert team.json("export")["patch"] is None


@WAYS
def test_an_entry_follows_its_flags_but_not_against_the_maintainer(team, way):
    team.json("decide", W, "accept")
    team.json("flag", W, "--text", "Eight devices")
    team.json("flag", W, "--text", "No code")
    way(team)
    edit(team, "No code", "The code is promised")
    team.next_day()
    team.json("flag", "--edit", "F1", "--text", "One device")
    team.json("flag", FAIR, "--text", "Made up")
    way(team)
    notes = [line.partition("⚠️ ")[2] for line in team.doc.read_text().split("\n") if "⚠" in line]
    assert notes == ["The code is promised", "One device", "Made up"]


def test_a_revision_is_merged_with_an_edit_of_other_words(team):
    team.json("edit", FAIR, "--entry", line_of(team, FAIR).replace("deadline", "slack"))
    team.json("decide", FAIR, "accept")
    edit(team, "**FairTurn**", "**FairTurn 2**")
    team.ship()
    assert line_of(team, FAIR) == f"- **FairTurn 2** (arXiv:{FAIR}): batches by slack"


def test_a_revision_of_the_same_words_waits_and_says_so(team):
    typed = line_of(team, FAIR).replace("deadline", "slack")
    team.json("edit", FAIR, "--entry", typed)
    team.json("decide", FAIR, "accept")
    edited = edit(team, "deadline", "age")
    assert "so your text waits" in team.run("export").err
    team.next_day()
    assert "so your text waits" in team.run("apply", "--all").err
    assert team.doc.read_text() == edited
    team.json("edit", FAIR, "--entry", typed)
    by_review(team)
    assert line_of(team, FAIR) == typed


CHAIN = f"FairTurn (arXiv:{FAIR}) + Orca + Sarathi lack any proof."


@pytest.fixture
def chained(team):
    edit(team, line_of(team, FAIR), CHAIN)
    team.json("decide", S, W, "accept", "--section", "§1.(2)")
    line = team.json("show", S)["line"]
    assert line == f"{CHAIN} Also: SlotWise (arXiv:{S})."
    team.json("edit", S, "--line", line.replace("lack any", "long lacked a"))


@WAYS
@pytest.mark.usefixtures("chained")
def test_an_edited_line_is_merged_and_goes_in_once(team, way):
    edit(team, "Orca", "Orca 2")
    way(team)
    assert line_of(team, S) == (
        f"FairTurn (arXiv:{FAIR}) + Orca 2 + Sarathi long lacked a proof. "
        f"Also: SlotWise (arXiv:{S}) + WarmPool (arXiv:{W})."
    )
    edited = edit(team, "long lacked a", "have no")
    team.next_day()
    assert team.run("apply", "--all").err == ""
    assert team.doc.read_text() == edited


@pytest.mark.usefixtures("chained")
def test_an_edited_line_follows_a_new_verdict_and_flag(team):
    team.json("decide", S, "accept", "--provisional")
    team.json("flag", S, "--text", "No code")
    team.ship()
    assert "long lacked" in line_of(team, S)
    assert "⚠️ No code" in line_of(team, S)
    assert team.status_of(S)[0] == "provisional"


def test_a_retraction_is_said_counts_for_nothing_and_drafts_the_revision(team):
    said = "The authors withdrew it after a leak of the test set"
    team.note("bob", item("FairTurn: an update", FAIR, said))
    assert said in team.brief()
    team.json("decide", FAIR, "accept")
    brief = json.loads(team.brief("--format", "json"))["increments"][0]
    assert (brief["points"], brief["independent"]) == ([f"{said}"], [])
    assert brief["works"][0]["revision"]
    team.ship()
    assert said in line_of(team, FAIR)


def test_a_short_name_alone_is_shown_and_can_be_called_another_work(team):
    edit(team, "- **FairTurn**", "- **SlotWise**\n- **FairTurn**")
    assert team.queue()[S]["fold"] is None
    assert "has an entry called 'SlotWise'" in team.run("decide", S, "accept").err
    team.json("edit", S, "--chain", "none")
    team.ship()
    assert team.doc.read_text().count("SlotWise") == 2


def test_the_doc_stays_as_it_is_if_the_store_cannot_be_written(team, monkeypatch):
    team.json("decide", W, "accept")
    before = team.doc.read_text()
    monkeypatch.setattr(Store, "append", Mock(side_effect=sqlite3.OperationalError("disk full")))
    team.fails("apply", "--all")
    assert team.doc.read_text() == before
    assert [path.name for path in team.doc.parent.iterdir()] == [team.doc.name]


def test_a_retracted_claim_does_not_come_back_from_an_old_card(team):
    card = (
        f"# FairTurn\n\n- 来源：arXiv:{FAIR}\n- 入库：2020-01-01 08:00\n- TLDR：It is 3x faster.\n"
    )
    team.write(f"organized/paper_cards/1-{FAIR.replace('.', '-')}.md", card)
    assert "It is 3x faster." in team.json("show", FAIR)["points"]
    team.note("bob", item("FairTurn: an update", FAIR, "The authors withdrew it"))
    assert team.json("show", FAIR)["points"] == ["The authors withdrew it"]


@pytest.mark.parametrize(
    ("link", "revised"),
    [
        ("[FairTurn]({})", "[FairTurn]({}) (⚠️ The authors withdrew it)"),
        ("FairTurn ([a paper]({}))", "FairTurn ([a paper]({}) · ⚠️ The authors withdrew it)"),
    ],
)
def test_a_drafted_revision_leaves_a_links_address_whole(team, link, revised):
    address = f"https://arxiv.org/abs/{FAIR}"
    edit(team, line_of(team, FAIR), f"Orca + {link.format(address)} + Sarathi")
    team.note("bob", item("FairTurn: an update", FAIR, "The authors withdrew it"))
    team.json("decide", FAIR, "accept")
    team.ship()
    assert line_of(team, FAIR) == f"Orca + {revised.format(address)} + Sarathi"
