"""What an item says: its key points."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice

from e1tui.kb.notes.draft import SUMMARY_ROLES, ItemDraft
from e1tui.kb.notes.headline import is_byline
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.text.spans import SpanKind
from e1tui.text.strings import one_line, shorten

_POINTS = 12
_POINT_CHARS = 2000


def points_of(draft: ItemDraft) -> tuple[str, ...]:
    return next(filter(None, (source(draft) for source in POINT_SOURCES)), ())


def _in_fields(draft: ItemDraft) -> tuple[str, ...]:
    """Its key points, else its one-line summary, else its abstract."""
    by_role = (draft.fields.get(role, ()) for role in SUMMARY_ROLES)
    said = (_said([inner for field in fields for inner in field.walk()]) for fields in by_role)
    return next(filter(None, said), ())


def _after_title(draft: ItemDraft) -> tuple[str, ...]:
    """What its first line goes on to say."""
    rest = draft.headline.rest
    is_said = len(rest) > 3 and not is_byline(rest) and draft.labels.is_worded(rest)
    return (shorten(rest, _POINT_CHARS),) if is_said else ()


def _in_prose(draft: ItemDraft) -> tuple[str, ...]:
    """Its bullets if its text opens with them, else its first sentence or line."""
    prose = [node for node in islice(draft.node.walk(), 1, 61) if _is_prose(node, draft.labels)]
    if prose and prose[0].kind is Kind.BULLET:
        return _said([node for node in prose if node.kind is Kind.BULLET])
    return _said(sorted(prose, key=lambda node: not _is_sentence(node.text.text))[:1])


def _in_other_fields(draft: ItemDraft) -> tuple[str, ...]:
    """The first long field of unknown meaning, else its longest cell."""
    others = [node for node in islice(draft.node.walk(), 61) if node.role is Role.OTHER]
    others.sort(key=lambda node: len(node.text.text) < 40)
    cells = sorted(draft.fields.get(Role.CELL, ()), key=lambda cell: -len(cell.text.text))
    return _said([node for node in (*others, *cells) if len(node.text.text) > 8][:1])


# Where an item's key points come from. The first that gives any decides.
POINT_SOURCES: tuple[Callable[[ItemDraft], tuple[str, ...]], ...] = (
    _in_fields,
    _after_title,
    _in_prose,
    _in_other_fields,
)


def _is_sentence(text: str) -> bool:
    """A sentence says more than a line of names, dates and links does."""
    return text.endswith((".", "。")) or (len(text) > 50 and sum(map(text.count, "·|•")) < 2)


def _is_prose(node: Node, labels: Labels) -> bool:
    if node.role or node.kind in (Kind.HEADING, Kind.ROW) or node.style is Style.GROUP:
        return False
    is_lead_in = bool(node.children) and len(node.text.text) < 20
    return not (is_lead_in or is_italic(node)) and labels.is_worded(node.text.text)


def is_italic(node: Node) -> bool:
    italic = node.text.opening(SpanKind.EMPHASIS)
    return bool(italic and italic.stop == len(node.text.text))


def _said(nodes: Iterable[Node]) -> tuple[str, ...]:
    said: list[str] = []
    for at, node in enumerate(islice(nodes, 2 * _POINTS)):
        if node.kind not in (Kind.ROW, Kind.HEADING) and (text := node.text.line):
            # A field inside the points keeps its label, which is part of what it says.
            if at and node.kind is Kind.BULLET and node.role not in (None, Role.POINTS):
                text = one_line(node.label) + (": " if node.label.isascii() else "：") + text
            said.append(shorten(text, _POINT_CHARS))
    return tuple(said[:_POINTS])
