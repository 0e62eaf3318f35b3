"""What no item of a note has, and why; and the signs that the note was misread.

Each id, link and headed block is an item's (a reject's too), or a stray with its reason.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from e1tui.kb.notes.draft import ItemDraft, ItemMatch
from e1tui.kb.notes.formats.markdown import without_residue
from e1tui.kb.notes.items import Report
from e1tui.kb.notes.labels import SECTIONS, VENUE
from e1tui.kb.notes.model import AuthorVerdict, Item, Stray, Why
from e1tui.kb.notes.node import Kind, Node, Role
from e1tui.messages import later, tr
from e1tui.text import ids
from e1tui.text.inline import Inline, ShownText, bare_references
from e1tui.text.strings import one_line, shorten, width

_FEW = 3
_KEY = re.compile(
    r"true|false|null|none|[\W\d_]+|(?=.*\d.*\d)[A-Z\d]{8}|[a-z]+_?\d{4}\w*"
    r"|[!-.0-~]*[0-9a-f]{16}[!-~]*"
)
_SENTENCE = re.compile(
    r"[a-z]{3}\. [A-Z].* .* .* |。.|^(?:We|This (?:paper|work)|In this) [a-z]|本文"
)
_ARXIV_NUMBER = re.compile(r"\.(?<=[^\d.]\d\d[01]\d\.)\d{5}(?!\d)")  # from its dot, for speed


class _Seen(NamedTuple):
    identifier: str
    draft: ItemDraft  # of the line that it stands in
    is_in_item: bool
    is_aside: bool  # in the note's header, or in a section such as its search scope


def account(
    note: ItemDraft, reports: Sequence[Report], text: str, is_markdown: bool
) -> tuple[tuple[Stray, ...], tuple[str, ...]]:
    """What is in no item, and a sentence for each sign of a misreading."""
    root, items = note.node, [report.item for report in reports]
    matches = [match for report in reports for match in report.matches]
    reported = {match.node for match in matches}
    owned = {ids.same_page(name) for item in items for name in item.ids + ids.pages(item.links)}
    everywhere = list(_seen_in(note, reported, False, False))
    unowned = [seen for seen in everywhere if ids.same_page(seen.identifier) not in owned]
    cited = {seen.identifier for seen in unowned if seen.is_in_item}
    strays = _strays([seen for seen in unowned if seen.identifier not in cited], items)
    if not any(node.is_exported for node in root.children):
        known = owned.union(seen.identifier for seen in everywhere)
        strays += _unread(root, text, known, is_markdown)
    lines = sorted([match.node.line for match in matches] + [stray.line for stray in strays])
    strays += _blocks_without_items(root, reported, lines)
    kept = [report for report in reports if report.match.verdict is not AuthorVerdict.REJECTED]
    signs = (
        _lost(strays),
        _swallowed(unowned, items),
        _many_papers(items),
        _odd_title(kept),
        _list_as_one(matches),
    )
    return tuple(strays), tuple(filter(None, signs))


def _seen_in(
    draft: ItemDraft, reported: Set[Node], in_item: bool, is_aside: bool
) -> Iterator[_Seen]:
    node = draft.node
    in_item = in_item or node in reported
    if node.role:
        is_aside = is_aside or node.kind is not Kind.HEADING or node.role is Role.OTHER
    elif node.kind is not Kind.NOTE and node.children and not (is_aside or node in reported):
        is_aside = draft.heads(*SECTIONS)
    for reference in node.text.references:
        yield _Seen(reference.identifier, draft, in_item, is_aside)
    for child in draft.children if node.children else ():
        if child.node.has_links:
            yield from _seen_in(child, reported, in_item, is_aside)


def _strays(unowned: list[_Seen], items: Sequence[Item]) -> list[Stray]:
    """A paper is lost wherever it stands; a link, if it has a title and stands among the items."""
    first, last = (items[0].line, items[-1].end) if items else (0, 0)
    lines: dict[str, int] = {}
    lost = set()
    for seen in unowned:
        lines.setdefault(seen.identifier, seen.draft.node.line)
        is_paper = ids.kind(seen.identifier) != "url" and not seen.is_aside
        if is_paper or (first < seen.draft.node.line < last and _is_titled(seen)):
            lost.add(seen.identifier)
    return [
        Stray(line, name, Why.LOST if name in lost else Why.OWN) for name, line in lines.items()
    ]


def _is_titled(seen: _Seen) -> bool:
    """Whether it is the link of a heading, a row or a bullet that has a title."""
    draft, node = seen.draft, seen.draft.node
    is_first = node.text.references[0].identifier == seen.identifier
    if seen.is_aside or not is_first or node.kind in (Kind.TEXT, Kind.NOTE):
        return False
    return draft.is_caption and width(draft.headline.title) > 15


def _unread(root: Node, text: str, known: set[str], is_markdown: bool) -> list[Stray]:
    """The ids and links in what was passed over, such as a code block or struck text."""
    # Reading all lines again would be slow, so only those with a new number or address are read.
    read = Counter(
        node.line for node in root.walk() for link in node.text.references if link.address
    )
    content = without_residue(text).split("\n")
    has_new_number = not known.issuperset(_arxiv_numbers(text))
    strays: dict[str, Stray] = {}
    for number, line in enumerate(text.split("\n"), 1):
        has_more_links = is_markdown and line.count("://") > read[number]
        if not has_more_links and (not has_new_number or known.issuperset(_arxiv_numbers(line))):
            continue
        written = Inline(line).references if is_markdown else bare_references(line)
        shown = ShownText.of_markdown(content[number - 1]).references if is_markdown else written
        standing = {link.identifier for link in shown}
        for name in (link.identifier for link in written if is_markdown or link.is_id):
            if name and name not in known and len(strays) < 1000:
                why = Why.LOST if ids.kind(name) == "arxiv" else Why.UNREAD
                strays.setdefault(
                    name, Stray(number, name, why if name in standing else Why.WITHDRAWN)
                )
    return list(strays.values())


def _arxiv_numbers(text: str) -> Iterator[str]:
    return (text[dot.start() - 4 : dot.end()] for dot in _ARXIV_NUMBER.finditer(text))


def _blocks_without_items(holder: Node, reported: Set[Node], lines: list[int]) -> Iterator[Stray]:
    """The outermost headings with no item or stray in them. `lines` has theirs, in order."""
    for node in holder.children if holder not in reported else ():
        following = bisect_left(lines, node.line)
        is_headed = node.kind is Kind.HEADING or (node.kind is Kind.LEAD and node.children)
        if following < len(lines) and lines[following] <= node.end:
            yield from _blocks_without_items(node, reported, lines)
        elif is_headed:
            yield Stray(node.line, shorten(node.text.line or one_line(node.label), 80), Why.NO_WORK)


def _lost(strays: list[Stray]) -> str:
    lost = sorted(stray for stray in strays if stray.is_lost)
    if not lost:
        return ""
    line, name = lost[0].line, shorten(lost[0].name, 60)
    if len(lost) == 1:
        return tr("line {line}: {name} belongs to no item", line=line, name=name)
    sign = later("line {line}: {name} and {count} more ids or links belong to no item")
    return tr(sign, line=line, name=name, count=len(lost) - 1)


def _swallowed(unowned: list[_Seen], items: Sequence[Item]) -> str:
    """An item that is really a list: it cites a heading, or many things that have titles."""
    titled = [seen.draft.node for seen in unowned if seen.is_in_item and _is_titled(seen)]
    for node in titled:
        if node.kind is Kind.HEADING or len(titled) >= max(_FEW, len(items)):
            sign = later("line {line}: this looks like an item, but was read as part of another")
            return tr(sign, line=node.line)
    return ""


def _many_papers(items: Sequence[Item]) -> str:
    for item in items:
        if (count := len(ids.on_arxiv(item.ids))) > _FEW:
            sign = later("line {line}: one item has the ids of {count} papers")
            return tr(sign, line=item.line, count=count)
    return ""


def _odd_title(reports: Sequence[Report]) -> str:
    counts = Counter(report.item.title for report in reports)
    for report in reports:
        title = report.item.title
        if counts[title] >= max(_FEW, len(reports) // 4):
            sign = later("line {line}: the title “{title}” looks like a label")
        else:
            sign = _fault_of_title(report.item, report.match.draft)
        if sign:
            return tr(sign, line=report.item.line, title=shorten(title, 40))
    return ""


def _fault_of_title(item: Item, draft: ItemDraft) -> str:
    """The message, if a title that had to be guessed looks like a key, a label or a sentence."""
    title, labels = item.title, draft.labels
    if draft.node.is_exported and draft.titles:
        return ""
    is_address = " " not in title and bool(ids.parse(title))
    if (is_address and item.opening) or _KEY.fullmatch(title):
        return later("line {line}: the title “{title}” looks like a key")
    is_label = labels.role(title) or labels.only(title, "link_words") or VENUE.fullmatch(title)
    if is_label and len(title) < 30 and not is_address:
        return later("line {line}: the title “{title}” looks like a label")
    is_sentence = width(title) > 220 or (width(title) > 100 and _SENTENCE.search(title))
    is_linked_paper = item.ids and draft.head and draft.head[0].link_text == title
    if is_sentence and not is_linked_paper:
        return later("line {line}: the title “{title}” looks like a sentence")
    return ""


def _list_as_one(matches: Sequence[ItemMatch]) -> str:
    """A note that was read as one item, for want of anything better, but has many long headings."""
    if not matches or matches[0].node.kind is not Kind.NOTE:
        return ""
    note = matches[0].draft
    titles = (node for node in note.node.walk() if node.kind in (Kind.HEADING, Kind.LEAD))
    long_titles = sum(width(node.text.text) > 40 for node in titles)
    if note.owned or note.is_titled_reading or long_titles <= _FEW:
        return ""
    return tr("line {line}: it was read as one item, but may be a list", line=note.node.line)
