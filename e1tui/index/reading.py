"""Reads listed files into the index: cards, a note's identifiers, and its items.

The readers are imported only when there is something to read: an opening from a current index
needs none of them.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from e1tui.index import pickles
from e1tui.index.database import Database
from e1tui.index.folders import moment
from e1tui.kb import files
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.formats import note_text
from e1tui.kb.notes.model import Note
from e1tui.text import ids

FileRow = tuple[int, bytes]  # its row's id, and its path


def date_notes(database: Database, kb: KnowledgeBase) -> None:
    """Find the date of each new note that has none in its name."""
    undated = database.rows("SELECT id, path FROM files WHERE kind = 'note' AND moment IS NULL")
    if undated:
        from e1tui.kb.notes.read import note_date

        dated = [(moment(*note_date(kb, _full(kb, path))), file) for file, path in undated]
        with database:
            database.for_each("UPDATE files SET moment = ? WHERE id = ?", dated)


def unread_cards(database: Database) -> list[FileRow]:
    return database.rows("SELECT id, path FROM files WHERE unread AND kind = 'card'")


def read_cards(database: Database, kb: KnowledgeBase, unread: Sequence[FileRow]) -> None:
    for at in range(0, len(unread), 500):
        from e1tui.kb.cards import read_card

        cards = {file: read_card(kb, _full(kb, path)) for file, path in unread[at : at + 500]}
        rows = [
            (file, card.id, card.number, card.main_class, card.title, pickles.dump(card))
            for file, card in cards.items()
        ]
        with database:
            database.for_each("REPLACE INTO cards VALUES (?, ?, ?, ?, ?, ?)", rows)
            database.for_each(
                "UPDATE files SET unread = 0, moment = ?, problem = ? WHERE id = ?",
                [
                    (
                        card.added and moment(card.added.date(), card.added.time()),
                        pickles.dump_problem(card.error),
                        file,
                    )
                    for file, card in cards.items()
                ],
            )


def unread_notes(database: Database) -> list[FileRow]:
    """The notes whose identifiers are not in the index yet, newest first."""
    query = "SELECT id, path FROM files WHERE unread AND kind = 'note' ORDER BY moment DESC"
    return database.rows(query)


def read_mentions(database: Database, kb: KnowledgeBase, unread: Sequence[FileRow]) -> None:
    """Record the line on which each of these notes first names each identifier."""
    if not unread:
        return
    query = "SELECT id, moment FROM files WHERE id IN ({})"
    moments = dict(database.rows_among(query, [file for file, _ in unread]))
    mentions: list[tuple[str, str, int, int]] = []
    outcomes: list[tuple[bytes | None, int]] = []
    for file, path in unread:
        if not moments.get(file):
            continue  # another program has listed it anew
        try:
            lines = _first_lines(note_text(_full(kb, path)))
        except files.Unreadable as error:
            outcomes.append((pickles.dump_problem(error.reason), file))
        else:
            outcomes.append((None, file))
            mentions += [(key, moments[file], file, line) for key, line in lines.items()]
    with database:
        database.for_each("REPLACE INTO mentions VALUES (?, ?, ?, ?)", sorted(mentions))
        database.for_each("UPDATE files SET unread = 0, problem = ? WHERE id = ?", outcomes)


def parse_notes(database: Database, kb: KnowledgeBase, wanted: Sequence[FileRow]) -> list[Note]:
    """The notes, split into items. Each is parsed once, and kept for a while."""
    notes = _parsed(database, wanted)
    if new := {file: _note(kb, path) for file, path in wanted if file not in notes}:
        rows = [(file, pickles.dump(note)) for file, note in new.items()]
        with database:
            database.for_each("REPLACE INTO parsed VALUES (NULL, ?, ?)", rows)
    notes |= new
    return [notes[file] for file, _ in wanted]


def read_titles(database: Database, kb: KnowledgeBase, untitled: Sequence[FileRow]) -> None:
    """Record the titles of these notes' items, each under the identifiers that are its own."""
    for at in range(0, len(untitled), 50):
        some = untitled[at : at + 50]
        stored = _parsed(database, some)
        rows = []
        for file, path in some:
            note = stored.get(file) or _note(kb, path)
            rows += [(file, position, *title) for position, title in enumerate(_titles(note))]
        with database:
            database.for_each("REPLACE INTO titles VALUES (?, ?, ?, ?)", rows)
            database.for_each("UPDATE files SET untitled = 0 WHERE id = ?", [(f,) for f, _ in some])


def _note(kb: KnowledgeBase, path: bytes) -> Note:
    from e1tui.kb.notes.read import read_note

    return read_note(kb, _full(kb, path))


def _parsed(database: Database, wanted: Sequence[FileRow]) -> dict[int, Note]:
    query = "SELECT file, note FROM parsed WHERE file IN ({})"
    stored = database.rows_among(query, [file for file, _ in wanted])
    return {file: pickles.load(note) for file, note in stored}


def _titles(note: Note) -> list[tuple[str, str]]:
    """Each title in the note, after the identifier that it belongs to, if any."""
    found = []
    for item in note.items:
        # The title of a bundle is the name of none of its papers.
        titles = (item.title, *item.other_titles)
        owners = [*item.ids, *map(ids.same_page, item.urls)] if len(item.ids) < 2 else []
        found += [(owner, title) for owner in owners or [""] for title in titles]
        found += item.names
    return [(owner, title) for owner, title in found if title]


def _first_lines(text: str) -> dict[str, int]:
    """The first line of each identifier in a text, by its `same_page`."""
    lines: dict[str, int] = {}
    line, counted = 1, 0
    for found, start, _ in ids.scan(text):
        line, counted = line + text.count("\n", counted, start), start
        lines.setdefault(ids.same_page(found), line)
    return lines


def _full(kb: KnowledgeBase, path: bytes) -> Path:
    return kb.root / os.fsdecode(path)
