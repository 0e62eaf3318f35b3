"""The living docs as a lookup reads them, without the settings or the parser."""

import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from e1tui.index.database import Database
from e1tui.index.stamps import stamp
from e1tui.kb.files import Unreadable
from e1tui.kb.living.presence import Hit, Searchable

if TYPE_CHECKING:
    from e1tui.kb.layout import KnowledgeBase
    from e1tui.kb.living.doc import LivingDoc

_Key = tuple[str, str]  # `id` or `name`, and the key of one
_SHARDS = 64


class DocTable(Searchable):
    """One doc as it is now, in many small rows, so that a lookup loads only what it asks for.

    The keys are spread over shards, which give the clauses of each key. The hits of each
    clause have a row too.
    """

    def __init__(
        self, database: Database, topic: str, path: str, read_doc: Callable[[str], "LivingDoc"]
    ) -> None:
        self._database, self._topic, self._read_doc = database, topic, read_doc
        self._stamp = stamp(path)
        self._loaded: dict[str, Any] = {}
        [self.error] = self._row("table")

    def id_hits(self, key: str) -> list[Hit]:
        return self._hits(("id", key))

    def name_hits(self, key: str) -> list[Hit]:
        return self._hits(("name", key))

    def ids_among(self, wanted: set[str]) -> set[str]:
        return wanted.intersection(self._row("ids").split("\n"))

    def _hits(self, key: _Key) -> list[Hit]:
        hits = []
        for clause in self._row(_shard_of(key[1])).get(key, ()):
            hits += self._row(f"clause {clause}").get(key, ())
        return hits

    def _row(self, name: str) -> Any:
        if name not in self._loaded:
            if (row := self._database.get(f"{name} {self._topic}", self._stamp)) is None:
                # It was never stored, or it is lost, or another program has stored a newer doc.
                self._store(self._read_doc(self._topic))
                return self._loaded.get(name, {})
            self._loaded[name] = row
        return self._loaded[name]

    def _store(self, doc: "LivingDoc") -> None:
        rows: dict[str, Any] = {f"shard {number}": {} for number in range(_SHARDS)}
        for keys, hits_of in ((doc.body.ids, doc.id_hits), (doc.body.names, doc.name_hits)):
            for key in keys:
                for hit in hits_of(key):
                    of_clause = rows.setdefault(f"clause {hit.clause}", {})
                    if (hit.match, key) not in of_clause:
                        rows[_shard_of(key)].setdefault((hit.match, key), []).append(hit.clause)
                    of_clause.setdefault((hit.match, key), []).append(hit)
        rows["ids"] = "\n".join(doc.body.ids)  # an unknown id has neighbours in every shard
        rows["table"] = [doc.error and str(Unreadable(doc.path, doc.error))]
        with self._database.writing():
            for name, row in rows.items():
                self._database.put(f"{name} {self._topic}", row, self._stamp)
        self._loaded = rows


def _shard_of(key: str) -> str:
    return f"shard {zlib.crc32(key.encode(errors='replace')) % _SHARDS}"


class DocPaths(NamedTuple):
    """What a lookup needs of the settings, which are slow to load."""

    by_topic: dict[str, str]
    folder: str  # empty if `--doc` names the only one
    folder_stamp: str
    is_online: bool


def doc_paths(database: Database, open_kb: Callable[[], "KnowledgeBase"]) -> DocPaths:
    """Where the docs are. That is remembered until their folder changes."""
    paths: DocPaths | None = database.get("docs")
    if paths is None or stamp(paths.folder) != paths.folder_stamp:
        kb = open_kb()
        folder = "" if kb.doc else str(kb.docs_folder)
        folder_stamp = stamp(folder)
        by_topic = {topic: str(path) for topic, path in kb.docs().items()}
        paths = DocPaths(by_topic, folder, folder_stamp, kb.settings.arxiv.online)
        database.put("docs", paths)
    return paths


def load(
    database: Database,
    topic: str | None,
    open_kb: Callable[[], "KnowledgeBase"],
    read_doc: Callable[[str], "LivingDoc"],
) -> dict[str, DocTable]:
    """The table of that topic, or of each. The two functions are called only if a doc changed."""
    paths = doc_paths(database, open_kb).by_topic
    if not paths or topic not in (None, *paths):
        open_kb().topic(topic)  # fails, with the choices
    chosen = [topic] if topic else paths
    return {name: DocTable(database, name, paths[name], read_doc) for name in chosen}
