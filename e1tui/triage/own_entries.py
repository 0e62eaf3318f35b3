"""The entries that the curator wrote, and whether the doc has them yet."""

from __future__ import annotations

import re

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import WARNING, Entry
from e1tui.kb.living.written import written
from e1tui.text import lists
from e1tui.triage.candidates.model import Candidate, Work
from e1tui.triage.store.shape import IncrementShape, OwnEntry

_NOTE = re.compile(rf"{WARNING}(?:\\.|[^\n|(（)）]|[(（][^()（）]*[)）])*")


def own_entry(shape: IncrementShape, work: Work) -> OwnEntry | None:
    return next((own for own in shape.entries if _is_of(own, work)), None)


def with_own_entry(shape: IncrementShape, work: Work, **changes: str | None) -> IncrementShape:
    """The shape with those fields of the work's `OwnEntry` changed."""
    own = own_entry(shape, work) or OwnEntry(names=frozenset(work.identifiers or work.aliases))
    own = own.changed(**changes)
    others = tuple(one for one in shape.entries if not _is_of(one, work))
    return shape.changed(entries=(*others, own) if own.text or own.chain else others)


def _is_of(own: OwnEntry, work: Work) -> bool:
    return not own.names.isdisjoint(work.aliases)


def to_revise(doc: LivingDoc, work: Work, old: str, new: str) -> Entry | None:
    """The work's entry, if it still reads as `old`. One that was edited since is left alone."""
    hits = doc.presence(work.ids, work.titles, work.urls).hits if old else ()
    found = [doc.body.clauses[hit.clause] for hit in hits if hit.status != "mentioned"]
    # If a revision changes only notes, a number or blanks, the exact texts must be compared.
    key = str if _bare(old) == _bare(new) else _bare
    by_text = {key(written(doc, entry).text): entry for entry in reversed(found)}
    return None if key(new) in by_text else by_text.get(key(old))


def awaits_revision(shape: IncrementShape, candidate: Candidate, doc: LivingDoc) -> bool:
    """Whether the curator revised an entry that the doc still has in its old words."""
    owns = ((work, own_entry(shape, work)) for work in candidate.works)
    return any(own and to_revise(doc, work, own.revises, own.text) for work, own in owns)


def is_written(doc: LivingDoc, text: str) -> bool:
    """Whether the doc has the curator's text, which need not read as the work that it is for."""
    bare, first = _bare(text), "".join(re.findall(r"\w+", lists.text_of(text))[:1])
    passages = (one for one in doc.body.passages if bare and first in doc.lines[one.line - 1])
    clauses = (clause for passage in passages for clause in doc.clauses_of(passage))
    return any(_bare(written(doc, clause).text) == bare for clause in clauses)


def _bare(text: str) -> str:
    """An entry's words, without what a patch may add or change: its ⚠️ notes and its number."""
    return re.sub(r"^[\W\d]*?\d+[.)|]|[\s·,，;；、()（）*①-⑳-]", "", _NOTE.sub("", text))
