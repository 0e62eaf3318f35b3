"""The fields of a form: a text that wraps, a list of such texts, and a row of choices."""

from __future__ import annotations

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Offset, Size
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import TextArea

from e1tui.messages import tr
from e1tui.text.strings import narrow, safe
from e1tui.widgets.modal import at_once


class TextField(TextArea):
    BINDINGS = at_once(
        *TextArea.BINDINGS,
        ("ctrl+b", "cursor_left"),
        ("ctrl+f", "cursor_right"),
        ("alt+b", "cursor_word_left"),
        ("alt+f", "cursor_word_right"),
        ("alt+d", "delete_word_right"),
    )

    def __init__(self, text: str, help: str, is_list: bool, caret: int = -1) -> None:
        """A list has one value a line, and opens with an empty line to add another."""
        lines = [*filter(None, text.split("\n")), ""] if is_list else [text]
        super().__init__(
            safe("\n".join(lines)),
            placeholder=Content(help),
            show_line_numbers=is_list and bool(text),
            highlight_cursor_line=False,
            compact=True,
        )
        self.is_list, self._given, self._opened_with = is_list, text, self.text
        self._caret = -1 if is_list else caret
        self.cursor_blink = self.match_cursor_bracket = False  # blinking sends 1.6 KB a second

    @property
    def value(self) -> str:
        if self.text == self._opened_with:
            return self._given
        return "\n".join(filter(str.strip, self.text.split("\n")))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Wrap now: left to itself it wraps a frame later, and the form would jump."""
        if not self.text:
            return len(Content.from_text(self.placeholder).wrap(max(width, 1)))
        self.wrapped_document.wrap(max(width - self.gutter_width - 1, 0), self.indent_width)
        return self.wrapped_document.height

    def type(self, text: str) -> None:
        text = safe(text if self.is_list else text.replace("\n", " "))
        self.replace(text, *self.selection, maintain_selection_offset=False)

    def enter(self, step: int) -> None:
        """Put the caret at the end of the first line, or of the last if coming from below."""
        self._to_line(0 if step > 0 else self.document.line_count - 1)
        if self._caret >= 0:
            self.move_cursor((0, self._caret))

    def to_next_line(self, step: int) -> bool:
        """Go to a list's next or previous value, if there is one. A filled last line adds one."""
        row = self.cursor_location[0] + step
        if self.is_list and row == self.document.line_count and self.document[row - 1]:
            self.insert("\n", self.document.end)
            self.show_line_numbers = True
        if is_inside := 0 <= row < self.document.line_count:
            self._to_line(row)
        return is_inside

    def can_move(self, step: int) -> bool:
        """Whether an arrow has a row of the wrapped text to go to."""
        at_edge = self.navigator.is_last_wrapped_line
        if step < 0:
            at_edge = self.navigator.is_first_wrapped_line
        return not at_edge(self.cursor_location)

    def _to_line(self, row: int) -> None:
        self.move_cursor((row, len(self.document[row])))

    # Start and end are those of the value, wherever it wraps, and deleting never joins two values.

    def get_cursor_line_start_location(self, smart_home: bool = False) -> tuple[int, int]:
        return self.cursor_location[0], 0

    def get_cursor_line_end_location(self) -> tuple[int, int]:
        return self.cursor_location[0], len(self.document[self.cursor_location[0]])

    def action_delete_to_start_of_line(self) -> None:
        self.delete(self.get_cursor_line_start_location(), self.cursor_location)


class ChoiceField(Widget, can_focus=True):
    """One line, where Textual's `RadioSet` and `Select` take a key more and know no initials."""

    BINDINGS = at_once(("left", "step(-1)"), ("right", "step(1)"), ("backspace,delete", "clear"))

    value = reactive("")

    def __init__(self, value: str, help: str, choices: Sequence[str]) -> None:
        super().__init__()
        self.value, self._help, self._choices = value, help, choices
        self._words = {each: tr(each or "none") for each in choices}

    def type(self, text: str) -> None:
        """A choice is taken by its first letter or its digit; the same key again takes the next."""
        key = narrow(text).lower()
        fitting = [
            each
            for each, word in self._words.items()
            if key in (each[:1].lower(), word, word[0]) or (key.isdigit() and key == each[-1:])
        ]
        after = fitting[fitting.index(self.value) + 1 :] if self.value in fitting else []
        self.value = next(iter(after or fitting), self.value)
        if key == " ":
            self.action_step(1)
        elif key == "-":
            self.action_clear()

    def enter(self, step: int) -> None:
        pass

    def to_next_line(self, step: int) -> bool:
        return False

    can_move = to_next_line

    @property
    def cursor_screen_offset(self) -> Offset:
        return self.region.offset

    def action_step(self, step: int) -> None:
        at = self._choices.index(self.value) if self.value in self._choices else 0
        self.value = self._choices[(at + step) % len(self._choices)]

    def action_clear(self) -> None:
        if "" in self._choices:
            self.value = ""

    def render(self) -> Content:
        chosen = "bold reverse $primary" if self.has_focus else "bold"
        words = (
            (f"[{word}]", chosen) if each == self.value else (f" {word} ", "$muted")
            for each, word in self._words.items()
        )
        return Content.assemble(*words, (f"  {self._help}", "$muted"))
