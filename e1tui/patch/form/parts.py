"""An existing entry as a tree of parts: what is fixed, and what each varying part is."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.text.words import word_list


class Is(StrEnum):
    """What a part is. One that a column can hold is named as its `…_columns` in the vocabulary."""

    GAP = auto()  # blanks, punctuation and line breaks
    FIXED = auto()  # words that the neighbours repeat
    OWN = auto()  # what is true of this neighbour alone
    GROUP = auto()  # brackets, quotation marks or markup around other parts
    FIELD = auto()  # a cell of a row, or a line with a label
    BADGE = auto()
    NUMBER = auto()
    TITLE = auto()
    NAME = auto()
    SUBTITLE = auto()
    ID = auto()
    LINK = auto()  # to the work itself
    CODE = auto()
    PROJECT = auto()
    REPOSITORY = auto()  # `owner/name`
    FOOTNOTE = auto()
    AUTHOR = auto()
    DATE = auto()
    VENUE = auto()
    SUMMARY = auto()
    STATUS = auto()


LINKS = (Is.LINK, Is.CODE, Is.PROJECT)
_NAMED = (Is.SUMMARY, Is.AUTHOR, Is.VENUE, Is.DATE, Is.CODE, Is.PROJECT, Is.STATUS, Is.TITLE)


class Part(NamedTuple):
    """In a row of parts, the first, the last and every second one is a gap."""

    role: Is
    text: str  # as it is written; of a part with others inside, what opens it
    inside: tuple[Part, ...] = ()
    closing: str = ""
    address: str = ""  # of a link
    key: str = ""  # of a field: its label, or the name of its column
    roles: frozenset[Is] = frozenset()  # its own, and those of all inside it

    @property
    def written(self) -> str:
        return self.text + "".join(part.written for part in self.inside) + self.closing


class Example(NamedTuple):
    """A neighbour, and how much its vote counts."""

    opening: str  # its bullet, number or heading marks
    parts: tuple[Part, ...]
    head: str  # of its table
    arxiv: str
    weight: float = 1

    def of(self, *roles: Is) -> list[Part]:
        return list(within([one for one in self.parts if not one.roles.isdisjoint(roles)], *roles))


def within(parts: Sequence[Part], *roles: Is) -> Iterator[Part]:
    """Those of the parts, and of all inside them, that have one of the roles."""
    for part in parts:
        if part.role in roles:
            yield part
        if part.inside and not part.roles.isdisjoint(roles):
            yield from within(part.inside, *roles)


def has(parts: Sequence[Part], *roles: Is) -> bool:
    return any(not part.roles.isdisjoint(roles) for part in parts)


@lru_cache(maxsize=1024)
def role_named(label: str, doc: LivingDoc) -> Is:
    """What a column, a labelled line or a link of this name holds."""
    label = re.sub(r"[(（].*", "", label).strip() or label
    lists = [(role, word_list(doc.words[f"{role}_columns"])) for role in (*_NAMED, Is.LINK)]
    whole = (role for role, listed in lists if listed.fullmatch(label))
    return next(whole, next((role for role, listed in lists if listed.search(label)), Is.OWN))
