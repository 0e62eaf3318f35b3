"""What is decided about each row, the events that change it, and what undo calls them.

Nothing here writes.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from e1tui.errors import Failure
from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section
from e1tui.kb.notes.model import Quote
from e1tui.messages import later, tr
from e1tui.store import events
from e1tui.store.draft import Draft
from e1tui.store.events import INCREMENTS, Decision, Flag, Verdict
from e1tui.store.shape import IncrementShape, Place
from e1tui.store.snapshots import Snapshot, StoredCandidate, StoredQuote
from e1tui.store.state import Journal
from e1tui.text.strings import name_key, shorten
from e1tui.triage.candidates import regroup
from e1tui.triage.draft_cache import DraftCache
from e1tui.triage.increments.increment import Increment
from e1tui.triage.increments.own_entries import lowered, own_entry, with_correction, with_own_entry
from e1tui.triage.ranking.queue import CandidateQueue
from e1tui.triage.ranking.row import Row, reaches

# What an action is called when it is undone or redone.
_DECIDED = {
    "accept": later("accepted {name}"),
    "adjacent": later("marked adjacent {name}"),
    "mention": later("mentioned {name}"),
    "skip": later("skipped {name}"),
    None: later("cleared {name}"),
}
_REGROUPED = {
    "bundle": later("bundled {name}"),
    "merge": later("merged {name}"),
    "split": later("split into {name}"),
    "add": later("added {name}"),
}
_FLAGGED = {"edit": later("edited flag {flag}"), "close": later("closed flag {flag}")}


class Decisions:
    """Reads the journal's decisions against the queue's rows."""

    def __init__(self, journal: Journal, queue: CandidateQueue, cache: DraftCache) -> None:
        self._journal, self._queue, self._cache = journal, queue, cache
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

    def drafts(self, row: Row) -> tuple[Draft, ...]:
        """An increment has those that it was accepted with, so a late answer changes nothing."""
        chosen = self.shape(row).drafts
        if chosen == () or self.verdict(row) in INCREMENTS or row.is_unfinished:
            return chosen or ()
        latest = self._cache.get(row.candidate)
        return latest + tuple(
            old for old in chosen or () if not any(old.names & new.names for new in latest)
        )

    def increment(self, row: Row, flags: tuple[Flag, ...] = ()) -> Increment:
        """The row with what was decided about it, and its sections as the doc has them now."""
        doc, shape, decision = self._doc, self.shape(row), self.stored(row)
        section = doc.find(shape.section.key) if shape.section else None
        # A doc without headings is one section. Once it gets headings, that section is only the
        # text above the first, so another is suggested.
        if not shape.section or (section and not section.level and not section.target):
            # The first frame is drawn before the sections of a long doc are learnt.
            section = self._suggested(row) if self._queue.scan.suggester.is_ready else None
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
            flags,
            doc,
            decision,
            self.receipts,
            self.drafts(row),
        )
        return increment if verdict in INCREMENTS else _with_drafted_revision(increment)

    def suggestions(self, row: Row) -> tuple[Section, ...]:
        drafted = [self._doc.find(draft.section) for draft in self.drafts(row)[:1] if draft.section]
        return self._queue.scan.suggester.suggest(row, self._journal.state.decisions, *drafted)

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
        shape, drafts = self.shape(row), self.drafts(row)
        now = {
            "subject": self.snapshot(row),
            "shape": shape.changed(drafts=drafts) if drafts else shape,
        }
        earlier = self.stored(row)
        return earlier.model_copy(update=now) if earlier else Decision.model_validate(now)

    def decided(
        self,
        rows: Sequence[Row],
        verdict: Verdict | None,
        section: Section | None,
        provisional: bool,
    ) -> events.Decided:
        shapes, overrides = [], set()
        for row in rows:
            changes: dict[str, Any] = {}
            if section or verdict in INCREMENTS:
                changes["section"] = Place.of(section or self._default_section(row))
            if section:
                changes["member_sections"] = ()
            # Being provisional is part of a verdict, so the next verdict ends it.
            if provisional or (self.verdict(row) and self.shape(row).provisional):
                changes["provisional"] = provisional
            if verdict in INCREMENTS:
                if drafts := self.drafts(row):
                    changes["drafts"] = drafts
                if reaches(row.status, True):
                    changes["entries"] = self.increment(row).shape.entries  # a drafted revision
                for work, presence in zip(row.candidate.works, row.presences, strict=True):
                    overrides.add(lowered(work, presence, self._doc))
            shapes.append(self.shape(row).changed(**changes) if changes else None)
        subjects, marks = tuple(map(self.snapshot, rows)), frozenset(overrides - {""})
        return events.Decided(
            verdict=verdict, subjects=subjects, shapes=tuple(shapes), overrides=marks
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
            before = self.increment(row)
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
        is_quoted = any(
            old in (source.item.title, *source.item.other_titles) for source in candidate.sources
        )
        # A patch may have put it into the doc under that title.
        if old and not is_quoted and name_key(old) not in self._journal.state.patched:
            works = []
            for work in candidate.works:
                titles = tuple(other for other in work.other_titles if other != old)
                works.append(replace(work, other_titles=titles))
            candidate = replace(candidate, works=tuple(works))
        # With another row's title, it would take over that row.
        if not title or any(
            name_key(title) in other.candidate.aliases and other.key != row.key
            for other in self._queue.rows
        ):
            return candidate
        return candidate.also_called(title)

    def moved(self, row: Row, position: int) -> events.Moved:
        order = self._journal.state.increments
        if row.key not in order:
            raise Failure(tr("only an accepted or adjacent candidate has a place in the brief"))
        if not 1 <= position <= len(order):
            message = later("there is no place {position}; the last place in the brief is {count}")
            raise Failure(tr(message, position=position, count=len(order)))
        return events.Moved(key=row.key, position=position)

    def joined(self, rows: Sequence[Row], how: Literal["bundle", "merge"]) -> events.Regrouped:
        members = {row.key: row for row in rows}
        if len(members) < 2:
            raise Failure(
                tr("it takes two or more different candidates to merge")
                if how == "merge"
                else tr("it takes two or more different candidates to bundle")
            )
        parts = list(map(self._current, members.values()))
        whole = regroup.merged(parts, self._doc) if how == "merge" else regroup.bundled(parts)
        if how == "bundle":
            shape = self._with_homes(whole.shape, members.values())
            whole = whole.model_copy(update={"shape": shape})
        return events.Regrouped(how=how, old=tuple(members), new=(whole,))

    def _with_homes(self, shape: IncrementShape, rows: Iterable[Row]) -> IncrementShape:
        """A bundle's shape, in which each member keeps the section that it would have alone."""
        self._queue.scan.suggester.learner()
        places = []
        for row in rows:
            for member in self.increment(row).members:
                if member.section is None:
                    return shape.changed(member_sections=())
                places.append(Place.of(member.section))
        return shape.changed(section=places[0], member_sections=tuple(places))

    def split(self, row: Row, source: int | None) -> events.Regrouped:
        taken = self._queue.by_key.keys() - {row.key}
        parts = regroup.parts(self._current(row), self._doc, taken, source)
        return events.Regrouped(how="split", old=(row.key,), new=tuple(parts))

    def added(self, candidate: Candidate) -> events.Regrouped:
        """For a candidate that the queue has already, the event is about that row."""
        names = set(candidate.identifiers) or candidate.aliases
        known = next((row for row in self._queue.rows if names & row.candidate.aliases), None)
        if known:
            decision = self._current(known)
        else:
            decision = Decision(subject=regroup.snapshot_of(candidate, self._doc))
        return events.Regrouped(how="add", old=(), new=(decision,))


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


def candidates_of(action: events.Event) -> list[StoredCandidate]:
    """The candidates that an action was about."""
    match action:
        case events.Decided():
            return [subject.candidate for subject in action.subjects]
        case events.Regrouped():
            return [decision.subject.candidate for decision in action.new]
        case events.Shaped() | events.Flagged() if action.subject:
            return [action.subject.candidate]
    return []


def describe_step(step: list[events.Event]) -> str:
    """One step of undo in a few words, in the past tense."""
    action, *others = step
    # An edit of a title, and the edits of the flags that follow it, are one action to the curator.
    is_retitling = isinstance(action, events.Shaped) and all(
        isinstance(other, events.Flagged) and other.how == "edit" for other in others
    )
    is_story = isinstance(action, events.Regrouped) and all(
        isinstance(other, events.Shaped) for other in others
    )
    if others and not (is_retitling or is_story):
        return tr("a batch of {count} actions", count=len(step))
    about = candidates_of(action)
    name = tr("{count:candidate|candidates}", count=len(about))
    if len(about) == 1:
        name = shorten(about[0].title, 50)
    match action:
        case events.Decided():
            return tr(_DECIDED[action.verdict], name=name)
        case events.Shaped():
            return tr("edited {name}", name=name)
        case events.Regrouped():
            return tr(_REGROUPED[action.how], name=name)
        case events.Flagged():
            return tr(_FLAGGED.get(action.how, later("raised flag {flag}")), flag=action.flag.id)
        case events.Moved():
            return tr("moved an increment to place {position}", position=action.position)
        case events.Muted(is_muted=True):
            return tr("muted {name}", name=action.name)
        case events.Muted():
            return tr("unmuted {name}", name=action.name)
        case events.Dismissed():
            return tr("dismissed a hint")
    return tr("wrote the assessment")
