"""A row of the queue: a candidate, and what the doc and earlier evenings say about it."""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass
from typing import Literal, get_args

from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import STRENGTH, Presence, Status
from e1tui.messages import later, tr
from e1tui.store.events import Verdict
from e1tui.store.shape import IncrementShape
from e1tui.text import ids
from e1tui.triage.hints import Hint

Fold = Literal["undecided", "anchored", "off-topic", "replaced", "muted", "seen", "dropped"]
FOLDS: tuple[Fold, ...] = get_args(Fold)

_DECIDED = {
    "accept": later("accepted on {date}"),
    "adjacent": later("marked adjacent on {date}"),
    "mention": later("mentioned on {date}"),
    "skip": later("skipped on {date}"),
}
_SINCE = {
    "seen": later("{earlier}; nothing new since"),
    "new-source": later("{earlier}; new source from {authors}"),
    "unfinished": later("{earlier}; it never reached the doc"),
}


@dataclass(frozen=True)
class Memory:
    """An earlier evening's verdict, and why it matters tonight."""

    kind: Literal["seen", "new-source", "unfinished"]
    date: dt.date
    verdict: Verdict
    authors: tuple[str, ...] = ()  # of the new sources
    shape: IncrementShape | None = None  # of an unfinished increment
    fresh: frozenset[str] = frozenset()  # the fingerprints of the new sources

    def is_new(self, source: Source) -> bool:
        return bool(self.fresh) and source.fingerprint in self.fresh

    @property
    def text(self) -> str:
        earlier = tr(_DECIDED[self.verdict], date=self.date)
        return tr(_SINCE[self.kind], earlier=earlier, authors=", ".join(self.authors))


@dataclass(frozen=True)
class Rank:
    score: float
    off_topic: bool
    reasons: tuple[str, ...]
    terms: tuple[str, ...] = ()  # of the candidate, for learning from verdicts


@dataclass(frozen=True)
class Row:
    candidate: Candidate
    presences: tuple[Presence, ...]  # of each of its works, in the doc as it is now
    rank: Rank
    fold: Fold | None = None
    hints: tuple[Hint, ...] = ()  # dismissed ones too: see `Evening.hints_of`
    duplicate: str | None = None  # the key of a likely duplicate
    memory: Memory | None = None
    corrects: bool = False  # whether a source corrects or retracts what the doc holds

    @classmethod
    def unranked(cls, candidate: Candidate, doc: LivingDoc) -> Row:
        """The row of a candidate that tonight's notes do not give."""
        return cls(candidate, presences_of(candidate, doc), Rank(0.0, False, ()))

    @property
    def key(self) -> str:
        return self.candidate.key

    @property
    def is_unfinished(self) -> bool:
        """Whether it is an earlier evening's increment that never reached the doc."""
        return self.memory is not None and self.memory.kind == "unfinished"

    @property
    def presence(self) -> Presence:
        return weakest(self.presences)

    @property
    def status(self) -> Status:
        return self.presence.status


def presences_of(candidate: Candidate, doc: LivingDoc) -> tuple[Presence, ...]:
    return tuple(doc.presence(work.ids, _names(work), work.urls) for work in candidate.works)


def _names(work: Work) -> tuple[str, ...]:
    """An entry carries no id but its own, so a title that cites one stands there without it."""
    if work.identifiers:
        return work.titles
    return tuple(dict.fromkeys((*work.titles, *map(ids.without, work.titles))))


def reaches(status: Status, is_tentative: bool) -> bool:
    """Whether an entry of that status satisfies an increment. A tentative one needs less."""
    return status == "anchored" or (status == "provisional" and is_tentative)


def weakest(presences: tuple[Presence, ...]) -> Presence:
    """The presence with the lowest status, which is a bundle's own."""
    return min(presences, key=lambda presence: STRENGTH[presence.status])
