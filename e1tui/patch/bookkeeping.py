"""The doc's own records: its id list, its counts, and the ledger in which flags are filed."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from e1tui.kb.living import columns, header, ledger
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Passage, PassageKind, SectionRole, source_of
from e1tui.kb.living.pieces import LETTER
from e1tui.kb.living.sections import name_of
from e1tui.patch import chains, edits
from e1tui.patch.edits import Edit
from e1tui.patch.facts import cite, standing_alone
from e1tui.patch.form import neighbours
from e1tui.patch.model import WORDING, LedgerEntry
from e1tui.text import ids, links, lists
from e1tui.text.escaping import escape, escape_address
from e1tui.text.inline import Inline
from e1tui.text.names import key_of
from e1tui.text.strings import cut_at, fold, has_alnum, one_line

_SERIES = {"dispute": "D", "question": "OQ"}  # the first letter that the doc uses, or the first
_COUNTER = re.compile(
    r"(?i)(?:^|[|·/>] ?|[*]|total |- )(?:papers|paper count|entries|论文数量?|论文总数)"
    r"(?:\**[:：]\** ?|-)([0-9]+)(?=\** *(?:篇 *)?(?:$|[-|·]))"
)
# After a heading's words, and not in its number: `Memory (12)`, but not `§1.(2) Memory`.
_AFTER_HEADING = re.compile(
    r"(?i)(?:(?<![0-9.§#])[(（\[](?:共 ?)?|[—–·:：-] ?(?:共 ?)?(?=[0-9]+ ?[^\W\d]))([0-9]{1,4})"
    r"(?: ?(?:[篇件项个条]|papers?|works?|entries|publications))?(?=\W*(?:$|\]\(#))"
)


class _Listed(NamedTuple):
    """One identifier on the doc's id list. In a link, its place is that of the whole link."""

    identifier: str
    passage: Passage
    start: int
    stop: int
    written: str

    def written_like(self, new: str) -> str:
        """An identifier written as this one is, if it then reads as itself."""
        if links.is_address(new):
            return standing_alone(escape_address(new))
        text = self.written.replace(self.identifier, new)
        is_read = [cited.identifier for cited in Inline(text).references] == [new]
        return text if is_read else cite(new)


def record(doc: LivingDoc, added: Sequence[str]) -> list[Edit]:
    """Count the identifiers and addresses of new entries, and put them on the id list."""
    known, listed, new = set(), defaultdict(list), defaultdict(list)  # the last two by kind
    for old in _listed(doc) if added else ():
        known.add(ids.same_page(old.identifier))
        listed[ids.kind(old.identifier)].append(old)
    for identifier in dict.fromkeys(added):
        normal = ids.of_link(identifier) if links.is_address(identifier) else identifier
        if ids.same_page(normal) not in known:
            new[ids.kind(identifier)].append(identifier)
    made = []
    for figure in doc.figures:
        if more := new.get(figure.name.lower()):
            made.append(Edit(figure.line, figure.start, figure.stop, str(figure.value + len(more))))
    for kind, identifiers in new.items():
        if listed[kind]:
            made += _extend(doc, listed[kind], identifiers)
            made += _recount(doc, listed[kind], len(identifiers))
    return made


def _listed(doc: LivingDoc) -> Iterator[_Listed]:
    for passage in doc.body.id_lists:
        # A few bare ids in a section of entries are entries themselves.
        if doc.outline[passage.section].target and len(doc.targets) > 1:
            continue
        source = source_of(passage, doc.lines)
        for identifier, start, stop, _, link in Inline(source).references:
            # A label with a blank or a wide colon is that of the whole list.
            for sign in "" if link else " ：":
                start = max(start, source.rfind(sign, start, stop) + 1)
            yield _Listed(identifier, passage, start, stop, source[start:stop])


def _extend(doc: LivingDoc, listed: Sequence[_Listed], new: Sequence[str]) -> Iterator[Edit]:
    """Each new id after the last one, or in its place if the list is in order."""
    order, gaps = [old.identifier for old in listed], Counter[str]()
    is_sorted = len(order) > 2 and order == sorted(order)
    is_lines = listed[-1].passage.kind is not PassageKind.PARAGRAPH
    for left, right in pairwise(listed):
        if left.passage == right.passage:
            between = source_of(left.passage, doc.lines)[left.stop : right.start]
            gaps[" · " if has_alnum(between) else between] += 1
            is_lines = False
    gap = gaps.most_common(1)[0][0] if gaps else " · "
    for identifier in sorted(new) if is_sorted else new:
        earlier = bisect_left(order, identifier) if is_sorted else len(listed)
        beside = listed[max(0, earlier - 1)]
        # The last id is the model, since the label of the first may be that of the whole list.
        text, passage = listed[-1].written_like(identifier), beside.passage
        if is_lines:
            source = source_of(passage, doc.lines)
            line = source[: beside.start] + text + source[beside.stop :]
            yield edits.insert(doc, passage.last if earlier else passage.line - 1, [line])
        elif earlier:
            yield edits.within(doc, passage, beside.stop, beside.stop, gap + text)
        else:
            yield edits.within(doc, passage, beside.start, beside.start, text + gap)


def _recount(doc: LivingDoc, listed: Sequence[_Listed], more: int) -> Iterator[Edit]:
    """Raise the list's length where its heading or its label gives it: `arXiv 号（311 件）`."""
    first, length = listed[0].passage, len(listed)
    for line in {doc.outline[first.section].line, first.line} if length > 1 else ():
        text = doc.lines[line - 1]
        count = re.search(rf"[(（](?:共 ?)?({length}) ?[^\d()（）]{{0,6}}[)）]", text)
        # A figure that no word stands before is a section's number.
        if count and LETTER.search(text, 0, count.start()):
            yield Edit(line, *count.span(1), str(length + more))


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


def file(doc: LivingDoc, entries: Sequence[LedgerEntry]) -> tuple[tuple[str, ...], list[Edit]]:
    """The number of each entry, and the edits that file those that the ledger lacks."""
    labels: dict[LedgerEntry, str] = {}
    made: list[Edit] = []
    used = {item.series for item in doc.ledger}
    for kind, letters in _SERIES.items():
        series = next(filter(used.__contains__, letters), letters[0])
        items = [item for item in doc.ledger if item.series == series]
        filed = {key_of(item.text): item.number for item in items if item.text}
        highest = max((item.number for item in items), default=0)
        new: dict[str, str] = {}  # the text of each label
        for entry in entries:
            if entry.kind != kind:
                continue
            text = one_line(entry.text) or "?"
            if key_of(text) not in filed:
                number = filed[key_of(text)] = highest + len(new) + 1
                new[f"{series}{number}"] = escape(text)
            labels[entry] = f"{series}{filed[key_of(text)]}"
        if new:
            made.append(_written(doc, kind, series, new))
            made += _ranges(doc, series, highest, highest + len(new))
    return tuple(labels[entry] for entry in entries), made


def _ranges(doc: LivingDoc, series: str, old: int, new: int) -> Iterator[Edit]:
    """Raise the end of a range such as `D1-D146` in the doc's header."""
    first = min((item.passage.line for item in doc.ledger), default=len(doc.lines) + 1)
    for number, line in enumerate(doc.lines[: min(first - 1, header.opening(doc.outline))], 1):
        for counter in re.finditer(rf"\b{series}1 ?[-–~] ?{series}?({old})\b", line):
            yield Edit(number, *counter.span(1), str(new))


def _written(doc: LivingDoc, kind: str, series: str, new: dict[str, str]) -> Edit:
    """The new items after the last of their series, in its form."""
    homes = [section for section in doc.outline if section.role == kind]
    items = [item for item in doc.ledger if item.text]
    # Without an item of this series, another of the same section shows the form.
    examples = [item.passage for item in items if item.series == series] or [
        item.passage for item in items if doc.outline[item.passage.section] in homes[-1:]
    ]
    if not examples:
        lines = [f"- {label} {text}" for label, text in new.items()]
        if homes:
            return edits.insert_apart(doc, edits.text_end(doc, homes[-1]), lines)
        level = max(2, min((section.level for section in doc.outline[1:]), default=2))
        heading = f"{'#' * min(level, 6)} {getattr(WORDING[doc.language], kind)}"
        return edits.insert_apart(doc, len(doc.lines), [heading, "", *lines])
    example, lines = examples[-1], []
    line, last = doc.lines[example.line - 1], edits.last_line(doc, example)
    is_paragraph = example.kind is PassageKind.PARAGRAPH
    for turn, (label, text) in enumerate(new.items(), 1):
        if is_paragraph or (edits.is_blank(doc, example.line - 1) and example.head != example.line):
            lines.append(line[: lists.text_start(line)].rstrip() if is_paragraph else "")
        lines.append(_item_like(line, example.kind, turn, label, text))
    if is_paragraph and not edits.is_blank(doc, last + 1):
        lines.append("")
    return edits.insert(doc, last, lines)


def _item_like(line: str, kind: PassageKind, turn: int, label: str, text: str) -> str:
    """The item that stands `turn` places after `line`, with the markup around its label."""
    opening = line[: lists.text_start(line)].replace("[x]", "[ ]")
    if kind is PassageKind.ROW:
        count, padding = len(columns.cell_places(line)), " " * ("| " in line)
        cells = [label, text, *[""] * (count - 2)] if count > 1 else [f"{label} {text}"]
        return opening + f"|{'|'.join(padding + cell + padding for cell in cells)}|"
    if (marker := lists.marker(line)) and marker.number:
        opening = opening.replace(marker.number, str(int(marker.number) + turn))
    if old := ledger.LABEL.match(line, lists.text_start(line)):
        before, rest = line[old.start() : old.start("series")], line[old.end() : old.end() + 8]
        after = rest.removesuffix(rest.lstrip(" *_])）】:：.·—-"))
        has_bracket, closes_bracket = bool(before.strip("*_")), bool(set(after) & set("])）】"))
        if before.count("*") == after.count("*") and has_bracket == closes_bracket:
            return opening + before + label + (after or " ") + text
    return f"{opening}{label} {text}"
