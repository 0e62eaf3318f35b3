"""What is quickly learnt from a doc: its words, its names, and what sources ask of its sections."""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Section
from e1tui.text.terms import Lexicon, TermWeights, Vector, dot
from e1tui.triage.routing import texts
from e1tui.triage.routing.advice import SectionAdvice
from e1tui.triage.routing.closeness import TopicProfile
from e1tui.triage.routing.names import EntryNames
from e1tui.triage.routing.sections import candidate_terms

_SUGGESTIONS = 3
_COMPARED = 400  # of a longer section, only the latest entries are compared
_RELATED = 0.1  # the least cosine at which an entry is worth showing


@dataclass(frozen=True, slots=True)
class Router:
    """Learnt from one doc. It holds no part of the doc, so it is small enough to cache."""

    topic: str
    rows: dict[str, int]  # each target's position, by its key
    lexicon: Lexicon
    weights: TermWeights
    advice: SectionAdvice
    profile: TopicProfile
    names: EntryNames

    @classmethod
    def learn(cls, doc: LivingDoc) -> Router:
        lexicon = Lexicon(doc.words)
        samples = texts.samples(doc.targets, lexicon)
        return cls(
            doc.topic,
            {section.key: row for row, section in enumerate(doc.targets)},
            lexicon,
            TermWeights([entry for sample in samples for entry in sample.entries]),
            SectionAdvice(doc.topic, doc.sections, lexicon),
            TopicProfile(doc.topic, samples, lexicon),
            EntryNames(doc.targets, lexicon),
        )

    def suggest(
        self, doc: LivingDoc, candidate: Candidate, scores: Sequence[float]
    ) -> tuple[Section, ...]:
        """Three targets of its doc: those that the sources ask for, then those that score best."""
        likely = heapq.nlargest(_SUGGESTIONS, range(len(scores)), key=scores.__getitem__)
        asked = (self.rows[section.key] for section in self.advice.sections(candidate))
        return tuple(doc.targets[row] for row in dict.fromkeys([*asked, *likely]))[:_SUGGESTIONS]

    def nearest(self, section: Section, candidate: Candidate, count: int = 3) -> tuple[Entry, ...]:
        """The section's entries nearest to the candidate, best first; its last if none is near."""
        entries = section.entries[-_COMPARED:]
        terms = candidate_terms(candidate, self.lexicon, self.topic)
        asked = self.weights.weigh({term: terms[term] for term in terms if term in self.weights})
        likeness = [dot(asked, _vector(self.weights, self.lexicon, entry)) for entry in entries]
        rows = heapq.nlargest(count, range(len(entries)), key=likeness.__getitem__)
        near = tuple(entries[row] for row in rows if likeness[row] >= _RELATED)
        return near or entries[max(len(entries) - count, 0) :]


@lru_cache(maxsize=1 << 13)
def _vector(weights: TermWeights, lexicon: Lexicon, entry: Entry) -> Vector:
    return weights.weigh(texts.entry_terms(entry, lexicon))
