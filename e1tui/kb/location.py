"""Which files `--kb`, `--doc` and `--inbox` name. No settings are read yet.

Paths are plain strings here, since importing `pathlib` would add a tenth to a lookup.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from e1tui.errors import Failure
from e1tui.messages import tr

SETTINGS_FILE = "e1tui.toml"
DOCS_FOLDER = "organized/knowledge"


class Location:
    """The absolute paths of a knowledge base, as far as the command line gives them."""

    def __init__(
        self, root: str, doc: str | None = None, inboxes: Sequence[str] = (), online: bool = False
    ) -> None:
        self.root = root
        self.doc = doc  # the only living doc, if `--doc` named one
        self.inboxes = tuple(inboxes)  # empty for the inbox that the settings give
        self.online = online  # whether `--online` allows asking arXiv


def locate(
    kb: str | None = None, doc: str | None = None, inbox: Sequence[str] = (), online: bool = False
) -> Location:
    inboxes = [_existing(path, "--inbox") for path in inbox]
    if doc is None:
        return Location(find_root(kb), None, inboxes, online)
    if kb is not None:
        raise Failure(tr("--kb and --doc exclude each other; give one of them"))
    path = _existing(doc, "--doc")
    if os.path.isdir(path):
        raise Failure(tr("--doc {doc} is a folder; name a Markdown file, or use --kb", doc=doc))
    return Location(os.path.dirname(path), path, inboxes, online)


def find_root(kb: str | None, otherwise: str | None = None) -> str:
    """`kb`, else `$E1TUI_KB`, else the nearest folder upward that is a knowledge base."""
    if given := kb or os.environ.get("E1TUI_KB"):
        root = _existing(given, "--kb" if kb else "E1TUI_KB")
        if not os.path.isdir(root):
            raise Failure(
                tr("{given} is not a folder; for one Markdown file, use --doc", given=given)
            )
        return root
    for folder in upward(os.getcwd()):
        if has_settings(folder) or os.path.isdir(os.path.join(folder, DOCS_FOLDER)):
            return folder
    if otherwise:
        return otherwise
    raise Failure(
        tr(
            "no knowledge base here or above. Give --kb DIR, or --doc FILE with --inbox PATH, "
            "or try `e1tui demo`"
        )
    )


def upward(folder: str) -> Iterator[str]:
    """An absolute path, then each folder above it."""
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        folder = parent
        yield folder


def has_settings(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, SETTINGS_FILE))


def _existing(path: str, option: str) -> str:
    if not os.path.exists(path):
        raise Failure(tr("{option} {path}: no such file or folder", option=option, path=path))
    return os.path.abspath(path)
