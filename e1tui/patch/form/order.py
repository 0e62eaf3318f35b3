"""The order of a list, and the place in it for a new entry."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import log
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.patch.facts import EntryFacts
from e1tui.patch.form import neighbours, spelling
from e1tui.patch.form.neighbours import Neighbour
from e1tui.text.inline import plain
from e1tui.text.words import word_list

_NOT_SHOWN = re.compile(r"\]\((?![^)]*/badge/)[^)]*\)|(?<!\()https?://\S+")
_SHAKY, _STEADY = 0.3, 0.7  # of a trend
_RECENT = 5  # entries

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


def spot(doc: LivingDoc, place: int, facts: EntryFacts) -> tuple[Spot, SortKey]:
    """Where a work goes in the section at `place`, and its rank among others that go there.

    Whatever the list is sorted or grouped by narrows the choice. Of the stretch that is left,
    the work takes the end at which the newest entries are.
    """
    own, keys = neighbours.in_section(doc, place), _keys_in(doc, place)
    date = tuple(map(int, facts.date))
    if facts.venue_year and all(len(one.date) < 2 for one in keys):
        date = (int(facts.venue_year),)
    numbers, step = neighbours.counted(doc, own)
    step *= len(numbers) - numbers.count(None) > 1
    # If the dates run on from one labelled list to the next, the labels are periods and any list
    # may take the entry. Otherwise they are topics, and it stays within its own.
    first, last = (0, len(own)) if abs(_trend(keys)[0]) > _STEADY else _topic(doc, own, facts)
    start, stop, rank = first, last, list[int]()

    def follow(column: Sequence[SortKey], mine: SortKey, least: int, share: float) -> None:
        nonlocal start, stop
        # Nobody renumbers a list to keep an order that it only roughly has.
        if mine and (way := _way(column, least, 1 if step else share)):
            # The best places are those that leave the fewest entries on the wrong side.
            signs = (way * _compare(one, mine) for one in column[start:stop])
            wrong = list(accumulate(signs, initial=0))
            start, stop = start + wrong.index(min(wrong)), stop - wrong[::-1].index(min(wrong))
            rank.extend(way * part for part in mine)

    follow([one.name for one in keys], _name_key(facts.title), 5, 0.9)
    follow([one.date for one in keys], date, 3, 0.8)
    venues = [(one.venue, at) for at, one in enumerate(keys[start:stop], start) if one.venue]
    alike = [at for venue, at in venues if venue == _venue(doc, facts.venue)]
    together = sum(one[0] == other[0] for one, other in pairwise(venues))
    if 0 < len(alike) < len(venues) <= 2 * together:
        start, stop = alike[0], alike[-1] + 1
    is_newest_first = _is_newest_first(
        doc, place, keys[start:stop] if stop - start > 3 else keys, step
    )
    follow([one.arxiv for one in keys], _arxiv_key(facts.arxiv), 3, 0.9)
    at = start if is_newest_first else stop
    if first < at < last:
        above, below = (one.date[:1] == date[:1] for one in keys[at - 1 : at + 1])
        return Spot(at, is_newest_first if above == below else below), tuple(rank)
    return Spot(at, at == first), tuple(rank)


def _topic(doc: LivingDoc, own: Sequence[Neighbour], facts: EntryFacts) -> tuple[int, int]:
    """Where a section has several lists under labels: the one with the label and the titles that
    are most like the work's, and rather one that has been added to of late."""
    labels = [
        "\n".join(doc.lines[above.last : below.line - 1]) if above is not below else ""
        for above, below in zip([*own[:1], *own], own, strict=False)
    ]
    cuts = [at for at, label in enumerate(labels) if re.search(r"\w\w", plain(label))]
    if not cuts or 2 * len(cuts) > len(own):
        return 0, len(own)
    labels[0] = "\n".join(doc.lines[max(0, own[0].line - 3) : own[0].line - 1])
    titles = [_stems(one.title) for one in own]
    stage = f"conference {facts.venue}" if facts.venue else "arxiv preprint"
    mine = _stems(f"{facts.title} {stage}")
    weight = {
        stem: log(1 + len(own) / (1 + sum(stem in its for its in titles))) ** 2 for stem in mine
    }
    newest = sorted(range(len(own)), key=lambda at: _arxiv_key(own[at].arxiv))[-_RECENT:]

    def fit(stretch: tuple[int, int]) -> float:
        texts = (*titles[slice(*stretch)], _stems(plain(labels[stretch[0]])[-200:]))
        *shared, labelled = (sum(weight[stem] for stem in mine & its) for its in texts)
        recent = sum(at in range(*stretch) for at in newest) / _RECENT
        return (0.1 + sum(sorted(shared)[-3:]) + 3 * labelled) * (0.3 + recent)

    return max(pairwise([0, *cuts, len(own)]), key=fit)


def _stems(text: str) -> set[str]:
    return {word[:6] for word in re.findall(r"[a-z]{3,}|[㐀-鿿]{2}", text.lower())}


def _compare(one: SortKey, other: SortKey) -> int:
    """The sign of `one - other`, as far as both are given."""
    one, other = one[: len(other)], other[: len(one)]
    return (one > other) - (one < other)


def _way(column: Sequence[SortKey], least: int, share: float) -> int:
    """1 if the keys rise, -1 if they fall, or 0; it takes `least` steps, and that share of them."""
    steps = [step for a, b in pairwise(filter(None, column)) if (step := _compare(b, a))]
    way = 1 if sum(steps) > 0 else -1
    return way if len(steps) >= least and steps.count(way) >= share * len(steps) else 0


def _is_newest_first(doc: LivingDoc, place: int, keys: Sequence[_Keys], step: int) -> bool:
    """As the section's numbers or dates show; if they are few, its siblings have a say."""
    if step < 0 or (step and not _way([one.date or one.arxiv for one in keys], 2, 0.9)):
        return step < 0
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
    return _Keys(_name_key(one.title), _arxiv_key(one.arxiv), date, _venue(doc, text))


def _venue(doc: LivingDoc, text: str) -> str:
    found = word_list(doc.words["venues"]).search(text)
    return found[0] if found else ""


def _name_key(title: str) -> SortKey:
    return tuple(map(ord, re.sub(r"[\W_]", "", title.casefold())[:12]))


def _arxiv_key(identifier: str) -> SortKey:
    return tuple(map(int, identifier.split("."))) if identifier[:1].isdigit() else ()
