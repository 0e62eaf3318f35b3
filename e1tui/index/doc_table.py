"""The living docs as rows of the index, so that a lookup loads only the part that it asks for.

A doc's ids and names are spread over a fixed number of rows, its shards, and each clause has a row.
Every shard exists and has a checksum, so a damaged index cannot pass for "not in the doc". Rows are
marshalled, since that needs no import. With one row for the whole doc, a lookup takes two thirds
longer; with one for each id and name, a batch of 1,000 takes a sixth longer.
"""

from __future__ import annotations

import marshal
import zlib
from collections.abc import Callable
from functools import lru_cache

from e1tui import TYPE_CHECKING
from e1tui.index.database import Database
from e1tui.index.stamps import stamp
from e1tui.kb.files import Unreadable
from e1tui.kb.living.matching import Searchable
from e1tui.kb.living.presence import Hit

if TYPE_CHECKING:
    from typing import Any

    from e1tui.kb.layout import KnowledgeBase
    from e1tui.kb.living.doc import LivingDoc

_SHARDS = 64
_OWN_FIELDS = Hit._fields.index("section")  # the fields from here on are those of the clause


class DocTable(Searchable):
    """One doc as it is now. If the index lacks one of its rows, all are made anew and stored."""

    def __init__(
        self, database: Database, topic: str, path: str, read_doc: Callable[[str], LivingDoc]
    ) -> None:
        self._database, self._topic, self._read_doc = database, topic, read_doc
        self._stamp = stamp(path)
        self._rows: dict[str, Any] = {}
        self.error = None
        # A marshalled row cannot hold a message, so the doc itself is asked for the reason.
        if self._value("is_unreadable") and (doc := read_doc(topic)).error:
            self.error = str(Unreadable(doc.path, doc.error))

    def ids(self) -> list[str]:
        return list(self._value("ids"))

    def titles(self) -> list[str]:
        """The titles of the entries."""
        return list(self._value("titles"))

    def id_hits(self, key: str) -> list[Hit]:
        return self._hits(f"id {key}")

    def name_hits(self, key: str) -> list[Hit]:
        return self._hits(f"name {key}")

    def _hits(self, key: str) -> list[Hit]:
        rows = self._rows
        found = self._value(_shard(key)).get(key)
        if not found:
            return []
        clauses = [self._value(f"clause {own[0]}") for own in found]
        if self._rows is not rows:  # made anew on the way, perhaps from a newer doc
            return self._hits(key)
        return [Hit(*own, *clause) for own, clause in zip(found, clauses, strict=True)]

    def _value(self, name: str) -> Any:
        if name not in self._rows:
            if stored := self._database.get(f"{self._topic}/{name}", self._stamp):
                self._rows[name] = marshal.loads(stored)
            else:
                self._rebuild()
        return self._rows.get(name)

    def _rebuild(self) -> None:
        self._rows = _rows_of(self._read_doc(self._topic))
        stored = {f"{self._topic}/{name}": marshal.dumps(row) for name, row in self._rows.items()}
        self._database.put(stored, self._stamp)


def load(
    database: Database,
    topic: str | None,
    open_kb: Callable[[], KnowledgeBase],
    read_doc: Callable[[str], LivingDoc],
) -> dict[str, DocTable]:
    """The table of that topic, or of each. The two functions are called only if a doc changed."""
    paths = _doc_paths(database, open_kb)
    if not paths or topic not in (None, *paths):
        open_kb().topic(topic)  # fails, with the choices
    chosen = [name for name in paths if topic in (None, name)]
    return {name: DocTable(database, name, paths[name], read_doc) for name in chosen}


def _doc_paths(database: Database, open_kb: Callable[[], KnowledgeBase]) -> dict[str, str]:
    """The path of each topic's doc, which is remembered until the docs' folder changes."""
    stored = database.get("docs")
    folder, known_stamp, paths = marshal.loads(stored) if stored else (None, None, {})
    if not paths or (folder and stamp(folder) != known_stamp):
        kb = open_kb()
        folder = None if kb.doc else str(kb.docs_folder)
        known_stamp = folder and stamp(folder)
        paths = {topic: str(path) for topic, path in kb.docs().items()}
        database.put({"docs": marshal.dumps((folder, known_stamp, paths))})
    return dict(paths)


def _rows_of(doc: LivingDoc) -> dict[str, Any]:
    rows: dict[str, Any] = {f"shard {number}": {} for number in range(_SHARDS)}
    rows["is_unreadable"] = bool(doc.error)
    rows["ids"], rows["titles"] = list(doc.body.ids), list(doc.names)
    hits = {f"id {key}": doc.id_hits(key) for key in doc.body.ids}
    hits |= {f"name {key}": doc.name_hits(key) for key in doc.body.names}
    for key, found in hits.items():
        rows[_shard(key)][key] = [hit[:_OWN_FIELDS] for hit in found]
        rows |= {f"clause {hit.clause}": hit[_OWN_FIELDS:] for hit in found}
    return rows


@lru_cache(maxsize=16)  # each doc is asked for the same keys in turn
def _shard(key: str) -> str:
    return f"shard {zlib.crc32(key.encode(errors='replace')) % _SHARDS}"
