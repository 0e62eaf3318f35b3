"""The works that a new entry joins: a section's main list, and what it teaches about one spot."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

from e1tui.kb.living import columns
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import NOTE_SIGNS, Entry, Passage, PassageKind, source_of
from e1tui.kb.living.pieces import LETTER
from e1tui.patch.edits import is_footer, last_line, text_end
from e1tui.patch.form import recognition, spelling
from e1tui.patch.form.parts import Example, Is, first_arxiv
from e1tui.patch.model import WORDING
from e1tui.text import dates, ids, lists

_SIBLINGS = 12  # how many other sections are asked, where a section shows too little
_NEAREST, _EXAMPLES = 12, 18  # how many entries are asked: those nearest to the place, and in all


class Neighbour(NamedTuple):
    """One work's lines: a bullet with all that is nested in it, a row, or a heading's block."""

    passage: Passage  # its first
    last: int
    title: str
    arxiv: str
    is_cited: bool  # whether it has an id or a link
    style: str  # what the entries of one list have in common

    @property
    def line(self) -> int:
        return self.passage.line


class Spot(NamedTuple):
    """A place in a section. Between two tables, it matters which of them it belongs to."""

    passed: int  # how many of the section's entries come before it
    is_before: bool  # whether it goes right before the next entry, and not right after the last

    @property
    def beside(self) -> int:
        """The place of the entry that it touches."""
        return self.passed if self.is_before else self.passed - 1


def source(doc: LivingDoc, neighbour: Neighbour) -> str:
    """A work's lines, without the ⚠️ notes under it."""
    first, *rest = doc.lines[neighbour.line - 1 : neighbour.last]
    rest = [line for line in rest if not lists.text_of(line).startswith(NOTE_SIGNS)]
    return "\n".join([first, *rest]).rstrip("\n")


@lru_cache(maxsize=256)
def in_section(doc: LivingDoc, place: int) -> list[Neighbour]:
    """The works of the section at `place` in the outline, in the style that most of them have."""
    passages = doc.passages_in(doc.outline[place])
    works = list(_blocks(doc, passages, doc.outline[place].entries))
    # Beside struck or provisional entries, a new one would be struck or provisional too.
    if works and passages[0].status != "mentioned":
        works = [work for work in works if work.passage.status != "mentioned"]
    works = [work for work in works if not _is_marked(work.passage)] or works
    styles = Counter[str]()
    for work in reversed(works):
        styles[work.style] += 1 + 3 * work.is_cited + 2 * bool(work.arxiv)
    main = max(styles, key=styles.__getitem__, default="")
    works = _with_followers(doc, [work for work in works if work.style == main], passages)
    # Among works that are linked, a few bare words are a label.
    is_linked = 4 * sum(work.is_cited for work in works) > 3 * len(works) > 12
    return [work for work in works if work.is_cited or work.title.count(" ") > 1 or not is_linked]


def _is_marked(passage: Passage) -> bool:
    return passage.status == "provisional" or passage.adjacent


@lru_cache(maxsize=256)
def siblings(doc: LivingDoc, place: int) -> list[int]:
    """The places of other sections with entries: those under its heading and the nearest first."""
    section, distances = doc.outline[place], {}
    for other_place, other in enumerate(doc.outline):
        if other.target and other.entries and other is not section:
            distances[other_place] = other.trail != section.trail, abs(other.line - section.line)
    return sorted(distances, key=distances.__getitem__)[:_SIBLINGS]


def _elsewhere(doc: LivingDoc, place: int) -> Iterator[Neighbour]:
    """The works of a section's siblings, the last of each first."""
    for sibling in siblings(doc, place):
        yield from reversed(in_section(doc, sibling))


def _blocks(
    doc: LivingDoc, passages: Sequence[Passage], entries: Sequence[Entry]
) -> Iterator[Neighbour]:
    """Each outermost passage that stands for one work."""
    by_line: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_line[entry.passage.line].append(entry)
    done = 0
    for passage in passages:
        if passage.line <= done or not (listed := by_line[passage.line]):
            continue
        nested: list[Entry] = []
        for line in range(passage.line + 1, passage.last + 1):
            nested += by_line[line]
        if passage.kind is PassageKind.ITEM and _is_group(listed[0], nested):
            continue
        last, cited = last_line(doc, passage), list[str]()
        text = "\n".join(doc.lines[passage.line - 1 : last])
        for entry in listed:
            cited += entry.ids + entry.urls
        cited = cited or [identifier for identifier, _, _ in ids.scan(text)]
        if style := _style(doc, passage, listed, bool(cited or dates.find(text[:400]))):
            done = last
            yield Neighbour(passage, last, listed[0].title, first_arxiv(cited), bool(cited), style)


def _is_group(item: Entry, nested: Sequence[Entry]) -> bool:
    """Whether a bullet only heads the works under it, as a topic or a year does."""
    is_period = not LETTER.search(item.title.replace("年", "").replace("月", ""))
    identifiers = set()
    for entry in () if item.is_cited else nested:
        if (entry.is_cited and entry.title.count(" ") > 2) or (entry.ids and is_period):
            return True
        if entry.ids:
            identifiers.add(entry.ids)
    return len(identifiers) > 1


def _style(doc: LivingDoc, passage: Passage, listed: Sequence[Entry], is_work: bool) -> str:
    """The kind of list that a passage is in; empty for prose, a procedure or a table of figures."""
    line = doc.lines[passage.line - 1]
    marker, opening = lists.marker(line), line.lstrip(" \t>")
    if passage.kind is PassageKind.ROW:
        return "|" if "|" in line and (is_work or passage.title_column >= 0) else ""
    if passage.kind is PassageKind.HEADING:
        return "#" if passage.is_paper else ""
    if marker:
        if not marker.number:
            return "-"
        return "1" if is_work or not doc.body.ids else ""
    if opening.startswith("<li"):
        return "<li"
    is_set_off = opening.startswith(("**", "[", '"', "“", "《", "<b>", "<strong>", "<a "))
    fills_line = len(listed) == 1 and listed[0].start <= 3 and listed[0].stop >= len(line) - 3
    is_prose = "[^" in line or not fills_line
    is_listed = (is_set_off and (is_work or opening.endswith("**"))) or (is_work and not is_prose)
    return "¶" + "*" * opening.startswith("**") if is_listed and opening[:2] != "<t" else ""


def _with_followers(
    doc: LivingDoc, works: Sequence[Neighbour], passages: Sequence[Passage]
) -> list[Neighbour]:
    """The works with the unindented lines that follow each, where most have such lines."""
    firsts, above = {work.line: work for work in works}, None
    below: dict[Neighbour, list[Passage]] = defaultdict(list)
    for passage in passages:
        above = firsts.get(passage.line, above)
        if above and passage.line > above.last:
            is_end = passage.kind in (PassageKind.HEADING, PassageKind.ROW, PassageKind.ASIDE)
            if is_end or is_footer(doc.lines[passage.line - 1]):
                above = None
            else:
                below[above].append(passage)
    counts = [len(below[work]) for work in works[:-1]]
    usual = max(counts) if len(counts) > 1 and 3 * counts.count(0) < len(counts) else 0
    extended = []
    for work in works:
        for place, passage in enumerate(below[work]):
            # Bullets of another sign that follow without a gap belong to the entry too.
            is_attached = passage.line == work.last + 1 and passage.depth >= work.passage.depth
            if place >= usual and not (is_attached and passage.kind is PassageKind.ITEM):
                break
            cited = [identifier for identifier, _, _ in ids.scan(source_of(passage, doc.lines))]
            work = work._replace(
                last=max(work.last, last_line(doc, passage)),
                arxiv=work.arxiv or first_arxiv(cited),
                is_cited=work.is_cited or bool(cited),
            )
        extended.append(work)
    return extended


@lru_cache(maxsize=256)
def counted(doc: LivingDoc, place: int) -> tuple[list[int | None], int]:
    """The works' numbers, and their usual step: a list counts up or down, or says 1. 1. 1."""
    numbers: list[int | None] = []
    steps, previous = Counter[int](), None
    for work in in_section(doc, place):
        written = spelling.number(doc.lines[work.line - 1])
        numbers.append(number := int(written[1]) if written else None)
        if number is not None and previous is not None:
            steps[(number > previous) - (number < previous)] += 1
        previous = previous if number is None else number
    return numbers, max(steps, key=steps.__getitem__, default=1)


def _is_loose(doc: LivingDoc, works: Sequence[Neighbour]) -> bool | None:
    """Whether blank lines part these entries; None if no two of them follow each other."""
    gaps = []
    for above, below in pairwise(works):
        if not "".join(doc.lines[above.last : below.line - 1]).strip(" \t>"):
            gaps.append(below.line > above.last + 1)
    return 2 * sum(gaps) > len(gaps) if gaps else None


@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    examples: tuple[Example, ...]
    after: int = 0  # the line that the entry follows
    is_marked: bool = False  # whether a heading or a label such as `预备级` speaks for it
    head: tuple[str, ...] = ()  # the first two lines of its table
    margin: str = ""  # indentation and quote marks
    number: int = 1  # of the entry, if its list counts
    is_loose: bool = False  # whether a blank line parts two entries
    is_before: bool = False  # whether it goes right before an entry, and not right after one
    is_new: bool = False  # whether the section has no list or table yet
    is_guess: bool = True

    @property
    def table(self) -> str:
        """The first line of its table's head; empty in a list."""
        return self.head[0] if self.head else ""

    @property
    def has_example(self) -> bool:
        return any(example.head == self.table for example in self.examples)

    def lines(self, text: str) -> tuple[str, ...]:
        """An entry at this place's margin, with its number, and not ticked."""
        first, *rest = text.split("\n")
        old = margin_of(first)
        if (marker := lists.marker(first)) and marker.task:
            first = first.replace(marker.task, "[ ] ", 1)
        lines = []
        for line in (first, *rest):
            # Two blanks at the end of a line break it; any others are a neighbour's slip.
            is_broken = line.endswith("  ") and line.strip(" \t>")
            line = self.margin + line.removeprefix(old)
            lines.append(line if is_broken else line.rstrip())
        return tuple(numbered(lines, self.number))


def margin_of(line: str) -> str:
    return line.removesuffix(line.lstrip(" \t>"))


def numbered(lines: Sequence[str], number: int) -> list[str]:
    """An entry with another number, if it has one. What is nested in a list item stays so."""
    first, *rest = lines
    if not (old := spelling.number(first)):
        return [*lines]
    new = str(number).zfill(len(old[1]) if old[1][0] == "0" else 0)
    if (marker := lists.marker(first)) and marker.number:
        indent = len(marker.indent + marker.sign) + 1
        wider = " " * (len(new) - len(old[1]))
        rest = [wider + line if line[:indent].isspace() else line for line in rest]
    return [first[: old.start(1)] + new + first[old.end(1) :], *rest]


@lru_cache(maxsize=128)
def lesson(doc: LivingDoc, place: int, spot: Spot) -> Lesson:
    """What the section at `place` in the outline teaches about an entry at this spot."""
    works = in_section(doc, place)
    if not works:
        return _first_lesson(doc, place)
    beside, (numbers, step) = works[spot.beside], counted(doc, place)
    nearest = sorted(works, key=lambda work: abs(work.line - beside.line))[:_EXAMPLES]
    alike = (work for work in _elsewhere(doc, place) if work.style == beside.style)
    asked = nearest + list(islice(alike, _EXAMPLES - len(nearest)))
    is_loose = _is_loose(doc, works[max(0, spot.passed - 5) : spot.passed + 5])
    if is_loose is None:
        is_loose = _is_loose(doc, sorted(asked)) or beside.style[0] in "¶#"
    number, head = numbers[spot.beside], _head(doc, beside)
    if number is not None and spot.is_before == (step < 0):
        number += abs(step)
    taught = Lesson(
        _weighted([_example(doc, work) for work in asked], min(len(works), _NEAREST)),
        beside.line - 1 if spot.is_before else beside.last,
        _is_marked(beside.passage),
        head,
        margin_of(doc.lines[beside.line - 1]),
        1 if number is None else number,
        is_loose and not head,
        spot.is_before,
        is_guess=False,
    )
    return taught if taught.has_example else made_up(doc, taught)


def _first_lesson(doc: LivingDoc, place: int) -> Lesson:
    """For a section without works: fill its empty table, or start a list like a sibling's."""
    section, is_marked = doc.outline[place], False
    end = text_end(doc, section)
    for passage in doc.passages_in(section):
        if passage.kind is PassageKind.HEADING:
            is_marked |= _is_marked(passage)
        elif passage.kind is PassageKind.ASIDE and passage.head and passage.line + 1 >= end:
            return made_up(
                doc, Lesson((), passage.line + 1, is_marked, _head_at(doc, passage.line))
            )
    new = Lesson((), end, is_marked, is_new=True)
    if not (model := next(_elsewhere(doc, place), None)):
        return made_up(doc, new)
    alike = (work for work in _elsewhere(doc, place) if work.style == model.style)
    asked = list(islice(alike, _NEAREST))
    examples, head = _weighted([_example(doc, work) for work in asked]), _head(doc, model)
    if model.style == "#":
        marks = "#" * min(6, section.level + 1) + " "
        examples = tuple(example._replace(opening=marks) for example in examples)
    is_loose = _is_loose(doc, sorted(asked)) or model.style[0] in "¶#"
    new = replace(new, examples=examples, head=head, is_loose=is_loose and not head)
    return new if new.has_example else made_up(doc, new)


def made_up(doc: LivingDoc, place: Lesson) -> Lesson:
    """The lesson with a made-up neighbour, for a place where no real one can be followed."""
    wording = WORDING[doc.language]
    cited = wording.bracketed("arXiv:2401.00001")
    opening = place.examples[0].opening if place.examples else "- "
    text = f"{opening}**Title**{cited}{wording.colon}what it does"
    if place.table:
        cells = [" "] * len(columns.cell_places(place.table))
        cells[max(0, columns.column(place.table, "title", doc.words))] = " Title "
        text = f"|{'|'.join(cells)}|"
    example = recognition.example(text, "Title", place.table, (), doc)
    return replace(place, examples=(example,), is_guess=True)


def _head(doc: LivingDoc, work: Neighbour) -> tuple[str, ...]:
    return _head_at(doc, work.passage.head) if work.style == "|" else ()


def _head_at(doc: LivingDoc, line: int) -> tuple[str, str]:
    return doc.lines[line - 1].lstrip(" \t>"), doc.lines[line].lstrip(" \t>")


@lru_cache(maxsize=2048)
def _example(doc: LivingDoc, work: Neighbour) -> Example:
    """An entry, aligned with those around it; in a short section, with its siblings' too."""
    place = work.passage.section
    works = in_section(doc, place)
    around = chain(works[max(0, works.index(work) - _NEAREST // 2) :], _elsewhere(doc, place))
    alike = (source(doc, other) for other in around if other.style == work.style and other != work)
    head = "".join(_head(doc, work)[:1])
    return recognition.example(source(doc, work), work.title, head, [*islice(alike, _NEAREST)], doc)


def _weighted(examples: Sequence[Example], near: int = _NEAREST) -> tuple[Example, ...]:
    """The first `near` count the more, the nearer they are. The others only fill gaps."""
    return tuple(
        example._replace(weight=1 / (1 + place / 3) if place < near else 0.04)
        for place, example in enumerate(examples)
        if example.of(Is.TITLE)
    )
