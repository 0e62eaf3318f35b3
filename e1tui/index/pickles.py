"""The one place where values become pickles, and pickles values.

A pickle is only ever read by the code that wrote it: the index's name and the keys of its cached
values hold a stamp of that code.
"""

from __future__ import annotations

import pickle
from collections.abc import Callable
from typing import Any, TypeVar

from e1tui.index.cache_file import CacheFile
from e1tui.index.database import Damaged, checked, with_checksum

T = TypeVar("T")


def dump(value: object) -> bytes:
    """The value as bytes, with a checksum."""
    return with_checksum(pickle.dumps(value))


def dump_problem(problem: str | None) -> bytes | None:
    """Why a file is not read, for the column `problem`. As a pickle it reads in either language."""
    return None if problem is None else dump(problem)


def load(stored: object) -> Any:
    """The value that `dump` was given."""
    return _unpickle(checked(stored))


def cached(
    file: CacheFile,
    name: str,
    key: str,
    build: Callable[[], T],
    unsaved: dict[str, tuple[str, object]] | None = None,
) -> T:
    """The value under `name` and this key; else what `build` gives, stored or left `unsaved`."""
    # In a list, since a value may be None.
    found: list[T] = file.using(
        lambda database: [_unpickle(data)] if (data := database.get(name, key)) else []
    )
    if found:
        return found[0]
    value = build()
    if unsaved is None:
        store(file, name, key, value)
    else:
        unsaved[name] = (key, value)
    return value


def store(file: CacheFile, name: str, key: str, value: object) -> None:
    data = pickle.dumps(value)
    file.using(lambda database: database.put({name: data}, key))


def _unpickle(data: bytes) -> Any:
    try:
        return pickle.loads(data)
    except (pickle.UnpicklingError, EOFError) as error:
        raise Damaged(f"a stored value is cut short: {error}") from error
