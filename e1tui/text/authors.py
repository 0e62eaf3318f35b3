"""The names of a work's authors, however its maker lists them, in the form `Jane Roe`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from e1tui.text.strings import is_han

_LONGEST = 20_000
_AFFILIATION = r"[(\[（](?:[^()\[\]（）]|\([^()]*+\))*+[)\]）]"
_AND = r",? (?:and|&) "
_SUFFIXES = ("Jr", "Jr.", "Sr", "Sr.", "II", "III", "IV")


def names(text: str) -> list[str]:
    """The names in a list such as `A (Lab, Paris) and B`, `Roe, J., Li, M.` or `Roe J.; Li M.`"""
    text = " ".join(re.sub(_AFFILIATION, "", text[:_LONGEST]).split())
    groups = re.split(rf"[;；]|{_AND}", text)
    is_turned = all(_is_surname_first(group) for group in groups if group != "others")
    if not (is_turned or ";" in text or "；" in text):
        groups = [name for group in groups for name in _between_commas(group)]
    return in_order(groups)


def in_order(written: Iterable[str]) -> list[str]:
    """Names that are already apart, each with its surname last."""
    people = [" ".join(name.split()) for name in written if name.strip(" ,")]
    # Only a whole list shows that `Roe JB` has initials, as `Mistral AI` has not.
    last_words = [name.split()[-1] for name in people if name != "et al."]
    ends_in_initials = len(last_words) > 1 and all(map(_is_initials, last_words))
    return [_surname_last(name, ends_in_initials) for name in people]


def given_and_surname(name: str) -> tuple[list[str], str]:
    """`Jan van der Berg Jr.` as its given names and `van der Berg`, by the rule of BibTeX."""
    words = name.split()
    if len(words) > 2 and words[-1] in _SUFFIXES:
        words.pop()
    start = len(words) - 1
    while start > 1 and words[start - 1].islower():
        start -= 1
    return words[:start], " ".join(words[start:])


def _is_initials(text: str) -> bool:
    parts = re.split(r"[-. ]+", text.strip(". "))
    return text.isupper() and (len(text) <= 3 or all(len(part) == 1 for part in parts))


def _is_surname_first(text: str) -> bool:
    surname, *given = text.strip().split(",")
    is_surname = " " not in surname or surname[0].islower()
    return len(given) == 1 and is_surname and not any(map(is_han, surname))


def _between_commas(text: str) -> list[str]:
    """Initials or a `Jr.` after a comma belong to the name before it."""
    people: list[str] = []
    for part in map(str.strip, re.split("[,，、]", text)):
        if people and (part in _SUFFIXES or _is_initials(part)):
            people[-1] += f", {part}"
        else:
            people.append(part)
    return people


def _surname_last(name: str, ends_in_initials: bool) -> str:
    if name == "others":
        return "et al."
    surname, *rest = (part.strip() for part in name.split(",") if part.strip())
    if rest and all(map(is_han, surname)):
        return "".join([surname, *rest])
    suffixes = [part for part in rest if part in _SUFFIXES]
    given = [part for part in rest if part not in _SUFFIXES]
    words = surname.split()
    if not rest and (ends_in_initials or name.endswith(".")):
        while len(words) > 1 and _is_initials(words[-1]):
            given.insert(0, words.pop())
    return " ".join([*given, *words, *suffixes])
