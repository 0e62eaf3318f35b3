"""The shape of a whole note: is it about one thing, a list, or an essay?"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile

from e1tui.kb.notes.classify import is_about, matches_under, mentioned, with_other_items
from e1tui.kb.notes.draft import SUMMARY_ROLES, Detail, ItemDraft, ItemMatch, full
from e1tui.kb.notes.headline import is_names, title_strength
from e1tui.kb.notes.labels import SECTIONS, is_common_label, without_number
from e1tui.kb.notes.model import AuthorVerdict
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.kb.notes.ownership import NAMING_ROLES, own_paper, says_no_id
from e1tui.text.spans import SpanKind

_PART_ROLES = (Role.OTHER, Role.DECISION, Role.DETAILS, Role.CREDIBILITY, *SUMMARY_ROLES)
_CITED_AT_MOST = 4  # works that a close reading lists outside its parts
_MINOR, _MOST = 0.25, 0.5  # shares of a note's text
_LONG_LIST = 2 * _CITED_AT_MOST


def classify(note: ItemDraft) -> list[ItemMatch]:
    """The places where a note reports a thing, in order. A thing may have several."""
    if records := [draft for draft in note.children if draft.node.is_exported]:
        known = (draft for draft in records if draft.titles or draft.owned)
        return [ItemMatch(draft, Detail.WRITE_UP, draft.verdict) for draft in known]
    inner = matches_under(note, "")
    for shape in SHAPES:
        if matches := shape(note, inner):
            return sorted(matches, key=lambda match: match.node.line)
    return []


def _reading_of_one_thing(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """One thing is chosen or written up, and the sections, such as method, are all about it."""
    kept = _standing_alone(inner)
    # Beside the one that its author chose, a paper that gets only a line is cited.
    chosen = [match for match in kept if match.remark or match.detail is Detail.WRITE_UP]
    if note.owned or len(chosen) != 1 or not note.titles or (kept[1:] and not chosen[0].remark):
        return []
    [subject] = chosen
    is_about_it = subject.detail is not Detail.WRITE_UP or is_about(note, subject)
    # Just under the note's title, a line that opens with an id is a header, and has no title.
    is_first = subject.node is note.node.children[0] and subject.node.kind is Kind.LEAD
    is_untitled = title_strength("".join(subject.draft.titles[:1])) < 12
    is_header = is_first and is_untitled and subject.node.text.opens_with_reference
    is_one_part = not subject.draft.headline.number and _share(note, chosen) < _MOST
    if not (is_header or (is_about_it and (is_one_part or _reads(note, _parts(note, chosen))))):
        return []
    return with_other_items(_as_one(replace(note, subject=subject.draft)), inner)


def _under_its_links(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """A row of links under the title has the note's only id, and a long text follows."""
    linked = [match for match in full(inner) if match.draft.ids]
    if len(linked) != 1 or note.owned or not note.titles:
        return []
    [row] = linked
    is_header = row.node is note.node.children[0] and row.node.kind is Kind.LEAD
    is_titled = any(mention.link_text for mention in row.draft.head)
    if not is_header or is_titled or _share(note, full(inner)) > _MINOR:
        return []
    return [_as_one(replace(note, subject=row.draft))]


def _close_reading(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """The note is about one work, and no list of others follows."""
    others = _standing_alone(inner)
    if note.ids:  # then a section that names no other work is a part, whatever it is called
        others = [match for match in others if match.draft.identifiers - note.identifiers]
    elif not note.is_titled_reading and len(others) > 5 * _CITED_AT_MOST:
        return []
    parts = _parts(note, others)
    if not (note.ids or _states_its_subject(note) or _reads(note, parts) or _is_text(note, inner)):
        return []
    # What it lists under 方法 or 对比 is cited; but a digest's category may have such a name too.
    if (note.owned or note.is_titled_reading) and (
        _reads(note, parts) or len(others) <= _CITED_AT_MOST
    ):
        in_parts = _nodes_in(parts)
        others = [match for match in others if match.node not in in_parts]
    if not _is_list(note, others):
        return with_other_items(_as_one(note), inner)
    # A digest may give one paper in its header, and must lose neither that nor the others.
    is_listed = any(match.draft.identifiers.intersection(note.ids) for match in full(inner))
    is_apart = note.ids and _states_its_subject(note) and not is_listed
    return [_as_one(note), *_listing(note, inner)] if is_apart else []


def _as_one(note: ItemDraft) -> ItemMatch:
    """The whole note as an item. If its header has no id, its text may give one."""
    has_no_id = not (note.ids or says_no_id(note.fields))
    if has_no_id and (paper := own_paper(note.node, note.titles, note.owned, note.labels)):
        note = replace(note, subject=mentioned(note, paper))
    return ItemMatch(note, Detail.WRITE_UP)


def _is_text(note: ItemDraft, inner: list[ItemMatch]) -> bool:
    """Whether it is a text with authors of its own, or one with a few links in it."""
    lines = (node for node in note.node.children[:2] if node.role in (None, Role.AUTHORS))
    if any("," in node.text.text and is_names(node.text.line) for node in lines):
        return bool(note.titles)
    is_listed = (match.draft.ids or match.draft.headline.is_set_off for match in inner)
    if not full(inner) or any(is_listed):
        return False
    return _share(note, _listing(note, inner)) < _MINOR


def _listing(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """Headings, paragraphs, bullets or rows with ids, links or fields, and their like without."""
    things = _without_strays(full(inner))
    if not things:
        return []
    kept = [match for match in things if match.verdict is not AuthorVerdict.REJECTED]
    is_essay = not any(match.detail is Detail.WRITE_UP and match.draft.stated for match in kept)
    named = [
        match
        for match in inner
        if match.detail is Detail.MENTION and (match.remark or (is_essay and match.draft.ids))
    ]
    return [*things, *named, *_BareTitles(full(inner) + named, kept).below(note)]


def _essay(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """Prose that names papers, or several posts: each is an item."""
    return [match for match in inner if match.draft.ids] or (inner if len(inner) > 1 else [])


def _titles_only(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """Records, or numbered or bold siblings, in a note that has no background or method."""
    if any(node.role is Role.OTHER and node.kind is Kind.HEADING for node in note.node.children):
        return []
    titles = list(_BareTitles([], []).below(note))
    is_list = len(titles) > 1 and _share(note, titles) > _MINOR
    return titles if is_list or any(title.node.source for title in titles) else []


def _whole_note(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """Any other note that has text of its own is one item."""
    is_empty = note.node.text.is_empty and not note.node.children
    is_list_of_records = any(node.source for node in note.node.walk())
    return [] if is_empty or is_list_of_records else [_as_one(note)]


# The first shape that finds something decides.
SHAPES: tuple[Callable[[ItemDraft, list[ItemMatch]], list[ItemMatch]], ...] = (
    _reading_of_one_thing,
    _under_its_links,
    _close_reading,
    _listing,
    _essay,
    _titles_only,
    _whole_note,
)


def _states_its_subject(note: ItemDraft) -> bool:
    """A badge, or a link in the field 来源, may as well be a digest's own."""
    for node in note.node.children[:3]:
        is_line = node.kind is Kind.TEXT and node.text.text and not node.role
        if is_line and set(node.text.references) & set(note.stated):
            return True
    return bool(note.stated and (note.head or note.fields_of(*NAMING_ROLES)))


def _standing_alone(inner: list[ItemMatch]) -> list[ItemMatch]:
    listed = AuthorVerdict.LISTED
    return [match for match in full(inner) if match.verdict is listed and not _is_loose(match)]


def _is_loose(match: ItemMatch) -> bool:
    """Whether a section is an item only by a link somewhere in its text."""
    return not (match.draft.named or match.draft.describing_fields or match.detail is Detail.LINE)


def _nodes_in(tops: Iterable[Node]) -> set[Node]:
    return {node for top in tops for node in top.walk()}


def _parts(note: ItemDraft, items: list[ItemMatch]) -> list[Node]:
    """The headings outside the items that name the parts of a write-up, such as its method."""
    in_items, parts = _nodes_in(match.node for match in items), []
    for node in note.node.walk():
        if node.kind is Kind.HEADING and node not in in_items:
            name = without_number(node.text.text, note.labels)
            if node.role in _PART_ROLES or note.labels.names(name, "other_labels"):
                parts.append(node)
    return parts


def _reads(note: ItemDraft, parts: list[Node]) -> bool:
    """Whether the note has the parts of a write-up, or calls itself a reading."""
    return note.is_titled_reading or len(parts) >= 2


def _is_list(note: ItemDraft, items: list[ItemMatch]) -> bool:
    """Whether the items are a digest's: many, written up, or most of what the note says."""
    if any(mention.reference.is_id for mention in note.head):
        return False  # its title is a paper's
    titled = [item for item in items if item.draft.is_caption or item.detail is Detail.WRITE_UP]
    titled = [item for item in titled if item.draft.titles]
    write_ups = sum(item.detail is Detail.WRITE_UP for item in titled)
    is_many = len(titled) > _CITED_AT_MOST or write_ups > (1 if note.owned else 0)
    works = {frozenset(item.draft.identifiers) for item in items}
    is_most = _share(note, items) > _MOST and (len(works) > 1 or not note.ids)
    return (is_many and not note.ids) or is_most


def _share(note: ItemDraft, items: list[ItemMatch]) -> float:
    """How much of what a note says, below its own fields, stands in these items."""
    body = dropwhile(_is_header_line, note.node.children)
    in_items, inside, whole = _nodes_in(match.node for match in items), 0, 1
    for node in _nodes_in(body):
        whole += len(node.text.text)
        inside += len(node.text.text) if node in in_items else 0
    return inside / whole


def _is_header_line(node: Node) -> bool:
    is_labelled = node.role or (node.label and not node.has_links and not node.children)
    return bool(is_labelled) and node.kind is not Kind.HEADING


def _without_strays(things: list[ItemMatch]) -> list[ItemMatch]:
    """Leave out a lone link above or below a list of papers or posts: it is the digest's own."""
    forms = Counter(match.draft.form for match in things)
    usual = (match for match in things if match.draft.ids or forms[match.draft.form] > _LONG_LIST)
    lines = [match.node.line for match in usual]
    if len(lines) < 2:
        # Above a list of posts, one more may be its headline.
        lines = [0, *(match.node.line for match in things if forms[match.draft.form] > 2)]
    if lines == [0]:
        return things
    first, last = min(lines), max(lines)
    is_long = 3 * len(lines) > 2 * len(things) > _LONG_LIST
    return [
        match
        for match in things
        if first <= match.node.line <= last
        or not _is_stray(match, forms[match.draft.form], is_long)
    ]


def _is_stray(match: ItemMatch, alike: int, is_long: bool) -> bool:
    """Whether a thing outside the list is no item. `alike` things are written as it is."""
    draft, node = match.draft, match.node
    # Beside a long list, a lone 来源 is the digest's own.
    fields_needed = 2 if is_long and Role.ORIGIN in draft.fields else 1
    is_judged = match.remark and node.kind is not Kind.TEXT
    if draft.ids or is_judged or draft.describing_fields >= fields_needed:
        return False
    if _is_loose(match):
        return not draft.headline.number
    is_headline = (node.kind is Kind.HEADING and draft.head) or draft.headline.number
    if is_long and alike < 3 and not is_headline and node.kind not in (Kind.BULLET, Kind.ROW):
        return True
    linked = sum(len(mention.link_text) for mention in draft.mentions[1:])
    has_prose = any(not child.role for child in node.children)
    has_text = has_prose or len(draft.headline.rest) - linked > 6
    return alike == 1 and not has_text


class _BareTitles:
    """A title with no id, link or field is an item if it is written like the note's other items."""

    def __init__(self, known: list[ItemMatch], examples: list[ItemMatch]) -> None:
        self._known = {match.node for match in known}
        self._lines = sorted(node.line for node in self._known)
        self._forms = Counter(match.draft.form for match in examples)
        self._titles_run_on = any(match.draft.headline.rest for match in examples)

    def below(self, holder: ItemDraft, remark: str = "") -> Iterator[ItemMatch]:
        children = holder.node.children
        items = [node for node in children if node in self._known]
        bullets = [node for node in children if node.kind is Kind.BULLET]
        is_list_of_items = 2 * len(self._known.intersection(bullets)) >= len(bullets)
        is_judged = holder.labels.verdict(remark, False) is not AuthorVerdict.LISTED
        layouts = Counter(filter(None, map(_layout, children)))
        for draft in holder.children:
            node = draft.node
            is_field = node.role and node.kind is not Kind.HEADING
            if node in self._known or is_field or node.kind is Kind.TEXT or node.is_contents_line:
                continue
            if node.role in (Role.ORIGIN, Role.LINK) or draft.heads(*SECTIONS):
                continue
            is_holder = bool(node.role or draft.group_verdict or self._holds_any(node))
            if node.kind is Kind.ROW:
                is_item = node.style is Style.RECORD
            elif node.kind is Kind.BULLET:
                is_like = is_list_of_items or self._is_bold_title(draft, holder.node)
                is_item = is_judged or (is_like and not is_common_label(node.label))
            else:
                is_like = bool(remark) or self._is_like(draft, items)
                is_item = (is_like and _has_text(draft)) or layouts[_layout(node)] > 1
            if is_item and not is_holder and draft.titles:
                yield ItemMatch(draft, Detail.TITLE, draft.verdict or remark)
            elif node.kind in (Kind.HEADING, Kind.LEAD) or is_holder:
                yield from self.below(draft, draft.group_verdict or remark)

    def _holds_any(self, node: Node) -> bool:
        following = bisect_left(self._lines, node.line)
        is_inside = following < len(self._lines) and self._lines[following] <= node.end
        return is_inside and node.kind is not Kind.ROW

    def _is_bold_title(self, bullet: ItemDraft, holder: Node) -> bool:
        """In a note that has no other items, or whose items are such bullets."""
        # Such a link leads to a local file, and is more likely navigation than an item.
        is_local = bullet.node.text.opening(SpanKind.LINK) and not bullet.node.text.front_pages
        is_like = not self._forms or (self._is_usual(bullet) and not is_local)
        return is_like and not holder.role and bullet.headline.is_set_off

    def _is_usual(self, draft: ItemDraft) -> bool:
        return 5 * self._forms[draft.form] > self._forms.total()

    def _is_like(self, draft: ItemDraft, items: list[Node]) -> bool:
        """Whether a heading or a lead is numbered or placed as the items beside it are."""
        node = draft.node
        is_numbered = bool(node.style and node.style.numbers_items)
        if not self._forms and node.kind is Kind.HEADING:
            return is_numbered or bool(node.text.opening(SpanKind.LINK))
        if not self._forms:
            return draft.headline.is_set_off
        # Bold words that open a paragraph are a label, where the titles have lines of their own.
        is_label = node.style is Style.BOLD and draft.headline.rest and not self._titles_run_on
        if is_label or draft.form not in self._forms:
            return False
        # The first and last sections of a note are often a preface and an afterword.
        is_placed = items and (node.kind is Kind.LEAD or items[0].line < node.line < items[-1].line)
        is_deep = node.depth > 2 and self._is_usual(draft)
        return bool(is_numbered or is_placed or is_deep or draft.owned)


def _layout(node: Node) -> tuple[str, ...]:
    """The first two labels under a title. Titles that have the same head a write-up each."""
    labels = tuple(child.label for child in node.children[:4] if child.label)
    return labels[:2] if labels[1:] else ()


def _has_text(draft: ItemDraft) -> bool:
    """Whether a title goes on with words of its own. A category goes on with bold titles."""
    if draft.node.style is Style.ALONE:
        return False
    for node in draft.node.children[:2]:
        is_plain_bullet = node.kind is Kind.BULLET and not node.text.opening(SpanKind.STRONG)
        if node.kind is Kind.TEXT or is_plain_bullet or is_common_label(node.label):
            return True
    return bool(draft.headline.rest or draft.node.text.opening(SpanKind.LINK))
