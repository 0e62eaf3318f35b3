"""Creates the store's folder and file, so that a team can share them and git ignores them."""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from pathlib import Path

from e1tui.errors import Failure, reason_of
from e1tui.messages import tr


def create_if_missing(path: Path) -> None:
    if path.exists():
        return
    folder, ignored = path.parent, path.with_name(".gitignore")
    try:
        if not folder.is_dir():
            folder.mkdir(parents=True, exist_ok=True)
            _share(folder)
        # An empty .gitignore is what a full disk or a crash left of an earlier try.
        if all(each == ignored and not each.stat().st_size for each in folder.iterdir()):
            ignored.write_text("*\n")
        with suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o666))
            _share(path)
    except OSError as error:
        raise Failure(
            tr(
                "not saved: cannot create {path}: {reason}. "
                "Make room or allow writing there, or set E1TUI_STATE_DIR",
                path=path,
                reason=reason_of(error),
            )
        ) from error


def _share(path: Path) -> None:
    """Copy the group and the permissions of the folder above, but not world-write from /tmp."""
    above = path.parent.stat()
    mode = above.st_mode & (0o775 if above.st_mode & stat.S_ISVTX else 0o777)
    with suppress(PermissionError):
        os.chown(path, -1, above.st_gid)
    with suppress(PermissionError):
        # With setgid, other curators can roll back the journal that one curator's crash leaves.
        path.chmod(mode | stat.S_ISGID | 0o700 if path.is_dir() else mode & 0o666)
