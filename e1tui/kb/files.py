"""The one reader of files, and the one way to replace a file."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Callable
from contextlib import suppress

from e1tui import limits
from e1tui.errors import Failure, reason_of
from e1tui.messages import tr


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


def decode(data: bytes, path: str | os.PathLike[str]) -> tuple[str, str]:
    """The text of `data` without its BOM, line ends as they are, and the encoding of that text."""
    text, encoding = data.decode(errors="replace"), "utf-8"
    faults = text.count("\ufffd") - data.count("\ufffd".encode())
    # UTF-8 with a few bad bytes would pass for another encoding, and be garbled.
    if len(text) - len(text.encode("ascii", "ignore")) > 10 * faults > 0:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise Unreadable(path, tr("not text in UTF-8 at line {line}; retype that line", line=line))
    if faults or "\0" in text:
        encoding = _guess(data)
        if not encoding or _may_be_garbled(data, encoding):
            raise Unreadable(path, tr("not text in an encoding that can be told; save it as UTF-8"))
        text = data.decode(encoding)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Unreadable(path, tr("line {line} has a NUL byte; remove it", line=line))
    return text.removeprefix("\ufeff"), encoding


def _guess(data: bytes) -> str:
    """The likeliest of the encodings that are read, among them one that the file declares."""
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    # Only the Mac's older programs end lines with a bare CR.
    western = "mac_roman" if data.count(b"\r") > 2 * data.count(b"\n") else "cp1252"
    choices = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", western]
    # As in a browser, a file that declares Latin-1 is read as Windows-1252.
    if (declared := any_specified_encoding(data)) and declared != "latin_1":
        choices.append(declared)
    # Markup and formulas would count as noise under the usual threshold.
    best = from_bytes(data, cp_isolation=choices, threshold=1).best()
    if best and best.encoding == "utf_16":  # written back, it must keep its order of bytes
        return "utf_16_le" if data.startswith(b"\xff") else "utf_16_be"
    return best.encoding if best else ""


def _may_be_garbled(data: bytes, encoding: str) -> bool:
    """Nearly any bytes are valid in Windows-1252 and in GB18030, so a guess of those is checked."""
    if encoding == "cp1252":
        # Western accents stand apart. Chinese has its bytes in pairs, and Cyrillic in whole words.
        is_valid_chinese = "\ufffd" not in data.decode("gb18030", "replace")
        runs = rb"[\x81-\xfe]\d?[\x81-\xfe]" if is_valid_chinese else rb"[\xc0-\xff]{4}"
        return bool(re.search(runs, data))
    if encoding == "gb18030":
        # Big5 and Shift JIS turn into characters of private use, or into mostly rare ones.
        text = data.decode(encoding)
        han = "".join(re.findall("[\u4e00-\u9fff]", text))
        rare = han.encode("gb2312", "replace").count(b"?")
        return rare > 0.6 * len(han) or bool(re.search("[\ue000-\ue765]", text))
    return False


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
    A kill meanwhile can leave a hidden `.tmp` file beside it, which is never read.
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
