"""The order of a list, and the place in it for a new entry."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.patch.facts import EntryFacts
from e1tui.patch.form import neighbours, spelling
from e1tui.patch.form.neighbours import Neighbour, Spot

_NOT_SHOWN = re.compile(r"\]\((?![^)]*/badge/)[^)]*\)|(?<!\()https?://\S+")
_SHAKY = 0.3  # a weaker trend shows no order
# For each of `_Keys`: in how many steps, and in what share of all, a list must go one way.
_SORTED_BY = ((5, 0.9), (3, 0.8), (3, 0.9))

SortKey = tuple[int, ...]


class _Keys(NamedTuple):
    """What a list may be sorted by. A key is empty where an entry does not show it."""

    name: SortKey
    date: SortKey
    arxiv: SortKey

    @classmethod
    def of(cls, title: str, date: SortKey, arxiv: str) -> _Keys:
        letters = "".join(filter(str.isalnum, title.casefold()))
        number = tuple(map(int, arxiv.split("."))) if arxiv[:1].isdigit() else ()
        return cls(tuple(map(ord, letters[:12])), date, number)


def spot(doc: LivingDoc, place: int, facts: EntryFacts) -> tuple[Spot, SortKey]:
    """Where a work goes in the section at `place`, and its rank among others that go there.

    Whatever the list is sorted by narrows the choice. Of the stretch that is left, the work takes
    the end at which the newest entries are.
    """
    keys, new = (
        _keys_in(doc, place),
        _Keys.of(facts.title, tuple(map(int, facts.date)), facts.arxiv),
    )
    step = _step(doc, place)
    start, stop, rank = 0, len(keys), list[int]()
    for column, key, (least, share) in zip(zip(*keys, strict=True), new, _SORTED_BY, strict=False):
        # Nobody renumbers a list to keep an order that it only roughly has.
        if key and (way := _way(column, least, 1 if step else share)):
            # The best places are those that leave the fewest entries on the wrong side.
            signs = (way * _compare(old, key) for old in column[start:stop])
            wrong = list(accumulate(signs, initial=0))
            start, stop = start + wrong.index(min(wrong)), stop - wrong[::-1].index(min(wrong))
            rank += (way * part for part in key)
    is_before = _is_newest_first(doc, place)
    passed = start if is_before else stop
    if passed in (0, len(keys)):
        is_before = passed == 0
    elif keys[passed - 1].date[:1] != keys[passed].date[:1]:
        # A label with the year may stand between the two, so it keeps to the one of its year.
        is_before = keys[passed].date[:1] == new.date[:1]
    return Spot(passed, is_before), tuple(rank)


def _step(doc: LivingDoc, place: int) -> int:
    """1 if the entries' numbers count up, -1 if they count down, or 0."""
    numbers, step = neighbours.counted(doc, place)
    return step if len(numbers) - numbers.count(None) > 1 else 0


def _compare(left: SortKey, right: SortKey) -> int:
    """The sign of `left - right`, as far as both are given."""
    left, right = left[: len(right)], right[: len(left)]
    return (left > right) - (left < right)


def _way(column: Sequence[SortKey], least: int, share: float) -> int:
    """1 if the keys rise, -1 if they fall, or 0; it takes `least` steps, and that share of them."""
    steps = [step for old, new in pairwise(filter(None, column)) if (step := _compare(new, old))]
    way = 1 if sum(steps) > 0 else -1
    return way if len(steps) >= least and steps.count(way) >= share * len(steps) else 0


@lru_cache(maxsize=256)
def _is_newest_first(doc: LivingDoc, place: int) -> bool:
    """As the section's numbers or dates show; if they are few, its siblings have a say."""
    step, ages = _step(doc, place), [key.date or key.arxiv for key in _keys_in(doc, place)]
    if step < 0 or (step and not _way(ages, 2, 0.9)):
        return step < 0
    trend, count = _trend(doc, place)
    if count >= 5 and abs(trend) >= _SHAKY:
        return trend < 0
    theirs, voices = 0.0, 0
    for sibling in neighbours.siblings(doc, place):
        other, shown_by = _trend(doc, sibling)
        theirs += other * min(shown_by, 10)
        voices += min(shown_by, 10)
    return trend * min(count, 5) / 5 + theirs / (voices or 1) < 0


@lru_cache(maxsize=256)
def _trend(doc: LivingDoc, place: int) -> tuple[float, int]:
    """From -1 for ever older to 1 for ever newer, and how many entries show it."""
    keys = _keys_in(doc, place)
    column = [key.arxiv for key in keys if key.arxiv]
    if len(column) < 5 and 3 * len(column) < len(keys):
        column = [key.date for key in keys if key.date]
    column = column[:: 1 + len(column) // 40]
    signs = [_compare(below, above) for above, below in combinations(column, 2)]
    return sum(signs) / max(1, len(signs) - signs.count(0)), len(column)


@lru_cache(maxsize=256)
def _keys_in(doc: LivingDoc, place: int) -> list[_Keys]:
    works = neighbours.in_section(doc, place)
    return [_Keys.of(work.title, _date_of(doc, work), work.arxiv) for work in works]


def _date_of(doc: LivingDoc, work: Neighbour) -> SortKey:
    """The fullest date that an entry shows outside its title."""
    text = _NOT_SHOWN.sub("]", neighbours.source(doc, work)[:1500])
    text = text.replace(work.title, " ") if work.title.count(" ") > 1 else text
    fullest: SortKey = ()
    for written in spelling.DATE.finditer(text):
        if (date := spelling.read_date(written[0], work.arxiv)) and len(date.value) > len(fullest):
            fullest = date.value
    return fullest
