"""The living docs as a lookup reads them, without the settings or the parser."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from e1tui.index.database import Database
from e1tui.index.stamps import stamp
from e1tui.kb.files import Unreadable
from e1tui.kb.living.presence import Hit, Searchable

if TYPE_CHECKING:
    from e1tui.kb.layout import KnowledgeBase
    from e1tui.kb.living.doc import LivingDoc


class DocTable(Searchable):
    """A doc's hits by id and by name. Each clause's are unpickled only when they are asked for."""

    def __init__(self, doc: LivingDoc) -> None:
        self.error = str(Unreadable(doc.path, doc.error)) if doc.error else None
        self.ids: dict[str, list[int]] = {}  # the clauses that have each
        self._names: dict[str, list[int]] = {}
        hits: dict[int, dict[tuple[str, str], list[Hit]]] = {}
        for clauses, keys, hits_of in (
            (self.ids, doc.body.ids, doc.id_hits),
            (self._names, doc.body.names, doc.name_hits),
        ):
            for key in keys:
                for hit in hits_of(key):
                    clauses.setdefault(key, []).append(hit.clause)
                    hits.setdefault(hit.clause, {}).setdefault((hit.match, key), []).append(hit)
        self._clauses = {clause: pickle.dumps(by_key) for clause, by_key in hits.items()}

    def id_hits(self, key: str) -> list[Hit]:
        return self._hits("id", key, self.ids.get(key, []))

    def name_hits(self, key: str) -> list[Hit]:
        return self._hits("name", key, self._names.get(key, []))

    def _hits(self, match: str, key: str, clauses: list[int]) -> list[Hit]:
        hits = []
        for clause in dict.fromkeys(clauses):
            hits += pickle.loads(self._clauses[clause])[match, key]
        return hits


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
    tables = {}
    for name in [topic] if topic else paths:
        doc_stamp = stamp(paths[name])
        tables[name] = database.get(f"table {name}", doc_stamp)
        if tables[name] is None:
            tables[name] = DocTable(read_doc(name))
            database.put(f"table {name}", tables[name], doc_stamp)
    return tables
