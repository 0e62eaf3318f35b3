"""Reading notes: picking a candidate's points from them, and seeing what each note gave."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from e1tui.app.actions.flagging import show_saved
from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.kb.candidates import Source
from e1tui.kb.notes.model import AuthorVerdict, Item, Note, NoteLine, Quote, Why
from e1tui.messages import in_language, later, tr
from e1tui.triage.evening import Evening
from e1tui.triage.increments import key_points
from e1tui.triage.increments.increment import Increment
from e1tui.triage.ranking.row import Row
from e1tui.widgets import marks
from e1tui.widgets.lines import StyledText
from e1tui.widgets.reader import NoteReader, NoteTab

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
_LISTED = 12  # of a note's items, and of its strays; the note itself shows them all
_NO_MARK, _ITEM, _REJECT, _DOUBT = ("", ""), ("●", "good"), ("×", "muted"), ("?", "warn")
_IN_PART, _MISREAD = later("Read in part: {why}"), later("May be misread: {why}")
_REASONS = {
    Why.LOST: later("In no item: {name}"),
    Why.OWN: later("Outside the items, so taken for the note's own: {name}"),
    Why.WITHDRAWN: later("Struck out, in a comment or in a model's thinking: {name}"),
    Why.UNREAD: later("In a code block or other text that is not read: {name}"),
    Why.NO_WORK: later("No item under this heading: {name}"),
}
_Marked = tuple[NoteLine, StyledText]


def note(controller: AppController) -> None:
    """Read its notes, and pick its points, title, gist and flags there."""
    if not controller.row.candidate.sources:
        raise Failure(tr("it was added by hand, so no note has it"))
    controller.open(_Picking(controller).reader)


class _Picking:
    """One tab for each source, and a last one with the points that are taken."""

    def __init__(self, controller: AppController) -> None:
        self._controller, self._evening, row = controller, controller.evening, controller.row
        self._key = row.key
        self._shown = self._evening.state.actions, self._evening.increment(row)
        self._points = NoteTab(tr("Points"), self._point_lines)
        tabs = [*map(self._tab, row.candidate.sources[:_MOST_NOTES]), self._points]
        on_line: dict[str, Callable[[NoteLine], object]] = {
            "accept": self._take_or_drop,
            "skip": self._drop,
            "t": partial(self._make, "title"),
            "s": partial(self._make, "gist"),
            "flag": self._flag,
            "add": partial(_add_line, controller),
            "scroll_down": partial(self._move, 1),
            "scroll_up": partial(self._move, -1),
            "order": self._show_points,
        }
        self.reader = NoteReader(controller.name(row), tabs, self._mark, on_line, _TIPS)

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
        return [NoteLine(0, "  " * point.depth + point.text, (point,)) for point in points]

    def _place(self, line: NoteLine) -> int | None:
        return key_points.place_of(line.quotes[0], self._increment.key_points)

    def _mark(self, line: NoteLine) -> StyledText:
        """A taken line shows its number among the points, after a sign for its other uses."""
        increment, quote, place = self._increment, line.quotes[0], self._place(line)
        if (quote.path, quote.line) in {(flag.path, flag.line) for flag in increment.flags}:
            sign = marks.FLAG
        else:
            sign = {increment.gist: tr("G"), increment.shape.title: tr("T")}.get(quote.text, "")
        return f"{sign}{'' if place is None else place + 1}", "good"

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
            if (place := key_points.place_of(quote, points)) is not None:
                points = key_points.without(points, place)
        if len(points) < len(self._increment.key_points):
            self._set(points)
            self._controller.tell(tr("Dropped: {text}", text=line.quotes[0].text))

    def _move(self, step: int, line: NoteLine) -> None:
        """Among the points this reorders them; in a note it only turns the page."""
        if self.reader.tab is not self._points:
            self.reader.tab.move(8 * step)
            return
        before = self._increment.key_points
        points, place = key_points.with_moved(before, self._points.cursor, step)
        if place != self._points.cursor:
            self._set(points)
            self._points.place = place

    def _set(self, points: Sequence[Quote]) -> None:
        self._evening.pick(self._key, "points", points)

    def _make(self, field: str, line: NoteLine) -> None:
        self._evening.pick(self._key, field, line.quotes[:1])
        told = later("Title: {text}") if field == "title" else later("Gist: {text}")
        self._controller.tell(tr(told, text=line.quotes[0].text), "good")

    def _flag(self, line: NoteLine) -> None:
        show_saved(self._controller, self._evening.flag_quote(self._key, line.quotes[0]))

    def _show_points(self, _: NoteLine) -> None:
        self.reader.place = len(self.reader.tabs) - 1
        down, up = self._controller.key("scroll_down"), self._controller.key("scroll_up")
        told = tr("{down} and {up} move a point down and up.", down=down, up=up)
        self._controller.tell(told, "muted")


def inbox(controller: AppController) -> None:
    """See what each note gave, and which may be misread or could not be read."""
    evening = controller.evening
    marked = list(_overview(evening))
    lines, marks = [line for line, _ in marked], dict(marked)
    reader = NoteReader(
        tr("Inbox"),
        [NoteTab(tr("{since} to {date}", since=evening.since, date=evening.date), lambda: lines)],
        marks.__getitem__,
        {"open": partial(_open_note, controller), "add": partial(_add_and_go, controller)},
        (("open", later("open the note")), ("add", later("make a candidate"))),
        "inbox",
    )
    controller.open(reader)


def _overview(evening: Evening) -> Iterator[_Marked]:
    window, drafted = evening.window, defaultdict(list)
    for row in evening.rows:
        for draft in evening.drafts.get(row.candidate):
            for title in draft.items:
                drafted[title.path].append(title.restored())
    for path, reason in evening.scan.problems:
        problem = tr("Cannot read {path}: {reason}", path=path, reason=reason)
        yield _line(problem, path, 0, ("!", "bad"))
    for note in sorted(window.notes, key=lambda note: not (note.misread or note.warnings)):
        if not note.error:
            yield from _gave(note, drafted[note.path])
    for card in window.cards:
        heading = tr("New card {path}: {title}", path=card.path, title=card.title)
        yield _line(heading, card.path, 0, _NO_MARK)
        yield from _signs(_IN_PART, card.path, card.warnings)
    outside = tr(
        "{count:note|notes} outside these days; --since widens them.", count=window.outside
    )
    yield _line(outside, "", 0, _NO_MARK)


def _gave(note: Note, drafted: Sequence[Quote]) -> Iterator[_Marked]:
    """`drafted` are the titles of the items that a model sees in it."""
    rejects = sum(_mark_of(item) == _REJECT for item in note.items)
    items = len(note.items) - rejects
    counts = tr("{count:item|items}", count=items)
    if rejects:
        counts = tr("{items:item|items}, {rejects:reject|rejects}", items=items, rejects=rejects)
    yield _line(f"# {note.path}  {counts}", note.path, 0, _NO_MARK)
    yield from _signs(_MISREAD, note.path, note.misread)
    yield from _signs(_IN_PART, note.path, note.warnings)
    for item in note.items[:_LISTED]:
        yield _line("  ".join((item.title, *item.ids)), note.path, item.line, _mark_of(item))
    if more := note.items[_LISTED:]:
        yield _line(tr("… and {count} more", count=len(more)), note.path, more[0].line, _NO_MARK)
    for title in dict.fromkeys(drafted):
        if all(item.line != title.line for item in note.items):
            told = tr("A model sees an item here: {title}", title=title.text)
            yield _line(told, note.path, title.line, (marks.DRAFTED, "aside"))
    strays = sorted(note.strays, key=lambda stray: (not stray.is_lost, stray.line))
    for stray in strays[:_LISTED]:
        mark = _DOUBT if stray.is_lost else _NO_MARK
        yield _line(tr(_REASONS[stray.why], name=stray.name), note.path, stray.line, mark)
    if rest := strays[_LISTED:]:
        yield _line(tr("… and {count} more", count=len(rest)), note.path, rest[0].line, _NO_MARK)
    yield NoteLine(0, ""), _NO_MARK


def _line(text: str, path: str, number: int, mark: StyledText) -> _Marked:
    return NoteLine(0, text, (Quote(text, number, path=path),)), mark


def _mark_of(item: Item) -> StyledText:
    return _REJECT if item.author_verdict is AuthorVerdict.REJECTED else _ITEM


def _signs(message: str, path: str, reasons: Sequence[str]) -> Iterator[_Marked]:
    """A line for each reason, which leads to the line of the file that the reason names."""
    for why in reasons:
        number = in_language("en", why).removeprefix("line ").partition(":")[0]
        yield _line(tr(message, why=why), path, int(number) if number.isdecimal() else 0, _DOUBT)


def _open_note(controller: AppController, listed: NoteLine) -> None:
    from e1tui.kb.notes.lines import lines_of  # an opening needs no reader

    evening, path, number = controller.evening, listed.quotes[0].path, listed.quotes[0].line
    if not path:
        return
    lines = lines_of(evening.kb, path)
    marks: dict[int, StyledText] = defaultdict(lambda: _NO_MARK)
    for note in evening.window.notes:
        if note.path == path:
            for stray in note.strays:
                marks[stray.line] = _DOUBT if stray.is_lost else ("-", "muted")
            marks.update((item.line, _mark_of(item)) for item in note.items)

    def add(line: NoteLine) -> None:
        _add_and_go(controller, line)
        marks[line.number] = _ITEM

    tabs = [NoteTab(path, lambda: lines, range(number, number + 1))]
    tips = ("add", later("make a candidate")), ("undo", later("undo"))
    reader = NoteReader(tr("Inbox"), tabs, lambda line: marks[line.number], {"add": add}, tips)
    controller.open(reader)


def _add_and_go(controller: AppController, line: NoteLine) -> None:
    controller.listing.to_key(_add_line(controller, line).key)


def _add_line(controller: AppController, line: NoteLine) -> Row:
    evening, quote = controller.evening, line.quotes[0]
    before = {row.key for row in evening.rows}
    row = evening.add_line(quote.path, quote.line or 1)
    name = controller.name(row)
    if row.key in before:
        controller.tell(tr("{name} is in the queue already", name=name))
    else:
        controller.tell(tr("Added {name}", name=name))
    return row
