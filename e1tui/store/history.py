"""Opens the store, and reads from it the verdicts that `lookup` shows.

A warm lookup imports this, so it uses the standard library alone, and little of that.
"""

from __future__ import annotations

import _sqlite3 as sqlite3  # the package adds only date adapters, and a twelfth to a lookup
import os

from e1tui import TYPE_CHECKING
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.store import stored_names
from e1tui.text.strings import name_key, safe

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from e1tui.index.lookup.by_id import Answer

FORMAT = 2
_FIELDS = ("topic", "date", "curator", "at", "verdict", "section")
_VerdictKey = tuple[str, str, str]  # a topic, a date and the key of a candidate


def store_path(root: str) -> str:
    folder = os.environ.get("E1TUI_STATE_DIR") or os.path.join(root, ".e1tui")
    return os.path.abspath(os.path.join(folder, "decisions.sqlite"))


def connect(path: str) -> sqlite3.Connection:
    """A connection to a store that exists. It never creates one."""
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


def known_docs(connection: sqlite3.Connection) -> dict[str, tuple[str, str, str]]:
    """The root, the path and the marks of the doc behind each name. Format 1 has none."""
    if connection.execute("PRAGMA user_version").fetchone()[0] < 2:
        return {}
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


def decided(
    root: str, aliases: list[str], answers: Sequence[Answer] = ()
) -> dict[str, list[dict[str, str | None]]]:
    """The verdicts on each alias (an id, a URL or a title's `name_key`), newest first.

    With the lookup's answer for each alias, also those on what a release has read differently.
    """
    path = store_path(root)
    if not os.path.exists(path):
        return {}
    try:
        connection = connect(path)
        try:
            connection.execute("BEGIN")
            if not format_of(connection, path):
                return {}
            found = _by_alias(connection, aliases)
            for alias, answer in zip(aliases, answers, strict=False):
                if answer["title"]:
                    find = _by_cut_identifier if answer["id"] else _by_place
                    found[alias].update(find(connection, answer))
            topics = _topics(connection, path, root) if any(found.values()) else {}
            made = {alias: _verdicts(connection, own, topics) for alias, own in found.items()}
            return {alias: verdicts for alias, verdicts in made.items() if verdicts}
        finally:
            connection.close()
    except sqlite3.Error as error:
        raise failure(path, error) from error


def _by_alias(connection: sqlite3.Connection, aliases: list[str]) -> dict[str, set[_VerdictKey]]:
    query = "SELECT topic, date, key FROM aliases WHERE alias = ?"
    found = {alias: set(connection.execute(query, (alias,))) for alias in aliases}
    stored = [alias for (alias,) in connection.execute(stored_names.renamable(aliases))]
    for old, alias in stored_names.renamed(stored, found).items():
        found[alias].update(connection.execute(query, (old,)))
    return found


def _by_cut_identifier(connection: sqlite3.Connection, answer: Answer) -> list[_VerdictKey]:
    """The verdicts under the answer's title whose id or link is the answer's, cut short."""
    rows = connection.execute(
        "SELECT topic, date, key, other.alias FROM aliases AS titled"
        " JOIN aliases AS other USING (topic, date, key) WHERE titled.alias = ?",
        (name_key(answer["title"] or ""),),
    )
    return [row[:3] for row in rows if stored_names.any_cut_short(row[3:], [answer["id"] or ""])]


def _by_place(connection: sqlite3.Connection, answer: Answer) -> list[_VerdictKey]:
    """The verdicts on an item at the answer's newest mention that has much the same title."""
    query = """SELECT topic, date, json_extract(subject.value, '$.candidate.key'),
            json_extract(source.value, '$.item.title')
        FROM events, json_each(body, '$.subjects') AS subject,
            json_each(subject.value, '$.candidate.sources') AS source
        WHERE kind = 'decided' AND instr(body, ?1) AND json_extract(source.value, '$.path') = ?1
            AND json_extract(source.value, '$.item.line') = ?2"""
    return [
        row[:3]
        for mention in answer["mentions"][:1]
        for row in connection.execute(query, (safe(mention["path"]), mention["line"]))
        if stored_names.differ_by_omission(row[3], answer["title"] or "")
    ]


def _topics(connection: sqlite3.Connection, store: str, root: str) -> dict[str, str | None]:
    """The topic behind each name that has a doc; None if that is another knowledge base's."""
    here = from_store(store, root)
    return {
        name: os.path.splitext(os.path.basename(path))[0]
        if here in (its_root, os.path.dirname(path)) or is_gone(store, path)
        else None
        for name, (its_root, path, _) in known_docs(connection).items()
    }


def _verdicts(
    connection: sqlite3.Connection, keys: set[_VerdictKey], topics: dict[str, str | None]
) -> list[dict[str, str | None]]:
    query = f"SELECT {', '.join(_FIELDS)} FROM verdicts WHERE topic = ? AND date = ? AND key = ?"
    rows = [row for key in sorted(keys) for row in connection.execute(query, key)]
    named = [(topics.get(name, name), *rest) for name, *rest in rows]
    made = [dict(zip(_FIELDS, row, strict=True)) for row in named if row[0]]
    return sorted(made, key=lambda each: (each["date"], each["at"]), reverse=True)


def add_decisions(
    root: str, answers: list[Answer], warn: Callable[[str], None], topic: str | None = None
) -> None:
    """Give each of a lookup's answers its verdicts. A store that cannot be read only warns."""
    # The title is used only if there is no id, since two papers may share one.
    aliases = [answer["id"] or name_key(answer["title"] or answer["query"]) for answer in answers]
    try:
        decisions = decided(root, aliases, answers)
    except Failure as cause:
        warn(str(cause))
        decisions = {}
    for answer, alias in zip(answers, aliases, strict=True):
        made = decisions.get(alias, [])
        answer["decisions"] = [each for each in made if topic in (None, each["topic"])]
