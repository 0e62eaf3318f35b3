"""The records of feeds and exports, whose format says what is an item and what its title is."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable

from e1tui import limits
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.text import ids, links
from e1tui.text.inline import Reference, ShownText

Fields = Iterable[tuple[Role, str | ShownText]]
_PREPRINT = re.compile(r"(?i)arxiv|\bcorr\b|^abs/")

_ONLY_AN_ID = re.compile(
    r"(?i)(?:\W|arxiv|corr|abs|pre-?print|e-?prints?|_?eprint|https?|org){0,40}\w*[-./]?\w*[./]\d{4}"
)


def record(title: str, fields: Fields, line: int, end: int) -> Node:
    shown = (
        (role, _shown(" ".join(value.split())) if isinstance(value, str) else value)
        for role, value in fields
    )
    children = tuple(
        Node(Kind.TEXT, line, end, text, role, role.value)
        for role, text in shown
        if not (text.is_empty or (role is Role.VENUE and _PREPRINT.search(text.text)))
    )
    text = ShownText.of_plain(" ".join(title.split()))
    source = "\n".join([text.text, *(f"{one.label}: {one.text.text}" for one in children)])
    row = Node(Kind.ROW, line, end, text, style=Style.RECORD, source=source, children=children)
    return row._replace(is_exported=True)


def _shown(text: str) -> ShownText:
    """An address that is a whole field ends where the field does."""
    if links.is_address(text) and " " not in text and (identifier := ids.of_link(text)):
        return ShownText(text, references=(Reference(identifier, 0, len(text), text),))
    return ShownText.of_plain(text)


def preprint_ids(texts: Iterable[str]) -> Fields:
    """Exports keep an arXiv id wherever there is room: in the journal, the volume or a note.

    A text with other words, such as "text overlap with arXiv:…", only cites its id.
    """
    said = (text for text in texts if _PREPRINT.search(text) and _ONLY_AN_ID.match(text))
    found = [one for text in said for one in ids.find_ids(text) if ids.kind(one) == "arxiv"]
    return [(Role.ID, one) for one in found[:1]]


def people(names: Iterable[str]) -> str:
    """`Example, Ada` and `Sample, Bo` as `Ada Example, Bo Sample`."""
    turned = (" ".join(filter(None, map(str.strip, name.split(",")[::-1]))) for name in names)
    return ", ".join("et al." if name == "others" else name for name in turned if name)


def pieces(text: str, opening: str) -> list[tuple[str, int, int]]:
    """The text from each match of `opening` to the next, with its first and its last line."""
    starts = [found.start() for found in re.finditer(opening, text)]
    if len(starts) > limits.ITEMS:
        raise limits.TooMany
    found, line = [], text.count("\n", 0, starts[0] if starts else 0) + 1
    for start, stop in zip(starts, [*starts[1:], len(text)], strict=False):
        piece = text[start:stop]
        found.append((piece, line, line + piece.rstrip().count("\n")))
        line += piece.count("\n")
    return found


def without_tags(title: str) -> str:
    """Reference managers keep a title's italics and indices as HTML."""
    return html.unescape(re.sub(r"</?(?:i|b|em|strong|su[bp]|sc|span)(?: [^<>]*)?>", "", title))
