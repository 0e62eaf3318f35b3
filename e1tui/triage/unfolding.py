"""What belongs in the queue though the doc has it: corrections, and news on open flags."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from e1tui.kb.living.doc import LivingDoc
from e1tui.store.events import Flag
from e1tui.triage.flags import is_about
from e1tui.triage.hints.hint import HintDraft, HintPassage
from e1tui.triage.ranking.row import Row

_NAME = re.compile(r"(?<![\w-])[A-Za-z]*[a-z]?[A-Z][A-Za-z0-9]*+(?:-[A-Za-z0-9]++)*+", re.ASCII)


def with_corrections(rows: Sequence[Row], doc: LivingDoc) -> Iterator[Row]:
    """Unfold the rows that will get a hint that the doc is wrong. Hints come later than folds."""
    from e1tui.triage.hints.context import HintContext  # not for a queue that is cached
    from e1tui.triage.hints.rules import corrects_doc

    context = HintContext((), doc, doc.words, has_cards=False)
    listed = context.word_list("correcting", "correcting_labels", "disputes", "disputed")
    for row in rows:
        is_aside = row.fold == "off-topic" and listed.search(row.candidate.title)
        is_hidden = row.fold == "anchored" or is_aside
        is_due = is_hidden and corrects_doc(row.candidate, row.presence, context)
        yield replace(row, fold=None) if is_due else row


def with_flag_hints(rows: Sequence[Row], flags: Sequence[Flag], doc: LivingDoc) -> Sequence[Row]:
    """Each row that has news on one of these open flags gets a hint, and leaves its fold."""
    rows = list(rows)
    for flag in flags:
        names = _subjects(flag, doc)
        for at, row in enumerate(rows):
            candidate = row.candidate
            # An unfolded row shows its own flags anyway. It gets a hint only if another work's
            # flag names it.
            is_named = names and not names.isdisjoint(_NAME.findall(candidate.title))
            is_folded = row.fold in ("anchored", "off-topic")
            if not (is_named or is_folded) or row.fold in ("dropped", "seen"):
                continue
            is_own = any(is_about(flag, work) for work in candidate.works)
            if not (is_folded if is_own else is_named) or (
                row.memory and row.memory.kind == "seen"
            ):
                continue
            notes = (one for one in candidate.sources if one.is_evidence)
            if note := next(
                (one for one in notes if (one.date or flag.raised) >= flag.raised), None
            ):
                said = HintPassage(note.path, note.item.line, note.item.title)
                values = {"flag": flag.id, "text": flag.heading}
                draft = HintDraft("open-flag", (flag.id, note.fingerprint), (said,), values)
                hint = draft.hint(flag.id, flag.priority, doc.language)
                rows[at] = replace(row, fold=None, hints=(hint, *row.hints))
    return rows


def _subjects(flag: Flag, doc: LivingDoc) -> set[str]:
    """The coined name that a flag without ids is about: the first in its title or its text."""
    if flag.links:
        return set()
    coined = (
        name for name in _NAME.findall(flag.title or flag.text) if name[1:] != name[1:].lower()
    )
    generic = {word.lower() for word in doc.words["generic_names"]}
    return set([name for name in coined if len(name) > 2 and name.lower() not in generic][:1])
