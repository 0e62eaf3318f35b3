"""What a brief says of a paper's card: its number, main class and form."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from e1tui.check.checked_brief import CheckedBrief, CheckedLine
from e1tui.kb.briefs import BriefIncrement
from e1tui.kb.briefs.tables import CLASS
from e1tui.messages import later

FIELDS = {"card": later("card number"), "class": later("main class"), "form": later("form")}
# In English prose, "class" and "form" are ordinary words.
_LABELLED = re.compile(
    r"(?:paper[_ ]card|(?<=· )card|(?<=\()card) #?(?P<card>[0-9]{1,7})(?![0-9.-]| ?[件张])"
    rf"|(?:主分类(?:标记为)?|main class)[: ]+(?P<class>{CLASS})(?![.\w]|/| ?[(仅]?[0-9]+ ?件)"
    rf"|形态[: ]+(?P<form>{CLASS})"
)


class CardFact(NamedTuple):
    id: str
    field: str  # one of FIELDS
    value: str


def card_facts(brief: CheckedBrief) -> dict[CardFact, list[int]]:
    """Each fact with the lines that state it: in a table, in a card's file name, or in prose."""
    lines = defaultdict(list)
    for line in brief.lines:
        if line.row:
            for field, value in line.row.facts.items():
                lines[CardFact(line.row.id, field, value)].append(line.number)
    for one in brief.occurrences:
        written = one.line.text[one.start : one.stop]
        if written.endswith(".md") and (number := written.partition("-")[0]).isdecimal():
            lines[CardFact(one.id, "card", str(int(number)))].append(one.line.number)
    for line in brief.lines:
        if not line.row:
            for fact in _in_prose(brief, line):
                lines[fact].append(line.number)
    return lines


def _in_prose(brief: CheckedBrief, line: CheckedLine) -> Iterator[CardFact]:
    for said in line.first_hand.find(_LABELLED):
        field = said.lastgroup or ""
        following = line.ids_between(said.end(), said.end() + 3)
        if field == "card" and following and line.text[said.end()] in " (":
            paper: str | None = following[0]
        else:
            paper = line.paper_at(said.start()) or _only_paper(brief, line)
        if paper and said[field] not in ("unknown", "is", "of", "none"):
            yield CardFact(paper, field, said[field].lstrip("0"))


def _only_paper(brief: CheckedBrief, line: CheckedLine) -> str | None:
    """A card among the sources of an increment about one paper is that paper's."""
    if line.field == "source" and isinstance(line.entry, BriefIncrement):
        named = brief.ids_of(line.entry, "source", "ids")
        return named.pop() if len(named) == 1 else None
    return None
