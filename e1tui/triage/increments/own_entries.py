"""What the doc has of an increment's entry: the curator's own text, and who had the latest word.

Each verdict, edit and note that goes into the doc leaves a receipt in the store. If the doc then
reads otherwise, its maintainer has changed it on purpose, and no old verdict undoes that.
"""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Set
from functools import cached_property
from itertools import chain, takewhile
from string import punctuation
from typing import NamedTuple

from e1tui.kb.candidates import Work, digest
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import WARNING, Entry, Passage, SectionRole, source_of
from e1tui.kb.living.presence import Hit, Presence
from e1tui.store.database import PastVerdict, Store
from e1tui.store.events import Decision, Flag
from e1tui.store.shape import IncrementShape, OwnEntry
from e1tui.store.state import EveningState
from e1tui.text import lists
from e1tui.text.escaping import in_brackets
from e1tui.text.inline import Inline
from e1tui.triage.candidates.merge import key_of

_NOTE = re.compile(rf"{WARNING}(?:\\.|[^\n|(（)）]|[(（][^()（）]*[)）])*")

_SAME_LINE = 50  # of 100: how alike a line must be to the one that was edited


def own_entry(shape: IncrementShape, work: Work) -> OwnEntry:
    """What the curator set on a work's entry, which may be nothing."""
    for entry in shape.entries:
        if entry.names & work.aliases:
            return entry
    return OwnEntry(names=frozenset(work.identifiers or work.aliases))


def with_own_entry(shape: IncrementShape, work: Work, **changes: object) -> IncrementShape:
    """The shape with those fields of the work's `OwnEntry` changed."""
    entries = [entry for entry in shape.entries if not entry.names & work.aliases]
    changed = own_entry(shape, work).changed(**changes)
    if changed != OwnEntry(names=changed.names):
        entries.append(changed)
    return shape.changed(entries=tuple(entries))


class Rewording(NamedTuple):
    """A text of the doc that the curator has edited."""

    passage: Passage
    start: int
    old: str  # as the doc has it now
    new: str | None  # None if the doc has changed the same words meanwhile
    entry: Entry | None = None  # unless it is a whole line


def rewording(doc: LivingDoc, work: Work, edit: OwnEntry) -> Rewording | None:
    """What is left to do of an edit, merged with what the doc has gained since it was typed."""
    if not edit.revises:
        return None
    # Few evenings have an edit, and rapidfuzz is slow to import.
    from rapidfuzz.fuzz import ratio

    from e1tui.text.changes import has_change, merged

    hits = doc.presence(work.ids, work.titles, work.urls).hits
    entries = [doc.body.clauses[hit.clause] for hit in hits if hit.status != "mentioned"]
    places = []
    if edit.is_line:
        for passage in doc.body.passages:
            places.append(Rewording(passage, 0, source_of(passage, doc.lines), None))
    else:
        for entry in entries:
            spelled = doc.written(entry)
            places.append(Rewording(entry.passage, spelled.start, spelled.text, None, entry))

    def likeness(place: Rewording) -> float:
        before = ratio(place.old, edit.revises, score_cutoff=_SAME_LINE)
        return max(before, ratio(place.old, edit.text, score_cutoff=_SAME_LINE))

    place = max(places, key=likeness, default=None)
    if place is None or has_change(place.old, edit.revises, edit.text):
        return None
    if edit.is_line and place.old != edit.revises:
        has_moved = entries and entries[0].passage != place.passage
        if has_moved or likeness(place) < _SAME_LINE:
            return place  # the line that was edited is gone
    return place._replace(new=merged(edit.revises, edit.text, place.old))


def with_correction(
    doc: LivingDoc, entry: Entry, quote: str, marker: str = ""
) -> dict[str, object]:
    """The fields of an `OwnEntry` that revises an entry by quoting a correction in it."""
    old, note = doc.written(entry).text, f"⚠️ {in_brackets(quote)}"
    note = " · ".join(filter(None, (marker, "" if note in old else note)))
    if not note:
        return {}
    line = old.partition("\n")[0].rstrip(" |\\")  # without a row's last bar or a line break's mark
    ends_in_markup = any(span.stop == len(line) for span in Inline(line).spans)
    if entry.chain and line.endswith(("）", ")")) and not ends_in_markup:
        noted = f"{line[:-1]} · {note}{line[-1]}"
    elif doc.language == "zh":
        noted = f"{line}（{note}）"
    else:
        noted = f"{line} ({note})"
    return {"text": noted + old[len(line) :], "revises": old}


def is_written(doc: LivingDoc, text: str) -> bool:
    """Whether the doc has the curator's text, which need not read as the work that it is for."""
    bare = _bare(text)
    if not bare:
        return False
    first_word = "".join(takewhile(str.isalnum, lists.text_of(text).lstrip(punctuation)))
    return any(
        _bare(doc.written(clause).text) == bare
        for clause in doc.body.clauses
        if first_word in doc.lines[clause.passage.line - 1]
    )


def _bare(text: str) -> str:
    """An entry's words, without what a patch may add or change: its ⚠️ notes and its number."""
    return re.sub(r"^[\W\d]*?\d+[.)|]|[\s·,，;；、()（）*①-⑳-]", "", _NOTE.sub("", text))


def receipt_of_verdict(decision: Decision, work: Work) -> str:
    return digest(decision.seq, key_of(work))


def receipt_of_edit(decision: Decision, edit: OwnEntry) -> str:
    return digest(decision.seq, edit.revises, edit.text)


def receipt_of_note(flag: Flag) -> str:
    return digest(flag.id, flag.note, len(flag.earlier))


def receipt_of_closing(flag: Flag) -> str:
    return digest(flag.closes, flag.closed, flag.resolution)


def lowered(work: Work, presence: Presence, doc: LivingDoc) -> str:
    """A mark for `Decided.overrides` if the doc has the work as provisional or withdrawn."""
    if presence.status == "mentioned":
        is_lowered = any(_is_withdrawn(hit, doc) for hit in presence.hits)
    else:
        is_lowered = presence.status == "provisional"
    return f"{presence.status} {key_of(work)}" if is_lowered else ""


def _is_withdrawn(hit: Hit, doc: LivingDoc) -> bool:
    """Whether it is an entry that was struck, commented out, negated or moved off the list."""
    clause = doc.body.clauses[hit.clause]
    is_news = doc.outline[clause.passage.section].role is SectionRole.NEWS
    is_in_ledger = any(item.passage == clause.passage for item in doc.ledger)
    if clause.status != "mentioned" or is_news or is_in_ledger:
        return False
    if clause.title:
        return hit.fit != "part"
    text = source_of(clause.passage, doc.lines)[clause.start : clause.stop]
    return text.lstrip("[*").startswith(("~~", "<"))


def is_overruled(
    decision: Decision, place: int, presence: Presence, doc: LivingDoc, receipts: Set[str]
) -> bool:
    """Whether the doc has lowered the status of one of a decision's works since the verdict."""
    work, status_then = decision.candidate.works[place], decision.subject.statuses[place]
    went_in = receipt_of_verdict(decision, work) in receipts
    if mark := lowered(work, presence, doc):
        was_known = mark in decision.overrides or presence.status == status_then == "provisional"
        return went_in or not was_known
    return went_in and presence.status == "mentioned" and status_then != "mentioned"


class LaterEvenings:
    """What the evenings after `date` have said."""

    def __init__(self, store: Store, date: dt.date) -> None:
        self._store, self._date = store, date
        self.exist = max(store.latest("opened", dt.date.max), default=date) > date

    @cached_property
    def flags(self) -> dict[str, Flag]:
        """Each flag as it is now. Empty if there is no later evening."""
        if not self.exist:
            return {}
        return EveningState.of(self._store.log(dt.date.max), dt.date.max).flags

    def verdict_on(self, work: Work) -> PastVerdict | None:
        """The last verdict that a later evening has given the work."""
        if not self.exist:
            return None
        past = self._store.past(set(work.identifiers or work.aliases), dt.date.max)
        last = max(chain(*past.values()), key=lambda verdict: verdict.date, default=None)
        return last if last and last.date > self._date else None
