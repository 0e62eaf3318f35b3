"""A note line by line: what picking a line takes, and the item that a line would be."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from e1tui.errors import Failure
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes import tree
from e1tui.kb.notes.classify import mentioned
from e1tui.kb.notes.draft import Detail, ItemDraft, ItemMatch
from e1tui.kb.notes.extract import extract
from e1tui.kb.notes.formats import load
from e1tui.kb.notes.headline import headline
from e1tui.kb.notes.labels import Labels, labels_of
from e1tui.kb.notes.model import Item, NoteLine, Quote, by_sentence
from e1tui.kb.notes.node import Decoded, Kind, Node, Role, Style
from e1tui.kb.notes.points import ItemPlace, WriteUp, with_write_up
from e1tui.kb.notes.quotes import nested, quote_of, text_of
from e1tui.kb.notes.read import nodes_of
from e1tui.messages import tr
from e1tui.text import ids, lists
from e1tui.text.inline import ShownText
from e1tui.text.strings import one_line

_LONGEST = 600  # characters; a longer line is shown in parts, so that each fits a screen


def lines_of(kb: KnowledgeBase, path: str, known: Sequence[Quote] = ()) -> list[NoteLine]:
    """A line that holds several quotes comes once for each. Where the note's items were quoted
    already, `known` has those quotes, and picking gives the same ones."""
    labels, (found, text) = labels_of(kb.settings.vocabulary), load(kb.root / path)
    nodes = [inner for node in nodes_of(kb, found, text) for inner in _flat(node)]
    said = {(quote.line, quote.text[-20:]): quote.text for quote in known if quote.path == path}
    quotes = [
        quote._replace(path=path, text=said.get((quote.line, quote.text[-20:]), quote.text))
        for node, depth in nested(nodes)
        for quote in by_sentence(quote_of(node, _text(node, labels), depth))
        if quote.text
    ]
    by_line: dict[int, list[tuple[Quote, ...]]] = {}
    for at, quote in enumerate(quotes, 1):
        by_line.setdefault(quote.line, []).append((quote, *_led(quote, quotes[at : at + 60])))
    continued = {line: node.line for node in nodes for line in range(node.line + 1, node.end + 1)}
    lines: list[NoteLine] = []
    for number, written in enumerate(text.rstrip().split("\n"), 1):
        own = by_line.get(number, [])
        if len(own) > 1 or (own and len(written) > _LONGEST):
            lines += (NoteLine(number, each[0].text, each) for each in own)
        elif own:
            lines.append(NoteLine(number, written, own[0]))
        elif len(above := by_line.get(continued.get(number, 0), [])) == 1:
            lines.append(NoteLine(number, written, above[0]))
        elif not above:
            lines += _unread(number, written, path, by_line)
    return lines


def _flat(node: Node) -> Iterator[Node]:
    """The fields of a record are lines of their own, and the cells of a row are not."""
    return iter([node]) if node.cells else node.walk()


def _text(node: Node, labels: Labels) -> str:
    if node.kind is Kind.HEADING and node.text.text:
        return headline(node.text, labels, is_heading=True).title
    return text_of(node, labels, with_label=node.role is Role.OTHER or node.text.is_empty)


def _led(lead: Quote, below: Sequence[Quote]) -> Iterator[Quote]:
    return takewhile(lambda quote: quote.depth > lead.depth, below)


def _unread(
    number: int, written: str, path: str, by_line: dict[int, list[tuple[Quote, ...]]]
) -> Iterator[NoteLine]:
    """A table's head takes the whole table. Code and the like are taken as they stand."""
    below = (by_line.get(line, [(Quote(""),)])[0][0] for line in range(number + 2, number + 62))
    is_head = "|" in written and any(map(str.isalnum, written))
    if is_head and (rows := tuple(takewhile(lambda quote: quote.cells, below))):
        yield NoteLine(number, written, rows)
        return
    for at in range(0, len(written) or 1, _LONGEST):
        part = written[at : at + _LONGEST]
        is_worded = any(map(str.isalnum, part))
        yield NoteLine(number, part, (Quote(one_line(part), number, path=path),) * is_worded)


def item_at(kb: KnowledgeBase, path: str, number: int, known: Container[str]) -> Item:
    """A title takes all that stands under it. Of the works that a sentence names, the first that
    is not `known` is taken, so that asking again gives the next."""
    labels, (found, text) = labels_of(kb.settings.vocabulary), load(kb.root / path)
    lines = text.split("\n")
    if not 1 <= number <= len(lines) or not any(map(str.isalnum, lines[number - 1])):
        raise Failure(tr("line {number} of {path} has no words", number=number, path=path))
    nodes = list(tree.build(Decoded(tuple(nodes_of(kb, found, text))), labels).walk())
    here = [node for node in nodes if node.line == number and not node.text.is_empty]
    here += (
        node for node in nodes if node.style is Style.RECORD and node.line < number <= node.end
    )
    written = ShownText.of_markdown(lists.text_of(lines[number - 1]).strip())
    here.append(Node(Kind.BULLET, number, number, written))
    # A file may have all its records on one line.
    drafts = [ItemDraft(node._replace(role=None), labels) for node in here if not node.role]
    drafts = [draft for draft in drafts if draft.node.style is Style.RECORD] or drafts[:1]
    draft = next(
        (one for one in drafts if not any(r.identifier in known for r in one.own)), drafts[0]
    )
    match = ItemMatch(draft, Detail.WRITE_UP)
    new = [one for one in draft.mentions if one.reference.identifier not in known]
    if new and not (draft.is_caption and new[0] in draft.head and len(draft.ids) < 2):
        match = mentioned(draft, new[0], "") if new[0].name or new[0] not in draft.head else match
    item = extract(match, lines, None, written.line)
    item = with_write_up(item, WriteUp([ItemPlace.of(match.draft, set())], labels, ()))
    # The curator means one work, and the first line of a category has the ids of many.
    papers = [one for one in item.ids if ids.kind(one) == "arxiv"]
    return replace(item, ids=item.ids[:1], names=()) if papers[1:] else item
