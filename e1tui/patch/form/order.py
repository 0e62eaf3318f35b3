"""The order of a list, and the place in it for a new entry."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.patch.facts import EntryFacts
from e1tui.patch.form import neighbours, spelling
from e1tui.patch.form.neighbours import Neighbour
from e1tui.text.words import word_list

_NOT_SHOWN = re.compile(r"\]\((?![^)]*/badge/)[^)]*\)|(?<!\()https?://\S+")
_SORTED = 0.9  # the share of steps that go one way, in a list that is kept sorted
_SHAKY = 0.3  # a trend weaker than this says little

SortKey = tuple[int, ...]


class Spot(NamedTuple):
    """A place in a section. Between two tables, it matters which of them it belongs to."""

    passed: int  # how many of the section's entries come before it
    is_before: bool  # whether it goes right before the next entry, and not right after the last


class _Keys(NamedTuple):
    """What a list may be sorted or grouped by. A key is empty where an entry does not show it."""

    name: SortKey
    arxiv: SortKey
    date: SortKey
    venue: str
    says_preprint: bool


def spot(doc: LivingDoc, place: int, facts: EntryFacts) -> tuple[Spot, SortKey]:
    """Where a work goes in the section at `place`, and its rank among others that go there.

    Whatever the list is sorted or grouped by narrows the choice. Of the stretch that is left,
    the work takes the end at which the newest entries are.
    """
    keys = _keys_in(doc, place)
    date = tuple(map(int, facts.date))
    if facts.venue_year and all(len(one.date) < 2 for one in keys):
        date = (int(facts.venue_year),)
    start, stop, rank = 0, len(keys), list[int]()

    def follow(column: Sequence[SortKey], mine: SortKey, least: int) -> None:
        nonlocal start, stop
        if mine and (way := _way(column, least)):
            # The best places are those that leave the fewest entries on the wrong side.
            signs = (way * _compare(one, mine) for one in column[start:stop])
            wrong = list(accumulate(signs, initial=0))
            start, stop = start + wrong.index(min(wrong)), stop - wrong[::-1].index(min(wrong))
            rank.extend(way * part for part in mine)

    follow([one.name for one in keys], _name_key(facts.title), 5)
    follow([one.date for one in keys], date, 3)
    is_said, venue = any(one.says_preprint for one in keys), _venue(doc, facts.venue)
    preprints = [(one.says_preprint if is_said else one.arxiv) and not one.venue for one in keys]
    start, stop = _group([bool(one) != bool(facts.venue) for one in preprints], start, stop)
    start, stop = _group([one.venue == venue != "" for one in keys], start, stop)
    is_newest_first = _is_newest_first(doc, place, keys[start:stop] if stop - start > 3 else keys)
    follow([one.arxiv for one in keys], _arxiv_key(facts.arxiv), 3)
    at = start if is_newest_first else stop
    if not 0 < at < len(keys):
        return Spot(at, not at), tuple(rank)
    above, below = (one.date[:1] == date[:1] for one in keys[at - 1 : at + 1])
    return Spot(at, is_newest_first if above == below else below), tuple(rank)


def _compare(one: SortKey, other: SortKey) -> int:
    """The sign of `one - other`, as far as both are given."""
    one, other = one[: len(other)], other[: len(one)]
    return (one > other) - (one < other)


def _way(column: Sequence[SortKey], least: int) -> int:
    """1 if the keys rise, -1 if they fall, and 0 if fewer than `least` steps show either."""
    steps = [step for a, b in pairwise(filter(None, column)) if (step := _compare(b, a))]
    way = 1 if sum(steps) > 0 else -1
    return way if len(steps) >= least and steps.count(way) >= _SORTED * len(steps) else 0


def _group(is_alike: Sequence[bool], start: int, stop: int) -> tuple[int, int]:
    """The stretch of entries like the new one, if they keep together far more than by chance."""
    marks = is_alike[start:stop]
    changes, alike = sum(a != b for a, b in pairwise(marks)), sum(marks)
    if not changes or changes > alike * (len(marks) - alike) / len(marks):
        return start, stop
    sums = list(accumulate((1 if one else -1 for one in marks), initial=0))
    lows = list(accumulate(sums, min))
    last = max(range(len(sums)), key=lambda at: (sums[at] - lows[at], at))
    return start + max(at for at in range(last) if sums[at] == lows[last]), start + last


def _is_newest_first(doc: LivingDoc, place: int, keys: Sequence[_Keys]) -> bool:
    """As the section's numbers or dates show; if they are few, its siblings have a say."""
    numbers, step = neighbours.counted(doc, neighbours.in_section(doc, place))
    counted = step if len(numbers) - numbers.count(None) > 1 else 0
    if counted < 0 or (counted and not _way([one.date or one.arxiv for one in keys], 2)):
        return counted < 0
    trend, count = _trend(keys)
    if count < 5 or abs(trend) < _SHAKY:
        places = (its[0].passage.section for its in neighbours.siblings(doc, place))
        others = [_trend(_keys_in(doc, other)) for other in places]
        total = sum(min(its, 10) for _, its in others) or 1
        trend = trend * min(count, 5) / 5 + sum(one * min(its, 10) for one, its in others) / total
    return trend < 0


def _trend(keys: Sequence[_Keys]) -> tuple[float, int]:
    """From -1 for ever older to 1 for ever newer, and how many entries show it."""
    column = [one.arxiv for one in keys if one.arxiv]
    if len(column) < 5 and 3 * len(column) < len(keys):
        column = [one.date for one in keys if one.date]
    column = column[:: 1 + len(column) // 40]
    signs = [_compare(b, a) for at, a in enumerate(column) for b in column[at + 1 :]]
    return sum(signs) / max(1, len(signs) - signs.count(0)), len(column)


@lru_cache(maxsize=256)
def _keys_in(doc: LivingDoc, place: int) -> list[_Keys]:
    return [_keys(doc, one) for one in neighbours.in_section(doc, place)]


def _keys(doc: LivingDoc, one: Neighbour) -> _Keys:
    text = _NOT_SHOWN.sub("]", neighbours.source(doc, one)[:1500])
    text = text.replace(one.title, " ") if one.title.count(" ") > 1 else text
    written = (spelling.read_date(found[0], one.arxiv) for found in spelling.DATE.finditer(text))
    date = max((date.value for date in written if date), key=len, default=())
    says_preprint = bool(word_list(doc.words["preprints"]).search(text))
    return _Keys(
        _name_key(one.title), _arxiv_key(one.arxiv), date, _venue(doc, text), says_preprint
    )


def _venue(doc: LivingDoc, text: str) -> str:
    found = word_list(doc.words["venues"]).search(text)
    return found[0] if found else ""


def _name_key(title: str) -> SortKey:
    return tuple(map(ord, re.sub(r"[\W_]", "", title.casefold())[:12]))


def _arxiv_key(identifier: str) -> SortKey:
    return tuple(map(int, identifier.split("."))) if identifier[:1].isdigit() else ()
