"""The names under which a clause is filed, and the search for them in a free text."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set
from functools import cache
from itertools import combinations, filterfalse

from e1tui.kb.living.model import Body, Entry, Naming
from e1tui.kb.living.presence import Fit
from e1tui.text.names import is_coined, key_of, split_title
from e1tui.text.strings import fold, name_key, narrow
from e1tui.text.words import Words, word_list

# A small number after a name belongs to it: AlphaFold 2 is not AlphaFold.
_WORD = r"[A-Za-z][A-Za-z0-9+]*+(?:[-.][A-Za-z0-9+]++)*+(?: [0-9]{1,2}(?![\w.%×]))?"
_WORDS = re.compile(rf"{_WORD}|[0-9]++(?:\.[0-9]++)*+", re.ASCII)
_PHRASE = re.compile(rf"{_WORD}(?: (?:{_WORD}|[0-9]++(?:\.[0-9]++)++))*+", re.ASCII)
_IN_BRACKETS = re.compile(r"[(（]([A-Za-z][\w.+-]{1,40})(?: ?[·,，+][^()（）]{0,200})?[)）]")
_JOINING = {"and", "or", "vs"}  # these stand between names, where other small words make a phrase
_RUNS = re.compile(r"[a-z0-9]+|[^\Wa-z0-9]+")  # an English word, or Chinese words with no blanks
# EAGLE is not in P-EAGLE or EAGLE-3, but vLLM is in "vLLM-based". Chinese has no blanks, so each
# of its characters is a word.
TOKEN = re.compile(r"[A-Za-z0-9]+(?:(?:-[A-Z0-9]|\.[0-9])[A-Za-z0-9]*)*(?:\+\+|#)?|[^\W_]")
_SHORT_TITLE = 5  # words


class NameFinder:
    """Finds the names in the entries of one doc."""

    def __init__(self, words: Words) -> None:
        self._generic = frozenset(word_list(words["generic_names"]).words)
        self._generic_chinese = word_list(tuple(filterfalse(str.isascii, words["generic_names"])))
        self._small_words = frozenset(words["filler"]) - _JOINING
        self.key = cache(self._key)

    def of(self, entry: Entry) -> dict[str, tuple[Fit, bool]]:
        """Each name's key, its fit, and whether it names the entry or is only mentioned in it."""
        names: dict[str, tuple[Fit, bool]] = {}
        if entry.title:
            head = split_title(entry.title)[0]
            key = self.key(entry.title)
            names[key or key_of(entry.title)] = ("title" if key else "generic", True)
            for name in (head, split_title(entry.tag)[0]) if entry.tag else (head,):
                names.setdefault(self.key(name), ("name", True))
            for name in _names_in_title(entry, head, self._small_words):
                names.setdefault(self.key(name), ("part", True))
        for name in _mentioned_names(entry):
            names.setdefault(self.key(name), ("part", False))
        names.pop("", None)
        return names

    def _is_generic(self, name: str) -> bool:
        """Whether it is a few common words and numbers. Many of them make a title again."""
        count = 0
        for run in _RUNS.finditer(fold(name)):
            if run[0] in self._generic or run[0].isdigit():
                count += 1
            elif run[0].isascii() or self._generic_chinese.removed(run[0]).strip():
                return False
            else:
                count += len(list(self._generic_chinese.find(run[0])))
        return count <= _SHORT_TITLE

    def _key(self, name: str) -> str:
        """The key under which a name is filed; empty if it is too short or too common."""
        key = key_of(name)
        return "" if len(key) < 2 or self._is_generic(name) else key


def _names_in_title(entry: Entry, head: str, small_words: Set[str]) -> Iterator[str]:
    """The names inside a title that is itself a name: `SGLang HiCache`, `NVIDIA Dynamo 1.0`."""
    words = _WORDS.findall(head)
    is_phrase = not small_words.isdisjoint(head.lower().split()[1:-1])
    if len(words) <= _SHORT_TITLE and not is_phrase:
        for phrase in _PHRASE.findall(head):
            yield from _parts_of(phrase) if " " in phrase else (phrase,)
    elif words and not head.isascii():
        yield words[0]
        yield from filter(_is_coined, words)
    elif words and (_is_coined(words[0]) or not is_phrase):
        yield words[0]
    end = entry.text.find(entry.title) + len(entry.title)
    for bracket in _IN_BRACKETS.finditer(entry.text, 0, end + 80):
        if bracket.start() <= end + 1:
            yield bracket[1]


def _parts_of(phrase: str) -> Iterator[str]:
    """Each run of a phrase's words, except for single words in lower case."""
    words = _WORDS.findall(phrase)
    for start, stop in combinations(range(len(words) + 1), 2):
        name = " ".join(words[start:stop])
        if not (name.islower() and name.isalpha()):
            yield name


def _is_coined(word: str) -> bool:
    """Whether a word is a coined name, perhaps with a release number: Qwen2.5, AlphaFold 2."""
    return is_coined(word.partition(".")[0].partition(" ")[0].partition("+")[0])


def _mentioned_names(entry: Entry) -> Iterator[str]:
    """Coined words, and the English phrases that stand out of a Chinese text."""
    if entry.text == entry.title and len(entry.text) < 12:
        return
    is_chinese = not entry.text.isascii()
    for phrase in dict.fromkeys(_PHRASE.findall(entry.text)):
        if phrase.islower():
            continue
        if is_chinese or " " not in phrase:
            yield phrase
        if " " in phrase:
            words = _WORDS.findall(phrase)
            yield from (word for word in words if _is_coined(word) and not word.islower())
            if not entry.ids:
                yield from _lone_capitalised(words)


def _lone_capitalised(words: list[str]) -> Iterator[str]:
    """One capitalised word among small ones is a name; among others, a title or an author."""
    is_small = [True, *map(str.islower, words), True]
    for place, word in enumerate(words):
        if is_small[place] and is_small[place + 2] and not is_small[place + 1]:
            yield word


def named_in(text: str, body: Body, keys: Sequence[str]) -> Iterator[Naming]:
    """The longest runs of words that name an entry. `keys` are the body's names, sorted."""
    text = narrow(text)
    words = list(TOKEN.finditer(text))
    word_keys = [name_key(word[0]) for word in words]
    done = 0
    for first, word in enumerate(words):
        key, longest = "", None
        for last in range(first, len(words)) if word.start() >= done else ():
            key += word_keys[last]
            place = bisect_left(keys, key)
            if place == len(keys) or not keys[place].startswith(key):
                break
            start, stop = word.start(), words[last].end()
            if keys[place] == key and (entries := _entries_called(text[start:stop], key, body)):
                longest = Naming(start, stop, key, entries)
        if longest:
            yield longest
            done = longest.stop


def _entries_called(written: str, key: str, body: Body) -> tuple[Entry, ...]:
    # "flash" is a word; it is a name only where the doc writes it that way too.
    is_plain_word = written.isalpha() and written.islower() and written.isascii()
    entries = []
    for place, fit, is_own in body.names[key]:
        entry = body.clauses[place]
        is_name = fit in ("title", "name") or (fit == "part" and _is_coined_part(key, entry.title))
        if is_own and is_name and (written in entry.title or not is_plain_word):
            entries.append(entry)
    return tuple(entries)


def _is_coined_part(key: str, title: str) -> bool:
    """Whether that part of a title is a name by itself: HiCache in "SGLang HiCache"."""
    return any(name_key(word) == key and is_coined(word) for word in TOKEN.findall(title))
