"""The notes and cards that an evening reads."""

from __future__ import annotations

import datetime as dt
import os
from dataclasses import dataclass, replace

from e1tui.index import listing, reading
from e1tui.index.database import Database, Depth, unpack
from e1tui.index.listing import moment
from e1tui.index.reading import ListedFile
from e1tui.index.stamps import stamp
from e1tui.kb.files import digest
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.model import Card, Note, WorkQueue
from e1tui.messages import in_language

CARD_DAYS = 3


@dataclass(frozen=True, slots=True)
class Window:
    """The notes and cards of an evening, and what was left out."""

    outside: int  # how many notes lie outside it
    latest: dt.date | None  # the latest day that has notes other than briefs
    skipped: tuple[tuple[str, str], ...]  # path and reason
    authors: tuple[str, ...]  # every folder of the inbox
    stamp: str = ""  # changes whenever any other field would
    notes: tuple[Note, ...] = ()  # oldest first, with those that could not be read
    cards: tuple[Card, ...] = ()  # oldest first
    undated: tuple[Card, ...] = ()
    work_queue: WorkQueue | None = None


@dataclass(frozen=True)
class Days:
    """The days from `since` to `date`, and the files that belong to them."""

    date: dt.date
    since: dt.date

    def window(self, database: Database, kb: KnowledgeBase) -> Window:
        from e1tui.kb.cards import read_work_queue

        window, (notes, cards, undated) = self.outline(database, kb)
        return replace(
            window,
            notes=reading.notes(database, kb, notes),
            cards=reading.cards(database, kb, cards),
            undated=reading.cards(database, kb, undated),
            work_queue=read_work_queue(kb),
        )

    def outline(
        self, database: Database, kb: KnowledgeBase
    ) -> tuple[Window, list[list[ListedFile]]]:
        """The window with no note read yet, and the files of its notes, cards and undated cards."""
        listing.refresh(database, kb, self.watched(database))
        reading.read(database, kb, database.unread("card"), Depth.IDENTIFIERS)
        notes = self.notes(database, kb)
        cards = _select(database, "kind = 'card' AND moment BETWEEN ? AND ?", *self._card_moments)
        undated = _select(
            database, "kind = 'card' AND moment IS NULL AND problem IS NULL AND depth"
        )
        [all_notes] = database.column("SELECT count(*) FROM files WHERE kind = 'note'")
        latest = database.column(
            "SELECT moment FROM files WHERE kind = 'note' AND moment NOT NULL AND brief_of IS NULL "
            "ORDER BY moment DESC LIMIT 1"
        )
        is_tonights = f"moment IS NULL OR moment BETWEEN ? AND ? OR {_is_named(database, kb)}"
        is_reported = f"kind = 'card' OR (kind = 'skipped' AND ({is_tonights}))"
        window = Window(
            outside=all_notes - len(notes),
            latest=dt.date.fromisoformat(latest[0][:10]) if latest else None,
            skipped=problems(database, is_reported, *self._note_moments),
            authors=_authors(database, kb),
        )
        files = [notes, cards, undated]
        return replace(window, stamp=_stamp_of(window, files, database, kb)), files

    def notes(self, database: Database, kb: KnowledgeBase) -> list[ListedFile]:
        """The listed notes of these days, and those that `--inbox` names outright."""
        dated = "SELECT id FROM files WHERE kind = 'note' AND moment BETWEEN ? AND ?"
        named = f"SELECT id FROM files WHERE {_is_named(database, kb)} AND +kind = 'note'"
        return _select(database, f"id IN ({dated} UNION {named})", *self._note_moments)

    def unparsed(self, database: Database, kb: KnowledgeBase) -> list[int]:
        """The rows of the notes that are not parsed as they are now."""
        listing.refresh(database, kb, self.watched(database))
        rows = [note.row for note in self.notes(database, kb)]
        return reading.lacking(database, rows, Depth.WHOLE)

    def watched(self, database: Database) -> list[bytes]:
        """The files of these days, and the notes that an edit could give one of these dates."""
        return database.column(
            "SELECT path FROM files WHERE kind = 'note' AND moment BETWEEN ? AND ? "
            "UNION SELECT path FROM files WHERE kind = 'card' AND moment BETWEEN ? AND ? "
            "UNION SELECT path FROM files INDEXED BY undated "
            "WHERE kind = 'note' AND NOT dated_by_name",
            *self._note_moments,
            *self._card_moments,
        )

    @property
    def _note_moments(self) -> tuple[str, str]:
        return moment(self.since), moment(self.date, dt.time.max)

    @property
    def _card_moments(self) -> tuple[str, str]:
        first_day = dt.date.fromordinal(max(1, self.date.toordinal() - CARD_DAYS + 1))
        return moment(min(self.since, first_day)), moment(self.date, dt.time.max)


def problems(database: Database, condition: str = "1", *values: str) -> tuple[tuple[str, str], ...]:
    """The folders that could not be read, and the files that meet `condition`, with the reasons."""
    select = "SELECT path, problem FROM files INDEXED BY problems WHERE problem NOT NULL"
    rows = database.rows(f"{select} AND ({condition})", *values)
    reasons = {os.fsdecode(path): unpack(reason) for path, reason in rows}
    for path, folder in (database.get("folders") or {}).items():
        if folder.problem:
            reasons[path] = folder.problem
    return tuple(sorted(reasons.items()))


def _select(database: Database, condition: str, *values: str) -> list[ListedFile]:
    query = f"SELECT id, path, stamp FROM files WHERE {condition} ORDER BY moment, path"
    return [ListedFile(*row) for row in database.rows(query, *values)]


def _is_named(database: Database, kb: KnowledgeBase) -> str:
    """The condition, in SQL, that a file is one that `--inbox` names outright."""
    inboxes = [os.fsencode(kb.relative(path)) for path in kb.inboxes]
    named = database.rows_among("SELECT id FROM files WHERE path IN ({})", inboxes)
    return f"id IN ({','.join(str(row) for (row,) in named)})"


def _authors(database: Database, kb: KnowledgeBase) -> tuple[str, ...]:
    """The folders in the inboxes, but for those such as `_candidates`."""
    inboxes = [kb.relative(inbox) for inbox in kb.inboxes]
    folders = map(os.path.split, database.get("folders"))
    names = {name for parent, name in folders if parent in inboxes}
    return tuple(sorted(name for name in names if not name.startswith("_")))


def _stamp_of(
    window: Window, files: list[list[ListedFile]], database: Database, kb: KnowledgeBase
) -> str:
    """The same in either language, and in any index of these files."""
    skipped = tuple((path, in_language("en", reason)) for path, reason in window.skipped)
    stamps = [(file.path, file.stamp) for group in files for file in group]
    # All cards count, since one dated before the window may be a candidate's.
    all_cards = database.rows("SELECT count(*), max(changed) FROM files WHERE kind = 'card'")
    work_queue = kb.work_queue and stamp(kb.work_queue)
    return digest(ascii((replace(window, skipped=skipped), stamps, all_cards, work_queue)).encode())
