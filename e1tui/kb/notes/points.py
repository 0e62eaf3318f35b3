"""What an item says: each line that could be a key point, and what kind of thing it says."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from e1tui.kb.notes import doubts
from e1tui.kb.notes.draft import ItemDraft
from e1tui.kb.notes.headline import is_byline, is_names
from e1tui.kb.notes.labels import EMOJI, LONGEST_QUOTE, Labels, text_of
from e1tui.kb.notes.model import Doubt, Quote, Says
from e1tui.kb.notes.node import Kind, Node, Role, nested
from e1tui.text.quantities import has_figure, is_gain
from e1tui.text.strings import shorten, width

_POINTS = 12
_QUOTES = 40
_ENOUGH = 8  # quotes; with fewer, other places in the note add theirs
_DOUBTS = 30
_LINES_READ = 400
_SHORTEST = 10  # columns of a line that no label and no lead-in explains
_SHORT_VALUE = 40  # columns; a label with no more after it is a field
_LONGEST_TAG = 60  # characters, in a row of tags or facts between dots
_SIGN_AS_BULLET = re.compile(f"^(?![✅❌✓✗✔✘⭐★])[{EMOJI}]+ ")  # a tick or a cross says something
_TELLING = (Says.FINDING, Says.GIST)
_BY_ROLE = {
    Role.POINTS: Says.FINDING,
    Role.TLDR: Says.GIST,
    Role.SUMMARY: Says.SUMMARY,
    Role.CELL: Says.BACKGROUND,
}


class ItemPlace(NamedTuple):
    """What one place in a note says of a work."""

    node: Node
    rest: str  # what its first line says after the title
    body: tuple[Node, ...]
    inner_items: set[Node] | None  # skipped in the search for its doubts; None if they are known

    @classmethod
    def of(cls, draft: ItemDraft, items: set[Node]) -> ItemPlace:
        """`items` are the nodes in which the note's doubts have not been looked for yet."""
        node, subject = draft.node, draft.subject
        body = subject.node.children if subject and subject.node.kind is Kind.ROW else node.children
        inner_items = items.intersection(node.walk()[1:]) if node in items else None
        return cls(node, draft.headline.rest, body, inner_items)


@dataclass
class WriteUp:
    """All that a note says of a work. Its points and doubts take most of the time of reading a
    note, and few rows are ever looked at, so they are worked out on demand."""

    places: Sequence[ItemPlace]  # the fullest first
    labels: Labels
    raised_outside: Sequence[Doubt]

    @cached_property
    def _quotes_by_place(self) -> list[tuple[Quote, ...]]:
        return [_quotes_in(place, self.labels) for place in self.places]

    @cached_property
    def quotes(self) -> tuple[Quote, ...]:
        quotes, *others = self._quotes_by_place
        for more in others:
            if len(quotes) < _ENOUGH:
                quotes += more[:_ENOUGH]
        return quotes

    @cached_property
    def points(self) -> tuple[str, ...]:
        """The most telling lines of the fullest place that has any."""
        quotes = next(filter(None, self._quotes_by_place), ())
        best = min((quote.says for quote in quotes), default=None)
        return tuple(quote.text for quote in quotes if quote.says is best)[:_POINTS]

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        raised = list(self.raised_outside)
        lines = {doubt.line for doubt in raised}
        for node, _, _, inner_items in self.places:
            if inner_items is not None:
                inside = doubts.in_item(node, inner_items, self.labels)
                raised += (doubt for doubt in inside if doubt.line not in lines)
        return tuple(dict.fromkeys(sorted(raised, key=lambda doubt: doubt.line)))[:_DOUBTS]


def _quotes_in(place: ItemPlace, labels: Labels) -> tuple[Quote, ...]:
    """In the note's order. Of a long write-up, the most telling are kept."""
    quotes = []
    if len(place.rest) > 3 and not is_byline(place.rest):
        rest = _of_the_work(place.rest, labels)
        quotes.append(Quote(shorten(rest, LONGEST_QUOTE), place.node.line))
    lines = dict(islice(_lines_in(place.body, Says.TEXT, labels), _LINES_READ))
    for (node, depth), (_, next_depth) in pairwise([*nested(lines), (place.node, 0)]):
        text, says = lines[node]
        is_scrap = says not in _TELLING and not depth and width(text[:20]) < _SHORTEST
        if next_depth > depth or not (is_scrap or text.endswith((":", "："))):
            quotes.append(quote_of(node, text, depth, says))
    ranked = sorted(quotes, key=lambda quote: (quote.says, not has_figure(quote.text)))
    best = set(ranked[:_QUOTES])
    return tuple(dict.fromkeys(quote for quote in quotes if quote.text and quote in best))


def quote_of(node: Node, text: str, depth: int, says: Says = Says.TEXT) -> Quote:
    head, cells = tuple(name for name, _ in node.cells), tuple(cell.line for _, cell in node.cells)
    return Quote(text, node.line, depth, says, head, cells)


def _lines_in(
    nodes: Sequence[Node], above: Says, labels: Labels
) -> Iterator[tuple[Node, tuple[str, Says]]]:
    """Each node that says something of the work, with its text and its kind."""
    leads: list[Says | None] = [above]  # what the lead-in of each depth stands over
    for node, depth in nested(nodes):
        over = leads[depth]
        says = None if over is None else _says(node, over, labels)
        if says not in _TELLING and not (depth or node.depth) and _is_field(node, labels):
            says = None
        leads[depth + 1 :] = [says]
        if says is None or over is None:
            continue
        if not _is_caption(node, says is not over) and (text := _text(node, over, labels)):
            yield node, (text, says)
        if node.kind is not Kind.ROW:
            yield from _lines_in(node.children, says, labels)


def _says(node: Node, above: Says, labels: Labels) -> Says | None:
    """What kind of thing a node and those under it say; None if they are no point."""
    if labels.heads_doubts(node):
        return None
    if node.role in _BY_ROLE:
        return _BY_ROLE[node.role]
    if node.role is Role.DECISION:  # 结论 may be the paper's, or what became of the paper
        is_verdict = labels.is_verdict(node.value[:20]) or len(node.value) < 20
        return None if is_verdict else Says.COMMENT
    if node.role not in (None, Role.OTHER):
        return None
    says = labels.says_under(node.name, above)
    if says is None or (node.kind is Kind.HEADING and says is not above):
        return says
    # A line's own label does not take it out of the findings, the gist or the background.
    return above if above in (*_TELLING, Says.BACKGROUND) else says


def _is_field(node: Node, labels: Labels) -> bool:
    """Whether it is a link or a short value with no result after a label, whatever the label."""
    if not node.label or node.children or node.role in _BY_ROLE:
        return False
    value = node.after_label.text
    is_short = 0 < width(value[:99]) <= _SHORT_VALUE and not is_gain(value)
    return is_short or labels.is_bare_link(node.after_label)


def _is_caption(node: Node, names_a_part: bool) -> bool:
    """Whether a line only heads or describes others, and so says nothing when it is quoted."""
    if node.kind is Kind.HEADING or node.is_italic or (node.role and node.text.is_empty):
        return True
    text = node.text.text
    tags = text.split(" · ")
    if tags[2:] and max(map(len, tags)) < _LONGEST_TAG and not (node.cells or is_gain(text)):
        return True
    if "," in text and is_names(text[:300]):
        return True
    is_question = node.kind is Kind.LEAD and text.endswith(("?", "？"))
    is_title = node.may_lead or (text.startswith("[!") and bool(node.children))  # of a callout
    return is_question or (names_a_part and is_title and not node.role)


def _text(node: Node, above: Says, labels: Labels) -> str:
    """A node's words, without a label that only says what kind of point they are."""
    if node.label and labels.only(node.label, "finding_parts", "summary_parts", "tldr_labels"):
        return _of_the_work(shorten(node.after_label.line, LONGEST_QUOTE), labels)
    is_plain_label = node.role in (*_BY_ROLE, Role.DECISION) and above is not Says.FINDING
    return _of_the_work(text_of(node, labels, with_label=not is_plain_label), labels)


def _of_the_work(text: str, labels: Labels) -> str:
    """A line up to its doubt. Of a row of names, dates, tags or links, or a formula, nothing."""
    if sum(map(text.count, "|｜•")) > 1 or text.startswith(("#", "$$", "[ ]", "[x]", "TODO")):
        return ""
    if text.count("`") == 2 and text[0] == text[-1] == "`":  # a tag, or a command
        return ""
    text = doubts.before_doubt(text, labels)
    if text.startswith(("(", "（")) and text.endswith((")", "）")) and not has_figure(text):
        return ""
    return _SIGN_AS_BULLET.sub("", text) if labels.is_worded(text) else ""
