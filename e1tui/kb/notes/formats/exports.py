"""The records of feeds and exports, whose format says what is an item and what its title is."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from e1tui import limits
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.text import authors, ids, links
from e1tui.text.inline import Reference, ShownText

Fields = list[tuple[Role | str, str | ShownText]]  # a plain string is the label of a remark

_PREPRINT = re.compile(r"(?i)arxiv|\bcorr\b|^abs/")
_ONLY_AN_ID = re.compile(
    r"(?i)(?:\W|arxiv|corr|abs|doi|pre-?print|e-?prints?|_?eprint|https?|org){0,40}"
    r"\w*[-./]?\w*[./]\d{4}"
)
_TAG = re.compile(
    r"</?(?:jats:)?(?:(?P<block>p|div|br|h\d|[ou]l|li|blockquote|title|sec)"
    r"|[abiu]|em|strong|su[bp]|inf|scp?|span|italic|bold)(?: [\w:-]+=[^<>]*+| ?/)?>"
)


def record(title: str, fields: Fields, line: int, end: int) -> Node:
    """A record whose title is given to the letter."""
    children = []
    for label, value in fields:
        role = label if isinstance(label, Role) else Role.OTHER
        text = _shown(" ".join(value.split())) if isinstance(value, str) else value
        if not (text.is_empty or (role is Role.VENUE and _PREPRINT.search(text.text))):
            children.append(Node(Kind.TEXT, line, end, text, role, str(label)))
    heading = ShownText.of_plain(" ".join(title.split()))
    return row(heading, children, line, end)._replace(is_exported=True)


def row(title: ShownText, fields: Sequence[Node], line: int, end: int) -> Node:
    source = "\n".join([title.text, *(f"{field.label}: {field.text.text}" for field in fields)])
    return Node(Kind.ROW, line, end, title, style=Style.RECORD, source=source, children=(*fields,))


def _shown(text: str) -> ShownText:
    """An address that is a whole field ends where the field does."""
    if links.is_address(text) and " " not in text and (identifier := ids.of_link(text)):
        return ShownText(text, references=(Reference(identifier, 0, len(text), text),))
    return ShownText.of_plain(text)


def own_ids(stated: Iterable[str], remarks: Iterable[str] = ()) -> Fields:
    """A record's ids: the first in each field that is meant for one, and any that opens a remark.

    Exports keep an id wherever there is room: in the journal, the volume or a note. A remark with
    other words before it, such as "text overlap with arXiv:…", only cites its id.
    """
    labelled = filter(_opens_with_id, "\n".join(remarks).split("\n"))
    first_of_kind: dict[str, str] = {}
    for text in [*stated, *labelled]:
        for identifier in ids.find_ids(text)[:1]:
            first_of_kind.setdefault(ids.kind(identifier), identifier)
    return [(Role.ID, identifier) for identifier in first_of_kind.values()]


def _opens_with_id(line: str) -> bool:
    is_labelled = _PREPRINT.search(line) or line.lower().startswith("doi:")
    return bool(is_labelled and _ONLY_AN_ID.match(line))


def people(names: Iterable[str]) -> str:
    """`Example, Ada` and `Sample, Bo` as `Ada Example, Bo Sample`."""
    return ", ".join(authors.in_order(names))


def pieces(text: str, opening: str) -> list[tuple[str, int, int]]:
    """The text from each match of `opening` to the next, with its first and its last line."""
    starts = [match.start() for match in re.finditer(opening, text)]
    if len(starts) > limits.ITEMS:
        raise limits.TooMany
    placed, line = [], text.count("\n", 0, starts[0] if starts else 0) + 1
    for start, stop in pairwise([*starts, len(text)]):
        piece = text[start:stop]
        placed.append((piece, line, line + piece.rstrip().count("\n")))
        line += piece.count("\n")
    return placed


def without_tags(text: str) -> str:
    """Publishers and reference managers keep italics, indices and paragraphs as HTML."""
    text = _TAG.sub(lambda tag: " " if tag["block"] else "", text)
    return re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), text)
