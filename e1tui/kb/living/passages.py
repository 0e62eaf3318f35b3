"""The blocks of a doc as passages, each with the status that its section or a label gives it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from e1tui.kb.living import columns, ledger
from e1tui.kb.living.clauses import ClauseReader
from e1tui.kb.living.markers import Marker, MarkerKind, Markers, judge, without
from e1tui.kb.living.model import NOTE_SIGNS, WARNING, Passage, PassageKind, Section, SectionRole
from e1tui.kb.living.pieces import IN_BRACKETS, LETTER, ParsedPassage, PieceKind
from e1tui.kb.living.presence import Status
from e1tui.text import lists
from e1tui.text.blocks import Block, BlockKind
from e1tui.text.spans import SpanKind
from e1tui.text.words import word_list

# Lines that are items of their own, though Markdown runs them into one paragraph.
_ITEM_SIGNS = (*lists.BULLETS, "<li")
_OPENS_PASSAGE = re.compile(
    rf"[ >]*(?:[{lists.BULLETS}]|(?:\*\*)?(?:[{ledger.LETTERS}][0-9]+|P[0-2] ?#[0-9]+)\b)"
    r"|\s*<(?:li|tr)"
)
_IN_ITEM_TEXT = (BlockKind.PARAGRAPH, BlockKind.HTML)
_LABEL_LENGTH = 80
Context = tuple[Status, bool]  # the status, and whether it makes an entry adjacent
MENTIONED: Context = ("mentioned", False)
_ONLY_MENTIONS = (SectionRole.DISPUTE, SectionRole.QUESTION, SectionRole.NEWS, SectionRole.ABOUT)
_BRACKET_WITH_FIGURE = re.compile(r"[(（][^()（）]*[0-9][^()（）]*[)）]")
_SPARE_LETTERS = 4  # beside the marker, in a label without a colon: 预备级候选


class PassageFinder:
    """Walks the blocks of one doc."""

    def __init__(
        self,
        lines: Sequence[str],
        sections: Sequence[Section],
        reader: ClauseReader,
        paper_ends: Mapping[int, int],
    ) -> None:
        """`paper_ends` has the last line under each heading that is a paper."""
        self._lines, self._sections, self._reader = lines, sections, reader
        self._starts = [section.line for section in sections[1:]]
        self._headings, self._paper_ends = {*self._starts, *paper_ends}, paper_ends
        self._struck = set(_struck_lines(lines))
        self._field_words = word_list(reader.words["entry_fields"])
        self._link_words = word_list(reader.words["entry_links"])
        self._contexts = list(_contexts(sections, reader.markers))

    def read(self, blocks: Sequence[Block]) -> Iterator[Passage]:
        """Every passage, in order. Between them they hold each line that has text."""
        next_line = 1
        label: Context | None = None
        for block, following in zip_longest(blocks, blocks[1:]):
            if block.line < next_line:  # the fields of a record
                continue
            # What lies between blocks is link definitions.
            yield from self._text(PassageKind.ASIDE, next_line, block.line - 1, MENTIONED)
            if following and self._is_record(block, following):
                next_line = following.children[-1].end + 1
                yield self._passage(PassageKind.PARAGRAPH, block.line, next_line - 1, None)
                label = None
                continue
            yield from self._block(block, label, 0)
            is_paragraph = block.kind is BlockKind.PARAGRAPH
            label = self._label(block.end, None) if is_paragraph else None
            next_line = (block.children[-1] if block.kind is BlockKind.LIST else block).end + 1
        yield from self._text(PassageKind.ASIDE, next_line, len(self._lines), MENTIONED)

    def _is_record(self, title: Block, below: Block) -> bool:
        """Whether a bold line and the bullets under it are one entry and its fields."""
        if title.kind is not BlockKind.PARAGRAPH or title.line in self._headings:
            return False
        fields = self._fields(below) if _is_bold_title(title.source.strip()) else 0
        rest = below.children[fields:]
        return fields > 0 and all(self._opening(item.line).startswith(WARNING) for item in rest)

    def _block(self, block: Block, context: Context | None, depth: int) -> Iterator[Passage]:
        """`context` is what a label or a parent item gives; without one, the section decides."""
        line = block.line
        if block.kind is BlockKind.LIST:
            yield from self._list(block, context, depth)
        elif block.kind is BlockKind.TABLE:
            column = columns.column(self._lines[line - 1], "title", self._reader.words)
            for row in block.children:
                kind = PassageKind.ROW if row.kind is BlockKind.ROW else PassageKind.ASIDE
                passage = self._passage(kind, row.line, row.line, context, head=line)
                yield passage._replace(title_column=column)
        elif block.kind is BlockKind.QUOTE:
            if block.source.lstrip("> *\n").startswith((WARNING, "[!WARNING]", "[!CAUTION]")):
                context = MENTIONED
            for child in block.children:
                yield from self._block(child, context, depth)
        elif block.kind is BlockKind.CODE:
            is_id_list = self._sections[bisect_right(self._starts, line)].role is SectionRole.IDS
            context = context if is_id_list else MENTIONED
            yield self._passage(PassageKind.ASIDE, line, block.end, context)
        elif block.kind is BlockKind.FOOTNOTE:  # what it refers to counts where it is cited
            yield self._passage(PassageKind.ASIDE, line, block.end, MENTIONED)
        elif block.source.startswith("<!--"):
            yield self._passage(PassageKind.ASIDE, line, block.end, context)
        elif block.kind is not BlockKind.RULE:
            yield from self._text(PassageKind.PARAGRAPH, line, block.end, context)

    def _list(self, block: Block, context: Context | None, depth: int) -> Iterator[Passage]:
        """Its items. Bullets that are the fields of the work in the heading are one passage."""
        items = block.children
        if not depth and self._field_name(block.line) and (fields := self._fields(block)) > 1:
            end, items = items[fields - 1].end, items[fields:]
            yield self._passage(PassageKind.ITEM, block.line, end, context, head=block.line)
        for item in items:
            yield from self._item(item, context, depth, block.line)

    def _item(
        self, item: Block, context: Context | None, depth: int, head: int
    ) -> Iterator[Passage]:
        """An item with its fields, and then what is nested in it."""
        nested = [child for child in item.children if child.kind not in _IN_ITEM_TEXT]
        end = max(item.line, nested[0].line - 1) if nested else item.end
        is_named = nested and LETTER.search(self._opening(item.line))
        fields = self._fields(nested[0]) if is_named else 0
        if fields:
            end = nested[0].children[fields - 1].end
            nested[0] = replace(nested[0], children=nested[0].children[fields:])
        passage = self._passage(PassageKind.ITEM, item.line, end, context, head)
        yield passage._replace(last=item.end, depth=depth)
        context = passage.status, passage.adjacent
        if self._opening(item.line).lstrip("*").startswith(NOTE_SIGNS):
            context = MENTIONED
        context = (nested and self._label(item.line, context)) or context
        for child in nested:
            if child.line > item.line:
                yield from self._text(PassageKind.PARAGRAPH, end + 1, child.line - 1, context)
                yield from self._block(child, context, depth + 1)
            else:
                yield from self._text(PassageKind.PARAGRAPH, end + 1, child.end, context)
            end = max(end, child.end)
        yield from self._text(PassageKind.PARAGRAPH, end + 1, item.end, context)

    def _fields(self, nested: Block) -> int:
        """How many of the bullets under an entry are its own fields, such as `状态：预备级`."""
        is_list = nested.kind is BlockKind.LIST
        return self._count_fields([child.line for child in nested.children]) if is_list else 0

    def _count_fields(self, lines: Sequence[int]) -> int:
        """How many of these lines there are up to the last field; none if a field repeats."""
        names, count = set(), 0
        for place, line in enumerate(lines, 1):
            if name := self._field_name(line):
                if name in names:
                    return 0
                names.add(name)
                count = place
        return count

    def _field_name(self, line: int) -> str:
        """The name of the field that a bullet is: `Paper: …`, or only a link that says "pdf"."""
        opening = self._opening(line)
        label, colon, _ = opening.replace("：", ":").partition(":")
        if colon and self._field_words.fullmatch(label.strip("* ")):
            return label.strip("* ").lower()
        label, bracket, _ = opening.lstrip("[").replace("]](", "](").partition("](")
        is_link = opening.startswith("[") and bracket and self._link_words.fullmatch(label)
        return label.lower() if is_link else ""

    def _text(
        self, kind: PassageKind, line: int, end: int, context: Context | None
    ) -> Iterator[Passage]:
        """Lines as one passage, cut at headings and at what only looks like a list item."""
        start = 0
        for number in range(line, end + 2):
            text = self._lines[number - 1] if number <= end else ""
            is_heading = number in self._headings and number <= end
            if start and (is_heading or not text.strip() or _OPENS_PASSAGE.match(text)):
                own_kind = PassageKind.ITEM if self._is_item(start, number - 1, kind) else kind
                yield self._passage(own_kind, start, number - 1, context)
                start = 0
            if is_heading and (last := self._paper_ends.get(number)):
                while not self._lines[last - 1].strip():
                    last -= 1
                heading = self._passage(PassageKind.HEADING, number, number, None, head=number)
                yield heading._replace(last=last)
            elif is_heading:
                yield self._passage(PassageKind.HEADING, number, number, None)
            elif text.strip() and not start:
                start = number

    def _is_item(self, line: int, end: int, kind: PassageKind) -> bool:
        """Whether a paragraph has a bullet that Markdown lacks, or is a title over its fields."""
        first = self._lines[line - 1]
        if first.lstrip().startswith(_ITEM_SIGNS):
            return True
        if kind is not PassageKind.PARAGRAPH or "://" in first or self._field_name(line):
            return False
        return self._count_fields(range(line + 1, end + 1)) > 0

    def _passage(
        self, kind: PassageKind, line: int, end: int, context: Context | None, head: int = 0
    ) -> Passage:
        place = bisect_right(self._starts, line)
        status, adjacent = self._contexts[place]
        if context and status != "mentioned":
            status, adjacent = context
        role = self._sections[place].role
        if role in ledger.ROLES and (series := ledger.series(self._opening(line))):
            status = "mentioned" if ledger.only_mentions(series) else "anchored"
        if line in self._struck:
            status, adjacent = MENTIONED
        return Passage(kind, line, end, end, place, status, adjacent, 0, head)

    def _label(self, line: int, context: Context | None) -> Context | None:
        """What a line such as `预备级：` says of the list under it, if it is such a label."""
        text = self._lines[line - 1]
        markers = self._reader.markers
        if len(text) > _LABEL_LENGTH or not markers.may_be_in(text):
            return None
        label = _label_markers(self._reader.parse(text, PassageKind.ITEM), markers)
        if not label:
            return None
        context = context or self._contexts[bisect_right(self._starts, line)]
        return context if context[0] == "mentioned" else judge(label, *context)

    def _opening(self, line: int) -> str:
        return lists.text_of(self._lines[line - 1][:200])


def _struck_lines(lines: Sequence[str]) -> Iterator[int]:
    """The lines between a `<del>` and a `</del>` that stand alone, and so strike whole blocks."""
    opened = 0
    for number, line in enumerate(lines, 1):
        tag = line.strip().lower() if "<" in line else ""
        if opened and tag in ("</del>", "</s>", "</strike>"):
            yield from range(opened, number + 1)
            opened = 0
        elif not opened and tag in ("<del>", "<s>", "<strike>"):
            opened = number


def _is_bold_title(source: str) -> bool:
    """Whether a paragraph is one bold line, perhaps with a bracket after it, and no label."""
    if not source.startswith("**") or "\n" in source:
        return False
    title, closing, rest = source[2:].partition("**")
    return bool(closing) and not title.endswith((":", "：")) and not IN_BRACKETS.sub("", rest)


def _contexts(sections: Sequence[Section], markers: Markers) -> Iterator[Context]:
    """What each section's role gives, or else the markers in its heading and in those above."""
    above: list[tuple[int, Context]] = []
    for section in sections:
        while above and above[-1][0] >= section.level:
            above.pop()
        context: Context = above[-1][1] if above else ("anchored", False)
        # A heading such as "KV Cache（含 3 件预备级）" counts entries; it does not mark them.
        heading = _BRACKET_WITH_FIGURE.sub("", section.heading) if section.level else ""
        in_heading = markers.find(heading)
        kinds = {marker.kind for marker in in_heading}
        if not {MarkerKind.ANCHORED, MarkerKind.PROVISIONAL} <= kinds:
            context = judge(in_heading, *context)
        above.append((section.level, context))
        yield MENTIONED if section.role in _ONLY_MENTIONS else context


def _label_markers(line: ParsedPassage, markers: Markers) -> list[Marker]:
    """The markers of a line such as `预备级：`, which speak for the list under it; else none."""
    start, stop = line.trimmed(line.start, line.stop, " :：")
    shown = line.plain(start, line.stop)
    has_colon = shown.endswith((":", "："))
    if any((bold.start, bold.stop) == (start, stop) for bold in line.inline.of(SpanKind.STRONG)):
        label = markers.find(shown)
        rest = without(shown, label)
    elif _names_a_work(line):
        return []
    else:
        brackets = [piece for piece in line.pieces if piece.kind is PieceKind.BRACKET]
        label = [mark for mark in line.markers if has_colon or line.at(mark.start) not in brackets]
        rest = line.plain(start, stop, [*label, *brackets])
    is_label = has_colon or sum(map(str.isalnum, rest)) <= _SPARE_LETTERS
    return label if is_label and not line.references else []


def _names_a_work(line: ParsedPassage) -> bool:
    """Whether a line has a title, or an English name before a bracket."""
    for start, _, kind in line.pieces:
        before = line.plain(0, start, line.markers)[-1:] if kind is PieceKind.BRACKET else ""
        if kind is PieceKind.TITLE or (before.isascii() and before.isalpha()):
            return True
    return False
