"""The vocabulary, which `[words]` in the settings extends, and the one matcher of its lists.

A word matches in any case, and the longest one wins. An English word matches only as a whole.
A blank in a word also matches a hyphen or nothing, and `…` matches up to 80 characters.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

from e1tui.text.strings import lowered, narrow

Words = Mapping[str, tuple[str, ...]]

_FILE = Path(__file__).parent.parent / "data" / "vocabulary.toml"
WORDS: Words = {
    name: tuple(words) for name, words in tomllib.loads(_FILE.read_text("utf-8")).items()
}


def extended(more: Mapping[str, Sequence[str]]) -> Words:
    """The built-in vocabulary with a team's own words added to its lists."""
    return {name: (*words, *more.get(name, ())) for name, words in WORDS.items()}


LATIN_WORD = r"[A-Za-z0-9]+(?:[-.][A-Za-z0-9]+)*"  # `vLLM`, `A100-80GB` or `Qwen2.5`

_NOTHING = "(?!)"


class WordList:
    """Get one with `word_list`, which compiles each list once."""

    def __init__(self, words: Iterable[str]) -> None:
        distinct = {narrow(word).lower().strip() for word in words} - {""}
        self.words = tuple(sorted(distinct, key=lambda word: (-len(word), word)))
        self._unspaced = set(map(_unspaced, self.words))
        self._has_gaps = any("…" in word for word in self.words)
        self._choices = "|".join(map(_choice, self.words)) or _NOTHING
        self.pattern = f"(?i:{self._choices})"  # for use inside other patterns; it has no group

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._choices)

    def find(self, text: str) -> Iterator[re.Match[str]]:
        """The words in `text`. A match has the places of `text`, but its letters in lower case."""
        return self._compiled.finditer(lowered(text))

    def search(self, text: str) -> re.Match[str] | None:
        return self._compiled.search(lowered(text))

    def may_occur(self, source: str) -> bool:
        """A quick test for long Markdown, where markup may stand inside a phrase."""
        lower = source.lower()
        return any(stem in lower for stem in self._stems)

    @cached_property
    def _stems(self) -> set[str]:
        """The longest part of each phrase."""
        return {max(word.replace("…", " ").split(), key=len, default="") for word in self.words}

    def match(self, text: str) -> re.Match[str] | None:
        """The word that `text` opens with."""
        return self._compiled.match(lowered(text))

    def fullmatch(self, text: str) -> bool:
        # Most texts are settled without compiling the pattern, which takes a millisecond.
        text = lowered(text)
        if text in self.words:
            return True
        is_possible = _unspaced(text) in self._unspaced or self._has_gaps
        return is_possible and self._compiled.fullmatch(text) is not None

    def ends(self, text: str, slack: int = 0) -> bool:
        """Whether a word ends within `slack` characters of the end of `text`."""
        start = max(0, len(text) - slack - len(self.words[0] if self.words else ""))
        tail = lowered(text[max(0, start - 1) :])
        words = self._compiled.finditer(tail, min(start, 1))
        return any(len(tail) - word.end() <= slack for word in words)

    def removed(self, text: str) -> str:
        """`text` in lower case, with a blank for each word."""
        return self._compiled.sub(" ", lowered(text))


@cache
def word_list(*lists: tuple[str, ...]) -> WordList:
    """The matcher for the words of all these lists."""
    return WordList(word for words in lists for word in words)


def _unspaced(text: str) -> str:
    return text.replace(" ", "").replace("-", "")


def _choice(word: str) -> str:
    # The look back follows the first letter, since `re` skips ahead only to a literal character.
    first = word[0] + "(?<![a-z].)" if _is_english(word[0]) else re.escape(word[0])
    rest = re.escape(word[1:]).replace(r"\ ", "[ -]?").replace("…", ".{0,80}?")
    if word[-1].isdecimal():
        return first + rest + "(?![a-z0-9])"
    return first + rest + ("(?![a-z])" if _is_english(word[-1]) else "")


def _is_english(char: str) -> bool:
    return "a" <= char <= "z"
