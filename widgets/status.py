"""The line above the keys: what just happened, or else what was read, and the index's progress."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from e1tui.messages import tr
from e1tui.widgets.lines import Line, at_most, spread, wrap
from e1tui.widgets.pane import Pane

_BAR = 12
_MOST_LINES = 6


class StatusMessage(NamedTuple):
    line: Line
    in_full: bool = False  # whether it may take more lines than one
    progress: int | None = None  # of the reading or the indexing, in percent


class StatusLine(Pane[StatusMessage]):
    rows = 1

    def show(self, value: StatusMessage | None) -> None:
        self.rows = len(_wrapped(value.line, self.size.width)) if value and value.in_full else 1
        if self.size.height and self.rows != self.size.height:
            self.styles.height = self.rows
        super().show(value)

    def draw(self, value: StatusMessage, width: int, height: int) -> Iterator[Line]:
        if value.in_full:
            yield from _wrapped(value.line, width)
        elif value.progress is None:
            yield value.line
        else:
            yield spread(value.line, _bar(value.progress), width)


def _wrapped(line: Line, width: int) -> list[Line]:
    return at_most(wrap(line, width), _MOST_LINES, width)


def _bar(percent: int) -> Line:
    full = _BAR * percent // 100
    return [
        (tr("indexing "), "muted"),
        ("━" * full, "accent"),
        ("─" * (_BAR - full), "edge"),
        (f" {percent:2}%", "muted"),
    ]
