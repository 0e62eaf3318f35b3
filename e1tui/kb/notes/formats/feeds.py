"""RSS and Atom: one record for each entry."""

from __future__ import annotations

import html
import io
import re
from typing import Any

import feedparser

from e1tui.kb.notes.formats import NotDecoded, exports, pages
from e1tui.kb.notes.headline import is_names
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Node, Role
from e1tui.messages import tr
from e1tui.text import links
from e1tui.text.inline import ShownText, plain

_ENTRY = r"<(?:\w+:)?(?:item|entry)[\s>]"
# What arXiv puts after a title and before an abstract.
_AFTER_TITLE = re.compile(r"\.? \(arXiv:[^()]*\)$")
_BEFORE_ABSTRACT = re.compile(r"^arXiv:\S+\s+Announce Type: \S+\s+Abstract: ")
# A reference to half a surrogate pair, or to no character at all, would stop the parser.
_REFERENCE = re.compile(r"(?i)&#(?:x[\da-f]{4,99}|\d{5,99});?")
_READ_CHARS = 20_000  # of an entry's text, which may be a whole article


def decode(text: str, labels: Labels) -> Decoded:
    if not text.strip():
        raise NotDecoded(tr("it is empty, as a failed download leaves a feed"))
    if "<!ENTITY" in text.partition("<![CDATA[")[0]:
        raise NotDecoded(tr("it declares XML entities, which are not expanded; remove its DOCTYPE"))
    pieces = exports.pieces(text, _ENTRY)
    text = _REFERENCE.sub(lambda reference: html.escape(html.unescape(reference[0])), text)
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
    title = entry.get("title") or ""
    if "html" in entry.get("title_detail", {}).get("type", "") and re.search(r"</|&#?\w+;", title):
        title = plain(pages.unwrap(title), code_marks=False)
    paragraphs, byline = _paragraphs(entry), ""
    if paragraphs[1:] and not paragraphs[0].text.endswith(".") and is_names(paragraphs[0].line):
        byline = paragraphs.pop(0).line
    guid, link = entry.get("id") or "", entry.get("link") or ""
    names = ", ".join(author.get("name") or "" for author in entry.get("authors", ()))
    day = entry.get("published_parsed") or dict.get(entry, "updated_parsed")
    stated = [entry.get(key) or "" for key in ("prism_doi", "arxiv_doi", "dc_identifier")]
    fields: exports.Fields = [
        (Role.LINK, link if links.is_address(link) or not links.is_address(guid) else guid),
        *exports.own_ids(stated, [guid]),
        (Role.AUTHORS, plain(names).strip(", ") or byline),
        (Role.PUBLISHED, "{}-{:02}-{:02}".format(*day) if day else ""),
        (Role.VENUE, entry.get("prism_publicationname") or entry.get("arxiv_journal_ref") or ""),
        *((Role.SUMMARY, paragraph) for paragraph in paragraphs),
    ]
    return exports.record(_AFTER_TITLE.sub("", " ".join(title.split())), fields, line, end)


def _paragraphs(entry: Any) -> list[ShownText]:
    summary = _BEFORE_ABSTRACT.sub("", (entry.get("summary") or "")[:_READ_CHARS])
    if "html" in entry.get("summary_detail", {}).get("type", "html") and "<" in summary:
        lines = pages.unwrap(summary).split("\n")
        return [ShownText.of_markdown(line.lstrip("#- ")) for line in lines]
    return [ShownText.of_plain(" ".join(summary.split()))]
