"""What a brief says of a paper's status in the living doc."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from e1tui.check.checked_brief import CheckedBrief, IdOccurrence
from e1tui.check.paths import paths_in
from e1tui.kb.briefs import BriefIncrement
from e1tui.kb.briefs.parser import VERSION
from e1tui.messages import later
from e1tui.text.excerpts import CLAUSE, SENTENCE

# `entered` is "已锚入预备级": an entry of the doc, which either other word may describe.
StatedStatus = Literal["new", "unanchored", "anchored", "provisional", "entered"]
WORDING = {
    "new": later("NET-new"),
    "unanchored": later("not anchored"),
    "anchored": later("anchored"),
    "provisional": later("provisional"),
    "entered": later("provisional"),
}
_STATUS_WORDS = ("new", "anchored", "not_anchored", "provisional")


def stated_statuses(brief: CheckedBrief) -> dict[tuple[str, StatedStatus], list[int]]:
    """The lines on which each paper is given each status."""
    lines: dict[tuple[str, StatedStatus], list[int]] = defaultdict(list)
    for line in brief.lines:
        if line.occurrences and brief.says(line.own, *_STATUS_WORDS):
            for one in line.occurrences:
                if status := _said_of(brief, one):
                    lines[one.id, status].append(line.number)
    for increment in brief.parsed.increments:
        for identifier, number in _called_new(brief, increment):
            lines[identifier, "new"].append(number)
    return lines


def _said_of(brief: CheckedBrief, one: IdOccurrence) -> StatedStatus | None:
    """The status that an id's row or clause gives it."""
    line, own, start, stop = one.line, one.line.own, one.start, one.stop
    if line.field in ("title", "points", "source", "section") or own.skips(start):
        return None
    if line.row:
        said = own[stop:].kept().replace(line.row.title, "", 1) if line.row.id == one.id else ""
        return _status(brief, said, is_proposal=line.role == "sources")
    # In `a name (arXiv:ID)` the clause is the one around the brackets.
    around = own.bracket(start)
    if around and around[0] == start and len(line.ids_between(*around)) == 1:
        start, stop = around[0] - 1, around[1] + 1
    ends = rf"{CLAUSE}|,(?![0-9])|·"
    clause = own[own.before(start, ends).start : own.after(stop, ends).stop]
    if len(set(line.ids_between(clause.start, clause.stop))) > 1:
        return None
    is_proposal = line.role in ("sources", "handoff", "flags") or (
        line.field != "ids" and line.entry is not None
    )
    status = _status(brief, clause.kept(), is_proposal)
    if status is None and _is_in_anchored_list(brief, one, start):
        status = "entered" if brief.says(own[start : clause.stop], "provisional") else "anchored"
    return None if status is None or brief.is_of_another_evening(line, one.start) else status


def _is_in_anchored_list(brief: CheckedBrief, one: IdOccurrence, start: int) -> bool:
    """`v3.34 已锚入 A、B、C` holds for each of them."""
    lead = one.line.own.before(start, SENTENCE)
    opening = lead.match(rf" ?{VERSION} (?:already |has )?{brief.pattern('anchored')}")
    return bool(opening and not lead[opening.end() + 1 :].unbracketed().search("[,:—]"))


def _status(brief: CheckedBrief, said: str, is_proposal: bool) -> StatedStatus | None:
    """Where the brief proposes or reports, only the doc's own words count, not "NET-new"."""
    own_doc = f"{brief.parsed.topic}.md"
    if any(not path.endswith(own_doc) and "paper_cards" not in path for path in paths_in(said)):
        return None
    if brief.says(said, "not_anchored"):
        return "unanchored"
    is_of_doc = re.search(VERSION, said) or not is_proposal
    if brief.says(said, "anchored") and (is_of_doc or "已" in said):
        return "entered" if brief.says(said, "provisional") else "anchored"
    provisional = brief.pattern("provisional")
    if re.search(rf"{VERSION}\W{{0,3}}{provisional}|{provisional} in {VERSION}", said):
        return "provisional"
    return "new" if not is_proposal and _calls_new(brief, said) else None


def _calls_new(brief: CheckedBrief, said: str) -> bool:
    """A NET-new card is new to the cards, and a promotion says that the doc had the paper."""
    is_card = re.search(rf"{brief.pattern('new')} ?(?:{brief.pattern('card')}|入库|卡)", said)
    return brief.says(said, "new") and not is_card and not brief.says(said, "promoted")


def _called_new(brief: CheckedBrief, increment: BriefIncrement) -> Iterator[tuple[str, int]]:
    """The ids that an increment's heading, or the count in its field of ids, calls NET-new."""
    own, remark = brief.own_ids(increment), increment.remark
    is_bundle = "+" in remark or brief.says(remark, "anchored")
    if len(own) == 1 and _calls_new(brief, remark) and not is_bundle:
        yield own[0], increment.line
    for line in brief.within(increment, "ids"):
        if line.whole.search(rf"= ?{len(own)} ?件? ?{brief.pattern('new')}"):
            yield from ((identifier, line.number) for identifier in own)
