"""Learns what tells a doc's sections apart: from its entries, and from the curator's choices."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from e1tui.index.index import Index
from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section
from e1tui.store.events import Decision
from e1tui.text.terms import Lexicon, Vector, dot, unit
from e1tui.triage.ranking.classifier import Features, FiledWork, LinearModel, features
from e1tui.triage.ranking.row import Row
from e1tui.triage.ranking.topic import (
    TITLE_LENGTH,
    TopicProfile,
    candidate_terms,
    entry_terms,
    filed_once,
    titles,
)

# The weight of each kind of text, where an entry weighs 1.
_HEADING = 4
_TRAIL = 1  # the headings above a section
_REPEATED = 0.5  # an entry that a shorter section has too, as in a list of highlights
_CHOSEN = 2  # an earlier evening's increment

_MARGIN = 0.5  # by which a chosen section is to lead for the work that it was chosen for


class Correction(NamedTuple):
    """A choice of tonight, as a correction to the scores of works that are like its own."""

    vector: Vector
    section: int
    lift: float


@dataclass(frozen=True)
class SectionLearner:
    lexicon: Lexicon
    topic: str
    model: LinearModel

    @classmethod
    def learn(cls, doc: LivingDoc, chosen: Sequence[tuple[Candidate, str]] = ()) -> SectionLearner:
        """`chosen` are earlier increments, each with the key of its section. This is slow."""
        lexicon = Lexicon(doc.words)
        if not doc.targets:
            return cls(lexicon, doc.topic, LinearModel.empty())
        from e1tui.triage.ranking.training import fit

        examples = list(_examples(doc, lexicon))
        for candidate, key in chosen:
            if (row := doc_row(doc, key)) is not None:
                examples.append(FiledWork(_features(candidate, lexicon, doc.topic), row, _CHOSEN))
        trails: dict[tuple[str, ...], int] = {}
        families = [trails.setdefault(section.trail, len(trails)) for section in doc.targets]
        return cls(lexicon, doc.topic, fit(examples, families))

    def scores(self, candidate: Candidate, corrections: Sequence[Correction] = ()) -> list[float]:
        """For each of the doc's targets."""
        own = _features(candidate, self.lexicon, self.topic)
        scores, vector = self.model.scores(own), self._direction(own) if corrections else {}
        for correction in corrections:
            scores[correction.section] += correction.lift * dot(vector, correction.vector)
        return scores

    def correction(self, candidate: Candidate, section: int) -> Correction:
        """What a choice teaches at once: the more, the further it is from what was suggested."""
        own = _features(candidate, self.lexicon, self.topic)
        scores = self.model.scores(own)
        score = scores.pop(section)
        lift = max(scores, default=score) + _MARGIN - score
        return Correction(self._direction(own), section, max(lift, 0))

    def _direction(self, own: Features) -> Vector:
        return unit(self.model.vector(own, unseen=1))


def doc_row(doc: LivingDoc, key: str) -> int | None:
    """The place among the doc's targets of the section that has or had this key."""
    section = doc.find(key)
    return next((row for row, target in enumerate(doc.targets) if target is section), None)


def _examples(doc: LivingDoc, lexicon: Lexicon) -> Iterator[FiledWork]:
    filed = filed_once(doc.targets)
    for row, section in enumerate(doc.targets):
        for text, weight in (section.heading, _HEADING), (" ; ".join(section.trail), _TRAIL):
            terms = dict.fromkeys(lexicon.terms(text[-TITLE_LENGTH:]), 1)
            yield FiledWork(features(text, terms), row, weight)
        once = set(map(id, filed[row]))
        for entry in section.entries:
            own = features(entry.title, entry_terms(entry, lexicon), entry.ids, entry.urls)
            yield FiledWork(own, row, 1 if id(entry) in once else _REPEATED)


def _features(candidate: Candidate, lexicon: Lexicon, topic: str) -> Features:
    terms = candidate_terms(candidate, lexicon, topic)
    return features(titles(candidate), terms, candidate.ids, candidate.urls)


class _NotCached(Exception):
    pass


class Suggester:
    """For one version of a doc. It learns once, in whichever thread asks first."""

    def __init__(
        self,
        index: Index,
        doc: LivingDoc,
        profile: TopicProfile,
        chosen: Sequence[tuple[Candidate, str]],
        stamp: str,
    ) -> None:
        self._index, self._doc, self._profile = index, doc, profile
        self._chosen, self.stamp = chosen, stamp
        self._lock = threading.Lock()
        self._learner: SectionLearner | None = None
        self._corrections: dict[tuple[str, str], Correction | None] = {}
        # The panes ask for one row's suggestions several times at each move.
        self._last: tuple[object, tuple[Section, ...]] = (None, ())

    @property
    def is_ready(self) -> bool:
        return self._learner is not None

    def load(self) -> None:
        """Be ready at once if the learning is in the cache."""

        def refuse() -> SectionLearner:
            raise _NotCached

        with suppress(_NotCached):
            self._learner = self._learner or self._cached(refuse)

    def learner(self) -> SectionLearner:
        with self._lock:
            if self._learner is None:
                self._learner = self._cached(lambda: SectionLearner.learn(self._doc, self._chosen))
            return self._learner

    def _cached(self, build: Callable[[], SectionLearner]) -> SectionLearner:
        return self._index.cached(f"sections {self._doc.topic}", self.stamp, build)

    def suggest(self, row: Row, decisions: Mapping[str, Decision]) -> tuple[Section, ...]:
        """The best three sections. If the doc has the candidate already, its section is first."""
        # A row's own choice teaches it nothing, or its suggestions would swap as one is taken.
        chosen = [
            (key, decision.shape.section.key)
            for key, decision in decisions.items()
            if decision.shape.section and key != row.key
        ]
        if self._last[0] != (asked := (row.candidate, chosen)):
            corrections = [self._correction(decisions[key], section) for key, section in chosen]
            scores = self.learner().scores(row.candidate, list(filter(None, corrections)))
            self._last = asked, self._profile.suggest(self._doc, row.candidate, scores)
        found = self._last[1]
        if row.status in ("anchored", "provisional") and row.presence.hits:
            home = self._doc.find(row.presence.hits[0].section_key)
            if home and home.target:
                return (home, *(section for section in found if section.key != home.key))[:3]
        return found

    def _correction(self, decision: Decision, section: str) -> Correction | None:
        if (key := (decision.key, section)) not in self._corrections:
            place = doc_row(self._doc, section)
            is_single = place is not None and len(decision.candidate.works) == 1
            correction = (
                self.learner().correction(decision.candidate, place or 0) if is_single else None
            )
            self._corrections[key] = correction if correction and correction.lift else None
        return self._corrections[key]
