"""All that the evenings ask of the living doc: a request for each entry, note and ledger item."""

from __future__ import annotations

import datetime as dt
from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass, replace

from e1tui import patch
from e1tui.errors import Failure
from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.messages import tr
from e1tui.patch.model import NOTHING_SET, WORDING, Addition, FlagNote, LedgerEntry, Outcome, Plan
from e1tui.store.events import Flag
from e1tui.store.shape import OwnEntry
from e1tui.text import ids
from e1tui.text.links import is_address
from e1tui.text.names import short_name
from e1tui.text.strings import name_key
from e1tui.triage.evening import Evening
from e1tui.triage.flags import is_about
from e1tui.triage.increments.increment import Increment, stated_by, together
from e1tui.triage.increments.key_points import grouped
from e1tui.triage.increments.own_entries import (
    LaterEvenings,
    receipt_of_closing,
    receipt_of_edit,
    receipt_of_note,
    receipt_of_verdict,
)
from e1tui.triage.ranking.memory import unfinished
from e1tui.triage.ranking.row import reaches


def preview_of(evening: Evening, increment: Increment) -> tuple[Outcome, ...]:
    """What accepting would do to the doc, for each of the candidate's works."""
    template = evening.kb.settings.patch.entry
    return tuple(patch.preview(evening.doc, added, template) for added in additions_of(increment))


def additions_of(increment: Increment) -> list[Addition]:
    """One addition for each work. A flag goes on the first work that it is about."""
    if increment.section is None:
        return []
    candidate, waiting = increment.candidate, list(increment.flags)
    additions: list[Addition] = []
    # An increment has one cross-reference in each further section that gets none of its works.
    homes = [member.section for member in increment.members]
    also = tuple(further for further in increment.also if further[0] not in homes)
    names = increment.shape.title or " / ".join(work.name for work in candidate.works[:3])
    bundle = Work(names) if len(homes) > 1 else None
    for work, member in zip(candidate.works, increment.members, strict=True):
        flags = [flag for flag in waiting if is_about(flag, work)]
        waiting = [flag for flag in waiting if flag not in flags]
        if len(candidate.works) == 1 and increment.title != work.title:
            work = replace(work, title=increment.title, other_titles=work.titles)
        # An edit that has gone in is not made again.
        is_done = member.own.revises and member.is_overruled and not member.rewording
        # A new entry quotes a retraction, unless it is itself the paper of that title.
        retractions = () if reaches(member.statuses[0], True) else member.retractions[:1]
        quotes = [retraction.text for retraction in retractions if retraction.text != work.title]
        adjacent = increment.verdict == "adjacent"
        additions.append(
            Addition(
                work,
                member.section or increment.section,
                provisional=adjacent or increment.shape.provisional,
                adjacent=adjacent,
                warnings=(*quotes, *map(_note_of, flags)),
                also=() if additions else also,
                name=member.from_draft("name"),
                gist=member.gist,
                points=_whole_points(member),
                is_titled=bool(member.shape.title),
                is_gist_set=bool(member.shape.gist),
                own=NOTHING_SET if is_done else _with_draft(member),
                is_settled=member.is_overruled,
                bundle=bundle,
                **stated_by(member.candidate.sources),
            )
        )
    return additions


def _with_draft(member: Increment) -> OwnEntry:
    drafted = {
        name: member.from_draft(name) for name in ("words", "chain") if name in member.drafted
    }
    return member.own.changed(**drafted) if drafted else member.own


def _whole_points(member: Increment) -> tuple[str, ...]:
    """The key points that neither lead to other lines nor depend on a lead-in or a table's head."""
    points = grouped(member.key_points)
    return tuple(first.text for first, *rest in points if not (rest or first.cells or first.depth))


def _note_of(flag: Flag) -> str:
    return ids.without_secrets(flag.note)


def _flag_note(flag: Flag, flags: Collection[Flag], receipts: Set[str]) -> FlagNote:
    """The note that a flag's entry is to gain, and the flag's wordings that no open flag has."""
    addresses = tuple(filter(is_address, flag.links))
    work = Work(flag.title, tuple(link for link in flag.links if link not in addresses), addresses)
    still = {
        _note_of(other) for other in flags if not other.closed and other.aliases & flag.aliases
    }
    wordings = map(ids.without_secrets, (flag.note, *flag.earlier))
    is_due = not (flag.closed or flag.inherited or receipt_of_note(flag) in receipts)
    stale = tuple(text for text in wordings if text not in still)
    return FlagNote(work, _note_of(flag) if is_due else "", stale)


def _ledger_text(flag: Flag) -> str:
    cited = (ids.spell(link) for link in flag.links if not is_address(link))
    unsaid = " ".join(name for name in (short_name(flag.title), *cited) if name not in flag.note)
    return f"{unsaid} — {_note_of(flag)}" if unsaid else _note_of(flag)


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
    later, requests, keys = LaterEvenings(evening.store, evening.date), [], []
    for increment in increments:
        for request in _of_increment(increment, evening.date, later):
            if increment.section is None:
                raise Failure(request.obstacle)
            if request.addition:
                requests.append(request)
                keys.append(increment.row.key)
    flags = list(_of_flags(evening, later))
    plan = planned(evening, doc, requests + flags, bump)
    outcomes: dict[str, tuple[Outcome, ...]] = {}
    with_entries: tuple[str, ...] = ()
    for key, request, outcome in zip(keys, requests, plan.outcomes, strict=True):
        outcomes[key] = (*outcomes.get(key, ()), outcome)
        if outcome.action == "added":
            with_entries += request.receipts[1:]
    filed = (request.key for request in flags if request.item)
    numbers = dict(zip(filed, plan.ledger_numbers, strict=True))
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
    """The receipts of those requests for which the plan really writes something."""
    outcomes, receipts = iter(plan.outcomes), list[str]()
    for request in requests:
        is_written = request.addition and next(outcomes).action != "kept"
        if is_written or request.note in plan.noted:
            receipts += request.receipts
    return tuple(receipts)


def requests_of(evening: Evening) -> list[Request]:
    """The requests of this evening and the earlier ones that the doc may lack, oldest first."""
    rows, later = {row.key: row for row in evening.rows}, LaterEvenings(evening.store, evening.date)
    requests: list[Request] = []
    for date, old in unfinished(evening.store, evening.date, evening.doc):
        # A verdict of tonight takes the place of the earlier one.
        if (row := rows.get(old.key)) and not evening.verdict(row):
            increment = replace(
                evening.increment(row),
                verdict=old.verdict,
                statuses=old.subject.statuses,
                decision=old,
            )
            requests += _of_increment(increment, date, later)
    for increment in evening.increments:
        requests += _of_increment(increment, evening.date, later)
    return sorted([*requests, *_of_flags(evening, later)], key=lambda request: request.date)


def obstacles_of(evening: Evening) -> list[str]:
    """Why some of tonight's increments stay out of the patch."""
    later = LaterEvenings(evening.store, evening.date)
    obstacles = (_obstacle(_as_of_now(increment, later), later) for increment in evening.increments)
    return list(filter(None, obstacles))


def _as_of_now(increment: Increment, later: LaterEvenings) -> Increment:
    """The increment with the flags that are open after the latest evening."""
    if not later.exist:
        return increment
    flags = []
    for flag in later.flags.values():
        if not flag.closed and any(is_about(flag, work) for work in increment.candidate.works):
            flags.append(flag)
    return replace(increment, flags=tuple(flags))


def _of_flags(evening: Evening, later: LaterEvenings) -> Iterator[Request]:
    flags = evening.state.flags | later.flags
    for flag in evening.open_flags:
        if flag.ledger and not flag.filed and not (now := flags.get(flag.id, flag)).closed:
            item = LedgerEntry(flag.ledger, _ledger_text(now))
            yield Request(flag.id, flag.heading, flag.raised, item=item)
    for flag in evening.closings():
        colon = WORDING[evening.doc.language].colon
        text = colon.join(filter(None, (str(flag.closed), ids.without_secrets(flag.resolution))))
        closing = FlagNote(Work(flag.id), text, closes=flag.closes or "")
        date, receipts = flag.closed or evening.date, (receipt_of_closing(flag),)
        yield Request(flag.id, flag.heading, date, note=closing, receipts=receipts)
    for flag in flags.values():
        note = _flag_note(flag, flags.values(), evening.receipts)
        if flag.title and flag.raised <= evening.date and (note.text or note.stale):
            date = min(flag.closed or flag.raised, evening.date)
            yield Request(flag.id, flag.heading, date, note=note, receipts=(receipt_of_note(flag),))


def _of_increment(increment: Increment, date: dt.date, later: LaterEvenings) -> Iterator[Request]:
    decision, works = increment.decision, increment.candidate.works
    assert decision
    increment = _as_of_now(increment, later)
    whole = Request(increment.row.key, increment.title, date, decision.curator)
    if obstacle := _obstacle(increment, later):
        yield replace(whole, obstacle=obstacle, names=increment.candidate.aliases)
        return
    for place, addition in enumerate(additions_of(increment)):
        work, member = addition.work, increment.members[place]
        key = next(iter(work.ids), work.title) if len(works) > 1 else whole.key
        # A bundle's key or title means all its members, and a member's own id only that one.
        names = frozenset({*work.aliases, name_key(work.name), name_key(whole.title), whole.key})
        receipts = [
            receipt_of_verdict(decision, decision.candidate.works[place]),
            receipt_of_edit(decision, member.own),
        ]
        if not reaches(member.row.status, True):  # a new entry brings its notes along
            for flag in increment.flags:
                if _note_of(flag) in addition.warnings:
                    receipts.append(receipt_of_note(flag))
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
