"""An entry that the doc has, revised or promoted where it stands."""

from __future__ import annotations

from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, PassageKind
from e1tui.kb.living.written import written
from e1tui.patch import chains, edits, entries, links, own_text
from e1tui.patch.edits import Change, Edit
from e1tui.patch.link_style import style_of
from e1tui.patch.model import Addition, Outcome
from e1tui.patch.promotion import promote
from e1tui.text import lists


class Rewriting(NamedTuple):
    text: str  # the entry as it will read
    edits: list[Edit]
    outcome: Outcome


def rewrite(doc: LivingDoc, entry: Entry, addition: Addition, own: str) -> Rewriting:
    """Revise an entry to the curator's `own` text, or else promote it. It gets its ⚠️ notes."""
    passage = entry.passage
    start, stop, old, is_whole = written(doc, entry)
    chain = next((c for c in chains.chains_in(doc, passage.section) if entry in c.links), None)
    style = style_of(doc, chain) if chain else None
    promoting = [] if own else promote(doc, entry, style)
    outside = [change for change in promoting if change[1] > stop or change[0] < start]
    inside = [(a - start, b - start, new) for a, b, new in promoting if start <= a <= b <= stop]
    text = edits.changed(old, inside)
    if own:
        text = own_text.like(own, old) if is_whole else own_text.as_link(own)
    is_row, around = passage.kind is PassageKind.ROW, doc.lines[passage.line - 1 : passage.last]
    notes = links.notes(addition.warnings) if style else entries.notes(addition, is_row)
    said = text if style or is_row else "\n".join([text, *around])
    notes, noted, below = [note for note in notes if note not in said], text, []
    if style:
        noted = style.with_parts(text, notes)
    elif is_row:
        end = len(text.rstrip(" |"))
        noted = text[:end] + "".join(f" {note}" for note in notes) + text[end:]
    else:
        is_heading = passage.kind is PassageKind.HEADING
        opening = "" if is_heading else around[0][: lists.text_start(around[0])]
        below = entries.note_lines(opening, notes, doc.lines[passage.end - 1])
    changes: list[Change] = [edits.narrowed(start, old, noted), *outside]
    made = [edits.within(doc, passage, *change) for change in changes]
    last = passage.last if passage.is_paper else passage.end
    made += [edits.insert(doc, last, below)] * bool(below)
    lines = (*noted.split("\n"), *below)
    is_raised = (entry.status, addition.status) == ("provisional", "anchored")
    section, name = doc.outline[passage.section], chain.name if chain else ""
    outcome = Outcome(
        "promoted" if is_raised else "revised", section, lines, text, False, name, entry
    )
    return Rewriting(noted, made, outcome)
