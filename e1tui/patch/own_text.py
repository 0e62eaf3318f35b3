"""The curator's text of an entry, fitted to the place where it is to stand."""

from __future__ import annotations

import re

from e1tui.patch.model import Addition
from e1tui.patch.wording import PatchWording
from e1tui.text import blocks, lists


def marker_of(addition: Addition, wording: PatchWording) -> str:
    """The marker that the verdict asks for."""
    return wording.adjacent if addition.adjacent else wording.provisional * addition.provisional


def with_marker(addition: Addition, wording: PatchWording) -> str:
    """The text, with its marker changed if the verdict has changed since it was typed."""
    text, old, new = addition.own.text, addition.own.marker, marker_of(addition, wording)
    if old is None or old == new:
        return text
    if old and old in text:
        return (new or wording.anchored).join(text.rsplit(old, 1))
    end = re.search(r"[ |]*(?:\n|$)", text)
    at = end.start() if end else len(text)
    return text[:at] + wording.bracketed([new] if new else []) + text[at:]


def is_row(text: str) -> bool:
    return text.lstrip(" >").startswith("|")


def as_link(text: str) -> str:
    """On one line, and without a bullet or the bars of a row."""
    lines = (" ".join(blocks.cells(line)) if is_row(line) else line for line in text.split("\n"))
    return " ".join(" ".join(map(lists.text_of, lines)).split())


def like(text: str, model: str) -> str:
    """The text with the bullet, number or `#` marks that `model` opens with, if it has none."""
    text = as_link(text) if is_row(text) and "|" not in model else text
    opening, own = model[: lists.text_start(model)], text[: lists.text_start(text)]
    if own.strip(" \t>"):
        return opening.removesuffix(opening.lstrip(" \t>")) * (own == own.lstrip(" \t>")) + text
    return opening + text[len(own) :]
