"""The parts of an E1 brief. Lines count from 1, and `end` is the last line that is not blank.

Texts are plain, and the same for a Markdown brief as for its copy in plain text: code has lost its
backticks, and a link to a paper is followed by the paper's id.
"""

from __future__ import annotations

import dataclasses
import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from e1tui.text import lists
from e1tui.text.inline import Inline, Reference
from e1tui.text.strings import labelled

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


@dataclass(frozen=True, slots=True)
class BriefIncrement:
    number: int
    heading: BriefField  # all that follows the number
    name: str  # the title without the brackets that end it
    remark: str  # what those brackets hold: its status, kind and importance
    line: int
    end: int
    fields: Mapping[str, BriefField]  # source, points, relation, section, ids, credibility

    @property
    def title(self) -> str:
        return self.heading.text


@dataclass(frozen=True, slots=True)
class BriefFlag:
    number: int
    title: str  # without the brackets that give its state
    line: int
    end: int
    text: str
    action: str  # without the brackets that give its priority
    priority: str | None
    deadline: dt.date | None
    carried: bool
    closed: bool
    block: bool
    raised: dt.date | None  # of one that is carried over
    exported_as: str | None  # `F3`, in a brief that e1tui wrote
    # problem, action, priority, deadline, resolution, concerns
    fields: Mapping[str, BriefField] = dataclasses.field(compare=False)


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
    entry: BriefIncrement | BriefFlag | None = None
    field: str | None = None  # `title`, or the name of a field of its entry
    row: PaperRow | None = None  # only one that has an id
    is_signature: bool = False


@dataclass(frozen=True)
class ParsedBrief:
    topic: str | None
    date: dt.date | None
    baseline: str | None  # the version of the living doc that it was written against: `v3.34`
    lines: tuple[BriefLine, ...]
    increments: tuple[BriefIncrement, ...]
    flags: tuple[BriefFlag, ...]
    rows: tuple[PaperRow, ...]

    @property
    def title(self) -> str:
        return self.lines[0].shown

    @property
    def entries(self) -> dict[str, Sequence[BriefIncrement | BriefFlag]]:
        return {"increment": self.increments, "flag": self.flags}
