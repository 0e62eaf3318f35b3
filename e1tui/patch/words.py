"""A diff for a person to read: a change inside a long line is shown by its words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from rapidfuzz.distance import Indel

from e1tui.kb import files
from e1tui.kb.living.doc import LivingDoc, split_lines
from e1tui.kb.living.model import Section
from e1tui.patch.diff import unified_diff

Role = Literal["place", "same", "removed", "added"]
Run = tuple[str, Role]
ShownLine = tuple[str, list[Run]]  # its sign, which is `~` for a change within it, and its text

_LONG = 100  # a line of more characters is not shown twice
_AROUND = 40  # the characters that are kept on each side of a change
_WORD = re.compile(r"[A-Za-z0-9À-ɏ]+(?:[-.:/_][A-Za-z0-9]+)*|.", re.DOTALL)


def by_words(doc: LivingDoc, data: bytes, home: Section | None = None) -> list[ShownLine]:
    """How `data` differs from the doc. `[-` `-]` and `{+` `+}` mark words, also without colour.

    The changes in `home` come first, and only they are shown among their neighbours.
    """
    old, new = (split_lines(files.decode(each, doc.path)[0]) for each in (doc.data, data))
    diff = unified_diff("", *("\n".join([*each, ""]).encode() for each in (old, new))).decode()
    _, *parts = re.split(r"(?m)^@@ -(\d+).*\n", diff)
    first: list[ShownLine] = []
    rest: list[ShownLine] = []
    for start, hunk in zip(parts[::2], parts[1::2], strict=True):
        lines = hunk.split("\n")[:-1]
        at = next(at for at, line in enumerate(lines) if line[0] != " ")
        # A new line belongs to the section of the line above it.
        number = int(start) + at - (lines[at][0] == "+")
        heading = next((s.heading for s in reversed(doc.sections) if s.line <= number), "")
        is_home = not home or home.line - len(lines) < int(start) <= home.end
        shown = first if is_home else rest
        shown.append(("", [(f"L{int(start) + at} {heading}".strip(), "place")]))
        for is_same, group in groupby(lines, lambda line: line[0] == " "):
            run = list(group)
            if not is_same:
                shown += _changed(*([one[1:] for one in run if one[0] == sign] for sign in "-+"))
            elif is_home:
                shown += [_unchanged(line[1:]) for line in run if line.strip()]
    return first + rest


def _unchanged(line: str) -> ShownLine:
    return " ", [(line if len(line) < 2 * _LONG else _cut(line, _LONG, _AROUND), "same")]


def _changed(old: Sequence[str], new: Sequence[str]) -> Iterator[ShownLine]:
    done = 0
    for line in old:
        # What counts is how much of the old line is kept: much may have been added to it.
        kept = {at: Indel.similarity(line, new[at]) / 2 for at in range(done, len(new))}
        at = max(kept, key=lambda at: kept[at], default=None)
        if at is None or len(line) + len(new[at]) <= 2 * _LONG or kept[at] < 0.6 * len(line):
            yield "-", [(line, "removed")]
            continue
        yield from map(_added, new[done:at])
        yield "~", list(_within(line, new[at]))
        done = at + 1
    yield from map(_added, new[done:])


def _added(line: str) -> ShownLine:
    return "+", [(line, "added")]


def _within(old: str, new: str) -> Iterator[Run]:
    before, after = _WORD.findall(old), _WORD.findall(new)
    pieces: list[tuple[str, str]] = []  # as each was and as it is; the same and changed in turn
    for step in Indel.opcodes(before, after):
        was = "".join(before[step.src_start : step.src_end])
        now = "".join(after[step.dest_start : step.dest_end])
        # A blank or a sign that happens to be on both sides does not part two changes.
        is_slight = len(was) < 4 and step.src_end < len(before)
        if pieces and pieces[-1][0] != pieces[-1][1] and (was != now or is_slight):
            pieces[-1] = pieces[-1][0] + was, pieces[-1][1] + now
        else:
            pieces.append((was, now))
    for at, (was, now) in enumerate(pieces):
        if was == now:
            yield _cut(was, _AROUND * (at > 0), _AROUND * (at < len(pieces) - 1)), "same"
            continue
        if was:
            yield f"[-{was}-]", "removed"
        if now:
            yield f"{{+{now}+}}", "added"


def _cut(text: str, head: int, tail: int) -> str:
    """The text's first and last characters, with `…` for the rest."""
    if len(text) <= head + tail + 10:
        return text
    start, end = text[:head], text[len(text) - tail :]
    # Half an id or half a word would read as another one.
    return re.sub(r"[A-Za-z0-9.:]{1,20}$", "", start) + re.sub(r"^[A-Za-z0-9.:]{0,20}", "…", end)
