"""Writes an evening's brief and patch."""

from __future__ import annotations

import datetime as dt
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from e1tui import limits
from e1tui.brief import render
from e1tui.brief.compose import compose
from e1tui.errors import Failure, reason_of
from e1tui.kb import files
from e1tui.messages import tr
from e1tui.patch import unified_diff
from e1tui.patch.additions import DocChanges, changes_of
from e1tui.patch.apply import conflict_in
from e1tui.store.events import Exported, Writing
from e1tui.triage.date_and_curator import tonight
from e1tui.triage.evening import Evening

Format = Literal["md", "html", "json"]


class HandEdited(Failure):
    """The export would overwrite a file that it did not write."""

    def __init__(self, message: str, path: str) -> None:
        super().__init__(message)
        self.path = path


@dataclass(frozen=True)
class Rendered:
    """A brief and a patch that are not written yet."""

    name: str  # of the brief's file
    markdown: str
    text: str  # in the format that was asked for
    diff: bytes
    changes: DocChanges


def draft(
    evening: Evening, format: Format = "md", template: str | None = None, bump: bool = False
) -> Rendered:
    """The brief and the patch as they would be written now."""
    now = dt.datetime.now().replace(second=0, microsecond=0)
    changes = changes_of(evening, now if bump else None)
    brief = compose(evening, changes, now if tonight(now) == evening.date else None)
    template = template or evening.kb.settings.brief.template
    markdown = render.markdown(brief, template, evening.kb.root)
    if format == "json":
        text = brief.model_dump_json(indent=2) + "\n"
    else:
        text = render.page(markdown, brief) if format == "html" else markdown
    diff = b""
    if changes.data != evening.doc.data:
        diff = unified_diff(_patched_name(evening), evening.doc.data, changes.data)
    return Rendered(
        f"{evening.date}-{evening.topic}-e1prep.{format}", markdown, text, diff, changes
    )


def export(
    evening: Evening,
    out: Path | None = None,
    force: bool = False,
    format: Format = "md",
    template: str | None = None,
    bump: bool = False,
) -> Exported:
    """Write both files, each whole or not at all, and note them for `apply`."""
    evening.refresh()
    kb = evening.kb
    folder = Path(os.path.abspath(out)) if out else _usual_folder(evening)
    with evening.acting():
        drafted = draft(evening, format, template, bump)
        brief, text = folder / drafted.name, drafted.text.encode()
        patch = brief.with_suffix(".patch")
        for path in [brief, patch] if drafted.diff else [brief]:
            if not force and evening.journal.is_hand_made(path):
                raise HandEdited(
                    tr(
                        "{path} was edited or written by hand. Use --force to overwrite it, "
                        "or --out DIR to write elsewhere",
                        path=kb.relative(path),
                    ),
                    kb.relative(path),
                )
        evening.journal.write(Writing(digests=(files.digest(text), files.digest(drafted.diff))))
        seen = evening.state.actions
    with evening.acting():
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Failure(
                tr("cannot create {folder}: {reason}", folder=folder, reason=reason_of(error))
            ) from error
        files.replace(brief, text)
        if drafted.diff:
            files.replace(patch, drafted.diff)
        elif _is_withdrawn(evening, patch):
            patch.unlink()
        exported = Exported(
            brief=kb.relative(brief),
            patch=kb.relative(patch) if drafted.diff else None,
            diff=drafted.diff.decode("latin-1"),
            doc_digest=evening.doc.digest,
            actions=seen,
            keys=tuple(drafted.changes.outcomes),
            ledger=drafted.changes.ledger,
            receipts=drafted.changes.receipts,
            with_entries=drafted.changes.with_entries,
            bumps=version.label if bump and (version := evening.doc.version) else None,
        )
        evening.journal.write(exported)
    return exported


def obstacle(evening: Evening) -> str:
    """Why the written patch cannot simply be applied. Empty if it can."""
    if _patched_name(evening).startswith(os.pardir + os.sep):
        return tr(
            "{path} is a symlink to a file outside {root}, "
            "so `git apply` and `patch` will refuse the patch. Use `e1tui apply`",
            path=evening.doc.path,
            root=evening.kb.root,
        )
    return conflict_in(evening.doc)


def _usual_folder(evening: Evening) -> Path:
    kb = evening.kb
    return kb.root if kb.doc else kb.root / kb.settings.folders.inbox / evening.curator


def _patched_name(evening: Evening) -> str:
    """Neither git nor patch writes through a symlink, so the patch names what it points to."""
    root = evening.kb.root
    return os.path.relpath((root / evening.doc.path).resolve(), root.resolve())


def _is_withdrawn(evening: Evening, patch: Path) -> bool:
    """Whether `patch` is from an earlier export and the doc lacks it, so that it must go."""
    if not patch.is_file() or evening.journal.is_hand_made(patch):
        return False
    lines = files.read_bytes(patch, limits.DOC_BYTES).split(b"\n")[2:]
    added = {line[1:] for line in lines if line.startswith(b"+")}
    removed = {line[1:] for line in lines if line.startswith(b"-")}
    now = set(evening.doc.data.split(b"\n"))
    return bool(added - now or (removed - added) & now - {b"", b"\r"})
