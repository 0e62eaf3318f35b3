"""Stage 3, classify, for the whole note: is it about one thing, a list, or an essay?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import dropwhile

from e1tui.kb.notes.classify import is_about, matches_under, with_other_items
from e1tui.kb.notes.draft import SUMMARY_ROLES, Detail, ItemDraft, ItemMatch, full
from e1tui.kb.notes.headline import title_strength
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.model import AuthorVerdict
from e1tui.kb.notes.node import Kind, Node, Role
from e1tui.kb.notes.numbering import numbering
from e1tui.kb.notes.ownership import NAMING_ROLES
from e1tui.kb.notes.unlinked_titles import UnlinkedTitles

_PART_ROLES = (Role.OTHER, Role.DECISION, Role.DETAILS, Role.CREDIBILITY, *SUMMARY_ROLES)
_CITED_AT_MOST = 4  # works that a close reading lists outside its parts
_Shape = Callable[[ItemDraft, list[ItemMatch]], list[ItemMatch]]


def _close_reading(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """The title, the header or the front matter names one work, and no list of others follows."""
    if not (note.own or note.is_titled_reading):
        return []
    others = _standing_alone(inner)
    if not note.ids and not note.is_titled_reading and len(others) > 5 * _CITED_AT_MOST:
        return []
    parts = _parts(note, others)
    if not (_states_its_subject(note) or note.ids or _reads(note, parts)):
        return []
    # What it lists under 方法 or 对比 is cited; but a digest's category may have such a name too.
    if _reads(note, parts) or len(others) <= _CITED_AT_MOST:
        in_parts = {node for part in parts for node in part.walk()}
        others = [match for match in others if match.node not in in_parts]
    this = ItemMatch(note, Detail.WRITE_UP)
    if not _is_list(note, others):
        return with_other_items(this, inner)
    # A digest may give one paper in its header, and must lose neither that nor the others.
    is_listed = any(set(match.draft.ids) & set(note.ids) for match in others)
    is_apart = note.ids and _states_its_subject(note) and not is_listed
    return [this, *_listing(note, inner)] if is_apart else []


def _states_its_subject(note: ItemDraft) -> bool:
    """A badge, or a link in the field 来源, may as well be a digest's own."""
    lines = [
        node.text for node in note.node.children[:3] if node.kind is Kind.TEXT and not node.role
    ]
    is_linked = any(line.text and set(line.references) & set(note.stated) for line in lines)
    return bool(note.stated and (note.head or is_linked or note.fields.keys() & {*NAMING_ROLES}))


def _reading_of_one_thing(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """One thing is chosen or written up, and the sections, such as method, are all about it."""
    kept = _standing_alone(inner)
    # Beside the one that its author chose, a paper that gets only a line is cited.
    chosen = [match for match in kept if match.remark or match.detail is Detail.WRITE_UP]
    if note.own or len(chosen) != 1 or not note.titles or (len(kept) > 1 and not chosen[0].remark):
        return []
    [subject] = chosen
    is_about_it = subject.detail is not Detail.WRITE_UP or is_about(note, subject)
    # Just under the note's title, a line that opens with an id is a header, and has no title.
    is_header = subject.node is note.node.children[0] and subject.node.kind is Kind.LEAD
    is_header = is_header and subject.node.text.opens_with_reference and len(kept) == 1
    is_header = is_header and title_strength(next(iter(subject.draft.titles), "")) < 12
    if not (is_header or (is_about_it and _reads(note, _parts(note, chosen)))):
        return []
    return with_other_items(ItemMatch(replace(note, subject=subject.draft), Detail.WRITE_UP), inner)


def _listing(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """Headings, paragraphs, bullets or rows with ids, links or fields, and their like without."""
    things = _without_strays(full(inner))
    if not things:
        return []
    kept = (match for match in things if match.verdict is not AuthorVerdict.REJECTED)
    is_essay = not any(match.detail is Detail.WRITE_UP and match.draft.stated for match in kept)
    mentioned = [
        match
        for match in inner
        if match.detail is Detail.MENTION and (match.remark or (is_essay and match.draft.ids))
    ]
    return [*things, *mentioned, *UnlinkedTitles(full(inner) + mentioned, things).below(note)]


def _essay(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """Prose that names papers, or several posts: each is an item."""
    return [match for match in inner if match.draft.ids] or (inner if len(inner) > 1 else [])


def _titles_only(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """Records, or numbered or bold siblings, in a note that has no background or method."""
    if any(node.role is Role.OTHER and node.kind is Kind.HEADING for node in note.node.children):
        return []
    found = list(UnlinkedTitles([], []).below(note))
    return [match for match in found if len(found) > 1 or match.node.source]


def _whole_note(note: ItemDraft, inner: list[ItemMatch]) -> list[ItemMatch]:
    """Any other note that has text of its own is one item."""
    is_empty = note.node.text.is_empty and not note.node.children
    is_list_of_records = any(node.source for node in note.node.walk())
    return [] if is_empty or is_list_of_records else [ItemMatch(note, Detail.WRITE_UP)]


# The first shape that finds something decides.
SHAPES: tuple[_Shape, ...] = (
    _reading_of_one_thing,
    _close_reading,
    _listing,
    _essay,
    _titles_only,
    _whole_note,
)


def classify(root: Node, labels: Labels) -> list[ItemMatch]:
    """The places where a note reports a thing, in order. A thing may have several."""
    if records := [node for node in root.children if node.is_exported]:
        drafts = (ItemDraft(node, labels) for node in records)
        return [
            ItemMatch(one, Detail.WRITE_UP, one.verdict) for one in drafts if one.titles or one.own
        ]
    note = ItemDraft(root, labels)
    inner = matches_under(note, "")
    found = next(filter(None, (shape(note, inner) for shape in SHAPES)), [])
    return sorted(found, key=lambda match: match.node.line)


def _standing_alone(inner: list[ItemMatch]) -> list[ItemMatch]:
    return [
        one for one in full(inner) if one.verdict is AuthorVerdict.LISTED and not _is_loose(one)
    ]


def _is_loose(match: ItemMatch) -> bool:
    """Whether a section is an item only by a link somewhere in its text."""
    return not (match.draft.named or match.draft.describing_fields or match.detail is Detail.LINE)


def _parts(note: ItemDraft, items: list[ItemMatch]) -> list[Node]:
    """The headings outside the items that name the parts of a write-up, such as its method."""
    labels, theirs = note.labels, {node for match in items for node in match.node.walk()}
    return [
        node
        for node in note.node.walk()
        if node.kind is Kind.HEADING and node not in theirs
        if node.role in _PART_ROLES
        or labels.names(node.text.text[numbering(node.text.text, labels).stop :], "other_labels")
    ]


def _reads(note: ItemDraft, parts: list[Node]) -> bool:
    """Whether the note has the parts of a write-up, or calls itself a reading."""
    is_named = note.labels.words_of("readings").search(note.node.text.text)
    return note.is_titled_reading or len(parts) >= (1 if is_named else 2)


def _is_list(note: ItemDraft, items: list[ItemMatch]) -> bool:
    """Whether the items are a digest's: many, written up, or most of what the note says."""
    if len(items) > _CITED_AT_MOST or sum(item.detail is Detail.WRITE_UP for item in items) > 1:
        return True
    body = dropwhile(lambda node: node.role and node.kind is not Kind.HEADING, note.node.children)
    theirs = {node for match in items for node in match.node.walk()}
    sizes = [(node in theirs, len(node.text.text)) for top in body for node in top.walk()]
    return sum(size if is_theirs else -size for is_theirs, size in sizes) > 0


def _without_strays(things: list[ItemMatch]) -> list[ItemMatch]:
    """Leave out a lone link above or below a list of papers or posts: it is the digest's own."""
    forms = Counter(match.draft.form for match in things)
    papers = [match.node.line for match in things if match.draft.ids]
    usual = [match.node.line for match in things if forms[match.draft.form] > 2 * _CITED_AT_MOST]
    if usual:
        papers = sorted({*papers, *usual})
    elif len(papers) < 2:
        # Above a list of posts, one more may be its headline.
        papers = [0, *(match.node.line for match in things if forms[match.draft.form] > 2)]
    if papers == [0]:
        return things

    is_long = 3 * len(papers) > 2 * len(things) > 2 * _CITED_AT_MOST

    def is_stray(match: ItemMatch) -> bool:
        draft, node = match.draft, match.node
        is_judged = match.remark and node.kind is not Kind.TEXT
        if (
            draft.ids
            or draft.describing_fields > (is_long and Role.ORIGIN in draft.fields)
            or is_judged
            or papers[0] <= node.line <= papers[-1]
        ):
            return False
        if _is_loose(match):
            return not draft.headline.number
        # Beside a long list, so is any rare thing but a heading with a link of its own.
        is_headline = node.kind is Kind.HEADING and draft.head
        is_rare = forms[draft.form] < 3 and not is_headline and not draft.headline.number
        if is_rare and node.kind not in (Kind.BULLET, Kind.ROW) and is_long:
            return True
        linked = sum(len(mention.link_text) for mention in draft.mentions[1:])
        has_text = len(draft.headline.rest) - linked > 6 or any(
            not child.role for child in node.children
        )
        return forms[draft.form] == 1 and not has_text

    return [match for match in things if not is_stray(match)]
