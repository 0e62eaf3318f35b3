"""All that the evenings ask of the living doc, one entry at a time."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from e1tui import patch
from e1tui.errors import Failure
from e1tui.kb.living.doc import LivingDoc
from e1tui.messages import tr
from e1tui.patch import Addition, LedgerEntry, Plan
from e1tui.patch.additions import additions_of, flag_note, ledger_text, note_of
from e1tui.patch.model import FlagNote, Outcome
from e1tui.text import ids
from e1tui.text.strings import name_key
from e1tui.triage.evening import Evening
from e1tui.triage.flags import is_about
from e1tui.triage.increments.increment import Increment, together
from e1tui.triage.increments.own_entries import (
    LaterEvenings,
    receipt_of_edit,
    receipt_of_note,
    receipt_of_verdict,
)
from e1tui.triage.ranking.memory import unfinished
from e1tui.triage.ranking.row import reaches


@dataclass(frozen=True)
class Request:
    """One change that an evening asks for: a work's entry, a ledger item, or a flag's note."""

    key: str  # of its candidate, or the id of its flag
    title: str
    date: dt.date
    curator: str = ""
    addition: Addition | None = None
    item: LedgerEntry | None = None
    note: FlagNote | None = None
    receipts: tuple[str, ...] = ()  # the first is that of its verdict
    obstacle: str = ""  # why it cannot be taken
    names: frozenset[str] = frozenset()  # what else it may be called

    def is_called(self, name: str) -> bool:
        spellings = {name, ids.parse(name), name_key(name)}
        return name.lower() == self.key.lower() or not self.names.isdisjoint(spellings)


@dataclass(frozen=True)
class DocChanges:
    """What an evening's patch does to the doc."""

    increments: list[Increment]
    data: bytes  # the doc, with the patch in
    outcomes: dict[str, tuple[Outcome, ...]]  # of each work, for the increments not held back
    ledger: dict[str, str]  # flag id -> its number in the doc
    version: str | None  # if it is raised
    receipts: tuple[str, ...]
    with_entries: tuple[str, ...]  # the receipts of the notes and lines that come with a new entry


def changes_of(evening: Evening, bump: dt.datetime | None = None) -> DocChanges:
    doc, increments = evening.doc, together(evening.increments)
    doc.require_readable()
    later, asked = LaterEvenings(evening.store, evening.date), {}
    for increment in increments:
        requests = list(_of_increment(increment, evening.date, later))
        if increment.section is None:
            raise Failure(requests[0].obstacle)
        if additions := [request for request in requests if request.addition]:
            asked[increment.row.key] = additions
    requests = [request for each in asked.values() for request in each]
    flags = list(_of_flags(evening, later))
    plan = planned(evening, doc, requests + flags, bump)
    in_order = iter(plan.outcomes)
    outcomes = {key: tuple(islice(in_order, len(each))) for key, each in asked.items()}
    filed = (request.key for request in flags if request.item)
    numbers = dict(zip(filed, plan.ledger_numbers, strict=True))
    new = (
        each for each, made in zip(requests, plan.outcomes, strict=True) if made.action == "added"
    )
    with_entries = tuple(receipt for request in new for receipt in request.receipts[1:])
    receipts = receipts_of(requests + flags, plan)
    return DocChanges(
        increments, plan.data, outcomes, numbers, plan.version, receipts, with_entries
    )


def planned(
    evening: Evening, doc: LivingDoc, requests: Sequence[Request], bump: dt.datetime | None = None
) -> Plan:
    return patch.plan(
        doc,
        [request.addition for request in requests if request.addition],
        ledger=[request.item for request in requests if request.item],
        notes=[request.note for request in requests if request.note],
        bump=bump,
        template=evening.kb.settings.patch.entry,
    )


def receipts_of(requests: Sequence[Request], plan: Plan) -> tuple[str, ...]:
    """Only what a plan really writes gets one."""
    additions = zip((each for each in requests if each.addition), plan.outcomes, strict=True)
    receipts = [
        receipt
        for request, outcome in additions
        if outcome.action != "kept"
        for receipt in request.receipts
    ]
    return (*receipts, *(each.receipts[0] for each in requests if each.note in plan.noted))


def requests_of(evening: Evening) -> list[Request]:
    """The requests of this evening and the earlier ones that the doc may lack, oldest first."""
    rows, later = {row.key: row for row in evening.rows}, LaterEvenings(evening.store, evening.date)
    found: list[Request] = []
    for date, old in unfinished(evening.store, evening.date, evening.doc):
        # A verdict of tonight takes the place of the earlier one.
        if (row := rows.get(old.key)) and not evening.verdict(row):
            increment = replace(
                evening.increment(row),
                verdict=old.verdict,
                statuses=old.subject.statuses,
                decision=old,
            )
            found += _of_increment(increment, date, later)
    for increment in evening.increments:
        found += _of_increment(increment, evening.date, later)
    return sorted([*found, *_of_flags(evening, later)], key=lambda request: request.date)


def obstacles_of(evening: Evening) -> list[str]:
    """Why some of tonight's increments stay out of the patch."""
    later = LaterEvenings(evening.store, evening.date)
    requests = (_of_increment(each, evening.date, later) for each in evening.increments)
    return [request.obstacle for each in requests for request in each if request.obstacle]


def _of_flags(evening: Evening, later: LaterEvenings) -> Iterator[Request]:
    flags = evening.state.flags | later.flags
    for flag in evening.open_flags:
        if flag.ledger and not flag.filed and not (now := flags.get(flag.id, flag)).closed:
            yield Request(
                flag.id, flag.heading, flag.raised, item=LedgerEntry(flag.ledger, ledger_text(now))
            )
    for flag in flags.values():
        note = flag_note(flag, flags.values(), evening.receipts)
        if flag.title and flag.raised <= evening.date and (note.text or note.stale):
            date = min(flag.closed or flag.raised, evening.date)
            yield Request(flag.id, flag.heading, date, note=note, receipts=(receipt_of_note(flag),))


def _of_increment(increment: Increment, date: dt.date, later: LaterEvenings) -> Iterator[Request]:
    decision, works = increment.decision, increment.candidate.works
    assert decision
    if later.exist:
        flags = (flag for flag in later.flags.values() if not flag.closed)
        about = tuple(flag for flag in flags if any(is_about(flag, work) for work in works))
        increment = replace(increment, flags=about)
    whole = Request(increment.row.key, increment.title, date, decision.curator)
    if obstacle := _obstacle(increment, later):
        yield replace(whole, obstacle=obstacle, names=increment.candidate.aliases)
        return
    for at, addition in enumerate(additions_of(increment)):
        work, member = addition.work, increment.members[at]
        key = next(iter(work.ids), work.title) if len(works) > 1 else whole.key
        # A bundle's key or title means all its members, and a member's own id only that one.
        names = frozenset({*work.aliases, name_key(work.name), name_key(whole.title), whole.key})
        receipts = [
            receipt_of_verdict(decision, decision.candidate.works[at]),
            receipt_of_edit(decision, member.own),
        ]
        if not reaches(member.row.status, True):  # a new entry brings its notes along
            receipts += (
                receipt_of_note(flag)
                for flag in increment.flags
                if note_of(flag) in addition.warnings
            )
        yield replace(
            whole,
            key=key,
            title=work.title,
            addition=addition,
            receipts=tuple(receipts),
            names=names,
        )


def _obstacle(increment: Increment, later: LaterEvenings) -> str:
    if increment.section is None:
        return tr(
            "the doc no longer has the section {heading!r} for {title!r}. "
            "Choose another: `e1tui edit {key} --section S`, or `s` in the app",
            heading=increment.shape.section.heading if increment.shape.section else "",
            title=increment.title,
            key=increment.row.key,
        )
    for member in increment.members:
        again = later.verdict_on(member.candidate.works[0])
        if again and again.verdict != increment.verdict and not member.is_in_doc:
            return tr(
                "{title!r} stays out: it got another verdict on {date}",
                title=increment.title,
                date=again.date,
            )
    return increment.why_no_entry[0] if increment.blocked_by or increment.clash else ""
