"""The queue. It asks only for the rows on screen, so its length costs nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from rich.cells import cell_len
from rich.style import Style

from e1tui.messages import tr
from e1tui.widgets import marks
from e1tui.widgets.lines import (
    BLANK,
    Line,
    StyledText,
    highlighted,
    joined,
    packed,
    rule,
    spread,
    wrap,
)
from e1tui.widgets.pane import Pane

if TYPE_CHECKING:  # the first frame comes before these are imported
    from e1tui.kb.living.presence import Status
    from e1tui.store.events import Verdict
    from e1tui.triage.ranking.row import Fold

_MARGIN = 2  # the rows that stay in view beyond the cursor
_ROOMY = 24  # with fewer lines than this, the legend has one, and no rule above it


class QueueRow(NamedTuple):
    title: str
    status: Status | Literal["corrects"]
    verdict: Verdict | None
    is_marked: bool
    signs: tuple[str, ...]  # such as `marks.FLAG`, or `×2`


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
        room = max(height - (3 if height >= _ROOMY else 1), 1)
        top = self._top(value, room)
        entries = list(map(value.entry_at, range(top, min(top + room, value.length))))
        for place, entry in enumerate(entries, top):
            is_here = place == value.cursor
            lead = (marks.CURSOR if is_here else " ", "key" if is_here else "")
            if isinstance(entry, FoldHeading):
                sign = "▾" if entry.is_open else "▸"
                name = f"{sign} {tr(marks.FOLDS[entry.fold])} ({entry.size})"
                line: Line = [lead, (name, "" if is_here else "muted")]
            else:
                line = _item(entry, tr(marks.OF_ROWS[entry.status][0]), lead, width)
            yield highlighted(line, width) if is_here else line
        yield from [BLANK] * (room - len(entries))
        if height >= _ROOMY:
            in_view = f"{top + 1}-{top + len(entries)}"
            yield rule(tr("{number} of {count}", number=in_view, count=value.length), width)
        labels = _legend(entries)
        if len(packed(labels.values(), width)) > max(height - room - 1, 1):
            labels = _legend([entries[value.cursor - top]]) | labels  # the cursor's come first
        yield from packed(labels.values(), width)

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


def _legend(entries: Sequence[QueueRow | FoldHeading]) -> dict[str, Line]:
    """What each mark of these rows means."""
    in_use = set()
    for item in entries:
        if isinstance(item, QueueRow):
            in_use |= {item.status, *(sign[0] for sign in item.signs)}
    return {
        name: [(" ", ""), (tr(mark), colour), (f" {tr(word)}", "muted")]
        for name, (mark, word, colour) in marks.OF_ROWS.items()
        if name in in_use
    }


@lru_cache(256)  # a move changes two rows of a screenful
def _item(item: QueueRow, tag: str, lead: StyledText, width: int) -> Line:
    is_out = item.verdict in ("skip", "mention")
    signs = [(sign, marks.OF_ROWS[sign[0]][2]) for sign in item.signs]
    left = [
        lead,
        (marks.MARKED, "key") if item.is_marked else marks.VERDICTS[item.verdict],
        (" ", ""),
        (tag, "muted" if is_out else marks.OF_ROWS[item.status][2]),
        (" " * (5 - cell_len(tag)), ""),
        (item.title, "muted" if is_out else ""),
    ]
    return [*spread(left, joined(signs, " "), width - 1), (" ", "")]
