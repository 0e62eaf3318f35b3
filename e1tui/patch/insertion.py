"""New entries put in their places, with the blank lines, numbers and definitions that they need."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from e1tui.kb.living.doc import LivingDoc
from e1tui.patch import counts, edits, entries
from e1tui.patch.edits import Edit
from e1tui.patch.facts import EntryFacts
from e1tui.patch.form import lessons, neighbours, order, spelling
from e1tui.patch.form.lessons import Lesson
from e1tui.patch.form.order import Spot
from e1tui.patch.model import Addition
from e1tui.text import lists


def insert(
    doc: LivingDoc,
    written: Mapping[int, Sequence[tuple[Addition, Sequence[str]]]],
    references: Mapping[int, Sequence[str]],
) -> list[Edit]:
    """The edits for new entries and cross-references, given by their sections' places."""
    new = {place: [(one, [*lines]) for one, lines in its] for place, its in written.items() if its}
    defined = _definitions(doc, [lines for its in new.values() for _, lines in its])
    made = list(counts.raised(doc, {place: len(its) for place, its in new.items()}))
    for place in dict.fromkeys([*new, *references]):
        made += _in_section(doc, place, new.get(place, ()), references.get(place, ()))
    return made + defined


def _in_section(
    doc: LivingDoc,
    place: int,
    written: Sequence[tuple[Addition, Sequence[str]]],
    references: Sequence[str],
) -> list[Edit]:
    end = Spot(len(neighbours.in_section(doc, place)), False)
    spots: dict[Spot, list[list[str]]] = defaultdict(list)
    placed = [(order.spot(doc, place, EntryFacts.of(one)), lines) for one, lines in written]
    for (spot, _), lines in sorted(placed, key=lambda one: one[0]):
        spots[spot if end.passed else end].append([*lines])
    if references:
        spots.setdefault(end, [])
    made, renumbered = [], list(_renumbered(doc, place, spots))
    for spot, blocks in spots.items():
        lesson = lessons.lesson(doc, place, spot)
        lines = _laid_out(doc, lesson, blocks, references if spot == end else ())
        made.append(edits.insert(doc, lesson.after, lines))
    return made + renumbered


def _renumbered(doc: LivingDoc, place: int, spots: dict[Spot, list[list[str]]]) -> Iterator[Edit]:
    """Number the new entries, and move on the old ones as far as they count without a slip."""
    own = neighbours.in_section(doc, place)
    numbers, step = neighbours.counted(doc, own)
    added, expected = 0, None  # the new entries so far, and the next old number
    for at in range(len(own) + 1)[:: step or 1]:
        for spot in (Spot(at, False), Spot(at, True))[:: step or 1]:
            for block in spots.get(spot, [])[:: step or 1]:
                number = lessons.lesson(doc, place, spot).number
                added, expected = added * (number == expected), number
                block[:] = lessons.numbered(block, number + added)
                added += abs(step)
        old = at - (step < 0)
        if added and old in range(len(own)) and numbers[old] == expected:
            line = doc.lines[own[old].line - 1]
            if found := spelling.number(line):
                expected = int(found[1]) + 1
                yield Edit(
                    own[old].line, *found.span(1), f"{expected - 1 + added:0{len(found[1])}}"
                )
        else:
            added = 0


def _laid_out(
    doc: LivingDoc, lesson: Lesson, blocks: Sequence[Sequence[str]], references: Sequence[str]
) -> list[str]:
    """The lines that put entries, then cross-references, after the lesson's line."""
    blank = lesson.margin.rstrip()
    marker = lists.marker(lesson.examples[0].opening)
    if marker and not marker.number:
        bulleted = (lesson.lines(lesson.examples[0].opening + one) for one in references)
        blocks, references = [*blocks, *bulleted], ()
    lines = [blank, *lesson.head] if lesson.head and lesson.is_new and blocks else []
    for block in blocks:
        if lesson.is_loose or (lesson.is_new and not lines):
            lines.append(blank)
        lines += block
    if lesson.is_before:
        return [*lines[1:], blank] if lesson.is_loose else lines
    for reference in references:
        lines += [blank, lesson.margin + reference]
    is_own_block = lesson.is_new or references or (lesson.is_loose and not marker)
    if is_own_block and "".join(doc.lines[lesson.after : lesson.after + 1]).strip(" \t>"):
        lines.append(blank)
    return lines if lesson.after else lines[1:]


def _definitions(doc: LivingDoc, written: Sequence[list[str]]) -> list[Edit]:
    """Move the new entries' footnotes and link definitions to those of the doc.

    Each entry was drafted alone, so a label that an earlier one has taken is changed.
    """
    taken, new = set(doc.definitions), defaultdict[bool, list[str]](list)
    for lines in written:
        lines[:], defined = entries.parted(lines)
        for line in defined:
            old = label = line[1 : line.index("]")]
            while label.casefold() in taken:
                label = re.sub(r"[0-9]*$", lambda end: str(int(end[0] or 1) + 1), label, count=1)
            taken.add(label.casefold())
            lines[:] = [one.replace(f"[{old}]", f"[{label}]") for one in lines]
            new[label[0] == "^"].append(line.replace(old, label, 1))
    return [_defined(doc, is_footnote, lines) for is_footnote, lines in new.items()]


def _defined(doc: LivingDoc, is_footnote: bool, lines: list[str]) -> Edit:
    old = [
        at
        for at, line in enumerate(doc.lines, 1)
        if entries.DEFINITION.match(line) and (line[1] == "^") == is_footnote
    ]
    last = old[-1] if old else len(doc.lines)
    while last < len(doc.lines) and doc.lines[last][:1].isspace() and doc.lines[last].strip():
        last += 1
    is_loose = not old or (len(old) > 1 and not doc.lines[old[-1] - 2].strip())
    return edits.insert(doc, last, [one for line in lines for one in ["", line][not is_loose :]])
