"""Paper cards, and `work-queue.md`, which counts them and lists the papers to read.

A first opening reads all cards, so they are read line by line, without a tree.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from e1tui import limits
from e1tui.kb import files, front_matter
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.formats.markdown import header_of, unwrapped
from e1tui.kb.notes.headline import headline
from e1tui.kb.notes.labels import Labels, labels_of
from e1tui.kb.notes.model import Card, WorkQueue
from e1tui.kb.notes.node import Kind, Node, Role
from e1tui.text import blocks, dates, ids, lists
from e1tui.text.inline import ShownText, plain
from e1tui.text.strings import fold, name_key, narrow, one_line

_NUMBER = re.compile(r"(?!\d{4}[-.]\d{4,5}(?:v\d+)?\.\w+$|20\d\d-\d\d-)\d{1,7}(?=[-_.])")
_NUMBER_IN_HEADING = re.compile(r"^\d{1,7} ?[·|—–-] ")
_HEADING = None  # in place of a role: the card's first heading

_COUNT = r"\d{1,7}(?![\d.:/-]|[A-Za-z])"
_COUNTER = re.compile(
    r"(?P<name>[^\W\d][^:：=|]{0,40}?) ?"
    rf"(?:(?P<open>[(（])|[:：=| ]) ?(?P<count>{_COUNT}.{{0,40}})"
)
_PHRASE = re.compile(r"(?:[(（][^()（）]*[)）]|[^·；;])+")
_ORNAMENT = re.compile(r"^[\W_]*(?:\d{1,2}[.、)] ?)?")  # an emoji, or a heading's number
_COUNTERS = 20
_HEADER_LINES = 15


def read_card(kb: KnowledgeBase, path: Path) -> Card:
    """The card in a file. This never raises: a file that cannot be read gives `Card.error`."""
    labels = labels_of(kb.settings.vocabulary)
    numbered = _NUMBER.match(path.name)
    number, named = int(numbered[0]) if numbered else None, ids.parse(path.name.lower())
    try:
        front = front_matter.read(unwrapped(files.read_text(path)))
    except files.Unreadable as error:
        return Card(kb.relative(path), number, named, error=error.reason)
    except limits.Exceeded as error:
        return Card(kb.relative(path), number, named, error=error.args[0])
    fields = _best(_fields(front, labels), labels)

    def shown(*roles: Role | None) -> ShownText:
        return next((fields[role].text for role in roles if role in fields), ShownText())

    def value(*roles: Role | None) -> str:
        return shown(*roles).line

    for role in (Role.ID, Role.LINK, _HEADING, Role.ORIGIN):
        named = named or next(iter(shown(role).ids), None)
    added, warnings = dates.moment(value(Role.ADDED)), front.warnings
    if Role.ADDED in fields and not added:
        warnings += (dates.unclear(fields[Role.ADDED].line, value(Role.ADDED)),)
    return Card(
        kb.relative(path),
        number,
        named,
        headline(shown(Role.TITLE, _HEADING), labels, is_heading=True).title
        or value(Role.OTHER_TITLE),
        next(iter(_classes(value(Role.MAIN_CLASS))), None),
        _classes(value(Role.OTHER_CLASSES)),
        value(Role.FORM),
        value(Role.ORIGIN),
        added,
        value(Role.TLDR, Role.SUMMARY),
        warnings,
    )


def _fields(front: front_matter.FrontMatter, labels: Labels) -> Iterator[Node]:
    """From front matter, labelled lines, table rows and subheadings."""
    yield from header_of(front, labels)
    waiting = ""  # a label whose value is on the next line
    for number, line in enumerate(front.body.split("\n"), 1):
        source = lists.text_of(line).strip()
        if not source:
            continue
        if line.lstrip().startswith("#"):
            waiting = source if labels.role(source[:80]) else ""
            if not waiting:
                title = ShownText.of_markdown(_NUMBER_IN_HEADING.sub("", source.lstrip("#")))
                yield Node(Kind.HEADING, number, number, title)
            continue
        if source.startswith("|") and len(cells := blocks.cells(source)) == 2:
            source = f"{cells[0].strip()}: {cells[1]}"
        text = ShownText.of_markdown(source)
        fields = [field for field in labels.fields(text) if field.role]
        for label, role, value in fields:
            yield Node(Kind.TEXT, number, number, value, role, label)
        if waiting and not fields:
            yield Node(Kind.TEXT, number, number, text, labels.role(waiting), waiting)
        waiting = fields[-1].label if fields and fields[-1].value.is_empty else ""


def _best(fields: Iterable[Node], labels: Labels) -> dict[Role | None, Node]:
    """A field for each role. Of two labels, such as 形态 and 类型, the first in its list wins."""

    def rank(field: Node) -> int:
        keys = list(map(name_key, labels.words.get(f"{field.role}_labels", ())))
        return keys.index(key) if (key := name_key(field.label)) in keys else len(keys)

    best: dict[Role | None, Node] = {}
    for field in fields:
        if not field.text.is_empty:
            known = best.get(field.role)
            best[field.role] = min(known, field, key=rank) if known else field
    return best


def _classes(written: str) -> tuple[str, ...]:
    """Class names in one width and case, without remarks in brackets."""
    names = re.split(r"[,、;/|·]|\([^()]*\)", fold(written))
    empty = ("", "-", "—", "无", "none", "null", "n", "a")
    bare = (name.strip(" []\"'") for name in names)
    return tuple(name for name in bare if name not in empty)


def read_work_queue(kb: KnowledgeBase) -> WorkQueue | None:
    """The knowledge base's work queue, or None if it has none. This never raises."""
    path = kb.work_queue
    if path is None or not os.path.lexists(path):
        return None
    try:
        text = files.read_text(path)
    except files.Unreadable as error:
        return WorkQueue(kb.relative(path), error=error.reason)
    header = (line for line in text.split("\n", _HEADER_LINES)[:-1] or [text] if not ids.scan(line))
    time = next(filter(None, map(dates.moment, header)), None)
    counters = tuple(dict.fromkeys(_counters(front_matter.mask(text))))[:_COUNTERS]
    return WorkQueue(kb.relative(path), time, counters, tuple(ids.find_ids(text)))


def _counters(text: str) -> Iterator[str]:
    """Short phrases that give a name a number, in lines that name no paper."""
    for line in text.split("\n"):
        if len(line) > 1000 or ids.scan(line):
            continue
        for phrase in _PHRASE.findall(one_line(plain(lists.text_of(line)))):
            phrase = _ORNAMENT.sub("", phrase).strip(" |")
            counter = _COUNTER.fullmatch(phrase)
            if not counter or dates.moment(phrase) or "|" in counter["count"]:
                continue
            name, count = counter["name"].strip(), counter["count"]
            if "(" in narrow(name):
                yield phrase  # a count inside a longer bracket is part of a remark
            else:
                yield f"{name} {count.rstrip(')）') if counter['open'] else count}"
