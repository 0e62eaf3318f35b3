"""Tonight's items and cards, merged into candidates."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from e1tui.kb.candidates import Candidate, Source, Work, digest
from e1tui.kb.notes.model import AuthorVerdict, Card, Item, Note
from e1tui.text import ids, links
from e1tui.text.names import is_distinctive, split_title
from e1tui.text.strings import fold, name_key

_BEST_FIRST = tuple(AuthorVerdict)


def sources_of(notes: Iterable[Note], cards: Iterable[Card], topic: str) -> list[Source]:
    """Every item of the notes and every card. The topic's own briefs are never a source."""
    sources = [
        Source(note.path, note.author, item, note.date, note.time, note.brief_of)
        for note in notes
        if note.brief_of != topic
        for item in note.items
    ]
    for card in cards:
        title = card.title or (ids.spell(card.id) if card.id else card.path.rpartition("/")[2])
        own = (card.id,) if card.id else ()
        item = Item(1, 1, title, ids=own, points=(card.tldr,) if card.tldr else ())
        sources.append(Source(card.path, "", item, card.added.date() if card.added else None))
    return sources


@dataclass(eq=False)
class _SourceGroup:
    """The sources that are about one work."""

    sources: list[Source] = field(default_factory=list)
    ids: dict[str, str] = field(default_factory=dict)  # by kind: at most one arXiv id, one DOI, …
    joined_into: _SourceGroup | None = None
    referring: list[Source] = field(default_factory=list)  # those that only stand for the work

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
        claimed = [*other.ids.items(), *_claimed_arxiv(other)]
        if group is other or any(group.ids.get(kind, found) != found for kind, found in claimed):
            return
        group.sources += other.sources
        group.referring += other.referring
        group.ids |= other.ids
        self.by_id |= dict.fromkeys(other.ids.values(), group)
        del self.all[other]
        other.joined_into = group

    def join_equal(self, names: Mapping[_SourceGroup, Iterable[str]]) -> None:
        """Join the groups that share a name, unless several arXiv papers have that name."""
        sharing: dict[str, list[_SourceGroup]] = {}
        for group, own in names.items():
            for name in dict.fromkeys(own):
                sharing.setdefault(name, []).append(group)
        for groups in sharing.values():
            present = list(dict.fromkeys(group.current for group in groups))
            if sum("arxiv" in group.ids for group in present) > 1:
                continue
            for other in present[1:]:
                self.join(present[0], other)

    def join_references(self) -> None:
        """Join a repository or a post to its paper, and a brief's item to the one that it cites."""
        homes = {id(source): group for group in self.all for source in group.sources}
        for target, source in references([one for group in self.all for one in group.sources]):
            group, other = homes[id(target)].current, homes[id(source)].current
            if group is not other and not other.ids:
                other.referring = other.sources
                self.join(group, other)


def _claimed_arxiv(group: _SourceGroup) -> list[tuple[str, str]]:
    """The first arXiv id that its sources give, which another group may have as its own."""
    own = (found for source in group.sources for found in source.item.ids)
    return [("arxiv", found) for found in own if ids.kind(found) == "arxiv"][:1]


def merge(sources: Sequence[Source], cards: Mapping[str, Card]) -> list[Candidate]:
    """One candidate for each thing: equal ids merge, then equal URLs, then equal long titles."""
    groups = _SourceGroups()
    for source in sources:
        if not owns_several(source.item):
            groups.add(source)
    groups.join_equal(_pages(groups.all))
    groups.join_equal(_titles(groups.all))
    groups.join_references()

    # An item with several ids never joins their groups: it becomes a source of each. Those of its
    # ids that have no group make one candidate together, keyed by the first (their home).
    together: dict[str, list[Source]] = {}
    homes: dict[str, str] = {}
    for source in sources:
        if owns_several(source.item):
            own = source.item.ids
            for group in dict.fromkeys(groups.by_id[i] for i in own if i in groups.by_id):
                group.sources.append(source)
            rest = [identifier for identifier in own if identifier not in groups.by_id]
            first_new = next((identifier for identifier in rest if identifier not in homes), "")
            for home in dict.fromkeys(homes.setdefault(i, first_new) for i in rest):
                together.setdefault(home, []).append(source)
    members: dict[str, list[str]] = {}
    for identifier, home in homes.items():
        members.setdefault(home, []).append(identifier)

    candidates = [_of_one_work(group, cards) for group in groups.all]
    candidates += [
        _of_several_works(members[home], found, cards) for home, found in together.items()
    ]
    return with_unique_keys(candidates)


def owns_several(item: Item) -> bool:
    """An arXiv id with a DOI is one paper; any other two ids are two things."""
    return len(item.ids) > 1 and sorted(map(ids.kind, item.ids)) != ["arxiv", "doi"]


def _pages(groups: Iterable[_SourceGroup]) -> dict[_SourceGroup, list[str]]:
    """Each group's pages. Where sources link to several places in one page, each is a thing."""
    urls = {
        group: [ids.same_page(url) for one in group.sources for url in one.item.urls]
        + [ids.same_page(doi) for kind, doi in group.ids.items() if kind == "doi"]
        for group in groups
    }
    placed = {url for own in urls.values() for url in own if "#" in url}
    places = Counter(map(links.without_place, placed))
    return {
        group: [url if places[page := links.without_place(url)] > 1 else page for url in own]
        for group, own in urls.items()
    }


def _titles(groups: Iterable[_SourceGroup]) -> dict[_SourceGroup, list[str]]:
    """Each group's distinctive titles, except those that two differently linked groups share."""
    titles = {
        group: [name_key(s.item.title) for s in group.sources if is_distinctive(s.item.title)]
        for group in groups
    }
    linked: dict[str, set[_SourceGroup]] = {}
    for group, keys in titles.items():
        if not group.ids and any(source.item.urls for source in group.sources):
            for key in keys:
                linked.setdefault(key, set()).add(group)
    return {
        group: [key for key in keys if len(linked.get(key, ())) < 2]
        for group, keys in titles.items()
    }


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
        )

    return tuple(sorted(sources, key=order))


def _of_one_work(group: _SourceGroup, cards: Mapping[str, Card]) -> Candidate:
    sources = best_first(group.sources)
    items = [source.item for source in sources if not owns_several(source.item)]
    # The work keeps its own title and link.
    items.sort(key=lambda item: any(item is source.item for source in group.referring))
    own = tuple(sorted(group.ids.values(), key=lambda found: ids.kind(found) != "arxiv"))
    card = next((cards[identifier] for identifier in own if identifier in cards), None)
    titles = [title for item in items for title in (item.title, *item.other_titles)]
    titles += [card.title] if card and card.title else []
    # An item may be no more than an id, while its card or another note knows the title.
    named = [title for title in titles if not _is_only_an_id(title)] or titles
    spelled = ids.distinct_links(link for item in items for link in item.links)
    work = Work(named[0], own, spelled, tuple(dict.fromkeys(named))[1:], card)
    return Candidate(key_of(work), work.title, (work,), sources)


def _is_only_an_id(title: str) -> bool:
    return not title or (len(title.split()) == 1 and ids.parse(title) is not None)


def _of_several_works(own: list[str], found: list[Source], cards: Mapping[str, Card]) -> Candidate:
    sources = best_first(found)
    names = dict(pair for source in reversed(sources) for pair in source.item.names)
    whole = len(own) == len(sources[0].item.ids)
    works = []
    for identifier in own:
        card = cards.get(identifier)
        titles = [title for title in (names.get(identifier), card and card.title) if title]
        title = titles[0] if titles else sources[0].item.title
        works.append(Work(title, (identifier,), (), tuple(titles[1:]), card))
    title = sources[0].item.title if whole else " + ".join(dict.fromkeys(w.title for w in works))
    return Candidate(own[0], title, tuple(works), sources)


def key_of(work: Work) -> str:
    """Its id, else a short digest that stays the same while its link or title does."""
    if work.ids:
        return work.ids[0]
    return "c" + digest(ids.same_page(work.urls[0]) if work.urls else name_key(work.title))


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
