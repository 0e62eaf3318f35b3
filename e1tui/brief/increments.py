"""The facts of one increment."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from e1tui.brief import model
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section
from e1tui.kb.notes.model import AuthorVerdict, Item
from e1tui.patch.additions import DocChanges
from e1tui.text import ids
from e1tui.text.strings import name_key, safe
from e1tui.triage.candidates.model import Candidate, short_name
from e1tui.triage.evening import Evening
from e1tui.triage.hints.independence import independent_authors
from e1tui.triage.increment import Increment
from e1tui.triage.store.shape import FIELDS


def facts_of(
    evening: Evening, changes: DocChanges, increment: Increment, flag_numbers: Mapping[str, int]
) -> model.IncrementFacts:
    number = evening.state.increments.index(increment.row.key) + 1
    candidate, chosen = increment.candidate, increment.section
    assert chosen
    # A work that the doc has already stays in its section, whichever was chosen.
    outcomes = changes.outcomes.get(candidate.key, ())
    homes = [member.section or chosen for member in increment.members]
    for at, outcome in enumerate(outcomes):
        homes[at] = outcome.section if outcome.section.target else homes[at]
    labels = [section_label(home, evening.doc) for home in homes]
    places = dict.fromkeys(labels, False)  # each with whether it is adjacent
    for section, adjacent in increment.also:
        places.setdefault(section_label(section, evening.doc), adjacent)
    # A source that is known only from the store has no text, so its citations are unknown.
    live = replace(candidate, sources=tuple(s for s in candidate.sources if s.item.text))
    words = evening.kb.settings.vocabulary
    independent = independent_authors(live, words) if len(candidate.works) == 1 else ()
    caps = [source.item.rating_cap for source in candidate.sources if source.is_evidence]
    published = FIELDS.keys() & model.IncrementFacts.model_fields.keys() - {"neighbours"}
    return model.IncrementFacts(
        **{name: increment.value(name) for name in published},
        number=number,
        key=candidate.key,
        name=short_name(increment.title),
        verdict="adjacent" if increment.verdict == "adjacent" else "accept",
        works=works_of(increment, number, labels),
        sources=_sources(candidate, evening.kb.root),
        neighbours=_neighbours(evening, increment, homes[0], changes.increments),
        sections=[model.PlaceFacts(section=name, adjacent=near) for name, near in places.items()],
        rated_by=safe(increment.rated_by.author) if increment.rated_by else None,
        rating_cap=max(filter(None, caps), default=None) if all(caps) else None,
        independent=[safe(author) for author in independent] if len(independent) > 1 else [],
        flags=sorted(flag_numbers[flag.id] for flag in increment.flags),
        held_by=sorted(flag_numbers[flag.id] for flag in increment.blocked_by),
    )


def works_of(
    increment: Increment, number: int | None = None, homes: Sequence[str] = ()
) -> list[model.WorkFacts]:
    works = increment.candidate.works
    facts = []
    for at, (work, status) in enumerate(zip(works, increment.statuses, strict=True)):
        title, card = increment.title if len(works) == 1 else work.title, work.card
        own = sorted(work.ids, key=lambda identifier: identifier != work.arxiv)
        hits = increment.row.presences[at].hits if status in ("anchored", "provisional") else ()
        found_in = hits[0].section if hits else None
        work_facts = model.WorkFacts(
            title=title,
            name=short_name(title),
            id=ids.spell(own[0]) if own else None,
            id_kind=ids.kind(own[0]) if own else None,
            other_ids=[ids.spell(identifier) for identifier in own[1:]],
            url=work.link,
            status=status,
            section=homes[at] if homes else found_in,
            card=card.number if card else None,
            main_class=card.main_class if card else None,
            form=card.form if card and card.form else None,
            increment=number,
            adjacent=increment.verdict == "adjacent",
            tier=_tier(increment),
        )
        facts.append(work_facts)
    return facts


def section_label(section: Section, doc: LivingDoc) -> str:
    """The section's heading. A repeated one gets its parent's heading, or else its line."""
    namesakes = [other for other in doc.sections if other.heading == section.heading]
    if len(namesakes) < 2:
        return section.heading
    if section.trail and sum(other.trail[-1:] == section.trail[-1:] for other in namesakes) == 1:
        return f"{section.trail[-1]} › {section.heading}"
    return f"{section.heading} (L{section.line})"


def _sources(candidate: Candidate, root: Path) -> list[model.SourceFacts]:
    """One for each file. A reject is no source, unless the candidate has no other."""
    by_file: dict[tuple[str, str], list[Item]] = {}
    for source in candidate.sources:
        if candidate.dropped or source.item.author_verdict != AuthorVerdict.REJECTED:
            by_file.setdefault((source.path, source.author), []).append(source.item)
    return [
        model.SourceFacts(
            path=safe(path),
            lines=sorted({item.line for item in items}),
            author=safe(author),
            origins=list(dict.fromkeys(item.origin for item in items if _tells_more(item.origin))),
            unverified=all(item.author_verdict == AuthorVerdict.UNVERIFIED for item in items),
            gone=not os.path.exists(root / path),
        )
        for (path, author), items in by_file.items()
    ]


def _tells_more(origin: str) -> bool:
    """Whether a source's origin is more than the id or link that the brief gives anyway."""
    return bool(origin) and (len(origin.split()) > 1 or not ids.parse(origin))


def _tier(increment: Increment) -> Literal["high", "middle", "low"]:
    if increment.verdict != "accept":
        return "low"
    is_minor = increment.importance is not None and increment.importance < 4
    return "middle" if increment.shape.provisional or increment.blocked_by or is_minor else "high"


def _neighbours(
    evening: Evening, increment: Increment, section: Section, tonight: Sequence[Increment]
) -> list[model.NeighbourFacts]:
    """The nearest entries, without those that tonight's patch may have added."""
    hits = (hit for each in tonight for presence in each.row.presences for hit in presence.hits)
    own = {(hit.line, name_key(hit.text)) for hit in hits}
    others = tuple(
        entry
        for entry in section.entries
        if (entry.line, name_key(entry.text)) not in own
        and entry.status in ("anchored", "provisional")
    )
    near = evening.scan.router.nearest(replace(section, entries=others), increment.candidate)
    return [
        model.NeighbourFacts(name=short_name(entry.title), status=entry.status) for entry in near
    ]
