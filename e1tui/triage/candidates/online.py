"""What arXiv's answers add to an evening: real titles, authors and dates, and a hint."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.model import Language
from e1tui.kb.notes.model import Item
from e1tui.text import ids
from e1tui.text.names import contradicts, is_untitled
from e1tui.triage.candidates.merge import owns_several
from e1tui.triage.hints.hint import Hint, HintDraft, HintPassage
from e1tui.triage.ranking.row import Row

if TYPE_CHECKING:
    from e1tui.index.arxiv import ArxivPaper

Papers = Mapping[str, "ArxivPaper"]


def with_facts(source: Source, papers: Papers) -> Source:
    """The source with what its item lacks. If its id is another paper's, it gains nothing."""
    item = source.item
    paper = next(filter(None, map(papers.get, item.ids)), None)
    if paper is None or owns_several(item) or _is_other(item, paper):
        return source
    title = paper.title if is_untitled(item.title) else item.title
    titles = dict.fromkeys((title, *item.other_titles, paper.title))
    item = replace(
        item,
        title=title,
        other_titles=tuple(titles)[1:],
        authors=item.authors or ", ".join(paper.authors),
        published=item.published or paper.published,
        withdrawal=paper.withdrawal or item.withdrawal,
    )
    return replace(source, item=item)


def with_title(candidate: Candidate, papers: Papers) -> Candidate:
    """A candidate that was added by hand, with its real title."""
    paper = papers.get(candidate.works[0].arxiv or "")
    if paper is None or candidate.sources or len(candidate.works) > 1:
        return candidate
    if is_untitled(candidate.title):
        work = replace(candidate.works[0], title=paper.title)
        return replace(candidate, title=paper.title, works=(work,))
    is_other = contradicts(candidate.title, paper.title, paper.abstract)
    return candidate if is_other else candidate.also_called(paper.title)


def with_hints(row: Row, papers: Papers, language: Language) -> Row:
    hints = tuple(_hints(row.candidate, papers, language))
    return replace(row, hints=(*hints, *row.hints)) if hints else row


def _hints(candidate: Candidate, papers: Papers, language: Language) -> Iterator[Hint]:
    """A hint for each id that arXiv has as withdrawn, or under another title than a source."""
    sources = candidate.sources
    if not sources and len(candidate.works) == 1:  # it was added by hand
        sources = (Source("", "", Item(1, 1, candidate.title, ids=candidate.ids)),)
    for identifier in candidate.ids:
        paper = papers.get(identifier)
        if paper and paper.withdrawal and not candidate.sources:  # else its source has the hint
            notice = HintPassage(ids.link(identifier), 1, paper.withdrawal)
            yield HintDraft.of_withdrawal(notice).hint(identifier, "P1", language)
        for source in sources:
            item = source.item
            is_about_it = identifier in item.ids and not owns_several(item)
            if paper and is_about_it and _is_other(item, paper):
                given = HintPassage(source.path, item.line, item.title)
                real = HintPassage(ids.link(identifier), 1, paper.title)
                passages = (given, real) if source.path else (real,)
                values = {"id": ids.spell(identifier), "title": paper.title}
                draft = HintDraft("id-typo/arxiv", identifier, passages, values)
                yield draft.hint(identifier, "P1", language)
                break


def _is_other(item: Item, paper: ArxivPaper) -> bool:
    titles = (item.title, *item.other_titles)
    return all(contradicts(title, paper.title, paper.abstract) for title in titles)
