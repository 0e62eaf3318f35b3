"""Decisions of release 475d98f on items whose id, link or title is read differently today.

`stores/read-differently/make.sh` made the store. Each item has a verdict, and a flag whose text is
the first word of its title.
"""

import re
import shutil
from pathlib import Path

import pytest

from tests.team import item

FIXTURE = Path(__file__).parent / "stores" / "read-differently"
ACCEPTED = "Wren Lark Finch Crane Swift Owl Kite Rook Heron Tern Robin Dove"
SKIPPED = "Gull Hawk Ibis Loon Myna Pipit Quail Raven Snipe Stork Teal Vireo"
VERDICTS = dict.fromkeys(ACCEPTED.split(), "accept") | dict.fromkeys(SKIPPED.split(), "skip")
IDS = {
    "Wren": "10.1007/s11227-026-90001-1",
    "Lark": "2603.90051",
    "Finch": "10.1038/s41586-026-90001-2",
    "Crane": "10.1007/978-3-031-90001-0_5",
    "Swift": "10.1002/(sici)1097-4571(199901)50:1<11::aid-asi3>3.0.co;2-1",
    "Owl": "10.1002/(sici)1097-4571(199801)49:2<11::aid-asi3>3.0.co;2-1",
    "Kite": "10.1145/900001.900002",
    "Dove": "2603.90061",
}


@pytest.fixture(autouse=True)
def _stored(team):
    shutil.copytree(FIXTURE / "kb", team.root, dirs_exist_ok=True)
    shutil.copyfile(FIXTURE / "decisions.sqlite", team.write(".e1tui/decisions.sqlite", ""))
    team.write("inbox/tom/2026-03-10-serving-e1prep.patch", (FIXTURE / "doc.patch").read_text())


def column(team, field):
    """A field of each row, by its first word. No word has two rows, and each has its own flag."""
    rows = team.json("candidates", "--all")
    named = {re.search(r"\w+", row["title"])[0]: row for row in rows}
    assert len(named) == len(rows)
    for name, row in named.items():
        assert [flag["text"] for flag in row["flags"]] == ([name] if name in VERDICTS else [])
    return {name: row[field] for name, row in named.items()}


def decisions(team, query):
    [answer] = team.run("lookup", query, "--json").json
    return [(made["date"], made["verdict"]) for made in answer["decisions"]]


def test_the_same_evening_has_each_once_with_its_verdict_its_flag_and_its_whole_id(team):
    assert column(team, "verdict") == VERDICTS
    found = column(team, "ids")
    assert {name: found[name] for name in IDS} == {name: [IDS[name]] for name in IDS}
    assert column(team, "urls")["Rook"] == ["https://a.example/accepted/量化/"]


def test_deciding_again_keeps_one_row_and_its_flag(team):
    team.json("decide", *column(team, "key").values(), "mention")
    assert column(team, "verdict") == dict.fromkeys(VERDICTS, "mention")
    team.next_day()
    assert set(column(team, "memory").values()) == {"mentioned on 2026-03-10; nothing new since"}


def test_the_next_evening_remembers_each(team):
    team.next_day()
    told = {
        "accept": "accepted on 2026-03-10; it never reached the doc",
        "skip": "skipped on 2026-03-10; nothing new since",
    }
    assert column(team, "memory") == {name: told[verdict] for name, verdict in VERDICTS.items()}
    team.json("decide", *column(team, "key").values(), "skip")
    team.next_day()
    assert team.json("candidates") == []


def test_a_later_note_under_another_title_is_a_new_source_of_a_linked_paper(team):
    team.date = "2026-03-20"
    team.note("ann", item("Gull, revisited", "doi:10.1007/s11227-026-90002-1"))
    assert column(team, "memory")["Gull"] == "skipped on 2026-03-10; new source from ann"


def test_another_chapter_of_the_book_has_nothing_of_the_one_decided(team):
    sibling = "10.1007/978-3-031-90002-0_6"
    team.note("ann", item("Sparrow", f"doi:{sibling}"))
    assert column(team, "verdict") == VERDICTS | {"Sparrow": None}
    assert decisions(team, sibling) == []
    team.next_day()
    assert column(team, "memory")["Sparrow"] is None


@pytest.mark.parametrize(
    "query",
    [
        *IDS.values(),
        "https://link.springer.com/article/10.1007/s11227-026-90001-1",
        "https://a.example/accepted/量化/",
        "Crane",
        "Heron `a<b>c` caches",
        "Tern `[x](y)` keys",
        "Tern keys",
    ],
)
def test_lookup_tells_the_verdict(team, query):
    assert decisions(team, query) == [("2026-03-10", "accept")]


def test_its_patch_applies_and_leaves_nothing_to_add(team):
    team.json("apply")
    added = [
        line[1:] for line in (FIXTURE / "doc.patch").read_text().split("\n") if line[:2] == "+-"
    ]
    assert len(added) == len(ACCEPTED.split())
    assert set(added) <= set(team.doc.read_text().split("\n"))
    assert team.json("export")["patch"] is None
    team.next_day()
    assert set(column(team, "fold").values()) <= {"anchored", "seen"}
    assert team.json("status")[0]["unapplied"] == []
