"""The hand-off: what the next curator is told to do."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from e1tui.check.checked_brief import CheckedBrief, CheckedLine
from e1tui.check.finding import Finding, error, warning
from e1tui.check.targets import TargetSection, targets_of
from e1tui.kb.briefs import BriefFlag
from e1tui.kb.briefs.entries import NUMBER
from e1tui.messages import tr
from e1tui.text import lists, sections
from e1tui.text.excerpts import Excerpt
from e1tui.text.strings import name_key, narrow, shorten

_PRIORITY = r"(?<![A-Za-z0-9])P[0-2](?![A-Za-z0-9])"
_TERM = re.compile(r"([a-z][a-z0-9_-]*[a-z0-9]|[0-9]{4}\.[0-9]{4,5})|(?=([\u3400-\u9fff]{2}))")
_Lines = Sequence[CheckedLine]
_Clause = tuple[int, Excerpt]  # with its line


def handoff(brief: CheckedBrief) -> Iterator[Finding]:
    """Every open flag, and every target section that is not adjacent, is handed off."""
    if lines := _closing_lists(brief):
        heading = next(line.number for line in lines if line.role == "handoff")
        yield from _sections_left_out(brief, lines, heading)
        yield from _flags_left_out(brief, lines, heading)


def priority(brief: CheckedBrief) -> Iterator[Finding]:
    """The hand-off gives a flag the priority that the flag has."""
    by_flag = _clauses_by_flag(brief, _flag_clauses(brief, _closing_lists(brief)))
    flags_in = Counter(clause for clauses in by_flag.values() for clause in clauses)
    for flag, clauses in by_flag.items():
        stated = [
            (line, given)
            for line, clause in clauses
            if flags_in[line, clause] == 1 and (given := [one[0] for one in clause.find(_PRIORITY)])
        ]
        if flag.priority and stated and not any(flag.priority in given for _, given in stated):
            line, given = stated[0]
            message = tr(
                "flag {number} is {priority}, but line {line} says {said}",
                number=flag.number,
                priority=flag.priority,
                line=line,
                said=given[-1],
            )
            yield error(message, flag.line, flag.end, line)


def _closing_lists(brief: CheckedBrief) -> list[CheckedLine]:
    """The hand-off, and the other lists after the body that say what is to be done."""
    body = max((line.number for line in brief.lines if line.entry), default=0)
    found = [
        line
        for line in brief.lines
        if line.entry is None and not line.is_signature
        if line.role == "handoff" or (line.role in ("relation", "summary") and line.number > body)
    ]
    # To be listed as left unchanged is not to be handed off.
    heads = (line for line in found if line.kind != "item" and brief.says(line.own, "unchanged"))
    unchanged = {item for head in heads for item in brief.below(head)}
    found = [line for line in found if line not in unchanged]
    return found if any(line.role == "handoff" for line in found) else []


def _sections_left_out(brief: CheckedBrief, lines: _Lines, heading: int) -> Iterator[Finding]:
    # `§1.(2)/(3)` names two sections in the hand-off; elsewhere it is a sweeping remark.
    texts = (
        one.text if one.role == "handoff" else one.text.replace(")/(", "), (") for one in lines
    )
    numbers = {one.number for text in texts for one in sections.find(text)}
    letters = name_key(" ".join(line.text for line in lines))
    for increment in brief.parsed.increments:
        if brief.says(increment.remark, "adjacent"):
            continue
        for target in targets_of(brief, increment):
            if not target.adjacent and not _is_among(target, numbers, letters):
                message = tr(
                    "the hand-off (line {line}) leaves out {section}, "
                    "a target of increment {number}",
                    line=heading,
                    section=target.number or target.name,
                    number=increment.number,
                )
                yield error(message, target.line)


def _is_among(target: TargetSection, numbers: set[str], letters: str) -> bool:
    if target.number:
        return any(sections.is_within(number, target.number) for number in numbers)
    steps = map(name_key, re.split("[>›/→:]", target.name))
    return any(step and step in letters for step in steps)


def _flags_left_out(brief: CheckedBrief, lines: _Lines, heading: int) -> Iterator[Finding]:
    clauses = _flag_clauses(brief, lines)
    by_flag = _clauses_by_flag(brief, clauses)
    # `待核实：见第三节` hands off all of them.
    pointer = rf"{brief.pattern('count_flags')}.{{0,20}}(?:见|[Ss]ee |above)"
    if not by_flag and any(line.own.search(pointer) for line in lines):
        return
    taken = {clause for said in by_flag.values() for clause in said}
    strays = [one for one in clauses if one not in taken and one[1].search(rf"\({_PRIORITY}\)")]
    last = max((line for line, _ in (*taken, *strays)), default=heading)
    for flag in brief.parsed.flags:
        if flag.closed or flag in by_flag:
            continue
        # The hand-off may word it after its problem or its action.
        terms = _terms(brief, f"{flag.text} {flag.action}")
        if worded := next((one for one in strays if _terms(brief, one[1].kept()) & terms), None):
            strays.remove(worded)
        else:
            message = tr(
                'the hand-off (line {line}) leaves out {priority} flag {number}, "{title}"'
                if flag.priority
                else 'the hand-off (line {line}) leaves out flag {number}, "{title}"',
                line=last,
                priority=flag.priority,
                number=flag.number,
                title=shorten(flag.title, 60),
            )
            yield error(message, flag.line, last)
    for line, clause in strays:
        said = shorten(clause.kept("…"), 60)
        yield warning(tr('"{said}" is handed off, but is no flag', said=said), line)


def _flag_clauses(brief: CheckedBrief, lines: _Lines) -> list[_Clause]:
    """The clauses of the lines that name flags or priorities, and of the lists under them."""
    titles = {narrow(flag.title) for flag in brief.parsed.flags}
    under: set[CheckedLine] = set()
    clauses = []
    for line in lines:
        if line.role == "summary":
            continue  # a summary only counts them
        is_named = brief.says(line.own, "flag", "count_flags") or line.own.search(_PRIORITY)
        under.update(brief.below(line) if is_named else ())
        if is_named or line in under or any(title in line.text for title in titles):
            clauses += [(line.number, clause) for clause in line.own.split("[;。]")]
    return clauses


def _clauses_by_flag(brief: CheckedBrief, clauses: list[_Clause]) -> dict[BriefFlag, list[_Clause]]:
    """The clauses that speak of each flag: by its number, its title, or words that only it has."""
    flags = brief.parsed.flags
    terms = {flag: _terms(brief, flag.title) for flag in flags}
    uses = Counter(term for found in terms.values() for term in found)
    owners = {term: flag for flag, found in terms.items() for term in found if uses[term] == 1}
    titles = {flag: narrow(flag.title) for flag in flags}
    numbered = {flag.number: flag for flag in flags}
    by_flag: dict[BriefFlag, list[_Clause]] = {}
    for line, clause in clauses:
        named = {numbered[at] for at in _cited(brief, clause) if at in numbered}
        if not named and clause.skipped:
            named = {flag for flag, title in titles.items() if title in clause.text}
        shared = Counter[BriefFlag]()
        # Beside a flag that is quoted whole, only the brief's own words can name another.
        for term in _terms(brief, clause.kept() if named else clause.text) & owners.keys():
            shared[owners[term]] += 2 if term.isascii() else 1
        for flag in named | {flag for flag, weight in shared.items() if weight >= 2}:
            by_flag.setdefault(flag, []).append((line, clause))
    return by_flag


def _cited(brief: CheckedBrief, clause: Excerpt) -> Iterator[int]:
    """The numbers in `待核实 ①`, `待核实：①、③` and `flags ①-④`, or `flag 2`."""
    label = rf"{brief.pattern('flag', 'count_flags')}(?:项目)?:? ?"
    for run in clause.find(rf"{label}((?:(?:{NUMBER})[ 、,/~–-]{{0,2}})+)"):
        for first, last in re.findall(rf"({NUMBER})(?:[~–-]({NUMBER}))?", run[1]):
            yield from range(lists.number_of(first), lists.number_of(last or first) + 1)
    for one in clause.find(rf"{brief.pattern('flag')} #?([0-9]{{1,2}})(?=[:(,]| \(|$)"):
        yield int(one[1])


def _terms(brief: CheckedBrief, text: str) -> set[str]:
    """Its words, and its pairs of Han characters, without those that any flag might have."""
    found = _TERM.findall(brief.words("count_flags", "carried").removed(text))
    return {word or pair for word, pair in found} - {"p0", "p1", "p2", *brief.words("common").words}
