"""The facts of one increment."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from e1tui.brief import model
from e1tui.kb.candidates import Source
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Section
from e1tui.kb.notes.model import AuthorVerdict, Quote
from e1tui.patch.additions import DocChanges
from e1tui.store.shape import FIELDS
from e1tui.text import ids
from e1tui.text.names import short_name
from e1tui.text.quantities import has_figure, is_gain, quantities_in
from e1tui.text.strings import name_key, safe
from e1tui.triage.candidates.merge import owns_several
from e1tui.triage.evening import Evening
from e1tui.triage.hints.independence import independent_authors, is_report
from e1tui.triage.increments import key_points
from e1tui.triage.increments.increment import Increment, gists_of, stated_by
from e1tui.triage.increments.neighbours import Neighbours, section_of
from e1tui.triage.ranking.row import reaches

_FURTHER_FIGURES = 2  # lines beside a gist, in the hand-off
_OPENING = 16  # letters of a gist, by which the line that it comes from is known
_DERIVED = {"neighbours", "gist"}  # fields whose facts are more than the values that were set
_COPIED = (FIELDS.keys() & model.IncrementFacts.model_fields.keys()) - _DERIVED


def facts_of(
    evening: Evening,
    changes: DocChanges,
    number: int,
    flag_numbers: Mapping[str, int],
    neighbours: Neighbours,
) -> model.IncrementFacts:
    increment, doc = changes.increments[number - 1], evening.doc
    candidate = increment.candidate
    labels = [section_label(home, doc) for home in homes_of(increment, changes)]
    places = dict.fromkeys(labels, False)  # each with whether it is adjacent
    for section, adjacent in increment.also:
        places.setdefault(section_label(section, doc), adjacent)
    # A source that is known only from the store has no text, so its citations are unknown.
    live = replace(
        candidate, sources=tuple(source for source in candidate.sources if source.item.text)
    )
    independent = independent_authors(live, doc.words) if len(candidate.works) == 1 else ()
    caps = [source.item.rating_cap for source in candidate.sources if source.is_evidence]
    doubts = (doubt.text for doubt in evening.doubts_of(increment.row))
    return model.IncrementFacts(
        **{name: increment.value(name) for name in _COPIED},
        number=number,
        key=candidate.key,
        comparison=increment.comparison,
        ledger=[item.label for item in increment.ledger],
        drafted=list(increment.drafted),
        name=name_of(increment),
        verdict="adjacent" if increment.verdict == "adjacent" else "accept",
        works=works_of(evening, increment, number, labels),
        sources=_sources(increment, evening),
        key_points=list(map(_point, increment.key_points)),
        gist=_clause(_addition(increment)),
        neighbours=[entry_facts(entry, doc) for entry in neighbours.of(increment)],
        sections=[model.PlaceFacts(section=name, adjacent=near) for name, near in places.items()],
        rated_by=safe(increment.rated_by.author) if increment.rated_by else None,
        rating_cap=max(filter(None, caps), default=None) if all(caps) else None,
        independent=[safe(author) for author in independent] if len(independent) > 1 else [],
        doubts=[_clause(text) for text in doubts if not _is_a_reason(text, increment)],
        flags=sorted(flag_numbers[flag.id] for flag in increment.flags),
        held_by=sorted(flag_numbers[flag.id] for flag in increment.blocked_by),
    )


def _is_a_reason(doubt: str, increment: Increment) -> bool:
    """Whether most of a doubt stands in the brief already, as a reason for the credibility."""
    reasons = (member.reason for member in increment.members)
    return any(reason in doubt and 2 * len(reason) > len(doubt) for reason in reasons)


def name_of(increment: Increment) -> str:
    """Its short name. For a title that has none, that of its entry, or a source's shorter title."""
    name, members = short_name(increment.title), increment.members
    if increment.shape.title or len(members) > 3:
        return name
    if len(members) > 1:
        return " + ".join(map(name_of, members))
    if drafted := increment.from_draft("name"):
        return drafted
    if len(name.split()) <= 3 and name.isascii():
        return name
    others = []
    if reaches(increment.statuses[0], True):
        others = [hit.title for hit in increment.row.presence.hits if hit.status != "mentioned"]
    # Only a description in Chinese is a name; another English title is the same one, cut short.
    if increment.doc.language == "zh" and name.isascii():
        for source in increment.candidate.sources:
            title = source.item.title
            if not (owns_several(source.item) or title.isascii()) and short_name(title) == title:
                others.append(title)
    return next((other for other in others if 0 < len(other) < len(name)), name)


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
        section=section_label(section_of(entry, doc), doc),
    )


def homes_of(increment: Increment, changes: DocChanges) -> list[Section]:
    """Each work's section. One that the doc has already stays where it is, whichever was chosen."""
    homes = [member.section for member in increment.members]
    for index, outcome in enumerate(changes.outcomes.get(increment.row.key, ())):
        if outcome.section.target:
            homes[index] = outcome.section
    return list(filter(None, homes))


def works_of(
    evening: Evening, increment: Increment, number: int | None = None, homes: Sequence[str] = ()
) -> list[model.WorkFacts]:
    facts, tier = [], _tier(increment)
    for index, member in enumerate(increment.members):
        [work], [status] = member.candidate.works, member.statuses
        hits = member.row.presence.hits if status in ("anchored", "provisional") else ()
        section = hits[0].section if hits else None
        work_facts = model.WorkFacts.of(
            member.title,
            work.ids,
            work.card,
            name=name_of(member),
            url=work.link,
            code=stated_by(member.candidate.sources)["code"] or None,
            status=status,
            section=homes[index] if homes else section,
            increment=number,
            adjacent=increment.verdict == "adjacent",
            tier=tier,
            elsewhere=[place._asdict() for place in evening.elsewhere(member.row)],
            **(_news(member) if number else {}),
        )
        facts.append(work_facts)
    return facts


def _is_promotion(member: Increment) -> bool:
    is_firm = member.verdict == "accept" and not member.shape.provisional
    return is_firm and member.statuses == ("provisional",) and not member.is_revision


def _addition(increment: Increment) -> str:
    """What follows "This adds". A promotion and a revision have sentences of their own."""
    members, gist = increment.members, increment.shape.gist
    rest = [member for member in members if not (_is_promotion(member) or member.is_revision)]
    is_said = len(rest) < len(members) and all(member.shape.gist != gist for member in rest)
    if gist and not is_said:
        return gist
    return gists_of(rest, named=len(rest) < len(members))


def _news(member: Increment) -> dict[str, object]:
    """The fields of a work that say what it adds to the doc."""
    gist, promotion = member.gist, _is_promotion(member)
    if promotion and not gist:  # it says why, even if the doc's entry says so too
        gist = key_points.gist(member.key_points, "", "") or member.reason
    figures: list[str] = []
    given, opening = set(quantities_in(gist)), name_key(gist)[:_OPENING]
    for quote in member.key_points:
        line = member.news_in([quote._replace(depth=0)]) if has_figure(quote.text) else ""
        is_telling = is_gain(" ".join(quote.cells) or line) or (
            has_figure(line) and not (figures or has_figure(gist))
        )
        is_repeated = bool(gist) and opening in name_key(line)
        if is_telling and not is_repeated and given.isdisjoint(amounts := quantities_in(line)):
            figures.append(_clause(line))
            given.update(amounts)
    facts = {"gist": _clause(gist), "figures": figures[:_FURTHER_FIGURES]}
    return {**facts, "promotion": promotion, "revision": member.is_revision}


def _clause(text: str) -> str:
    """The text without its full stop, so that the template's own sentence can end after it."""
    return text.rstrip("。.；;，, ")


def _point(quote: Quote) -> model.PointFacts:
    return model.PointFacts(
        text=quote.text,
        depth=quote.depth,
        head=list(quote.head),
        cells=list(quote.cells),
        path=safe(quote.path) or None,
        line=quote.line or None,
    )


def _sources(increment: Increment, evening: Evening) -> list[model.SourceFacts]:
    """One for each file, reports first. A reject counts only if a work has no other source."""
    rescued: set[tuple[str, int]] = set()
    for member in increment.members:
        if member.candidate.dropped:
            rescued |= {(source.path, source.item.line) for source in member.candidate.sources}
    by_file: dict[tuple[str, str], list[Source]] = {}
    for source in increment.candidate.sources:
        is_rescued = (source.path, source.item.line) in rescued
        if is_rescued or source.item.author_verdict != AuthorVerdict.REJECTED:
            by_file.setdefault((source.path, source.author), []).append(source)
    listed = []
    for (path, author), sources in by_file.items():
        # Another brief has it from notes that are listed here anyway.
        has_origins = not sources[0].brief_of or len(by_file) == 1
        origins = (source.item.origin for source in sources if has_origins)
        verdicts = {source.item.author_verdict for source in sources}
        facts = model.SourceFacts(
            path=safe(path),
            lines=sorted({source.item.line for source in sources}),
            author=safe(author),
            origins=list(dict.fromkeys(filter(_tells_more, origins))),
            unverified=verdicts == {AuthorVerdict.UNVERIFIED},
            second_hand=not any(is_report(source, evening.doc.words) for source in sources),
            gone=not os.path.exists(evening.kb.root / path),
        )
        listed.append(facts)
    return sorted(listed, key=lambda facts: facts.second_hand)


def _tells_more(origin: str) -> bool:
    """Whether a source's origin is more than the id or link that the brief gives anyway."""
    words = [word for word in origin.split() if not ids.parse(word)]
    return any(map(str.isalpha, "".join(words)))


def _tier(increment: Increment) -> Literal["high", "middle", "low"]:
    if increment.verdict != "accept":
        return "low"
    is_minor = increment.importance is not None and increment.importance < 4
    return "middle" if increment.shape.provisional or increment.blocked_by or is_minor else "high"
