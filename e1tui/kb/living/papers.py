"""Lists with a heading for each paper, where that heading is an entry and no section."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from operator import attrgetter

from e1tui.kb.living.model import Body, Entry, Section, SectionRole
from e1tui.kb.living.sections import name_of
from e1tui.text import ids
from e1tui.text.names import COINED, key_of
from e1tui.text.words import Words, word_list

_WORD = re.compile(r"[^\W\d_][A-Za-z'’-]+|[\u3400-\u9fff]{2}")
_LINE = attrgetter("passage.line")
_LABEL = re.compile(r"\W*([^:：]{1,24}?)\W*[:：](?!/)")


class _UnderHeading:
    """What stands under a heading, down to the next one of its level."""

    def __init__(self, section: Section, end: int, clauses: Sequence[Entry], words: Words) -> None:
        self.section, self.end = section, end
        self._name = name_of(section.heading)
        self._fields = word_list(words["entry_fields"], words["paper_fields"])
        self._links = word_list(words["entry_links"])
        self.has_id = self.is_described = False
        self.is_named = bool(
            len(_WORD.findall(self._name)) > 2
            or re.search(rf"^[\W\d]*{COINED}$|\w[:：] ?\w", section.heading)
        )
        field_lines, work_lines, labels, papers = set(), [], [], set[str]()
        for clause in clauses:
            if clause.passage.line == section.line:
                self.has_id |= bool(clause.ids)
                self.is_described |= clause.is_cited
            elif (clause.title or clause.status != "mentioned") and self._is_field(clause):
                self.is_described = True
                field_lines.add(clause.line)
                papers.update(cited for cited in clause.ids if ids.kind(cited) == "arxiv")
                if label := _LABEL.match(clause.text):
                    labels.append(label[1])
            elif clause.title and clause.is_cited:
                work_lines.append(clause.line)
        self.listed = sum(line not in field_lines for line in work_lines)
        # Fields that repeat, or give several papers, are those of a category's entries.
        if len(papers) > 2 or len(labels) > len(set(labels)) + 1:
            self.listed += 4
        # Beside a field of its own, a few further links are a talk or a write-up.
        lists_works = self.listed > 3 if labels else self.listed > 0 or len(papers) > 1
        self.is_paper = self.is_named and self.is_described and not lists_works

    @property
    def is_like_paper(self) -> bool:
        """Whether it passes for a paper if its siblings are papers."""
        signs = self.is_named + self.is_described + (self.section.role is SectionRole.TOPIC)
        return signs > 1 and self.listed < (4 if self.is_described else 1)

    def _is_field(self, clause: Entry) -> bool:
        """Whether it is a labelled fact, a bare link, or the heading's title again."""
        if (label := _LABEL.match(clause.text)) and self._fields.fullmatch(label[1]):
            return True
        if not clause.is_cited:
            return False
        is_bare = not _WORD.search(self._links.removed(ids.without(clause.title)))
        is_short = len(_WORD.findall(ids.without(clause.text))) < 9
        is_title = len(self._name) > 8 and key_of(clause.title) == key_of(self._name)
        return (is_bare and is_short) or is_title


def find(sections: Sequence[Section], body: Body, words: Words) -> dict[int, int]:
    """The line of each heading that is a paper, with the last line of the text under it."""
    ends: dict[int, int] = {}
    # From the inside out, since a heading above papers is a category.
    for level in sorted({section.level for section in sections[1:]}, reverse=True):
        siblings: dict[tuple[str, ...], list[_UnderHeading]] = defaultdict(list)
        papers = Counter[tuple[str, ...]]()
        starts = [section for section in sections if section.level <= level]
        for section, following in zip_longest(starts, starts[1:]):
            end = following.line - 1 if following else sections[-1].end
            has_papers = any(section.line < line <= end for line in ends)
            if section.level == level and not (has_papers or section.number.startswith("§")):
                first = bisect_left(body.clauses, section.line, key=_LINE)
                clauses = body.clauses[first : bisect_right(body.clauses, end, key=_LINE)]
                block = _UnderHeading(section, end, clauses, words)
                siblings[section.trail].append(block)
                papers[section.trail] += block.is_paper
        for trail, blocks in siblings.items():
            lists = sum(block.listed > 3 for block in blocks)
            is_list = papers.total() > 1 and papers[trail] > max(lists, len(blocks) / 3)
            for block in blocks:
                is_linked = block.has_id and block.listed < 2 and level > 1
                if is_linked or (is_list and block.is_like_paper):
                    ends[block.section.line] = block.end
    return ends


def joined(heading: Entry, below: Sequence[Entry], is_marked: bool) -> list[Entry]:
    """A paper's heading with the id, the links and the status that its block gives it.

    The block's clauses follow it as running text. `is_marked`: the heading has its own marker.
    """
    given, urls = heading.ids, list(heading.urls)
    for clause in below:
        if clause.status != "mentioned":
            urls += clause.urls
            # What a longer text goes on to cite is another work.
            if not given and len(_WORD.findall(clause.text)) < 30:
                given = clause.ids
    by_kind: dict[str, str] = {}
    for identifier in given:
        by_kind.setdefault(ids.kind(identifier), identifier)
    heading = heading._replace(ids=tuple(by_kind.values()), urls=tuple(dict.fromkeys(urls)))
    rest = []
    for clause in below:
        if clause.status != "mentioned":
            cited = tuple(other for other in clause.ids if other not in heading.ids)
            context = clause.passage.status, clause.passage.adjacent
            is_field = not cited and len(_WORD.findall(clause.text)) < 12
            if is_field and not is_marked and (clause.status, clause.adjacent) != context:
                heading = heading._replace(status=clause.status, adjacent=clause.adjacent)
            clause = clause._replace(title="", ids=cited, urls=())
        rest.append(clause)
    return [heading, *rest]
