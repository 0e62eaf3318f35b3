"""Brings the index's list of files up to date, looking only into the folders that changed."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable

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
    changed = changes.changed_folders(database, str(kb.root))
    known = dict(database.rows("SELECT path, subfolders FROM folders"))
    reader = FolderReader(kb)
    waiting: list[tuple[str, FileKind]] = list(reader.tops.items())
    while waiting:
        place, kind = waiting.pop()
        folder = os.fsencode(place)
        stored = known.pop(folder, None)
        if stored is None or folder in changed or also(folder):
            before = stamp(reader.full(place))
            contents = reader.contents(place, kind)
            _store(database, folder, before, contents)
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


def _store(database: Database, folder: bytes, folder_stamp: str, contents: FolderContents) -> None:
    files = {os.fsencode(path): found for path, found in contents.files.items()}
    kinds = Counter(found.kind for found in files.values())
    subfolders = pickles.dump(contents.subfolders)
    with database:
        known = dict(database.rows("SELECT path, stamp FROM files WHERE folder = ?", folder))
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
        row = (folder, folder_stamp, subfolders, kinds["note"], kinds["card"], contents.problem)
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
        dated and moment(*dated),
        bool(dated),  # dated_by_name
        topic and os.fsencode(topic),  # brief_of
        found.problem,
        found.kind != "skipped",  # unread
        found.kind == "note",  # untitled
    )
