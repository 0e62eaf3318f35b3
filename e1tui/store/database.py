"""The decisions on disk: an append-only log of events, and the verdicts that it comes to."""

from __future__ import annotations

import datetime as dt
import json
import os
import sqlite3
import stat
import threading
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from e1tui.errors import Failure, reason_of
from e1tui.messages import tr
from e1tui.store import history
from e1tui.store.events import EVENTS, INCREMENTS, LASTING, Decision, Event, Verdict
from e1tui.store.ownership import Owner
from e1tui.store.snapshots import Stored
from e1tui.text import ids

# Checking a larger store would delay opening; its damage is found when it is read or written.
_CHECKED_BYTES = 16 * 2**20

_Model = TypeVar("_Model", bound=Stored)


class LoggedEvent(NamedTuple):
    seq: int
    date: dt.date
    curator: str
    at: dt.datetime
    event: Event


class PastVerdict(NamedTuple):
    date: dt.date
    key: str
    verdict: Verdict
    arxiv: frozenset[str]
    seen: frozenset[str]  # the fingerprints of the sources that it was made on


class Store:
    """One living doc's part of the store. Nothing is created until something is written.

    Until then, a store of an earlier format is read through an upgraded copy in memory.
    """

    def __init__(self, root: Path, doc: Path) -> None:
        self.path = Path(history.store_path(str(root)))
        self._root = str(root)
        self._owner = Owner(self.path, root, doc)
        self.name = doc.stem  # what its events are stored under: its topic, unless it was renamed
        self._connection: sqlite3.Connection | None = None
        self._file: tuple[int, ...] | None = None  # the one that the connection has open
        self._is_registered = False  # whether this connection has tied the doc to that name
        self._upgraded: tuple[int, sqlite3.Connection] | None = None  # with the file's version
        self._rehearsal: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection, self._upgraded, self._is_registered = None, None, False

    def log(self, date: dt.date, after: int = 0) -> list[LoggedEvent]:
        """The events that the evening's state is made of, from after number `after`.

        They are its own, the `LASTING` ones of earlier evenings, and what later ones applied.
        """
        columns = "SELECT seq, date, curator, at, kind, body FROM events"
        rows = self._rows(
            f"{columns} WHERE topic = ?1 AND date = ?2 AND seq > ?3 UNION ALL "
            f"{columns} WHERE topic = ?1 AND kind IN {LASTING} AND seq > ?3"
            " AND (date < ?2 OR (date > ?2 AND kind = 'applied')) ORDER BY 1",
            str(date),
            after,
        )
        return [self._logged(*row) for row in rows]

    def holds(self, logged: LoggedEvent) -> bool:
        """False once the store has been moved away, or replaced by an older copy."""
        query = "SELECT at, kind FROM events WHERE topic = ? AND seq = ?"
        return (logged.at.isoformat(), logged.event.event) in self._rows(query, logged.seq)

    def latest(self, kind: str, before: dt.date) -> dict[dt.date, int]:
        """The number of the last event of a kind, for each evening before a date that has one."""
        rows = self._rows(
            "SELECT date, max(seq) FROM events WHERE topic = ? AND kind = ? AND date < ?"
            " GROUP BY 1",
            kind,
            str(before),
        )
        return {dt.date.fromisoformat(date): seq for date, seq in rows}

    def event(self, seq: int, model: type[_Model]) -> _Model:
        [(body,)] = self._rows("SELECT body FROM events WHERE topic = ? AND seq = ?", seq)
        return self._parsed(model, body)

    def stamp(self, before: dt.date) -> str:
        """Changes whenever an earlier evening does."""
        last = "SELECT max(seq) FROM events WHERE topic = ? AND date < ?"
        return str(self._rows(f"SELECT seq, at FROM events WHERE seq = ({last})", str(before)))

    def last_flag_number(self) -> int:
        """The highest flag number so far. Numbers are never reused, not even after an undo."""
        rows = self._rows(
            "SELECT max(CAST(substr(json_extract(body, '$.flag.id'), 2) AS INTEGER)) FROM events"
            " WHERE topic = ? AND kind = 'flagged' AND json_extract(body, '$.flag.id') LIKE 'F%'"
        )
        return (rows[0][0] or 0) if rows else 0

    def receipts(self, doc_digest: str) -> frozenset[str]:
        """The receipts of what went into the doc, and was not taken back by restoring the doc."""
        rows = self._rows(
            "SELECT json_extract(body, '$.before', '$.digest', '$.receipts', '$.with_entries')"
            " FROM events WHERE topic = ? AND kind IN ('applied', 'exported') ORDER BY seq"
        )
        exported: list[str] = []
        applied: dict[str, list[str]] = {}  # by the digest of the doc before, in order

        def restore(digest: str | None) -> None:
            while digest in applied:
                applied.popitem()

        for before, after, receipts, with_entries in (json.loads(row) for (row,) in rows):
            exported += with_entries or ()
            if before:
                restore(before)
                applied[before] = receipts or []
                restore(after)
        restore(doc_digest)
        return frozenset(exported).union(*applied.values())

    def past(self, aliases: Set[str], before: dt.date) -> dict[str, list[PastVerdict]]:
        """The earlier evenings' verdicts on each alias."""
        pages = {alias: ids.same_page(alias) for alias in aliases}
        rows = self._rows(
            "SELECT alias, date, key, verdict, arxiv, seen FROM aliases INDEXED BY aliases_by_name"
            " CROSS JOIN verdicts USING (topic, date, key)"
            " WHERE alias IN (SELECT value FROM json_each(?2)) AND topic = ?1 AND date < ?3",
            json.dumps(list(pages.values())),
            str(before),
        )
        verdicts: dict[str, list[PastVerdict]] = {}
        for page, date, key, verdict, arxiv, seen in rows:
            sets = frozenset(arxiv.split()), frozenset(seen.split())
            past = PastVerdict(dt.date.fromisoformat(date), key, verdict, *sets)
            verdicts.setdefault(page, []).append(past)
        return {alias: verdicts[page] for alias, page in pages.items() if page in verdicts}

    def increments(self, date: dt.date) -> list[str]:
        """The arXiv ids of each of an evening's increments."""
        query = "SELECT arxiv FROM verdicts WHERE topic = ? AND date = ? AND decision IS NOT NULL"
        return [arxiv for (arxiv,) in self._rows(query, str(date))]

    def standing(
        self, before: dt.date, is_anchored: Callable[[str], bool]
    ) -> list[tuple[dt.date, Decision]]:
        """The earlier evenings' increments, oldest first.

        Years of them would be slow to read, so those are left out that ask for no more than one
        paper's entry, if its arXiv id `is_anchored`.
        """
        rows = self._rows(
            "SELECT date, decision, arxiv,"
            "  json_array_length(decision, '$.subject.candidate.works') = 1"
            "  AND NOT instr(decision, '\"revises\":')"
            " FROM verdicts WHERE topic = ?1 AND date < ?2"
            " AND decision IS NOT NULL AND (date, key) IN ("
            "  SELECT max(date), key FROM verdicts WHERE topic = ?1 AND date < ?2 GROUP BY key)"
            " ORDER BY date, at, rowid",
            str(before),
        )
        return [
            (dt.date.fromisoformat(date), self._parsed(Decision, body))
            for date, body, arxiv, is_plain in rows
            if not (is_plain and arxiv and is_anchored(arxiv))
        ]

    def strays(self) -> set[str]:
        """The names that have decisions, but no doc that the store can find."""
        with self._lock, self._as_failure():
            connection = self._for_reading()
            return self._owner.strays(connection) if connection else set()

    def rehearse(self) -> None:
        """From now on, work on a copy in memory, and leave the file alone."""
        with self._lock, self._as_failure():
            self._rehearsal = history.upgraded_copy(self._for_reading(), str(self.path), self._root)
            self.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Shut out other writers. When the outermost block ends, all is on disk or nothing is."""
        with self._lock, self._as_failure():
            if self._is_writing:
                yield
                return
            if not self._rehearsal:
                _create_if_missing(self.path)
            self._close_if_replaced()
            connection = self._connect()
            connection.execute("BEGIN IMMEDIATE")
            try:
                history.upgrade(connection, str(self.path), self._root)
                if not self._is_registered:
                    self.name = self._owner.register(connection)
                    self._is_registered = True
                yield
                connection.execute("COMMIT")
            except BaseException:
                if self._rehearsal:
                    connection.rollback()
                self.close()
                raise

    @property
    def _is_writing(self) -> bool:
        connection = self._rehearsal or self._connection
        return connection is not None and connection.in_transaction

    def append(self, date: dt.date, curator: str, event: Event) -> LoggedEvent:
        now = dt.datetime.now().astimezone().replace(microsecond=0)
        body = event.model_dump_json(exclude_defaults=True)
        cursor = self._connect().execute(
            "INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            (self.name, str(date), curator, now.isoformat(), event.event, body),
        )
        return LoggedEvent(cursor.lastrowid or 0, date, curator, now, event)

    def settle(self, date: dt.date, key: str, decision: Decision | None) -> None:
        """Update the `verdicts` and `aliases` tables for one candidate."""
        run = self._connect().execute
        place = (self.name, str(date), key)
        for table in ("verdicts", "aliases"):
            run(f"DELETE FROM {table} WHERE topic = ? AND date = ? AND key = ?", place)
        if decision is None or decision.verdict is None:
            return
        candidate, section = decision.candidate, decision.shape.section
        is_increment = decision.verdict in INCREMENTS
        values = (
            decision.curator,
            decision.at.isoformat() if decision.at else "",
            decision.verdict,
            section.heading if section and is_increment else None,
            " ".join(work.arxiv for work in candidate.works if work.arxiv),
            " ".join(source.fingerprint for source in candidate.sources),
            decision.model_dump_json(exclude_defaults=True) if is_increment else None,
        )
        run("INSERT INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*place, *values))
        for alias in set(map(ids.same_page, candidate.aliases)):
            run("INSERT INTO aliases VALUES (?, ?, ?, ?)", (*place, alias))

    def _rows(self, query: str, *values: object) -> Sequence[Any]:
        """The rows of a query whose first parameter is the topic. A missing store has none."""
        with self._lock, self._as_failure():
            connection = self._for_reading()
            if connection is None:
                return []
            if not self._is_registered:
                self.name = self._owner.name(connection)
            return connection.execute(query, (self.name, *values)).fetchall()

    def _for_reading(self) -> sqlite3.Connection | None:
        """The store in today's format, or None if there is none yet."""
        if self._rehearsal or self._is_writing:
            return self._connect()
        self._close_if_replaced()
        if not self.path.exists():
            return None
        connection = self._connect()
        stored_format = history.format_of(connection, str(self.path))
        if stored_format in (0, history.FORMAT):
            return connection if stored_format else None
        [version] = connection.execute("PRAGMA data_version").fetchone()
        if self._upgraded is None or self._upgraded[0] != version:
            self._upgraded = version, history.upgraded_copy(connection, str(self.path), self._root)
        return self._upgraded[1]

    def _close_if_replaced(self) -> None:
        """Call it between transactions. During one, SQLite itself notices that the file is gone."""
        if self._connection and self._file != _identity(self.path):
            self.close()

    def _connect(self) -> sqlite3.Connection:
        if self._rehearsal:
            return self._rehearsal
        if self._connection is None:
            self._file = _identity(self.path)
            connection = history.connect(str(self.path))
            if self.path.stat().st_size < _CHECKED_BYTES:
                [(finding,)] = connection.execute("PRAGMA quick_check(1)").fetchall()
                if finding != "ok":
                    raise history.damaged(str(self.path), finding.splitlines()[-1])
            self._connection = connection
        return self._connection

    @contextmanager
    def _as_failure(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise history.failure(str(self.path), error) from error

    def _logged(
        self, seq: int, date: str, curator: str, written: str, kind: str, body: str
    ) -> LoggedEvent:
        try:
            day, time = dt.date.fromisoformat(date), dt.datetime.fromisoformat(written)
            model = EVENTS[kind]
        except (KeyError, ValueError) as error:
            raise history.damaged(
                str(self.path), tr("event {seq} cannot be read", seq=seq)
            ) from error
        return LoggedEvent(seq, day, curator, time, self._parsed(model, body))

    def _parsed(self, model: type[_Model], body: str) -> _Model:
        try:
            return model.model_validate_json(body)
        except ValidationError as error:
            raise history.damaged(str(self.path), tr("a record cannot be read")) from error


def _identity(path: Path) -> tuple[int, ...] | None:
    """Which file this is, and whether it is writable: a read-only connection stays read-only."""
    with suppress(FileNotFoundError):
        facts = path.stat()
        return facts.st_dev, facts.st_ino, os.access(path, os.W_OK)
    return None


def _create_if_missing(path: Path) -> None:
    if path.exists():
        return
    folder, ignored = path.parent, path.with_name(".gitignore")
    try:
        if not folder.is_dir():
            folder.mkdir(parents=True, exist_ok=True)
            _share(folder)
        # An empty .gitignore is what a full disk or a crash left of an earlier try.
        if all(file == ignored and not file.stat().st_size for file in folder.iterdir()):
            ignored.write_text("*\n")
        with suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o666))
            _share(path)
    except OSError as error:
        raise Failure(
            tr(
                "not saved: cannot create {path}: {reason}. "
                "Make room or allow writing there, or set E1TUI_STATE_DIR",
                path=path,
                reason=reason_of(error),
            )
        ) from error


def _share(path: Path) -> None:
    """Copy the group and the permissions of the folder above, but not world-write from /tmp."""
    above = path.parent.stat()
    mode = above.st_mode & (0o775 if above.st_mode & stat.S_ISVTX else 0o777)
    with suppress(PermissionError):
        os.chown(path, -1, above.st_gid)
    with suppress(PermissionError):
        # With setgid, other curators can roll back the journal that one curator's crash leaves.
        path.chmod(mode | stat.S_ISGID | 0o700 if path.is_dir() else mode & 0o666)
