"""Answers for names: in the docs, on the cards and in the notes, and "did you mean"."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from e1tui.index import reading
from e1tui.index.database import Database, Depth, unpack
from e1tui.index.index import Index
from e1tui.index.lookup.by_id import (
    MOST_MENTIONS,
    Answer,
    CardJson,
    DocJson,
    HitJson,
    MentionJson,
    doc_json,
    has_entry,
)
from e1tui.index.lookup.in_text import Prose
from e1tui.kb import files
from e1tui.kb.living.presence import STRENGTH, Hit
from e1tui.text import ids
from e1tui.text.names import key_of, split_title
from e1tui.text.strings import fold, one_line, shorten

_NOTES_SEARCHED = 1000
_NOTES_PARSED = 5  # for each name
_LONGEST_NAME = 1000
_SIMILAR = 5
_SIMILAR_SCORE = 75


@dataclass
class NameSources:
    """What is known under one name."""

    name: str
    docs: list[DocJson] = field(default_factory=list)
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
    database: Database, index: Index, topics: Iterable[str], names: Sequence[str]
) -> dict[str, NameSources]:
    """What the docs of these topics, the cards and the newest notes have under each name."""
    search = _NameSearch(database, index, topics)
    notes = search.notes_with(names)
    return {name: search.sources(name, notes[name]) for name in names}


class _NameSearch:
    def __init__(self, database: Database, index: Index, topics: Iterable[str]) -> None:
        self._database, self._kb = database, index.kb
        self._docs = [index.doc(topic) for topic in topics]
        self._prose = list(map(Prose, self._docs))
        self._cards = _cards(database)

    def notes_with(self, names: Collection[str]) -> dict[str, dict[int, MentionJson]]:
        """For each name, the newest notes whose text has it as a whole word, by their rows."""
        notes: dict[str, dict[int, MentionJson]] = {name: {} for name in names}
        wanted = {}
        for name in names:
            if folded := fold(_clean(name)):
                wanted[name] = {folded, _clean(name).casefold()}
        query = "SELECT id, path FROM files WHERE kind = 'note' ORDER BY moment DESC, path LIMIT ?"
        for file, path in self._database.rows(query, _NOTES_SEARCHED):
            if not wanted:
                break
            try:
                text = files.read_text(self._kb.root / os.fsdecode(path)).casefold()
            except files.Unreadable:
                continue
            for name, spellings in list(wanted.items()):
                starts = {_whole_word(text, spelling) for spelling in spellings} - {-1}
                if starts:
                    line = text.count("\n", 0, min(starts)) + 1
                    notes[name][file] = {"path": os.fsdecode(path), "line": line}
                if len(notes[name]) == MOST_MENTIONS:
                    del wanted[name]
        return notes

    def sources(self, name: str, notes: dict[int, MentionJson]) -> NameSources:
        known = NameSources(name, mentions=list(notes.values()))
        hits: list[Hit] = []
        for doc, prose in zip(self._docs, self._prose, strict=True):
            presence = doc.search(_clean(name))
            hits += presence.hits
            places = prose.places(_clean(name))
            known.docs.append(_with_places(doc_json(doc.topic, presence), places))
        works = [*self._cards.get(key_of(name), ()), *_in_docs(name, hits)]
        if not any(work.id for work in works):
            works += self._in_notes(name, list(notes)[:_NOTES_PARSED])
        identifiers = {work.id for work in works if work.id}
        if len(identifiers) > 1:
            known.similar = list(dict.fromkeys(work.title for work in works))[:_SIMILAR]
            return known
        if works:
            known.id = next(iter(identifiers), None)
            known.title, known.card = works[0].title, works[0].card
        if all(hit.status == "mentioned" for hit in hits):
            # Of a work that is known, the only doubt is whether a doc has it by another name.
            titles = self._titles_in_docs if works or hits else self._titles_anywhere
            known.similar = self._did_you_mean(known, titles)
        return known

    def _in_notes(self, name: str, notes: list[int]) -> Iterator[_TitledWork]:
        """Each item of that name in these notes."""
        reading.read(self._database, self._kb, notes, Depth.TITLES)
        query = "SELECT id, titles FROM mentions WHERE file = ? ORDER BY line = 0, line"
        for file in notes:
            for owner, titles in self._database.rows(query, file):
                for title in titles.split("\n"):
                    if key_of(name) in _keys(title):
                        yield _TitledWork(owner if ids.find_ids(owner) == [owner] else None, title)

    def _did_you_mean(self, known: NameSources, titles: Mapping[str, str]) -> list[str]:
        shown = {key_of(hit["text"]) for doc in known.docs for hit in doc["hits"]}
        shown.add(key_of(known.name))
        near = dict.fromkeys(_similar(known.name, titles))
        return [shorten(title, 100) for title in near if key_of(title) not in shown][:_SIMILAR]

    @cached_property
    def _titles_in_docs(self) -> dict[str, str]:
        return _by_text(title for doc in self._docs for title in doc.names)

    @cached_property
    def _titles_anywhere(self) -> dict[str, str]:
        """Those on the cards and in recent notes too."""
        titles = [work.title for works in self._cards.values() for work in works]
        query = (
            "SELECT DISTINCT titles FROM files CROSS JOIN mentions ON files.id = file "
            "WHERE kind = 'note' AND moment >= ?"
        )
        for joined in self._database.column(query, self._database.recent_since()):
            titles += joined.split("\n")
        return _by_text(titles) | self._titles_in_docs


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
    """The cards under each key of their titles. With LEFT JOIN, a lost one shows as damage."""
    works: dict[str, list[_TitledWork]] = {}
    for stored in database.column(
        "SELECT card FROM files LEFT JOIN cards ON files.id = file "
        "WHERE kind = 'card' AND depth ORDER BY number IS NULL, number, path"
    ):
        card = unpack(stored)
        shown: CardJson = {"path": card.path, "number": card.number, "class": card.main_class}
        for key in _keys(card.title):
            works.setdefault(key, []).append(_TitledWork(card.id, card.title, shown))
    return works


def _in_docs(name: str, hits: Sequence[Hit]) -> Iterator[_TitledWork]:
    for hit in hits:
        if key_of(name) in _keys(hit.title) and len(hit.ids) < 2:
            yield _TitledWork(next(iter(hit.ids), None), hit.title)


def _whole_word(text: str, name: str) -> int:
    """Where `name` first stands by itself, or -1. EAGLE is not in EAGLE-3, nor SAC in a word."""
    if (start := text.find(name)) < 0:
        return -1
    before = "(?<![a-z0-9])" if name[0].isascii() else ""
    after = r"(?![a-z0-9]|[-.][0-9])" if name[-1].isascii() else ""
    match = re.compile(before + re.escape(name) + after).search(text, start)
    return match.start() if match else -1


def _by_text(titles: Iterable[str]) -> dict[str, str]:
    """Each title, and the name before its colon, by its folded text."""
    by_text = {}
    for title in titles:
        for text in filter(None, (split_title(title)[0], title)):
            by_text[fold(text)] = text
    return by_text


def _similar(name: str, choices: Mapping[str, str]) -> list[str]:
    """The choices that are nearly this name, then those that hold it."""
    from rapidfuzz import fuzz, process

    needle = fold(_clean(name))
    close = process.extract(
        needle, list(choices), scorer=fuzz.ratio, limit=_SIMILAR, score_cutoff=_SIMILAR_SCORE
    )
    holding = [title for key, title in choices.items() if needle and _whole_word(key, needle) >= 0]
    return [choices[key] for key, _, _ in close] + holding
