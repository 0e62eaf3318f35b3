"""Which of a store's decisions are a living doc's own.

Several lists may share a state folder, and all be called README. So the table `docs` ties the
name that events are stored under to one file. A doc that was renamed or moved is recognised by
its lines. Paths are kept from the store's folder, so that a copy of the whole keeps its decisions.
"""

from __future__ import annotations

import heapq
import os
import sqlite3
import zlib
from functools import cached_property
from pathlib import Path

from e1tui import limits
from e1tui.kb import files
from e1tui.store import history

_MARKS = 40  # how many of a doc's lines are kept, as checksums
_ALIKE = 0.6  # the share of them that the same doc still has


class Owner:
    """A living doc, as the store knows it."""

    def __init__(self, store: Path, root: Path, doc: Path) -> None:
        self._store, self._doc = str(store), doc
        self._root = history.from_store(self._store, str(root))
        self._path = os.path.join(history.from_store(self._store, str(doc.parent)), doc.name)

    def name(self, connection: sqlite3.Connection) -> str:
        """What the doc's events are stored under."""
        docs, topic = history.known_docs(connection), self._doc.stem
        for name, (_, path, _) in docs.items():
            if path == self._path:
                return name
        if topic not in docs and topic in _names(connection):  # no doc has claimed them yet
            return topic
        for name, (_, path, marks) in sorted(docs.items(), key=lambda doc: doc[0] != topic):
            is_at_home = name == topic and self._root == os.pardir
            if history.is_gone(self._store, path) and (is_at_home or self._resembles(marks)):
                return name
        return f"{topic}/{len(docs)}" if topic in docs else topic

    def register(self, connection: sqlite3.Connection) -> str:
        """Note where the doc is and what it looks like, inside a transaction. Gives its name."""
        row = self.name(connection), os.fsencode(self._root), os.fsencode(self._path), self._marks
        connection.execute("INSERT OR REPLACE INTO docs VALUES (?, ?, ?, ?)", row)
        return row[0]

    def strays(self, connection: sqlite3.Connection) -> set[str]:
        """The names that have events, and may be of this knowledge base, but have no known doc."""
        docs = history.known_docs(connection)
        return {
            name
            for name in _names(connection)
            if name not in docs
            or (docs[name][0] == self._root and history.is_gone(self._store, docs[name][1]))
        }

    def _resembles(self, marks: str) -> bool:
        kept = set(map(int, marks.split()))
        return len(kept & self._lines) > _ALIKE * len(kept)

    @cached_property
    def _marks(self) -> str:
        return " ".join(map(str, heapq.nsmallest(_MARKS, self._lines)))

    @cached_property
    def _lines(self) -> set[int]:
        try:
            lines = files.read_bytes(self._doc, limits.DOC_BYTES).splitlines()
        except files.Unreadable:
            return set()
        return set(map(zlib.crc32, filter(None, lines)))


def _names(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT DISTINCT topic FROM events")}
