"""The records of feeds and exports, whose format says what is an item and what its title is."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from e1tui import limits
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.text import ids, links
from e1tui.text.inline import Reference, ShownText

Fields = list[tuple[Role, str | ShownText]]

_PREPRINT = re.compile(r"(?i)arxiv|\bcorr\b|^abs/")
_ONLY_AN_ID = re.compile(
    r"(?i)(?:\W|arxiv|corr|abs|pre-?print|e-?prints?|_?eprint|https?|org){0,40}\w*[-./]?\w*[./]\d{4}"
)


def record(title: str, fields: Fields, line: int, end: int) -> Node:
    """A record whose title is given to the letter."""
    children = []
    for role, value in fields:
        text = _shown(" ".join(value.split())) if isinstance(value, str) else value
        if not (text.is_empty or (role is Role.VENUE and _PREPRINT.search(text.text))):
            children.append(Node(Kind.TEXT, line, end, text, role, role.value))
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


def preprint_id(texts: Iterable[str]) -> str:
    """Exports keep an arXiv id wherever there is room: in the journal, the volume or a note.

    A text with other words, such as "text overlap with arXiv:…", only cites its id.
    """
    for text in texts:
        if _PREPRINT.search(text) and _ONLY_AN_ID.match(text):
            for identifier in ids.on_arxiv(ids.find_ids(text)):
                return identifier
    return ""


def people(names: Iterable[str]) -> str:
    """`Example, Ada` and `Sample, Bo` as `Ada Example, Bo Sample`."""
    turned = []
    for name in names:
        words = " ".join(reversed(name.split(","))).split()
        turned.append("et al." if words == ["others"] else " ".join(words))
    return ", ".join(filter(None, turned))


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


def without_tags(title: str) -> str:
    """Reference managers keep a title's italics and indices as HTML."""
    return html.unescape(re.sub(r"</?(?:i|b|em|strong|su[bp]|sc|span)(?: [^<>]*)?>", "", title))
