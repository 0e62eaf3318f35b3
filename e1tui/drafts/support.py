"""Whether some lines bear out a written text: they must have its figures, ids, links and names.

A name is known by its form. One that looks like any other word of its language, in lower case or
in Chinese characters, is only caught if the doc has it, it is quoted, or it ends as 大学 does.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from e1tui.kb.living.doc import LivingDoc
from e1tui.text import ids
from e1tui.text.names import is_coined
from e1tui.text.quantities import QUANTITY, Quantity
from e1tui.text.strings import is_han
from e1tui.text.terms import latin_words
from e1tui.text.words import word_list

_LETTERS = r"[^\W_\u3400-\u9fff]+"
_WORD = re.compile(rf"{_LETTERS}(?:(?:[.@_-]|://){_LETTERS})*")
_NUMERALS = "零〇一二两三四五六七八九十百千万亿半"
_IN_CHINESE = (
    rf"百分之[{_NUMERALS}点]+|[\d.]+ ?[百千万亿成]+|一[倍成]|[翻减][倍番半]"
    rf"|(?!一(?![{_NUMERALS}])|[两二]者|(?<=第)三方|十分(?!之)|半)[{_NUMERALS}]+(?:分之.|\w)?|(?<=[《“「])[^》”」]+"
)


def unsupported(text: str, lines: str, doc: LivingDoc) -> str:
    """The first figure, id, link or name of a text that the lines lack; "" if they have all."""
    text, lines = _normal(text), _normal(lines)
    known = {identifier for identifier, _, _ in ids.scan(lines, front_pages=True)}
    for identifier, start, stop in reversed(ids.scan(text, front_pages=True)):
        if not (identifier in known if identifier else text[start:stop] in lines):
            return text[start:stop]
        text = f"{text[: ids.label_start(text, start)]} {text[stop:]}"
    for signed in re.finditer(r"(?<![A-Za-z\d%×])([-+<>≤≥])([\d.]*\d)", text.replace("−", "-")):
        # A gain may be written with its plus or without.
        as_cited = lines.replace("−", "-").replace(" ", "")
        if signed[0] not in as_cited and (signed[1] != "+" or f"-{signed[2]}" in as_cited):
            return signed[0]
    amounts = {amount for _, amount in _amounts(lines)}
    for written, amount in _amounts(text):
        if amount not in amounts:
            return written
    text, lines = _without_commas(QUANTITY.sub(" ", text)), _without_commas(lines)
    bodies = word_list(doc.words["organisations"]).pattern
    for chinese in re.finditer(rf"{_IN_CHINESE}|[\u3400-\u9fff]{{2}}{bodies}", text):
        if chinese[0].replace(" ", "").casefold() not in lines.replace(" ", "").casefold():
            return chinese[0]
    is_chinese = any(map(is_han, text))
    for word in _WORD.findall(text):
        if not _stands_in(word, lines) and not _is_made_of_plain(word, lines, is_chinese, doc):
            return str(word)
    return ""


def _normal(text: str) -> str:
    """Wide digits are digits, and an invisible character hides nothing."""
    text = unicodedata.normalize("NFKC", text)
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def _without_commas(text: str) -> str:
    return re.sub(r"(?<=\d),(?=\d{3})", "", text)


def _amounts(text: str) -> Iterator[tuple[str, tuple[str, float]]]:
    """Each number that has a unit, as it is written and as an exact amount."""
    for match in QUANTITY.finditer(text):
        for group in ("first", "number"):
            if match[group]:
                amount = Quantity.of(match, group)
                yield match[0], (amount.unit, round(amount.value, 9))


def _stands_in(word: str, lines: str) -> bool:
    """As a whole, so neither `45` in `145` or `45.2`, nor `SAC` in `transaction`."""
    spelled = "[- ]?".join(map(re.escape, word.split("-")))
    end = r"(?!\.?\d)" if word[-1].isdigit() else r"(?:e?s)?(?![a-z\d])"
    return bool(re.search(rf"(?i)(?<![a-z\d])(?<!\d\.){spelled}{end}", lines))


def _is_made_of_plain(word: str, lines: str, is_chinese: bool, doc: LivingDoc) -> bool:
    """Whether it is plain words, perhaps joined to one name of the lines: `LMCache-based`."""
    common = word_list(doc.words["common_names"], doc.words["filler"])
    numbers, rest = word_list(doc.words["number_words"]), []
    for part in word.split("-"):
        is_plain = part.isascii() and part.isalpha() and part.islower() and not is_chinese
        is_telling = numbers.fullmatch(part) or part in _coined_names(doc)
        if is_telling or not (is_plain or common.fullmatch(part)):
            rest.append(part)
    return not rest or _stands_in("-".join(rest), lines)


@lru_cache(4)
def _coined_names(doc: LivingDoc) -> set[str]:
    words = (word for clause in doc.body.clauses for word in latin_words(clause.title))
    return {word.lower() for word in words if is_coined(word) and not word.isupper()}
