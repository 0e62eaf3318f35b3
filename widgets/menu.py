"""A list whose entries are acted on with the queue's own keys: the flags, the increments."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from e1tui.messages import later
from e1tui.widgets.dialog import Dialog, KeyPress, moved
from e1tui.widgets.lines import Line, highlighted, wrap

Listed = TypeVar("Listed")


class Menu(Dialog, Generic[Listed]):
    """`entries` is called at every key, since an action or another program may change them."""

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
