"""The Textual app: it hands keys to the actions, and the controller's state to the panes."""

from __future__ import annotations

import asyncio
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.screen import Screen

from e1tui.app import views
from e1tui.app.controller import AppController, refusal
from e1tui.app.driver import TerminalDriver, end_within
from e1tui.app.keyboard import AltOrEscape, binding_name, key_of, plain_key, text_of
from e1tui.app.keymap import Keymap, unknown_name
from e1tui.app.keys import GROUPS
from e1tui.app.opening import Opening
from e1tui.app.watch import Watcher
from e1tui.errors import Failure
from e1tui.index.reading import Progress
from e1tui.kb.layout import KnowledgeBase
from e1tui.messages import tr
from e1tui.triage.evening import Evening
from e1tui.widgets import colours
from e1tui.widgets.bars import Footer, Header, StatusLine, StatusMessage
from e1tui.widgets.dialog import Dialog, KeyPress, Pause
from e1tui.widgets.evidence import EvidencePane
from e1tui.widgets.living_doc import DocPane
from e1tui.widgets.modal import Modal, at_once
from e1tui.widgets.pane import Frame, Pane, Panes
from e1tui.widgets.picker import Choice, Picker
from e1tui.widgets.queue import QueuePane
from e1tui.widgets.sheet import Sheet

Result = TypeVar("Result")

_REST = 0.04  # seconds after a key, by when its frame has gone out
_GRACE = 10  # seconds between a signal and the end, should leaving in good order get stuck


class TriageApp(App[None], inherit_bindings=False):
    TITLE = "e1tui"
    CSS_PATH = Path(__file__).parent.parent / "styles" / "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (150, "-wide")]  # noqa: RUF012
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False  # `palette` opens it, with the key that the settings give

    def __init__(
        self,
        kb: KnowledgeBase,
        open_evening: Callable[[str], Evening],
        topic: str | None,
        read: Callable[[Progress], None] | None = None,
    ) -> None:
        """Without a topic, it asks for one. Given `read`, it first waits for that, with a bar."""
        self.keymap = Keymap(GROUPS, kb.settings.keys)
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]  # empty means unset, but not to Textual
        # Without `ansi_color`, Textual answers NO_COLOR with greys on black.
        super().__init__(driver_class=TerminalDriver, ansi_color="NO_COLOR" in os.environ or None)
        self.controller: AppController | None = None
        self.failure: Exception | None = None  # why the evening could not be opened
        self._open_evening, self._read = open_evening, read
        self._opening: Opening | None = None
        self._watch: Watcher | None = None
        self._ahead: asyncio.TimerHandle | None = None
        self._is_stale = self._is_leaving = self.is_doc_ready = False
        self._use_theme(kb.settings.app.theme)
        self.header, self.queue = Header(self._colours), QueuePane(self._colours)
        self.evidence, self.doc = EvidencePane(self._colours), DocPane(self._colours)
        self.status, self.footer = StatusLine(self._colours), Footer(self._colours)
        self.panes = Panes(
            Frame(self.queue, tr("Queue"), id="queue"),
            Frame(self.evidence, tr("Evidence"), id="evidence"),
            Frame(self.doc, tr("Living doc"), id="doc"),
            id="panes",
        )
        self.sheet = Sheet(self._colours)
        topics = [
            Choice(name, kb.relative(path), partial(self._open, name))
            for name, path in kb.docs().items()
        ]
        self._topics = Picker(tr("Which topic? (--topic NAME opens one directly)"), topics)
        if topic:
            self._open(topic)

    def _open(self, topic: str) -> None:
        opened = partial(self._open_evening, topic)
        if self._read:
            opening = Opening(self._read, opened, self._on_progress)
            if not opening.evening.done():
                self._opening = opening
                return
        evening = opening.evening.result() if self._read else opened()
        self.controller = AppController(evening, self.keymap, self)
        self.redraw()

    def _on_progress(self) -> None:
        if self.is_running:
            self.call_later(self._follow_opening)

    async def _follow_opening(self) -> None:
        if (opening := self._opening) and opening.evening.done():
            try:
                self.controller = AppController(opening.evening.result(), self.keymap, self)
            except (Failure, OSError) as failure:
                self.failure = failure
                self.leave()
                return
            self._opening = None
            self._draw()
            for event in opening.keys:
                await self.on_event(event)
        else:
            self.redraw()

    def _use_theme(self, name: str) -> None:
        if name not in colours.THEMES:
            raise unknown_name("app.theme", name, colours.THEMES)
        theme = colours.THEMES["terminal" if self.no_color else name]
        self.register_theme(theme)
        self.theme = theme.name
        self._colours = colours.styles_of(theme, coloured=not self.no_color)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return colours.variables_of(self.current_theme)

    def get_default_screen(self) -> Screen[None]:
        class PanesScreen(Screen[None], inherit_bindings=False):
            BINDINGS = at_once(*self.keymap.bindings)

        return PanesScreen()

    def compose(self) -> ComposeResult:
        return self.header, self.panes, self.sheet, self.status, self.footer

    def on_mount(self) -> None:
        self._draw()
        if self._opening:
            self._on_progress()
        if not self.is_headless:
            threading.excepthook = lambda failed: self.call_later(_raise, failed.exc_value)
            for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self._on_signal)

    def _on_signal(self) -> None:
        end_within(_GRACE)
        self.call_later(self.leave)  # after the keys that have come already

    def on_unmount(self) -> None:
        if self._ahead:
            self._ahead.cancel()
        if self._watch:
            self._watch.stop()

    async def on_event(self, event: events.Event) -> None:
        """The gate. Later keys wait in the app's queue until this one has had its whole effect."""
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
        elif self._opening and not event.is_forwarded:
            self._opening.keys.append(event)
            if isinstance(event, events.Key) and event.key == "ctrl+c":
                self.leave()
        elif not event.is_forwarded and not self._is_leaving and self.return_code is None:
            await self._show_modal()
            with self._attempt():
                await self._press(event)
            await self._show_modal()
            self.redraw()

    async def _press(self, event: events.Key | events.Paste) -> None:
        dialog = self._dialog
        if isinstance(dialog, Modal) and self.focused:
            # Text goes straight in. Sent as an event, a later Backspace could overtake it.
            if text := event.text if isinstance(event, events.Paste) else text_of(event):
                dialog.type(text)
            elif isinstance(event, events.Key):
                await super().on_event(event)
            dialog.follow()
        elif isinstance(event, AltOrEscape):
            await self.on_event(key_of("\x1b"))
            await self.on_event(key_of(event.key[-1]))
        elif isinstance(event, events.Key):
            key = plain_key(event)
            if not isinstance(dialog, Dialog):
                await super().on_event(events.Key(binding_name(key), None))
            elif key in ("escape", "ctrl+c"):
                dialog.cancel()
            elif (action := self.keymap.by_key.get(key, "")) == "help" and dialog.has_help:
                self.action_do(action)
            else:
                dialog.press(KeyPress(key, text_of(event), action))

    def action_do(self, name: str) -> None:
        if not self.controller:
            return
        action = self.keymap.actions[name]
        try:
            action.run(self.controller)
        except Failure:
            if action.opens:
                self.controller.open(Pause())
            raise

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        if self.controller:
            if not isinstance(self._dialog, Pause):  # its reason stays in view
                self.controller.tell("")
            with self.controller.attempt():
                yield
            return
        self.status.show(None)
        try:
            yield
        except Failure as failure:
            self.status.show(StatusMessage(refusal(failure), in_full=True))
        if self._topics.is_done and not self.controller and not self._opening:
            self.leave()

    @property
    def _dialog(self) -> Dialog | Modal | None:
        if self._opening:
            return None
        return self.controller.dialog if self.controller else self._topics

    async def _show_modal(self) -> None:
        """Make the screens those of the open dialogs."""
        dialogs = self.controller.dialogs if self.controller else [self._dialog]
        while isinstance(self.screen, Modal) and self.screen not in dialogs:
            await self.pop_screen()
        if isinstance(dialog := self._dialog, Modal) and dialog is not self.screen:
            self._draw()  # so that its first frame has the right keys below it
            await self.push_screen(dialog)

    def redraw(self) -> None:
        """Draw once, after the keys that are waiting."""
        if not self._is_stale and self.is_running:
            self._is_stale = True
            self.call_later(self._draw)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def _draw(self) -> None:
        self._is_stale, controller, dialog = False, self.controller, self._dialog
        drawn = (
            [each for each in controller.dialogs if isinstance(each, Dialog)] if controller else []
        )
        self.footer.show(views.tips(controller, dialog))
        self.sheet.show(drawn[-1] if drawn else None)
        self.panes.display = self.sheet.cover != "whole"
        self.panes.visible = bool(controller or self._opening)  # it keeps the footer at the foot
        self.panes.set_class(self.sheet.cover == "part", "-short")
        if isinstance(dialog, Modal) and dialog is not self.screen:
            self.call_later(self._show_modal)
        if controller:
            self._draw_evening(controller)
        elif self._opening:
            reading = [(tr("Reading the new notes and the living doc…"), "muted")]
            self.status.show(StatusMessage(reading, progress=self._opening.percent))
        if isinstance(dialog, Modal):
            dialog.leave_room(self.status.rows + 1)

    def _draw_evening(self, controller: AppController) -> None:
        self.panes.enlarge(controller.enlarged, controller.key("enlarge"))
        if self._watch is None:
            self._watch = Watcher(controller)
            self.call_after_refresh(self._after_first_frame, self._watch)
        if self.is_doc_ready:
            self.doc.show(views.placement(controller))
            if self._ahead:
                self._ahead.cancel()
            self._ahead = asyncio.get_running_loop().call_later(_REST, views.look_ahead, controller)
        self.header.show(views.summary(controller))
        self.queue.show(views.queue(controller))
        self.evidence.show(views.evidence(controller))
        self.status.show(views.status(controller, self._watch.progress))

    def _after_first_frame(self, watch: Watcher) -> None:
        """The doc pane takes long the first time, and no key waits for that."""

        def show_doc(_: None) -> None:
            self.is_doc_ready = True
            watch.start()

        assert self.controller
        self.in_background(views.rehearsal(self.controller), show_doc)

    # The methods of the `Terminal` protocol, which the controller calls.

    @property
    def page(self) -> int:
        return max(self.queue.size.height - 2, 1)

    def turn_evidence(self, pages: int) -> None:
        self._draw()
        self.evidence.turn(pages)

    def switch_theme(self) -> None:
        self._use_theme("light" if self.current_theme.dark else "dark")
        for pane in self.screen_stack[0].query(Pane):
            pane.use_colours(self._colours)

    def in_background(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        def run() -> None:
            self.call_later(then, work())
            self.call_later(self.redraw)

        self.run_worker(run, thread=True)

    def leave(self) -> None:
        self._is_leaving = True
        self.exit()


def _raise(error: BaseException) -> None:
    """End the app as its own errors do: with the terminal restored and a status of failure."""
    raise error
