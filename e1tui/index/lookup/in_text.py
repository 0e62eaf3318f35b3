"""Searches running text: a given text for the docs' names, and a doc's prose for a given phrase."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, zip_longest

from e1tui.index.lookup.by_id import HitJson
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Naming, PassageKind
from e1tui.text import ids
from e1tui.text.strings import fold, narrow, one_line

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


class Prose:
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
        clause = self._doc.body.clauses[place]
        section = self._doc.outline[clause.passage.section]
        return {
            "section": section.heading if section.level or section.target else "",
            "line": clause.line,
            "text": clause.text,
            "match": "name",
            "within": "heading" if clause.passage.kind is PassageKind.HEADING else "text",
        }
