"""Opens an evening in a thread, so that a long wait can show its progress."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait

from textual import events

from e1tui.index.reading import Progress
from e1tui.triage.evening import Evening

# Most openings are quicker than this, and are spared the frame that shows the bar.
PATIENCE = 0.3
_BETWEEN_FRAMES = 0.3  # seconds; each frame takes time from the reading
_READING = 85  # percent of the bar; the rest is ranking, which reports nothing


class Opening:
    def __init__(
        self,
        read: Callable[[Progress], None],
        open_evening: Callable[[], Evening],
        changed: Callable[[], object],
    ) -> None:
        """`changed` is called from the thread, at each step and at the end."""
        self.evening: Future[Evening] = Future()
        self.percent, self._shown_at = 0, 0.0
        self.keys: list[events.Key | events.Paste] = []  # those that wait for the queue
        self._changed = changed
        threading.Thread(target=self._run, args=(read, open_evening), daemon=True).start()
        wait([self.evening], PATIENCE)

    def _run(self, read: Callable[[Progress], None], open_evening: Callable[[], Evening]) -> None:
        try:
            read(self._report)
            self.evening.set_result(open_evening())
        except BaseException as error:
            self.evening.set_exception(error)
        self._changed()

    def _report(self, done: int, total: int) -> None:
        self.percent = max(self.percent, _READING * done // max(total, 1))
        if time.monotonic() - self._shown_at > _BETWEEN_FRAMES:
            self._shown_at = time.monotonic()
            self._changed()
