"""Is this paper anchored, and where? By identifier or by name, for every topic.

Loading the settings and the readers takes many times as long as a lookup in a current index. So the
steps that need them import them, and are skipped when there is nothing to read. Modules on
this path that define records do without `from __future__ import annotations`, since compiling their
fields' annotations would add a twentieth.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from e1tui.errors import Failure
from e1tui.index import doc_table
from e1tui.index.database import CacheFile, Database, Depth
from e1tui.index.doc_table import DocTable
from e1tui.index.lookup import by_id
from e1tui.index.lookup.by_id import Answer
from e1tui.index.stamps import index_path, is_listed
from e1tui.kb.location import Location
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.names import key_of
from e1tui.text.strings import safe

if TYPE_CHECKING:
    from e1tui.index.arxiv import ArxivPaper
    from e1tui.index.index import Index

_ANNOUNCED_FILES = 3000  # reading more than these takes over a second


def look_up(
    location: Location,
    queries: Sequence[str],
    topic: str | None = None,
    warn: Callable[[str], None] | None = None,
    text: str = "",
    announce: Callable[[str], None] | None = None,
) -> list[Answer]:
    """One answer for each query, then one for each id and each of the docs' names in `text`.

    `warn` hears of whatever could not be read, and `announce` of a long wait before it begins.
    """
    lookup = _Lookup(location, announce)
    answers, warnings = lookup.file.using(
        lambda database: lookup.run(database, queries, topic, text)
    )
    if warn:
        for warning in warnings:
            warn(warning)
    return answers


def in_parts(answers: list[Answer]) -> list[Answer]:
    """The answers, with a sentence's ids and names. One without an id may be a title, and stays."""
    shown = []
    for answer in answers:
        parts = answer.get("parts", [])
        shown += parts if parts and ids.scan(answer["query"]) else [answer, *parts]
    return shown


def _may_be_sentence(query: str, identifier: str | None, tables: Mapping[str, DocTable]) -> bool:
    """Whether a query is neither a bare id nor a name that a doc has."""
    if identifier:
        rest = "" if query == identifier else ids.without(query).lower().replace("arxiv", "")
        return any(map(str.isalpha, rest))
    return not any(table.name_hits(key_of(query)) for table in tables.values())


class _Lookup:
    def __init__(self, location: Location, announce: Callable[[str], None] | None) -> None:
        self.location, self._announce = location, announce
        self.file = CacheFile(index_path(location))

    @cached_property
    def index(self) -> Index:
        """The way to the settings and the parsed docs."""
        from e1tui.index.index import Index
        from e1tui.kb.layout import KnowledgeBase

        return Index(KnowledgeBase.at(self.location), self.file)

    def run(
        self, database: Database, asked: Sequence[str], topic: str | None, text: str
    ) -> tuple[list[Answer], list[str]]:
        """The answers and the warnings."""
        tables = doc_table.load(
            database, topic, lambda: self.index.kb, lambda name: self.index.doc(name)
        )
        warnings = [table.error for table in tables.values() if table.error]
        self._catch_up(database)
        queries = [*asked, *self._queries_in(text, tables, is_typed=text in asked)]
        # An argument that is not UTF-8 has lone surrogates, which SQLite refuses.
        parsed = {query: ids.parse(safe(query)) for query in queries}
        parts = {}  # of the queries that are sentences with ids or names
        for query in asked:
            if _may_be_sentence(safe(query), parsed[query], tables):
                parts[query] = self._queries_in(query, tables, is_typed=True)
                parsed |= {part: ids.parse(part) for part in parts[query]}
        identifiers = list(filter(None, parsed.values()))
        named = {}
        if names := [query for query, identifier in parsed.items() if not identifier]:
            from e1tui.index.lookup import by_name

            named = by_name.NameSearch(database, self.index, tables).answers(names)
            identifiers += [answer["id"] for answer in named.values() if answer["id"]]
        papers = self._papers(database, identifiers, warnings.append)
        read_titles = partial(self._read, database, Depth.TITLES)
        answered = by_id.answers(database, tables, identifiers, papers, read_titles)
        for of_name in named.values():
            if of_name["id"]:
                by_name.join(database, of_name, answered[of_name["id"]])

        def answer(query: str) -> Answer:
            identifier = parsed[query]
            whole: Answer = {**(answered[identifier] if identifier else named[query])}
            whole["query"] = query
            inner = [answer(part) for part in parts.get(query, ()) if part not in parts]
            # A known title needs no answers for its words, nor an id for its own name.
            is_title = whole["title"] and inner and not ids.scan(query)
            has_others = any(not whole["id"] or part["id"] != whole["id"] for part in inner)
            if has_others and not is_title:
                whole["parts"] = inner
            return whole

        return list(map(answer, queries)), warnings

    def _catch_up(self, database: Database) -> None:
        """Read every new note and card for its identifiers."""
        if is_listed(database, self.location.root) and not database.unread("note", "card"):
            return
        from e1tui.index import listing

        listing.refresh(database, self.index.kb)
        unread = database.unread("note", "card")
        if self._announce and database.path and len(unread) > _ANNOUNCED_FILES:
            self._announce(
                tr("indexing {count:,} files; later lookups are quick", count=len(unread))
            )
        self._read(database, Depth.IDENTIFIERS, unread)

    def _read(self, database: Database, depth: Depth, files: list[int]) -> None:
        from e1tui.index import reading

        reading.read(database, self.index.kb, files, depth)

    def _queries_in(self, text: str, topics: Iterable[str], is_typed: bool) -> list[str]:
        if not text:
            return []
        from e1tui.index.lookup.by_name import queries_in

        return queries_in(safe(text), map(self.index.doc, topics), is_typed)

    def _papers(
        self, database: Database, identifiers: list[str], warn: Callable[[str], None]
    ) -> Mapping[str, ArxivPaper]:
        """What arXiv says of these and of other ids, if it may be asked."""
        is_online = doc_table.doc_paths(database, lambda: self.index.kb).is_online
        if not ((is_online or self.location.online) and self.index.arxiv):
            return {}
        try:
            self.index.arxiv.ask(identifiers)
        except Failure as failure:
            warn(str(failure))
        return self.index.arxiv.known()
