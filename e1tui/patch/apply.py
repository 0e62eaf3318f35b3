"""Writes to the living doc. Nothing else ever does."""

from __future__ import annotations

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from e1tui import limits
from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.living.doc import LivingDoc
from e1tui.messages import later, tr
from e1tui.patch.additions import obstacles_of
from e1tui.patch.diff import apply_diff
from e1tui.store import events
from e1tui.triage.evening import Evening
from e1tui.triage.increments.own_entries import LaterEvenings
from e1tui.triage.ranking.memory import unapplied_patches


def apply(evening: Evening) -> str:
    """Apply tonight's patch, if neither doc nor decisions have changed; say what was done."""
    evening.refresh()
    if conflict := conflict_in(evening.doc):
        raise Failure(conflict)
    if evening.state.exported is None:
        advice = earlier_patches(evening) or tr("Run `e1tui export` first")
        message = later("{topic} has no export on {date}. {advice}")
        raise Failure(tr(message, topic=evening.topic, date=evening.date, advice=advice))
    with rewriting(evening) as old:
        exported = evening.state.exported
        if reason := _why_outdated(evening, exported, old):
            again = tr("Export again (`e1tui export`, or `w` in the app), then apply")
            raise Failure(tr(reason, name=evening.doc.path, patch=exported.patch, again=again))
        event = events.Applied(
            keys=exported.keys,
            ledger=exported.ledger,
            before=exported.doc_digest,
            receipts=exported.receipts,
        )
        new = apply_diff(old, exported.diff.encode("latin-1")) if exported.diff else None
        write(evening, new, event)
    evening.refresh()
    if not exported.diff:
        return tr("Nothing to add to {name}", name=evening.doc.path)
    return tr("Applied {patch} to {name}", patch=exported.patch, name=evening.doc.path)


def _why_outdated(evening: Evening, exported: events.Exported, data: bytes) -> str:
    """The message, not yet filled in, on why an export does not fit the doc's bytes; or ""."""
    if evening.state.actions != exported.actions:
        return later("the decisions have changed since the export. {again}")
    if files.digest(data) != exported.doc_digest:
        waiting = dict(unapplied_patches(evening.store, evening.state, evening.doc))
        if exported.diff and evening.date not in waiting:
            return later("{name} has changed since the export, and has its patch. {again}")
        return later(
            "{name} has changed since the export. "
            "{again}; or take what still waits with `e1tui review` or `e1tui apply --all`"
        )
    if _is_edited(evening, exported):
        return later(
            "{patch} was edited by hand. Apply it with `git apply`, or export again with --force"
        )
    return ""


def _is_edited(evening: Evening, exported: events.Exported) -> bool:
    return bool(exported.patch and evening.journal.is_hand_made(evening.kb.root / exported.patch))


def needs_review(evening: Evening) -> bool:
    """Whether the exported patch is to be taken entry by entry: a review has taken part of it, or
    a later evening may have had a word on it."""
    state, digest = evening.state, evening.doc.digest
    if not state.exported or state.exported.actions != state.actions:
        return False
    if state.exported.doc_digest != digest:
        return digest == state.reviewed
    evenings = LaterEvenings(evening.store, evening.date)
    if not evenings.exist or _is_edited(evening, state.exported):
        return False
    return evenings.flags != state.flags or bool(obstacles_of(evening))


def earlier_patches(evening: Evening) -> str:
    """A message on the earlier evenings' patches that the doc lacks. Empty if there is none."""
    unapplied = unapplied_patches(evening.store, evening.state, evening.doc)
    earlier = [(date, path) for date, path in unapplied if date < evening.date]
    if not earlier:
        return ""
    paths = ", ".join(path for _, path in earlier)
    return tr(
        "Still waiting: {paths}. Go through the entries with `e1tui review`, or run "
        "`e1tui apply --date {date}`",
        paths=paths,
        date=earlier[0][0],
    )


def conflict_in(doc: LivingDoc) -> str:
    """A message on the doc's first unresolved merge conflict. One in a code block is an example."""
    opening, is_parted, is_fenced = 0, False, False
    for number, line in enumerate(doc.lines, 1):
        mark = line.partition(" ")[0]
        if not opening and line.lstrip(" ").startswith(("```", "~~~")):
            is_fenced ^= "`" not in line.lstrip(" `")  # else it is code within a line
        elif not opening and not is_fenced and mark == "<<<<<<<":
            opening = number
        elif opening and line == "=======":
            is_parted = True
        elif is_parted and mark == ">>>>>>>":
            message = later(
                "{path} has an unresolved merge conflict on line {line}. Resolve it first"
            )
            return tr(message, path=doc.path, line=opening)
    return ""


@contextmanager
def rewriting(evening: Evening) -> Iterator[bytes]:
    """The doc's bytes, while all other writers are shut out: a block for `write`."""
    path = evening.kb.root / evening.doc.path
    # Another writer may have another store. The doc gets replaced, so its folder is locked.
    descriptor = os.open(path.resolve().parent, os.O_RDONLY)
    try:
        # Some network file systems cannot lock a folder.
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        evening.journal.catch_up()
        yield files.read_bytes(path, limits.DOC_BYTES)
    finally:
        os.close(descriptor)


def write(evening: Evening, data: bytes | None, event: events.Applied) -> None:
    """Give the doc these bytes and the store this event: both, or after a `Failure` neither."""

    def record() -> None:
        # Not `acting`: the morning's work on the doc must not open that day's evening.
        with evening.journal.writing():
            evening.journal.write(event)

    path = evening.kb.root / evening.doc.path
    if data is None:
        record()
    elif os.access(path, os.W_OK):
        files.replace(path, data, record)
    else:
        name, reason = evening.doc.path, tr("permission denied")
        raise Failure(tr("cannot write {path}: {reason}", path=name, reason=reason))
