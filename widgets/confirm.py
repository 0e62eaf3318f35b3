"""A question that only `y` answers with yes."""

from __future__ import annotations

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from e1tui.messages import later
from e1tui.text.strings import safe
from e1tui.widgets.modal import Box, Modal, at_once


class Confirm(Modal):
    BINDINGS = at_once(("y,Y", "agree"), ("n,N,q", "close"))

    tips = (("y", later("yes")), ("n", later("no")))

    def __init__(self, title: str, question: str, agreed: Callable[[], None]) -> None:
        super().__init__()
        self.title, self._question, self._agreed = title, question, agreed

    def compose(self) -> ComposeResult:
        yield Box(self.title or "", [Static(Content(safe(self._question)))])

    def action_agree(self) -> None:
        self.is_done = True
        self._agreed()
