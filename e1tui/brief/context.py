"""What the doc has already around tonight's increments: entries, disputes and open questions."""

from __future__ import annotations

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache

from e1tui.brief import model
from e1tui.kb.living import ledger
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, LedgerItem, Section, Status
from e1tui.text import ids
from e1tui.text.names import short_name
from e1tui.text.terms import SparseMatrix
from e1tui.text.words import word_list
from e1tui.triage.evening import Evening
from e1tui.triage.increments import neighbours
from e1tui.triage.increments.increment import Increment

_SHARED = 0.2  # of a ledger item's weighted terms, which an increment must have to concern it
_LEDGER_ITEMS = 3  # for each increment


def section_label(section: Section, doc: LivingDoc) -> str:
    """The section's heading. A repeated one gets its parent's heading, or else its line."""
    namesakes = _by_heading(doc)[section.heading]
    if len(namesakes) < 2:
        return section.heading
    if section.trail and sum(other.trail[-1:] == section.trail[-1:] for other in namesakes) == 1:
        return f"{section.trail[-1]} › {section.heading}"
    return f"{section.heading} (L{section.line})"


@lru_cache(1)
def _by_heading(doc: LivingDoc) -> dict[str, list[Section]]:
    found = defaultdict(list)
    for section in doc.sections:
        found[section.heading].append(section)
    return found


def entry_facts(entry: Entry, doc: LivingDoc) -> model.NeighbourFacts:
    return model.NeighbourFacts(
        name=short_name(entry.title),
        title=entry.title,
        id=ids.spell(entry.ids[0]) if entry.ids else None,
        status=entry.status,
        section=section_label(neighbours.section_of(entry, doc), doc),
    )


def cited(
    evening: Evening, near: Iterable[model.NeighbourFacts], listed: Set[str | None]
) -> list[model.WorkFacts]:
    """The neighbours for the table of ids: those that have an id that is not `listed` there."""
    by_id = {ids.parse(each.id) or "": each for each in near if each.id and each.id not in listed}
    cards = evening.scanner.index.cards(by_id)
    return [
        model.WorkFacts.of(
            card.title if (card := cards.get(own)) and card.title else each.title,
            [own],
            card,
            status=each.status,
            section=each.section,
        )
        for own, each in by_id.items()
    ]


def covered(
    sections: Iterable[Section], doc: LivingDoc, own: Mapping[Entry, Status]
) -> list[model.CoverageFacts]:
    """The entries that these sections had before tonight, in the doc's order."""
    return [
        model.CoverageFacts(
            section=section_label(section, doc),
            entries=[
                entry_facts(before, doc)
                for entry in section.entries
                if neighbours.is_entry(
                    before := entry._replace(status=own.get(entry, entry.status))
                )
            ],
        )
        for _, section in sorted({section.line: section for section in sections}.items())
    ]


def open_items(evening: Evening, increments: Sequence[Increment]) -> list[model.LedgerFacts]:
    """The doc's open disputes and questions that name an increment, or are mostly in its words."""
    doc, profile = evening.doc, evening.scan.profile
    items = [item for item in doc.ledger if _is_open(item, evening)]
    weighted = (
        profile.weights.weigh(dict.fromkeys(profile.lexicon.terms(i.text), 1)) for i in items
    )
    shares = SparseMatrix.of([{term: w * w for term, w in each.items()} for each in weighted])
    by_line = {item.passage.line: at for at, item in enumerate(items)}
    concerned = defaultdict(list)
    for number, increment in enumerate(increments if items else (), 1):
        said = " ; ".join((increment.title, *increment.points))
        # The section's own words are in every one of its disputes.
        headings = " ; ".join({m.section.heading for m in increment.members if m.section})
        terms = profile.lexicon.terms(said).keys() - profile.lexicon.terms(headings).keys()
        shared = shares.times(dict.fromkeys(terms, 1))
        best = heapq.nlargest(_LEDGER_ITEMS, range(len(items)), key=shared.__getitem__)
        lines = (hit.line for presence in increment.row.presences for hit in presence.hits)
        naming = {by_line[line] for line in lines if line in by_line}
        for at in naming.union(at for at in best if shared[at] >= _SHARED):
            concerned[at].append(number)
    return [
        model.LedgerFacts(label=items[at].label, text=items[at].text, increments=numbers)
        for at, numbers in sorted(concerned.items())
    ]


def _is_open(item: LedgerItem, evening: Evening) -> bool:
    """One that was filed from a flag is left out too, since the brief has it as that flag."""
    doc = evening.doc
    closed = word_list(doc.words["brief_closed"]).pattern
    is_closed = "~~" in doc.lines[item.passage.line - 1] or re.search(
        rf"(?:^|[(（\[【·,，;；—] ?|v[0-9.]+ ){closed}|✅", item.text
    )
    is_flag = any(flag.filed == item.label or flag.note in item.text for flag in evening.flags)
    return bool(item.text) and ledger.only_mentions(item.series) and not (is_closed or is_flag)
