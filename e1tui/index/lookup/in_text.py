"""Searches running text: a given text for the docs' names, and a doc's prose for a given phrase."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, zip_longest

from e1tui.index.lookup.model import HitJson
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import PassageKind
from e1tui.text import ids
from e1tui.text.strings import fold, name_key, narrow, one_line

# EAGLE is not in P-EAGLE or EAGLE-3, but vLLM is in "vLLM-based". Chinese has no blanks, so each
# of its characters is a word.
WORD = re.compile(r"[A-Za-z0-9]+(?:(?:-[A-Z0-9]|\.[0-9])[A-Za-z0-9]*)*(?:\+\+|#)?|[^\W_]")
_MOST_PLACES = 20


def queries_in(text: str, docs: Iterable[LivingDoc]) -> list[str]:
    """Each id and link in a text, and each name of an entry, once and in order of appearance."""
    names = {key: titles for doc in docs for key, titles in _names(doc)}
    keys, found, done = sorted(names), dict[str, str](), 0
    for identifier, start, stop in [*ids.scan(text, front_pages=True), ("", len(text), 0)]:
        for key, written in _longest_names(narrow(text[done:start]), keys):
            # "flash" is a word; it is a name only where the doc writes it that way too.
            if not (written.isalpha() and written.islower()) or written in names[key]:
                found.setdefault(key, one_line(written))
        if identifier:
            found.setdefault(identifier, identifier)
        done = stop
    return list(found.values())


def _names(doc: LivingDoc) -> Iterator[tuple[str, str]]:
    """The key of each name that an entry has, and the entry's title."""
    for key, occurrences in doc.body.names.items():
        for place, fit, is_own in occurrences:
            title = doc.body.clauses[place].title
            if is_own and (fit in ("title", "name") or (fit == "part" and _is_coined(key, title))):
                yield key, title


def _is_coined(key: str, title: str) -> bool:
    """Whether that part of a title is a name by itself: HiCache in "SGLang HiCache"."""
    words = (word for word in WORD.findall(title) if name_key(word) == key)
    return any(not word[1:].islower() and not word[0].isdigit() for word in words)


def _longest_names(text: str, keys: list[str]) -> Iterator[tuple[str, str]]:
    """The runs of words that spell one of these sorted keys: the key, and the run as written."""
    words, first = [(name_key(word[0]), *word.span()) for word in WORD.finditer(text)], 0
    while first < len(words):
        key, longest = "", None
        for last in range(first, len(words)):
            key += words[last][0]
            at = bisect_left(keys, key)
            if at == len(keys) or not keys[at].startswith(key):
                break
            longest = (key, last) if keys[at] == key else longest
        if longest:
            yield longest[0], text[words[first][1] : words[longest[1]][2]]
        first = longest[1] + 1 if longest else first + 1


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
        found = dict.fromkeys(bisect_right(self._ends, match.start()) for match in matches)
        hits = sorted(map(self._hit, found), key=lambda hit: hit["within"] != "heading")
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
