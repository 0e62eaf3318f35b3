"""What an item says: each line that could be a key point, and what kind of thing it says."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from e1tui.kb.notes import doubts
from e1tui.kb.notes.draft import SUMMARY_ROLES, ItemDraft
from e1tui.kb.notes.headline import is_byline
from e1tui.kb.notes.labels import EMOJI, LONGEST_QUOTE, SECTIONS, Labels, text_of
from e1tui.kb.notes.model import Doubt, Quote, Says
from e1tui.kb.notes.node import Kind, Node, Role, nested
from e1tui.text.quantities import has_figure
from e1tui.text.sentences import sentences_of
from e1tui.text.strings import labelled, name_key, shorten

_POINTS = 12
_QUOTES = 40
_ENOUGH = 8  # quotes; with fewer, other places in the note add theirs
_DOUBTS = 30
_LINES_READ = 400
_LAST_CLAUSE = re.compile(r"(?:[，；（(]|[,;] )[^，；（(,;]*$")
_SIGN_AS_BULLET = re.compile(f"^(?![✅❌✓✗✔✘⭐★])[{EMOJI}]+ ")  # a tick or a cross says something
_ASIDE = re.compile(r"[(（][^()（）]*[)）]")
_BY_ROLE = {
    Role.POINTS: Says.FINDING,
    Role.TLDR: Says.GIST,
    Role.SUMMARY: Says.SUMMARY,
    Role.CELL: Says.BACKGROUND,
}
# The first list that has a word of a heading or a label decides. None is for what is no point.
_BY_WORD = (
    ("comment_parts", Says.COMMENT),
    ("housekeeping_parts", None),
    ("background_parts", Says.BACKGROUND),
    ("finding_parts", Says.FINDING),
)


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
        rest = _of_the_work(place.rest, labels, place.node)
        quotes.append(Quote(shorten(rest, LONGEST_QUOTE), place.node.line))
    nodes = _without_header(place.body) if place.node.kind is Kind.NOTE else place.body
    lines = dict(islice(_lines_in(nodes, Says.TEXT, labels), _LINES_READ))
    for (node, depth), (_, next_depth) in pairwise([*nested(lines), (place.node, 0)]):
        text, says = lines[node]
        if next_depth > depth or not text.endswith((":", "：")):  # else it leads nothing
            quotes.append(quote_of(node, text, depth, says))
    ranked = sorted(quotes, key=lambda quote: (not has_figure(quote.text), quote.says))
    best = set(ranked[:_QUOTES])
    return tuple(dict.fromkeys(quote for quote in quotes if quote.text and quote in best))


def quote_of(node: Node, text: str, depth: int, says: Says = Says.TEXT) -> Quote:
    head, cells = tuple(name for name, _ in node.cells), tuple(cell.line for _, cell in node.cells)
    return Quote(text, node.line, depth, says, head, cells)


def _without_header(nodes: Sequence[Node]) -> Sequence[Node]:
    """Above a note's first heading, a labelled line of unknown meaning tells of the note itself."""
    kept: list[Node] = []
    for position, node in enumerate(nodes):
        if node.kind is Kind.HEADING:
            return [*kept, *nodes[position:]]
        is_unknown = node.label and node.role in (None, Role.OTHER) and not node.children
        if not is_unknown or (len(node.text.text) > 15 and has_figure(node.text.text)):
            kept.append(node)
    return nodes


def _lines_in(
    nodes: Sequence[Node], above: Says, labels: Labels
) -> Iterator[tuple[Node, tuple[str, Says]]]:
    """Each node that says something of the work, with its text and its kind."""
    is_doubt = False
    for node, depth in nested(nodes):
        if is_doubt := (is_doubt and depth > 0) or doubts.lists_doubts(node, labels):
            continue
        if node.role is Role.DETAILS:
            summaries = [child for child in node.children if child.role in SUMMARY_ROLES]
            yield from _lines_in(summaries, above, labels)
            continue
        is_score = (depth or node.depth) and not node.role and _is_decimal(node.after_label.text)
        says = above if is_score else _says(node, above, labels)
        if says is None:
            continue
        inner = [] if node.kind is Kind.ROW else list(_lines_in(node.children, says, labels))
        text = _text(node, above, labels)
        if inner and node.kind is Kind.LEAD and text.endswith(("?", "？")):
            text = ""  # the answer says it
        if node.kind is Kind.HEADING or (node.role and node.text.is_empty):
            if len(inner) == 1 and says is above:
                # A heading over one line is what that line is about, unless it only names a part.
                [(line, (words, kind))] = inner
                inner = [(line, (words if _repeats(text, words) else labelled(text, words), kind))]
            elif not node.children and above is Says.FINDING:
                yield node, (text, says)
        elif inner and says is not above and len(text) < 8:
            pass  # a label such as 关键数据： adds nothing to what it leads
        elif not node.is_italic and (text := _of_the_work(text, labels, node)):
            yield node, (text, says)
        yield from inner


def _is_decimal(text: str) -> bool:
    whole, _, decimals = text.partition(".")
    return whole.isdigit() and decimals.isdigit()


def _text(node: Node, above: Says, labels: Labels) -> str:
    """A node's words, without a label that only says what kind of point they are."""
    if node.label and not node.children and labels.only(node.label, "finding_parts"):
        return shorten(node.after_label.line, LONGEST_QUOTE) or text_of(node, labels)
    is_plain_label = node.role in (*_BY_ROLE, Role.DECISION) and above is not Says.FINDING
    return text_of(node, labels, with_label=not is_plain_label)


def _says(node: Node, above: Says, labels: Labels) -> Says | None:
    """What kind of thing a node and those under it say; None if they are no point."""
    if node.role in _BY_ROLE:
        is_filled = node.role is not Role.CELL or len(node.text.text) > 8
        return _BY_ROLE[node.role] if is_filled else None
    if node.role is Role.DECISION:  # 结论 may be the paper's, or what became of the paper
        is_verdict = labels.is_verdict(node.value[:20]) or len(node.value) < 20
        return None if is_verdict else Says.COMMENT
    if node.role not in (None, Role.OTHER):
        return None
    name = node.label or (node.text.text if node.kind is Kind.HEADING or node.children else "")
    says = _named(name, above, labels) if 0 < len(name) < 30 else above
    if node.label and not node.children and above is not Says.FINDING:
        value = node.after_label.text
        if 0 < len(value) < 8 and not has_figure(value):
            return None
    # What stands among the findings is one, unless it is a to-do or the like.
    return above if says is not None and above is Says.FINDING else says


@lru_cache(4096)
def _named(name: str, above: Says, labels: Labels) -> Says | None:
    for words, says in _BY_WORD:
        if says is None and labels.names(name, words, slack=4):
            return None
        if says is not None and labels.words_of(words).search(name):
            return says
    return None if labels.names(name, *SECTIONS) else above


def _of_the_work(text: str, labels: Labels, node: Node) -> str:
    """A line without its to-dos, doubts and chatter; nothing of names, dates and links."""
    if text.count("|") + text.count("•") > 1 or text.startswith("#"):
        return ""
    for word in labels.words_of("to_dos").find(text):
        before = text[: word.start()].rstrip()
        if word[0] == "⚠" or not before or before[-1] in "。.，,；;（(":
            text = before.rstrip("，,；;（(·—-")
            break
    is_own_prose = not node.cells and node.role is not Role.SUMMARY
    is_chatty = labels.words_of("chatter").search(text)
    if is_own_prose and (is_chatty or doubts.doubting_word(text, labels)):
        text = " ".join(_stated(text, labels)).replace("。 ", "。")
    is_aside = _ASIDE.fullmatch(text) and not has_figure(text)
    return _SIGN_AS_BULLET.sub("", text) if labels.is_worded(text) and not is_aside else ""


def _stated(text: str, labels: Labels) -> Iterator[str]:
    """The sentences that state something of the work. From a doubt on, only figures do."""
    is_doubting = False
    for sentence in sentences_of(text):
        if word := doubts.doubting_word(sentence, labels):
            is_doubting, clause = True, _LAST_CLAUSE.search(sentence[: word.start()])
            sentence = sentence[: clause.start()] if clause else ""
        if has_figure(sentence) or not (is_doubting or labels.words_of("chatter").search(sentence)):
            yield sentence


def _repeats(heading: str, text: str) -> bool:
    """Whether the text has nearly all the letters of its heading."""
    letters = set(name_key(heading))
    return len(letters - set(name_key(text))) * 5 <= len(letters)
