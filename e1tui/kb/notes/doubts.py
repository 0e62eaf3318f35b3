"""The doubts that a note raises itself, and which of its items each is about."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache

from e1tui.kb.notes.labels import Labels, text_of
from e1tui.kb.notes.model import Doubt, Item
from e1tui.kb.notes.node import Kind, Node, Role, nested
from e1tui.text import ids
from e1tui.text.sentences import sentences_of
from e1tui.text.strings import cut_at, lowered
from e1tui.text.words import LATIN_WORD

_SIGN = re.compile(r"(?i)⚠|\[!(?:warning|caution|question)\]")
_PRIORITY = re.compile(
    r"[(（\[【]? ?(?<![A-Za-z\d-])(P[012])(?![\w.-](?<![^\x00-\x7f])) ?[)）\]】]?"
)
_GRADES = {"高": "P0", "中": "P1", "低": "P2", "high": "P0", "medium": "P1", "low": "P2"}
_ARGUES = re.compile(r"[，？。；]|[,?;](?: |$)|是否|能否")
_ITEM_NUMBER = re.compile(r"(?:条目|第|[Ii]tem|#|§) ?([\d①-⑳][\d.]*)")
_WORD = re.compile(LATIN_WORD)
_EDGES = " \ufe0f⚠🤔❓·,，;；:：—–-→"


def outside_items(root: Node, items: Set[Node], labels: Labels) -> list[Doubt]:
    """The doubts of a note that stand in none of its items."""
    return [] if root in items else list(_doubts_in(root.children, items, labels))


def in_item(node: Node, inner_items: Set[Node], labels: Labels) -> Iterator[Doubt]:
    return _doubts_in(node.children if node.kind is Kind.NOTE else [node], inner_items, labels)


def is_sentence(doubt: Doubt) -> bool:
    """Whether it argues or asks. A bare name under 待核实 is an unverified item instead."""
    return bool(doubt.action or _ARGUES.search(doubt.text))


def lists_doubts(node: Node, labels: Labels) -> bool:
    """Whether its heading or its label, such as 待补查 or Limitations, stands over doubts."""
    name = node.label or (node.text.text if node.kind is Kind.HEADING or node.may_lead else "")
    if not 0 < len(name) < 60:
        return False
    if labels.names(name, "doubt_parts", slack=4 if node.label and node.text.text else 8):
        return True
    # A heading in free words may be an item's title, which has an id or a link under it.
    return bool(labels.words_of("doubting_headings").search(name)) and not node.has_links


def doubting_word(sentence: str, labels: Labels) -> re.Match[str] | None:
    """The words by which a sentence doubts: 待核实, or that something was not shown."""
    if word := labels.words_of("doubting").search(sentence):
        return word
    word = _not_shown(labels).search(lowered(sentence))
    return word if word and not labels.words_of("earlier_work").match(sentence) else None


@cache
def _not_shown(labels: Labels) -> re.Pattern[str]:
    """Matches 没有评测, `not yet released` and a question, but not 未公开的数据, a thing's name."""
    lacking, showing = labels.words_of("lacking").pattern, labels.words_of("showing").pattern
    between = r"(?:[被经做作有和与]|独立|第三方|任何| (?:yet|been|be|independently))* ?"
    question = rf"{labels.words_of('asking').pattern}[^。\n]{{0,60}}[？?]"
    return re.compile(rf"{lacking}{between}(?>{showing})(?!过?的|集|时)|{question}")


def _doubts_in(
    nodes: Sequence[Node], skipped: Set[Node], labels: Labels, is_to_do: bool = False
) -> Iterator[Doubt]:
    """The doubts in the nodes and anywhere under them, in reading order."""
    is_listed = False
    for node, depth in nested(nodes):
        if is_listed and depth:
            yield from _listed(node, (), labels)
        elif node in skipped and not is_to_do:
            is_listed = False
        elif is_listed := lists_doubts(node, labels):
            yield from _under_label(node, labels)
        else:
            name = node.label or node.text.text
            is_chore = is_to_do or (len(name) < 30 and labels.names(name, "asides", "advising"))
            if is_chore and labels.words_of("verifying").match(node.text.text):
                yield from parsed(Doubt(node.text.line, node.line), labels)
            elif node.kind is not Kind.HEADING and _first_doubting(node.text.text, node, labels):
                yield from parsed(Doubt(_doubting_part(node, labels), node.line), labels)
            yield from _doubts_in(node.children, skipped, labels, is_chore)


def _under_label(node: Node, labels: Labels) -> Iterator[Doubt]:
    if node.label and (value := node.after_label.line):
        yield from _doubt(node, value, node.children, labels)
        return
    # The lines after a doubt that give its action or its priority go with it.
    groups: list[list[Node]] = []
    for child in node.children:
        if groups and child.kind is not Kind.ROW and _field(child, labels):
            groups[-1].append(child)
        else:
            groups.append([child])
    for first, *fields in groups:
        yield from _listed(first, fields, labels)


def _listed(node: Node, fields: Sequence[Node], labels: Labels) -> Iterator[Doubt]:
    """One entry of a list of doubts."""
    text = node.text.line if node.kind is Kind.ROW else text_of(node, labels)
    return _doubt(node, text, (*node.children, *fields), labels)


def _first_doubting(text: str, node: Node, labels: Labels) -> str:
    """The first sentence that doubts. What an abstract or a title finds lacking is its subject,
    and the reasons for a rating repeat what the note has said."""
    plain_words = labels.words_of("doubting")
    if not (plain_words.search(text) or _not_shown(labels).search(lowered(text))):
        return ""
    is_quoted = node.role in (Role.SUMMARY, Role.TITLE, Role.RATING) or node.kind is Kind.LEAD
    is_quoted |= text.startswith(("⭐", "★")) or labels.names(node.label, "background_parts")
    for sentence in sentences_of(text):
        if plain_words.search(sentence) or (not is_quoted and doubting_word(sentence, labels)):
            return sentence
    return ""


def _doubting_part(node: Node, labels: Labels) -> str:
    """What follows a warning sign or a grade, or else the line from its first doubt on."""
    line = node.text.line
    if (sign := _SIGN.search(line)) and len(line) - sign.end() > 4:
        return _without_stray_bracket(line[sign.end() :])
    if node.role is Role.CREDIBILITY and (reason := re.search("[(（](.+)[)）]", line)):
        return reason[1]
    text = text_of(node, labels)
    first = "" if node.cells else _first_doubting(text, node, labels)
    return text[text.find(first) :] if len(first) > 8 else text


def _without_stray_bracket(text: str) -> str:
    """A text that was cut out of a bracket, without the end of that bracket."""
    is_stray = sum(map(text.count, ")）")) > sum(map(text.count, "(（"))
    return text.rstrip(".。").removesuffix(")").removesuffix("）") if is_stray else text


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
        elif len(parts) < 4 and child.role is not Role.ORIGIN:
            parts.append(value)
    return parsed(Doubt(" · ".join(filter(None, parts)), node.line, action, priority), labels)


def parsed(doubt: Doubt, labels: Labels) -> Iterator[Doubt]:
    """The doubt, with the action and the priority that its text gives taken out of that text."""
    text, line, action, priority, _ = doubt
    advising, verifying = labels.words_of("advising").pattern, labels.words_of("verifying").pattern
    advice = rf"(?:[。；;，,.：—(（]|→|->) ?{advising}(?:[:：] ?|(?<=建议))"
    if not action and (mark := re.search(f"{advice}|(?:→|->) ?(?={verifying})", text)):
        text, action = text[: mark.start()], _without_stray_bracket(text[mark.end() :])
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
    # Chinese ends a name with what the thing is, and so 横评 stands for 带过滤向量检索横评.
    if (len(name) > 3 and name in text) or (not name[-2:].isascii() and text.startswith(name[-2:])):
        return True
    is_short = len(name.split()) < 4
    for word in words.intersection(_WORD.findall(name)):
        if len(word) > 2 and not word.islower() and (is_short or not word.istitle()):
            return True
    return False
