"""Is this paper anchored, and where? By identifier or by name, for every topic.

Loading the settings and the readers takes many times as long as a lookup in a current index. So the
steps that need them import them, and are skipped when there is nothing to read.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from e1tui import TYPE_CHECKING
from e1tui.index import changes, doc_table
from e1tui.index.cache_file import CacheFile, path_for
from e1tui.index.database import Database
from e1tui.index.lookup import by_id
from e1tui.kb.location import Location
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.strings import safe

if TYPE_CHECKING:
    from e1tui.index.index import Index
    from e1tui.index.lookup.model import Answer


def look_up(
    location: Location,
    queries: Sequence[str],
    topic: str | None = None,
    warn: Callable[[str], None] | None = None,
    text: str = "",
) -> list[Answer]:
    """One answer for each query, then one for each id and each of the docs' names in `text`.

    `warn` hears of whatever could not be read.
    """
    lookup = _Lookup(location, queries, topic, text)
    answers, warnings = lookup.file.using(lookup.run)
    if warn:
        for warning in warnings:
            warn(warning)
    return answers


def in_parts(answers: list[Answer]) -> list[Answer]:
    """The answers, with a sentence's ids and names in the place of the sentence."""
    return [part for answer in answers for part in answer.get("parts") or [answer]]


class _Lookup:
    def __init__(
        self, location: Location, queries: Sequence[str], topic: str | None, text: str
    ) -> None:
        self.location, self.queries, self.topic, self.text = location, queries, topic, text
        self.file = CacheFile(path_for(location))

    @cached_property
    def index(self) -> Index:
        """The way to the settings and the parsed docs."""
        from e1tui.index.index import Index
        from e1tui.kb.layout import KnowledgeBase

        return Index(KnowledgeBase.at(self.location), self.file)

    def run(self, database: Database) -> tuple[list[Answer], list[str]]:
        """The answers and the warnings."""
        database.begin_reading()
        tables = doc_table.load(
            database, self.topic, lambda: self.index.kb, lambda topic: self.index.doc(topic)
        )
        warnings = [table.error for table in tables.values() if table.error]
        queries = [*self.queries, *self._queries_in(self.text, tables)]
        # An argument that is not UTF-8 has lone surrogates, which SQLite refuses.
        parsed = {query: ids.parse(safe(query)) for query in queries}
        parts = {
            query: self._queries_in(query, tables)
            for query, identifier in parsed.items()
            if not identifier and ids.scan(query)
        }
        parsed |= {part: ids.parse(part) for each in parts.values() for part in each}
        identifiers = [identifier for identifier in parsed.values() if identifier]
        names = [query for query, identifier in parsed.items() if not identifier]
        if names or not changes.is_current(database, self.location.root):
            from e1tui.index.lookup import by_name, catch_up

            kb = self.index.kb
            catch_up.list_and_read_cards(database, kb, None if names else identifiers)
            named = by_name.gather(database, self.index, tables, names)
            identifiers += [found.id for found in named.values() if found.id]
            if left := catch_up.read_notes(database, kb, set(identifiers)):
                warnings.append(
                    tr("{left:,} older notes were not searched; `e1tui index` adds them", left=left)
                )
        sources = self._sources(database, identifiers)
        # The index remembers the setting, since loading the settings is slow.
        if (self.location.online or any(database.get("online") or b"")) and self.index.arxiv:
            from e1tui.index.lookup import online

            warnings += online.add_papers(self.index.arxiv, sources)
        answered = by_id.answers(database, tables, sources)

        def answer(query: str) -> Answer:
            if identifier := parsed[query]:
                return {**answered[identifier], "query": query}
            whole = by_name.answer(database, named[query], answered)
            if query in parts:
                whole["parts"] = [answer(part) for part in parts[query] if part not in parts]
            return whole

        return list(map(answer, queries)), warnings

    def _queries_in(self, text: str, topics: Iterable[str]) -> list[str]:
        if not text:
            return []
        from e1tui.index.lookup.in_text import queries_in

        return queries_in(safe(text), map(self.index.doc, topics))

    def _sources(self, database: Database, identifiers: list[str]) -> dict[str, by_id.IdSources]:
        """The cards and notes of each identifier, after parsing those that may give it a title."""
        found = by_id.gather(database, identifiers)
        while waiting := {key: each.unparsed for key, each in found.items() if each.unparsed}:
            from e1tui.index import reading

            reading.read_titles(database, self.index.kb, sorted(set(waiting.values())))
            found |= by_id.gather(database, waiting)
        return found
