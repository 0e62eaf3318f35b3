"""Compares the ids, links and titles in the store with those that the notes give today.

The store keeps what an earlier release read: a publisher's link that is now read as a DOI, a link
or a DOI cut short at `#`, `\\_`, `<` or a Chinese character, a title without its code.
A warm lookup imports this.
"""

import re
from collections.abc import Collection, Iterable

from e1tui.text import ids, links
from e1tui.text.strings import name_key

_NUMBER = r"[0-9]{4,}"


def renamable(names: Collection[str]) -> str:
    """A query for the stored aliases that may be read as one of `names` today.

    Reading a link is slow. Those that can change are percent-encoded, or have a number of an id.
    For a single id, SQLite looks for that number itself.
    """
    numbers = {number[-4:] for name in names for number in re.findall(_NUMBER, name)[-1:]}
    number = numbers.pop() if len(numbers) == 1 else "[0-9]" * 4
    return f"""SELECT alias FROM aliases INDEXED BY aliases_by_name
        WHERE alias > '10.' AND alias < '10/' AND instr(alias, '%')
        UNION SELECT alias FROM aliases INDEXED BY aliases_by_name
        WHERE alias > 'http' AND alias < 'httq'
            AND (instr(alias, '%') OR alias GLOB '*{number}*')"""


def read_today(name: str) -> str:
    """A stored id or link in today's normal form, which for a link may be an id."""
    if links.is_address(name):
        return ids.of_link(name) or name
    return links.decoded(name) if ids.kind(name) == "doi" else name


def renamed(stored: Collection[str], names: Collection[str]) -> dict[str, str]:
    """Those of the stored aliases that are read as one of `names` today, each with that name."""
    numbers = set(re.findall(_NUMBER, " ".join(names))) if stored else set()
    today = {
        alias: read_today(alias)
        for alias in stored
        if "%" in alias or not numbers.isdisjoint(re.findall(_NUMBER, alias))
    }
    return {alias: name for alias, name in today.items() if name != alias and name in names}


def any_cut_short(stored: Iterable[str], names: Collection[str]) -> bool:
    """Whether a stored id or link is one of `names`, up to a sign at which one of the two ends.

    Many works may share such a beginning, so it counts only together with a title.
    """
    pairs = (sorted((read_today(old), name), key=len) for old in stored for name in names)
    return any(
        long.startswith(short) and not long[len(short) :][:1].isalnum() for short, long in pairs
    )


def differ_by_omission(title: str, other: str) -> bool:
    """Whether one title is the other with some characters left out."""
    short, long = sorted((name_key(title), name_key(other)), key=len)
    rest = iter(long)
    return bool(short) and all(char in rest for char in short)
