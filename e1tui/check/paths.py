"""The paths of the files that a brief names."""

from __future__ import annotations

import re

_NAME = r"[^\s()\[\]<>,;:、。·+|\"'`=→]"
_FILE = re.compile(rf"(?<!{_NAME}){_NAME}{{1,300}}?\.(?:md|jsonl?|txt)(?![A-Za-z0-9])")


def paths_in(text: str) -> list[str]:
    """The paths in `text`, without those that are part of a URL."""
    return [found for found in _FILE.findall(text) if not found.startswith("//")]


def author_of(path: str) -> str | None:
    """Whose folder of the inbox a note lies in."""
    folders = [folder for folder in path.split("/")[:-1] if folder and folder != "_candidates"]
    is_note = folders and folders[-1] not in ("inbox", "paper_cards", "knowledge")
    return folders[-1].casefold() if is_note else None
