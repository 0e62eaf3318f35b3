"""A lookup's answer as labelled rows, for the app and for `e1tui lookup`. Needs no Textual."""

from __future__ import annotations

from collections.abc import Iterator

from e1tui.index.lookup.by_id import Answer, DocJson
from e1tui.messages import later, tr
from e1tui.text import ids
from e1tui.text.strings import one_line, padded, shorten, width

Parts = list[tuple[str, str]]  # texts, each with the name of its colour

QUOTE = ("│ ", "muted")  # the first part of a row that quotes the doc
_LABELS = (later("card"), later("decided"), later("mentioned in"), later("did you mean"))
_COLOURS = {
    later("anchored"): "good",
    later("provisional"): "warn",
    later("mentioned"): "accent",
    later("absent"): "muted",
    later("unknown"): "bad",
}
_HOW = {
    "name": later("matched by name"),
    "heading": later("in a heading"),
    "text": later("in the text"),
}


def rows_of(answers: list[Answer], hits: int, listed: int) -> Iterator[tuple[str, Parts]]:
    """Each row as its margin and its text, with at most so many hits, mentions and other names."""
    topics = [one_line(doc["topic"]) for doc in answers[0]["docs"]] if answers else []
    labels = ["", "arXiv", *topics, *map(tr, _LABELS)]
    indent = max(map(width, labels)) + 4
    column = max(width(tr(status)) for status in _COLOURS) + 2
    for number, answer in enumerate(answers):
        if number:
            yield "", []
        yield "", [(_heading(answer), "strong")]
        labelled = [
            (one_line(doc["topic"]), _doc_rows(doc, column, hits)) for doc in answer["docs"]
        ]
        for label, rows in (*labelled, *_other_rows(answer, listed)):
            for parts in rows:
                yield padded(f"  {label}", indent), parts
                label = ""


def _heading(answer: Answer) -> str:
    if not answer["id"]:
        return answer["title"] or one_line(answer["query"])
    return f"{ids.spell(answer['id'])}  {answer['title'] or ''}".strip()


def _doc_rows(doc: DocJson, column: int, most: int) -> list[Parts]:
    """The status in one doc, in a column of that width, and its strongest hits."""
    word, colour, hits = tr(doc["status"]), _COLOURS[doc["status"]], doc["hits"]
    rows: list[Parts] = []
    for hit in hits[:most]:
        remarks = [tr("line {line}", line=hit["line"])]
        if doc["adjacent"] and not rows:
            remarks.append(tr("adjacent"))
        if how := _HOW.get(hit.get("within", hit["match"])):
            remarks.append(tr(how))
        section = f"{hit['section']}  " if hit["section"] else ""
        place = [(section, "section"), (" · ".join(remarks), "muted")]
        rows += [[(padded(word, column), colour), *place], [QUOTE, (hit["text"], "")]]
        word, colour = tr("also"), "muted"
    if len(hits) > most:
        rows.append([(tr("and {count} more", count=len(hits) - most), "muted")])
    return rows or [[(word, colour)]]


def _other_rows(answer: Answer, most: int) -> Iterator[tuple[str, list[Parts]]]:
    if paper := answer.get("arxiv"):
        authors = shorten(", ".join(paper["authors"]), 60)
        rows = [[(paper["title"], "")]] if paper["title"] != answer["title"] else []
        rows.append([(f"{paper['published']}  {authors}", "muted")])
        if other := paper["other_title"]:
            warning = tr("A note or card gives this id to another title: {title}", title=other)
            rows.append([(warning, "warn")])
        if notice := paper["withdrawal"]:
            warning = tr("May be withdrawn from arXiv: {notice}", notice=shorten(notice, 160))
            rows.append([(warning, "warn")])
        yield "arXiv", rows
    if card := answer["card"]:
        number = "" if card["number"] is None else f"#{card['number']}  "
        kind = f"{card['class']}  " if card["class"] else ""
        yield tr("card"), [[(number + kind, ""), (card["path"], "muted")]]
    if decisions := answer.get("decisions"):
        yield tr("decided"), list(map(_decision_row, decisions))
    if mentions := answer["mentions"]:
        rows = [[(note["path"], ""), (f":{note['line']}", "muted")] for note in mentions[:most]]
        if len(mentions) > most:
            rows.append([(tr("and older ones (--json)"), "muted")])
        yield tr("mentioned in"), rows
    if others := [*map(ids.spell, answer["near"]), *answer["similar"]]:
        yield tr("did you mean"), [[(name, "warn")] for name in others[:most]]


def _decision_row(decision: dict[str, str | None]) -> Parts:
    verdict, date, curator = tr(decision["verdict"] or ""), decision["date"], decision["curator"]
    text = tr("{verdict} on {date} by {curator}", verdict=verdict, date=date, curator=curator)
    return [(text, ""), (f"  {decision['topic']} {decision['section'] or ''}".rstrip(), "muted")]
