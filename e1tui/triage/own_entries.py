"""The entries that the curator wrote, and whether the doc has them yet."""

from __future__ import annotations

import re
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import WARNING, Entry, Passage, source_of
from e1tui.kb.living.written import written
from e1tui.store.shape import IncrementShape, OwnEntry
from e1tui.text import lists
from e1tui.text.changes import has_change, merged
from e1tui.text.escaping import in_brackets

_NOTE = re.compile(rf"{WARNING}(?:\\.|[^\n|(（)）]|[(（][^()（）]*[)）])*")

_SAME_LINE = 50  # of 100: how alike a line must be to the one that was edited


def own_entry(shape: IncrementShape, work: Work) -> OwnEntry | None:
    return next((own for own in shape.entries if _is_of(own, work)), None)


def with_own_entry(shape: IncrementShape, work: Work, **changes: object) -> IncrementShape:
    """The shape with those fields of the work's `OwnEntry` changed."""
    own = own_entry(shape, work) or OwnEntry(names=frozenset(work.identifiers or work.aliases))
    own = own.changed(**changes)
    others = tuple(one for one in shape.entries if not _is_of(one, work))
    return shape.changed(entries=(*others, own) if own != OwnEntry(names=own.names) else others)


def _is_of(own: OwnEntry, work: Work) -> bool:
    return not own.names.isdisjoint(work.aliases)


class Rewording(NamedTuple):
    """A text of the doc that the curator has edited."""

    passage: Passage
    start: int
    old: str  # as the doc has it now
    new: str | None  # None if the doc has changed the same words meanwhile
    entry: Entry | None = None  # unless it is a whole line


def rewording(doc: LivingDoc, work: Work, own: OwnEntry) -> Rewording | None:
    """What is left to do of an edit, merged with what the doc has gained since it was typed."""
    if not own.revises:
        return None
    hits = doc.presence(work.ids, work.titles, work.urls).hits
    entries = [doc.body.clauses[hit.clause] for hit in hits if hit.status != "mentioned"]
    if own.is_line:
        places = [
            Rewording(passage, 0, source_of(passage, doc.lines), None)
            for passage in doc.body.passages
        ]
    else:
        spelled = ((entry, written(doc, entry)) for entry in entries)
        places = [
            Rewording(entry.passage, text.start, text.text, None, entry) for entry, text in spelled
        ]
    if not places:
        return None
    place = max(places, key=lambda place: _likeness(place.old, own))
    if has_change(place.old, own.revises, own.text):
        return None
    is_elsewhere = own.is_line and any(entry.passage != place.passage for entry in entries[:1])
    is_gone = own.is_line and _likeness(place.old, own) < _SAME_LINE
    new = (
        None
        if is_gone or (is_elsewhere and place.old != own.revises)
        else merged(own.revises, own.text, place.old)
    )
    return place._replace(new=new)


def _likeness(text: str, own: OwnEntry) -> float:
    return max(ratio(text, known, score_cutoff=_SAME_LINE - 1) for known in (own.revises, own.text))


def with_correction(doc: LivingDoc, entry: Entry, quote: str) -> dict[str, object]:
    """The fields of an `OwnEntry` that revises an entry by quoting a correction in it."""
    old = written(doc, entry)
    first, line_break, rest = old.text.partition("\n")
    end, note = len(first.rstrip(" |\\")), f"⚠️ {in_brackets(quote)}"
    if note in old.text:
        return {}
    if entry.chain and first.endswith(("）", ")")) and "](" not in first[first.rfind(" ") :]:
        first = f"{first[:-1]} · {note}{first[-1]}"
    else:
        first = (
            first[:end] + (f"（{note}）" if doc.language == "zh" else f" ({note})") + first[end:]
        )
    return {"text": first + line_break + rest, "revises": old.text}


def is_written(doc: LivingDoc, text: str) -> bool:
    """Whether the doc has the curator's text, which need not read as the work that it is for."""
    bare, first = _bare(text), "".join(re.findall(r"\w+", lists.text_of(text))[:1])
    passages = (one for one in doc.body.passages if bare and first in doc.lines[one.line - 1])
    clauses = (clause for passage in passages for clause in doc.clauses_of(passage))
    return any(_bare(written(doc, clause).text) == bare for clause in clauses)


def _bare(text: str) -> str:
    """An entry's words, without what a patch may add or change: its ⚠️ notes and its number."""
    return re.sub(r"^[\W\d]*?\d+[.)|]|[\s·,，;；、()（）*①-⑳-]", "", _NOTE.sub("", text))
