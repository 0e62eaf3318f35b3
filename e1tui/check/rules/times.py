"""Durations and dates."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from e1tui.check.checked_brief import CheckedBrief, CheckedLine
from e1tui.check.finding import Finding, error, warning
from e1tui.messages import tr
from e1tui.text.dates import WrittenDate, find_times
from e1tui.text.dates import find as find_dates
from e1tui.text.excerpts import CLAUSE

_ZONE = r"(?: ?[A-Z]{3,4})? ?"
_TO = re.compile(rf"{_ZONE}(?:→|->|至|到|–|—|~|-|to|until) ?")
_DURATION = re.compile(
    r"(?=[0-9])(?<![0-9A-Za-z.:])(?:([0-9]{1,5}) ?(?:days?|d|天) ?)?"
    r"(?:([0-9]{1,5}(?:\.[0-9])?) ?(?:hours?|hrs?|h|个?小时)"
    r"(?: ?([0-9]{1,2}) ?(?:minutes?|mins?|m|分钟?)?)?"
    r"|([0-9]{1,4}) ?(?:minutes?|mins?|分钟))(?![0-9A-Za-z]| ?(?:前|ago))"
)
# Numbers with dots or slashes are as often versions or counters, and a file's name may be anything.
_CHECKED_DATE = re.compile(r"(?<![0-9A-Za-z./-])20[0-9]{2}[-年]")


class StatedTime(NamedTuple):
    time: dt.datetime  # on the brief's day, if it has no date
    has_date: bool
    line: int
    start: int
    stop: int


def duration(brief: CheckedBrief) -> Iterator[Finding]:
    """A stated duration is the time between its two ends."""
    window = _window(brief)
    for line in brief.lines:
        durations = list(line.own.find(_DURATION))
        times = _times(brief, line) if durations else []
        spans = {last.stop: (first, last) for first, last in _spans(line, times)}
        for stated in durations:
            lead = line.own[: stated.start()][-24:]
            gap = lead.search(rf"{_ZONE}[(,·=] ?(?:共|{brief.pattern('about')})? ?$")
            if gap and lead.start + gap.start() in spans:
                choices = [spans[lead.start + gap.start()]]
            elif window and _is_of_window(brief, line, stated):
                # A time just before it is one of the two ends, stated again.
                near = [time for time in times[:50] if 0 <= stated.start() - time.stop < 16]
                choices = [(near[0], window[1]), (window[0], near[0])] if near else [window]
            else:
                continue
            is_rough = brief.says(lead[-10:], "about")
            if not any(_agrees(stated, _minutes(*ends), is_rough) for ends in choices):
                first, last = max(choices, key=lambda ends: _minutes(*ends))
                hours, minutes = divmod(_minutes(first, last), 60)
                message = tr(
                    'says "{said}", but {start:%H:%M} (line {first}) to {end:%H:%M} (line {last}) '
                    "is {hours}h{minutes:02}m",
                    said=stated[0].strip(),
                    start=first.time,
                    first=first.line,
                    end=last.time,
                    last=last.line,
                    hours=hours,
                    minutes=minutes,
                )
                yield error(message, line.number, first.line, last.line)


def dates(brief: CheckedBrief) -> Iterator[Finding]:
    """Dates exist and are in order: nothing ends before it begins."""
    for line in brief.lines:
        if found := _dates(line):
            yield from _impossible_days(line, found)
            yield from _backward_spans(line, found)
            yield from _early_expiries(brief, line, found)
    yield from _written_too_early(brief)
    yield from _passed_deadlines(brief)


def _dates(line: CheckedLine) -> list[WrittenDate]:
    starts = {found.start() for found in line.first_hand.find(_CHECKED_DATE)}
    return [
        date
        for date in (find_dates(line.text) if starts else ())
        if date.start in starts and (date.month or date.has_day)
        if not line.text.startswith(("-", ".md"), date.stop)
    ]


def _impossible_days(line: CheckedLine, found: list[WrittenDate]) -> Iterator[Finding]:
    for day in found:
        if day.has_day and not day.date:
            written = f"{day.year}-{day.month:02}-{day.day:02}"
            yield error(tr("{date} is no date", date=written), line.number)


def _backward_spans(line: CheckedLine, found: list[WrittenDate]) -> Iterator[Finding]:
    # In an entry, an arrow may as well say that a date was moved.
    for first, last in pairwise(found):
        is_span = line.entry is None and _TO.fullmatch(line.text, first.stop, last.start)
        if is_span and first.date and last.date and last.date < first.date:
            message = tr("the span from {first} to {last} runs backwards", first=first, last=last)
            yield error(message, line.number)


def _early_expiries(
    brief: CheckedBrief, line: CheckedLine, found: list[WrittenDate]
) -> Iterator[Finding]:
    """`2026-07 · 有效期至 2026-01-05`."""
    starting = {date.start: date for date in found}
    for label in line.first_hand.find(rf"{brief.pattern('expires')}(?: on)?[: ]*"):
        lead = line.first_hand.before(label.start(), CLAUSE)
        begun = [starting[at] for at in range(lead.start, lead.stop) if at in starting]
        if (expiry := starting.get(label.end())) and len(begun) == 1:
            ends, begins = str(expiry), str(begun[0])
            if ends[: len(begins)] < begins[: len(ends)]:
                message = tr(
                    'dated {date}, but "{expiry}" is earlier', date=begins, expiry=label[0] + ends
                )
                yield error(message, line.number)


def _written_too_early(brief: CheckedBrief) -> Iterator[Finding]:
    written, window = _written(brief), _window(brief)
    if written and written.has_date and window:
        end = window[1]
        if end.time - written.time > dt.timedelta(minutes=10):
            message = tr(
                "written at {time:%m-%d %H:%M}, before its window ends at {end:%H:%M}",
                time=written.time,
                end=end.time,
            )
            yield error(message, written.line, end.line)


def _passed_deadlines(brief: CheckedBrief) -> Iterator[Finding]:
    day = brief.parsed.date
    for flag in brief.parsed.flags:
        is_late = day and flag.deadline and flag.deadline < day and not flag.closed
        if is_late and not any(brief.says(line.text, "overdue") for line in brief.within(flag)):
            message = tr(
                "the deadline {date} has passed, and the flag does not say so", date=flag.deadline
            )
            yield warning(message, flag.line, flag.end)


def _times(brief: CheckedBrief, line: CheckedLine) -> list[StatedTime]:
    day = brief.parsed.date or dt.date(2000, 1, 1)
    return [
        StatedTime(dt.datetime.combine(date or day, time), bool(date), line.number, start, stop)
        for start, stop, time, date in find_times(line.text, day)
        if not line.own.skips(start, stop)
    ]


def _spans(line: CheckedLine, times: list[StatedTime]) -> list[tuple[StatedTime, StatedTime]]:
    """The pairs of times with a word such as `to` between them."""
    return [(a, b) for a, b in pairwise(times) if _TO.fullmatch(line.text, a.stop, b.start)]


def _minutes(first: StatedTime, last: StatedTime) -> int:
    """From one time to another. A time without a date is the next such time."""
    minutes = int((last.time - first.time).total_seconds()) // 60
    return minutes if first.has_date and last.has_date else minutes % (24 * 60)


def _agrees(stated: re.Match[str], minutes: int, is_rough: bool) -> bool:
    days, hours, rest = int(stated[1] or 0), float(stated[2] or 0), stated[3] or stated[4]
    slack = 59 if not rest and hours.is_integer() else 9 if is_rough or not rest else 1
    return abs((days * 24 + hours) * 60 + int(rest or 0) - minutes) <= slack


def _is_of_window(brief: CheckedBrief, line: CheckedLine, stated: re.Match[str]) -> bool:
    (start, stop), ends = stated.span(), "[;。·+]"
    around = line.own.before(start, ends)[-30:].kept() + line.own.after(stop, ends)[:50].kept()
    is_named = line.role in ("summary", "relation", "handoff") and brief.says(around, "window")
    return is_named and not brief.is_of_another_evening(line, start)


def _window(brief: CheckedBrief) -> tuple[StatedTime, StatedTime] | None:
    """From the baseline's cutoff to the writing of the brief, unless it gives both ends."""
    for line in _summary_saying(brief, "window"):
        for first, last in _spans(line, _times(brief, line)):
            if brief.says(line.own[: first.start][-20:], "window"):
                return first, last
    cutoff, written = _labelled(brief, "cutoff"), _written(brief)
    return (cutoff, written) if cutoff and written else None


def _written(brief: CheckedBrief) -> StatedTime | None:
    signed = _times(brief, brief.lines[-1]) if brief.lines[-1].is_signature else []
    return _labelled(brief, "written") or next(iter(signed), None)


def _labelled(brief: CheckedBrief, name: str) -> StatedTime | None:
    """The first time in a summary that follows a word of the list `brief_NAME`."""
    label = rf"{brief.pattern(name)}(?: of| at| on)?[:( ·]*$"
    for line in _summary_saying(brief, name):
        for time in _times(brief, line):
            is_labelled = line.own[: time.start][-24:].search(label)
            if is_labelled and not brief.is_of_another_evening(line, time.start):
                return time
    return None


def _summary_saying(brief: CheckedBrief, name: str) -> Iterator[CheckedLine]:
    return (line for line in brief.lines if line.role == "summary" and brief.says(line.own, name))
