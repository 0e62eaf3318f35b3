"""Textual's command palette, over a list of choices."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from rich.cells import cell_len
from textual.command import Command, CommandPalette, Hit, Hits, Provider
from textual.content import Content
from textual.widgets import Input, OptionList

from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.widgets.modal import EDITING, Modal, at_once
from e1tui.widgets.picker import Choice, matching


class _ChoiceProvider(Provider):
    def discover(self) -> Hits:
        return self.search("")

    async def search(self, query: str) -> Hits:
        if isinstance(palette := self.app.screen, Palette):
            palette.searched = query
            # With no hit at all, Textual would say so in English.
            nothing = Choice(tr("No matches found"), "", palette.refuse)
            for at, choice in enumerate(matching(palette.choices, query) or [nothing], 1):
                key = choice.detail + " " * (8 - cell_len(choice.detail))
                row = Content.assemble((key, "$primary"), (choice.label, "not b"))
                yield Hit(1 / at, row, choice.take, choice.label)


class Palette(CommandPalette, Modal):
    BINDINGS = at_once(
        *Modal.BINDINGS,
        ("enter", "take"),
        ("down,tab,ctrl+n", "list('cursor_down')"),
        ("up,shift+tab,ctrl+p", "list('cursor_up')"),
        ("pagedown", "list('page_down')"),
        ("pageup", "list('page_up')"),
        *((each.key, f"focused.{each.action}") for each in EDITING),
    )

    tips = (("enter", later("run")), ("↑↓", later("move")), ("escape", later("cancel")))

    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__([_ChoiceProvider], placeholder=tr("Search for an action…"))
        self.choices = choices
        self.searched: str | None = None

    async def _results(self) -> OptionList:
        """The palette searches in a worker, so an early key has to wait for its results."""
        while self.app.return_code is None and (
            self.searched != self.query_one(Input).value.strip()
            or any(worker.node is self and worker.is_running for worker in self.workers)
        ):
            await asyncio.sleep(0.002)
        return self.query_one(OptionList)

    async def action_list(self, action: str) -> None:
        await (await self._results()).run_action(action)

    def refuse(self) -> None:
        self.is_done = False
        raise Failure(tr("no action is like {query!r}", query=self.searched))

    async def action_take(self) -> None:
        if isinstance(option := (await self._results()).highlighted_option, Command):
            self.is_done = True  # also if the action is refused
            option.hit.command()
