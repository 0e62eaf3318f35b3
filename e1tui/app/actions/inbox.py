"""What each note gave, and making a candidate of a line that gave none."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from e1tui.app.actions import verdicts
from e1tui.app.controller import AppController
from e1tui.kb.notes.model import AuthorVerdict, Note, NoteLine, Quote
from e1tui.messages import in_language, later, tr
from e1tui.triage.evening import Evening
from e1tui.triage.ranking.row import Row
from e1tui.widgets.lines import StyledText
from e1tui.widgets.note_reader import NoteReader, NoteTab

_LISTED = 12  # of a note's items, and of its strays; the note itself shows them all
_NO_MARK, _ITEM, _REJECT, _DOUBT = ("", ""), ("●", "good"), ("×", "muted"), ("?", "warn")
_IN_PART, _MISREAD = later("Read in part: {why}"), later("May be misread: {why}")
_Marked = tuple[NoteLine, StyledText]


def inbox(controller: AppController) -> None:
    """See what each note gave, and which may be misread or could not be read."""
    evening = controller.evening
    marked = list(_overview(evening))
    lines, marks = [line for line, _ in marked], dict(marked)

    def close() -> None:
        reader.is_done = True

    reader = NoteReader(
        tr("Inbox"),
        [NoteTab(tr("{since} to {date}", since=evening.since, date=evening.date), lambda: lines)],
        marks.__getitem__,
        {"open": partial(_open_note, controller), "add": partial(_add_and_go, controller)},
        (("open", later("open the note")), ("add", later("make a candidate"))),
        {"inbox": close, **verdicts.undo_and_redo(controller)},
    )
    controller.open(reader)


def _overview(evening: Evening) -> Iterator[_Marked]:
    window = evening.window
    for path, reason in evening.scan.problems:
        said = tr("Cannot read {path}: {reason}", path=path, reason=reason)
        yield _line(said, path, 0, ("!", "bad"))
    read = (note for note in window.notes if not note.error)
    for note in sorted(read, key=lambda note: not (note.misread or note.warnings)):
        yield from _gave(note)
    for card in window.cards:
        said = tr("New card {path}: {title}", path=card.path, title=card.title)
        yield _line(said, card.path, 0, _NO_MARK)
        yield from (_sign(_IN_PART, card.path, text) for text in card.warnings)
    outside = tr(
        "{count:note|notes} outside these days; --since widens them.", count=window.outside
    )
    yield _line(outside, "", 0, _NO_MARK)


def _gave(note: Note) -> Iterator[_Marked]:
    rejects = sum(item.author_verdict is AuthorVerdict.REJECTED for item in note.items)
    items = len(note.items) - rejects
    counts = tr("{count:item|items}", count=items)
    if rejects:
        counts = tr("{items:item|items}, {rejects:reject|rejects}", items=items, rejects=rejects)
    yield _line(f"# {note.path}  {counts}", note.path, 0, _NO_MARK)
    yield from (_sign(_MISREAD, note.path, text) for text in note.misread)
    yield from (_sign(_IN_PART, note.path, text) for text in note.warnings)
    for item in note.items[:_LISTED]:
        mark = _REJECT if item.author_verdict is AuthorVerdict.REJECTED else _ITEM
        yield _line("  ".join((item.title, *item.ids)), note.path, item.line, mark)
    if more := note.items[_LISTED:]:
        yield _line(tr("… and {count} more", count=len(more)), note.path, more[0].line, _NO_MARK)
    for stray in sorted(note.strays, key=lambda stray: not stray.is_lost)[:_LISTED]:
        mark = _DOUBT if stray.is_lost else _NO_MARK
        yield _line(tr("In no item: {id}", id=stray.identifier), note.path, stray.line, mark)
    yield NoteLine(0, ""), _NO_MARK


def _line(text: str, path: str, number: int, mark: StyledText) -> _Marked:
    return NoteLine(0, text, (Quote(text, number, path=path),)), mark


def _sign(message: str, path: str, why: str) -> _Marked:
    number = in_language("en", why).removeprefix("line ").partition(":")[0]
    return _line(tr(message, why=why), path, int(number) if number.isdecimal() else 0, _DOUBT)


def _open_note(controller: AppController, at: NoteLine) -> None:
    from e1tui.kb.notes.lines import lines_of  # an opening needs no reader

    evening, path, number = controller.evening, at.quotes[0].path, at.quotes[0].line
    if not path:
        return
    lines = lines_of(evening.kb, path)
    marks: dict[int, StyledText] = {}
    for note in (note for note in evening.window.notes if note.path == path):
        marks |= {stray.line: _DOUBT for stray in note.strays if stray.is_lost}
        marks |= {
            item.line: _REJECT if item.author_verdict is AuthorVerdict.REJECTED else _ITEM
            for item in note.items
        }

    def add(line: NoteLine) -> None:
        _add_and_go(controller, line)
        marks[line.number] = _ITEM

    tab = NoteTab(path, lambda: lines, range(number, number + 1))
    controller.open(
        NoteReader(
            tr("Inbox"),
            [tab],
            lambda line: marks.get(line.number, _NO_MARK),
            {"add": add},
            (("add", later("make a candidate")), ("undo", later("undo"))),
            verdicts.undo_and_redo(controller),
        )
    )


def _add_and_go(controller: AppController, line: NoteLine) -> None:
    controller.listing.to_key(add_line(controller, line).key)


def add_line(controller: AppController, line: NoteLine) -> Row:
    evening, quote = controller.evening, line.quotes[0]
    before = {row.key for row in evening.rows}
    row = evening.add_line(quote.path, quote.line or 1)
    name = controller.name(row)
    if row.key in before:
        controller.tell(tr("{name} is in the queue already", name=name))
    else:
        controller.tell(tr("Added {name}", name=name))
    return row
