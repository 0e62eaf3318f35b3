"""Learns what tells a doc's sections apart: from its entries, and from the curator's choices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.text.terms import Lexicon, Vector, dot, total, unit
from e1tui.triage.routing import texts
from e1tui.triage.routing.features import Features, features
from e1tui.triage.routing.linear import FiledWork, LinearModel

# The weight of each kind of text, where an entry weighs 1.
_HEADING = 4
_TRAIL = 1  # the headings above a section
_REPEATED = 0.5  # an entry that a shorter section has too, as in a list of highlights
_CHOSEN = 2  # an earlier evening's increment

_SUMMARY_LENGTH = 800
_SUMMARY = 0.8  # the weight of a candidate's summary, where its titles have 1
_TOPIC_WORD = 0.3  # the topic's own name says little, since every title may have it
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
        from e1tui.triage.routing.training import fit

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
    filed = texts.filed_once(doc.targets)
    for row, section in enumerate(doc.targets):
        for text, weight in (section.heading, _HEADING), (" ; ".join(section.trail), _TRAIL):
            terms = dict.fromkeys(lexicon.terms(text[-texts.TITLE_LENGTH :]), 1)
            yield FiledWork(features(text, terms), row, weight)
        once = set(map(id, filed[row]))
        for entry in section.entries:
            own = features(entry.title, texts.entry_terms(entry, lexicon), entry.ids, entry.urls)
            yield FiledWork(own, row, 1 if id(entry) in once else _REPEATED)


def _features(candidate: Candidate, lexicon: Lexicon, topic: str) -> Features:
    terms = candidate_terms(candidate, lexicon, topic)
    return features(texts.titles(candidate), terms, candidate.ids, candidate.urls)


def candidate_terms(candidate: Candidate, lexicon: Lexicon, topic: str) -> Vector:
    """The terms of its titles and its summary, weighted so that a long summary drowns nothing."""

    def weighed(text: str) -> Vector:
        words = lexicon.terms(text)
        given = {words[term] for term in lexicon.terms(topic).keys() & words.keys()}
        return unit({term: _TOPIC_WORD if word in given else 1 for term, word in words.items()})

    summary = texts.summary(candidate, _SUMMARY_LENGTH)
    return total([(1, weighed(texts.titles(candidate))), (_SUMMARY, weighed(summary))])
