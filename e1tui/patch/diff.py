"""A unified diff of two versions of a file, on bytes, that `git apply` and `patch -p1` take."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from e1tui.errors import Failure
from e1tui.messages import tr

_CONTEXT = 3
_Change = tuple[int, int, int, int]  # the lines it removes, from and to, and those it adds
_Runs = tuple["_Runs", int, int, int] | None  # the earlier runs, then from, to and the diagonal


def unified_diff(name: str, old: bytes, new: bytes) -> bytes:
    """Empty if nothing differs. It has no `diff --git` line: below a repository's root, git
    would skip the file and report success."""
    if old == new:
        return b""
    before, after = _lines(old), _lines(new)
    pieces = [b"--- %s\n+++ %s\n" % (_quoted(f"a/{name}"), _quoted(f"b/{name}"))]
    for hunk in _hunks(list(_changes(before, after))):
        lead, trail = min(_CONTEXT, hunk[0][0]), min(_CONTEXT, len(before) - hunk[-1][1])
        at = hunk[0][0] - lead
        spans = _span(at, hunk[-1][1] + trail), _span(hunk[0][2] - lead, hunk[-1][3] + trail)
        pieces.append(b"@@ -%s +%s @@\n" % spans)
        for start, stop, new_start, new_stop in hunk:
            pieces += _marked(b" ", before[at:start])
            pieces += _marked(b"-", before[start:stop])
            pieces += _marked(b"+", after[new_start:new_stop])
            at = stop
        pieces += _marked(b" ", before[at : at + trail])
    return b"".join(pieces)


def apply_diff(old: bytes, diff: bytes) -> bytes:
    """The inverse of `unified_diff`, for exactly the `old` that the diff was made from."""
    before, after, at = _lines(old), [], 0
    lines = _lines(diff)[2:]
    for line, following in pairwise([*lines, b""]):
        sign, text = line[:1], line[1:-1] if following.startswith(b"\\") else line[1:]
        if hunk := re.match(rb"@@ -([0-9]+),([0-9]+) ", line):
            start = int(hunk[1]) - 1 if int(hunk[2]) else int(hunk[1])
            after += before[at:start]
            at = start
        elif sign == b"+":
            after.append(text)
        elif sign in b" -" and before[at : at + 1] == [text]:
            after += [text] if sign == b" " else []
            at += 1
        elif sign != b"\\":
            raise Failure(tr("the patch does not fit the living doc; export again"))
    return b"".join(after + before[at:])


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
    if any(byte < 0x20 or byte in b'"\\' for byte in written):
        return b'"%s"' % b"".join(
            b"\\%03o" % byte if byte < 0x20 or byte in b'"\\' else bytes([byte]) for byte in written
        )
    # The tab tells `patch` that a blank does not end the name.
    return written + b"\t" if b" " in written else written


def _hunks(changes: Sequence[_Change]) -> list[list[_Change]]:
    hunks = [[changes[0]]]
    for last, change in pairwise(changes):
        if change[0] - last[1] > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(change)
    return hunks


def _changes(old: Sequence[bytes], new: Sequence[bytes]) -> Iterator[_Change]:
    # A line that only one side has is surely a change. Without those, little is left to search.
    shared = set(old) & set(new)
    old_at = [at for at, line in enumerate(old) if line in shared]
    new_at = [at for at, line in enumerate(new) if line in shared]
    pairs = _common([old[at] for at in old_at], [new[at] for at in new_at])
    kept = [(-1, -1), *((old_at[one], new_at[other]) for one, other in pairs), (len(old), len(new))]
    for (last, new_last), (stop, new_stop) in pairwise(kept):
        if stop > last + 1 or new_stop > new_last + 1:
            yield last + 1, stop, new_last + 1, new_stop


def _common(old: Sequence[bytes], new: Sequence[bytes]) -> list[tuple[int, int]]:
    """A longest common subsequence, by Myers' method. difflib's is neither minimal nor linear."""
    # For each diagonal: how far it has come in `old`, and the runs of equal lines behind it.
    reach: dict[int, tuple[int, _Runs]] = {1: (0, None)}
    for cost in range(len(old) + len(new) + 1):
        for diagonal in range(-cost, cost + 1, 2):
            below, above = reach.get(diagonal + 1, (-1, None)), reach.get(diagonal - 1, (-2, None))
            start, runs = below if below[0] > above[0] else (above[0] + 1, above[1])
            at = start
            while at < len(old) and at - diagonal < len(new) and old[at] == new[at - diagonal]:
                at += 1
            runs = (runs, start, at, diagonal) if at > start else runs
            if at >= len(old) and at - diagonal >= len(new):
                return _pairs(runs)
            reach[diagonal] = at, runs
    return []


def _pairs(runs: _Runs) -> list[tuple[int, int]]:
    pairs: list[tuple[int, int]] = []
    while runs:
        runs, start, stop, diagonal = runs
        pairs += [(at, at - diagonal) for at in range(stop - 1, start - 1, -1)]
    return pairs[::-1]
