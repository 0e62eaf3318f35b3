"""The one way to cut Chinese and English text into terms, and to weigh those by their rarity."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from e1tui.text.strings import fold, is_han, narrow
from e1tui.text.words import LATIN_WORD, WORDS, Words

_HAN = r"\u3400-\u9fff"
_RUN = re.compile(rf"[{_HAN}]+|[^\W_{_HAN}]{{1,40}}")
_LATIN_WORD = re.compile(rf"https?://[!-~]+|({LATIN_WORD})")
_PART = re.compile(r"[A-Z]{2,}(?:s?(?![a-z])|(?=v\d))|[A-Z]?[a-z]+")
_ENDING = re.compile(
    r"(?<=...)(?:(?:i[sz]ation|iz(?:e[rd]?|ing)|at(?:ion|or|ive|ing|ed?)|ion|ing|ive|[eo]r|m?ent"
    r"|enc[ey]|ity|itie|ie|ed?|al|l?y)s?|(?<!s)s)$"
)


class Lexicon:
    """Cuts text into terms: word stems, the parts of coined names, pairs of Chinese characters."""

    def __init__(self, words: Words) -> None:
        self._filler = frozenset(map(fold, words["filler"]))
        self.commonplace = frozenset(stem(fold(word)) for word in words["commonplace"])
        self._meanings: dict[str, tuple[str, ...]] = {}
        for line in words["glossary"]:
            word, *others = (part.strip() for part in re.split("[:,、]", fold(line)))
            for other in filter(None, others if word else ()):
                phrase = " ".join(stem(run) for run in words_of(other) if run not in self._filler)
                self._meanings[phrase] = (*self._meanings.get(phrase, ()), stem(word))
        self._openers = {phrase.split()[0] for phrase in self._meanings if " " in phrase}
        chinese = [word for word in (*self._meanings, *self._filler) if word and is_han(word[0])]
        # Kept as text: unpickling would compile it, even where no Chinese is ever read.
        self._chinese = f"({'|'.join(map(re.escape, sorted(chinese, key=len, reverse=True)))})"

    def terms(self, text: str) -> dict[str, str]:
        """Each term of `text`, with a word that gave it."""
        terms: dict[str, str] = {}
        last_stem = last_word = ""
        for word in words_of(text):
            word_stem, word_terms = _read(self, word)
            if word_stem:
                terms |= word_terms
                if last_stem in self._openers:  # of a phrase of the glossary
                    for term in self._meanings.get(f"{last_stem} {word_stem}", ()):
                        terms[term] = f"{last_word} {word}"
                last_stem, last_word = word_stem, word
        return terms

    def is_everyday(self, word: str) -> bool:
        """Whether any paper may use the word, so that it names nothing."""
        return word.casefold() in self._filler or stem(word.casefold()) in self.commonplace

    def read(self, run: str) -> tuple[str, Mapping[str, str]]:
        """The stem of one word or run of Chinese, unless it is filler, and its terms."""
        if is_han(run[0]):
            return run, self._read_chinese(run)
        word = run.casefold()
        if word in self._filler or word.isdigit() or len(word) == 1:
            return "", {}
        terms: dict[str, str] = {}
        for part in dict.fromkeys([run, *_PART.findall(run)]):
            if len(part) > 1 and part.casefold() not in self._filler:
                term = stem(part.casefold())
                terms |= dict.fromkeys((term, *self._meanings.get(term, ())), part)
        return stem(word), terms

    def _read_chinese(self, run: str) -> dict[str, str]:
        terms: dict[str, str] = {}
        for piece in re.split(self._chinese, run):
            if piece in self._meanings:
                terms |= dict.fromkeys(self._meanings[piece], piece)
            elif piece not in self._filler:
                for pair in map("".join, pairwise(piece)):
                    terms[pair] = pair
        return terms


_read = lru_cache(maxsize=1 << 16)(Lexicon.read)


def words_of(text: str) -> list[str]:
    """The words of a text as they are spelled, in order. A run of Chinese counts as one."""
    return _RUN.findall(unicodedata.normalize("NFKC", text))


def latin_words(text: str) -> list[str]:
    """The words that may be names, such as `EAGLE-3` and `Qwen2.5`, outside any address."""
    return list(filter(None, _LATIN_WORD.findall(narrow(text))))


def stem(word: str) -> str:
    """The same stem for `quantizing` and `quantization`. It is crude, but only ever compared."""
    return _ENDING.sub("", word, count=1)


@cache
def _built_in() -> Lexicon:
    return Lexicon(WORDS)


def terms_of(text: str) -> set[str]:
    """The terms of a text by the built-in vocabulary, for those who have no doc at hand."""
    return set(_built_in().terms(text))


Vector = Mapping[str, float]


def unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values()) or 1
    return {term: weight / length for term, weight in vector.items()}


def dot(left: Vector, right: Vector) -> float:
    return math.fsum(left[term] * right[term] for term in left.keys() & right.keys())


class TermWeights:
    """Weighs terms by how few of some texts have them (TF-IDF)."""

    def __init__(self, texts: Sequence[Vector]) -> None:
        having = Counter(term for text in texts for term in text)
        self._unseen = math.log(len(texts) + 1) + 1
        self._rarities = {term: self._unseen - math.log1p(count) for term, count in having.items()}

    def rarity(self, term: str) -> float:
        """From nearly 0 for a term that all of many texts have, to 1 for one that none has."""
        return self._rarities.get(term, self._unseen) / self._unseen

    def weigh(self, text: Vector) -> Vector:
        rarities, unseen = self._rarities, self._unseen
        return unit({term: weight * rarities.get(term, unseen) for term, weight in text.items()})


class SparseMatrix(NamedTuple):
    """Rows of vectors, kept by term so that a query costs only what it shares with them."""

    size: int
    columns: Mapping[str, Mapping[int, float]]

    @classmethod
    def of(cls, rows: Sequence[Vector]) -> SparseMatrix:
        columns: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for row, vector in enumerate(rows):
            for term, weight in vector.items():
                columns[term][row] = weight
        return cls(len(rows), dict(columns))

    def times(self, query: Vector) -> list[float]:
        """Each row's dot product with `query`."""
        products = [0.0] * self.size
        for term, factor in query.items():
            for row, weight in self.columns.get(term, {}).items():
                products[row] += factor * weight
        return products
