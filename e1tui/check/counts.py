"""The counts that a brief states, and the lists that follow them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from e1tui.check.checked_brief import CheckedBrief, CheckedLine
from e1tui.kb.briefs.entries import COUNTERS
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.excerpts import PLUS, Excerpt

_COUNT = re.compile(
    r"(?<![0-9A-Za-z.#§/$≥≤<>~_-])(?<![0-9][:,–])(?<![≥≤<>~] )([0-9]{1,4})"
    rf"(?: ?([{COUNTERS}])(?!套)|(?= [A-Za-z]| ?[()=·;。]|$|[,:.](?![0-9])| \+ ))"
)
_NOUN = re.compile(r"(?:(?!\. |(?i:arxiv|doi): ?[0-9])[^()+=·;,。:、]){0,50}")
_LABEL = re.compile(r"([^()+=·;,。:]*)[:(] ?(?:共 ?)?$")
# Each count reads the list after it, so these two bound the work on a line.
_LONGEST_LIST = 20_000
_MOST_IN_A_LINE = 60


@dataclass(frozen=True, slots=True)
class StatedCount:
    line: CheckedLine
    value: int
    start: int
    stop: int  # after its noun
    unit: str  # `件` or `条`; empty in English
    noun: str  # what follows: `7 条主增量`
    label: str  # what introduces it: `涉及 arXiv 号: 7 件`, `arXiv ids (7)`

    def __str__(self) -> str:
        written = self.line.text[self.start : self.stop].strip()
        return written if written.isdigit() else tr('"{text}"', text=written)


@dataclass(frozen=True, slots=True)
class IdList:
    line: CheckedLine
    label: str
    stated: int | None
    ids: tuple[str, ...]


def stated_counts(brief: CheckedBrief) -> Iterator[StatedCount]:
    for line in brief.lines:
        for found in islice(line.own.find(_COUNT), _MOST_IN_A_LINE):
            start, stop = found.span()
            following = line.own[stop : stop + 60].match(_NOUN)
            leading = _LABEL.search(line.own[max(0, start - 60) : start].kept())
            noun, label = following[0] if following else "", leading[1] if leading else ""
            if found[2] or noun.strip() or leading:
                words = found[2] or "", noun.strip(" ."), label.strip()
                yield StatedCount(line, int(found[1]), start, stop + len(noun), *words)


def listed_after(brief: CheckedBrief, line: CheckedLine, at: int) -> list[Excerpt]:
    """The terms of the list that begins at a position, in brackets or after `=` or `:`."""
    opener = line.own[at : at + 4].match(r"\)? ?[:=] ?|\(")
    if not opener:
        return []
    if at + opener.end() >= len(line.text):
        return [item.own for item in brief.below(line)]
    rest = line.own.after(at + opener.end(), "。", _LONGEST_LIST)
    if len(rest.text) == _LONGEST_LIST:
        return []
    if rest.unbracketed().search(PLUS):
        rest = rest.split(r"[;,](?![0-9])(?!.{0,200}\+)")[0]
    terms = []
    for term in rest.split(rf"{PLUS}|(?:^| )(?:-|[0-9]+\.) "):
        if term.match(rf"[0-9]{{1,4}} ?[{COUNTERS}]|[0-9]{{1,2}} [a-z]"):
            break  # the next count
        terms.append(term)
    return terms


def ids_among(*terms: Excerpt) -> list[str]:
    """The ids that the terms of a list stand for: `arXiv:ID (a name)` or `a name (arXiv:ID)`."""
    found = []
    for term in terms:
        found += ids.find_ids(term.unbracketed().kept()) or ids.find_ids(term.kept())[:1]
    return list(dict.fromkeys(found))


def id_lists(brief: CheckedBrief) -> Iterator[IdList]:
    """The lists of arXiv ids that the summaries and the part on ids give under a label."""
    pattern = re.compile(
        rf"(?P<label>[^:()]{{0,20}}?{brief.pattern('id_list')}) ?"
        r"(?:\((?P<first>[0-9]{1,4})[^():]{0,30}(?=\) ?:)"
        r"|: ?(?P<second>[0-9]{1,4})(?![0-9.])[^():=]{0,30}(?=[=:(])|(?=:))"
    )
    for line in brief.lines:
        found = line.role in ("summary", "ids") and line.entry is None and line.own.match(pattern)
        if found and (listed := ids_among(*listed_after(brief, line, found.end()))):
            count = found["first"] or found["second"]
            yield IdList(line, found["label"].strip(), int(count) if count else None, tuple(listed))
