"""Drafts the row under the cursor and the top rows in the background, one at a time."""

from __future__ import annotations

import threading
from contextlib import suppress

from e1tui.app.controller import AppController
from e1tui.drafts import drafting, request, server
from e1tui.drafts.request import DraftSubject
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.triage.ranking.row import Row

_TOP = 8


class Drafter:
    """Its thread only asks and checks. The screen takes a draft from the cache when it is drawn."""

    def __init__(self, controller: AppController, settings: server.ModelSettings) -> None:
        self._controller, self._settings = controller, settings
        self._server = server.Server(settings)
        self._tried: set[str] = set()  # the keys of rows
        self._waiting: list[DraftSubject] = []
        self._is_busy = False

    def go_on(self) -> None:
        """Send the next request, unless one is under way. This runs in a pause between keys."""
        if self._is_busy:
            return
        controller, evening = self._controller, self._controller.evening
        rows = self._rows()
        if not self._waiting and rows:
            self._tried.add(rows[0].key)
            with suppress(Failure):
                for subject in request.subjects_of(evening, rows.pop(0).key):
                    if not drafting.is_cached(evening, subject, self._settings.model):
                        self._waiting.append(subject)
        left = len(rows) + len(self._waiting)
        if self._waiting:
            subject, self._is_busy = self._waiting.pop(0), True
            messages = request.messages_for(evening, subject, self._settings.characters)
            threading.Thread(target=self._ask, args=(subject, messages), daemon=True).start()
        if left or controller.drafts_left:
            controller.drafts_left = left
            controller.terminal.redraw()

    def _rows(self) -> list[Row]:
        evening, here = self._controller.evening, self._controller.listing.here
        rows = evening.top_rows(_TOP)
        if isinstance(here, Row) and not evening.verdict(here):
            rows = [here, *(row for row in rows if row is not here)]
        return [row for row in rows if row.key not in self._tried and not row.is_unfinished]

    def _ask(self, subject: DraftSubject, messages: list[dict[str, str]]) -> None:
        controller, fault = self._controller, None
        try:
            answer = self._server.ask(messages, request.schema()).answer
            drafting.keep(controller.evening, subject, answer, self._settings.model)
        except (Failure, OSError) as failure:
            fault = failure
        controller.terminal.call_later(self._finish, subject, fault)

    def _finish(self, subject: DraftSubject, fault: Exception | None) -> None:
        controller = self._controller
        self._is_busy = isinstance(fault, server.Unavailable)  # then it asks no more
        if self._is_busy:
            controller.drafts_left = 0
        if fault and not controller.is_urgent:
            name = subject.member.candidate.works[0].name
            controller.tell(tr("No draft of {name}: {why}", name=name, why=fault), "warn")
        controller.terminal.redraw()
