"""The hand-off: what the next curator is told to do."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from e1tui.check.findings import Finding, error, warning
from e1tui.kb.briefs.model import BriefFlag, BriefIncrement, BriefLine, ParsedBrief
from e1tui.kb.briefs.parser import NUMBER
from e1tui.messages import tr
from e1tui.text import ids, lists, sections
from e1tui.text.excerpts import PLUS, Excerpt
from e1tui.text.strings import name_key, narrow, shorten
from e1tui.text.terms import terms_of

_PRIORITY = r"(?<![A-Za-z0-9])P[0-2](?![A-Za-z0-9])"
_NO_SECTION = ("", "无", "暂无", "待定", "none", "na", "tbd")


class TargetSection(NamedTuple):
    """A section of the living doc that the brief suggests for an increment."""

    line: int
    number: str  # `§1.(3)`; empty in a doc without numbers
    name: str  # up to its first bracket
    adjacent: bool


def targets_of(brief: ParsedBrief, increment: BriefIncrement) -> Iterator[TargetSection]:
    for line in increment.lines_of("section"):
        listed = line.whole
        if line.number == increment.fields["section"].line:
            listed = listed[len(increment.fields["section"].label) :]
        # A heading may hold a `+`, so where there are numbers only a number begins a target.
        has_numbers = bool(sections.find(listed.unbracketed().kept()))
        for term in listed.split("(?=§)" if has_numbers else PLUS):
            references = sections.find(term.text)
            number, rest = "", term
            if references and references[0].start == 0:
                number, rest = references[0].number, term[references[0].stop :]
            name = (rest.text.partition("(")[0].strip() or term.text).strip(" +;,、")
            is_marked = rest.search(rf"\({brief.pattern('adjacent')}")
            adjacent = bool(is_marked) or brief.says(rest.unbracketed(), "adjacent")
            if number or not (has_numbers or name_key(name) in _NO_SECTION):
                yield TargetSection(line.number, number, name, adjacent)


def handoff(brief: ParsedBrief) -> Iterator[Finding]:
    """Every open flag, and every target section that is not adjacent, is handed off."""
    if lines := _closing_lists(brief):
        heading = next(line.number for line in lines if line.role == "handoff")
        yield from _sections_left_out(brief, lines, heading)
        yield from _flags_left_out(brief, lines, heading)


def priority(brief: ParsedBrief) -> Iterator[Finding]:
    """The hand-off gives a flag the priority that the flag has."""
    given: dict[BriefFlag, dict[str, int]] = {}  # each priority with its line
    for line, clause, flags in _handed_off(brief, _closing_lists(brief)):
        for stated in clause.find(_PRIORITY) if len(flags) == 1 else ():
            given.setdefault(next(iter(flags)), {}).setdefault(stated[0], line)
    for flag, lines in given.items():
        if flag.priority and flag.priority not in lines:
            other, line = next(iter(lines.items()))
            values = {"number": flag.number, "priority": flag.priority, "line": line, "said": other}
            message = tr("flag {number} is {priority}, but line {line} says {said}", **values)
            yield error(message, flag.line, flag.end, line)


def _closing_lists(brief: ParsedBrief) -> list[BriefLine]:
    """The hand-off, and the other lists after the body that say what is to be done."""
    body_end = max((line.number for line in brief.lines if line.entry), default=0)
    closing = []
    for line in brief.lines:
        is_after_body = line.role in ("relation", "summary") and line.number > body_end
        if (line.role == "handoff" or is_after_body) and not (line.is_signature or line.entry):
            closing.append(line)
    return closing if any(line.role == "handoff" for line in closing) else []


def _sections_left_out(
    brief: ParsedBrief, lines: Sequence[BriefLine], heading: int
) -> Iterator[Finding]:
    numbers = set()
    for line in lines:
        # `§1.(2)/(3)` names two sections in the hand-off; elsewhere it is a sweeping remark.
        text = line.text if line.role == "handoff" else line.text.replace(")/(", "), (")
        numbers |= {reference.number for reference in sections.find(text)}
    letters = name_key(" ".join(line.text for line in lines))
    for increment in brief.increments:
        for target in targets_of(brief, increment):
            if target.number:
                is_named = any(sections.is_within(number, target.number) for number in numbers)
            else:
                steps = map(name_key, re.split("[>›/→:]", target.name))
                is_named = any(step and step in letters for step in steps)
            if not (is_named or target.adjacent or brief.says(increment.remark, "adjacent")):
                message = tr(
                    "the hand-off (line {line}) leaves out {section}, "
                    "a target of increment {number}",
                    line=heading,
                    section=target.number or target.name,
                    number=increment.number,
                )
                yield error(message, target.line)


def _flags_left_out(
    brief: ParsedBrief, lines: Sequence[BriefLine], heading: int
) -> Iterator[Finding]:
    named, last, finding = set[BriefFlag](), heading, error
    for number, clause, flags in _handed_off(brief, lines):
        if flags:
            named, last = named | flags, number
        elif clause.search(rf"\({_PRIORITY}\)"):
            finding = warning  # it may be the missing flag, in other words
    pointer = rf"{brief.pattern('count_flags')}.{{0,20}}(?:见|[Ss]ee |above)"
    if not named and any(line.unquoted.search(pointer) for line in lines):
        return  # `待核实：见第三节` hands off all of them
    for flag in brief.flags:
        if flag.closed or flag in named:
            continue
        message = tr(
            'the hand-off (line {line}) leaves out {priority} flag {number}, "{title}"'
            if flag.priority
            else 'the hand-off (line {line}) leaves out flag {number}, "{title}"',
            line=last,
            priority=flag.priority,
            number=flag.number,
            title=shorten(flag.title, 60),
        )
        yield finding(message, flag.line, last)


def _handed_off(
    brief: ParsedBrief, lines: Sequence[BriefLine]
) -> Iterator[tuple[int, Excerpt, set[BriefFlag]]]:
    """Each clause with its line, and the flags whose number, title or telling words it has."""
    titles, numbered, owners = {}, {}, {}  # a term that several titles have has no owner
    for flag in brief.flags:
        titles[flag], numbered[flag.number] = narrow(flag.title), flag
        for term in _terms(brief, flag.title):
            owners[term] = None if term in owners else flag
    for line in _lines_on_flags(brief, lines, set(titles.values())):
        for clause in line.unquoted.split("[;。]"):
            named = {numbered[number] for number in _cited(brief, clause) if number in numbered}
            if not named and clause.skipped:
                named = {flag for flag, title in titles.items() if title in clause.text}
            shared = Counter[BriefFlag]()
            # Beside a flag that is quoted whole, only the brief's own words can name another.
            for term in _terms(brief, clause.kept() if named else clause.text):
                if owner := owners.get(term):
                    shared[owner] += 2 if term.isascii() else 1
            named |= {flag for flag, weight in shared.items() if weight >= 2}
            yield line.number, clause, named


def _lines_on_flags(
    brief: ParsedBrief, lines: Sequence[BriefLine], titles: set[str]
) -> Iterator[BriefLine]:
    """The lines that name flags or priorities, and the lists under them."""
    under: set[BriefLine] = set()
    for line in lines:
        if line.role == "summary":
            continue  # a summary only counts them
        if brief.says(line.unquoted, "flag", "count_flags") or line.unquoted.search(_PRIORITY):
            under.update([line, *brief.below(line)])
        if line in under or any(title in line.text for title in titles):
            yield line


def _cited(brief: ParsedBrief, clause: Excerpt) -> Iterator[int]:
    """The numbers in `待核实 ①`, `待核实：①、③` and `flags ①-④`."""
    label = rf"{brief.pattern('flag', 'count_flags')}(?:项目)?:? ?"
    for run in clause.find(rf"{label}((?:(?:{NUMBER})[ 、,/~–-]{{0,2}})+)"):
        for first, last in re.findall(rf"({NUMBER})(?:[~–-]({NUMBER}))?", run[1]):
            yield from range(lists.number_of(first), lists.number_of(last or first) + 1)


def _terms(brief: ParsedBrief, text: str) -> set[str]:
    """The terms and ids of a text, without the words that any flag might have."""
    terms = terms_of(brief.words("count_flags", "carried", "common").removed(text))
    return terms.union(ids.find_ids(text)) - {"p0", "p1", "p2"}
