"""Changes to a doc's lines: where a section's text ends, and how edits become the doc's bytes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.living.doc import LivingDoc, line_end, read_with
from e1tui.kb.living.model import Passage, PassageKind, Section
from e1tui.messages import tr
from e1tui.text import blocks
from e1tui.text.changes import between
from e1tui.text.inline import Inline
from e1tui.text.spans import SpanKind
from e1tui.text.strings import has_alnum

_FOOTER_TAG = re.compile(
    r"(?i)</(?:details|div|p|a|span)>|<hr|<(?:a|div|span) (?:name|id)=|<(?:p|div) align="
)


class Edit(NamedTuple):
    """`text` in place of the characters from `start` to `stop` of a line."""

    line: int
    start: int
    stop: int
    text: str
    lines: int = 0  # how many lines further down `stop` is


def insert(doc: LivingDoc, after: int, lines: Sequence[str]) -> Edit:
    if not after:
        return Edit(1, 0, 0, "".join(f"{line}\n" for line in lines))
    end = len(doc.lines[after - 1])
    return Edit(after, end, end, "".join(f"\n{line}" for line in lines))


def insert_apart(doc: LivingDoc, after: int, lines: Sequence[str]) -> Edit:
    """Lines as a block of their own, with a blank line on each side."""
    gap = [] if is_blank(doc, after + 1) else [""]
    return insert(doc, after, ["", *lines, *gap])


def is_blank(doc: LivingDoc, line: int) -> bool:
    """Whether a line has no text, or lies past the doc's end."""
    return line > len(doc.lines) or not doc.lines[line - 1].strip(" \t>")


def within(doc: LivingDoc, passage: Passage, start: int, stop: int, text: str) -> Edit:
    """An edit of the characters from `start` to `stop` of a passage."""

    def place(line: int, column: int) -> tuple[int, int]:
        while column > (length := len(doc.lines[line - 1])):
            line, column = line + 1, column - length - 1
        return line, column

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
    pieces, done = [], 0
    for line, start, stop, new, down in ordered:
        if starts[line - 1] + start < done:  # a count or a number in a text that is revised
            continue
        ended = lines[max(0, min(line, len(lines) - 1) - 1)]
        pieces.append(text[done : starts[line - 1] + start])
        pieces.append(new.replace("\n", "\r\n" if ended.endswith("\r") else end))
        done = starts[line - 1 + down] + stop
    try:
        return mark + "".join([*pieces, text[done:]]).encode(encoding)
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
    if data == doc.data:
        return doc
    return replace(read_with(data, doc.path, doc.words), language=doc.language)


def last_line(doc: LivingDoc, passage: Passage) -> int:
    """The passage's last line, without footers that only lack a blank line before them."""
    line = passage.last
    while line > passage.line and is_footer(doc.lines[line - 1]):
        if doc.lines[line - 1].startswith((" ", "\t")) and doc.lines[line - 1].strip():
            opened = "\n".join(doc.lines[passage.line - 1 : line - 1])
            if "</details" not in doc.lines[line - 1] or "<details" in opened:
                break
        line -= 1
    return line


def text_end(doc: LivingDoc, section: Section) -> int:
    """The last line of a section that is neither blank nor a footer."""
    for passage in reversed(doc.passages_in(section)):
        lines = doc.lines[passage.line - 1 : passage.last]
        is_unclosed = sum(line.lstrip().startswith(("```", "~~~")) for line in lines) == 1
        is_closing = all(map(is_footer, lines)) or lines[0].startswith(("<!--", "[^"))
        is_own_anchor = passage.line == section.line + 1 and (
            "id=" in lines[0] or "name=" in lines[0]
        )
        if passage.kind is PassageKind.HEADING:
            below = "".join(doc.lines[passage.line : passage.line + 1]).strip()
            is_underlined = (
                below and not below.strip("=-") and not lines[0].lstrip().startswith("#")
            )
            return passage.line + 1 if is_underlined else passage.line
        is_aside = passage.kind is PassageKind.ASIDE
        if is_aside and passage.head:
            return passage.line + 1  # a table's head and the rule under it
        if not is_unclosed and (not is_closing or is_own_anchor):
            return passage.last if is_aside else last_line(doc, passage)
    return section.end


def is_footer(line: str) -> bool:
    """Whether a line is only a rule, a closing tag, an anchor, a back-link or a link definition."""
    inline, shown, done = Inline(line), "", 0
    for kind, start, stop, _, _, target in inline.spans:
        if start < done:
            continue
        if kind is SpanKind.LINK and target.startswith("#"):
            shown, done = shown + inline.plain(done, start), stop
            continue
        is_opening_tag = kind is SpanKind.TAG and not _FOOTER_TAG.match(line, start)
        if is_opening_tag or kind is SpanKind.IMAGE or (kind is SpanKind.LINK and target):
            return False
    has_text = has_alnum(shown + inline.plain(done))
    return not has_text or bool(blocks.link_definitions(line))
