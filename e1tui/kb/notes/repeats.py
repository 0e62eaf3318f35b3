"""What repeats in a note shows which lines are fields and which are items, in any language.

These rules overrule the vocabulary. Each takes a run of nodes and gives it back, mended.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile

from e1tui.kb.notes.labels import VENUE, Labels, is_common_label
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.kb.notes.numbering import numbering
from e1tui.text import links
from e1tui.text.inline import ShownText
from e1tui.text.spans import SpanKind

_Rule = Callable[[Sequence[Node], Labels], Sequence[Node]]
_NAMING = (Role.ID, Role.LINK, Role.TITLE)
_TAG = re.compile(r"\[([^\[\]\d]{2,30})\](?= \w)")


def _as_field(node: Node, role: Role, label: str, value: ShownText) -> Node:
    if node.kind is Kind.LEAD:
        node = node._replace(kind=Kind.TEXT, style=None)
    return node._replace(role=role, label=label, text=value)


def _is_link(value: ShownText, labels: Labels) -> bool:
    return bool(value.references) and not labels.is_worded(value.text)


def _repeated_labels(nodes: Sequence[Node], labels: Labels) -> Sequence[Node]:
    """Words that stand before a colon again and again are a field's label, and not a name."""
    counts = Counter(node.label for node in nodes if node.label and not node.role)
    titles = {
        node for above, node in pairwise(nodes) if above.role is Role.TITLE and above.text.is_empty
    }

    def mended(node: Node) -> Node:
        if node.role or node in titles or counts[node.label] < 2 or node.style is Style.GROUP:
            return node
        value = node.after_label
        if _is_link(value, labels):
            return _as_field(node, Role.LINK, node.label, value)
        # The name of a thing may well come twice, but hardly three times.
        is_label = counts[node.label] > 2 or (node.text.spans and not value.references)
        return _as_field(node, Role.OTHER, node.label, value) if is_label else node

    return list(map(mended, nodes))


def _repeated_link_texts(nodes: Sequence[Node], labels: Labels) -> Sequence[Node]:
    """A line that is one link, whose text other links have too, is a link field and no title."""
    links = {
        node: first.identifier
        for node in nodes
        if not node.role and node.kind in (Kind.TEXT, Kind.LEAD)
        for first in node.text.references[:1]
        if first.link and node.text.text and (first.start, first.stop) == (0, len(node.text.text))
    }
    counts = Counter(text for text, _ in {(node.text.text, url) for node, url in links.items()})
    return [
        _as_field(node, Role.LINK, node.text.text, node.text)
        if node in links and counts[node.text.text] > 1
        else node
        for node in nodes
    ]


def _repeated_headings(nodes: Sequence[Node], labels: Labels) -> Sequence[Node]:
    """A short heading that comes three times names a part of each write-up."""
    names = {
        node: node.text.text[numbering(node.text.text, labels).stop :].strip(":： ")
        for node in nodes
        if node.kind in (Kind.HEADING, Kind.LEAD) and node.style is not Style.GROUP
        if not node.role and len(node.text.text) < 40 and not node.text.references
        if not (node.label and node.after_label.text)  # a name and its subtitle
    }
    counts = Counter(filter(None, names.values()))
    return [
        _as_field(node, Role.OTHER, names[node], ShownText())
        if counts[names.get(node, "")] > 2
        else node
        for node in nodes
    ]


def _repeated_tags(nodes: Sequence[Node], labels: Labels) -> Sequence[Node]:
    """A bracket that opens three lines is a tag, and no part of their titles."""
    found = (
        (node, _TAG.match(node.text.text))
        for node in nodes
        if not node.role and not node.text.opening(SpanKind.LINK)
    )
    tags = {node: tag[0] for node, tag in found if tag and not labels.is_verdict(tag[1])}
    counts = Counter(tags.values())
    return [
        node._replace(text=node.text.part(len(tags[node])))
        if counts[tags.get(node, "")] > 2
        else node
        for node in nodes
    ]


def _venues(nodes: Sequence[Node], labels: Labels) -> Sequence[Node]:
    """A line such as `ECCV 2018` just under a title is its venue, however it is set."""
    venues = {
        node
        for above, node in pairwise(nodes)
        if above.kind is Kind.LEAD and node.kind in (Kind.LEAD, Kind.TEXT) and not node.role
        if VENUE.fullmatch(node.text.text[:40])
    }
    return [_as_field(one, Role.VENUE, "", one.text) if one in venues else one for one in nodes]


def _bylines(nodes: Sequence[Node], labels: Labels) -> Sequence[Node]:
    """Under real headings, a short line is a byline or the like, unless it heads a list."""
    if sum(node.kind is Kind.HEADING for node in nodes) < 2:
        return nodes
    lists = (Kind.BULLET, Kind.ROW)
    heads = {above for above, node in pairwise(nodes) if node.kind in lists and not node.role}
    return [
        node._replace(kind=Kind.TEXT, style=None)
        if node.style is Style.ALONE and node not in heads
        else node
        for node in nodes
    ]


def _header_fields(nodes: Sequence[Node], labels: Labels) -> Sequence[Node]:
    """The labelled lines that open a note are its own fields, unless they are its first items."""
    top = min((node.depth for node in nodes[1:] if node.kind is Kind.HEADING), default=9)
    start = sum(node.kind is Kind.HEADING and node.depth < top for node in nodes[:1])  # its title
    header = list(takewhile(lambda one: one.label and one.kind is not Kind.HEADING, nodes[start:]))
    known = [node for node in header if node.role]
    linked = [node for node in header if not node.role and node.text.references]
    last, below = header[-1:], nodes[start + len(header) :][:1]
    goes_on = [node.kind for node in (*last, *below)] == [Kind.BULLET, Kind.BULLET]
    is_repeated = sum(node.style is Style.ABOVE_FIELDS for node in nodes) > 1
    if len(linked) > max(1, len(known)) or (goes_on and linked and not known) or is_repeated:
        return nodes
    fields = {
        node: _as_field(node, role, node.label, node.after_label)
        for node in header
        if not node.role and (role := _role_in_header(node, known, labels))
    }
    return [fields.get(node, node) for node in nodes]


def _role_in_header(node: Node, known: list[Node], labels: Labels) -> Role | None:
    """The role of a header's line whose label is not known, or None if it may be an item."""
    value, is_label = node.after_label, is_common_label(node.label)
    if value.is_empty or (node.style is Style.GROUP and value.references):
        return None
    if _is_link(value, labels):
        address = value.references[0].address.lower()
        is_name = not is_label and (value.ids or node.label.lower() in address.split("/")[3:])
        return None if is_name else Role.ORIGIN if links.is_feed(address) else Role.LINK
    if value.references and not value.opens_with_reference:
        # It names a work, which a note on another work only cites.
        has_subject = any(field.role in _NAMING and field.text.references for field in known)
        return Role.OTHER if has_subject else None
    return Role.OTHER if known or is_label else None


# For the flat run of a whole note, in this order.
IN_A_NOTE: tuple[_Rule, ...] = (
    _repeated_labels,
    _repeated_link_texts,
    _repeated_headings,
    _repeated_tags,
    _venues,
    _bylines,
    _header_fields,
)


def _repeated_titles(nodes: Sequence[Node], labels: Labels) -> Sequence[Node]:
    """Where nothing but a repeated `标题：` parts the items, each such field has a record."""
    titles = [at for at, node in enumerate(nodes) if node.role is Role.TITLE and node.text.text]
    if len(titles) < 2 or len({nodes[at].label for at in titles}) > 1:
        return nodes
    ahead = _fields_ahead(nodes, titles)
    mended = list(nodes[: titles[0] - ahead])
    for at, following in zip(titles, [*titles[1:], len(nodes) + ahead], strict=True):
        run, title = nodes[at - ahead : following - ahead], nodes[at]
        own = list(takewhile(lambda node: node.kind is not Kind.HEADING, run))
        fields = (*title.children, *(node for node in own if node is not title))
        end = max(node.end for node in (title, *own))
        record = Node(Kind.LEAD, run[0].line, end, title.text, style=Style.RECORD, children=fields)
        mended += [record, *(node for node in run[len(own) :] if node is not title)]
    return mended


def _fields_ahead(nodes: Sequence[Node], titles: list[int]) -> int:
    """How many fields stand before the title in every record, as an id or a date may."""

    def is_field_of_all(ahead: int) -> bool:
        pairs = [(nodes[at - ahead], nodes[at - ahead + 1]) for at in titles]
        return len({node.label for node, _ in pairs}) == 1 and all(
            (node.role or node.text.references) and below.line - node.end <= 2
            for node, below in pairs
        )

    room = min(titles[0], titles[1] - titles[0] - 1, 8)
    return len(list(takewhile(is_field_of_all, range(1, room + 1))))


def _labelled_papers(nodes: Sequence[Node], labels: Labels) -> Sequence[Node]:
    """In a list of papers, `arXiv: ID — Title` and `Summary: A Title (ID)` are papers too."""
    bullets = [node for node in nodes if node.kind is Kind.BULLET]
    papers = [node for node in bullets if node.text.ids and labels.is_worded(node.text.text)]
    distinct = {node.text.ids[0] for node in papers if not node.role or node.role in _NAMING}
    if len(distinct) < 2 or 3 * len(papers) < 2 * len(bullets):
        return nodes
    mended = {
        node: node._replace(role=None, label="", text=_whole_line(node))
        for node in papers
        if node.role
    }
    return [mended.get(node, node) for node in nodes]


def _whole_line(field: Node) -> ShownText:
    """A field's text with its label, unless that only says that a paper follows."""
    return field.text if field.role in _NAMING else field.text.after(f"{field.label}: ")


# For the children of each node, in this order.
AMONG_SIBLINGS: tuple[_Rule, ...] = (_repeated_titles, _labelled_papers)
