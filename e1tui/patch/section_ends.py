"""Where the text of a section or of a passage ends, above the footers that close it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Passage, PassageKind, Section
from e1tui.text import blocks
from e1tui.text.inline import Inline
from e1tui.text.spans import SpanKind

_FOOTER_TAG = re.compile(
    r"(?i)</(?:details|div|p|a|span)>|<hr|<(?:a|div|span) (?:name|id)=|<(?:p|div) align="
)


def passages_of(doc: LivingDoc, section: Section) -> Sequence[Passage]:
    passages = doc.body.passages
    start, stop = (
        bisect_left(passages, line, key=lambda passage: passage.line)
        for line in (section.line, section.end + 1)
    )
    return passages[start:stop]


def last_line(doc: LivingDoc, passage: Passage) -> int:
    """The passage's last line, without footers that only lack a blank line before them."""
    line = passage.last
    while line > passage.line and is_footer(doc.lines[line - 1]):
        if doc.lines[line - 1].startswith((" ", "\t")) and doc.lines[line - 1].strip():
            opened = "\n".join(doc.lines[passage.line - 1 : line - 1])
            if "</details" not in doc.lines[line - 1] or "<details" in opened:
                break
        line -= 1
    return line


def text_end(doc: LivingDoc, section: Section) -> int:
    """The last line of a section that is neither blank nor a footer."""
    passages = passages_of(doc, section)
    for passage in reversed(passages):
        lines = doc.lines[passage.line - 1 : passage.last]
        is_unclosed = sum(line.lstrip().startswith(("```", "~~~")) for line in lines) == 1
        is_closing = all(map(is_footer, lines)) or lines[0].startswith(("<!--", "[^"))
        is_own_anchor = passage.line == section.line + 1 and re.search(r"(?:id|name)=", lines[0])
        if passage.kind is PassageKind.HEADING:
            below = "".join(doc.lines[passage.line : passage.line + 1]).strip()
            is_underlined = below and not below.strip("=-") and not re.match(r"\s*#", lines[0])
            return passage.line + 1 if is_underlined else passage.line
        is_aside = passage.kind is PassageKind.ASIDE
        if is_aside and passage.head:
            return passage.line + 1  # a table's head and the rule under it
        if not is_unclosed and (not is_closing or is_own_anchor):
            return passage.last if is_aside else last_line(doc, passage)
    return section.end


def is_footer(line: str) -> bool:
    """Whether a line is only a rule, a closing tag, an anchor, a back-link or a link definition."""
    inline, shown, done = Inline(line), "", 0
    for kind, start, stop, _, _, target in inline.spans:
        if start < done:
            continue
        if kind is SpanKind.LINK and target.startswith("#"):
            shown, done = shown + inline.plain(done, start), stop
            continue
        is_opening_tag = kind is SpanKind.TAG and not _FOOTER_TAG.match(line, start)
        if is_opening_tag or kind is SpanKind.IMAGE or (kind is SpanKind.LINK and target):
            return False
    has_text = any(map(str.isalnum, shown + inline.plain(done)))
    return not has_text or bool(blocks.link_definitions(line))
