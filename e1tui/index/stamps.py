"""Tells whether a file has changed, without reading it."""

import functools
import os
import sys
import time
import zlib
from collections.abc import Container

import e1tui

# The folders whose code and vocabulary decide what the index's tables hold.
READERS = ("data", "text", "kb", "index")
# The libraries that take part in making any stored value.
LIBRARIES = (
    *("frontmatter", "numpy", "pydantic", "pyromark", "rapidfuzz", "yaml"),
    *("bibtexparser", "feedparser", "pylatexenc", "selectolax"),
)
_SECOND = 10**9
# How long after a change a second change may still get the same time: on most file systems, and
# on those that keep whole seconds.
_TICK = _SECOND // 50
_COARSE_TICK = 2 * _SECOND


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


def change_time(taken: str) -> int:
    """When the file of that stamp had last changed, in nanoseconds; 0 if it was not there."""
    return int(taken.partition(" ")[2].rpartition(" ")[2] or "0", 16)


@functools.cache
def code_stamp(packages: tuple[str, ...] = ()) -> str:
    """Changes with the code of these packages, or of all, and with the libraries.

    The modules beside the packages, such as `limits`, always count.
    """
    top = e1tui.__path__[0]
    files = _modules(top, subfolders=packages or None)
    for name in LIBRARIES:
        places = (f"{place}/{name}/__init__.py" for place in sys.path)
        if path := next(filter(os.path.exists, places), None):
            files.append((name, os.stat(path)))
    changes = sorted([(name, facts.st_size, facts.st_mtime_ns) for name, facts in files])
    return checksum((e1tui.__version__, changes))


def _modules(folder: str, subfolders: Container[str] | None) -> list[tuple[str, os.stat_result]]:
    """The modules and vocabularies in a folder, and under those of its subfolders, or under all."""
    found = []
    for entry in os.scandir(folder):
        if entry.name.endswith((".py", ".toml")):
            found.append((entry.name, entry.stat()))
        elif entry.name != "__pycache__" and entry.is_dir():
            is_wanted = subfolders is None or entry.name in subfolders
            found += _modules(entry.path, None) if is_wanted else []
    return found


def checksum(value: object) -> str:
    """A short name for a value, from its `repr`. `hashlib` would add a tenth to a lookup."""
    data = ascii(value).encode()
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"
