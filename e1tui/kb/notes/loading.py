"""A note's format, and the text whose lines its items' line numbers count."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from types import ModuleType

from e1tui import limits
from e1tui.kb import files
from e1tui.kb.notes import formats
from e1tui.kb.notes.formats import NotDecoded


def load(path: Path) -> tuple[formats.Format | None, str]:
    """A page or a mail gives the text that it wraps. The format is None if nothing shows it."""
    named = formats.by_name(path.name)
    if named and not named.module and not path.name.lower().endswith(formats.SUFFIXES):
        raise files.Unreadable(path, formats.refusal(path.name))
    text = files.read_text(path)
    found = formats.by_opening(text) or named
    if named and named.wraps and found is formats.LISTING:
        found = named
    if found and not found.module:
        raise files.Unreadable(path, formats.refusal(path.name, found))
    if not (found and found.wraps):
        return found, text
    try:
        text = reader(found).unwrap(text)
    except (limits.Exceeded, NotDecoded) as error:
        raise files.Unreadable(path, error.args[0]) from error
    inner = formats.by_opening(text)
    return inner if inner and inner.module and not inner.wraps else formats.MARKDOWN, text


def note_text(path: Path) -> str:
    return load(path)[1]


def reader(found: formats.Format) -> ModuleType:
    return import_module(f"{formats.__name__}.{found.module}")
