"""A form. Enter saves it from any field, so the other fields can be left alone."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.cells import cell_len

from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.widgets.dialog import KeyPress
from e1tui.widgets.field import ChoiceField, FieldDialog, TextField
from e1tui.widgets.lines import Line, caret_in, fill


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
        if self.choices:
            return ChoiceField(self.value, self.help, self.choices)
        return TextField(self.value, self.help, self.is_list, self.caret)


class Form(FieldDialog):
    """`save` gets each question's text by its name. After a `Failure` the form stays as it is."""

    def __init__(
        self,
        title: str,
        questions: Sequence[Question],
        save: Callable[[dict[str, str]], None],
        verb: str = later("save"),
    ) -> None:
        self.title, self._save = title, save
        self._fields = {question.name: question.field() for question in questions}
        self.field = self._fields[questions[0].name]
        self._opened_with = self._values
        self._top = 0  # the first row in view
        self._is_warned = False  # whether the last key was an Escape that would have lost text
        self.keys = {
            "enter": self._finish,
            "tab": partial(self._tab, 1),
            "shift+tab": partial(self._tab, -1),
            "down": partial(self._arrow, 1),
            "up": partial(self._arrow, -1),
        }
        more = [("tab", later("next field"))] if len(questions) > 1 else []
        if any(question.choices for question in questions):
            more.append(("←→", later("choose")))
        self.tips = (("enter", verb), *more, ("escape", later("cancel")))

    @property
    def _values(self) -> dict[str, str]:
        return {name: field.value for name, field in self._fields.items()}

    def press(self, press: KeyPress) -> None:
        if press.key == "escape" and not self._is_warned and self._values != self._opened_with:
            self._is_warned = True
            raise Failure(tr("this is not saved yet: Enter saves it, and Escape again discards it"))
        self._is_warned = False
        super().press(press)

    def _finish(self) -> None:
        self._save(self._values)
        self.is_done = True

    def _tab(self, step: int) -> None:
        if isinstance(self.field, TextField) and self.field.to_next_line(step):
            return
        fields = list(self._fields.values())
        self.field = fields[(fields.index(self.field) + step) % len(fields)]
        if isinstance(self.field, TextField):
            self.field.enter(step)

    def _arrow(self, step: int) -> None:
        if isinstance(self.field, TextField) and self.field.can_move(step):
            self.field.press("down" if step > 0 else "up")
        else:
            self._tab(step)

    def _rows(self, width: int) -> list[Line]:
        margin = max(cell_len(tr(name)) for name in self._fields) + 2
        rows: list[Line] = []
        for name, field in self._fields.items():
            is_here = field is self.field
            label = fill([(tr(name), "key" if is_here else "muted")], margin)
            for row in field.rows(width - margin, is_here):
                rows.append([*label, *row])
                label = fill([], margin)
        return rows

    def height(self, width: int) -> int:
        return len(self._rows(width))

    def draw(self, width: int, height: int) -> list[Line]:
        """Fields grow with their text, so it is the form that scrolls to keep the caret in view."""
        rows = self._rows(width)
        _, caret = caret_in(rows) or (0, 0)
        self._top = max(min(self._top, caret, len(rows) - height), caret - height + 1, 0)
        return rows[self._top :]
