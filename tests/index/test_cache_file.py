"""What rebuilds the index, and what leaves it alone."""

import os
import pickle
import random
import sqlite3
import zlib
from contextlib import closing

import pytest

from e1tui.index import database, reading
from e1tui.index.lookup import look_up
from e1tui.kb.location import locate
from tests.index.small_kb import OLD_NOTE, index_files, index_of, make, note, window_of, write


@pytest.fixture
def root(tmp_path):
    return make(tmp_path / "kb")


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.create_function("crc32", 1, zlib.crc32)
        return connection.execute(statement).fetchall()


def mark(file):
    """Leave something in the index that a rebuilt one lacks."""
    sql(file, "INSERT INTO tallies VALUES ('mark', 0)")


def is_marked(file):
    return bool(sql(file, "SELECT 1 FROM tallies WHERE id = 'mark'"))


def _zero_pages(data):
    return data[:8192] + bytes(len(data) - 8192)


def _other_tables(data):
    connection = sqlite3.connect(":memory:")
    connection.executescript("CREATE TABLE files (x); PRAGMA user_version = 1")
    return connection.serialize()


DAMAGES = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "noise": lambda data: random.Random(1).randbytes(len(data)),
    "pages zeroed": _zero_pages,
    "other tables": _other_tables,
    "a schema that is no text": lambda data: data.replace(b"CREATE TABLE", b"CREATE \xff\xffBLE"),
    "a status changed": lambda data: data.replace(b"anchored", b"anchorex"),
    "a key changed": lambda data: data.replace(b"\n2609.10001", b"\n2609.10009"),
    "a title that is no text": lambda data: data.replace(b"PagePal", b"\xffagePal"),
    "a date that is none": lambda data: data.replace(b"2026-09-16T09:37", b"2026-09-1xT09:37", 1),
    "another format": lambda data: data[:44] + b"\0\0\0\x09" + data[48:],
    "another version": lambda data: data[:60] + b"\0\0\0\x09" + data[64:],
}


@pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)
def test_a_damaged_index_is_rebuilt(root, damage, e1tui):
    def answers():
        return e1tui("lookup", "--kb", root, "--json", "2609.10001"), window_of(root)

    e1tui("index", "--kb", root)
    expected = answers()
    [file] = index_files()
    whole = file.read_bytes()
    assert damage(whole) != whole
    file.write_bytes(damage(whole))
    assert answers() == expected
    assert index_of(root).census().path == str(file)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE notes SET note = substr(note, 1, 40)",
        "UPDATE cards SET card = NULL",
        "UPDATE cached SET value = substr(value, 1, 40) WHERE name = CAST('doc serving' AS BLOB)",
    ],
)
def test_a_pickle_that_is_cut_short_rebuilds_it(root, statement):
    def read():
        return window_of(root), index_of(root).doc("serving").names

    expected = read()
    [file] = index_files()
    mark(file)
    sql(file, statement)
    assert read() == expected
    assert not is_marked(file)


@pytest.mark.parametrize("lost", ["table %", "shard %", "clause %", "docs", "folders"])
def test_a_lost_row_of_a_doc_does_not_pass_for_absent(root, lost):
    queries = ["2609.10001", "2609.10004"]
    expected = look_up(locate(str(root)), queries)
    assert sql(
        index_files()[0], f"DELETE FROM cached WHERE CAST(name AS TEXT) LIKE '{lost}' RETURNING 1"
    )
    assert look_up(locate(str(root)), queries) == expected


@pytest.mark.parametrize("query", ["2609.10004", "2607.10005"])
@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE mentions SET titles = 'Something Else'",
        "UPDATE mentions SET id = '2601.00001' WHERE id = '{query}'",
        "UPDATE files SET id = -id",
    ],
)
def test_a_lost_or_changed_title_does_not_undo_a_match_by_name(root, query, statement):
    expected = look_up(locate(str(root)), [query], "serving")
    assert expected[0]["docs"][0]["hits"][0]["match"] == "name"
    sql(index_files()[0], statement.format(query=query))
    assert look_up(locate(str(root)), [query], "serving") == expected


@pytest.mark.parametrize(
    ("query", "statement"),
    [
        ("2607.10005", "UPDATE mentions SET id = '2607.10006' WHERE id = '2607.10005'"),
        ("2609.10001", "UPDATE mentions SET line = line + 1"),
        ("2609.10007", "UPDATE mentions SET id = '2609.10007' WHERE id = '2609.10004'"),
        ("NameOnly", "DELETE FROM cards"),
        (
            "2609.10001",
            "UPDATE cached SET value = (SELECT value FROM cached WHERE name = CAST("
            "'table agents' AS BLOB)) WHERE CAST(name AS TEXT) = 'table serving'",
        ),
    ],
)
def test_a_row_that_strays_rebuilds_it(root, query, statement):
    index_of(root).update()
    expected = look_up(locate(str(root)), [query])
    [file] = index_files()
    mark(file)
    sql(file, statement)
    assert look_up(locate(str(root)), [query]) == expected
    assert not is_marked(file)


def test_edits_are_not_damage(root):
    index_of(root).update()
    [file] = index_files()
    mark(file)
    for turn in range(3):
        write(root, OLD_NOTE, note(("2607.10005", f"Title {turn}")))
        index_of(root).update()
        assert look_up(locate(str(root)), ["2607.10005"])[0]["title"] == f"Title {turn}"
    assert is_marked(file)


@pytest.mark.parametrize(
    ("bug", "error"),
    [
        (lambda db, *_: int("x"), ValueError),
        (lambda db, *_: b"\xff".decode(), UnicodeDecodeError),
        (lambda db, *_: pickle.loads(b""), EOFError),
        (lambda db, *_: db.rows("SELECT nothing FROM nowhere"), sqlite3.OperationalError),
        (lambda db, *_: db.rows("INSERT INTO tallies VALUES ('mark', 0)"), sqlite3.IntegrityError),
    ],
)
def test_a_bug_surfaces_and_leaves_the_index_alone(root, monkeypatch, bug, error):
    index_of(root).update()
    [file] = index_files()
    mark(file)
    write(root, "inbox/jay/2026-09-16-more.md", "arXiv:2609.10001")
    monkeypatch.setattr(reading, "read", bug)
    with pytest.raises(error):
        window_of(root)
    with pytest.raises(error):
        look_up(locate(str(root)), ["2609.10001"])
    assert is_marked(file)


def test_without_a_place_for_it_the_index_is_done_without(root, monkeypatch):
    expected = window_of(root), look_up(locate(str(root)), ["2607.10005"])
    monkeypatch.setenv("XDG_CACHE_HOME", str(write(root, "../a-file", "")))
    assert (window_of(root), look_up(locate(str(root)), ["2607.10005"])) == expected


def test_an_index_that_another_program_holds_is_left_to_it(root, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
    index_of(root).update()
    [file] = index_files()
    inode = os.stat(file).st_ino
    holder = database.Database(str(file))
    with holder.writing():
        assert len(window_of(root).notes) == 2
    assert os.stat(file).st_ino == inode
