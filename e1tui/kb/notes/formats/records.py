"""JSON and JSON Lines as nodes: each object with a title, an id or a link is one record."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from e1tui import limits
from e1tui.kb.notes.formats import NotDecoded, tables
from e1tui.kb.notes.formats.tidy import unwrapped
from e1tui.kb.notes.labels import VERDICTS, Labels
from e1tui.kb.notes.node import Decoded, Kind, Node, Role, Style
from e1tui.messages import tr
from e1tui.text import blocks, ids
from e1tui.text.inline import ShownText
from e1tui.text.spans import SpanKind

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_TOKEN = re.compile(rf"{_STRING}|[\[\]{{}}\n]")
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_BOLD = re.compile(r"\A\*\*|\*\*\Z|</?(?:b|i|em|strong)>")
_SUMMARIES = (Role.POINTS, Role.TLDR, Role.SUMMARY, Role.OTHER_TITLE)
_NO_RECORDS = (Role.AUTHORS, Role.LINK, Role.OTHER, Role.ORIGIN, Role.ID)


class _Object(dict[str, Any]):
    """A JSON object that knows its lines."""

    line = end = 1
    places: Mapping[str, int]  # the line of each short text in the file, which may be an id


def decode(text: str, labels: Labels) -> Decoded:
    text = _TRAILING_COMMA.sub(r"\1", unwrapped(text))
    warnings: list[str] = []
    try:
        values = [_load(text, 1)]
    except json.JSONDecodeError as error:
        values, warnings = _load_lines(text)
        if not values or len(warnings) > len(values) + 1:
            raise NotDecoded(
                tr(
                    "line {line}: not valid JSON ({cause})",
                    line=error.lineno,
                    cause=_cause(error),
                )
            ) from error
    nodes = tuple(_records(values, "", 1, labels))
    if not nodes and "{" in text:
        warnings.append(tr("line 1: no record has a title, id or link"))
    return Decoded(nodes, warnings=tuple(warnings[:20]))


def _cause(error: json.JSONDecodeError) -> str:
    """Some of Python's messages end in words that lead up to a position."""
    return error.msg.lower().removesuffix(" at").removesuffix(" starting")


def _load_lines(text: str) -> tuple[list[Any], list[str]]:
    values, warnings = [], []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                if not line.lstrip().startswith("{"):
                    raise json.JSONDecodeError("not an object", line, 0)
                values.append(_load(line, number))
            except json.JSONDecodeError as error:
                warnings.append(
                    tr(
                        "line {number}: not valid JSON ({cause}); skipped",
                        number=number,
                        cause=_cause(error),
                    )
                )
    return values, warnings


def _load(text: str, line: int) -> Any:
    """Numbers stay as they are typed, or the id `2401.12340` would lose its last digit."""
    extents: list[tuple[int, int]] = []
    opened: list[int] = []
    places: dict[str, int] = {}
    for token in _TOKEN.findall(text):
        if token == "\n":
            line += 1
        elif token in ("[", "{"):
            opened.append(line)
            if len(opened) > limits.NESTING:
                raise limits.TooDeep
        elif token in ("]", "}") and opened:
            first = opened.pop()
            if token == "}":
                extents.append((first, line))
        elif len(token) < 60:
            places.setdefault(token.strip('"'), line)
    closed = iter(extents)

    def located(pairs: list[tuple[str, Any]]) -> _Object:
        found = _Object(pairs)
        found.line, found.end = next(closed, (line, line))
        found.places = places
        return found

    return json.loads(text, object_pairs_hook=located, parse_float=str, parse_int=str, strict=False)


def _records(value: Any, key: str, line: int, labels: Labels) -> Iterator[Node]:
    """The records in a value. Its key may be an id."""
    id_field = [Node(Kind.TEXT, line, line, ShownText.of_plain(key), Role.ID, "id")]
    id_field = id_field if ids.parse(key) else []
    if isinstance(value, list):
        for inner in value:
            yield from _records(inner, "", line, labels)
    elif isinstance(value, _Object):
        yield from _in_object(value, id_field, labels)
    elif isinstance(value, str) and value.startswith("|") and id_field:
        # Tools that build a Markdown table keep its rows this way.
        cells = [ShownText.of_markdown(cell.strip()) for cell in blocks.cells(value)]
        table = [tables.TableRow(row, line, line) for row in ([ShownText()] * len(cells), cells)]
        for row in tables.nodes(table, 0, labels):
            yield _record(row.text, [*id_field, *row.children], line, line)
    elif isinstance(value, str) and (id_field or (not key and ids.parse(value[:2000]))):
        text = ShownText.of_markdown(value)
        # Tools that build a Markdown list keep its lines this way, with the title in bold.
        bold = (text.part(one.start, one.stop) for one in text.spans if one.kind is SpanKind.STRONG)
        title = next((one for one in bold if id_field and labels.is_worded(one.text)), text)
        yield _record(title, id_field, line, line)


def _in_object(found: _Object, id_field: list[Node], labels: Labels) -> Iterator[Node]:
    """An object is one record, unless it is a feed or a file that holds records."""
    fields = [*id_field, *_fields(found, found, labels)]
    titles = [field for field in fields if field.role is Role.TITLE]
    titles.sort(key=lambda field: "title" not in field.label.lower())
    naming = (Role.ID, Role.LINK) if titles else (Role.ID,)
    has_id = any(field.role in naming and field.text.ids for field in fields)
    has_link = any(field.role is Role.LINK for field in fields)
    inner = [] if has_id else list(_inner_records(found, labels))
    # Bare addresses in a record with a title are its links, and no records of their own.
    titled = [node for node in inner if node.children or labels.is_worded(node.text.text)]
    if len(titled if titles and has_link else inner) > has_link or not (
        titles or has_id or has_link
    ):
        yield from inner
    else:
        others = [field for field in fields if field.role is not Role.TITLE]
        yield _record(titles[0].text if titles else ShownText(), others, found.line, found.end)


def _record(title: ShownText, fields: list[Node], line: int, end: int) -> Node:
    source = "\n".join([title.text, *(f"{field.label}: {field.text.text}" for field in fields)])
    return Node(Kind.ROW, line, end, title, style=Style.RECORD, source=source, children=(*fields,))


def _inner_records(found: _Object, labels: Labels) -> Iterator[Node]:
    """The records inside an object. Those under a key such as `rejected` keep it as a heading."""
    for name, value in found.items():
        line = found.places.get(name, found.line)
        inner = () if labels.role(name) in _NO_RECORDS else (*_records(value, name, line, labels),)
        heading = ShownText(name.replace("_", " "))
        if inner and labels.names(heading.text, VERDICTS, "covered"):
            yield Node(Kind.HEADING, inner[0].line, inner[-1].end, heading, depth=2, children=inner)
        else:
            yield from inner


def _fields(found: _Object, record: _Object, labels: Labels) -> Iterator[Node]:
    """An object's values. Those of a `paper` that the record wraps count as its own."""
    for name, value in found.items():
        if ids.parse(name):  # the key of a record
            continue
        role = labels.role(name) or (Role.LINK if labels.only(name, "link_words") else Role.CELL)
        is_wrapped = role in (Role.TITLE, Role.DETAILS, Role.CELL) and found is record
        if isinstance(value, _Object) and is_wrapped:
            inner = _fields(value, record, labels)
            yield from (one for one in inner if role is not Role.CELL or one.role in _SUMMARIES)
        elif role is not Role.TITLE or not isinstance(value, list):
            each = value if role is Role.POINTS and isinstance(value, list) else [value]
            for text in filter(None, map(_text, each)):
                yield Node(Kind.TEXT, record.line, record.end, _shown(text, role), role, name)


def _shown(text: str, role: Role) -> ShownText:
    """A title is text, not Markdown, but for a link, bold type or entities that a feed left in."""
    text = " ".join(unwrapped(text).split())
    if role in (Role.TITLE, Role.OTHER_TITLE) and "](" not in text:
        return ShownText.of_plain(html.unescape(_BOLD.sub("", text)))
    return ShownText.of_markdown(text)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    if isinstance(value, dict):
        named = next((value[key] for key in ("name", "fullname", "href") if key in value), None)
        return _text(named or [inner for inner in value.values() if isinstance(inner, str)])
    return value if isinstance(value, str) else ""
