"""Stage 3, classify, node by node: an item is a title with an id, a link or fields."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from e1tui.kb.notes.draft import SUMMARY_ROLES, Detail, ItemDraft, ItemMatch, full, lists_things
from e1tui.kb.notes.headline import same_name, title_strength
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.mentions import NoteMention, mentions
from e1tui.kb.notes.model import AuthorVerdict
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.text.inline import ShownText


@dataclass(frozen=True, eq=False)
class _NodeInPlace:
    """A node among its siblings."""

    draft: ItemDraft
    inherited: str  # what the headings above say of the things under them
    siblings: _Siblings

    @property
    def node(self) -> Node:
        return self.draft.node

    @property
    def remark(self) -> str:
        return self.draft.verdict or self.inherited

    @cached_property
    def inner(self) -> list[ItemMatch]:
        return matches_under(self.draft, self.remark)

    @property
    def itself(self) -> ItemMatch:
        kind = self.node.kind
        is_long = kind in (Kind.HEADING, Kind.LEAD) or (
            kind is Kind.BULLET and self.draft.describing_fields
        )
        return ItemMatch(self.draft, Detail.WRITE_UP if is_long else Detail.LINE, self.remark)


@dataclass(frozen=True, eq=False)
class _Siblings:
    nodes: Sequence[Node]
    inherited: str
    labels: Labels

    @cached_property
    def places(self) -> list[_NodeInPlace]:
        return [
            _NodeInPlace(ItemDraft(node, self.labels), self.inherited, self) for node in self.nodes
        ]

    @cached_property
    def votes(self) -> Counter[tuple[Kind, Style | None]]:
        """For each form, how many more of them are clearly items than clearly categories."""
        votes: Counter[tuple[Kind, Style | None]] = Counter()
        for place in self.places:
            node, draft = place.node, place.draft
            if node.children and not node.role:
                is_item = bool(draft.named or draft.describing_fields)
                votes[node.kind, node.style] += 1 if is_item else -(len(full(place.inner)) > 1)
        return votes


def matches_under(holder: ItemDraft, remark: str) -> list[ItemMatch]:
    """The things under a title, less the lines that only give its own ids and links."""
    own = {reference.identifier for reference in holder.stated}
    return [
        match
        for match in matches_in(holder.node.children, remark, holder.labels)
        if match.node.kind is not Kind.TEXT
        or own.isdisjoint(one.identifier for one in match.draft.own)
    ]


def matches_in(nodes: Sequence[Node], remark: str, labels: Labels) -> list[ItemMatch]:
    """The things that sibling nodes report. `remark` is what the headings above say of them."""
    found = []
    for place in _Siblings(nodes, remark, labels).places:
        for rule in RULES:
            if (matches := rule(place)) is not None:
                found += matches
                break
    return found


def _field(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A field, or a line of a table of contents, is no item and holds none."""
    node = place.node
    is_field = node.role and node.kind is not Kind.HEADING and not lists_things(node)
    return [] if is_field or node.is_contents_line else None


def _record(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A row with an id or a link is an item, and so is what its format calls a record."""
    node = place.node
    is_record = node.style is Style.RECORD and node.kind is not Kind.ROW
    return (
        [place.itself]
        if is_record or (node.kind is Kind.ROW and node.children and place.draft.own)
        else None
    )


def _single_line(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A line is one thing if it opens with a title; else it is prose, which may name several."""
    draft, node = place.draft, place.node
    if node.children and node.kind is not Kind.ROW:
        return None
    if not draft.mentions:
        return []
    remark = node.label if draft.labels.is_verdict(node.label) else place.inherited
    if remark != place.inherited and len(draft.mentions) > 1:
        listed = mentions(node.after_label, draft.labels)
        return [mentioned(draft, mention, remark, Detail.LINE) for mention in listed]
    in_list = node.kind in (Kind.BULLET, Kind.ROW) or bool(node.number)
    papers = {one.reference.identifier: one.name for one in draft.head if one.reference.is_id}
    if len(set(papers.values()) - {""}) > 1:
        detail = Detail.LINE if in_list else Detail.MENTION
        return [mentioned(draft, mention, remark, detail) for mention in draft.head]
    if not draft.head or not (draft.is_caption or in_list or node.kind is Kind.HEADING):
        return [mentioned(draft, mention, remark) for mention in draft.mentions]
    others = [] if in_list or draft.headline.number else draft.mentions[len(draft.head) :]
    this = ItemMatch(draft, Detail.LINE, draft.verdict or remark)
    return [this, *(mentioned(draft, mention, "") for mention in others)]


def mentioned(
    prose: ItemDraft, mention: NoteMention, remark: str, detail: Detail = Detail.MENTION
) -> ItemMatch:
    """A thing in prose, as if it had its name for a title and its sentence for a summary."""
    line, sentence = prose.node.line, mention.sentence
    fields = (
        Node(Kind.TEXT, line, line, ShownText(references=(mention.reference,)), Role.LINK),
        Node(Kind.TEXT, line, line, sentence),
    )
    citing = None if mention.link_text else prose.labels.words_of("citing").match(mention.name)
    title = ShownText(mention.name[citing.end() if citing else 0 :].strip())
    node = Node(
        Kind.TEXT, line, line, title, style=Style.RECORD, source=sentence.text, children=fields
    )
    return ItemMatch(ItemDraft(node, prose.labels), detail, remark)


def _already_covered(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A list of what other notes covered holds no items."""
    return [] if place.draft.heads("covered") else None


def _aside(place: _NodeInPlace) -> list[ItemMatch] | None:
    """Nor do next steps or statistics. But a category may be so called, so full papers are kept."""
    if not place.draft.heads("asides"):
        return None
    headings = (child.line for child in place.node.children if child.kind is Kind.HEADING)
    subsections = min(headings, default=place.node.end + 1)
    return [
        match
        for match in place.inner
        if match.draft.ids
        if match.node.line >= subsections
        or match.detail is Detail.WRITE_UP
        or any(mention.link_text for mention in match.draft.head)
    ]


def _source_list(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A list of sources only mentions what it lists."""
    if not (place.draft.heads("source_lists") or place.node.role in (Role.ORIGIN, Role.LINK)):
        return None
    return [
        match if match.node.kind is Kind.HEADING else replace(match, detail=Detail.MENTION)
        for match in place.inner
    ]


def _group(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A heading such as 丢弃 or 论文 gives its verdict, if any, to the things under it."""
    draft = place.draft
    if not (draft.group_verdict or place.node.role):
        return None
    return matches_in(place.node.children, draft.group_verdict or place.inherited, draft.labels)


def _paper(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A title with an id, or with a link and authors, is an item. What is under it is its own."""
    draft = place.draft
    if not (draft.ids or (Role.AUTHORS in draft.fields and Role.LINK in draft.fields)):
        return None
    if not draft.describing_fields:
        return with_other_items(place.itself, place.inner)
    sections = [
        one for one in place.node.children if one.kind in (Kind.HEADING, Kind.LEAD, Kind.ROW)
    ]
    return with_other_items(place.itself, matches_in(sections, place.remark, draft.labels))


def _post(place: _NodeInPlace) -> list[ItemMatch] | None:
    """So is a title with a link, fields or a number like 条目 2, and no other thing under it."""
    draft, node = place.draft, place.node
    if full(place.inner):
        return None
    has_link = (draft.own if node.kind is Kind.HEADING else draft.named) or draft.front_page
    # Any short or bold line passes for a lead, so one field under it is not enough.
    fields_needed = 2 if node.style in (Style.ALONE, Style.BOLD) else 1
    is_item = (
        has_link
        or node.style is Style.WORDED
        or (draft.describing_fields >= fields_needed and draft.titles)
    )
    return [place.itself] if is_item else place.inner


def _write_up(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A title above the one thing that it is about takes that thing's id."""
    things = full(place.inner)
    votes = place.siblings.votes[place.node.kind, place.node.style]
    if len(things) > 1 or not is_about(place.draft, things[0], votes):
        return None
    return [replace(place.itself, draft=replace(place.draft, subject=things[0].draft))]


def _story_with_sources(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A title that says much itself only cites the things under it."""
    draft, things = place.draft, full(place.inner)
    if any(thing.node.kind is Kind.HEADING for thing in things):
        return None
    has_summary = bool(draft.fields.keys() & {*SUMMARY_ROLES, Role.CREDIBILITY})
    is_described = has_summary and draft.describing_fields + bool(draft.named) > 1
    cites = is_described or (
        len(things) == 1 and draft.named and not things[0].draft.headline.is_set_off
    )
    return [place.itself] if cites else None


def _category(place: _NodeInPlace) -> list[ItemMatch] | None:
    """Anything else is a category of the things under it."""
    return place.inner


# The first rule that does not give None says what a node reports.
RULES: tuple[Callable[[_NodeInPlace], list[ItemMatch] | None], ...] = (
    _field,
    _record,
    _single_line,
    _already_covered,
    _aside,
    _source_list,
    _group,
    _paper,
    _post,
    _write_up,
    _story_with_sources,
    _category,
)


def is_about(outer: ItemDraft, thing: ItemMatch, votes: int = 0) -> bool:
    """Whether a title heads the write-up of the one thing under it, and not that thing's category.

    `votes` is how many more of the title's siblings are items than are categories.
    """
    inner, kind = thing.draft, thing.node.kind
    if not outer.titles or (outer.named and inner.titles):
        return False
    title = inner.titles[0] if inner.titles else ""
    is_untitled = not title_strength(title) or (
        not inner.headline.is_set_off and inner.labels.words_of("lead_ins").ends(title)
    )
    in_bullet = outer.node.kind is Kind.BULLET and kind in (Kind.TEXT, Kind.LEAD)
    if is_untitled or in_bullet or (kind is Kind.TEXT and votes > 0):
        return True
    is_plain_line = thing.detail is Detail.LINE and not inner.headline.is_set_off
    is_like_items = votes > 0 or (votes == 0 and bool(outer.headline.number))
    if title_strength(outer.titles[0]) < title_strength(inner.titles[0]):
        is_caption = inner.is_caption and not inner.node.text.opens_with_reference
        return is_plain_line and is_like_items and not is_caption
    beside = [child.kind for child in outer.node.children if child is not inner.node]
    return same_name(inner.titles[0], outer.titles[0]) or {
        Kind.HEADING: Kind.HEADING in beside,  # one part of several
        Kind.BULLET: is_plain_line and is_like_items,
        Kind.ROW: False,
    }.get(kind, bool(beside) or not inner.head)


def with_other_items(host: ItemMatch, inner: list[ItemMatch]) -> list[ItemMatch]:
    """An item, and the things in it that stand by themselves: judged ones, and other papers."""
    own = {reference.identifier for reference in host.draft.own}

    def stands_alone(match: ItemMatch) -> bool:
        is_judged = match.remark != host.remark and match.verdict is not AuthorVerdict.LISTED
        is_written_up = match.detail is Detail.WRITE_UP and match.draft.describing_fields
        is_next = host.node.style is Style.ALONE and match.draft.is_caption  # a line is no heading
        return bool(is_judged or is_next or (is_written_up and match.draft.ids))

    others = (
        match for match in inner if match.draft.own and match.draft.own[0].identifier not in own
    )
    return [host, *filter(stands_alone, others)]
