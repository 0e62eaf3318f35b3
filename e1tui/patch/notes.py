"""Takes the ⚠️ notes of closed flags out of a doc."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from e1tui.kb.living.doc import LivingDoc, read_with
from e1tui.kb.living.model import WARNING, Entry
from e1tui.patch import edits, links
from e1tui.patch.edits import Edit
from e1tui.patch.model import ClosedNote
from e1tui.text import lists
from e1tui.text.escaping import escape
from e1tui.text.strings import one_line

_BEFORE = r"(?: ?[·，；] ?|[,;]? )?"
_AFTER = rf"(?=\s*$| ?[)）\]】|]|(?: ?[·,，;；])? ?{WARNING})"


def without_notes(doc: LivingDoc, data: bytes, closed: Sequence[ClosedNote]) -> bytes:
    """`data`, which is the doc or a later state of it, without those notes."""
    text = "\n".join(doc.lines) if closed else ""
    for note in closed if WARNING in text else ():
        if not any(spelling in text for spelling in _spellings(note.text)):
            continue
        if data != doc.data:
            doc = replace(read_with(data, doc.path, doc.words), language=doc.language)
        work = note.work
        hits = doc.presence(work.ids, work.titles, work.urls).hits
        found = (doc.body.clauses[hit.clause] for hit in hits if hit.status != "mentioned")
        data = edits.apply(doc, {edit for one in found for edit in _removals(doc, one, note.text)})
    return data


def _spellings(text: str) -> list[str]:
    """The note as a link, a row and a line of its own have it."""
    own = (f"⚠️ {escape(one_line(text), in_table)}" for in_table in (True, False))
    return list(dict.fromkeys([*links.notes([text]), *own]))


def _removals(doc: LivingDoc, entry: Entry, text: str) -> Iterator[Edit]:
    passage, note = entry.passage, "|".join(map(re.escape, _spellings(text)))
    alone = rf" ?[(（\[【](?:{note})[)）\]】]"
    first = rf"(?<=[(（\[【])(?:{note}) ?[·,，;；] ?(?={WARNING})"
    pattern = re.compile(rf"{alone}|{first}|{_BEFORE}(?:{note}){_AFTER}")
    last = passage.last
    while last < len(doc.lines) and lists.text_of(doc.lines[last]).startswith(WARNING):
        last += 1
    offset = 0
    for number, line in enumerate(doc.lines[passage.line - 1 : last], passage.line):
        if re.fullmatch(note, lists.text_of(line).strip()):
            yield Edit(number - 1, len(doc.lines[number - 2]), len(line), "", lines=1)
        else:
            for found in pattern.finditer(line):
                if not entry.chain or entry.start <= offset + found.start() <= entry.stop:
                    yield Edit(number, found.start(), found.end(), "")
        offset += len(line) + 1
