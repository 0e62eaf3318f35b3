"""The latest word wins: what the doc's maintainer or a later evening has said since a verdict.

Each verdict, edit and note that goes into the doc leaves a receipt in the store. If the doc then
reads otherwise, somebody has changed it on purpose.
"""

from __future__ import annotations

import datetime as dt
from collections.abc import Set
from functools import cached_property

from e1tui.kb.candidates import Work, digest
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, SectionRole, source_of
from e1tui.kb.living.presence import Hit, Presence
from e1tui.store.database import PastVerdict, Store
from e1tui.store.events import Decision, Flag
from e1tui.store.shape import OwnEntry
from e1tui.store.state import EveningState
from e1tui.triage.candidates.merge import key_of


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
