"""Suggests sections for a candidate, by what the doc's sections hold already."""

from __future__ import annotations

import heapq
from dataclasses import dataclass
from functools import lru_cache

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Section
from e1tui.triage.candidates.model import Candidate
from e1tui.triage.routing import texts
from e1tui.triage.routing.advice import SectionAdvice
from e1tui.triage.routing.closeness import TopicProfile
from e1tui.triage.routing.names import EntryNames
from e1tui.triage.routing.signals import RoutingQuery, Signal, TermWeights, learn_signals
from e1tui.triage.routing.terms import Lexicon
from e1tui.triage.routing.vectors import Vector, dot

_SUGGESTIONS = 3
_SUMMARY_LENGTH = 800
_TOPIC_WORD = 0.3
_COMPARED = 400  # of a longer section, only the latest entries are compared
_RELATED = 0.1  # the least cosine at which an entry is worth showing


@dataclass(frozen=True, slots=True)
class Router:
    """Learnt from one doc. It holds no part of the doc, so it is small enough to cache."""

    rows: dict[str, int]  # each target's position, by its key
    lexicon: Lexicon
    topic_terms: frozenset[str]
    weights: TermWeights
    signals: tuple[tuple[float, Signal], ...]
    advice: SectionAdvice
    profile: TopicProfile
    names: EntryNames

    @classmethod
    def learn(cls, doc: LivingDoc) -> Router:
        lexicon = Lexicon(doc.words)
        samples = texts.samples(doc.targets, lexicon)
        weights = TermWeights(samples)
        return cls(
            {section.key: row for row, section in enumerate(doc.targets)},
            lexicon,
            frozenset(lexicon.terms(doc.topic)),
            weights,
            learn_signals(samples, weights),
            SectionAdvice(doc.topic, doc.sections, lexicon),
            TopicProfile(doc.topic, samples, lexicon),
            EntryNames(doc.targets, lexicon),
        )

    def suggest(self, doc: LivingDoc, candidate: Candidate) -> tuple[Section, ...]:
        """The best three targets of `doc`, which must be the doc it learnt from; best first."""
        targets, query = doc.targets, self._query(candidate)
        totals = [0.0] * len(targets)
        for weight, signal in self.signals:
            for row, score in enumerate(signal.scores(query)):
                totals[row] += weight * score
        likely = heapq.nlargest(_SUGGESTIONS, range(len(targets)), key=totals.__getitem__)
        asked = (self.rows[section.key] for section in self.advice.sections(candidate))
        rows = dict.fromkeys([*asked, *likely])
        return tuple(targets[row] for row in rows)[:_SUGGESTIONS]

    def _query(self, candidate: Candidate) -> RoutingQuery:
        return RoutingQuery(
            self._terms(texts.titles(candidate)),
            self._terms(texts.summary(candidate, _SUMMARY_LENGTH)),
            texts.month(candidate.ids),
            texts.origin(candidate.ids, candidate.urls),
        )

    def _terms(self, text: str) -> Vector:
        """The terms of `text`. The topic's own name weighs less, since every title may have it."""
        words = self.lexicon.terms(text)
        given = {words[term] for term in self.topic_terms & words.keys()}
        return {term: _TOPIC_WORD if word in given else 1 for term, word in words.items()}

    def nearest(self, section: Section, candidate: Candidate, count: int = 3) -> tuple[Entry, ...]:
        """The section's entries nearest to the candidate, best first; its last if none is near."""
        entries = section.entries[-_COMPARED:]
        asked = self.weights.weigh_query(self._query(candidate))
        likeness = [dot(asked, _vector(self.weights, self.lexicon, entry)) for entry in entries]
        rows = heapq.nlargest(count, range(len(entries)), key=likeness.__getitem__)
        near = tuple(entries[row] for row in rows if likeness[row] >= _RELATED)
        return near or entries[max(len(entries) - count, 0) :]


@lru_cache(maxsize=1 << 13)
def _vector(weights: TermWeights, lexicon: Lexicon, entry: Entry) -> Vector:
    return weights.weigh(texts.entry_terms(entry, lexicon))
