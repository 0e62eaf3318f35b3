"""What became of each note and each new card."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from e1tui.brief import model
from e1tui.brief.increments import name_of
from e1tui.kb.candidates import Candidate
from e1tui.kb.notes.model import AuthorVerdict, Note
from e1tui.text import ids
from e1tui.text.names import short_name
from e1tui.text.strings import safe
from e1tui.triage.evening import Evening
from e1tui.triage.increments.increment import Increment
from e1tui.triage.ranking.row import Row

_BY_VERDICT: dict[str | None, model.Fate] = {"mention": "listed", "skip": "skipped"}
_BY_FOLD: dict[str | None, model.Fate] = {"anchored": "anchored", "seen": "earlier"}


def authors(evening: Evening, increments: Sequence[Increment]) -> list[model.AuthorFacts]:
    brought = _brought(evening, increments)
    notes: dict[str, list[model.NoteFacts]] = {author: [] for author in evening.window.authors}
    for note in evening.window.notes:
        is_own = note.brief_of == evening.topic
        if not note.error and not (is_own and note.date >= evening.date):
            facts = _note(note, brought[safe(note.path)], is_own)
            notes.setdefault(note.author, []).append(facts)
    return [
        model.AuthorFacts(name=safe(name), notes=notes[name])
        for name in sorted(notes)
        # The export itself may create the curator's folder.
        if notes[name] or name != evening.curator
    ]


def _note(note: Note, brought: list[model.BroughtFacts], is_own: bool) -> model.NoteFacts:
    return model.NoteFacts(
        path=safe(note.path),
        items=len(note.items),
        increments=list(dict.fromkeys(each.increment for each in brought if each.increment)),
        own_brief=is_own,
        brought=list(dict.fromkeys(brought)),
        may_be_misread=bool(note.misread),
    )


def _brought(
    evening: Evening, increments: Sequence[Increment]
) -> dict[str, list[model.BroughtFacts]]:
    """By file: its increments in the brief's order, then the rest."""
    found: list[tuple[Candidate, str, model.Fate, int]] = [
        (member.candidate, name_of(member), "increment", number)
        for number, increment in enumerate(increments, 1)
        for member in increment.members
    ]
    for row in sorted(evening.rows, key=_place):
        if (fate := _fate(evening, row)) != "increment":
            title = evening.shape_of(row).title or row.candidate.title
            found.append((row.candidate, short_name(title), fate, 0))
    by_file = defaultdict(list)
    for candidate, name, fate, number in found:
        facts = model.BroughtFacts(name=name, fate=fate, increment=number or None)
        for source in candidate.sources:
            # An author's reject is nothing that the note brought, unless the curator took it.
            is_taken = fate in ("increment", "listed") and candidate.dropped
            if is_taken or source.item.author_verdict != AuthorVerdict.REJECTED:
                by_file[safe(source.path)].append(facts)
    return by_file


def _place(row: Row) -> tuple[bool, int]:
    """What the queue folds away comes last. The queue's own order changes with the patch."""
    return bool(row.fold), min((source.item.line for source in row.candidate.sources), default=0)


def _fate(evening: Evening, row: Row) -> model.Fate:
    if verdict := evening.verdict(row):
        return _BY_VERDICT.get(verdict, "increment")
    return _BY_FOLD.get(row.fold, "undecided")


def cards(evening: Evening, increments: Sequence[Increment]) -> list[model.CardFacts]:
    numbers = {own: at for at, each in enumerate(increments, 1) for own in each.candidate.ids}
    rows = {source.path: row for row in evening.rows for source in row.candidate.sources}
    found = []
    for card in evening.window.cards:
        row, number = rows.get(card.path), numbers.get(card.id or "")
        fate = "increment" if number else _fate(evening, row) if row else "undecided"
        is_elsewhere = bool(row and row.rank.off_topic and row.status != "anchored")
        facts = model.CardFacts(
            number=card.number,
            id=ids.spell(card.id) if card.id else None,
            title=card.title,
            name=short_name(card.title),
            main_class=card.main_class,
            off_topic=is_elsewhere and not number,
            increment=number,
            fate=fate,
        )
        found.append(facts)
    return found
