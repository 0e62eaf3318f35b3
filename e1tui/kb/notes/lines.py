"""A note line by line: what picking a line takes, and the item that a line would be."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from e1tui import limits
from e1tui.errors import Failure
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes import tree
from e1tui.kb.notes.classify import mentioned
from e1tui.kb.notes.draft import Detail, ItemDraft, ItemMatch
from e1tui.kb.notes.facts import describe
from e1tui.kb.notes.formats import MARKDOWN, NotDecoded, load, reader
from e1tui.kb.notes.headline import headline
from e1tui.kb.notes.items import report_of
from e1tui.kb.notes.labels import Labels, labels_of, text_of
from e1tui.kb.notes.model import Item, NoteLine, Quote, by_sentence
from e1tui.kb.notes.node import Decoded, Kind, Node, Role, Style, nested
from e1tui.kb.notes.points import quote_of
from e1tui.messages import tr
from e1tui.text import ids, lists
from e1tui.text.inline import ShownText
from e1tui.text.strings import has_alnum, one_line

_LONGEST = 600  # characters; a longer line is shown in parts, so that each fits a screen

_Picks = dict[int, list[tuple[Quote, ...]]]  # by line: each quote, with those that it leads


def lines_of(kb: KnowledgeBase, path: str, known: Sequence[Quote] = ()) -> list[NoteLine]:
    """A line that holds several quotes comes once for each. Where the note's items were quoted
    already, `known` has those quotes, and picking gives the same ones."""
    labels, nodes = labels_of(kb.settings.vocabulary), []
    text, decoded = _decoded(kb.root / path, labels)
    for node in decoded:
        # The fields of a record are lines of their own, and the cells of a row are not.
        nodes += [node] if node.cells else node.walk()
    picks = _picks_by_line(nodes, path, known, labels)
    continued = {line: node.line for node in nodes for line in range(node.line + 1, node.end + 1)}
    lines: list[NoteLine] = []
    for number, written in enumerate(text.rstrip().split("\n"), 1):
        here = picks.get(number, [])
        if len(here) > 1 or (here and len(written) > _LONGEST):
            lines += (NoteLine(number, quotes[0].text, quotes) for quotes in here)
        elif here:
            lines.append(NoteLine(number, written, here[0]))
        elif len(above := picks.get(continued.get(number, 0), [])) == 1:
            lines.append(NoteLine(number, written, above[0]))
        elif not above:
            lines += _unread(number, written, path, picks)
    return lines


def _decoded(path: Path, labels: Labels) -> tuple[str, tuple[Node, ...]]:
    """A note's text, and its lines as its format decodes them; none if it cannot."""
    kind, text = load(path)
    try:
        decoded = reader(kind or MARKDOWN)(text, labels)
    except (limits.Exceeded, NotDecoded):
        return text, ()
    return text, decoded.header + decoded.nodes


def _picks_by_line(nodes: list[Node], path: str, known: Sequence[Quote], labels: Labels) -> _Picks:
    texts = {(quote.line, quote.text[-20:]): quote.text for quote in known if quote.path == path}
    quotes = []
    for node, depth in nested(nodes):
        for quote in by_sentence(quote_of(node, _text(node, labels), depth)):
            if text := texts.get((quote.line, quote.text[-20:]), quote.text):
                quotes.append(quote._replace(path=path, text=text))
    picks: _Picks = {}
    for following, quote in enumerate(quotes, 1):
        led = _led(quote, quotes[following : following + 60])
        picks.setdefault(quote.line, []).append((quote, *led))
    return picks


def _text(node: Node, labels: Labels) -> str:
    if node.kind is Kind.HEADING and node.text.text:
        return headline(node.text, labels, is_heading=True).title
    return text_of(node, labels, with_label=node.role is Role.OTHER or node.text.is_empty)


def _led(lead: Quote, below: Sequence[Quote]) -> Iterator[Quote]:
    return takewhile(lambda quote: quote.depth > lead.depth, below)


def _unread(number: int, written: str, path: str, picks: _Picks) -> Iterator[NoteLine]:
    """A table's head takes the whole table. Code and the like are taken as they stand."""
    rows = []
    for line in range(number + 2, number + 62) if "|" in written and has_alnum(written) else ():
        if line not in picks or not picks[line][0][0].cells:
            break
        rows.append(picks[line][0][0])
    if rows:
        yield NoteLine(number, written, tuple(rows))
        return
    for start in range(0, len(written) or 1, _LONGEST):
        part = written[start : start + _LONGEST]
        quote = Quote(one_line(part), number, path=path)
        yield NoteLine(number, part, (quote,) if has_alnum(part) else ())


def item_at(kb: KnowledgeBase, path: str, number: int, known: Container[str]) -> Item:
    """The item that a line would be, for when the curator knows better than the reader.

    A title takes all that stands under it. Of the works that a sentence names, the first that is
    not `known` is taken, so that asking again gives the next.
    """
    labels = labels_of(kb.settings.vocabulary)
    text, nodes = _decoded(kb.root / path, labels)
    lines = text.split("\n")
    if not 1 <= number <= len(lines) or not has_alnum(lines[number - 1]):
        raise Failure(tr("line {number} of {path} has no words", number=number, path=path))
    written = ShownText.of_markdown(lists.text_of(lines[number - 1]).strip())
    root = tree.build(Decoded(nodes), labels)
    drafts = _drafts_at(root, number, labels)
    draft = drafts[0] if drafts else ItemDraft(Node(Kind.BULLET, number, number, written), labels)
    for other in drafts:  # a file may have all its records on one line
        if not any(identifier in known for identifier in other.identifiers):
            draft = other
            break
    new = next((named for named in draft.mentions if named.reference.identifier not in known), None)
    if new and (new not in draft.head or (new.name and (draft.ids[1:] or not draft.is_caption))):
        draft = mentioned(draft, new)
    report = report_of(ItemMatch(draft, Detail.WRITE_UP), written.line)
    describe([report], (), set(), lines, {})
    item = report.item
    # The curator means one work, and the first line of a category has the ids of many.
    return replace(item, ids=item.ids[:1], names=()) if ids.on_arxiv(item.ids)[1:] else item


def _drafts_at(root: Node, number: int, labels: Labels) -> list[ItemDraft]:
    """The records that hold a line, or else the first node that begins on it."""
    records, others = [], []
    for node in root.walk():
        if node.style is Style.RECORD and node.line <= number <= node.end:
            records.append(node)
        elif node.line == number and not (node.role or node.text.is_empty):
            others.append(node)
    return [ItemDraft(node, labels) for node in records or others[:1]]
