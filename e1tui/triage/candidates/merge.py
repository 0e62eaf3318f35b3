"""Tonight's items and cards, merged into candidates."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from e1tui.kb.candidates import Candidate, Source, Work, digest
from e1tui.kb.notes.model import AuthorVerdict, Card, Item, Note
from e1tui.text import ids, links
from e1tui.text.names import is_coined, is_distinctive, split_title
from e1tui.text.strings import fold, name_key
from e1tui.text.terms import latin_words

_BEST_FIRST = tuple(AuthorVerdict)
_REPOSITORY = re.compile(r"(?:github\.com|gitlab\.com|huggingface\.co)/[^/]+/([^/?#]+)/?$")
# How a brief cites one item of a note: `2026-09-16-rss.md 条目 3`, and not `条目 3-5`.
_NOTE_AND_NUMBER = re.compile(
    r"([^\s/]+\.md)\W{0,3}[^\W\d]{0,5} ?(\d+)(?![\d.]| ?[-–+、,，] ?§?\d)"
)


def sources_of(notes: Iterable[Note], cards: Iterable[Card], topic: str) -> list[Source]:
    """Every item of the notes and every card. The topic's own briefs are never a source."""
    sources = []
    for note in notes:
        if note.brief_of != topic:
            for item in note.items:
                sources.append(source_of_item(note, item))
    for card in cards:
        title = card.title or (ids.spell(card.id) if card.id else card.path.rpartition("/")[2])
        points = (card.tldr,) if card.tldr else ()
        item = Item(1, 1, title, ids=(card.id,) if card.id else (), points=points)
        sources.append(Source(card.path, "", item, card.added.date() if card.added else None))
    return sources


def source_of_item(note: Note, item: Item) -> Source:
    return Source(note.path, note.author, item, note.date, note.time, note.brief_of)


@dataclass(eq=False)
class _SourceGroup:
    """The sources that are about one work."""

    sources: list[Source] = field(default_factory=list)
    ids: dict[str, str] = field(default_factory=dict)  # by kind: at most one arXiv id, one DOI, …
    joined_into: _SourceGroup | None = None

    @property
    def current(self) -> _SourceGroup:
        """The group that has its sources now."""
        group = self
        while group.joined_into:
            group = group.joined_into
        return group


class _SourceGroups:
    """All groups, in the order of their first sources."""

    def __init__(self) -> None:
        self.all: dict[_SourceGroup, None] = {}
        self.by_id: dict[str, _SourceGroup] = {}
        self.referring: set[int] = set()  # the `id` of each source that only stands for its work

    def add(self, source: Source) -> None:
        group = _SourceGroup([source])
        self.all[group] = None
        for identifier in source.item.ids:
            if known := self.by_id.get(identifier):
                self.join(known, group)
                group = group.current
        for identifier in source.item.ids:
            if identifier not in self.by_id and ids.kind(identifier) not in group.ids:
                group.ids[ids.kind(identifier)] = identifier
                self.by_id[identifier] = group

    def join(self, group: _SourceGroup, other: _SourceGroup) -> None:
        """Move `other` into `group`, unless their ids say that they are two works."""
        claimed = list(other.ids.values())
        # A source's arXiv id counts even where a third group has it as its own.
        given = chain.from_iterable(source.item.ids for source in other.sources)
        claimed += [identifier for identifier in given if ids.kind(identifier) == "arxiv"][:1]
        if group is other or any(group.ids.get(ids.kind(key), key) != key for key in claimed):
            return
        group.sources += other.sources
        group.ids |= other.ids
        self.by_id |= dict.fromkeys(other.ids.values(), group)
        del self.all[other]
        other.joined_into = group

    def join_by_page(self) -> None:
        """Where sources link to several places in one page, each place is a thing of its own."""
        addresses: list[tuple[str, _SourceGroup]] = []
        for group in self.all:
            for source in group.sources:
                addresses += ((ids.same_page(url), group) for url in source.item.urls)
            if "doi" in group.ids:
                addresses.append((ids.same_page(group.ids["doi"]), group))
        places = {address for address, _ in addresses if "#" in address}
        places_in_page = Counter(map(links.without_place, places))
        sharing = defaultdict(list)
        for address, group in addresses:
            page = links.without_place(address)
            sharing[address if places_in_page[page] > 1 else page].append(group)
        for groups in sharing.values():
            self._join_all(groups)

    def join_by_title(self) -> None:
        """A distinctive title joins groups, unless two of them have different links and no id."""
        sharing = defaultdict(list)
        linked = set()
        for group in self.all:
            for source in group.sources:
                sharing[name_key(source.item.title)].append((source.item.title, group))
                if source.item.urls and not group.ids:
                    linked.add(group)
        for titled in sharing.values():
            groups = [group for title, group in titled if len(titled) > 1 and is_distinctive(title)]
            if groups and len(linked.intersection(groups)) < 2:
                self._join_all(groups)

    def _join_all(self, groups: Iterable[_SourceGroup]) -> None:
        """Join groups that share a name, unless several arXiv papers have that name."""
        first, *others = dict.fromkeys(group.current for group in groups)
        if others and sum("arxiv" in group.ids for group in (first, *others)) < 2:
            for other in others:
                self.join(first, other)

    def join_references(self) -> None:
        """Join a repository or a post to its paper, and a brief's item to the one that it cites."""
        sources: list[Source] = []
        homes: dict[int, _SourceGroup] = {}
        for group in self.all:
            sources += group.sources
            homes |= dict.fromkeys(map(id, group.sources), group)
        for target, source in _references(sources):
            group, other = homes[id(target)].current, homes[id(source)].current
            if group is not other and not other.ids:
                self.referring.update(map(id, other.sources))
                self.join(group, other)


def merge(sources: Sequence[Source], cards: Mapping[str, Card]) -> list[Candidate]:
    """One candidate for each thing: equal ids merge, then equal URLs, then equal long titles."""
    groups, owning_several = _SourceGroups(), []
    for source in sources:
        if owns_several(source.item):
            owning_several.append(source)
        else:
            groups.add(source)
    groups.join_by_page()
    groups.join_by_title()
    groups.join_references()

    # An item with several ids never joins their groups: it becomes a source of each. Those of its
    # ids that have no group make one together, which later items share.
    bundles: dict[_SourceGroup, list[str]] = defaultdict(list)
    for source in owning_several:
        bundle = _SourceGroup()
        for identifier in source.item.ids:
            group = groups.by_id.setdefault(identifier, bundle)
            if group is bundle:
                bundles[bundle].append(identifier)
            if not group.sources or group.sources[-1] is not source:
                group.sources.append(source)

    candidates = [_of_one_work(group, groups.referring, cards) for group in groups.all]
    for bundle, identifiers in bundles.items():
        candidates.append(_of_several_works(identifiers, best_first(bundle.sources), cards))
    return with_unique_keys(candidates)


def owns_several(item: Item) -> bool:
    """An arXiv id with a DOI is one paper; any other two ids are two things."""
    return len(item.ids) > 1 and sorted(map(ids.kind, item.ids)) != ["arxiv", "doi"]


def best_first(sources: Iterable[Source]) -> tuple[Source, ...]:
    """First-hand write-ups before one-liners, cards, other briefs and rejects."""

    def order(source: Source) -> tuple[object, ...]:
        item = source.item
        return (
            item.author_verdict == AuthorVerdict.REJECTED,
            owns_several(item),
            not source.is_evidence,
            _BEST_FIRST.index(item.author_verdict),
            # A crawler's abstract may have more lines of one kind than a note has.
            not (source.opening and source.author) or source.path.endswith((".json", ".jsonl")),
            -len(source.opening),
            item.text.startswith("|"),  # a row of a table is a one-liner
        )

    return tuple(sorted(sources, key=order))


def _of_one_work(group: _SourceGroup, referring: set[int], cards: Mapping[str, Card]) -> Candidate:
    sources = best_first(group.sources)
    identifiers = tuple(sorted(group.ids.values(), key=lambda key: ids.kind(key) != "arxiv"))
    card = next(filter(None, map(cards.get, identifiers)), None)
    titles: list[str] = []
    spelled: list[str] = []
    # The work keeps its own title and link, so what only stands for it comes last.
    for source in sorted(sources, key=lambda source: id(source) in referring):
        if not owns_several(source.item):
            titles += (source.item.title, *source.item.other_titles)
            spelled += source.item.links
    if card and card.title:
        titles.append(card.title)
    # An item may be no more than an id, while its card or another note knows the title.
    named = [title for title in titles if title and (" " in title or not ids.parse(title))]
    title, *other_titles = dict.fromkeys(named or titles)
    own = {url for source in sources for url in source.item.urls}
    shared = tuple(url for url in ids.pages(spelled) if url not in own)
    work = Work(title, identifiers, ids.distinct_links(spelled), tuple(other_titles), card, shared)
    return Candidate(key_of(work), title, (work,), sources)


def _of_several_works(
    identifiers: list[str], sources: tuple[Source, ...], cards: Mapping[str, Card]
) -> Candidate:
    item, names = sources[0].item, dict[str, str]()
    for source in reversed(sources):
        names.update(source.item.names)
    works = []
    for identifier in identifiers:
        card = cards.get(identifier)
        titles = list(filter(None, (names.get(identifier), card.title if card else "")))
        title, *other_titles = titles or [item.title]
        works.append(Work(title, (identifier,), (), tuple(other_titles), card))
    title = item.title if len(identifiers) == len(item.ids) else joined_titles(works)
    return Candidate(identifiers[0], title, tuple(works), sources)


def joined_titles(works: Iterable[Work]) -> str:
    return " + ".join(dict.fromkeys(work.title for work in works))


def key_of(work: Work) -> str:
    """Its id, else a short digest that stays the same while its link or title does."""
    if work.ids:
        return work.ids[0]
    return "c" + digest(ids.same_page(work.urls[0]) if work.urls else name_key(work.title))


def arxiv_ids(candidate: Candidate) -> set[str]:
    return {work.arxiv for work in candidate.works if work.arxiv}


def with_unique_keys(candidates: Iterable[Candidate], taken: Iterable[str] = ()) -> list[Candidate]:
    """The candidates, with a number after each key that was in use before it."""
    used = dict.fromkeys(taken, 1)
    unique = []
    for candidate in candidates:
        key = candidate.key
        while key in used:
            used[candidate.key] += 1
            key = f"{candidate.key}-{used[candidate.key]}"
        used[key] = 1
        unique.append(candidate if key == candidate.key else replace(candidate, key=key))
    return unique


def _references(sources: Sequence[Source]) -> Iterator[tuple[Source, Source]]:
    """Pairs of an item, and one without an id that plainly stands for it."""
    papers: dict[str, list[Source]] = defaultdict(list)
    numbered: dict[tuple[str, str], list[Source]] = defaultdict(list)
    for source in sources:
        if source.item.ids:
            for name in _paper_names(source.item):
                papers[name].append(source)
        if source.item.label:
            number = "".join(filter(str.isdecimal, fold(source.item.label)))
            numbered[fold(source.path.rpartition("/")[2]), number].append(source)
    for source in sources:
        if source.item.ids:
            continue
        for name in _referring_names(source.item):
            named = papers.get(name, [])
            is_one_paper = len({paper.item.ids[0] for paper in named}) == 1
            if is_one_paper and all(_may_stand_for(source.item, paper.item) for paper in named):
                yield named[0], source
                break
        if source.brief_of and not source.item.urls:
            cited = _NOTE_AND_NUMBER.findall(fold(source.item.origin))
            if len(cited) == 1 and len(numbered[cited[0]]) == 1:
                yield numbered[cited[0]][0], source


def _names_one_work(word: str) -> bool:
    """Whether a word is coined, and no bare abbreviation: `Medusa` and `SAC` name many works."""
    return is_coined(word.replace(".", "")) and not (word.isalpha() and word.isupper())


def _paper_names(paper: Item) -> Iterator[str]:
    """The address of its code, and its name if that is its alone."""
    yield from map(ids.same_page, ids.pages([paper.code] if paper.code else []))
    if _names_one_work(name := split_title(paper.title)[0]):
        yield name_key(name)


def _referring_names(item: Item) -> list[str]:
    """A repository's address and name, or the name that a post's title begins with."""
    for url in item.urls:
        if repository := _REPOSITORY.search(url):
            return [ids.same_page(url), name_key(repository[1])]
    opening = "".join(latin_words(item.title)[:1])
    is_name = item.title.startswith(opening) and _names_one_work(opening)
    return [name_key(opening)] if is_name else []


def _may_stand_for(item: Item, paper: Item) -> bool:
    """Whether an item that has a paper's name is about that paper.

    A repository is, unless the paper's code is elsewhere. A post must cite the paper or be called
    by its name alone, since `vLLM: sleep mode` is news of its own.
    """
    if any(map(_REPOSITORY.search, item.urls)):
        code = ids.pages([paper.code] if paper.code else [])
        return set(map(ids.same_page, code)) <= set(map(ids.same_page, item.urls))
    return bool(set(item.cited) & set(paper.ids)) or _names_one_work(item.title)
