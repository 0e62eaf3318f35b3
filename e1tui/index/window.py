"""The notes and cards that an evening reads."""

from __future__ import annotations

import datetime as dt
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from e1tui.index import listing, pickles, reading, workers
from e1tui.index.database import Database
from e1tui.index.folders import moment
from e1tui.index.stamps import stamp
from e1tui.kb.files import digest
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.model import Card, Note, WorkQueue
from e1tui.messages import in_language

CARD_DAYS = 3
_WORTH_A_PROCESS = 50  # notes to parse
_STEP = 5  # notes parsed between two writes

_StampedFile = tuple[int, bytes, str]  # its row's id, its path and its stamp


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


def outline(
    database: Database, kb: KnowledgeBase, date: dt.date, since: dt.date
) -> tuple[Window, list[list[_StampedFile]]]:
    """The window with no file read yet, and the files of its notes, cards and undated cards."""
    first_card_day = dt.date.fromordinal(max(1, date.toordinal() - CARD_DAYS + 1))
    days, card_days = _moments(since, date), _moments(min(since, first_card_day), date)
    # An edit can move a note into the window, if its date is not in its name.
    watched = database.rows(
        "SELECT path, stamp, folder FROM files WHERE kind = 'note' AND moment BETWEEN ? AND ? "
        "UNION SELECT path, stamp, folder FROM files "
        "WHERE kind = 'card' AND moment BETWEEN ? AND ? "
        "UNION SELECT path, stamp, folder FROM files INDEXED BY undated "
        "WHERE kind = 'note' AND NOT dated_by_name",
        *days,
        *card_days,
    )
    listing.refresh_by_name(database, kb, watched)
    reading.date_notes(database, kb)
    reading.read_cards(database, kb, reading.unread_cards(database))

    def select(condition: str, *values: str) -> list[_StampedFile]:
        query = f"SELECT id, path, stamp FROM files WHERE {condition} ORDER BY moment, path"
        return database.rows(query, *values)

    inboxes = [os.fsencode(kb.relative(path)) for path in kb.inboxes]
    named = database.rows_among("SELECT id FROM files WHERE path IN ({})", inboxes)
    is_named = f"id IN ({','.join(str(file) for (file,) in named)})"
    notes = select(
        "id IN (SELECT id FROM files WHERE kind = 'note' AND moment BETWEEN ? AND ? "
        f"UNION SELECT id FROM files WHERE {is_named} AND +kind = 'note')",
        *days,
    )
    [(all_notes, all_cards)] = database.rows("SELECT total(notes), total(cards) FROM folders")
    latest = database.rows(
        "SELECT moment FROM files WHERE kind = 'note' AND moment NOT NULL AND brief_of IS NULL "
        "ORDER BY moment DESC LIMIT 1"
    )
    is_skipped_tonight = (
        f"kind = 'skipped' AND (moment IS NULL OR moment BETWEEN ? AND ? OR {is_named})"
    )
    cards = select("kind = 'card' AND moment BETWEEN ? AND ?", *card_days)
    undated = select("kind = 'card' AND moment IS NULL AND problem IS NULL AND NOT unread")
    window = Window(
        outside=int(all_notes) - len(notes),
        latest=dt.date.fromisoformat(latest[0][0][:10]) if latest else None,
        skipped=problems(database, f"kind = 'card' OR {is_skipped_tonight}", *days),
        authors=_authors(database, inboxes),
    )
    stamps = [[row[1:] for row in rows] for rows in (notes, cards, undated)]
    skipped = tuple((path, in_language("en", reason)) for path, reason in window.skipped)
    plain = replace(window, skipped=skipped)  # the stamp is the same in either language
    # All cards count, since one dated before the window may be a candidate's.
    state = (plain, stamps, all_cards, kb.work_queue and stamp(kb.work_queue))
    return replace(window, stamp=digest(ascii(state).encode())), [notes, cards, undated]


def read(database: Database, kb: KnowledgeBase, date: dt.date, since: dt.date) -> Window:
    """The window with its files read."""
    from e1tui.kb.work_queue import read_work_queue

    window, (notes, cards, undated) = outline(database, kb, date, since)
    return replace(
        window,
        notes=_notes(database, kb, [row[:2] for row in notes]),
        cards=_cards(database, cards),
        undated=_cards(database, undated),
        work_queue=read_work_queue(kb),
    )


def _cards(database: Database, wanted: list[_StampedFile]) -> tuple[Card, ...]:
    files = [file for file, _, _ in wanted]
    stored = dict(database.rows_among("SELECT file, card FROM cards WHERE file IN ({})", files))
    return tuple(pickles.load(stored[file]) for file in files if file in stored)


def _notes(
    database: Database, kb: KnowledgeBase, wanted: list[reading.FileRow]
) -> tuple[Note, ...]:
    """The notes, parsed. If many are new, another process starts from the other end."""
    query = "SELECT file FROM parsed WHERE file IN ({})"
    new = len(wanted) - len(database.rows_among(query, [file for file, _ in wanted]))
    is_worth_it = new > _WORTH_A_PROCESS and workers.cores() > 1
    jobs = [partial(_parse, wanted=wanted[::-1])] if is_worth_it else []
    with workers.running(database, kb, jobs):
        return tuple(note for some in _parse(database, kb, wanted) for note in some)


def unparsed(
    database: Database, kb: KnowledgeBase, date: dt.date, since: dt.date
) -> list[reading.FileRow]:
    """The window's notes that are not parsed yet. The cards may not be read yet."""
    days = _moments(since, date)
    query = "SELECT path, stamp, folder FROM files WHERE kind = 'note' AND moment BETWEEN ? AND ?"
    listing.refresh_by_name(database, kb, database.rows(query, *days))
    reading.date_notes(database, kb)
    return database.rows(
        "SELECT id, path FROM files WHERE kind = 'note' AND moment BETWEEN ? AND ? "
        "AND id NOT IN (SELECT file FROM parsed) ORDER BY moment DESC, path DESC",
        *days,
    )


def _parse(
    database: Database, kb: KnowledgeBase, wanted: list[reading.FileRow]
) -> Iterator[list[Note]]:
    for at in range(0, len(wanted), _STEP):
        yield reading.parse_notes(database, kb, wanted[at : at + _STEP])


def problems(database: Database, condition: str = "1", *values: str) -> tuple[tuple[str, str], ...]:
    """The folders that could not be read, and the files that meet `condition`, with the reasons."""
    rows = database.rows(
        "SELECT path, problem FROM folders WHERE problem NOT NULL UNION SELECT path, problem "
        f"FROM files INDEXED BY problems WHERE problem NOT NULL AND ({condition}) ORDER BY path",
        *values,
    )
    return tuple((os.fsdecode(path), pickles.load(problem)) for path, problem in rows)


def _moments(first: dt.date, last: dt.date) -> tuple[str, str]:
    """The first and the last moment of these days."""
    return moment(first), moment(last, dt.time.max)


def _authors(database: Database, inboxes: list[bytes]) -> tuple[str, ...]:
    """The folders in the inboxes, but for those such as `_candidates`."""
    folders = [os.path.split(path) for (path,) in database.rows("SELECT path FROM folders")]
    names = {os.fsdecode(name) for parent, name in folders if parent in inboxes}
    return tuple(sorted(name for name in names if not name.startswith("_")))
