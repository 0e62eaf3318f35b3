"""Dates, authors, venues and addresses: how each is recognised, and spelt as a neighbour's is."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from e1tui.text import lists

_MONTHS = "January February March April May June July August September October November December"
_MONTH = rf"\b(?:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in _MONTHS.split())}|Sept)\b\.?"
YEAR = r"(?:19[89]|20[0-4])[0-9]"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_TWO = r"[0-9]{1,2}"
DATE = re.compile(
    rf"(?<![0-9])(?<![0-9][.-])(?:{YEAR} ?年 ?{_TWO} ?月(?: ?{_TWO} ?日)?"
    rf"|(?:{_DAY}[ -])?{_MONTH}(?: {_DAY})?,?[ -]?{YEAR}|{YEAR}[-./, ] ?{_MONTH}(?: {_TWO})?"
    rf"|{YEAR}(?:(?:[-./]{_TWO}){{1,2}}|[01][0-9](?:[0-3][0-9])?)?|(?:{_TWO}[-./]){{1,2}}{YEAR}"
    rf"|{_TWO}(?:[-./]{_TWO}){{1,2}}|(?<=['’])[0-9]{{2}})(?![0-9]|\.[0-9])"
)
_INITIALS = r"[A-Z]\.(?:[- ]?[A-Z]\.)*+"
_WORD = rf"(?:{_INITIALS}|(?![a-z])[A-Za-zÀ-ɏ]++(?:[-'’][A-Za-zÀ-ɏ]++)*+)"
_PARTICLE = r"(?:d[aeiu]|de[lnr]|l[ae]|v[ao]n)"
PERSON = rf"{_WORD}(?: (?:{_PARTICLE} )*{_WORD}){{1,3}}"
_SURNAME_FIRST = rf"{_WORD}, {_INITIALS}"
_ONE = rf"(?:{_SURNAME_FIRST}|{PERSON})(?:\\?[*†‡](?=,| and ))*"
_AND = r",? (?:and|&) |[,;，、] ?"
_ET_AL = r",? et\.? al\b\.?"
AUTHORS = (
    rf"{_ONE}(?:(?:{_AND}) *{_ONE})++(?:{_ET_AL})?|(?:{_ONE}|{_WORD}(?:, {_WORD})?){_ET_AL}"
    rf"|{_SURNAME_FIRST}|{_WORD}, {_WORD}(?:, {PERSON})*, and {PERSON}"
)
_NUMBER = re.compile(
    r"[ \t>#|*\\\[]*+([0-9]{1,3}|1[0-8][0-9]{2})(?=\\?[)\]、]|\.(?![0-9])|\** *\|)"
)


class DateSpelling(NamedTuple):
    value: tuple[int, ...]  # the year, and perhaps the month and the day
    pieces: list[str]  # its text, cut so that every second piece is a number or a month
    fields: str  # what each of those is: `ymd`, `my`


def number(line: str) -> re.Match[str] | None:
    """The number that counts the entry which opens with `line`."""
    marker = lists.marker(line)
    return _NUMBER.match(line, marker.stop if marker and not marker.number else 0)


@lru_cache(maxsize=2048)
def read_date(text: str, arxiv: str) -> DateSpelling | None:
    """A match of `DATE`. The entry's arXiv id tells `24.05` from `05.24` and from a version."""
    pieces = re.split(rf"({YEAR}|[0-9]{{1,2}}(?:st|nd|rd|th)?|[A-Za-z]+)", text)
    written, names = pieces[1::2], [name[:3] for name in _MONTHS.split()]
    numbers = [
        names.index(one[:3]) + 1 if one.isalpha() else int(one.rstrip("stndrh")) for one in written
    ]
    near = (2000 + int(arxiv[:2]), int(arxiv[2:4])) if arxiv[:4].isdigit() else None
    readings = []
    for fields in ("y", "ym", "my", "ymd", "mdy", "dmy"):
        if len(fields) != len(written):
            continue
        given = dict(zip(fields, numbers, strict=True))
        year, month = given["y"] + 2000 * (given["y"] < 100), given.get("m", 1)
        away = abs(12 * (year - near[0]) + month - near[1]) if near else 0
        is_named = all(field == "m" for field, one in zip(fields, written) if one.isalpha())  # noqa: B905
        is_year = given["y"] > 100 or (
            10 <= given["y"] < 50 and away < 30 and (near or fields != "ym" or written[1][0] == "0")
        )
        if is_named and is_year and 1 <= month <= 12 and given.get("d", 1) <= 31:
            value = (year, month, given.get("d", 0))[: len(fields)]
            readings.append((away, DateSpelling(value, pieces, fields)))
    return min(readings, key=lambda reading: reading[0])[1] if readings else None


def date(new: tuple[str, ...], like: DateSpelling) -> str:
    """The year, month and day, as far as they are known."""
    given = dict(zip("ymd", new, strict=False))
    has_name = any(one.isalpha() for one in like.pieces[1::2])
    is_unpadded = any(len(one) == 1 for one in like.pieces[1::2])
    text = ""
    for field, old, after in zip(like.fields, like.pieces[1::2], like.pieces[2::2], strict=True):
        if not (value := given.get(field)):
            continue
        if field == "y":
            value = value[-len(old) :] if len(new) > 1 or like.fields == "y" else value
        elif old.isalpha():
            value = _MONTHS.split()[int(value) - 1][: None if len(old) > 3 and old != "Sept" else 3]
        elif old[0] != "0" and (is_unpadded or has_name or "月" in like.pieces):
            value = value.lstrip("0")
        text += value + after
    return text.rstrip("-./, ")


@lru_cache(maxsize=2048)
def authors(new: str, like: str) -> str:
    """The names, as many and as short as in `like`, and joined in the same way."""
    more, is_cut = re.search(_ET_AL + "$", like), re.search(_ET_AL + "$", new)
    old, names = (
        _names(like[: more.start()] if more else like),
        _names(re.sub(_ET_AL + "$", "", new)),
    )
    if not names or not old:
        return new
    if more and len(names) > len(old):
        names, is_cut = names[: len(old)], more
    names = [_name(name, old) for name in names]
    joins = re.findall(_AND, re.sub(_SURNAME_FIRST, "x", like[: more.start()] if more else like))
    first, last = (joins[0], joins[-1]) if joins else (", ", ", ")
    first = ", " if len(joins) == 1 and first.strip(",;，、 ") else first
    if is_cut:
        ending = more[0] if more else " et al."
        return first.join(names) + ending
    last = last.lstrip(",") if len(names) == 2 and last.strip(", ") else last
    return last.join(filter(None, [first.join(names[:-1]), names[-1]]))


@lru_cache(maxsize=2048)
def _names(text: str) -> list[str]:
    found = re.findall(rf"(?:{_SURNAME_FIRST}(?=[,;]| and | &|$)|(?:(?!{_AND}).)+|{_AND})", text)
    return [name.strip() for name in found if not re.fullmatch(_AND, name) and name.strip()]


def _name(name: str, like: list[str]) -> str:
    if "," in name or " " not in name:
        return name
    *given, surname = name.split()
    initials = " ".join(f"{one[0]}." for one in given)
    if all(" " not in one for one in like):
        return surname
    if re.fullmatch(_SURNAME_FIRST, like[0]):
        return f"{surname}, {initials}"
    return f"{initials} {surname}" if all(re.match(_INITIALS, one) for one in like) else name


@lru_cache(maxsize=2048)
def split_venue(text: str) -> tuple[str, str, str, str]:
    """`ICML'25 Oral` as its name, what leads to the year, the year and the rest."""
    found = re.fullmatch(
        rf"(.*?)([-, '’_]*)({YEAR}|(?<![0-9])[0-3][0-9])(?![0-9]|st|nd|rd|th)(.*)", text
    )
    return (found[1], found[2], found[3], found[4]) if found else (text, "", "", "")


def venue(new: str, like: str) -> str:
    """With its year if `like` has one, and as long: `ICML 2025` or `ICML'25`."""
    (name, _, year, rest), (_, gap, old_year, _) = split_venue(new), split_venue(like)
    return name + (gap + f"20{year}"[-len(old_year) :] if year and old_year else "") + rest


@lru_cache(maxsize=2048)
def arxiv_address(new: str, like: str) -> str:
    """The address of an arXiv id, `abs` or `pdf` as in `like`; empty if that has no such id."""
    found = re.match(
        r"(https?://[\w./]+?[/.])[0-9]{4}\.[0-9]{4,5}(?:v[0-9]+)?(\.pdf)?(?![0-9])", like
    )
    return found[1] + new + (found[2] or "") if found and new else ""


def repository(address: str) -> str:
    """`owner/name`, of an address on GitHub."""
    found = re.search(r"//(?:www\.)?github\.com/([\w.-]+/[\w.-]+)", address)
    return found[1].removesuffix(".git") if found else ""
