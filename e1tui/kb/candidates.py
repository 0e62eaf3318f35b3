"""A candidate: everything that tonight's notes and cards say about one thing.

The app unpickles thousands of these as it opens, which slots would make slower.
"""

from __future__ import annotations

import datetime as dt
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from e1tui.kb.notes.model import AuthorVerdict, Card, Item, Quote, by_sentence
from e1tui.text import ids
from e1tui.text.names import short_name
from e1tui.text.strings import name_key, safe


@dataclass(frozen=True)
class Source:
    """An item, with the note or card that it comes from."""

    path: str
    author: str  # empty for a card
    item: Item
    date: dt.date | None = None
    time: dt.time | None = None
    brief_of: str | None = None  # the topic, if the note is an E1 brief

    @property
    def is_evidence(self) -> bool:
        """Whether an author reports it first-hand. Briefs and cards only repeat notes."""
        return (
            bool(self.author)
            and self.brief_of is None
            and self.item.author_verdict != AuthorVerdict.REJECTED
        )

    @property
    def quotes(self) -> tuple[Quote, ...]:
        """What it says of the work. A card, and an item that format 1 stored, have only points."""
        sentences = []
        for quote in self.item.quotes or [Quote(text, self.item.line) for text in self.item.points]:
            sentences += by_sentence(quote._replace(path=self.path))
        return tuple(sentences)

    @property
    def opening(self) -> Sequence[str]:
        """Its first lines, which cost nothing to get. A card and a stored item have only points."""
        return self.item.opening if self.item.text else self.item.points[:3]

    @property
    def fingerprint(self) -> str:
        """Identifies the source, also after its note is renamed or its lines move. Is stored."""
        return digest(safe(self.author), str(self.date), name_key(self.item.title))


@dataclass(frozen=True)
class Work:
    """One paper, post or release: what one entry of a living doc stands for."""

    title: str
    ids: tuple[str, ...] = ()  # several only if they name the same work, as an arXiv id and a DOI
    links: tuple[str, ...] = ()  # as its sources spell them, one for each page
    other_titles: tuple[str, ...] = ()
    card: Card | None = None
    shared: tuple[str, ...] = ()  # the normal forms of those links that other works have too

    @cached_property
    def urls(self) -> tuple[str, ...]:
        """The normal forms of its links, without front pages and shared ones. For comparing."""
        return tuple(url for url in ids.pages(self.links) if url not in self.shared)

    @property
    def identifiers(self) -> tuple[str, ...]:
        """Its ids and its normal links."""
        return (*self.ids, *self.urls)

    @property
    def link(self) -> str | None:
        """The link to show or write: a front page only if it has no other."""
        return min(self.links, key=lambda link: not ids.pages([link]), default=None)

    @property
    def titles(self) -> tuple[str, ...]:
        return (self.title, *self.other_titles)

    @property
    def name(self) -> str:
        """What to call it in a list: `LMCache` for `LMCache: a KV cache layer`."""
        return short_name(self.title)

    @property
    def arxiv(self) -> str | None:
        return next(iter(ids.on_arxiv(self.ids)), None)

    @property
    def aliases(self) -> frozenset[str]:
        """Its ids, normal links and title keys, by which another evening recognises it."""
        return frozenset((*self.identifiers, *filter(None, map(name_key, self.titles))))


@dataclass(frozen=True)
class Candidate:
    """What the curator gives one verdict to."""

    key: str
    title: str
    works: tuple[Work, ...]  # several in a bundle, or where one item owns several ids
    sources: tuple[Source, ...] = ()  # the most informative first

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(identifier for work in self.works for identifier in work.ids)

    @property
    def links(self) -> tuple[str, ...]:
        return tuple(link for work in self.works for link in work.links)

    @property
    def urls(self) -> tuple[str, ...]:
        return tuple(url for work in self.works for url in work.urls)

    @property
    def identifiers(self) -> tuple[str, ...]:
        return (*self.ids, *self.urls)

    @property
    def titles(self) -> tuple[str, ...]:
        """Its own title, and every title of its works."""
        return (self.title, *(title for work in self.works for title in work.titles))

    @property
    def card(self) -> Card | None:
        return next((work.card for work in self.works if work.card), None)

    @property
    def authors(self) -> tuple[str, ...]:
        """The different people who bring evidence for it."""
        return tuple(dict.fromkeys(source.author for source in self.sources if source.is_evidence))

    @property
    def dropped(self) -> bool:
        """Whether every source lists it as a reject."""
        return {source.item.author_verdict for source in self.sources} == {AuthorVerdict.REJECTED}

    @property
    def points(self) -> Sequence[str]:
        return next((source.item.points for source in self.sources if source.item.points), ())

    @property
    def opening(self) -> Sequence[str]:
        return next(filter(None, (source.opening for source in self.sources)), ())

    @property
    def rating(self) -> int | None:
        return max(filter(None, (source.item.rating for source in self.sources)), default=None)

    @property
    def votes(self) -> int | None:
        return max(filter(None, (source.item.votes for source in self.sources)), default=None)

    @property
    def aliases(self) -> frozenset[str]:
        return frozenset().union(*(work.aliases for work in self.works))

    def also_called(self, title: str) -> Candidate:
        """Add a title by which the doc or a flag may know it, such as the curator's own."""
        [work, *others] = self.works
        if others or title in work.titles:
            return self
        return replace(self, works=(replace(work, other_titles=(*work.other_titles, title)),))


def digest(*texts: object) -> str:
    """A short hash of some texts. Stored keys are made of it, so it must never change."""
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:8]
