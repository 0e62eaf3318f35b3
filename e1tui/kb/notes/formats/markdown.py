"""Markdown and plain text as nodes: headings, leads, bullets, rows, fields and prose."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from e1tui.kb import front_matter
from e1tui.kb.notes.formats import tables
from e1tui.kb.notes.labels import SECTIONS, VERDICTS, Labels, is_common_label, numbering
from e1tui.kb.notes.model import AuthorVerdict
from e1tui.kb.notes.node import NO_TEXT, Decoded, Kind, Node, Role, Style
from e1tui.text import blocks, lists
from e1tui.text.blocks import Block, BlockKind
from e1tui.text.inline import ShownText
from e1tui.text.spans import SpanKind
from e1tui.text.strings import cut_at

_SENTENCE_ENDS = tuple("。.!?！？；;，,")
_TITLE_CHARS = 200
_FULL_LINE = 50  # characters; a shorter line was not broken for want of room
_COLOURS = re.compile(r"^(?:\x1b\[[0-9;]{0,20}m){1,4}|\x1b\[0?m$", re.MULTILINE)
_FENCED = re.compile(
    r"(?ims)^(`{3,}|~{3,})(?:markdown|md|text|jsonl?|[ct]sv)?[ \t]*$(?:(.*)^\1[ \t]*$|(.*))"
)
_HTML_HEADING = re.compile(r"(?i)<h([1-6])(?: [^<>]*)?>(.*)</h\1>")
_SUMMARY = re.compile(r"(?i)<summary[^<>]*>((?:(?!</?summary).)*+)</summary>")
_WRAPPER = re.compile(r"(?i)</?(?:details|summary|div|p|ul|ol|li|center|blockquote)(?: [^<>]*)?>")
# A comment, an embedded file, the second colon of a field, and the sign that folds a callout.
_OBSIDIAN = re.compile(
    r"(?s)(?<!\S)%%.{0,5000}?%%|!\[\[[^\[\]\n]*+\]\]|(?<=[\w*]:):(?= )"
    r"|(?<=[a-z]\])[+-](?= )"
)
# A model's thinking, which has lines of its own, and the markers of a chat's citations.
_RESIDUE = re.compile(
    r"(?ms)<(think|thinking)>(?:(?<=^<think>)|$)(?:(?!<think).)*?</\1>"
    r"|\ue200\w{0,9}cite[^\ue200\ue201\n]*+\ue201|【[\d:]{1,9}†[^【】\n]*+】"
)
_PEOPLE = ("👥", "👤")
_WRAPPED_LINES = 20


def decode(text: str, labels: Labels) -> Decoded:
    front = front_matter.read(unwrapped(without_residue(text)))
    body = _tidied(front.body)
    top = blocks.parse(body)
    decoder = _Decoder(labels, blocks.link_definitions(body) | blocks.footnotes(top))
    nodes = [node for block in top for node in decoder.block(block, 0)]
    if not nodes and body.strip():  # nothing but code, which is still a note
        nodes = [Node(Kind.TEXT, 1, body.rstrip().count("\n") + 1)]
    return Decoded(tuple(nodes), header_of(front, labels), front.warnings)


def header_of(front: front_matter.FrontMatter, labels: Labels) -> tuple[Node, ...]:
    """Front matter as the note's own fields. Each of a vault note's aliases is one."""
    fields = []
    for key, value in front.values.items():
        if value and (role := labels.role(key)):
            line = front.lines[key]
            for text in value.split(", ") if key == "aliases" else [value]:
                fields.append(Node(Kind.TEXT, line, line, ShownText.of_markdown(text), role, key))
    return tuple(fields)


@dataclass(frozen=True)
class _Decoder:
    labels: Labels
    definitions: Mapping[str, str]

    def show(self, source: str) -> ShownText:
        return ShownText.of_markdown(source, self.definitions).part(0)

    def block(self, block: Block, depth: int) -> Iterator[Node]:
        if block.kind is BlockKind.HEADING:
            yield from self._heading(block, depth)
        elif block.kind is BlockKind.RULE:
            yield Node(Kind.RULE, block.line, block.end, depth=depth)
        elif block.kind is BlockKind.TABLE or "</tr>" in block.source:
            yield from tables.nodes(tables.rows(block, self.show), depth, self.labels)
        elif block.kind is BlockKind.LIST:
            for item in block.children:
                yield from self._list_item(item, depth, is_alone=len(block.children) == 1)
        elif block.kind is BlockKind.QUOTE:
            for child in block.children:
                yield from self.block(child, depth)
            if block.source.lstrip("> ").startswith("[!"):  # its title heads nothing outside it
                yield Node(Kind.RULE, block.end, block.end, depth=depth)
        elif not block.source.lstrip().startswith(("```", "~~~", "<!--", "[^")):
            yield from self._paragraph(block.source.split("\n"), block.line, depth)

    def _heading(self, block: Block, depth: int) -> Iterator[Node]:
        *above, last = block.source.split("\n")
        text = self.show(block.heading)
        if above and "-" in last:
            is_field = any(field.role for field in self.labels.fields(text))
            is_prose = len(above) > 1 or text.text.endswith(_SENTENCE_ENDS)
            if is_field or is_prose or text.opens_with_reference:
                # A rule with no blank line above it turns a whole paragraph into a heading.
                yield from self._paragraph(above, block.line, depth)
                yield Node(Kind.RULE, block.end, block.end, depth=depth)
                return
        style, _, stop = numbering(text.text, self.labels)
        role = self.labels.role(text.text[stop:][:80])
        value, label = (NO_TEXT, text.line) if role else (text, "")
        yield Node(Kind.HEADING, block.line, block.end, value, role, label, block.level, style)

    def _list_item(self, item: Block, depth: int, is_alone: bool) -> Iterator[Node]:
        lines, children = item.source.lstrip().split("\n"), item.children
        marker = lists.marker(lines[0])
        lines[0] = lines[0][marker.stop if marker else 0 :]
        stop = children[0].line if children else item.end + 1
        if children and stop == item.line and children[0].kind is BlockKind.PARAGRAPH:
            stop, children = children[0].end + 1, children[1:]
        lines = lines[: stop - item.line]
        # A numbered line that is not indented opens the next item, whatever Markdown makes of it.
        stray = 1
        while stray < len(lines) and not self._is_numbered(lines[stray]):
            stray += 1
        nodes = self._paragraph(lines[:stray], item.line, depth + 1, in_list=True)
        for position, node in enumerate(nodes):
            if position:
                yield node
            elif marker and marker.number and not node.role:
                # A list of one is a numbered paragraph, and what follows belongs to it.
                kind = Kind.LEAD if is_alone and depth == 0 else Kind.BULLET
                yield node._replace(kind=kind, depth=depth, style=Style.DIGIT, number=marker.number)
            else:
                yield node._replace(kind=Kind.BULLET, depth=depth, style=None)
        if lines[stray:]:
            yield from self._paragraph(lines[stray:], item.line + stray, depth)
        for child in children:
            yield from self.block(child, depth + 1)

    def _is_numbered(self, line: str) -> bool:
        return not line[:1].isspace() and bool(numbering(self.show(line).text, self.labels).style)

    def _paragraph(
        self, lines: list[str], first: int, depth: int, in_list: bool = False
    ) -> Iterator[Node]:
        runs = self._joined(lines, first, in_list)
        for position, (line, end, text) in enumerate(runs):
            fields = self.labels.fields(text)
            label, role, value = fields[0] if fields else ("", None, NO_TEXT)
            if role or (value.text and self.labels.names(label, "asides", "covered")):
                for label, role, value in fields:
                    yield Node(Kind.TEXT, line, end, value, role or Role.OTHER, label, depth)
                continue
            if not label and text.text.startswith(_PEOPLE):
                names = text.part(1, len(cut_at(text.text, "·|｜")))
                yield Node(Kind.TEXT, line, end, names, Role.AUTHORS, text.text[0], depth)
                continue
            below = runs[position + 1][2] if position + 1 < len(runs) else None
            style = None
            if position or not in_list:
                style = _lead_style(text, label, position == 0, below, self.labels)
            kind = Kind.LEAD if style else Kind.TEXT
            yield Node(kind, line, end, text, None, label, depth, style)

    def _joined(
        self, lines: list[str], first: int, in_list: bool
    ) -> list[tuple[int, int, ShownText]]:
        """The lines of a paragraph, each joined with those that only continue it."""
        if len(lines) == 1:
            only = self.show(lines[0].removesuffix("\\"))
            return [] if only.is_empty else [(first, first, only)]
        runs: list[tuple[int, list[str]]] = []
        for position, line in enumerate(lines):
            text = line.lstrip("> \t").rstrip(" \t\\")
            hangs = line.startswith(" ") and not in_list and not lines[position - 1].startswith(" ")
            if runs and text and self._continues(lines[position - 1], text, hangs):
                runs[-1][1].append(text)
            elif text:
                runs.append((first + position, [text]))
        joined = []
        for start, texts in runs:
            if not (shown := self.show(" ".join(texts))).is_empty:
                joined.append((start, start + len(texts) - 1, shown))
        return joined

    def _continues(self, above: str, line: str, hangs: bool) -> bool:
        """Whether `line` goes on with a link or a sentence that `above` left open."""
        if above.count("[") > above.count("]"):
            return True
        is_open = above[-1:].isalpha() or above.endswith((",", "，", "、"))
        is_full = len(above) >= _FULL_LINE and "://" not in above.rpartition(" ")[2]
        if not (is_open and line[0].isalnum() and (is_full or hangs)):
            return False
        text = self.show(line)
        return not (self.labels.fields(text) or text.opens_with_reference)


def _lead_style(
    line: ShownText, label: str, opens: bool, below: ShownText | None, labels: Labels
) -> Style | None:
    """How a line of a paragraph heads what follows it, if it does. `opens` is for the first."""
    text = line.text
    if labels.is_verdict(label):
        # `待核实：` with a sentence after it is a doubt of the item above, and heads nothing.
        is_open = labels.verdict(label, False) is AuthorVerdict.UNVERIFIED
        is_doubt = is_open and not (line.references or text.endswith((":", "：")))
        return None if is_doubt else Style.GROUP
    if style := numbering(text, labels).style:
        return style
    if is_common_label(label) and not text.endswith((":", "：")):
        return None
    is_short = len(text) < _TITLE_CHARS and not text.endswith(_SENTENCE_ENDS)
    if is_short and len(text) < 60 and labels.names(text, VERDICTS, *SECTIONS):
        return Style.GROUP
    if labels.is_bare_link(line):
        return None
    bold = line.opening(SpanKind.STRONG, SpanKind.LINK)
    is_all_bold = bold and bold.kind is SpanKind.STRONG and bold.stop == len(text)
    # A bracket at the start is a tag, or the `[!note]` of a callout.
    if is_all_bold or (opens and (bold or text.startswith("["))):
        return Style.BOLD
    is_italic = line.opening(SpanKind.EMPHASIS)
    if not (is_short and opens and any(map(str.isalpha, text[:8]))) or is_italic:
        return None
    if below is None:
        return Style.ALONE
    has_fields = any(field.role for field in labels.fields(below))
    return Style.ABOVE_FIELDS if has_fields or below.opens_with_reference else None


def without_residue(text: str) -> str:
    """`text` without what a chat model left in it. Every line keeps its number."""
    has_any = "<think" in text or "\ue200" in text or "†" in text
    return _RESIDUE.sub(_blank_lines, text) if has_any else text


def _blank_lines(hidden: re.Match[str]) -> str:
    return "\n" * hidden[0].count("\n")


def unwrapped(text: str) -> str:
    """`text` without what it was saved in: a terminal's colour codes, or one code fence."""
    text = _COLOURS.sub("", text) if "\x1b" in text else text
    # A chat model wraps its whole answer, with a title or a sentence at most before and after it.
    opening = len(cut_at(text[:300], ("```", "~~~")))
    fenced = _FENCED.match(text, opening)
    if not fenced or len(text) - len(fenced[0]) >= min(300, len(fenced[0])):
        return text
    inside = fenced[2] or fenced[3] or ""
    # A bare fence that the next one closes holds code, and so does the last of the note.
    is_code = fenced[0].startswith(f"{fenced[1]}\n") and f"\n{fenced[1]}\n" in inside
    return text if is_code else text[:opening] + inside + text[fenced.end() :]


def _tidied(text: str) -> str:
    """`text` with `•` bullets, HTML wrappers and wrapped table rows as ordinary Markdown. Every
    line keeps its number."""
    if "%%" in text or "::" in text or "[!" in text or "![[" in text:
        text = _OBSIDIAN.sub(_blank_lines, text)
    lines = text.replace("\u00a0", " ").replace("\u3000", " ").split("\n")
    for position, line in enumerate(lines):
        if (marker := lists.marker(line)) and not marker.sign.isascii():
            line = lines[position] = f"{marker.indent}- {line[marker.stop :]}"
        if "<" in line:
            lines[position] = _without_wrappers(line)
        elif line.startswith("##") and (title := line.lstrip("#"))[:1].strip():
            lines[position] = f"{line.removesuffix(title)} {title}"  # typed without its blank
        elif line.startswith("|") and "-" in line and not line.strip("|-: \t"):
            _join_wrapped_rows(lines, position)
    return "\n".join(lines)


def _without_wrappers(line: str) -> str:
    text = line.lstrip()
    indent = line[: len(line) - len(text)]
    # In a cell, `<details>` parts a title from its summary.
    text = _SUMMARY.sub("<br>" if text.startswith("|") else _as_lead, text)
    text = _WRAPPER.sub(lambda tag: "- " if tag[0].lower() == "<li>" else "", text).strip()
    if heading := _HTML_HEADING.fullmatch(text):
        text = f"{'#' * int(heading[1])} {heading[2]}"
    return indent + text


def _as_lead(summary: re.Match[str]) -> str:
    """The summary of `<details>` is a label or a title, as a bold line is."""
    text = summary[1].strip()
    return text if any(mark in text for mark in ("**", "<b>", "<strong>", "<h")) else f"**{text}** "


def _join_wrapped_rows(lines: list[str], rule: int) -> None:
    """Put each wrapped row on its first line, and leave empty rows where the rest was."""
    bars = lines[rule].count("|")
    position = rule + 1
    while position < len(lines) and lines[position].startswith("|"):
        row, stop = lines[position].rstrip(), position + 1
        for more in range(position + 1, min(position + _WRAPPED_LINES, len(lines))):
            if (row.endswith("|") and row.count("|") >= bars) or lines[more].startswith(("|", "#")):
                break
            row = f"{row} {lines[more].strip()}".rstrip()
            if row.endswith("|"):
                lines[position], stop = row, more + 1
        lines[position + 1 : stop] = ["|  |"] * (stop - position - 1)
        position = stop
