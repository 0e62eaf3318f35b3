"""A store of format 3 opens whole. `stores/format-3/make.sh` made it."""

import shutil

import pytest

from e1tui.store.history import FORMAT
from tests.store.fixtures import STORES, assert_read_whole, events_of, format_of

FIXTURE = STORES / "format-3"


@pytest.fixture(autouse=True)
def store(team):
    """The store and the doc as `apply` left it. The notes are gone."""
    shutil.copyfile(FIXTURE / "applied.md", team.doc)
    return shutil.copyfile(FIXTURE / "decisions.sqlite", team.write(".e1tui/decisions.sqlite", ""))


def test_it_is_of_todays_format_and_has_the_fields_that_came_with_it(store):
    assert format_of(store) == FORMAT
    bodies = "".join(body for _, body in events_of(store))
    fields = ("overrides", "receipts", "with_entries", "before", "words", "is_line", "is_namesake")
    assert [field for field in fields if f'"{field}":' not in bodies] == []
    assert_read_whole(store)


def test_only_what_was_not_applied_waits_and_has_the_curators_words(team):
    [waiting] = team.json("review")
    assert waiting["key"] == "2603.90011"
    assert waiting["entry"].endswith(": keeps caches warm")


def test_an_entry_that_the_maintainer_has_lowered_since_is_not_raised_again(team):
    team.doc.write_text(team.doc.read_text().replace("for all, anchored", "for all, provisional"))
    assert [waiting["key"] for waiting in team.json("review")] == ["2603.90011"]


def test_lookup_finds_a_verdict_by_another_address_of_its_page(team):
    [answer] = team.run("lookup", "https://openreview.net/forum?id=AbC1", "--json").json
    assert [made["verdict"] for made in answer["decisions"]] == ["skip"]
