"""What narrows as one types: a list of choices, and the line of the queue's filter."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from e1tui.errors import Failure
from e1tui.messages import in_language, later, tr
from e1tui.text.strings import fold
from e1tui.widgets.dialog import KeyPress
from e1tui.widgets.form import FieldDialog, TextField
from e1tui.widgets.lines import Line, head, highlighted, spread, width_of
from e1tui.widgets.marks import CURSOR

_MOST_ROWS = 12
_LIKE = 70  # a fuzzy score, of 100, that lets a typo through but not another word
_ALL_WORDS, _PART, _EQUAL = 200, 300, 400  # the scores of exact matches, above any fuzzy one


class Choice(NamedTuple):
    label: str
    detail: str
    take: Callable[[], None]
    other: Callable[[], None] | None = None  # what Tab does
    aliases: tuple[str, ...] = ()  # typed in full, one of these puts it first


class Picker(FieldDialog):
    field: TextField

    def __init__(self, title: str, choices: Sequence[Choice], tab: str = "") -> None:
        """`tab` is the word for what Tab does. Without one, it moves."""
        self.title, self.field = title, TextField("", tr("type to search"))
        self._choices = self._shown = choices
        self._query, self._cursor, self._top = "", 0, 0
        self.keys = {
            **dict.fromkeys(("down", "ctrl+n", "tab"), partial(self._move, 1)),
            **dict.fromkeys(("up", "ctrl+p", "shift+tab"), partial(self._move, -1)),
            "pagedown": partial(self._turn, 1),
            "pageup": partial(self._turn, -1),
            "enter": partial(self._take, False),
            **({"tab": partial(self._take, True)} if tab else {}),
        }
        others = [("tab", tab)] if tab else []
        closing = ("↑↓", later("move")), ("escape", later("cancel"))
        self.tips = (("enter", later("choose")), *others, *closing)

    def press(self, press: KeyPress) -> None:
        super().press(press)
        if self.field.text != self._query:
            self._query, self._cursor = self.field.text, 0
            self._shown = _matching(self._choices, self._query)

    def _move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % max(len(self._shown), 1)

    def _turn(self, pages: int) -> None:
        self._cursor = max(0, min(self._cursor + pages * _MOST_ROWS, len(self._shown) - 1))

    def _take(self, is_by_tab: bool) -> None:
        if not self._shown:
            raise Failure(tr("nothing here is like {query!r}", query=self._query))
        choice = self._shown[self._cursor]
        take = choice.other if is_by_tab and choice.other else choice.take
        take()
        self.is_done = True

    def height(self, width: int) -> int:
        return 1 + min(max(len(self._choices), 1), _MOST_ROWS)

    def draw(self, width: int, height: int) -> Iterator[Line]:
        cursor, count, room = self._cursor, len(self._shown), max(height - 1, 1)
        number = min(cursor + 1, count)
        position = [(tr("{number} of {count}", number=number, count=count), "muted")]
        yield spread(self.field.row_of_caret(width - width_of(position) - 1), position, width)
        if not count:
            yield [(tr("No matches found"), "muted")]
        self._top = max(min(self._top, cursor), cursor - room + 1)
        for place, choice in enumerate(self._shown[self._top : self._top + room], self._top):
            lead = (CURSOR + " " if place == cursor else "  ", "key")
            detail = (head(choice.detail, width // 2), "muted")
            line = spread([lead, (choice.label, "")], [detail], width)
            yield highlighted(line, width) if place == cursor else line


class Prompt(FieldDialog):
    """A line typed in place of the status line, while the panes stay in view.

    It tells `changed` of every edit. Escape empties it, and the arrows go to `moved`.
    """

    tips = (("enter", later("keep")), ("escape", later("clear")), ("↑↓", later("move")))
    field: TextField

    def __init__(
        self, title: str, text: str, changed: Callable[[str], None], moved: Callable[[int], None]
    ) -> None:
        self.title, self.field, self._changed = title, TextField(text), changed
        self.keys = {"enter": super().cancel, "up": partial(moved, -1), "down": partial(moved, 1)}

    def press(self, press: KeyPress) -> None:
        before = self.field.text
        super().press(press)
        if self.field.text != before:
            self._changed(self.field.text)

    def cancel(self) -> None:
        self._changed("")
        self.is_done = True

    def height(self, width: int) -> int:
        return 0

    def draw(self, width: int, height: int) -> Iterator[Line]:
        label = [(f"{self.title} › ", "key")]
        yield [*label, *self.field.row_of_caret(width - width_of(label))]


def _matching(choices: Sequence[Choice], typed: str) -> Sequence[Choice]:
    """The choices that are like what was typed, in English or as they are shown, the best first."""
    if not (query := fold(typed).strip()):
        return choices
    from rapidfuzz.fuzz import partial_ratio

    def score(choice: Choice) -> float:
        labels = {choice.label, in_language("en", choice.label)}
        return max(score_by(fold(label), choice) for label in labels)

    def score_by(label: str, choice: Choice) -> float:
        if query == label or query in map(fold, choice.aliases):
            return _EQUAL
        if query in label or any(fold(alias).startswith(query) for alias in choice.aliases):
            return _PART
        if all(word in label for word in query.split()):
            return _ALL_WORDS
        letters = iter(label)
        is_abbreviation = all(char in letters for char in query if char != " ")
        return max(partial_ratio(query, label), _LIKE if is_abbreviation else 0)

    scored = sorted(((score(choice), choice) for choice in choices), key=lambda pair: -pair[0])
    # Near misses are offered only if no choice contains the typed words.
    least = _ALL_WORDS if scored and scored[0][0] >= _ALL_WORDS else _LIKE
    return [choice for amount, choice in scored if amount >= least]
