"""Where sentences end in plain Chinese or English text."""

from __future__ import annotations

import re
from itertools import pairwise

# An English full stop is followed by a capital, and is not that of an initial, `et al.` or `vs.`.
_END = re.compile(r"(?<=[。！？])(?![”」）)])|(?<=[\w%)][\w%)”][.!?])(?<!\bal\.|\bvs\.)(?= [A-Z])")
_LONG = 240  # bytes, of which a Chinese character has three


def sentence_ends(text: str) -> list[int]:
    """The position after each full stop that another sentence follows."""
    return [end.start() for end in _END.finditer(text) if end.start() < len(text)]


def sentences_of(text: str) -> list[str]:
    """The sentences of a text, each with its full stop and without the blanks around it."""
    bounds = pairwise([0, *sentence_ends(text), len(text)])
    return [sentence for start, stop in bounds if (sentence := text[start:stop].strip())]


def in_pieces(text: str) -> list[str]:
    """A long paragraph as its sentences, and a short one whole."""
    return sentences_of(text) if len(text.encode(errors="replace")) > _LONG else [text]
