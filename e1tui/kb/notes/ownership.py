"""Which ids and links an item owns, by the words around them. It only cites the others."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from e1tui.kb.notes.headline import same_name
from e1tui.kb.notes.labels import Labels, is_common_label
from e1tui.kb.notes.node import Kind, Node, Role
from e1tui.text import ids, links
from e1tui.text.inline import Reference, ShownText
from e1tui.text.sentences import sentence_ends
from e1tui.text.spans import SpanKind
from e1tui.text.strings import one_line

NAMING_ROLES = (Role.ID, Role.TITLE, Role.OTHER_TITLE, Role.LINK)
_PROSE_ROLES = (Role.SUMMARY, Role.TLDR, Role.CELL, Role.DETAILS)
_Fields = Mapping[Role, Sequence[Node]]

_REACH = 300  # characters around a reference that are looked at
_BYLINE_LINES = 3  # under a title: its authors, its venue and its links
_NONE = ("无", "暂无", "没有", "none", "n/a", "no ")
_LIKE_AN_ID = re.compile(r"\d{3,4}\.\d+")
_BEFORE_REFERENCE = " (（[`:：,，—-"
_JOINERS = {"a", "an", "and", "for", "in", "of", "on", "the", "to", "via", "with", "as", "is", "by"}
_LATIN_RUN = re.compile(r"[A-Za-z0-9][A-Za-z0-9 :+&'’.\-/²³]*$")
_CLAUSE_END = re.compile(r"[。；;，、！!|·\n]|[.,] | \+ |^[+,]")
_BRACKET_AFTER = re.compile(r"`? ?[(（]([^\d()（）·,，][^()（）·,，]{1,120})")
# What stands between two ids that are listed side by side: `A (id) + B (id)`.
_ENUMERATING = re.compile(r"[)）\]` ]*(?:[+、/&;；,，·]|and\b|和)(?:(?![，。]|\. ).){0,100}")


class NoteMention(NamedTuple):
    """An id or a link in a line, with the words that name it or only cite it."""

    reference: Reference
    line: ShownText
    before: str  # the text between the reference before and this one
    link_text: str  # "" unless it has words of its own, as a title has and `PDF` has not

    @property
    def after(self) -> str:
        return self.line.text[self.reference.stop : self.reference.stop + _REACH]

    @property
    def ends_title(self) -> bool:
        """Whether it follows a title, and does not stand in the middle of a sentence."""
        is_title = len(self.before) < 200 and "，" not in self.before and "。" not in self.before
        following = self.after.lstrip(")）]>` ")[:1]
        return is_title and (not self.before.strip("[( ") or following in "—–-|·:：(（[\n")

    @property
    def sentence(self) -> ShownText:
        """The sentence that it stands in."""
        before = self.line.text[max(0, self.reference.stop - _REACH) : self.reference.stop]
        text = before + self.after
        bounds = [0, *sentence_ends(text), len(text)]
        following = bisect_left(bounds, len(before), 1)
        return ShownText.of_plain(text[bounds[following - 1] : bounds[following]].strip())

    @property
    def name(self) -> str:
        """Its link's text, else the name just before it, else the one in brackets after it."""
        if name := self.link_text or self._set_off_before() or _last_name(self.before):
            return one_line(name)
        bracket = _BRACKET_AFTER.match(self.after)
        return one_line(bracket[1]) if bracket else ""

    def is_cited(self, labels: Labels) -> bool:
        """Whether a word such as 对比 or `unlike` introduces it."""
        clause = _CLAUSE_END.split(self.before)[-1]
        name = "" if self.link_text else self._set_off_before() or _last_name(clause)
        clause = (clause[: clause.rfind(name)] if name else clause).rstrip(" (（[:：")
        return labels.words_of("citing").ends(clause, slack=12 if clause[-40:].isascii() else 3)

    def _set_off_before(self) -> str:
        """The bold, italic or quoted text that ends just before it."""
        before = self.before.rstrip(_BEFORE_REFERENCE)
        start = self.reference.start - len(self.before)
        stop = start + len(before)
        for span in self.line.spans[:200]:
            is_type = span.kind not in (SpanKind.LINK, SpanKind.CODE)
            if is_type and start <= span.start < stop <= span.stop + 2 <= self.reference.start + 2:
                return self.line.text[span.start : span.stop]
        for opening, closing in ("《》", "“”", '""'):
            if before.endswith(closing) and opening in before[:-1]:
                return before[:-1].rpartition(opening)[2]
        return ""


def mentions(line: ShownText, labels: Labels) -> list[NoteMention]:
    """One for each reference of `line`, in order."""
    named, done = [], 0
    for reference in line.references:
        text = line.text[reference.start : reference.stop] if reference.link else ""
        before = line.text[max(done, reference.start - _REACH) : reference.start]
        named.append(NoteMention(reference, line, before, text if labels.is_worded(text) else ""))
        done = reference.stop
    return named


def _last_name(before: str) -> str:
    """The name that a text ends in: its last words with a capital or a digit."""
    clause = _CLAUSE_END.split(before.rstrip(_BEFORE_REFERENCE))[-1]
    run = _LATIN_RUN.search(clause[-160:])
    words = run[0].split() if run else []
    start = len(words)
    for position, word in reversed(list(enumerate(words))):
        if not word.islower() or any(map(str.isdigit, word)):
            start = position
        elif word not in _JOINERS or start == len(words):
            break
    name = " ".join(words[start:])
    return name if any(map(str.isalpha, name)) else ""


def distinct(references: Iterable[Reference]) -> list[Reference]:
    """The first spelling of each identifier; for an id, the first that is a link."""
    first: dict[str, Reference] = {}
    for reference in references:
        known = first.setdefault(reference.identifier, reference)
        if reference.address and not known.address:
            first[reference.identifier] = reference
    return list(first.values())


def in_first_line(node: Node, named: list[NoteMention], labels: Labels) -> list[NoteMention]:
    """The first reference, those that trail it or are listed beside it, and all of a heading's."""

    def has_words(mention: NoteMention) -> bool:
        return bool(mention.link_text) or labels.is_worded(mention.before)

    is_all_title = node.kind in (Kind.NOTE, Kind.HEADING) or bool(node.source)
    owned: list[NoteMention] = []
    owns_id = False
    for mention in named:
        is_id = mention.reference.is_id
        if not owned or is_all_title:
            is_owned = not mention.is_cited(labels)
        elif not has_words(mention):
            is_owned = True
        elif owns_id:
            is_owned = is_id and bool(_ENUMERATING.fullmatch(mention.before))
        else:
            # A name of its own makes it another work, unless only badges stand before it.
            is_other = mention.name and (labels.is_worded(mention.before) or has_words(owned[0]))
            is_owned = is_id and not is_other and not mention.is_cited(labels)
        if is_owned:
            owned.append(mention)
            owns_id = owns_id or is_id
    return owned


def in_fields(
    node: Node, fields: _Fields, head: list[Reference], labels: Labels
) -> list[Reference]:
    """`head` and the links in its fields. Its origin and code count only for want of those."""
    has_no_id = says_no_id(fields)
    owned = list(head)
    for role in NAMING_ROLES:
        if not (role is Role.ID and has_no_id):
            owned += _references(fields, role)
    owned += _in_link_lines(node, labels)
    if node.kind is Kind.NOTE and not (has_no_id or has_id(owned)):
        owned += _opening_paper(node, labels)
    if not has_id(owned):  # `Venue: a preprint (arXiv:ID)`
        owned += (link for link in _references(fields, Role.VENUE) if link.is_id)
    for role in (Role.ORIGIN, Role.CODE):
        is_only_source = not owned
        for reference in _references(fields, role):
            if has_no_id if reference.is_id else links.is_feed(reference.address):
                continue
            if is_only_source or (reference.is_id and not has_id(owned)):
                owned.append(reference)
    return distinct(owned)


def _references(fields: _Fields, role: Role) -> list[Reference]:
    return [reference for field in fields.get(role, ()) for reference in field.references]


def has_id(references: Iterable[Reference]) -> bool:
    return any(reference.is_id for reference in references)


def says_no_id(fields: _Fields) -> bool:
    """Whether it says so, as `arXiv 号：无` does, or gives an id that has lost a digit."""
    for field in fields.get(Role.ID, ()):
        value = field.value.lower().lstrip("(（[—- ")
        if value.startswith(_NONE) or (_LIKE_AN_ID.fullmatch(value) and not field.references):
            return True
    return False


def _in_link_lines(node: Node, labels: Labels) -> list[Reference]:
    """Lines of links such as `[PDF](…) | [Code](…)`, unless they list papers."""
    lines = [child for child in node.children if _is_link_line(child, node, labels)]
    references = [reference for line in lines for reference in line.text.references]
    papers = set(ids.on_arxiv(reference.identifier for reference in references))
    if len(papers) < 2 and (papers or not len(lines) == len(node.children) > 1):
        return references
    # But in a title's own paragraph, `[Paper](…)` is its paper, whatever links follow.
    is_in_paragraph = node.kind is not Kind.HEADING and node.children[0].kind is Kind.TEXT
    return references[:1] if is_in_paragraph and references[0].link else []


def _is_link_line(line: Node, title: Node, labels: Labels) -> bool:
    """Whether it is only links, or is like `ICCV 2019. [Paper](…)` in the title's paragraph."""
    if not line.text.references or line.role or line.kind in (Kind.HEADING, Kind.ROW):
        return False
    if labels.is_bare_link(line.text):
        return True
    is_near = line.kind is Kind.TEXT and line.line <= title.line + _BYLINE_LINES
    if not is_near or title.kind not in (Kind.BULLET, Kind.LEAD):
        return False
    first = mentions(line.text, labels)[0]
    return bool(first.reference.link) and not (first.link_text or first.is_cited(labels))


def in_prose(node: Node, title: str, has_link: bool, labels: Labels) -> list[Reference]:
    """The references in its text that have its name; else the only one, if that has no name."""
    prose = _prose_mentions(node, labels)
    papers = [(line, mention) for line, mention in prose if mention.reference.is_id]
    listed = {line for line, mention in papers if line.kind is Kind.BULLET or mention.ends_title}
    if len(listed) > 1 or (has_link and not papers):
        return []  # a list of papers, whose heading may well name one of them
    prose = papers or prose
    if named := [mention.reference for _, mention in prose if same_name(mention.name, title)]:
        return distinct(named if papers else named[:1])
    if has_link or len({mention.reference.identifier for _, mention in prose}) != 1:
        return []
    line, mention = prose[0]
    is_text = line.kind is Kind.TEXT or line.role
    return [mention.reference] if is_text and not (mention.name or mention.is_cited(labels)) else []


def first_link(node: Node, labels: Labels) -> list[Reference]:
    """The first link in a text that names no paper, unless a word such as 参见 introduces it."""
    prose = [] if node.kind is Kind.NOTE else _prose_mentions(node, labels)
    references = [mention.reference for _, mention in prose]
    return [] if not prose or has_id(references) or prose[0][1].is_cited(labels) else references[:1]


def _opening_paper(note: Node, labels: Labels) -> list[Reference]:
    """The one line like `[The paper](…)` in a note's first part, such as its Introduction."""
    part = next((node for node in note.children if node.kind is Kind.HEADING), None)
    if not part or part.role not in (Role.OTHER, Role.SUMMARY):
        return []
    lines = [line for line in part.walk() if line.text.ids and labels.is_bare_link(line.text)]
    if len(lines) != 1 or lines[0] not in part.children:
        return []
    return [paper for paper in lines[0].text.references[:1] if paper.is_id and paper.link]


def own_paper(
    note: Node, titles: list[str], owned: list[Reference], labels: Labels
) -> NoteMention | None:
    """In a note about one thing, the paper that has its name; else the only one in its text,
    if that has no other name and the note is not on a post."""
    papers: list[NoteMention] = []
    for top in note.children:
        for node in top.walk() if top.role is not Role.OTHER and top.has_links else ():
            text = node.after_label if is_common_label(node.label) else node.text
            if not (node.label and labels.words_of("citing").search(node.label)):
                papers += (named for named in mentions(text, labels) if named.reference.is_id)
    for paper in papers:
        if any(same_name(paper.name, title) for title in titles) and not paper.is_cited(labels):
            return paper
    # A DOI beside an arXiv id is mostly the same paper's.
    papers = [paper for paper in papers if ids.on_arxiv([paper.reference.identifier])] or papers
    is_post = any(links.split(link.address)[0] != "github.com" for link in owned)
    if is_post or len({paper.reference.identifier for paper in papers}) != 1:
        return None
    is_other = labels.is_worded(papers[0].name) or papers[0].is_cited(labels)
    return None if is_other else papers[0]


def _prose_mentions(node: Node, labels: Labels) -> list[tuple[Node, NoteMention]]:
    """Those in its first six lines of prose, each with its line."""
    prose: list[tuple[Node, NoteMention]] = []
    for child in islice(filter(_is_prose, node.children[:20]), 6):
        for line in child.walk() if child.text.is_empty else [child]:
            prose += ((child, mention) for mention in mentions(line.text, labels))
    return prose


def _is_prose(node: Node) -> bool:
    return node.role in _PROSE_ROLES if node.role else node.kind in (Kind.TEXT, Kind.BULLET)
