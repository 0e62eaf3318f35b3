"""A note on one post whose parts are its items, such as a review of four tools."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import replace

from e1tui.kb.notes.draft import Detail, ItemDraft, ItemMatch
from e1tui.kb.notes.items import Report, report_of
from e1tui.kb.notes.model import Item
from e1tui.kb.notes.node import Node
from e1tui.kb.notes.points import ItemPlace, WriteUp
from e1tui.text import ids


def post_of(note: ItemDraft, reports: Sequence[Report]) -> Item | None:
    """The post, with what the note says outside its items. The items get its link, as a shared one.

    A digest may have a link in its header too, but most of its items have their own.
    """
    unlinked = sum(not (report.item.ids or report.item.links) for report in reports)
    if unlinked < 2 or 2 * unlinked <= len(reports) or not note.titles:
        return None
    if len(note.stated) != 1 or note.ids:
        return None
    post = report_of(ItemMatch(note, Detail.WRITE_UP), "").item
    for report in reports:
        if not (item := report.item).ids:
            links = ids.distinct_links(item.links + post.links)
            report.item = replace(item, links=links, cited=item.cited + post.urls)
    rest = _without(note.node, {report.match.node for report in reports})
    place = ItemPlace(rest, "", rest.children, None)
    return replace(post, quotes=WriteUp([place], note.labels, ()).quotes)


def _without(node: Node, items: Container[Node]) -> Node:
    kept = (_without(child, items) for child in node.children if child not in items)
    return node._replace(children=tuple(kept))
