"""What each addition does to a doc, and the doc after all of them."""

from __future__ import annotations

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.living.doc import LivingDoc, read_with
from e1tui.kb.living.matching import key_of
from e1tui.kb.living.model import CROSS_REFERENCE, Entry, PassageKind, Section
from e1tui.kb.living.presence import STRENGTH
from e1tui.patch import bookkeeping, edits, entries, facts, filing, insertion
from e1tui.patch.edits import Edit
from e1tui.patch.facts import EntryFacts
from e1tui.patch.model import Addition, LedgerEntry, Outcome, Plan
from e1tui.patch.promotion import promote


def preview(doc: LivingDoc, addition: Addition, template: str | None = None) -> Outcome:
    """What this addition alone would do."""
    return _Changes(doc, template).add(addition)


def plan(
    doc: LivingDoc,
    additions: Sequence[Addition],
    *,
    ledger: Sequence[LedgerEntry] = (),
    bump: dt.datetime | None = None,
    template: str | None = None,
) -> Plan:
    """The doc with the additions and ledger entries in it. Planning them again changes nothing."""
    changes = _Changes(doc, template)
    leaders = _leaders(doc, additions)
    outcomes: dict[int, Outcome] = {}
    for leader in sorted(set(leaders)):
        same = [one for one, its in zip(additions, leaders, strict=True) if its == leader]
        warnings = tuple(warning for one in same for warning in one.warnings)
        outcomes[leader] = changes.add(replace(additions[leader], warnings=warnings))
    for addition, leader in zip(additions, leaders, strict=True):
        changes.refer(addition, outcomes[leader].section)
    numbers, filed = filing.file(doc, ledger)
    made = changes.edits() + filed
    done = [(outcome.action, additions[at].work.name) for at, outcome in outcomes.items()]
    known = {item.label for item in doc.ledger}
    done += [("added", number) for number in numbers if number not in known]
    version, raised = bookkeeping.bump(doc, bump, done) if bump and made else (None, [])
    return Plan(
        edits.apply(doc, made + raised),
        tuple(
            outcomes[leader] if leader == at else Outcome("kept", outcomes[leader].section)
            for at, leader in enumerate(leaders)
        ),
        numbers,
        version,
    )


class _Changes:
    """Collects the new entries, promotions and cross-references for one doc."""

    def __init__(self, doc: LivingDoc, template: str | None) -> None:
        if doc.error:
            raise files.Unreadable(doc.path, doc.error)
        if template:
            facts.check_template(template)
        self._doc, self._template = doc, template
        self._entries: dict[int, list[tuple[Addition, list[str]]]] = defaultdict(list)
        self._references: dict[int, dict[str, str]] = defaultdict(dict)
        self._promotions: dict[Entry, list[Edit]] = {}
        self._added: list[str] = []  # the ids of the new entries, or else their links

    def add(self, addition: Addition) -> Outcome:
        doc, place = self._doc, self._place(addition.section)
        if found := _existing(doc, addition, place):
            section = doc.outline[found.passage.section]
            if found.status != "provisional" or addition.status != "anchored":
                return Outcome("kept", section)
            notes = entries.notes(addition, in_table=found.passage.kind is PassageKind.ROW)
            self._promotions[found], lines = promote(doc, found, notes)
            return Outcome("promoted", section, tuple(lines))
        draft = entries.draft(doc, place, addition, self._template)
        lines = entries.with_notes(doc, place, draft.lines, addition)
        self._entries[place].append((addition, lines))
        work = addition.work
        self._added += work.ids or ([work.link] if work.link and work.urls else [])
        return Outcome("added", doc.outline[place], tuple(lines))

    def refer(self, addition: Addition, home: Section) -> None:
        """Point from each of the addition's further sections to its entry in `home`."""
        title = EntryFacts.of(addition).written
        for section, adjacent in addition.also:
            place = self._place(section)
            section = self._doc.outline[place]
            if section.key == home.key or _in_section(section, addition):
                continue
            text = entries.reference(self._doc, addition, home, adjacent)
            opening = re.compile(rf"{CROSS_REFERENCE} {re.escape(title)}(?: ?[(（]|[,，])")
            lines = self._doc.lines[section.line - 1 : section.end]
            if not any(opening.search(line) for line in lines):
                self._references[place].setdefault(title, text)

    def edits(self) -> list[Edit]:
        made = [edit for promotion in self._promotions.values() for edit in promotion]
        references = {place: [*texts.values()] for place, texts in self._references.items()}
        made += insertion.insert(self._doc, self._entries, references)
        return made + bookkeeping.record(self._doc, self._added)

    def _place(self, section: Section) -> int:
        found = self._doc.find(section.key)
        if not found:
            raise Failure(
                f"{self._doc.path} has no section {section.heading!r} now; choose another"
            )
        return next(place for place, one in enumerate(self._doc.outline) if one is found)


def _existing(doc: LivingDoc, addition: Addition, place: int) -> Entry | None:
    """The entry that the doc has for this work; among equals, that of the chosen section."""
    work = addition.work
    titles = dict.fromkeys([*work.titles, EntryFacts.of(addition).title])
    presence = doc.presence(work.ids, list(titles), work.urls)
    if STRENGTH[presence.status] < STRENGTH["provisional"]:
        return _in_section(doc.outline[place], addition)
    found = [doc.body.clauses[hit.clause] for hit in presence.hits if hit.status == presence.status]
    return min(found, key=lambda entry: entry.passage.section != place)


def _in_section(section: Section, addition: Addition) -> Entry | None:
    """The section's entry for this work, also where entries count only as mentions."""
    work = EntryFacts.of(addition)
    for entry in section.entries:
        if entry.status == "mentioned" and entry.passage.status != "mentioned":
            continue
        if work.ids or addition.work.urls:
            if set(work.ids) & set(entry.ids) or set(addition.work.urls[:1]) & set(entry.urls):
                return entry
        elif entry.title[:1] == work.title[:1] and key_of(entry.title) == key_of(work.title):
            return entry
    return None


def _leaders(doc: LivingDoc, additions: Sequence[Addition]) -> list[int]:
    """For each addition, the one that writes its work's entry: the first of the strongest."""
    leaders = list(range(len(additions)))
    if len(additions) < 2:
        return leaders
    # The reader of docs knows when two works are one, so it reads a list of them all.
    lines = [entries.plain_line(doc, one) for one in additions]
    together = read_with("\n".join(lines).encode(), doc.path, doc.words)
    settled: set[int] = set()
    for at in sorted(leaders, key=lambda at: -STRENGTH[additions[at].status]):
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
