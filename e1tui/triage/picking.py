"""What a pick does to an increment's list of key points."""

from __future__ import annotations

from collections.abc import Sequence

from e1tui.errors import Failure
from e1tui.kb.notes.model import Quote
from e1tui.messages import tr

_NEAR = 4  # lines; between a lead-in and its table stand a blank line and the table's head


def place_of(quote: Quote, points: Sequence[Quote]) -> int | None:
    """Where a line of a note stands among the points, also after the note's lines have moved.

    A point may have a title before the line's text, and may lack the to-do that ended it.
    """
    for at, point in enumerate(points):
        is_here = (point.path, point.line) == (quote.path, quote.line)
        if point.text == quote.text or (
            is_here and (point.text.endswith(quote.text) or point.text in quote.text)
        ):
            return at
    return None


def with_taken(points: Sequence[Quote], quotes: Sequence[Quote]) -> list[Quote]:
    """The points with a line and those that it leads, which leave any place that they had."""
    rest = [point for point in points if place_of(point, quotes) is None]
    at, depth = _slot(rest, quotes[0])
    shift = depth - quotes[0].depth
    taken = (quote._replace(depth=quote.depth + shift) for quote in dict.fromkeys(quotes))
    return [*rest[:at], *taken, *rest[at:]]


def _slot(points: Sequence[Quote], quote: Quote) -> tuple[int, int]:
    """A new point goes last, but a row or a nested line joins its table or its list, if taken."""
    for at, point in sorted(enumerate(points), key=lambda pair: abs(pair[1].line - quote.line))[:2]:
        if point.path != quote.path or abs(point.line - quote.line) > _NEAR:
            continue
        if point.head == quote.head and (quote.cells or (point.depth and quote.depth)):
            return (_end(points, at) if point.line <= quote.line else at), point.depth
        if quote.depth and point.line < quote.line and point.text.endswith((":", "：")):
            return at + 1, point.depth + 1
    return len(points), 0


def _end(points: Sequence[Quote], at: int) -> int:
    """Where a point ends, with all that it leads."""
    if not 0 <= at < len(points):
        raise Failure(
            tr("there is no point {number}; it has {count}", number=at + 1, count=len(points))
        )
    later = (i for i in range(at + 1, len(points)) if points[i].depth <= points[at].depth)
    return next(later, len(points))


def without(points: Sequence[Quote], at: int) -> list[Quote]:
    return [*points[:at], *points[_end(points, at) :]]


def with_moved(points: Sequence[Quote], at: int, step: int) -> tuple[list[Quote], int]:
    """The points after one has passed `step` others of its depth, and where it stands then."""
    block, rest = points[at : _end(points, at)], without(points, at)
    depth = block[0].depth
    first = next((i + 1 for i in reversed(range(at)) if rest[i].depth < depth), 0)
    last = next((i for i in range(at, len(rest)) if rest[i].depth < depth), len(rest))
    places = [*(i for i in range(first, last) if rest[i].depth == depth), last]
    to = places[max(0, min(places.index(at) + step, len(places) - 1))]
    return [*rest[:to], *block, *rest[to:]], to
