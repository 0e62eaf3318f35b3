"""The numbered agreements (C), disputes (D), questions (O, Q, P0) and trends (T) of a doc."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from e1tui.kb.living.model import LedgerItem, Passage, Section, SectionRole, label_of
from e1tui.kb.living.pieces import ParsedPassage
from e1tui.text import lists

_SERIES = {
    "D": SectionRole.DISPUTE,
    "O": SectionRole.QUESTION,
    "Q": SectionRole.QUESTION,
    "P": SectionRole.QUESTION,
    "C": SectionRole.AGREEMENT,
    "T": SectionRole.TREND,
}
# The sections that have numbered items. Elsewhere T5, C4 and O1 are the names of models.
ROLES = frozenset(_SERIES.values())

LETTERS = "CDOQT"  # of the series whose number follows at once
_LABEL = (
    r"(?!Q[1-4] 20[0-9][0-9]|(?<=20[0-9][0-9] )Q|Q[0-9]_)"  # a quarter, or a quantisation
    rf"(?P<series>[{LETTERS}]|P[0-2](?= ?#))(?: ?#|-)?"
    r"(?P<number>[0-9]{1,6})(?![0-9A-Za-z]|\.[0-9])"
)
LABEL = re.compile(rf"[|\s*_~\[(（【]*+{_LABEL}")
_INLINE = re.compile(rf"(?:[+;；。] ?\**|[{LETTERS}#][0-9]{{1,6}} ?[-–~] ?){_LABEL}")


def series(opening: str) -> str:
    """The series of the label that a passage opens with, if any."""
    match = LABEL.match(opening)
    return match["series"] if match else ""


def role_of(lines: Sequence[str]) -> SectionRole:
    """The role that its numbered items give a section whose heading tells none."""
    letters = {series(lists.text_of(line[:40]))[:1] for line in lines}
    return next((role for letter, role in _SERIES.items() if letter in letters), SectionRole.TOPIC)


def only_mentions(series: str) -> bool:
    """Whether a work that an item of this series names is only mentioned by it."""
    return _SERIES[series[0]] in (SectionRole.DISPUTE, SectionRole.QUESTION)


def read(
    passages: Mapping[Passage, ParsedPassage], sections: Sequence[Section]
) -> Iterator[LedgerItem]:
    """The items that open a passage, with their text, and those only named further on in one."""
    for passage, parsed in passages.items():
        if sections[passage.section].role not in ROLES:
            continue
        if label := LABEL.match(parsed.source, parsed.start):
            text = parsed.inline.plain(label.end()).lstrip(" |:：.·)）]】").rstrip(" |:：.·")
            yield LedgerItem(label["series"], int(label["number"]), text, passage)
        for named in _INLINE.finditer(parsed.source, parsed.start):
            yield LedgerItem(named["series"], int(named["number"]), "", passage)


def labels_in(text: str) -> set[str]:
    """What a text names that is spelled like a ledger item's label."""
    named = re.finditer(rf"(?<![0-9A-Za-z/=_-]){_LABEL}", text)
    return {label_of(label["series"], int(label["number"])) for label in named}
