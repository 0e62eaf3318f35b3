"""Edits an increment's fields as one text in `$EDITOR`. Needs no Textual: `e1tui edit` uses it."""

from __future__ import annotations

import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from e1tui.errors import Failure, reason_of
from e1tui.kb import files
from e1tui.messages import later, tr
from e1tui.store.shape import FIELDS
from e1tui.triage.evening import Evening
from e1tui.triage.increments import fields

_NOT_SAVED = later("# NOT SAVED: ")


def edit_in_editor(evening: Evening, key: str) -> bool:
    """Edit an increment's fields until their text parses. True if a field was changed."""
    before = fields.texts_of(evening.increment(evening.row(key)), evening.doc)
    changes = {}

    def save(text: str) -> None:
        changes.update(fields.changes_of(from_text(text), evening.doc, before))
        if changes:
            evening.shape(key, **changes)

    edit_text(to_text(before), save, ".yaml")
    return bool(changes)


def edit_text(text: str, save: Callable[[str], None], suffix: str = ".md") -> None:
    """Open the editor again and again until `save` takes the text, or it is left unchanged."""
    command = _editor_command()
    descriptor, name = tempfile.mkstemp(prefix="e1tui-", suffix=suffix)
    os.close(descriptor)
    draft, not_saved = Path(name), tr(_NOT_SAVED)
    while True:
        draft.write_text(text, encoding="utf-8")
        try:
            status = subprocess.run([*command, name], check=False).returncode
        except OSError as error:
            raise _not_started(command[0], reason_of(error)) from error
        if status:
            why = tr(
                "{editor} ended with status {status}, so nothing was saved",
                editor=command[0],
                status=status,
            )
            raise _kept(why, draft)
        edited = files.read_text(draft)
        typed = "\n".join(line for line in edited.split("\n") if not line.startswith(not_saved))
        try:
            save(typed)
        except Failure as failure:
            if edited == text:
                raise _kept(str(failure), draft) from failure
            # The message goes below the text, so that the line numbers in it stay true.
            text = typed.rstrip("\n") + f"\n{not_saved}{failure}\n"
        else:
            draft.unlink()
            return


def _not_started(editor: str, reason: str) -> Failure:
    return Failure(tr("cannot start {editor}: {reason}. Set $EDITOR", editor=editor, reason=reason))


def _kept(why: str, draft: Path) -> Failure:
    return Failure(tr("{why}. Your text is kept in {path}", why=why, path=draft))


def _editor_command() -> list[str]:
    named = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ""
    try:
        return shlex.split(named) or ["vi"]
    except ValueError as error:
        raise _not_started(repr(named), str(error)) from error


def to_text(texts: Mapping[str, str]) -> str:
    """Each field as `name: text`, below a comment with its help."""
    blocks = []
    for name, text in texts.items():
        if FIELDS[name].is_list:
            text = "".join(f"\n  - {line}" for line in text.split("\n") if line)
        blocks.append(f"# {tr(FIELDS[name].help)}\n{name}: {text}".replace(": \n", ":\n"))
    return "\n\n".join(blocks) + "\n"


def from_text(text: str) -> dict[str, str]:
    """The text of each field that is named. An indented line or a bullet continues a field."""
    texts: dict[str, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("#") or not line.strip():
            continue
        label, colon, _ = line.replace("：", ":").partition(":")
        if colon and (name := label.rstrip().lower()) in FIELDS.keys() - texts.keys():
            texts[name] = line[len(label) + 1 :].strip()
        elif texts and line[0] in " \t-•":
            name = next(reversed(texts))
            texts[name] = f"{texts[name]}\n{fields.without_bullet(line)}".strip()
        else:
            raise Failure(
                tr(
                    "line {number} begins with no new field ({fields}); "
                    "indent it if it goes on from the line above",
                    number=number,
                    fields=", ".join(FIELDS),
                )
            )
    return texts
