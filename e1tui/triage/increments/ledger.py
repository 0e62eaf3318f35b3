"""The doc's open disputes and questions, and which of them a candidate bears on."""

from __future__ import annotations

import datetime as dt
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from e1tui.kb.living import ledger
from e1tui.kb.living.doc import LivingDoc
from e1tui.text.names import is_coined
from e1tui.text.strings import narrow
from e1tui.text.terms import latin_words
from e1tui.triage.hints import source_text
from e1tui.triage.ranking.row import Row


class OpenItem(NamedTuple):
    label: str
    text: str
    lines: range
    deadline: dt.date | None
    names: frozenset[str]  # the coined ones in its text

    def is_overdue(self, on: dt.date) -> bool:
        return self.deadline is not None and self.deadline < on


@lru_cache(4)
def open_items(doc: LivingDoc) -> tuple[OpenItem, ...]:
    items = []
    for item in doc.ledger:
        if ledger.is_open(item, doc):
            lines = range(item.passage.line, item.passage.end + 1)
            # A word in capitals alone, such as GPU, is more often a subject than one work's name.
            names = (
                word for word in latin_words(item.text) if is_coined(word) and not word.isupper()
            )
            deadline = ledger.deadline_of(item, doc)
            items.append(OpenItem(item.label, item.text, lines, deadline, frozenset(names)))
    return tuple(items)


def borne_on(row: Row, doc: LivingDoc, drafted: Collection[str]) -> list[OpenItem]:
    """The open items that its sources or its draft name, and those that name it."""
    labels, items = set(drafted), open_items(doc)
    for source in row.candidate.sources if items else ():
        if not source.brief_of:  # another brief means the ledger of its own doc
            labels |= ledger.labels_in(narrow(source_text.written(source)))
    lines = {hit.line for presence in row.presences for hit in presence.hits}
    names = {work.name for work in row.candidate.works}
    return [
        item
        for item in items
        if item.label in labels or names & item.names or any(line in item.lines for line in lines)
    ]
