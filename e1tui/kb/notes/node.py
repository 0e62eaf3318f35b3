"""The one form that Markdown, plain text, table rows and JSON are all decoded into."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from e1tui.text.inline import Reference, ShownText
from e1tui.text.spans import SpanKind
from e1tui.text.strings import width

NO_TEXT = ShownText()
_LONGEST_NAME = 60  # columns; a longer heading is a sentence


class Kind(Enum):
    NOTE = auto()  # the root; its text is the note's title
    HEADING = auto()
    LEAD = auto()  # a line that acts as a heading, such as a numbered or bold paragraph
    BULLET = auto()
    ROW = auto()  # of a table, or an object of a JSON list
    TEXT = auto()  # any other line
    RULE = auto()


class Role(StrEnum):
    """What a field holds. The vocabulary's list `<role>_labels` has the labels of each."""

    TITLE = auto()
    OTHER_TITLE = auto()
    ID = auto()
    LINK = auto()
    CODE = auto()
    ORIGIN = auto()
    POINTS = auto()
    TLDR = auto()
    SUMMARY = auto()
    SUGGESTED = auto()
    CREDIBILITY = auto()
    RATING = auto()
    CAP = auto()
    VOTES = auto()
    AUTHORS = auto()
    DATE = auto()
    PUBLISHED = auto()
    VENUE = auto()
    DECISION = auto()
    DETAILS = auto()  # holds further fields
    OTHER = auto()  # a part of a write-up, such as its method; the ids in it are only cited
    MAIN_CLASS = auto()
    OTHER_CLASSES = auto()
    FORM = auto()
    ADDED = auto()
    REPLACEMENT = auto()  # only arXiv's formats give this and the next; they have no labels
    WITHDRAWAL = auto()
    CELL = auto()  # a column or a JSON key of unknown meaning; it has no labels


class Style(Enum):
    """How a node stands out. Neighbours of one style are siblings."""

    DIGIT = auto()  # 2.
    CIRCLED = auto()  # ②
    DOTTED = auto()  # 1.2
    BRACKETED = auto()  # (2)
    MARKED = auto()  # #2
    LETTERED = auto()  # D2.
    WORDED = auto()  # 条目 2
    CHAPTER = auto()  # 二、 which numbers a note's sections more often than its items
    BOLD = auto()  # it opens with bold type or a link
    ALONE = auto()  # a short line that is a paragraph by itself
    ABOVE_FIELDS = auto()  # a short line just above a field or a link
    GROUP = auto()  # it names a group of items, such as 丢弃
    RECORD = auto()  # its format says that it is an item

    @property
    def numbers_items(self) -> bool:
        return self.value <= Style.WORDED.value


class Node(NamedTuple):
    """A note has thousands, and a tuple is the quickest frozen value to make."""

    kind: Kind
    line: int
    end: int
    text: ShownText = NO_TEXT  # without its list marker; of a field, the value
    role: Role | None = None  # set if it is a field
    label: str = ""  # the words before its colon; without a role, they may be a name
    depth: int = 0  # of a heading, its level; else the number of lists around it
    style: Style | None = None
    number: str = ""  # from its list marker or its table's first column
    source: str = ""  # all of it as written, where the note's lines do not show it
    children: tuple[Node, ...] = ()
    cells: tuple[tuple[str, ShownText], ...] = ()  # of a row: each column's name, and its cell
    is_exported: bool = False  # a record whose title is given to the letter

    # Two lines that read the same are still two nodes.
    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def walk(self) -> list[Node]:
        """This node and all those inside it, in reading order."""
        nodes = [self]
        for child in self.children:
            nodes += child.walk()
        return nodes

    @property
    def after_label(self) -> ShownText:
        """What follows its label. A field's text has no label in it."""
        if self.role:
            return self.text
        return self.text.part(self.text.text.replace("：", ":").find(":") + 1)

    @property
    def value(self) -> str:
        """A field's value on one line, whether it follows the label or stands under it."""
        return self.text.line or " ".join(filter(None, (node.text.line for node in self.walk())))

    @property
    def references(self) -> list[Reference]:
        """The ids and links in a field's value."""
        nodes = self.walk() if self.text.is_empty else [self]
        return [reference for node in nodes for reference in node.text.references]

    @property
    def has_links(self) -> bool:
        """Whether it or any node inside it has an id or a link."""
        return bool(self.text.references) or any(child.has_links for child in self.children)

    @property
    def may_lead(self) -> bool:
        """Whether it is a caption: a label, a few words with no full stop, or ends in a colon."""
        text = self.text.text
        ends_in_colon = text.endswith((":", "："))
        if self.kind in (Kind.HEADING, Kind.ROW) or (self.role and text):
            return self.kind is Kind.TEXT and ends_in_colon
        is_short = len(text[:40].encode(errors="replace")) <= 30 and text[-1:].isalnum()
        is_caption = is_short and not self.label and self.kind is not Kind.BULLET
        return not text or ends_in_colon or is_caption

    @property
    def name(self) -> str:
        """Its label, or its text if that heads what follows."""
        is_caption = self.kind is Kind.HEADING or self.children or self.may_lead
        name = self.label or (self.text.text if is_caption and self.kind is not Kind.ROW else "")
        return name if width(name[:99]) <= _LONGEST_NAME else ""

    @property
    def is_italic(self) -> bool:
        italic = self.text.opening(SpanKind.EMPHASIS)
        return bool(italic and italic.stop == len(self.text.text))

    @property
    def is_contents_line(self) -> bool:
        """Whether it only points to a place in the same note."""
        if self.kind is Kind.HEADING or self.text.references:
            return False
        return any(span.target.startswith("#") for span in self.text.spans)


@dataclass(frozen=True)
class Decoded:
    """What a format makes of a file."""

    nodes: tuple[Node, ...]  # in reading order; one that has children takes no more
    header: tuple[Node, ...] = ()  # the file's own fields, such as its front matter
    warnings: tuple[str, ...] = ()  # each begins `line N: `
    misread: tuple[str, ...] = ()  # what it had to guess, in the same form


def nested(nodes: Iterable[Node]) -> Iterator[tuple[Node, int]]:
    """Each node with its depth under lead-ins. A caption leads the one list or table after it,
    a bare label also the next line, and a bullet leads those that are indented under it."""
    leads: list[tuple[Node, Kind | None]] = []  # each with the kind of what it has led so far
    for node in nodes:
        while leads and not _leads(*leads[-1], node):
            leads.pop()
        if leads:
            leads[-1] = (leads[-1][0], node.kind)
        yield node, len(leads)
        if node.kind is Kind.BULLET or node.may_lead:
            leads.append((node, None))


def _leads(lead: Node, led: Kind | None, node: Node) -> bool:
    if lead.kind is Kind.BULLET or node.kind is Kind.HEADING:
        return node.depth > lead.depth and node.kind is not Kind.HEADING
    if node.kind is Kind.TEXT and lead.label and not (led or node.label or lead.children):
        return node.line == lead.end + 1 and lead.after_label.is_empty
    return node.kind in (Kind.BULLET, Kind.ROW) and led in (None, node.kind)
