"""A source's text as lines, and the passages that hints quote from it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from e1tui.kb.candidates import Source
from e1tui.text import inline, lists
from e1tui.text.excerpts import Excerpt, Range
from e1tui.text.strings import narrow
from e1tui.triage.hints.hint import PASSAGE_LENGTH, HintPassage

_MOST_READ = 100_000  # characters of one source; a long close reading has 40,000
# A note's prose is cut inside brackets too, and at conjunctions, but not at a dash.
# A longer stretch without a full stop is cut, outside a number, to keep the work on it bounded.
_PROSE_SENTENCE = re.compile(
    r"(?:[^。；;！？!?|.+]|\.(?! )|(?<=\bal|\bvs)\.|(?<! )\+|\+(?! )){1,400}(?:[,.]?\d){0,20}"
)
_PROSE_CLAUSE_END = r"，|(?<!\d),|,(?!\d)|、| · | and | but | while | whereas | vs\.? "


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


def split(text: str) -> list[str]:
    """The sentences of plain prose. A table cell or a link of an `A + B` chain is one too."""
    return [stripped for found in _PROSE_SENTENCE.findall(text) if (stripped := found.strip())]


def searchable(text: str) -> Excerpt:
    """`text` in narrow form. A wide comma stays, since it never groups the digits of a number."""
    return Excerpt(narrow(text, keep="，；！？"))


def clause_around(sentence: Excerpt, found: re.Match[str]) -> Range:
    """Where the clause of prose begins and ends that holds a match."""
    ends = list(sentence.find(_PROSE_CLAUSE_END))
    start = max((end.end() for end in ends if end.end() <= found.start()), default=0)
    stop = min((e.start() for e in ends if e.start() >= found.end()), default=len(sentence.text))
    return start, stop
