"""Fits a linear classifier. Only this module needs numpy, so a cached model loads without it."""

from __future__ import annotations

import random
from array import array
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from e1tui.triage.ranking.classifier import (
    ENDING,
    LENGTHS,
    LETTERS,
    MONTH,
    PAIR,
    SITE,
    TERM,
    Features,
    FiledWork,
    LinearModel,
)

_Floats = NDArray[np.float32]
_Row = tuple[NDArray[np.intp], _Floats]  # an example's features, and their values

_CELLS = 4_000_000  # of the model; beyond this the rarest features are left out
_ROUNDS = 4
_COST = 0.3  # of a misfiled example, against that of large weights
_BIAS = 0.5  # the value of the feature that every example has
_BACKGROUND = 16  # each feature counts this many more examples, spread as the doc's are
_SMOOTHING = 3  # and each section this many

# An SVM needs many examples of each section. So its weights are added to simpler estimates from
# the same examples, in shares that were chosen by cross-validation.
_BAYES = {TERM: 0.07, LETTERS: 0.025, MONTH: 0.04, SITE: 1.5}
_CENTROID = {TERM: 1.2, LETTERS: 0.6}
_FAMILY, _FAMILY_CENTROID, _SIZE = 0.6, 0.6, 0.06
_MANY, _LEAST_HELP = 1300, 0.4
_LONG_DOC = LENGTHS | {PAIR: 1.0, LETTERS: 1.0, ENDING: 0.4, MONTH: 0.4}


def fit(examples: Sequence[FiledWork], families: Sequence[int]) -> LinearModel:
    """`families` has a number for each section, which it shares with its siblings."""
    size = len(families)
    having = Counter(name for one in examples for kind in one.features.values() for name in kind)
    names = [name for name, _ in having.most_common(_CELLS // size)]
    places = {name: place for place, name in enumerate(names, 1)}  # the bias is feature 0
    kinds = np.array([0, *(list(LENGTHS).index(name[0]) for name in names)])
    of = {kind: 1 + np.flatnonzero(kinds[1:] == at) for at, kind in enumerate(LENGTHS)}
    rows = [_row(one.features, places) for one in examples]

    counts, sizes = np.zeros((len(kinds), size), np.float32), np.zeros(size, np.float32)
    for (own, _), one in zip(rows, examples, strict=True):
        counts[own, one.section] += one.weight
        sizes[one.section] += one.weight
    importance = _importance(counts, sizes)
    importance[of[MONTH]] = importance[of[SITE]] = 1
    # With many examples the SVM needs less help, and pairs of words recur often enough to tell.
    need = min(1, _MANY / len(examples)) ** 2
    lengths = {kind: need * LENGTHS[kind] + (1 - need) * _LONG_DOC[kind] for kind in LENGTHS}
    goal = np.array(list(lengths.values()))
    rows = [(own, _scaled(values * importance[own], kinds[own], goal)) for own, values in rows]

    sums = np.zeros_like(counts)
    for (own, values), one in zip(rows, examples, strict=True):
        sums[own, one.section] += one.weight * values
    siblings = np.equal.outer(families, families).astype(np.float32)

    svm, weights = _svm(rows, examples, families, len(kinds))
    weights *= _FAMILY
    expected = (counts.sum(1, keepdims=True) + 0.5) / sizes.sum()
    odds = np.log((counts / expected + _SMOOTHING) / (sizes + _SMOOTHING))
    for kind, share in _BAYES.items():
        weights[of[kind]] += share * odds[of[kind]]
    for kind, share in _CENTROID.items():
        weights[of[kind]] += share * _unit(sums[of[kind]])
    weights[of[TERM]] += _FAMILY_CENTROID * _unit(sums[of[TERM]] @ siblings)
    weights[0] += _SIZE / _BIAS * np.log(sizes)
    weights = svm + (_LEAST_HELP + (1 - _LEAST_HELP) * need) * weights
    bias = _BIAS * weights[0]

    # A work of unknown month or site is taken to be like the doc's other works.
    mean = sums.sum(1) / sizes.sum()
    usual = {kind: (mean[of[kind]] @ weights[of[kind]]).tolist() for kind in (MONTH, SITE)}
    step = float(np.abs(weights).max()) / 32000 or 1
    packed = array("h", np.rint(weights / step).astype(np.int16).tobytes())
    return LinearModel(
        lengths, places, array("f", importance.tobytes()), packed, step, bias.tolist(), usual
    )


def _unit(columns: _Floats) -> _Floats:
    return np.asarray(columns / (np.linalg.norm(columns, axis=0) + 1e-9), np.float32)


def _row(features: Features, places: dict[str, int]) -> _Row:
    known = {0: 0.0} | {
        places[name]: value
        for kind in features.values()
        for name, value in kind.items()
        if name in places
    }
    return np.array(list(known)), np.array(list(known.values()), np.float32)


def _importance(counts: _Floats, sizes: _Floats) -> _Floats:
    """High for a feature that is rare, and whose examples gather in few sections."""
    having, usual = counts.sum(1), sizes / sizes.sum()
    spread = (counts + _BACKGROUND * usual) / (having[:, None] + _BACKGROUND)
    gathering = (spread * np.log(spread / usual)).sum(1).clip(0)
    rarity = np.log((sizes.sum() + 1) / (having + 1)) + 1
    return np.asarray(rarity**0.7 * (gathering + 0.05) ** 0.5, np.float32)


def _scaled(values: _Floats, kinds: NDArray[np.intp], goal: _Floats) -> _Floats:
    """Each kind of feature at its length."""
    lengths = np.sqrt(np.bincount(kinds, values * values, len(LENGTHS))) + 1e-9
    scaled = np.asarray(values * (goal / lengths)[kinds], np.float32)
    scaled[0] = _BIAS
    return scaled


def _svm(
    rows: Sequence[_Row], examples: Sequence[FiledWork], families: Sequence[int], features: int
) -> tuple[_Floats, _Floats]:
    """Each section, and each family, against the rest: all at once, by dual coordinate descent."""
    size = len(families)
    members = np.array([[*range(size)], [size + family for family in families]])
    signs = np.full((size, members.max() + 1), -1, np.float32)
    signs[range(size), members] = 1
    weights = np.zeros((features, signs.shape[1]), np.float32)
    duals = np.zeros((len(rows), signs.shape[1]), np.float32)
    shuffler = random.Random(0)
    for _ in range(_ROUNDS):
        for at in shuffler.sample(range(len(rows)), len(rows)):
            (own, values), sign = rows[at], signs[examples[at].section]
            slack, known = 0.5 / (_COST * examples[at].weight), weights[own]
            slope = sign * (values @ known) - 1 + slack * duals[at]
            change = np.maximum(-slope / (values @ values + slack), -duals[at])
            weights[own] = known + values[:, None] * (change * sign)
            duals[at] += change
    return weights[:, :size], weights[:, members[1]]
