"""What is decided about each row, and the event that changes it. Nothing here writes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from e1tui.errors import Failure
from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section
from e1tui.kb.notes.model import Quote
from e1tui.messages import tr
from e1tui.store import events
from e1tui.store.events import INCREMENTS, Decision, Flag, Verdict
from e1tui.store.shape import IncrementShape, Place
from e1tui.store.snapshots import Snapshot, StoredQuote
from e1tui.store.state import Journal
from e1tui.text.strings import name_key
from e1tui.triage.candidates import regroup
from e1tui.triage.increments import own_entries
from e1tui.triage.increments.increment import Increment
from e1tui.triage.increments.own_entries import with_correction, with_own_entry
from e1tui.triage.ranking.queue import CandidateQueue
from e1tui.triage.ranking.row import Row, reaches


class Decisions:
    """Reads the journal's decisions against the queue's rows."""

    def __init__(self, journal: Journal, queue: CandidateQueue) -> None:
        self._journal, self._queue = journal, queue
        self.receipts: frozenset[str] = frozenset()

    @property
    def _doc(self) -> LivingDoc:
        return self._queue.scan.doc

    def stored(self, row: Row) -> Decision | None:
        return self._journal.state.decisions.get(row.key)

    def verdict(self, row: Row) -> Verdict | None:
        decision = self.stored(row)
        return decision.verdict if decision else None

    def shape(self, row: Row) -> IncrementShape:
        """What was set tonight; if nothing was, what an unfinished increment had back then."""
        decision = self.stored(row)
        shape = decision.shape if decision else IncrementShape.model_construct()
        earlier = row.memory.shape if row.memory else None
        return earlier if earlier and not shape.model_fields_set else shape

    def increment(self, row: Row, flags: tuple[Flag, ...]) -> Increment:
        """The row with what was decided about it, and its sections as the doc has them now."""
        doc, shape, decision = self._doc, self.shape(row), self.stored(row)
        section = doc.find(shape.section.key) if shape.section else None
        # A doc without headings is one section. Once it gets headings, that section is only the
        # text above the first, so another is suggested.
        if not shape.section or (section and not section.level and not section.target):
            # The first frame is drawn before the sections of a long doc are learnt.
            section = self._suggested(row) if self._queue.scan.suggester.is_ready else None
        found = ((doc.find(place.key), place.adjacent) for place in shape.also)
        also = tuple((other, adjacent) for other, adjacent in found if other and other != section)
        now = tuple(presence.status for presence in row.presences)
        statuses = decision.subject.statuses if decision else now
        verdict = self.verdict(row)
        increment = Increment(
            row, verdict, shape, statuses, section, also, flags, doc, decision, self.receipts
        )
        if any(own.is_namesake for own in shape.entries):
            statuses = tuple(
                "mentioned" if each.own.is_namesake else each.statuses[0]
                for each in increment.members
            )
            return replace(increment, statuses=statuses)
        return increment if verdict in INCREMENTS else _with_drafted_revision(increment)

    def suggestions(self, row: Row) -> tuple[Section, ...]:
        return self._queue.scan.suggester.suggest(row, self._journal.state.decisions)

    def _suggested(self, row: Row) -> Section | None:
        return next(iter(self.suggestions(row)), None)

    def snapshot(self, row: Row) -> Snapshot:
        """The row as an event keeps it."""
        snapshot, earlier = regroup.snapshot_of(row.candidate, self._doc), self.stored(row)
        if earlier is None:
            return snapshot
        # A work that tonight's patch holds keeps its old status: it was new to the doc tonight.
        statuses = tuple(
            old if work.aliases & self._journal.state.patched else new
            for work, old, new in zip(
                row.candidate.works, earlier.subject.statuses, snapshot.statuses, strict=True
            )
        )
        return snapshot.model_copy(update={"statuses": statuses})

    def _current(self, row: Row) -> Decision:
        """The row's decision with a fresh snapshot; an empty one if it has none."""
        now = {"subject": self.snapshot(row), "shape": self.shape(row)}
        earlier = self.stored(row)
        return earlier.model_copy(update=now) if earlier else Decision.model_validate(now)

    def decided(
        self,
        rows: Sequence[Row],
        verdict: Verdict | None,
        section: Section | None,
        provisional: bool,
    ) -> events.Decided:
        shapes = []
        for row in rows:
            changes: dict[str, Any] = {}
            if section or verdict in INCREMENTS:
                changes["section"] = Place.of(section or self._default_section(row))
            if section:
                changes["member_sections"] = ()
            # Being provisional is part of a verdict, so the next verdict ends it.
            if provisional or (self.verdict(row) and self.shape(row).provisional):
                changes["provisional"] = provisional
            if verdict in INCREMENTS and reaches(row.status, True):
                changes["entries"] = self.increment(row, ()).shape.entries
            shapes.append(self.shape(row).changed(**changes) if changes else None)
        subjects = tuple(map(self.snapshot, rows))
        overrides = frozenset(
            own_entries.lowered(work, presence, self._doc)
            for row in rows
            if verdict in INCREMENTS
            for work, presence in zip(row.candidate.works, row.presences, strict=True)
        )
        return events.Decided(
            verdict=verdict, subjects=subjects, shapes=tuple(shapes), overrides=overrides - {""}
        )

    def _default_section(self, row: Row) -> Section:
        """The section that was chosen, if the doc still has it; else the best suggestion."""
        doc, chosen = self._doc, self.shape(row).section
        if doc.error:
            raise Failure(
                tr("cannot place an entry: {path}: {reason}", path=doc.path, reason=doc.error)
            )
        section = doc.find(chosen.key) if chosen else None
        if section := section or self._suggested(row):
            return section
        raise Failure(tr("{path} has no section to suggest; choose one yourself", path=doc.path))

    def shaped(
        self, row: Row, changes: Mapping[str, Any], picked: Sequence[Quote] = ()
    ) -> events.Shaped:
        """`picked` are the quotes that the new texts come from, if they are not there already."""
        if "section" in changes:  # a section that is chosen for a bundle is for all its members
            changes = {"member_sections": (), **changes}
        shape = self.shape(row).changed(**changes)
        if changes.keys() & {"title", "gist", "points"}:
            before = self.increment(row, ())
            known = reversed((*picked, *before.key_points, *before.picked))
            quotes = {quote.text: quote for quote in known if quote.path or quote.depth}
            texts = dict.fromkeys((shape.title, shape.gist, *(shape.points or ())))
            kept = (StoredQuote.of(quotes[text]) for text in texts if text in quotes)
            shape = shape.changed(picked=tuple(kept))
        if shape.section is None and self.verdict(row) in INCREMENTS:
            raise Failure(tr("an increment needs a section"))
        row = replace(row, candidate=self._retitled(row, shape.title))
        return events.Shaped(subject=self.snapshot(row), shape=shape)

    def _retitled(self, row: Row, title: str | None) -> Candidate:
        """The candidate, also called by the curator's title and no longer by the one before."""
        candidate, old = row.candidate, self.shape(row).title
        is_quoted = any(old in (s.item.title, *s.item.other_titles) for s in candidate.sources)
        # A patch may have put it into the doc under that title.
        if old and not is_quoted and name_key(old) not in self._journal.state.patched:
            works = (
                replace(work, other_titles=tuple(t for t in work.other_titles if t != old))
                for work in candidate.works
            )
            candidate = replace(candidate, works=tuple(works))
        # With another row's title, it would take over that row.
        others = (other.candidate for other in self._queue.rows if other.key != row.key)
        if title and not any(name_key(title) in other.aliases for other in others):
            return candidate.also_called(title)
        return candidate

    def moved(self, row: Row, position: int) -> events.Moved:
        order = self._journal.state.increments
        if row.key not in order:
            raise Failure(tr("only an accepted or adjacent candidate has a place in the brief"))
        if not 1 <= position <= len(order):
            raise Failure(
                tr(
                    "there is no place {position}; the last place in the brief is {count}",
                    position=position,
                    count=len(order),
                )
            )
        return events.Moved(key=row.key, position=position)

    def joined(self, rows: Sequence[Row], how: Literal["bundle", "merge"]) -> events.Regrouped:
        members = {row.key: self._current(row) for row in rows}
        if len(members) < 2:
            raise Failure(
                tr("it takes two or more different candidates to merge")
                if how == "merge"
                else tr("it takes two or more different candidates to bundle")
            )
        parts = list(members.values())
        whole = regroup.merged(parts, self._doc) if how == "merge" else regroup.bundled(parts)
        if how == "bundle":
            whole = whole.model_copy(update={"shape": self._with_homes(whole.shape, rows)})
        return events.Regrouped(how=how, old=tuple(members), new=(whole,))

    def _with_homes(self, shape: IncrementShape, rows: Sequence[Row]) -> IncrementShape:
        """A bundle's shape, in which each member keeps the section that it would have alone."""
        self._queue.scan.suggester.learner()
        increments = (self.increment(row, ()) for row in {row.key: row for row in rows}.values())
        homes = [member.section for increment in increments for member in increment.members]
        if None in homes:
            return shape.changed(member_sections=())
        places = tuple(map(Place.of, filter(None, homes)))
        return shape.changed(section=places[0], member_sections=places)

    def split(self, row: Row, source: int | None) -> events.Regrouped:
        taken = self._queue.by_key.keys() - {row.key}
        parts = regroup.parts(self._current(row), self._doc, taken, source)
        return events.Regrouped(how="split", old=(row.key,), new=tuple(parts))

    def added(self, candidate: Candidate) -> events.Regrouped:
        """For a candidate that the queue has already, the event is about that row."""
        own = set(candidate.identifiers) or candidate.aliases
        known = next((row for row in self._queue.rows if own & row.candidate.aliases), None)
        if known:
            decision = self._current(known)
        else:
            decision = Decision(subject=regroup.snapshot_of(candidate, self._doc))
        return events.Regrouped(how="add", old=(), new=(decision,))


def _with_drafted_revision(increment: Increment) -> Increment:
    """If a source retracts a work that the doc has, its entry is to say so."""
    works, presence = increment.candidate.works, increment.row.presence
    if len(works) > 1 or not reaches(presence.status, True) or increment.own.text:
        return increment
    entry = increment.doc.body.clauses[presence.hits[0].clause]
    if not entry.title or not increment.retractions:
        return increment
    fields = with_correction(increment.doc, entry, increment.retractions[0].text)
    return replace(increment, shape=with_own_entry(increment.shape, works[0], **fields))
