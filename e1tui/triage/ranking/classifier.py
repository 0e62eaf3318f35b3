"""What tells sections apart: a work's words, their order and spelling, its month and its site."""

from __future__ import annotations

import math
import re
from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from e1tui.text.strings import fold
from e1tui.text.terms import Vector, stem, unit
from e1tui.triage.ranking import topic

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
    words = _WORD.findall(fold(title[: topic.TITLE_LENGTH]))
    stems = list(map(stem, words))
    sizes = _RUNS_OF_A_NAME if len(words) <= _NAME_WORDS else _RUNS
    return {
        TERM: {TERM + term: weight for term, weight in terms.items()},
        PAIR: {f"{PAIR}{one} {other}": 1 for one, other in pairwise(stems)},
        LETTERS: {run: 1 for word in words for size in sizes for run in _runs(word, size)},
        ENDING: {ENDING + own: _EARLIER ** (len(stems) - at) for at, own in enumerate(stems, 1)},
        MONTH: _season(topic.month(ids)),
        SITE: {SITE + place: 1 for place in topic.origin(ids, urls)},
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


class FiledWork(NamedTuple):
    features: Features
    section: int  # its place among the doc's targets
    weight: float = 1  # as how many entries it counts


class LinearModel(NamedTuple):
    lengths: dict[str, float]  # of each kind of feature
    places: dict[str, int]  # of the features
    importance: array[float]  # of each feature
    weights: array[int]  # for each feature in turn, one for each section
    step: float  # what a weight of 1 stands for
    bias: list[float]  # of each section
    usual: dict[str, list[float]]  # what a kind of feature adds to it, where a work has none

    @classmethod
    def empty(cls) -> LinearModel:
        """For a doc without sections."""
        return cls(LENGTHS, {}, array("f"), array("h"), 1, [], {})

    def vector(self, features: Features, unseen: float = 0) -> Vector:
        """The features as the model weighs them. `unseen` is the importance of one that is new."""
        found: dict[str, float] = {}
        for kind, values in features.items():
            weighed = {
                name: value * (self.importance[at] if (at := self.places.get(name)) else unseen)
                for name, value in values.items()
            }
            found |= {
                name: self.lengths[kind] * value for name, value in unit(weighed).items() if value
            }
        return found

    def scores(self, features: Features) -> list[float]:
        """Of each section: about 1 if the work surely belongs there, and -1 if surely not."""
        vector, size = self.vector(features), len(self.bias)
        values = [value * self.step for value in vector.values()]
        starts = (self.places[name] * size for name in vector)
        kinds = {name[0] for name in vector}
        given = [self.bias, *(own for kind, own in self.usual.items() if kind not in kinds)]
        columns = zip(*given, *(self.weights[at : at + size] for at in starts), strict=True)
        factors = [1.0] * len(given) + values
        return [sum(map(mul, factors, column)) for column in columns]
