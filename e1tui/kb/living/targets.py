"""Which sections list works, and so may be suggested for a new entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from e1tui.kb.living.matching import page_key
from e1tui.kb.living.model import Body, Entry, Passage, PassageKind, Section, SectionRole


def with_entries(sections: Sequence[Section], body: Body) -> tuple[Section, ...]:
    """The sections, each with its entries and knowing whether it may be suggested."""
    entries: list[list[Entry]] = [[] for _ in sections]
    for clause in body.clauses:
        is_name_of_section = clause.passage.kind is PassageKind.HEADING and not clause.passage.head
        is_cited = clause.ids or clause.urls
        if clause.title and (is_cited or not (is_name_of_section or _is_sentence(clause))):
            entries[clause.passage.section].append(clause)
    targets = _targets(sections, entries, body)
    return tuple(
        replace(section, target=at in targets, entries=tuple(entries[at]))
        for at, section in enumerate(sections)
    )


def _is_sentence(clause: Entry) -> bool:
    """Whether it is running text that only opens with a name, which nothing sets off."""
    is_bare = clause.stop - clause.start == len(clause.text) and clause.status == "anchored"
    is_running = len(clause.title) > 12 and clause.text[len(clause.title) :][:1] in "，,.。"
    is_loose = clause.passage.kind is PassageKind.PARAGRAPH and not clause.chain
    return is_loose and is_bare and is_running


def _targets(
    sections: Sequence[Section], entries: Sequence[Sequence[Entry]], body: Body
) -> set[int]:
    """The places in the outline of the sections that take entries. There is always one."""
    headings = [
        one for one in body.passages if one.kind is PassageKind.HEADING and not one.is_paper
    ]
    has_text = {one.section for one in body.passages if one.kind is not PassageKind.HEADING}
    # A heading such as 未锚入 makes all under it mere mentions.
    closed = {heading.section for heading in headings if heading.status == "mentioned"}
    closed |= {
        one.section for one in body.id_lists if _is_index(one, body) and not entries[one.section]
    }
    is_parent = [below.level > above.level for above, below in pairwise(sections)] + [False]
    topics = {at for at, one in enumerate(sections) if one.role is SectionRole.TOPIC} - closed
    filled = {at for at in topics if _lists_works(sections[at], entries[at], is_parent[at])}
    # A section without entries is an introduction if it stands above the first list, and
    # otherwise waits to be filled.
    first = min(filled, default=0)
    unfilled = {
        at
        for at in topics
        if not is_parent[at] and (at >= first or sections[at].number or at not in has_text)
    }
    id_lists = {at for at, one in enumerate(sections) if one.role is SectionRole.IDS}
    return (filled | unfilled) or {at for at in id_lists if entries[at]} or {max(topics)}


def _is_index(id_list: Passage, body: Body) -> bool:
    """Whether most ids of a bare list stand elsewhere in the doc too."""
    listed = [own for clause in body.clauses if clause.passage == id_list for own in clause.ids]
    return 2 * sum(len(body.ids[page_key(own)]) > 1 for own in listed) > len(listed)


def _lists_works(section: Section, entries: Sequence[Entry], is_parent: bool) -> bool:
    """Whether these are works, and not a table of contents or the links of an introduction."""
    works = [entry for entry in entries if entry.status != "mentioned"]
    listed = [entry for entry in works if entry.passage.kind in (PassageKind.ITEM, PassageKind.ROW)]
    if any(entry.passage.is_paper for entry in works):
        return True
    if section.number.startswith("§"):
        return bool(listed) or len(works) > (2 if is_parent else 0)
    if is_parent:
        has_papers = section.level > 1 and len(works) > 1 and all(entry.ids for entry in works)
        return has_papers or any(entry.ids or entry.urls for entry in listed)
    return bool(listed) or any(entry.ids for entry in works) or len(works) > 2
