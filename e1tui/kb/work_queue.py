"""`work-queue.md`: generated counters, and a list of papers to read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from e1tui.kb import files, front_matter
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.model import WorkQueue
from e1tui.text import dates, ids, lists
from e1tui.text.inline import plain
from e1tui.text.strings import narrow, one_line

_COUNT = r"\d{1,7}(?![\d.:/-]|[A-Za-z])"
_COUNTER = re.compile(
    r"(?P<name>[^\W\d][^:：=|]{0,40}?) ?"
    rf"(?:(?P<open>[(（])|[:：=| ]) ?(?P<count>{_COUNT}.{{0,40}})"
)
_PHRASE = re.compile(r"(?:[(（][^()（）]*[)）]|[^·；;])+")
_ORNAMENT = re.compile(r"^[\W_]*(?:\d{1,2}[.、)] ?)?")  # an emoji, or a heading's number
_COUNTERS = 20
_HEADER_LINES = 15


def read_work_queue(kb: KnowledgeBase) -> WorkQueue | None:
    """The knowledge base's work queue, or None if it has none. This never raises."""
    path = kb.work_queue
    if path is None or not os.path.lexists(path):
        return None
    try:
        text = files.read_text(path)
    except files.Unreadable as error:
        return WorkQueue(kb.relative(path), error=error.reason)
    header = (line for line in text.split("\n", _HEADER_LINES)[:-1] or [text] if not ids.scan(line))
    time = next(filter(None, map(dates.moment, header)), None)
    counters = tuple(dict.fromkeys(_counters(front_matter.mask(text))))[:_COUNTERS]
    return WorkQueue(kb.relative(path), time, counters, tuple(ids.find_ids(text)))


def _counters(text: str) -> Iterator[str]:
    """Short phrases that give a name a number, in lines that name no paper."""
    for line in text.split("\n"):
        if len(line) > 1000 or ids.scan(line):
            continue
        for phrase in _PHRASE.findall(one_line(plain(lists.text_of(line)))):
            phrase = _ORNAMENT.sub("", phrase).strip(" |")
            counter = _COUNTER.fullmatch(phrase)
            if not counter or dates.moment(phrase) or "|" in counter["count"]:
                continue
            name, count = counter["name"].strip(), counter["count"]
            if "(" in narrow(name):
                yield phrase  # a count inside a longer bracket is part of a remark
            else:
                yield f"{name} {count.rstrip(')）') if counter['open'] else count}"
