"""A work's entry as the doc spells it: what a revision starts from, and what it replaces."""

from __future__ import annotations

from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, PassageKind


class WrittenEntry(NamedTuple):
    start: int  # from the start of its passage
    stop: int
    text: str
    is_whole: bool  # whether it is whole lines, and not a link or a clause within one


def written(doc: LivingDoc, entry: Entry) -> WrittenEntry:
    """A bullet, a row or a heading's block whole; of a line that holds more, only its part."""
    passage = entry.passage
    source = "\n".join(
        doc.lines[passage.line - 1 : passage.last if passage.is_paper else passage.end]
    )
    others = [one for one in doc.clauses_of(passage) if one != entry]
    if passage.kind is PassageKind.PARAGRAPH:
        is_shared = entry.chain or any(one.status != "mentioned" for one in others)
    else:
        is_shared = passage.kind is PassageKind.ITEM and any(one.title for one in others)
    start, stop = (entry.start, entry.link_stop) if is_shared else (0, len(source))
    return WrittenEntry(start, stop, source[start:stop], not is_shared)
