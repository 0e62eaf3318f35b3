"""The order of a list, and new entries put in their places, with their numbers and blank lines."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations, pairwise
from operator import itemgetter
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.patch import edits
from e1tui.patch.edits import Edit
from e1tui.patch.facts import EntryFacts
from e1tui.patch.form import neighbours, spelling
from e1tui.patch.form.neighbours import Lesson, Neighbour, Spot
from e1tui.text import lists

_NOT_SHOWN = re.compile(r"\]\((?![^)]*/badge/)[^)]*\)|(?<!\()https?://\S+")
_SHAKY = 0.3  # a weaker trend shows no order
# For each of `_Keys`: in how many steps, and in what share of all, a list must go one way.
_SORTED_BY = ((5, 0.9), (3, 0.8), (3, 0.9))

SortKey = tuple[int, ...]
Position = tuple[Spot, SortKey]  # with the rank among other new entries at that spot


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


def spot(doc: LivingDoc, place: int, facts: EntryFacts) -> Position:
    """Where a work goes in the section at `place`.

    Whatever the list is sorted by narrows the choice. Of the stretch that is left, the work takes
    the end at which the newest entries are.
    """
    keys, step = _keys_in(doc, place), _step(doc, place)
    new = _Keys.of(facts.title, tuple(map(int, facts.date)), facts.arxiv)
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
    return trend * min(count, 5) / 5 + theirs / max(voices, 5) < 0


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


def insert(
    doc: LivingDoc,
    place: int,
    entries: Sequence[tuple[Position, list[str]]],
    references: Collection[str],
) -> list[Edit]:
    """The edits that put new entries and cross-references into the section at `place`."""
    end = Spot(len(neighbours.in_section(doc, place)), False)
    spots: dict[Spot, list[list[str]]] = defaultdict(list)
    for (spot, _), lines in sorted(entries, key=itemgetter(0)):
        spots[spot if end.passed else end].append([*lines])
    if references:
        spots.setdefault(end, [])
    renumbered, made = list(_renumbered(doc, place, spots)), []
    for spot, blocks in spots.items():
        lesson = neighbours.lesson(doc, place, spot)
        lines = _laid_out(doc, lesson, blocks, references if spot == end else ())
        made.append(edits.insert(doc, lesson.after, lines))
    return made + renumbered


def _renumbered(doc: LivingDoc, place: int, spots: dict[Spot, list[list[str]]]) -> Iterator[Edit]:
    """Number the new entries, and move on the old ones as far as they count without a slip."""
    works, (numbers, step) = neighbours.in_section(doc, place), neighbours.counted(doc, place)
    in_order = slice(None, None, step or 1)  # from the lowest number up
    added, expected = 0, None  # the new entries so far, and the next old number
    for passed in range(len(works) + 1)[in_order]:
        for spot in [Spot(passed, False), Spot(passed, True)][in_order]:
            for block in spots.get(spot, [])[in_order]:
                number = neighbours.lesson(doc, place, spot).number
                if number != expected:
                    added, expected = 0, number
                block[:] = neighbours.numbered(block, number + added)
                added += abs(step)
        following = passed - 1 if step < 0 else passed
        if not added or following not in range(len(works)) or numbers[following] != expected:
            added = 0
        elif old := spelling.number(doc.lines[works[following].line - 1]):
            expected = int(old[1]) + 1
            new = str(int(old[1]) + added).zfill(len(old[1]))
            yield Edit(works[following].line, *old.span(1), new)


def _laid_out(
    doc: LivingDoc, lesson: Lesson, blocks: Sequence[Sequence[str]], references: Collection[str]
) -> list[str]:
    """The lines that put entries, then cross-references, after the lesson's line."""
    blank = lesson.margin.rstrip()
    marker = lists.marker(lesson.examples[0].opening)
    if marker and not marker.number:
        bulleted = (lesson.lines(lesson.examples[0].opening + text) for text in references)
        blocks, references = [*blocks, *bulleted], ()
    lines = [blank, *lesson.head] if lesson.head and lesson.is_new and blocks else []
    for block in blocks:
        if lesson.is_loose or (lesson.is_new and not lines):
            lines.append(blank)
        lines += block
    if lesson.is_before:
        return [*lines[1:], blank] if lesson.is_loose else lines
    for reference in references:
        lines += [blank, lesson.margin + reference]
    is_own_block = lesson.is_new or references or (lesson.is_loose and not marker)
    if is_own_block and not edits.is_blank(doc, lesson.after + 1):
        lines.append(blank)
    return lines if lesson.after else lines[1:]
