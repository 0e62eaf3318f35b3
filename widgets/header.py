"""The top line: the evening's topic and date, and its counts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from e1tui.messages import tr
from e1tui.store.state import Tally
from e1tui.widgets.lines import Line, StyledText, joined, spread, width_of
from e1tui.widgets.marks import FLAG
from e1tui.widgets.pane import Pane


class HeaderSummary(NamedTuple):
    topic: str
    facts: tuple[str, ...]  # the doc's version, the date, the curator
    tally: Tally
    overdue: int


class Header(Pane[HeaderSummary]):
    def draw(self, value: HeaderSummary, width: int, height: int) -> Iterator[Line]:
        facts = joined((fact, "muted") for fact in value.facts)
        left = [(f" {value.topic} ", "chip"), (" ", ""), *facts]
        right = _counts(value, short=False)
        if width_of(left) + width_of(right) >= width:
            right = _counts(value, short=True)
        yield spread(left, right, width)


def _counts(summary: HeaderSummary, short: bool) -> Line:
    tally = summary.tally
    least, most = tally.target
    accepted = f"✓{tally.accepted}" if short else tr("{count} accepted", count=tally.accepted)
    adjacent = f"≈{tally.adjacent}" if short else tr("{count} adjacent", count=tally.adjacent)
    flags = f"{FLAG}{tally.flags}" if short else tr("{count:flag|flags}", count=tally.flags)
    if summary.overdue:
        flags += "!" if short else tr(" ({count} overdue)", count=summary.overdue)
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
            (flags, "bad" if summary.overdue else "warn" if tally.flags else "muted"),
            target,
            (tr("{count} left", count=tally.left), ""),
        ],
        "  " if short else "   ",
    )
