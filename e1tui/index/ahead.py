"""Reads an evening's new files into the index on all cores, while the program is still starting.

The children are forked, since starting Python again would take half of the time that they save.
They only ever save their parent work: whatever they leave, it reads by itself.
"""

from __future__ import annotations

import datetime as dt
import os
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from e1tui.index import reading, window, workers
from e1tui.index.index import Index

_MOST_PROCESSES = 6
_NOTES_A_PROCESS = 8
# A step is the work of parsing one note.
_STEP = 4  # steps between two writes
_CARDS_A_STEP = 25
_DOC_BYTES_A_STEP = 10_000
# Each child writes a byte for each step that it plans, and one for each that it has done.
_PLANNED, _DONE = b"+", b"."


class ReadAhead:
    """Works from its creation to the end of its `with` block. No thread may be running yet."""

    def __init__(
        self,
        index: Index,
        date: dt.date,
        since: dt.date,
        topic: str | None,
        learn: Callable[[Index, str], object],
    ) -> None:
        """`learn` is given the topic, and caches what the queue needs of its doc."""
        self._index, self._planned, self._done = index, 0, 0
        self._reports, self._reporting = os.pipe()
        self._children = [_fork(partial(self._read_notes, date, since))]
        if topic:
            self._children.append(_fork(partial(self._read_doc, topic, learn)))
        os.close(self._reporting)

    def __enter__(self) -> ReadAhead:
        return self

    def __exit__(self, *_: object) -> None:
        for child in filter(None, self._children):
            # The child is not reaped yet, so its id is still its own, and that of its group.
            with suppress(OSError):
                os.killpg(child, signal.SIGKILL)
            with suppress(OSError):
                os.waitpid(child, 0)
        os.close(self._reports)

    def wait(self, progress: Callable[[int, int], None]) -> None:
        """Return when all children have ended."""
        while report := os.read(self._reports, 4096):
            self._planned += report.count(_PLANNED)
            self._done += report.count(_DONE)
            progress(self._done, self._planned)

    def _tell(self, report: bytes, steps: int = 1) -> None:
        os.write(self._reporting, report * steps)

    def _read_doc(self, topic: str, learn: Callable[[Index, str], object]) -> None:
        os.close(self._reports)  # so that a child ends with its next report if the parent is gone
        if not self._index.has_doc(topic):
            steps = self._index.kb.docs()[topic].stat().st_size // _DOC_BYTES_A_STEP
            self._tell(_PLANNED, steps)
            learn(self._index, topic)
            self._tell(_DONE, steps)

    def _read_notes(self, date: dt.date, since: dt.date) -> None:
        os.close(self._reports)
        index = self._index
        notes = index.using(lambda database: window.unparsed(database, index.kb, date, since))
        cards = index.using(reading.unread_cards)
        if index.using(lambda database: database.path) is None:
            return  # nothing could be handed over
        work = len(notes) + len(cards) // _CARDS_A_STEP
        self._tell(_PLANNED, work)
        # The first note imports the readers and compiles their patterns, for all further children.
        self._read(notes[:1], [])
        count = max(1, min(workers.cores(), _MOST_PROCESSES, work // _NOTES_A_PROCESS))
        index.close()
        for part in range(1, count):
            _fork(partial(self._read, notes[1 + part :: count], cards[part::count]), leads=False)
        self._read(notes[1::count], cards[::count])

    def _read(self, notes: Sequence[reading.FileRow], cards: Sequence[reading.FileRow]) -> None:
        index, step = self._index, _STEP * _CARDS_A_STEP
        for at in range(0, len(notes), _STEP):
            some = notes[at : at + _STEP]
            index.using(partial(reading.parse_notes, kb=index.kb, wanted=some))
            self._tell(_DONE, len(some))
        for at in range(0, len(cards), step):
            some = cards[at : at + step]
            index.using(partial(reading.read_cards, kb=index.kb, unread=some))
            self._tell(_DONE, len(some) // _CARDS_A_STEP)


def _fork(work: Callable[[], None], leads: bool = True) -> int:
    """Do `work` in a child, which may lead a process group. Gives its id, or 0 if there is none."""
    try:
        child = os.fork()
    except OSError:
        return 0
    if leads:
        with suppress(OSError):
            os.setpgid(child, child)  # in both processes, since either may be the first to go on
    if child == 0:
        try:
            for descriptor in range(3):
                os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
            work()
        finally:
            os._exit(0)
    return child
