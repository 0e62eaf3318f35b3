"""The sections that are suggested tonight, and the slow learning behind them."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from e1tui.index.index import Index
from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section
from e1tui.store.events import Decision
from e1tui.triage.ranking.row import Row
from e1tui.triage.routing import Router
from e1tui.triage.routing.sections import Correction, SectionLearner, doc_row


class _NotCached(Exception):
    pass


class Suggester:
    """For one version of a doc. It learns once, in whichever thread asks first."""

    def __init__(
        self,
        index: Index,
        doc: LivingDoc,
        router: Router,
        chosen: Sequence[tuple[Candidate, str]],
        stamp: str,
    ) -> None:
        self._index, self._doc, self._router = index, doc, router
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
            self._last = asked, self._router.suggest(self._doc, row.candidate, scores)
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
