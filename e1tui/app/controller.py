"""The state that keys act on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol, TypeVar

from textual import events
from textual.geometry import Size

from e1tui.app.keyboard import AltOrEscape, KeyOrPaste, as_typed, key_of, plain_key
from e1tui.app.keymap import Keymap
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.text.strings import shorten
from e1tui.triage.evening import Evening
from e1tui.triage.ranking.row import Row
from e1tui.widgets.bars import refusal
from e1tui.widgets.dialog import Dialog, KeyPress, Pause
from e1tui.widgets.evidence import EvidenceView
from e1tui.widgets.lines import BLANK, Line, head
from e1tui.widgets.listing import QueueListing
from e1tui.widgets.living_doc import DocView
from e1tui.widgets.queue import QueueView

Result = TypeVar("Result")


class Terminal(Protocol):
    """What an action may ask of the screen."""

    def size_of(self, pane: str) -> Size: ...
    def switch_theme(self) -> None: ...
    def ask_for_topic(self) -> None: ...
    def copy_to_clipboard(self, text: str) -> None: ...
    def suspend(self) -> AbstractContextManager[None]: ...
    def in_background(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None: ...
    def call_later(self, callback: Callable[..., object], *args: object) -> bool: ...
    def redraw(self) -> None: ...
    def action_suspend_process(self) -> None: ...
    def leave(self) -> None: ...


class AppController:
    """The evening, the cursor, the open dialogs and the notice. Each action is given this."""

    def __init__(self, evening: Evening, keymap: Keymap[AppController], terminal: Terminal) -> None:
        self.evening, self.keymap, self.terminal = evening, keymap, terminal
        self.listing = QueueListing(evening)
        self.queue = QueueView(evening, self.listing)
        self.doc = DocView(evening, self.listing, keymap.labels)
        self.evidence = EvidenceView(evening, self.listing, keymap.labels)
        self.dialogs: list[Dialog] = []
        self.drafts_left = 0  # how many the model is yet to be asked for
        self.enlarged = ""  # the pane that has the whole screen, if any
        self.notice: Line = BLANK  # stays until the next key
        self.is_urgent = False  # whether the notice is to be shown whole
        # How the brief is written, until the curator chooses otherwise.
        template = evening.kb.settings.brief.template
        self.export_options: dict[str, Any] = {"format": "md", "template": template, "bump": False}

    @property
    def dialog(self) -> Dialog | None:
        """The open dialog that is on top."""
        return next((dialog for dialog in reversed(self.dialogs) if not dialog.is_done), None)

    @property
    def row(self) -> Row:
        """The candidate under the cursor."""
        here = self.listing.here
        if not isinstance(here, Row):
            if not here:
                raise Failure(tr("the cursor is on no candidate"))
            key = self.key("open")
            raise Failure(tr("the cursor is on no candidate: {key} opens this fold", key=key))
        return here

    def await_hints(self) -> None:
        """Find the hints and duplicates now, if the watcher has not done so yet."""
        if not self.evening.scan.has_hints:
            self.evening.refresh()
            self.listing.follow()

    def key(self, action: str) -> str:
        """The label of an action's first key, for a message."""
        return self.keymap.labels[action]

    def name(self, row: Row) -> str:
        """The row's title, short enough for a message."""
        title = self.evening.shape_of(row).title or row.candidate.title
        return shorten(title, len(head(title, 40)))

    def press(self, event: KeyOrPaste) -> None:
        """Let a key have its whole effect. A paste has one only in a field."""
        dialog = self.dialog
        takes_text = dialog is not None and dialog.takes_text
        if isinstance(event, AltOrEscape) and not takes_text:
            self.press(key_of("\x1b"))
            self.press(key_of(event.key[-1]))
            return
        if type(dialog) is not Pause:  # its reason stays in view
            self.tell("")
        with self.attempt():
            if dialog and takes_text:
                dialog.press(as_typed(event))
            elif isinstance(event, events.Key):
                self._press_as_command(plain_key(event))

    def _press_as_command(self, key: str) -> None:
        dialog, action = self.dialog, self.keymap.by_key.get(key, "")
        if dialog and key in ("escape", "ctrl+c"):
            dialog.cancel()
            return
        if dialog and action in dialog.closed_by:
            dialog.cancel()
        elif dialog and action not in dialog.shares:
            dialog.press(KeyPress(key, action=action))
        if action and (not dialog or action in dialog.shares):
            self.run(action)

    def run(self, name: str) -> None:
        """Run the action of that name."""
        action = self.keymap.actions[name]
        try:
            action.run(self)
        except Failure:
            if action.opens:
                self.open(Pause())
            raise

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def tell(self, text: str, colour: str = "", in_full: bool = False) -> None:
        self.notice, self.is_urgent = [(text, colour)] if text else BLANK, in_full

    def refuse(self, failure: Exception) -> None:
        self.notice, self.is_urgent = refusal(failure), True

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A block whose failure is shown to the curator, and leaves the app running."""
        try:
            yield
        except (Failure, OSError) as failure:
            self.refuse(failure)
        self.dialogs = [dialog for dialog in self.dialogs if not dialog.is_done]
        self.listing.follow()
