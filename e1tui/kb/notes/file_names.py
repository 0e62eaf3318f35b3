"""What a note's file name says."""

import datetime as dt
import re

from e1tui.text import dates

_BRIEF = re.compile(r"(?i)[-_ ](.+)[-_]e1prep\.[a-z]+")


def stamp(file_name: str) -> tuple[dt.date, dt.time | None] | None:
    """The date in a name such as `2026-09-16T0937-slug.md`, and its time if it has one."""
    day = dates.first_day(file_name)
    return (day.date, day.time) if day and day.date and day.year >= 2000 else None


def brief_topic(file_name: str) -> str | None:
    """The topic in a brief's name, `<date>-<topic>-e1prep.md`."""
    day = dates.first_day(file_name) if "e1prep" in file_name.lower() else None
    brief = _BRIEF.fullmatch(file_name, day.stop) if day and not day.start else None
    return brief[1] if brief else None
