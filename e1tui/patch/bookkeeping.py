"""The doc's own records: its id list and its counters."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Passage, PassageKind, source_of
from e1tui.patch import edits
from e1tui.patch.edits import Edit, TextFrame
from e1tui.patch.facts import cite
from e1tui.text import ids, links
from e1tui.text.escaping import escape, escape_address
from e1tui.text.inline import Inline
from e1tui.text.spans import SpanKind


class _Listed(NamedTuple):
    """One identifier on the doc's id list, and how it is written there."""

    identifier: str
    passage: Passage
    start: int  # with its label and its markup
    stop: int
    frame: TextFrame  # a label such as `arXiv:`, and backticks
    is_address: bool  # whether it is written as its address
    is_link: bool  # whether it is the text of a link

    def written_like(self, new: str) -> str:
        """An identifier or an address, written as this one is."""
        address = escape_address(new if links.is_address(new) else ids.link(new))
        spelled = new if "`" in self.frame.before else escape(new)
        text = self.frame.around(address if self.is_address else spelled)
        text = f"[{text}]({address})" if self.is_link else text
        if [one.identifier for one in Inline(text).references] == [_normal(new)]:
            return text
        return f"<{address}>" if self.is_address else cite(new)


def record(doc: LivingDoc, added: Sequence[str]) -> list[Edit]:
    """Count the identifiers and addresses of new entries, and put them on the id list."""
    listed = list(_listed(doc)) if added else []
    known = {ids.same_page(one.identifier) for one in listed}
    new = [one for one in dict.fromkeys(added) if ids.same_page(_normal(one)) not in known]
    kinds = Counter(map(ids.kind, new))
    made = [
        Edit(figure.line, figure.start, figure.stop, str(figure.value + kinds[figure.name.lower()]))
        for figure in doc.figures
        if kinds[figure.name.lower()]
    ]
    for kind in kinds:
        if alike := [one for one in listed if ids.kind(one.identifier) == kind]:
            mine = [one for one in new if ids.kind(one) == kind]
            made += _extend(doc, alike, mine)
            taken = {(edit.line, edit.start) for edit in made}
            recounts = _recount(doc, alike, len(mine))
            made += [edit for edit in recounts if (edit.line, edit.start) not in taken]
    return made


def _normal(added: str) -> str:
    """The normal form of an identifier or of an address."""
    return ids.of_link(added) if links.is_address(added) else added


def _listed(doc: LivingDoc) -> Iterator[_Listed]:
    for passage in doc.body.id_lists:
        # A few bare ids in a section of entries are entries themselves.
        if doc.outline[passage.section].target and len(doc.targets) > 1:
            continue
        source = source_of(passage, doc.lines)
        around = {span.text_start: span for span in Inline(source).of(SpanKind.CODE, SpanKind.LINK)}
        for identifier, first, last in ids.scan(source):
            if source.endswith("](", 0, first):
                continue
            # A label with a blank or a wide colon is that of the whole list.
            start = ids.label_start(source, first) if source.endswith(":", 0, first) else first
            stop, frame, is_link = last, TextFrame(source[start:first]), False
            while (span := around.get(start)) and span.text_stop == stop:
                start, stop, is_link = span.start, span.stop, source[span.start] == "["
                frame = frame if is_link else TextFrame(source[start:first], source[last:stop])
            is_address = links.is_address(source[first:last])
            yield _Listed(identifier, passage, start, stop, frame, is_address, is_link)


def _extend(doc: LivingDoc, listed: Sequence[_Listed], new: Sequence[str]) -> Iterator[Edit]:
    """Each new id after the last one, or in its place if the list is in order."""
    order = [one.identifier for one in listed]
    is_sorted = len(order) > 2 and order == sorted(order)
    is_lines = (
        len({one.passage for one in listed}) == len(listed)
        and listed[-1].passage.kind is not PassageKind.PARAGRAPH
    )
    gap = _gap(doc, listed)
    for identifier in sorted(new) if is_sorted else new:
        earlier = [one for one in listed if not is_sorted or one.identifier < identifier]
        beside = earlier[-1] if earlier else listed[0]
        # The label of the first id may be that of the whole list.
        text = (listed[-1] if len(listed) > 1 else beside).written_like(identifier)
        passage = beside.passage
        if is_lines:
            source = source_of(passage, doc.lines)
            line = source[: beside.start] + text + source[beside.stop :]
            yield edits.insert(doc, passage.last if earlier else passage.line - 1, [line])
        elif earlier:
            yield edits.within(doc, passage, beside.stop, beside.stop, gap + text)
        else:
            yield edits.within(doc, passage, beside.start, beside.start, text + gap)


def _gap(doc: LivingDoc, listed: Sequence[_Listed]) -> str:
    """What the list puts between two ids."""
    passage = max(listed[::-1], key=lambda one: one.start).passage
    source, own = source_of(passage, doc.lines), [one for one in listed if one.passage == passage]
    gaps = Counter(source[one.stop : after.start] for one, after in pairwise(own))
    return next((gap for gap, _ in gaps.most_common() if not re.search(r"\w", gap)), " · ")


def _recount(doc: LivingDoc, listed: Sequence[_Listed], more: int) -> Iterator[Edit]:
    """A heading or label that gives the list's length: `arXiv 号（311 件）`."""
    first = listed[0].passage
    for line in {doc.outline[first.section].line, first.line}:
        count = re.search(
            rf"[(（](?:共 ?)?({len(listed)}) ?[^\d()（）]{{0,6}}[)）]", doc.lines[line - 1]
        )
        # A figure that no word stands before is a section's number.
        if count and len(listed) > 1 and re.search(r"[^\W\d]", count.string[: count.start()]):
            yield Edit(line, *count.span(1), str(len(listed) + more))
