"""What reference managers export, BibTeX and RIS, and the LaTeX in titles and names."""

from __future__ import annotations

import logging
import re
from collections import defaultdict

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry
from pylatexenc.latex2text import LatexNodes2Text

from e1tui.kb.notes.formats import NotDecoded, exports
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Node, Role
from e1tui.messages import tr

# Both would print on the screen. What the parser has to say is given as the note's warnings.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())

_CONVERTER = LatexNodes2Text(math_mode="verbatim")
_LONGEST = 5000
_NOTES = ("journal", "journaltitle", "volume", "number", "note", "howpublished", "pages", "eid")
_LINKS = ("url", "howpublished", "html", "pdf", "link", "ee", "note")
_RIS_TAG = re.compile(r"(?m)^[ \t\ufeff]*([A-Z][A-Z0-9]) {1,2}-(?: |$)")


def from_latex(source: str) -> str:
    """`M{\\"u}ller` as `Müller`. Formulas stay as they are written."""
    if "\\" in source:
        source = re.sub(r"(?<!\\)[%&#]", r"\\\g<0>", source[:_LONGEST])
    if "\\" in source or "$" in source:
        try:
            return str(_CONVERTER.latex_to_text(source))
        except Exception:  # the converter has no error of its own for a macro that it cannot apply
            pass
    for written, meaning in (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("~", " ")):
        source = source.replace(written, meaning)
    return source.replace("{", "").replace("}", "")


def decode_bibtex(text: str, labels: Labels) -> Decoded:
    exports.pieces(text, r"@\w+\s*[{(]")  # refuses too many before they are parsed
    library = parse_string(text)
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
    nodes = sorted(map(_bibtex_record, entries), key=lambda node: node.line)
    return Decoded(tuple(nodes), warnings=tuple(warnings[:20]))


def _bibtex_record(entry: Entry) -> Node:
    values = {field.key.lower(): str(field.value).strip('"') for field in entry.fields}

    def text(*keys: str) -> str:
        return from_latex(next(filter(None, map(values.get, keys)), ""))

    def address(key: str) -> str:
        return values.get(key, "").replace("\\url", "").translate(str.maketrans("", "", "\\{}"))

    names = split_multiple_persons_names(values.get("author", "")[:_LONGEST])
    year, month = text("year"), text("month")
    date = f"{year}-{month}" if month.isdigit() else f"{month} {year}"
    fields: exports.Fields = [
        (Role.ID, address("arxiv") or address("arxivid")),
        (Role.ID, address("doi")),
        (Role.ID, "" if "//" in address("eprint") else address("eprint")),
        (Role.ID, exports.preprint_id(map(address, _NOTES))),
        (Role.LINK, next((link for link in map(address, _LINKS) if "://" in link), "")),
        (Role.AUTHORS, exports.people(map(from_latex, names))),
        (Role.PUBLISHED, text("date") or date),
        (Role.VENUE, text("booktitle", "journal", "journaltitle")),
        (Role.CODE, address("code")),
        (Role.SUMMARY, text("abstract")),
    ]
    line = (entry.start_line or 0) + 1
    end = line + (entry.raw or "").count("\n")
    return exports.record(text("title", "booktitle"), fields, line, end)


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
        return next((values[tag][0] for tag in tags if values[tag]), "")

    notes = (value for tag in ("JO", "JF", "T2", "VL", "AN", "M1", "N1") for value in values[tag])
    fields: exports.Fields = [
        (Role.ID, first("DO", "DI")),
        (Role.ID, exports.preprint_id(notes)),
        *((Role.LINK, link) for link in values["UR"] or values["L2"]),
        (Role.AUTHORS, exports.people(values["AU"] or values["A1"])),
        (Role.PUBLISHED, first("PY", "Y1").strip("/")),
        (Role.PUBLISHED, first("DA").strip("/")),
        (Role.VENUE, first("T2", "JF", "JO", "JA", "C3")),
        (Role.SUMMARY, first("AB", "N2")),
    ]
    return exports.record(exports.without_tags(first("TI", "T1", "CT", "BT")), fields, line, end)
