"""Cuts Chinese and English text into terms, the units by which texts are compared."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from e1tui.text.strings import fold, is_han
from e1tui.text.vocabulary import Words

_HAN = r"\u3400-\u9fff"
_RUN = re.compile(rf"[{_HAN}]+|[^\W_{_HAN}]{{1,40}}")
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
                phrase = " ".join(self._stems(_RUN.findall(other)))
                self._meanings[phrase] = (*self._meanings.get(phrase, ()), stem(word))
        self._openers = {phrase.split()[0] for phrase in self._meanings if " " in phrase}
        chinese = [word for word in (*self._meanings, *self._filler) if word and is_han(word[0])]
        # Kept as text: unpickling would compile it, even where no Chinese is ever read.
        self._chinese = f"({'|'.join(map(re.escape, sorted(chinese, key=len, reverse=True)))})"

    def terms(self, text: str) -> dict[str, str]:
        """Each term of `text`, with a word that gave it."""
        found: dict[str, str] = {}
        before = written = ""
        for run in _RUN.findall(unicodedata.normalize("NFKC", text)):
            whole, terms = _read(self, run)
            if whole:
                found |= terms
                if before in self._openers:
                    for term in self._meanings.get(f"{before} {whole}", ()):
                        found[term] = f"{written} {run}"
                before, written = whole, run
        return found

    def is_everyday(self, word: str) -> bool:
        """Whether any paper may use the word, so that it names nothing."""
        return word.casefold() in self._filler or stem(word.casefold()) in self.commonplace

    def read(self, run: str) -> tuple[str, Mapping[str, str]]:
        """The stem of one word or run of Chinese, unless it is filler, and its terms."""
        if is_han(run[0]):
            return run, dict(self._read_chinese(run))
        word = run.casefold()
        if word in self._filler or word.isdigit() or len(word) == 1:
            return "", {}
        return stem(word), {
            term: part
            for part in dict.fromkeys([run, *_PART.findall(run)])
            for own in self._stems([part.casefold()] if len(part) > 1 else [])
            for term in (own, *self._meanings.get(own, ()))
        }

    def _read_chinese(self, run: str) -> Iterable[tuple[str, str]]:
        for piece in re.split(self._chinese, run):
            if piece in self._meanings:
                yield from ((term, piece) for term in self._meanings[piece])
            elif piece not in self._filler:
                yield from ((piece[at : at + 2],) * 2 for at in range(len(piece) - 1))

    def _stems(self, words: Iterable[str]) -> list[str]:
        return [stem(word) for word in words if word not in self._filler]


_read = lru_cache(maxsize=1 << 16)(Lexicon.read)


def stem(word: str) -> str:
    """The same stem for `quantizing` and `quantization`. It is crude, but only ever compared."""
    return _ENDING.sub("", word, count=1)
