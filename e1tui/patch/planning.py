"""What each addition does to a doc, and the doc after all of them."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from e1tui.kb.living.doc import LivingDoc, read_with
from e1tui.kb.living.presence import STRENGTH
from e1tui.patch import bookkeeping, edits, entries, filing
from e1tui.patch.changes import Changes
from e1tui.patch.model import Addition, ClosedNote, LedgerEntry, Outcome, Plan
from e1tui.patch.notes import without_notes


def preview(doc: LivingDoc, addition: Addition, template: str | None = None) -> Outcome:
    """What this addition alone would do."""
    return Changes(doc, template).add(addition)


def plan(
    doc: LivingDoc,
    additions: Sequence[Addition],
    *,
    ledger: Sequence[LedgerEntry] = (),
    closed: Sequence[ClosedNote] = (),
    bump: dt.datetime | None = None,
    template: str | None = None,
) -> Plan:
    """The doc with the additions and ledger entries in it. Planning them again changes nothing."""
    changes = Changes(doc, template)
    leaders = _leaders(doc, additions)
    outcomes: dict[int, Outcome] = {}
    for leader in sorted(set(leaders)):
        same = [one for one, its in zip(additions, leaders, strict=True) if its == leader]
        warnings = tuple(warning for one in same for warning in one.warnings)
        outcomes[leader] = changes.add(replace(additions[leader], warnings=warnings))
    for addition, leader in zip(additions, leaders, strict=True):
        changes.refer(addition, outcomes[leader])
    numbers, filed = filing.file(doc, ledger)
    made = changes.edits() + filed
    done = [(outcome.action, additions[at].work.name) for at, outcome in outcomes.items()]
    known = {item.label for item in doc.ledger}
    done += [("added", number) for number in numbers if number not in known]
    is_changed = bump and (made or without_notes(doc, doc.data, closed) != doc.data)
    version, raised = bookkeeping.bump(doc, bump, done) if bump and is_changed else (None, [])
    return Plan(
        without_notes(doc, edits.apply(doc, made + raised), closed),
        tuple(
            outcomes[leader] if leader == at else Outcome("kept", outcomes[leader].section)
            for at, leader in enumerate(leaders)
        ),
        numbers,
        version,
    )


def _leaders(doc: LivingDoc, additions: Sequence[Addition]) -> list[int]:
    """For each addition, the one that writes its work's entry: the first of the strongest."""
    leaders = list(range(len(additions)))
    if len(additions) < 2:
        return leaders
    # The reader of docs knows when two works are one, so it reads a list of them all.
    lines = [entries.plain_line(doc, one) for one in additions]
    together = read_with("\n".join(lines).encode(), doc.path, doc.words)
    settled: set[int] = set()
    for at in sorted(
        leaders, key=lambda at: (-STRENGTH[additions[at].status], not additions[at].entry)
    ):
        work = additions[at].work
        same = [other for other in settled if lines[other] == lines[at]]
        by_id = together.presence(work.ids, (), work.urls).hits
        for hit in (*by_id, *together.presence((), work.titles).hits):
            other = additions[hit.line - 1].work
            is_apart = work.ids and other.ids and set(work.ids).isdisjoint(other.ids)
            if hit.status == "anchored" and hit.line - 1 in settled and not is_apart:
                same.append(hit.line - 1)
        if same:
            leaders[at] = same[0]
        else:
            settled.add(at)
    return leaders
