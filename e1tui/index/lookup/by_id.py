"""Answers for identifiers, from the index alone."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import itemgetter

from e1tui import TYPE_CHECKING
from e1tui.index.changes import recent_since
from e1tui.index.database import Damaged, Database
from e1tui.index.doc_table import DocTable
from e1tui.kb.living.presence import Presence
from e1tui.text import ids

if TYPE_CHECKING:
    from e1tui.index.lookup.model import Answer, ArxivJson, CardJson, DocJson, HitJson, MentionJson

MOST_MENTIONS = 20
# With more unknown ids than this, all known ids are loaded at once. Asking for each neighbour would
# add a tenth to a batch of 1,000.
_WORTH_SIFTING = 50

# With LEFT JOIN, a file whose row was lost shows as having no path. `gather` sorts the mentions and
# cuts them off, since SQLite's sorter would add a tenth to a batch.
_MENTIONS = f"""
SELECT file, coalesce(path, x''), line, mentions.moment, untitled, CASE WHEN NOT untitled THEN (
    SELECT group_concat(title, char(10)) FROM titles
    WHERE titles.file = mentions.file AND titles.id = mentions.id) END
FROM mentions LEFT JOIN files ON files.id = file
WHERE mentions.id = ?1 AND (path NOT NULL OR file NOT IN gone) AND mentions.moment >= coalesce((
    SELECT moment FROM mentions WHERE id = ?1 AND file NOT IN gone
    ORDER BY moment DESC LIMIT 1 OFFSET {MOST_MENTIONS - 1}), '')
"""
_PATH, _MOMENT = itemgetter(1), itemgetter(3)
_CARDS = """
SELECT cards.id, path, number, class, title FROM cards LEFT JOIN files ON files.id = file
WHERE cards.id IN ({}) AND (path NOT NULL OR file NOT IN gone)
ORDER BY number IS NULL, number, path
"""


class IdSources:
    """What the cards and the notes say of one identifier."""

    def __init__(self) -> None:
        self.card: CardJson | None = None
        self.mentions: list[MentionJson] = []
        self.titles: list[str] = []
        self.arxiv: ArxivJson | None = None
        self.unparsed: tuple[int, bytes] | None = None  # the next note that may hold a title


def gather(database: Database, identifiers: Iterable[str]) -> dict[str, IdSources]:
    """The card, the mentions and the titles of each identifier.

    Titles come from its card and from recent notes; failing those, from the newest note about it.
    """
    found = {identifier: IdSources() for identifier in identifiers}
    database.check_tallies(sorted(map(ids.same_page, found)))
    for identifier, path, number, main_class, title in database.rows_among(_CARDS, found):
        if (sources := found[identifier]).card is None:
            sources.card = {"path": _path(path), "number": number, "class": main_class}
            sources.titles += [title] if title else []
    recent = recent_since(database)
    for identifier in sorted(found):  # in the index's order, so that each page is read once
        sources = found[identifier]
        by_path = sorted(database.rows(_MENTIONS, ids.same_page(identifier)), key=_PATH)
        rows = sorted(by_path, key=_MOMENT, reverse=True)[:MOST_MENTIONS]
        sources.mentions = [{"path": _path(row[1]), "line": row[2]} for row in rows]
        for file, path, _, moment, untitled, titles in rows:
            if sources.titles and moment < recent:
                break
            if untitled:
                sources.unparsed = (file, path)
                break
            sources.titles += titles.split("\n") if titles else []
    return found


@lru_cache(maxsize=8192)  # the ids of a batch share their notes
def _path(stored: bytes | None) -> str:
    if not stored:
        raise Damaged("the row of a file is lost")
    return os.fsdecode(stored)


def answers(
    database: Database, tables: Mapping[str, DocTable], found: Mapping[str, IdSources]
) -> dict[str, Answer]:
    """The answer for each identifier, with the identifier itself as its query."""
    answered: dict[str, Answer] = {}
    unknown = []
    for identifier, sources in found.items():
        titles = list(dict.fromkeys(sources.titles))
        own, urls = ((), [identifier]) if ids.kind(identifier) == "url" else ([identifier], ())
        docs = [doc_json(name, table.presence(own, titles, urls)) for name, table in tables.items()]
        answered[identifier] = {
            "query": identifier,
            "id": identifier,
            "title": titles[0] if titles else None,
            "docs": docs,
            "card": sources.card,
            "mentions": sources.mentions,
            "near": [],
            "similar": [],
        }
        if sources.arxiv:
            answered[identifier]["arxiv"] = sources.arxiv
        if not (sources.card or sources.mentions or any(doc["hits"] for doc in docs)):
            unknown.append(identifier)
    for identifier, near in _near(database, tables, unknown).items():
        answered[identifier]["near"] = near
    return answered


def doc_json(topic: str, presence: Presence) -> DocJson:
    hits: list[HitJson] = [
        {"section": hit.section, "line": hit.line, "text": hit.text, "match": hit.match}
        for hit in presence.hits
    ]
    return {"topic": topic, "status": presence.status, "adjacent": presence.adjacent, "hits": hits}


def has_entry(doc: DocJson) -> bool:
    return doc["status"] in ("anchored", "provisional")


def _near(
    database: Database, tables: Mapping[str, DocTable], unknown: list[str]
) -> dict[str, list[str]]:
    """The known ids one digit away from each: those in a doc first, then those with a card."""
    if not unknown:
        return {}
    in_docs = {identifier for table in tables.values() for identifier in table.ids()}
    neighbours = {identifier: ids.neighbours(identifier) for identifier in unknown}
    if len(unknown) > _WORTH_SIFTING:
        [(seen,)] = database.rows("SELECT coalesce(group_concat(id, ' '), '') FROM seen")
        sift = in_docs.union(seen.split()).intersection
        neighbours = {identifier: [*sift(each)] for identifier, each in neighbours.items()}
    wanted = sorted(set().union(*neighbours.values()))
    rank: dict[str, int] = {}
    for level, table in ((2, "mentions"), (1, "cards")):
        query = (
            f"SELECT DISTINCT {table}.id FROM {table} CROSS JOIN files ON files.id = file "
            f"WHERE {table}.id IN ({{}})"
        )
        rank |= {known: level for (known,) in database.rows_among(query, wanted)}
    rank |= dict.fromkeys(in_docs, 0)
    return {
        identifier: sorted(rank.keys() & others, key=lambda one: (rank[one], one))
        for identifier, others in neighbours.items()
    }
