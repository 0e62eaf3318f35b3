"""What a correction or a retraction does to the doc's entry: revise, demote or strike it."""

from __future__ import annotations

from itertools import product
from typing import Literal, get_args

from e1tui.errors import Failure
from e1tui.kb.living.doc import LivingDoc, parse_doc
from e1tui.kb.living.model import Entry, PassageKind
from e1tui.messages import tr
from e1tui.patch import plan
from e1tui.patch.additions import additions_of
from e1tui.patch.model import WORDING
from e1tui.text import blocks, ids, lists
from e1tui.text.escaping import in_brackets
from e1tui.text.quantities import has_figure
from e1tui.triage.evening import Evening
from e1tui.triage.hints import source_text
from e1tui.triage.increments import neighbours
from e1tui.triage.increments.increment import Increment
from e1tui.triage.increments.own_entries import with_correction, with_own_entry
from e1tui.triage.ranking.row import Row

Remedy = Literal["revise", "demote", "strike"]
REMEDIES: tuple[Remedy, ...] = get_args(Remedy)
_KINDS = ("corrects", "refutes")  # of hint
_STATUS_AFTER = {"revise": "anchored", "demote": "provisional", "strike": "mentioned"}


def correct(evening: Evening, key: str, remedy: Remedy | None = None) -> tuple[Row, Remedy]:
    """Accept a correction with that remedy, or else with the one after its present one.

    Gives the row of the corrected work, which is another if the correction is a work of its own.
    """
    with evening.acting(), evening.journal.one_step():
        doc, news = evening.doc, evening.increment(evening.row(key))
        row, entry = _corrected(evening, news.row)
        quote = _quote_of(news)
        edits = {name: _edit(doc, entry, quote, name) for name in REMEDIES}
        before = evening.increment(row)
        if remedy is None:
            texts = [edits[name].get("text") for name in REMEDIES]
            is_made = before.verdict == "accept" and before.own.text in texts
            remedy = REMEDIES[(texts.index(before.own.text) + 1) % len(texts) if is_made else 0]
        work = row.candidate.works[0]
        shape = with_own_entry(before.shape, work, **edits[remedy], marker=None, is_line=False)
        # The corrected work's own sources have the old claim.
        told = {} if row.key == news.row.key else {"gist": quote, "points": (quote,)}
        evening.shape(row.key, entries=shape.entries, **told)
        evening.decide([row.key], "accept")
        data = plan(doc, additions_of(evening.increment(evening.row(row.key)))).data
        after = parse_doc(data, doc.path, evening.kb.settings).presence_of(work)
        if after.status != _STATUS_AFTER[remedy]:
            raise Failure(tr("its entry would not read back as meant; edit its text instead"))
    return evening.row(row.key), remedy


def _quote_of(news: Increment) -> str:
    """What the correction says, and its figure if that stands in another of its points."""
    statement = news.retractions[0].text if news.retractions else news.gist or news.title
    if (
        statement in news.candidate.titles
    ):  # a title such as `Erratum: X` does not say what is wrong
        statement = next(iter(news.points), statement)
    figures = [] if has_figure(statement) else list(filter(has_figure, news.points))
    # If only one line of an item announces it, the other lines may be about anything.
    announced = [hint.passages[0] for hint in news.row.hints if hint.kind in _KINDS][:1]
    is_news = news.retractions or announced or (news.row.memory and news.row.memory.fresh)
    if not is_news:
        raise Failure(tr("no source corrects it; edit its entry's text instead"))
    for passage, source in product(announced, news.candidate.sources):
        if passage.path == source.path and source.item.title not in passage.text:
            line = dict(source_text.lines(source)).get(passage.line, "")
            statement, figures = source_text.plain(line) or passage.text, []
    texts = (ids.without_secrets(text).rstrip("。.") for text in (statement, *figures[:1]))
    return WORDING[news.doc.language].comma.join(texts)


def _corrected(evening: Evening, row: Row) -> tuple[Row, Entry]:
    doc = evening.doc
    if row.status != "anchored":
        for hint in row.hints:
            entry = hint.kind in _KINDS and neighbours.find(hint.passages[1].text, doc)
            if entry:
                erratum, row = row, evening.add(*(entry.ids or entry.urls or [entry.title])[:1])
                if not evening.verdict(erratum):
                    evening.decide([erratum.key], "mention")
                break
    entry = doc.body.clauses[row.presence.hits[0].clause] if row.status == "anchored" else None
    if not entry or not entry.title or len(row.candidate.works) > 1:
        raise Failure(tr("the doc has no anchored entry that this would correct"))
    return row, entry


def _edit(doc: LivingDoc, entry: Entry, quote: str, remedy: Remedy) -> dict[str, object]:
    marker = WORDING[doc.language].provisional if remedy == "demote" else ""
    if remedy != "strike":
        return with_correction(doc, entry, quote, marker)
    line, end, rest = doc.written(entry).text.partition("\n")
    is_row, done = entry.passage.kind is PassageKind.ROW, 0
    for part in blocks.cells(line) if is_row else [lists.text_of(line).rstrip("\\")]:
        if words := part.strip():
            done = line.index(words, done)
            line = f"{line[:done]}~~{words}~~{line[done + len(words) :]}"
            done += len(f"~~{words}~~")
    # The reason stands outside what is struck, since it still holds.
    note = WORDING[doc.language].bracketed(f"⚠️ {in_brackets(quote)}")
    return {
        "text": line[:done] + note + line[done:] + end + rest,
        "revises": doc.written(entry).text,
    }
