"""A widget that draws a value as lines, and sends the terminal only the lines that changed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain, islice, repeat
from typing import Generic, TypeVar

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from e1tui.messages import tr
from e1tui.widgets.lines import BLANK, HIGHLIGHT, Line, cut, width_of

Value = TypeVar("Value")

_FILLED = ("chip", "alarm")  # the colours with a background of their own


class Frame(Widget):
    """A pane's border. It is a widget of its own so that it is not sent again with each line."""

    def __init__(self, pane: Widget, title: str, id: str) -> None:
        super().__init__(pane, id=id)
        self.border_title = title

    def render(self) -> str:
        return ""


class Panes(Widget):
    """The frames side by side, or one of them alone."""

    _enlarged: str | None = None

    def enlarge(self, id: str, key: str) -> None:
        if id != self._enlarged:
            self._enlarged = id
            self.set_class(bool(id), "-one")
            for frame in self.children:
                frame.set_class(frame.id == id, "-enlarged")
                tip = tr("next pane") if id else tr("enlarge")
                has_tip = frame.id == (id or "evidence")
                frame.border_subtitle = Content(f"{key} {tip}" if has_tip else "")


class Pane(Widget, Generic[Value]):
    ALLOW_SELECT = False

    def __init__(self, colours: Mapping[str, Style]) -> None:
        super().__init__()
        self.colours = colours
        self.value: Value | None = None
        self.lines: list[Line] = []
        self._rows: list[tuple[Strip, int]] = []  # each with the cells that it really uses
        self._drawn_for = Size(0, 0)

    def draw(self, value: Value, width: int, height: int) -> Iterable[Line]:
        """The lines, from the top. Only the first `height` are used."""
        raise NotImplementedError

    def show(self, value: Value | None) -> None:
        self.value = value
        if changed := self._redraw(self._drawn_for):
            self.refresh(*changed)

    def use_colours(self, colours: Mapping[str, Style]) -> None:
        self.colours, self._drawn_for = colours, Size(0, 0)
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        if (size := self.size) != self._drawn_for:
            self.lines, self._rows, self._drawn_for = [], [], size
            self._redraw(size)
        strips = [strip for strip, _ in self._rows[crop.y : crop.bottom]]
        return strips if crop.width == size.width else [s.crop(crop.x, crop.right) for s in strips]

    def _redraw(self, size: Size) -> list[Region]:
        width, height = size
        drawn = self.draw(self.value, width, height) if self.value is not None and size else ()
        old, self.lines = self.lines, list(islice(chain(drawn, repeat(BLANK)), height))
        if len(old) != height:
            self._rows = [self._row(line, width) for line in self.lines]
            return [size.region]
        changed = []
        for y, line in enumerate(self.lines):
            if line != old[y]:
                before, self._rows[y] = self._rows[y][1], self._row(line, width)
                changed.append(Region(0, y, max(before, self._rows[y][1], 1), 1))
        return changed

    def _row(self, line: Line, width: int) -> tuple[Strip, int]:
        line = cut(line, width)
        used = width_of(line)
        # Each run costs some 40 bytes of colour codes, so blanks join the run before them.
        runs: list[tuple[str, str]] = []
        for text, colour in (*line, (" " * (width - used), "")):
            if runs and _looks_alike(text, colour, runs[-1][1]):
                runs[-1] = (runs[-1][0] + text, runs[-1][1])
            else:
                runs.append((text, colour))
        segments = [Segment(text, self.colours[colour]) for text, colour in runs if text]
        return Strip(segments, width), used


def _looks_alike(text: str, one: str, other: str) -> bool:
    """Whether a text looks the same in both colours, as blanks do on one background."""
    if one == other or text.strip():
        return one == other
    is_filled = one.endswith(_FILLED) or other.endswith(_FILLED)
    return not is_filled and one.startswith(HIGHLIGHT) == other.startswith(HIGHLIGHT)
