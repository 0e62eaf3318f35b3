"""A source's text as lines and clauses, and the passages that hints quote from it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from e1tui.kb.candidates import Source
from e1tui.kb.notes.model import AuthorVerdict
from e1tui.text import inline, lists
from e1tui.text.sentences import sentence_ends
from e1tui.text.strings import narrow
from e1tui.text.words import WordList, Words, word_list
from e1tui.triage.hints.hint import PASSAGE_LENGTH, HintPassage

_MOST_READ = 100_000  # characters of one source; a long close reading has 40,000
_CLAUSE_END = re.compile(r"[，、;|]|(?<!\d),|,(?!\d)| (?:[·+]|and|but|while|whereas|vs\.?) ")


def listed(words: Words, *names: str) -> WordList:
    """The matcher for the vocabulary's lists of these names."""
    return word_list(*(words[name] for name in names))


def written(source: Source) -> str:
    """The source's Markdown. A source that a decision stored has only some of its fields left."""
    item = source.item
    text = item.text or " | ".join((item.title, *item.points, item.origin, item.credibility_reason))
    return text[:_MOST_READ]


def is_rejected(source: Source) -> bool:
    return source.item.author_verdict == AuthorVerdict.REJECTED


def lines(source: Source) -> Iterator[tuple[int, str]]:
    """Each line of the source as written, with its number in the file."""
    return enumerate(written(source).split("\n"), source.item.line)


def plain(line: str) -> str:
    """A line without markup. It may open with two markers, as `## 1. Title` does."""
    return inline.plain(lists.text_of(lists.text_of(line)), code_marks=False).strip("| ")


def clauses(text: str) -> Iterator[tuple[int, str]]:
    """Each clause of a plain text in narrow form, after its position. A cell is one too."""
    text = narrow(text, keep="，！？")  # a wide comma ends a clause even between two digits
    ends = [(end, end) for end in sentence_ends(text)]
    ends += [separator.span() for separator in _CLAUSE_END.finditer(text)]
    start = 0
    for stop, following in [*sorted(ends), (len(text), len(text))]:
        yield start, text[start:stop].rstrip(" 。.")
        start = max(start, following)


def around(text: str, position: int) -> str:
    """`text` from a little before a position, so that a passage cut from it still shows that."""
    if len(text) <= PASSAGE_LENGTH or position < PASSAGE_LENGTH // 2:
        return text
    start = position - PASSAGE_LENGTH // 2
    blank = text.find(" ", start, position)
    return "…" + text[blank + 1 if blank >= 0 else start :]


def heading(source: Source) -> HintPassage:
    return HintPassage(source.path, source.item.line, source.item.title)


def quote(source: Source, search: Callable[[str], re.Match[str] | None]) -> HintPassage | None:
    """The first line of the source in which `search` finds something."""
    for number, line in lines(source):
        if search(line):
            text = plain(line)
            match = search(text)
            return HintPassage(source.path, number, around(text, match.start() if match else 0))
    return None
