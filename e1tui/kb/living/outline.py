"""The headings of a doc: their numbers, their roles, and keys that outlast an edit.

Some lists have a heading for each paper. Such a heading is an entry, and no section.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from e1tui.kb.living import ledger
from e1tui.kb.living.model import Body, Entry, Section, SectionRole
from e1tui.kb.living.sections import SectionKey, name_of
from e1tui.text import ids
from e1tui.text import sections as numbers
from e1tui.text.blocks import Block, BlockKind
from e1tui.text.inline import Inline
from e1tui.text.names import COINED, key_of
from e1tui.text.spans import SpanKind
from e1tui.text.strings import one_line
from e1tui.text.words import Words, word_list

# The heading of one shift's or one version's changes: `§IX 94`, `v3.26`.
_SHIFT = re.compile(r"§ ?[IVX]+ ?[0-9]+|v[0-9]+(?:\.[0-9]+)*(?: |$|[(（])")
_ROMAN = re.compile(r"^(?:§ ?[IVX]+\.?|[IVX]+[.、]) ?")
_ANCHOR = re.compile(r"\{#[\w-]+\}\s*$")
_HTML_HEADING = re.compile(r"(?i)<h([1-6])\b[^<>]*>((?:(?!</?h[1-6]).){0,2000}+)</h[1-6]>", re.S)
_UNMARKED_HEADING = re.compile(
    rf"(?:\*\*)?{numbers.NUMBER}\.? ?[^+。；|：]{{1,80}}|\*\*\([0-9a-z]+\) [^*]{{1,80}}\*\*"
)
_PARTS = re.compile(r"[与和及、/&·:,+|—]| - |\band\b")
# Of two roles in one heading the earlier wins: 共识与争议 holds disputes.
_ROLE_WORDS = {
    SectionRole.DISPUTE: "dispute_sections",
    SectionRole.QUESTION: "question_sections",
    SectionRole.NEWS: "news_sections",
    SectionRole.AGREEMENT: "agreement_sections",
    SectionRole.TREND: "trend_sections",
    SectionRole.IDS: "id_sections",
    SectionRole.ABOUT: "about_sections",
    SectionRole.OVERVIEW: "overview_sections",
}
# These roles need every part of a heading to name them, and subsections do not inherit them.
_WEAK_ROLES = (SectionRole.IDS, SectionRole.ABOUT, SectionRole.OVERVIEW)
_WORD = re.compile(r"[^\W\d_][A-Za-z'’-]+|[\u3400-\u9fff]{2}")
_LINE = attrgetter("passage.line")
_LABEL = re.compile(r"\W*([^:：]{1,24}?)\W*[:：](?!/)")


class DocHeading(NamedTuple):
    line: int
    level: int
    text: str


def find_headings(blocks: Sequence[Block]) -> Iterator[DocHeading]:
    """Markdown and HTML headings, and lines such as `§1.(3) KV Cache` that serve as one."""
    last = DocHeading(0, 1, "")
    for block in blocks:
        if block.kind is BlockKind.HEADING:
            yield (last := DocHeading(block.line, block.level, _plain(block.heading[:2000])))
        elif block.kind in (BlockKind.HTML, BlockKind.PARAGRAPH):
            for number, line in enumerate(block.source.split("\n"), block.line):
                if _UNMARKED_HEADING.fullmatch(line.strip()):
                    yield DocHeading(number, _level(text := _plain(line), last), text)
            if block.source.startswith("<!--"):
                continue
            number, done = block.line, 0
            for tag in _HTML_HEADING.finditer(block.source):
                number += block.source.count("\n", done, done := tag.start())
                yield (last := DocHeading(number, int(tag[1]), _plain(tag[2])))


def _level(text: str, last: DocHeading) -> int:
    """The level of a heading without marks, by its number and that of the last with marks."""
    if text[0] == "(":
        return last.level + 3
    depth = len(numbers.steps(numbers.split_heading(text)[0]))
    last_depth = len(numbers.steps(numbers.split_heading(last.text)[0]))
    return max(last.level + depth - last_depth, 1)


def _plain(source: str) -> str:
    """A heading's text, without an anchor or a link back to the top at its end."""
    inline = Inline(_ANCHOR.sub("", source))
    text = ""
    for link in inline.of(SpanKind.LINK)[-1:]:
        if link.target.startswith("#") and not inline.source[link.stop :].strip(" )）"):
            text = inline.plain(0, link.start, code_marks=False).rstrip(" (（")
    return one_line(text or inline.plain(code_marks=False))


def outline(
    headings: Sequence[DocHeading], lines: Sequence[str], name: str, words: Words
) -> list[Section]:
    """The text above the first heading, called `name`, then a section for each heading."""
    headings = sorted({heading.line: heading for heading in headings}.values())
    ends = [heading.line - 1 for heading in headings] + [len(lines)]
    sections = [Section("", name, 1, ends[0], 0)]
    # The one heading above all others is the doc's title, whatever it says.
    has_title = all(heading.level > headings[0].level for heading in headings[1:])
    above: list[Section] = []
    names = Counter(name_of(heading.text) for heading in headings)
    seen: Counter[str] = Counter()
    for (line, level, text), end in zip(headings, ends[1:], strict=True):
        while above and above[-1].level >= level:
            above.pop()
        number, rest = numbers.split_heading(text)
        role = SectionRole.TOPIC if has_title and level == 1 else _role_by_name(text, words)
        if number.startswith("(") and above and above[-1].number:
            number = numbers.inside(above[-1].number, number)
            text = number + rest
        if role in (SectionRole.TOPIC, SectionRole.OVERVIEW) and above:
            role = above[-1].role if _passes_role_on(above[-1], number) else role
        if role is SectionRole.TOPIC and number.startswith("§"):
            role = _role_by_number(number, lines[line:end])
        trail = tuple(section.heading for section in above)
        path = " › ".join([*map(name_of, trail[has_title:]), name_of(text)])
        seen[path] += 1
        turn = f"{seen[path]}+" if names[name_of(text)] > 1 else str(seen[path])
        key = str(SectionKey(path, number, turn))
        above.append(Section(key, text, line, end, level, number, trail, role=role))
        sections.append(above[-1])
    return sections


def _passes_role_on(parent: Section, number: str) -> bool:
    """Whether the subsection with this number has the role of its parent."""
    if parent.role is SectionRole.NEWS and _SHIFT.match(parent.heading):
        return not number.startswith("§")
    return parent.role not in (SectionRole.TOPIC, *_WEAK_ROLES)


def _role_by_name(heading: str, words: Words) -> SectionRole:
    if _SHIFT.match(heading):
        return SectionRole.NEWS
    qualifiers = word_list(words["section_qualifiers"])
    parts = _PARTS.split(name_of(_ROMAN.sub("", heading)))
    spellings = [(part.strip(), " ".join(qualifiers.removed(part).split())) for part in parts]
    spellings = [both for both in spellings if all(both)] or spellings
    for role, name in _ROLE_WORDS.items():
        listed = word_list(words[name])
        is_listed = [any(map(listed.fullmatch, both)) for both in spellings]
        if all(is_listed) if role in _WEAK_ROLES else any(is_listed):
            return role
    return SectionRole.ABOUT if parts[0].startswith("contributing ") else SectionRole.TOPIC


def _role_by_number(number: str, lines: Sequence[str]) -> SectionRole:
    """In the house style §0 is the overview, and §3 to §5 are ledgers if they number items."""
    chapter = numbers.steps(number)[0]
    if chapter in ("3", "4", "5"):
        return ledger.role_of(lines)
    return SectionRole.OVERVIEW if chapter == "0" else SectionRole.TOPIC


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


def find_papers(sections: Sequence[Section], body: Body, words: Words) -> dict[int, int]:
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


def with_block(heading: Entry, below: Sequence[Entry], is_marked: bool) -> list[Entry]:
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
