"""Answers for names: in the docs, on the cards and in the notes, and "did you mean"."""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, zip_longest
from typing import NamedTuple

from e1tui.index import reading
from e1tui.index.database import Database, Depth, unpack
from e1tui.index.index import Index
from e1tui.index.lookup import by_id
from e1tui.index.lookup.by_id import MOST_MENTIONS, Answer, CardJson, DocJson, HitJson, MentionJson
from e1tui.kb import files
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Naming, PassageKind
from e1tui.kb.living.presence import STRENGTH, Hit
from e1tui.text import ids
from e1tui.text.names import key_of, split_title
from e1tui.text.strings import fold, narrow, one_line, shorten

_NOTES_SEARCHED = 1000
_NOTES_PARSED = 5  # for each name
_LONGEST_NAME = 1000
_SIMILAR = 5
_SIMILAR_SCORE = 75
_MOST_PLACES = 20
_LONGEST_QUESTION = 200  # a longer text was pasted, and has its capitals


def queries_in(text: str, docs: Iterable[LivingDoc], is_typed: bool) -> list[str]:
    """Each id and link in a text, and each name of an entry, once and in order of appearance."""
    places = list(ids.scan(text, front_pages=True))
    identifiers = {identifier for identifier, _, _ in places}
    for doc in docs:
        names = doc.entries_named_in(text)
        if is_typed and len(text) <= _LONGEST_QUESTION:
            names += _in_lower_case(narrow(text), doc)
        places += [(name.key, name.start, name.stop) for name in names]
    queries, done = dict[str, str](), 0
    for key, start, stop in sorted(places, key=lambda place: (place[1], -place[2])):
        if start >= done:  # else it lies in a link, or in a longer name of another doc
            written = one_line(narrow(text[start:stop]))
            queries.setdefault(key, key if key in identifiers else written)
            done = stop
    return list(filter(None, queries.values()))


def _in_lower_case(text: str, doc: LivingDoc) -> Iterator[Naming]:
    """The names that lack their capitals, except those that the doc also uses as plain words."""
    capitalised = re.sub(r"(?<![A-Za-z0-9-])[a-z]", lambda letter: letter[0].upper(), text)
    for name in doc.entries_named_in(capitalised):
        word, title = text[name.start : name.stop], name.entries[0].title
        may_be_word = word.title() in title or word.upper() in title  # unlike ReedStream or vLLM
        if not (may_be_word and any(f" {word} " in clause.text for clause in doc.body.clauses)):
            yield name


class _TitledWork(NamedTuple):
    """A card, an entry or an item whose title is the name."""

    id: str | None
    title: str
    card: CardJson | None = None


class NameSearch:
    """Searches the docs of some topics, the cards and the newest notes."""

    def __init__(self, database: Database, index: Index, topics: Iterable[str]) -> None:
        self._database, self._kb = database, index.kb
        self._docs = [index.doc(topic) for topic in topics]
        self._prose = list(map(_Prose, self._docs))
        self._cards = _cards(database)

    def answers(self, names: Collection[str]) -> dict[str, Answer]:
        """The answer for each name. It has an id if everything of that name has the same one."""
        return {name: self._answer(name, notes) for name, notes in self._notes_with(names).items()}

    def _notes_with(self, names: Collection[str]) -> dict[str, dict[int, MentionJson]]:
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

    def _answer(self, name: str, notes: dict[int, MentionJson]) -> Answer:
        answer = by_id.new_answer(name, list(notes.values()))
        hits: list[Hit] = []
        for doc, prose in zip(self._docs, self._prose, strict=True):
            presence = doc.search(_clean(name))
            hits += presence.hits
            places = prose.places(_clean(name))
            answer["docs"].append(_with_places(by_id.doc_json(doc.topic, presence), places))
        works = [*self._cards.get(key_of(name), ()), *_in_docs(name, hits)]
        if not any(work.id for work in works):
            works += self._in_notes(name, list(notes)[:_NOTES_PARSED])
        identifiers = {work.id for work in works if work.id}
        if len(identifiers) > 1:
            answer["similar"] = list(dict.fromkeys(work.title for work in works))[:_SIMILAR]
            return answer
        if works:
            answer["id"] = next(iter(identifiers), None)
            answer["title"], answer["card"] = works[0].title, works[0].card
        if all(hit.status == "mentioned" for hit in hits):
            # Of a work that is known, the only doubt is whether a doc has it by another name.
            titles = self._titles_in_docs if works or hits else self._titles_anywhere
            answer["similar"] = _did_you_mean(answer, titles)
        return answer

    def _in_notes(self, name: str, notes: list[int]) -> Iterator[_TitledWork]:
        """Each item of that name in these notes."""
        reading.read(self._database, self._kb, notes, Depth.TITLES)
        query = "SELECT id, titles FROM mentions WHERE file = ? ORDER BY line = 0, line"
        for file in notes:
            for owner, titles in self._database.rows(query, file):
                for title in titles.split("\n"):
                    if key_of(name) in _keys(title):
                        yield _TitledWork(owner if ids.find_ids(owner) == [owner] else None, title)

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


class _Prose:
    """All the text of a doc, searched without regard to case, width, markup or punctuation."""

    def __init__(self, doc: LivingDoc) -> None:
        self._doc = doc
        # A phrase may run over the end of a clause, but not over that of its passage.
        texts = [
            fold(clause.text) + (" " if after and after.passage == clause.passage else "\0")
            for clause, after in zip_longest(doc.body.clauses, doc.body.clauses[1:])
        ]
        self._text, self._ends = "".join(texts), list(accumulate(map(len, texts)))

    def places(self, phrase: str) -> list[HitJson]:
        """Where the phrase stands as whole words, headings first."""
        words = re.findall(r"[a-z0-9]+|[^\W_]", fold(phrase))
        if not words:
            return []
        # The look back follows the first word, since `re` skips ahead only to literal text.
        first = words[0] + (f"(?<![a-z0-9]{words[0]})" if words[0].isascii() else "")
        end = r"(?![a-z0-9]|[-.][0-9])" if words[-1].isascii() else ""
        matches = re.finditer(r"[^\w\0]*+".join([first, *words[1:]]) + end, self._text)
        clauses = dict.fromkeys(bisect_right(self._ends, match.start()) for match in matches)
        hits = sorted(map(self._hit, clauses), key=lambda hit: hit["within"] != "heading")
        return hits[:_MOST_PLACES]

    def _hit(self, place: int) -> HitJson:
        hit = by_id.hit_json(self._doc.hit((place, "part", False), "name"))
        is_heading = self._doc.body.clauses[place].passage.kind is PassageKind.HEADING
        return {**hit, "within": "heading" if is_heading else "text"}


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


def join(database: Database, answer: Answer, of_id: Answer) -> None:
    """Add to the answer for a name that for its id: a doc may have only one of the two."""
    pairs = zip(answer["docs"], of_id["docs"], strict=True)
    answer["docs"] = [max(pair, key=lambda doc: STRENGTH[doc["status"]]) for pair in pairs]
    answer["card"] = of_id["card"] or answer["card"]
    by_path = {os.fsencode(note["path"]): note for note in of_id["mentions"] + answer["mentions"]}
    query = "SELECT path FROM files WHERE path IN ({}) ORDER BY moment DESC, path"
    newest = database.rows_among(query, by_path)[:MOST_MENTIONS]
    answer["mentions"] = [by_path[path] for (path,) in newest]
    if any(map(by_id.has_entry, answer["docs"])):
        answer["similar"] = []
    if "arxiv" in of_id:
        answer["arxiv"] = of_id["arxiv"]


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


def _did_you_mean(answer: Answer, titles: Mapping[str, str]) -> list[str]:
    """The titles that are nearly the name, then those that hold it, unless the answer has them."""
    from rapidfuzz import fuzz, process

    needle = fold(_clean(answer["query"]))
    close = process.extract(
        needle, list(titles), scorer=fuzz.ratio, limit=_SIMILAR, score_cutoff=_SIMILAR_SCORE
    )
    holding = [title for key, title in titles.items() if needle and _whole_word(key, needle) >= 0]
    near = dict.fromkeys([titles[key] for key, _, _ in close] + holding)
    shown = {key_of(hit["text"]) for doc in answer["docs"] for hit in doc["hits"]}
    shown.add(key_of(answer["query"]))
    return [shorten(title, 100) for title in near if key_of(title) not in shown][:_SIMILAR]
