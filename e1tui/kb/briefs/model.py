"""The parts of an E1 brief. Lines count from 1, and `end` is the last line that is not blank.

Texts are plain, and the same for a Markdown brief as for its copy in plain text: code has lost its
backticks, and a link to a paper is followed by the paper's id.
"""

from __future__ import annotations

import dataclasses
import datetime as dt
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from operator import attrgetter
from typing import Literal, NamedTuple

from e1tui.text import ids, lists
from e1tui.text.excerpts import CLAUSE, PHRASE, Excerpt
from e1tui.text.inline import Inline, Reference
from e1tui.text.strings import labelled
from e1tui.text.words import WordList, Words, word_list

LineKind = Literal["text", "heading", "item", "row"]
PartRole = Literal[
    "summary", "sources", "increments", "flags", "ids", "relation", "handoff", "other"
]


@dataclass(frozen=True, slots=True)
class BriefField:
    """A labelled field of an increment or a flag, without its label."""

    text: str  # one line for each line of the file that is not blank
    line: int
    end: int
    label: str = dataclasses.field(compare=False)  # what opens the first line
    lines: Sequence[BriefLine] = dataclasses.field(compare=False, repr=False)

    @property
    def verbatim(self) -> tuple[str, ...]:
        """Its lines for quoting: they keep their backticks, and no id is added."""
        first, *rest = self._plain_lines()
        first = first if first.startswith(self.label) else self.lines[0].shown
        return tuple(filter(None, [first.removeprefix(self.label), *rest]))

    def _plain_lines(self) -> Iterator[str]:
        """A table gives a line for each row, in which a cell follows its column's name."""
        head: list[str] = []
        for line, below in zip_longest(self.lines, self.lines[1:]):
            cells = [cell.plain() for cell in line.markup]
            if not line.cells:
                head = []
                yield cells[0]
            elif head:
                named = zip(head[1:], cells[1:], strict=False)
                yield labelled(cells[0], " · ".join(f"{name} {cell}" for name, cell in named))
            elif below and below.cells:
                head = cells
            else:
                yield line.shown

    @property
    def points(self) -> list[str]:
        """The items of its list, verbatim, also where plain text has run them into one line."""
        points = []
        for line in self.verbatim:
            points += lists.text_of(line).split(" - ") if line.startswith("- ") else [line]
        return points

    @property
    def references(self) -> list[Reference]:
        """The ids and links in it, in order. Their positions are those in their own markup."""
        references: list[Reference] = []
        for line in self.lines:
            for piece in line.markup:
                references += piece.references
        return references


@dataclass(frozen=True)
class BriefEntry:
    """An increment or a flag."""

    number: int
    line: int
    end: int
    lines: Sequence[BriefLine] = dataclasses.field(compare=False, repr=False)
    fields: Mapping[str, BriefField] = dataclasses.field(hash=False)

    def lines_of(self, *fields: str) -> list[BriefLine]:
        return [line for line in self.lines if line.field in fields]

    def ids_in(self, *fields: str) -> set[str]:
        """The ids in some of its fields, or else in all its lines."""
        lines = self.lines_of(*fields) if fields else self.lines
        return {occurrence.id for line in lines for occurrence in line.occurrences}


@dataclass(frozen=True)
class BriefIncrement(BriefEntry):
    heading: BriefField  # all that follows the number
    name: str  # the title without the brackets that end it
    remark: str  # what those brackets hold: its status, kind and importance

    @property
    def title(self) -> str:
        return self.heading.text

    @cached_property
    def own_ids(self) -> list[str]:
        """The ids that it is about, not those that it remarks on."""
        texts = (line.whole.unbracketed().kept() for line in self.lines_of("ids"))
        return ids.find_ids(" ".join(text.partition(";")[0] for text in texts))


@dataclass(frozen=True)
class BriefFlag(BriefEntry):
    title: str  # without the brackets that give its state
    text: str
    action: str  # without the brackets that give its priority
    priority: str | None
    deadline: dt.date | None
    carried: bool
    closed: bool
    block: bool
    raised: dt.date | None  # of one that is carried over
    exported_as: str | None  # `F3`, in a brief that e1tui wrote


@dataclass(frozen=True, slots=True)
class PaperRow:
    """A row of one of the brief's tables of papers."""

    table: int  # the line of the table's header
    id: str  # "" if it gives none
    title: str
    facts: Mapping[str, str]  # those of `card`, `class` and `form` that it gives


@dataclass(eq=False)
class BriefLine:
    """A line that shows some text. The parser then fills in its place, from `role` on."""

    number: int
    source: str
    markup: Sequence[Inline]  # a row's cells; else its source after the list marker or `#` marks
    shown: str
    text: str  # `shown` with narrow punctuation, for searching; positions are the same
    kind: LineKind = "text"
    depth: int = 0  # a heading's level; for an item, 1 more than its indent
    cells: tuple[str, ...] = ()  # of a Markdown table's row, narrow too
    role: PartRole = "summary"  # of its part; the title and the signature count as summary
    opens_part: bool = False  # a part is a top-level division
    entry: BriefEntry | None = None
    field: str | None = None  # `title`, or the name of a field of its entry
    row: PaperRow | None = None  # only one that has an id
    is_signature: bool = False
    # The brief's own words, without the titles and texts that it repeats. `check` fills it in.
    unquoted: Excerpt = dataclasses.field(init=False, repr=False)

    @property
    def whole(self) -> Excerpt:
        return Excerpt(self.text)

    @property
    def first_hand(self) -> Excerpt:
        """`unquoted`, but a heading keeps its title, so that a title's fault is reported once."""
        return self.whole if self.field == "title" else self.unquoted

    @cached_property
    def occurrences(self) -> list[IdOccurrence]:
        return [
            IdOccurrence(identifier, self, ids.label_start(self.text, start), stop)
            for identifier, start, stop in ids.scan(self.text)
            if ids.kind(identifier) != "url"
        ]

    def ids_between(self, start: int, stop: int) -> set[str]:
        first = bisect_left(self.occurrences, start, key=attrgetter("start"))
        last = bisect_left(self.occurrences, stop, key=attrgetter("start"))
        return {occurrence.id for occurrence in self.occurrences[first:last]}

    def paper_at(self, position: int) -> str | None:
        """The paper that the words at a position are about, where that is beyond doubt."""
        if self.row:
            return self.row.id
        text, named = self.whole, set()
        if bracket := text.bracket(position):
            start, stop = text.before(position, CLAUSE).start, text.after(position, CLAUSE).stop
            named, position = self.ids_between(start, stop), bracket[0] - 1
        if not named:
            lead = text.before(position, PHRASE).text.rpartition(")")[2]
            named = self.ids_between(position - len(lead), position)
        return named.pop() if len(named) == 1 else None


class IdOccurrence(NamedTuple):
    id: str
    line: BriefLine
    start: int  # before its `arXiv:`
    stop: int


@dataclass(frozen=True)
class ParsedBrief:
    topic: str | None
    date: dt.date | None
    baseline: str | None  # the version of the living doc that it was written against: `v3.34`
    lines: Sequence[BriefLine]
    increments: Sequence[BriefIncrement]
    flags: Sequence[BriefFlag]
    rows: Sequence[PaperRow]
    vocabulary: Words

    @property
    def title(self) -> str:
        return self.lines[0].shown

    @property
    def entries(self) -> dict[str, Sequence[BriefEntry]]:
        return {"increment": self.increments, "flag": self.flags}

    @cached_property
    def occurrences(self) -> dict[str, list[IdOccurrence]]:
        """Those of each id."""
        by_id: dict[str, list[IdOccurrence]] = {}
        for line in self.lines:
            for occurrence in line.occurrences:
                by_id.setdefault(occurrence.id, []).append(occurrence)
        return by_id

    def words(self, *names: str) -> WordList:
        """The words of the lists `brief_NAME`."""
        return word_list(*[self.vocabulary["brief_" + name] for name in names])

    def pattern(self, *names: str) -> str:
        return self.words(*names).pattern

    def says(self, text: str | Excerpt, *names: str) -> bool:
        """Whether `text` has a word of the lists `brief_NAME`."""
        return bool(self.words(*names).search(text if isinstance(text, str) else text.kept()))

    def below(self, line: BriefLine) -> list[BriefLine]:
        """The items of the list that a line introduces."""
        items: list[BriefLine] = []
        depth = 0 if line.kind == "heading" else line.depth
        start = bisect_left(self.lines, line.number + 1, key=attrgetter("number"))
        for index in range(start, len(self.lines)):
            later = self.lines[index]
            if later.kind != "item" or later.depth <= depth:
                break
            if not items or later.depth <= items[0].depth:
                items.append(later)
        return items
