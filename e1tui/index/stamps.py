"""Tells what has changed since it was indexed, without reading it: files, folders, or the code."""

import functools
import os
import sys
import time
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import e1tui
from e1tui.index.database import Database
from e1tui.kb.files import Unreadable, read_bytes
from e1tui.kb.location import SETTINGS_FILE, Location
from e1tui.messages import in_language

# An edit in place does not change a folder's stamp. It is likeliest in the newest files.
_NEWEST_FILES = (
    "kind != 'skipped' ORDER BY changed DESC LIMIT 50",
    "kind = 'note' ORDER BY moment DESC LIMIT 100",
    "kind = 'card' ORDER BY moment DESC LIMIT 20",
)
# The libraries that take part in making any stored value.
LIBRARIES = (
    *("frontmatter", "numpy", "pydantic", "pyromark", "rapidfuzz", "yaml"),
    *("bibtexparser", "charset_normalizer", "feedparser", "pylatexenc", "selectolax"),
)
_SECOND = 10**9
# How long after a change a second change may still get the same time: on most file systems, and
# on those that keep whole seconds.
_TICK = _SECOND // 50
_COARSE_TICK = 2 * _SECOND


class ListedFolder(NamedTuple):
    """A folder as the index last saw it. They are stored together, by path, under `folders`."""

    stamp: str
    subfolders: list[str]
    problem: str | None  # why it could not be read


def stamp(path: str | bytes | os.PathLike[str]) -> str:
    """A text that stays the same only while the file, or the folder's listing, is the same.

    Take it before reading the file. It holds the inode's change time, which no program can set
    back, so it also tells an edit that keeps the size and the modification time.
    """
    try:
        facts = os.stat(path)
        if 0 <= (age := time.time_ns() - facts.st_ctime_ns) < _TICK:
            # Wait until a further change would get another time.
            time.sleep((_TICK - age) / _SECOND)
            facts = os.stat(path)
    except OSError as error:
        return f"error-{error.errno}"
    now = time.time_ns()
    if abs(now - facts.st_ctime_ns) < (_TICK if facts.st_ctime_ns % _SECOND else _COARSE_TICK):
        return f"changing {now:x}"
    return f"{facts.st_ino:x} {facts.st_size:x} {facts.st_mtime_ns:x} {facts.st_ctime_ns:x}"


def change_time(file_stamp: str) -> int:
    """When the file of that stamp had last changed, in nanoseconds; 0 if it was not there."""
    return int(file_stamp.partition(" ")[2].rpartition(" ")[2] or "0", 16)


def changed_folders(database: Database, root: str, watched: Iterable[bytes] = ()) -> set[str]:
    """The folders whose listing has changed, or in which a recent or `watched` file was edited."""
    folders: dict[str, ListedFolder] = database.get("folders") or {}
    changed = {
        path for path, folder in folders.items() if stamp(os.path.join(root, path)) != folder.stamp
    }
    select, top = "SELECT path, stamp, folder FROM files WHERE", os.fsencode(root)
    files = set(database.rows_among(select + " path IN ({})", watched))
    for condition in _NEWEST_FILES:
        files.update(database.rows(f"{select} {condition}"))
    for path, known_stamp, folder in files:
        if stamp(os.path.join(top, path)) != known_stamp:
            changed.add(os.fsdecode(folder))
    return changed


def is_listed(database: Database, root: str, watched: Iterable[bytes] = ()) -> bool:
    """Whether the index lists every note and card, and none is known to have changed."""
    return database.get("folders") is not None and not changed_folders(database, root, watched)


def cache_folder() -> str:
    cache = os.environ.get("XDG_CACHE_HOME", "")
    return os.path.join(cache if os.path.isabs(cache) else os.path.expanduser("~/.cache"), "e1tui")


def index_path(location: Location) -> str:
    """Where the index of these files is. Other code or other settings give another name."""
    try:
        settings = read_bytes(os.path.join(location.root, SETTINGS_FILE))
    except Unreadable as error:
        settings = in_language("en", error.reason).encode()
    files = checksum((location.root, location.doc, location.inboxes))
    return os.path.join(cache_folder(), f"{files}-{checksum((code_stamp(), settings))}.sqlite")


@functools.cache
def code_stamp() -> str:
    """Changes with Python, with the program's code and vocabulary, and with the libraries."""
    sources = list(_sources(e1tui.__path__[0]))
    for name in LIBRARIES:
        places = (f"{place}/{name}/__init__.py" for place in sys.path)
        if path := next(filter(os.path.exists, places), None):
            sources.append((name, os.stat(path)))
    changes = sorted([(name, facts.st_size, facts.st_mtime_ns) for name, facts in sources])
    return checksum((sys.version, e1tui.__version__, changes))


def _sources(folder: str) -> Iterator[tuple[str, os.stat_result]]:
    """The modules and the vocabularies under a folder."""
    for entry in os.scandir(folder):
        if entry.name.endswith((".py", ".toml")):
            yield entry.name, entry.stat()
        elif entry.name not in ("__pycache__", "sample_kb") and entry.is_dir():
            yield from _sources(entry.path)


def checksum(value: object) -> str:
    """A short name for a value, from its `repr`. `hashlib` would add a tenth to a lookup."""
    data = ascii(value).encode()
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"
