"""A linear classifier of works into sections, and the examples that it is fitted to."""

from __future__ import annotations

from array import array
from operator import mul
from typing import NamedTuple

from e1tui.text.terms import Vector, unit
from e1tui.triage.routing.features import LENGTHS, Features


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
