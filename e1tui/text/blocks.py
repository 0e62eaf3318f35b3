"""Markdown as a tree of blocks, each with its lines and its place in the source."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import accumulate, pairwise
from typing import Any

import pyromark

from e1tui import limits


class BlockKind(StrEnum):
    """The values are the parser's names."""

    HEADING = "Heading"
    PARAGRAPH = "Paragraph"
    LIST = "List"
    ITEM = "Item"
    TABLE = "Table"
    HEAD = "TableHead"
    ROW = "TableRow"
    CELL = "TableCell"
    QUOTE = "BlockQuote"
    CODE = "CodeBlock"
    HTML = "HtmlBlock"
    FOOTNOTE = "FootnoteDefinition"
    RULE = "Rule"


_KINDS = {kind.value: kind for kind in BlockKind}
_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES
_BAR = re.compile(r"(?<!\\)\|")
_WIKI_ALIAS = re.compile(r"(\[\[[^\[\]|\n]{1,300})\|(?=[^\[\]|\n]{1,300}\]\])")

_HASHES = re.compile(r"^#+| #+$")


@dataclass(slots=True)
class Block:
    """An item of a tight list has no paragraph: its text runs up to its first child."""

    kind: BlockKind
    line: int  # from 1
    end: int  # its last line that is not blank
    source: str
    start: int = 0  # where `source` begins in the text, in characters
    level: int = 0  # of a heading
    children: list[Block] = field(default_factory=list)

    @property
    def heading(self) -> str:
        """A heading's text, without its `#` marks or its underline."""
        *above, last = self.source.split("\n")
        return " ".join(map(str.strip, above)) or _HASHES.sub("", last.strip()).strip()

    def walk(self) -> Iterator[Block]:
        """This block and all those inside it, in reading order."""
        yield self
        for child in self.children:
            yield from child.walk()


def parse(text: str) -> list[Block]:
    """The top-level blocks of `text`. Lines end at `\\n` alone; mask front matter first."""
    data = text.encode()
    line_starts = [0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]
    top: list[Block] = []
    stack: list[list[Block]] = [top]
    done = offset = 0  # the parser counts bytes, and `Block.start` characters
    events: Any = pyromark.events_with_range(
        _without_alias_bars(text), options=_OPTIONS, merge_text=True
    )
    for event, span in events:
        if "Text" in event:  # the commonest event
            continue
        tag: Any = event if isinstance(event, str) else event.get("Start") or event.get("End") or ""
        kind = _KINDS.get(tag if isinstance(tag, str) else next(iter(tag)))
        if kind is None:
            continue
        if "End" in event:
            stack.pop()
            continue
        if len(stack) > 2 * limits.NESTING:  # a list and its item are one level
            raise limits.TooDeep
        start = span["start"]
        # The parser takes a tab for several bytes, and so begins a nested list a line too early.
        start += data.startswith(b"\n", start)
        offset += len(data[done:start].decode()) - len(data[start:done].decode())
        done, source = start, data[start : span["end"]].rstrip().decode()
        line = bisect_right(line_starts, start)
        level = int(tag[kind]["level"][1]) if kind is BlockKind.HEADING else 0
        block = Block(kind, line, line + source.count("\n"), source, offset, level)
        stack[-1].append(block)
        if kind is not BlockKind.RULE:
            stack.append(block.children)
    return top


def link_definitions(text: str) -> dict[str, str]:
    """The address of each `[label]: address` line, by its label in lower case."""
    if "]:" not in text:
        return {}
    parsed = pyromark.reference_definitions(text, options=_OPTIONS)
    return {label.casefold(): definition["dest"] for label, definition in parsed.items()}


def footnotes(top: list[Block]) -> dict[str, str]:
    """The text of each `[^label]: text`, by `^label` in lower case."""
    texts = {}
    for block in top:
        if block.kind is BlockKind.FOOTNOTE:
            label, _, text = block.source[1:].partition("]:")
            texts[label.casefold()] = text
    return texts


def cells(row: str) -> list[str]:
    """The cells of one table row as written, with their padding."""
    row = row.strip().removeprefix("|")
    bars = [bar.start() for bar in _BAR.finditer(_without_alias_bars(row))]
    written = [row[start + 1 : stop] for start, stop in pairwise([-1, *bars, len(row)])]
    return written[:-1] if len(written) > 1 and not written[-1] else written


def _without_alias_bars(text: str) -> str:
    """The bar of `[[page|alias]]` ends no cell. Positions stay."""
    return _WIKI_ALIAS.sub(r"\1/", text) if "[[" in text else text
