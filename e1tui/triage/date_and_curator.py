"""The date of an evening and the name of its curator, as given or by default."""

from __future__ import annotations

import datetime as dt
import getpass
import os

from e1tui.errors import Failure
from e1tui.messages import tr

_DAY_ENDS = dt.timedelta(hours=5)


def tonight(now: dt.datetime | None = None) -> dt.date:
    """Today; until 05:00, yesterday."""
    return ((now or dt.datetime.now()) - _DAY_ENDS).date()


def day_before(date: dt.date) -> dt.date:
    return date - dt.timedelta(days=1)


def parse_date(text: str, what: str) -> dt.date:
    try:
        date = dt.datetime.strptime(text.strip(), "%Y-%m-%d").date()
    except ValueError:
        date = None
    if date is None or not 1900 < date.year < 9000:
        raise Failure(
            tr("{what} {text!r} is not a date; write it as YYYY-MM-DD", what=what, text=text)
        )
    return date


def curator_name(given: str | None) -> str:
    """`given`, else `$E1TUI_CURATOR`, else the login name. It must be fit to name a folder."""
    try:
        name = given if given is not None else os.environ.get("E1TUI_CURATOR") or getpass.getuser()
    except (KeyError, OSError) as error:
        raise Failure(tr("cannot tell who you are; give --curator NAME")) from error
    if not name.strip() or name[0] == "." or {"/", "\\"} & set(name) or not name.isprintable():
        raise Failure(
            tr(
                "{name!r} cannot be a curator's name, which is also a folder's: leave out "
                "slashes and a leading dot",
                name=name,
            )
        )
    return name
