"""The brief as one HTML page that needs nothing else, with links and a table of contents."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

import jinja2
import pyromark

from e1tui.brief.model import Brief
from e1tui.brief.render import FOLDER, phrases
from e1tui.kb.briefs.entries import heading_pattern, last_brackets
from e1tui.text import ids, links, lists
from e1tui.text.words import WORDS, word_list

_HEADING = re.compile(r"<h([23])>(.*?)</h\1>")
_TAG = re.compile(r"<[^>]*>")
# Markup, and the elements in whose text nothing is to be linked.
_NOT_TEXT = re.compile(r"(<(a|code|style|script)\b.*?</\2>|<!--.*?-->|<[^>]*>)", re.DOTALL)
_REFERENCE = re.compile(
    rf"(?:(?P<increment>{word_list(WORDS['brief_increment']).pattern})"
    rf"|{word_list(WORDS['brief_flag']).pattern}) (?P<number>{lists.CIRCLED})"
)


@dataclass(frozen=True)
class Chapter:
    """A line of the table of contents: a part of the brief, or an increment in it."""

    anchor: str
    title: str
    is_increment: bool


def page(markdown: str, brief: Brief) -> str:
    chapters: list[Chapter] = []
    anchors: set[str] = set()
    opening = heading_pattern(WORDS)

    def anchored(heading: re.Match[str]) -> str:
        title = html.unescape(_TAG.sub("", heading[2]))
        entry = opening.match(title)
        anchor = _anchor(entry) if entry else ""
        if not anchor or anchor in anchors:
            anchor = f"part-{len(anchors) + 1}"
        anchors.add(anchor)
        if heading[1] == "2":
            chapters.append(Chapter(anchor, title, False))
        elif entry and entry["increment"]:
            name = last_brackets(title[entry.start("number") :])[0]
            chapters.append(Chapter(anchor, name, True))
        return f'<h{heading[1]} id="{anchor}">{heading[2]}</h{heading[1]}>'

    body = _HEADING.sub(anchored, pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES))
    body = body.replace("<td>—</td>", '<td class="empty">—</td>')
    title, closing, rest = "".join(_linked(body, anchors)).partition("</h1>")
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(FOLDER), autoescape=True)
    shown = environment.get_template("page.html.j2").render(
        brief=brief,
        t=phrases(brief.language),
        title=title + closing if closing else "",
        chapters=chapters,
        body=rest if closing else title,
    )
    return shown + "\n"


def _anchor(entry: re.Match[str]) -> str:
    return f"{'increment' if entry['increment'] else 'flag'}-{lists.number_of(entry['number'])}"


def _linked(body: str, anchors: set[str]) -> Iterator[str]:
    """The pieces of the HTML, with a link on each id, address and `increment ①` in its text."""
    pieces = _NOT_TEXT.split(body)
    for text, markup in zip(pieces[::3], [*pieces[1::3], ""], strict=True):
        text, done = html.unescape(text), 0
        for start, stop, target in sorted(_targets(text, anchors)):
            if start >= done:
                yield html.escape(text[done:start], quote=False)
                yield f'<a href="{html.escape(target)}">{html.escape(text[start:stop])}</a>'
                done = stop
        yield html.escape(text[done:], quote=False) + markup


def _targets(text: str, anchors: set[str]) -> Iterator[tuple[int, int, str]]:
    for identifier, start, stop in ids.scan(text, front_pages=True):
        if links.is_address(text[start:stop]):
            yield start, stop, text[start:stop]
        elif links.is_address(target := ids.link(identifier)):
            yield ids.label_start(text, start), stop, target
    for found in _REFERENCE.finditer(text):
        if _anchor(found) in anchors:
            yield *found.span(), f"#{_anchor(found)}"
