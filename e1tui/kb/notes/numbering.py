"""The number that opens an item: `2.`, `②`, `1.3`, `[4]`, `条目 5`."""

from __future__ import annotations

import re
from typing import NamedTuple

from e1tui.kb.notes.labels import VERDICTS, Labels
from e1tui.kb.notes.node import Style
from e1tui.text.lists import CIRCLED, HAN_DIGITS

EMOJI = (
    "\u2190-\u21ff\u2300-\u23ff\u25a0-\u2775\u2780-\u27bf"
    "\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u200d"
)

# Each group has the name of its style.
_NUMBER = re.compile(
    rf"[{EMOJI} ]*+(?:(?P<CIRCLED>{CIRCLED}|\d(?=\ufe0f?\u20e3))\ufe0f?\u20e3?"
    r"|(?P<DOTTED>§?\d\d?(?:\.\d\d?){1,3})[.、]?(?: (?![A-Za-z]{1,2}\b)| ?(?=[\u3400-\u9fff]))"
    r"|(?P<DIGIT>\d{1,3})(?:[.．](?!\d)|[、)）]|[:：] | [·|] )"
    rf"|[(（\[【](?P<BRACKETED>\d{{1,3}}|[a-h{HAN_DIGITS}])[)）\]】]"
    rf"|(?P<CHAPTER>[{HAN_DIGITS}]{{1,3}}(?=[、.．])|[IVX]{{1,4}}(?=\. ))."
    r"|[#§](?P<MARKED>\d{1,3})(?![\d.])"
    # A letter alone is an initial, unless a name with a colon or Chinese follows.
    r"|(?P<LETTERED>[A-H](?:\d\d?|(?=[.、)] ?(?:[\w-]+(?:：|: )|[\u3400-\u9fff]))))[.、)](?!\d)"
    r"|(?P<word>[^\W\d]{2,9}?)(?P<gap>\.?[ -]?#?)"
    rf"(?P<WORDED>\d{{1,3}}(?![\d.]\d|[\w-])|{CIRCLED}|[A-H{HAN_DIGITS}](?=[:： ]))"
    r")[ .:：、·|｜—–-]*"
)


class Numbering(NamedTuple):
    style: Style | None = None  # the same for the items of one list
    number: str = ""
    stop: int = 0  # where the text goes on


def numbering(text: str, labels: Labels) -> Numbering:
    """The number that `text` opens with, perhaps after an emoji."""
    found = _NUMBER.match(text)
    if not found or not found.lastgroup:
        return Numbering()
    # `Item 2` and `丢弃-2` number an item; `Top-2` and `Paper2` begin its title.
    if word := found["word"]:
        is_joined = word.isascii() and not found["gap"].startswith((".", " "))
        if is_joined or not labels.only(word, "numbered", VERDICTS):
            return Numbering()
    return Numbering(Style[found.lastgroup], found[found.lastgroup], found.end())
