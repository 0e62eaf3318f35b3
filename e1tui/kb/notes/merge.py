"""Stage 5, merge: one item for each thing, however often a note reports it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from e1tui.kb.notes.draft import Detail, ItemMatch
from e1tui.kb.notes.headline import same_name
from e1tui.kb.notes.model import AuthorVerdict, Item
from e1tui.kb.notes.node import Kind
from e1tui.text import ids, links
from e1tui.text.strings import name_key

_FILLED = (
    *("opening", "origin", "suggested", "credibility", "credibility_reason", "rating", "votes"),
    *("authors", "published", "venue", "code", "project", "summary"),
)
_KEPT = 8  # other titles, and links
_AFTER_NAME = re.compile(r"[:：(（]| [—–-] ")


class _By(Enum):
    ID = auto()
    LINK = auto()
    TITLE = auto()
    NAME = auto()  # the part of a title before its colon, or its first words


class Report(NamedTuple):
    """One place where a note reports a thing, and the item made of that place alone."""

    match: ItemMatch
    item: Item


class Merged(NamedTuple):
    """An item, and all the places that it was made of, the fullest first."""

    item: Item
    matches: list[ItemMatch]


def merge(reports: Sequence[Report]) -> list[Merged]:
    """The items in order. Of those on one thing the fullest stays, and the others fill its gaps."""
    kept: list[Report] = []
    places: dict[tuple[_By, str], int] = {}
    matches: defaultdict[ItemMatch, list[ItemMatch]] = defaultdict(list)
    for report in sorted(
        _without_shared_links(_without_comments(_without_groupings(reports))),
        key=_fullness,
        reverse=True,
    ):
        keys = _keys(report.item)
        known = ((key[0], places[key]) for key in keys if key in places)
        at = next((at for by, at in known if _is_same(kept[at], report, by)), len(kept))
        if at == len(kept):
            kept.append(report)
        else:
            kept[at] = Report(kept[at].match, _filled(kept[at], report))
        matches[kept[at].match].append(report.match)
        for key in keys + _first_words(report):
            places.setdefault(key, at)
    order = {match: at for at, (match, _) in enumerate(reports)}
    kept.sort(key=lambda report: order[report.match])
    return [Merged(item, matches[match]) for match, item in kept]


def _without_groupings(reports: Sequence[Report]) -> list[Report]:
    """A line that only groups papers which the note also reports one by one is no item."""
    papers = [[one for one in item.ids if ids.kind(one) == "arxiv"] for _, item in reports]
    alone = {own[0] for own in papers if len(own) == 1}
    return [
        report
        for report, own in zip(reports, papers, strict=True)
        if len(own) < 2 or report.match.detail is Detail.WRITE_UP or not alone.issuperset(own)
    ]


def _without_comments(reports: Sequence[Report]) -> list[Report]:
    """Nor is a paragraph whose only link is in a sentence, and is the title of another item."""

    def is_titled(match: ItemMatch) -> bool:
        return any(one.link_text.startswith(match.draft.headline.title) for one in match.draft.head)

    titled = {own for match, item in reports if is_titled(match) for own in (*item.ids, *item.urls)}

    def is_comment(match: ItemMatch) -> bool:
        draft = match.draft
        if (
            match.node.kind is not Kind.LEAD
            or match.remark
            or draft.describing_fields
            or not draft.own
        ):
            return False
        is_in_prose = any(one.link_text for one in draft.head) and not is_titled(match)
        return is_in_prose and titled.issuperset(one.identifier for one in draft.own)

    return [report for report in reports if not is_comment(report.match)]


def _without_shared_links(reports: Sequence[Report]) -> list[Report]:
    """A page that several write-ups link to is their common source, and is none's own. And an
    item only cites a further link of its own if that is the one link of another title."""
    written = (item for match, item in reports if match.detail is Detail.WRITE_UP)
    counts = Counter(url for url, _ in {(url, item.title) for item in written for url in item.urls})
    titled = (item for match, item in reports if match.draft.headline.is_set_off and not item.ids)
    sole = {item.urls[0]: item.title for item in titled if len(item.urls) == 1}

    def is_shared(url: str, item: Item) -> bool:
        is_anothers = url in sole and url != item.urls[0] and not item.ids
        return counts[url] > 1 or (is_anothers and not same_name(sole[url], item.title))

    mended = []
    for match, item in reports:
        if shared := tuple(url for url in item.urls if is_shared(url, item)):
            own = tuple(link for link in item.links if links.normal(link) not in shared)
            item = replace(item, links=own, cited=item.cited + shared)
        mended.append(Report(match, item))
    return mended


def _fullness(report: Report) -> tuple[int, bool, bool, int]:
    match, item = report
    length = 0 if match.detail is Detail.WRITE_UP else len(item.title)
    is_sentence = match.node.text.text == f"{item.title}." and not match.draft.headline.is_set_off
    is_titled = bool(match.draft.titles) and not (is_sentence and match.node.kind is Kind.ROW)
    return match.detail, bool(item.ids), is_titled, length


def _keys(item: Item) -> list[tuple[_By, str]]:
    titles = (item.title, *item.other_titles)
    names = (name_key(_AFTER_NAME.split(title, maxsplit=1)[0]) for title in titles)
    return [
        *((_By.ID, identifier) for identifier in item.ids),
        *((_By.LINK, ids.same_page(url)) for url in item.urls),
        *((_By.TITLE, name_key(title)) for title in titles),
        *((_By.NAME, name) for name in names if len(name) > 2),
    ]


def _first_words(report: Report) -> list[tuple[_By, str]]:
    """The first words of a write-up's title, by which a table that sums the note up may call it."""
    words = report.item.title.split(maxsplit=3) if report.match.detail is Detail.WRITE_UP else []
    return [(_By.NAME, name_key("".join(words[:count]))) for count in range(2, len(words))]


def _is_same(best: Report, report: Report, by: _By) -> bool:
    item, other = report.item, best.item
    if item.ids and other.ids:
        return item.ids[0] == other.ids[0] or set(item.ids) <= set(other.ids)
    if by is _By.LINK:
        return True
    if item.urls and other.urls:
        return by is _By.TITLE and links.without_place(item.urls[0]) == links.without_place(
            other.urls[0]
        )
    # A short name alone is enough only for a recap of something that has more said of it.
    is_recap = report.match.detail < best.match.detail and not (item.urls and other.ids)
    return by is _By.TITLE or is_recap


def _filled(best: Report, report: Report) -> Item:
    item, more = best.item, report.item
    # A table of decisions overrules a write-up; a line in a list of rejects does not.
    is_decision = report.match.node.kind is Kind.ROW and bool(more.ids)
    overrules = best.match.detail is not Detail.WRITE_UP or is_decision
    title = more.title if overrules and more.title.startswith(f"{item.title}:") else item.title
    titles = (*item.other_titles, *report.match.draft.titles[:1])
    others = dict.fromkeys(other for other in titles if name_key(other) != name_key(title))
    own = {*more.ids, *more.urls}
    is_open = item.author_verdict is AuthorVerdict.LISTED and not best.match.remark
    return replace(
        item,
        title=title,
        other_titles=tuple(others)[:_KEPT],
        ids=tuple(dict.fromkeys(item.ids + more.ids)),
        links=ids.distinct_links(item.links + more.links)[:_KEPT],
        cited=tuple(one for one in item.cited if one not in own),
        author_verdict=more.author_verdict if overrules and is_open else item.author_verdict,
        **{name: getattr(more, name) for name in _FILLED if not getattr(item, name)},
    )
