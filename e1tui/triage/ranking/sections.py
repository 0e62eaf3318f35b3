"""The sections that are suggested: those that sources ask for, and a linear classifier's."""

from __future__ import annotations

import heapq
import threading
from array import array
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from operator import mul
from string import ascii_lowercase, digits
from typing import NamedTuple

from e1tui.index.index import Index
from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section
from e1tui.kb.living.sections import in_text
from e1tui.store.events import Decision
from e1tui.text import ids
from e1tui.text.strings import fold
from e1tui.text.terms import Lexicon, Vector, dot, stem, unit, words_of
from e1tui.triage.ranking.row import Row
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
_SUGGESTIONS = 3
_ADVICE_LENGTH = 1000  # the characters of a 建议归入 field that are read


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


def asked_for(candidate: Candidate, doc: LivingDoc, lexicon: Lexicon) -> list[Section]:
    """The targets that its sources ask for (建议归入): each one's first choice, then the others."""
    choices: list[tuple[int, Section]] = []
    for source in candidate.sources:
        if source.item.suggested:
            choices += enumerate(_asked_by(source, doc, lexicon))
    choices.sort(key=lambda choice: choice[0])
    return list({section.key: section for _, section in choices}.values())


def _asked_by(source: Source, doc: LivingDoc, lexicon: Lexicon) -> list[Section]:
    advice = source.item.suggested[:_ADVICE_LENGTH]
    if source.brief_of:
        # A section in a brief is one of that brief's own doc, unless it names another doc.
        advice = f"{source.brief_of}.md {advice}"
    # Every topic reads the same notes and may have a §1.(3), so the words must agree too.
    label = set() if names_doc(advice, doc) else set(lexicon.terms(advice))
    return [
        section
        for section in in_text(doc.sections, advice, doc.topic)
        if section.target and (not label or label & lexicon.terms(section.heading).keys())
    ]


def names_doc(advice: str, doc: LivingDoc) -> bool:
    """Whether a 建议归入 field names the doc, as `inference.md` and `inference §2` do."""
    for before, after in pairwise(fold(advice[:_ADVICE_LENGTH]).split(fold(doc.topic))):
        is_longer_name = before.endswith(tuple(ascii_lowercase + digits + "_-"))
        if after.startswith((".md", "§", " §")) and not is_longer_name:
            return True
    return False


def best_sections(
    candidate: Candidate,
    doc: LivingDoc,
    classifier: SectionClassifier,
    corrections: Sequence[Correction] = (),
) -> tuple[Section, ...]:
    """Three targets: those that the sources ask for, then those that score best."""
    scores = classifier.scores(candidate, corrections)
    likely = heapq.nlargest(_SUGGESTIONS, range(len(scores)), key=scores.__getitem__)
    asked = asked_for(candidate, doc, classifier.lexicon)
    return _first_three([*asked, *(doc.targets[place] for place in likely)])


def _first_three(sections: Sequence[Section]) -> tuple[Section, ...]:
    return tuple({section.key: section for section in sections}.values())[:_SUGGESTIONS]


class _NotCached(Exception):
    pass


class Suggester:
    """Suggests sections of one version of a doc. It learns once, in whichever thread asks first."""

    def __init__(
        self, index: Index, doc: LivingDoc, train: Callable[[], SectionClassifier], stamp: str
    ) -> None:
        self._index, self._doc, self._train, self.stamp = index, doc, train, stamp
        self._lock = threading.Lock()
        self._classifier: SectionClassifier | None = None
        self._corrections: dict[tuple[str, str], Correction | None] = {}
        # The panes ask for one row's suggestions several times at each move.
        self._last_question: object = None
        self._last_answer: tuple[Section, ...] = ()

    @property
    def is_ready(self) -> bool:
        return self._classifier is not None

    def load(self) -> None:
        """Be ready at once if the classifier is in the cache."""

        def refuse() -> SectionClassifier:
            raise _NotCached

        with suppress(_NotCached):
            self._classifier = self._classifier or self._cached(refuse)

    def learner(self) -> SectionClassifier:
        """The classifier, which is trained now unless the cache has it."""
        with self._lock:
            self._classifier = self._classifier or self._cached(self._train)
            return self._classifier

    def _cached(self, build: Callable[[], SectionClassifier]) -> SectionClassifier:
        return self._index.cached(f"sections {self._doc.topic}", self.stamp, build)

    def suggest(
        self, row: Row, decisions: Mapping[str, Decision], drafted: Section | None = None
    ) -> tuple[Section, ...]:
        """The best three sections. First is the one that has it already, or else its draft's."""
        # A row's own choice teaches it nothing, or its suggestions would swap as one is taken.
        choices = [
            (key, decision.shape.section.key)
            for key, decision in decisions.items()
            if decision.shape.section and key != row.key
        ]
        if self._last_question != (row.candidate, choices):
            corrections = []
            for key, section_key in choices:
                if correction := self._correction(decisions[key], section_key):
                    corrections.append(correction)
            self._last_answer = best_sections(row.candidate, self._doc, self.learner(), corrections)
            self._last_question = row.candidate, choices
        if row.status in ("anchored", "provisional") and row.presence.hits:
            home = self._doc.find(row.presence.hits[0].section_key)
            if home and home.target:
                return _first_three([home, *self._last_answer])
        return _first_three([drafted, *self._last_answer]) if drafted else self._last_answer

    def _correction(self, decision: Decision, section_key: str) -> Correction | None:
        """What the choice of a section teaches, if anything. A bundle's teaches nothing."""
        choice = decision.key, section_key
        if choice not in self._corrections:
            place, correction = target_place(self._doc, section_key), None
            if place is not None and len(decision.candidate.works) == 1:
                correction = self.learner().correction(decision.candidate, place)
            self._corrections[choice] = correction if correction and correction.lift else None
        return self._corrections[choice]
