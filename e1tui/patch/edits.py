"""Changes to a doc's lines, made in its own encoding and with its own line ends."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.living.doc import LivingDoc, line_end, read_with
from e1tui.kb.living.model import Passage
from e1tui.messages import tr
from e1tui.text.changes import between


class Edit(NamedTuple):
    """`text` in place of the characters from `start` to `stop` of a line."""

    line: int
    start: int
    stop: int
    text: str
    lines: int = 0  # how many lines further down `stop` is


class TextFrame(NamedTuple):
    """The fixed text on either side of a value."""

    before: str = ""
    after: str = ""

    def around(self, value: str) -> str:
        return self.before + value + self.after


def insert(doc: LivingDoc, after: int, lines: Sequence[str]) -> Edit:
    if not after:
        return Edit(1, 0, 0, "".join(f"{line}\n" for line in lines))
    end = len(doc.lines[after - 1])
    return Edit(after, end, end, "".join(f"\n{line}" for line in lines))


def within(doc: LivingDoc, passage: Passage, start: int, stop: int, text: str) -> Edit:
    """An edit of the characters from `start` to `stop` of a passage."""

    def place(line: int, at: int) -> tuple[int, int]:
        while at > (length := len(doc.lines[line - 1])):
            line, at = line + 1, at - length - 1
        return line, at

    (line, start), (last, stop) = place(passage.line, start), place(passage.line, stop)
    return Edit(line, start, stop, text, last - line)


def rewritten(doc: LivingDoc, passage: Passage, start: int, old: str, new: str) -> list[Edit]:
    """The smallest edits that make `new` of the `old` text at `start` of a passage."""
    changes = between(old, new)
    return [
        within(doc, passage, start + first, start + last, text) for first, last, text in changes
    ]


def apply(doc: LivingDoc, edits: Iterable[Edit]) -> bytes:
    """The doc's bytes after the edits. At one place, words come before new lines."""
    ordered = sorted(edits, key=lambda edit: (edit.line, edit.start, edit.text.startswith("\n")))
    if not ordered:
        return doc.data
    text, encoding = files.decode(doc.data, doc.path)
    mark = doc.data[: len(doc.data) - len(text.encode(encoding))]
    end = line_end(text)
    lines = text.split(end)
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    pieces, at = [], 0
    for line, start, stop, new, down in ordered:
        if starts[line - 1] + start < at:  # a count or a number in a text that is revised
            continue
        ended = lines[max(0, min(line, len(lines) - 1) - 1)]
        pieces.append(text[at : starts[line - 1] + start])
        pieces.append(new.replace("\n", "\r\n" if ended.endswith("\r") else end))
        at = starts[line - 1 + down] + stop
    try:
        return mark + "".join([*pieces, text[at:]]).encode(encoding)
    except UnicodeEncodeError as error:
        raise Failure(
            tr(
                "{path} is saved as {encoding}, which has no {character!r}; save it as UTF-8",
                path=doc.path,
                encoding=encoding,
                character=error.object[error.start],
            )
        ) from error


def edited(doc: LivingDoc, edits: Iterable[Edit]) -> LivingDoc:
    """The doc as it reads after the edits."""
    data = apply(doc, edits)
    return (
        doc
        if data == doc.data
        else replace(read_with(data, doc.path, doc.words), language=doc.language)
    )
