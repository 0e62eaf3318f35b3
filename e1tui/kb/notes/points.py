"""What an item says: each line that could be a key point, and what kind of thing it says."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from e1tui.kb.notes import doubts
from e1tui.kb.notes.draft import SUMMARY_ROLES, ItemDraft
from e1tui.kb.notes.headline import is_byline
from e1tui.kb.notes.labels import SECTIONS, Labels
from e1tui.kb.notes.model import Deferred, Doubt, Item, Packed, Quote, Says
from e1tui.kb.notes.node import Kind, Node, Role
from e1tui.kb.notes.numbering import EMOJI
from e1tui.kb.notes.quotes import LONGEST, nested, quote_of, text_of
from e1tui.text.quantities import has_figure
from e1tui.text.sentences import sentences_of
from e1tui.text.spans import SpanKind
from e1tui.text.strings import labelled, name_key, one_line, shorten

_POINTS = 12
_QUOTES = 40
_ENOUGH = 8  # quotes; with fewer, other places in the note add theirs
_DOUBTS = 30
_OPENING_LINES, _OPENING_CHARS = 3, 240
_PROSE_ROLES = (None, Role.OTHER, Role.CELL)
_LINES_READ = 400
_LAST_CLAUSE = re.compile(r"(?:[，；（(]|[,;] )[^，；（(,;]*$")
_SIGN_AS_BULLET = re.compile(f"^(?![✅❌✓✗✔✘⭐★])[{EMOJI}]+ ")  # a tick or a cross says something
_ASIDE = re.compile(r"[(（][^()（）]*[)）]")
_SCORE = re.compile(r"\d+\.\d+")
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
    inner_items: frozenset[Node] | None  # their doubts are their own; None if its own are known

    @classmethod
    def of(cls, draft: ItemDraft, items: Set[Node]) -> ItemPlace:
        node, subject = draft.node, draft.subject
        body = subject.node.children if subject and subject.node.kind is Kind.ROW else node.children
        inner_items = frozenset(items & set(node.walk()) - {node}) if node in items else None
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
        return points_of(next(filter(None, self._quotes_by_place), ()))

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        raised = list(self.raised_outside)
        lines = {doubt.line for doubt in raised}
        for node, _, _, inner_items in self.places:
            if inner_items is not None:
                inside = doubts.in_item(node, inner_items, self.labels)
                raised += (doubt for doubt in inside if doubt.line not in lines)
        return tuple(dict.fromkeys(sorted(raised, key=lambda doubt: doubt.line)))[:_DOUBTS]


def with_write_up(item: Item, write_up: WriteUp) -> Item:
    packed = Packed(write_up)
    return replace(
        item,
        points=Deferred(packed, "points"),
        quotes=Deferred(packed, "quotes"),
        doubts=Deferred(packed, "doubts"),
    )


def opening_of(draft: ItemDraft) -> tuple[str, ...]:
    """The first lines of its summary, or else of its text. A cheap stand-in for its points."""
    for role in SUMMARY_ROLES:
        if lines := _first_lines(draft.fields.get(role, ()), draft.labels):
            return lines
    if draft.headline.rest:
        return (draft.headline.rest[:_OPENING_CHARS],)
    prose = (node for node in draft.node.children if node.role in _PROSE_ROLES)
    return _first_lines(prose, draft.labels)


def _first_lines(nodes: Iterable[Node], labels: Labels) -> tuple[str, ...]:
    lines = []
    for top in nodes:
        for node in top.walk():
            if node.kind is not Kind.HEADING and labels.is_worded(node.text.text):
                lines.append(one_line(node.text.text[:_OPENING_CHARS]))
            if len(lines) == _OPENING_LINES:
                return tuple(lines)
    return tuple(lines)


def _quotes_in(place: ItemPlace, labels: Labels) -> tuple[Quote, ...]:
    """In the note's order. Of a long write-up, the most telling are kept."""
    rest = place.rest
    found: list[Quote] = []
    if len(rest) > 3 and not is_byline(rest) and (rest := _of_the_work(rest, labels, place.node)):
        found.append(Quote(shorten(rest, LONGEST), place.node.line))
    nodes = list(place.body)
    if place.node.kind is Kind.NOTE:
        nodes = _without_header(nodes)
    said = dict(islice(_said(nodes, Says.TEXT, labels), _LINES_READ))
    depths = list(nested(said))
    for at, (node, depth) in enumerate(depths):
        text, says = said[node]
        is_empty_lead = text.endswith((":", "：")) and not any(
            below > depth for _, below in depths[at + 1 : at + 2]
        )
        if not is_empty_lead:
            found.append(quote_of(node, text, depth, says))
    if len(found) > _QUOTES:
        best = set(sorted(found, key=lambda one: (not has_figure(one.text), one.says))[:_QUOTES])
        found = [quote for quote in found if quote in best]
    return tuple(dict.fromkeys(found))


def points_of(quotes: Sequence[Quote]) -> tuple[str, ...]:
    """The most telling lines. They stand for the item when items are compared."""
    best = min((quote.says for quote in quotes), default=None)
    return tuple(quote.text for quote in quotes if quote.says is best)[:_POINTS]


def _without_header(nodes: list[Node]) -> list[Node]:
    """Above a note's first heading, a labelled line of unknown meaning tells of the note itself."""
    first = next((at for at, node in enumerate(nodes) if node.kind is Kind.HEADING), 0)
    return [node for node in nodes[:first] if not _is_remark(node)] + nodes[first:]


def _is_remark(node: Node) -> bool:
    is_unknown = bool(node.label) and node.role in (None, Role.OTHER)
    is_result = len(node.text.text) > 15 and has_figure(node.text.text)
    return is_unknown and not node.children and not is_result


def _said(
    nodes: Sequence[Node], above: Says, labels: Labels
) -> Iterator[tuple[Node, tuple[str, Says]]]:
    """Each node that says something of the work, with its text and its kind."""
    is_doubt = False
    for node, depth in nested(nodes):
        if is_doubt := (is_doubt and depth > 0) or doubts.lists_doubts(node, labels):
            continue
        if node.role is Role.DETAILS:
            yield from _said([n for n in node.children if n.role in SUMMARY_ROLES], above, labels)
            continue
        is_score = (depth or node.depth) and _SCORE.fullmatch(node.after_label.text)
        says = above if is_score and not node.role else _says(node, above, labels)
        if says is None:
            continue
        inner = [] if node.kind is Kind.ROW else list(_said(node.children, says, labels))
        is_plain_label = node.role in (*_BY_ROLE, Role.DECISION) and above is not Says.FINDING
        text = text_of(node, labels, with_label=not is_plain_label)
        if node.label and not node.children and labels.only(node.label, "finding_parts"):
            text = shorten((node.text if node.role else node.after_label).line, LONGEST) or text
        if inner and node.kind is Kind.LEAD and text.endswith(("?", "？")):
            text = ""  # the answer says it
        if node.kind is Kind.HEADING or (node.role and node.text.is_empty):
            # A heading over one line is what that line is about, unless it only names a part.
            if len(inner) == 1 and says is above and not _repeats(text, inner[0][1][0]):
                inner = [(inner[0][0], (labelled(text, inner[0][1][0]), inner[0][1][1]))]
            elif not node.children and above is Says.FINDING:
                yield node, (text, says)
        elif inner and says is not above and len(text) < 8 and not has_figure(text):
            pass  # a label such as 关键数据： adds nothing to what it leads
        elif not is_italic(node) and (text := _of_the_work(text, labels, node)):
            yield node, (text, says)
        yield from inner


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
        value = node.text.text if node.role else node.after_label.text
        if 0 < len(value) < 8 and not has_figure(value):
            return None
    # What stands among the findings is one, unless it is a to-do or the like.
    return above if says is not None and above is Says.FINDING else says


@lru_cache(4096)
def _named(name: str, above: Says, labels: Labels) -> Says | None:
    for words, says in _BY_WORD:
        if labels.words_of(words).search(name) and (
            says is not None or labels.names(name, words, slack=4)
        ):
            return says
    return None if labels.names(name, *SECTIONS) else above


def _of_the_work(text: str, labels: Labels, node: Node) -> str:
    """A line without its to-dos, doubts and chatter; nothing of names, dates and links."""
    if text.count("|") + text.count("•") > 1 or text.startswith("#"):
        return ""
    for found in labels.words_of("to_dos").find(text):
        said = text[: found.start()].rstrip()
        if found[0] == "⚠" or not said or said[-1] in "。.，,；;（(":
            text = said.rstrip("，,；;（(·—-")
            break
    is_own_prose = not node.cells and node.role is not Role.SUMMARY
    if is_own_prose and (
        labels.words_of("chatter").search(text) or doubts.doubting_word(text, labels)
    ):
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


def is_italic(node: Node) -> bool:
    italic = node.text.opening(SpanKind.EMPHASIS)
    return bool(italic and italic.stop == len(node.text.text))
