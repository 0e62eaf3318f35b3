"""The doubts that a note raises itself, and which of its items each is about."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import cache

from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.model import Doubt, Item
from e1tui.kb.notes.node import Kind, Node, Role
from e1tui.kb.notes.quotes import may_lead, nested, text_of
from e1tui.text import ids
from e1tui.text.sentences import sentences_of
from e1tui.text.strings import lowered
from e1tui.text.words import LATIN_WORD

_SIGN = re.compile(r"(?i)⚠|\[!(?:warning|caution|question)\]")
_PRIORITY = re.compile(
    r"[(（\[【]? ?(?<![A-Za-z\d-])(P[012])(?![\w.-](?<![^\x00-\x7f])) ?[)）\]】]?"
)
_GRADES = {"高": "P0", "中": "P1", "低": "P2", "high": "P0", "medium": "P1", "low": "P2"}
_ARGUES = re.compile(r"[，？。；]|[,?;](?: |$)|是否|能否")
_EDGES = " \ufe0f⚠🤔❓·,，;；:：—–-→"


def lists_doubts(node: Node, labels: Labels) -> bool:
    """Whether its heading or its label, such as 待补查 or Limitations, stands over doubts."""
    name = node.label or (node.text.text if node.kind is Kind.HEADING or may_lead(node) else "")
    if not 0 < len(name) < 60:
        return False
    slack = 4 if node.label and node.text.text else 8
    if labels.words_of("doubt_parts").search(name) and labels.names(
        name, "doubt_parts", slack=slack
    ):
        return True
    # A heading in free words may be an item's title, which has an id or a link under it.
    is_free = labels.words_of("doubting_headings").search(name)
    return bool(is_free) and not any(inner.text.references for inner in node.walk())


def doubting_word(sentence: str, labels: Labels) -> re.Match[str] | None:
    """The words by which a sentence doubts: 待核实, or that something was not shown."""
    if found := labels.words_of("doubting").search(sentence):
        return found
    found = _not_shown(labels).search(lowered(sentence))
    return found if found and not labels.words_of("earlier_work").match(sentence) else None


@cache
def _not_shown(labels: Labels) -> re.Pattern[str]:
    """Matches 没有评测, `not yet released` and a question, but not 未公开的数据, a thing's name."""
    names = ("lacking", "showing", "asking")
    lacking, showing, asking = (labels.words_of(name).pattern for name in names)
    between = r"(?:[被经做作有和与]|独立|第三方|任何| (?:yet|been|be|independently))* ?"
    return re.compile(
        rf"{lacking}{between}(?>{showing})(?!过?的|集|时)|{asking}[^。\n]{{0,60}}[？?]"
    )


def outside_items(root: Node, items: Set[Node], labels: Labels) -> list[Doubt]:
    """Those of a note that stand in none of its items."""
    return [] if root in items else list(_doubts_in(root.children, items, labels))


def in_item(node: Node, inner_items: Set[Node], labels: Labels) -> Iterator[Doubt]:
    return _doubts_in(node.children if node.kind is Kind.NOTE else [node], inner_items, labels)


def are_sentences(doubts: Sequence[Doubt]) -> set[int]:
    """The lines of those that argue or ask. A bare name under 待核实 is an unverified item."""
    return {doubt.line for doubt in doubts if doubt.action or _ARGUES.search(doubt.text)}


def _doubts_in(
    nodes: Sequence[Node], skipped: Set[Node], labels: Labels, is_to_do: bool = False
) -> Iterator[Doubt]:
    """Those in the nodes and anywhere under them, in reading order."""
    is_listed = False
    for child, depth in nested(nodes):
        if is_listed and depth:
            yield from _listed(child, labels)
        elif child in skipped and not is_to_do:
            is_listed = False
        elif is_listed := lists_doubts(child, labels):
            yield from _under_label(child, labels)
        else:
            name = child.label or child.text.text
            is_chore = is_to_do or (len(name) < 30 and labels.names(name, "asides", "advising"))
            yield from _in_line(child, labels, is_chore)
            yield from _doubts_in(child.children, skipped, labels, is_chore)


def _under_label(node: Node, labels: Labels) -> Iterator[Doubt]:
    value = node.text.line if node.role else node.after_label.line if node.label else ""
    if value:
        yield from _doubt(node, value, node.children, labels)
        return
    # Lines of prose after a doubt's own line go on with it, as its action does.
    groups: list[list[Node]] = []
    for child in node.children:
        if groups and _field(child, labels) and child.kind is not Kind.ROW:
            groups[-1].append(child)
        else:
            groups.append([child])
    for first, *fields in groups:
        yield from _listed(first, labels, fields)


def _listed(node: Node, labels: Labels, fields: Sequence[Node] = ()) -> Iterator[Doubt]:
    """One entry of a list of doubts. A lead-in gives its name to each line under it."""
    text = node.text.line if node.kind is Kind.ROW else text_of(node, labels)
    if text.endswith((":", "：")) and node.children:
        for child in node.children:
            yield from (one._replace(text=text + one.text) for one in _listed(child, labels))
    else:
        yield from _doubt(node, text, (*node.children, *fields), labels)


def _in_line(node: Node, labels: Labels, is_to_do: bool) -> Iterator[Doubt]:
    """A line that doubts in so many words, or a to-do to check something."""
    text = node.text.text
    if is_to_do and labels.words_of("verifying").match(text):
        yield from _doubt(node, node.text.line, (), labels)
    elif node.kind is not Kind.HEADING and any(_doubting(text, node, labels)):
        after_sign = "".join(_SIGN.split(node.text.line, maxsplit=1)[1:])
        if len(after_sign) > 4:
            is_bracketed = sum(map(after_sign.count, ")）")) > sum(map(after_sign.count, "(（"))
            text = after_sign.rstrip(")）") if is_bracketed else after_sign
        elif node.role is Role.CREDIBILITY and (reason := re.search("[(（](.+)[)）]", text)):
            text = reason[1]
        elif node.cells:
            text = text_of(node, labels)
        else:
            # The sentences before it say what the work does, and those after it go on with it.
            text = text_of(node, labels)
            first = next(_doubting(text, node, labels), text)
            text = text[text.find(first) :] if len(first) > 8 else text
        yield from _doubt(node, text, (), labels)


def _doubting(text: str, node: Node, labels: Labels) -> Iterator[str]:
    """The sentences that doubt. What an abstract or a title finds lacking is its subject, and
    the reasons for a rating repeat what the note has said."""
    if labels.words_of("doubting").search(text) or _not_shown(labels).search(lowered(text)):
        is_quoted = node.role in (Role.SUMMARY, Role.TITLE, Role.RATING) or node.kind is Kind.LEAD
        is_quoted |= text.startswith(("⭐", "★")) or labels.names(node.label, "background_parts")
        for sentence in sentences_of(text):
            is_plain = labels.words_of("doubting").search(sentence)
            if is_plain or (not is_quoted and doubting_word(sentence, labels)):
                yield sentence


def _field(node: Node, labels: Labels) -> str:
    """Whether a line under a doubt is its `advising` or its priority."""
    name = node.label or node.text.text[:30]
    return next((w for w in ("advising", "priority_labels") if labels.words_of(w).match(name)), "")


def _doubt(node: Node, text: str, below: Sequence[Node], labels: Labels) -> Iterator[Doubt]:
    parts, action, priority = [text], "", ""
    for child in below:
        value = child.value if child.role or not child.label else child.after_label.line
        if (field := _field(child, labels)) == "advising":
            action = value
        elif field:
            priority = _GRADES.get(value.lower(), value)
        elif len(parts) < 4 and child.role is not Role.ORIGIN:
            parts.append(value)
    return parsed(Doubt(" · ".join(filter(None, parts)), node.line, action, priority), labels)


def parsed(doubt: Doubt, labels: Labels) -> Iterator[Doubt]:
    """The doubt, with the action and the priority that its text gives taken out of that text."""
    text, line, action, priority, _ = doubt
    advising = labels.words_of("advising").pattern
    advice = rf"(?:[。；;，,.：—(（]|→|->) ?{advising}(?:[:：] ?|(?<=建议))"
    verifying = rf"(?:→|->) ?(?={labels.words_of('verifying').pattern})"
    if not action and (found := re.search(f"{advice}|{verifying}", text)):
        text, action = text[: found.start()], text[found.end() :]
        if sum(map(action.count, ")）")) > sum(map(action.count, "(（")):
            action = re.sub(r"[)）][.。]?$", "", action)
    given = _PRIORITY.search(f"{priority} {text} {action}")
    text, action = (_PRIORITY.sub("", each).strip(_EDGES) for each in (text, action))
    # `局限：无` and a bare `待核实` raise no doubt that could be a flag's text.
    if len(text) > 3 and not labels.only(text, "doubt_parts", "doubting", "heading_filler"):
        yield Doubt(text, line, action, given[1] if given else "")


def shared_out(
    doubts: Sequence[Doubt], items: Sequence[Item]
) -> tuple[list[list[Doubt]], tuple[Doubt, ...]]:
    """The doubts about each item, and the doubts that are about none of them.

    A doubt belongs to the item that it stands in, else to those that it names. One that stands
    above all items and names none is about them all.
    """
    if not doubts:
        return [[] for _ in items], ()
    words = [set(re.findall(LATIN_WORD, item.title)) for item in items]
    counts = Counter(word for each in words for word in each)
    own: list[list[Doubt]] = [[] for _ in items]
    loose = []
    for doubt in doubts:
        inside = [at for at, item in enumerate(items) if item.line <= doubt.line <= item.end]
        said = {*re.findall(LATIN_WORD, doubt.text), *ids.find_ids(doubt.text)}
        names = {word for word in said if counts[word] == 1 and not word.islower()}
        named = [
            at
            for at, item in enumerate(items)
            if said.intersection(item.ids) or _names(doubt.text, item, names & words[at])
        ]
        is_above = bool(items) and doubt.line < items[0].line
        about = inside[-1:] or named or (range(len(items)) if is_above else [])
        for at in about:
            own[at].append(doubt)
        loose += [] if about else [doubt]
    return own, tuple(loose)


def _names(text: str, item: Item, words: set[str]) -> bool:
    """Whether a text calls an item by its number, or by a word that only its name has."""
    name = re.split(r"[:：(（]", item.title, maxsplit=1)[0].strip()
    if item.label and re.search(
        rf"(?:条目|第|[Ii]tem|#|§) ?{re.escape(item.label)}(?![\d.])", text
    ):
        return True
    # Chinese ends a name with what the thing is, and so 横评 stands for 带过滤向量检索横评.
    if not name[-2:].isascii() and text.startswith(name[-2:]):
        return True
    is_short = len(name.split()) < 4
    return (len(name) > 3 and name in text) or any(
        word in name and len(word) > 2 and (is_short or not word.istitle()) for word in words
    )
