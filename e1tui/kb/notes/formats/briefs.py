"""An E1 brief as nodes: its increments are records, and nothing else in it is an item."""

from __future__ import annotations

from collections.abc import Iterator

from e1tui.kb.briefs import BriefField, BriefFlag, BriefIncrement, ParsedBrief
from e1tui.kb.notes.doubts import parsed
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.model import Doubt
from e1tui.kb.notes.node import Decoded, Kind, Node, Role, Style
from e1tui.text.inline import ShownText
from e1tui.text.strings import labelled, one_line

_ROLES = {
    "source": Role.ORIGIN,
    "section": Role.SUGGESTED,
    "ids": Role.ID,
    "credibility": Role.CREDIBILITY,
}


def decode(brief: ParsedBrief, labels: Labels) -> Decoded:
    return Decoded(tuple(_record(increment, labels) for increment in brief.increments))


def doubts(brief: ParsedBrief, labels: Labels) -> list[Doubt]:
    """Its open flags."""
    written = (
        Doubt(_heading_or_all(one), one.line, one_line(one.action), one.priority or "")
        for one in brief.flags
        if not one.closed
    )
    return [doubt for each in written for doubt in parsed(each, labels)]


def _heading_or_all(flag: BriefFlag) -> str:
    return one_line(flag.title if len(flag.text) > 150 else labelled(flag.title, flag.text))


def _record(increment: BriefIncrement, labels: Labels) -> Node:
    fields = [
        Node(Kind.TEXT, field.line, field.end, _shown(field), _ROLES[name])
        for name, field in increment.fields.items()
        if name in _ROLES
    ]
    others = (field for name, field in increment.fields.items() if name not in _ROLES)
    cited = tuple(one for field in others for one in field.references if one.identifier)
    place = increment.line, increment.end
    fields.append(Node(Kind.TEXT, *place, ShownText(references=cited), Role.OTHER))
    if points := increment.fields.get("points"):
        children = tuple(_points(points, labels))
        fields.append(Node(Kind.TEXT, points.line, points.end, role=Role.POINTS, children=children))
    title, number = _shown(increment.heading), str(increment.number)
    return Node(Kind.HEADING, *place, title, style=Style.RECORD, number=number, children=(*fields,))


def _shown(field: BriefField) -> ShownText:
    """Its words, and after them the links that only its markup has."""
    text = ShownText.of_plain(" ".join(field.verbatim))
    end, written = len(text.text), {one.identifier for one in text.references}
    linked = (one for one in field.references if one.identifier and one.identifier not in written)
    at_end = (one._replace(start=end, stop=end) for one in linked)
    return text._replace(references=(*text.references, *at_end))


def _points(field: BriefField, labels: Labels) -> Iterator[Node]:
    for point in map(ShownText.of_plain, field.points):
        label, role, value = next(iter(labels.fields(point)), ("", None, point))
        if role is Role.TITLE:
            yield Node(Kind.BULLET, field.line, field.end, value, role, label)
        elif role not in (Role.ORIGIN, Role.AUTHORS, Role.LINK):
            yield Node(Kind.BULLET, field.line, field.end, point)
