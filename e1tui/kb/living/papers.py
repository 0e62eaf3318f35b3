"""Lists with a heading for each paper, where that heading is an entry and no section."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from e1tui.kb.living.model import Body, Entry, Section, SectionRole
from e1tui.kb.living.sections import name_of
from e1tui.text import ids
from e1tui.text.names import COINED, key_of
from e1tui.text.words import Words, word_list

_WORD = re.compile(r"[^\W\d_][A-Za-z'’-]+|[\u3400-\u9fff]{2}")
_LABEL = re.compile(r"\W*([^:：]{1,24}?)\W*[:：](?!/)")
_BYLINE = re.compile(r".* et al\b.*|(?:[A-Z][\w.'’*-]*+ ?){2,4}(?:, (?:and )?[A-Z][^,]{2,30})+.*")


class _UnderHeading:
    """What stands under a heading, down to the next one of its level."""

    def __init__(self, section: Section, clauses: Sequence[Entry], words: Words) -> None:
        own = [one for one in clauses if one.passage.line == section.line]
        self._name = name_of(section.heading)
        self._fields = word_list(words["entry_fields"], words["paper_fields"])
        self._links = word_list(words["entry_links"])
        self.has_id = any(one.ids for one in own)
        below = [one for one in clauses[len(own) :] if one.status != "mentioned" or one.title]
        fields = [one for one in below if self._is_field(one)]
        self.is_described = bool(fields) or any(one.ids or one.urls for one in own)
        self.is_named = bool(
            len(_WORD.findall(self._name)) > 2
            or re.search(rf"^[\W\d]*{COINED}$|\w[:：] ?\w", section.heading)
        )
        lines = {one.line for one in fields}
        self.listed = sum(
            bool(one.title and (one.ids or one.urls)) and one.line not in lines for one in below
        )
        labels = [found[1] for one in fields if (found := _LABEL.match(one.text))]
        # Fields that repeat, or give several papers, are those of a category's entries.
        papers = {own for one in fields for own in one.ids if ids.kind(own) == "arxiv"}
        self.listed += 4 * (len(papers) > 2 or len(labels) > len(set(labels)) + 1)
        # Beside a field of its own, a few further links are a talk or a write-up.
        self.lists_works = self.listed > (3 if labels else 0) or (len(papers) > 1 and not labels)

    def _is_field(self, clause: Entry) -> bool:
        """Whether it is a labelled fact, a byline, a bare link, or the heading's title again."""
        if (label := _LABEL.match(clause.text)) and self._fields.fullmatch(label[1]):
            return True
        if not (clause.ids or clause.urls):
            return False
        is_bare = not _WORD.search(self._links.removed(re.sub(r"http\S+", "", clause.title)))
        is_title = len(self._name) > 8 and key_of(clause.title) == key_of(self._name)
        is_short = len(_WORD.findall(re.sub(r"http\S+", "", clause.text))) < 9
        return (
            (is_bare and is_short)
            or is_title
            or bool(_BYLINE.fullmatch(clause.title) and ":" not in clause.title)
        )


def find(sections: Sequence[Section], body: Body, words: Words) -> dict[int, int]:
    """The line of each heading that is a paper, with the last line of the text under it."""
    clauses: list[list[Entry]] = [[] for _ in sections]
    for clause in body.clauses:
        clauses[clause.passage.section].append(clause)
    found: dict[int, int] = {}
    # From the inside out, since a heading above papers is a category.
    for level in sorted({section.level for section in sections[1:]}, reverse=True):
        siblings: dict[tuple[str, ...], list[tuple[int, int, _UnderHeading]]] = defaultdict(list)
        for start, stop in _spans(sections, level):
            section, inner = sections[start], sections[start + 1 : stop]
            if not (section.number.startswith("§") or any(one.line in found for one in inner)):
                block = _UnderHeading(
                    section, [one for own in clauses[start:stop] for one in own], words
                )
                siblings[section.trail].append((start, stop, block))
        blocks = [block for group in siblings.values() for _, _, block in group]
        is_habit = sum(map(_is_paper, blocks)) > 1
        for group in siblings.values():
            papers = sum(_is_paper(block) for _, _, block in group)
            lists = sum(block.listed > 3 for _, _, block in group)
            is_list = is_habit and papers > lists and 3 * papers > len(group)
            for start, stop, block in group:
                is_topic = sections[start].role is SectionRole.TOPIC
                is_alike = (block.is_named + block.is_described + is_topic) > 1 and (
                    block.listed < (4 if block.is_described else 1)
                )
                if (is_list and is_alike) or (block.has_id and block.listed < 2 and level > 1):
                    found[sections[start].line] = sections[stop - 1].end
    return found


def _is_paper(block: _UnderHeading) -> bool:
    return block.is_named and block.is_described and not block.lists_works


def _spans(sections: Sequence[Section], level: int) -> Iterator[tuple[int, int]]:
    """The place of each section of a level, and the place after its last subsection."""
    starts = [at for at, section in enumerate(sections) if section.level <= level]
    for start, stop in zip(starts, [*starts[1:], len(sections)], strict=True):
        if sections[start].level == level:
            yield start, stop


def joined(heading: Entry, below: Sequence[Entry], is_marked: bool) -> list[Entry]:
    """A paper's heading with the id, the links and the status that its block gives it.

    The block's clauses follow it as running text. `is_marked`: the heading has its own marker.
    """
    stated = [one for one in below if one.status != "mentioned"]
    # What the text goes on to cite is another work.
    linking = [one for one in stated if one.ids and len(_WORD.findall(one.text)) < 30]
    first = heading if heading.ids else next(iter(linking), heading)
    own = tuple({ids.kind(one): one for one in reversed(first.ids)}.values())[::-1]
    urls = heading.urls + tuple(url for one in stated for url in one.urls)
    heading = heading._replace(ids=own, urls=tuple(dict.fromkeys(urls)))
    for one in () if is_marked else stated:
        is_own = set(one.ids) <= set(own) and len(_WORD.findall(one.text)) < 12
        if is_own and (one.status, one.adjacent) != (one.passage.status, one.passage.adjacent):
            heading = heading._replace(status=one.status, adjacent=one.adjacent)
    rest = (
        one._replace(title="", ids=tuple(each for each in one.ids if each not in own), urls=())
        if one.status != "mentioned"
        else one
        for one in below
    )
    return [heading, *rest]
