"""The entries of a section that a new one joins: its main list of works, as blocks of lines."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import NOTE_SIGNS, Entry, Passage, PassageKind
from e1tui.patch.form import spelling
from e1tui.patch.section_ends import is_footer, last_line, passages_of
from e1tui.text import dates, ids, lists

_SIBLINGS = 12  # how many other sections are asked, where a section shows too little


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


def source(doc: LivingDoc, neighbour: Neighbour) -> str:
    """Its lines, without the ⚠️ notes under it."""
    first, *rest = doc.lines[neighbour.line - 1 : neighbour.last]
    rest = [line for line in rest if not lists.text_of(line).startswith(NOTE_SIGNS)]
    return "\n".join([first, *rest]).rstrip("\n")


@lru_cache(maxsize=256)
def in_section(doc: LivingDoc, place: int) -> tuple[Neighbour, ...]:
    """The works of the section at `place` in the outline, in the style that most of them have."""
    passages = passages_of(doc, doc.outline[place])
    clauses: dict[int, list[Entry]] = defaultdict(list)
    for entry in doc.outline[place].entries:
        clauses[entry.passage.line].append(entry)
    found = list(_blocks(doc, passages, clauses))
    # Beside struck or provisional entries, a new one would be struck or provisional too.
    found = [one for one in found if one.passage.status != "mentioned"] or [
        one for one in found if passages[0].status == "mentioned"
    ]
    found = [
        one for one in found if one.passage.status == "anchored" and not one.passage.adjacent
    ] or found
    styles = Counter[str]()
    for one in reversed(found):
        styles[one.style] += 1 + 3 * one.is_cited + 2 * bool(one.arxiv)
    main = [one for one in found if one.style == styles.most_common(1)[0][0]]
    main = list(_with_followers(doc, main, passages))
    # Among works that are linked, a few bare words are a label.
    is_linked = 4 * sum(one.is_cited for one in main) > 3 * len(main) > 12
    return tuple(one for one in main if one.is_cited or one.title.count(" ") > 1 or not is_linked)


def siblings(doc: LivingDoc, place: int) -> Iterator[tuple[Neighbour, ...]]:
    """The works of the other sections, those under the same heading and the nearest first."""
    section = doc.outline[place]
    nearest = sorted(
        (other.trail != section.trail, abs(other.line - section.line), at)
        for at, other in enumerate(doc.outline)
        if other.target and other.entries and at != place
    )
    return filter(None, (in_section(doc, at) for *_, at in nearest[:_SIBLINGS]))


def _blocks(
    doc: LivingDoc, passages: Sequence[Passage], clauses: dict[int, list[Entry]]
) -> Iterator[Neighbour]:
    """Each outermost passage that stands for one work."""
    done = 0
    for at, passage in enumerate(passages):
        own = clauses.get(passage.line)
        if passage.line <= done or not own:
            continue
        following = (passages[below] for below in range(at + 1, len(passages)))
        inside = list(takewhile(lambda one: one.line <= passage.last, following))  # noqa: B023
        nested = [entry for one in inside for entry in clauses.get(one.line, ())]
        if passage.kind is PassageKind.ITEM and _is_group(own[0], nested):
            continue
        last = last_line(doc, passage)
        text = "\n".join(doc.lines[passage.line - 1 : last])
        cited = [one for entry in own for one in (*entry.ids, *entry.urls)]
        cited = cited or [one for one, _, _ in ids.scan(text)]
        if style := _style(doc, passage, own, bool(cited or dates.find(text[:400]))):
            done = last
            arxiv = next((one for one in cited if ids.kind(one) == "arxiv"), "")
            yield Neighbour(passage, last, own[0].title, arxiv, bool(cited), style)


def _is_group(item: Entry, nested: Sequence[Entry]) -> bool:
    """Whether a bullet only heads the works under it, as a topic or a year does."""
    works = [one for one in nested if one.ids or (one.urls and one.title.count(" ") > 2)]
    is_titled = any(one.title.count(" ") > 2 for one in works)
    is_titled |= bool(works) and not re.search(r"[^\W\d年月]", item.title)
    return not (item.ids or item.urls) and (is_titled or len({one.ids for one in works}) > 1)


def _style(doc: LivingDoc, passage: Passage, own: Sequence[Entry], is_work: bool) -> str:
    """The kind of list that a passage is in; empty for prose, a procedure or a table of figures."""
    line = doc.lines[passage.line - 1]
    marker, opening = lists.marker(line), line.lstrip(" \t>")
    if passage.kind is PassageKind.ROW:
        return "|" if "|" in line and (is_work or passage.title_column >= 0) else ""
    if passage.kind is PassageKind.HEADING:
        return "#" if passage.is_paper else ""
    if marker:
        return "-" if not marker.number else "1" if is_work or not doc.body.ids else ""
    if opening.startswith("<li"):
        return "<li"
    is_set_off = opening.startswith(("**", "[", '"', "“", "《", "<b>", "<strong>", "<a "))
    is_prose = "[^" in line or len(own) > 1 or own[0].start > 3 or own[0].stop < len(line) - 3
    is_listed = (is_set_off and (is_work or opening.endswith("**"))) or (is_work and not is_prose)
    return "¶" + "*" * opening.startswith("**") if is_listed and opening[:2] != "<t" else ""


def _with_followers(
    doc: LivingDoc, found: Sequence[Neighbour], passages: Sequence[Passage]
) -> Iterator[Neighbour]:
    """Each with what follows it, where most have such lines: authors or links, unindented."""
    firsts = {one.line: one for one in found}
    below: dict[Neighbour, list[Passage]] = {one: [] for one in found}
    above = None
    for passage in passages:
        above = firsts.get(passage.line, above)
        if above and passage.line > above.last:
            is_end = passage.kind in (PassageKind.HEADING, PassageKind.ROW, PassageKind.ASIDE)
            if is_end or is_footer(doc.lines[passage.line - 1]):
                above = None
            else:
                below[above].append(passage)
    counts = [len(below[one]) for one in found[:-1]]
    most = max(counts) if len(counts) > 1 and 3 * counts.count(0) < len(counts) else 0
    for one in found:
        last = one.last
        for at, passage in enumerate(below[one]):
            # Bullets of another sign that follow without a gap belong to the entry too.
            is_attached = passage.line == last + 1 and passage.depth >= one.passage.depth
            if at >= most and not (is_attached and passage.kind is PassageKind.ITEM):
                break
            last = max(last, last_line(doc, passage))
        text = "\n".join(doc.lines[one.last : last])
        arxiv = re.search(r"(?<=arxiv.org/.../)[0-9]{4}\.[0-9]{4,5}", text)
        yield one._replace(
            last=last,
            arxiv=one.arxiv or (arxiv[0] if arxiv else ""),
            is_cited=one.is_cited or "://" in text,
        )


def counted(doc: LivingDoc, found: Sequence[Neighbour]) -> tuple[list[int | None], int]:
    """The entries' numbers, and their usual step: a list counts up or down, or says 1. 1. 1."""
    written = (spelling.number(doc.lines[one.line - 1]) for one in found)
    numbers = [int(number[1]) if number else None for number in written]
    given = [number for number in numbers if number is not None]
    steps = Counter((b > a) - (b < a) for a, b in pairwise(given))
    return numbers, max(steps, key=steps.__getitem__, default=1)


def is_loose(doc: LivingDoc, found: Sequence[Neighbour]) -> bool | None:
    """Whether blank lines part these entries; None if no two of them follow each other."""
    gaps = [
        below.line > above.last + 1
        for above, below in pairwise(found)
        if above.line < below.line
        and not "".join(doc.lines[above.last : below.line - 1]).strip(" \t>")
    ]
    return 2 * sum(gaps) > len(gaps) if gaps else None
