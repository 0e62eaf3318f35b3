"""The index as the rest of the program sees it."""

from __future__ import annotations

import datetime as dt
import os
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from subprocess import Popen
from typing import TYPE_CHECKING, TypeVar

from e1tui.errors import Failure
from e1tui.index import doc_table, listing, reading, window
from e1tui.index.database import CacheFile, Damaged, Database, Depth, unpack
from e1tui.index.doc_table import DocTable
from e1tui.index.reading import Progress
from e1tui.index.stamps import index_path, is_listed, stamp
from e1tui.index.window import Days, Window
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
        self._path = index_path(kb.location) if _has_saved_settings(kb) else None
        self._thread = threading.local()
        self._thread.file = file
        self._docs: dict[str, tuple[str, LivingDoc]] = {}

    @cached_property
    def arxiv(self) -> Arxiv | None:
        """The way to arXiv, if the user has allowed it."""
        if not (self.kb.location.online or self.kb.settings.arxiv.online):
            return None
        from e1tui.index.arxiv import Arxiv

        return Arxiv(self.kb.settings.arxiv.url)

    def window(self, date: dt.date, since: dt.date) -> Window:
        """The notes and cards of an evening."""
        return self.using(lambda database: Days(date, since).window(database, self.kb))

    def stamp(self, date: dt.date, since: dt.date) -> str:
        """The window's stamp, without parsing a note."""
        outline, _ = self.using(lambda database: Days(date, since).outline(database, self.kb))
        return outline.stamp

    def doc(self, topic: str) -> LivingDoc:
        now = stamp(self.kb.docs()[self.kb.topic(topic)])
        then, doc = self._docs.get(topic, ("", None))
        if doc is None or then != now:
            doc = self.cached(f"doc {topic}", now, lambda: read_doc(self.kb, topic))
            self._docs[topic] = now, doc
        return doc

    def tables(self, topic: str | None = None) -> dict[str, DocTable]:
        """The docs as lookups read them: that topic's, or all."""
        return self.using(lambda db: doc_table.load(db, topic, lambda: self.kb, self.doc))

    def cards(self, ids: Iterable[str]) -> dict[str, Card]:
        """The card of each id that has one; of several, the one with the lowest number."""
        cards = self._cards("cards.id", set(ids))
        return {card.id: card for card in reversed(cards) if card.id}

    def card_numbered(self, number: int) -> Card | None:
        return next(iter(self._cards("number", [number] if 0 <= number < 2**63 else [])), None)

    def briefs(self, topic: str) -> list[BriefFile]:
        """The topic's own briefs in Markdown or plain text, oldest first."""

        def select(database: Database) -> list[BriefFile]:
            listing.refresh(database, self.kb)
            query = "SELECT path, moment FROM files WHERE brief_of = ? ORDER BY moment, path"
            return [
                BriefFile(self.kb.root / os.fsdecode(path), dt.date.fromisoformat(moment[:10]))
                for path, moment in database.rows(query, os.fsencode(topic))
                if os.fsdecode(path).lower().endswith(listing.TEXT_SUFFIXES)
            ]

        return self.using(select)

    def cached(self, name: str, key: str, build: Callable[[], T]) -> T:
        """What `build` gives, kept until `key`, the settings or the program change."""
        # In a list, since a value may be None.
        kept: list[T] | None = self.using(lambda database: database.get(name, key))
        if kept is None:
            kept = [build()]
            self.using(lambda database: database.put(name, kept, key))
        return kept[0]

    def update(
        self,
        progress: Progress | None = None,
        stop: Callable[[], bool] | None = None,
        all_titles: bool = False,
    ) -> None:
        """Index the whole history. Given `stop`, it works gently and ends when that says so.

        Without it, the whole file is checked first, so that damage is found and mended now.
        """

        def index_all(database: Database) -> None:
            if not stop and not database.is_sound():
                raise Damaged("it fails SQLite's check")
            listing.refresh(database, self.kb, everything=True)
            since = "" if all_titles else database.recent_since()
            query = "SELECT id FROM files WHERE kind = 'note' AND moment >= ? AND depth < ?"
            untitled = database.column(query, since, Depth.TITLES)
            unread = set(database.unread("note", "card"))
            stages = [(Depth.IDENTIFIERS, [*unread.difference(untitled)]), (Depth.TITLES, untitled)]
            total, before = len(unread.union(untitled)), 0

            def report(done: int, _: int) -> None:
                if progress:
                    progress(before + done, total)

            for depth, files in stages:
                reading.read(database, self.kb, files, depth, report, stop)
                before += len(files)
            reading.forget_old_notes(database)

        self.using(index_all)

    def census(self) -> Census:
        def count(database: Database) -> Census:
            kinds = dict(database.rows("SELECT kind, count(*) FROM files GROUP BY kind"))
            skipped = window.problems(database)
            return Census(kinds.get("note", 0), kinds.get("card", 0), skipped, database.path)

        return self.using(count)

    def using(self, work: Callable[[Database], T]) -> T:
        """The result of `work`, which is run again if the index turns out to be damaged."""
        # Each thread has a connection of its own.
        file = self._thread.file = getattr(self._thread, "file", None) or CacheFile(self._path)
        return file.using(work)

    def _cards(self, column: str, values: Iterable[object]) -> list[Card]:
        def select(database: Database) -> list[Card]:
            listing.refresh(database, self.kb)
            reading.read(database, self.kb, database.unread("card"), Depth.IDENTIFIERS)
            query = (
                "SELECT card FROM cards CROSS JOIN files ON files.id = file "
                f"WHERE {column} IN ({{}}) ORDER BY number IS NULL, number, path"
            )
            return [unpack(card) for (card,) in database.rows_among(query, values)]

        return self.using(select)


class ReadAhead(ExitStack):
    """Parses an evening's new notes on the other cores, while the program is still starting.

    The workers run from its creation to the end of its `with` block.
    """

    def __init__(
        self,
        index: Index,
        date: dt.date,
        since: dt.date,
        topic: str | None,
        learn: Callable[[Index, str], object],
    ) -> None:
        """`learn` is given the topic, and caches what the queue needs of its doc."""
        super().__init__()
        self._index, self._days = index, Days(date, since)
        self._topic, self._learn = topic, learn
        self._workers: list[Popen[bytes]] = []
        index.using(self._start)

    def _start(self, database: Database) -> None:
        kb, unparsed = self._index.kb, self._days.unparsed
        # Listing may take long, so it is left to the workers unless there is nothing to list.
        if not self._is_listed(database) or unparsed(database, kb):
            workers = reading.workers(database, kb, unparsed, Depth.WHOLE, reading.spare_cores())
            self._workers = self.enter_context(workers)

    def _is_listed(self, database: Database) -> bool:
        return is_listed(database, str(self._index.kb.root), self._days.watched(database))

    def wait(self, progress: Progress) -> None:
        """Read the doc, and then the notes that the workers have left. Any thread may call it."""
        kb = self._index.kb

        def finish(database: Database) -> None:
            while reading.any_runs(self._workers) and not self._is_listed(database):
                time.sleep(0.02)  # rather than list the same folders
            notes = self._days.unparsed(database, kb)
            reading.read(database, kb, notes, Depth.WHOLE, progress, alone=True)

        if self._topic:
            self._learn(self._index, self._topic)
        self._index.using(finish)


def _has_saved_settings(kb: KnowledgeBase) -> bool:
    """Whether its settings are those on disk, which the name of the index's file stands for."""
    try:
        return repr(settings.load(kb.root)) == repr(kb.settings)
    except Failure:
        return False
