"""References to increments and flags by number."""

from __future__ import annotations

import re
from collections.abc import Iterator

from e1tui.check.checked_brief import CheckedBrief, CheckedLine, Finding, error, warning
from e1tui.kb.briefs import BriefFlag, BriefIncrement
from e1tui.messages import later, tr
from e1tui.text import lists
from e1tui.text.excerpts import PHRASE

_NO_SUCH = {
    "increment": later('"{said}": the brief has no such increment'),
    "flag": later('"{said}": the brief has no such flag'),
}


def reference(brief: CheckedBrief) -> Iterator[Finding]:
    """A numbered increment or flag that is referred to exists, and is about what is said."""
    for kind, entries in brief.parsed.entries.items():
        numbered = {entry.number: entry for entry in entries}
        for line, cited in _references(brief, kind):
            entry = numbered.get(lists.number_of(cited[1]))
            if entry is None:
                # Free text may be quoted from another brief, with that brief's numbers.
                is_free = line.field or (line.role == "flags" and not line.entry)
                yield (warning if is_free else error)(
                    tr(_NO_SUCH[kind], said=cited[0]), line.number
                )
            elif line.entry is None:
                yield from _credited_paper(brief, line, cited, entry)


def _references(brief: CheckedBrief, kind: str) -> Iterator[tuple[CheckedLine, re.Match[str]]]:
    """The references to this brief. Sources and carried flags have other files' numbers."""
    for line in brief.lines:
        is_carried = isinstance(line.entry, BriefFlag) and line.entry.carried
        is_remark = line.role == "sources" and not line.row
        if line.field in ("title", "source") or is_carried or is_remark:
            continue
        for cited in line.unquoted.find(rf"{brief.pattern(kind)} ?({lists.CIRCLED})"):
            if not _is_foreign(brief, line, cited.start()):
                yield line, cited


def _is_foreign(brief: CheckedBrief, line: CheckedLine, position: int) -> bool:
    """Whether the number at a position is one of another file or evening."""
    lead = line.unquoted.before(position, PHRASE)
    names_file = lead.search(r"\.md|简报|brief") and not brief.says(lead, "this")
    return bool(names_file) or brief.is_of_another_evening(line, position)


def _credited_paper(
    brief: CheckedBrief, line: CheckedLine, cited: re.Match[str], entry: BriefIncrement | BriefFlag
) -> Iterator[Finding]:
    """The paper beside a reference is the entry's."""
    lead = line.unquoted.before(cited.start(), PHRASE)[-12:]
    rest = line.unquoted.after(cited.end(), PHRASE)[:12]
    paper = line.paper_at(cited.start())
    if paper is None or brief.says(rest, "adjacent", "indirect") or brief.says(lead, "indirect"):
        return
    named = brief.ids_of(entry)
    # A flag may name its paper by title alone.
    if paper not in named and (named or isinstance(entry, BriefIncrement)):
        message = later('{id} is credited to "{said}" (line {line}), which never names it')
        yield error(tr(message, id=paper, said=cited[0], line=entry.line), line.number)
