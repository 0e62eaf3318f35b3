"""Keeps an evening's state equal to the store, while other programs write to it too."""

from __future__ import annotations

import datetime as dt
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from e1tui import limits
from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.messages import tr
from e1tui.store import events
from e1tui.store.database import Store
from e1tui.store.state import EveningState, undo_stacks

_Event = TypeVar("_Event", bound=events.Event)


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
