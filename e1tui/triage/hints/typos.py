"""Identifiers that look mistyped: nearly another one, and under the same title.

Papers of one day have neighbouring ids, so nearness alone proves nothing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from e1tui.kb.candidates import Candidate, Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.text import ids
from e1tui.text.names import same_title
from e1tui.triage.hints import source_text
from e1tui.triage.hints.hint import HintDraft, HintPassage

WorksById = Mapping[str, tuple[Candidate, Work]]  # tonight's, each with its candidate


def share_a_title(titles: Iterable[str], others: Iterable[str]) -> bool:
    """Whether two ids, of which these are the titles, stand under one title."""
    return any(same_title(title, other) for title, other in product(titles, others))


def id_typo(candidate: Candidate, doc: LivingDoc, works: WorksById) -> Iterator[HintDraft]:
    """The same title stands under an id one digit, or one swap of digits, away."""
    for work in candidate.works:
        for identifier in work.ids:
            near = set(ids.neighbours(identifier)).difference(candidate.ids)
            for other, passage in _twins(candidate, work, near, doc, works):
                passages = _passage(candidate, identifier), passage
                values = {"id": ids.spell(identifier), "other": ids.spell(other)}
                yield HintDraft("id-typo", (identifier, other), passages, values)


def _twins(
    candidate: Candidate, work: Work, near: set[str], doc: LivingDoc, works: WorksById
) -> Iterator[tuple[str, HintPassage]]:
    """Those of the `near` ids that have the work's title, in the doc or tonight."""
    for other in sorted(near & doc.body.ids.keys()):
        for hit in doc.presence([other]).hits:
            if set(work.ids).isdisjoint(hit.ids) and share_a_title(work.titles, [hit.title]):
                yield other, HintPassage(doc.path, hit.line, hit.text)
    for other in sorted(near & works.keys()):
        other_candidate, twin = works[other]
        if _is_confirmed(work, doc) and not _is_confirmed(twin, doc):
            continue  # the hint goes to the other
        if any(other in source.item.ids for source in candidate.sources):
            continue  # one item that lists both lends its title to each
        if share_a_title(work.titles, twin.titles):
            yield other, _passage(other_candidate, other)


def _is_confirmed(work: Work, doc: LivingDoc) -> bool:
    """Whether a card or the doc has the work under its id."""
    return bool(work.card) or not doc.body.ids.keys().isdisjoint(work.ids)


def _passage(candidate: Candidate, identifier: str) -> HintPassage:
    """The line that gives a candidate this id."""
    sources = candidate.sources
    source = next((source for source in sources if identifier in source.item.ids), sources[0])
    line = next(
        (number for number, text in source_text.lines(source) if identifier in ids.find_ids(text)),
        source.item.line,
    )
    return HintPassage(source.path, line, f"{ids.spell(identifier)} {source.item.title}")
