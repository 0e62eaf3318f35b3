"""The headings of a doc: their numbers, their roles, and keys that outlast an edit."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from e1tui.kb.living import ledger
from e1tui.kb.living.model import Section, SectionRole
from e1tui.kb.living.sections import SectionKey, name_of
from e1tui.text import sections as numbers
from e1tui.text.blocks import Block, BlockKind
from e1tui.text.inline import Inline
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
