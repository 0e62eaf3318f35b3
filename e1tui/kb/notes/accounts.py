"""Stage 6, account: what no item has, and the signs that a note was misread.

Each id and link is an item's own (a reject's too), cited by one, the note's own, or lost.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from e1tui.kb.notes.draft import Detail, ItemDraft
from e1tui.kb.notes.labels import SECTIONS, VENUE, Labels
from e1tui.kb.notes.merge import Report
from e1tui.kb.notes.model import AuthorVerdict, Item, Stray
from e1tui.kb.notes.node import Kind, Node, Role
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.spans import SpanKind
from e1tui.text.strings import is_han, shorten

_FEW = 3
_KEY = re.compile(
    r"true|false|null|none|[\W\d_]+|(?=.*\d.*\d)[A-Z\d]{8}|[a-z]+_?\d{4}\w*"
    r"|[!-.0-~]*[0-9a-f]{16}[!-~]*"
)
_SENTENCE = re.compile(
    r"[a-z]{3}\. [A-Z].* .* .* |。.|^(?:We|This (?:paper|work)|In this) [a-z]|本文"
)


class _Seen(NamedTuple):
    identifier: str
    node: Node
    is_in_item: bool
    is_aside: bool  # in the note's header, or in a section such as its search scope


def account(
    root: Node, reports: Sequence[Report], items: Sequence[Item], text: str, labels: Labels
) -> tuple[tuple[Stray, ...], tuple[str, ...]]:
    """The ids and links of no item, and a sentence for each sign of a misreading."""
    owned = {ids.same_page(one) for item in items for one in (*item.ids, *item.urls)}
    seen = list(_seen(root, {report.match.node for report in reports}, False, False, labels))
    cited = {one.identifier for one in seen if one.is_in_item}
    others = [one for one in seen if ids.same_page(one.identifier) not in owned]
    strays = _strays([one for one in others if one.identifier not in cited], items, labels)
    if not any(node.is_exported for node in root.children):
        strays += _unread(text, owned | {one.identifier for one in seen})
    signs = [
        *_lost(strays),
        *_swallowed(others, items, labels),
        *_odd_titles(reports, items, labels),
        *_odd_ones(reports, items),
        *_list_as_one(reports),
    ]
    return tuple(strays), tuple(signs)


def _seen(
    node: Node, reported: set[Node], in_item: bool, aside: bool, labels: Labels
) -> Iterator[_Seen]:
    in_item = in_item or node in reported
    if node.role:
        aside = aside or node.kind is not Kind.HEADING or node.role is Role.OTHER
    elif node.kind is not Kind.NOTE and node.children and not (aside or node in reported):
        aside = ItemDraft(node, labels).heads(*SECTIONS)
    for reference in node.text.references:
        yield _Seen(reference.identifier, node, in_item, aside)
    for child in node.children:
        yield from _seen(child, reported, in_item, aside, labels)


def _strays(seen: list[_Seen], items: Sequence[Item], labels: Labels) -> list[Stray]:
    """A paper is lost wherever it stands; a link, if it has a title and stands as the items do."""
    first, last = (items[0].line, items[-1].end) if items else (0, 0)
    titled = [one for one in seen if _is_titled(one, labels)]
    forms = Counter((one.node.kind, one.node.depth) for one in titled)
    lost = {
        one.identifier
        for one in titled
        if first < one.node.line < last or forms[one.node.kind, one.node.depth] >= _FEW
    }
    lost |= {
        one.identifier for one in seen if not one.is_aside and ids.kind(one.identifier) != "url"
    }
    lines = {one.identifier: one.node.line for one in reversed(seen)}
    return [Stray(line, name, name in lost) for name, line in reversed(lines.items())]


def _is_titled(one: _Seen, labels: Labels) -> bool:
    """Whether it is the link of a heading, a row or a bullet that has a title."""
    node = one.node
    if (
        one.is_aside
        or node.kind in (Kind.TEXT, Kind.NOTE)
        or node.text.references[0].identifier != one.identifier
    ):
        return False
    draft = ItemDraft(node, labels)
    return draft.is_caption and _width(draft.headline.title) > 15


def _unread(text: str, seen: set[str]) -> list[Stray]:
    """The papers in what was passed over, such as a code block or a broken table."""
    found: dict[str, Stray] = {}
    # Reading all ids again would take a tenth of the time, so only new numbers are looked at.
    for number in re.finditer(r"\.(?<=[^\d.]\d\d[01]\d\.)\d{5}(?!\d)", text):
        if (name := text[number.start() - 4 : number.end()]) not in seen and name not in found:
            if name in ids.find_ids(text[max(0, number.start() - 60) : number.end() + 9]):
                found[name] = Stray(text.count("\n", 0, number.start()) + 1, name, True)
            if len(found) > 1000:
                break
    return list(found.values())


def _lost(strays: list[Stray]) -> Iterator[str]:
    if lost := sorted(stray for stray in strays if stray.is_lost):
        line, name = lost[0].line, shorten(lost[0].identifier, 60)
        if len(lost) == 1:
            yield tr("line {line}: {name} belongs to no item", line=line, name=name)
        else:
            yield tr(
                "line {line}: {name} and {count} more ids or links belong to no item",
                line=line,
                name=name,
                count=len(lost) - 1,
            )


def _swallowed(others: list[_Seen], items: Sequence[Item], labels: Labels) -> Iterator[str]:
    """An item that is really a list: it has many papers, or cites many that have titles."""
    titled = [one for one in others if one.is_in_item and _is_titled(one, labels)]
    headed = [one for one in titled if one.node.kind is Kind.HEADING]
    papers = {
        one.identifier for one in others if one.is_in_item and ids.kind(one.identifier) == "arxiv"
    }
    if headed or len(titled) >= max(_FEW, len(items)):
        node = (headed or titled)[0].node
        yield tr(
            "line {line}: this looks like an item, but was read as part of another", line=node.line
        )
    elif len(papers) > 10 * len(items) > 0:
        yield tr(
            "line {line}: {count} papers are only cited, and may be items",
            line=items[0].line,
            count=len(papers),
        )
    for item in items:
        if (count := sum(ids.kind(one) == "arxiv" for one in item.ids)) > _FEW:
            yield tr(
                "line {line}: one item has the ids of {count} papers", line=item.line, count=count
            )
            break


def _odd_titles(reports: Sequence[Report], items: Sequence[Item], labels: Labels) -> Iterator[str]:
    counts = Counter(item.title for item in items)
    exact = {item.title for match, item in reports if match.node.is_exported and match.draft.titles}
    linked = {one.link_text for match, _ in reports for one in match.draft.head[:1]}
    are_keys = 2 * sum(bool(_KEY.fullmatch(title)) for title in exact) > len(exact)
    for item in (item for item in items if item.author_verdict is not AuthorVerdict.REJECTED):
        title, shown = item.title, shorten(item.title, 40)
        is_guess, is_address = title not in exact, " " not in title and bool(ids.parse(title))
        is_label = (
            is_guess
            and len(title) < 30
            and (
                labels.role(title[:40])
                or labels.only(title, "link_words")
                or VENUE.fullmatch(title)
            )
        )
        is_sentence = _width(title) > 220 or (_width(title) > 100 and _SENTENCE.search(title))
        if (is_address and item.opening and is_guess) or (
            _KEY.fullmatch(title) and (is_guess or are_keys)
        ):
            yield tr(
                "line {line}: the title “{title}” looks like a key", line=item.line, title=shown
            )
        elif counts[title] >= max(_FEW, len(items) // 4) or (is_label and not is_address):
            yield tr(
                "line {line}: the title “{title}” looks like a label", line=item.line, title=shown
            )
        elif is_guess and is_sentence and not (title in linked and item.ids):
            yield tr(
                "line {line}: the title “{title}” looks like a sentence",
                line=item.line,
                title=shown,
            )
        else:
            continue
        return


def _odd_ones(reports: Sequence[Report], items: Sequence[Item]) -> Iterator[str]:
    """A section that was taken for an item has no id, and is not written as the papers are."""
    lines = {item.line for item in items if item.author_verdict is not AuthorVerdict.REJECTED}
    kept = [(match, item) for match, item in reports if item.line in lines]
    forms = Counter(match.draft.form for match, item in kept if item.ids or item.links)
    usual = sum(count for count in forms.values() if count > 2 * _FEW)
    is_list = 3 * max(usual, sum(bool(item.ids) for item in items)) > 2 * len(items) > 2 * _FEW
    plain = [
        (match, item) for match, item in kept if not (match.draft.describing_fields or match.remark)
    ]
    apart = [item for match, item in plain if not item.ids and forms[match.draft.form] < _FEW]
    # One or two titles without a link are usual among an author's items.
    bare = [
        item
        for match, item in plain
        if match.detail is Detail.TITLE and match.node.kind is not Kind.ROW
        if (forms or match.node.kind is Kind.HEADING) and not match.node.text.opening(SpanKind.LINK)
    ]
    for item in (apart * is_list or bare[: len(bare) >= _FEW])[:1]:
        yield tr(
            "line {line}: “{title}” may be no item", line=item.line, title=shorten(item.title, 40)
        )


def _list_as_one(reports: Sequence[Report]) -> Iterator[str]:
    """A note that was read as one item, for want of anything better, but has many long headings."""
    for match, item in reports[:1]:
        if match.node.kind is Kind.NOTE and not (match.draft.own or match.draft.is_titled_reading):
            titles = [node for node in match.node.walk() if node.kind in (Kind.HEADING, Kind.LEAD)]
            if sum(_width(node.text.text) > 40 and not node.role for node in titles) > _FEW:
                yield tr("line {line}: it was read as one item, but may be a list", line=item.line)


def _width(text: str) -> int:
    return len(text) + sum(map(is_han, text))
