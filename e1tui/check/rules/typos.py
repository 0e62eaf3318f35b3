"""Mistyped identifiers.

Papers of one day have neighbouring ids, so nearness alone proves nothing: the titles decide.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product

from e1tui.check import names
from e1tui.check.card_facts import card_facts
from e1tui.check.checked_brief import CheckedBrief, IdOccurrence
from e1tui.check.finding import Finding, error, warning
from e1tui.index.arxiv import ArxivPaper
from e1tui.kb.briefs import BriefFlag
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.names import contradicts

_MOST_COMPARED = 30  # occurrences of one id


def id_typo(brief: CheckedBrief) -> Iterator[Finding]:
    """Two ids one digit, or one swap of digits, apart do not stand under one title."""
    places = defaultdict(list)
    for one in brief.occurrences:
        places[one.id].append(one)
    cards = defaultdict(set)
    for fact in card_facts(brief):
        if fact.field == "card":
            cards[fact.id].add(fact.value)
    names_of = cache(partial(names.names_at, brief))
    for identifier, here in places.items():
        for other in ids.neighbours(identifier):
            there = places.get(other)
            if there and (len(here), identifier) < (len(there), other):
                share_card = bool(cards[identifier] & cards[other])
                compared = here[:_MOST_COMPARED], there[:_MOST_COMPARED]
                yield from _typo(brief, names_of, *compared, share_card)


def other_title(brief: CheckedBrief, papers: Mapping[str, ArxivPaper]) -> Iterator[Finding]:
    """The titles of rows and increments that are not those of their ids on arXiv."""
    titled = [(line.row.id, line.row.title, line.number) for line in brief.lines if line.row]
    for increment in brief.parsed.increments:
        field = increment.fields.get("ids") or increment.fields.get("source") or increment.heading
        if len(own := ids.find_ids(field.text)) == 1:
            titled.append((own[0], increment.name, increment.line))
    for identifier, title, line in titled:
        if (paper := papers.get(identifier)) and contradicts(title, paper.title, paper.abstract):
            message = tr(
                "on arXiv, {id} is another paper: {title}", id=identifier, title=paper.title
            )
            yield warning(message, line)


def _typo(
    brief: CheckedBrief,
    names_of: Callable[[IdOccurrence], Sequence[names.Name]],
    rare: Sequence[IdOccurrence],
    usual: Sequence[IdOccurrence],
    share_card: bool,
) -> Iterator[Finding]:
    pairs = list(product(rare, usual))
    if any(_is_flagged(*pair) for pair in pairs) or _have_other_titles(pairs):
        return
    lines = [one.line.number for one in rare]
    listed_apart = any(_are_listed_apart(*pair) for pair in pairs)
    named = {one: names_of(one) for one in (*rare, *usual)}
    for here, there in pairs:
        if any(
            names.folded(name) == names.folded(other)
            or (not listed_apart and _is_alike(brief, name, other))
            for name, other in product(named[here], named[there])
        ):
            at = there.line.number
            message = tr(
                "{id} is {other} on line {line}, under the same title",
                id=here.id,
                other=there.id,
                line=at,
            )
            yield error(message, *lines, at)
            return
    here, there = pairs[0]
    if share_card:
        message = tr("{id} is {other} elsewhere, with the same card", id=here.id, other=there.id)
        yield error(message, *lines)
    elif len(rare) == 1 and not named[here] and not listed_apart:
        report = error if any(_is_same_paper(*pair) for pair in pairs) else warning
        message = tr(
            "{id} stands only here, without a title, and is one digit from {other} on line {line}",
            id=here.id,
            other=there.id,
            line=there.line.number,
        )
        yield report(message, *lines)


def _is_flagged(here: IdOccurrence, there: IdOccurrence) -> bool:
    """A flag already sets the two side by side."""
    is_near = here.line is there.line and abs(here.start - there.start) < 120
    return is_near and isinstance(here.line.entry, BriefFlag)


def _have_other_titles(pairs: Sequence[tuple[IdOccurrence, IdOccurrence]]) -> bool:
    """Each has a row in a table, and the rows' titles have nothing to do with each other."""
    titles = [
        (names.words_of(here.line.row.title), names.words_of(there.line.row.title))
        for here, there in pairs
        if here.line.row and there.line.row
    ]
    return bool(titles) and not any(names.one_holds_other(*pair) for pair in titles)


def _are_listed_apart(here: IdOccurrence, there: IdOccurrence) -> bool:
    """One table, or one increment's list of ids, holds both."""
    one, other = here.line.row, there.line.row
    is_one_list = here.line is there.line and here.line.field == "ids"
    return is_one_list or bool(one and other and one.table == other.table)


def _is_alike(brief: CheckedBrief, name: names.Name, other: names.Name) -> bool:
    """One name is part of the other, or both begin with the same coined word."""
    is_coined = name[0] == other[0] and re.search("[a-z][A-Z]|[A-Z]{2}", name[0])
    return names.one_holds_other(name, other) or bool(
        is_coined and names.could_be_title(brief, name[:1])
    )


def _is_same_paper(here: IdOccurrence, there: IdOccurrence) -> bool:
    """An entry gives its own id in two ways, or a line sums itself up. Key points cite others."""
    if here.line.entry is None:
        return here.line is there.line
    is_own = here.line.field in ("title", "source", "section", "ids")
    return is_own and here.line.entry is there.line.entry
