"""A node seen as a possible item, and the record of one that was found to be an item."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from e1tui.kb.notes import ownership
from e1tui.kb.notes.headline import Headline, headline, same_name, title_strength
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.model import AuthorVerdict
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.kb.notes.ownership import NoteMention, mentions
from e1tui.text.inline import Reference, ShownText
from e1tui.text.strings import is_han, name_key, one_line, shorten

SUMMARY_ROLES = (Role.POINTS, Role.TLDR, Role.SUMMARY)
_DESCRIBING = {
    *(Role.TITLE, Role.OTHER_TITLE, Role.AUTHORS, Role.ORIGIN, *SUMMARY_ROLES),
    *(Role.SUGGESTED, Role.CREDIBILITY, Role.RATING),
}


@dataclass(frozen=True, eq=False)
class ItemDraft:
    """A node that may be an item. Each property is worked out when it is first read."""

    node: Node
    labels: Labels
    subject: ItemDraft | None = None  # the one thing inside it that it is the write-up of

    @cached_property
    def children(self) -> list[ItemDraft]:
        return [ItemDraft(child, self.labels) for child in self.node.children]

    @cached_property
    def headline(self) -> Headline:
        node = self.node
        if node.is_exported:
            return Headline(title=shorten(node.text.line, 300), is_set_off=True)
        is_record = node.style is Style.RECORD and (node.kind is not Kind.ROW or bool(node.source))
        is_heading = node.kind in (Kind.NOTE, Kind.HEADING) or is_record
        return headline(ShownText(node.label) if node.role else node.text, self.labels, is_heading)

    @cached_property
    def fields(self) -> dict[Role, list[Node]]:
        """Its own fields; for a role that it lacks, those among its details or its points."""
        direct: dict[Role, list[Node]] = {}
        deeper: dict[Role, list[Node]] = {}
        for child in self.node.children:
            if child.role and (child.role in SUMMARY_ROLES or not lists_things(child)):
                direct.setdefault(child.role, []).append(child)
            for inner in child.children:
                if inner.role and _passes_up(child, inner.role):
                    deeper.setdefault(inner.role, []).append(inner)
        return (self.subject.fields if self.subject else {}) | deeper | direct

    def fields_of(self, *roles: Role) -> list[Node]:
        fields: list[Node] = []
        for role in roles:
            fields += self.fields.get(role, ())
        return fields

    def value(self, role: Role) -> str:
        return self.fields[role][0].value if role in self.fields else ""

    @property
    def describing_fields(self) -> int:
        """How many of the fields that describe an item it has."""
        return len(_DESCRIBING & self.fields.keys())

    @cached_property
    def titles(self) -> list[str]:
        """Its title first, then any others that it is given."""
        if self.node.kind is Kind.NOTE and self.subject and self.subject.node.kind is Kind.ROW:
            return self.subject.titles or [self.headline.title]
        written, stated = [self.headline.title, self.headline.alias], self._titles_in(Role.TITLE)
        titles = stated + written if stated and self._is_mere_label(stated[0]) else written + stated
        titles += self._titles_in(Role.OTHER_TITLE)
        if not any(titles) and self.head:
            titles = [one_line(self.head[0].link_text)]
        distinct: dict[str, str] = {}
        for title in filter(None, titles):
            distinct.setdefault(name_key(title), title)
        return list(distinct.values())

    @property
    def is_titled_reading(self) -> bool:
        """Whether its first line is like `精读：X`."""
        return bool(self.labels.words_of("readings").search(self.headline.remarks))

    def _is_mere_label(self, stated: str) -> bool:
        """Whether its first line only labels it, and the title is the one that a field states."""
        line = self.headline
        if self.node.kind is Kind.NOTE:
            return not self.is_titled_reading or same_name(line.title, stated)
        is_id = bool(self.head) and not line.is_set_off
        return is_id or (not line.number and title_strength(stated) > title_strength(line.title))

    def _titles_in(self, role: Role) -> list[str]:
        titles = []
        for field in self.fields_of(role):
            text = next((inner.text for inner in field.walk() if inner.text.text), field.text)
            # In a note's header, what follows `论文：arXiv:ID` is a remark and no title.
            is_header = self.node.kind is Kind.NOTE and self.headline.title and text.references
            if is_header and not self.labels.is_worded(text.text[: text.references[0].stop]):
                continue
            if self.labels.is_worded(title := headline(text, self.labels, is_heading=True).title):
                titles.append(title)
        return titles

    @cached_property
    def mentions(self) -> list[NoteMention]:
        """The ids and links in its first line."""
        return mentions(self.node.text, self.labels)

    @cached_property
    def head(self) -> list[NoteMention]:
        """The mentions in its first line that are its own."""
        if self.node.is_exported and any(field.text.ids for field in self.fields_of(Role.ID)):
            return []  # an erratum's title has the id of what it corrects
        return ownership.in_first_line(self.node, self.mentions, self.labels)

    @cached_property
    def stated(self) -> list[Reference]:
        """The ids and links that its first line, its fields and its lines of links give it."""
        head = [mention.reference for mention in self.head]
        stated = ownership.in_fields(self.node, self.fields, head, self.labels)
        return ownership.distinct(stated + self.subject.owned) if self.subject else stated

    @cached_property
    def named(self) -> list[Reference]:
        """The stated references. If none is an id, also what its text gives under its name."""
        if ownership.has_id(self.stated) or not self.node.has_links or not self.titles:
            return self.stated
        if ownership.says_no_id(self.fields):
            return self.stated
        in_prose = ownership.in_prose(self.node, self.titles[0], bool(self.stated), self.labels)
        return ownership.distinct(self.stated + in_prose)

    @cached_property
    def owned(self) -> list[Reference]:
        """The named references, or else the first link in its text."""
        if self.named or any(page.link for page in self.node.text.front_pages):
            return self.named
        return ownership.first_link(self.node, self.labels)

    @cached_property
    def identifiers(self) -> set[str]:
        return {reference.identifier for reference in self.owned}

    @cached_property
    def ids(self) -> list[str]:
        return [reference.identifier for reference in self.owned if reference.is_id]

    @property
    def front_page(self) -> str:
        """A link to a site's front page, in a field or in a line of its own under the title."""
        nodes = self.fields_of(Role.LINK, Role.TITLE, Role.ORIGIN, Role.CODE)
        if self.node.children and not self.labels.is_worded(self.node.children[0].text.text):
            nodes.append(self.node.children[0])
        return next((page.address for node in nodes for page in node.text.front_pages), "")

    @property
    def form(self) -> tuple[Kind, int, Style | None, bool]:
        """How it is written. The items of one list have the same form."""
        node = self.node
        is_set_off = node.kind is Kind.BULLET and self.headline.is_set_off
        return node.kind, node.depth, node.style, is_set_off

    @property
    def is_caption(self) -> bool:
        """Whether its line is a title with a link, and not a sentence with one."""
        return bool(self.head) and (self.headline.is_set_off or self.head[0].ends_title)

    def heads(self, *lists: str) -> bool:
        """Whether it is a section that a word of the lists names, and not an item so titled."""
        return self._is_section and self.labels.names(self.headline.title, *lists)

    @cached_property
    def _is_section(self) -> bool:
        if self.node.kind is Kind.ROW or not self.node.children or self.head:
            return False
        has_source = any(field.references for field in self.fields_of(Role.ORIGIN))
        has_link = has_source or self.fields.keys() & {Role.ID, Role.LINK}
        return not has_link and self.describing_fields < 2

    @cached_property
    def group_verdict(self) -> str:
        """Its heading, if that says what became of the things under it."""
        if self._is_section:
            title, remarks = self.headline.title, self.headline.remarks
            if self.labels.is_verdict(title or remarks.strip(" ·")):
                return f"{title} {self.verdict}"
        return ""

    @cached_property
    def verdict(self) -> str:
        """What its decision field, a label such as 丢弃理由, or a tag on its title says of it."""
        for field in self.fields_of(Role.DECISION):
            if self.labels.is_verdict(field.value[:60]):
                return field.value[:60]
        for field in self.fields_of(Role.OTHER) if self.node.kind is not Kind.ROW else ():
            if self.labels.is_verdict(field.label):
                return field.label
        tags = re.split(r"[·,，;；(（]", self.headline.remarks)
        return " ".join(tag for tag in tags if self.labels.is_verdict(tag.strip(), is_tag=True))


def _passes_up(holder: Node, role: Role) -> bool:
    """Whether a field inside a part of an item is the item's own. A link in its method is not."""
    if holder.role is Role.OTHER:
        return role not in ownership.NAMING_ROLES
    is_plain_lead = holder.kind is Kind.LEAD and not holder.role
    return holder.role in (Role.DETAILS, Role.POINTS) or (is_plain_lead and role in SUMMARY_ROLES)


def lists_things(field: Node) -> bool:
    """Whether a label such as 论文 or `Sources` heads a list of things, and is no field."""
    is_list = field.kind is Kind.HEADING or field.role in (Role.TITLE, Role.CODE, Role.OTHER)
    if not (is_list and field.text.is_empty):
        return False
    for child in field.children:
        if child.role or child.kind is Kind.TEXT or not child.has_links:
            continue
        text = child.text.text
        is_title = " " in text or sum(map(is_han, text[:40])) > 4 or child.text.spans
        if child.kind is Kind.HEADING or (is_title and field.role is not Role.DETAILS):
            return True
    return False


class Detail(IntEnum):
    """How much a note says of a thing."""

    MENTION = 0  # in prose or in a list of sources
    TITLE = 1  # a title with no id, link or field
    LINE = 2  # a title with an id or a link
    WRITE_UP = 3


@dataclass(frozen=True, slots=True, eq=False)
class ItemMatch:
    """One place where a note reports a thing."""

    draft: ItemDraft
    detail: Detail
    remark: str = ""  # the nearest words that say what its author made of it

    @property
    def node(self) -> Node:
        return self.draft.node

    @property
    def verdict(self) -> AuthorVerdict:
        if not self.remark:
            return AuthorVerdict.LISTED
        return self.draft.labels.verdict(self.remark, self.node.kind is Kind.HEADING)


def full(matches: list[ItemMatch]) -> list[ItemMatch]:
    """The matches that have an id, a link or fields besides a title."""
    return [match for match in matches if match.detail >= Detail.LINE]
