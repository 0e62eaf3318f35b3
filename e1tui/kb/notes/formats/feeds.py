"""RSS and Atom: one record for each entry."""

from __future__ import annotations

import html
import io
import re
from typing import Any

import feedparser

from e1tui.kb.notes.formats import NotDecoded, exports, mail, pages
from e1tui.kb.notes.headline import is_names
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Node, Role
from e1tui.messages import tr
from e1tui.text import authors, dates, links
from e1tui.text.inline import ShownText, plain
from e1tui.text.tex import tex_to_text

_ENTRY = r"<(?:\w+:)?(?:item|entry)[\s>]"
# What arXiv puts after a title and before an abstract.
_AFTER_TITLE = re.compile(r"\.? \(arXiv:[^()]*\)$")
_BEFORE_ABSTRACT = re.compile(r"arXiv:\S+\s+Announce Type: (\S+)\s+Abstract: ")
# The parser stops at a reference to no character, and reads `R&D` as `R&D;`.
_FAULTY_REFERENCE = re.compile(
    r"(?is)(<!\[CDATA\[.*?(?:\]\]>|\Z))|&#(?:x[\da-f]{4,99}|\d{5,99});?|&(?!#?\w{1,99};)"
)
_READ_CHARS = 20_000  # of an entry's text, which may be a whole article


def decode(text: str, labels: Labels) -> Decoded:
    if not text.strip():
        raise NotDecoded(tr("it is empty, as a failed download leaves a feed"))
    if "<!ENTITY" in text.partition("<![CDATA[")[0]:
        raise NotDecoded(tr("it declares XML entities, which are not expanded; remove its DOCTYPE"))
    pieces = exports.pieces(text, _ENTRY)
    text = _FAULTY_REFERENCE.sub(
        lambda match: match[1] or html.escape(html.unescape(match[0])), text
    )
    # Given a string, the parser would take it for an address or a path, and open that.
    feed = feedparser.parse(
        io.BytesIO(text.lstrip().encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not feed.get("version") and not feed.entries:
        raise NotDecoded(tr("it is no RSS or Atom feed"))
    if len(pieces) != len(feed.entries):
        pieces = [(text, 1, text.rstrip().count("\n") + 1)] * len(feed.entries)
    nodes = []
    for entry, (_, first, last) in zip(feed.entries, pieces, strict=True):
        nodes.append(_record(entry, first, last))
    fault = feed.get("bozo_exception")
    line = fault.getLineNumber() if hasattr(fault, "getLineNumber") else 0
    warning = tr("line {line}: the feed is not valid XML; read as far as it could be", line=line)
    return Decoded(tuple(nodes), warnings=(warning,) if line else ())


def _record(entry: Any, line: int, end: int) -> Node:
    title, summary = entry.get("title") or "", (entry.get("summary") or "")[:_READ_CHARS]
    guid, link = entry.get("id") or "", entry.get("link") or ""
    names = ", ".join(filter(None, (author.get("name") for author in entry.get("authors", ()))))
    announced = _BEFORE_ABSTRACT.match(summary)
    kind = announced[1] if announced else "new"
    if announced or "arxiv_primary_category" in entry:
        # arXiv writes plain text with TeX, also where RSS calls for HTML.
        abstract = summary[announced.end() if announced else 0 :]
        title, names = tex_to_text(title), ", ".join(authors.names(tex_to_text(names)))
        described = mail.arxiv_fields(abstract, entry.get("arxiv_comment") or "", "replace" in kind)
    else:
        if _may_be_html(entry, "title") and re.search(r"</|&#?\w+;", title):
            title = plain(pages.unwrap(title), code_marks=False)
        described = _description(summary, _may_be_html(entry, "summary"))
    stated = [entry.get(key) or "" for key in ("prism_doi", "arxiv_doi", "dc_identifier")]
    fields: exports.Fields = [
        (Role.LINK, link if links.is_address(link) or not links.is_address(guid) else guid),
        *exports.own_ids(stated, [guid]),
        (Role.AUTHORS, plain(names)),
        # The date of a replacement or a cross-list is that of the announcement, not of the paper.
        (Role.PUBLISHED, _day(entry) if kind == "new" else ""),
    ]
    for key in ("prism_publicationname", "arxiv_journal_ref", "arxiv_journal_reference"):
        fields.append((Role.VENUE, entry.get(key) or ""))
    title = _AFTER_TITLE.sub("", " ".join(title.split()))
    return exports.record(title, fields + described, line, end)


def _may_be_html(entry: Any, key: str) -> bool:
    return "html" in entry.get(f"{key}_detail", {}).get("type", "html")


def _day(entry: Any) -> str:
    """The day as its author had it. The parser's own is that of UTC."""
    key = "published" if entry.get("published_parsed") else "updated"
    if written := dates.first_day(dict.get(entry, key, "")[:100]):
        return str(written)
    parsed = dict.get(entry, f"{key}_parsed")
    return "{}-{:02}-{:02}".format(*parsed) if parsed else ""


def _description(summary: str, may_be_html: bool) -> exports.Fields:
    if not (may_be_html and "<" in summary):
        return [(Role.SUMMARY, ShownText.of_plain(" ".join(summary.split())))]
    lines = pages.unwrap(summary).split("\n")
    first, *others = (ShownText.of_markdown(line.lstrip("#- ")) for line in lines)
    is_byline = others and not first.text.endswith(".") and is_names(first.line)
    fields: exports.Fields = [(Role.AUTHORS, first.line) if is_byline else (Role.SUMMARY, first)]
    return fields + [(Role.SUMMARY, paragraph) for paragraph in others]
