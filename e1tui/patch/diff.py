"""How two versions of a doc differ: as a diff for `git apply`, and by words for a reader."""

from __future__ import annotations

import os
import re
import string
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.living.doc import LivingDoc, split_lines
from e1tui.kb.living.model import Section
from e1tui.messages import tr
from e1tui.text.changes import between
from e1tui.text.sentences import sentence_ends
from e1tui.text.strings import shorten

_CONTEXT = 3
Role = Literal["place", "same", "removed", "added"]
Run = tuple[str, Role]
ShownLine = tuple[str, list[Run]]  # its sign, which is `~` for a change within it, and its text
_IN_WORD = string.ascii_letters + string.digits + ".:"
_AROUND = 100  # the most characters of its sentence that are shown on each side of a change


class _Change(NamedTuple):
    """The old lines from `start` to `stop` become the new ones from `new_start` to `new_stop`."""

    start: int
    stop: int
    new_start: int
    new_stop: int


def unified_diff(name: str, old: bytes, new: bytes) -> bytes:
    """Empty if nothing differs. It has no `diff --git` line: below a repository's root, git
    would skip the file and report success."""
    if old == new:
        return b""
    before, after = _lines(old), _lines(new)
    pieces = [b"--- %s\n+++ %s\n" % (_quoted(f"a/{name}"), _quoted(f"b/{name}"))]
    for hunk in _hunks(before, after):
        first, last = hunk[0], hunk[-1]
        lead, trail = min(_CONTEXT, first.start), min(_CONTEXT, len(before) - last.stop)
        done = first.start - lead
        spans = _span(done, last.stop + trail), _span(first.new_start - lead, last.new_stop + trail)
        pieces.append(b"@@ -%s +%s @@\n" % spans)
        for change in hunk:
            pieces += _marked(b" ", before[done : change.start])
            pieces += _marked(b"-", before[change.start : change.stop])
            pieces += _marked(b"+", after[change.new_start : change.new_stop])
            done = change.stop
        pieces += _marked(b" ", before[done : done + trail])
    return b"".join(pieces)


def apply_diff(old: bytes, diff: bytes) -> bytes:
    """The inverse of `unified_diff`, for exactly the `old` that the diff was made from."""
    before, after, done = _lines(old), [], 0
    lines = _lines(diff)[2:]
    for line, following in pairwise([*lines, b""]):
        sign, text = line[:1], line[1:-1] if following.startswith(b"\\") else line[1:]
        if hunk := re.match(rb"@@ -([0-9]+),([0-9]+) ", line):
            start = int(hunk[1]) - 1 if int(hunk[2]) else int(hunk[1])
            after += before[done:start]
            done = start
        elif sign == b"+":
            after.append(text)
        elif sign in b" -" and before[done : done + 1] == [text]:
            after += [text] if sign == b" " else []
            done += 1
        elif sign != b"\\":
            raise Failure(tr("the patch does not fit the living doc; export again"))
    return b"".join(after + before[done:])


def _lines(data: bytes) -> list[bytes]:
    *ended, rest = data.split(b"\n")
    return [line + b"\n" for line in ended] + ([rest] if rest else [])


def _marked(sign: bytes, lines: Sequence[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield sign + line + (b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n")


def _span(start: int, stop: int) -> bytes:
    return b"%d,%d" % (start + 1 if stop > start else start, stop - start)


def _quoted(name: str) -> bytes:
    written = os.fsencode(name)
    escaped = re.sub(rb'[\0-\x1f"\\]', lambda byte: b"\\%03o" % ord(byte[0]), written)
    if escaped != written:
        return b'"%s"' % escaped
    # The tab tells `patch` that a blank does not end the name.
    return written + b"\t" if b" " in written else written


def _hunks(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[list[_Change]]:
    """The changes between two lists of lines, grouped where their contexts would touch."""
    # rapidfuzz would compare lines by their hashes, so each line gets a number of its own.
    number = {line: place for place, line in enumerate([*old, *new])}
    # With a hint that few lines differ, Levenshtein's needs little time and memory; Indel's not.
    steps = Levenshtein.opcodes(
        [number[line] for line in old], [number[line] for line in new], score_hint=64
    )
    hunks: list[list[_Change]] = []
    for tag, start, stop, new_start, new_stop in steps.as_list():
        if tag == "equal":
            continue
        if not hunks or start - hunks[-1][-1].stop > 2 * _CONTEXT:
            hunks.append([])
        elif start == hunks[-1][-1].stop:
            start, _, new_start, _ = hunks[-1].pop()
        hunks[-1].append(_Change(start, stop, new_start, new_stop))
    return hunks


def by_words(doc: LivingDoc, data: bytes, home: Section | None = None) -> list[ShownLine]:
    """How `data` differs from the doc. `[-` `-]` and `{+` `+}` mark words, also without colour.

    The changes in `home` come first, and only they are shown among their neighbours.
    """
    old, new = doc.lines, split_lines(files.decode(data, doc.path)[0])
    first: list[ShownLine] = []
    rest: list[ShownLine] = []
    for hunk in _hunks(old, new):
        start = hunk[0].start
        # A new line belongs to the section of the line above it.
        line = start + (hunk[0].stop > start)
        headings = ["", *(section.heading for section in doc.sections if section.line <= line)]
        is_home = not home or (home.line <= hunk[-1].stop and line <= home.end)
        shown = first if is_home else rest
        shown.append(("", [(f"L{start + 1} {headings[-1]}".strip(), "place")]))
        done = max(0, start - _CONTEXT)
        for change in hunk:
            shown += _unchanged(old[done : change.start] if is_home else ())
            shown += _changed(
                old[change.start : change.stop], new[change.new_start : change.new_stop]
            )
            done = change.stop
        shown += _unchanged(old[done : done + _CONTEXT] if is_home else ())
    return first + rest


def _unchanged(lines: Sequence[str]) -> list[ShownLine]:
    return [(" ", [(shorten(line, 2 * _AROUND), "same")]) for line in lines if line.strip()]


def _changed(old: Sequence[str], new: Sequence[str]) -> Iterator[ShownLine]:
    for line in old:
        # What counts is how much of the old line is kept: much may have been added to it.
        kept = [LCSseq.similarity(line, other) for other in new]
        if not line or max(kept, default=0) < 0.6 * len(line):
            yield "-", [(line, "removed")]
            continue
        place = kept.index(max(kept))
        yield from map(_added, new[:place])
        yield "~", in_sentence(line, new[place])
        new = new[place + 1 :]
    yield from map(_added, new)


def _added(line: str) -> ShownLine:
    return "+", [(line, "added")]


def in_sentence(old: str, new: str, around: int = _AROUND) -> list[Run]:
    """The changes to a line, each within its sentence, of which `around` characters are kept."""
    runs: list[Run] = []
    done = 0
    for start, stop, text in between(old, new):
        runs.append((_cut(old[done:start], around if runs else 0, around), "same"))
        runs += [(f"[-{old[start:stop]}-]", "removed")] if stop > start else []
        runs += [(f"{{+{text}+}}", "added")] if text else []
        done = stop
    return [*runs, (_cut(old[done:], around, 0), "same")]


def _cut(text: str, head: int, tail: int) -> str:
    """The text to the end of its first sentence and from the start of its last, within limits."""
    # A semicolon parts the labelled chains of one sentence.
    semicolons = [place for place, sign in enumerate(text[:-1], 1) if sign in "；;"]
    ends = sorted([*sentence_ends(text), *semicolons])
    stop, start = min([head, *ends[:1]]), max([len(text) - tail, *ends[-1:]])
    if start - stop < 10:
        return text
    # Half an id or half a word would read as another one.
    first = text[:stop] if stop in ends else text[:stop].rstrip(_IN_WORD)
    rest = text[start:] if start in ends else text[start:].lstrip(_IN_WORD)
    return f"{first}…{rest}"
