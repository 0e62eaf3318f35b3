"""What a note's file name says."""

import datetime as dt

from e1tui.text import dates


def stamp(file_name: str) -> tuple[dt.date, dt.time | None] | None:
    """The date in a name such as `2026-09-16T0937-slug.md`, and its time if it has one."""
    day = dates.first_day(file_name)
    return (day.date, day.time) if day and day.date and day.year >= 2000 else None


def brief_topic(file_name: str) -> str | None:
    """The topic in a brief's name, `<date>-<topic>-e1prep.md`."""
    stem = file_name.rpartition(".")[0]
    day = dates.first_day(stem) if stem.lower().endswith(("-e1prep", "_e1prep")) else None
    if not day or day.start:
        return None
    return stem[day.stop + 1 : -len("-e1prep")] or None
