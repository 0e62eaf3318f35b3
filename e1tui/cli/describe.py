"""Candidates and flags as the commands print them, for people and as JSON."""

from collections.abc import Sequence
from typing import Any

from e1tui.cli.printing import emit, say
from e1tui.kb.living.model import Section
from e1tui.kb.notes.model import Quote
from e1tui.messages import later, tr
from e1tui.patch.additions import preview_of
from e1tui.store.events import INCREMENTS, Flag
from e1tui.text import strings
from e1tui.text.strings import padded
from e1tui.triage.candidates.story_bundle import offered_keys
from e1tui.triage.evening import Evening
from e1tui.triage.hints.hint import Hint, HintPassage
from e1tui.triage.hints.independence import times_reported
from e1tui.triage.increments.increment import stated_by
from e1tui.triage.increments.ledger import OpenItem
from e1tui.triage.ranking.row import Row

_STATUSES = {
    "absent": (later("new"), "good"),
    "provisional": (later("provisional"), "warn"),
    "mentioned": (later("mentioned"), "section"),
    "anchored": (later("anchored"), "accent"),
    "unknown": (later("unknown"), "bad"),
}
ROLE_COLOURS = {"place": "section", "same": "muted", "removed": "bad", "added": "good"}
_VERDICTS = (later("accept"), later("adjacent"), later("mention"), later("skip"))


def rows_json(evening: Evening, rows: Sequence[Row]) -> list[dict[str, Any]]:
    """The candidates as JSON.

    Drafting an entry is slow, so those of undecided rows are cached until the files change or the
    curator acts. An action counts because a chosen section changes where other entries would go.
    """
    undecided = [row for row in rows if row.key not in evening.state.decisions]
    drafted = evening.scanner.index.cached(
        f"entries {evening.topic}",
        f"{evening.scan.stamp} {evening.state.actions} {len(rows)} {evening.drafts.stamp}",
        lambda: {row.key: _entry_json(evening, row) for row in undecided},
    )
    return [row_json(evening, row, drafted.get(row.key)) for row in rows]


def row_json(evening: Evening, row: Row, entry: dict[str, Any] | None = None) -> dict[str, Any]:
    candidate, verdict, twin = row.candidate, evening.verdict(row), evening.duplicate_of(row)
    increment, offered = evening.increment(row), offered_keys(evening, row)
    story = {"title": evening.scan.stories[row.key].title, "keys": offered} if offered else None
    shape, hits = evening.shape_of(row), row.presence.hits
    chosen = evening.doc.find(shape.section.key) if shape.section else None
    return {
        "key": row.key,
        "title": shape.title or candidate.title,
        "ids": list(candidate.ids),
        "urls": list(candidate.links),
        **{fact: value or None for fact, value in stated_by(candidate.sources).items()},
        "status": row.status,
        "match": hits[0].match if hits else None,
        "verdict": verdict,
        "provisional": shape.provisional,
        "dropped": candidate.dropped,
        "fold": row.fold,
        "sources": [
            {"path": source.path, "line": source.item.line, "author": source.author or None}
            for source in candidate.sources
        ],
        "section": _section_json(chosen) if chosen else None,
        "sections": list(map(_section_json, evening.suggestions(row))),
        **(entry or _entry_json(evening, row)),
        "flags": [flag_json(evening, flag) for flag in evening.flags_of(row)],
        "hints": list(map(_hint_json, evening.hints_of(row))),
        "points": list(increment.points),
        "drafted": list(increment.drafted),
        "doubts": [
            {**doubt._asdict(), "priority": doubt.priority or None}
            for doubt in evening.doubts_of(row)
        ],
        "ledger": [item_json(evening, item) for item in increment.ledger],
        "elsewhere": [place._asdict() for place in evening.elsewhere(row)],
        "corrects": row.corrects,
        "story": story,
        "reasons": list(row.rank.reasons),
        "duplicate_of": twin.key if twin else None,
        "memory": row.memory.text if row.memory else None,
    }


def _section_json(section: Section) -> dict[str, Any]:
    return {"heading": section.heading, "line": section.line}


def _hint_json(hint: Hint) -> dict[str, Any]:
    return {
        "kind": hint.kind,
        "text": hint.text,
        "passages": list(map(passage_json, hint.passages)),
    }


def passage_json(passage: HintPassage | Quote) -> dict[str, Any]:
    return {"path": passage.path, "line": passage.line, "text": passage.text}


def _entry_json(evening: Evening, row: Row) -> dict[str, Any]:
    outcomes = () if evening.doc.error else preview_of(evening, evening.increment(row))
    return {
        "entry": "\n".join(outcome.entry for outcome in outcomes) or None,
        "entry_is_guess": any(outcome.is_guess for outcome in outcomes),
        "chain": next((outcome.chain for outcome in outcomes if outcome.chain), None),
    }


def flag_json(evening: Evening, flag: Flag) -> dict[str, Any]:
    fields = flag.model_dump(
        mode="json", exclude={"aliases", "hint", "inherited", "earlier", "closes"}
    )
    return fields | {"overdue": flag.is_overdue(evening.date)}


def item_json(evening: Evening, item: OpenItem) -> dict[str, Any]:
    deadline, overdue = item.deadline and str(item.deadline), item.is_overdue(evening.date)
    return {"id": item.label, "text": item.text, "deadline": deadline, "overdue": overdue}


def say_row(evening: Evening, row: Row, width: int = 0) -> None:
    verdict, shape = evening.verdict(row), evening.shape_of(row)
    status, colour = _STATUSES[row.status]
    hits, authors = row.presence.hits, times_reported(row.candidate, evening.doc.words)
    notes = [
        f"→ {shape.section.heading}" if shape.section and verdict in INCREMENTS else "",
        tr("as provisional") if shape.provisional else "",
        tr("matched by name") if hits and hits[0].match == "name" else "",
        tr("{count} authors", count=authors) if authors > 1 else "",
        *(f"⚑ {flag.id}" for flag in evening.flags_of(row)),
        *(tr("hint: {kind}", kind=hint.kind) for hint in evening.hints_of(row)),
        *(f"{place.topic}: {tr(place.status)}" for place in evening.elsewhere(row)),
        row.memory.text if row.memory else "",
    ]
    more = " · ".join(filter(None, notes))
    say(
        (row.key.ljust(width), "muted"),
        "  ",
        (_in_column(status, [word for word, _ in _STATUSES.values()] if width else ()), colour),
        "  ",
        (_in_column(verdict or "-", _VERDICTS if width else ()), "strong"),
        "  ",
        shape.title or row.candidate.title,
        (f"  {more}" if more else "", "muted"),
    )


def _in_column(word: str, words: Sequence[str]) -> str:
    """A word in the interface's language, as wide as the widest of its column."""
    return padded(tr(word), max((strings.width(tr(other)) for other in words), default=0))


def say_flag(evening: Evening, flag: Flag) -> None:
    closed = tr("closed: {resolution}" if flag.resolution else "closed", resolution=flag.resolution)
    notes = [
        tr("blocking") if flag.block else "",
        tr("due {date}", date=flag.deadline) if flag.deadline else "",
        tr("carried over from {date}", date=flag.raised) if flag.raised < evening.date else "",
        tr("ledger: {name}", name=flag.filed or flag.ledger) if flag.ledger else "",
        closed if flag.closed else "",
    ]
    more = " · ".join(filter(None, notes))
    say(
        (flag.id, "strong"),
        (f"  {flag.priority}  ", "bad" if flag.priority == "P0" else "warn"),
        (tr("OVERDUE") + "  " if flag.is_overdue(evening.date) else "", "bad"),
        flag.text,
        (f"  {more}" if more else "", "muted"),
    )
    for label, text in ((tr("about: "), flag.title), (tr("action: "), flag.action)):
        if text:
            say((f"    {label}", "muted"), text)


def say_open(evening: Evening, most: int | None = None) -> None:
    """The open flags, and so many of the doc's own open items. What is overdue comes first."""
    date, items = evening.date, evening.open_items
    shown: list[Flag | OpenItem] = [*evening.open_flags, *items[:most]]
    for entry in sorted(shown, key=lambda entry: not entry.is_overdue(date)):
        if isinstance(entry, Flag):
            say_flag(evening, entry)
        else:
            overdue = tr("OVERDUE") + "  " if entry.is_overdue(date) else ""
            say((f"{entry.label}  ", "strong"), (overdue, "bad"), strings.shorten(entry.text, 200))
    if more := len(items) - len(items[:most]):
        say((tr("{count} more in the ledger: `e1tui flag --list`", count=more), "muted"))


def report(evening: Evening, rows: Row | Sequence[Row], as_json: bool) -> None:
    """Print the candidate, or the candidates, that a command has changed."""
    listed = [rows] if isinstance(rows, Row) else rows
    if as_json:
        values = [row_json(evening, row) for row in listed]
        emit(values[0] if isinstance(rows, Row) else values)
    else:
        for row in listed:
            say_row(evening, row)
