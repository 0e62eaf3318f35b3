"""BibTeX and BibLaTeX: one record for each entry."""

from __future__ import annotations

import logging
import re

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry

from e1tui.kb.notes.formats import NotDecoded, exports
from e1tui.kb.notes.formats.latex import as_text
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Node, Role
from e1tui.messages import tr

# What the parser would print is given as the note's warnings.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())
_NOTES = ("journal", "journaltitle", "volume", "number", "note", "howpublished", "pages", "eid")


def decode(text: str, labels: Labels) -> Decoded:
    exports.pieces(text, r"@\w+\s*[{(]")  # refuses too many before they are parsed
    library = parse_string(text)
    entries, warnings = list(library.entries), []
    for failed in library.failed_blocks:
        # An entry whose key or field comes twice is whole all the same.
        if isinstance(failed.ignore_error_block, Entry):
            entries.append(failed.ignore_error_block)
        elif failed.ignore_error_block is None:
            warnings.append(
                tr("line {line}: not valid BibTeX; skipped", line=(failed.start_line or 0) + 1)
            )
    if not entries and (warnings or len(library.comments) == len(library.blocks) > 0):
        raise NotDecoded(tr("it has no valid BibTeX entry"))
    nodes = sorted(map(_record, entries), key=lambda node: node.line)
    return Decoded(tuple(nodes), warnings=tuple(warnings[:20]))


def _record(entry: Entry) -> Node:
    values = {field.key.lower(): str(field.value).strip('"') for field in entry.fields}

    def text(*keys: str) -> str:
        return as_text(next(filter(None, map(values.get, keys)), ""))

    def address(key: str) -> str:
        return re.sub(r"\\url|[\\{}]", "", values.get(key, ""))

    names = split_multiple_persons_names(values.get("author", "")[:5000])
    month = text("month")
    fields: exports.Fields = [
        *((Role.ID, address(key)) for key in ("arxiv", "arxivid", "doi")),
        (Role.ID, address("eprint") if "//" not in address("eprint") else ""),
        *exports.preprint_ids(map(address, _NOTES)),
        (
            Role.LINK,
            next(
                (
                    one
                    for one in map(
                        address, ("url", "howpublished", "html", "pdf", "link", "ee", "note")
                    )
                    if "://" in one
                ),
                "",
            ),
        ),
        (Role.AUTHORS, exports.people(map(as_text, names))),
        (
            Role.PUBLISHED,
            text("date")
            or (f"{text('year')}-{month}" if month.isdigit() else f"{month} {text('year')}"),
        ),
        (Role.VENUE, text("booktitle", "journal", "journaltitle")),
        (Role.CODE, address("code")),
        (Role.SUMMARY, text("abstract")),
    ]
    line = (entry.start_line or 0) + 1
    title = text("title", "booktitle")
    return exports.record(title, fields, line, line + (entry.raw or "").count("\n"))
