"""References to increments and flags by number."""

from __future__ import annotations

import re
from collections.abc import Iterator

from e1tui.check.checked_brief import CheckedBrief, CheckedLine, Finding, error, warning
from e1tui.kb.briefs import BriefFlag, BriefIncrement
from e1tui.kb.briefs.entries import COUNTERS, NUMBER, last_brackets
from e1tui.messages import later, tr
from e1tui.text import lists, sections
from e1tui.text.excerpts import PHRASE

_LAST_CIRCLED = 50
_NO_SUCH = {
    "increment": later('"{said}": the brief has no such increment'),
    "flag": later('"{said}": the brief has no such flag'),
}


def reference(brief: CheckedBrief) -> Iterator[Finding]:
    """A numbered increment or flag that is referred to exists, and is about what is said."""
    # A plain number is a reference only in a brief that numbers its entries so.
    heading = next((line.whole[:24] for line in brief.lines if line.field == "title"), None)
    is_plain = heading and not heading.search(lists.CIRCLED)
    number = rf"{NUMBER}|[0-9]{{1,3}}(?![0-9.]| ?[{COUNTERS}])" if is_plain else NUMBER
    flagged = {paper for flag in brief.parsed.flags for paper in brief.ids_of(flag)}
    for kind, entries in brief.parsed.entries.items():
        numbered = {entry.number: entry for entry in entries}
        for line, cited in _references(brief, re.compile(rf"{brief.pattern(kind)} ?({number})")):
            entry = numbered.get(lists.number_of(cited[1]))
            if entry is None:
                # Free text may be quoted from another brief, with that brief's numbers.
                is_free = line.field or (line.role == "flags" and not line.entry)
                yield (warning if is_free else error)(
                    tr(_NO_SUCH[kind], said=cited[0]), line.number
                )
            elif source := _source_of(line):
                if not any(source in entry_line.text for entry_line in brief.within(entry)):
                    values = {"said": cited[0], "line": entry.line}
                    message = tr('"{said}" (line {line}) does not name this source', **values)
                    yield error(message, line.number)
            elif line.entry is None:
                yield from _credited_paper(brief, line, cited, entry, flagged)


def _references(
    brief: CheckedBrief, pattern: re.Pattern[str]
) -> Iterator[tuple[CheckedLine, re.Match[str]]]:
    """The references to this brief. Sources and carried flags have other files' numbers."""
    for line in brief.lines:
        source = _source_of(line)
        is_carried = isinstance(line.entry, BriefFlag) and line.entry.carried
        is_remark = line.role == "sources" and not line.row and not source
        if line.field in ("title", "source") or is_carried or is_remark:
            continue
        for cited in line.unquoted.find(pattern):
            is_count = cited[1][0] == "(" and lists.number_of(cited[1]) <= _LAST_CIRCLED
            if not is_count and (source or not _is_foreign(brief, line, cited.start())):
                yield line, cited


def _is_foreign(brief: CheckedBrief, line: CheckedLine, position: int) -> bool:
    """Whether the number at a position is one of another file or evening."""
    lead = line.unquoted.before(position, PHRASE)
    names_file = lead.search(r"\.md|简报|brief") and not brief.says(lead, "this")
    return bool(names_file) or brief.is_of_another_evening(line, position)


def _source_of(line: CheckedLine) -> str | None:
    """The file's name in a line of the sources such as `inbox/ana/a.md → 增量 ①`."""
    path, _, rest = line.text.partition(" ")
    is_source = line.role == "sources" and rest.startswith("→ ")
    return last_brackets(path)[0].rpartition("/")[2] if is_source else None


def _credited_paper(
    brief: CheckedBrief,
    line: CheckedLine,
    cited: re.Match[str],
    entry: BriefIncrement | BriefFlag,
    flagged: set[str],
) -> Iterator[Finding]:
    """The paper beside a reference is the entry's, and its row names one of the entry's targets."""
    lead = line.unquoted.before(cited.start(), PHRASE)[-12:]
    rest = line.unquoted.after(cited.end(), PHRASE)[:12]
    paper = line.paper_at(cited.start())
    if paper is None or brief.says(rest, "adjacent", "indirect") or brief.says(lead, "indirect"):
        return
    named, values = brief.ids_of(entry), {"id": paper, "said": cited[0]}
    # A flag may name its paper by title alone, unless the brief's flags do give that id.
    if paper not in named and (named or paper in flagged or isinstance(entry, BriefIncrement)):
        message = tr(
            '{id} is credited to "{said}" (line {line}), which never names it',
            line=entry.line,
            **values,
        )
        yield error(message, line.number)
    elif isinstance(entry, BriefIncrement) and line.row:
        targets = {target.number for target in brief.targets_of(entry)}
        placed = sections.find(line.unquoted[cited.end() :].kept())
        if placed and any(targets) and placed[0].number not in targets:
            values["section"] = placed[0].number
            message = tr('{id} is placed in {section}, which "{said}" does not suggest', **values)
            yield error(message, line.number, entry.fields["section"].line)
