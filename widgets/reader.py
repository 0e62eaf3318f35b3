"""Texts to read, one on each tab. Only the lines on screen are coloured and wrapped."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

from rich.cells import cell_len

from e1tui.kb.notes.model import NoteLine
from e1tui.messages import later, tr
from e1tui.widgets.dialog import Dialog, KeyPress, step_of
from e1tui.widgets.lines import BLANK, Line, StyledText, highlighted, rule, spread, width_of, wrap

if TYPE_CHECKING:
    from e1tui.patch.diff import ShownLine

Paragraph = tuple[Line, Line]  # a margin, and the text that wraps beside it

GAP: Paragraph = (BLANK, BLANK)
_CONTEXT = 2  # the lines kept in view beside the cursor's


@dataclass
class Page:
    """One tab's text. Its paragraphs are made and wrapped only when they come into view."""

    name: str
    length: int
    draw: Callable[[int, int], Iterable[Line]]  # gives the rows of a paragraph, at a width
    top: tuple[int, int] = (0, 0)  # a paragraph, and a row of it
    colour: str = "muted"  # of its tab
    _wrapped: dict[tuple[int, int], list[Line]] = field(default_factory=dict)

    def rows(self, number: int, width: int) -> list[Line]:
        if (number, width) not in self._wrapped:
            self._wrapped[number, width] = list(self.draw(number, width))
        return self._wrapped[number, width]

    def from_top(self, width: int) -> Iterator[Line]:
        first, row = self.top
        for number in range(first, self.length):
            yield from self.rows(number, width)[row if number == first else 0 :]

    def scroll(self, step: int, width: int, height: int) -> None:
        self.top = min(self._after(self.top, step, width), self.end(width, height))

    def end(self, width: int, height: int) -> tuple[int, int]:
        return self._after((self.length, 0), -height, width)

    def _after(self, place: tuple[int, int], step: int, width: int) -> tuple[int, int]:
        number, row = place[0], place[1] + step
        while row < 0 and number > 0:
            number -= 1
            row += len(self.rows(number, width))
        while number < self.length and row >= len(self.rows(number, width)):
            row -= len(self.rows(number, width))
            number += 1
        return number, max(row, 0)


def paragraph_of(text: str, colour: str = "") -> Paragraph:
    """A text of one colour, without a margin."""
    return BLANK, [(text, colour)]


def page_of(name: str, paragraphs: Sequence[Paragraph]) -> Page:
    return Page(name, len(paragraphs), lambda number, width: _rows(paragraphs[number], width))


def _rows(paragraph: Paragraph, width: int) -> Iterator[Line]:
    margin, text = paragraph
    return wrap(text, width, margin)


def file_page(name: str, lines: Sequence[str], first: int = 1) -> Page:
    """Markdown with line numbers."""
    digits = len(str(first + len(lines)))

    def draw(number: int, width: int) -> Iterator[Line]:
        return wrap(markdown(lines[number]), width, [(f"{first + number:>{digits}}   ", "muted")])

    return Page(name, len(lines), draw)


def markdown(text: str) -> Line:
    """A line of Markdown as it is written, with headings and emphasis standing out."""
    if text.startswith("#"):
        return [(text, "key")]
    # Imported here, to keep the Markdown parser off the way to the first frame.
    from e1tui.text.spans import SpanKind, find

    colours = {SpanKind.STRONG: "strong", SpanKind.CODE: "section"}
    line, done = [], 0
    for span in find(text):
        if span.kind in colours and span.start >= done:
            before, marked = text[done : span.start], text[span.start : span.stop]
            line += [(before, ""), (marked, colours[span.kind])]
            done = span.stop
    return [*line, (text[done:], "")]


def diff_page(name: str, lines: Sequence[ShownLine]) -> Page:
    return Page(name, len(lines), lambda number, width: _rows(changed_line(lines[number]), width))


def changed_line(line: ShownLine) -> Paragraph:
    sign, runs = line
    colours = {"place": "section", "same": "muted", "removed": "bad", "added": "good"}
    margin = [(f"{sign} ", {"+": "good", "-": "bad"}.get(sign, "warn"))] if sign else BLANK
    return margin, [(text, colours[role]) for text, role in runs]


class TabbedDialog(Dialog):
    """A dialog with one of several texts in view, below their names."""

    names: Sequence[StyledText]
    place = 0  # of the open tab

    def switches_tab(self, press: KeyPress) -> bool:
        step = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}.get(press.key, 0)
        self.place = (self.place + step) % len(self.names)
        return bool(step)

    def heading(self, position: str, width: int) -> list[Line]:
        """The names, from one that lets the open tab's fit, and a rule below them."""
        tabs = [(f" {name} ", colour) for name, colour in self.names]
        name, _ = self.names[self.place]
        tabs[self.place] = (f" {name} ", "chip") if len(tabs) > 1 else (name, "muted")
        first = 0
        while first < self.place and width_of(tabs[first : self.place + 1]) > width - 6:
            first += 1
        return [spread(tabs[first:], [(position, "muted")], width), rule("", width)]


class Reader(TabbedDialog):
    def __init__(
        self,
        title: str,
        pages: Sequence[Page],
        opened_by: str,
        actions: Mapping[str, str] | None = None,
    ) -> None:
        """The action `opened_by` closes it again. So does each of `actions`, before it runs."""
        actions = actions or {}
        self.title, self._size = title, (76, 18)
        self.shares, self.closed_by = ("help", *actions), ("quit", "open", opened_by, *actions)
        self.replace_pages(pages)
        more = [("tab", later("next"))] if len(pages) > 1 else []
        moves = ("↑↓", later("scroll")), ("space", later("page"))
        self.tips = (*actions.items(), *more, *moves, ("escape", later("back")))

    def replace_pages(self, pages: Sequence[Page]) -> None:
        """There must be as many pages as before."""
        self.pages, self.names = pages, [(page.name, page.colour) for page in pages]

    def press(self, press: KeyPress) -> None:
        page, (width, height) = self.pages[self.place], self._size
        halves = {"scroll_down": height // 2, "scroll_up": -height // 2}
        if self.switches_tab(press):
            return
        if press.action in ("first", "last"):
            page.top = (0, 0) if press.action == "first" else page.end(width, height)
        elif step := step_of(press, height - 1, 0) or halves.get(press.action):
            page.scroll(step, width, height)

    def draw(self, width: int, height: int) -> Iterator[Line]:
        page = self.pages[self.place]
        self._size = (width, max(height - 2, 1))
        page.scroll(0, *self._size)
        if page.top < page.end(*self._size):
            position = f"{100 * page.top[0] // page.length}% ▾"
        else:
            position = "" if page.top == (0, 0) else tr("end")
        yield from self.heading(position, width)
        yield from islice(page.from_top(width), height)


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
    """Notes with a cursor over their lines, one note on each tab."""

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
