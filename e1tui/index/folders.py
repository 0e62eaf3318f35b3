"""Which entries of a folder are notes, cards or further folders, and which are skipped."""

from __future__ import annotations

import datetime as dt
import errno
import os
import stat
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from e1tui.errors import reason_of
from e1tui.index.stamps import checksum, stamp
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes import file_names, formats
from e1tui.messages import in_language, later, tr

FileKind = Literal["note", "card"]
_CARD_SUFFIXES = (".md", ".markdown", ".txt")
_LEAVES = later("a link that leaves the knowledge base")
_LOOPS = later("a symlink loop")


class FileEntry(NamedTuple):
    kind: FileKind | Literal["skipped"]
    stamp: str
    problem: str | None = None
    day: str | None = None  # of a skipped file with no date in its name, that of its last change


@dataclass(frozen=True)
class FolderContents:
    files: dict[str, FileEntry]  # by path, as it is shown
    subfolders: list[str]
    problem: str | None = None


def moment(date: dt.date, time: dt.time | None = None) -> str:
    """A date and a time as a text that sorts; it begins with the date."""
    return f"{date}T{time:%H:%M}" if time else str(date)


class FolderReader:
    """Lists the folders of one knowledge base. Paths are as `KnowledgeBase.relative` gives."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._root = str(kb.root)
        # The inboxes and the cards' folder, each with the kind of file that it holds.
        self.tops: dict[str, FileKind] = {kb.relative(path): "note" for path in kb.inboxes}
        self._named = set(self.tops) if kb.location.inboxes else set()
        if kb.cards:
            self.tops.setdefault(kb.relative(kb.cards), "card")
        # `--inbox .` takes in the root, and neither a living doc nor the work queue is a note.
        others = [kb.doc or kb.docs_folder, kb.work_queue]
        self._passed_over = {*self.tops, *(kb.relative(path) for path in others if path)}
        self._real_tops = [self._real(top) for top in self.tops if not self._leaves_root(top)]

    def contents(
        self, place: str, kind: FileKind, only: Collection[str] | None = None
    ) -> FolderContents:
        """What a folder holds, or `only` these names of it. A file named outright holds itself."""
        if place in self.tops and self._leaves_root(place):
            return FolderContents({}, [], tr(_LEAVES))
        try:
            entries: list[os.DirEntry[str] | Path] = (
                list(os.scandir(self.full(place)))
                if only is None
                else [Path(self.full(place), name) for name in only]
            )
        except NotADirectoryError:
            return FolderContents(
                {place: self._file(place, kind, os.path.isfile(self.full(place)))}, []
            )
        except FileNotFoundError:
            return FolderContents({}, [], tr("no such folder") if kind == "note" else None)
        except OSError as error:
            return FolderContents({}, [], _reason(error))
        found = FolderContents({}, [])
        for entry in sorted(entries, key=lambda entry: entry.name):
            path = entry.name if place == "." else f"{place}/{entry.name}"
            if entry.name[0] == "." or entry.name[-1] == "~" or path in self._passed_over:
                continue
            if entry.is_symlink() and (problem := self._link_problem(path)):
                found.files[path] = _skipped(problem)
            elif entry.is_dir():
                found.subfolders.append(path)
            elif not entry.is_file() or _is_read(entry.name, kind):
                found.files[path] = self._file(path, kind, entry.is_file())
            elif kind == "note" and not file_names.brief_topic(entry.name):
                refused = _skipped(formats.refusal(entry.name))
                if file_names.stamp(entry.name):
                    found.files[path] = refused
                elif formats.by_name(entry.name) and not entry.name.endswith(".toml"):
                    with suppress(OSError, OverflowError, ValueError):
                        day = str(dt.date.fromtimestamp(entry.stat().st_mtime))
                        found.files[path] = refused._replace(stamp=checksum(day), day=day)
        return found

    def full(self, path: str) -> str:
        return path if path.startswith("/") else f"{self._root}/{path}"

    def _real(self, path: str) -> str:
        return os.path.join(os.path.realpath(self.full(path)), "")

    def _file(self, path: str, kind: FileKind, is_regular: bool) -> FileEntry:
        if is_regular:
            return FileEntry(kind, stamp(self.full(path)))
        return _skipped(tr("not a regular file"))

    def _leaves_root(self, top: str) -> bool:
        """Whether a folder under the root links to outside it, and `--inbox` did not name it."""
        is_inside = not os.path.normpath(top).startswith(("/", "../"))
        is_led_out = not self._real(top).startswith(self._real("."))
        return is_inside and is_led_out and top not in self._named

    def _link_problem(self, link: str) -> str | None:
        """Why a symlink is not followed, if it is not."""
        try:
            is_folder = stat.S_ISDIR(os.stat(self.full(link)).st_mode)
        except FileNotFoundError:
            return tr("a link to nothing")
        except OSError as error:
            return _reason(error)
        target = self._real(link)
        if not target.startswith((self._real("."), *self._real_tops)):
            return tr(_LEAVES)
        if not is_folder:
            return None
        above = link
        while (above := os.path.dirname(above)) not in ("", "/"):
            if self._real(above).startswith(target):
                return tr(_LOOPS)
        if target.startswith(tuple(self._real_tops)):
            return tr("a link to a folder that is read anyway")
        return None


def _skipped(problem: str) -> FileEntry:
    return FileEntry("skipped", checksum(in_language("en", problem)), problem)


def _is_read(name: str, kind: FileKind) -> bool:
    if kind == "card":
        return name.lower().endswith(_CARD_SUFFIXES) and name.lower() != "readme.md"
    return name.lower().endswith(formats.SUFFIXES)


def _reason(error: OSError) -> str:
    return tr(_LOOPS) if error.errno == errno.ELOOP else reason_of(error)
