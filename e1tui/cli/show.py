"""Print all that is known of a candidate; or one of its source notes, or its section, whole.

examples:
  e1tui show 2609.15504
  e1tui show 2609.15504 --note 2
  e1tui show 2609.15504 --section
"""

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.describe import row_json, say_flag, say_row
from e1tui.cli.options import open_evening
from e1tui.cli.printing import emit, padded, say, tell
from e1tui.errors import Failure
from e1tui.kb.notes.loading import note_text
from e1tui.messages import later, tr
from e1tui.patch import choosing
from e1tui.patch.additions import preview_of
from e1tui.patch.words import STYLES, in_sentence
from e1tui.text import ids
from e1tui.triage.evening import Evening
from e1tui.triage.increments.increment import Increment

_ACTIONS = {
    "added": later("added"),
    "promoted": later("promoted"),
    "revised": later("revised"),
    "kept": later("kept"),
}
ARGUMENTS = (
    Argument("KEY"),
    Argument("--note [N]", "its Nth source (default: 1)", convert=int, implied=1, exclusive=True),
    Argument("--section", "the section that it would go to", exclusive=True),
)


def run(options: Options) -> int:
    evening = open_evening(options)
    increment = evening.increment(evening.row(options.key))
    sources, section = increment.candidate.sources, increment.section
    if options.note is not None:
        if not 1 <= options.note <= len(sources):
            raise Failure(
                tr(
                    "there is no source {number}; it has {count}",
                    number=options.note,
                    count=len(sources),
                )
            )
        path = sources[options.note - 1].path
        text = note_text(evening.kb.root / path)
    elif options.section:
        if section is None:
            raise Failure(tr("it has no section; choose one with `e1tui edit KEY --section S`"))
        path, text = evening.doc.path, "\n".join(evening.doc.lines[section.line - 1 : section.end])
    elif options.json:
        picks = [{"text": q.text, "path": q.path, "line": q.line} for q in increment.picked]
        more = {"gist": increment.gist, "picks": picks, **_line_json(evening, increment)}
        emit(row_json(evening, increment.row) | more)
        return 0
    else:
        _say_evidence(evening, increment)
        return 0
    tell(text.rstrip(), {"path": path, "text": text}, options.json)
    return 0


def _line_json(evening: Evening, increment: Increment) -> dict[str, object]:
    if increment.section is None:
        return {"line": None, "phrases": []}
    key = increment.row.key
    return {
        "line": "\n".join(choosing.editable(evening, key, whole_line=True)),
        "phrases": [phrase for offers in choosing.phrases_of(evening, key) for phrase in offers],
    }


def _margin(label: str) -> str:
    return f"  {padded(label, 9)} "


def _say_evidence(evening: Evening, increment: Increment) -> None:
    row, candidate = increment.row, increment.candidate
    say_row(evening, row)
    for link in ids.distinct_links((*map(ids.link, candidate.ids), *candidate.links)):
        say("  ", (link, "cyan"))
    for number, quote in enumerate(increment.key_points, 1):
        label = _margin(tr("point {number}", number=number))
        say((label, "dim"), "  " * quote.depth + quote.text)
    if increment.gist:
        say((_margin(tr("gist")), "dim"), increment.gist)
    for number, doubt in enumerate(evening.doubts_of(row), 1):
        label = _margin(tr("doubt {number}", number=number))
        say((label, "yellow"), doubt.text, (f"  {doubt.path}:{doubt.line}", "dim"))
    for number, source in enumerate(candidate.sources, 1):
        label = _margin(tr("source {number}", number=number))
        say((label, "dim"), f"{source.path}:{source.item.line}")
    for hint in evening.hints_of(row):
        say((f"  {hint.kind}  ", "yellow"), hint.message)
        for passage in hint.passages:
            say((f"    {passage.path}:{passage.line}  ", "dim"), passage.text)
    for outcome in preview_of(evening, increment):
        say((f"  {outcome.section.heading}", "bold"), (f"  {tr(_ACTIONS[outcome.action])}", "dim"))
        if outcome.old != outcome.new:
            runs = (
                in_sentence(outcome.old, outcome.new) if outcome.old else [(outcome.new, "added")]
            )
            say("    ", *((text.replace("\n", "\n    "), STYLES[role]) for text, role in runs))
    for cause in increment.why_no_entry:
        say((f"  {cause}", "yellow"))
    for flag in increment.flags:
        say_flag(evening, flag)
