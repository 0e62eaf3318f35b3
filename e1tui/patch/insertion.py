"""New entries put in their places, with their blank lines, numbers and counts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import itemgetter

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Passage, PassageKind, SectionRole
from e1tui.kb.living.sections import name_of
from e1tui.patch import chains, edits
from e1tui.patch.edits import Edit
from e1tui.patch.facts import EntryFacts
from e1tui.patch.form import neighbours, order, spelling
from e1tui.patch.form.neighbours import Lesson, Spot
from e1tui.patch.model import Addition
from e1tui.text import lists
from e1tui.text.strings import cut_at, fold

_COUNTER = re.compile(
    r"(?i)(?:^|[|·/>] ?|[*]|total |- )(?:papers|paper count|entries|论文数量?|论文总数)"
    r"(?:\**[:：]\** ?|-)([0-9]+)(?=\** *(?:篇 *)?(?:$|[-|·]))"
)
# After a heading's words, and not in its number: `Memory (12)`, but not `§1.(2) Memory`.
_AFTER_HEADING = re.compile(
    r"(?i)(?:(?<![0-9.§#])[(（\[](?:共 ?)?|[—–·:：-] ?(?:共 ?)?(?=[0-9]+ ?[^\W\d]))([0-9]{1,4})"
    r"(?: ?(?:[篇件项个条]|papers?|works?|entries|publications))?(?=\W*(?:$|\]\(#))"
)


def insert(
    doc: LivingDoc,
    written: Mapping[int, Sequence[tuple[Addition, list[str]]]],
    references: Mapping[int, Collection[str]],
) -> list[Edit]:
    """The edits for new entries and cross-references, given by their sections' places."""
    made: list[Edit] = []
    for place in dict.fromkeys([*written, *references]):
        end = Spot(len(neighbours.in_section(doc, place)), False)
        ranked = []
        for addition, lines in written.get(place, ()):
            ranked.append((order.spot(doc, place, EntryFacts.of(addition)), [*lines]))
        spots: dict[Spot, list[list[str]]] = defaultdict(list)
        for (spot, _), lines in sorted(ranked, key=itemgetter(0)):
            spots[spot if end.passed else end].append(lines)
        if place in references:
            spots.setdefault(end, [])
        renumbered = list(_renumbered(doc, place, spots))
        for spot, blocks in spots.items():
            lesson = neighbours.lesson(doc, place, spot)
            pointing = references.get(place, ()) if spot == end else ()
            made.append(edits.insert(doc, lesson.after, _laid_out(doc, lesson, blocks, pointing)))
        made += renumbered
    return made


def _renumbered(doc: LivingDoc, place: int, spots: dict[Spot, list[list[str]]]) -> Iterator[Edit]:
    """Number the new entries, and move on the old ones as far as they count without a slip."""
    works, (numbers, step) = neighbours.in_section(doc, place), neighbours.counted(doc, place)
    in_order = slice(None, None, step or 1)  # from the lowest number up
    added, expected = 0, None  # the new entries so far, and the next old number
    for passed in range(len(works) + 1)[in_order]:
        for spot in [Spot(passed, False), Spot(passed, True)][in_order]:
            for block in spots.get(spot, [])[in_order]:
                number = neighbours.lesson(doc, place, spot).number
                if number != expected:
                    added, expected = 0, number
                block[:] = neighbours.numbered(block, number + added)
                added += abs(step)
        following = passed - 1 if step < 0 else passed
        if not added or following not in range(len(works)) or numbers[following] != expected:
            added = 0
        elif old := spelling.number(doc.lines[works[following].line - 1]):
            expected = int(old[1]) + 1
            new = str(int(old[1]) + added).zfill(len(old[1]))
            yield Edit(works[following].line, *old.span(1), new)


def _laid_out(
    doc: LivingDoc, lesson: Lesson, blocks: Sequence[Sequence[str]], references: Collection[str]
) -> list[str]:
    """The lines that put entries, then cross-references, after the lesson's line."""
    blank = lesson.margin.rstrip()
    marker = lists.marker(lesson.examples[0].opening)
    if marker and not marker.number:
        bulleted = (lesson.lines(lesson.examples[0].opening + text) for text in references)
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
    if is_own_block and not edits.is_blank(doc, lesson.after + 1):
        lines.append(blank)
    return lines if lesson.after else lines[1:]


def recounted(doc: LivingDoc, added: Mapping[int, int]) -> Iterator[Edit]:
    """Raise the right counts in headings, the contents and counters. A sentence has none."""
    for passage in doc.body.passages if added else ():
        is_heading = passage.kind is PassageKind.HEADING and not passage.is_paper
        for number in range(passage.line, passage.end + 1):
            line = doc.lines[number - 1]
            is_contents = "](#" in line and not is_heading
            counts = [*_COUNTER.finditer(line)] if len(line) < 2000 else []
            counts += _AFTER_HEADING.finditer(line) if is_heading or is_contents else ()
            if not counts or _is_in_work(doc, passage):
                continue
            place = _named(doc, line) if is_contents else passage.section
            old = more = 0
            for counted in _scope(doc, place, is_heading or is_contents):
                more += added.get(counted, 0)
                old += _works_in(doc, counted)
            spans = {count.span(1) for count in counts if more and count[1] == str(old)}
            # The count in a heading is a part of its anchor too.
            anchor = re.search(rf"\]\(#[^)]*(?<![0-9])({old})(?![0-9])", line)
            if spans and is_contents and anchor:
                spans.add(anchor.span(1))
            for span in spans:
                yield Edit(number, *span, str(old + more))


def _works_in(doc: LivingDoc, place: int) -> int:
    section = doc.outline[place]
    if not section.target:
        return 0
    if chains.has_chain_form(doc, place):
        return sum(entry.status != "mentioned" for entry in section.entries)
    return len(neighbours.in_section(doc, place))


def _is_in_work(doc: LivingDoc, passage: Passage) -> bool:
    """Whether a passage is part of an entry. A survey's `Papers: 30` counts no entries."""
    if not doc.outline[passage.section].target:
        return False
    works = neighbours.in_section(doc, passage.section)
    return any(work.is_cited and work.line <= passage.line <= work.last for work in works)


def _scope(doc: LivingDoc, place: int | None, is_of_heading: bool) -> range:
    """The sections that a count speaks of: one with its subsections, or all."""
    if place is None or (section := doc.outline[place]).role in (SectionRole.NEWS, SectionRole.IDS):
        return range(0)
    is_introduction = section.level < 2 or section.role is not SectionRole.TOPIC
    if is_introduction and not section.target and not is_of_heading:
        return range(len(doc.outline))
    return doc.with_subsections(place)


def _named(doc: LivingDoc, contents: str) -> int | None:
    """The place of the section that a line of the contents leads to: that of its longest name."""
    lengths, line = {}, fold(contents)
    for place, section in enumerate(doc.outline):
        name = cut_at(name_of(section.heading), "—–·:").strip()
        if name and name in line:
            lengths[place] = len(name)
    return max(lengths, key=lengths.__getitem__, default=None)
