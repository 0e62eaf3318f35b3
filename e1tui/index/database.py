"""A connection to the index, and how damage to it is recognised."""

from __future__ import annotations

import _sqlite3 as sqlite3  # the package adds only date adapters, and a twelfth to a lookup
import os
import zlib
from collections.abc import Iterable, Mapping, Sequence

from e1tui import TYPE_CHECKING
from e1tui.index import schema

if TYPE_CHECKING:
    from typing import Any

_BUSY_SECONDS = 5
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


class Damaged(Exception):
    """The index does not hold what was written to it."""


def with_checksum(value: bytes, name: bytes = b"") -> bytes:
    """`value` behind a checksum of it and its name: SQLite does not notice damage inside a row."""
    return _checksum(value, name) + value


def _checksum(value: bytes, name: bytes) -> bytes:
    return zlib.crc32(value, zlib.crc32(name)).to_bytes(4)


def checked(stored: object, name: bytes = b"") -> bytes:
    """The value that `with_checksum` was given."""
    if not isinstance(stored, bytes) or _checksum(value := stored[4:], name) != stored[:4]:
        raise Damaged("a stored value fails its checksum")
    return value


def is_unavailable(error: Exception) -> bool:
    """Whether SQLite could not use the file: it is locked, read-only, or on a full disk."""
    return _code(error) in _UNAVAILABLE


def _code(error: Exception) -> int:
    """SQLite's primary result code; 0 for an error from elsewhere."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class Database:
    """One connection, for one thread. `with database:` is a transaction that writes."""

    def __init__(self, path: str | None) -> None:
        """Connect to the file at `path`; without one, to a database in memory."""
        self.path = path
        # Any thread may be the one that drops, and so closes, the connection.
        self._connection = sqlite3.connect(
            path or ":memory:", timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._connection.create_function("crc32", 1, zlib.crc32, deterministic=True)

    def prepare(self) -> None:
        """Create the tables, unless they exist."""
        self.rows("PRAGMA synchronous = NORMAL")
        self.rows("PRAGMA recursive_triggers = ON")  # so that REPLACE counts as a DELETE too
        if self._is_prepared():
            return
        try:
            self.rows("PRAGMA journal_mode = WAL")
        except sqlite3.Error as error:
            if _code(error) != sqlite3.SQLITE_BUSY:  # if busy, another program is doing the same
                raise
        with self:
            if not self._is_prepared():
                for statement in (*schema.STATEMENTS, "PRAGMA user_version = 1"):
                    self.rows(statement)

    def is_sound(self) -> bool:
        """Whether the file has our tables and passes SQLite's own check, which reads all of it."""
        try:
            stored = {sql for (sql,) in self.rows("SELECT sql FROM sqlite_master")}
            is_whole = self.rows("PRAGMA integrity_check(1)") == [("ok",)]
            is_prepared = self._is_prepared()
        except (Damaged, sqlite3.Error) as error:
            return is_unavailable(error)  # then nothing is known against it
        return is_whole and is_prepared and stored.issuperset(schema.STATEMENTS)

    def check_tallies(self, keys: Iterable[str]) -> None:
        """Raise `Damaged` unless the cards, titles and mentions of these ids are as written."""
        if wrong := self.rows_among(schema.WRONG_TALLIES, keys):
            raise Damaged(f"the rows of {wrong[0][0]} do not add up to their tally")

    def _is_prepared(self) -> bool:
        return self.rows("PRAGMA user_version") == [(1,)]

    def begin_reading(self) -> None:
        """See one state of the index until the next write. This also spares each query a lock."""
        self.rows("BEGIN")

    def __enter__(self) -> None:
        self._connection.commit()  # ends `begin_reading`
        self.rows("BEGIN IMMEDIATE")

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if kind is None:
                self._connection.commit()
        finally:
            self._connection.rollback()

    def __del__(self) -> None:
        if connection := getattr(self, "_connection", None):
            connection.close()

    def rows(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self._connection.execute(query, parameters).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            # Only valid text is ever written, so text that cannot be decoded is damage too.
            is_garbled = isinstance(error, UnicodeDecodeError) or "not decode" in str(error)
            if is_garbled or _code(error) in _CORRUPT:
                raise Damaged(str(error)) from error
            raise

    def rows_among(self, query: str, values: Iterable[object]) -> list[Any]:
        """The rows of a query whose `{}` stands for any number of values, as in `IN ({})`."""
        listed, found = list(values), []
        for at in range(0, len(listed), _MOST_PARAMETERS):
            some = listed[at : at + _MOST_PARAMETERS]
            found += self.rows(query.format(",".join(["(?)"] * len(some))), *some)
        return found

    def for_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(statement, rows)

    def get(self, name: str, key: str = "") -> bytes | None:
        """What was put under `name`, unless it was put there with another key."""
        query = "SELECT value FROM cached WHERE name = ? AND key = ?"
        found = self.rows(query, encoded := os.fsencode(name), ascii(key))
        return checked(found[0][0], encoded) if found else None

    def put(self, values: Mapping[str, bytes], key: str = "") -> None:
        """Store each value under its name, all in one transaction."""
        named = [(os.fsencode(name), value) for name, value in values.items()]
        rows = [(name, ascii(key), with_checksum(value, name)) for name, value in named]
        with self:
            self.for_each("REPLACE INTO cached VALUES (?, ?, ?)", rows)
