"""Brings the index's list of files up to date, looking only into the folders that changed."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from e1tui.index import changes, pickles
from e1tui.index.database import Database
from e1tui.index.folders import FileEntry, FileKind, FolderContents, FolderReader, moment
from e1tui.index.stamps import change_time, stamp
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes import file_names


def refresh(
    database: Database, kb: KnowledgeBase, also: Callable[[bytes], bool] = lambda folder: False
) -> None:
    """Look again at each file of the folders that changed, and of those that `also` picks."""
    changed = set(changes.changed(database, str(kb.root)).values())
    _walk(database, kb, lambda folder: folder in changed or also(folder), None)


def refresh_by_name(
    database: Database, kb: KnowledgeBase, watched: Sequence[tuple[bytes, str, bytes]] = ()
) -> None:
    """Like `refresh`, but of the known notes only the newest and the `watched` are looked at again.

    An evening reads no others, and looking at each of 60,000 notes takes over a second.
    """
    root = str(kb.root)
    changed = changes.changed(database, root, by_name=True) | changes.edited(root, watched)
    _walk(database, kb, set(changed.values()).__contains__, changed)


def _walk(
    database: Database,
    kb: KnowledgeBase,
    is_due: Callable[[bytes], bool],
    edited: Collection[bytes] | None,
) -> None:
    """List the folders that are new or due. Given the `edited` notes, it trusts the other ones."""
    known = dict(database.rows("SELECT path, subfolders FROM folders"))
    reader = FolderReader(kb)
    waiting: list[tuple[str, FileKind]] = list(reader.tops.items())
    while waiting:
        place, kind = waiting.pop()
        folder = os.fsencode(place)
        stored = known.pop(folder, None)
        if stored is None or is_due(folder):
            before = stamp(reader.full(place))
            is_known = kind == "note" and stored is not None
            kept, fresh, others = _known(database, reader, place, edited if is_known else None)
            contents = reader.contents(place, kind, fresh)
            before += changes.BY_NAME if kept else ""
            _store(database, folder, before, contents, kept, others)
            subfolders = contents.subfolders
        else:
            subfolders = pickles.load(stored)
        waiting += [(subfolder, kind) for subfolder in subfolders]
    if known:
        with database:
            database.for_each("DELETE FROM files WHERE folder = ?", [(gone,) for gone in known])
            database.for_each("DELETE FROM folders WHERE path = ?", [(gone,) for gone in known])
    if database.get("listed") is None:
        database.put({"listed": b"", "online": bytes([kb.settings.arxiv.online])})


def _known(
    database: Database, reader: FolderReader, place: str, edited: Collection[bytes] | None
) -> tuple[int, set[str] | None, list[bytes] | None]:
    """How many of the folder's notes are trusted, its other names, and its other stored paths."""
    if edited is None:
        return 0, None, None
    folder, start = os.fsencode(place), "" if place == "." else f"{place}/"
    # One string for all names is many times faster than a row for each.
    [(joined,)] = database.rows(
        "SELECT CAST(group_concat(substr(path, ?), '/') AS BLOB) FROM files "
        "INDEXED BY files_by_folder WHERE folder = ? AND path != folder",
        len(os.fsencode(start)) + 1,
        folder,
    )
    try:
        # With the dot, this also fails in a folder whose files cannot be looked at.
        present = set(os.listdir(f"{reader.full(place)}/."))
    except OSError:
        return 0, None, None
    names = set(os.fsdecode(joined).split("/")) if joined else set()
    query = "SELECT path FROM files INDEXED BY problems WHERE problem NOT NULL AND folder = ?"
    doubtful = (*edited, *(path for (path,) in database.rows(query, folder)))
    again = {os.fsdecode(path).removeprefix(start) for path in doubtful}
    others = (names - present) | (names & again)
    fresh = (present - names) | (present & again)
    return len(names) - len(others), fresh, [os.fsencode(start + name) for name in others]


def _store(
    database: Database,
    folder: bytes,
    folder_stamp: str,
    contents: FolderContents,
    kept: int,
    replaced: list[bytes] | None,
) -> None:
    """Store the contents in the place of these files, or of all. `kept` notes stay beside them."""
    files = {os.fsencode(path): found for path, found in contents.files.items()}
    kinds = Counter(found.kind for found in files.values())
    subfolders = pickles.dump(contents.subfolders)
    with database:
        if replaced is None:
            known = dict(database.rows("SELECT path, stamp FROM files WHERE folder = ?", folder))
        else:
            query = "SELECT path, stamp FROM files WHERE path IN ({})"
            known = dict(database.rows_among(query, {*replaced, *files}))
        database.for_each(
            "DELETE FROM files WHERE path = ?", [(p,) for p in known if p not in files]
        )
        database.for_each(
            "REPLACE INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                _row(path, folder, found)
                for path, found in files.items()
                if known.get(path) != found.stamp
            ),
        )
        kinds["note"] += kept
        problem = pickles.dump_problem(contents.problem)
        row = (folder, folder_stamp, subfolders, kinds["note"], kinds["card"], problem)
        database.rows("REPLACE INTO folders VALUES (?, ?, ?, ?, ?, ?)", *row)
        # Entered without a stamp, so that they count as changed if this run is cut off.
        unlisted = [(os.fsencode(path),) for path in contents.subfolders]
        database.for_each("INSERT OR IGNORE INTO folders (path) VALUES (?)", unlisted)


def _row(path: bytes, folder: bytes, found: FileEntry) -> tuple[object, ...]:
    name = os.fsdecode(path.rpartition(b"/")[2])
    dated = None if found.kind == "card" else file_names.stamp(name)
    topic = file_names.brief_topic(name) if dated and found.kind == "note" else None
    return (
        path,
        folder,
        found.stamp,
        change_time(found.stamp),
        found.kind,
        moment(*dated) if dated else found.day,
        bool(dated),  # dated_by_name
        topic and os.fsencode(topic),  # brief_of
        pickles.dump_problem(found.problem),
        found.kind != "skipped",  # unread
        found.kind == "note",  # untitled
    )
