"""The entries that the curator wrote, and whether the doc has them yet."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Set
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from e1tui.kb.candidates import Work, digest
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import WARNING, Entry, Passage, SectionRole, source_of
from e1tui.kb.living.presence import Hit, Presence
from e1tui.kb.living.written import written
from e1tui.store.database import PastVerdict, Store
from e1tui.store.events import Decision, Flag
from e1tui.store.shape import IncrementShape, OwnEntry
from e1tui.store.state import EveningState
from e1tui.text import lists
from e1tui.text.changes import has_change, merged
from e1tui.text.escaping import in_brackets
from e1tui.triage.candidates.merge import key_of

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


def receipt_of_verdict(decision: Decision, work: Work) -> str:
    return digest(decision.seq, key_of(work))


def receipt_of_edit(decision: Decision, own: OwnEntry) -> str:
    return digest(decision.seq, own.revises, own.text)


def receipt_of_note(flag: Flag) -> str:
    return digest(flag.id, flag.note, len(flag.earlier))


def lowered(work: Work, presence: Presence, doc: LivingDoc) -> str:
    """What tells that the doc has the work as provisional or withdrawn. Else it is empty."""
    is_withdrawn = presence.status == "mentioned" and any(
        _is_withdrawn(hit, doc) for hit in presence.hits
    )
    return (
        f"{presence.status} {key_of(work)}"
        if is_withdrawn or presence.status == "provisional"
        else ""
    )


def _is_withdrawn(hit: Hit, doc: LivingDoc) -> bool:
    """Whether it is an entry that was struck, commented out, negated or moved off the list."""
    clause = doc.body.clauses[hit.clause]
    text = source_of(clause.passage, doc.lines)[clause.start : clause.stop]
    if doc.outline[clause.passage.section].role is SectionRole.NEWS or _is_ledger_item(clause, doc):
        return False
    if clause.title:
        return clause.status == "mentioned" and hit.fit != "part"
    return text.lstrip("[*").startswith(("~~", "<")) and clause.status == "mentioned"


def _is_ledger_item(clause: Entry, doc: LivingDoc) -> bool:
    return any(item.passage == clause.passage for item in doc.ledger)


def is_overruled(
    decision: Decision, at: int, presence: Presence, doc: LivingDoc, receipts: Set[str]
) -> bool:
    """Whether the doc has lowered the status of the decision's work `at` since the verdict."""
    work, then = decision.candidate.works[at], decision.subject.statuses[at]
    went_in = receipt_of_verdict(decision, work) in receipts
    if now := lowered(work, presence, doc):
        is_known = now in decision.overrides or presence.status == then == "provisional"
        return went_in or not is_known
    return went_in and presence.status == "mentioned" != then


class LaterEvenings:
    """What the evenings after `date` have said."""

    def __init__(self, store: Store, date: dt.date) -> None:
        self._store, self._date = store, date
        self.exist = any(day > date for day in store.latest("opened", dt.date.max))

    @cached_property
    def flags(self) -> dict[str, Flag]:
        """Each flag as it is now. Empty if there is no later evening."""
        return (
            EveningState.of(self._store.log(dt.date.max), dt.date.max).flags if self.exist else {}
        )

    def verdict_on(self, work: Work) -> PastVerdict | None:
        past = (
            self._store.past(set(work.identifiers or work.aliases), dt.date.max)
            if self.exist
            else {}
        )
        later = (each for verdicts in past.values() for each in verdicts if each.date > self._date)
        return max(later, key=lambda each: each.date, default=None)
