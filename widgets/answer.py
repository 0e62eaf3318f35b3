"""A lookup's answer, as paragraphs for the reader."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from e1tui.index.lookup.by_id import Answer
from e1tui.messages import later, tr
from e1tui.text import ids
from e1tui.widgets import marks
from e1tui.widgets.lines import BLANK, Line, fill, joined
from e1tui.widgets.reader import GAP, Paragraph

_MARGIN = 14
_HITS = 5
_HOW = {
    "name": later("matched by name"),
    "heading": later("in a heading"),
    "text": later("in the text"),
}


def paragraphs(answer: Answer, warnings: Sequence[str]) -> Iterator[Paragraph]:
    identifier = ids.spell(answer["id"]) if answer["id"] else ""
    if title := joined(
        [
            (answer["title"] or ("" if identifier else answer["query"]), "strong"),
            (identifier, "accent"),
        ]
    ):
        yield from ((BLANK, title), GAP)
    for doc in answer["docs"]:
        yield _margin(doc["topic"], "strong"), [marks.status_text(doc["status"], doc["adjacent"])]
        for hit in doc["hits"][:_HITS]:
            how = tr(_HOW.get(hit.get("within", hit["match"]), ""))
            line = tr("line {line}", line=hit["line"])
            place = [(hit["section"], "section"), (line, "muted"), (how, "warn")]
            yield _margin(), joined(place)
            yield [*_margin(), ("│ ", "edge")], [(hit["text"], "")]
    card = answer["card"]
    facts = (card["number"], card["class"], card["path"]) if card else ()
    decisions = (
        tr(
            "{verdict} on {date} by {curator} in {topic}",
            verdict=tr(made["verdict"] or ""),
            date=made["date"],
            curator=made["curator"],
            topic=made["topic"],
        )
        for made in answer.get("decisions", [])
    )
    paper, warnings = answer.get("arxiv"), list(warnings)
    if paper and paper["other_title"]:
        warnings.append(
            tr("A note or card gives this id to another title: {title}", title=paper["other_title"])
        )
    parts = {
        "arXiv": [paper["title"], paper["published"], ", ".join(paper["authors"])] if paper else [],
        tr("did you mean"): [*map(ids.spell, answer["near"]), *answer["similar"]],
        tr("card"): [" · ".join(str(fact) for fact in facts if fact)] if card else [],
        tr("decided"): list(decisions),
        tr("mentioned in"): [f"{each['path']}:{each['line']}" for each in answer["mentions"]],
        tr("warning"): list(warnings),
    }
    for label, texts in parts.items():
        if texts:
            yield GAP
        for at, text in enumerate(texts):
            yield _margin("" if at else label), [(text, "")]


def _margin(label: str = "", colour: str = "muted") -> Line:
    return [*fill([(label, colour)], _MARGIN - 1), (" ", "")]
