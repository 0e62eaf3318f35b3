"""A line typed in place of the status line, while the panes stay in view."""

from __future__ import annotations

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Static

from e1tui.messages import later
from e1tui.widgets.modal import Modal, SearchInput, at_once


class Prompt(Modal):
    """Tells `changed` of every edit. Escape empties it; arrows go to `moved`."""

    BINDINGS = at_once(
        ("enter", "close"), ("ctrl+c", "cancel"), ("up", "move(-1)"), ("down", "move(1)")
    )

    tips = (("enter", later("keep")), ("escape", later("clear")), ("↑↓", later("move")))

    def __init__(
        self, title: str, text: str, changed: Callable[[str], None], moved: Callable[[int], None]
    ) -> None:
        super().__init__()
        self.title, self._text, self._changed, self._moved = title, text, changed, moved

    def compose(self) -> ComposeResult:
        label = Static(Content(f"{self.title} › "), classes="-here")
        yield HorizontalGroup(label, SearchInput(self._text))

    def follow(self) -> None:
        if (text := self.query_one(SearchInput).value) != self._text:
            self._text = text
            self._changed(text)

    def action_move(self, step: int) -> None:
        self._moved(step)

    def action_cancel(self) -> None:
        self._changed("")
        self.is_done = True
