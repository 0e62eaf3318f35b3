"""Reads listed files into the index, with the help of other processes if there are many.

A thread would hold Python's lock against the app's keystrokes, and use no second core. A worker
only ever saves its parent work: it may fail or be killed at any moment. Each step is saved, so an
interrupted reading resumes. The readers are imported only when there is something to read.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import NamedTuple, TypeVar

from e1tui.index.database import Database, Depth, pack, unpack
from e1tui.index.listing import moment
from e1tui.index.stamps import index_path
from e1tui.kb.files import Unreadable
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.formats import note_text
from e1tui.kb.notes.model import Card, Note
from e1tui.text import ids

T = TypeVar("T")
Progress = Callable[[int, int], None]  # is told how many files are read, and of how many
# The ids of some rows of `files`, or a function with which a worker finds them.
Selection = Sequence[int] | Callable[[Database, KnowledgeBase], Sequence[int]]

# How many files are read between two writes: some hundredths of a second's worth.
_STEP = {Depth.IDENTIFIERS: 100, Depth.TITLES: 5, Depth.WHOLE: 5}
_STEPS_WORTH_A_WORKER = 10
_MOST_WORKERS = 3
_NOTES_KEPT = 2000


class ListedFile(NamedTuple):
    row: int  # its id in `files`
    path: bytes
    stamp: str


class _Contents(NamedTuple):
    """What was read from one file."""

    problem: str | None
    lines: dict[str, int]  # the first line of each identifier
    titles: dict[str, list[str]]  # by the identifier that they belong to, or "" for none
    whole: Note | Card | None = None


def notes(database: Database, kb: KnowledgeBase, files: Sequence[ListedFile]) -> tuple[Note, ...]:
    """The notes in these files. Each is parsed once, and kept for a while."""
    read(database, kb, [file.row for file in files], Depth.WHOLE)
    return _kept(database, "SELECT file, note FROM notes", files, partial(_parse_note, kb))


def cards(database: Database, kb: KnowledgeBase, files: Sequence[ListedFile]) -> tuple[Card, ...]:
    return _kept(database, "SELECT file, card FROM cards", files, partial(_parse_card, kb))


def _kept(
    database: Database, select: str, files: Sequence[ListedFile], parse: Callable[[bytes], T]
) -> tuple[T, ...]:
    """A file whose row another program has replaced meanwhile is parsed without the index."""
    rows = [file.row for file in files]
    stored = dict(database.rows_among(select + " WHERE file IN ({})", rows))
    return tuple(unpack(stored[row]) if row in stored else parse(path) for row, path, _ in files)


def read(
    database: Database,
    kb: KnowledgeBase,
    files: Sequence[int],
    depth: Depth,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
    alone: bool = False,
) -> None:
    """Read these files to that depth. Workers begin at one end, and this process at the other.

    Given `stop`, it works gently until that says so: it waits for one worker of low priority.
    """
    files = lacking(database, files, depth)
    if not files:
        return
    count = 0 if alone else len(files) // (_STEP[depth] * _STEPS_WORTH_A_WORKER)
    count = min(count, 1 if stop else spare_cores())
    count_read = "SELECT count(*) FROM files WHERE kind IN ('note', 'card') AND depth >= ?"
    [read_before] = database.column(count_read, depth)

    def may_go_on() -> bool:
        if progress:
            done = database.column(count_read, depth)[0] - read_before
            progress(max(0, min(done, len(files))), len(files))
        return not (stop and stop())

    with workers(database, kb, files, depth, count, gently=bool(stop)) as children:
        while stop and any_runs(children) and may_go_on():
            time.sleep(0.1)
        _read_in_steps(database, kb, files[::-1], depth, may_go_on)
    may_go_on()


def lacking(database: Database, files: Sequence[int], depth: Depth) -> list[int]:
    """Those of the files that are not read to that depth yet, in the order of their rows."""
    query = f"SELECT id FROM files WHERE id IN ({{}}) AND depth < {depth:d}"
    return sorted(file for (file,) in database.rows_among(query, files))


def _read_in_steps(
    database: Database,
    kb: KnowledgeBase,
    files: Sequence[int],
    depth: Depth,
    may_go_on: Callable[[], bool],
) -> None:
    query = f"SELECT id, path, kind FROM files WHERE id IN ({{}}) AND depth < {depth:d}"
    for start in range(0, len(files), _STEP[depth]):
        step = database.rows_among(query, files[start : start + _STEP[depth]])
        if not step:
            continue
        if not may_go_on():
            return
        contents = {}
        for file, path, kind in step:
            contents[file] = _card(kb, path) if kind == "card" else _note(kb, path, depth)
        with database.writing():
            # Meanwhile another program may have read a file, or found that it has changed.
            for file in lacking(database, list(contents), depth):
                _store(database, file, contents[file], depth)


def _parse_card(kb: KnowledgeBase, path: bytes) -> Card:
    from e1tui.kb.cards import read_card

    return read_card(kb, kb.root / os.fsdecode(path))


def _parse_note(kb: KnowledgeBase, path: bytes, titles_only: bool = False) -> Note:
    from e1tui.kb.notes.read import read_note

    return read_note(kb, kb.root / os.fsdecode(path), titles_only)


def _card(kb: KnowledgeBase, path: bytes) -> _Contents:
    card = _parse_card(kb, path)
    titles = {ids.same_page(card.id): [card.title]} if card.id else {}
    return _Contents(card.error, {}, titles, card)


def _note(kb: KnowledgeBase, path: bytes, depth: Depth) -> _Contents:
    try:
        problem, lines = None, _first_lines(note_text(kb.root / os.fsdecode(path)))
    except Unreadable as error:
        problem, lines = error.reason, {}
    if depth is Depth.IDENTIFIERS:
        return _Contents(problem, lines, {})
    note = _parse_note(kb, path, titles_only=depth is Depth.TITLES)
    return _Contents(problem, lines, _titles(note), note if depth is Depth.WHOLE else None)


def _first_lines(text: str) -> dict[str, int]:
    """The first line of each identifier in a text, by its `same_page`."""
    lines: dict[str, int] = {}
    line, counted = 1, 0
    for identifier, start, _ in ids.scan(text):
        line, counted = line + text.count("\n", counted, start), start
        lines.setdefault(ids.same_page(identifier), line)
    return lines


def _titles(note: Note) -> dict[str, list[str]]:
    titles: dict[str, list[str]] = {}
    for item in note.items:
        # The title of a bundle is the name of none of its papers.
        pages = map(ids.same_page, (*item.ids, *item.urls))
        owners = {*item.ids, *pages} if len(item.ids) < 2 else set()
        for owner in owners or {""}:
            titles.setdefault(owner, []).extend((item.title, *item.other_titles))
        for identifier, name in item.names:
            titles.setdefault(identifier, []).append(name)
    return titles


def _store(database: Database, file: int, contents: _Contents, depth: Depth) -> None:
    problem, lines, titles, whole = contents
    database.rows("DELETE FROM mentions WHERE file = ?", file)
    mentions = [
        (name, file, lines.get(name, 0), "\n".join(titles.get(name, ()))) for name in lines | titles
    ]
    database.for_each("INSERT INTO mentions VALUES (?, ?, ?, ?)", mentions)
    if isinstance(whole, Card):
        columns = (file, whole.id, whole.number, whole.main_class, pack(whole))
        database.rows("INSERT INTO cards VALUES (?, ?, ?, ?, ?)", *columns)
        added = whole.added and moment(whole.added.date(), whole.added.time())
        database.rows("UPDATE files SET moment = ? WHERE id = ?", added, file)
    elif whole:
        database.rows("INSERT INTO notes VALUES (NULL, ?, ?)", file, pack(whole))
    update = "UPDATE files SET depth = ?, problem = ? WHERE id = ?"
    database.rows(update, Depth.WHOLE if whole else depth, problem and pack(problem), file)


def forget_old_notes(database: Database) -> None:
    """Keep only the titles of the notes that were parsed longest ago."""
    old = f"FROM notes WHERE sequence <= (SELECT max(sequence) FROM notes) - {_NOTES_KEPT}"
    with database.writing():
        database.rows(f"UPDATE files SET depth = ? WHERE id IN (SELECT file {old})", Depth.TITLES)
        database.rows(f"DELETE {old}")


def spare_cores() -> int:
    """How many workers can run beside this process."""
    allowed = getattr(os, "sched_getaffinity", None)
    cores = len(allowed(0)) if allowed else os.cpu_count() or 1
    return min(cores - 1, _MOST_WORKERS)


@contextmanager
def workers(
    database: Database,
    kb: KnowledgeBase,
    selection: Selection,
    depth: Depth,
    count: int,
    gently: bool = False,
) -> Iterator[list[subprocess.Popen[bytes]]]:
    """So many processes, which share the files out and read them until the block ends."""
    children = []
    with ExitStack() as ending:
        with suppress(OSError):
            for share in range(count if database.path else 0):
                child = subprocess.Popen(
                    # -P: a file of the knowledge base must not stand in for a module.
                    [sys.executable, "-P", "-m", __name__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
                children.append(child)
                ending.callback(child.wait)
                ending.callback(child.kill)
                job = (database.path, kb, selection, depth, share, count, gently, os.getpid())
                assert child.stdin
                with child.stdin:
                    pickle.dump(job, child.stdin)
        yield children


def any_runs(children: Sequence[subprocess.Popen[bytes]]) -> bool:
    return any(child.poll() is None for child in children)


def _work() -> None:
    path, kb, selection, depth, share, count, gently, parent = pickle.load(sys.stdin.buffer)
    gc.set_threshold(100_000)  # as a command does: frequent searches for garbage slow parsing
    if gently:
        os.nice(10)
    # After an upgrade, this process has other code than its parent, and the index another name.
    if path == index_path(kb.location) and os.path.exists(path):
        database = Database(path)
        database.prepare()
        selected = selection(database, kb) if callable(selection) else selection
        # By id and not by place, since a worker that starts later selects fewer files.
        files = [file for file in selected if file % count == share]
        _read_in_steps(database, kb, files, depth, lambda: os.getppid() == parent)


if __name__ == "__main__":
    _work()
