"""Counts of works in headings, the contents and counters. A number in a sentence is none."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Passage, PassageKind, SectionRole
from e1tui.patch.edits import Edit
from e1tui.patch.form.neighbours import in_section

_COUNTER = re.compile(
    r"(?i)(?:^|[|·/>] ?|[*]|total |- )(?:papers|paper count|entries|论文数量?|论文总数)"
    r"(?:\**[:：]\** ?|-)([0-9]+)(?=\** *(?:篇 *)?(?:$|[-|·]))"
)
# After a heading's words, and not in its number: `Memory (12)`, but not `§1.(2) Memory`.
_AFTER_HEADING = re.compile(
    r"(?i)(?:(?<![0-9.§#])[(（\[](?:共 ?)?|[—–·:：-] ?(?:共 ?)?(?=[0-9]+ ?[^\W\d]))([0-9]{1,4})"
    r"(?: ?(?:[篇件项个条]|papers?|works?|entries|publications))?(?=\W*(?:$|\]\(#))"
)
_NAME = re.compile(r"[^\W\d][\w &/-]*[^\W\d]")


def raised(doc: LivingDoc, added: Mapping[int, int]) -> Iterator[Edit]:
    """`added` says how many new entries each section gets, by its place in the outline."""
    for passage in doc.body.passages if added else ():
        is_heading = passage.kind is PassageKind.HEADING and not passage.is_paper
        for number in range(passage.line, passage.end + 1):
            line = doc.lines[number - 1]
            is_contents = "](#" in line and not is_heading
            found = [*_COUNTER.finditer(line)] if len(line) < 2000 else []
            found += _AFTER_HEADING.finditer(line) if is_heading or is_contents else ()
            if not found or _is_in_work(doc, passage):
                continue
            place = _named(doc, line) if is_contents else passage.section
            scope = _scope(doc, place, is_heading or is_contents)
            if more := sum(added.get(at, 0) for at in scope):
                old = str(sum(len(in_section(doc, at)) for at in scope if doc.outline[at].target))
                spans = {count.span(1) for count in found}
                spans = {span for span in spans if line[slice(*span)] == old}
                # The count in a heading is a part of its anchor too.
                anchor = re.search(rf"\]\(#[^)]*(?<![0-9])({old})(?![0-9])", line)
                for span in spans | (
                    {anchor.span(1)} if anchor and spans and is_contents else set()
                ):
                    yield Edit(number, *span, str(int(old) + more))


def _is_in_work(doc: LivingDoc, passage: Passage) -> bool:
    """A survey's `Papers: 30` counts no entries."""
    works = in_section(doc, passage.section) if doc.outline[passage.section].target else ()
    return any(one.is_cited and one.line <= passage.line <= one.last for one in works)


def _named(doc: LivingDoc, contents: str) -> int | None:
    """The place of the section that a line of the contents leads to."""
    names = ((_NAME.search(one.heading), at) for at, one in enumerate(doc.outline))
    named = {at: len(name[0]) for name, at in names if name and name[0] in contents}
    return max(named, key=named.__getitem__, default=None)


def _scope(doc: LivingDoc, place: int | None, is_of_heading: bool) -> range:
    """The sections that a count speaks of: one with its subsections, or all."""
    if place is None or (section := doc.outline[place]).role in (SectionRole.NEWS, SectionRole.IDS):
        return range(0)
    is_introduction = section.level < 2 or section.role is not SectionRole.TOPIC
    if is_introduction and not section.target and not is_of_heading:
        return range(len(doc.outline))
    below = takewhile(lambda one: one.level > section.level, doc.outline[place + 1 :])
    return range(place, place + 1 + len([*below]))
