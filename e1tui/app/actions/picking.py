"""Reading a candidate's notes, and picking its points, title, gist and flags from them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial

from e1tui.app.actions import verdicts
from e1tui.app.actions.flagging import show_saved
from e1tui.app.actions.inbox import add_line
from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.kb.candidates import Source
from e1tui.kb.notes.model import Doubt, NoteLine, Quote
from e1tui.messages import later, tr
from e1tui.triage.increments import key_points
from e1tui.triage.increments.increment import Increment
from e1tui.widgets import marks
from e1tui.widgets.lines import BLANK, Line, StyledText, wrap
from e1tui.widgets.menu import Menu
from e1tui.widgets.note_reader import NoteReader, NoteTab

_MOST_NOTES = 20
_TIPS = (
    ("accept", later("take/drop")),
    ("t", later("title")),
    ("s", later("gist")),
    ("flag", later("flag")),
    ("order", later("points")),
    ("add", later("candidate")),
    ("undo", later("undo")),
)


def note(controller: AppController) -> None:
    """Read its notes, and pick its points, title, gist and flags there."""

    if not controller.row.candidate.sources:
        raise Failure(tr("it was added by hand, so no note has it"))
    controller.open(_Picking(controller).reader)


class _Picking:
    """One tab for each source, and a last one with the points that are taken."""

    def __init__(self, controller: AppController) -> None:
        self._controller, self._evening, row = controller, controller.evening, controller.row
        self._key, self._shown = (
            row.key,
            (self._evening.state.actions, self._evening.increment(row)),
        )
        self._points = NoteTab(tr("Points"), self._point_lines)
        tabs = [*map(self._tab, row.candidate.sources[:_MOST_NOTES]), self._points]
        on_line: dict[str, Callable[[NoteLine], object]] = {
            "accept": self._take_or_drop,
            "skip": self._drop,
            "t": partial(self._make, "title"),
            "s": partial(self._make, "gist"),
            "flag": self._flag,
            "add": partial(add_line, controller),
            "scroll_down": partial(self._move, 1),
            "scroll_up": partial(self._move, -1),
        }
        on_any = {"order": self._show_points, **verdicts.undo_and_redo(controller)}
        self.reader = NoteReader(controller.name(row), tabs, self._mark, on_line, _TIPS, on_any)

    @property
    def _increment(self) -> Increment:
        if self._shown[0] != (actions := self._evening.state.actions):
            self._shown = actions, self._evening.increment(self._evening.row(self._key))
        return self._shown[1]

    def _tab(self, source: Source) -> NoteTab:
        @cache
        def lines() -> Sequence[NoteLine]:
            from e1tui.kb.notes.lines import lines_of  # an opening needs no reader

            try:
                return lines_of(self._evening.kb, source.path, source.quotes)
            except Failure as failure:
                return [NoteLine(0, str(failure))]

        name = "/".join((source.author or tr("card"), source.path.rpartition("/")[2]))
        return NoteTab(name, lines, range(source.item.line, source.item.end + 1))

    def _point_lines(self) -> list[NoteLine]:
        points = self._increment.key_points
        return [NoteLine(0, f"{'  ' * one.depth}{one.text}", (one,)) for one in points]

    def _place(self, line: NoteLine) -> int | None:
        return key_points.place_of(line.quotes[0], self._increment.key_points)

    def _mark(self, line: NoteLine) -> StyledText:
        """A taken line shows its number among the points, after a sign for its other uses."""
        increment, quote, at = self._increment, line.quotes[0], self._place(line)
        if (quote.path, quote.line) in {(flag.path, flag.line) for flag in increment.flags}:
            sign = marks.FLAG
        else:
            sign = {increment.gist: tr("G"), increment.shape.title: tr("T")}.get(quote.text, "")
        return f"{sign}{'' if at is None else at + 1}", "good"

    def _take_or_drop(self, line: NoteLine) -> None:
        if self._place(line) is not None:
            self._drop(line)
        else:
            self._set(key_points.with_taken(self._increment.key_points, line.quotes))
            number = (self._place(line) or 0) + 1
            self._controller.tell(tr("Taken as point {number}", number=number), "good")

    def _drop(self, line: NoteLine) -> None:
        points: Sequence[Quote] = self._increment.key_points
        for quote in line.quotes:
            if (at := key_points.place_of(quote, points)) is not None:
                points = key_points.without(points, at)
        if len(points) < len(self._increment.key_points):
            self._set(points)
            self._controller.tell(tr("Dropped: {text}", text=line.quotes[0].text))

    def _move(self, step: int, line: NoteLine) -> None:
        """Among the points this reorders them; in a note it only turns the page."""
        if self.reader.tab is not self._points:
            self.reader.tab.move(8 * step)
            return
        before = self._increment.key_points
        points, to = key_points.with_moved(before, self._points.cursor, step)
        if to != self._points.cursor:
            self._set(points)
            self._points.at = to

    def _set(self, points: Sequence[Quote]) -> None:
        self._evening.pick(self._key, "points", points)

    def _make(self, field: str, line: NoteLine) -> None:
        self._evening.pick(self._key, field, line.quotes[:1])
        told = later("Title: {text}") if field == "title" else later("Gist: {text}")
        self._controller.tell(tr(told, text=line.quotes[0].text), "good")

    def _flag(self, line: NoteLine) -> None:
        show_saved(self._controller, self._evening.flag_quote(self._key, line.quotes[0]))

    def _show_points(self) -> None:
        self.reader.at = len(self.reader.tabs) - 1
        down, up = self._controller.key("scroll_down"), self._controller.key("scroll_up")
        told = tr("{down} and {up} move a point down and up.", down=down, up=up)
        self._controller.tell(told, "muted")


def doubts(controller: AppController) -> None:
    """List the doubts that its sources raise, to flag or dismiss them."""
    evening, key = controller.evening, controller.row.key

    def open_ones() -> dict[str, Doubt]:
        return {doubt.text: doubt for doubt in evening.doubts_of(evening.row(key))}

    def flag(priority: str, doubt: Doubt) -> None:
        doubt = doubt._replace(priority=priority or doubt.priority)
        show_saved(controller, evening.flag_doubt(key, doubt))

    def dismiss(doubt: Doubt) -> None:
        evening.dismiss_doubt(key, doubt)
        controller.tell(tr("Dismissed the doubt: {text}", text=doubt.text))

    # The list stays open when it is empty, so that a key too many is no verdict.
    flagging = dict.fromkeys(("flag", "flag_hint", "accept", "open"), partial(flag, ""))
    menu = Menu(
        tr("Doubts about {name}", name=controller.name(controller.row)),
        open_ones,
        _doubt_lines,
        flagging
        | {digit: partial(flag, f"P{digit}") for digit in "012"}
        | {"skip": dismiss, "dismiss_hint": dismiss},
        verdicts.undo_and_redo(controller),
        [
            ("flag", later("flag it")),
            ("0 1 2", later("as P0, P1, P2")),
            ("skip", later("dismiss")),
            ("undo", later("undo")),
        ],
        tr("Its sources raise no doubt that is still open."),
    )
    controller.open(menu)


def _doubt_lines(doubt: Doubt, width: int) -> list[Line]:
    lines = list(wrap([(f"{doubt.priority} ".lstrip(), "warn"), (doubt.text, "")], width))
    if doubt.action:
        lines += wrap([(doubt.action, "")], width, [("→ ", "muted")])
    return [*lines, [(f"{doubt.path}:{doubt.line}", "muted")], BLANK]
