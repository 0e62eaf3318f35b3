"""A widget that shows a drawing, and sends the terminal only the lines that changed."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import chain, islice, repeat
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from e1tui.messages import tr
from e1tui.widgets.dialog import Dialog
from e1tui.widgets.lines import (
    BLANK,
    CARET,
    HIGHLIGHT,
    Drawing,
    Line,
    caret_in,
    cut,
    shown,
    width_of,
)

_FILLED = ("chip", "alarm", CARET)  # the colours with a background of their own
_LOW = 30  # on a screen of fewer lines, the doc lies below both other panes


class _Fixed(Widget):
    """A widget that never scrolls. Textual would lay out and paint twice when its size changes."""

    virtual_size = Reactive(Size(0, 0), repaint=False)


class Frame(_Fixed):
    """A pane's border. It is a widget of its own so that it is not sent again with each line."""

    def __init__(self, pane: Widget, title: str, id: str) -> None:
        super().__init__(pane, id=id)
        self.border_title = title

    def render(self) -> str:
        return ""


class Panes(_Fixed):
    """The frames of the queue, the evidence and the doc side by side, or one of them alone."""

    _arranged: tuple[str, bool] | None = None

    def on_mount(self) -> None:
        self.set_class(self.app.size.height < _LOW, "-low")

    on_resize = on_mount

    def arrange_frames(self, enlarged: str, key: str, is_short: bool) -> None:
        """`key` enlarges the next one. While they are short, there is no room for the doc."""
        if (enlarged, is_short) == self._arranged:
            return
        self._arranged = enlarged, is_short
        # Styles are set one by one, since a new class would have all rules applied anew.
        self.styles.layout = "vertical" if enlarged else None
        self.styles.grid_rows = "1fr 0" if is_short else None
        for frame in self.children:
            has_room = not is_short or frame.id != "doc"
            frame.display = frame.id == enlarged if enlarged else has_room
            tip = f"{key} {tr('next pane') if enlarged else tr('enlarge')}"
            frame.border_subtitle = Content(tip if frame.id == (enlarged or "evidence") else "")


class _DrawnRow(NamedTuple):
    strip: Strip
    used: int  # its cells, without the blanks that fill it up


class Pane(_Fixed):
    ALLOW_SELECT = False

    def __init__(self, colours: Mapping[str, Style]) -> None:
        super().__init__()
        self.colours = colours
        self._drawing: Drawing | None = None
        self.lines: list[Line] = []
        self._rows: list[_DrawnRow] = []
        self._drawn_for = Size(0, 0)

    def show(self, drawing: Drawing | None) -> None:
        self._drawing = drawing
        if changed := self._redraw(self._drawn_for):
            self.refresh(*changed)

    def use_colours(self, colours: Mapping[str, Style]) -> None:
        self.colours, self._drawn_for = colours, Size(0, 0)
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        if (size := self.size) != self._drawn_for:
            if size.width != self._drawn_for.width:
                self.lines, self._rows = [], []
            self._drawn_for = size
            self._redraw(size)
        if caret := caret_in(self.lines):
            # An input method opens its window at the terminal's cursor.
            self.app.cursor_position = self.region.offset + caret
        return [row.strip.crop(crop.x, crop.right) for row in self._rows[crop.y : crop.bottom]]

    def _redraw(self, size: Size) -> list[Region]:
        width, height = size
        drawn = self._drawing(width, height) if self._drawing and size else ()
        old, self.lines = self.lines, list(islice(chain(drawn, repeat(BLANK)), height))
        changed = []
        del self._rows[height:]
        for y, line in enumerate(self.lines):
            if y >= len(old):
                self._rows.append(self._row(line, width))
            elif line != old[y] and (row := self._row(line, width)) != self._rows[y]:
                changed.append(Region(0, y, max(row.used, self._rows[y].used, 1), 1))
                self._rows[y] = row
        return changed

    def _row(self, line: Line, width: int) -> _DrawnRow:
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
        return _DrawnRow(Strip(segments, width), used)


def _looks_alike(text: str, colour: str, other: str) -> bool:
    """Whether a text looks the same in both colours, as blanks do on one background."""
    if colour == other or text.strip():
        return colour == other
    is_filled = colour.endswith(_FILLED) or other.endswith(_FILLED)
    return not is_filled and colour.startswith(HIGHLIGHT) == other.startswith(HIGHLIGHT)


class Sheet(Frame):
    """The frame in which a dialog is drawn.

    It takes its room from the panes and never lies over them: Textual cuts an overlay at the edges
    of the widgets below, and a Chinese character on such an edge would be lost.
    """

    def __init__(self, colours: Mapping[str, Style], id: str) -> None:
        self.pane = Pane(colours)
        self._dialog: Dialog | None = None
        super().__init__(self.pane, "", id)

    def show(self, dialog: Dialog | None) -> None:
        self.display = dialog is not None
        if dialog and dialog is not self._dialog:
            self.border_title = Content(shown(dialog.title[:200]))
        self._dialog = dialog
        self.pane.show(dialog.draw if dialog else None)
