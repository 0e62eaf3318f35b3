"""The ⚠️ notes of flags, put on the entries that the doc has and taken off them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import WARNING, Entry, Passage, PassageKind
from e1tui.patch import chains, edits, entries
from e1tui.patch.edits import Edit
from e1tui.patch.link_style import style_of
from e1tui.patch.model import FlagNote
from e1tui.text import lists
from e1tui.text.escaping import in_brackets

_BEFORE = r"(?: ?[·，；] ?|[,;]? )?"
_AFTER = rf"(?=\s*$| *[)）\]】|]|(?: ?[·,，;；])? ?{WARNING})"


def in_link(texts: Sequence[str]) -> list[str]:
    """Notes for a link's brackets."""
    return [f"⚠️ {text}" for text in dict.fromkeys(map(in_brackets, texts)) if text]


def brought_up_to_date(doc: LivingDoc, notes: Sequence[FlagNote]) -> LivingDoc:
    """The doc in which each entry has lost its stale notes and gained those that it lacked."""
    for note in notes:
        for text in note.stale if WARNING in "".join(doc.lines) else ():
            doc = edits.edited(
                doc,
                {edit for entry in entries_for(doc, note) for edit in _places(doc, entry, text)},
            )
    lacking: dict[Entry, list[str]] = {}
    for note in notes:
        found = entries_for(doc, note) if note.text else []
        if found and not any(any(_places(doc, entry, note.text)) for entry in found):
            lacking.setdefault(found[0], []).append(note.text)
    return edits.edited(
        doc, [edit for entry, texts in lacking.items() for edit in _added(doc, entry, texts)]
    )


def entries_for(doc: LivingDoc, note: FlagNote) -> list[Entry]:
    hits = doc.presence(note.work.ids, note.work.titles, note.work.urls).hits
    return [doc.body.clauses[hit.clause] for hit in hits if hit.title and hit.status != "mentioned"]


def _added(doc: LivingDoc, entry: Entry, texts: Sequence[str]) -> list[Edit]:
    passage, (start, _, old, is_whole) = entry.passage, doc.written(entry)
    if not is_whole:
        style = style_of(doc, chains.holding(doc, entry))
        return edits.rewritten(doc, passage, start, old, style.with_parts(old, in_link(texts)))
    lines = doc.lines[passage.line - 1 : _last_line(doc, passage)]
    noted = entries.with_notes(
        doc, lines, texts, doc.lines[passage.head - 1] * (passage.kind is PassageKind.ROW)
    )
    return edits.rewritten(doc, passage, 0, "\n".join(lines), "\n".join(noted))


def _last_line(doc: LivingDoc, passage: Passage) -> int:
    """The last line of an entry's own text, or of the notes just under it."""
    last = passage.last if passage.is_paper else passage.end
    while last < len(doc.lines) and lists.text_of(doc.lines[last]).startswith(WARNING):
        last += 1
    return last


def _places(doc: LivingDoc, entry: Entry, text: str) -> Iterator[Edit]:
    """An edit that removes the note, for each place in which the entry has it."""
    spellings = (*in_link([text]), *entries.notes([text], True), *entries.notes([text], False))
    passage, note = entry.passage, "|".join(map(re.escape, spellings))
    alone = rf" ?[(（\[【](?:{note})[)）\]】]"
    first = rf"(?<=[(（\[【])(?:{note}) ?[·,，;；] ?(?={WARNING})"
    pattern = re.compile(rf"{alone}|{first}|{_BEFORE}(?:{note}){_AFTER}")
    offset, last = 0, max(passage.last, _last_line(doc, passage))
    for number, line in enumerate(doc.lines[passage.line - 1 : last] if note else (), passage.line):
        if re.fullmatch(note, lists.text_of(line).strip()):
            yield Edit(number - 1, len(doc.lines[number - 2]), len(line), "", lines=1)
        else:
            for found in pattern.finditer(line):
                if not entry.chain or entry.start <= offset + found.start() <= entry.stop:
                    yield Edit(number, found.start(), found.end(), "")
        offset += len(line) + 1
