"""An evening: the one object that keys and commands act on.

Each action is one event. It is on disk when the method returns; after a `Failure`, nothing has
changed.
"""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import Any, Literal

from e1tui.errors import Failure
from e1tui.index.window import Window
from e1tui.kb.candidates import Candidate
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Section
from e1tui.kb.notes.model import Doubt, Quote
from e1tui.messages import in_language, later, tr
from e1tui.store import events
from e1tui.store.database import Store
from e1tui.store.events import Flag, Verdict
from e1tui.store.shape import IncrementShape
from e1tui.store.state import EveningState, Journal, Tally
from e1tui.text import ids
from e1tui.text.strings import safe
from e1tui.triage.candidates import online, regroup
from e1tui.triage.date_and_curator import curator_name, day_before, tonight
from e1tui.triage.decisions import Decisions, candidates_of, describe_step
from e1tui.triage.draft_cache import DraftCache
from e1tui.triage.flags import (
    DoubtFinder,
    FlagList,
    conflicts_in,
    key_of_doubt,
    tie_to,
    with_drafted,
)
from e1tui.triage.hints import Hint
from e1tui.triage.increments.increment import Increment
from e1tui.triage.increments.ledger import OpenItem, open_items
from e1tui.triage.increments.neighbours import Neighbours
from e1tui.triage.increments.own_entries import receipt_of_closing
from e1tui.triage.other_topics import Elsewhere, OtherTopics
from e1tui.triage.ranking import preferences
from e1tui.triage.ranking.queue import CandidateQueue
from e1tui.triage.ranking.row import Row, presences_of, reaches
from e1tui.triage.scan import Scan, Scanner


class Evening:
    """One topic on one date.

    The scanner reads the files into the queue. `Decisions` and `FlagList` make the events, and
    the journal writes them and folds them into the state.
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
        self._decisions = Decisions(self.journal, self._queue, self.drafts)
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
        self._decisions.receipts = self.store.receipts(self.doc.digest)
        self._doubts = DoubtFinder(self.window.notes, self.topic)

    # Questions.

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
    def receipts(self) -> frozenset[str]:
        return self._decisions.receipts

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

    def verdict(self, row: Row) -> Verdict | None:
        return self._decisions.verdict(row)

    def shape_of(self, row: Row) -> IncrementShape:
        return self._decisions.shape(row)

    def suggestions(self, row: Row) -> tuple[Section, ...]:
        return self._decisions.suggestions(row)

    def flags_of(self, row: Row) -> tuple[Flag, ...]:
        return self._flags.about(row.candidate)

    def hints_of(self, row: Row) -> tuple[Hint, ...]:
        """The row's hints that are neither dismissed nor flags already."""
        hints = (*row.hints, *conflicts_in(self._decisions.drafts(row), self.doc))
        return tuple(hint for hint in hints if not self.state.is_settled(hint.key))

    def doubts_of(self, row: Row) -> list[Doubt]:
        """The doubts that the row's sources raise, and that are neither dismissed nor flags."""
        return [
            doubt
            for doubt in with_drafted(
                self._doubts.about(row.candidate), self._decisions.drafts(row)
            )
            if not self.state.is_settled(key_of_doubt(doubt, row.candidate))
        ]

    def duplicate_of(self, row: Row) -> Row | None:
        """The row that this one is likely a duplicate of."""
        return self._queue.by_key.get(row.duplicate or "") if row.duplicate != row.key else None

    def elsewhere(self, row: Row) -> tuple[Elsewhere, ...]:
        """The other topics that have it in their docs, or have accepted it tonight."""
        return self.others.having(row.candidate)

    def increment(self, row: Row) -> Increment:
        """The candidate as it is, or would be, in the brief and the patch."""
        return self._decisions.increment(row, self.flags_of(row))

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

    # Actions.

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
            self.journal.write(self._decisions.decided(rows, verdict, section, provisional))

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

    def _shape(self, key: str, changes: dict[str, Any], quotes: Sequence[Quote] = ()) -> None:
        with self.acting():
            row = self.row(key)
            shaped = self._decisions.shaped(row, changes, quotes)
            # Its flags follow a new title, in the same step for undo.
            old_title = self.shape_of(row).title or row.candidate.title
            new_title = shaped.shape.title or row.candidate.title
            edits = self._flags.retitled(row.candidate, old_title, new_title)
            with self.journal.one_step() if edits else nullcontext():
                self.journal.write(shaped)
                for edit in edits:
                    self.journal.write(edit)
        if "title" in changes:
            self._arrange()

    def move(self, key: str, position: int) -> None:
        """Make an increment the brief's first, second, …"""
        with self.acting():
            self.journal.write(self._decisions.moved(self.row(key), position))

    def bundle(self, keys: Sequence[str], how: Literal["bundle", "merge"] = "bundle") -> Row:
        """Make one increment of several candidates; with `merge`, one work of duplicates."""
        with self.acting():
            event = self.journal.write(self._decisions.joined(list(map(self.row, keys)), how))
        return self._new_rows(event)[0]

    def split(self, key: str, source: int | None = None) -> list[Row]:
        """Take a bundle or a wrong merge apart; with `source`, only that one of its sources."""
        with self.acting():
            event = self.journal.write(self._decisions.split(self.row(key), source))
        return self._new_rows(event)

    def add(self, text: str, title: str = "") -> Row:
        """Add a candidate by its id, link or title. One that is there already leaves its fold."""
        with self.acting():
            cards = self.scanner.index.cards([ids.parse(word) or "" for word in text.split()])
            candidate = regroup.by_hand(text, title, cards, self.doc)
            candidate = online.with_title(candidate, self.scan.papers)
            event = self.journal.write(self._decisions.added(candidate))
        return self._released(event)

    def add_line(self, path: str, line: int, title: str = "") -> Row:
        """Make a candidate of a line of one of tonight's notes, which is then its source."""
        from e1tui.kb.notes.lines import item_at

        note = regroup.note_named(path, self.window.notes, self.kb.root)
        with self.acting():
            known = {name for row in self.rows for name in row.candidate.identifiers}
            item = item_at(self.kb, note.path, line, known)
            candidate = regroup.of_item(note, item, title, self.scanner.index.cards(item.ids))
            event = self.journal.write(self._decisions.added(candidate))
        return self._released(event)

    def _released(self, event: events.Regrouped) -> Row:
        if (key := event.new[0].key) not in self._queue.unfolded:
            self._queue.release(key)
        return self._new_rows(event)[0]

    def _new_rows(self, event: events.Regrouped) -> list[Row]:
        self._arrange()
        return [self._queue.by_key[decision.key] for decision in event.new]

    def flag(self, key: str | None, text: str, **fields: Any) -> Flag:
        """Raise a flag, on a candidate or on nothing. `fields` are those of `Flag`."""
        with self.acting():
            subject, tie = None, {}
            if key is not None:
                row = self.row(key)
                subject = self._decisions.snapshot(row)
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
        about = [stored.restored for action in step for stored in candidates_of(action)]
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
        return tr(message, what=describe_step(step)), key
