"""Which nodes of a note are items: a title with an id, a link or fields is one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from e1tui.kb.notes.draft import SUMMARY_ROLES, Detail, ItemDraft, ItemMatch, full, lists_things
from e1tui.kb.notes.headline import title_strength
from e1tui.kb.notes.model import AuthorVerdict
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.kb.notes.ownership import NoteMention, mentions
from e1tui.text.inline import ShownText

_CATEGORY = 24  # the greatest strength of a title that may only name a category


@dataclass(frozen=True, eq=False)
class _NodeInPlace:
    draft: ItemDraft
    inherited: str  # what the headings above say of the things under them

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
        is_described = self.node.kind is Kind.BULLET and self.draft.describing_fields
        is_long = self.node.kind in (Kind.HEADING, Kind.LEAD) or is_described
        return ItemMatch(self.draft, Detail.WRITE_UP if is_long else Detail.LINE, self.remark)


def matches_under(holder: ItemDraft, remark: str) -> list[ItemMatch]:
    """The things under a title, less the lines that only give its own ids and links."""
    stated = {reference.identifier for reference in holder.stated}

    def is_own_line(match: ItemMatch) -> bool:
        if match.node.kind is not Kind.TEXT or stated.isdisjoint(match.draft.identifiers):
            return False
        # If the note proves to be a list, a line of links in one of its sections is an item.
        return match.detail is Detail.MENTION or match.node in holder.node.children

    return [match for match in _matches_in(holder.children, remark) if not is_own_line(match)]


def _matches_in(drafts: Sequence[ItemDraft], remark: str) -> list[ItemMatch]:
    """The things that sibling nodes report. `remark` is what the headings above say of them."""
    reported = []
    for draft in drafts:
        node = draft.node
        if not (node.children or node.text.references or node.style is Style.RECORD):
            continue  # as most lines are: words alone report nothing
        place = _NodeInPlace(draft, remark)
        for rule in RULES:
            if (matches := rule(place)) is not None:
                reported += matches
                break
        else:  # it is a category of the things under it
            reported += place.inner
    return reported


def _field(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A field, or a line of a table of contents, is no item and holds none."""
    node = place.node
    is_field = node.role and node.kind is not Kind.HEADING and not lists_things(node)
    return [] if is_field or node.is_contents_line else None


def _record(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A row with an id or a link is an item, and so is what its format calls a record."""
    if place.node.kind is Kind.ROW:
        return [place.itself] if place.node.children and place.draft.owned else None
    return [place.itself] if place.node.style is Style.RECORD else None


def _single_line(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A line is one thing if it opens with a title; else it is prose, which may name several."""
    draft, node = place.draft, place.node
    if node.children and node.kind is not Kind.ROW:
        return None
    remark = node.label if draft.labels.is_verdict(node.label) else place.inherited
    if remark != place.inherited and len(draft.mentions) > 1:
        return _as_items(draft, mentions(node.after_label, draft.labels), remark, Detail.LINE)
    in_list = node.kind in (Kind.BULLET, Kind.ROW) or bool(node.number)
    papers = {
        named.reference.identifier: named.name for named in draft.head if named.reference.is_id
    }
    if len(set(papers.values()) - {""}) > 1:
        return _as_items(draft, draft.head, remark, Detail.LINE if in_list else Detail.MENTION)
    if not draft.head or not (draft.is_caption or in_list or node.kind is Kind.HEADING):
        return _as_items(draft, draft.mentions, remark, Detail.MENTION)
    others = [] if in_list or draft.headline.number else draft.mentions[len(draft.head) :]
    line = ItemMatch(draft, Detail.LINE, draft.verdict or remark)
    return [line, *_as_items(draft, others, "", Detail.MENTION)]


def _as_items(
    prose: ItemDraft, named: list[NoteMention], remark: str, detail: Detail
) -> list[ItemMatch]:
    return [ItemMatch(mentioned(prose, mention), detail, remark) for mention in named]


def mentioned(prose: ItemDraft, mention: NoteMention) -> ItemDraft:
    """A thing in prose, as if it had its name for a title and its sentence for a summary."""
    line, sentence, name = prose.node.line, mention.sentence, mention.name
    fields = (
        Node(Kind.TEXT, line, line, ShownText(references=(mention.reference,)), Role.LINK),
        Node(Kind.TEXT, line, line, sentence),
    )
    if not mention.link_text and (citing := prose.labels.words_of("citing").match(name)):
        name = name[citing.end() :].strip()
    node = Node(Kind.TEXT, line, line, ShownText(name), style=Style.RECORD, children=fields)
    return ItemDraft(node._replace(source=sentence.text), prose.labels)


def _already_covered(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A list of what other notes covered holds no items."""
    return [] if place.draft.heads("covered") else None


def _aside(place: _NodeInPlace) -> list[ItemMatch] | None:
    """Next steps and statistics hold no items. A category may have such a name too, so papers
    with a linked title, a write-up or a subheading are kept."""
    if not place.draft.heads("asides"):
        return None
    headings = (child.line for child in place.node.children if child.kind is Kind.HEADING)
    subsections = min(headings, default=place.node.end + 1)
    papers = []
    for match in place.inner:
        is_titled = any(mention.link_text for mention in match.draft.head)
        is_full = is_titled or match.detail is Detail.WRITE_UP or match.node.line >= subsections
        if is_full and match.draft.ids:
            papers.append(match)
    return papers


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
    return _matches_in(draft.children, draft.group_verdict or place.inherited)


def _paper(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A title with an id, or with a link and authors, is an item. What is under it is its own."""
    draft = place.draft
    if not (draft.ids or (Role.AUTHORS in draft.fields and Role.LINK in draft.fields)):
        return None
    if not draft.describing_fields:
        return with_other_items(place.itself, place.inner)
    kinds = (Kind.HEADING, Kind.LEAD, Kind.ROW)
    sections = [part for part in draft.children if part.node.kind in kinds and part.node.has_links]
    return with_other_items(place.itself, _matches_in(sections, place.remark))


def _post(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A title with a link, fields or a number like 条目 2 is an item, if it holds no other."""
    draft, node = place.draft, place.node
    if full(place.inner):
        return None
    has_link = (draft.owned if node.kind is Kind.HEADING else draft.named) or draft.front_page
    # Any short or bold line passes for a lead, so one field under it is not enough.
    fields_needed = 2 if node.style in (Style.ALONE, Style.BOLD) else 1
    is_described = draft.describing_fields >= fields_needed and draft.titles
    if has_link or is_described or node.style is Style.WORDED:
        return [place.itself]
    return place.inner


def _write_up(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A title above the one thing that it is about takes that thing's id."""
    thing, *others = full(place.inner)
    paper = thing.draft.ids  # further lines may link to the same one
    is_alone = all(paper and other.draft.ids == paper for other in others)
    if not is_alone or not is_about(place.draft, thing):
        return None
    return [replace(place.itself, draft=replace(place.draft, subject=thing.draft))]


def _story_with_sources(place: _NodeInPlace) -> list[ItemMatch] | None:
    """A title that says much itself only cites the things under it."""
    draft, things = place.draft, full(place.inner)
    if any(thing.node.kind is Kind.HEADING for thing in things):
        return None
    has_summary = bool(draft.fields_of(*SUMMARY_ROLES, Role.CREDIBILITY))
    is_described = has_summary and (draft.describing_fields > 1 or draft.named)
    has_one_source = len(things) == 1 and draft.named and not things[0].draft.headline.is_set_off
    # Links with less of a title than a linked heading has, as in a mail's footer, never replace it.
    is_linked_heading = place.node.kind is Kind.HEADING and draft.is_caption
    strength = title_strength(draft.headline.title) if is_linked_heading else 0
    has_lesser_links = all(
        thing.node.kind is not Kind.BULLET
        and not thing.draft.ids
        and title_strength(thing.draft.headline.title) < strength
        for thing in things
    )
    return [place.itself] if is_described or has_one_source or has_lesser_links else None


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
)


def is_about(outer: ItemDraft, thing: ItemMatch) -> bool:
    """Whether a title heads the write-up of the one thing under it, and is not its category."""
    inner, kind = thing.draft, thing.node.kind
    if not outer.titles or (outer.named and inner.titles):
        return False
    title = inner.titles[0] if inner.titles else ""
    is_lead_in = not inner.headline.is_set_off and inner.labels.words_of("lead_ins").ends(title)
    in_bullet = outer.node.kind is Kind.BULLET and kind in (Kind.TEXT, Kind.LEAD)
    is_next_line = thing.node.line == outer.node.line + 1 < outer.node.end
    is_byline = is_next_line and (outer.node.kind, kind) == (Kind.HEADING, Kind.TEXT)
    if not title_strength(title) or is_lead_in or in_bullet or is_byline:
        return True
    if _is_first_field(outer, inner):
        return True
    is_plain_line = thing.detail is Detail.LINE and not inner.headline.is_set_off
    is_under_number = is_plain_line and bool(outer.headline.number)
    if title_strength(outer.titles[0]) < title_strength(title):
        is_caption = inner.is_caption and not inner.node.text.opens_with_reference
        return is_under_number and not is_caption
    beside = [child.kind for child in outer.node.children if child is not inner.node]
    if kind is Kind.HEADING:
        return Kind.HEADING in beside  # it is one part of several
    if kind is Kind.BULLET:
        return is_under_number
    return kind is not Kind.ROW and (bool(beside) or not inner.head)


def _is_first_field(outer: ItemDraft, line: ItemDraft) -> bool:
    """Whether a line that opens with a bare id stands with the fields of the title above it."""
    first, *others = outer.node.children
    if first is not line.node or not line.head:
        return False
    if line.head[0].before or line.head[0].link_text:
        return False
    return title_strength(outer.titles[0]) > _CATEGORY and any(node.role for node in others)


def with_other_items(host: ItemMatch, inner: list[ItemMatch]) -> list[ItemMatch]:
    """An item, and the things in it that stand by themselves: judged ones, and other papers."""
    items = [host]
    for match in inner:
        draft = match.draft
        if not draft.owned or draft.owned[0].identifier in host.draft.identifiers:
            continue
        is_judged = match.remark != host.remark and match.verdict is not AuthorVerdict.LISTED
        is_written_up = match.detail is Detail.WRITE_UP and draft.describing_fields and draft.ids
        is_next = host.node.style is Style.ALONE and draft.is_caption  # a line is no heading
        if is_judged or is_written_up or is_next:
            items.append(match)
    return items
