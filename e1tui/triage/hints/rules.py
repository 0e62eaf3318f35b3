"""The list of the kinds of hint, the two that only count, and the search for all of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import Presence
from e1tui.text import ids, ratings
from e1tui.text.strings import name_key
from e1tui.text.words import Words
from e1tui.triage.hints import corrections, figures, independence, source_text, typos
from e1tui.triage.hints.hint import (
    Hint,
    HintContext,
    HintDraft,
    HintPassage,
    Priority,
    withdrawal_hint,
)

_MANY_VOTES = 50
_MOST_OF_A_KIND = 3  # on one candidate


def rating_cap(
    candidate: Candidate, presence: Presence, context: HintContext
) -> Iterator[HintDraft]:
    """The rating is above the cap that the sources state."""
    praising = max(candidate.sources, key=_stars)
    stars, caps = _stars(praising), {source.item.rating_cap: source for source in candidate.sources}
    if cap := ratings.exceeded_cap(stars, caps):
        limiting = caps[cap]
        rated = source_text.quote(praising, partial(_mark, ratings.stars, stars))
        line, text = limiting.item.cap_passage or (limiting.item.line, limiting.item.title)
        label = context.word_list("cap_labels").search(text)
        shown = source_text.around(text, label.start() if label else 0)
        passages = rated or source_text.heading(praising), HintPassage(limiting.path, line, shown)
        yield HintDraft("rating-cap", (stars, cap), passages, {"rating": stars, "cap": cap})


def _stars(source: Source) -> int:
    return max(source.item.rating or 0, source.item.credibility or 0)


def _mark(read: Callable[[str], int | None], value: int, text: str) -> re.Match[str] | None:
    """The stars or the votes in a text that read as `value`."""
    return next((mark for mark in ratings.find(text) if read(mark[0]) == value), None)


def no_card(candidate: Candidate, presence: Presence, context: HintContext) -> Iterator[HintDraft]:
    """A paper with many votes or several authors has no card."""
    paper = next((work.arxiv for work in candidate.works if work.arxiv and not work.card), None)
    if not context.has_cards or not paper:
        return
    values: dict[str, object] = {"id": ids.spell(paper)}
    if (votes := candidate.votes or 0) >= _MANY_VOTES:
        source = next(source for source in candidate.sources if source.item.votes == votes)
        passage = source_text.quote(source, partial(_mark, ratings.votes, votes))
        passages = (passage or source_text.heading(source),)
        yield HintDraft("no-card/votes", paper, passages, values | {"votes": votes})
    elif len(candidate.authors) > 1:
        headings: dict[str, HintPassage] = {}  # of each author's first note
        for source in candidate.sources:
            if source.is_evidence:
                headings.setdefault(source.author, source_text.heading(source))
        values["authors"] = ", ".join(candidate.authors)
        yield HintDraft("no-card/authors", paper, tuple(headings.values())[:2], values)


def withdrawn(
    candidate: Candidate, presence: Presence, context: HintContext
) -> Iterator[HintDraft]:
    """The paper's record on arXiv speaks of a withdrawal."""
    for source in candidate.sources:
        if source.item.withdrawal:
            yield withdrawal_hint(
                HintPassage(source.path, source.item.line, source.item.withdrawal)
            )


_Rule = Callable[[Candidate, Presence, HintContext], Iterator[HintDraft]]
_RULES: dict[str, tuple[Priority, _Rule]] = {
    "id-typo": ("P1", typos.id_typo),
    "number-conflict": ("P1", figures.number_conflict),
    "already-covered": ("P2", figures.already_covered),
    "refutes": ("P0", corrections.refutes),
    "corrects": ("P1", corrections.corrects),
    "withdrawn": ("P1", withdrawn),
    "echo": ("P2", independence.echo),
    "rating-cap": ("P2", rating_cap),
    "no-card": ("P2", no_card),
}
KINDS = (*_RULES, "open-flag")  # the last depends on the flags, so the evening adds it


def find_hints(
    candidates: Sequence[Candidate],
    presences: Sequence[Presence],
    doc: LivingDoc,
    words: Words,
    has_cards: bool,
    shelved: Sequence[Candidate] = (),
) -> list[tuple[Hint, ...]]:
    """The hints on each candidate, the most urgent first. `shelved` are only compared with."""
    context = HintContext([*shelved, *candidates], doc, words, has_cards)
    return [_hints(*pair, context) for pair in zip(candidates, presences, strict=True)]


def corrects_doc(candidate: Candidate, presence: Presence, context: HintContext) -> bool:
    """Whether it has a hint that an entry of the doc is wrong or out of date."""
    rules: list[_Rule] = [corrections.corrects, corrections.refutes]
    if presence.status == "anchored":
        rules.append(partial(figures.number_conflict, among_notes=False))
    return any(next(rule(candidate, presence, context), None) for rule in rules)


def _hints(candidate: Candidate, presence: Presence, context: HintContext) -> tuple[Hint, ...]:
    if candidate.dropped or not candidate.sources:
        return ()
    by_key: dict[str, Hint] = {}
    for priority, rule in _RULES.values():
        for draft in islice(rule(candidate, presence, context), _MOST_OF_A_KIND):
            hint = draft.hint(_subject(candidate), priority, context.doc.language)
            by_key.setdefault(hint.key, hint)
    return tuple(sorted(by_key.values(), key=lambda hint: hint.priority))


def _subject(candidate: Candidate) -> str:
    """What the candidate will still be known by on another evening."""
    if candidate.ids:
        return candidate.ids[0]
    return min(map(ids.same_page, candidate.urls), default=name_key(candidate.title))
