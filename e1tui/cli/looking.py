"""The commands that show an evening and change nothing."""

from __future__ import annotations

from dataclasses import asdict
from itertools import chain

from e1tui.cli.describe import (
    ROLE_COLOURS,
    flag_json,
    item_json,
    passage_json,
    row_json,
    rows_json,
    say_flag,
    say_open,
    say_row,
)
from e1tui.cli.options import knowledge_base, numbered_source, open_evening, warn_of_problems
from e1tui.cli.parser import Argument, Options, command
from e1tui.cli.printing import emit, say, tell, warn
from e1tui.errors import Failure
from e1tui.kb.notes.formats import note_text
from e1tui.messages import later, tr
from e1tui.patch import choosing
from e1tui.patch.additions import preview_of
from e1tui.patch.diff import in_sentence
from e1tui.text import ids
from e1tui.text.strings import padded
from e1tui.triage.evening import Evening
from e1tui.triage.increments.increment import Increment
from e1tui.triage.ranking.memory import unapplied_patches

_ITEMS_SHOWN = 8  # of a ledger, which may have hundreds
_FOLDS = {
    "undecided": later("left undecided on an earlier evening"),
    "muted": later("from muted feeds and sites"),
    "anchored": later("already anchored"),
    "off-topic": later("off topic"),
    "replaced": later("new versions of old papers"),
    "seen": later("dealt with on an earlier evening"),
    "dropped": later("dropped by their authors"),
}
# What the patch does with an entry. These pass through `tr` on their way to the terminal.
_ACTIONS = (later("added"), later("promoted"), later("revised"), later("kept"))


@command(Argument("--all", "also authors' rejects, and what was skipped earlier"))
def candidates(options: Options) -> None:
    """List tonight's queue in its order, with off-topic and anchored candidates last.

    examples:
      e1tui candidates --topic inference
      e1tui candidates --doc README.md --inbox digest.md --json
    """
    evening = open_evening(options)
    warn_of_problems(evening)
    left_out = () if options.all else ("seen", "dropped")
    rows = [row for row in evening.rows if row.fold not in left_out or evening.verdict(row)]
    if not evening.rows:
        warn(evening.why_empty)
    if options.json:
        emit(rows_json(evening, rows))
        return
    fold, width = None, min(24, max((len(row.key) for row in rows), default=0))
    for row in rows:
        if row.fold and row.fold != fold:
            fold = row.fold
            say("\n", (tr(_FOLDS[fold]), "muted"))
        say_row(evening, row, width)
    if hidden := len(evening.rows) - len(rows):
        rest = tr("{count} more, rejected or dealt with earlier: --all lists them", count=hidden)
        say("\n", (rest, "muted"))


@command(
    Argument("KEY"),
    Argument("--note [N]", "its Nth source (default: 1)", convert=int, const=1, exclusive=True),
    Argument("--section", "the section that it would go to", exclusive=True),
)
def show(options: Options) -> None:
    """Print all that is known of a candidate; or one of its source notes, or its section, whole.

    examples:
      e1tui show 2609.15504
      e1tui show 2609.15504 --note 2
      e1tui show 2609.15504 --section
    """
    evening = open_evening(options)
    increment = evening.increment(evening.row(options.key))
    section = increment.section
    if options.note is not None:
        path = numbered_source(increment, options.note).path
        text = note_text(evening.kb.root / path)
        tell(text.rstrip(), {"path": path, "text": text}, options.json)
    elif options.section:
        if section is None:
            raise Failure(tr("it has no section; choose one with `e1tui edit KEY --section S`"))
        text = "\n".join(evening.doc.lines[section.line - 1 : section.end])
        tell(text.rstrip(), {"path": evening.doc.path, "text": text}, options.json)
    elif options.json:
        emit(row_json(evening, increment.row) | _details_json(evening, increment))
    else:
        _say_evidence(evening, increment)


def _details_json(evening: Evening, increment: Increment) -> dict[str, object]:
    key, line, phrases = increment.row.key, None, []
    if increment.section is not None:
        line = "\n".join(choosing.editable(evening, key, whole_line=True))
        phrases = list(chain.from_iterable(choosing.phrases_of(evening, key)))
    return {
        "gist": increment.gist,
        "picks": list(map(passage_json, increment.picked)),
        "line": line,
        "phrases": phrases,
        "draft": [draft.model_dump(mode="json", exclude={"names"}) for draft in increment.drafts],
    }


def _margin(label: str) -> str:
    return f"  {padded(label, 9)} "


def _say_evidence(evening: Evening, increment: Increment) -> None:
    row, candidate = increment.row, increment.candidate
    say_row(evening, row)
    for link in ids.distinct_links((*map(ids.link, candidate.ids), *candidate.links)):
        say("  ", (link, "section"))
    for number, quote in enumerate(increment.key_points, 1):
        label = _margin(tr("point {number}", number=number))
        say((label, "muted"), "  " * quote.depth + quote.text)
    if increment.gist:
        say((_margin(tr("gist")), "muted"), increment.gist)
    if increment.comparison:
        say((_margin(tr("relation")), "muted"), increment.comparison)
    if increment.drafted:
        say((_margin(tr("drafted")), "warn"), ", ".join(map(tr, increment.drafted)))
    for number, doubt in enumerate(evening.doubts_of(row), 1):
        label = _margin(tr("doubt {number}", number=number))
        say((label, "warn"), doubt.text, (f"  {doubt.path}:{doubt.line}", "muted"))
    for number, source in enumerate(candidate.sources, 1):
        label = _margin(tr("source {number}", number=number))
        say((label, "muted"), f"{source.path}:{source.item.line}")
    for item in increment.ledger:
        say((_margin(item.label), "muted"), item.text)
    for hint in evening.hints_of(row):
        say((f"  {hint.kind}  ", "warn"), hint.message)
        for passage in hint.passages:
            say((f"    {passage.path}:{passage.line}  ", "muted"), passage.text)
    for outcome in preview_of(evening, increment):
        say(
            (f"  {outcome.section.heading}", "strong"),
            (f"  {tr(outcome.action)}", "muted"),
        )
        if outcome.old != outcome.new:
            runs = (
                in_sentence(outcome.old, outcome.new) if outcome.old else [(outcome.new, "added")]
            )
            say(
                "    ", *((text.replace("\n", "\n    "), ROLE_COLOURS[role]) for text, role in runs)
            )
    for cause in increment.why_no_entry:
        say((f"  {cause}", "warn"))
    for flag in increment.flags:
        say_flag(evening, flag)


@command()
def status(options: Options) -> None:
    """For each topic: tonight's progress, the open flags, and the patches that are not applied.

    examples:
      e1tui status
      e1tui status --topic inference --json
    """
    kb = knowledge_base(options)
    topics = list(kb.docs()) if options.topic is None and kb.docs() else [kb.topic(options.topic)]
    evenings = [open_evening(options, topic, defer_hints=True) for topic in topics]
    if not kb.doc:
        _warn_of_strays(evenings, set(kb.docs()))
    if options.json:
        emit([_json(evening) for evening in evenings])
        return
    for evening in evenings:
        if evening is not evenings[0]:
            say()
        _say(evening)


def _warn_of_strays(evenings: list[Evening], topics: set[str]) -> None:
    known = topics.union(evening.store.name for evening in evenings)
    for name in sorted(evenings[0].store.strays() - known):
        warn(
            tr(
                "the store has decisions for {name!r}, which has no living doc now. "
                "If that doc was renamed, give it its old name, export once, and rename it again: "
                "they will follow it",
                name=name,
            )
        )


def _patches(evening: Evening) -> list[dict[str, str]]:
    patches = unapplied_patches(evening.store, evening.state, evening.doc)
    return [{"date": str(date), "path": path} for date, path in patches]


def _json(evening: Evening) -> dict[str, object]:
    exported, version = evening.state.exported, evening.doc.version
    return asdict(evening.tally) | {
        "topic": evening.topic,
        "date": str(evening.date),
        "version": version.label if version else None,
        "brief": exported.brief if exported else None,
        "out_of_date": exported is not None and exported.actions != evening.state.actions,
        "flags": [flag_json(evening, flag) for flag in evening.open_flags],
        "ledger": [item_json(evening, item) for item in evening.open_items],
        "unapplied": _patches(evening),
    }


def _say(evening: Evening) -> None:
    tally, record, version = evening.tally, evening.state, evening.doc.version
    say((evening.topic, "strong"), f" · {version.label}" if version else "", f" · {evening.date}")
    counts = later(
        "{accepted} accepted, {adjacent} adjacent, {mentioned} mentioned, {skipped} skipped, "
        "{left} left"
    )
    say(tr(counts, **asdict(tally)) if evening.rows else evening.why_empty)
    if evening.doc.error:
        fault = tr("cannot read {path}: {reason}", path=evening.doc.path, reason=evening.doc.error)
        say((fault, "bad"))
    if record.exported:
        stale = "  " + tr("out of date") if record.exported.actions != record.actions else ""
        say((tr("brief") + "  ", "muted"), record.exported.brief, (stale, "warn"))
    for patch in _patches(evening):
        advice = "  " + tr("see `e1tui review`")
        say((tr("unapplied patch") + "  ", "warn"), patch["path"], (advice, "muted"))
    say_open(evening, _ITEMS_SHOWN)
