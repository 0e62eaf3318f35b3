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
    paper = next((papers[one] for one in item.ids if one in papers), None)
    if paper is None or owns_several(item) or _is_other(item, paper):
        return source
    title = paper.title if is_untitled(item.title) else item.title
    others = dict.fromkeys(one for one in (*item.other_titles, paper.title) if one != title)
    item = replace(
        item,
        title=title,
        other_titles=tuple(others),
        authors=item.authors or ", ".join(paper.authors),
        published=item.published or paper.published,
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
    hints = tuple(_title_hints(row.candidate, papers, language))
    return replace(row, hints=(*hints, *row.hints)) if hints else row


def _title_hints(candidate: Candidate, papers: Papers, language: Language) -> Iterator[Hint]:
    """One hint for each id that arXiv has under another title than a source gives it."""
    given = [(one.path, one.item) for one in candidate.sources if not owns_several(one.item)]
    if not candidate.sources and len(candidate.works) == 1:  # it was added by hand
        given = [("", Item(1, 1, candidate.title, ids=candidate.ids))]
    for identifier in candidate.ids:
        paper = papers.get(identifier)
        for path, item in given:
            if paper and identifier in item.ids and _is_other(item, paper):
                said = [HintPassage(path, item.line, item.title)] if path else []
                real = HintPassage(ids.link(identifier), 1, paper.title)
                values = {"id": ids.spell(identifier), "title": paper.title}
                draft = HintDraft("id-typo/arxiv", identifier, (*said, real), values)
                yield draft.hint(identifier, "P1", language)
                break


def _is_other(item: Item, paper: ArxivPaper) -> bool:
    titles = (item.title, *item.other_titles)
    return all(contradicts(title, paper.title, paper.abstract) for title in titles)
