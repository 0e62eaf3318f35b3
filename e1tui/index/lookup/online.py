"""What arXiv's answers add to a lookup."""

from collections.abc import Mapping

from e1tui.errors import Failure
from e1tui.index.arxiv import Arxiv
from e1tui.index.lookup.by_id import IdSources
from e1tui.text.names import contradicts, is_untitled


def add_papers(arxiv: Arxiv, found: Mapping[str, IdSources]) -> list[str]:
    """Give each id its real title, in the place of any that is another paper's. Gives warnings."""
    warnings = []
    try:
        arxiv.ask(found)
    except Failure as failure:
        warnings.append(str(failure))
    papers = arxiv.known()
    for identifier in found.keys() & papers.keys():
        sources, paper = found[identifier], papers[identifier]
        others = [one for one in sources.titles if contradicts(one, paper.title, paper.abstract)]
        own = [one for one in sources.titles if one not in others and not is_untitled(one)]
        sources.titles = [*own, paper.title]
        sources.arxiv = {
            "title": paper.title,
            "authors": paper.authors,
            "published": paper.published,
            "updated": paper.updated,
            "other_title": next(iter(others), None),
        }
    return warnings
