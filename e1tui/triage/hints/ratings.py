"""Stars and votes: a rating above its cap, and a popular paper without a card."""

from __future__ import annotations

import re
from collections.abc import Iterator

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.presence import Presence
from e1tui.text import ids, ratings
from e1tui.triage.hints import source_text
from e1tui.triage.hints.context import HintContext
from e1tui.triage.hints.hint import HintDraft, HintPassage

_MANY_VOTES = 50


def rating_cap(
    candidate: Candidate, presence: Presence, context: HintContext
) -> Iterator[HintDraft]:
    """The rating is above a cap that a source states."""
    capped = [source for source in candidate.sources if source.item.rating_cap]
    if not capped:
        return
    limiting = min(capped, key=lambda source: source.item.rating_cap or 0)
    praising = max(candidate.sources, key=_stars)
    cap, stars = limiting.item.rating_cap or 0, _stars(praising)
    if stars > cap:
        rated = source_text.quote(praising, re.compile(f"{ratings.STAR}{{{stars}}}").search)
        line, text = limiting.item.cap_passage or (limiting.item.line, limiting.item.title)
        found = context.word_list("cap_labels").search(text)
        stated = HintPassage(
            limiting.path, line, source_text.around(text, found.start() if found else 0)
        )
        passages = (rated or source_text.heading(praising), stated)
        yield HintDraft("rating-cap", (stars, cap), passages, {"rating": stars, "cap": cap})


def _stars(source: Source) -> int:
    return max(source.item.rating or 0, source.item.credibility or 0)


def no_card(candidate: Candidate, presence: Presence, context: HintContext) -> Iterator[HintDraft]:
    """A paper with many votes or several authors has no card."""
    paper = next((work.arxiv for work in candidate.works if work.arxiv and not work.card), None)
    if not context.has_cards or not paper:
        return
    values: dict[str, object] = {"id": ids.spell(paper)}
    if (votes := candidate.votes or 0) >= _MANY_VOTES:
        source = next(source for source in candidate.sources if source.item.votes == votes)
        passage = source_text.quote(source, re.compile(rf"(?<![\d.]){votes}(?!\d|\.\d)").search)
        passages = (passage or source_text.heading(source),)
        yield HintDraft("no-card/votes", paper, passages, values | {"votes": votes})
    elif len(candidate.authors) > 1:
        firsts = {one.author: one for one in reversed(candidate.sources) if one.is_evidence}
        headings = tuple(source_text.heading(firsts[author]) for author in candidate.authors[:2])
        values["authors"] = ", ".join(candidate.authors)
        yield HintDraft("no-card/authors", paper, headings, values)
