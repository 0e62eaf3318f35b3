"""An evening as it stands: all that keys and commands ask of it. Nothing here writes."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from e1tui.errors import Failure
from e1tui.index.window import Window
from e1tui.kb.candidates import Candidate
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Section
from e1tui.kb.notes.model import Doubt
from e1tui.messages import later, tr
from e1tui.store.database import Store
from e1tui.store.draft import Draft
from e1tui.store.events import INCREMENTS, Decision, Flag, Verdict
from e1tui.store.shape import IncrementShape
from e1tui.store.state import EveningState, Journal, Tally
from e1tui.triage.date_and_curator import curator_name, day_before, tonight
from e1tui.triage.draft_cache import DraftCache
from e1tui.triage.flags import DoubtFinder, FlagList, conflicts_in, key_of_doubt
from e1tui.triage.hints import Hint
from e1tui.triage.increments.increment import Increment, with_drafted_sections
from e1tui.triage.increments.ledger import OpenItem, open_items
from e1tui.triage.increments.neighbours import Neighbours
from e1tui.triage.increments.own_entries import (
    own_entry,
    receipt_of_closing,
    with_correction,
    with_own_entry,
)
from e1tui.triage.other_topics import Elsewhere, OtherTopics
from e1tui.triage.ranking.queue import CandidateQueue
from e1tui.triage.ranking.row import Row, presences_of, reaches
from e1tui.triage.scan import Scan, Scanner


class EveningQuestions:
    """The half of `Evening` that only reads.

    The scanner reads the files into the queue, and the journal folds the events into the state.
    """

    def __init__(
        self,
        kb: KnowledgeBase,
        topic: str | None = None,
        date: dt.date | None = None,
        since: dt.date | None = None,
        curator: str | None = None,
        defer_hints: bool = False,
    ) -> None:
        """With `defer_hints`, the hints may come only with the first `refresh`."""
        self.kb, self.topic, self.date = kb, kb.topic(topic), date or tonight()
        self.curator = curator_name(curator)
        self.store = Store(kb.root, kb.docs()[self.topic])
        self.journal = Journal(self.store, self.date, self.curator)
        self.since = since or self.state.since or day_before(self.date)
        if self.since > self.date:
            message = later("--since {since} lies after the evening, {date}")
            raise Failure(tr(message, since=self.since, date=self.date))
        self.scanner = Scanner(kb, self.store, self.topic, self.date, self.since)
        scan, self.others = self.scanner.scan(defer_hints=defer_hints), OtherTopics(self.scanner)
        self.others.update(scan, may_put_off=defer_hints)
        self._queue = CandidateQueue(scan, self.state, self.others)
        self.drafts = DraftCache(kb.docs()[self.topic])
        self._flags = FlagList(self.journal, self.topic)
        self._arrange()

    def refresh(self, scan: Scan | None = None) -> bool:
        """Take in other programs' decisions and a newer scan; say whether anything changed."""
        if scan is None:
            self.others.update(scan := self.scanner.scan(self.scan))
        changed = self.journal.catch_up() or scan is not self.scan
        if changed:
            self._queue.scan = scan
            self._arrange()
        return changed

    def _arrange(self) -> None:
        self._flags.arrange(self.scan.previous, self.doc)
        carried = [flag for flag in self.open_flags if flag.raised < self.date]
        self._queue.arrange(self.state, carried)
        self.receipts = self.store.receipts(self.doc.digest)
        self._doubts = DoubtFinder(self.window.notes, self.topic)

    @property
    def state(self) -> EveningState:
        return self.journal.state

    @property
    def scan(self) -> Scan:
        return self._queue.scan

    @property
    def doc(self) -> LivingDoc:
        return self.scan.doc

    @property
    def window(self) -> Window:
        return self.scan.window

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._queue.rows

    @property
    def flags(self) -> list[Flag]:
        return self._flags.current

    @property
    def open_flags(self) -> list[Flag]:
        return self._flags.open

    @property
    def open_items(self) -> list[OpenItem]:
        """The doc's own open disputes and questions that are no flags, the most urgent first."""
        taken = {flag.filed for flag in self.flags} | {flag.closes for flag in self.closings()}
        items = [item for item in open_items(self.doc) if item.label not in taken]
        return sorted(items, key=lambda item: item.deadline or dt.date.max)

    @property
    def overdue_items(self) -> list[OpenItem]:
        if not any(item.is_overdue(self.date) for item in open_items(self.doc)):
            return []  # the header asks at every key
        return [item for item in self.open_items if item.is_overdue(self.date)]

    def closings(self) -> list[Flag]:
        """The closed flags whose items the doc has not recorded as closed yet."""
        flags = self.state.flags.values()
        return [
            flag for flag in flags if flag.closes and receipt_of_closing(flag) not in self.receipts
        ]

    @property
    def increments(self) -> list[Increment]:
        return [self.increment(self._queue.by_key[key]) for key in self.state.increments]

    @property
    def tally(self) -> Tally:
        target = self.kb.settings.brief.target
        return self.state.tally(self._queue.unfolded, len(self.open_flags), target)

    @property
    def why_empty(self) -> str:
        return self.scanner.why_empty(self.window)

    @property
    def mutes(self) -> dict[str, int]:
        """The muted feeds and sites, each with the number of tonight's rows that it hides."""
        return {name: self._queue.hidden_by(name) for name in sorted(self.state.muted)}

    def row(self, key: str) -> Row:
        return self._queue.find(key, self.state.decisions)

    def top_rows(self, count: int) -> list[Row]:
        """The first rows that are neither folded nor decided."""
        return list(
            islice((row for row in self.rows if not row.fold and not self.verdict(row)), count)
        )

    def _stored(self, row: Row) -> Decision | None:
        return self.state.decisions.get(row.key)

    def verdict(self, row: Row) -> Verdict | None:
        decision = self._stored(row)
        return decision.verdict if decision else None

    def shape_of(self, row: Row) -> IncrementShape:
        """What was set tonight; if nothing was, what an unfinished increment had back then."""
        decision = self._stored(row)
        shape = decision.shape if decision else IncrementShape.model_construct()
        earlier = row.memory.shape if row.memory else None
        return earlier if earlier and not shape.model_fields_set else shape

    def _drafts_of(self, row: Row) -> tuple[Draft, ...]:
        """An increment has those that it was accepted with, so a late answer changes nothing."""
        chosen = self.shape_of(row).drafts
        if chosen == () or self.verdict(row) in INCREMENTS or row.is_unfinished:
            return chosen or ()
        latest = self.drafts.get(row.candidate)
        return latest + tuple(
            old for old in chosen or () if not any(old.names & new.names for new in latest)
        )

    def increment(self, row: Row) -> Increment:
        """The candidate as it is, or would be, in the brief and the patch."""
        doc, decision, drafts = self.doc, self._stored(row), self._drafts_of(row)
        shape = with_drafted_sections(self.shape_of(row), row.candidate, drafts, doc)
        section = doc.find(shape.section.key) if shape.section else None
        # A doc without headings is one section. Once it gets headings, that section is only the
        # text above the first, so another is suggested.
        if not shape.section or (section and not section.level and not section.target):
            # The first frame is drawn before the sections of a long doc are learnt.
            section = self._suggested(row) if self.scan.suggester.is_ready else None
        also: tuple[tuple[Section, bool], ...] = ()
        for place in shape.also:
            if (further := doc.find(place.key)) and further != section:
                also += ((further, place.adjacent),)
        now = tuple(presence.status for presence in row.presences)
        statuses = decision.subject.statuses if decision else now
        if any(entry.is_namesake for entry in shape.entries):
            # The doc's entry of the same name is another work's, so it only mentions this one.
            statuses = tuple(
                "mentioned" if own_entry(shape, work).is_namesake else status
                for work, status in zip(row.candidate.works, statuses, strict=True)
            )
        verdict = self.verdict(row)
        increment = Increment(
            row,
            verdict,
            shape,
            statuses,
            section,
            also,
            self.flags_of(row),
            doc,
            decision,
            self.receipts,
            drafts,
        )
        return increment if verdict in INCREMENTS else _with_drafted_revision(increment)

    def suggestions(self, row: Row) -> tuple[Section, ...]:
        drafts = self._drafts_of(row)
        drafted = self.doc.find(drafts[0].section) if drafts and drafts[0].section else None
        return self.scan.suggester.suggest(row, self.state.decisions, drafted)

    def _suggested(self, row: Row) -> Section | None:
        return next(iter(self.suggestions(row)), None)

    def flags_of(self, row: Row) -> tuple[Flag, ...]:
        return self._flags.about(row.candidate)

    def hints_of(self, row: Row) -> tuple[Hint, ...]:
        """The row's hints that are neither dismissed nor flags already."""
        hints = (*row.hints, *conflicts_in(self._drafts_of(row), self.doc))
        return tuple(hint for hint in hints if not self.state.is_settled(hint.key))

    def doubts_of(self, row: Row) -> list[Doubt]:
        """The doubts that the row's sources raise, and that are neither dismissed nor flags."""
        doubts = self._doubts.about(row.candidate, self._drafts_of(row))
        is_settled = self.state.is_settled
        return [doubt for doubt in doubts if not is_settled(key_of_doubt(doubt, row.candidate))]

    def duplicate_of(self, row: Row) -> Row | None:
        """The row that this one is likely a duplicate of."""
        return self._queue.by_key.get(row.duplicate or "") if row.duplicate != row.key else None

    def elsewhere(self, row: Row) -> tuple[Elsewhere, ...]:
        """The other topics that have it in their docs, or have accepted it tonight."""
        return self.others.having(row.candidate)

    def nearest_entries(self, increment: Increment) -> list[Entry]:
        """The entries of its section that are nearest to it, as the brief would name them."""
        return Neighbours(self.scan.profile, [*self.increments, increment]).nearest(increment)

    def doc_keeps(self, candidates: Sequence[Candidate]) -> bool:
        """Whether the doc has an entry from tonight's patch for one that is no increment now."""
        if self.state.first_exported_from == self.doc.digest:
            return False
        for candidate in candidates:
            if candidate.key in self.state.increments:
                continue
            presences = presences_of(candidate, self.doc)
            for work, presence in zip(candidate.works, presences, strict=True):
                was_patched = {candidate.key, *work.aliases} & self.state.patched
                if was_patched and reaches(presence.status, is_tentative=True):
                    return True
        return False


def _with_drafted_revision(increment: Increment) -> Increment:
    """If a source retracts a work that the doc has, its entry is to say so."""
    works, presence, doc = increment.candidate.works, increment.row.presence, increment.doc
    if len(works) > 1 or not reaches(presence.status, True):
        return increment
    entry = doc.body.clauses[presence.hits[0].clause]
    is_settled = increment.own.text or increment.own.is_namesake
    if is_settled or not entry.title or not increment.retractions:
        return increment
    fields = with_correction(doc, entry, increment.retractions[0].text)
    return replace(increment, shape=with_own_entry(increment.shape, works[0], **fields))
