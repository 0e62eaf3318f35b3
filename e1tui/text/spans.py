"""The inline markup of a text, as typed spans with their places in the source.

The CommonMark parser finds links, images, code, formulas and emphasis. One pattern adds what
people write besides: HTML tags, wiki links, footnotes, and bold type that touches Chinese
punctuation, which CommonMark leaves as asterisks.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Mapping
from enum import IntEnum, auto
from typing import Any, NamedTuple

import pyromark

from e1tui.text import links


class SpanKind(IntEnum):  # which hashes faster than a plain one
    LINK = auto()  # inline, by reference, `<https://…>` or `<a href>`
    WIKI_LINK = auto()
    IMAGE = auto()
    FOOTNOTE = auto()  # the `[^1]` that cites one
    CODE = auto()
    FORMULA = auto()
    STRONG = auto()
    EMPHASIS = auto()
    STRUCK = auto()
    COMMENT = auto()
    BREAK = auto()  # `<br>`
    TAG = auto()  # any other HTML tag that a browser does not show
    CHARACTER = auto()  # a backslash escape or an entity


class Span(NamedTuple):
    """`source[start:stop]` is the span with its marks, `source[text_start:text_stop]` without."""

    kind: SpanKind
    start: int
    stop: int
    text_start: int
    text_stop: int
    target: str = ""  # a link's or image's address, a footnote's label, a CHARACTER's meaning


_OPTIONS = pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_MATH
_PARSED = {
    "Link": SpanKind.LINK,
    "Image": SpanKind.IMAGE,
    "Code": SpanKind.CODE,
    "InlineMath": SpanKind.FORMULA,
    "DisplayMath": SpanKind.FORMULA,
    "Strong": SpanKind.STRONG,
    "Emphasis": SpanKind.EMPHASIS,
    "Strikethrough": SpanKind.STRUCK,
}
_PAIRED = {
    "a": SpanKind.LINK,
    "code": SpanKind.CODE,
    **dict.fromkeys(("**", "b", "strong"), SpanKind.STRONG),
    **dict.fromkeys(("i", "em"), SpanKind.EMPHASIS),
    **dict.fromkeys(("~~", "del", "s", "strike", "span"), SpanKind.STRUCK),
}
# Other words in angle brackets, such as <think> or <unk>, are text.
_TAGS = (
    "a|b|blockquote|br|button|center|code|del|details|div|em|font|h[1-6]|hr|i|img|ins|kbd|li|mark|"
    "ol|p|picture|s|small|source|span|strike|strong|sub|summary|sup|table|t[dhr]|tbody|thead|u|ul"
)
_NEEDS_PARSER = re.compile(r"[*_`\[$]|~~|<http")
_OPENS_EXTRA = re.compile(r"[\\&<\[*~]")
_EXTRA = re.compile(
    rf"(?P<character>{links.ESCAPE}|&#?\w{{1,30}};)"
    r"|(?P<comment><!--(?:(?!<!--).)*?-->)"
    rf"|<(?P<closing>/?)(?P<name>(?i:{_TAGS}))(?P<tag>(?:\s[^<>]*)?/?>)"
    r"|\[\[(?:(?P<page>[^\[\]|]+?)\\?\|)?(?P<wiki>[^\[\]|]+)\]\](?!\()"
    r"|\[\^(?P<footnote>[^\[\]\s]+)\]|(?P<marks>\*\*|~~)",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""(?i)\b(?:href|src) ?= ?(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
# The dollar of a price opens no formula, and a blank in an address does not undo its link.
_MISREAD = re.compile(r"\$(?=\d[\d,.]*+(?![$\\^_{]| ?[a-z]? ?[$\\^_]))|\]\(https?://[^()\"'\n]+\)")
_PREFIX = "x "  # after which no text can open a block


def find(source: str, definitions: Mapping[str, str] | None = None) -> list[Span]:
    """The spans of `source` by their start, outer before inner.

    `definitions` are those of `blocks.link_definitions`, for reference links.
    """
    spans = _parsed(source, definitions or {}) if _NEEDS_PARSER.search(source) else []
    spans += _extra(source, spans)
    return sorted(spans, key=lambda span: (span.start, -span.stop))


def _parsed(source: str, definitions: Mapping[str, str]) -> list[Span]:
    def defined(link: Any) -> tuple[str, str] | None:
        target = definitions.get(" ".join(link["reference"].casefold().split()))
        return (target, "") if target and link["reference"][0] != "^" else None

    # Every replacement is of one character by one, so positions stay.
    text = _MISREAD.sub(_defused, source).replace("\n", " ").replace("\r", " ")
    data = (_PREFIX + text).encode(errors="replace")
    events: Any = pyromark.events_with_range(
        data.decode(),
        options=_OPTIONS,
        merge_text=True,
        broken_link_callback=defined if definitions else None,
    )
    closed: list[tuple[SpanKind, int, int, int, str]] = []  # the third number is the text's end
    opened: list[str] = []  # the targets of the spans around this event
    last = 0  # where the event before ended
    for event, place in events:
        start, stop = place["start"], place["end"]
        if isinstance(event, str):
            continue
        if tag := event.get("Start"):
            opened.append("" if isinstance(tag, str) else next(iter(tag.values()))["dest_url"])
            stop = start + 1 + data.startswith(b"![", start)
        elif kind := _PARSED.get(event.get("End") or next(iter(event))):
            closed.append((kind, start, stop, last, opened.pop() if "End" in event else ""))
        last = stop
    spans = []
    position = _positions(data, {offset for _, *offsets, _ in closed for offset in offsets})
    for kind, start, stop, last, target in closed:
        places = position[start], position[stop], position[last]
        if span := _with_marks(source, kind, *places, target.replace("\xa0", "%20")):
            spans.append(span)
    return spans


def _defused(misread: re.Match[str]) -> str:
    """What the parser is given in place of a price's dollar, or of an address with blanks."""
    if misread[0] == "$":
        return "%"
    address = misread[0].rstrip(" )")
    return address.replace(" ", "\xa0") + misread[0][len(address) :]


def _positions(data: bytes, offsets: set[int]) -> dict[int, int]:
    """The position in the source of each of the parser's byte offsets."""
    positions, done, position = {}, 0, -len(_PREFIX)
    for offset in sorted(offsets):
        position += len(data[done:offset].decode())
        positions[offset], done = position, offset
    return positions


def _with_marks(
    source: str, kind: SpanKind, start: int, stop: int, text_stop: int, target: str
) -> Span | None:
    """The span that the parser found, unless its marks are text to a person."""
    mark = source[start]
    if kind in (SpanKind.LINK, SpanKind.IMAGE):
        return Span(kind, start, stop, start + 1 + (mark == "!"), text_stop, target)
    if kind in (SpanKind.CODE, SpanKind.FORMULA):
        width = min(stop - start - len(source[start:stop].lstrip(mark)), (stop - start) // 2)
    else:
        width = 1 if kind is SpanKind.EMPHASIS else 2
    is_about = mark == "~" and source[start + 1] != "~"  # as in ~5 to 7~
    is_in_address = mark == "_" and "://" in source[max(0, start - 300) : start].split(" ")[-1]
    is_text = is_about or (is_in_address and source[start - 1] in "/=-.")
    return None if is_text else Span(kind, start, stop, start + width, stop - width)


def _extra(source: str, parsed: list[Span]) -> Iterator[Span]:
    """What `_EXTRA` finds outside code, formulas and the marks of the parser's spans."""
    taken = bytearray(len(source))
    for kind, start, stop, text_start, text_stop, _ in parsed:
        is_literal = kind in (SpanKind.CODE, SpanKind.FORMULA) or source[start] == "<"
        marks = [(start, stop)] if is_literal else [(start, text_start), (text_stop, stop)]
        for first, last in marks:
            taken[first:last] = b"\1" * (last - first)
    opened: dict[str, re.Match[str]] = {}
    stop = 0
    # Finding the first character alone is many times faster than searching for the whole pattern.
    for opening_sign in _OPENS_EXTRA.finditer(source):
        start = opening_sign.start()
        match = None if start < stop or taken[start] else _EXTRA.match(source, start)
        if not match or taken[match.end() - 1] or (match["wiki"] and taken[start + 1]):
            continue
        stop = match.end()
        name = match["marks"] or (match["name"] or "").lower()
        if name in opened and (match["marks"] or match["closing"]):
            opening = opened.pop(name)
            yield Span(
                _PAIRED[name], opening.start(), stop, opening.end(), start, _address(opening)
            )
        elif _opens_pair(name, match):
            if name in opened:
                yield _alone(opened[name])
            opened[name] = match
        else:
            yield _alone(match)
    for name, match in opened.items():
        # Bold type that lost its partner at an end of the text is still no part of it.
        is_at_end = not match.start() or match.end() == len(source)
        if not match["marks"] or (name == "**" and is_at_end):
            yield _alone(match)


def _opens_pair(name: str, tag: re.Match[str]) -> bool:
    return name in _PAIRED and not tag["closing"] and (name != "span" or "line-through" in tag[0])


def _alone(match: re.Match[str]) -> Span:
    """The span of a match that needs no partner."""
    start, stop = match.span()
    if written := match["character"]:
        meaning = written[1] if written[0] == "\\" else html.unescape(written)
        return Span(SpanKind.CHARACTER, start, stop, stop, stop, meaning)
    if match["comment"]:
        return Span(SpanKind.COMMENT, start, stop, start + 4, stop - 3)
    if match["wiki"]:
        page = match["page"] or match["wiki"]
        return Span(SpanKind.WIKI_LINK, start, stop, *match.span("wiki"), page)
    if label := match["footnote"]:
        return Span(SpanKind.FOOTNOTE, start, stop, stop, stop, label)
    name = (match["name"] or "").lower()
    if name == "img":
        return Span(SpanKind.IMAGE, start, stop, stop, stop, _address(match))
    return Span(SpanKind.BREAK if name == "br" else SpanKind.TAG, start, stop, stop, stop)


def _address(tag: re.Match[str]) -> str:
    attribute = _ATTRIBUTE.search(tag[0])
    return links.unescape(attribute[attribute.lastindex or 0].strip()) if attribute else ""
