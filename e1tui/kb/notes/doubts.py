"""The doubts that a note raises itself, and which of its items each is about."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache

from e1tui.kb.notes.draft import SUMMARY_ROLES
from e1tui.kb.notes.labels import Labels, text_of
from e1tui.kb.notes.model import Doubt, Item, Says
from e1tui.kb.notes.node import Kind, Node, Role, nested
from e1tui.text import ids
from e1tui.text.strings import cut_at, without_stray_bracket
from e1tui.text.words import LATIN_WORD

_PRIORITY = re.compile(
    r"[(（\[【]? ?(?<![A-Za-z\d-])(P[012])(?![\w.-](?<![^\x00-\x7f])) ?[)）\]】]?"
)
_GRADES = {"高": "P0", "中": "P1", "低": "P2", "high": "P0", "medium": "P1", "low": "P2"}
_ITEM_NUMBER = re.compile(r"(?:条目|第|[Ii]tem|#|§) ?([\d①-⑳][\d.]*)")
_WORD = re.compile(LATIN_WORD)
_EDGES = " \ufe0f⚠🤔❓·,，;；:：—–-→"


def outside_items(root: Node, items: Set[Node], labels: Labels) -> list[Doubt]:
    """The doubts of a note that stand in none of its items."""
    return [] if root in items else list(_doubts_in(root.children, items, labels))


def in_item(node: Node, inner_items: Set[Node], labels: Labels) -> Iterator[Doubt]:
    """Its title is no label, whatever its words."""
    if node.kind is not Kind.NOTE:
        yield from _in_line(node, labels)
    yield from _doubts_in(node.children, inner_items, labels)


def before_doubt(text: str, labels: Labels) -> str:
    """A line up to the sign or the label that opens a doubt in it."""
    opening = _opening(labels).search(text)
    return text[: opening.start()].rstrip(" ，,；;（(·—-") if opening else text


@cache
def _opening(labels: Labels) -> re.Pattern[str]:
    """Matches a sign such as ⚠️, and a label such as `局限：` or 主要不足是 that opens a clause."""
    signs, names = labels.words_of("doubting").pattern, labels.words_of("doubt_parts").pattern
    qualifier = (
        rf"(?!{labels.words_of('earlier_work').pattern})(?:[一-鿿]{{1,3}}|(?:\w+ ){{1,2}})??"
    )
    is_ = r"[性点]?(?:[:：]|是|在于| is that| are that)"
    return re.compile(rf"{signs}|(?:^|(?<=[。；;（(])|(?<=\. )){qualifier}{names}{is_}")


def _doubts_in(nodes: Sequence[Node], skipped: Set[Node], labels: Labels) -> Iterator[Doubt]:
    """The doubts in the nodes and anywhere under them, in reading order."""
    is_listed = False
    for node, depth in nested(nodes):
        if is_listed and depth:
            yield from _listed(node, (), labels)
        elif node in skipped:
            is_listed = False
        elif is_listed := labels.heads_doubts(node):
            yield from _under_label(node, labels)
        # The limits that a background names are those of earlier work.
        elif labels.says_under(node.name, Says.TEXT) is not Says.BACKGROUND:
            yield from _in_line(node, labels)
            yield from _doubts_in(node.children, skipped, labels)


def _in_line(node: Node, labels: Labels) -> Iterator[Doubt]:
    """What follows a sign or a label in a line. A sign at the line's end marks all of it."""
    if node.kind is Kind.HEADING or not _opening(labels).search(node.text.text):
        return
    line = node.text.line
    if opening := _opening(labels).search(line):
        rest = line[opening.end() :]
        text = without_stray_bracket(rest) if len(rest) > 4 else text_of(node, labels)
        yield from parsed(Doubt(text, node.line), labels)


def _under_label(node: Node, labels: Labels) -> Iterator[Doubt]:
    if node.label and (value := node.after_label.line):
        yield from _doubt(node, value, node.children, labels)
        return
    # The lines after a doubt that give its action or its priority go with it.
    groups: list[list[Node]] = []
    for child in node.children:
        if groups and child.kind is not Kind.ROW and _field(child, labels):
            groups[-1].append(child)
        elif child.role in (None, Role.OTHER, *SUMMARY_ROLES):  # else it tells of the note
            groups.append([child])
    for first, *fields in groups:
        yield from _listed(first, fields, labels)


def _listed(node: Node, fields: Sequence[Node], labels: Labels) -> Iterator[Doubt]:
    """One entry of a list of doubts."""
    if node.children and labels.heads_doubts(node):
        return _under_label(node, labels)
    text = node.text.line if node.kind is Kind.ROW else text_of(node, labels)
    return _doubt(node, text, (*node.children, *fields), labels)


def _field(node: Node, labels: Labels) -> str:
    """Which field of a doubt a line is, by the name of its word list; "" if it is none."""
    for name in ("advising", "priority_labels"):
        if labels.words_of(name).match(node.label or node.text.text[:30]):
            return name
    return ""


def _doubt(node: Node, text: str, below: Sequence[Node], labels: Labels) -> Iterator[Doubt]:
    parts, action, priority = [text], "", ""
    for child in below:
        value = child.after_label.line if child.label and not child.role else child.value
        if (field := _field(child, labels)) == "advising":
            action = value
        elif field:
            priority = _GRADES.get(value.lower(), value)
        elif len(parts) < 7 and child.role is not Role.ORIGIN:
            parts.append(value)
    return parsed(Doubt(" · ".join(filter(None, parts)), node.line, action, priority), labels)


def parsed(doubt: Doubt, labels: Labels) -> Iterator[Doubt]:
    """The doubt, with the action and the priority that its text gives taken out of that text."""
    text, line, action, priority, *_ = doubt
    advising, verifying = labels.words_of("advising").pattern, labels.words_of("verifying").pattern
    advice = rf"(?:[。；;，,.：—(（]|→|->) ?{advising}(?:[:：] ?|(?<=建议))"
    if not action and (mark := re.search(f"{advice}|(?:→|->) ?(?={verifying})", text)):
        text, action = text[: mark.start()], without_stray_bracket(text[mark.end() :])
    given = _PRIORITY.search(f"{priority} {text} {action}")
    text, action = _PRIORITY.sub("", text).strip(_EDGES), _PRIORITY.sub("", action).strip(_EDGES)
    # `局限：无` and a bare `待核实` raise no doubt that could be a flag's text.
    if len(text) > 3 and not labels.only(text, "doubt_parts", "doubting", "heading_filler"):
        yield Doubt(text, line, action, given[1] if given else "")


def shared_out(
    doubts: Sequence[Doubt], items: Sequence[Item]
) -> tuple[dict[int, list[Doubt]], list[Doubt]]:
    """The doubts about each item, by its position, and the doubts that are about none.

    A doubt belongs to the item that it stands in, else to those that it names. One that stands
    above all items and names none is about them all.
    """
    shares: defaultdict[int, list[Doubt]] = defaultdict(list)
    loose = []
    counts: Counter[str] = Counter()
    for item in items if doubts else ():
        counts.update(set(_WORD.findall(item.title)))
    for doubt in doubts:
        words = {word for word in _WORD.findall(doubt.text) if counts[word] == 1}
        names = {*ids.find_ids(doubt.text), *_ITEM_NUMBER.findall(doubt.text)}
        inside, named = [], []
        for position, item in enumerate(items):
            if item.line <= doubt.line <= item.end:
                inside = [position]
            elif names & {item.label, *item.ids} or _calls_by_name(doubt.text, words, item):
                named.append(position)
        is_above = bool(items) and doubt.line < items[0].line
        about = inside or named or range(len(items) if is_above else 0)
        for position in about:
            shares[position].append(doubt)
        if not about:
            loose.append(doubt)
    return shares, loose


def _calls_by_name(text: str, words: set[str], item: Item) -> bool:
    """Whether a text has an item's name, or a word of it. Of `words`, each is in one title only."""
    name = cut_at(item.title, ":：(（").strip()
    if len(name) > 3 and name in text:
        return True
    is_short = len(name.split()) < 4
    for word in words.intersection(_WORD.findall(name)):
        if len(word) > 2 and not word.islower() and (is_short or not word.istitle()):
            return True
    return False
