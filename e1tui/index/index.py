"""The index as the rest of the program sees it."""

from __future__ import annotations

import datetime as dt
import os
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from e1tui.errors import Failure
from e1tui.index import doc_table, history, listing, pickles, reading, window
from e1tui.index.cache_file import CacheFile, path_for
from e1tui.index.database import Damaged, Database
from e1tui.index.doc_table import DocTable
from e1tui.index.stamps import code_stamp, stamp
from e1tui.index.window import Window
from e1tui.kb import settings
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.doc import LivingDoc, read_doc
from e1tui.kb.notes.model import Card

if TYPE_CHECKING:
    from e1tui.index.arxiv import Arxiv

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class BriefFile:
    path: Path
    author: str
    date: dt.date


@dataclass(frozen=True, slots=True)
class Census:
    """What the index holds."""

    notes: int
    cards: int
    skipped: tuple[tuple[str, str], ...]  # path and reason
    path: str | None  # None if it could not be written, and lasts only as long as the program


class Index:
    """What the files say, as they are now. Threads and processes may use it at the same time."""

    def __init__(self, kb: KnowledgeBase, file: CacheFile | None = None) -> None:
        self.kb = kb
        self._path = path_for(kb.location) if _has_saved_settings(kb) else None
        self._thread = threading.local()
        self._thread.file = file
        self._unsaved: dict[str, tuple[str, object]] = {}
        self._docs: dict[str, tuple[str, LivingDoc]] = {}

    @property
    def _file(self) -> CacheFile:
        """Each thread has a connection of its own."""
        file = self._thread.file = getattr(self._thread, "file", None) or CacheFile(self._path)
        return file

    @cached_property
    def arxiv(self) -> Arxiv | None:
        """The way to arXiv, if the user has allowed it."""
        if not (self.kb.location.online or self.kb.settings.arxiv.online):
            return None
        from e1tui.index.arxiv import Arxiv

        return Arxiv(self.kb.settings.arxiv.url)

    def window(self, date: dt.date, since: dt.date) -> Window:
        """The notes and cards of an evening."""
        return self.using(lambda database: window.read(database, self.kb, date, since))

    def stamp(self, date: dt.date, since: dt.date) -> str:
        """The window's stamp, without parsing a note."""
        outline, _ = self.using(lambda database: window.outline(database, self.kb, date, since))
        return outline.stamp

    def doc(self, topic: str) -> LivingDoc:
        now = stamp(self.kb.docs()[self.kb.topic(topic)])
        known = self._docs.get(topic)
        if known is None or known[0] != now:
            doc = pickles.cached(self._file, f"doc {topic}", now, lambda: read_doc(self.kb, topic))
            known = self._docs[topic] = (now, doc)
        return known[1]

    def has_doc(self, topic: str) -> bool:
        """Whether the doc is parsed as it is now."""
        now = stamp(self.kb.docs()[topic])
        return self.using(lambda database: database.get(f"doc {topic}", now)) is not None

    def tables(self, topic: str | None = None) -> dict[str, DocTable]:
        """The docs as lookups read them: that topic's, or all."""
        return self.using(lambda db: doc_table.load(db, topic, lambda: self.kb, self.doc))

    def cards(self, ids: Iterable[str]) -> dict[str, Card]:
        """The card of each id that has one; of several, the one with the lowest number."""
        found = self._cards("cards.id", set(ids))
        return {card.id: card for card in reversed(found) if card.id}

    def card_numbered(self, number: int) -> Card | None:
        return next(iter(self._cards("number", [number] if 0 <= number < 2**63 else [])), None)

    def briefs(self, topic: str) -> list[BriefFile]:
        """The topic's own briefs in Markdown or plain text, oldest first."""

        def select(database: Database) -> list[tuple[bytes, str]]:
            listing.refresh_by_name(database, self.kb)
            query = "SELECT path, moment FROM files WHERE brief_of = ? ORDER BY moment, path"
            return database.rows(query, os.fsencode(topic))

        dated = [(self.kb.root / os.fsdecode(path), day[:10]) for path, day in self.using(select)]
        return [
            BriefFile(path, _author(self.kb, path), dt.date.fromisoformat(day))
            for path, day in dated
            if path.suffix.lower() in (".md", ".markdown", ".txt")
        ]

    def cached(self, name: str, key: str, build: Callable[[], T], later: bool = False) -> T:
        """What `build` gives, kept until `key`, the settings or the program change.

        With `later`, a new value is stored only by `save`.
        """
        name, key = f"cached {name}", f"{code_stamp()} {key}"
        return pickles.cached(self._file, name, key, build, self._unsaved if later else None)

    def save(self) -> None:
        for name, (key, value) in list(self._unsaved.items()):
            # Another thread may fill a cached property meanwhile. The next call tries again.
            with suppress(RuntimeError):
                pickles.store(self._file, name, key, value)
                self._unsaved.pop(name, None)

    def update(
        self,
        progress: history.Progress | None = None,
        stop: Callable[[], bool] | None = None,
        all_titles: bool = False,
    ) -> None:
        """Index the whole history. Given `stop`, it works gently and ends when that says so."""
        report = progress or (lambda done, total: None)
        self.using(lambda database: history.update(database, self.kb, report, stop, all_titles))

    def verify(self) -> None:
        """Read the whole index, so that damage is found, and mended, now."""

        def check(database: Database) -> None:
            if not database.is_sound():
                raise Damaged("it fails SQLite's check")

        self.using(check)

    def census(self) -> Census:
        def count(database: Database) -> Census:
            kinds = dict(database.rows("SELECT kind, count(*) FROM files GROUP BY kind"))
            skipped = window.problems(database)
            return Census(kinds.get("note", 0), kinds.get("card", 0), skipped, database.path)

        return self.using(count)

    def close(self) -> None:
        """End this thread's connection, as a process must before it forks. It opens again."""
        self._thread.file = None

    def using(self, work: Callable[[Database], T]) -> T:
        """The result of `work`, which is run again if the index turns out to be damaged."""
        return self._file.using(work)

    def _cards(self, column: str, values: Iterable[object]) -> list[Card]:
        def select(database: Database) -> list[Card]:
            listing.refresh_by_name(database, self.kb)
            reading.read_cards(database, self.kb, reading.unread_cards(database))
            query = (
                "SELECT card FROM cards CROSS JOIN files ON files.id = file "
                f"WHERE {column} IN ({{}}) ORDER BY number IS NULL, number, path"
            )
            return [pickles.load(card) for (card,) in database.rows_among(query, values)]

        return self.using(select)


def _has_saved_settings(kb: KnowledgeBase) -> bool:
    """Whether its settings are those on disk, which the name of the index's file stands for."""
    try:
        return repr(settings.load(kb.root)) == repr(kb.settings)
    except Failure:
        return False


def _author(kb: KnowledgeBase, path: Path) -> str:
    """The name of the inbox's subfolder that holds the file, or nothing."""
    inside = [path.relative_to(inbox).parts for inbox in kb.inboxes if path.is_relative_to(inbox)]
    return next((parts[0] for parts in inside if len(parts) > 1), "")
