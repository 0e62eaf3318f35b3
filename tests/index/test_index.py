import datetime as dt
import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from e1tui.index import reading, stamps
from e1tui.index.index import Index
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.location import Location
from e1tui.kb.settings import Folders, Settings
from tests.index.small_kb import (
    DATE,
    DOC,
    SINCE,
    card,
    edit_unseen,
    index_files,
    index_of,
    make,
    note,
    window_of,
    write,
)


@pytest.fixture
def root(tmp_path):
    return make(tmp_path / "kb")


def unread(index):
    return index.using(lambda database: database.unread("note"))


def add_notes(root, count):
    for number in range(count):
        papers = ((f"2601.{number:05}", "First: A"), (f"2602.{number:05}", "Second: B"))
        write(root, f"inbox/jay/2026-01-01-{number}.md", note(*papers))


def test_cards_by_id_and_by_number(root):
    write(root, "organized/paper_cards/5-2609-10001.md", card("The first of two"))
    index = index_of(root)
    found = index.cards(["2609.10001", "2609.10004", "2609.99999"])
    assert {key: each.number for key, each in found.items()} == {"2609.10001": 5, "2609.10004": 12}
    assert index.card_numbered(12).id == "2609.10004"
    assert index.card_numbered(13) is index.card_numbered(10**30) is None
    (root / "organized/paper_cards/5-2609-10001.md").unlink()
    assert index.cards(["2609.10001"])["2609.10001"].number == 11


def test_a_topics_briefs_oldest_first(root):
    for name in ("tom/2026-09-15-serving", "ann/2025-01-01-serving", "tom/2026-09-15-agents"):
        for suffix in ("md", "json", "patch"):
            write(root, f"inbox/{name}-e1prep.{suffix}", "{}")
    assert [(brief.path, brief.date) for brief in index_of(root).briefs("serving")] == [
        (root / "inbox/ann/2025-01-01-serving-e1prep.md", dt.date(2025, 1, 1)),
        (root / "inbox/tom/2026-09-15-serving-e1prep.md", dt.date(2026, 9, 15)),
    ]


def test_the_doc_is_as_it_is_now(root):
    index = index_of(root)
    assert index.doc("serving") is index.doc("serving")
    edit_unseen(root / DOC, "2609.10001", "2609.10009")
    for each in (index, index_of(root)):
        assert each.doc("serving").presence(["2609.10009"]).status == "anchored"


def test_on_a_coarse_clock_a_file_that_just_changed_has_no_lasting_stamp(root, monkeypatch):
    facts = os.stat(root / DOC)
    second = facts.st_ctime_ns // 10**9 * 10**9
    coarse = os.stat_result(facts, {"st_ctime_ns": second, "st_mtime_ns": second})
    clock = iter(second + int(seconds * 10**9) for seconds in (1, 1, 1.5, 1.5, 3, 3, 4, 4))
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", lambda path: coarse)
        patch.setattr(stamps.time, "time_ns", lambda: next(clock))
        taken = [stamps.stamp(root / DOC) for _ in range(4)]
    assert len(set(taken[:3])) == 3
    assert taken[2] == taken[3]


def test_a_cached_value_lasts_until_its_key_the_settings_or_the_code_change(root, monkeypatch):
    built = iter(range(9))

    def ask(key):
        return index_of(root).cached("queue", key, lambda: next(built))

    assert [ask("a"), ask("a"), ask("b")] == [0, 0, 1]
    write(root, "e1tui.toml", 'language = "zh"\n')
    assert [ask("b"), ask("b")] == [2, 2]
    monkeypatch.setattr(stamps, "code_stamp", lambda: "other")
    assert ask("b") == 3
    assert len(index_files()) == 1


def test_settings_that_are_not_those_on_disk_never_reach_the_file(root):
    kb = KnowledgeBase(Location(str(root)), Settings(folders=Folders(cards="none")))
    assert Index(kb).window(DATE, SINCE).cards == ()
    assert len(window_of(root).cards) == 1


def test_the_index_is_private_and_nothing_is_written_under_the_root(root):
    before = sorted(root.rglob("*"))
    index_of(root).update()
    [file] = index_files()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file, file.parent)] == [0o600, 0o700]
    assert sorted(root.rglob("*")) == before


def test_many_at_once_on_a_new_index_agree_and_share_it(root):
    shared = index_of(root)

    def evening(turn):
        index = shared if turn % 2 else index_of(root)
        index.update()
        return index.window(DATE, SINCE), index.census()

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(evening, range(8)))
    assert results == [results[0]] * 8
    assert results[0][1].path


def test_an_update_stops_when_asked_and_resumes(root):
    add_notes(root, 37)
    index, told = index_of(root), []
    index.update(lambda *both: told.append(both), stop=lambda: told[-1][0] > 10)
    assert (told[0], told[-1], len(unread(index))) == ((0, 42), (12, 42), 30)
    index_of(root).update(lambda *both: told.append(both))
    assert (told[-1], unread(index)) == ((30, 30), [])


def test_much_work_is_done_by_other_processes(root, monkeypatch):
    add_notes(root, 60)
    monkeypatch.setattr(reading, "_note", None)
    index = index_of(root)
    index.update(stop=lambda: False)
    assert unread(index) == []


def test_work_that_other_processes_leave_is_done_anyway(root, monkeypatch):
    add_notes(root, 60)
    monkeypatch.setattr("sys.executable", str(root / "no-python"))
    index = index_of(root)
    index.update()
    assert unread(index) == []


def test_what_was_read_from_a_file_goes_with_it(root):
    index = index_of(root)
    index.window(DATE, SINCE)
    index.update()
    for path in (*root.glob("inbox/*/*.md"), *root.glob("organized/paper_cards/*")):
        path.unlink()
    index.update()
    left = "SELECT file FROM mentions UNION SELECT file FROM notes UNION SELECT file FROM cards"
    assert index.using(lambda database: database.rows(left)) == []


def test_only_the_notes_that_were_parsed_last_are_kept(root, monkeypatch):
    monkeypatch.setattr(reading, "_NOTES_KEPT", 1)
    index = index_of(root)
    before = index.window(DATE, SINCE)

    def kept():
        return index.using(lambda database: len(database.rows("SELECT file FROM notes")))

    index.update()
    assert kept() == 1
    assert (index.window(DATE, SINCE), kept()) == (before, 2)
