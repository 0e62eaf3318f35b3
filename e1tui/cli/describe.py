"""Candidates and flags as the commands print them, for people and as JSON."""

from collections.abc import Sequence
from typing import Any

from e1tui.cli.printing import emit, padded, say
from e1tui.messages import later, tr
from e1tui.patch.additions import preview_of
from e1tui.store.events import INCREMENTS, Flag
from e1tui.text import strings
from e1tui.triage.evening import Evening
from e1tui.triage.hints.independence import times_reported
from e1tui.triage.increments.increment import stated_by
from e1tui.triage.ranking.row import Row

_STATUSES = {
    "absent": (later("new"), "green"),
    "provisional": (later("provisional"), "yellow"),
    "mentioned": (later("mentioned"), "cyan"),
    "anchored": (later("anchored"), "blue"),
    "unknown": (later("unknown"), "red"),
}
_VERDICTS = (later("accept"), later("adjacent"), later("mention"), later("skip"))


def rows_json(evening: Evening, rows: Sequence[Row]) -> list[dict[str, Any]]:
    """Drafting an entry is slow, so those of undecided rows are kept until the files change or
    the curator acts: a chosen section teaches the suggestions, which say where an entry goes."""
    undecided = [row for row in rows if row.key not in evening.state.decisions]
    drafted = evening.scanner.index.cached(
        f"entries {evening.topic}",
        f"{evening.scan.stamp} {evening.state.actions} {len(rows)}",
        lambda: {row.key: _entry_json(evening, row) for row in undecided},
    )
    kept = {row.key: drafted.get(row.key) for row in undecided}
    return [row_json(evening, row, kept.get(row.key)) for row in rows]


def row_json(evening: Evening, row: Row, entry: dict[str, Any] | None = None) -> dict[str, Any]:
    candidate, verdict, twin = row.candidate, evening.verdict(row), evening.duplicate_of(row)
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
        "section": {"heading": chosen.heading, "line": chosen.line} if chosen else None,
        "sections": [{"heading": s.heading, "line": s.line} for s in evening.suggestions(row)],
        **(entry or _entry_json(evening, row)),
        "flags": [flag_json(evening, flag) for flag in evening.flags_of(row)],
        "hints": [
            {
                "kind": hint.kind,
                "text": hint.text,
                "passages": [
                    {"path": p.path, "line": p.line, "text": p.text} for p in hint.passages
                ],
            }
            for hint in evening.hints_of(row)
        ],
        "points": list(evening.increment(row).points),
        "doubts": [
            {**doubt._asdict(), "priority": doubt.priority or None}
            for doubt in evening.doubts_of(row)
        ],
        "reasons": list(row.rank.reasons),
        "duplicate_of": twin.key if twin else None,
        "memory": row.memory.text if row.memory else None,
    }


def _entry_json(evening: Evening, row: Row) -> dict[str, Any]:
    outcomes = () if evening.doc.error else preview_of(evening, evening.increment(row))
    return {
        "entry": "\n".join(outcome.entry for outcome in outcomes) or None,
        "entry_is_guess": any(outcome.is_guess for outcome in outcomes),
        "chain": next((outcome.chain for outcome in outcomes if outcome.chain), None),
    }


def flag_json(evening: Evening, flag: Flag) -> dict[str, Any]:
    told = flag.model_dump(mode="json", exclude={"aliases", "hint", "inherited", "earlier"})
    return told | {"overdue": flag.is_overdue(evening.date)}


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
        row.memory.text if row.memory else "",
    ]
    more = " · ".join(filter(None, notes))
    say(
        (row.key.ljust(width), "dim"),
        "  ",
        (_in_column(status, [word for word, _ in _STATUSES.values()] if width else ()), colour),
        "  ",
        (_in_column(verdict or "-", _VERDICTS if width else ()), "bold"),
        "  ",
        shape.title or row.candidate.title,
        (f"  {more}" if more else "", "dim"),
    )


def _in_column(word: str, words: Sequence[str]) -> str:
    """A word in the interface's language, as wide as the widest of its column."""
    return padded(tr(word), max((strings.width(tr(each)) for each in words), default=0))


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
        (flag.id, "bold"),
        (f"  {flag.priority}  ", "red" if flag.priority == "P0" else "yellow"),
        (tr("OVERDUE") + "  " if flag.is_overdue(evening.date) else "", "red"),
        flag.text,
        (f"  {more}" if more else "", "dim"),
    )
    for label, text in ((tr("about: "), flag.title), (tr("action: "), flag.action)):
        if text:
            say((f"    {label}", "dim"), text)


def report(evening: Evening, rows: Row | Sequence[Row], as_json: bool) -> int:
    """Print the candidate, or the candidates, that a command has changed."""
    if as_json:
        emit(
            row_json(evening, rows)
            if isinstance(rows, Row)
            else [row_json(evening, r) for r in rows]
        )
    else:
        for row in [rows] if isinstance(rows, Row) else rows:
            say_row(evening, row)
    return 0
