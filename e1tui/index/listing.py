"""Keeps the index's list of files: which are notes or cards, and which are skipped, and why."""

from __future__ import annotations

import datetime as dt
import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from e1tui.errors import reason_of
from e1tui.index.database import Database, pack
from e1tui.index.stamps import ListedFolder, change_time, changed_folders, checksum, stamp
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes import file_names, formats
from e1tui.messages import in_language, later, tr

FileKind = Literal["note", "card"]
TEXT_SUFFIXES = (".md", ".markdown", ".txt")
_LEAVES = later("a link that leaves the knowledge base")
_LOOPS = later("a symlink loop")


class FileEntry(NamedTuple):
    kind: FileKind | Literal["skipped"]
    stamp: str
    problem: str | None = None
    day: str | None = None  # of a skipped file with no date in its name, that of its last change


def moment(date: dt.date, time: dt.time | None = None) -> str:
    """A date and a time as a text that sorts; it begins with the date."""
    return f"{date}T{time:%H:%M}" if time else str(date)


def refresh(
    database: Database, kb: KnowledgeBase, watched: Iterable[bytes] = (), everything: bool = False
) -> None:
    """Look again at each file of the folders that have changed, or of all folders."""
    changed = changed_folders(database, str(kb.root), watched)
    known = database.get("folders")
    if everything or known is None:
        _list(database, kb, {})
    elif changed:
        _list(database, kb, {path: known[path] for path in known.keys() - changed})
    _date_notes(database, kb)


def _list(database: Database, kb: KnowledgeBase, unchanged: dict[str, ListedFolder]) -> None:
    """Walk the inboxes and the cards' folder, and store what all but the `unchanged` hold."""
    reader = FolderReader(kb)
    folders: dict[str, ListedFolder] = {}
    contents: dict[str, dict[str, FileEntry]] = {}
    waiting = list(reader.tops.items())
    while waiting:
        path, kind = waiting.pop()
        if path in unchanged:
            folders[path] = unchanged[path]
        else:
            folders[path], contents[path] = reader.read(path, kind)
        waiting += [(subfolder, kind) for subfolder in folders[path].subfolders]
    with database.writing():
        for gone in (database.get("folders") or {}).keys() - folders.keys():
            _store(database, gone, {})
        for path, files in contents.items():
            _store(database, path, files)
        database.put("folders", folders)


def _store(database: Database, place: str, files: dict[str, FileEntry]) -> None:
    """Make these the rows of a folder. A file whose stamp is the same keeps its row."""
    folder, new_rows = os.fsencode(place), []
    outdated = dict(database.rows("SELECT path, stamp FROM files WHERE folder = ?", folder))
    for path, entry in files.items():
        encoded = os.fsencode(path)
        if outdated.get(encoded) == entry.stamp:
            del outdated[encoded]
        else:
            new_rows.append((encoded, folder, *_columns(os.path.basename(path), entry)))
    database.rows_among("DELETE FROM files WHERE path IN ({})", outdated)
    database.for_each("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", new_rows)


def _columns(name: str, entry: FileEntry) -> tuple[object, ...]:
    """A file's row, from `stamp` to `problem`."""
    dated = None if entry.kind == "card" else file_names.stamp(name)
    topic = file_names.brief_topic(name) if dated and entry.kind == "note" else None
    return (
        entry.stamp,
        change_time(entry.stamp),
        entry.kind,
        moment(*dated) if dated else entry.day,
        bool(dated),
        topic and os.fsencode(topic),
        entry.problem and pack(entry.problem),  # as a pickle, it reads in either language
    )


def _date_notes(database: Database, kb: KnowledgeBase) -> None:
    """Find the date of each new note that has none in its name."""
    undated = database.rows("SELECT id, path FROM files WHERE kind = 'note' AND moment IS NULL")
    if undated:
        from e1tui.kb.notes.read import note_date

        dates = {file: note_date(kb, kb.root / os.fsdecode(path)) for file, path in undated}
        rows = [(moment(*date_and_time), file) for file, date_and_time in dates.items()]
        with database.writing():
            database.for_each("UPDATE files SET moment = ? WHERE id = ?", rows)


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

    def read(self, place: str, kind: FileKind) -> tuple[ListedFolder, dict[str, FileEntry]]:
        """A folder, and its files by their paths. A file that was named outright holds itself."""
        folder = ListedFolder(stamp(self._full(place)), [], None)
        if place in self.tops and self._leaves_root(place):
            return folder._replace(problem=tr(_LEAVES)), {}
        try:
            entries = list(os.scandir(self._full(place)))
        except NotADirectoryError:
            return folder, {place: self._file(place, kind, os.path.isfile(self._full(place)))}
        except FileNotFoundError:
            return folder._replace(problem=tr("no such folder") if kind == "note" else None), {}
        except OSError as error:
            return folder._replace(problem=_reason(error)), {}
        files = {}
        for entry in entries:
            path = entry.name if place == "." else f"{place}/{entry.name}"
            if entry.name[0] == "." or entry.name[-1] == "~" or path in self._passed_over:
                continue
            if entry.is_symlink() and (problem := self._link_problem(path)):
                files[path] = _skipped(problem)
            elif entry.is_dir():
                folder.subfolders.append(path)
            elif not entry.is_file() or _is_read(entry.name, kind):
                files[path] = self._file(path, kind, entry.is_file())
            elif kind == "note" and (refused := _refused(entry)):
                files[path] = refused
        return folder, files

    def _full(self, path: str) -> str:
        return path if path.startswith("/") else f"{self._root}/{path}"

    def _real(self, path: str) -> str:
        return os.path.join(os.path.realpath(self._full(path)), "")

    def _file(self, path: str, kind: FileKind, is_regular: bool) -> FileEntry:
        if is_regular:
            return FileEntry(kind, stamp(self._full(path)))
        return _skipped(tr("not a regular file"))

    def _leaves_root(self, top: str) -> bool:
        """Whether a folder under the root links to outside it, and `--inbox` did not name it."""
        is_inside = not os.path.normpath(top).startswith(("/", "../"))
        is_led_out = not self._real(top).startswith(self._real("."))
        return is_inside and is_led_out and top not in self._named

    def _link_problem(self, link: str) -> str | None:
        """Why a symlink is not followed, if it is not."""
        try:
            is_folder = stat.S_ISDIR(os.stat(self._full(link)).st_mode)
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


def _refused(entry: os.DirEntry[str]) -> FileEntry | None:
    """A file of a format that is not read, if its date or its format shows that it is a note."""
    if file_names.brief_topic(entry.name):
        return None
    refused = _skipped(formats.refusal(entry.name))
    if file_names.stamp(entry.name):
        return refused
    if formats.by_name(entry.name) and not entry.name.endswith(".toml"):
        with suppress(OSError, OverflowError, ValueError):
            day = str(dt.date.fromtimestamp(entry.stat().st_mtime))
            return refused._replace(stamp=checksum(day), day=day)
    return None


def _is_read(name: str, kind: FileKind) -> bool:
    if kind == "card":
        return name.lower().endswith(TEXT_SUFFIXES) and name.lower() != "readme.md"
    return name.lower().endswith(formats.SUFFIXES)


def _reason(error: OSError) -> str:
    return tr(_LOOPS) if error.errno == errno.ELOOP else reason_of(error)
