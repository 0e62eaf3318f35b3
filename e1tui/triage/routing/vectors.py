"""Texts as weighted terms."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

Vector = Mapping[str, float]


def unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values()) or 1
    return {term: weight / length for term, weight in vector.items()}


def total(parts: Iterable[tuple[float, Vector]]) -> Vector:
    """The sum of the vectors, each multiplied by its factor."""
    found: defaultdict[str, float] = defaultdict(float)
    for factor, vector in parts:
        for term, weight in vector.items():
            found[term] += factor * weight
    return dict(found)


def dot(one: Vector, other: Vector) -> float:
    return math.fsum(one[term] * other[term] for term in one.keys() & other.keys())


class TermWeights:
    """Weighs terms by how few of some texts have them (TF-IDF)."""

    def __init__(self, texts: Sequence[Vector]) -> None:
        having = Counter(term for text in texts for term in text)
        self._unseen = math.log(len(texts) + 1) + 1
        self._rarities = {term: self._unseen - math.log1p(count) for term, count in having.items()}

    def __contains__(self, term: str) -> bool:
        return term in self._rarities

    def weigh(self, text: Vector) -> Vector:
        rarities, unseen = self._rarities, self._unseen
        return unit({term: weight * rarities.get(term, unseen) for term, weight in text.items()})


class SparseMatrix(NamedTuple):
    """Rows of vectors, kept by term so that a query costs only what it shares with them."""

    size: int
    columns: Mapping[str, Mapping[int, float]]

    @classmethod
    def of(cls, rows: Sequence[Vector]) -> SparseMatrix:
        columns: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for row, vector in enumerate(rows):
            for term, weight in vector.items():
                columns[term][row] = weight
        return cls(len(rows), dict(columns))

    def times(self, query: Vector) -> list[float]:
        """Each row's dot product with `query`."""
        products = [0.0] * self.size
        for term, factor in query.items():
            for row, weight in self.columns.get(term, {}).items():
                products[row] += factor * weight
        return products
