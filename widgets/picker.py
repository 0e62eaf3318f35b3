"""A list that narrows as one types."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList

from e1tui.errors import Failure
from e1tui.messages import in_language, later, tr
from e1tui.text.strings import fold
from e1tui.widgets.lines import head, spread
from e1tui.widgets.modal import Box, Modal, SearchInput, at_once

_MOST_ROWS = 12
_AROUND = 6  # the cells of the frame and the scroll bar
_LIKE = 70  # a fuzzy score, of 100, that lets a typo through but not another word
_ALL_WORDS, _PART, _EQUAL = 200, 300, 400  # the scores of exact matches, above any fuzzy one


class Choice(NamedTuple):
    label: str
    detail: str
    take: Callable[[], None]
    other: Callable[[], None] | None = None  # what Tab does
    aliases: tuple[str, ...] = ()  # typed in full, one of these puts it first


class Picker(Modal):
    BINDINGS = at_once(
        ("enter", "take"),
        ("tab", "other"),
        ("down,ctrl+n", "move(1)"),
        ("up,shift+tab,ctrl+p", "move(-1)"),
    )

    def __init__(self, title: str, choices: Sequence[Choice], tab: str = "") -> None:
        """`tab` is the word for what Tab does. Without one, it moves."""
        super().__init__()
        self.title, self._tab, self._query = title, tab, ""
        self._choices = self._shown = choices
        others = [("tab", tab)] if tab else []
        self.tips = (
            ("enter", later("choose")),
            *others,
            ("↑↓", later("move")),
            ("escape", later("cancel")),
        )

    def compose(self) -> ComposeResult:
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._list.styles.height = min(max(len(self._choices), 1), _MOST_ROWS)
        yield Box(self.title or "", [SearchInput(placeholder=tr("type to search")), self._list])

    def on_mount(self) -> None:
        self._fill()

    def follow(self) -> None:
        if (query := self.query_one(SearchInput).value) != self._query:
            self._query, self._shown = query, matching(self._choices, query)
            self._fill()

    def _fill(self) -> None:
        width = self.app.size.width - _AROUND
        rows = (
            spread([(choice.label, "")], [(head(choice.detail, width // 2), "$muted")], width)
            for choice in self._shown
        )
        self._list.set_options([Content.assemble(*row) for row in rows])
        self._list.highlighted = 0
        count = tr("{number} of {count}", number=len(self._shown), count=len(self._choices))
        self.query_one(Box).border_subtitle = count

    @property
    def _choice(self) -> Choice:
        if not self._shown:
            raise Failure(tr("nothing here is like {query!r}", query=self._query))
        return self._shown[self._list.highlighted or 0]

    def action_take(self) -> None:
        self._choice.take()
        self.is_done = True

    def action_other(self) -> None:
        if self._tab and (other := self._choice.other):
            other()
            self.is_done = True
        else:
            self.action_move(1)

    def action_move(self, step: int) -> None:
        self._list.highlighted = ((self._list.highlighted or 0) + step) % max(len(self._shown), 1)


def matching(choices: Sequence[Choice], typed: str) -> Sequence[Choice]:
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
