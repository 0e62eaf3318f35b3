"""A lookup's answers, laid out for people."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator

from e1tui import TYPE_CHECKING
from e1tui.cli.printing import padded, say
from e1tui.messages import later, tr
from e1tui.text import ids, strings
from e1tui.text.strings import one_line, safe, shorten

if TYPE_CHECKING:
    from e1tui.index.lookup.by_id import Answer, DocJson

Parts = list[tuple[str, str]]  # texts, each with its style
LabelledLine = tuple[str, Parts]  # a label, and what stands beside it

_STYLES = {
    later("anchored"): "green",
    later("provisional"): "yellow",
    later("mentioned"): "blue",
    later("absent"): "dim",
    later("unknown"): "red",
}
_LABELS = (later("card"), later("decided"), later("mentioned in"), later("did you mean"))
_HOW = {
    "name": later("matched by name"),
    "heading": later("in a heading"),
    "text": later("in the text"),
}
_HITS = 3
_MENTIONS = 5
_CLAUSE_LINES = 3


def show(answers: list[Answer]) -> None:
    """Print the answers. Only a terminal has long clauses wrapped and cut."""
    if sys.stdout.isatty():
        for line in _lines(answers, os.get_terminal_size().columns):
            say(*line)
    elif answers:
        # A script may ask for thousands at once.
        print("\n".join([safe("".join([text for text, _ in line])) for line in _lines(answers, 0)]))


def _lines(answers: list[Answer], columns: int) -> Iterator[Parts]:
    topics = {doc["topic"] for answer in answers for doc in answer["docs"]}
    names = {topic: one_line(topic) for topic in ("", *topics)}
    labels = ("", "arXiv", *map(tr, _LABELS))
    indent = max(map(strings.width, (*names.values(), *labels))) + 4
    named = {topic: (padded(f"  {name}", indent), "") for topic, name in names.items()}
    margins = {label: (padded(f"  {label}", indent), "dim") for label in labels}
    column = max(strings.width(tr(status)) for status in _STYLES) + 2
    room = max(20, columns - indent) if columns else None
    for at, answer in enumerate(answers):
        if at:
            yield []
        yield [(_heading(answer), "bold")]
        for doc in answer["docs"]:
            yield from ([named[topic], *parts] for topic, parts in _doc_rows(doc, column, room))
        yield from ([margins[label], *parts] for label, parts in _other_rows(answer))


def _heading(answer: Answer) -> str:
    identifier = answer["id"]
    title = answer["title"] or ("" if identifier else one_line(answer["query"]))
    return f"{ids.spell(identifier) if identifier else ''}  {title}".strip()


def _doc_rows(doc: DocJson, column: int, room: int | None) -> Iterator[LabelledLine]:
    """The status in one doc, and its strongest hits.

    `column` is the width for the status, and `room` all the width beside the labels.
    """
    status, hits = doc["status"], doc["hits"]
    if not hits:
        yield doc["topic"], [(tr(status), _STYLES[status])]
    for at, hit in enumerate(hits[:_HITS]):
        remarks = [tr("line {line}", line=hit["line"])]
        remarks += [tr("adjacent")] if doc["adjacent"] and not at else []
        remarks += [tr(_HOW[how])] if (how := hit.get("within", hit["match"])) in _HOW else []
        lead = (tr("also"), "dim") if at else (tr(status), _STYLES[status])
        parts = [lead, (" " * (column - strings.width(lead[0])), "")]
        parts += [(f"{hit['section']}  ", "cyan")] if hit["section"] else []
        yield "" if at else doc["topic"], [*parts, (" · ".join(remarks), "dim")]
        for line in _wrap(hit["text"], room and room - 2, 1 if at else _CLAUSE_LINES):
            yield "", [("│ ", "dim"), (line, "")]
    if len(hits) > _HITS:
        yield "", [(tr("and {count} more", count=len(hits) - _HITS), "dim")]


def _other_rows(answer: Answer) -> Iterator[LabelledLine]:
    if paper := answer.get("arxiv"):
        authors = shorten(", ".join(paper["authors"]), 60)
        if paper["title"] != answer["title"]:
            yield "arXiv", [(paper["title"], "")]
        yield (
            "arXiv" if paper["title"] == answer["title"] else "",
            [(f"{paper['published']}  {authors}", "dim")],
        )
        if other := paper["other_title"]:
            said = tr("A note or card gives this id to another title: {title}", title=other)
            yield "", [(said, "yellow")]
    if card := answer["card"]:
        number = None if card["number"] is None else f"#{card['number']}"
        facts = "".join(f"{fact}  " for fact in (number, card["class"]) if fact)
        yield tr("card"), [(facts, ""), (card["path"], "dim")]
    for at, made in enumerate(answer.get("decisions", [])):
        where = f"{made['topic']} {made['section'] or ''}".strip()
        said = tr(
            "{verdict} on {date} by {curator}",
            verdict=tr(made["verdict"] or ""),
            date=made["date"],
            curator=made["curator"],
        )
        yield "" if at else tr("decided"), [(said, ""), (f"  {where}", "dim")]
    for at, mention in enumerate(answer["mentions"][:_MENTIONS]):
        place = [(mention["path"], ""), (f":{mention['line']}", "dim")]
        yield "" if at else tr("mentioned in"), place
    if len(answer["mentions"]) > _MENTIONS:
        yield "", [(tr("and older ones (--json)"), "dim")]
    for at, other in enumerate([*map(ids.spell, answer["near"]), *answer["similar"]][:_MENTIONS]):
        yield "" if at else tr("did you mean"), [(other, "yellow")]


def _wrap(text: str, room: int | None, most: int) -> list[str]:
    """`text` in at most so many lines of `room` cells. Without a width, it stays whole."""
    lines: list[str] = []
    while room and len(lines) < most and (end := _fitting(text, room - 1)) < len(text):
        blank = text.rfind(" ", 0, end + 1)
        end = blank if blank > end - 20 and blank > 0 else end
        lines.append(text[:end] + ("…" if len(lines) == most - 1 else ""))
        text = text[end:].lstrip()
    return [*lines, text][:most] if text else lines


def _fitting(text: str, room: int) -> int:
    """How many characters fit in so many cells."""
    for at, char in enumerate(text):
        if (room := room - strings.width(char)) < 0:
            return at
    return len(text)
