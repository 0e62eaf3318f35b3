"""The Textual app: it hands keys to the actions, and the controller's state to the panes.

It paints before the evening is loaded, so it imports nothing of the evening at first.
"""

from __future__ import annotations

import asyncio
import os
import signal
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Size

from e1tui.app.driver import TerminalDriver, end_within
from e1tui.app.keyboard import KeyOrPaste, as_typed
from e1tui.app.keymap import Keymap, unknown_name
from e1tui.app.opening import FirstFrame
from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.widgets import colours
from e1tui.widgets.bars import StatusLine, StatusMessage, footer, refusal, tips_of
from e1tui.widgets.dialog import Dialog, Pause
from e1tui.widgets.lines import Line
from e1tui.widgets.pane import Frame, Pane, Panes, Sheet

if TYPE_CHECKING:
    from e1tui.app.controller import AppController
    from e1tui.app.watch import Watcher
    from e1tui.triage.evening import Evening

Result = TypeVar("Result")
# Opens the evening of a topic, and tells of the steps that are done and of all steps.
Opener = Callable[[str, Callable[[int, int], None]], "Evening"]

_REST = 0.04  # seconds after a key, by when its frame has gone out
_GRACE = 10  # seconds between a signal and the end, should leaving in good order get stuck
_BETWEEN_FRAMES = 0.3  # seconds, while it reads; each frame takes time from the reading
_READING = 85  # percent of the bar; the rest is ranking, which reports nothing
_BORDER = 2  # the lines of a frame, and the cells on each of its sides


class TriageApp(App[None], inherit_bindings=False):
    TITLE = "e1tui"
    CSS_PATH = Path(__file__).parent.parent / "styles" / "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (150, "-wide")]  # noqa: RUF012
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False  # `palette` is an action like any other

    def __init__(
        self,
        open_evening: Opener,
        topics: Mapping[str, str],
        theme: str,
        saved: FirstFrame | None = None,
    ) -> None:
        """If there are several `topics`, each with its doc's path, it asks for one."""
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]  # empty means unset, but not to Textual
        # Without `ansi_color`, Textual answers NO_COLOR with greys on black.
        super().__init__(driver_class=TerminalDriver, ansi_color="NO_COLOR" in os.environ or None)
        self.controller: AppController | None = None
        self.failure: Exception | None = None  # why the evening could not be opened
        self._open_evening, self.topics, self._saved = open_evening, topics, saved
        self._topic_picker: Dialog | None = None
        self._waiting: list[KeyOrPaste] = []  # what was typed while the evening loads
        self._percent, self._percent_time = 0, time.monotonic()
        self._sizes: dict[Pane, Size] = {}  # of the panes in the first frame
        self._watch: Watcher | None = None
        self._ahead: asyncio.TimerHandle | None = None
        self._is_stale = self._is_leaving = self._must_leave = self.is_doc_ready = False
        self._use_theme(theme)
        self.header, self.queue = Pane(self._colours), Pane(self._colours)
        self.evidence, self.doc = Pane(self._colours), Pane(self._colours)
        self.status, self.footer = StatusLine(self._colours), Pane(self._colours)
        self.panes = Panes(
            Frame(self.queue, tr("Queue"), id="queue"),
            Frame(self.evidence, tr("Evidence"), id="evidence"),
            Frame(self.doc, tr("Living doc"), id="doc"),
            id="panes",
        )
        self.page_sheet = Sheet(self._colours, "page")
        self.foot_sheet = Sheet(self._colours, "foot")
        for name, lines in saved.lines.items() if saved else ():
            self._pane(name).show(partial(_as_saved, lines))

    def _pane(self, name: str) -> Pane:
        pane: Pane = getattr(self, name)
        return pane

    def _use_theme(self, name: str) -> None:
        if name not in colours.THEMES:
            raise unknown_name("app.theme", name, colours.THEMES)
        theme = colours.THEMES["terminal" if self.no_color else name]
        self.register_theme(theme)
        self.theme = theme.name
        self._colours = colours.styles_of(theme, coloured=not self.no_color)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return colours.variables_of(self.current_theme)

    def compose(self) -> ComposeResult:
        return self.header, self.panes, self.page_sheet, self.foot_sheet, self.status, self.footer

    def on_mount(self) -> None:
        if not self.is_headless:
            threading.excepthook = lambda failed: self.call_later(_raise, failed.exc_value)
            for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self._on_signal)
        if len(self.topics) > 1:
            self.ask_for_topic()
        else:
            self._open(*self.topics)
        self._draw()

    def _on_signal(self) -> None:
        end_within(_GRACE)
        self.call_later(self._leave_soon)  # after the keys that have come already

    def _leave_soon(self) -> None:
        """Leave, but first act on the keys that were typed at a saved frame."""
        if self._saved and self._waiting:
            self._must_leave = True
        else:
            self.leave()

    def on_unmount(self) -> None:
        if self._ahead:
            self._ahead.cancel()
        if self._watch:
            self._watch.stop()

    # Opening.

    def ask_for_topic(self) -> None:
        """List the topics. An evening that is open stays so until another is chosen."""
        from e1tui.widgets.picker import Choice, Picker

        kb = self.controller.evening.kb if self.controller else None
        paths = {name: kb.relative(path) for name, path in kb.docs().items()} if kb else self.topics
        choices = [Choice(name, path, partial(self._open, name)) for name, path in paths.items()]
        picker = Picker(tr("Which topic? (--topic NAME opens one directly)"), choices)

        def count() -> None:
            """Each doc's path stands in the list until its counts do."""
            for place, choice in enumerate(choices):
                if not picker.is_done:
                    choices[place] = choice._replace(detail=self._counts_of(choice.label))
                    self.call_later(self.redraw)

        threading.Thread(target=count, daemon=True).start()
        if self.controller:
            self.controller.open(picker)
        else:
            self._topic_picker = picker

    def _counts_of(self, topic: str) -> str:
        try:
            tally = self._open_evening(topic, lambda *_: None).tally
        except (Failure, OSError) as failure:
            return str(failure)
        return tr("{left} waiting · {flags:flag|flags}", left=tally.left, flags=tally.flags)

    def _open(self, topic: str) -> None:
        # A worker would hold up ctrl+c. The thread would hold up the frame, so it starts after it.
        loader = threading.Thread(target=self._load, args=(topic,), daemon=True)
        if self.controller:  # keys now wait for the new evening, and never act on the old one
            self.on_unmount()
            self.controller = self._watch = self._saved = None
            self.is_doc_ready = False
            for pane in self.query(Pane):
                pane.show(None)
        self._topic_picker = None
        self.call_after_refresh(loader.start)

    def _load(self, topic: str) -> None:
        try:
            evening = self._open_evening(topic, self._report)
            self.call_later(self._begin, self._controller_of(evening))
        except (Failure, OSError) as failure:
            self.failure = failure
            self.call_later(self.leave)

    def _controller_of(self, evening: Evening) -> AppController:
        from e1tui.app.controller import AppController
        from e1tui.app.keys import GROUPS

        return AppController(evening, Keymap(GROUPS, evening.kb.settings.keys), self)

    def _report(self, done: int, total: int) -> None:
        self._percent = max(self._percent, _READING * done // max(total, 1))
        if time.monotonic() - self._percent_time > _BETWEEN_FRAMES:
            self._percent_time = time.monotonic()
            self.call_later(self.redraw)

    def _begin(self, controller: AppController) -> None:
        """Show the evening that has been loaded, and act on the keys that waited for it."""
        from e1tui.app.watch import Watcher

        self.controller, self._watch = controller, Watcher(controller)
        self._sizes = {pane: pane.size for pane in self.query(Pane)}
        waiting, self._waiting = self._waiting, []
        if self._saved and self._saved.queue != controller.listing.fingerprint:
            controller.open(Pause(_why_paused(waiting)))
            waiting = []
        for event in waiting:
            self._take(event)
        if self._must_leave:
            self.leave()
        self._draw()
        # The doc pane takes long the first time, and no key waits for that.
        if self.controller and self._watch:  # unless those keys have left for another topic
            then = partial(self._show_doc, self._watch)
            self.call_after_refresh(self.in_background, controller.doc.rehearsal(), then)

    def _show_doc(self, watch: Watcher, _: None) -> None:
        if watch is self._watch:
            self.is_doc_ready = True
            watch.start()

    def first_frame(self, evening: Evening) -> FirstFrame:
        """What an opening of that evening shows first, in a terminal of the same size."""
        from e1tui.app import views

        controller, lines = self._controller_of(evening), {}
        for name, drawing in views.of_panes(controller).items():
            if size := self._sizes[self._pane(name)]:
                lines[name] = list(islice(drawing(*size), size.height))
        theme = evening.kb.settings.app.theme
        return FirstFrame(evening.topic, theme, controller.listing.fingerprint, lines)

    # Keys.

    async def on_event(self, event: events.Event) -> None:
        """Keys do not bubble through Textual's queues, where a later one could overtake them."""
        if isinstance(event, KeyOrPaste):
            self._take(event)
        else:
            await super().on_event(event)

    def _take(self, event: KeyOrPaste) -> None:
        """Let a key have its whole effect, or keep it until the evening is there."""
        controller, dialog = self.controller, self._dialog
        if self._is_leaving or self.return_code is not None:
            return
        if controller:
            controller.press(event)
        elif dialog:
            self._press_on_topics(dialog, event)
        elif _is_interrupt(event) and not self._can_wait():
            self.leave()
        else:
            self._waiting.append(event)
        if self._dialog not in (dialog, None):
            self._draw()  # the next key may be an arrow, which goes by how a field wraps
        else:
            self.redraw()

    def _can_wait(self) -> bool:
        """Whether ctrl+c takes its turn: behind keys typed at a saved frame, and only once."""
        return bool(self._saved and self._waiting) and not _is_interrupt(self._waiting[-1])

    def _press_on_topics(self, picker: Dialog, event: KeyOrPaste) -> None:
        self.status.show(None)
        try:
            picker.press(as_typed(event))
        except Failure as failure:
            self.status.show(StatusMessage(refusal(failure), in_full=True).draw)
        if picker.is_done and self._topic_picker:
            self.leave()

    @property
    def _dialog(self) -> Dialog | None:
        return self.controller.dialog if self.controller else self._topic_picker

    # Drawing.

    def redraw(self) -> None:
        """Draw once, after the keys that are waiting."""
        if not self._is_stale and self.is_running:
            self._is_stale = True
            self.call_later(self._draw)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def _draw(self) -> None:
        self._is_stale = False
        self.panes.visible = not self._topic_picker  # hidden, they keep the footer at the foot
        if self.controller:
            self._draw_evening(self.controller)
        elif self._topic_picker:
            self.footer.show(partial(footer, tips_of(self._topic_picker, {})))
            self._draw_dialogs([self._topic_picker])
        elif not self._saved:
            reading = [(tr("Reading the new notes and the living doc…"), "muted")]
            self.status.show(StatusMessage(reading, progress=self._percent or None).draw)
            self.footer.show(None)
            self._draw_dialogs([])

    def _draw_evening(self, controller: AppController) -> None:
        from e1tui.app import views

        controller.evening.drafts.refresh()  # here alone, so that no key accepts an unseen draft
        if self.is_doc_ready:
            self.doc.show(controller.doc.draw)
        self._after(_REST, partial(self._work_ahead, controller))
        progress = self._watch.progress if self._watch else None
        for name, drawing in views.of_panes(controller, progress).items():
            self._pane(name).show(drawing)
        self._draw_dialogs(controller.dialogs)
        key = controller.key("enlarge")
        self.panes.arrange_frames(controller.enlarged, key, is_short=self.foot_sheet.display)

    def _after(self, seconds: float, work: Callable[[], None]) -> None:
        """Do `work` later, in place of any that was put off before."""
        if self._ahead:
            self._ahead.cancel()
        self._ahead = asyncio.get_running_loop().call_later(seconds, self.call_later, work)

    def _work_ahead(self, controller: AppController, has_studied: bool = False) -> None:
        """Use a pause between keys, in steps so short that the next key hardly waits."""
        if controller is not self.controller:
            return
        if controller.queue.study_next(reach=self.size.height):
            self._after(0, partial(self._work_ahead, controller, has_studied=True))
            return
        if has_studied:
            self.queue.show(controller.queue.draw)
        if self.is_doc_ready:
            controller.doc.look_ahead()
        if self._watch and self._watch.drafter:
            self._watch.drafter.go_on()

    def _draw_dialogs(self, dialogs: Sequence[Dialog]) -> None:
        """The last dialog that wants the panes' place has it. A small one on top has the foot."""
        width = self.size.width - 2 * _BORDER
        page, foot, height = None, None, 0
        for dialog in dialogs:
            if (wanted := dialog.height(width)) is None:
                page, foot = dialog, None
            elif wanted == 0:
                self.status.show(StatusMessage(next(iter(dialog.draw(width, 1)))).draw)
            else:
                foot, height = dialog, wanted + _BORDER
        room = self.size.height - self.status.rows - 2  # without the header and the footer
        is_covered = foot is not None and room - height <= _BORDER
        if foot:
            self.foot_sheet.styles.height = max(room, 0) if is_covered else height
        self.foot_sheet.show(foot)
        self.page_sheet.show(None if is_covered else page)
        self.panes.display = not (is_covered or page)

    # The methods of the `Terminal` protocol, which the controller calls.

    def size_of(self, pane: str) -> Size:
        return self._pane(pane).size

    def switch_theme(self) -> None:
        self._use_theme("light" if self.current_theme.dark else "dark")
        for pane in self.query(Pane):
            pane.use_colours(self._colours)

    def in_background(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        def run() -> None:
            self.call_later(then, work())
            self.call_later(self.redraw)

        self.run_worker(run, thread=True)

    def leave(self) -> None:
        self._is_leaving = True
        self.exit()


def _as_saved(lines: list[Line], width: int, height: int) -> list[Line]:
    return lines


def _raise(error: BaseException) -> None:
    """End the app as its own errors do: with the terminal restored and a status of failure."""
    raise error


def _is_interrupt(event: KeyOrPaste) -> bool:
    return as_typed(event).key == "ctrl+c"


def _why_paused(waiting: Sequence[KeyOrPaste]) -> str:
    """What to say if the files changed between the painting of the saved frame and the loading."""
    if not waiting:
        return tr("The queue changed while it opened. Escape or Enter goes on.")
    typed = "".join(press.text or f"<{press.key}>" for press in map(as_typed, waiting))
    message = later("The queue changed while it opened, so these keys did nothing: {keys}")
    return tr(message, keys=typed)
