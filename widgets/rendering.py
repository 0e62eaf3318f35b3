"""Markdown without its markup, line by line, so that only the lines in view cost anything."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile, zip_longest

from rich.cells import cell_len

from e1tui.text.blocks import cells
from e1tui.text.inline import Inline
from e1tui.text.spans import SpanKind
from e1tui.widgets.lines import Line, rule, side_by_side, wrap

_OPENING = re.compile(r"( *)(?:(#{1,6}|[-*+>]|\d{1,3}\.) +)?")
_SIGNS = {"-": "•", "*": "•", "+": "•", ">": "│"}
_NARROWEST = 10  # with fewer cells than this for each column, a row is running text


def rendered(lines: Sequence[str], number: int, width: int) -> list[Line]:
    """The rows of the screen that one of the `lines` takes."""
    if not _is_row(lines[number]):
        return _prose(lines[number], width)
    start = number - len(list(takewhile(_is_row, reversed(lines[:number]))))
    widths = _column_widths(tuple(takewhile(_is_row, lines[start:])), width)
    if number == start + 1 and not lines[number].strip("|-: "):
        return [[("─┼─".join("─" * size for size in widths), "edge")]]
    colour = "strong" if number == start else ""
    texts = [text.strip() for text in cells(lines[number])]
    if len(widths) * _NARROWEST > width:
        return list(wrap(_styled(" · ".join(texts), colour), width, [("│ ", "edge")]))
    columns = [wrap(_styled(text, colour), size) for text, size in zip(texts, widths, strict=False)]
    return side_by_side(columns, widths, (" │ ", "edge"))


def _is_row(text: str) -> bool:
    return text.lstrip().startswith("|")


@lru_cache(16)
def _column_widths(table: tuple[str, ...], width: int) -> list[int]:
    """As wide as their texts; the widest give way until the table fits."""
    columns = zip_longest(*map(cells, table), fillvalue="")
    widths = [min(max(cell_len(text.strip()) for text in column), width) for column in columns]
    while sum(widths) + 3 * (len(widths) - 1) > width and max(widths) > 2:
        widths[widths.index(max(widths))] -= 1
    return widths


@lru_cache(512)
def _prose(text: str, width: int) -> list[Line]:
    opening = _OPENING.match(text)
    assert opening  # all of it is optional
    (indent, sign), rest = opening.groups(""), text[opening.end() :]
    if sign.startswith("#"):
        return list(wrap(_styled(rest, "key"), width, [("▌" * (len(sign) < 3), "key")]))
    if rest.startswith("---") and not rest.strip("-"):
        return [rule("", width)]
    lead = indent[: width // 4] + (sign and f"{_SIGNS.get(sign, sign)} ")
    return list(wrap(_styled(rest, ""), width, [(lead, "muted")]))


def _styled(text: str, colour: str) -> Line:
    inline, line, done = Inline(text), [], 0
    for span in inline.of(SpanKind.STRONG, SpanKind.CODE):
        start, stop = inline.shown_at(span.start), inline.shown_at(span.stop)
        if start >= done:
            marked = inline.shown[start:stop]
            styled = (marked.strip("`"), "section")
            if span.kind is SpanKind.STRONG:
                styled = (marked, colour or "strong")
            line += [(inline.shown[done:start], colour), styled]
            done = stop
    return [*line, (inline.shown[done:], colour)]
