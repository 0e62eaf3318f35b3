"""The doc's open disputes and questions, and which of them a candidate bears on."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from e1tui.kb.candidates import Candidate
from e1tui.kb.living import ledger
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import LedgerItem, Passage
from e1tui.text import dates
from e1tui.text.names import is_coined
from e1tui.text.strings import narrow
from e1tui.text.terms import latin_words
from e1tui.text.words import word_list
from e1tui.triage.hints import source_text
from e1tui.triage.ranking.row import Row


class OpenItem(NamedTuple):
    label: str
    text: str
    passage: Passage
    deadline: dt.date | None
    names: frozenset[str]  # the coined ones in its text

    def is_overdue(self, on: dt.date) -> bool:
        return self.deadline is not None and self.deadline < on


@lru_cache(4)
def open_items(doc: LivingDoc) -> tuple[OpenItem, ...]:
    items = []
    for item in doc.ledger:
        if _is_open(item, doc):
            # A word in capitals alone, such as GPU, is more often a subject than one work's name.
            names = (
                word for word in latin_words(item.text) if is_coined(word) and not word.isupper()
            )
            deadline = _deadline_of(item, doc)
            items.append(OpenItem(item.label, item.text, item.passage, deadline, frozenset(names)))
    return tuple(items)


def _is_open(item: LedgerItem, doc: LivingDoc) -> bool:
    """Whether it is a dispute or a question that is neither struck nor marked as closed."""
    line = doc.lines[item.passage.line - 1]
    is_struck = "~~" in line[: line.find(str(item.number)) + len("1234**: ~~")]
    closed = word_list(doc.words["brief_closed"]).pattern
    alone = (
        r"(?![A-Za-z-]| (?!(?:in|by|on|as|with) )[a-z])"  # not `closed-loop` or `closed valleys`
    )
    is_marked = re.search(rf"(?:^|[(（\[【·,，;；—] ?|v[0-9.]+ ){closed}{alone}|✅", item.text)
    return bool(item.text) and ledger.only_mentions(item.series) and not (is_struck or is_marked)


def _deadline_of(item: LedgerItem, doc: LivingDoc) -> dt.date | None:
    """The day just after a word for a deadline. The doc's version tells a missing year."""
    near = doc.version.time.date() if doc.version and doc.version.time else None
    for label in word_list(doc.words["brief_deadline"]).find(item.text):
        day = dates.first_day(item.text[label.end() :][:30], near)
        if day and day.start < 5:
            return day.date
    return None


def labels_named(candidate: Candidate) -> set[str]:
    """The labels in its notes. Another brief means the ledger of its own doc."""
    notes = (source for source in candidate.sources if not source.brief_of)
    return ledger.labels_in(narrow("\n".join(map(source_text.written, notes))))


def borne_on(row: Row, doc: LivingDoc, drafted: Collection[str]) -> list[OpenItem]:
    """The open items that its sources or its draft name, and those that name it."""
    if not (items := open_items(doc)):
        return []
    labels = labels_named(row.candidate).union(drafted)
    hits = (hit for presence in row.presences for hit in presence.hits)
    passages = {doc.body.clauses[hit.clause].passage for hit in hits}
    names = {work.name for work in row.candidate.works}
    return [
        item
        for item in items
        if item.label in labels or names & item.names or item.passage in passages
    ]
