"""Notes with a cursor over their lines, one note on each tab."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from e1tui.kb.notes.model import NoteLine
from e1tui.messages import later
from e1tui.widgets.dialog import KeyPress, step_of
from e1tui.widgets.lines import Line, StyledText, highlighted, wrap
from e1tui.widgets.reader import TabbedDialog, markdown

_CONTEXT = 2  # the lines kept in view beside the cursor's


@dataclass
class NoteTab:
    name: str
    lines: Callable[[], Sequence[NoteLine]]  # called at every key, since a pick may change them
    about: range = range(0)  # the lines of the candidate's item; the cursor starts on the first
    place: int | None = None
    top: int = 0

    @property
    def cursor(self) -> int:
        lines = self.lines()
        if self.place is None:
            start = self.about.start
            self.place = next((stop for stop in self._stops if lines[stop].number >= start), 0)
            self.top = max(self.place - _CONTEXT, 0)
        return max(min(self.place, len(lines) - 1), 0)

    @property
    def _stops(self) -> list[int]:
        """The places of the lines that have words."""
        return [place for place, line in enumerate(self.lines()) if line.quotes]

    def move(self, step: int) -> None:
        """Go so many lines on, and then to the nearest one that has words."""
        wanted = self.cursor + step
        for stop in self._stops if step > 0 else reversed(self._stops):
            self.place = stop
            if (stop - wanted) * step >= 0:
                break


class NoteReader(TabbedDialog):
    shares = ("help", "undo", "redo")

    def __init__(
        self,
        title: str,
        tabs: Sequence[NoteTab],
        mark: Callable[[NoteLine], StyledText],
        on_line: Mapping[str, Callable[[NoteLine], object]],
        tips: Sequence[tuple[str, str]],
        opened_by: str = "note",
    ) -> None:
        """The keys of `on_line` are the names of actions, or else plain keys."""
        self.title, self.tabs, self._mark, self._on_line = title, tabs, mark, on_line
        self.names = [(tab.name, "muted") for tab in tabs]
        self.closed_by = {"quit", "open", opened_by} - on_line.keys()
        more = [("tab", later("next"))] if len(tabs) > 1 else []
        self.tips = (*tips, *more, ("escape", later("back")))
        self._page = 10

    @property
    def tab(self) -> NoteTab:
        return self.tabs[self.place]

    def press(self, press: KeyPress) -> None:
        tab, lines = self.tab, self.tab.lines()
        act = self._on_line.get(press.action) or self._on_line.get(press.key)
        if self.switches_tab(press):
            return
        if step := step_of(press, self._page, len(lines)):
            tab.move(step)
        elif act and lines and lines[tab.cursor].quotes:
            act(lines[tab.cursor])

    def draw(self, width: int, height: int) -> Iterator[Line]:
        tab = self.tab
        lines, cursor, room = tab.lines(), tab.cursor, max(height - 2, 1)
        self._page = max(room // 2, 1)
        position = f"{100 * (cursor + 1) // len(lines)}%" if len(lines) > room else ""
        yield from self.heading(position, width)
        digits = len(str(lines[-1].number)) if lines else 1

        def rows(place: int) -> list[Line]:
            line, is_here = lines[place], place == cursor
            bar, tint = ("┃", "accent") if line.number in tab.about else (" ", "muted")
            margin = [
                ("▶" if is_here else " ", "key"),
                (f"{line.number or '':>{digits}} {bar}", tint),
            ]
            text, colour = self._mark(line) if line.quotes else ("", "")
            mark = " " * (3 - cell_len(text)) + f"{text} "
            wrapped = wrap(markdown(line.text), width, [*margin, (mark, colour)])
            return [highlighted(row, width) if is_here else row for row in wrapped]

        tab.top = max(min(tab.top, cursor - _CONTEXT), cursor - room, 0)
        end = min(cursor + _CONTEXT + 1, len(lines))
        sizes = [len(rows(place)) for place in range(tab.top, end)]
        while tab.top < cursor and sum(sizes) > room:
            tab.top, sizes = tab.top + 1, sizes[1:]
        for place in range(tab.top, len(lines)):
            yield from rows(place)
