"""Lines of coloured text, cut and wrapped by terminal cells.

Nothing here parses markup, and all text passes through `safe`: a title is shown as it was typed.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from rich.cells import cell_len, get_character_cell_size

from e1tui.text.strings import safe

StyledText = tuple[str, str]  # a text, and the name of its colour (see colours.py)
Line = Sequence[StyledText]
Drawing = Callable[[int, int], Iterable[Line]]  # the lines for a width and a height, from the top

BLANK: Line = ()
HIGHLIGHT = "highlighted "  # before a colour's name: on the cursor's background
CARET = "caret"  # the colour of the place where typed text goes

# Chinese may break after any character, but a bracket or a full stop stays with its word.
_WORD = re.compile(r" +|[（「『《“]?(?:[!-\u052f’★☆▲]{1,200}|[^ ])[，。、；：！？）」』》”]{0,2}")
# Terminals disagree on the width of a joined or emoji-styled character, but not of its parts.
_JOINERS = {0x200D: None, 0xFE0F: None, 0x0A: " "}


def shown(text: str) -> str:
    """`text` as it is drawn: safe, on one line, and of a width that terminals agree on."""
    if text.isprintable() and "\ufe0f" not in text:
        return text
    return safe(text).translate(_JOINERS)


def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def caret_in(lines: Sequence[Line]) -> tuple[int, int] | None:
    """The column and the row of the caret, if the lines show one."""
    for y, line in enumerate(lines):
        for number, (_, colour) in enumerate(line):
            if colour == CARET:
                return width_of(line[:number]), y
    return None


def head(text: str, width: int) -> str:
    """As much of `text` as fits in so many cells."""
    if text.isascii():
        return text[: max(width, 0)]
    for count, char in enumerate(text):
        if (width := width - get_character_cell_size(char)) < 0:
            return text[:count]
    return text


def cut(line: Line, width: int) -> Line:
    """`line` in at most so many cells, with an ellipsis where it was cut."""
    spans = [(shown(text[: 4 * width + 4]), colour) for text, colour in line if text]
    if width_of(spans) <= width:
        return spans
    kept: list[StyledText] = []
    room = width - 1
    for text, colour in spans:
        if cell_len(text) > room:
            return [*kept, (head(text, room) + "…", colour)] if width > 0 else []
        kept.append((text, colour))
        room -= cell_len(text)
    return kept


def fill(line: Line, width: int) -> Line:
    """`line` in exactly so many cells."""
    line = cut(line, width)
    return [*line, (" " * (width - width_of(line)), "")]


def spread(left: Line, right: Line, width: int) -> Line:
    """One text at each end of a line. The left one is cut if they do not fit."""
    room = width - width_of(right)
    return [*fill(left, room - 1), (" ", ""), *right] if right else fill(left, width)


def rule(title: str, width: int) -> Line:
    """A line across a pane, which opens the part of that title."""
    start = cut([("── ", "edge"), (f"{title} ", "muted")], width) if title else BLANK
    return [*start, ("─" * (width - width_of(start)), "edge")]


def side_by_side(
    columns: Iterable[Iterable[Line]], widths: Sequence[int], bar: StyledText
) -> list[Line]:
    """The columns as rows, with the `bar` between them."""
    rows: list[Line] = []
    for cells in zip_longest(*columns, fillvalue=BLANK):
        row: list[StyledText] = []
        for cell, width in zip(cells, widths, strict=False):
            row += [bar, *fill(cell, width)]
        rows.append(row[1:])
    return rows


def packed(labels: Iterable[Line], width: int) -> list[Line]:
    """The labels, each whole: one that does not fit beside another has a new line."""
    lines: list[Line] = []
    for label in labels:
        if lines and width_of(lines[-1]) + 1 + width_of(label) <= width:
            lines[-1] = [*lines[-1], (" ", ""), *label]
        else:
            lines.append(cut(label, width))
    return lines


def highlighted(line: Line, width: int) -> Line:
    """`line` as the cursor's row."""
    return [(text, HIGHLIGHT + colour) for text, colour in fill(line, width)]


def joined(spans: Iterable[StyledText], between: str = " · ") -> Line:
    """The spans that have a text, with a separator."""
    line: list[StyledText] = []
    for span in spans:
        if span[0]:
            line += [(between, "muted"), span] if line else [span]
    return line


def wrap(line: Line, width: int, lead: Line = BLANK, rest: Line | None = None) -> Iterator[Line]:
    """`line` in rows of `width` cells: the first after `lead`, the others after `rest`."""
    margin = width_of(lead)
    rest = [(" " * margin, "")] if rest is None else rest
    room = left = max(width - margin, 2)
    row: list[StyledText] = []
    is_first = True
    for text, colour in line:
        for word, size in _words(shown(text), room):
            if size > left:
                yield [*(lead if is_first else rest), *row]
                row, left, is_first = [], room, False
            if word[0] == " " and not row and not is_first:
                continue
            if row and row[-1][1] == colour:
                word = row.pop()[0] + word
            row.append((word, colour))
            left -= size
    if row or is_first:
        yield [*(lead if is_first else rest), *row]


def _words(text: str, room: int) -> Iterator[tuple[str, int]]:
    """Each stretch that may not be broken, with its width. None is wider than `room`."""
    if 0 < len(text) <= room and text.isascii() and " " not in text:
        yield text, len(text)
        return
    for match in _WORD.finditer(text):
        word = match[0]
        size = len(word) if word.isascii() else cell_len(word)
        if size <= room:
            yield word, size
        else:
            yield from ((char, get_character_cell_size(char)) for char in word)


def at_most(rows: Iterable[Line], count: int, width: int) -> list[Line]:
    """The first rows, the last of them ending in an ellipsis if there were more."""
    kept = list(islice(rows, max(count, 0) + 1))
    if len(kept) > count > 0:
        kept[count - 1] = cut([*kept[count - 1], ("…", "muted")], width)
    return kept[: max(count, 0)]
