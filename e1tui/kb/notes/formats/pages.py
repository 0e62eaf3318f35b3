"""An HTML page as the Markdown that says the same, so that one reader serves both."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, groupby, islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from e1tui import limits
from e1tui.kb.notes.formats.exports import people
from e1tui.text import links
from e1tui.text.escaping import escape, escape_address

_UNSEEN = (
    "script, style, noscript, template, svg, iframe, select, textarea, button, nav, body > footer, "
    "[role=navigation], [role=contentinfo]"
)
_BLOCKS = (
    "address, article, aside, blockquote, center, dd, details, div, dl, dt, fieldset, figure, "
    "footer, form, h1, h2, h3, h4, h5, h6, header, hr, li, main, ol, p, pre, section, summary, "
    "table, tbody, td, th, thead, tr, ul"
)
_BLOCK_TAGS = set(_BLOCKS.split(", "))
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_MARKS = ("b", "strong", "i", "em")
_TITLE_CLASS = re.compile(r"(?i)(?:^|[ _-]|(?<=paper)|(?<=card))(?:title|headline)(?: |$)")
_HEADING = re.compile(r"#{1,6}(?= )")
_NESTING_TAG = re.compile(
    r"(?i)<(/?)(?!(?:br|hr|img|input|meta|link|wbr|p|li|d[dt]|t[dhr]|option|path|source)\b)[a-z]"
)
_DEEPEST = 3 * limits.NESTING  # a page spends several elements on one level of its text
# What a paper's own page says of itself, and the labels for that.
_CITATION = {
    "title": "title",
    "arxiv_id": "arxiv",
    "doi": "doi",
    "pdf_url": "pdf",
    "author": "authors",
    "date": "published",
    "abstract": "abstract",
}


def unwrap(text: str) -> str:
    # The parser's time grows with the square of the depth.
    depths = accumulate(-1 if closes else 1 for closes in _NESTING_TAG.findall(text))
    if max(depths, default=0) > 5000:
        raise limits.TooDeep
    page = LexborHTMLParser(text)
    if page.css_first("meta[name=citation_title]"):
        return "\n".join(_citation(page))
    records = _scripted(page)
    for node in reversed(page.css(_UNSEEN)):
        node.decompose()
    if not page.body:
        return ""
    if records and str(records[-1]["title"])[:20] not in page.body.text():
        return json.dumps(records, ensure_ascii=False, indent=1)
    return "\n\n".join(_blocks(page.body, 0)) + "\n"


def _scripted(page: LexborHTMLParser) -> list[dict[str, object]]:
    """The JSON lists of titled records in its scripts, from which a browser draws the page."""
    records: list[dict[str, object]] = []
    code = "\n".join(script.text() for script in page.css("script:not([type*='ld+json'])"))
    done = 0
    for opening in islice(re.finditer(r'\[\s*\{\s*"', code), 200):
        with suppress(ValueError, RecursionError):
            if opening.start() >= done:
                values, done = json.JSONDecoder().raw_decode(code, opening.start())
                records += (
                    value for value in values if isinstance(value, dict) and "title" in value
                )
    return records if len(records) > len(page.css("body a[href^=http]")) / 2 + 1 else []


def _citation(page: LexborHTMLParser) -> Iterator[str]:
    for name, label in _CITATION.items():
        tags = page.css(f"meta[name=citation_{name}]")
        if values := [tag.attributes.get("content") or "" for tag in tags]:
            value = escape(" ".join((people(values) if name == "author" else values[0]).split()))
            yield f"# {value}\n" if name == "title" else f"- {label}: {value}"


def _is_block(node: LexborNode) -> bool:
    return node.is_element_node and (
        node.tag in _BLOCK_TAGS or _is_title(node) or bool(node.css_first(_BLOCKS))
    )


def _is_title(node: LexborNode) -> bool:
    return bool(_TITLE_CLASS.search(node.attributes.get("class") or ""))


def _blocks(parent: LexborNode, depth: int) -> list[str]:
    """The paragraphs, headings, lists and tables inside an element."""
    if depth > _DEEPEST:
        raise limits.TooDeep
    blocks: list[str] = []
    for is_block, run in groupby(parent.iter(include_text=True), _is_block):
        if not is_block:
            blocks += filter(None, [_line(list(run), depth)])
            continue
        for node in run:
            inner = _block(node, depth + 1)
            if node.tag == "dd" and blocks and not _HEADING.match(blocks[-1]):
                inner = _title_first([blocks.pop(), *inner])
            blocks += inner
    return blocks


def _block(node: LexborNode, depth: int) -> list[str]:
    tag = node.tag or ""
    if tag == "hr":
        return ["***"]
    if tag == "pre":
        return [node.text().strip("\n")]
    if tag == "table" and (table := _table(node, depth)):
        return [table]
    if tag in ("ul", "ol"):
        entries = []
        for number, child in enumerate(node.iter(), 1):
            entries += _list_item(_block(child, depth + 1), f"{number}. " if tag == "ol" else "- ")
        return entries
    inner = _blocks(node, depth)
    if not inner:
        return []
    has_heading = any(map(_HEADING.match, inner))
    if tag in _HEADINGS:
        inner = [f"{'#' * int(tag[1])} {_on_one_line(inner, ' ')}"]
    elif not has_heading and _is_title(node):
        inner[0] = f"##### {_on_one_line(inner[:1], ' ')}"
    elif not has_heading and tag == "summary":
        inner[0] = f"<b>{inner[0]}</b>"
    elif tag in ("article", "li", "tr", "a") or _has_twin(node):
        inner = _title_first(inner)
    if tag == "a" and "](" not in inner[0]:
        marks, text = inner[0].split(" ", 1) if _HEADING.match(inner[0]) else ("", inner[0])
        inner[0] = f"{marks} {_linked(text, node)}".lstrip()
    return inner


def _has_twin(node: LexborNode) -> bool:
    """Whether it is one of several cards."""
    for way in ("next", "prev"):
        other = getattr(node, way)
        while other is not None and not other.is_element_node:
            other = getattr(other, way)
        if other is not None and other.tag == node.tag and _kind(other) == _kind(node):
            return True
    return False


def _kind(node: LexborNode) -> list[str]:
    return (node.attributes.get("class") or "").split()[:1]


def _title_first(card: list[str]) -> list[str]:
    """What stands above the title of a card, such as its id, would go to the card before it."""
    levels = [len(marks[0]) if (marks := _HEADING.match(block)) else 9 for block in card]
    if levels.count(min(levels)) == 1:
        card.insert(0, card.pop(levels.index(min(levels))))
    return card


def _list_item(blocks: list[str], marker: str) -> list[str]:
    if not blocks or any(map(_HEADING.match, blocks)):
        return blocks
    return [marker + "\n\n".join(blocks).replace("\n", "\n" + " " * len(marker))]


def _table(table: LexborNode, depth: int) -> str:
    """A table of things; "" for one that only lays the page out."""
    rows = table.css("tr")
    if len(rows) < 2 or table.css_first("td table, td h1, td h2, td h3, td h4"):
        return ""
    texts = []
    for row in rows:
        texts.append([_on_one_line(_blocks(cell, depth + 1), "<br>") for cell in row.iter()])
    width = max(map(len, texts))
    if width < 2 or 2 * sum(len(cells) == width for cells in texts) <= len(texts):
        return ""
    head = texts.pop(0) if rows[0].css_first("th") and not rows[0].css_first("td") else []
    lines = [[*head, *[""] * (width - len(head))], ["-"] * width, *texts]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _on_one_line(blocks: list[str], between: str) -> str:
    return between.join(block.lstrip("# ") for block in blocks).replace("\n", "<br>")


def _line(nodes: list[LexborNode], depth: int) -> str:
    lines = "".join(_inline(node, depth) for node in nodes).split("\n")
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def _inline(node: LexborNode, depth: int) -> str:
    if depth > _DEEPEST:
        raise limits.TooDeep
    if node.is_text_node:
        text = re.sub(r"\s+", " ", node.text_content or "")
        return text if "://" in text and "<" not in text else escape(text)
    if node.tag == "br":
        return "\n"
    text = "".join([_inline(child, depth + 1) for child in node.iter(include_text=True)])
    if node.tag == "a":
        text = text.replace(text.strip(), _linked(text.strip(), node), 1)
    elif node.tag in _MARKS and text.strip():
        text = f"<{node.tag}>{text}</{node.tag}>"
    # Only the style sheet sets a row of badges apart, so a blank is added after each.
    is_in_row = node.next is not None and {node.tag, node.next.tag} <= {"span", "a"}
    return f"{text} " if is_in_row and "class" in node.attributes else text


def _linked(text: str, anchor: LexborNode) -> str:
    address = (anchor.attributes.get("href") or "").strip()
    address = f"https:{address}" if address.startswith("//") else address
    is_script = address.startswith(("javascript:", "data:"))
    if is_script or not (links.is_address(address) or (text and address)):
        return text
    return f"[{text.replace(chr(10), '<br>')}]({escape_address(' '.join(address.split()))})"
