"""The queue. It asks only for the rows on screen, so its length costs nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rich.cells import cell_len

from e1tui.kb.living.presence import Status
from e1tui.messages import tr
from e1tui.store.events import Verdict
from e1tui.triage.evening import Evening
from e1tui.triage.hints.independence import times_reported
from e1tui.triage.ranking.row import Row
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
from e1tui.widgets.listing import FoldHeading, QueueListing

_MARGIN = 2  # the rows that stay in view beyond the cursor
_ROOMY = 24  # with fewer lines than this, the legend has one, and no rule above it


class QueueRow(NamedTuple):
    title: str
    status: Status | Literal["corrects"]
    verdict: Verdict | None
    is_marked: bool
    signs: tuple[str, ...]  # such as `marks.FLAG`, or `×2`


class QueueView:
    def __init__(self, evening: Evening, listing: QueueListing) -> None:
        self._evening, self._listing = evening, listing
        self.studied: set[str] = set()  # the rows whose doubts and authors have been worked out
        # The first row shown at each height, so that a dialog leaves the queue as it found it.
        self._tops: dict[int, int] = {}

    def draw(self, width: int, height: int) -> Iterator[Line]:
        listing = self._listing
        if not listing.entries:
            why = tr("Nothing matches the filter." if listing.query else "No candidates.")
            yield from wrap([(why, "muted")], width, [(" ", "")])
            return
        room = max(height - (3 if height >= _ROOMY else 1), 1)
        top = self._top(room)
        entries = list(map(self._entry, listing.entries[top : top + room]))
        for place, entry in enumerate(entries, top):
            is_here = place == listing.cursor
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
            yield rule(tr("{number} of {count}", number=in_view, count=len(listing.entries)), width)
        labels = _legend(entries)
        if len(packed(labels.values(), width)) > max(height - room - 1, 1):
            labels = _legend([entries[listing.cursor - top]]) | labels  # the cursor's come first
        yield from packed(labels.values(), width)

    def _top(self, height: int) -> int:
        """The first row to show. It scrolls by most of a page, since each scroll redraws all."""
        listing = self._listing
        top = self._tops.get(height, 0) + listing.shifted
        margin = min(_MARGIN, (height - 1) // 4)
        if listing.cursor >= top + height - margin:
            top = listing.cursor - 2 * margin
        elif listing.cursor < top + margin:
            top = listing.cursor - (height - 1 - 2 * margin)
        top = max(0, min(top, len(listing.entries) - height))
        self._tops[height] = top - listing.shifted
        return top

    def _entry(self, row: Row | FoldHeading) -> QueueRow | FoldHeading:
        if isinstance(row, FoldHeading):
            return row
        evening = self._evening
        decision, is_studied = evening.state.decisions.get(row.key), row.key in self.studied
        authors = times_reported(row.candidate, evening.doc.words) if is_studied else 0
        story = None if decision and decision.members else evening.scan.stories.get(row.key)
        signs = {
            f"{marks.STORY}{len(story.keys) if story else ''}": story,
            marks.ELSEWHERE: evening.elsewhere(row),
            marks.MEMORY: row.memory,
            marks.DUPLICATE: evening.duplicate_of(row),
            marks.HINT: has_loud_hint(evening, row),
            marks.DOUBT: is_studied and evening.doubts_of(row),
            marks.FLAG: evening.flags_of(row),
            f"{marks.AUTHORS}{authors}": authors > 1,
        }
        return QueueRow(
            (decision and decision.shape.title) or row.candidate.title,
            "corrects" if row.corrects else row.status,
            decision.verdict if decision else None,
            row.key in self._listing.marked,
            tuple(sign for sign, cause in signs.items() if cause),
        )

    def study_next(self, reach: int) -> bool:
        """Work out the slow marks of one row within reach of the cursor. False if none is left."""
        evening, cursor = self._evening, self._listing.cursor
        for row in self._listing.entries[max(cursor - reach, 0) : cursor + reach]:
            if isinstance(row, Row) and row.key not in self.studied:
                evening.doubts_of(row)
                times_reported(row.candidate, evening.doc.words)
                self.studied.add(row.key)
                return True
        return False


def has_loud_hint(evening: Evening, row: Row) -> bool:
    unmarked = (*marks.QUIET_HINTS, "corrects" if row.corrects else "")
    return any(hint.kind not in unmarked for hint in evening.hints_of(row))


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
