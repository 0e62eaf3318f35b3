"""What each note gave, and making a candidate of a line that gave none."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from e1tui.app.actions import verdicts
from e1tui.app.controller import AppController
from e1tui.kb.notes.model import AuthorVerdict, Note, NoteLine, Quote
from e1tui.triage.evening import Evening
from e1tui.triage.ranking.row import Row
from e1tui.widgets.lines import StyledText, counted
from e1tui.widgets.note_reader import NoteReader, NoteTab

_LISTED = 12  # of a note's items, and of its strays; the note itself shows them all
_NO_MARK, _ITEM, _REJECT, _DOUBT = ("", ""), ("●", "good"), ("×", "muted"), ("?", "warn")
_Marked = tuple[NoteLine, StyledText]


def inbox(controller: AppController) -> None:
    """See what each note gave, and which may be misread or could not be read."""
    evening = controller.evening
    marked = list(_overview(evening))
    lines, marks = [line for line, _ in marked], dict(marked)

    def close() -> None:
        reader.is_done = True

    reader = NoteReader(
        "Inbox",
        [NoteTab(f"{evening.since} to {evening.date}", lambda: lines)],
        marks.__getitem__,
        {"open": partial(_open_note, controller), "add": partial(_add_and_go, controller)},
        (("open", "open the note"), ("add", "make a candidate")),
        {"inbox": close, **verdicts.undo_and_redo(controller)},
    )
    controller.open(reader)


def _overview(evening: Evening) -> Iterator[_Marked]:
    window = evening.window
    for path, reason in evening.scan.problems:
        yield _line(f"Cannot read {path}: {reason}", path, 0, ("!", "bad"))
    read = (note for note in window.notes if not note.error)
    for note in sorted(read, key=lambda note: not (note.misread or note.warnings)):
        yield from _gave(note)
    for card in window.cards:
        yield _line(f"New card {card.path}: {card.title}", card.path, 0, _NO_MARK)
        yield from (_sign(f"Read in part: {text}", card.path, text) for text in card.warnings)
    outside = f"{counted(window.outside, 'note')} outside these days; --since widens them."
    yield _line(outside, "", 0, _NO_MARK)


def _gave(note: Note) -> Iterator[_Marked]:
    rejects = sum(item.author_verdict is AuthorVerdict.REJECTED for item in note.items)
    counts = [
        counted(len(note.items) - rejects, "item"),
        *[counted(rejects, "reject")] * bool(rejects),
    ]
    yield _line(f"# {note.path}  {', '.join(counts)}", note.path, 0, _NO_MARK)
    yield from (_sign(f"May be misread: {text}", note.path, text) for text in note.misread)
    yield from (_sign(f"Read in part: {text}", note.path, text) for text in note.warnings)
    for item in note.items[:_LISTED]:
        mark = _REJECT if item.author_verdict is AuthorVerdict.REJECTED else _ITEM
        yield _line("  ".join((item.title, *item.ids)), note.path, item.line, mark)
    if more := note.items[_LISTED:]:
        yield _line(f"… and {len(more)} more", note.path, more[0].line, _NO_MARK)
    for stray in sorted(note.strays, key=lambda stray: not stray.is_lost)[:_LISTED]:
        mark = _DOUBT if stray.is_lost else _NO_MARK
        yield _line(f"In no item: {stray.identifier}", note.path, stray.line, mark)
    yield NoteLine(0, ""), _NO_MARK


def _line(text: str, path: str, number: int, mark: StyledText) -> _Marked:
    return NoteLine(0, text, (Quote(text, number, path=path),)), mark


def _sign(text: str, path: str, said: str) -> _Marked:
    number = said.removeprefix("line ").partition(":")[0]
    return _line(text, path, int(number) if number.isdecimal() else 0, _DOUBT)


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
            "Inbox",
            [tab],
            lambda line: marks.get(line.number, _NO_MARK),
            {"add": add},
            (("add", "make a candidate"), ("undo", "undo")),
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
    controller.tell(f"{name} is in the queue already" if row.key in before else f"Added {name}")
    return row
