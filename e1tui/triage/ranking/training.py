"""Trains the section classifier. Only this module needs numpy, so a cached one loads without it."""

from __future__ import annotations

import random
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.text.terms import Lexicon, Vector
from e1tui.triage.ranking import sections
from e1tui.triage.ranking.sections import KINDS, LETTERS, PAIR, SITE, TERM, Features, features
from e1tui.triage.ranking.topic import TITLE_LENGTH, entry_terms, filed_once

_Floats = NDArray[np.float32]
_SparseRow = tuple[NDArray[np.intp], _Floats]  # the places of an example's features, and values

# The weight of each kind of example, where an entry weighs 1.
_HEADING = 4
_TRAIL = 1  # the headings above a section
_REPEATED = 0.5  # an entry that a shorter section has too, as in a list of highlights
_CHOSEN = 2  # an earlier evening's increment

_CELLS = 4_000_000  # of the model; beyond this the rarest features are left out
_ROUNDS = 4
_COST = 0.3  # of a misfiled example, against that of large weights
_BIAS = 0.5  # the value of feature 0, which every example has
_BACKGROUND = 16  # each feature counts this many more examples, spread as the doc's are
_SMOOTHING = 3  # and each section this many

# The numbers below were chosen by cross-validation. Each kind of feature is scaled to a length,
# so that a title's many runs of letters do not drown its few words. In a long doc, pairs of words
# and runs of letters recur often enough to count fully.
_LENGTHS = {TERM: 1.0, PAIR: 0.6, LETTERS: 0.8, SITE: 0.3}
_LONG_DOC_LENGTHS = _LENGTHS | {PAIR: 1.0, LETTERS: 1.0}
# An SVM needs many examples of each section. So simpler estimates from the same examples are added
# to its weights, and fewer of them as the examples grow many.
_BAYES = {TERM: 0.07, LETTERS: 0.025, SITE: 1.5}
_CENTROID = {TERM: 1.2, LETTERS: 0.6}
_FAMILY, _FAMILY_CENTROID, _SIZE = 0.6, 0.6, 0.06
_MANY, _LEAST_HELP = 1300, 0.4


class _FiledWork(NamedTuple):
    features: Features
    section: int  # its place among the doc's targets
    weight: float


def train(
    doc: LivingDoc, chosen: Sequence[tuple[Candidate, str]] = ()
) -> sections.SectionClassifier:
    """Learn from the doc, and from earlier increments with their sections' keys. This is slow."""
    lexicon, size = Lexicon(doc.words), len(doc.targets)
    if not size:
        return sections.SectionClassifier(
            lexicon, doc.topic, _LENGTHS, {}, array("f"), array("h"), 1, [], []
        )
    examples = list(_examples(doc, chosen, lexicon))
    # Sections under the same headings are a family, which has a number.
    trails: dict[tuple[str, ...], int] = {}
    families = [trails.setdefault(section.trail, len(trails)) for section in doc.targets]

    having: Counter[str] = Counter()
    for example in examples:
        having.update(chain(*example.features.values()))
    commonest = having.most_common(_CELLS // size)
    places = {name: place for place, (name, _) in enumerate(commonest, 1)}
    kinds = np.array([len(KINDS), *(KINDS.index(name[0]) for name in places)])
    of_kind = {kind: np.flatnonzero(kinds == number) for number, kind in enumerate(KINDS)}
    rows = [_sparse_row(example.features, places) for example in examples]

    counts, sizes = np.zeros((len(kinds), size), np.float32), np.zeros(size, np.float32)
    for (columns, _), example in zip(rows, examples, strict=True):
        counts[columns, example.section] += example.weight
        sizes[example.section] += example.weight
    importance = _importance(counts, sizes)
    importance[of_kind[SITE]] = 1
    need = min(1, _MANY / len(examples)) ** 2
    lengths = {kind: need * _LENGTHS[kind] + (1 - need) * _LONG_DOC_LENGTHS[kind] for kind in KINDS}
    goals, sums = np.array([*lengths.values(), 0]), np.zeros_like(counts)
    for (columns, values), example in zip(rows, examples, strict=True):
        values[:] = _scaled(values * importance[columns], kinds[columns], goals)
        sums[columns, example.section] += example.weight * values

    section_svm, family_svm = _svm(rows, examples, families, len(kinds))
    estimates = _FAMILY * family_svm
    expected = (counts.sum(1, keepdims=True) + 0.5) / sizes.sum()
    odds = np.log((counts / expected + _SMOOTHING) / (sizes + _SMOOTHING))
    for kind, share in _BAYES.items():
        estimates[of_kind[kind]] += share * odds[of_kind[kind]]
    for kind, share in _CENTROID.items():
        estimates[of_kind[kind]] += share * _unit(sums[of_kind[kind]])
    siblings = np.equal.outer(families, families).astype(np.float32)
    estimates[of_kind[TERM]] += _FAMILY_CENTROID * _unit(sums[of_kind[TERM]] @ siblings)
    estimates[0] += _SIZE / _BIAS * np.log(sizes)
    weights = section_svm + (_LEAST_HELP + (1 - _LEAST_HELP) * need) * estimates

    bias = _BIAS * weights[0]
    # A work from no known site is taken to be like the doc's other works.
    usual_site = sums[of_kind[SITE]].sum(1) / sizes.sum() @ weights[of_kind[SITE]]
    step = float(np.abs(weights).max()) / 32000 or 1
    return sections.SectionClassifier(
        lexicon,
        doc.topic,
        lengths,
        places,
        array("f", importance.tobytes()),
        array("h", np.rint(weights / step).astype(np.int16).tobytes()),
        step,
        bias.tolist(),
        (bias + usual_site).tolist(),
    )


def _examples(
    doc: LivingDoc, chosen: Sequence[tuple[Candidate, str]], lexicon: Lexicon
) -> Iterator[_FiledWork]:
    filed = filed_once(doc.targets)
    for place, section in enumerate(doc.targets):
        for text, weight in (section.heading, _HEADING), (" ; ".join(section.trail), _TRAIL):
            terms: Vector = dict.fromkeys(lexicon.terms(text[-TITLE_LENGTH:]), 1)
            yield _FiledWork(features(text, terms), place, weight)
        at_home = set(filed[place])
        for entry in section.entries:
            given = features(entry.title, entry_terms(entry, lexicon), entry.ids, entry.urls)
            yield _FiledWork(given, place, 1 if entry in at_home else _REPEATED)
    for candidate, key in chosen:
        if (home := sections.target_place(doc, key)) is not None:
            given = sections.candidate_features(candidate, lexicon, doc.topic)
            yield _FiledWork(given, home, _CHOSEN)


def _sparse_row(given: Features, places: dict[str, int]) -> _SparseRow:
    known = {0: _BIAS}
    for values in given.values():
        for name, value in values.items():
            if name in places:
                known[places[name]] = value
    return np.array(list(known)), np.array(list(known.values()), np.float32)


def _unit(columns: _Floats) -> _Floats:
    return np.asarray(columns / (np.linalg.norm(columns, axis=0) + 1e-9), np.float32)


def _importance(counts: _Floats, sizes: _Floats) -> _Floats:
    """High for a feature that is rare, and whose examples gather in few sections."""
    having, usual = counts.sum(1), sizes / sizes.sum()
    spread = (counts + _BACKGROUND * usual) / (having[:, None] + _BACKGROUND)
    gathering = (spread * np.log(spread / usual)).sum(1).clip(0)
    rarity = np.log((sizes.sum() + 1) / (having + 1)) + 1
    return np.asarray(rarity**0.7 * (gathering + 0.05) ** 0.5, np.float32)


def _scaled(values: _Floats, kinds: NDArray[np.intp], goals: _Floats) -> _Floats:
    """Each kind of feature at its length."""
    lengths = np.sqrt(np.bincount(kinds, values * values, len(goals))) + 1e-9
    scaled = np.asarray(values * (goals / lengths)[kinds], np.float32)
    scaled[0] = _BIAS
    return scaled


def _svm(
    rows: Sequence[_SparseRow], examples: Sequence[_FiledWork], families: Sequence[int], width: int
) -> tuple[_Floats, _Floats]:
    """Each section, and each family, against the rest: all at once, by dual coordinate descent."""
    size = len(families)
    members = np.array([np.arange(size), size + np.array(families)])
    signs = np.full((size, members.max() + 1), -1, np.float32)
    signs[range(size), members] = 1
    weights = np.zeros((width, signs.shape[1]), np.float32)
    duals = np.zeros((len(rows), signs.shape[1]), np.float32)
    shuffler = random.Random(0)
    for _ in range(_ROUNDS):
        for row in shuffler.sample(range(len(rows)), len(rows)):
            (columns, values), sign = rows[row], signs[examples[row].section]
            slack, known = 0.5 / (_COST * examples[row].weight), weights[columns]
            slope = sign * (values @ known) - 1 + slack * duals[row]
            change = np.maximum(-slope / (values @ values + slack), -duals[row])
            weights[columns] = known + values[:, None] * (change * sign)
            duals[row] += change
    return weights[:, :size], weights[:, members[1]]
