"""How two versions of a text differ, word by word, and two people's changes to one text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise

from rapidfuzz.distance import Indel, Postfix, Prefix

Change = tuple[int, int, str]  # a start and a stop in a text, and what to put there

_WORD = re.compile(r"[A-Za-z0-9À-ɏ]+(?:[-.:/_][A-Za-z0-9]+)*|.", re.DOTALL)
_SLIGHT = 3  # characters that happen to be on both sides do not part two changes


def changed(text: str, changes: Iterable[Change]) -> str:
    """`text` with these changes, which are in order."""
    pieces, done = [], 0
    for start, stop, new in changes:
        pieces += [text[done:start], new]
        done = stop
    return "".join(pieces) + text[done:]


def between(old: str, new: str) -> list[Change]:
    """The changes that make `new` of `old`. None of them cuts a word or an id."""
    before, after = _WORD.findall(old), _WORD.findall(new)
    same = Prefix.similarity(before, after)
    position = len("".join(before[:same]))
    before, after = before[same:], after[same:]
    if ending := Postfix.similarity(before, after):
        before, after = before[:-ending], after[:-ending]
    changes: list[Change] = []
    for step in Indel.opcodes(before, after):
        start, text = position, "".join(after[step.dest_start : step.dest_end])
        position += len("".join(before[step.src_start : step.src_end]))
        if step.tag == "equal":
            continue
        if changes and start - changes[-1][1] <= _SLIGHT:
            first, stop, earlier = changes.pop()
            start, text = first, earlier + old[stop:start] + text
        changes.append((start, position, text))
    return changes


def has_change(text: str, old: str, new: str) -> bool:
    """Whether `text` was made from `new` and not from `old`: the way to it leads through `new`."""
    words, before, after = map(_WORD.findall, (text, old, new))
    detour = Indel.distance(before, after) + Indel.distance(after, words)
    return detour == Indel.distance(before, words)


def merged(base: str, ours: str, theirs: str) -> str | None:
    """`base` with the changes of both sides. None if they change the same words."""
    changes = sorted(
        dict.fromkeys([*between(base, theirs), *between(base, ours)]), key=lambda change: change[:2]
    )
    clashes = any(later[0] < earlier[1] for earlier, later in pairwise(changes))
    return None if clashes else changed(base, changes)
