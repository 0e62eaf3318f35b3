"""The doc's own records: its id list, its counters, and the ledger in which flags are filed."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from e1tui.kb.living import columns, header, ledger
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Passage, PassageKind, source_of
from e1tui.kb.living.pieces import LETTER
from e1tui.patch import edits
from e1tui.patch.edits import Edit
from e1tui.patch.facts import cite, standing_alone
from e1tui.patch.model import WORDING, LedgerEntry
from e1tui.text import ids, links, lists
from e1tui.text.escaping import escape, escape_address
from e1tui.text.inline import Inline
from e1tui.text.names import key_of
from e1tui.text.strings import has_alnum, one_line

_SERIES = {"dispute": "D", "question": "O"}
_LIST_LABEL = re.compile(r".*[ ：]")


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


def _normal(added: str) -> str:
    """The normal form of an identifier or of an address."""
    return ids.of_link(added) if links.is_address(added) else added


def record(doc: LivingDoc, added: Sequence[str]) -> list[Edit]:
    """Count the identifiers and addresses of new entries, and put them on the id list."""
    known, listed, new = set(), defaultdict(list), defaultdict(list)  # the last two by kind
    for old in _listed(doc) if added else ():
        known.add(ids.same_page(old.identifier))
        listed[ids.kind(old.identifier)].append(old)
    for identifier in dict.fromkeys(added):
        if ids.same_page(_normal(identifier)) not in known:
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
            if not link and (label := _LIST_LABEL.match(source, start, stop)):
                start = label.end()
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


def file(doc: LivingDoc, entries: Sequence[LedgerEntry]) -> tuple[tuple[str, ...], list[Edit]]:
    """The number of each entry, and the edits that file those that the ledger lacks."""
    labels: dict[LedgerEntry, str] = {}
    made: list[Edit] = []
    for kind, series in _SERIES.items():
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
            made.append(_written(doc, kind, new))
            made += _ranges(doc, series, highest, highest + len(new))
    return tuple(labels[entry] for entry in entries), made


def _ranges(doc: LivingDoc, series: str, old: int, new: int) -> Iterator[Edit]:
    """Raise the end of a range such as `D1-D146` in the doc's header."""
    first = min((item.passage.line for item in doc.ledger), default=len(doc.lines) + 1)
    for number, line in enumerate(doc.lines[: min(first - 1, header.opening(doc.outline))], 1):
        for counter in re.finditer(rf"\b{series}1 ?[-–~] ?{series}?({old})\b", line):
            yield Edit(number, *counter.span(1), str(new))


def _written(doc: LivingDoc, kind: str, new: dict[str, str]) -> Edit:
    """The new items after the last of their series, in its form."""
    homes = [section for section in doc.outline if section.role == kind]
    items = [item for item in doc.ledger if item.text]
    # Without an item of this series, another of the same section shows the form.
    examples = [item.passage for item in items if item.series == _SERIES[kind]] or [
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
