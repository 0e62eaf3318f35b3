"""For each topic: tonight's progress, the open flags, and the patches that are not applied.

examples:
  e1tui status
  e1tui status --topic inference --json
"""

from dataclasses import asdict

from e1tui.cli.arguments import Options
from e1tui.cli.describe import flag_json, say_flag
from e1tui.cli.options import knowledge_base, open_evening
from e1tui.cli.printing import emit, say, warn
from e1tui.messages import tr
from e1tui.triage.evening import Evening
from e1tui.triage.ranking.memory import unapplied_patches


def run(options: Options) -> int:
    kb = knowledge_base(options)
    topics = list(kb.docs()) if options.topic is None and kb.docs() else [kb.topic(options.topic)]
    evenings = [open_evening(options, topic, defer_hints=True) for topic in topics]
    if not kb.doc:
        _warn_of_strays(evenings, set(kb.docs()))
    if options.json:
        emit([_json(evening) for evening in evenings])
        return 0
    for evening in evenings:
        if evening is not evenings[0]:
            say()
        _say(evening)
    return 0


def _warn_of_strays(evenings: list[Evening], topics: set[str]) -> None:
    found = topics.union(evening.store.name for evening in evenings)
    for name in sorted(evenings[0].store.strays() - found):
        warn(
            tr(
                "the store has decisions for {name!r}, which has no living doc now. "
                "If that doc was renamed, give it its old name, export once, and rename it again: "
                "they will follow it",
                name=name,
            )
        )


def _patches(evening: Evening) -> list[dict[str, str]]:
    found = unapplied_patches(evening.store, evening.state, evening.doc)
    return [{"date": str(date), "path": path} for date, path in found]


def _json(evening: Evening) -> dict[str, object]:
    exported, version = evening.state.exported, evening.doc.version
    return asdict(evening.tally) | {
        "topic": evening.topic,
        "date": str(evening.date),
        "version": version.label if version else None,
        "brief": exported.brief if exported else None,
        "out_of_date": exported is not None and exported.actions != evening.state.actions,
        "flags": [flag_json(evening, flag) for flag in evening.open_flags],
        "unapplied": _patches(evening),
    }


def _say(evening: Evening) -> None:
    tally, record, version = evening.tally, evening.state, evening.doc.version
    say((evening.topic, "bold"), f" · {version.label}" if version else "", f" · {evening.date}")
    say(
        tr(
            "{accepted} accepted, {adjacent} adjacent, {mentioned} mentioned, {skipped} skipped, "
            "{left} left",
            **asdict(tally),
        )
        if evening.rows
        else evening.why_empty
    )
    if evening.doc.error:
        fault = tr("cannot read {path}: {reason}", path=evening.doc.path, reason=evening.doc.error)
        say((fault, "red"))
    if record.exported:
        stale = "  " + tr("out of date") if record.exported.actions != record.actions else ""
        say((tr("brief") + "  ", "dim"), record.exported.brief, (stale, "yellow"))
    for patch in _patches(evening):
        advice = "  " + tr("see `e1tui review`")
        say((tr("unapplied patch") + "  ", "yellow"), patch["path"], (advice, "dim"))
    for flag in evening.open_flags:
        say_flag(evening, flag)
