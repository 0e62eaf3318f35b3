"""What tells sections apart: a work's words, their order and spelling, its month and its site."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from e1tui.text.strings import fold
from e1tui.text.terms import Vector, stem
from e1tui.triage.routing import texts

# A feature's first letter is its kind. Each kind is scaled to this length, so that a title's many
# runs of letters do not drown its few words. The lengths were chosen by cross-validation.
TERM, PAIR, LETTERS, ENDING, MONTH, SITE = "tplems"
LENGTHS = {TERM: 1.0, PAIR: 0.6, LETTERS: 0.8, ENDING: 0.3, MONTH: 0.8, SITE: 0.3}

_WORD = re.compile(r"[^\W_]{1,40}")
_RUNS, _RUNS_OF_A_NAME = (4,), (3, 4, 5)  # in letters; a bare name has little else to go by
_NAME_WORDS = 3
_EARLIER = 0.7  # a title tends to end in its task, so each word before the last counts less
_SEASON = 4  # in months

Features = Mapping[str, Vector]  # by kind


def features(
    title: str, terms: Vector, ids: Sequence[str] = (), urls: Sequence[str] = ()
) -> Features:
    """`terms` are those of the title and of what else is said of the work."""
    words = _WORD.findall(fold(title[: texts.TITLE_LENGTH]))
    stems = list(map(stem, words))
    sizes = _RUNS_OF_A_NAME if len(words) <= _NAME_WORDS else _RUNS
    return {
        TERM: {TERM + term: weight for term, weight in terms.items()},
        PAIR: {f"{PAIR}{one} {other}": 1 for one, other in pairwise(stems)},
        LETTERS: {run: 1 for word in words for size in sizes for run in _runs(word, size)},
        ENDING: {ENDING + own: _EARLIER ** (len(stems) - at) for at, own in enumerate(stems, 1)},
        MONTH: _season(texts.month(ids)),
        SITE: {SITE + place: 1 for place in texts.origin(ids, urls)},
    }


@lru_cache(maxsize=1 << 14)
def _runs(word: str, size: int) -> list[str]:
    """By its runs of letters, `YOLOv3` resembles `YOLOv2`."""
    marked = f"<{word}>"
    return [LETTERS + marked[at : at + size] for at in range(len(marked) - size + 1)]


@lru_cache(maxsize=1 << 10)
def _season(month: int | None) -> Vector:
    """Every other month around it, so that papers of about the same time are alike."""
    near = range(month // 2 * 2 - 10, month + 11, 2) if month else ()
    return {f"{MONTH}{at}": math.exp(-abs(at - (month or 0)) / _SEASON) for at in near}
