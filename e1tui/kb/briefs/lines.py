"""A brief as lines.

Briefs are often passed on as plain text, where headings and tables have lost their marks and a
Markdown parser sees only paragraphs. So each line is read by itself, the same way in both forms.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from e1tui.kb.briefs.model import BriefLine
from e1tui.text import blocks, links, lists
from e1tui.text.inline import Inline, plain_with_targets
from e1tui.text.strings import narrow

_RULE_OR_FENCE = re.compile(r"[-=*_|:\s]*+|\s*+(?:```|~~~)[\w`~ -]*+")


def read_lines(text: str) -> Iterator[BriefLine]:
    """The lines of `text` that show something, not yet placed in the brief."""
    definitions = blocks.link_definitions(text)
    in_comment = False
    for number, source in enumerate(text.split("\n"), 1):
        if in_comment:
            _, closed, source = source.partition("-->")
            in_comment = not closed
        elif source.lstrip().startswith("<!--") and "-->" not in source:
            in_comment = True
        if not in_comment and not _is_only_markup(source):
            line = _line(number, source.lstrip("\ufeff").expandtabs(4), definitions)
            if line.text:
                yield line


def _is_only_markup(source: str) -> bool:
    """Whether a line is a rule, a fence, or the address of a reference link."""
    if "]:" in source:
        return any(map(links.is_address, blocks.link_definitions(source).values()))
    return bool(_RULE_OR_FENCE.fullmatch(source))


def _line(number: int, written: str, definitions: Mapping[str, str]) -> BriefLine:
    source = written.lstrip()
    indent = len(written) - len(source)
    if source.startswith("|"):
        cells = [Inline(cell, definitions) for cell in blocks.cells(source)]
        texts = [plain_with_targets(cell) for cell in cells]
        shown, narrowed = " ".join(filter(None, texts)), tuple(map(narrow, texts))
        return BriefLine(number, written, cells, shown, narrow(shown), "row", cells=narrowed)
    start = lists.text_start(source)
    markup = Inline(source[start:], definitions)
    shown = plain_with_targets(markup)
    line = BriefLine(number, written, [markup], shown, narrow(shown))
    if start and (marker := lists.marker(source)):
        line.kind, line.depth = "item", indent + len(marker.indent) + 1
    elif start and source.startswith("#") and indent < 4:
        line.kind, line.depth = "heading", source.count("#", 0, start)
    return line
