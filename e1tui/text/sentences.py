"""Where sentences, clauses and phrases end in plain text."""

import re

from e1tui.text.excerpts import Excerpt, Range
from e1tui.text.strings import narrow

# Separators for the walks and splits of an `Excerpt`, which keep within brackets as a brief does.
# They are for narrow punctuation.
PLUS = r"(?<=[\s)\]])\+(?![0-9])|\+(?=\s)"  # of an `A + B` chain, not of `+29%` or `CPU+GPU`
SENTENCE = r"[;。]| - |(?<=[a-z)\]])\. "
CLAUSE = rf"{SENTENCE}|{PLUS}|、"
PHRASE = rf"{CLAUSE}|·|,(?![0-9]{{3}})"

# A note's prose is cut inside brackets too, and at conjunctions, but not at a dash.
# A longer stretch without a full stop is cut, outside a number, to keep the work on it bounded.
_PROSE_SENTENCE = re.compile(
    r"(?:[^。；;！？!?|.+]|\.(?! )|(?<=\bal|\bvs)\.|(?<! )\+|\+(?! )){1,400}(?:[,.]?\d){0,20}"
)
_PROSE_CLAUSE_END = r"，|(?<!\d),|,(?!\d)|、| · | and | but | while | whereas | vs\.? "
_FULL_STOP = re.compile(
    r"(?<=[。！？])(?![”」）)])|(?<=[\w%)][\w%)”][.!?])(?<!\bal\.|\bvs\.) (?=[A-Z])"
)
_LONG = 240  # bytes, of which a Chinese character has three


def in_pieces(text: str, always: bool = False) -> list[str]:
    """A long paragraph as its sentences, each with its full stop; a short one whole."""
    is_long = always or (len(text) > _LONG // 3 and len(text.encode(errors="replace")) > _LONG)
    return [piece.strip() for piece in _FULL_STOP.split(text) if piece] if is_long else [text]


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
