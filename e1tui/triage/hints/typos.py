"""Identifiers that look mistyped: nearly another one, and under the same title."""

from __future__ import annotations

from collections.abc import Iterator

from e1tui.kb.candidates import Candidate, Work
from e1tui.kb.living.presence import Hit, Presence
from e1tui.text import ids
from e1tui.text.strings import name_key
from e1tui.triage.candidates.duplicates import same_title
from e1tui.triage.hints import source_text
from e1tui.triage.hints.context import HintContext
from e1tui.triage.hints.hint import HintDraft, HintPassage

_LONG_TITLE = 20  # letters; a shorter title may stand inside another text by chance


def id_typo(candidate: Candidate, presence: Presence, context: HintContext) -> Iterator[HintDraft]:
    """The same title stands under an id one digit, or one swap of digits, away."""
    for work in candidate.works:
        if not context.doc_has_name(work) and not context.namesakes(work):
            continue
        for own in work.ids:
            near = set(ids.neighbours(own)).difference(candidate.ids)
            found = (*_in_doc(work, near, context), *_tonight(candidate, work, near, context))
            for other, there in found:
                values = {"id": ids.spell(own), "other": ids.spell(other)}
                yield HintDraft("id-typo", (own, other), (_passage(candidate, own), there), values)


def _in_doc(work: Work, near: set[str], context: HintContext) -> Iterator[tuple[str, HintPassage]]:
    for other in sorted(near & context.doc.body.ids.keys()):
        for hit in context.doc.presence([other]).hits:
            if set(work.ids).isdisjoint(hit.ids) and any(
                _has_title(hit, one) for one in work.titles
            ):
                yield other, HintPassage(context.doc.path, hit.line, hit.text)


def _tonight(
    candidate: Candidate, work: Work, near: set[str], context: HintContext
) -> Iterator[tuple[str, HintPassage]]:
    for other, twin in context.namesakes(work):
        for identifier in near.intersection(twin.ids):
            if _is_confirmed(work, context) and not _is_confirmed(twin, context):
                continue  # the hint goes to the other
            if any(identifier in source.item.ids for source in candidate.sources):
                continue  # one item that lists both lends its title to each
            if any(same_title(one, two) for one in work.titles for two in twin.titles):
                yield identifier, _passage(other, identifier)


def _is_confirmed(work: Work, context: HintContext) -> bool:
    """Whether a card or the doc has the work under its id."""
    return bool(work.card) or not context.doc.body.ids.keys().isdisjoint(work.ids)


def _has_title(hit: Hit, title: str) -> bool:
    key = name_key(title)
    return same_title(hit.title, title) or (len(key) >= _LONG_TITLE and key in name_key(hit.text))


def _passage(candidate: Candidate, identifier: str) -> HintPassage:
    sources = candidate.sources
    source = next((one for one in sources if identifier in one.item.ids), sources[0])
    line = next(
        (number for number, text in source_text.lines(source) if identifier in ids.find_ids(text)),
        source.item.line,
    )
    return HintPassage(source.path, line, f"{ids.spell(identifier)} {source.item.title}")
