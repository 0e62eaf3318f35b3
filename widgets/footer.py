"""The bottom line: the keys that matter now.

Textual's `Footer` mounts its keys anew when they change. That takes 50 ms, three times a whole
move of the cursor, and here they change with the cursor.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from e1tui.widgets.lines import Line, StyledText, width_of
from e1tui.widgets.pane import Pane


class Tip(NamedTuple):
    key: str
    label: str
    is_kept: bool = False  # a narrow screen drops the others first, from the right


class Footer(Pane[Sequence[Tip]]):
    def draw(self, value: Sequence[Tip], width: int, height: int) -> Iterator[Line]:
        tips = list(value)
        while len(tips) > 1 and width_of(_line(tips)) > width:
            tips.remove(min(reversed(tips), key=lambda tip: tip.is_kept))
        yield _line(tips)


def _line(tips: Sequence[Tip]) -> Line:
    line: list[StyledText] = []
    for tip in tips:
        line += [(tip.key, "key"), (f" {tip.label}", "muted"), ("  ", "muted")]
    return line[:-1]
