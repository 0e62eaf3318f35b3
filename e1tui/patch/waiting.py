"""All that the evenings ask of the living doc, one entry at a time."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from e1tui import patch
from e1tui.kb.living.doc import LivingDoc
from e1tui.messages import tr
from e1tui.patch import Addition, LedgerEntry, Plan
from e1tui.patch.additions import additions_of, closed_notes, ledger_text
from e1tui.patch.model import ClosedNote
from e1tui.text import ids
from e1tui.text.strings import name_key
from e1tui.triage.evening import Evening
from e1tui.triage.increment import Increment
from e1tui.triage.ranking.memory import unfinished
from e1tui.triage.store.events import Decision


@dataclass(frozen=True)
class Request:
    """One change that an evening asks for: a work's entry, a ledger item, or a note's removal."""

    key: str  # of its candidate, or the id of its flag
    title: str
    date: dt.date
    curator: str = ""
    addition: Addition | None = None
    item: LedgerEntry | None = None
    closed: tuple[ClosedNote, ...] = ()
    obstacle: str = ""  # why it cannot be taken
    names: frozenset[str] = frozenset()  # what else it may be called

    def is_called(self, name: str) -> bool:
        spellings = {name, ids.parse(name), name_key(name)}
        return name.lower() == self.key.lower() or not self.names.isdisjoint(spellings)


def planned(evening: Evening, doc: LivingDoc, requests: Sequence[Request]) -> Plan:
    return patch.plan(
        doc,
        [request.addition for request in requests if request.addition],
        ledger=[request.item for request in requests if request.item],
        closed=[note for request in requests for note in request.closed],
        template=evening.kb.settings.patch.entry,
    )


def requests_of(evening: Evening) -> list[Request]:
    """The requests of this evening and the earlier ones that the doc may lack, oldest first."""
    rows = {row.key: row for row in evening.rows}
    found: list[Request] = []
    for date, old in unfinished(evening.store, evening.date, evening.doc):
        # A verdict of tonight takes the place of the earlier one.
        if (row := rows.get(old.key)) and not evening.verdict(row):
            increment = evening.increment(row)
            increment = replace(increment, verdict=old.verdict, statuses=old.subject.statuses)
            found += _of_increment(increment, date, old)
    for increment in evening.increments:
        found += _of_increment(increment, evening.date, evening.state.decisions[increment.row.key])
    for flag in evening.open_flags:
        if flag.ledger and not flag.filed:
            item = LedgerEntry(flag.ledger, ledger_text(flag))
            found.append(Request(flag.id, flag.heading, flag.raised, item=item))
    for flag in evening.state.flags.values():
        if flag.closed and (notes := tuple(closed_notes([flag, *evening.open_flags]))):
            found.append(Request(flag.id, flag.heading, flag.closed, closed=notes))
    return sorted(found, key=lambda request: request.date)


def _of_increment(increment: Increment, date: dt.date, decision: Decision) -> Iterator[Request]:
    whole = Request(increment.row.key, increment.title, date, decision.curator)
    if increment.blocked_by:
        obstacle = tr(
            "{flag} holds {title!r} out of the doc",
            flag=increment.blocked_by[0].id,
            title=whole.title,
        )
    elif increment.section is None:
        obstacle = tr(
            "the doc no longer has the section for {title!r}. "
            "Choose another: `e1tui edit {key} --section S`, or `s` in the app",
            title=whole.title,
            key=whole.key,
        )
    else:
        additions = additions_of(increment)
        for addition in additions:
            work = addition.work
            key = next(iter(work.ids), work.title) if len(additions) > 1 else whole.key
            # A bundle's key or title means all its members, and a member's own id only that one.
            names = {*work.aliases, name_key(work.name), name_key(whole.title), whole.key}
            yield replace(
                whole, key=key, title=work.title, addition=addition, names=frozenset(names)
            )
        return
    yield replace(whole, obstacle=obstacle, names=increment.candidate.aliases)
