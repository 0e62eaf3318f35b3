"""What each addition does to a doc, and the doc after all of them."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import STRENGTH
from e1tui.patch import edits, filing, own_text, version
from e1tui.patch.changes import Changes
from e1tui.patch.model import NOTHING_SET, Addition, FlagNote, LedgerEntry, Outcome, Plan
from e1tui.patch.notes import brought_up_to_date, entries_for
from e1tui.patch.wording import WORDING
from e1tui.text import ids
from e1tui.text.names import key_of, short_name
from e1tui.triage.increments.own_entries import Rewording, rewording
from e1tui.triage.ranking.row import reaches


def preview(doc: LivingDoc, addition: Addition, template: str | None = None) -> Outcome:
    """What this addition alone would do."""
    if addition.own.is_line:
        return plan(doc, [addition], template=template).outcomes[0]
    return Changes(doc, template).add(addition)


def plan(
    doc: LivingDoc,
    additions: Sequence[Addition],
    *,
    ledger: Sequence[LedgerEntry] = (),
    notes: Sequence[FlagNote] = (),
    bump: dt.datetime | None = None,
    template: str | None = None,
) -> Plan:
    """The doc with the additions, ledger entries and notes in it. A second time adds nothing."""
    before, leaders, additions = doc, _leaders(additions), list(additions)
    lines: dict[int, Rewording] = {}
    for at, addition in enumerate(additions):
        if addition.own.is_line:
            if (edit := rewording(doc, addition.work, addition.own)) and edit.new is not None:
                doc = edits.edited(doc, edits.rewritten(doc, edit.passage, 0, edit.old, edit.new))
                lines[at] = edit
            additions[at] = _after_its_line(doc, addition)
    changes, outcomes = Changes(doc, template), dict[int, Outcome]()
    for leader in sorted(set(leaders)):
        same = [each for each, its in zip(additions, leaders, strict=True) if its == leader]
        warnings = tuple(warning for each in same for warning in each.warnings)
        outcomes[leader] = changes.add(replace(additions[leader], warnings=warnings))
    for at in lines.keys() & outcomes.keys():
        work, outcome = additions[at].work, outcomes[at]
        is_new = not reaches(before.presence(work.ids, work.titles, work.urls).status, True)
        if is_new:
            changes.count(work)
            notes = [*notes, *(FlagNote(work, text) for text in additions[at].warnings)]
        is_here = outcome.found and outcome.found.passage.line == lines[at].passage.line
        new = outcome.new if is_here else lines[at].new or ""
        outcomes[at] = replace(
            outcome, action="added" if is_new else "revised", old=lines[at].old, new=new
        )
    for addition, leader in zip(additions, leaders, strict=True):
        changes.refer(addition, outcomes[leader])
    numbers, filed = filing.file(doc, ledger)
    known = {item.label for item in doc.ledger}
    done = [(each.action, _name(each, additions[at], doc)) for at, each in outcomes.items()]
    logged = (*done, *(("filed", number) for number in numbers if number not in known))
    made, label = changes.edits() + filed, None
    if notes or bump:
        doc, made = brought_up_to_date(edits.edited(doc, made), notes), []
    data = edits.apply(doc, made)
    if bump and data != before.data:
        label, data = version.bump(before, doc, bump, logged)
    in_order = (
        outcomes[at] if leader == at else Outcome("kept", outcomes[leader].section)
        for at, leader in enumerate(leaders)
    )
    noted = tuple(note for note in notes if entries_for(doc, note))
    return Plan(data, tuple(in_order), numbers, label, logged, noted)


def _after_its_line(doc: LivingDoc, addition: Addition) -> Addition:
    """Once the curator's line is in, only a verdict that has changed since has more to say."""
    own, work = addition.own, addition.work
    hits = doc.presence(work.ids, work.titles, work.urls).hits
    marker = own_text.marker_of(addition, WORDING[doc.language])
    if own.marker in (None, marker) or not hits or addition.is_settled:
        return replace(addition, own=NOTHING_SET, is_settled=True)
    text = doc.written(doc.body.clauses[hits[0].clause]).text
    typed_with = marker if marker and marker in text else own.marker
    return replace(addition, own=NOTHING_SET.changed(text=text, revises=text, marker=typed_with))


def _name(outcome: Outcome, addition: Addition, doc: LivingDoc) -> str:
    """What the change log calls an entry."""
    name = outcome.name or short_name(
        (outcome.found and outcome.found.title) or addition.work.title
    )
    marker = own_text.marker_of(addition, wording := WORDING[doc.language])
    return name + wording.bracketed([marker] if marker and outcome.action == "added" else [])


def _leaders(additions: Sequence[Addition]) -> list[int]:
    """For each addition, the one that writes its work's entry: the first of the strongest."""
    leaders = list(range(len(additions)))
    by_name: dict[str, int] = {}
    for at in sorted(
        leaders, key=lambda at: (-STRENGTH[additions[at].status], not additions[at].own.text)
    ):
        work = additions[at].work
        names = [*map(ids.same_page, work.identifiers)] or [key_of(work.title)]
        same = (by_name[name] for name in names if name in by_name)
        leaders[at] = next(
            (other for other in same if not _are_apart(work, additions[other].work)), at
        )
        for name in (*names, key_of(work.title)):
            by_name.setdefault(name, leaders[at])
    return leaders


def _are_apart(one: Work, other: Work) -> bool:
    return bool(one.ids and other.ids) and set(one.ids).isdisjoint(other.ids)
