"""The blocks of a doc as passages, each knowing the status that its place gives it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from e1tui.kb.living import columns, contexts, ledger
from e1tui.kb.living.clauses import ClauseReader
from e1tui.kb.living.contexts import MENTIONED, Context
from e1tui.kb.living.markers import judge
from e1tui.kb.living.model import NOTE_SIGNS, WARNING, Passage, PassageKind, Section, SectionRole
from e1tui.kb.living.pieces import LETTER
from e1tui.text import lists
from e1tui.text.blocks import Block, BlockKind
from e1tui.text.inline import Inline
from e1tui.text.spans import SpanKind
from e1tui.text.words import word_list

# Lines that are items of their own, though Markdown runs them into one paragraph.
_ITEM_SIGNS = (*lists.BULLETS, "<li")
_OPENS_PASSAGE = re.compile(
    rf"[ >]*(?:[{lists.BULLETS}]|(?:\*\*)?(?:[CDOT][0-9]+|P[0-2] ?#[0-9]+)\b)|\s*<(?:li|tr)"
)
_WARNING_QUOTE = re.compile(rf"[>\s*]*(?:{WARNING}|\[!(?:WARNING|CAUTION)\])")
_STRIKING = "(?:del|s|strike)"
_IN_ITEM_TEXT = (BlockKind.PARAGRAPH, BlockKind.HTML)
_LABEL_LENGTH = 80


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
        self._contexts = list(contexts.of_sections(sections, reader.markers))

    def read(self, blocks: Sequence[Block]) -> Iterator[Passage]:
        """Every passage, in order. Between them they hold each line that has text."""
        at = 1
        label: Context | None = None
        for block, following in zip_longest(blocks, blocks[1:]):
            if block.line < at:  # the fields of a record
                continue
            # What lies between blocks is link definitions.
            yield from self._text(PassageKind.ASIDE, at, block.line - 1, MENTIONED)
            if following and self._is_record(block, following):
                at = following.children[-1].end + 1
                yield self._passage(PassageKind.PARAGRAPH, block.line, at - 1, None)
                label = None
                continue
            yield from self._block(block, label, 0)
            is_paragraph = block.kind is BlockKind.PARAGRAPH
            label = self._label(block.end, None) if is_paragraph else None
            at = (block.children[-1] if block.kind is BlockKind.LIST else block).end + 1
        yield from self._text(PassageKind.ASIDE, at, len(self._lines), MENTIONED)

    def _is_record(self, title: Block, below: Block) -> bool:
        """Whether a bold line and the bullets under it are one entry and its fields."""
        if title.kind is not BlockKind.PARAGRAPH or title.line in self._headings:
            return False
        fields = self._fields(below) if _is_bold_title(title.source.strip()) else 0
        rest = below.children[fields:]
        return fields > 0 and all(self._opening(one.line).startswith(WARNING) for one in rest)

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
            context = MENTIONED if _WARNING_QUOTE.match(block.source) else context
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
        if nested.kind is not BlockKind.LIST:
            return 0
        labels = [self._field_name(child.line) for child in nested.children]
        names = [label for label in labels if label]
        if not names or len(set(names)) < len(names):
            return 0
        return max(place for place, label in enumerate(labels, 1) if label)

    def _field_name(self, line: int) -> str:
        """The name of the field that a bullet is: `Paper: …`, or only a link that says "pdf"."""
        opening = self._opening(line)
        label, colon, _ = opening.replace("：", ":").partition(":")
        if colon and self._field_words.fullmatch(label.strip("* ")):
            return label.strip("* ").lower()
        if opening.startswith("[") and self._link_words.match(opening.lstrip("[")):
            inline = Inline(opening)
            label = inline.plain().strip("[]")
            if inline.of(SpanKind.LINK) and self._link_words.fullmatch(label):
                return label.lower()
        return ""

    def _text(
        self, kind: PassageKind, line: int, end: int, context: Context | None
    ) -> Iterator[Passage]:
        """Lines as one passage, cut at headings and at what only looks like a list item."""
        start = 0
        for number in range(line, end + 2):
            text = self._lines[number - 1] if number <= end else ""
            is_heading = number in self._headings and number <= end
            if start and (is_heading or not text.strip() or _OPENS_PASSAGE.match(text)):
                is_item = self._lines[start - 1].lstrip().startswith(_ITEM_SIGNS)
                own_kind = PassageKind.ITEM if is_item else kind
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
        found = contexts.label_markers(self._reader.parse(text, PassageKind.ITEM), markers)
        if not found:
            return None
        context = context or self._contexts[bisect_right(self._starts, line)]
        return context if context[0] == "mentioned" else judge(found, *context)

    def _opening(self, line: int) -> str:
        return lists.text_of(self._lines[line - 1][:200])


def _struck_lines(lines: Sequence[str]) -> Iterator[int]:
    """The lines between a `<del>` and a `</del>` that stand alone, and so strike whole blocks."""
    opened = 0
    for number, line in enumerate(lines, 1):
        if opened and re.fullmatch(rf"(?i)\s*</{_STRIKING}>\s*", line):
            yield from range(opened, number + 1)
            opened = 0
        elif not opened and "<" in line and re.fullmatch(rf"(?i)\s*<{_STRIKING}>\s*", line):
            opened = number


def _is_bold_title(source: str) -> bool:
    """Whether a paragraph is one bold line, perhaps with a bracket after it, and no label."""
    if not source.startswith("**") or "\n" in source:
        return False
    inline = Inline(source)
    return any(
        not inline.text(bold).endswith((":", "："))
        and re.fullmatch(r"(?: ?[(（][^()（）]*[)）])?", source[bold.stop :])
        for bold in inline.of(SpanKind.STRONG)[:1]
    )
