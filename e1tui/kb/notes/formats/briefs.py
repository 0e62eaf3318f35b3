"""An E1 brief as nodes: its increments are records, and nothing else in it is an item."""

from __future__ import annotations

from collections.abc import Iterator

from e1tui.kb.briefs import BriefField, BriefIncrement, ParsedBrief
from e1tui.kb.notes.doubts import parsed
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.model import Doubt
from e1tui.kb.notes.node import Decoded, Kind, Node, Role, Style
from e1tui.text.inline import Reference, ShownText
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
    raised: list[Doubt] = []
    for flag in brief.flags:
        if not flag.closed:
            text = flag.title if len(flag.text) > 150 else labelled(flag.title, flag.text)
            doubt = Doubt(one_line(text), flag.line, one_line(flag.action), flag.priority or "")
            raised += parsed(doubt, labels)
    return raised


def _record(increment: BriefIncrement, labels: Labels) -> Node:
    fields: list[Node] = []
    cited: list[Reference] = []
    for name, field in increment.fields.items():
        if name in _ROLES:
            fields.append(Node(Kind.TEXT, field.line, field.end, _shown(field), _ROLES[name]))
        else:
            cited += (reference for reference in field.references if reference.identifier)
    place = increment.line, increment.end
    fields.append(Node(Kind.TEXT, *place, ShownText(references=tuple(cited)), Role.OTHER))
    if points := increment.fields.get("points"):
        children = tuple(_points(points, labels))
        fields.append(Node(Kind.TEXT, points.line, points.end, role=Role.POINTS, children=children))
    title, number = _shown(increment.heading), str(increment.number)
    return Node(Kind.HEADING, *place, title, style=Style.RECORD, number=number, children=(*fields,))


def _shown(field: BriefField) -> ShownText:
    """Its words, and after them the links that only its markup has."""
    text = ShownText.of_plain(" ".join(field.verbatim))
    references, end = list(text.references), len(text.text)
    written = {reference.identifier for reference in references}
    for reference in field.references:
        if reference.identifier and reference.identifier not in written:
            references.append(reference._replace(start=end, stop=end))
    return text._replace(references=tuple(references))


def _points(field: BriefField, labels: Labels) -> Iterator[Node]:
    for point in map(ShownText.of_plain, field.points):
        label, role, value = next(iter(labels.fields(point)), ("", None, point))
        if role is Role.TITLE:
            yield Node(Kind.BULLET, field.line, field.end, value, role, label)
        elif role not in (Role.ORIGIN, Role.AUTHORS, Role.LINK):
            yield Node(Kind.BULLET, field.line, field.end, point)
