"""Tells whether the index is current, by looking at the folders and at a few files only."""

import os
from collections.abc import Iterable

from e1tui.index.database import Database
from e1tui.index.stamps import stamp

RECENT_NOTES = 500
BY_NAME = " by name"  # ends the stamp of a folder whose known files were not looked at again

# An edit in place does not change a folder's stamp. It is likeliest in the newest files.
_NEWEST_FILES = [
    f"SELECT path, stamp, folder FROM files {which}"
    for which in (
        "WHERE kind != 'skipped' ORDER BY changed DESC LIMIT 50",
        "WHERE kind = 'note' ORDER BY moment DESC LIMIT 100",
        "WHERE kind = 'card' ORDER BY moment DESC LIMIT 20",
    )
]


def is_current(database: Database, root: str) -> bool:
    """Whether every note and card is listed and read, and none is known to have changed."""
    return (
        database.get("listed") is not None
        and not database.rows("SELECT 1 FROM files WHERE unread LIMIT 1")
        and not changed(database, root)
    )


def edited(root: str, rows: Iterable[tuple[bytes, str, bytes]]) -> dict[bytes, bytes]:
    """Those files, given as path, stamp and folder, that have changed, each with its folder."""
    start = os.fsencode(root) + b"/"
    return {
        path: folder
        for path, known, folder in rows
        if stamp(path if path.startswith(b"/") else start + path) != known
    }


def changed(database: Database, root: str, by_name: bool = False) -> dict[bytes, bytes]:
    """The folders whose listing has changed, and the newest files that have, each with its folder.

    A folder that was only listed by name counts as changed, unless that is enough.
    """
    mark = BY_NAME if by_name else ""
    folders = database.rows("SELECT path, replace(stamp, ?, ''), path FROM folders", mark)
    newest = {row for query in _NEWEST_FILES for row in database.rows(query)}
    return edited(root, [*folders, *newest])


def recent_since(database: Database) -> str:
    """The date of the oldest recent note. Only recent notes have their titles indexed ahead."""
    query = "SELECT moment FROM files WHERE kind = 'note' ORDER BY moment DESC LIMIT 1 OFFSET ?"
    found = database.rows(query, RECENT_NOTES - 1)
    return (found and found[0][0]) or ""
