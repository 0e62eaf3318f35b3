"""What a brief refers to: files, other evenings, and its own increments and flags by number."""

from __future__ import annotations

import re
from collections.abc import Iterator

from e1tui.check.findings import Finding, error, warning
from e1tui.kb.briefs.model import BriefEntry, BriefFlag, BriefIncrement, BriefLine, ParsedBrief
from e1tui.messages import later, tr
from e1tui.text import dates, lists
from e1tui.text.excerpts import PHRASE

_DATED_BRIEF = re.compile(r"[0-9][-0-9/年月日: ]{2,24}的?(?:简报|棒|brief)")  # `9-15 22:00 棒`
_IN_PATH = r"[^\s()\[\]<>,;:、。·+|\"'`=→]"
_PATH = re.compile(rf"(?<!{_IN_PATH})(?!//){_IN_PATH}{{1,300}}?\.(?:md|jsonl?|txt)(?![A-Za-z0-9])")
_NO_SUCH = {
    "increment": later('"{said}": the brief has no such increment'),
    "flag": later('"{said}": the brief has no such flag'),
}


def paths_in(text: str) -> list[str]:
    """The paths of the files that `text` names, without those that are part of a URL."""
    return _PATH.findall(text)


def is_of_another_evening(brief: ParsedBrief, line: BriefLine, position: int) -> bool:
    """Whether the words at a position speak of another brief. The last sign before decides."""
    if brief.says(line.unquoted.after(position, PHRASE).unbracketed()[:32], "other"):
        return True
    lead, today = line.unquoted[max(0, position - 1000) : position].kept(), brief.date
    signs = [(word.start(), False) for word in brief.words("this").find(lead)]
    signs += [(word.start(), True) for word in brief.words("other").find(lead)]
    for dated in _DATED_BRIEF.finditer(lead):
        if day := dates.first_day(dated[0], today):
            signs.append((dated.start(), day.date != today))
    return max(signs, default=(0, False))[1]


def reference(brief: ParsedBrief) -> Iterator[Finding]:
    """A numbered increment or flag that is referred to exists, and is about what is said."""
    for kind, entries in brief.entries.items():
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


def _references(brief: ParsedBrief, kind: str) -> Iterator[tuple[BriefLine, re.Match[str]]]:
    """The references to this brief. Sources and carried flags have other files' numbers."""
    for line in brief.lines:
        is_carried = isinstance(line.entry, BriefFlag) and line.entry.carried
        is_remark = line.role == "sources" and not line.row
        if line.field in ("title", "source") or is_carried or is_remark:
            continue
        for cited in line.unquoted.find(rf"{brief.pattern(kind)} ?({lists.CIRCLED})"):
            if not _is_foreign(brief, line, cited.start()):
                yield line, cited


def _is_foreign(brief: ParsedBrief, line: BriefLine, position: int) -> bool:
    """Whether the number at a position is one of another file or evening."""
    lead = line.unquoted.before(position, PHRASE)
    names_file = lead.search(r"\.md|简报|brief") and not brief.says(lead, "this")
    return bool(names_file) or is_of_another_evening(brief, line, position)


def _credited_paper(
    brief: ParsedBrief, line: BriefLine, cited: re.Match[str], entry: BriefEntry
) -> Iterator[Finding]:
    """The paper beside a reference is the entry's."""
    lead = line.unquoted.before(cited.start(), PHRASE)[-12:]
    rest = line.unquoted.after(cited.end(), PHRASE)[:12]
    paper = line.paper_at(cited.start())
    if paper is None or brief.says(rest, "adjacent", "indirect") or brief.says(lead, "indirect"):
        return
    named = entry.ids_in()
    # A flag may name its paper by title alone.
    if paper not in named and (named or isinstance(entry, BriefIncrement)):
        message = later('{id} is credited to "{said}" (line {line}), which never names it')
        yield error(tr(message, id=paper, said=cited[0], line=entry.line), line.number)
