"""Durations and dates."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from e1tui.check.findings import Finding, error, warning
from e1tui.check.references import is_of_another_evening
from e1tui.kb.briefs.model import BriefLine, ParsedBrief
from e1tui.messages import tr
from e1tui.text.dates import WrittenDate, WrittenTime, find_times
from e1tui.text.dates import find as find_dates
from e1tui.text.excerpts import CLAUSE

_DAY = 24 * 60  # minutes
_LABELS = ("window", "cutoff", "written")  # of the times in a summary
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


class TimeSpan(NamedTuple):
    first: WrittenTime
    last: WrittenTime
    lines: tuple[int, int]  # of the two ends

    def minutes(self) -> int:
        """Its length. An end without a date is the next such time of day."""
        start, end = self.first.time, self.last.time
        minutes = (end.hour - start.hour) * 60 + end.minute - start.minute
        if self.first.date and self.last.date:
            return (self.last.date - self.first.date).days * _DAY + minutes
        return minutes % _DAY


def duration(brief: ParsedBrief) -> Iterator[Finding]:
    """A stated duration is the time between its two ends."""
    window = _window(brief)
    for line in brief.lines:
        durations = list(line.unquoted.find(_DURATION))
        times = _times(brief, line) if durations else []
        spans = {span.last.stop: span for span in _spans(line, times)}
        for stated in durations:
            lead = line.unquoted[: stated.start()][-24:]
            gap = lead.search(rf"{_ZONE}[(,·=] ?(?:共|{brief.pattern('about')})? ?$")
            if gap and lead.start + gap.start() in spans:
                span = spans[lead.start + gap.start()]
            elif window and _is_of_window(brief, line, stated):
                span = window
            else:
                continue
            if not _agrees(stated, span.minutes(), brief.says(lead[-10:], "about")):
                yield _wrong_duration(stated[0].strip(), line, span)


def _wrong_duration(written: str, line: BriefLine, span: TimeSpan) -> Finding:
    hours, minutes = divmod(span.minutes(), 60)
    message = tr(
        'says "{said}", but {start:%H:%M} (line {first}) to {end:%H:%M} (line {last}) '
        "is {hours}h{minutes:02}m",
        said=written,
        start=span.first.time,
        first=span.lines[0],
        end=span.last.time,
        last=span.lines[1],
        hours=hours,
        minutes=minutes,
    )
    return error(message, line.number, *span.lines)


def dates(brief: ParsedBrief) -> Iterator[Finding]:
    """Dates exist and are in order: nothing ends before it begins."""
    for line in brief.lines:
        if line.first_hand.search(_CHECKED_DATE):
            yield from _wrong_dates(brief, line)
    for flag in brief.flags:
        is_late = brief.date and flag.deadline and flag.deadline < brief.date
        text = " ".join(line.text for line in flag.lines)
        if is_late and not flag.closed and not brief.says(text, "overdue"):
            message = tr(
                "the deadline {date} has passed, and the flag does not say so", date=flag.deadline
            )
            yield warning(message, flag.line, flag.end)


def _wrong_dates(brief: ParsedBrief, line: BriefLine) -> Iterator[Finding]:
    starts = {year.start() for year in line.first_hand.find(_CHECKED_DATE)}
    by_start: dict[int, WrittenDate] = {}
    for day in find_dates(line.text):
        is_file = line.text.startswith(("-", ".md"), day.stop)
        if day.start in starts and (day.month or day.has_day) and not is_file:
            by_start[day.start] = day
            if day.has_day and not day.date:
                written = f"{day.year}-{day.month:02}-{day.day:02}"
                yield error(tr("{date} is no date", date=written), line.number)
    for first, last in pairwise(by_start.values()):
        # In an entry, an arrow may as well say that a date was moved.
        is_span = line.entry is None and _TO.fullmatch(line.text, first.stop, last.start)
        if is_span and first.date and last.date and last.date < first.date:
            message = tr("the span from {first} to {last} runs backwards", first=first, last=last)
            yield error(message, line.number)
    for label in line.first_hand.find(rf"{brief.pattern('expires')}(?: on)?[: ]*"):
        lead = line.first_hand.before(label.start(), CLAUSE)
        begun = by_start.keys() & range(lead.start, lead.stop)
        if label.end() in by_start and len(begun) == 1:
            begins, ends = str(by_start[begun.pop()]), str(by_start[label.end()])
            if ends[: len(begins)] < begins[: len(ends)]:
                values = {"date": begins, "expiry": label[0] + ends}
                yield error(tr('dated {date}, but "{expiry}" is earlier', **values), line.number)


def _times(brief: ParsedBrief, line: BriefLine) -> list[WrittenTime]:
    times = find_times(line.text, brief.date or dt.date(2000, 1, 1))
    return [time for time in times if not line.unquoted.skips(time.start, time.stop)]


def _spans(line: BriefLine, times: list[WrittenTime]) -> Iterator[TimeSpan]:
    """The pairs of times with a word such as `to` between them."""
    for first, last in pairwise(times):
        if _TO.fullmatch(line.text, first.stop, last.start):
            yield TimeSpan(first, last, (line.number, line.number))


def _agrees(stated: re.Match[str], minutes: int, is_rough: bool) -> bool:
    days, hours, rest = int(stated[1] or 0), float(stated[2] or 0), stated[3] or stated[4]
    slack = 9 if is_rough or not rest else 1
    if not rest and hours.is_integer():
        slack = 59
    return abs((days * 24 + hours) * 60 + int(rest or 0) - minutes) <= slack


def _is_of_window(brief: ParsedBrief, line: BriefLine, stated: re.Match[str]) -> bool:
    (start, stop), ends, text = stated.span(), "[;。·+]", line.unquoted
    around = text.before(start, ends)[-30:].kept() + text.after(stop, ends)[:50].kept()
    is_named = line.role in ("summary", "relation", "handoff") and brief.says(around, "window")
    return is_named and not is_of_another_evening(brief, line, start)


def _window(brief: ParsedBrief) -> TimeSpan | None:
    """The span that the brief calls its window, or else that from the cutoff to the writing."""
    ends: dict[str, tuple[WrittenTime, int]] = {}  # the first time under each label, and its line
    for line in brief.lines:
        if line.role != "summary" or not (line.is_signature or brief.says(line.text, *_LABELS)):
            continue
        times = _times(brief, line)
        for span in _spans(line, times):
            if brief.says(line.unquoted[: span.first.start][-20:], "window"):
                return span
        for time, name in product(times, ("cutoff", "written")):
            label = rf"{brief.pattern(name)}(?: of| at| on)?[:( ·]*$"
            is_labelled = line.unquoted[: time.start][-24:].search(label)
            if is_labelled and not is_of_another_evening(brief, line, time.start):
                ends.setdefault(name, (time, line.number))
        if times and line.is_signature:
            ends.setdefault("written", (times[0], line.number))
    if len(ends) < 2:
        return None
    (cutoff, cutoff_line), (written, written_line) = ends["cutoff"], ends["written"]
    return TimeSpan(cutoff, written, (cutoff_line, written_line))
