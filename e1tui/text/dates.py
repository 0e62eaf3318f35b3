"""The one reader of dates and times, as people write them in Chinese and English."""

import datetime as dt
import re
from typing import NamedTuple

from e1tui.messages import tr
from e1tui.text.strings import lowered, narrow, one_line, shorten

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAME = rf"(?<![a-z])(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
# An arXiv id or a second date may follow a date, and is no time.
_TIME = (
    r"(?:,? ?(?:at |[t_ -])?(?!\d{4}(?:[-.]\d{4}|-[01]\d-[0-3]\d))"
    r"(?P<hour>[01]\d|2[0-3]|\d(?=:))[-:]?(?P<minute>[0-5]\d)(?:[-:]?[0-5]\d)?(?!\d)"
    r"(?: ?(?P<half>[ap])m\b)?)?"
)
# The fullest spellings come first. A place belongs to the first that matches there.
_SPELLINGS = (
    rf"(?<!\d){_YEAR}(?P<sign>[-/._])(?P<month>\d\d?)(?P=sign){_DAY}(?!\d){_TIME}",
    rf"{_YEAR} ?年 ?(?P<month>\d\d?) ?月 ?{_DAY}(?!\d)日?{_TIME}",
    rf"(?<![\d.]){_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\.?\d){_TIME}",
    rf"(?<!\d){_DAY}[ -]{_NAME},?[ -]{_YEAR}(?!\d){_TIME}",
    rf"{_NAME} {_DAY},? {_YEAR}(?!\d){_TIME}",
    rf"(?<![\d.])(?P<day>\d\d?)(?P<either>[-/.])(?P<month>\d\d?)(?P=either){_YEAR}(?!\d){_TIME}",
    rf"(?<![\d.]){_YEAR} ?[-/.年] ?(?P<month>1[0-2]|0?[1-9])(?![-/.]?\d)月?",
    rf"{_NAME},? {_YEAR}(?!\d)",
    rf"(?<![\d./-]){_YEAR}(?![-/.]?\d)",
)
_WITHOUT_YEAR = (
    rf"(?<!\d)(?P<month>[01]?\d)[-/月] ?(?P<day>[0-3]?\d)(?!\d)日?{_TIME}",
    rf"{_NAME} {_DAY}(?![\d:]){_TIME}",
)
_CLOCK = r"(?<![0-9:])([01]?[0-9]|2[0-3]):([0-5][0-9])(?::[0-9]{2})?(?![0-9])"


class WrittenDate(NamedTuple):
    """A date as far as it is given, and its place. It may be one that does not exist."""

    start: int
    stop: int
    year: int
    month: int = 0
    day: int = 0
    time: dt.time | None = None
    has_day: bool = False  # also if it is written as 00

    @property
    def date(self) -> dt.date | None:
        try:
            return dt.date(self.year, self.month, self.day)
        except ValueError:
            return None

    @property
    def moment(self) -> dt.datetime | None:
        date = self.date
        return dt.datetime.combine(date, self.time or dt.time()) if date else None

    def __str__(self) -> str:
        """`2026`, `2026-09` or `2026-09-16`."""
        return "-".join(f"{part:02}" for part in (self.year, self.month, self.day) if part)


class WrittenTime(NamedTuple):
    """A time of day and its place, which includes the day if one stands just before it."""

    start: int
    stop: int
    time: dt.time
    date: dt.date | None


def find(text: str, near: dt.date | None = None) -> list[WrittenDate]:
    """The days, months and years in `text`, in order. Of `03/04/2026` only the year is known.

    With `near`, a day without a year (`9-16`) is found too, as the one closest to `near`.
    """
    text = lowered(text)
    spellings = _SPELLINGS if re.search(r"19\d\d|20\d\d", text) else ()
    dates: list[WrittenDate] = []
    taken = bytearray(len(text))
    for spelling in (*spellings, *(_WITHOUT_YEAR if near else ())):
        for match in re.finditer(spelling, text):
            start, stop = match.span()
            if taken.find(1, start, stop) < 0:
                taken[start:stop] = b"\1" * (stop - start)
                dates.append(_written(match, near))
    return sorted(dates, key=lambda date: date.start)


def _written(match: "re.Match[str]", near: dt.date | None) -> WrittenDate:
    parts = match.groupdict()
    name = parts.get("month") or "0"
    month = _MONTHS.index(name) + 1 if name in _MONTHS else int(name)
    day = int(parts.get("day", 0))
    if "either" in parts:
        month, day = (0, 0) if day != month and max(day, month) <= 12 else sorted((day, month))
    time = None
    if parts.get("hour"):
        hour = int(parts["hour"])
        if parts["half"]:
            hour = hour % 12 + (12 if parts["half"] == "p" else 0)
        time = dt.time(hour, int(parts["minute"]))
    has_day = bool(day) or ("day" in parts and "either" not in parts)
    written = WrittenDate(*match.span(), int(parts.get("year", 0)), month, day, time, has_day)
    if written.year or near is None:
        return written
    choices = (written._replace(year=near.year + by) for by in (0, 1, -1))
    return min(choices, key=lambda choice: abs((choice.date or dt.date.min) - near))


def find_times(text: str, near: dt.date | None = None) -> list[WrittenTime]:
    """The times in `text` that are written with a colon, in order. `near` is as for `find`."""
    times = []
    text = narrow(text)
    for clock in re.finditer(_CLOCK, text):
        start = max(0, clock.start() - 24)  # no day is spelled longer
        day = next(reversed(find(text[start : clock.end() + 3], near)), None)
        if day and day.time and start + day.stop >= clock.end():
            times.append(WrittenTime(start + day.start, start + day.stop, day.time, day.date))
        else:
            times.append(WrittenTime(*clock.span(), dt.time(int(clock[1]), int(clock[2])), None))
    return times


def first_day(text: str, near: dt.date | None = None) -> WrittenDate | None:
    """The first date in `text` that names a day."""
    # Most texts have the usual spelling at their first digit, and the others need not be tried.
    usual = re.match(rf"\D*({_SPELLINGS[0]})", lowered(text))
    if usual and (date := _written(usual, near)._replace(start=usual.start(1))).day:
        return date
    return next((date for date in find(text, near) if date.day), None)


def moment(text: str) -> dt.datetime | None:
    """The first day in `text` at the time that follows it, if there is such a day."""
    day = first_day(text[:200])
    return day.moment if day else None


def unclear(line: int, text: str) -> str:
    """The warning for a date that `moment` cannot read."""
    return tr(
        "line {line}: {text} is not a clear date; write YYYY-MM-DD",
        line=line,
        text=shorten(one_line(text), 40),
    )
