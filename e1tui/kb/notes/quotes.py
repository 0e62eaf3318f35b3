"""The lines of a note as they can be quoted: plain, whole, and nested as the note nests them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.model import Quote, Says
from e1tui.kb.notes.node import Kind, Node
from e1tui.kb.notes.numbering import numbering
from e1tui.text.strings import labelled, one_line, shorten

LONGEST = 2000
_ROMAN = re.compile(r"^[ivx]{1,4}\) ")
_PART = re.compile(r"^\d\d?\.\d\d? (?=[a-z])")  # which `numbering` takes for an amount


def text_of(node: Node, labels: Labels, with_label: bool = True) -> str:
    """What one node says, without its number. A field keeps its label, which is part of that."""
    if node.cells:
        first, *others = ((name, cell.line) for name, cell in node.cells)
        rest = (f"{name} {value}".strip() for name, value in others if value)
        # A number alone does not say what its row is about.
        is_named = any(map(str.isalpha, first[1])) or not first[0].isalpha()
        return labelled(first[1] if is_named else " ".join(first), " · ".join(rest))
    text, label = (
        _ROMAN.sub("", node.text.line),
        one_line(node.label) if node.role and with_label else "",
    )
    if node.kind in (Kind.HEADING, Kind.LEAD):
        text, label = (
            _PART.sub("", each[numbering(each, labels).stop :]) for each in (text, label)
        )
    return shorten(labelled(label, text), LONGEST)


def quote_of(node: Node, text: str, depth: int, says: Says = Says.TEXT) -> Quote:
    head, cells = tuple(name for name, _ in node.cells), tuple(cell.line for _, cell in node.cells)
    return Quote(text, node.line, depth, says, head, cells)


def nested(nodes: Iterable[Node]) -> Iterator[tuple[Node, int]]:
    """Each node with its depth under lead-ins. A caption leads the one list or table after it,
    and a bullet leads those that are indented under it."""
    leads: list[tuple[Node, Kind | None]] = []  # each with the kind of what it has led so far
    for node in nodes:
        while leads and not _leads(*leads[-1], node):
            leads.pop()
        if leads:
            leads[-1] = (leads[-1][0], node.kind)
        yield node, len(leads)
        if node.kind is Kind.BULLET or may_lead(node):
            leads.append((node, None))


def may_lead(node: Node) -> bool:
    """Whether a line is a caption: a label, a few words with no full stop, or ends in a colon."""
    text = node.text.text
    if node.kind in (Kind.HEADING, Kind.ROW) or (node.role and text):
        return node.kind is Kind.TEXT and text.endswith((":", "："))
    is_short = (
        len(text[:40].encode(errors="replace")) <= 30 and text[-1:].isalnum() and not node.label
    )
    return not text or text.endswith((":", "：")) or (is_short and node.kind is not Kind.BULLET)


def _leads(lead: Node, led: Kind | None, node: Node) -> bool:
    if lead.kind is Kind.BULLET or node.kind is Kind.HEADING:
        return node.depth > lead.depth and node.kind is not Kind.HEADING
    return node.kind in (Kind.BULLET, Kind.ROW) and led in (None, node.kind)
