"""The sections that are suggested tonight: those that sources ask for, and the classifier's."""

from __future__ import annotations

import heapq
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from e1tui.index.index import Index
from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section
from e1tui.kb.living.sections import in_text
from e1tui.store.events import Decision
from e1tui.text.strings import fold
from e1tui.text.terms import Lexicon
from e1tui.triage.ranking.classifier import Correction, SectionClassifier, target_place
from e1tui.triage.ranking.row import Row

_SUGGESTIONS = 3
_ADVICE_LENGTH = 1000  # the characters of a 建议归入 field that are read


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
    name = rf"(?<![a-z0-9_-]){re.escape(fold(doc.topic))}(?:\.md| ?§)"
    return bool(advice and re.search(name, fold(advice[:_ADVICE_LENGTH])))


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
        self, index: Index, doc: LivingDoc, chosen: Sequence[tuple[Candidate, str]], stamp: str
    ) -> None:
        self._index, self._doc, self._chosen, self.stamp = index, doc, chosen, stamp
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

    def _train(self) -> SectionClassifier:
        from e1tui.triage.ranking.training import train  # numpy is slow to import

        return train(self._doc, self._chosen)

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
