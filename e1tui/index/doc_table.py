"""The living docs as a lookup reads them, without the settings or the parser."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from e1tui.index.database import Database
from e1tui.index.stamps import stamp
from e1tui.kb.files import Unreadable
from e1tui.kb.living.presence import Hit, Searchable

if TYPE_CHECKING:
    from e1tui.kb.layout import KnowledgeBase
    from e1tui.kb.living.doc import LivingDoc

_Clauses = dict[str, list[int]]  # the places of the clauses that have each key
_Table = tuple[str | None, _Clauses, _Clauses]  # why the doc cannot be read, its ids, its names


class DocTable(Searchable):
    """One doc as it is now. One row of the index says which clauses have each id and each name.

    The hits of each clause have a row of their own, so that a lookup loads only those it asks for.
    """

    def __init__(
        self, database: Database, topic: str, path: str, read_doc: Callable[[str], LivingDoc]
    ) -> None:
        self._database, self._topic, self._read_doc = database, topic, read_doc
        self._stamp = stamp(path)
        table: _Table | None = database.get(f"table {topic}", self._stamp)
        self.error, self.ids, self._names = table or self._store(read_doc(topic))

    def id_hits(self, key: str) -> list[Hit]:
        return self._hits("id", key, self.ids.get(key, ()))

    def name_hits(self, key: str) -> list[Hit]:
        return self._hits("name", key, self._names.get(key, ()))

    def _hits(self, match: str, key: str, clauses: Iterable[int]) -> list[Hit]:
        hits = []
        for clause in dict.fromkeys(clauses):
            stored = self._database.get(f"clause {clause} {self._topic}", self._stamp)
            if stored is None:  # it is lost, or another program has stored a newer doc
                doc = self._read_doc(self._topic)
                return doc.id_hits(key) if match == "id" else doc.name_hits(key)
            hits += stored[match, key]
        return hits

    def _store(self, doc: LivingDoc) -> _Table:
        by_id: _Clauses = {}
        by_name: _Clauses = {}
        hits: dict[int, dict[tuple[str, str], list[Hit]]] = {}
        for clauses, keys, hits_of in (
            (by_id, doc.body.ids, doc.id_hits),
            (by_name, doc.body.names, doc.name_hits),
        ):
            for key in keys:
                for hit in hits_of(key):
                    clauses.setdefault(key, []).append(hit.clause)
                    hits.setdefault(hit.clause, {}).setdefault((hit.match, key), []).append(hit)
        table = doc.error and str(Unreadable(doc.path, doc.error)), by_id, by_name
        with self._database.writing():
            self._database.put(f"table {self._topic}", table, self._stamp)
            for clause, by_key in hits.items():
                self._database.put(f"clause {clause} {self._topic}", by_key, self._stamp)
        return table


class DocPaths(NamedTuple):
    """What a lookup needs of the settings, which are slow to load."""

    by_topic: dict[str, str]
    folder: str  # empty if `--doc` names the only one
    folder_stamp: str
    is_online: bool


def doc_paths(database: Database, open_kb: Callable[[], KnowledgeBase]) -> DocPaths:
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
    open_kb: Callable[[], KnowledgeBase],
    read_doc: Callable[[str], LivingDoc],
) -> dict[str, DocTable]:
    """The table of that topic, or of each. The two functions are called only if a doc changed."""
    paths = doc_paths(database, open_kb).by_topic
    if not paths or topic not in (None, *paths):
        open_kb().topic(topic)  # fails, with the choices
    chosen = [topic] if topic else paths
    return {name: DocTable(database, name, paths[name], read_doc) for name in chosen}
