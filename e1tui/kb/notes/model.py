"""What the readers give: a note with its items, a card, the work queue.

The app unpickles thousands of these as it opens, which slots would make slower.
"""

from __future__ import annotations

import datetime as dt
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from e1tui.text import sentences
from e1tui.text.ids import pages
from e1tui.text.words import WORDS, word_list

T = TypeVar("T")


class AuthorVerdict(StrEnum):
    """What a note's author makes of an item, best first."""

    LISTED = "listed"
    UNVERIFIED = "unverified"  # 待定
    LOW = "low"  # written up, but ranked as skippable
    REJECTED = "rejected"


class Says(IntEnum):
    """What kind of thing a line of a write-up says, the most telling first. Is stored."""

    FINDING = 0  # under 要点, Results or the like
    GIST = 1  # TLDR
    SUMMARY = 2
    TEXT = 3  # under no label that tells
    COMMENT = 4  # the author's own view
    BACKGROUND = 5


class Quote(NamedTuple):
    """A line of a note, a sentence of a long one, or a row of a table, as a key point."""

    text: str  # plain and on one line; of a row, each cell after its column's name
    line: int = 0
    depth: int = 0  # under how many lead-ins it stands
    says: Says = Says.TEXT
    head: tuple[str, ...] = ()  # of a row, the names of the table's columns
    cells: tuple[str, ...] = ()
    path: str = ""  # set once it leaves its note; a typed point has none


class Doubt(NamedTuple):
    """A doubt that a source raises itself."""

    text: str
    line: int
    action: str = ""
    priority: str = ""  # `P0`, `P1` or `P2`, if the source gives one
    path: str = ""  # set once it leaves its note
    drafted_by: str = ""  # the model that found it, or gave it its action


class NoteLine(NamedTuple):
    number: int
    text: str  # as it is written
    quotes: tuple[Quote, ...] = ()  # its own, then those that it leads; none for a blank line


@dataclass(frozen=True)
class Item:
    """One thing that a note reports. Every text but `text` is plain, safe and on one line."""

    line: int
    end: int
    title: str
    other_titles: tuple[str, ...] = ()  # such as the original of a translated title
    ids: tuple[str, ...] = ()  # its own
    links: tuple[str, ...] = ()  # its own, as the note spells them
    cited: tuple[str, ...] = ()  # ids and URLs that it only refers to
    names: tuple[tuple[str, str], ...] = ()  # (id, name), where it owns several ids
    opening: tuple[str, ...] = ()  # the first lines of its summary, or else of its text
    # These three are worked out when first read, so what runs on every row takes `opening`.
    points: Sequence[str] = ()  # the texts of its most telling quotes
    quotes: Sequence[Quote] = ()  # all that it says of the work
    doubts: Sequence[Doubt] = ()
    text: str = ""  # lines `line` to `end`, as written
    label: str = ""  # its number in the note: `2`, `②`, `§3`
    author_verdict: AuthorVerdict = AuthorVerdict.LISTED
    origin: str = ""  # 来源
    suggested: str = ""  # 建议归入
    credibility: int | None = None  # 1-5
    credibility_reason: str = ""
    rating: int | None = None  # 1-5
    rating_cap: int | None = None  # 评级上限, the item's or its note's
    cap_passage: tuple[int, str] | None = None  # the line that states that cap, and its text
    votes: int | None = None
    authors: str = ""
    published: str = ""  # `2026`, `2026-09` or `2026-09-16`
    venue: str = ""
    code: str = ""  # the link to its code
    project: str = ""  # the link to its project page
    summary: str = ""  # its one-line summary or abstract, where the note labels one
    is_replacement: bool = False  # arXiv announces it as a new version of an earlier paper
    withdrawal: str = ""  # what its record on arXiv says of one

    @cached_property
    def urls(self) -> tuple[str, ...]:
        """The normal forms of its links, without front pages and shared ones. For comparing."""
        return tuple(url for url in pages(self.links) if url not in self.cited)


class Why(StrEnum):
    """Why a part of a note is in no item."""

    LOST = "lost"  # it looks like an item's, so the note may be misread
    OWN = "own"  # as in its header, its footer or its search scope
    WITHDRAWN = "withdrawn"  # struck out, in a comment, or in a model's thinking
    UNREAD = "unread"  # as in a code block
    NO_WORK = "no work"  # a headed block that names none


class Stray(NamedTuple):
    """An id or a link that no item owns or cites, or a heading that is in none and has none."""

    line: int
    name: str
    why: Why

    @property
    def is_lost(self) -> bool:
        return self.why is Why.LOST


@dataclass(frozen=True)
class Note:
    path: str  # as `KnowledgeBase.relative` gives it
    author: str
    date: dt.date
    time: dt.time | None = None
    title: str = ""
    items: tuple[Item, ...] = ()
    doubts: tuple[Doubt, ...] = ()  # those that are about none of its items
    brief_of: str | None = None  # the topic, if this note is an E1 brief
    warnings: tuple[str, ...] = ()  # each begins `line N: `
    error: str | None = None  # why it could not be read
    strays: tuple[Stray, ...] = ()
    misread: tuple[str, ...] = ()  # the signs that it may be misread; each begins `line N: `
    post: Item | None = None  # the one post that its items are parts of


@dataclass(frozen=True)
class Card:
    path: str  # as `KnowledgeBase.relative` gives it
    number: int | None = None
    id: str | None = None
    title: str = ""
    main_class: str | None = None  # 主分类
    other_classes: tuple[str, ...] = ()  # 副分类
    form: str = ""  # 形态
    origin: str = ""  # 来源
    added: dt.datetime | None = None  # 入库
    tldr: str = ""
    warnings: tuple[str, ...] = ()  # each begins `line N: `
    error: str | None = None  # why it could not be read


@dataclass(frozen=True)
class WorkQueue:
    path: str  # as `KnowledgeBase.relative` gives it
    time: dt.datetime | None = None  # when it says that it was generated
    counters: tuple[str, ...] = ()  # such as `待建卡 0`
    ids: tuple[str, ...] = ()  # the papers to read
    error: str | None = None  # why it could not be read


def by_sentence(quote: Quote) -> list[Quote]:
    """A long quote as its sentences. In an abstract, background precedes `We propose`."""
    texts = [quote.text] if quote.cells else sentences.in_pieces(quote.text)
    quotes = [quote._replace(text=text) for text in texts]
    claims = word_list(WORDS["abstract_claims"])
    for place, text in enumerate(texts if quote.says in (Says.SUMMARY, Says.TEXT) else ()):
        if place and claims.search(text):
            background = [earlier._replace(says=Says.BACKGROUND) for earlier in quotes[:place]]
            return background + quotes[place:]
        if claims.search(text):
            break
    return quotes


class Packed:
    """A value that stays bytes when it is unpickled, until it is needed."""

    __slots__ = ("_pickled", "_value")

    def __init__(self, value: object, pickled: bytes = b"") -> None:
        self._value, self._pickled = value, pickled

    def __reduce__(self) -> tuple[object, ...]:
        self._pickled = self._pickled or pickle.dumps(self._value)
        return Packed, (None, self._pickled)

    def unpacked(self) -> object:
        if self._value is None:
            self._value = pickle.loads(self._pickled)
        return self._value


class Deferred(Sequence[T]):
    """The tuple in an attribute of a packed value. It compares and prints as that tuple."""

    __slots__ = ("_attribute", "_packed")

    def __init__(self, packed: Packed, attribute: str) -> None:
        self._packed, self._attribute = packed, attribute

    def __reduce__(self) -> tuple[object, ...]:
        return Deferred, (self._packed, self._attribute)

    @property
    def _values(self) -> tuple[T, ...]:
        values: tuple[T, ...] = getattr(self._packed.unpacked(), self._attribute)
        return values

    def __getitem__(self, index: Any) -> Any:
        return self._values[index]

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[T]:
        return iter(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == other

    def __hash__(self) -> int:
        return hash(self._values)

    def __repr__(self) -> str:
        return repr(self._values)
