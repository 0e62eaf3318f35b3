"""What tells a doc's sections apart, and the linear classifier that scores a work for each."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.text import ids
from e1tui.text.terms import Lexicon, Vector, dot, stem, unit, words_of
from e1tui.triage.ranking.topic import TITLE_LENGTH, summary, titles

# A feature's first letter is its kind. Pairs of words are worth 2 to 3 points on lists of a
# thousand works, and the site as much on lists that mix papers, code and posts.
TERM, PAIR, LETTERS, SITE = KINDS = ("t", "p", "l", "s")
Features = Mapping[str, Vector]  # by kind

_RUNS, _RUNS_OF_A_NAME = (4,), (3, 4, 5)  # in letters; a bare name has little else to go by
_NAME_WORDS = 3
_SUMMARY_LENGTH = 800
_SUMMARY = 0.8  # the weight of a candidate's summary, where its titles have 1
_TOPIC_WORD = 0.3  # the topic's own name says little, since every title may have it
_MARGIN = 0.5  # by which a chosen section is to lead for the work that it was chosen for


def features(
    title: str, terms: Vector, identifiers: Sequence[str] = (), urls: Sequence[str] = ()
) -> Features:
    """A work's features. `terms` are those of its title and of what else is said of it."""
    words = words_of(title[:TITLE_LENGTH].casefold())
    sizes = _RUNS_OF_A_NAME if len(words) <= _NAME_WORDS else _RUNS
    letters: dict[str, float] = {}
    for word in words:
        letters |= _runs(word, sizes)
    return {
        TERM: {TERM + term: weight for term, weight in terms.items()},
        PAIR: {f"{PAIR}{first} {second}": 1 for first, second in pairwise(map(stem, words))},
        LETTERS: letters,
        SITE: {SITE + name: 1 for name in _site(identifiers, urls)},
    }


@lru_cache(maxsize=1 << 14)
def _runs(word: str, sizes: tuple[int, ...]) -> Vector:
    """A word's runs of letters, by which `YOLOv3` resembles `YOLOv2`."""
    marked, runs = f"<{word}>", {}
    for size in sizes:
        for start in range(len(marked) - size + 1):
            runs[LETTERS + marked[start : start + size]] = 1
    return runs


def _site(identifiers: Sequence[str], urls: Sequence[str]) -> tuple[str, ...]:
    """Where a work was published, broadly and exactly: `("url", "github.com")`."""
    kinds = set(map(ids.kind, identifiers))
    if kinds == {"doi"}:
        return "url", identifiers[0].partition("/")[0]  # a DOI's prefix is its publisher's
    if kinds:
        return "id", min(kinds)
    return ("url", ids.same_page(urls[0]).partition("/")[0]) if urls else ()


def candidate_features(candidate: Candidate, lexicon: Lexicon, topic: str) -> Features:
    """Its titles and its summary are weighed apart, so that a long summary drowns nothing."""
    title, topic_terms = titles(candidate), lexicon.terms(topic)
    terms: dict[str, float] = {}
    for text, factor in (title, 1), (summary(candidate, _SUMMARY_LENGTH), _SUMMARY):
        words = lexicon.terms(text)
        topic_words = set(map(words.get, topic_terms))
        weights = {term: _TOPIC_WORD if word in topic_words else 1 for term, word in words.items()}
        for term, weight in unit(weights).items():
            terms[term] = terms.get(term, 0) + factor * weight
    return features(title, terms, candidate.ids, candidate.urls)


def target_place(doc: LivingDoc, key: str) -> int | None:
    """The place among the doc's targets of the section that has or had this key."""
    section = doc.find(key)
    return doc.targets.index(section) if section and section.target else None


class Correction(NamedTuple):
    """A choice of tonight, as a correction to the scores of works that are like its own."""

    direction: Vector
    section: int
    lift: float


class SectionClassifier(NamedTuple):
    """`training.train` makes it. Sections are known by their places among the doc's targets."""

    lexicon: Lexicon
    topic: str
    lengths: dict[str, float]  # to which each kind of feature is scaled
    places: dict[str, int]  # of the features, from 1
    importance: array[float]  # of each feature
    weights: array[int]  # for each feature in turn, one for each section
    step: float  # what a weight of 1 stands for
    bias: list[float]  # of each section
    bias_without_site: list[float]  # for a work from no known site

    def scores(self, candidate: Candidate, corrections: Sequence[Correction] = ()) -> list[float]:
        """For each section, about 1 if the work surely belongs there, and -1 if surely not."""
        given = candidate_features(candidate, self.lexicon, self.topic)
        has_site = not self.places.keys().isdisjoint(given[SITE])
        factors = [1.0]
        rows: list[Sequence[float]] = [self.bias if has_site else self.bias_without_site]
        for name, value in self._vector(given).items():
            start = self.places[name] * len(self.bias)
            rows.append(self.weights[start : start + len(self.bias)])
            factors.append(value * self.step)
        scores = [sum(map(mul, factors, column)) for column in zip(*rows, strict=True)]
        direction = self._direction(given) if corrections else {}
        for correction in corrections:
            scores[correction.section] += correction.lift * dot(direction, correction.direction)
        return scores

    def correction(self, candidate: Candidate, section: int) -> Correction:
        """What a choice teaches at once: the more, the further it is from what was suggested."""
        scores = self.scores(candidate)
        score = scores.pop(section)
        lift = max(scores, default=score) + _MARGIN - score
        direction = self._direction(candidate_features(candidate, self.lexicon, self.topic))
        return Correction(direction, section, max(lift, 0))

    def _direction(self, given: Features) -> Vector:
        return unit(self._vector(given, with_unseen=True))

    def _vector(self, given: Features, with_unseen: bool = False) -> Vector:
        """The features as the classifier weighs them."""
        vector = {}
        for kind, values in given.items():
            weighed = {}
            for name, value in values.items():
                if name in self.places:
                    weighed[name] = value * self.importance[self.places[name]]
                elif with_unseen:
                    weighed[name] = value
            for name, value in unit(weighed).items():
                vector[name] = self.lengths[kind] * value
        return vector
