"""Stage 1, decode: the text of a file becomes a flat run of nodes, whatever its format.

The index imports this to know which files are notes, so a format is imported only when needed.
"""

from __future__ import annotations

import re
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from e1tui import limits
from e1tui.kb import files
from e1tui.messages import later, tr


class NotDecoded(ValueError):
    """A file is not in the format that it seems to be. The text says where and why."""


class Format(NamedTuple):
    """Its module has `decode(text, labels) -> Decoded`, or `unwrap(text)` if it wraps a text."""

    name: str
    module: str  # in this folder; "" for a format that is refused
    suffixes: str = ""
    opening: str = ""  # a pattern that shows the format under any suffix
    wraps: bool = False


_XML = r"(?is)\s*+(?:(?><!--.*?-->)\s*+|<[?!](?!--)[^<]*+)*?"
MARKDOWN = Format("Markdown", "markdown", ".md .markdown .mdx .qmd .txt .text")
LISTING = Format(
    "arXiv listing",
    "listings",
    "",
    r"(?sm).{0,20000}?^[> ]*\\\\ *\n+[> ]*arXiv:\S+[^\\]{0,400}?^[> ]*Title:",
)
FORMATS = (
    Format(
        "RSS or Atom", "feeds", ".rss .atom", rf"{_XML}<(?:rss|(?:\w+:)?feed|rdf:RDF.*?<channel)\b"
    ),
    Format(
        "HTML",
        "pages",
        ".html .htm .xhtml",
        rf"{_XML}<(?:html|!doctype (?:html|netscape))\b",
        wraps=True,
    ),
    Format(
        "mail",
        "mail",
        ".eml",
        r"(?i)(?=(?:.+\n)*?(?:mime-version|message-id|received):)"
        r"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*+){3,}+\n",
        wraps=True,
    ),
    LISTING,
    Format("BibTeX", "bibtex", ".bib .bibtex", r"(?:\s|%.*+)*+@\w+ ?\{\s*+[^\s,]*+\s*+[,=]"),
    Format("RIS", "ris", ".ris", r"(?:.*+\n){0,8}?TY {1,2}- "),
    Format("CSV or TSV", "sheets", ".csv .tsv"),
    Format(
        "JSON", "records", ".json .jsonl .ndjson", r'\s*+(?:```json|(?:\[\s*+)?\{\s*+"[^"\n]*+" ?:)'
    ),
    MARKDOWN,
    Format("PDF", "", ".pdf", "%PDF-"),
    Format("Word", "", ".doc .docx .odt .rtf", r"\{\\rtf"),
    Format("Excel", "", ".xls .xlsx .ods"),
    Format("PowerPoint", "", ".ppt .pptx"),
    Format("EPUB", "", ".epub"),
    Format(later("an archive"), "", ".zip .gz .tgz .tar .7z .mht .mhtml .webarchive"),
    Format(later("a mailbox"), "", ".mbox .msg"),
    Format("OPML", "", ".opml", rf"{_XML}<opml\b"),
    Format(later("XML other than RSS or Atom"), "", ".xml .rdf", r"\s*+<\?xml"),
    Format("EndNote", "", ".enw", r"\s*+%0 \w"),
    Format("MEDLINE", "", ".nbib", r"\s*+PMID- "),
    Format("YAML", "", ".yaml .yml"),
    Format("TOML", "", ".toml"),
    Format("LaTeX", "", ".tex"),
    Format("Org", "", ".org"),
    Format("reStructuredText", "", ".rst"),
    Format("AsciiDoc", "", ".adoc"),
    Format(later("a notebook"), "", ".ipynb"),
)
_BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes.split()}
# The files of an inbox folder that are read. Only its opening tells whether XML is a feed.
SUFFIXES = (*(suffix for suffix, each in _BY_SUFFIX.items() if each.module), ".xml", ".rdf")


def by_name(file_name: str) -> Format | None:
    return _BY_SUFFIX.get(file_name[file_name.rfind(".") :].lower())


def by_opening(text: str) -> Format | None:
    opening = text[:30_000]
    return next(
        (each for each in FORMATS if each.opening and re.match(each.opening, opening)), None
    )


def refusal(file_name: str, found: Format | None = None) -> str:
    """Why a file is not read."""
    found = found or by_name(file_name)
    name = tr(found.name) if found else f".{file_name.rpartition('.')[2]}"
    return tr(
        "its format, {name}, is not read; save it as Markdown, HTML, CSV, BibTeX, RIS or JSON",
        name=name,
    )


def load(path: Path) -> tuple[Format | None, str]:
    """A page or a mail gives the text that it wraps. The format is None if nothing shows it."""
    named = by_name(path.name)
    if named and not named.module and not path.name.lower().endswith(SUFFIXES):
        raise files.Unreadable(path, refusal(path.name))
    text = files.read_text(path)
    found = by_opening(text) or named
    if named and named.wraps and found is LISTING:
        found = named
    if found and not found.module:
        raise files.Unreadable(path, refusal(path.name, found))
    if not (found and found.wraps):
        return found, text
    try:
        text = reader(found).unwrap(text)
    except (limits.Exceeded, NotDecoded) as error:
        raise files.Unreadable(path, error.args[0]) from error
    inner = by_opening(text)
    return inner if inner and inner.module and not inner.wraps else MARKDOWN, text


def note_text(path: Path) -> str:
    return load(path)[1]


def reader(found: Format) -> ModuleType:
    return import_module(f"{__name__}.{found.module}")
