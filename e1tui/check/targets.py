"""The sections of the living doc that a brief suggests for its increments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from e1tui.check.checked_brief import CheckedBrief
from e1tui.kb.briefs import BriefIncrement
from e1tui.text import sections
from e1tui.text.excerpts import PLUS

_NO_SECTION = re.compile(r"(?i)\W*(?:无|暂无|待定|none|n/a|tbd)?\W*")


class TargetSection(NamedTuple):
    line: int
    number: str  # `§1.(3)`; empty in a doc without numbers
    name: str  # up to its first bracket
    adjacent: bool


def targets_of(brief: CheckedBrief, increment: BriefIncrement) -> Iterator[TargetSection]:
    for at, line in enumerate(brief.within(increment, "section")):
        listed = line.whole if at else line.whole[line.text.find(":") + 1 or len(line.text) :]
        # A heading may hold a `+` itself, so where there are numbers only a number begins a target.
        has_numbers = bool(sections.find(listed.unbracketed().kept()))
        for term in listed.split("(?=§)" if has_numbers else PLUS):
            number = next((one for one in sections.find(term.text) if one.start == 0), None)
            rest = term[number.stop :] if number else term
            name = (rest.text.partition("(")[0].strip() or term.text).strip(" +;,、")
            adjacent = brief.says(rest.unbracketed(), "adjacent") or bool(
                rest.search(rf"\({brief.pattern('adjacent')}")
            )
            if number or not (has_numbers or _NO_SECTION.fullmatch(name)):
                yield TargetSection(line.number, number.number if number else "", name, adjacent)
