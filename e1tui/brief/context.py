"""What the doc has already around tonight's increments: entries, disputes and open questions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from e1tui.brief import model
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Section
from e1tui.kb.living.presence import Status
from e1tui.text import ids
from e1tui.text.names import short_name
from e1tui.text.words import word_list
from e1tui.triage.evening import Evening
from e1tui.triage.increments import neighbours
from e1tui.triage.increments.increment import Increment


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
    sections = defaultdict(list)
    for section in doc.sections:
        sections[section.heading].append(section)
    return sections


def entry_facts(entry: Entry, doc: LivingDoc) -> model.NeighbourFacts:
    return model.NeighbourFacts(
        name=short_name(entry.title),
        title=entry.title,
        id=ids.spell(entry.ids[0]) if entry.ids else None,
        status=entry.status,
        section=section_label(neighbours.section_of(entry, doc), doc),
    )


def cited(
    evening: Evening, increments: Sequence[model.IncrementFacts], mentions: list[model.WorkFacts]
) -> list[model.WorkFacts]:
    """The neighbours for the table of ids: those that have an id, and no row there yet."""
    listed, near = list(mentions), []
    for increment in increments:
        listed += increment.works
        near += increment.neighbours
    unwanted = {None, *(work.id for work in listed)}
    by_id = {ids.parse(entry.id or "") or "": entry for entry in near if entry.id not in unwanted}
    cards, works = evening.scanner.index.cards(by_id), []
    for identifier, entry in by_id.items():
        card = cards.get(identifier)
        title = card.title if card and card.title else entry.title
        place = {"status": entry.status, "section": entry.section}
        works.append(model.WorkFacts.of(title, [identifier], card, **place))
    return works


def covered(
    sections: Iterable[Section], doc: LivingDoc, before: Mapping[Entry, Status]
) -> Iterator[model.CoverageFacts]:
    """What these sections had before tonight, when tonight's entries had the statuses `before`."""
    for _, section in sorted({section.line: section for section in sections}.items()):
        had = (entry._replace(status=before.get(entry, entry.status)) for entry in section.entries)
        entries = [entry_facts(entry, doc) for entry in had if neighbours.is_entry(entry)]
        yield model.CoverageFacts(section=section_label(section, doc), entries=entries)


def open_items(evening: Evening, increments: Sequence[Increment]) -> list[model.LedgerFacts]:
    """The doc's open items that an increment bears on, that have a deadline, or that are new."""
    version, facts = evening.doc.version, []
    for item in sorted(evening.open_items, key=lambda item: item.passage.line):
        numbered = enumerate(increments, 1)
        numbers = [number for number, increment in numbered if item in increment.ledger]
        is_new = version and word_list((version.label,)).search(item.text)
        if numbers or item.deadline or is_new:
            facts.append(model.LedgerFacts(label=item.label, text=item.text, increments=numbers))
    return facts
