"""Opens the store, and reads from it the verdicts that `lookup` shows.

A warm lookup imports this, so the migration and pydantic stay out of its imports.
"""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing

from e1tui.errors import Failure
from e1tui.index.lookup.by_id import Answer
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.strings import name_key, safe

FORMAT = 3
_FIELDS = ("topic", "date", "curator", "at", "verdict", "section")


def store_path(root: str) -> str:
    folder = os.environ.get("E1TUI_STATE_DIR") or os.path.join(root, ".e1tui")
    return os.path.abspath(os.path.join(folder, "decisions.sqlite"))


def connect(path: str) -> sqlite3.Connection:
    """A connection to a store that exists. It never creates one.

    The store keeps SQLite's rollback journal: with a write-ahead log, even reading creates files.
    """
    address = path.replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    # Not `mode=ro`: after a crash, the first reader has to roll the journal back.
    return sqlite3.connect(
        f"file:{address}?mode=rw",
        timeout=10,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )


def format_of(connection: sqlite3.Connection, path: str) -> int:
    """The store's format, or 0 if it has not been set up. One from a newer e1tui is refused."""
    version, tables = connection.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if version > FORMAT:
        raise Failure(
            tr(
                "{path} was written by a newer e1tui (format {version}; this one reads {known}). "
                "Upgrade e1tui; the store is untouched",
                path=path,
                version=version,
                known=FORMAT,
            )
        )
    if version < 1 and tables:
        raise damaged(path, tr("it is not a store of decisions"))
    return int(version)


def upgrade(connection: sqlite3.Connection, path: str, root: str) -> None:
    """Bring the store to today's format, inside a transaction."""
    if (old_format := format_of(connection, path)) < FORMAT:
        from e1tui.store import migration

        migration.upgrade(connection, old_format, path, root)


def upgraded_copy(
    connection: sqlite3.Connection | None, path: str, root: str
) -> sqlite3.Connection:
    """The store in memory, in today's format. The file is left as it is."""
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    if connection:
        connection.backup(copy)
    upgrade(copy, path, root)
    return copy


def known_docs(connection: sqlite3.Connection) -> dict[str, tuple[str, str, str]]:
    """The root, the path and the marks of the doc behind each name."""
    rows = connection.execute("SELECT name, root, path, marks FROM docs")
    return {name: (os.fsdecode(root), os.fsdecode(path), marks) for name, root, path, marks in rows}


def from_store(store: str, folder: str) -> str:
    """A folder's path from that of the store."""
    return os.path.relpath(os.path.realpath(folder), os.path.realpath(os.path.dirname(store)))


def is_gone(store: str, path: str) -> bool:
    """Whether a doc is no longer where the store knew it. One that we may not see is not gone."""
    try:
        os.lstat(os.path.join(os.path.dirname(store), path))
    except OSError as error:
        return not isinstance(error, PermissionError)
    return False


def damaged(path: str, cause: object) -> Failure:
    return Failure(
        tr(
            "the store {path} is damaged ({cause}) and was left untouched. "
            "Restore it from a backup, or move it away to start afresh",
            path=path,
            cause=cause,
        )
    )


def failure(path: str, error: sqlite3.Error) -> Failure:
    """What a SQLite error means to the curator."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_BUSY"):
        # SQLite reports a file system that has no locks in the same way.
        return Failure(
            tr(
                "not saved: another program holds {path}. Try again. If this goes on, its file "
                "system may have no locks: set E1TUI_STATE_DIR to a folder on a local disk",
                path=path,
            )
        )
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return Failure(
            tr(
                "not saved: {error} ({path}). "
                "Make room or allow writing there, or set E1TUI_STATE_DIR",
                error=error,
                path=path,
            )
        )
    return damaged(path, error)


def decided(root: str, aliases: Iterable[str]) -> dict[str, list[dict[str, str | None]]]:
    """The verdicts on each alias (an id, a URL or a title's `name_key`), newest first."""
    path = store_path(root)
    if not os.path.exists(path):
        return {}
    try:
        with closing(connect(path)) as connection:
            connection.execute("BEGIN")
            if format_of(connection, path) == FORMAT:
                return _verdicts(connection, aliases, _topics(connection, path, root))
            with closing(upgraded_copy(connection, path, root)) as copy:
                return _verdicts(copy, aliases, _topics(copy, path, root))
    except sqlite3.Error as error:
        raise failure(path, error) from error


def _verdicts(
    connection: sqlite3.Connection, aliases: Iterable[str], topics: dict[str, str | None]
) -> dict[str, list[dict[str, str | None]]]:
    query = f"""SELECT {", ".join(_FIELDS)} FROM aliases JOIN verdicts USING (topic, date, key)
        WHERE alias = ? ORDER BY date DESC, at DESC, topic, key"""
    verdicts: dict[str, list[dict[str, str | None]]] = {}
    for alias in set(aliases):
        for name, *rest in connection.execute(query, (safe(ids.same_page(alias)),)):
            if topic := topics.get(name, name):
                verdict = dict(zip(_FIELDS, (topic, *rest), strict=True))
                verdicts.setdefault(alias, []).append(verdict)
    return verdicts


def _topics(connection: sqlite3.Connection, store: str, root: str) -> dict[str, str | None]:
    """The topic behind each name that has a doc; None if that is another knowledge base's."""
    here, topics = from_store(store, root), {}
    for name, (doc_root, path, _) in known_docs(connection).items():
        is_ours = here in (doc_root, os.path.dirname(path)) or is_gone(store, path)
        topics[name] = os.path.splitext(os.path.basename(path))[0] if is_ours else None
    return topics


def add_decisions(
    root: str, answers: list[Answer], warn: Callable[[str], None], topic: str | None = None
) -> None:
    """Give each of a lookup's answers its verdicts. A store that cannot be read only warns."""
    # The title is used only if there is no id, since two papers may share one.
    aliases = [answer["id"] or name_key(answer["title"] or answer["query"]) for answer in answers]
    try:
        decisions = decided(root, aliases)
    except Failure as cause:
        warn(str(cause))
        decisions = {}
    for answer, alias in zip(answers, aliases, strict=True):
        verdicts = decisions.get(alias, [])
        answer["decisions"] = [made for made in verdicts if topic in (None, made["topic"])]
