"""Notes with a cursor over their lines, one note on each tab."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from rich.cells import cell_len

from e1tui.kb.notes.model import NoteLine
from e1tui.messages import later
from e1tui.widgets.dialog import Dialog, KeyPress
from e1tui.widgets.lines import Line, StyledText, highlighted, spread, wrap
from e1tui.widgets.reader import markdown, tab_bar

_CONTEXT = 2  # the lines kept in view beside the cursor's


@dataclass
class NoteTab:
    name: str
    lines: Callable[[], Sequence[NoteLine]]  # called at every key, since a pick may change them
    about: range = range(0)  # the lines of the candidate's item; the cursor starts on the first
    at: int | None = None
    top: int = 0

    @property
    def cursor(self) -> int:
        lines = self.lines()
        if self.at is None:
            starts = (at for at, line in enumerate(lines) if line.number >= self.about.start)
            self.at = next((at for at in starts if lines[at].quotes), 0)
            self.top = max(self.at - _CONTEXT, 0)
        return max(min(self.at, len(lines) - 1), 0)

    def move(self, step: int) -> None:
        """Go so many lines on, and then to the nearest one that has words."""
        lines, wanted = self.lines(), self.cursor + step
        stops = [at for at, line in enumerate(lines) if line.quotes][:: 1 if step > 0 else -1]
        if stops:
            self.at = next((at for at in stops if (at - wanted) * step >= 0), stops[-1])


class NoteReader(Dialog):
    def __init__(
        self,
        title: str,
        tabs: Sequence[NoteTab],
        mark: Callable[[NoteLine], StyledText],
        on_line: Mapping[str, Callable[[NoteLine], object]],
        tips: Sequence[tuple[str, str]],
        on_any: Mapping[str, Callable[[], None]] | None = None,
    ) -> None:
        """The keys of `on_line` and `on_any` are the names of actions, or else plain keys."""
        self.title, self.tabs, self.at = title, tabs, 0
        self._mark, self._on_line, self._on_any = mark, on_line, on_any or {}
        self.tips = (*tips, *[("tab", later("next"))] * (len(tabs) > 1), ("escape", later("back")))
        self._page = 10

    @property
    def tab(self) -> NoteTab:
        return self.tabs[self.at]

    def press(self, press: KeyPress) -> None:
        tab, page, lines = self.tab, self._page, self.tab.lines()
        steps = {"down": 1, "up": -1, "page_down": page, "page_up": -page}
        steps |= {"first": -len(lines), "last": len(lines)}
        if press.key in ("tab", "right", "shift+tab", "left"):
            self.at = (self.at + (1 if press.key in ("tab", "right") else -1)) % len(self.tabs)
        elif press.key == "space" or press.action in steps:
            tab.move(steps.get(press.action, page))
        elif act := self._on_line.get(press.action) or self._on_line.get(press.key):
            if lines and lines[tab.cursor].quotes:
                act(lines[tab.cursor])
        elif press.action in self._on_any:
            self._on_any[press.action]()
        elif press.action in ("quit", "open", "note"):
            self.is_done = True

    def draw(self, width: int, height: int) -> Iterator[Line]:
        tab = self.tab
        lines, cursor, room = tab.lines(), tab.cursor, max(height - 2, 1)
        self._page = max(room // 2, 1)
        place = f"{100 * (cursor + 1) // len(lines)}%" if len(lines) > room else ""
        names = [(each.name, "muted") for each in self.tabs]
        yield spread(tab_bar(names, self.at, width - 6), [(place, "muted")], width)
        yield [("─" * width, "edge")]
        digits = len(str(max((line.number for line in lines[-1:]), default=0)))

        def rows(at: int) -> list[Line]:
            line, is_here = lines[at], at == cursor
            is_about = line.number in tab.about
            number = f"{line.number or '':>{digits}} {'┃' if is_about else ' '}"
            margin = [("▶" if is_here else " ", "key"), (number, "accent" if is_about else "muted")]
            text, colour = self._mark(line) if line.quotes else ("", "")
            mark = " " * (3 - cell_len(text)) + f"{text} "
            wrapped = wrap(markdown(line.text), width, [*margin, (mark, colour)])
            return [highlighted(row, width) if is_here else row for row in wrapped]

        tab.top = max(min(tab.top, cursor - _CONTEXT), cursor - room, 0)
        sizes = [len(rows(at)) for at in range(tab.top, min(cursor + _CONTEXT + 1, len(lines)))]
        while tab.top < cursor and sum(sizes) > room:
            tab.top, sizes = tab.top + 1, sizes[1:]
        yield from islice((row for at in range(tab.top, len(lines)) for row in rows(at)), room)
