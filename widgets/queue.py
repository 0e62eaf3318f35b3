"""The queue. It asks only for the rows on screen, so its length costs nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rich.style import Style

from e1tui.messages import tr
from e1tui.widgets import marks
from e1tui.widgets.lines import Line, StyledText, highlighted, joined, spread, wrap
from e1tui.widgets.pane import Pane

if TYPE_CHECKING:  # the first frame comes before these are imported
    from e1tui.kb.living.presence import Status
    from e1tui.store.events import Verdict
    from e1tui.triage.ranking.row import Fold

_MARGIN = 2  # the rows that stay in view beyond the cursor
_SIGN_COLOURS = {marks.HINT: "warn", marks.FLAG: "bad"}


class QueueRow(NamedTuple):
    title: str
    status: Status
    verdict: Verdict | None
    authors: int
    is_marked: bool
    signs: tuple[str, ...]  # such as `marks.FLAG`


class FoldHeading(NamedTuple):
    fold: Fold
    size: int
    is_open: bool


class QueueView(NamedTuple):
    length: int
    entry_at: Callable[[int], QueueRow | FoldHeading]
    cursor: int
    shifted: int  # by how many rows new candidates have pushed the cursor down so far
    if_empty: str


class QueuePane(Pane[QueueView]):
    def __init__(self, colours: Mapping[str, Style]) -> None:
        super().__init__(colours)
        # The first row shown at each height, so that a dialog leaves the queue as it found it.
        self._tops: dict[int, int] = {}

    def draw(self, value: QueueView, width: int, height: int) -> Iterator[Line]:
        if not value.length:
            yield from wrap([(value.if_empty, "muted")], width, [(" ", "")])
            return
        top = self._top(value, height)
        for place in range(top, min(top + height, value.length)):
            entry, is_here = value.entry_at(place), place == value.cursor
            lead = (marks.CURSOR if is_here else " ", "key" if is_here else "")
            if isinstance(entry, FoldHeading):
                sign = "▾" if entry.is_open else "▸"
                name = f"{sign} {tr(marks.FOLDS[entry.fold])} ({entry.size})"
                line: Line = [lead, (name, "" if is_here else "muted")]
            else:
                line = _item(entry, marks.status_tag(entry.status), lead, width)
            yield highlighted(line, width) if is_here else line

    def _top(self, queue: QueueView, height: int) -> int:
        """The first row to show. It scrolls by most of a page, since each scroll redraws all."""
        top = self._tops.get(height, 0) + queue.shifted
        margin = min(_MARGIN, (height - 1) // 4)
        if queue.cursor >= top + height - margin:
            top = queue.cursor - 2 * margin
        elif queue.cursor < top + margin:
            top = queue.cursor - (height - 1 - 2 * margin)
        top = max(0, min(top, queue.length - height))
        self._tops[height] = top - queue.shifted
        return top


@lru_cache(256)  # a move changes two rows of a screenful
def _item(item: QueueRow, status: StyledText, lead: StyledText, width: int) -> Line:
    tag, colour = status
    is_out = item.verdict in ("skip", "mention")
    signs = [(sign, _SIGN_COLOURS.get(sign, "aside")) for sign in item.signs]
    signs.append((f"×{item.authors}" if item.authors > 1 else "", "muted"))
    left = [
        lead,
        (marks.MARKED, "key") if item.is_marked else marks.VERDICTS[item.verdict],
        (f" {tag}", "muted" if is_out else colour),
        (item.title, "muted" if is_out else ""),
    ]
    return [*spread(left, joined(signs, " "), width - 1), (" ", "")]
