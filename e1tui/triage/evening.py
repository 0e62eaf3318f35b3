"""An evening: the one object that keys and commands act on.

Each action is one event. It is on disk when the method returns; after a `Failure`, nothing has
changed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any, Literal

from e1tui.errors import Failure
from e1tui.kb.candidates import Candidate
from e1tui.kb.living.model import Section
from e1tui.kb.notes.model import Doubt, Quote
from e1tui.messages import in_language, later, tr
from e1tui.store import events
from e1tui.store.events import INCREMENTS, Decision, Flag, Verdict
from e1tui.store.shape import IncrementShape, Place
from e1tui.store.snapshots import Snapshot, StoredQuote
from e1tui.text import ids
from e1tui.text.strings import name_key, safe
from e1tui.triage import undo_steps
from e1tui.triage.candidates import online, regroup
from e1tui.triage.flags import key_of_doubt, tie_to
from e1tui.triage.hints import Hint
from e1tui.triage.increments.own_entries import lowered, receipt_of_closing
from e1tui.triage.questions import EveningQuestions
from e1tui.triage.ranking import preferences
from e1tui.triage.ranking.row import Row, reaches


class Evening(EveningQuestions):
    """One topic on one date, and all that a curator can do in it."""

    @contextmanager
    def acting(self) -> Iterator[None]:
        """A block that may write to the journal. It sees all that other programs have written."""
        try:
            with self.journal.writing() as others_wrote:
                if others_wrote or self._flags.unstored:
                    self._arrange()
                if self.state.since != self.since:
                    self.journal.write(self.scan.opening(self.since))
                while self._flags.unstored:
                    flag = self._flags.unstored.pop(0)
                    self.journal.write(events.Flagged(how="inherit", flag=flag))
                yield
        except BaseException:
            self._arrange()
            raise

    def decide(
        self,
        keys: Sequence[str],
        verdict: Verdict | None,
        section: Section | None = None,
        provisional: bool = False,
    ) -> None:
        """Give candidates a verdict, or none, as one step."""
        with self.acting():
            rows = [self.row(key) for key in keys]
            overrides = set()
            for row in rows if verdict in INCREMENTS else ():
                for work, presence in zip(row.candidate.works, row.presences, strict=True):
                    overrides.add(lowered(work, presence, self.doc))
            event = events.Decided(
                verdict=verdict,
                shapes=tuple(self._new_shape(row, verdict, section, provisional) for row in rows),
                subjects=tuple(map(self._snapshot, rows)),
                overrides=frozenset(overrides - {""}),
            )
            self.journal.write(event)

    def _new_shape(
        self, row: Row, verdict: Verdict | None, section: Section | None, provisional: bool
    ) -> IncrementShape | None:
        """The shape that comes with a verdict, or None if the row keeps its own."""
        changes: dict[str, Any] = {}
        if section:
            changes = {"section": Place.of(section), "member_sections": ()}
        elif verdict in INCREMENTS:
            changes = {"section": Place.of(self._default_section(row))}
            homes = self.shape_of(row).member_sections and self.increment(row).shape.member_sections
            if homes and self.doc.find(homes[0].key):
                settled = tuple(home.changed(is_suggested=False) for home in homes)
                changes = {"section": settled[0], "member_sections": settled}
        # Being provisional is part of a verdict, so the next verdict ends it.
        if provisional or (self.verdict(row) and self.shape_of(row).provisional):
            changes["provisional"] = provisional
        if verdict in INCREMENTS:
            if drafts := self._drafts_of(row):
                changes["drafts"] = drafts
            if reaches(row.status, True):
                changes["entries"] = self.increment(row).shape.entries  # a drafted revision
        return self.shape_of(row).changed(**changes) if changes else None

    def _default_section(self, row: Row) -> Section:
        """The section that was chosen, if the doc still has it; else the best suggestion."""
        doc, chosen = self.doc, self.shape_of(row).section
        if doc.error:
            raise Failure(
                tr("cannot place an entry: {path}: {reason}", path=doc.path, reason=doc.error)
            )
        section = doc.find(chosen.key) if chosen else None
        if section := section or self._suggested(row):
            return section
        raise Failure(tr("{path} has no section to suggest; choose one yourself", path=doc.path))

    def _snapshot(self, row: Row) -> Snapshot:
        """The row as an event keeps it."""
        snapshot, earlier = regroup.snapshot_of(row.candidate, self.doc), self._stored(row)
        if earlier is None:
            return snapshot
        # A work that tonight's patch holds keeps its old status: it was new to the doc tonight.
        statuses = tuple(
            old if work.aliases & self.state.patched else new
            for work, old, new in zip(
                row.candidate.works, earlier.subject.statuses, snapshot.statuses, strict=True
            )
        )
        return snapshot.model_copy(update={"statuses": statuses})

    def _current(self, row: Row) -> Decision:
        """The row's decision with a fresh snapshot; an empty one if it has none."""
        shape, drafts = self.shape_of(row), self._drafts_of(row)
        now = {
            "subject": self._snapshot(row),
            "shape": shape.changed(drafts=drafts) if drafts else shape,
        }
        earlier = self._stored(row)
        return earlier.model_copy(update=now) if earlier else Decision.model_validate(now)

    def shape(self, key: str, **changes: Any) -> None:
        """Set fields of `IncrementShape`. None gives a field back to the sources."""
        self._shape(key, changes)

    def pick(self, key: str, field: str, quotes: Sequence[Quote]) -> None:
        """Make lines of its notes its `points`, or one of them its `title` or its `gist`."""
        texts = tuple(quote.text for quote in quotes)
        self._shape(key, {field: texts if field == "points" else texts[0]}, quotes)

    def use_draft(self, key: str, is_used: bool) -> None:
        """Switch between a candidate's latest draft and the plain reading."""
        drafts = self.drafts.get(self.row(key).candidate) if is_used else ()
        if is_used and not drafts:
            raise Failure(tr("it has no draft; `e1tui draft {key}` asks for one", key=key))
        self._shape(key, {"drafts": drafts})

    def _shape(self, key: str, changes: dict[str, Any], picked: Sequence[Quote] = ()) -> None:
        """`picked` are the quotes that the new texts come from, if they are not there already."""
        if "section" in changes:  # a section that is chosen for a bundle is for all its members
            changes = {"member_sections": (), **changes}
        with self.acting():
            row = self.row(key)
            old = self.shape_of(row)
            shape = old.changed(**changes)
            if changes.keys() & {"title", "gist", "points"}:
                before = self.increment(row)
                known = reversed((*picked, *before.key_points, *before.picked))
                quotes = {quote.text: quote for quote in known if quote.path or quote.depth}
                texts = dict.fromkeys((shape.title, shape.gist, *(shape.points or ())))
                kept = (StoredQuote.of(quotes[text]) for text in texts if text in quotes)
                shape = shape.changed(picked=tuple(kept))
            if shape.section is None and self.verdict(row) in INCREMENTS:
                raise Failure(tr("an increment needs a section"))
            subject = self._snapshot(replace(row, candidate=self._retitled(row, shape.title)))
            # Its flags follow a new title, in the same step for undo.
            edits = self._flags.retitled(row.candidate, old.title, shape.title)
            with self.journal.one_step() if edits else nullcontext():
                self.journal.write(events.Shaped(subject=subject, shape=shape))
                for edit in edits:
                    self.journal.write(edit)
        if "title" in changes:
            self._arrange()

    def _retitled(self, row: Row, title: str | None) -> Candidate:
        """The candidate, also called by the curator's title and no longer by the one before."""
        candidate, old = row.candidate, self.shape_of(row).title
        is_quoted = any(
            old in (source.item.title, *source.item.other_titles) for source in candidate.sources
        )
        # A patch may have put it into the doc under that title.
        if old and not is_quoted and name_key(old) not in self.state.patched:
            works = []
            for work in candidate.works:
                titles = tuple(other for other in work.other_titles if other != old)
                works.append(replace(work, other_titles=titles))
            candidate = replace(candidate, works=tuple(works))
        # With another row's title, it would take over that row.
        if not title or any(
            name_key(title) in other.candidate.aliases and other.key != row.key
            for other in self.rows
        ):
            return candidate
        return candidate.also_called(title)

    def move(self, key: str, position: int) -> None:
        """Make an increment the brief's first, second, …"""
        with self.acting():
            key, count = self.row(key).key, len(self.state.increments)
            if key not in self.state.increments:
                raise Failure(tr("only an accepted or adjacent candidate has a place in the brief"))
            if not 1 <= position <= count:
                text = later("there is no place {position}; the last place in the brief is {count}")
                raise Failure(tr(text, position=position, count=count))
            self.journal.write(events.Moved(key=key, position=position))

    def bundle(self, keys: Sequence[str], how: Literal["bundle", "merge"] = "bundle") -> Row:
        """Make one increment of several candidates; with `merge`, one work of duplicates."""
        with self.acting():
            rows = {row.key: row for row in map(self.row, keys)}
            if len(rows) < 2:
                raise Failure(
                    tr("it takes two or more different candidates to merge")
                    if how == "merge"
                    else tr("it takes two or more different candidates to bundle")
                )
            members = list(map(self._current, rows.values()))
            if how == "merge":
                whole = regroup.merged(members, self.doc)
            else:
                whole = regroup.bundled(members, self._homes(rows.values()))
            self.journal.write(events.Regrouped(how=how, old=tuple(rows), new=(whole,)))
        self._arrange()
        return self.row(whole.key)

    def _homes(self, rows: Iterable[Row]) -> tuple[Place, ...]:
        """The section that each of their works would have alone; none if one has no section."""
        self.scan.suggester.learner()
        places = []
        for row in rows:
            for member in self.increment(row).members:
                if member.section is None:
                    return ()
                homes = member.shape.member_sections[member.place :]
                is_open = homes[0].is_suggested if homes else not member.shape.section
                is_suggested = is_open and not reaches(member.row.status, True)
                places.append(Place.of(member.section, is_suggested=is_suggested))
        return tuple(places)

    def split(self, key: str, source: int | None = None) -> list[Row]:
        """Take a bundle or a wrong merge apart; with `source`, only that one of its sources."""
        with self.acting():
            whole = self._current(self.row(key))
            parts = regroup.parts(whole, self.doc, self._queue.by_key.keys() - {whole.key}, source)
            self.journal.write(events.Regrouped(how="split", old=(whole.key,), new=tuple(parts)))
        self._arrange()
        return [self.row(part.key) for part in parts]

    def add(self, text: str, title: str = "") -> Row:
        """Add a candidate by its id, link or title. One that is there already leaves its fold."""
        cards = self.scanner.index.cards([ids.parse(word) or "" for word in text.split()])
        candidate = regroup.by_hand(text, title, cards, self.doc)
        return self._add(online.with_title(candidate, self.scan.papers))

    def add_line(self, path: str, line: int, title: str = "") -> Row:
        """Make a candidate of a line of one of tonight's notes, which is then its source."""
        from e1tui.kb.notes.lines import item_at

        note = regroup.note_named(path, self.window.notes, self.kb.root)
        known = {name for row in self.rows for name in row.candidate.identifiers}
        item = item_at(self.kb, note.path, line, known)
        return self._add(regroup.of_item(note, item, title, self.scanner.index.cards(item.ids)))

    def _add(self, candidate: Candidate) -> Row:
        """For a candidate that the queue has already, the event is about that row."""
        names = set(candidate.identifiers) or candidate.aliases
        with self.acting():
            if known := next((row for row in self.rows if names & row.candidate.aliases), None):
                decision = self._current(known)
            else:
                decision = Decision(subject=regroup.snapshot_of(candidate, self.doc))
            self.journal.write(events.Regrouped(how="add", old=(), new=(decision,)))
        if decision.key not in self._queue.unfolded:
            self._queue.release(decision.key)
        self._arrange()
        return self.row(decision.key)

    def flag(self, key: str | None, text: str, **fields: Any) -> Flag:
        """Raise a flag, on a candidate or on nothing. `fields` are those of `Flag`."""
        with self.acting():
            subject, tie = None, {}
            if key is not None:
                row = self.row(key)
                subject = self._snapshot(row)
                tie = tie_to(row.candidate, key, self.shape_of(row).title)
            flag = self._flags.new({**tie, "text": text, **fields})
            self.journal.write(events.Flagged(how="raise", flag=flag, subject=subject))
        return flag

    def edit_flag(self, flag_id: str, **changes: Any) -> Flag:
        with self.acting():
            return self.journal.write(self._flags.edited(flag_id, changes)).flag

    def close_flag(self, flag_id: str, resolution: str = "", answer: str | None = None) -> Flag:
        """Close a flag or an item of the ledger. `answer` is the key of what settles it."""
        with self.acting():
            if answer and not resolution:
                name = " / ".join(work.name for work in self.row(answer).candidate.works)
                resolution = in_language(self.doc.language, tr("answered by {name}", name=name))
            return self.journal.write(self._flags.closed(flag_id, resolution, self.open_items)).flag

    def send(self, key: str, topic: str) -> None:
        """Put a candidate into another topic's queue. If it has no verdict here, it is skipped."""
        row = self.row(key)
        self.others.send(row.candidate, topic, self.curator)
        if self.verdict(row) is None:
            self.decide([key], "skip")

    def flag_hint(self, key: str, hint: Hint) -> Flag:
        given = {"action": hint.action, "priority": hint.priority, "drafted_by": hint.drafted_by}
        return self.flag(key, hint.text, hint=hint.key, **given)

    def flag_doubt(self, key: str, doubt: Doubt) -> Flag:
        settles = key_of_doubt(doubt, self.row(key).candidate)
        given = doubt._replace(priority=doubt.priority or "P1", path=safe(doubt.path))
        return self.flag(key, hint=settles, **given._asdict())

    def flag_quote(self, key: str, quote: Quote) -> Flag:
        """Flag a line of a note. A doubt in it brings its action and priority."""
        for doubt in self.doubts_of(self.row(key)):
            if (doubt.path, doubt.line) == (quote.path, quote.line):
                return self.flag_doubt(key, doubt)
        return self.flag_doubt(key, Doubt(quote.text, quote.line, path=quote.path))

    def dismiss_doubt(self, key: str, doubt: Doubt) -> None:
        with self.acting():
            self.journal.write(events.Dismissed(hint=key_of_doubt(doubt, self.row(key).candidate)))

    def dismiss(self, hint: Hint) -> None:
        """Never show this hint again, on any evening."""
        with self.acting():
            self.journal.write(events.Dismissed(hint=hint.key))

    def mute(self, text: str, is_muted: bool = True, keep: str | None = None) -> str:
        """Mute or unmute a feed or a site, and say so. The row `keep` stays where it is."""
        with self.acting():
            muted = self.state.muted
            name = text if text in muted else preferences.named(text, self.rows)
            if name not in muted and not is_muted:
                raise Failure(tr("{name} is not muted; `e1tui mute` lists what is", name=name))
            if (name in muted) != is_muted:
                self.journal.write(events.Muted(name=name, is_muted=is_muted))
        self._queue.mute_anew(keep)
        self._arrange()
        if is_muted:
            return tr(
                "Muted {name}; rows folded away tonight: {count}", name=name, count=self.mutes[name]
            )
        return tr("Unmuted {name}", name=name)

    def remark(self, text: str) -> None:
        """Set the curator's own assessment of the evening."""
        with self.acting():
            self.journal.write(events.Remarked(text=safe(text).strip()))

    def undo(self) -> tuple[str, str | None]:
        """Take back the curator's last action. Gives a message, and the key of its candidate."""
        return self._undo_or_redo(redo=False)

    def redo(self) -> tuple[str, str | None]:
        return self._undo_or_redo(redo=True)

    def _undo_or_redo(self, redo: bool) -> tuple[str, str | None]:
        with self.acting():
            step = self.journal.undo_or_redo(redo)
        about = [stored.restored for action in step for stored in undo_steps.candidates_of(action)]
        keys, kinds = [candidate.key for candidate in about], set(map(type, step))
        if events.Muted in kinds:
            self._queue.mute_anew()
        changes_rows = kinds & {events.Regrouped, events.Shaped, events.Muted}
        if changes_rows or not self._queue.by_key.keys() >= set(keys):
            self._arrange()
        flags = (action.flag for action in step if isinstance(action, events.Flagged))
        closings = (receipt_of_closing(flag) for flag in flags if flag.closes)
        if redo:
            message = later("Redone: {what}")
        elif self.doc_keeps(about) or not self.receipts.isdisjoint(closings):
            message = later("Undone: {what}. The patch was applied, so the doc keeps the entry")
        else:
            message = later("Undone: {what}")
        key = next((key for key in keys if key in self._queue.by_key), None)
        return tr(message, what=undo_steps.describe(step)), key
