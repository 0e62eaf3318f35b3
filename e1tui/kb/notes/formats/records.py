"""JSON and JSON Lines as nodes: each object with a title, an id or a link is one record."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from e1tui import limits
from e1tui.kb.notes.formats import NotDecoded, exports, tables
from e1tui.kb.notes.formats.markdown import unwrapped
from e1tui.kb.notes.labels import VERDICTS, Labels
from e1tui.kb.notes.node import Decoded, Kind, Node, Role
from e1tui.messages import later, tr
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
            line, cause = error.lineno, _cause(error)
            reason = tr("line {line}: not valid JSON ({cause})", line=line, cause=cause)
            raise NotDecoded(reason) from error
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
        if not line.strip():
            continue
        try:
            if not line.lstrip().startswith("{"):
                raise json.JSONDecodeError("not an object", line, 0)
            values.append(_load(line, number))
        except json.JSONDecodeError as error:
            warning = later("line {number}: not valid JSON ({cause}); skipped")
            warnings.append(tr(warning, number=number, cause=_cause(error)))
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
        parsed = _Object(pairs)
        parsed.line, parsed.end = next(closed, (line, line))
        parsed.places = places
        return parsed

    return json.loads(text, object_pairs_hook=located, parse_float=str, parse_int=str, strict=False)


def _records(value: Any, key: str, line: int, labels: Labels) -> Iterator[Node]:
    """The records in a value. Its key may be an id."""
    id_field = []
    if ids.parse(key):
        id_field.append(Node(Kind.TEXT, line, line, ShownText.of_plain(key), Role.ID, "id"))
    if isinstance(value, list):
        for inner in value:
            yield from _records(inner, "", line, labels)
    elif isinstance(value, _Object):
        yield from _in_object(value, id_field, labels)
    elif isinstance(value, str) and value.startswith("|") and id_field:
        # Tools that build a Markdown table keep its rows this way.
        cells = [ShownText.of_markdown(cell.strip()) for cell in blocks.cells(value)]
        head = tables.TableRow([ShownText()] * len(cells), line, line)
        for row in tables.nodes([head, tables.TableRow(cells, line, line)], 0, labels):
            yield exports.row(row.text, [*id_field, *row.children], line, line)
    elif isinstance(value, str) and (id_field or (not key and ids.parse(value[:2000]))):
        title = ShownText.of_markdown(value)
        # Tools that build a Markdown list keep its lines this way, with the title in bold.
        for span in title.spans if id_field else ():
            words = title.part(span.start, span.stop)
            if span.kind is SpanKind.STRONG and labels.is_worded(words.text):
                title = words
                break
        yield exports.row(title, id_field, line, line)


def _in_object(record: _Object, id_field: list[Node], labels: Labels) -> Iterator[Node]:
    """An object is one record, unless it is a feed or a file that holds records."""
    titles, fields = [], list(id_field)
    for field in _fields(record, record, labels):
        if field.role is Role.TITLE:
            titles.append(field)
        else:
            fields.append(field)
    titles.sort(key=lambda field: "title" not in field.label.lower())
    naming = (Role.ID, Role.LINK) if titles else (Role.ID,)
    has_id = any(field.role in naming and field.text.ids for field in fields)
    has_link = any(field.role is Role.LINK for field in fields)
    inner = [] if has_id else list(_inner_records(record, labels))
    count = len(inner)
    if titles and has_link:  # then bare addresses are its links, and no records of their own
        count = sum(bool(node.children) or labels.is_worded(node.text.text) for node in inner)
    if count > (1 if has_link else 0) or not (titles or has_id or has_link):
        yield from inner
    else:
        yield exports.row(
            titles[0].text if titles else ShownText(), fields, record.line, record.end
        )


def _inner_records(holder: _Object, labels: Labels) -> Iterator[Node]:
    """The records inside an object. Those under a key such as `rejected` keep it as a heading."""
    for name, value in holder.items():
        line = holder.places.get(name, holder.line)
        inner = () if labels.role(name) in _NO_RECORDS else (*_records(value, name, line, labels),)
        heading = ShownText(name.replace("_", " "))
        if inner and labels.names(heading.text, VERDICTS, "covered"):
            yield Node(Kind.HEADING, inner[0].line, inner[-1].end, heading, depth=2, children=inner)
        else:
            yield from inner


def _fields(holder: _Object, record: _Object, labels: Labels) -> Iterator[Node]:
    """An object's values. Those of a `paper` that the record wraps count as its own."""
    for name, value in holder.items():
        if ids.parse(name):  # the key of a record
            continue
        role = labels.role(name) or (Role.LINK if labels.only(name, "link_words") else Role.CELL)
        is_wrapped = role in (Role.TITLE, Role.DETAILS, Role.CELL) and holder is record
        if isinstance(value, _Object) and is_wrapped:
            for field in _fields(value, record, labels):
                if role is not Role.CELL or field.role in _SUMMARIES:
                    yield field
        elif role is not Role.TITLE or not isinstance(value, list):
            values = value if role is Role.POINTS and isinstance(value, list) else [value]
            if role is Role.AUTHORS and isinstance(value, list):
                values = [exports.people(map(_text, value))]
            for text in filter(None, map(_text, values)):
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
        if "family" in value:  # a person in CSL-JSON, which reference managers export
            return _text([value["family"], value.get("given")])
        named = value.get("name") or value.get("fullname") or value.get("href")
        return _text(named or [inner for inner in value.values() if isinstance(inner, str)])
    return value if isinstance(value, str) else ""
