"""Brings a store of any earlier format, or an empty one, to today's.

Format 2 added the table `docs`. Format 3 has fields that earlier releases would take for damage,
and spells ids and links as they are read today: a publisher's link is a DOI, a link has no login
token, and `aliases` has all addresses of one page under their `same_page`.

Earlier releases also cut some ids and links short, and left code out of titles. Only its note can
tell what such an item is called today, so that is read again.
"""

from __future__ import annotations

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any

from e1tui.errors import Failure
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.location import Location
from e1tui.kb.notes.formats import note_text
from e1tui.kb.notes.model import Item
from e1tui.text import ids, links
from e1tui.text.names import short_name
from e1tui.text.strings import name_key

Record = dict[str, Any]  # a JSON object in an event

_FORMAT_1 = (
    """CREATE TABLE events (
        seq INTEGER PRIMARY KEY, topic TEXT NOT NULL, date TEXT NOT NULL, curator TEXT NOT NULL,
        at TEXT NOT NULL, kind TEXT NOT NULL, body TEXT NOT NULL)""",
    "CREATE INDEX events_by_evening ON events (topic, date, seq)",
    "CREATE INDEX events_by_kind ON events (topic, kind, date)",
    # These two repeat the log, so that no evening has to fold all the evenings before it.
    """CREATE TABLE verdicts (
        topic TEXT, date TEXT, key TEXT, curator TEXT NOT NULL, at TEXT NOT NULL,
        verdict TEXT NOT NULL, section TEXT, arxiv TEXT NOT NULL, seen TEXT NOT NULL, decision TEXT,
        PRIMARY KEY (topic, date, key))""",
    """CREATE TABLE aliases (
        topic TEXT, date TEXT, key TEXT, alias TEXT, PRIMARY KEY (topic, date, key, alias)
    ) WITHOUT ROWID""",
    "CREATE INDEX aliases_by_name ON aliases (alias)",
)
_FORMAT_2 = ("CREATE TABLE docs (name TEXT PRIMARY KEY, root BLOB, path BLOB, marks TEXT)",)


def upgrade(connection: sqlite3.Connection, old_format: int, store: str, root: str) -> None:
    """Call it inside a transaction. `root` has the notes of topics whose doc is not known."""
    for statements in (_FORMAT_1, _FORMAT_2)[old_format:]:
        for statement in statements:
            connection.execute(statement)
    roots = dict(connection.execute("SELECT name, root FROM docs"))
    for (topic,) in connection.execute("SELECT DISTINCT topic FROM events").fetchall():
        stored_root = os.path.join(os.path.dirname(store), os.fsdecode(roots.get(topic, root)))
        _Renaming(stored_root if os.path.isdir(stored_root) else root).run(connection, topic)
    connection.execute("PRAGMA user_version = 3")


class _Renaming:
    """Gives one topic's works, flags and entries the names that they have today."""

    def __init__(self, root: str) -> None:
        self._root = root
        # By an old name and an old title, what the item that had both is called today.
        self._reread: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._gained: dict[str, set[str]] = {}  # by the key of each candidate in the last record
        self._names_in = lru_cache(256)(self._scan)
        self._items_of = lru_cache(256)(self._parse)

    def run(self, connection: sqlite3.Connection, topic: str) -> None:
        def select(query: str) -> list[Any]:
            return connection.execute(query, (topic,)).fetchall()

        aliases = defaultdict(set)
        for date, key, alias in select("SELECT date, key, alias FROM aliases WHERE topic = ?"):
            aliases[date, key].update(_spellings([alias]))
        for table, column, condition in (
            ("events", "body", "kind IN ('decided', 'shaped', 'regrouped', 'flagged')"),
            ("verdicts", "decision", "decision NOT NULL"),
        ):
            query = f"SELECT rowid, date, {column} FROM {table} WHERE topic = ? AND {condition}"
            for row, date, body in select(f"{query} ORDER BY rowid"):
                update = f"UPDATE {table} SET {column} = ? WHERE rowid = ?"
                connection.execute(update, (self._renamed(body), row))
                for key, names in self._gained.items():
                    if (date, key) in aliases:
                        aliases[date, key] |= names
        connection.execute("DELETE FROM aliases WHERE topic = ?", (topic,))
        for (date, key), names in aliases.items():
            rows = [(topic, date, key, page) for page in set(map(ids.same_page, names))]
            connection.executemany("INSERT INTO aliases VALUES (?, ?, ?, ?)", rows)

    def _renamed(self, body: str) -> str:
        self._gained = {}
        try:
            record = json.loads(body, object_hook=self._rename)
        except (ValueError, KeyError, TypeError):
            return body  # whoever needs this record reports the damage
        return json.dumps(record, ensure_ascii=False, separators=(",", ":"))

    def _rename(self, record: Record) -> Record:
        """Called with each object of a record, the inner ones first."""
        if "item" in record:
            self._rename_source(record)
        elif "works" in record:
            self._gained[record["key"]] = set().union(*map(self._rename_work, record["works"]))
        elif "aliases" in record.get("flag", ()):
            flag = record["flag"]
            names = _spellings(flag["aliases"])
            gained = self._called_today(names, [flag.get("title", "")])
            flag["aliases"] = names + sorted(gained.difference(names))
        elif "names" in record and "line" not in record:  # an `OwnEntry`, and no item
            record["names"] = _spellings(record["names"])
        return record

    def _rename_work(self, work: Record) -> set[str]:
        """Gives its new aliases. An id that was cut short stays, since the doc may have that."""
        _respell(work)
        titles = [work["title"], *work.get("other_titles", ())]
        return self._called_today([*_identifiers(work), *map(name_key, titles)], titles)

    def _called_today(self, names: Iterable[str], titles: Iterable[str]) -> set[str]:
        return set().union(*(self._reread.get(pair, ()) for pair in product(names, titles)))

    def _rename_source(self, source: Record) -> None:
        stored = source["item"]
        _respell(stored)
        if not source["author"] or self._is_plainly_in(source["path"], stored):
            return
        for item in self._items_of(source["path"]):
            if _is_reading_of(stored, item):
                today = {*item.ids, *item.urls} or {name_key(item.title)}
                old_names = _identifiers(stored) or [name_key(stored["title"])]
                for name in old_names:
                    self._reread[name, stored["title"]] |= today
                if (today, item.title) != (set(old_names), stored["title"]):
                    stored.update(title=item.title, ids=item.ids, urls=item.links)
                return

    def _is_plainly_in(self, path: str, stored: Record) -> bool:
        """Whether the note still spells the item's id or link, and so need not be parsed."""
        names = _identifiers(stored)
        if not names:
            return False
        return ids.kind(names[0]) == "arxiv" or names[0] in self._names_in(path)

    def _scan(self, path: str) -> set[str]:
        with suppress(Failure):
            return {name for name, _, _ in ids.scan(note_text(Path(self._root, path)))}
        return set()

    def _parse(self, path: str) -> tuple[Item, ...]:
        from e1tui.kb.notes.read import read_note

        with suppress(Failure):  # the settings of another knowledge base may be at fault
            return read_note(KnowledgeBase.at(Location(self._root)), Path(self._root, path)).items
        return ()


def _read_today(name: str) -> str:
    """A stored id or link in today's normal form, which for a link may be an id."""
    if links.is_address(name):
        return ids.of_link(name) or links.public(name)
    return links.decoded(name) if ids.kind(name) == "doi" else name


def _spellings(names: Iterable[str]) -> list[str]:
    """The aliases as they are spelled today. A link that leads to an id gives both."""
    spellings = []
    for name in names:
        if links.is_address(name):
            spellings += [links.public(name), *ids.pages([name])]
        spellings.append(_read_today(name))
    return list(dict.fromkeys(spellings))


def _respell(work: Record) -> None:
    """Mend the ids and the links of a work or an item."""
    if "ids" in work:
        work["ids"] = list(map(_read_today, work["ids"]))
    if "urls" in work:
        work["urls"] = ids.distinct_links(work["urls"])
        for name in map(_read_today, work["urls"]):
            if not links.is_address(name):
                work.setdefault("ids", [name])


def _identifiers(work: Record) -> list[str]:
    return [*work.get("ids", ()), *ids.pages(work.get("urls", ()))]


def _is_reading_of(stored: Record, item: Item) -> bool:
    """Whether an earlier release would have stored that for this item of today."""
    old_names, names = _identifiers(stored), (*item.ids, *item.urls)
    if old_names and names and not any(_is_cut_short(*pair) for pair in product(old_names, names)):
        return False
    if item.line == stored["line"] and _differ_by_omission(stored["title"], item.title):
        return True
    has_same_name = name_key(short_name(stored["title"])) == name_key(short_name(item.title))
    return bool(old_names) and has_same_name  # its note may have gained lines above it


def _is_cut_short(name: str, other: str) -> bool:
    """Whether two ids or links are the same up to a sign at which one of them ends."""
    short, long = sorted((name, other), key=len)
    return long.startswith(short) and not long[len(short) :][:1].isalnum()


def _differ_by_omission(title: str, other: str) -> bool:
    """Whether one title is the other with some characters left out."""
    short, long = sorted((name_key(title), name_key(other)), key=len)
    rest = iter(long)
    return bool(short) and all(char in rest for char in short)
