"""Forms, and their fields: a text that wraps, a list of such texts, and a row of choices."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise

from rich.cells import cell_len
from textual import actions
from textual.binding import Binding
from textual.widgets import TextArea

from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.text.strings import narrow, safe
from e1tui.widgets.dialog import Dialog, KeyPress
from e1tui.widgets.lines import CARET, Line, caret_in, fill, wrap

# The action of each editing key: Textual's, and those of a shell that it lacks.
_EDITING = {
    **{binding.key: binding.action for binding in Binding.make_bindings(TextArea.BINDINGS)},
    "ctrl+b": "cursor_left",
    "ctrl+f": "cursor_right",
    "alt+b": "cursor_word_left",
    "alt+f": "cursor_word_right",
    "alt+d": "delete_word_right",
    "ctrl+k": "delete_to_end_of_line",
    "pageup": "cursor_line_start",
    "pagedown": "cursor_line_end",
}
_NUMBERS = 3  # the cells of the numbers before a list's values


class TextField(TextArea):
    """Textual's editor, with its keys, selection and undo. It is drawn as lines, never mounted."""

    def __init__(self, text: str, help: str = "", is_list: bool = False, caret: int = -1) -> None:
        """A list has one value a line, and opens with an empty line to add another. `caret` is
        where it starts in a long line, if not at the end."""
        lines = [*filter(None, text.split("\n")), ""] if is_list else [text]
        super().__init__(safe("\n".join(lines)))
        self.is_list, self._given, self._opened_with = is_list, text, self.text
        self._help, self._first_caret = help, -1 if is_list else caret
        self.enter(1)

    @property
    def value(self) -> str:
        if self.text == self._opened_with:
            return self._given
        return "\n".join(filter(str.strip, self.text.split("\n")))

    def type(self, text: str) -> None:
        text = safe(text if self.is_list else text.replace("\n", " "))
        self.replace(text, *self.selection, maintain_selection_offset=False)

    def press(self, key: str) -> None:
        if key in _EDITING:
            _, name, arguments = actions.parse(_EDITING[key])
            getattr(self, f"action_{name}")(*arguments)

    def enter(self, step: int) -> None:
        """Put the caret at the end of the first line, or of the last if coming from below."""
        self._to_line(0 if step > 0 else self.document.line_count - 1)
        if self._first_caret >= 0:
            self.move_cursor((0, self._first_caret))

    def to_next_line(self, step: int) -> bool:
        """Go to a list's next or previous value, if there is one. A filled last line adds one."""
        row = self.cursor_location[0] + step
        if self.is_list and row == self.document.line_count and self.document[row - 1]:
            self.insert("\n", self.document.end)
        if is_inside := 0 <= row < self.document.line_count:
            self._to_line(row)
        return is_inside

    def can_move(self, step: int) -> bool:
        """Whether an arrow has a row of the wrapped text to go to."""
        if step < 0:
            return not self.navigator.is_first_wrapped_line(self.cursor_location)
        return not self.navigator.is_last_wrapped_line(self.cursor_location)

    def _to_line(self, row: int) -> None:
        self.move_cursor((row, len(self.document[row])))

    def rows(self, width: int, has_caret: bool) -> Iterator[Line]:
        margin = _NUMBERS if self.is_list and self.document.line_count > 1 else 0
        self.wrapped_document.wrap(max(width - margin - 1, 2))  # the caret needs a cell at the end
        if not self.text:
            first = (self._help[:1] or " ", CARET if has_caret else "muted")
            yield from wrap([first, (self._help[1:], "muted")], width)
            return
        start, end = sorted(self.selection)
        if start == end:
            end = (start[0], start[1] + 1)
        for row, line in enumerate(self.document.lines):
            text = line + " "
            for left, right in pairwise([0, *self.wrapped_document.get_offsets(row), len(text)]):
                # The columns of the selection, as far as it lies in this piece of the line.
                _, opening = min(max(start, (row, left)), (row, right))
                _, closing = min(max(end, (row, left)), (row, right))
                selected = text[opening:closing]
                yield [
                    (str("" if left else row + 1).ljust(margin)[:margin], "muted"),
                    (text[left:opening], ""),
                    (selected, CARET if has_caret and selected else ""),
                    (text[closing:right], ""),
                ]

    def row_of_caret(self, width: int) -> Line:
        """The text for a place that has only one line."""
        return next(row for row in self.rows(width, True) if caret_in([row]))

    # Start and end are those of the value, wherever it wraps, and deleting never joins two values.

    def get_cursor_line_start_location(self, smart_home: bool = False) -> tuple[int, int]:
        return self.cursor_location[0], 0

    def get_cursor_line_end_location(self) -> tuple[int, int]:
        return self.cursor_location[0], len(self.document[self.cursor_location[0]])

    def action_delete_to_start_of_line(self) -> None:
        self.delete(self.get_cursor_line_start_location(), self.cursor_location)


class EntryField(TextField):
    """Lines of the doc. A list drops blank lines, so each is shown as ¶."""

    def __init__(self, text: str, help: str = "", caret: int = -1) -> None:
        lines = [line if line.strip(" \t") else "¶" for line in text.split("\n")]
        super().__init__("\n".join(lines), help, len(lines) > 1, caret)

    @property
    def value(self) -> str:
        return "\n".join("" if line == "¶" else line for line in super().value.split("\n"))


class ChoiceField:
    """One line, where Textual's `RadioSet` and `Select` take a key more and know no initials."""

    def __init__(self, value: str, choices: Sequence[str], help: str = "") -> None:
        self.value, self._help, self._choices = value, help, choices

    def type(self, text: str) -> None:
        """A choice is taken by its first letter or its digit; the same key again takes the next."""
        key = narrow(text).lower()
        fitting = [choice for choice in self._choices if _stands_for(key, choice)]
        if fitting:
            self.value = _beside(self.value, fitting, 1)
        elif key in (" ", "-"):
            self.press("right" if key == " " else "delete")

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self.value = _beside(self.value, self._choices, 1 if key == "right" else -1)
        elif key in ("backspace", "delete") and "" in self._choices:
            self.value = ""

    def rows(self, width: int, has_caret: bool) -> Iterator[Line]:
        words = []
        for choice in self._choices:
            word = tr(choice or "none")
            if choice == self.value:
                words.append((f"[{word}]", CARET if has_caret else "strong"))
            else:
                words.append((f" {word} ", "muted"))
        return wrap([*words, (f"  {self._help}".rstrip(), "muted")], width)


def _stands_for(key: str, choice: str) -> bool:
    word = tr(choice or "none")
    return key in (choice[:1].lower(), word, word[0]) or (key.isdigit() and key == choice[-1:])


def _beside(value: str, choices: Sequence[str], step: int) -> str:
    """The next or the previous choice, round the end. The first one if `value` is not a choice."""
    return choices[(choices.index(value) + step) % len(choices) if value in choices else 0]


FormField = TextField | ChoiceField


def yes_or_no(value: bool, help: str) -> ChoiceField:
    return ChoiceField("yes" if value else "no", ("no", "yes"), help)


class FieldDialog(Dialog):
    """A dialog in which one types. Any key that is not among its `keys` goes to its `field`."""

    takes_text = True
    field: FormField
    keys: Mapping[str, Callable[[], None]]

    def press(self, press: KeyPress) -> None:
        if press.text:
            self.field.type(press.text)
        elif press.key in self.keys:
            self.keys[press.key]()
        elif press.key in ("escape", "ctrl+c"):
            self.cancel()
        else:
            self.field.press(press.key)


class Form(FieldDialog):
    """Enter saves it from any field, so the other fields can be left alone.

    `fields` has each field by its label, and `save` gets their texts in that order. After a
    `Failure` the form stays as it is.
    """

    def __init__(
        self,
        title: str,
        fields: Mapping[str, FormField],
        save: Callable[..., None],
        verb: str = later("save"),
    ) -> None:
        self.title, self._fields, self._save = title, fields, save
        self.field = next(iter(fields.values()))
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
        more = [("tab", later("next field"))] if len(fields) > 1 else []
        if any(isinstance(field, ChoiceField) for field in fields.values()):
            more.append(("←→", later("choose")))
        self.tips = (("enter", verb), *more, ("escape", later("cancel")))

    @property
    def _values(self) -> list[str]:
        return [field.value for field in self._fields.values()]

    def press(self, press: KeyPress) -> None:
        if press.key == "escape" and not self._is_warned and self._values != self._opened_with:
            self._is_warned = True
            raise Failure(tr("this is not saved yet: Enter saves it, and Escape again discards it"))
        self._is_warned = False
        super().press(press)

    def _finish(self) -> None:
        self._save(*self._values)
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
