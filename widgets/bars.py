"""The lines above and below the panes: the header, the status line and the footer."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from e1tui.messages import later, tr
from e1tui.widgets.dialog import Dialog
from e1tui.widgets.lines import Drawing, Line, StyledText, at_most, joined, spread, width_of, wrap
from e1tui.widgets.marks import FLAG
from e1tui.widgets.pane import Pane

if TYPE_CHECKING:  # the first frame comes before these are imported
    from e1tui.store.state import Tally
    from e1tui.triage.evening import Evening

_KEY_LABELS = {"down": "↓", "up": "↑", "escape": "esc", "pagedown": "pgdn", "pageup": "pgup"}
_BAR = 12
_MOST_LINES = 6


def header(evening: Evening, width: int, height: int) -> Iterator[Line]:
    tally, version = evening.tally, evening.doc.version
    overdue = sum(flag.is_overdue(evening.date) for flag in evening.open_flags)
    overdue += len(evening.overdue_items)
    facts = (version.label if version else "", str(evening.date), evening.curator)
    left = [(f" {evening.topic} ", "chip"), (" ", ""), *joined((fact, "muted") for fact in facts)]
    right = _counts(tally, overdue, short=False)
    if width_of(left) + width_of(right) >= width:
        right = _counts(tally, overdue, short=True)
    yield spread(left, right, width)


def _counts(tally: Tally, overdue: int, short: bool) -> Line:
    least, most = tally.target
    accepted = f"✓{tally.accepted}" if short else tr("{count} accepted", count=tally.accepted)
    adjacent = f"≈{tally.adjacent}" if short else tr("{count} adjacent", count=tally.adjacent)
    flags = f"{FLAG}{tally.flags}" if short else tr("{count:flag|flags}", count=tally.flags)
    if overdue:
        flags += "!" if short else tr(", {count} overdue", count=overdue)
    count = tr("{count} of {least}-{most}", count=tally.increments, least=least, most=most)
    target: StyledText = (count, "strong")
    if tally.increments > most:
        target = (tr("{count}: too many", count=count), "warn")
    elif tally.increments >= least:
        target = (count, "good")
    return joined(
        [
            (accepted, "good" if tally.accepted else "muted"),
            (adjacent, "section" if tally.adjacent else "muted"),
            (flags, "bad" if overdue else "warn" if tally.flags else "muted"),
            target,
            (tr("{count} left", count=tally.left), ""),
        ],
        "  " if short else "   ",
    )


class StatusMessage(NamedTuple):
    line: Line
    in_full: bool = False  # whether it may take more lines than one
    progress: int | None = None  # of the reading or the indexing, in percent

    def draw(self, width: int, height: int) -> list[Line]:
        if self.in_full:
            return at_most(wrap(self.line, width), _MOST_LINES, width)
        if self.progress is None:
            return [self.line]
        return [spread(self.line, _bar(self.progress), width)]


class StatusLine(Pane):
    """A pane that is as high as what it shows."""

    rows = 1

    def show(self, drawing: Drawing | None) -> None:
        self.rows = len(list(drawing(self.size.width, _MOST_LINES))) if drawing else 1
        if self.size.height and self.rows != self.size.height:
            self.styles.height = self.rows
        super().show(drawing)


def refusal(failure: Exception) -> Line:
    """A failure as the status line shows it."""
    return [(" ! ", "alarm"), (f" {failure}", "bad")]


def _bar(percent: int) -> Line:
    full = _BAR * percent // 100
    return [
        (tr("indexing "), "muted"),
        ("━" * full, "accent"),
        ("─" * (_BAR - full), "edge"),
        (f" {percent:2}%", "muted"),
    ]


class Tip(NamedTuple):
    key: str
    label: str
    is_kept: bool = False  # a narrow screen drops the others first, from the right


def key_label(key: str) -> str:
    return _KEY_LABELS.get(key, key)


def tips_of(dialog: Dialog, labels: Mapping[str, str]) -> list[Tip]:
    """The keys of a dialog. `labels` has the key of each action of the queue."""
    pairs = [*dialog.tips, ("help", later("help"))] if "help" in dialog.shares else dialog.tips
    kept = ("escape", "help")
    return [Tip(labels.get(key, key_label(key)), tr(word), key in kept) for key, word in pairs]


def footer(offered: Sequence[Tip], width: int, height: int) -> Iterator[Line]:
    """The keys that matter now. They change with the cursor, and Textual's `Footer` mounts its
    keys anew when they change, which takes three times as long as a whole move."""
    tips = list(offered)
    while len(tips) > 1 and width_of(_line(tips)) > width:
        tips.remove(min(reversed(tips), key=lambda tip: tip.is_kept))
    yield _line(tips)


def _line(tips: Sequence[Tip]) -> Line:
    line: list[StyledText] = []
    for tip in tips:
        line += [(tip.key, "key"), (f" {tip.label}", "muted"), ("  ", "muted")]
    return line[:-1]
