"""The item that one line of a note would be, for when the curator knows better than the reader."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace

from e1tui.errors import Failure
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes import tree
from e1tui.kb.notes.classify import mentioned
from e1tui.kb.notes.draft import Detail, ItemDraft, ItemMatch
from e1tui.kb.notes.extract import extract
from e1tui.kb.notes.labels import labels_of
from e1tui.kb.notes.loading import load
from e1tui.kb.notes.model import Item
from e1tui.kb.notes.node import Decoded, Kind, Node, Style
from e1tui.kb.notes.points import ItemPlace, WriteUp, with_write_up
from e1tui.kb.notes.read import nodes_of
from e1tui.messages import tr
from e1tui.text import ids, lists
from e1tui.text.shown import ShownText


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
