"""An evening's state as a fold over its events, and the journal that keeps it up to date."""

from __future__ import annotations

import datetime as dt
import os
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from e1tui import limits
from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.messages import tr
from e1tui.store import events
from e1tui.store.database import LoggedEvent, Store
from e1tui.store.events import INCREMENTS, Decision, Flag
from e1tui.store.snapshots import Snapshot

_Event = TypeVar("_Event", bound=events.Event)


@dataclass(frozen=True)
class Tally:
    """An evening's counts, for the header and `e1tui status`."""

    accepted: int
    adjacent: int
    mentioned: int
    skipped: int
    left: int  # undecided, and not folded away
    flags: int  # open
    target: tuple[int, int]  # the fewest and the most increments that a brief should have

    @property
    def increments(self) -> int:
        return self.accepted + self.adjacent


@dataclass
class EveningState:
    date: dt.date
    decisions: dict[str, Decision] = field(default_factory=dict)
    increments: list[str] = field(default_factory=list)  # their keys, in the brief's order
    flags: dict[str, Flag] = field(default_factory=dict)  # of this and earlier evenings
    edited: set[str] = field(default_factory=set)  # the ids of the flags edited tonight
    dismissed: set[str] = field(default_factory=set)
    muted: set[str] = field(default_factory=set)  # feeds and sites
    remark: str = ""
    baseline: events.Opened | None = None
    since: dt.date | None = None
    written: set[str] = field(default_factory=set)  # the digests of exported files
    exported: events.Exported | None = None
    first_exported_from: str = ""  # the digest of the doc before any of tonight's patches
    reviewed: str = ""  # the digest of the doc as the last review left it
    actions: int = 0  # a count that undo and redo raise too, so it shows any change
    patched: set[str] = field(default_factory=set)  # names of exported or reviewed increments
    wordings: dict[str, set[str]] = field(default_factory=dict)  # all that each flag has had
    _flag_dates: dict[str, dt.date] = field(default_factory=dict)

    @classmethod
    def of(cls, log: Sequence[LoggedEvent], date: dt.date) -> EveningState:
        undone = _undone_events(log)
        state = cls(date)
        for logged in log:
            if logged.seq in undone:
                state.actions += 1
            else:
                state.take(logged)
        return state

    def tally(self, unfolded: Set[str], flags: int, target: tuple[int, int]) -> Tally:
        """`unfolded` are the keys of the rows that ask for a verdict."""
        verdicts = {key: made.verdict for key, made in self.decisions.items() if made.verdict}
        count = Counter(verdicts.values())
        left = len(unfolded) - sum(key in unfolded for key in verdicts)
        decided = count["accept"], count["adjacent"], count["mention"], count["skip"]
        return Tally(*decided, left, flags, target)

    def is_settled(self, hint: str) -> bool:
        """Whether the hint with that key was dismissed or made a flag."""
        return hint in self.dismissed or any(flag.hint == hint for flag in self.flags.values())

    def take(self, logged: LoggedEvent) -> None:
        """Apply the next event."""
        event = logged.event
        if isinstance(event, events.Action | events.Undone | events.Redone):
            self.actions += 1
        match event:
            case events.Flagged():
                # An edit made on an earlier evening never overrides one of a later evening.
                if logged.date >= self._flag_dates.get(event.flag.id, logged.date):
                    self.flags[event.flag.id] = event.flag
                    self._flag_dates[event.flag.id] = logged.date
                self.wordings.setdefault(event.flag.id, set()).add(event.flag.note)
                if event.how == "edit" and logged.date == self.date:
                    self.edited.add(event.flag.id)
                if event.subject and logged.date == self.date:
                    self._update(event.subject)
            case events.Dismissed():
                self.dismissed.add(event.hint)
            case events.Muted():
                (self.muted.add if event.is_muted else self.muted.discard)(event.name)
            case events.Applied():
                for flag_id, number in event.ledger.items():
                    if flag := self.flags.get(flag_id):
                        self.flags[flag_id] = flag.model_copy(update={"filed": number})
                self.reviewed = event.digest
                for flag_id, text in event.wordings.items():
                    self.wordings.setdefault(flag_id, set()).add(text)
                if logged.date == self.date:
                    self._note_patched(event.keys)
            case events.Decided():
                made: dict[str, object] = {
                    "verdict": event.verdict,
                    "curator": logged.curator,
                    "at": logged.at,
                    "seq": logged.seq,
                    "overrides": event.overrides,
                }
                for subject, shape in zip(event.subjects, event.shapes, strict=True):
                    self._update(subject, **(made | {"shape": shape} if shape else made))
            case events.Shaped():
                self._update(event.subject, shape=event.shape)
            case events.Regrouped():
                self._regroup(event)
            case events.Moved() if event.key in self.increments:
                self.increments.remove(event.key)
                self.increments.insert(event.position - 1, event.key)
            case events.Remarked():
                self.remark = event.text
            case events.Opened():
                self.baseline, self.since = self.baseline or event, event.since
            case events.Writing():
                self.written.update(event.digests)
            case events.Exported():
                self.exported = event
                self.first_exported_from = self.first_exported_from or event.doc_digest
                self._note_patched(event.keys)

    def _note_patched(self, keys: Sequence[str]) -> None:
        self.patched.update(keys)  # these outlast an undo of the decision
        for key in self.decisions.keys() & keys:
            self.patched |= self.decisions[key].candidate.aliases

    def _update(self, subject: Snapshot, **changes: object) -> None:
        key = subject.candidate.key
        before = self.decisions.get(key) or Decision.model_construct(subject=subject)
        decision = self.decisions[key] = before.model_copy(update={"subject": subject, **changes})
        if decision.verdict in INCREMENTS and before.verdict not in INCREMENTS:
            self.increments.append(key)
        elif decision.verdict not in INCREMENTS and before.verdict in INCREMENTS:
            self.increments.remove(key)

    def _regroup(self, event: events.Regrouped) -> None:
        new = {decision.key: decision for decision in event.new}
        gone = {*event.old, *new}
        # The new increments take the place of the first old one, or else come last.
        before = list(takewhile(lambda key: key not in gone, self.increments))
        after = [key for key in self.increments[len(before) :] if key not in gone]
        self.increments = before + [key for key in new if new[key].verdict in INCREMENTS] + after
        for key in event.old:
            self.decisions.pop(key, None)
        self.decisions |= new


def _undone_events(log: Sequence[LoggedEvent]) -> set[int]:
    """The numbers of the events that are undone now."""
    undone = set()
    for logged in log:
        if isinstance(logged.event, events.Undone):
            undone.add(logged.event.seq)
        elif isinstance(logged.event, events.Redone):
            undone.discard(logged.event.seq)
    return undone


_Step = list[LoggedEvent]  # one action, or those of a batch


def undo_stacks(
    log: Sequence[LoggedEvent], date: dt.date, curator: str
) -> tuple[list[_Step], list[_Step]]:
    """One curator's steps of an evening that can be undone, and those that can be redone."""
    done: list[_Step] = []
    undone: list[_Step] = []
    for logged in log:
        if logged.date != date or logged.curator != curator:
            continue
        match logged.event:
            # Each action of a step is undone by an event of its own; the first one moves the step.
            case events.Undone(seq=seq) if done and done[-1][0].seq == seq:
                undone.append(done.pop())
            case events.Redone(seq=seq) if undone and undone[-1][0].seq == seq:
                done.append(undone.pop())
            case events.Batched(steps=steps):
                done[-steps:] = [[action for step in done[-steps:] for action in step]]
            case events.Flagged(how="inherit"):
                pass
            case event if isinstance(event, events.Action):
                done.append([logged])
                undone.clear()
    return done, undone


class Journal:
    """One evening's events, and the state that they come to."""

    def __init__(self, store: Store, date: dt.date, curator: str) -> None:
        self.store, self.date, self.curator = store, date, curator
        self._log = store.log(date)
        self.state = EveningState.of(self._log, date)

    def catch_up(self) -> bool:
        """Take in what other programs have written; say whether there was any."""
        known = self._log if self._log and self.store.holds(self._log[-1]) else []
        news = self.store.log(self.date, after=known[-1].seq if known else 0)
        changed = bool(news) or len(known) != len(self._log)
        if changed:
            self._log = known + news
            self.state = EveningState.of(self._log, self.date)
        return changed

    @contextmanager
    def writing(self) -> Iterator[bool]:
        """A transaction for `write`. Yields whether others wrote first; fails as a whole."""
        known = None
        try:
            with self.store.transaction():
                others_wrote = self.catch_up()
                known, before = len(self._log), dict(self.state.decisions)
                yield others_wrote
                after = self.state.decisions
                for key in before | after:
                    old, new = before.get(key), after.get(key)
                    if old is not new and old != new:
                        self.store.settle(self.date, key, new)
        except BaseException:
            if known is not None and known < len(self._log):
                del self._log[known:]
                self.state = EveningState.of(self._log, self.date)
            raise

    def write(self, event: _Event) -> _Event:
        """Add an event, inside `writing`."""
        self._log.append(self.store.append(self.date, self.curator, event))
        self.state.take(self._log[-1])
        return event

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """Inside `writing`: the block's actions are undone and redone together."""
        before = len(undo_stacks(self._log, self.date, self.curator)[0])
        yield
        steps = len(undo_stacks(self._log, self.date, self.curator)[0]) - before
        if steps > 1:
            self.write(events.Batched(steps=steps))

    def undo_or_redo(self, redo: bool) -> list[events.Event]:
        """Undo the curator's last step, or redo the last one undone. Gives its actions."""
        done, undone = undo_stacks(self._log, self.date, self.curator)
        if not (stack := undone if redo else done):
            raise Failure(
                tr("{curator} has nothing to redo tonight", curator=self.curator)
                if redo
                else tr("{curator} has nothing to undo tonight", curator=self.curator)
            )
        for logged in stack[-1]:
            event = events.Redone(seq=logged.seq) if redo else events.Undone(seq=logged.seq)
            self._log.append(self.store.append(self.date, self.curator, event))
        self.state = EveningState.of(self._log, self.date)
        return [logged.event for logged in stack[-1]]

    def is_hand_made(self, path: Path) -> bool:
        """Whether `path` is a file with other bytes than any export of this evening wrote."""
        if not os.path.lexists(path):
            return False
        return files.digest(files.read_bytes(path, limits.DOC_BYTES)) not in self.state.written
