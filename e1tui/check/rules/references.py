"""References to increments and flags by number."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import zip_longest

from e1tui.check.checked_brief import CheckedBrief, CheckedLine
from e1tui.check.finding import Finding, error, warning
from e1tui.check.names import folded, words_of
from e1tui.check.targets import targets_of
from e1tui.kb.briefs import BriefFlag, BriefIncrement
from e1tui.kb.briefs.entries import COUNTERS, NUMBER
from e1tui.messages import tr
from e1tui.text import lists, sections
from e1tui.text.excerpts import PHRASE

_LAST_CIRCLED = 50


def reference(brief: CheckedBrief) -> Iterator[Finding]:
    """A numbered increment or flag that is referred to exists, and is about what is said."""
    # A plain number is a reference only in a brief that numbers its entries so.
    heading = next((line.whole[:24] for line in brief.lines if line.field == "title"), None)
    is_plain = heading and not heading.search(lists.CIRCLED)
    number = rf"{NUMBER}|[0-9]{{1,3}}(?![0-9.]| ?[{COUNTERS}])" if is_plain else NUMBER
    for kind, entries in brief.parsed.entries.items():
        numbered = {entry.number: entry for entry in entries}
        for line, said in _references(brief, re.compile(rf"{brief.pattern(kind)} ?({number})")):
            entry = numbered.get(lists.number_of(said[1]))
            if entry is None:
                # Free text may be quoted from another brief, with that brief's numbers.
                is_free = line.field or (line.role == "flags" and not line.entry)
                report = warning if is_free else error
                yield report(_no_such(kind, said[0]), line.number)
            elif source := _source_of(line):
                if not any(source in each.text for each in brief.within(entry)):
                    message = tr(
                        '"{said}" (line {line}) does not name this source',
                        said=said[0],
                        line=entry.line,
                    )
                    yield error(message, line.number)
            elif line.entry is None:
                yield from _credited_paper(brief, line, said, entry)
    yield from _highlights(brief)


def _no_such(kind: str, said: str) -> str:
    if kind == "flag":
        return tr('"{said}": the brief has no such flag', said=said)
    return tr('"{said}": the brief has no such increment', said=said)


def _references(
    brief: CheckedBrief, pattern: re.Pattern[str]
) -> Iterator[tuple[CheckedLine, re.Match[str]]]:
    """Those to this brief. Sources, and flags that were carried over, have other files' numbers."""
    for line in brief.lines:
        is_carried = isinstance(line.entry, BriefFlag) and line.entry.carried
        is_remark = line.role == "sources" and not line.row and not _source_of(line)
        if line.field in ("title", "source") or is_carried or is_remark:
            continue
        for said in line.own.find(pattern):
            is_count = said[1][0] == "(" and lists.number_of(said[1]) <= _LAST_CIRCLED
            lead = line.own.before(said.start(), PHRASE)
            names_file = lead.search(r"\.md|简报|brief") and not brief.says(lead, "this")
            is_others = names_file or brief.is_of_another_evening(line, said.start())
            if not is_count and (_source_of(line) or not is_others):
                yield line, said


def _source_of(line: CheckedLine) -> str | None:
    """The file's name in a line of the sources such as `inbox/ana/a.md → 增量 ①`."""
    path, _, rest = line.text.partition(" ")
    path = re.sub(r"\([^()]*\)$", "", path)  # a remark on the file
    return path.rpartition("/")[2] if line.role == "sources" and rest.startswith("→ ") else None


def _credited_paper(
    brief: CheckedBrief, line: CheckedLine, said: re.Match[str], entry: BriefIncrement | BriefFlag
) -> Iterator[Finding]:
    """The paper beside a reference is the entry's, and its row names one of the entry's targets."""
    lead = line.own.before(said.start(), PHRASE)[-12:]
    rest = line.own.after(said.end(), PHRASE)[:12]
    paper = line.paper_at(said.start())
    if paper is None or brief.says(rest, "adjacent", "indirect") or brief.says(lead, "indirect"):
        return
    named = brief.ids_of(entry)
    # A flag may name its paper by title alone, unless the brief's flags do give that id.
    flagged = any(paper in brief.ids_of(flag) for flag in brief.parsed.flags)
    if paper not in named and (named or flagged or isinstance(entry, BriefIncrement)):
        message = tr(
            '{id} is credited to "{said}" (line {line}), which never names it',
            id=paper,
            said=said[0],
            line=entry.line,
        )
        yield error(message, line.number)
    elif isinstance(entry, BriefIncrement) and line.row:
        targets = {target.number for target in targets_of(brief, entry)}
        for placed, _, _ in sections.find(line.own[said.end() :].kept())[:1]:
            if any(targets) and placed not in targets:
                message = tr(
                    '{id} is placed in {section}, which "{said}" does not suggest',
                    id=paper,
                    section=placed,
                    said=said[0],
                )
                yield error(message, line.number, entry.fields["section"].line)


def _names(brief: CheckedBrief, number: int, name: str) -> bool:
    """Whether an increment's line of ids calls its works so, though its title does not."""
    entry = next(each for each in brief.parsed.increments if each.number == number)
    listed = " ".join(line.text for line in brief.within(entry, "ids"))
    return all(piece in listed for piece in name.split(" + "))


def _highlights(brief: CheckedBrief) -> Iterator[Finding]:
    """The summary's `① LMCache ② DualPath` numbers the increments as the body does."""
    titles = {each.number: set(folded(words_of(each.name))) for each in brief.parsed.increments}
    for line in brief.lines:
        if line.role == "summary" and line.own.match(brief.pattern("highlights")):
            marks = list(line.own.find(lists.CIRCLED))[:_LAST_CIRCLED]
            for mark, following in zip_longest(marks, marks[1:]):
                number, stop = lists.number_of(mark[0]), following.start() if following else None
                name = line.text[mark.end() : stop].strip()
                said = set(folded(words_of(name)))
                shares = {at: len(said & title) / (len(said) or 1) for at, title in titles.items()}
                best = max(shares, key=shares.__getitem__, default=number)
                if number not in titles:
                    yield error(_no_such("increment", mark[0]), line.number)
                elif shares[best] - shares[number] >= 0.5 and not _names(brief, number, name):
                    message = tr(
                        "what it lists as {mark} is increment {number}", mark=mark[0], number=best
                    )
                    yield error(message, line.number)
