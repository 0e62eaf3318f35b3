"""What reference managers export: BibTeX and RIS."""

from __future__ import annotations

import logging
import re
from collections import defaultdict

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry

from e1tui.kb.notes.formats import NotDecoded, exports
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Node, Role
from e1tui.messages import tr
from e1tui.text.tex import bibtex_to_text

# The parser would print on the screen. What it has to say is given as the note's warnings.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_LONGEST = 5000
_IDS = ("arxiv", "arxivid", "doi", "eprint")
_NOTES = ("journal", "journaltitle", "volume", "number", "note", "howpublished", "pages", "eid")
_LINKS = ("url", "howpublished", "html", "pdf", "link", "ee", "note")
_INHERITED = ("booktitle", "journal", "journaltitle", "year", "month", "date")
# The parser, like BibTeX, knows no `%`. Biber and people take it for a comment.
_COMMENTED = re.compile(r"(?m)^[ \t]*+%[% \t]*+(?:@|\w++ *+=).*+(?:\n[ \t]*+%.*+)*+")
_RIS_IDS = ("DO", "DI", "L3", "M3")  # EBSCO keeps the DOI in the last two
_RIS_TAG = re.compile(r"(?m)^[ \t\ufeff]*([A-Z][A-Z0-9])[ \xa0]{1,2}[-–—](?:[ \xa0]|$)")


def decode_bibtex(text: str, labels: Labels) -> Decoded:
    exports.pieces(text, r"@\w+\s*[{(]")  # refuses too many before they are parsed
    text = _COMMENTED.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    library = parse_string(text, parse_stack=[])
    entries, warnings = list(library.entries), []
    for failed in library.failed_blocks:
        # An entry whose key or field comes twice is whole all the same.
        if isinstance(failed.ignore_error_block, Entry):
            entries.append(failed.ignore_error_block)
        elif failed.ignore_error_block is None:
            line = (failed.start_line or 0) + 1
            warnings.append(tr("line {line}: not valid BibTeX; skipped", line=line))
    if not entries and (warnings or len(library.comments) == len(library.blocks) > 0):
        raise NotDecoded(tr("it has no valid BibTeX entry"))
    strings: dict[str, str] = {}
    for string in library.strings:
        strings[string.key.lower()] = _value(string.value, strings)
    by_key = {entry.key.lower(): _values(entry, strings) for entry in entries}
    nodes = []
    for entry in sorted(entries, key=lambda entry: entry.start_line or 0):
        values = _values(entry, strings)
        parent = by_key.get(values.get("crossref", "").lower(), {})
        inherited = {key: parent[key] for key in _INHERITED if key in parent}
        nodes.append(
            _bibtex_record(entry, {"booktitle": parent.get("title", "")} | inherited | values)
        )
    return Decoded(tuple(nodes), warnings=tuple(warnings[:20]))


def _values(entry: Entry, strings: dict[str, str]) -> dict[str, str]:
    """Its fields by name. The parser takes a comment above a field for a part of the name."""
    return {
        field.key.rpartition("\n")[2].strip().lower(): _value(field.value, strings)
        for field in entry.fields
    }


def _value(source: str, strings: dict[str, str]) -> str:
    """The text of `{a} # name # "b"`, which the parser does not join."""
    parts, start, depth, is_quoted = [], 0, 0, False
    for sign in re.finditer(r'\\.|[{}"#]', source) if "#" in source else ():
        depth += (sign[0] == "{") - (sign[0] == "}")
        if sign[0] == '"' and not depth:
            is_quoted = not is_quoted
        elif sign[0] == "#" and not (depth or is_quoted):
            parts.append(source[start : sign.start()].strip())
            start = sign.end()
    text = ""
    for part in [*parts, source[start:].strip()]:
        meaning = part[1:-1] if part.startswith(("{", '"')) else strings.get(part.lower(), part)
        text = text[:_LONGEST] + meaning  # strings can double each other without end
    return text


def _bibtex_record(entry: Entry, values: dict[str, str]) -> Node:
    def text(*keys: str) -> str:
        return exports.without_tags(bibtex_to_text(next(filter(None, map(values.get, keys)), "")))

    def address(key: str) -> str:
        return values.get(key, "").replace("\\url", "").translate(str.maketrans("", "", "\\{}"))

    names = split_multiple_persons_names(values.get("author", "")[:_LONGEST])
    year, month = text("year"), text("month")
    date = f"{year}-{month}" if month.isdigit() else f"{month} {year}"
    fields: exports.Fields = [
        *exports.own_ids(map(address, _IDS), map(address, _NOTES)),
        (Role.LINK, next((link for link in map(address, _LINKS) if "://" in link), "")),
        (Role.AUTHORS, exports.people(map(bibtex_to_text, names))),
        (Role.PUBLISHED, text("date") or date),
        (Role.VENUE, text("booktitle", "journal", "journaltitle")),
        (Role.CODE, address("code")),
        (Role.SUMMARY, text("abstract")),
    ]
    line = (entry.start_line or 0) + 1
    end = line + (entry.raw or "").count("\n")
    title = ": ".join(filter(None, [text("title", "booktitle"), text("subtitle")]))
    return exports.record(title, fields, line, end)


def decode_ris(text: str, labels: Labels) -> Decoded:
    records = exports.pieces(text, r"(?m)^[ \t\ufeff]*TY {1,2}- ")
    if not records and text.strip():
        raise NotDecoded(tr("it is not RIS, where each record opens with a line `TY  - `"))
    return Decoded(tuple(_ris_record(*record) for record in records))


def _ris_record(text: str, line: int, end: int) -> Node:
    values: dict[str, list[str]] = defaultdict(list)
    _, *parts = _RIS_TAG.split(text)
    for tag, value in zip(parts[::2], parts[1::2], strict=True):
        if value.strip():
            values[tag].append(" ".join(value.split()))

    def first(*tags: str) -> str:
        return exports.without_tags(next((values[tag][0] for tag in tags if values[tag]), ""))

    notes = (value for tag in ("JO", "JF", "T2", "VL", "AN", "M1", "N1") for value in values[tag])
    fields: exports.Fields = [
        *exports.own_ids((value for tag in _RIS_IDS for value in values[tag]), notes),
        *((Role.LINK, link) for link in values["UR"] or values["L2"]),
        (Role.AUTHORS, exports.people(values["AU"] or values["A1"])),
        (Role.PUBLISHED, first("PY", "Y1").strip("/")),
        (Role.PUBLISHED, first("DA").strip("/")),
        (Role.VENUE, first("T2", "JF", "JO", "JA", "C3")),
        (Role.SUMMARY, first("AB", "N2")),
    ]
    return exports.record(first("TI", "T1", "CT", "BT"), fields, line, end)
