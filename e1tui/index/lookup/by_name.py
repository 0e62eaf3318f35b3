"""Answers for names: in the docs, on the cards and in the notes, and "did you mean"."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import NamedTuple

from e1tui.index import reading
from e1tui.index.changes import recent_since
from e1tui.index.database import Database
from e1tui.index.doc_table import DocTable
from e1tui.index.index import Index
from e1tui.index.lookup.by_id import MOST_MENTIONS, doc_json, has_entry
from e1tui.index.lookup.in_text import Prose
from e1tui.index.lookup.model import Answer, CardJson, DocJson, HitJson, MentionJson
from e1tui.kb import files
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.names import TOKEN
from e1tui.kb.living.presence import STRENGTH, Hit
from e1tui.text import ids
from e1tui.text.names import key_of, split_title
from e1tui.text.strings import fold, narrow, one_line, shorten

_NOTES_SEARCHED = 1000
_NOTES_PARSED = 5  # for each name
_LONGEST_NAME = 1000
_MOST_WORDS = 20  # of a name, whose runs are tried as names
_SIMILAR = 5
_SIMILAR_SCORE = 75


@dataclass
class NameSources:
    """What is known under one name."""

    name: str
    docs: list[DocJson]
    id: str | None = None  # if everything of that name has this one
    title: str | None = None
    card: CardJson | None = None
    mentions: list[MentionJson] = field(default_factory=list)
    similar: list[str] = field(default_factory=list)


class _TitledWork(NamedTuple):
    """A card, an entry or an item whose title is the name."""

    id: str | None
    title: str
    card: CardJson | None = None


def gather(
    database: Database, index: Index, tables: Mapping[str, DocTable], names: Sequence[str]
) -> dict[str, NameSources]:
    """What the docs, the cards and the newest notes have under each name."""
    if not names:
        return {}
    kb = index.kb
    cards, mentions = _cards(database), _mentions(database, kb, names)
    in_docs = cache(lambda: _by_text(title for each in tables.values() for title in each.titles()))
    anywhere = cache(lambda: _by_text(_other_titles(database, cards)) | in_docs())
    prose = {topic: Prose(index.doc(topic)) for topic in tables}
    found = {}
    for name in names:
        presences = {topic: table.search(_clean(name)) for topic, table in tables.items()}
        entries = [hit for each in presences.values() for hit in each.hits]
        works = [*cards.get(key_of(name), ()), *_in_docs(name, entries)]
        if not any(work.id for work in works):
            works += _in_notes(database, kb, name, [row[:2] for row in mentions[name]])
        docs = [doc_json(*each) for each in presences.items()]
        docs = [_with_places(doc, prose[doc["topic"]].places(_clean(name))) for doc in docs]
        named = found[name] = NameSources(name, docs)
        named.mentions = [{"path": os.fsdecode(path), "line": n} for _, path, n in mentions[name]]
        identifiers = {work.id for work in works if work.id}
        if len(identifiers) > 1:
            named.similar = list(dict.fromkeys(work.title for work in works))[:_SIMILAR]
        elif works:
            named.id = next(iter(identifiers), None)
            named.title, named.card = works[0].title, works[0].card
        if not named.similar and all(hit.status == "mentioned" for hit in entries):
            # Of a work that is known, the only doubt is whether a doc has it by another name.
            near = _similar(name, in_docs() if works or entries else anywhere())
            near += _held(name, tables)
            shown = {key_of(hit["text"]) for doc in docs for hit in doc["hits"]}
            offered = (title for title in near if key_of(title) not in {key_of(name), *shown})
            named.similar = [shorten(title, 100) for title in dict.fromkeys(offered)][:_SIMILAR]
    if not all(named.id for named in found.values()):
        # Damage may have hidden the card that gives a name its id, so check that none is lost.
        carded = database.rows("SELECT id FROM cards WHERE id NOT NULL ORDER BY id")
        database.check_tallies(identifier for (identifier,) in carded)
    return found


def _with_places(doc: DocJson, places: list[HitJson]) -> DocJson:
    """A phrase that the doc has anywhere is mentioned. Beside a name's hits, only headings show."""
    if not doc["hits"]:
        return {**doc, "status": "mentioned", "hits": places} if places else doc
    headings = [place for place in places if place["within"] == "heading"]
    if doc["status"] == "mentioned":
        lines = {heading["line"] for heading in headings}
        return {**doc, "hits": headings + [hit for hit in doc["hits"] if hit["line"] not in lines]}
    lines = {hit["line"] for hit in doc["hits"]}
    return {**doc, "hits": doc["hits"] + [hit for hit in headings if hit["line"] not in lines]}


def answer(database: Database, named: NameSources, answered: Mapping[str, Answer]) -> Answer:
    """The answer for a name, joined with that for its id: a doc may have only one of the two."""
    docs, card, mentions = named.docs, named.card, named.mentions
    if named.id:
        other = answered[named.id]
        docs = [
            max(pair, key=lambda doc: STRENGTH[doc["status"]])
            for pair in zip(docs, other["docs"], strict=True)
        ]
        card = other["card"] or card
        mentions = _newest_first(database, [*other["mentions"], *mentions])
    whole: Answer = {
        "query": named.name,
        "id": named.id,
        "title": named.title,
        "docs": docs,
        "card": card,
        "mentions": mentions,
        "near": [],
        "similar": [] if named.id and any(map(has_entry, docs)) else named.similar,
    }
    if named.id and "arxiv" in answered[named.id]:
        whole["arxiv"] = answered[named.id]["arxiv"]
    return whole


def _newest_first(database: Database, mentions: list[MentionJson]) -> list[MentionJson]:
    by_path = {os.fsencode(mention["path"]): mention for mention in mentions}
    query = "SELECT path FROM files WHERE path IN ({}) ORDER BY moment DESC, path"
    return [by_path[path] for (path,) in database.rows_among(query, by_path)][:MOST_MENTIONS]


def _clean(name: str) -> str:
    return one_line(name)[:_LONGEST_NAME]


def _keys(title: str) -> set[str]:
    """The keys that find a title: those of all of it, and of the name before its colon."""
    return {key_of(title), key_of(split_title(title)[0])} - {""}


def _cards(database: Database) -> dict[str, list[_TitledWork]]:
    """The cards under each key of their titles."""
    found: dict[str, list[_TitledWork]] = {}
    for title, identifier, path, number, main_class in database.rows(
        "SELECT title, cards.id, path, number, class FROM cards "
        "CROSS JOIN files ON files.id = file ORDER BY number IS NULL, number, path"
    ):
        card: CardJson = {"path": os.fsdecode(path), "number": number, "class": main_class}
        for key in _keys(title):
            found.setdefault(key, []).append(_TitledWork(identifier, title, card))
    return found


def _in_docs(name: str, hits: Sequence[Hit]) -> Iterator[_TitledWork]:
    for hit in hits:
        if key_of(name) in _keys(hit.title) and len(hit.ids) < 2:
            yield _TitledWork(next(iter(hit.ids), None), hit.title)


def _mentions(
    database: Database, kb: KnowledgeBase, names: Collection[str]
) -> dict[str, list[tuple[int, bytes, int]]]:
    """The newest notes whose text has each name as a whole word: row id, path and line."""
    found: dict[str, list[tuple[int, bytes, int]]] = {name: [] for name in names}
    wanted = {name: needle for name in names if (needle := fold(_clean(name)))}
    query = "SELECT id, path FROM files WHERE kind = 'note' ORDER BY moment DESC, path LIMIT ?"
    for file, path in database.rows(query, _NOTES_SEARCHED):
        if not wanted:
            break
        try:
            text = files.read_text(kb.root / os.fsdecode(path)).casefold()
        except files.Unreadable:
            continue
        for name, needle in list(wanted.items()):
            spellings = {needle, _clean(name).casefold()}
            starts = [at for each in spellings if (at := _whole_word(text, each)) is not None]
            if starts:
                found[name].append((file, path, text.count("\n", 0, min(starts)) + 1))
                if len(found[name]) == MOST_MENTIONS:
                    del wanted[name]
    return found


def _whole_word(text: str, name: str) -> int | None:
    """Where `name` first stands by itself: SAC is not in "transaction", nor EAGLE in EAGLE-3."""
    if (start := text.find(name)) < 0:
        return None
    before = "(?<![a-z0-9])" if name[0].isascii() else ""
    after = r"(?![a-z0-9]|[-.][0-9])" if name[-1].isascii() else ""
    match = re.compile(before + re.escape(name) + after).search(text, start)
    return match.start() if match else None


def _in_notes(
    database: Database, kb: KnowledgeBase, name: str, notes: Sequence[reading.FileRow]
) -> Iterator[_TitledWork]:
    """Each item of that name in the first of these notes."""
    for file, path in notes[:_NOTES_PARSED]:
        if database.rows("SELECT 1 FROM files WHERE id = ? AND untitled", file):
            reading.read_titles(database, kb, [(file, path)])
        query = "SELECT id, title FROM titles WHERE file = ? ORDER BY position"
        for key, title in database.rows(query, file):
            if key_of(name) in _keys(title):
                yield _TitledWork(key if ids.find_ids(key) == [key] else None, title)


def _other_titles(database: Database, cards: Mapping[str, Sequence[_TitledWork]]) -> list[str]:
    """The titles on the cards and in recent notes."""
    query = (
        "SELECT DISTINCT title FROM files CROSS JOIN titles ON files.id = file "
        "WHERE kind = 'note' AND moment >= ?"
    )
    titles = [work.title for works in cards.values() for work in works]
    return titles + [title for (title,) in database.rows(query, recent_since(database))]


def _by_text(titles: Iterable[str]) -> dict[str, str]:
    """Each title, and the name before its colon, by its folded text."""
    return {fold(each): each for title in titles for each in (split_title(title)[0], title) if each}


def _similar(name: str, choices: Mapping[str, str]) -> list[str]:
    """The choices that are nearly this name, then those that hold it."""
    from rapidfuzz import fuzz, process

    needle = fold(_clean(name))
    close = process.extract(
        needle, list(choices), scorer=fuzz.ratio, limit=_SIMILAR, score_cutoff=_SIMILAR_SCORE
    )
    holding = (key for key in choices if needle and _whole_word(key, needle) is not None)
    return [choices[key] for key in (*(key for key, _, _ in close), *holding)]


def _held(name: str, tables: Mapping[str, DocTable]) -> list[str]:
    """The entries that some of the name's words name, longest first."""
    words = TOKEN.findall(narrow(_clean(name)))[:_MOST_WORDS]
    runs = {key_of("".join(words[a:b])) for a, b in combinations(range(len(words) + 1), 2)}
    return [
        split_title(hit.title)[0]
        for run in sorted(runs, key=lambda run: (-len(run), run))
        for table in tables.values()
        for hit in table.name_hits(run)
        # A few words from inside a title say little, unless they are most of what was asked.
        if hit.title and hit.status != "mentioned"
        if hit.fit in ("title", "name") or 2 * len(run) >= len(key_of(name))
    ]
