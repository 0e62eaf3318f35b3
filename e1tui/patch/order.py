"""The order of a list, and the place in it for a new entry."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.patch import neighbours, spelling
from e1tui.patch.facts import EntryFacts
from e1tui.patch.neighbours import Neighbour

_NOT_SHOWN = re.compile(r"\]\([^)]*\)|https?://\S+")
_SORTED = 0.9  # the share of steps that go one way, in a list that is kept sorted
_SHAKY = 0.3  # a trend weaker than this says nothing

SortKey = tuple[int, ...]


class _Keys(NamedTuple):
    """What a list may be sorted by. A key is empty where an entry does not show it."""

    name: SortKey
    arxiv: SortKey
    date: SortKey


def slot(doc: LivingDoc, place: int, facts: EntryFacts) -> tuple[int, SortKey]:
    """How many of the section's entries come before the new one, and its rank among new ones."""
    keys = _keys_in(doc, place)
    date = tuple(map(int, facts.date))
    new = _Keys(_name_key(facts.title), _arxiv_key(facts.arxiv), date)
    is_newest_first = _is_newest_first(doc, place)
    start, stop, rank = 0, len(keys), tuple[int, ...]()
    # Each key that the list is sorted by narrows the stretch; the date may leave a whole year.
    for field in ("name", "date", "arxiv"):
        column, mine = [getattr(one, field) for one in keys], getattr(new, field)
        if field == "date" and facts.venue_year and max(map(len, column), default=0) == 1:
            mine = (int(facts.venue_year),)
        if mine and (way := _way(column, 5 if field == "name" else 3)):
            start, stop = _stretch([way * _compare(one, mine) for one in column], start, stop)
            rank += tuple(way * part for part in mine)
    return start if is_newest_first else stop, rank


def _compare(one: SortKey, other: SortKey) -> int:
    """The sign of `one - other`, as far as both are given."""
    one, other = one[: len(other)], other[: len(one)]
    return (one > other) - (one < other)


def _way(column: Sequence[SortKey], least: int) -> int:
    """1 if the keys rise, -1 if they fall, and 0 if fewer than `least` steps show either."""
    steps = [step for a, b in pairwise(filter(None, column)) if (step := _compare(b, a))]
    way = 1 if sum(steps) > 0 else -1
    is_sorted = len(steps) >= least and steps.count(way) >= _SORTED * len(steps)
    return way if is_sorted else 0


def _stretch(signs: Sequence[int], start: int, stop: int) -> tuple[int, int]:
    """The first and last place within these that leaves the fewest entries on the wrong side."""
    wrong = list(accumulate(signs[start:stop], initial=0))
    least = min(wrong)
    return start + wrong.index(least), stop - wrong[::-1].index(least)


@lru_cache(maxsize=64)
def _is_newest_first(doc: LivingDoc, place: int) -> bool:
    """As the section's numbers or dates show; if they are few, its siblings have a say."""
    found = neighbours.neighbours_in(doc, place)
    numbers = [spelling.number(doc.lines[one.line - 1]) for one in found]
    counted = _way([(int(number[1]),) for number in numbers if number], 1)
    is_sorted = _way([one.date or one.arxiv for one in _keys_in(doc, place)], 2)
    if counted < 0 or (counted and not is_sorted):
        return counted < 0
    trend, weight = _trend(_keys_in(doc, place))
    if weight < 5 or abs(trend) < _SHAKY:
        others = [
            _trend(_keys_in(doc, one[0].passage.section)) for one in neighbours.siblings(doc, place)
        ]
        total = sum(min(count, 10) for _, count in others)
        theirs = sum(one * min(count, 10) for one, count in others) / max(total, 1)
        trend = trend * min(weight, 5) / 5 + theirs
    return trend < 0


def _trend(keys: Sequence[_Keys]) -> tuple[float, int]:
    """From -1 for ever older to 1 for ever newer, and how many entries show it."""
    column = [one.arxiv for one in keys if one.arxiv]
    if 3 * len(column) < len(keys):
        column = [one.date for one in keys if one.date]
    column = column[:: 1 + len(column) // 40]
    signs = [_compare(b, a) for at, a in enumerate(column) for b in column[at + 1 :]]
    return sum(signs) / max(1, len(signs) - signs.count(0)), len(column)


@lru_cache(maxsize=256)
def _keys_in(doc: LivingDoc, place: int) -> list[_Keys]:
    return [_keys(doc, one) for one in neighbours.neighbours_in(doc, place)]


def _keys(doc: LivingDoc, one: Neighbour) -> _Keys:
    text = _NOT_SHOWN.sub("]", neighbours.source(doc, one)).replace(one.title, " ")
    written = (spelling.read_date(found[0], one.arxiv) for found in spelling.DATE.finditer(text))
    date = max((date.value for date in written if date), key=len, default=())
    return _Keys(_name_key(one.title), _arxiv_key(one.arxiv), date)


def _name_key(title: str) -> SortKey:
    return tuple(map(ord, re.sub(r"[\W_]", "", title.casefold())[:12]))


def _arxiv_key(identifier: str) -> SortKey:
    return tuple(map(int, identifier.split("."))) if identifier[:1].isdigit() else ()
