"""Dates, authors, venues and addresses: how each is recognised, and spelt as a neighbour's is."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from e1tui.text import lists
from e1tui.text.authors import given_and_surname

_MONTHS = "January February March April May June July August September October November December"
_SHORT_MONTHS = [name[:3] for name in _MONTHS.split()]
_MONTH = rf"\b(?:{'|'.join([*_MONTHS.split(), 'Sept', *_SHORT_MONTHS])})\b\.?"
YEAR = r"(?:19[89]|20[0-4])[0-9]"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_TWO = r"[0-9]{1,2}"
DATE = re.compile(
    rf"(?<![0-9])(?<![0-9][.-])(?:{YEAR} ?年 ?{_TWO} ?月(?: ?{_TWO} ?日)?"
    rf"|(?:{_DAY}[ -])?{_MONTH}(?: {_DAY})?,?[ -]?{YEAR}|{YEAR}[-./, ] ?{_MONTH}(?: {_TWO})?"
    rf"|{YEAR}(?:(?:[-./]{_TWO}){{1,2}}|[01][0-9](?:[0-3][0-9])?)?|(?:{_TWO}[-./]){{1,2}}{YEAR}"
    rf"|{_TWO}(?:[-./]{_TWO}){{1,2}}|(?<=['’])[0-9]{{2}})(?![0-9]|\.[0-9])"
)
DATE_FIELD = re.compile(rf"((?:19|20)[0-9][0-9]|{_DAY}|[A-Za-z]+)")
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
    pieces = DATE_FIELD.split(text)
    numbers, name_place = [], None
    for place, written in enumerate(pieces[1::2]):
        if written.isalpha():
            name_place = place
            numbers.append(_SHORT_MONTHS.index(written[:3]) + 1)
        else:
            numbers.append(int(written.rstrip("stndrh")))
    near = (2000 + int(arxiv[:2]), int(arxiv[2:4])) if arxiv[:4].isdigit() else None
    readings: dict[int, DateSpelling] = {}  # by how many months each is from the id's
    for fields in ("y", "ym", "my", "ymd", "mdy", "dmy"):
        if len(fields) != len(numbers) or name_place not in (None, fields.find("m")):
            continue
        given = dict(zip(fields, numbers, strict=True))
        year, month, day = given["y"], given.get("m", 1), given.get("d", 1)
        is_short = year < 100
        year += 2000 if is_short else 0
        away = abs(12 * (year - near[0]) + month - near[1]) if near else 0
        is_version = not near and fields == "ym" and pieces[3][0] != "0"  # such as 12.1
        is_year = not is_short or (2010 <= year < 2050 and away < 30 and not is_version)
        if is_year and 1 <= month <= 12 and day <= 31:
            value = (year, month, day)[: len(fields)]
            readings.setdefault(away, DateSpelling(value, pieces, fields))
    return readings[min(readings)] if readings else None


def date(new: tuple[str, ...], like: DateSpelling) -> str:
    """The year, month and day, as far as they are known, spelled as in `like`."""
    given = dict(zip("ymd", new, strict=False))
    has_name = any(map(str.isalpha, like.pieces[1::2]))
    is_unpadded = min(map(len, like.pieces[1::2])) == 1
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
    (names, _, ending), (old, joins, et_al) = _byline(new), _byline(like)
    if not names or not old:
        return new
    if et_al and len(names) > len(old):
        names, ending = names[: len(old)], et_al
    names = [_name(name, old) for name in names]
    first, last = (joins[0], joins[-1]) if joins else (", ", ", ")
    if len(joins) == 1 and first.strip(",;，、 "):  # it only shows the "and"
        first = ", "
    if ending:
        return first.join(names) + (et_al or " et al.")
    if len(names) == 2 and last.strip(", "):
        last = last.lstrip(",")
    return last.join(filter(None, [first.join(names[:-1]), names[-1]]))


def _byline(text: str) -> tuple[list[str], list[str], str]:
    """The names of a list of authors, what stands between them, and its `et al.`."""
    listed, *et_al = re.split(f"({_ET_AL})$", text)
    names, joins = [], []
    pattern = rf"({_SURNAME_FIRST}(?=[,;]| and | &|$)|(?:(?!{_AND}).)+)|({_AND})"
    for name, join in re.findall(pattern, listed):
        if join:
            joins.append(join)
        elif name.strip():
            names.append(name.strip())
    return names, joins, "".join(et_al)


def _name(name: str, like: list[str]) -> str:
    """A full name as a surname, or with initials, if all of `like` are so."""
    if "," in name or " " not in name:
        return name
    given, surname = given_and_surname(name)
    initials = " ".join(f"{word[0]}." for word in given)
    if " " not in "".join(like):
        return surname
    if "," in like[0]:
        return f"{surname}, {initials}"
    return f"{initials} {surname}" if all(old[1:2] == "." for old in like) else name


@lru_cache(maxsize=2048)
def split_venue(text: str) -> tuple[str, str, str, str]:
    """`ICML'25 Oral` as its name, what leads to the year, the year and the rest."""
    year = rf"({YEAR}|(?<![0-9])[0-3][0-9])(?![0-9]|st|nd|rd|th)"
    dated = re.fullmatch(rf"(.*?)([-, '’_]*){year}(.*)", text)
    return (dated[1], dated[2], dated[3], dated[4]) if dated else (text, "", "", "")


def venue(new: str, like: str) -> str:
    """With its year if `like` has one, and as long: `ICML 2025` or `ICML'25`."""
    (name, _, year, rest), (_, gap, old_year, _) = split_venue(new), split_venue(like)
    return name + (gap + f"20{year}"[-len(old_year) :] if year and old_year else "") + rest


def arxiv_address(new: str, old: str, like: str) -> str:
    """The address of an arXiv id, `abs` or `pdf` as in the address `like` of another; or ""."""
    if not (new and old and old in like and "?" not in like.partition(old)[0]):
        return ""
    return like.partition(old)[0] + new + (".pdf" if like.endswith(".pdf") else "")


def repository(address: str) -> str:
    """`owner/name`, of an address on GitHub."""
    path = re.search(r"//(?:www\.)?github\.com/([\w.-]+/[\w.-]+)", address)
    return path[1].removesuffix(".git") if path else ""
