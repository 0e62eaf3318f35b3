"""A source's text as lines, and the passages that hints quote from it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from e1tui.kb.candidates import Source
from e1tui.text import inline, lists
from e1tui.triage.hints.hint import PASSAGE_LENGTH, HintPassage

_MOST_READ = 100_000  # characters of one source; a long close reading has 40,000


def written(source: Source) -> str:
    """The source as written; of one that a decision kept, what is left of it."""
    item = source.item
    fields = (item.title, *item.points, item.origin, item.credibility_reason)
    return (item.text or " | ".join(fields))[:_MOST_READ]


def lines(source: Source) -> Iterator[tuple[int, str]]:
    """Each line of the source as written, with its number in the file."""
    return enumerate(written(source).split("\n"), source.item.line)


def without_marker(line: str) -> str:
    """A line may open with two marks, as in `## 1. Title`."""
    return lists.text_of(lists.text_of(line))


def plain(line: str) -> str:
    return inline.plain(without_marker(line), code_marks=False).strip("| ")


def around(text: str, at: int) -> str:
    """`text` from a little before `at`, so that a passage cut from it still shows that place."""
    if len(text) <= PASSAGE_LENGTH or at < PASSAGE_LENGTH // 2:
        return text
    start = at - PASSAGE_LENGTH // 2
    blank = text.find(" ", start, at)
    return "…" + text[blank + 1 if blank >= 0 else start :]


def heading(source: Source) -> HintPassage:
    return HintPassage(source.path, source.item.line, source.item.title)


def quote(source: Source, search: Callable[[str], re.Match[str] | None]) -> HintPassage | None:
    """The first line of the source in which `search` finds something."""
    for number, line in lines(source):
        if search(line):
            text = plain(line)
            found = search(text)
            return HintPassage(source.path, number, around(text, found.start() if found else 0))
    return None
