"""The formats of notes. Each turns the text of a file into a flat run of nodes.

The index imports this to know which files are notes, so a format is imported only when needed.
"""

from __future__ import annotations

import re
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from e1tui import limits
from e1tui.kb import files
from e1tui.messages import later, tr


class NotDecoded(ValueError):
    """A file is not in the format that it seems to be. The text says where and why."""


class Format(NamedTuple):
    """Its function is `(text, labels) -> Decoded`, or `(text) -> str` if it wraps a text."""

    name: str
    function: str  # with its module in this folder; "" for a format that is refused
    suffixes: str = ""
    opening: str = ""  # a pattern that shows the format under any suffix
    wraps: bool = False


_XML = r"(?is)\s*+(?:(?><!--.*?-->)\s*+|<[?!](?!--)[^<]*+)*?"
_FEED = rf"{_XML}<(?:rss|(?:\w+:)?feed|rdf:RDF.*?<channel)\b"
_PAGE = rf"{_XML}<(?:html|!doctype (?:html|netscape))\b"
_MAIL = (
    r"(?i)(?=(?:.+\n)*?(?:mime-version|message-id|received):)"
    r"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*+){3,}+\n"
)
_LISTING = r"(?sm).{0,20000}?^[> ]*\\\\ *\n+[> ]*arXiv:\S+[^\\]{0,400}?^[> ]*Title:"
_SCOPUS = r"\s*+Scopus\s++EXPORT DATE:"
_BIBTEX = rf"(?:{_SCOPUS}.*+)?(?:\s|%.*+)*+@\w+ ?\{{\s*+[^\s,]*+\s*+[,=]"
_JSON = r'\s*+(?:```json|(?:\[\s*+)?\{\s*+"[^"\n]*+" ?:)'

MARKDOWN = Format("Markdown", "markdown.decode", ".md .markdown .mdx .qmd .txt .text")
MAIL = Format("mail", "mail.unwrap", ".eml", _MAIL, wraps=True)
LISTING = Format("arXiv listing", "mail.decode_listing", "", _LISTING)
FORMATS = (
    Format("RSS or Atom", "feeds.decode", ".rss .atom", _FEED),
    Format("HTML", "pages.unwrap", ".html .htm .xhtml", _PAGE, wraps=True),
    MAIL,
    LISTING,
    Format("BibTeX", "citations.decode_bibtex", ".bib .bibtex", _BIBTEX),
    Format("RIS", "citations.decode_ris", ".ris", r"(?:.*+\n){0,8}?TY {1,2}- "),
    Format("CSV or TSV", "sheets.decode", ".csv .tsv"),
    Format("JSON", "records.decode", ".json .jsonl .ndjson", _JSON),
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
    Format("RefWorks", "", "", r"\s*+RT [A-Z].*+\n(?:\s*+[A-Z][A-Z\d] .*+\n){2}"),
    Format("NoteExpress", "", "", r"\s*+\{Reference Type\}:"),
    Format("Web of Science", "", ".ciw", r"\s*+(?:FN .*+\nVR \d|PT [A-Z]\nAU |PT[\t,;]AU\b)"),
    Format(later("Scopus's plain text"), "", "", _SCOPUS),
    Format("YAML", "", ".yaml .yml"),
    Format("TOML", "", ".toml"),
    Format("LaTeX", "", ".tex"),
    Format("Org", "", ".org"),
    Format("reStructuredText", "", ".rst"),
    Format("AsciiDoc", "", ".adoc"),
    Format(later("a notebook"), "", ".ipynb"),
)
_BY_SUFFIX = {suffix: kind for kind in FORMATS for suffix in kind.suffixes.split()}
# The files of an inbox folder that are read. Only its opening tells whether XML is a feed.
SUFFIXES = (*(suffix for suffix, kind in _BY_SUFFIX.items() if kind.function), ".xml", ".rdf")


def by_name(file_name: str) -> Format | None:
    return _BY_SUFFIX.get(file_name[file_name.rfind(".") :].lower())


def by_opening(text: str) -> Format | None:
    for kind in FORMATS:
        if kind.opening and re.match(kind.opening, text[:30_000]):
            return kind
    return None


def refusal(file_name: str, kind: Format | None = None) -> str:
    """Why a file is not read."""
    kind = kind or by_name(file_name)
    name = tr(kind.name) if kind else f".{file_name.rpartition('.')[2]}"
    return tr(
        "its format, {name}, is not read; save it as Markdown, HTML, CSV, BibTeX, RIS or JSON",
        name=name,
    )


def load(path: Path) -> tuple[Format | None, str]:
    """A page or a mail gives the text that it wraps. The format is None if nothing shows it."""
    named = by_name(path.name)
    if named and not named.function and not path.name.lower().endswith(SUFFIXES):
        raise files.Unreadable(path, refusal(path.name))
    text = files.read_text(path)
    kind = by_opening(text) or named
    if named and named.wraps and kind is LISTING:
        kind = named
    if kind and not kind.function:
        raise files.Unreadable(path, refusal(path.name, kind))
    if not (kind and kind.wraps):
        return kind, text
    try:
        text = reader(kind)(text)
    except (limits.Exceeded, NotDecoded) as error:
        raise files.Unreadable(path, error.args[0]) from error
    inner = by_opening(text)
    is_decodable = inner and inner.function and not inner.wraps
    return (inner if is_decodable else MARKDOWN), text


def note_text(path: Path) -> str:
    return load(path)[1]


def reader(kind: Format) -> Any:
    """The function of a format."""
    module, function = kind.function.split(".")
    return getattr(import_module(f"{__name__}.{module}"), function)
