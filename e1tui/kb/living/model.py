"""The parts of a living doc."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from e1tui.kb.living.presence import Fit, Status

Language = Literal["zh", "en"]

WARNING, CROSS_REFERENCE = NOTE_SIGNS = "⚠", "↪"  # these open a note, which only mentions works


class SectionRole(StrEnum):
    """What a section is for. Only a `TOPIC` section takes new entries."""

    TOPIC = auto()
    OVERVIEW = auto()
    ABOUT = auto()  # about the doc itself: contents, licence, citation
    NEWS = auto()
    IDS = auto()
    AGREEMENT = auto()
    DISPUTE = auto()
    QUESTION = auto()
    TREND = auto()


class PassageKind(StrEnum):
    ITEM = auto()
    ROW = auto()
    PARAGRAPH = auto()
    HEADING = auto()
    ASIDE = auto()  # code, a comment, a table's head, a definition or a footnote: never an entry


# A doc has tens of thousands of passages and entries, and tuples unpickle many times faster.
class Passage(NamedTuple):
    """The lines of one list item, table row, paragraph or heading, and what surrounds them."""

    kind: PassageKind
    line: int
    end: int  # its last line
    last: int  # the last line of what is nested in it
    section: int = 0  # its place in the doc's outline
    status: Status = "anchored"  # of a clause that has no marker of its own
    adjacent: bool = False
    depth: int = 0  # of a list item
    head: int = 0  # the first line of its table or list; its own, if it is a paper's heading
    title_column: int = -1  # in a table whose head names one

    @property
    def is_paper(self) -> bool:
        """Whether it is a heading that stands for one work, whose block runs to `last`."""
        return self.kind is PassageKind.HEADING and bool(self.head)


def source_of(passage: Passage, lines: Sequence[str]) -> str:
    return "\n".join(lines[passage.line - 1 : passage.end])


class Entry(NamedTuple):
    """One thing that a section lists: a bullet, a row, a paper's heading or a link of a chain.

    Running text and notes are read into the same record, without a title.
    """

    line: int
    title: str
    text: str  # the whole clause, plain
    ids: tuple[str, ...] = ()
    status: Status = "anchored"
    adjacent: bool = False
    urls: tuple[str, ...] = ()
    passage: Passage = Passage(PassageKind.ITEM, 0, 0, 0)
    start: int = 0  # in the source of its passage, without separators and the notes around it
    stop: int = 0
    tag: str = ""  # a short name in square brackets before the title
    chain: int = 0  # which of its passage's chains it is a link of, from 1
    link_stop: int = 0  # of a link, before what is said of the whole chain

    @property
    def is_cited(self) -> bool:
        """Whether it has an id or a link."""
        return bool(self.ids or self.urls)


@dataclass(frozen=True, slots=True)
class Section:
    key: str  # names this section in later versions of the doc, wherever its lines have moved
    heading: str  # plain, and with its whole number: `§1.(3) KV Cache`
    line: int
    end: int  # the last line before the next heading of any level
    level: int
    number: str = ""  # `§1.(3)`
    trail: tuple[str, ...] = ()  # the headings above it, outermost first
    target: bool = True  # whether it may be suggested for a new entry
    entries: tuple[Entry, ...] = ()  # its own, not its subsections'
    role: SectionRole = SectionRole.TOPIC


@dataclass(frozen=True, slots=True)
class Version:
    label: str  # `v3.34`
    line: int
    time: dt.datetime | None = None
    column: int = 0  # where the label starts


@dataclass(frozen=True, slots=True)
class Counter:
    """One figure of `arXiv/CVE/DOI/URL 311/36/13/448`."""

    name: str
    value: int
    line: int
    start: int
    stop: int


@dataclass(frozen=True, slots=True)
class LedgerItem:
    """A numbered agreement (C), dispute (D), question (O, P0) or trend (T)."""

    series: str
    number: int
    text: str  # empty where only the number is named, as in `D1-D146`
    passage: Passage

    @property
    def label(self) -> str:
        return label_of(self.series, self.number)


def label_of(series: str, number: int) -> str:
    return f"{series}{' #' if series[0] == 'P' else ''}{number}"


class WrittenEntry(NamedTuple):
    """An entry as the doc spells it: what a revision starts from, and what it replaces."""

    start: int  # from the start of its passage
    stop: int
    text: str
    is_whole: bool  # whether it is whole lines, and not a link or a clause within one


class Naming(NamedTuple):
    """A stretch of a free text that spells the name of an entry."""

    start: int
    stop: int
    key: str  # of the name
    entries: tuple[Entry, ...]  # those of that name, in the doc's order


# Where a name or an id stands: the clause's place in `Body.clauses`, the fit, and False if the
# clause only mentions the name. A plain tuple is quicker to make and to load than a named one.
Occurrence = tuple[int, Fit, bool]


@dataclass(frozen=True, slots=True)
class Body:
    """The text of a doc as clauses, with two tables to find them."""

    passages: list[Passage] = field(default_factory=list)
    clauses: list[Entry] = field(default_factory=list)
    id_lists: list[Passage] = field(default_factory=list)  # those that hold nothing but ids
    pages: set[str] = field(default_factory=set)  # that its wiki links lead to, in lower case
    ids: dict[str, list[Occurrence]] = field(default_factory=dict)  # by `page_key`
    names: dict[str, list[Occurrence]] = field(default_factory=dict)  # by `key_of`
