"""The one reader of files, and the one way to replace a file."""

from __future__ import annotations

import codecs
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from e1tui import limits
from e1tui.errors import Failure, reason_of
from e1tui.messages import tr

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Unreadable(Failure):
    """A file that cannot be used. `reason` is the cause alone, without the file's name."""

    def __init__(self, path: str | os.PathLike[str], reason: str) -> None:
        super().__init__(tr("cannot read {path}: {reason}", path=os.fspath(path), reason=reason))
        self.reason = reason


def read_bytes(path: str | os.PathLike[str], limit: int = limits.NOTE_BYTES) -> bytes:
    """The bytes of a regular file of at most `limit` bytes."""
    try:
        # Without O_NONBLOCK, opening a FIFO waits for a writer for ever.
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            facts = os.fstat(descriptor)
            if not stat.S_ISREG(facts.st_mode):
                is_folder = stat.S_ISDIR(facts.st_mode)
                raise Unreadable(
                    path, tr("it is a folder") if is_folder else tr("not a regular file")
                )
            if facts.st_size > limit:
                raise Unreadable(
                    path, tr("larger than the limit of {limit} MB", limit=limit // 2**20)
                )
            with open(descriptor, "rb", closefd=False) as file:
                return file.read()
        finally:
            os.close(descriptor)
    except OSError as error:
        raise Unreadable(path, reason_of(error)) from error


def decode(
    data: bytes, path: str | os.PathLike[str], declared: str | None = None
) -> tuple[str, str]:
    """The text of `data` without its BOM, line ends as they are, and the name of its encoding."""
    guesses: Iterable[str] = _encodings(data, declared)
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            data, guesses = data[len(bom) :], [encoding]
            break
    else:
        if b"\0" in data:
            # Any even number of bytes passes for UTF-16, so a stray NUL must not lead there.
            if 10 * data.count(0) < len(data) and _is_utf8(data):
                line = data.count(b"\n", 0, data.index(0)) + 1
                raise Unreadable(path, tr("line {line} has a NUL byte; remove it", line=line))
            guesses = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in guesses:
        try:
            text = data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
        if "\0" not in text:
            return text, encoding
    raise Unreadable(path, tr("not text in UTF-8, UTF-16, GB18030 or Windows-1252"))


def _encodings(data: bytes, declared: str | None) -> Iterator[str]:
    """Those to try. Many a file was saved again as UTF-8 without a change to what it declares."""
    yield "utf-8"
    stated = re.search(rb"""(?i)(?:charset|encoding)=["']?([a-z][\w-]{2,20})""", data[:2000])
    name = (declared or (stated[1].decode() if stated else "")).lower()
    if name and not name.startswith(("utf", "gb", "unicode", "raw")):
        yield "cp1252" if name == "iso-8859-1" else name
    # A Chinese character is two high bytes, as a rule, or four bytes; an accented letter is one.
    # Only the Mac's older programs end lines with a bare CR.
    runs = [len(run) for run in re.findall(rb"(?:[\x81-\xfe]\d){2}|[\x80-\xff]+", data)]
    if 2 * runs.count(1) > len(runs) and 10 * _utf8_letters(data) < len(runs):
        yield "mac_roman" if data.count(b"\r") > 2 * data.count(b"\n") else "cp1252"
    yield "gb18030"


def _utf8_letters(data: bytes) -> int:
    """A damaged UTF-8 file has many; in another encoding they are rare accidents."""
    return sum(not char.isascii() for char in data.decode(errors="ignore"))


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def read_text(path: str | os.PathLike[str], limit: int = limits.NOTE_BYTES) -> str:
    """The text of a file in any known encoding, with `\\n` as its only line end."""
    text = decode(read_bytes(path, limit), path)[0].replace("\r\n", "\n")
    if "\n" not in text:
        text = text.replace("\r", "\n")
    check_lines(text, path)
    return text


def digest(data: bytes) -> str:
    """A hash of the content. `hashlib` is imported late, as it would add a tenth to a lookup."""
    import hashlib

    return hashlib.sha256(data).hexdigest()


def check_lines(text: str, path: str | os.PathLike[str]) -> None:
    """Refuse a text with a line past the limit."""
    if len(text) > limits.LINE_CHARS and max(map(len, text.split("\n"))) > limits.LINE_CHARS:
        raise Unreadable(
            path,
            tr("a line is longer than the limit of {limit:,} characters", limit=limits.LINE_CHARS),
        )


def replace(
    path: str | os.PathLike[str], data: bytes, when_ready: Callable[[], None] | None = None
) -> None:
    """Write a file so that it is wholly old or wholly new. Its mode and any symlink stay.

    `when_ready` runs once the new bytes are on the disk. If it fails, the file stays as it was.
    """
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    draft = os.path.join(folder, f".{name[:60]}.{os.getpid()}.tmp")
    try:
        try:
            with open(draft, "wb") as file:
                if os.path.exists(target):
                    _copy_access(target, file.fileno())
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if when_ready:
                when_ready()
            os.replace(draft, target)
        finally:
            if os.path.lexists(draft):
                os.unlink(draft)
    except OSError as error:
        raise Failure(
            tr("cannot write {path}: {reason}", path=os.fspath(path), reason=reason_of(error))
        ) from error
    # The file is written now, also where its folder cannot be flushed.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy_access(source: str, descriptor: int) -> None:
    facts = os.stat(source)
    # Only root may give a file away, but a member of its group may keep the group.
    for owner in (facts.st_uid, -1):
        try:
            os.fchown(descriptor, owner, facts.st_gid)
        except PermissionError:
            continue
        break
    os.fchmod(descriptor, stat.S_IMODE(facts.st_mode))
