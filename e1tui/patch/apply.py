"""Writes to the living doc. Nothing else ever does."""

from __future__ import annotations

import fcntl
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from e1tui import limits
from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.living.doc import LivingDoc
from e1tui.messages import tr
from e1tui.patch import apply_diff
from e1tui.patch.waiting import obstacles_of
from e1tui.store import events
from e1tui.triage.evening import Evening
from e1tui.triage.increments.own_entries import LaterEvenings
from e1tui.triage.ranking.memory import unapplied_patches

_CONFLICT = re.compile(r"<{7}(?: .*)?\n(?>(?:.*\n)*?={7}\n)(?:.*\n)*?>{7}(?: |$)", re.MULTILINE)


def apply(evening: Evening) -> str:
    """Apply tonight's patch, if neither doc nor decisions have changed; say what was done."""
    evening.refresh()
    name = evening.doc.path
    if conflict := conflict_in(evening.doc):
        raise Failure(conflict)
    if evening.state.exported is None:
        advice = earlier_patches(evening) or tr("Run `e1tui export` first")
        raise Failure(
            tr(
                "{topic} has no export on {date}. {advice}",
                topic=evening.topic,
                date=evening.date,
                advice=advice,
            )
        )
    again = tr("Export again (`e1tui export`, or `w` in the app), then apply")
    with rewriting(evening) as old:
        exported = evening.state.exported
        if evening.state.actions != exported.actions:
            raise Failure(tr("the decisions have changed since the export. {again}", again=again))
        if files.digest(old) != exported.doc_digest:
            waiting = dict(unapplied_patches(evening.store, evening.state, evening.doc))
            if exported.diff and evening.date not in waiting:
                raise Failure(
                    tr(
                        "{name} has changed since the export, and has its patch. {again}",
                        name=name,
                        again=again,
                    )
                )
            raise Failure(
                tr(
                    "{name} has changed since the export. "
                    "{again}; or take what still waits with `e1tui review` or `e1tui apply --all`",
                    name=name,
                    again=again,
                )
            )
        if exported.patch and evening.journal.is_hand_made(evening.kb.root / exported.patch):
            raise Failure(
                tr(
                    "{patch} was edited by hand. "
                    "Apply it with `git apply`, or export again with --force",
                    patch=exported.patch,
                )
            )
        event = events.Applied(
            keys=exported.keys,
            ledger=exported.ledger,
            before=exported.doc_digest,
            receipts=exported.receipts,
        )
        write(
            evening,
            apply_diff(old, exported.diff.encode("latin-1")) if exported.diff else None,
            event,
        )
    evening.refresh()
    return (
        tr("Applied {patch} to {name}", patch=exported.patch, name=name)
        if exported.diff
        else tr("Nothing to add to {name}", name=name)
    )


def needs_review(evening: Evening) -> bool:
    """Whether the exported patch is to be taken entry by entry: a review has taken part of it, or
    a later evening may have had a word on it."""
    state, digest = evening.state, evening.doc.digest
    if not state.exported or state.exported.actions != state.actions:
        return False
    if state.exported.doc_digest != digest:
        return digest == state.reviewed
    later = LaterEvenings(evening.store, evening.date)
    is_edited = state.exported.patch and evening.journal.is_hand_made(
        evening.kb.root / state.exported.patch
    )
    return (
        later.exist
        and not is_edited
        and (later.flags != state.flags or bool(obstacles_of(evening)))
    )


def earlier_patches(evening: Evening) -> str:
    """A message on the earlier evenings' patches that the doc lacks. Empty if there is none."""
    found = unapplied_patches(evening.store, evening.state, evening.doc)
    earlier = [(date, path) for date, path in found if date < evening.date]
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
    if not any(line.startswith("<<<<<<<") for line in doc.lines):
        return ""
    text = "\n".join(doc.lines)
    for opening in re.finditer(r"(?m)^<{7}", text):
        fences = re.findall(r"(?m)^ {0,3}(?:```|~~~)[^`\n]*$", text[: opening.start()])
        if len(fences) % 2 == 0 and _CONFLICT.match(text, opening.start()):
            line = text.count("\n", 0, opening.start()) + 1
            return tr(
                "{path} has an unresolved merge conflict on line {line}. Resolve it first",
                path=doc.path,
                line=line,
            )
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
        raise Failure(
            tr(
                "cannot write {path}: {reason}",
                path=evening.doc.path,
                reason=tr("permission denied"),
            )
        )
