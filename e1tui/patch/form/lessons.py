"""What a section teaches about a new entry at one place in it: whom it follows, and like whom."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice

from e1tui.kb.living import columns
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Passage, PassageKind
from e1tui.patch.form import neighbours, recognition, spelling
from e1tui.patch.form.neighbours import Neighbour
from e1tui.patch.form.order import Spot
from e1tui.patch.form.parts import Example, Is
from e1tui.patch.section_ends import passages_of, text_end
from e1tui.patch.wording import WORDING
from e1tui.text import ids, lists

_NEAREST, _EXAMPLES = 12, 18  # how many entries are asked: those nearest to the place, and in all
_NO_CONTEXT = Passage(PassageKind.ITEM, 0, 0, 0)


@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    examples: tuple[Example, ...]
    after: int = 0  # the line that the entry follows
    context: Passage = _NO_CONTEXT  # one like the entry's, with the status that it gives
    head: tuple[str, ...] = ()  # the first two lines of its table
    margin: str = ""  # indentation and quote marks
    number: int = 1  # of the entry, if its list counts
    is_loose: bool = False  # whether a blank line parts two entries
    is_before: bool = False  # whether it goes right before an entry, and not right after one
    is_new: bool = False  # whether the section has no list or table yet
    is_guess: bool = True

    def lines(self, text: str) -> tuple[str, ...]:
        """An entry at this place's margin, with its number, and not ticked."""
        first, *rest = text.split("\n")
        old = first.removesuffix(first.lstrip(" \t>"))
        if (marker := lists.marker(first)) and marker.task:
            first = first.replace(marker.task, "[ ] ", 1)
        lines = [self.margin + line.removeprefix(old) for line in (first, *rest)]
        # Two blanks at the end of a line break it; any others are a neighbour's slip.
        lines = [line if re.search(r"[^\s>]  +$", line) else line.rstrip() for line in lines]
        return tuple(numbered(lines, self.number))


def numbered(lines: Sequence[str], number: int) -> list[str]:
    """An entry with another number, if it has one. What is nested in a list item stays so."""
    first, *rest = lines
    if not (found := spelling.number(first)):
        return [*lines]
    new = str(number).zfill(len(found[1]) if found[1][0] == "0" else 0)
    if (marker := lists.marker(first)) and marker.number:
        indent = len(marker.indent + marker.sign) + 1
        wider = " " * (len(new) - len(found[1]))
        rest = [wider + line if line[:indent].isspace() else line for line in rest]
    return [first[: found.start(1)] + new + first[found.end(1) :], *rest]


@lru_cache(maxsize=128)
def lesson(doc: LivingDoc, place: int, spot: Spot) -> Lesson:
    """For an entry at this spot of the section at `place` in the outline."""
    own = neighbours.in_section(doc, place)
    if not own:
        return _first_lesson(doc, place)
    slot, beside = spot.passed, own[spot.passed - (not spot.is_before)]
    nearest = sorted(own, key=lambda one: abs(one.line - beside.line))
    others = (
        one for found in neighbours.siblings(doc, place) for one in found[:4] + found[4:][-4:]
    )
    alike = (one for one in others if one.style == beside.style)
    asked = nearest[:_EXAMPLES] + list(islice(alike, max(0, _EXAMPLES - len(own))))
    # Few entries have code or a project page, so some that do are sought further off.
    for host in ("//github.com/", ".github.io"):
        further = chain(nearest, chain.from_iterable(neighbours.siblings(doc, place)))
        linked = (
            one
            for one in further
            if one.style == beside.style and host in neighbours.source(doc, one)
        )
        asked += [one for one in islice(linked, 3) if one not in asked]
    head, line = _head(doc, beside), doc.lines[beside.line - 1]
    is_loose = neighbours.is_loose(doc, own[max(0, slot - 5) : slot + 5])
    if is_loose is None:
        is_loose = neighbours.is_loose(doc, sorted(asked)) or beside.style[0] in "¶#"
    found = Lesson(
        _weighted([_example(doc, one) for one in asked], min(len(own), _NEAREST)),
        beside.line - 1 if spot.is_before else beside.last,
        beside.passage,
        head,
        line.removesuffix(line.lstrip(" \t>")),
        _number(doc, own, spot),
        is_loose and not head,
        spot.is_before,
        is_guess=False,
    )
    is_taught = any(one.head == "".join(head[:1]) for one in found.examples)
    return found if is_taught else plain(doc, found)


def _number(doc: LivingDoc, own: Sequence[Neighbour], spot: Spot) -> int:
    numbers, step = neighbours.counted(doc, own)
    beside = numbers[spot.passed - (not spot.is_before)]
    return 1 if beside is None else beside + abs(step) * (spot.is_before == (step < 0))


def _first_lesson(doc: LivingDoc, place: int) -> Lesson:
    """For a section without works: fill its empty table, or start a list like a sibling's."""
    section = doc.outline[place]
    passages, end = passages_of(doc, section), text_end(doc, section)
    context = next((one for one in passages if one.kind is PassageKind.HEADING), _NO_CONTEXT)
    for one in passages:
        if one.kind is PassageKind.ASIDE and one.head and one.line + 1 >= end:
            head = tuple(line.lstrip(" \t>") for line in doc.lines[one.line - 1 : one.line + 1])
            return plain(doc, Lesson((), one.line + 1, context, head))
    lent = list(neighbours.siblings(doc, place))
    found = Lesson((), end, context, is_new=True)
    if not lent:
        return plain(doc, found)
    asked = [one for its in lent for one in its[::-1] if one.style == lent[0][0].style]
    examples = _weighted([_example(doc, one) for one in asked[:_NEAREST]], _NEAREST)
    head = _head(doc, asked[0])
    is_loose = neighbours.is_loose(doc, lent[0]) or asked[0].style[0] in "¶#"
    if asked[0].style == "#":
        marks = "#" * min(6, section.level + 1) + " "
        examples = tuple(one._replace(opening=marks) for one in examples)
    found = replace(found, examples=examples, head=head, is_loose=is_loose and not head)
    return found if any(one.head == "".join(head[:1]) for one in examples) else plain(doc, found)


def plain(doc: LivingDoc, place: Lesson | None = None) -> Lesson:
    """The lesson of a made-up neighbour, for a place where no real one can be followed."""
    wording = WORDING[doc.language]
    is_cited_below = place and place.is_new and any(label[0] == "^" for label in doc.definitions)
    cited = "[^1]" if is_cited_below else wording.bracketed(["arXiv:2401.00001"])
    opening = place.examples[0].opening if place and place.examples else "- "
    text, head = f"{opening}**Title**{cited}{wording.colon}what it does", ""
    if place and place.head:
        head = place.head[0]
        title = max(0, columns.column(head, "title", doc.words))
        text = "|".join(
            [
                "",
                *(
                    " Title " if at == title else " "
                    for at in range(len(columns.cell_places(head)))
                ),
                "",
            ]
        )
    example = recognition.example(text, head, (), doc)
    return replace(place or Lesson(()), examples=(example,), is_guess=True)


@lru_cache(maxsize=4)
def footnotes(doc: LivingDoc) -> tuple[Example, ...]:
    """The doc's last footnotes that cite a work."""
    notes = [text for label, text in doc.definitions.items() if label[0] == "^" and ids.scan(text)]
    texts = [" ".join(text.split()) for text in notes[::-1][:_NEAREST]]
    examples = [
        recognition.example(text, "", texts[:at] + texts[at + 1 :], doc)
        for at, text in enumerate(texts)
    ]
    return _weighted(examples, _NEAREST) or (recognition.example("Title", "", (), doc),)


def _head(doc: LivingDoc, one: Neighbour) -> tuple[str, ...]:
    lines = doc.lines[one.passage.head - 1 : one.passage.head + 1] if one.style == "|" else ()
    return tuple(line.lstrip(" \t>") for line in lines)


@lru_cache(maxsize=2048)
def _example(doc: LivingDoc, one: Neighbour) -> Example:
    """An entry, aligned with those around it; in a short section, with its siblings' too."""
    place = one.passage.section
    own = neighbours.in_section(doc, place)
    around = own[max(0, own.index(one) - _NEAREST // 2) :]
    further = chain(around, chain.from_iterable(neighbours.siblings(doc, place)))
    alike = (other for other in further if other.style == one.style and other != one)
    others = [neighbours.source(doc, other) for other in islice(alike, _NEAREST)]
    return recognition.example(
        neighbours.source(doc, one), "".join(_head(doc, one)[:1]), others, doc
    )


def _weighted(examples: Sequence[Example], near: int) -> tuple[Example, ...]:
    """The first `near` count the more, the nearer they are. The others only fill gaps."""
    return tuple(
        one._replace(weight=1 / (1 + at / 3) if at < near else 0.04)
        for at, one in enumerate(examples)
        if one.of(Is.TITLE)
    )
