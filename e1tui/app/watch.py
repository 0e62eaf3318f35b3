"""Background work: indexing old notes, and noticing new notes and others' decisions."""

from __future__ import annotations

import threading
from itertools import chain
from typing import TYPE_CHECKING

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.triage.scan import Scan

if TYPE_CHECKING:
    from e1tui.app.drafter import Drafter

INTERVAL = 1.0  # seconds between two looks at the disk


class Watcher:
    """Its threads only read. Changes to the controller run between two keys, by `call_later`."""

    def __init__(self, controller: AppController) -> None:
        self._controller, self._terminal = controller, controller.terminal
        self.progress: int | None = None  # of the indexing, in percent
        self._stopped = threading.Event()
        self._indexer = threading.Thread(target=self._index, daemon=True)
        self._last_failure = ""
        self.drafter: Drafter | None = None  # if the curator has set a model

    def start(self) -> None:
        self._indexer.start()
        threading.Thread(target=self._poll, daemon=True).start()
        threading.Thread(target=self._find_model, daemon=True).start()
        if self._controller.evening.scanner.index.arxiv:
            threading.Thread(target=self._ask_arxiv, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        if self._indexer.is_alive():
            self._indexer.join(0.5)  # time for it to end its child process

    def _index(self) -> None:
        try:
            self._controller.evening.scanner.index.update(self._report, self._stopped.is_set)
        except (Failure, OSError) as failure:
            self._terminal.call_later(self._show_failure, failure)
        self._report(0, 0)

    def _report(self, done: int, total: int) -> None:
        progress = 100 * done // total if done < total else None
        if progress != self.progress:
            self.progress = progress
            self._terminal.call_later(self._terminal.redraw)

    def _find_model(self) -> None:
        from e1tui.drafts import server

        try:
            if (settings := server.settings()).is_set:
                from e1tui.app.drafter import Drafter

                self._controller.evening.scan.suggester.learner()
                self.drafter = Drafter(self._controller, settings)
                self._terminal.call_later(self._terminal.redraw)
        except Failure as failure:
            self._terminal.call_later(self._show_failure, failure)

    def _poll(self) -> None:
        evening = self._controller.evening
        while not self._stopped.is_set():
            before = evening.scan
            try:
                scan = evening.scanner.scan(before)
                if evening.others.update(scan):
                    self._terminal.call_later(self._terminal.redraw)
                self._terminal.call_later(self._take_scan, before, scan)
            except (Failure, OSError) as failure:
                self._terminal.call_later(self._show_failure, failure)
            self._stopped.wait(INTERVAL)

    def _ask_arxiv(self) -> None:
        """The answers reach the queue with the next scan."""
        evening = self._controller.evening
        try:
            while not self._stopped.is_set():
                identifiers = chain.from_iterable(row.candidate.ids for row in evening.rows)
                evening.scanner.ask_arxiv(identifiers)
                self._stopped.wait(INTERVAL)
        except Failure as failure:
            self._terminal.call_later(self._show_failure, failure)

    def _take_scan(self, before: Scan, scan: Scan) -> None:
        controller, evening = self._controller, self._controller.evening
        known = evening.rows
        try:
            # A scan is stale if an action, such as writing, has read the files since.
            is_changed = evening.scan is before and evening.refresh(scan)
        except Failure as failure:
            self._show_failure(failure)
            return
        self._last_failure = ""
        if is_changed:
            arrived = {row.key for row in evening.rows} - {row.key for row in known}
            if arrived and not controller.is_urgent:
                told = tr("{count:new candidate|new candidates} arrived", count=len(arrived))
                controller.tell(told, "accent")
            controller.listing.follow()
        if is_changed or evening.drafts.is_stale:
            self._terminal.redraw()

    def _show_failure(self, failure: Exception) -> None:
        """Show a failure only once, since it recurs at every look at the disk."""
        if str(failure) != self._last_failure:
            self._last_failure = str(failure)
            self._controller.refuse(failure)
            self._terminal.redraw()
