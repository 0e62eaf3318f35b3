"""Dialogs, which are plain state and are drawn as lines, like the panes.

So a key has its whole effect at once, and only the lines on screen are made. Built of Textual's
own widgets, a form takes three to five times as long to open, and a 40 KB note 156 ms a move.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from e1tui.messages import later, tr
from e1tui.widgets.lines import Line, highlighted, wrap

Listed = TypeVar("Listed")


class KeyPress(NamedTuple):
    key: str  # `a` (also for a full-width one), `enter`, `ctrl+u`
    text: str = ""  # what it types, or what was pasted
    action: str = ""  # the name of the action that the key is bound to


class Dialog:
    title = ""
    tips: Sequence[tuple[str, str]] = ()  # an action's name or a key, and what it does here
    shares: Collection[str] = ()  # the queue's actions that work here too
    closed_by: Collection[str] = ()  # the actions whose keys close it, as Escape does
    takes_text = False  # whether every key is handed to it as it was typed, Escape too
    is_done = False

    def press(self, press: KeyPress) -> None:
        """Take a key. After a `Failure` the dialog stays, with its text."""
        raise NotImplementedError

    def cancel(self) -> None:
        """Called for Escape and ctrl+c."""
        self.is_done = True

    def height(self, width: int) -> int | None:
        """The lines it wants below the panes; 0 for the status line, None for the panes' place."""
        return None

    def draw(self, width: int, height: int) -> Iterable[Line]:
        return ()


class Pause(Dialog):
    """Takes the keys that were meant for something that is not there, so they give no verdict."""

    tips: Sequence[tuple[str, str]] = (("escape", later("back")),)

    def __init__(self, text: str = "") -> None:
        self._text = text or tr("Nothing was opened. Escape or Enter goes back to the queue.")

    def press(self, press: KeyPress) -> None:
        self.is_done = press.key == "enter"

    def height(self, width: int) -> int:
        return len(self.draw(width, 0))

    def draw(self, width: int, height: int) -> list[Line]:
        return list(wrap([(self._text, "")], width))


class Confirm(Pause):
    """A question that only `y` answers with yes."""

    tips = (("y", later("yes")), ("n", later("no")))

    def __init__(self, title: str, question: str, agreed: Callable[[], None]) -> None:
        super().__init__(question)
        self.title, self._agreed = title, agreed

    def press(self, press: KeyPress) -> None:
        self.is_done = press.key.lower() in ("y", "n", "q")
        if press.key.lower() == "y":
            self._agreed()


def step_of(press: KeyPress, page: int, length: int) -> int | None:
    """How far a key moves in a list of that length. None if it is no movement key."""
    steps = {"down": 1, "up": -1, "page_down": page, "page_up": -page}
    steps |= {"first": -length, "last": length}
    return page if press.key == "space" else steps.get(press.action)


class Menu(Dialog, Generic[Listed]):
    """A list whose entries are acted on with the queue's own keys, such as the flags.

    `entries` is called at every key, since an action or another program may change them.
    """

    shares: Collection[str] = ("help", "undo", "redo")
    closed_by = ("quit",)

    def __init__(
        self,
        title: str,
        entries: Callable[[], Mapping[str, Listed]],
        lines: Callable[[Listed, int], Sequence[Line]],
        on_entry: Mapping[str, Callable[[Listed], None]],
        tips: Sequence[tuple[str, str]],
        if_empty: str,
        start: str = "",
    ) -> None:
        self.title, self.tips = title, (*tips, ("escape", later("back")))
        self._entries, self._lines, self._if_empty = entries, lines, if_empty
        self._on_entry, self._key = on_entry, start

    def _cursor(self, keys: Sequence[str]) -> int:
        return keys.index(self._key) if self._key in keys else 0

    def press(self, press: KeyPress) -> None:
        if not (entries := self._entries()):
            return
        keys = list(entries)
        place = self._cursor(keys) + (step_of(press, 5, len(keys)) or 0)
        self._key = keys[max(0, min(place, len(keys) - 1))]
        if act := self._on_entry.get(press.key) or self._on_entry.get(press.action):
            act(entries[self._key])
            # The cursor stays where an entry has left the list.
            if self._key not in (left := list(self._entries())) and left:
                self._key = left[min(place, len(left) - 1)]

    def draw(self, width: int, height: int) -> Iterator[Line]:
        entries = self._entries()
        if not entries:
            yield from wrap([(self._if_empty, "muted")], width)
            return
        cursor = self._cursor(list(entries))
        rows: list[Line] = []
        end = 0  # of the cursor's entry
        for place, entry in enumerate(entries.values()):
            first, *rest = self._lines(entry, width - 2)
            if place == cursor:
                rows.append(highlighted([("▶ ", "key"), *first], width))
                end = len(rows) + len(rest)
            else:
                rows.append([("  ", ""), *first])
            rows += ([("  ", ""), *line] for line in rest)
            if place >= cursor and len(rows) >= end + height:
                break
        yield from rows[max(0, min(end - height * 2 // 3, len(rows) - height)) :]
