"""What each addition does to a doc, and the doc after all of them."""

from __future__ import annotations

import datetime as dt
import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from e1tui.kb.living.doc import LivingDoc, read_with
from e1tui.kb.living.presence import STRENGTH, Presence
from e1tui.patch import bookkeeping, edits, entries, filing
from e1tui.patch.changes import Changes
from e1tui.patch.model import Addition, ClosedNote, LedgerEntry, Outcome, Plan
from e1tui.patch.notes import without_notes
from e1tui.triage.candidates.model import Work, short_name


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
    done: list[tuple[str, str]] = [
        (
            outcome.action,
            short_name((outcome.found and outcome.found.title) or additions[at].work.title),
        )
        for at, outcome in outcomes.items()
    ]
    known = {item.label for item in doc.ledger}
    done += [("filed", number) for number in numbers if number not in known]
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
        tuple(done),
    )


def _leaders(doc: LivingDoc, additions: Sequence[Addition]) -> list[int]:
    """For each addition, the one that writes its work's entry: the first of the strongest."""
    leaders = list(range(len(additions)))
    if len(additions) < 2:
        return leaders
    # The reader of docs knows when two works are one, so it reads a list of them all.
    lines = [entries.plain_line(doc, one) for one in additions]
    together = read_with("\n".join(lines).encode(), doc.path, doc.words)
    settled: dict[str, int] = {}  # the leaders so far, by their lines

    def places(presence: Presence) -> list[int]:
        return [hit.line - 1 for hit in presence.hits if hit.status == "anchored"]

    @cache
    def namesakes(titles: tuple[str, ...], has_id: bool) -> list[int]:
        """Two works that both have ids are one only by those."""
        found = places(together.presence((), titles))
        return [at for at in found if not (has_id and additions[at].work.ids)]

    for at in sorted(
        leaders, key=lambda at: (-STRENGTH[additions[at].status], not additions[at].entry)
    ):
        work = additions[at].work
        by_id = places(together.presence(work.ids, (), work.urls))
        same = (
            other
            for other in itertools.chain(by_id, namesakes(work.titles, bool(work.ids)))
            if settled.get(lines[other]) == other and not _are_apart(work, additions[other].work)
        )
        leaders[at] = settled.get(lines[at], next(same, at))
        if leaders[at] == at:
            settled[lines[at]] = at
    return leaders


def _are_apart(one: Work, other: Work) -> bool:
    return bool(one.ids and other.ids) and set(one.ids).isdisjoint(other.ids)
