import datetime as dt
import os
import time

import pytest

from e1tui.index import reading
from e1tui.index.index import Index, ReadAhead
from tests.index.small_kb import (
    DATE,
    DOC,
    NOTE,
    OLD_NOTE,
    SINCE,
    card,
    edit_unseen,
    index_of,
    make,
    note,
    paths,
    window_of,
    write,
)

DAILY = "inbox/tom/2026-09-15-0800-daily.md"
ANY_NOTE = note(("2609.30001", "Alpha: One"), ("2609.30002", "Beta: Two"))


@pytest.fixture
def root(tmp_path):
    return make(tmp_path / "kb")


def test_a_window_has_two_days_of_notes_and_three_of_cards(root):
    write(root, "inbox/jay/2026-09-17-tomorrow.md", ANY_NOTE)
    for number, added in enumerate(["2026-09-13 23:59", "2026-09-14", "2026-09-17", None], 20):
        write(root, f"organized/paper_cards/{number}-2609-300{number}.md", card("A card", added))
    (root / "inbox/idle").mkdir()
    window = window_of(root)
    assert paths(window.notes) == [DAILY, NOTE]
    assert [each.number for each in window.cards] == [21, 12]
    assert [each.number for each in window.undated] == [23]
    assert (window.outside, window.latest) == (2, dt.date(2026, 9, 17))
    assert window.authors == ("idle", "jay", "tom")


def test_since_widens_the_window_for_notes_and_cards(root):
    window = index_of(root).window(DATE, dt.date(2026, 8, 1))
    assert paths(window.notes) == [OLD_NOTE, DAILY, NOTE]
    assert [each.number for each in window.cards] == [11, 12]


def test_a_note_is_dated_by_name_then_front_matter_then_file_time(root):
    front = "---\ndate: 2026-09-16\n---\n"
    write(root, "inbox/a/2026-01-01-by-name.md", front + ANY_NOTE)
    by_front = write(root, "inbox/a/by-front.md", front + ANY_NOTE)
    by_time = write(root, "inbox/a/by-time.md", ANY_NOTE)
    stale = write(root, "inbox/a/stale.md", ANY_NOTE)
    for path, day in ((by_front, 1), (by_time, 15), (stale, 1)):
        os.utime(path, (dt.datetime(2026, 9, day, 12).timestamp(),) * 2)
    assert paths(window_of(root).notes) == [
        DAILY,
        "inbox/a/by-time.md",
        "inbox/a/by-front.md",
        NOTE,
    ]
    os.utime(stale, (dt.datetime(2026, 9, 16, 12).timestamp(),) * 2)
    assert "inbox/a/stale.md" in paths(window_of(root).notes)


def test_other_inboxes_over_one_root_are_other_sets_of_files(root):
    assert paths(window_of(root).notes) == [DAILY, NOTE]
    assert paths(window_of(root, inbox=[str(root / OLD_NOTE)]).notes) == [OLD_NOTE]
    both = window_of(root, inbox=[str(root / "inbox/jay"), str(root / OLD_NOTE)])
    assert (paths(both.notes), both.outside) == ([OLD_NOTE, NOTE], 0)
    listed = window_of(root, doc=str(root / DOC), inbox=[str(root / "inbox/tom")])
    assert (paths(listed.notes), listed.cards) == ([str(root / DAILY)], ())
    assert paths(window_of(root).notes) == [DAILY, NOTE]


def test_the_doc_is_no_note_of_its_own_folder(tmp_path):
    doc = write(tmp_path, "2026-09-16-list.md", "# List\n")
    write(tmp_path, "2026-09-16-digest.md", ANY_NOTE)
    window = window_of(tmp_path, doc=str(doc), inbox=[str(tmp_path)])
    assert paths(window.notes) == ["2026-09-16-digest.md"]


def test_a_warm_window_parses_nothing(root, monkeypatch):
    cold = window_of(root)
    monkeypatch.setattr("e1tui.kb.notes.read.read_note", None)
    monkeypatch.setattr("e1tui.kb.cards.read_card", None)
    assert window_of(root) == cold


def test_a_window_parsed_from_both_ends_is_the_same(root, monkeypatch, tmp_path):
    alone = window_of(root)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "new"))
    monkeypatch.setattr(reading, "_STEP", dict.fromkeys(reading._STEP, 1))
    monkeypatch.setattr(reading, "_STEPS_WORTH_A_WORKER", 1)
    assert window_of(root) == alone


CHANGES = {
    "a new note": lambda root: write(root, "inbox/jay/2026-09-16-more.md", ANY_NOTE),
    "a new author": lambda root: write(root, "inbox/ann/_lists/2026-09-16-a.md", ANY_NOTE),
    "an old note added": lambda root: write(root, "inbox/jay/2020-01-01-a.md", ANY_NOTE),
    "a note removed": lambda root: (root / NOTE).unlink(),
    "a folder renamed": lambda root: (root / "inbox/tom").rename(root / "inbox/tim"),
    "a note edited in place": lambda root: edit_unseen(root / NOTE, "FreshIdea", "OtherIdea"),
    "a new card": lambda root: write(root, "organized/paper_cards/13-2609-30001.md", card("New")),
    "a card edited in place": lambda root: edit_unseen(
        root / "organized/paper_cards/12-2609-10004.md", "NameOnly", "OtherOne"
    ),
    "an old card replaced": lambda root: write(root, "new.md", card("New", "2026-09-01")).replace(
        root / "organized/paper_cards/11-2609-10001.md"
    ),
    "a work queue": lambda root: write(root, "work-queue.md", "- arXiv:2609.30001\n"),
    "a FIFO": lambda root: os.mkfifo(root / "inbox/jay/pipe.md"),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_shows_in_the_stamp_and_gives_what_a_new_index_gives(
    root, change, monkeypatch, tmp_path
):
    index = index_of(root)
    before = index.window(DATE, SINCE)
    index.update()
    assert index.stamp(DATE, SINCE) == before.stamp
    change(root)
    stamp, after = index.stamp(DATE, SINCE), index.window(DATE, SINCE)
    assert before.stamp != stamp == after.stamp
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "new"))
    assert after == window_of(root)


def _link(root, name, target):
    (root / "inbox/jay" / name).symlink_to(target)


@pytest.mark.parametrize(
    ("name", "create", "reason"),
    [
        ("pipe.md", lambda root: os.mkfifo(root / "inbox/jay/pipe.md"), "not a regular file"),
        ("self.md", lambda root: _link(root, "self.md", "self.md"), "a symlink loop"),
        ("up", lambda root: _link(root, "up", ".."), "a symlink loop"),
        ("root", lambda root: _link(root, "root", root), "a symlink loop"),
        ("gone.md", lambda root: _link(root, "gone.md", "nowhere"), "a link to nothing"),
        (
            "tom",
            lambda root: _link(root, "tom", "../tom"),
            "a link to a folder that is read anyway",
        ),
        (
            "2026-09-16-out.md",
            lambda root: _link(root, "2026-09-16-out.md", write(root, "../kb2/a.md", ANY_NOTE)),
            "a link that leaves the knowledge base",
        ),
        (
            "out",
            lambda root: _link(root, "out", write(root, "../o/2026-09-16-a.md", ANY_NOTE).parent),
            "a link that leaves the knowledge base",
        ),
        (
            "2026-09-16-scan.pdf",
            lambda root: write(root, "inbox/jay/2026-09-16-scan.pdf", b"%PDF\0"),
            "its format, PDF, is not read; save it as Markdown, HTML, CSV, BibTeX, RIS or JSON",
        ),
    ],
)
def test_what_is_no_note_is_skipped_and_named(root, name, create, reason):
    create(root)
    window = window_of(root)
    assert window.skipped == ((f"inbox/jay/{name}", reason),)
    assert paths(window.notes) == [DAILY, NOTE]


def test_a_loop_through_two_links_ends(root):
    write(root, "x/2026-09-16-a.md", ANY_NOTE)
    (root / "y").mkdir()
    (root / "x/on").symlink_to("../y")
    (root / "y/back").symlink_to("../x")
    _link(root, "x", root / "x")
    window = window_of(root)
    assert window.skipped == (("inbox/jay/x/on/back", "a symlink loop"),)
    assert paths(window.notes) == [DAILY, "inbox/jay/x/2026-09-16-a.md", NOTE]


def test_an_inbox_that_is_missing_or_led_out_is_named(root, tmp_path):
    elsewhere = (root / "inbox").rename(tmp_path / "elsewhere")
    assert window_of(root).skipped == (("inbox", "no such folder"),)
    (root / "inbox").symlink_to(elsewhere)
    assert window_of(root).skipped == (("inbox", "a link that leaves the knowledge base"),)
    assert len(window_of(root, inbox=[str(elsewhere)]).notes) == 2


def test_binary_files_are_named(root):
    write(root, "inbox/jay/2026-09-16T2300-binary.md", b"\x89PNG\0\0\0\xff\xfe")
    write(root, "organized/paper_cards/13-2609-30001.md", b"\x89PNG\0\0\0\xff\xfe")
    window = window_of(root)
    assert "not text" in window.notes[-1].error
    assert [path for path, _ in window.skipped] == ["organized/paper_cards/13-2609-30001.md"]


def test_patches_backups_and_hidden_files_pass_without_a_word(root):
    for name in ("2026-09-16-serving-e1prep.patch", "2026-09-16-a.md~", ".2026-09-16-a.md.swp"):
        write(root, f"inbox/jay/{name}", ANY_NOTE)
    window = window_of(root)
    assert (paths(window.notes), window.skipped) == ([DAILY, NOTE], ())


def test_a_name_that_is_not_utf8_is_read(root):
    path = os.fsdecode("inbox/作者/2026-09-16T2300-笔记.md".encode("gb18030"))
    write(root, path, ANY_NOTE)
    assert window_of(root).notes[-1].path == path
    assert len(window_of(root).notes[-1].items) == 2


def test_what_was_read_ahead_is_not_parsed_again(root, monkeypatch):
    reports = []
    with ReadAhead(index_of(root), DATE, SINCE, "serving", Index.doc) as ahead:
        ahead.wait(lambda *report: reports.append(report))
    assert reports[-1] == (2, 2)
    monkeypatch.setattr("e1tui.index.index.read_doc", None)
    monkeypatch.setattr("e1tui.kb.notes.read.read_note", None)
    assert index_of(root).doc("serving").names
    assert paths(window_of(root).notes) == [DAILY, NOTE]


def test_the_workers_read_ahead_while_the_program_does_something_else(root, monkeypatch):
    monkeypatch.setattr(reading, "spare_cores", lambda: 2)
    index, deadline = index_of(root), time.monotonic() + 60
    with ReadAhead(index, DATE, SINCE, None, Index.doc):
        while len(index.using(lambda database: database.rows("SELECT file FROM notes"))) < 2:
            assert time.monotonic() < deadline
            time.sleep(0.05)
    monkeypatch.setattr("e1tui.kb.notes.read.read_note", None)
    assert paths(window_of(root).notes) == [DAILY, NOTE]


def test_an_old_note_replaced_before_an_evening_is_still_seen_by_a_lookup(root, e1tui):
    for day in range(1, 30):
        for hour in range(10, 14):
            write(root, f"inbox/jay/2026-08-{day:02}T{hour}00-more.md", "# Nothing\n")
    old = "inbox/jay/2020-01-01-first.md"
    write(root, old, note(("2609.10020", "Before: The First Text")))
    for path in (root / "inbox/jay").glob("*-more.md"):
        path.touch()  # so that the old note is not among the files that changed last
    e1tui("index", "--kb", root)
    write(root, "new.md", note(("2609.10021", "After: The Second Text")))
    (root / "new.md").replace(root / old)
    assert window_of(root).outside == 29 * 4 + 2
    [answer] = e1tui("lookup", "--kb", root, "--json", "2609.10021").json
    assert [mention["path"] for mention in answer["mentions"]] == [old]


def test_after_the_index_command_an_evening_reads_and_ranks_nothing(root, e1tui, monkeypatch):
    evening = ("--kb", root, "--date", DATE)
    assert e1tui("index", *evening).status == 0
    for slow in ("e1tui.triage.scan.rank", "e1tui.index.index.read_doc"):
        monkeypatch.setattr(slow, None)
    assert e1tui("candidates", *evening, "--topic", "serving", "--json").json
