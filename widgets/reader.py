"""Texts to read, one on each tab. Only the lines on screen are coloured and wrapped."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

from e1tui.messages import later, tr
from e1tui.widgets.dialog import Dialog, KeyPress
from e1tui.widgets.lines import BLANK, Line, StyledText, spread, width_of, wrap

if TYPE_CHECKING:
    from e1tui.patch.words import ShownLine

Paragraph = tuple[Line, Line]  # a margin, and the text that wraps beside it

GAP: Paragraph = (BLANK, BLANK)


@dataclass
class Page:
    """One tab's text. Its paragraphs are made and wrapped only when they come into view."""

    name: str
    length: int
    paragraph: Callable[[int], Paragraph]
    top: tuple[int, int] = (0, 0)  # a paragraph, and a row of it
    colour: str = "muted"  # of its tab
    _wrapped: dict[tuple[int, int], list[Line]] = field(default_factory=dict)

    def rows(self, at: int, width: int) -> list[Line]:
        if (at, width) not in self._wrapped:
            margin, text = self.paragraph(at)
            self._wrapped[at, width] = list(wrap(text, width, margin))
        return self._wrapped[at, width]

    def from_top(self, width: int) -> Iterator[Line]:
        first, row = self.top
        for at in range(first, self.length):
            yield from self.rows(at, width)[row if at == first else 0 :]

    def scroll(self, step: int, width: int, height: int) -> None:
        self.top = min(self._after(self.top, step, width), self.end(width, height))

    def end(self, width: int, height: int) -> tuple[int, int]:
        return self._after((self.length, 0), -height, width)

    def _after(self, place: tuple[int, int], step: int, width: int) -> tuple[int, int]:
        at, row = place[0], place[1] + step
        while row < 0 and at > 0:
            at -= 1
            row += len(self.rows(at, width))
        while at < self.length and row >= len(self.rows(at, width)):
            row -= len(self.rows(at, width))
            at += 1
        return at, max(row, 0)


def paragraph_of(text: str, colour: str = "") -> Paragraph:
    """A text of one colour, without a margin."""
    return BLANK, [(text, colour)]


def page_of(name: str, paragraphs: Sequence[Paragraph]) -> Page:
    return Page(name, len(paragraphs), paragraphs.__getitem__)


def file_page(name: str, lines: Sequence[str], first: int = 1) -> Page:
    """Markdown with line numbers."""
    digits = len(str(first + len(lines)))

    def paragraph(at: int) -> Paragraph:
        return [(f"{first + at:>{digits}}   ", "muted")], markdown(lines[at])

    return Page(name, len(lines), paragraph)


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
    return Page(name, len(lines), lambda at: changed_line(lines[at]))


def changed_line(line: ShownLine) -> Paragraph:
    sign, runs = line
    colours = {"place": "section", "same": "muted", "removed": "bad", "added": "good"}
    margin = [(f"{sign} ", {"+": "good", "-": "bad"}.get(sign, "warn"))] if sign else BLANK
    return margin, [(text, colours[role]) for text, role in runs]


class Reader(Dialog):
    def __init__(
        self,
        title: str,
        pages: Sequence[Page],
        actions: Mapping[str, tuple[str, Callable[[], None]]] | None = None,
        opened_by: str | None = None,
    ) -> None:
        """Each of `actions` has a label, and closes the reader. So does the action `opened_by`."""
        self.title, self.pages, self._at = title, pages, 0
        self._actions, self._opened_by = actions or {}, opened_by
        self._size = (76, 18)
        self.tips = (
            *((name, label) for name, (label, _) in self._actions.items()),
            *([("tab", later("next"))] if len(pages) > 1 else []),
            ("↑↓", later("scroll")),
            ("space", later("page")),
            ("escape", later("back")),
        )

    def replace_pages(self, pages: Sequence[Page]) -> None:
        """Show the result of background work. There must be as many pages as before."""
        self.pages = pages

    @property
    def page(self) -> Page:
        return self.pages[self._at]

    def press(self, press: KeyPress) -> None:
        width, height = self._size
        steps = {"down": 1, "up": -1, "page_down": height - 1, "page_up": 1 - height}
        steps |= {"scroll_down": height // 2, "scroll_up": -height // 2}
        if press.key in ("tab", "right", "shift+tab", "left"):
            self._at = (self._at + (1 if press.key in ("tab", "right") else -1)) % len(self.pages)
        elif press.key == "space" or press.action in steps:
            self.page.scroll(steps.get(press.action, height - 1), width, height)
        elif press.action in ("first", "last"):
            self.page.top = (0, 0) if press.action == "first" else self.page.end(width, height)
        elif press.action in self._actions:
            self.is_done = True
            self._actions[press.action][1]()
        elif press.action in ("quit", "open", self._opened_by):
            self.is_done = True

    def draw(self, width: int, height: int) -> Iterator[Line]:
        page = self.page
        self._size = (width, max(height - 2, 1))
        page.scroll(0, *self._size)
        tabs = tab_bar([(each.name, each.colour) for each in self.pages], self._at, width - 6)
        is_at_end = page.top >= page.end(*self._size)
        place = tr("end") if is_at_end else f"{100 * page.top[0] // page.length}% ▾"
        yield spread(tabs, [] if is_at_end and page.top == (0, 0) else [(place, "muted")], width)
        yield [("─" * width, "edge")]
        yield from islice(page.from_top(width), height)


def tab_bar(names: Sequence[StyledText], at: int, width: int) -> Line:
    """The names of some tabs, from one that lets the open tab's fit."""
    if len(names) == 1:
        return [(names[0][0], "muted")]
    tabs = [(f" {name} ", "chip" if i == at else colour) for i, (name, colour) in enumerate(names)]
    first = 0
    while first < at and width_of(tabs[first : at + 1]) > width:
        first += 1
    return tabs[first:]
