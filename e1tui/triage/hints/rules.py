"""The search for hints of all kinds, and the three kinds that need only a source's fields."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import Presence
from e1tui.store.events import Priority
from e1tui.text import ids, ratings
from e1tui.text.strings import name_key
from e1tui.text.words import word_list
from e1tui.triage.hints import corrections, figures, independence, source_text, typos
from e1tui.triage.hints.hint import WORDING, Hint, HintDraft, HintPassage
from e1tui.triage.ranking.row import Row

KINDS = tuple(dict.fromkeys(wording.partition("/")[0] for wording in WORDING))

_MANY_VOTES = 50
_MOST_OF_A_KIND = 3  # on one candidate


def rating_cap(candidate: Candidate, doc: LivingDoc) -> Iterator[HintDraft]:
    """The rating is above the cap that the sources state."""
    praising = max(candidate.sources, key=_stars)
    stars, caps = _stars(praising), {source.item.rating_cap: source for source in candidate.sources}
    if cap := ratings.exceeded_cap(stars, caps):
        limiting = caps[cap]
        rated = source_text.quote(praising, partial(_mark, ratings.stars, stars))
        line, text = limiting.item.cap_passage or (limiting.item.line, limiting.item.title)
        label = word_list(doc.words["cap_labels"]).search(text)
        shown = source_text.around(text, label.start() if label else 0)
        passages = rated or source_text.heading(praising), HintPassage(limiting.path, line, shown)
        yield HintDraft("rating-cap", (stars, cap), passages, {"rating": stars, "cap": cap})


def _stars(source: Source) -> int:
    return max(source.item.rating or 0, source.item.credibility or 0)


def _mark(read: Callable[[str], int | None], value: int, text: str) -> re.Match[str] | None:
    """The stars or the votes in a text that read as `value`."""
    return next((mark for mark in ratings.find(text) if read(mark[0]) == value), None)


def no_card(candidate: Candidate, has_cards: bool) -> Iterator[HintDraft]:
    """A paper with many votes or several authors has no card."""
    paper = next((work.arxiv for work in candidate.works if work.arxiv and not work.card), None)
    if not has_cards or not paper:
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


def withdrawn(candidate: Candidate) -> Iterator[HintDraft]:
    """The paper's record on arXiv speaks of a withdrawal."""
    for source in candidate.sources:
        if notice := source.item.withdrawal:
            yield HintDraft.of_withdrawal(HintPassage(source.path, source.item.line, notice))


def find_hints(
    candidates: Sequence[Candidate],
    presences: Sequence[Presence],
    doc: LivingDoc,
    has_cards: bool,
    shelved: Sequence[Candidate] = (),
) -> Iterator[tuple[Hint, ...]]:
    """The hints on each candidate, the most urgent first. `shelved` are only compared with."""
    works: dict[str, tuple[Candidate, Work]] = {}
    for candidate in (*shelved, *candidates):
        for work in candidate.works:
            works |= dict.fromkeys(work.ids, (candidate, work))
    for candidate, presence in zip(candidates, presences, strict=True):
        rules: list[tuple[Priority, Iterator[HintDraft]]] = [
            ("P0", corrections.refutes(candidate, presence, doc)),
            ("P1", typos.id_typo(candidate, doc, works)),
            ("P1", figures.number_conflict(candidate, presence, doc)),
            ("P1", corrections.corrects(candidate, presence, doc)),
            ("P1", withdrawn(candidate)),
            ("P2", figures.already_covered(candidate, presence, doc)),
            ("P2", independence.echo(candidate, doc.words)),
            ("P2", rating_cap(candidate, doc)),
            ("P2", no_card(candidate, has_cards)),
        ]
        by_key: dict[str, Hint] = {}
        for priority, drafts in rules if candidate.sources and not candidate.dropped else ():
            for draft in islice(drafts, _MOST_OF_A_KIND):
                hint = draft.hint(_subject(candidate), priority, doc.language)
                by_key.setdefault(hint.key, hint)
        yield tuple(by_key.values())


def is_hidden_correction(row: Row, doc: LivingDoc) -> bool:
    """Whether a row is folded, but will get a hint that the doc is wrong or out of date."""
    announcing = source_text.listed(doc.words, *corrections.CORRECTING, "disputes", "disputed")
    is_aside = row.fold == "off-topic" and announcing.search(row.candidate.title)
    if row.fold != "anchored" and not is_aside:
        return False
    rules = [corrections.corrects, corrections.refutes]
    if row.status == "anchored":
        rules.append(partial(figures.number_conflict, among_notes=False))
    return any(next(rule(row.candidate, row.presence, doc), None) for rule in rules)


def _subject(candidate: Candidate) -> str:
    """What the candidate will still be known by on another evening."""
    if candidate.ids:
        return candidate.ids[0]
    return min(map(ids.same_page, candidate.urls), default=name_key(candidate.title))
