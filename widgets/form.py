"""A form. Enter saves it from any field, so the other fields can be left alone."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Static

from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.widgets.modal import Box, Modal, at_once

if TYPE_CHECKING:
    from e1tui.widgets.field import ChoiceField, TextField


@dataclass(frozen=True)
class Question:
    """One field of a form."""

    name: str  # the key of its text, and the message of its label
    value: str = ""
    help: str = ""
    choices: tuple[str, ...] = ()
    is_list: bool = False  # one value a line; there is always an empty line to add another
    caret: int = -1  # where it starts in a long line, if not at the end

    @classmethod
    def yes_or_no(cls, name: str, value: bool, help: str) -> Question:
        return cls(name, "yes" if value else "no", help, ("no", "yes"))

    def field(self) -> TextField | ChoiceField:
        from e1tui.widgets.field import ChoiceField, TextField  # not before the first frame

        if self.choices:
            return ChoiceField(self.value, self.help, self.choices)
        return TextField(self.value, self.help, self.is_list, self.caret)


class Form(Modal):
    """`save` gets each question's text by its name. After a `Failure` the form stays as it is."""

    BINDINGS = at_once(
        ("enter", "save"),
        ("tab", "tab(1)"),
        ("shift+tab", "tab(-1)"),
        ("down", "arrow(1)"),
        ("up", "arrow(-1)"),
    )

    def __init__(
        self,
        title: str,
        questions: Sequence[Question],
        save: Callable[[dict[str, str]], None],
        verb: str = later("save"),
    ) -> None:
        super().__init__()
        self.title, self._questions, self._save = title, questions, save
        self._fields: list[TextField | ChoiceField] = []
        self._at = 0
        self._is_warned = False  # whether the last key was an Escape that would have lost text
        more = [("tab", later("next field"))] if len(questions) > 1 else []
        if any(question.choices for question in questions):
            more.append(("←→", later("choose")))
        self.tips = (("enter", verb), *more, ("escape", later("cancel")))

    def compose(self) -> ComposeResult:
        self._fields = [question.field() for question in self._questions]
        names = [tr(question.name) for question in self._questions]
        margin = max(map(cell_len, names)) + 2
        self._labels = [Static(Content(name)) for name in names]
        for label in self._labels:
            label.styles.width = margin
        yield Box(self.title or "", map(HorizontalGroup, self._labels, self._fields))

    def on_mount(self) -> None:
        self._enter(0, 1)
        self.follow()

    def _enter(self, at: int, step: int) -> None:
        self._labels[self._at].remove_class("-here")
        self._at = at % len(self._fields)
        self._labels[self._at].add_class("-here")
        self.set_focus(field := self._fields[self._at], scroll_visible=False)
        field.enter(step)

    def type(self, text: str) -> None:
        self._fields[self._at].type(text)

    def follow(self) -> None:
        self._is_warned = False  # not reached by the Escape that warns, since that one is refused
        self.call_after_refresh(self._show_caret)

    def _show_caret(self) -> None:
        """Fields grow with their text, so it is the frame that scrolls."""
        if self.is_done:  # keys that were typed ahead have closed it before its first frame
            return
        field, box = self._fields[self._at], self.query_one(Box)
        caret = field.cursor_screen_offset
        self.app.cursor_position = caret  # an input method opens its window there
        if beyond := caret.y - max(
            box.content_region.y, min(caret.y, box.content_region.bottom - 1)
        ):
            box.scroll_relative(y=beyond, animate=False)

    def action_tab(self, step: int) -> None:
        if not self._fields[self._at].to_next_line(step):
            self._enter(self._at + step, step)

    def action_arrow(self, step: int) -> None:
        if self._fields[self._at].can_move(step):
            raise SkipAction
        self.action_tab(step)

    def action_save(self) -> None:
        self._is_warned = False
        pairs = zip(self._questions, self._fields, strict=True)
        self._save({question.name: field.value for question, field in pairs})
        self.is_done = True

    def action_cancel(self) -> None:
        pairs = zip(self._questions, self._fields, strict=True)
        if not self._is_warned and any(field.value != each.value for each, field in pairs):
            self._is_warned = True
            raise Failure(tr("this is not saved yet: Enter saves it, and Escape again discards it"))
        self.is_done = True
