"""The tree of a note: each heading, lead, bullet and label takes the nodes that belong to it.

What repeats in a note shows which lines are fields and which are items, in any language. Those
rules overrule the vocabulary.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from e1tui import limits
from e1tui.kb.notes.labels import SECTIONS, VENUE, VERDICTS, Labels, is_common_label, without_number
from e1tui.kb.notes.node import NO_TEXT, Decoded, Kind, Node, Role, Style
from e1tui.text import links
from e1tui.text.inline import ShownText

_LEADS = (Style.BOLD, Style.ABOVE_FIELDS)
_NAMING = (Role.ID, Role.LINK, Role.TITLE)


@dataclass(slots=True)
class _Branch:
    """A node that may still take children."""

    node: Node
    below: list[_Branch] = field(default_factory=list)


def build(decoded: Decoded, labels: Labels) -> Node:
    """The tree of a note. The root has the note's title, and its header as its first children."""
    nodes = list(decoded.nodes)
    for mend in (_repeated_labels, _repeated_headings, _bylines, _header_links):
        mend(nodes, labels)
    path = [_Branch(Node(Kind.NOTE, 1, 1))]
    for node in nodes:
        del path[_parent(path, node) + 1 :]
        if len(path) > 2 * limits.NESTING:
            raise limits.TooDeep
        if node.kind is not Kind.RULE:
            path[-1].below.append(branch := _Branch(node))
            path.append(branch)
    root = _frozen(_titled(path[0], labels), labels)
    line, end = root.line, root.end
    for node in decoded.header + root.children[:1]:
        line, end = min(line, node.line), max(end, node.end)
    return root._replace(line=line, end=end, children=decoded.header + root.children)


def _parent(path: list[_Branch], node: Node) -> int:
    """The place in `path` of the branch that `node` belongs to."""
    upward = range(len(path) - 1, 0, -1)
    for level in upward if node.kind is Kind.LEAD else ():
        above = path[level].node
        if above.kind is Kind.HEADING or above.depth < node.depth:
            break
        if (above.kind, above.style, above.depth) == (Kind.LEAD, node.style, node.depth):
            return level - 1  # a lead ends the last one of its style
    for level in upward:
        if _holds(path[level], node):
            return level
    return 0


def _holds(branch: _Branch, node: Node) -> bool:
    above = branch.node
    if above.children or above.kind is Kind.ROW:
        return False
    if above.kind is Kind.HEADING:
        return node.kind is not Kind.HEADING or node.depth > above.depth
    if node.kind is Kind.HEADING or above.depth > node.depth:
        return False
    if above.depth < node.depth:
        return above.kind in (Kind.BULLET, Kind.LEAD)
    if node.kind is Kind.RULE or node.style is Style.GROUP:
        return False
    if above.role:
        return above.text.is_empty and _is_value(branch, node)
    if above.style is Style.ALONE:
        return node.kind is not Kind.LEAD or node.style not in (Style.ALONE, Style.CHAPTER)
    return above.kind is Kind.LEAD


def _is_value(label: _Branch, node: Node) -> bool:
    """A label that stands alone holds the one paragraph, list or table after it."""
    if node.role and (node.kind is not Kind.BULLET or label.node.kind is Kind.BULLET):
        return False
    if not label.below:
        return node.kind is Kind.BULLET or label.node.kind is not Kind.BULLET
    last = label.below[-1].node
    is_alike = (last.kind, last.style, last.depth) == (node.kind, node.style, node.depth)
    return is_alike and (node.kind is not Kind.TEXT or node.line == last.end + 1)


def _titled(root: _Branch, labels: Labels) -> _Branch:
    """The heading above all others or above the parts, or a first line alone, names the note."""
    headings = [branch for branch in root.below if branch.node.kind is Kind.HEADING]
    if not root.below or (headings[1:] and not _are_title_and_parts(headings)):
        return root
    title = (headings or root.below)[0]
    node = title.node
    if headings:
        is_section = node.style or labels.names(node.text.text, VERDICTS, *SECTIONS)
        is_title = not node.role and not node.children and (node.depth == 1 or not is_section)
    else:
        is_only = sum(branch.node.style is node.style for branch in root.below) == 1
        is_title = node.style is Style.ALONE or (is_only and node.style in _LEADS)
    if not is_title:
        return root
    position = root.below.index(title)
    below = [*root.below[:position], *title.below, *root.below[position + 1 :]]
    return _Branch(Node(Kind.NOTE, node.line, node.end, node.text), below)


def _are_title_and_parts(headings: list[_Branch]) -> bool:
    """Whether parts such as Abstract and Method follow a title on its own level, once each."""
    title, *others = (branch.node for branch in headings)
    parts = [node.label for node in others if node.role in (Role.OTHER, Role.SUMMARY)]
    is_top = title.depth == 1 or title.text.references
    return bool(is_top) and not title.style and 1 < len(parts) == len(set(parts))


def _frozen(branch: _Branch, labels: Labels) -> Node:
    node = branch.node
    if not branch.below:
        return node
    children = [_frozen(inner, labels) for inner in branch.below]
    if len(children) > 1:
        children = _repeated_titles(children)
        _labelled_papers(children, labels)
    first, *rest = children
    # `### Title:` with the title on the next line, and then its fields.
    is_label = node.kind is Kind.HEADING and node.role is Role.TITLE and first.kind is Kind.TEXT
    if is_label and not first.role and rest and all(child.role for child in rest[:2]):
        node, children = node._replace(role=None, label="", text=first.text), rest
    return node._replace(end=max(node.end, children[-1].end), children=tuple(children))


def _as_field(node: Node, role: Role, label: str, value: ShownText) -> Node:
    if node.kind is Kind.LEAD:
        node = node._replace(kind=Kind.TEXT, style=None)
    return node._replace(role=role, label=label, text=value)


def _repeated_labels(nodes: list[Node], labels: Labels) -> None:
    """Words that stand before a colon again and again are a field's label, and not a name."""
    counts = Counter(node.label for node in nodes if node.label and not node.role)
    for position, node in enumerate(nodes):
        above = nodes[position - 1]
        is_title = above.role is Role.TITLE and above.text.is_empty
        if node.role or counts[node.label] < 2 or is_title or node.style is Style.GROUP:
            continue
        value = node.after_label
        if labels.is_bare_link(value):
            nodes[position] = _as_field(node, Role.LINK, node.label, value)
        # The name of a thing may well come twice, but hardly three times.
        elif counts[node.label] > 2 or (node.text.spans and not value.references):
            nodes[position] = _as_field(node, Role.OTHER, node.label, value)


def _repeated_headings(nodes: list[Node], labels: Labels) -> None:
    """A short heading that comes three times names a part of each write-up."""
    positions = defaultdict(list)
    for position, node in enumerate(nodes):
        if node.kind not in (Kind.HEADING, Kind.LEAD) or node.style is Style.GROUP:
            continue
        has_subtitle = node.label and node.after_label.text
        if len(node.text.text) < 40 and not (node.text.references or has_subtitle):
            positions[without_number(node.text.text, labels).strip(":： ")].append(position)
    for name, places in positions.items():
        for position in places if name and len(places) > 2 else ():
            nodes[position] = _as_field(nodes[position], Role.OTHER, name, NO_TEXT)


def _bylines(nodes: list[Node], labels: Labels) -> None:
    """A line such as `ECCV 2018` under a title is its venue, however it is set. And under real
    headings, a short line is a byline or the like, unless it heads a list."""
    has_headings = sum(node.kind is Kind.HEADING for node in nodes) > 1
    for position, (above, node) in enumerate(pairwise(nodes), 1):
        is_line = node.kind in (Kind.LEAD, Kind.TEXT) and not node.role
        if is_line and above.kind is Kind.LEAD and VENUE.fullmatch(node.text.text[:40]):
            nodes[position] = _as_field(node, Role.VENUE, "", node.text)
    for position, node in enumerate(nodes if has_headings else ()):
        below = nodes[min(position + 1, len(nodes) - 1)]
        if node.style is Style.ALONE and (below.role or below.kind not in (Kind.BULLET, Kind.ROW)):
            nodes[position] = node._replace(kind=Kind.TEXT, style=None)


def _header_links(nodes: list[Node], labels: Labels) -> None:
    """The one link among the labelled lines under a note's title is its own, by any label."""
    if not nodes or (nodes[0].kind, nodes[0].depth) != (Kind.HEADING, 1):
        return
    header = list(takewhile(lambda node: node.label and node.kind is not Kind.HEADING, nodes[1:]))
    linked = [node for node in header if node.text.references]
    if len(linked) != 1 or linked[0].role or not labels.is_bare_link(linked[0].after_label):
        return
    [node] = linked
    if is_common_label(node.label) or (node.kind is not Kind.BULLET and not node.text.ids):
        role = Role.ORIGIN if links.is_feed(node.text.references[0].address) else Role.LINK
        nodes[nodes.index(node)] = _as_field(node, role, node.label, node.after_label)


def _repeated_titles(nodes: list[Node]) -> list[Node]:
    """Where nothing but a repeated `标题：` parts the items, each such field has a record."""
    titles = []
    for position, node in enumerate(nodes):
        if node.role is Role.TITLE and node.text.text:
            titles.append(position)
    if len(titles) < 2 or len({nodes[position].label for position in titles}) > 1:
        return nodes
    ahead = 0  # how many fields stand before the title in every record, as an id or a date may
    room = min(titles[0], titles[1] - titles[0] - 1, 8)
    while ahead < room and _are_one_field(nodes, titles, ahead + 1):
        ahead += 1
    mended = nodes[: titles[0] - ahead]
    for position, following in pairwise([*titles, len(nodes) + ahead]):
        title = nodes[position]
        run = nodes[position - ahead : position] + nodes[position + 1 : following - ahead]
        fields = list(takewhile(lambda node: node.kind is not Kind.HEADING, run))
        line, end = nodes[position - ahead].line, max(node.end for node in (title, *fields))
        record = Node(Kind.LEAD, line, end, title.text, style=Style.RECORD)
        mended += [record._replace(children=(*title.children, *fields)), *run[len(fields) :]]
    return mended


def _are_one_field(nodes: list[Node], titles: list[int], ahead: int) -> bool:
    """Whether the same field stands so many nodes above each title, with no gap below it."""
    for position in titles:
        node, below = nodes[position - ahead], nodes[position - ahead + 1]
        is_field = (node.role or node.text.references) and below.line - node.end <= 2
        if not is_field or node.label != nodes[titles[0] - ahead].label:
            return False
    return True


def _labelled_papers(nodes: list[Node], labels: Labels) -> None:
    """In a list of papers, `arXiv: ID — Title` and `Summary: A Title (ID)` are papers too."""
    bullets, papers, distinct = 0, [], set()
    for position, node in enumerate(nodes):
        if node.kind is not Kind.BULLET:
            continue
        bullets += 1
        if node.text.references and node.text.ids and labels.is_worded(node.text.text):
            papers.append(position)
            if not node.role or node.role in _NAMING:
                distinct.add(node.text.ids[0])
    for position in papers if len(distinct) > 1 and 3 * len(papers) >= 2 * bullets else ():
        if (node := nodes[position]).role:
            text = node.text if node.role in _NAMING else node.text.after(f"{node.label}: ")
            nodes[position] = node._replace(role=None, label="", text=text)
