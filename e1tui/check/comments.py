"""The comment that switches rules off for one line: `<!-- e1tui: off count, id-typo -->`."""

from __future__ import annotations

import re

# Quoted text reaches an exported brief with its `<` escaped, so it cannot switch anything off.
_COMMENT = re.compile(r"(?i)(?<!\\)<!-- ?e1tui[: ]+off(?![a-z])([^<>]{0,500}?)-->")


def switched_off(text: str) -> dict[int, list[str]]:
    """The rules named for each line; none means all. Alone on a line, it is for the next one."""
    found: dict[int, list[str]] = {}
    waiting = None
    for number, line in enumerate(text.split("\n"), 1):
        comment = _COMMENT.search(line)
        names = re.findall(r"[^\s,，:]+", comment[1]) if comment else None
        if comment and comment[0] == line.strip():
            waiting = names
        elif line.strip():
            if names is not None or waiting is not None:
                found[number] = [*(names or ()), *(waiting or ())]
            waiting = None
    return found
