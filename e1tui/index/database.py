"""The index's SQLite file: its tables, and what happens when it is damaged or cannot be used.

A pickle is only ever read by the code that wrote it, since the file's name has a stamp of the code.

Pickles have checksums and mentions have tallies, so damage cannot change the status of what a doc
itself holds. The list of files and a card's columns have only SQLite's own check, which
`e1tui index` runs and which does not find every changed byte.
"""

from __future__ import annotations

import os
import pickle
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import Any, TypeVar

from e1tui.errors import Failure

T = TypeVar("T")

# SQLite does not notice a row that damage has changed or hidden, and a lost title would turn
# "matched by name" into "absent". So each mention adds this number to the tally of its id.
_NUMBER = "{0}.file + {0}.line + crc32(CAST({0}.titles AS BLOB))"

# Paths are bytes, since a file's name need not be UTF-8. A changed file gets a new row in `files`,
# and all that was read from it goes with the old row. A `moment` is a date and perhaps a time, as
# text that sorts.
_SCHEMA = (
    """CREATE TABLE files (
        id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB UNIQUE, folder BLOB, stamp TEXT,
        changed INTEGER, kind TEXT, moment TEXT, dated_by_name INTEGER, brief_of BLOB,
        problem BLOB, depth INTEGER DEFAULT 0)""",
    "CREATE INDEX files_by_folder ON files (folder, path, stamp)",
    "CREATE INDEX files_by_moment ON files (kind, moment)",
    "CREATE INDEX files_by_change ON files (changed)",
    "CREATE INDEX files_by_depth ON files (kind, depth)",
    "CREATE INDEX briefs ON files (brief_of, moment) WHERE brief_of IS NOT NULL",
    "CREATE INDEX problems ON files (kind) WHERE problem IS NOT NULL",
    "CREATE INDEX undated ON files (kind) WHERE kind = 'note' AND NOT dated_by_name",
    """CREATE TABLE cards (
        file INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
        id TEXT, number INTEGER, class TEXT, card BLOB)""",
    "CREATE INDEX cards_by_id ON cards (id)",
    "CREATE INDEX cards_by_number ON cards (number)",
    """CREATE TABLE notes (
        sequence INTEGER PRIMARY KEY, file INTEGER UNIQUE REFERENCES files ON DELETE CASCADE,
        note BLOB)""",
    # The first line on which a file has an identifier, and the titles that it gives it, one a line.
    """CREATE TABLE mentions (
        id TEXT, file INTEGER REFERENCES files ON DELETE CASCADE, line INTEGER, titles TEXT,
        PRIMARY KEY (id, file)) WITHOUT ROWID""",
    "CREATE INDEX mentions_by_file ON mentions (file)",
    "CREATE TABLE tallies (id TEXT PRIMARY KEY, tally INTEGER) WITHOUT ROWID",
    f"""CREATE TRIGGER counting AFTER INSERT ON mentions BEGIN
        INSERT INTO tallies VALUES (NEW.id, {_NUMBER.format("NEW")})
        ON CONFLICT (id) DO UPDATE SET tally = tally + excluded.tally; END""",
    f"""CREATE TRIGGER discounting AFTER DELETE ON mentions BEGIN
        UPDATE tallies SET tally = tally - ({_NUMBER.format("OLD")}) WHERE id = OLD.id; END""",
    # Any other value, which holds only as long as its key is the same.
    "CREATE TABLE cached (name BLOB PRIMARY KEY, key TEXT, value BLOB)",
)
_WRONG_TALLIES = f"""SELECT column1 FROM (VALUES {{}}) AS asked
    WHERE (SELECT total(tally) FROM tallies WHERE id = asked.column1) != (
        SELECT total({_NUMBER.format("mentions")}) FROM mentions CROSS JOIN files ON files.id = file
        WHERE mentions.id = asked.column1)"""

RECENT_NOTES = 500
_BUSY_SECONDS = 5
_UNUSED_SECONDS = 30 * 86400
_MOST_PARAMETERS = 900
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNAVAILABLE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
)


class Depth(IntEnum):
    """How far a file has been read. A card is read whole at any depth."""

    LISTED = 0
    IDENTIFIERS = 1  # its text was searched for them
    TITLES = 2  # it was split into items, which takes many times as long
    WHOLE = 3  # and the parsed note was kept


class Damaged(Exception):
    """The index does not hold what was written to it."""


def pack(value: object, name: bytes = b"") -> bytes:
    """A pickle behind a checksum of it and its name: SQLite does not notice damage inside a row."""
    data = pickle.dumps(value)
    return _checksum(data, name) + data


def unpack(stored: object, name: bytes = b"") -> Any:
    """The value that `pack` was given."""
    if not isinstance(stored, bytes) or _checksum(memoryview(stored)[4:], name) != stored[:4]:
        raise Damaged("a stored value fails its checksum")
    return pickle.loads(memoryview(stored)[4:])


def _checksum(data: bytes | memoryview, name: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(name)).to_bytes(4)


def _code(error: Exception) -> int:
    """SQLite's primary result code; 0 for an error from elsewhere."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class Database:
    """One connection, for one thread."""

    def __init__(self, path: str | None) -> None:
        """Connect to the file at `path`; without one, to a database in memory."""
        self.path = path
        # Any thread may be the one that drops, and so closes, the connection.
        self._connection = sqlite3.connect(
            path or ":memory:", timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._connection.create_function("crc32", 1, zlib.crc32, deterministic=True)

    def __del__(self) -> None:
        if connection := getattr(self, "_connection", None):
            connection.close()

    def prepare(self) -> None:
        """Create the tables, unless they exist."""
        self.rows("PRAGMA synchronous = NORMAL")
        self.rows("PRAGMA foreign_keys = ON")
        if self._is_prepared():
            return
        try:
            # A write-ahead log needs shared memory, so the index must be on a local disk.
            self.rows("PRAGMA journal_mode = WAL")
        except sqlite3.Error as error:
            if _code(error) != sqlite3.SQLITE_BUSY:  # if busy, another program is doing the same
                raise
        with self.writing():
            if not self._is_prepared():
                for statement in (*_SCHEMA, "PRAGMA user_version = 1"):
                    self.rows(statement)

    def _is_prepared(self) -> bool:
        return self.rows("PRAGMA user_version") == [(1,)]

    def is_sound(self) -> bool:
        """Whether the file has our tables and passes SQLite's own check, which reads all of it."""
        try:
            has_tables = set(self.column("SELECT sql FROM sqlite_master")).issuperset(_SCHEMA)
            is_whole = self.column("PRAGMA integrity_check(1)") == ["ok"]
            return has_tables and is_whole and self._is_prepared()
        except (Damaged, sqlite3.Error) as error:
            return _code(error) in _UNAVAILABLE  # then nothing is known against it

    def check_tallies(self, identifiers: Iterable[str]) -> None:
        """Raise `Damaged` unless the mentions of these identifiers are as they were written."""
        if wrong := self.rows_among(_WRONG_TALLIES, identifiers):
            raise Damaged(f"the mentions of {wrong[0][0]} do not add up to their tally")

    def unread(self, *kinds: str) -> list[int]:
        """The rows of the files of these kinds that are only listed."""
        query = "SELECT id FROM files WHERE kind IN ({}) AND depth = 0"
        return [file for (file,) in self.rows_among(query, kinds)]

    def recent_since(self) -> str:
        """The moment of the oldest recent note. Only recent notes have their titles read ahead."""
        query = "SELECT moment FROM files WHERE kind = 'note' ORDER BY moment DESC LIMIT 1 OFFSET ?"
        moments = self.column(query, RECENT_NOTES - 1)
        return (moments and moments[0]) or ""

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction, which shuts out other writers."""
        self.rows("BEGIN IMMEDIATE")
        with self._connection:
            yield

    def rows(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self._connection.execute(query, parameters).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            # Only valid text is ever written, so text that cannot be decoded is damage too.
            is_garbled = isinstance(error, UnicodeDecodeError) or "not decode" in str(error)
            if is_garbled or _code(error) in _CORRUPT:
                raise Damaged(str(error)) from error
            raise

    def column(self, query: str, *parameters: object) -> list[Any]:
        """The values of a query that has one column."""
        return [value for (value,) in self.rows(query, *parameters)]

    def rows_among(self, query: str, values: Iterable[object]) -> list[Any]:
        """The rows of a query whose `{}` stands for any number of values, as in `IN ({})`."""
        values, rows = list(values), []
        for start in range(0, len(values), _MOST_PARAMETERS):
            batch = values[start : start + _MOST_PARAMETERS]
            rows += self.rows(query.format(",".join(["(?)"] * len(batch))), *batch)
        return rows

    def for_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(statement, rows)

    def get(self, name: str, key: str = "") -> Any:
        """What was put under `name` with this key, or else None."""
        query, encoded = "SELECT value FROM cached WHERE name = ? AND key = ?", os.fsencode(name)
        stored = self.column(query, encoded, ascii(key))
        return unpack(stored[0], encoded) if stored else None

    def put(self, name: str, value: object, key: str = "") -> None:
        encoded = os.fsencode(name)
        self.rows("REPLACE INTO cached VALUES (?, ?, ?)", encoded, ascii(key), pack(value, encoded))


class CacheFile:
    """Runs work on the index, and runs it again if the index was at fault. It serves one thread.

    A damaged file is replaced, once. One that is locked or cannot be written is left alone, and a
    database in memory takes its place. Any other error is the caller's, and changes nothing.
    """

    def __init__(self, path: str | None) -> None:
        self._path = path
        self._database: Database | None = None
        self._was_replaced = False

    def using(self, work: Callable[[Database], T]) -> T:
        while True:
            is_new = self._database is None
            database = self._database = self._database or self._connect()
            try:
                if is_new:
                    database.prepare()
                return work(database)
            except Failure:
                raise
            except Exception as error:
                # If the database is another by now, a call inside `work` has dealt with the error.
                if database is self._database:
                    self._recover(database, error)

    def _recover(self, database: Database, error: Exception) -> None:
        """Make the next connection one that works, or raise an error that is not the index's."""
        if database.path is None:
            raise error
        is_unavailable = _code(error) in _UNAVAILABLE
        # Damage can surface as any error, such as a date that is none. So ask the file.
        if not is_unavailable and not isinstance(error, Damaged) and database.is_sound():
            raise error
        if is_unavailable or self._was_replaced:
            self._path = None
        else:
            self._was_replaced = True
            _delete(database.path)
        self._database = None

    def _connect(self) -> Database:
        try:
            if self._path and not os.path.exists(self._path):
                _create(self._path)
            return Database(self._path)
        except (OSError, sqlite3.OperationalError):
            return Database(None)


def _create(path: str) -> None:
    """Start a file that only its owner can read. Outdated and long unused ones are deleted."""
    folder, name = os.path.split(path)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    for other in os.scandir(folder):
        if other.name.endswith((".sqlite", ".frame")) and other.name != name:
            is_of_same_files = other.name.split("-")[0] == name.split("-")[0]
            with suppress(FileNotFoundError):
                if is_of_same_files or time.time() - other.stat().st_mtime > _UNUSED_SECONDS:
                    _delete(other.path)
    with suppress(FileExistsError):
        # Closing any descriptor of a database drops this process's locks on it, hence O_EXCL.
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


def _delete(path: str) -> None:
    """Remove an index and its journal, as far as that is possible."""
    for suffix in ("-wal", "-shm", ""):
        with suppress(OSError):
            os.unlink(path + suffix)
