"""The one grammar of list markers, and of the numbers that people give the things they list."""

import re
import unicodedata
from typing import NamedTuple

BULLETS = "•●◦▪■‣・"  # what word processors and plain text have for `-`
CIRCLED = "[①-⑳㉑-㉟㊱-㊿❶-❿]"
HAN_DIGITS = "一二三四五六七八九十"

_MARKER = re.compile(
    rf"(?P<indent>[ \t>]*+)(?P<sign>(?:[-*+·–]|(?P<number>[0-9]{{1,9}})[.)])(?=\s|$)|[{BULLETS}])"
    r"[^\S\n]*+(?P<task>\[[ xX]\] +)?"
)
_HEADING_OR_QUOTE = re.compile(r"[ \t>]*+(?:#{1,6}[^\S\n]+)?")


class ListMarker(NamedTuple):
    indent: str  # the blanks and quote marks before it
    sign: str  # `-`, `•` or `12.`
    number: str  # `12`; "" in a list without numbers
    task: str  # `[x] `, if it has a check box
    stop: int  # where the item's text begins


def marker(line: str) -> ListMarker | None:
    """The list marker that opens `line`."""
    match = _MARKER.match(line)
    if not match:
        return None
    number, task = match["number"] or "", match["task"] or ""
    return ListMarker(match["indent"], match["sign"], number, task, match.end())


def text_start(line: str) -> int:
    """Where a line's text begins: after its quote marks, and its list marker or `#` marks."""
    match = _MARKER.match(line) or _HEADING_OR_QUOTE.match(line)
    return match.end() if match else 0


def text_of(line: str) -> str:
    return line[text_start(line) :]


def number_of(written: str) -> int:
    """The value of `③`, `(51)`, `#7` or `三`."""
    digits = written.strip("()（）#")
    return int(digits) if digits.isdecimal() else int(unicodedata.numeric(digits))
