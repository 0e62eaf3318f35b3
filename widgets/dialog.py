"""Dialogs that are drawn as lines, like the panes: the readers and the lists.

They are plain state, and only the lines on screen are made. In Textual's own widgets a 40 KB note
takes 156 ms a move, and a move in a list sends 18 KB where ours sends a quarter of that.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from e1tui.messages import later, tr
from e1tui.widgets.lines import Line, highlighted, wrap

Listed = TypeVar("Listed")


class KeyPress(NamedTuple):
    key: str  # `a` (also for a full-width one), `enter`, `ctrl+u`
    text: str = ""  # what it types
    action: str = ""  # the name of the action that the key is bound to


class Dialog:
    title = ""
    tips: Sequence[tuple[str, str]] = ()  # an action's name or a key, and what it does here
    has_help = True  # whether the help opens above it
    is_done = False

    def press(self, press: KeyPress) -> None:
        """Take a key other than Escape. After a `Failure` the dialog stays, with its text."""
        raise NotImplementedError

    def cancel(self) -> None:
        self.is_done = True

    def height(self, width: int) -> int | None:
        """The lines it wants at the foot of the screen; None for the whole screen."""
        return None

    def draw(self, width: int, height: int) -> Iterable[Line]:
        return ()


class Pause(Dialog):
    """Stands in for a dialog that could not open. The keys meant for that must give no verdict."""

    tips = (("escape", later("back")),)
    has_help = False

    def press(self, press: KeyPress) -> None:
        self.is_done = press.key == "enter"

    def height(self, width: int) -> int:
        return 1

    def draw(self, width: int, height: int) -> Iterable[Line]:
        return [[(tr("Nothing was opened. Escape or Enter goes back to the queue."), "muted")]]


def moved(press: KeyPress, at: int, last: int, page: int) -> int:
    """The cursor's position after a movement key, in a list whose last position is `last`."""
    steps = {"down": 1, "up": -1, "page_down": page, "page_up": -page, "first": -at, "last": last}
    return max(0, min(at + steps.get(press.action, 0), last))


def window(cursor: int, count: int, height: int) -> range:
    """The rows to show so that the cursor's is among them."""
    top = max(0, min(cursor - height // 2, count - height))
    return range(top, min(top + height, count))


class Menu(Dialog, Generic[Listed]):
    """A list whose entries are acted on with the queue's own keys, such as the flags.

    `entries` is called at every key, since an action or another program may change them.
    """

    def __init__(
        self,
        title: str,
        entries: Callable[[], Mapping[str, Listed]],
        lines: Callable[[Listed, int], Sequence[Line]],
        on_entry: Mapping[str, Callable[[Listed], None]],
        on_any: Mapping[str, Callable[[], None]],
        tips: Sequence[tuple[str, str]],
        if_empty: str,
        start: str = "",
    ) -> None:
        self.title, self.tips = title, (*tips, ("escape", later("back")))
        self._entries, self._lines, self._if_empty = entries, lines, if_empty
        self._on_entry, self._on_any = on_entry, on_any
        self._key = start

    def _cursor(self, keys: Sequence[str]) -> int:
        return keys.index(self._key) if self._key in keys else 0

    def press(self, press: KeyPress) -> None:
        entries = self._entries()
        keys = list(entries)
        if keys:
            self._key = keys[moved(press, self._cursor(keys), len(keys) - 1, 5)]
        if press.action in self._on_any:
            self._on_any[press.action]()
        elif keys and (act := self._on_entry.get(press.key) or self._on_entry.get(press.action)):
            act(entries[self._key])
            # The cursor stays where an entry has left the list.
            if self._key not in (left := list(self._entries())) and left:
                self._key = left[min(keys.index(self._key), len(left) - 1)]
        elif press.action == "quit":
            self.is_done = True

    def draw(self, width: int, height: int) -> Iterator[Line]:
        entries = self._entries()
        if not entries:
            yield from wrap([(self._if_empty, "muted")], width)
            return
        cursor = self._cursor(list(entries))
        rows: list[Line] = []
        end = 0  # of the cursor's entry
        for at, entry in enumerate(entries.values()):
            first, *rest = self._lines(entry, width - 2)
            rows += ([("  ", ""), *line] for line in (first, *rest))
            if at == cursor:
                end = len(rows)
                rows[end - len(rest) - 1] = highlighted([("▶ ", "key"), *first], width)
            if at >= cursor and len(rows) >= end + height:
                break
        yield from rows[max(0, min(end - height * 2 // 3, len(rows) - height)) :]
