"""The queue. It asks only for the rows on screen, so its length costs nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from rich.style import Style

from e1tui.messages import later, tr
from e1tui.widgets import marks
from e1tui.widgets.lines import BLANK, Line, StyledText, highlighted, joined, packed, spread, wrap
from e1tui.widgets.pane import Pane

if TYPE_CHECKING:  # the first frame comes before these are imported
    from e1tui.kb.living.presence import Status
    from e1tui.store.events import Verdict
    from e1tui.triage.ranking.row import Fold

_MARGIN = 2  # the rows that stay in view beyond the cursor
_ROWS_PER_LEGEND_LINE = 16


class QueueRow(NamedTuple):
    title: str
    status: Status
    verdict: Verdict | None
    authors: int
    is_marked: bool
    signs: tuple[str, ...]  # such as `marks.FLAG`
    corrects: bool = False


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
        foot = 1 + height // _ROWS_PER_LEGEND_LINE if height > 2 * _MARGIN + 1 else 0
        room = height - foot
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
                line = _item(entry, _tag(entry), lead, width)
            yield highlighted(line, width) if is_here else line
        legend = _legend(entries, width)
        if len(legend) > height - len(entries):
            legend = _legend([entries[value.cursor - top]], width)[:foot]
        yield from [BLANK] * (height - len(entries) - len(legend)) + legend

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


def _tag(item: QueueRow) -> StyledText:
    return (tr(marks.CORRECTION), "alarm") if item.corrects else marks.status_tag(item.status)


def _legend(entries: Sequence[QueueRow | FoldHeading], width: int) -> list[Line]:
    """What the marks of these rows mean."""
    items = [entry for entry in entries if isinstance(entry, QueueRow)]
    in_use = {mark for item in items for mark in (*item.signs, item.status)}
    meanings = [(sign, *meaning) for sign, meaning in marks.SIGNS.items() if sign in in_use]
    if any(item.corrects for item in items):
        meanings.insert(0, (marks.CORRECTION, later("corrects the doc"), "alarm"))
    if any(item.authors > 1 for item in items):
        meanings.append(("×", later("authors"), ""))
    meanings += [meaning for status, meaning in marks.STATUSES.items() if status in in_use]
    labels = [
        [(" ", ""), (tr(mark), colour), (f" {tr(word)}", "muted")]
        for mark, word, colour in meanings
    ]
    return packed(labels, width)


@lru_cache(256)  # a move changes two rows of a screenful
def _item(item: QueueRow, status: StyledText, lead: StyledText, width: int) -> Line:
    tag, colour = status
    is_out = item.verdict in ("skip", "mention")
    signs = [(sign, marks.SIGNS[sign][1]) for sign in item.signs]
    signs.append((f"×{item.authors}" if item.authors > 1 else "", "muted"))
    left = [
        lead,
        (marks.MARKED, "key") if item.is_marked else marks.VERDICTS[item.verdict],
        (" ", ""),
        (tag, "muted" if is_out else colour),
        (" " * (5 - cell_len(tag)), ""),
        (item.title, "muted" if is_out else ""),
    ]
    return [*spread(left, joined(signs, " "), width - 1), (" ", "")]
