"""Renders a brief's facts as Markdown through a template, and that as one HTML page."""

from __future__ import annotations

import datetime as dt
import html
import re
import traceback
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
import pyromark
from jinja2.sandbox import SandboxedEnvironment

from e1tui.brief.model import Brief
from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.briefs.parser import heading_pattern, last_brackets
from e1tui.messages import chinese, tr
from e1tui.text import ids, links, lists
from e1tui.text.escaping import escape, escape_address
from e1tui.text.strings import one_line
from e1tui.text.words import WORDS, word_list

TEMPLATES = ("standard", "relay")

_FOLDER = Path(__file__).parent / "templates"
_CIRCLED = "".join(
    map(chr, (*range(0x2460, 0x2474), *range(0x3251, 0x3260), *range(0x32B1, 0x32C0)))
)
_HEADING = re.compile(r"<h([23])>(.*?)</h\1>")
_TAG = re.compile(r"<[^>]*>")
# Markup, and the elements in whose text nothing is to be linked.
_NOT_TEXT = re.compile(r"(<(a|code|style|script)\b.*?</\2>|<!--.*?-->|<[^>]*>)", re.DOTALL)
_REFERENCE = re.compile(
    rf"(?:(?P<increment>{word_list(WORDS['brief_increment']).pattern})"
    rf"|{word_list(WORDS['brief_flag']).pattern}) (?P<number>{lists.CIRCLED})"
)


def markdown(brief: Brief, template: str, root: Path) -> str:
    """`template` is a built-in one's name, or a file's path from `root`."""
    source = None if template in TEMPLATES else _read_template(template, root)
    facts = brief.dump_with(_as_markdown)
    facts["works"] = [work for increment in facts["increments"] for work in increment["works"]]
    try:
        if source is None:
            text = _environment().get_template(f"{template}.md.j2").render(facts)
        else:
            text = _environment().from_string(source).render(facts)
    except jinja2.TemplateSyntaxError as error:
        raise _failure(template, error.lineno, str(error.message)) from error
    except Exception as error:  # a team's template can raise anything
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
        cause = str(error)
        if lacking := cause.partition("'dict object' has no attribute ")[2]:
            cause = tr("there is no field {name}", name=lacking)
        raise _failure(template, lines[-1] if lines else None, cause) from error
    try:
        text.encode()
    except UnicodeEncodeError as error:
        cause = tr("it writes U+{code:04X}, which is no character", code=ord(text[error.start]))
        raise _failure(template, None, cause) from error
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def _read_template(template: str, root: Path) -> str:
    if not (root / template).is_file():
        message = tr(
            "brief.template: {template!r} is no file in {root}; the built-in choices are {choices}",
            template=template,
            root=root,
            choices=", ".join(TEMPLATES),
        )
        raise Failure(message)
    return files.read_text(root / template)


def _failure(template: str, line: int | None, cause: str) -> Failure:
    return Failure(
        tr(
            "template {name}, line {line}: {cause}" if line else "template {name}: {cause}",
            name=template,
            line=line,
            cause=cause,
        )
    )


def phrases(language: str) -> Callable[..., str]:
    """Words a phrase in a language. A phrase is written in English, where `(s)` follows `n`."""

    def worded(phrase: str, *values: object, **named: object) -> str:
        if language == "zh":
            phrase = chinese().pgettext("brief", phrase)
        return phrase.replace("(s)", "" if named.get("n") == 1 else "s").format(*values, **named)

    return worded


@cache
def _environment() -> jinja2.Environment:
    environment = SandboxedEnvironment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"circled": _circled, "duration": _duration, "minute": _minute}
    environment.globals["phrases"] = phrases
    return environment


def _as_markdown(value: str, name: str) -> str:
    """Every text is escaped before a template sees it, so that no template can forget to."""
    if name == "remark":
        return "\n\n".join(_escaped(line) for line in value.split("\n") if line.strip())
    if name in ("url", "code"):
        return f"<{escape_address(one_line(value))}>"
    if name == "path" and "`" not in value:
        return f"`{one_line(value)}`"
    return _escaped(value)


def _escaped(text: str) -> str:
    """The text as Markdown. A link that backslashes would break goes in angle brackets."""
    text = one_line(text)
    source = escape(text)
    written = (text[start:stop] for _, start, stop in ids.scan(text, front_pages=True))
    for address in sorted(filter(links.is_address, written), key=len, reverse=True):
        if escape(address) != address:
            source = source.replace(escape(address), f"<{escape_address(address)}>")
    return source


def _circled(number: int) -> str:
    return _CIRCLED[number - 1] if number <= len(_CIRCLED) else f"({number})"


def _duration(span: dt.timedelta) -> str:
    hours, minutes = divmod(int(span.total_seconds()) // 60, 60)
    return f"{hours}h{minutes:02}min"


def _minute(time: dt.datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M}"


class Chapter(NamedTuple):
    """A line of the table of contents: a part of the brief, or an increment in it."""

    anchor: str
    title: str
    is_increment: bool


def page(markdown: str, brief: Brief) -> str:
    """One page that needs nothing else, with links and a table of contents."""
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
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(_FOLDER), autoescape=True)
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
    for reference in _REFERENCE.finditer(text):
        if _anchor(reference) in anchors:
            yield *reference.span(), f"#{_anchor(reference)}"
