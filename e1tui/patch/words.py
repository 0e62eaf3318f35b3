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
from e1tui.text.changes import between
from e1tui.text.strings import shorten

Role = Literal["place", "same", "removed", "added"]
Run = tuple[str, Role]
ShownLine = tuple[str, list[Run]]  # its sign, which is `~` for a change within it, and its text


_AROUND = 100  # the most characters of its sentence that are shown on each side of a change
_SENTENCE_END = re.compile(r"[。；;！？]|[.!?](?= [A-Z*])")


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
                shown += [
                    (" ", [(shorten(line[1:], 2 * _AROUND), "same")])
                    for line in run
                    if line.strip()
                ]
    return first + rest


def _changed(old: Sequence[str], new: Sequence[str]) -> Iterator[ShownLine]:
    done = 0
    for line in old:
        # What counts is how much of the old line is kept: much may have been added to it.
        kept = {at: Indel.similarity(line, new[at]) / 2 for at in range(done, len(new))}
        at = max(kept, key=lambda at: kept[at], default=None)
        if at is None or not line or kept[at] < 0.6 * len(line):
            yield "-", [(line, "removed")]
            continue
        yield from map(_added, new[done:at])
        yield "~", in_sentence(line, new[at])
        done = at + 1
    yield from map(_added, new[done:])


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
    ends = [end.end() for end in _SENTENCE_END.finditer(text) if end.end() < len(text)]
    stop, start = min([head, *ends[:1]]), max([len(text) - tail, *ends[-1:]])
    if start - stop < 10:
        return text
    # Half an id or half a word would read as another one.
    first = re.sub(r"[A-Za-z0-9.:]{1,20}$", "", text[:stop]) if stop == head else text[:stop]
    rest = text[start:] if start in ends else re.sub(r"^[A-Za-z0-9.:]{0,20}", "", text[start:])
    return f"{first}…{rest}"
