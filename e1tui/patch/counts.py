"""Counts of works in headings, in the contents and in prose. Those that were right stay right."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import PassageKind, SectionRole
from e1tui.patch.edits import Edit
from e1tui.patch.form.neighbours import in_section

_COUNT = re.compile(
    r"(?i)(?<![\w.§#-])([0-9]+)(?=\** ?(?:papers?|works?|entries|publications)\b)"
    r"|(?<![0-9A-Za-z.§第前])(?<![第前] )([0-9]+)(?=\** ?篇)"
    r"|(?:papers|paper count|entries|论文数量?|论文总数)(?:\**[:：]\** ?|-)([0-9]+)(?![.0-9])"
)
_AFTER_HEADING = re.compile(r"[(（\[]([0-9]{1,3})[)）\]]|(?<![0-9.])([0-9]+) ?[件项个条]")
_NAME = re.compile(r"[^\W\d][\w &/-]*[^\W\d]")


def raised(doc: LivingDoc, added: Mapping[int, int]) -> Iterator[Edit]:
    """`added` says how many new entries each section gets, by its place in the outline."""
    works = {one.passage.line for section in doc.outline for one in section.entries}
    for passage in doc.body.passages if added else ():
        is_heading = passage.kind is PassageKind.HEADING and not passage.is_paper
        for number in range(passage.line, passage.end + 1):
            line = doc.lines[number - 1]
            is_contents = "](#" in line and not is_heading
            if (
                passage.line in works
                and not is_heading
                and ("://" in line or len(line) > 200)
                and "badge" not in line
            ):
                continue
            found = [
                *_COUNT.finditer(line),
                *(_AFTER_HEADING.finditer(line) if is_heading or is_contents else ()),
            ]
            scope = (
                _scope(doc, line if is_contents else "", passage.section, is_heading)
                if found
                else range(0)
            )
            more = sum(added.get(place, 0) for place in scope)
            for count in found if more else ():
                start, stop = count.span(count.lastindex or 0)
                old = line[start:stop]
                if (
                    int(old) == sum(_works(doc, place) for place in scope)
                    and "](#" not in line[:start].rpartition(")")[2]
                ):
                    yield Edit(number, start, stop, str(int(old) + more))
                    # The count in a heading is a part of its anchor.
                    if is_contents and (
                        anchor := re.compile(rf"[^)]*\]\(#[^)]*(?<![0-9])({old})(?![0-9])").match(
                            line, stop + 1
                        )
                    ):
                        yield Edit(number, *anchor.span(1), str(int(old) + more))
                    break


def _scope(doc: LivingDoc, contents: str, place: int, is_heading: bool) -> range:
    """The sections that a count speaks of: one with its subsections, or all."""
    if contents:
        names = ((_NAME.search(one.heading), at) for at, one in enumerate(doc.outline))
        named = [(len(name[0]), -at) for name, at in names if name and name[0] in contents]
        if not named:
            return range(0)
        place = -max(named)[1]
    section = doc.outline[place]
    if not contents and (section.role in (SectionRole.NEWS, SectionRole.IDS)):
        return range(0)
    if (
        not contents
        and not is_heading
        and (section.level < 2 or section.role is not SectionRole.TOPIC)
        and not section.target
    ):
        return range(len(doc.outline))
    below = takewhile(lambda one: one.level > section.level, doc.outline[place + 1 :])
    return range(place, place + 1 + len([*below]))


def _works(doc: LivingDoc, place: int) -> int:
    return len(in_section(doc, place)) if doc.outline[place].target else 0
