"""How a store of an earlier format comes to today's: in memory at first, on disk with a write."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from e1tui.store import history
from tests.store.fixtures import STORES, events_of, format_of, parsed
from tests.team import item

OLD_STORES = {
    "format 1": "format-1.sqlite",
    "every event of format 1": "every-event/decisions.sqlite",
    "format 2": "format-2/decisions.sqlite",
}
W = "2603.90011"
ACCEPTED, SKIPPED = "Wren Lark Finch Crane Swift Owl", "Gull Hawk Ibis Loon Myna Pipit"
VERDICTS = dict.fromkeys(ACCEPTED.split(), "accept") | dict.fromkeys(SKIPPED.split(), "skip")


def install(team, name):
    return shutil.copyfile(STORES / name, team.write(".e1tui/decisions.sqlite", ""))


@pytest.fixture(params=OLD_STORES.values(), ids=OLD_STORES)
def store(team, request):
    return install(team, request.param)


def verdicts(team):
    return {key: row["verdict"] for key, row in team.queue("--all").items()}


def looked_up(team, query):
    [answer] = team.run("lookup", query, "--json").json
    return [made["verdict"] for made in answer["decisions"]]


def test_what_writes_nothing_leaves_every_file_as_it_is(team, store, tmp_path):
    def files():
        paths = (team.root, *team.root.rglob("*"))
        return {
            path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths
        }

    before = files()
    assert (verdicts(team)[W], looked_up(team, W)) == ("accept", ["accept"])
    batch = tmp_path / "batch.json"
    batch.write_text('[["remark", "Only tried."]]')
    for command in (["status"], ["show", W], ["review", "--list"], ["batch", batch, "--dry-run"]):
        team.json(*command)
    assert files() == before


def test_a_failed_action_leaves_it_in_its_format(team, store):
    before = store.read_bytes()
    team.fails("decide", "nothing of the kind", "accept")
    team.fails("flag", "--close", "F99")
    assert store.read_bytes() == before


@pytest.mark.parametrize("damage", ['"title"', '"candidate":{'])
def test_a_damaged_record_is_reported_and_left(team, store, damage):
    with closing(sqlite3.connect(store)) as connection, connection:
        connection.execute("UPDATE events SET body = replace(body, ?, '\"x\"')", [damage])
    before = store.read_bytes()
    assert "is damaged" in team.fails("remark", "Written today.")
    assert store.read_bytes() == before


def test_the_first_write_raises_it_and_keeps_every_event(team, store):
    before, events = verdicts(team), events_of(store)
    team.json("remark", "Written today.")
    assert (format_of(store), verdicts(team)) == (history.FORMAT, before)
    for (kind, body), (old_kind, old_body) in zip(events_of(store), events, strict=False):
        assert (kind, parsed(body)) == (old_kind, parsed(old_body))
    assert len(events_of(store)) == len(events) + 1


def test_one_that_cannot_be_written_is_read_whole(team, store, monkeypatch):
    def connect_read_only(path):
        return sqlite3.connect(f"file:{path}?mode=ro", isolation_level=None, uri=True)

    before = verdicts(team)
    monkeypatch.setattr(history, "connect", connect_read_only)
    assert (verdicts(team), looked_up(team, W)) == (before, ["accept"])
    assert "not saved" in team.fails("remark", "Written today.")


def test_an_open_evening_sees_what_an_earlier_release_and_then_this_one_write(team, store):
    evening = team.evening()
    with closing(sqlite3.connect(store)) as connection, connection:
        connection.execute(
            "INSERT INTO events SELECT NULL, topic, date, curator, at, 'remarked', ? FROM events"
            " ORDER BY seq DESC LIMIT 1 OFFSET 3",
            ['{"text": "Old."}'],
        )
    assert (evening.refresh(), evening.state.remark) == (True, "Old.")
    team.json("remark", "New.")
    assert (evening.refresh(), evening.state.remark) == (True, "New.")


def test_a_lookup_in_todays_format_does_not_import_the_migration(team, store):
    program = "import sys; from e1tui.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", program, "lookup", W, "--kb", team.root]
    assert b"store.migration" in subprocess.check_output(command)
    team.json("remark", "Written today.")
    assert b"store.migration" not in subprocess.check_output(command)


def mark_as_old(team):
    with closing(sqlite3.connect(team.root / ".e1tui/decisions.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 2")


@pytest.mark.parametrize(
    ("stored", "whole", "sibling"),
    [
        ("https://a.example/changelog", "/changelog#v2.1", "/changelog#v2.2"),
        ("https://a.example/posts", "/posts/量化/", "/posts/显存/"),
    ],
)
def test_a_link_that_the_first_release_stored_cut_short_still_matches(team, stored, whole, sibling):
    team.note("jay", item("Wren", stored))
    key = team.json("decide", "Wren", "skip")["key"]
    team.json("flag", key, "--text", "Unread")
    mark_as_old(team)
    site = "https://a.example"
    team.note("jay", item("Wren", site + whole), item("Lark", site + sibling))

    def rows(field):
        queue = team.queue("--all").values()
        return sorted((row["title"], row[field], len(row["flags"])) for row in queue)

    assert rows("verdict") == [("Lark", None, 0), ("Wren", "skip", 1)]
    team.next_day()
    assert rows("fold") == [("Lark", None, 0), ("Wren", "seen", 1)]


def test_a_flag_on_a_link_follows_the_id_that_the_link_leads_to(team):
    team.note("jay", item("Wren", "doi:10.1038/s41586-026-90001-1"))
    link = "https://nature.com/articles/s41586-026-90001-1"
    team.evening().flag(None, "Unread", aliases=frozenset([link]))
    mark_as_old(team)
    [row] = team.queue().values()
    assert [flag["text"] for flag in row["flags"]] == ["Unread"]


# Release e1a3ebe made `stores/links`, on links that are compared differently today. Each item has
# a verdict, and a flag whose text is its title.


@pytest.fixture(params=["in memory", "on disk"])
def linked(team, request):
    shutil.copytree(STORES / "links/kb", team.root, dirs_exist_ok=True)
    install(team, "links/decisions.sqlite")
    if request.param == "on disk":
        team.json("remark", "Written today.")
    return team


def rows_by_title(team):
    """No title has two rows, and each has its own flag."""
    rows = team.json("candidates", "--all")
    by_title = {re.match(r"\w+", row["title"])[0]: row for row in rows}
    assert len(by_title) == len(rows)
    for title, row in by_title.items():
        assert [flag["text"] for flag in row["flags"]] == [title]
    return by_title


def test_each_link_keeps_its_verdict_and_its_flag_and_loses_its_secret(linked):
    rows = rows_by_title(linked)
    assert {title: row["verdict"] for title, row in rows.items()} == VERDICTS
    assert rows["Lark"]["urls"] == ["https://blog.example/shelves-1"]
    assert rows["Owl"]["urls"] == ["https://a.example/posts/slug1"]
    shutil.rmtree(linked.root / "inbox/jay")
    assert "s3cret" not in str([row["urls"] for row in rows_by_title(linked).values()])


@pytest.mark.parametrize(
    ("title", "address"),
    [
        ("Gull", "https://news.example/p/pools-2?token=another"),
        ("Hawk", "https://blog.example/shelves-2"),
        ("Loon", "doi:10.18653/v1/2026.acl-long.902"),
        ("Myna", "https://openreview.net/forum?id=AbC2"),
        ("Pipit", "https://a.example/posts/slug2"),
    ],
)
def test_a_later_note_with_another_address_of_the_page_has_its_past(linked, title, address):
    linked.date = "2026-03-20"
    linked.note("ann", item(f"{title}, revisited", address))
    assert rows_by_title(linked)[title]["memory"] == "skipped on 2026-03-10; new source from ann"
    assert looked_up(linked, address) == ["skip"]
