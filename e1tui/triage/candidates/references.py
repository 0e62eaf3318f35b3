"""Items that have no id, but plainly stand for another of tonight's items."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from e1tui.kb.candidates import Source
from e1tui.kb.notes.model import Item
from e1tui.text import ids
from e1tui.text.names import split_title
from e1tui.text.strings import fold, name_key

_REPOSITORY = re.compile(r"(?:github\.com|gitlab\.com|huggingface\.co)/[^/]+/([^/?#]+)/?$")
_COINED = re.compile(r"(?=.*[a-z0-9])[A-Za-z][\w.+-]*[A-Z0-9][\w.+-]*", re.ASCII)
_NOTE_AND_NUMBER = re.compile(
    r"([^\s/]+\.md)\W{0,3}[^\W\d]{0,5} ?(\d+)(?![\d.]| ?[-–+、,，] ?§?\d)"
)


def references(sources: Sequence[Source]) -> Iterator[tuple[Source, Source]]:
    """Pairs of an item, and one without an id that stands for it."""
    papers: dict[str, list[Source]] = defaultdict(list)
    numbered: dict[tuple[str, str], list[Source]] = defaultdict(list)
    for source in sources:
        if source.item.ids:
            for name in _paper_names(source.item):
                papers[name].append(source)
        if source.item.label:
            number = re.sub(r"\D", "", fold(source.item.label))
            numbered[fold(source.path.rpartition("/")[2]), number].append(source)
    for source in sources:
        if source.item.ids:
            continue
        for name in _own_names(source.item):
            named = papers.get(name, [])
            is_one_paper = len({paper.item.ids[0] for paper in named}) == 1
            if is_one_paper and all(_may_stand_for(source.item, one.item) for one in named):
                yield named[0], source
                break
        if source.brief_of and not source.item.urls:
            cited = _NOTE_AND_NUMBER.findall(fold(source.item.origin))
            if len(cited) == 1 and len(found := numbered.get(cited[0], [])) == 1:
                yield found[0], source


def _paper_names(paper: Item) -> Iterator[str]:
    """The address of its code, and its name if that is coined. `Medusa` and `SAC` name many."""
    yield from map(ids.same_page, ids.pages([paper.code] if paper.code else []))
    if _COINED.fullmatch(name := split_title(paper.title)[0]):
        yield name_key(name)


def _own_names(item: Item) -> Iterator[str]:
    """A repository's address and name; the name that a post's title begins with."""
    if repositories := [found for url in item.urls if (found := _REPOSITORY.search(url))]:
        yield ids.same_page(repositories[0].string)
        yield name_key(repositories[0][1])
    elif opening := _COINED.match(item.title):
        yield name_key(opening[0])


def _may_stand_for(item: Item, paper: Item) -> bool:
    """A repository does, unless the paper's code is elsewhere. A post must cite the paper or be
    called by its name alone, since `vLLM: sleep mode` is news of its own."""
    if any(map(_REPOSITORY.search, item.urls)):
        code = ids.pages([paper.code] if paper.code else [])
        return set(map(ids.same_page, code)) <= set(map(ids.same_page, item.urls))
    return bool(set(item.cited) & set(paper.ids)) or bool(_COINED.fullmatch(item.title))
