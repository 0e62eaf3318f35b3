"""The index's file in the user's cache folder: its name, and what happens when it fails."""

from __future__ import annotations

import _sqlite3 as sqlite3  # the package adds only date adapters, and a twelfth to a lookup
import os
import sys
import time
from collections.abc import Callable

from e1tui import TYPE_CHECKING
from e1tui.errors import Failure
from e1tui.index.database import Damaged, Database, is_unavailable
from e1tui.index.stamps import READERS, checksum, code_stamp
from e1tui.kb.files import Unreadable, read_bytes
from e1tui.kb.location import SETTINGS_FILE, Location
from e1tui.messages import in_language

if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")

_UNUSED_SECONDS = 30 * 86400


def cache_folder() -> str:
    cache = os.environ.get("XDG_CACHE_HOME", "")
    return os.path.join(cache if os.path.isabs(cache) else os.path.expanduser("~/.cache"), "e1tui")


def path_for(location: Location) -> str:
    """Where the index of these files is. Other code or other settings give another name."""
    try:
        settings = read_bytes(os.path.join(location.root, SETTINGS_FILE))
    except Unreadable as error:
        settings = in_language("en", error.reason).encode()
    files = checksum((location.root, location.doc, location.inboxes))
    reading = checksum((sys.version, code_stamp(READERS), settings))
    return os.path.join(cache_folder(), f"{files}-{reading}.sqlite")


class CacheFile:
    """Runs work on the index, and runs it again if the index was at fault. It serves one thread.

    A damaged file is replaced, once. One that is locked or cannot be written is left alone, and a
    database in memory takes its place. Any other error is the caller's, and changes nothing.
    """

    def __init__(self, path: str | None) -> None:
        self._path = path
        self._database: Database | None = None
        self._was_replaced = False

    def using(self, work: Callable[[Database], T]) -> T:
        while True:
            is_new = self._database is None
            database = self._database = self._database or self._connect()
            try:
                if is_new:
                    database.prepare()
                return work(database)
            except Failure:
                raise
            except Exception as error:
                if database.path is None:
                    raise
                if database is not self._database:
                    continue  # a call from inside `work` has dealt with it
                # Damage can surface as any error, such as a date that is none. So ask the file.
                is_damaged = not is_unavailable(error) and (
                    isinstance(error, Damaged) or not database.is_sound()
                )
                if is_damaged and not self._was_replaced:
                    self._was_replaced = True
                    _delete(database.path)
                elif is_damaged or is_unavailable(error):
                    self._path = None
                else:
                    raise
                self._database = None

    def _connect(self) -> Database:
        try:
            if self._path and not os.path.exists(self._path):
                _create(self._path)
            return Database(self._path)
        except (OSError, sqlite3.OperationalError):
            return Database(None)


def _create(path: str) -> None:
    """Start a file that only its owner can read. Outdated and long unused indexes are deleted."""
    folder, name = os.path.split(path)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    for other in os.listdir(folder):
        if other.endswith(".sqlite") and other != name:
            try:
                age = time.time() - os.stat(os.path.join(folder, other)).st_mtime
            except FileNotFoundError:
                continue
            is_of_same_files = other.split("-")[0] == name.split("-")[0]
            if is_of_same_files or age > _UNUSED_SECONDS:
                _delete(os.path.join(folder, other))
    try:
        # Closing any descriptor of a database drops this process's locks on it, hence O_EXCL.
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except FileExistsError:
        return


def _delete(path: str) -> None:
    """Remove an index and its journal, as far as that is possible."""
    for suffix in ("-wal", "-shm", ""):
        try:
            os.unlink(path + suffix)
        except OSError:
            continue
