"""The words of a sentence that name something: `vLLM`, `H100`, `70B`, `Orthrus`."""

from __future__ import annotations

import re

from e1tui.text import ids
from e1tui.text.excerpts import Excerpt
from e1tui.text.strings import name_key, narrow
from e1tui.text.words import LATIN_WORD, Words, word_list

HAN = r"[^\W!-~]"  # any letter outside ASCII; a range of code points is slow to compile

_WORD = re.compile(LATIN_WORD)
_EQUIPMENT = re.compile(r"(?i)\d|[a-z]{1,3}\d{2,4}[a-z]?$|(?:int|fp|v)\d")
_AFTER_SUBJECT = re.compile(r"^ ?(?:$|[(']|(?:[a-z]+(?:s|ed)|can|cannot|could|did)\b)")


def without_ids(sentence: Excerpt) -> Excerpt:
    """The sentence with its ids and links skipped."""
    return sentence.without(found[1:] for found in ids.scan(sentence.text, front_pages=True))


def find(sentence: Excerpt, words: Words) -> list[re.Match[str]]:
    """The names in what is not skipped. A skipped `80GB` leaves the `A100` of `A100-80GB`."""
    common = word_list(words["common_names"]).words
    return [
        word
        for start, stop in sentence.kept_ranges()
        for word in _WORD.finditer(sentence.text, start, stop)
        if _is_name(word, sentence) and word[0].lower() not in common
    ]


def word_keys(text: str) -> list[str]:
    """The English words of `text`, spelled as the keys of names are."""
    return [name_key(word) for word in _WORD.findall(narrow(text))]


def equipment(names: frozenset[str]) -> frozenset[str]:
    """The names of devices, sizes, precisions and versions: H100, 70B, BF16, v2."""
    return frozenset(filter(_EQUIPMENT.match, names))


def is_test_bed(name: re.Match[str], sentence: Excerpt, words: Words) -> bool:
    """Whether a name says where or with what something ran, not what it was."""
    lead = sentence.text[: name.start()].rstrip()
    is_introduced = word_list(words["test_bed"]).ends(lead) and not sentence.skips(len(lead) - 1)
    return is_introduced or bool(_EQUIPMENT.match(name[0]))


def _is_name(word: re.Match[str], sentence: Excerpt) -> bool:
    text = word[0]
    if text.islower():
        return any(map(str.isdigit, text))
    if not text.istitle() or not text.replace("-", "").isalpha():
        return text != text.lower()
    before = sentence.text[: word.start()].rstrip()
    if before and before[-1] not in ":.":
        return True
    # Any word may open a sentence with a capital; a name goes on with a verb, or with Chinese.
    rest = sentence[word.end() :]
    return bool(rest.search(_AFTER_SUBJECT) or re.search(HAN, rest.text))
