"""List tonight's queue in its order, with off-topic and anchored candidates last.

examples:
  e1tui candidates --topic inference
  e1tui candidates --doc README.md --inbox digest.md --json
"""

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.describe import rows_json, say_row
from e1tui.cli.options import open_evening, warn_of_problems
from e1tui.cli.printing import emit, say, warn
from e1tui.messages import later, tr

_FOLDS = {
    "undecided": later("left undecided on an earlier evening"),
    "muted": later("from muted feeds and sites"),
    "anchored": later("already anchored"),
    "off-topic": later("off topic"),
    "seen": later("dealt with on an earlier evening"),
    "dropped": later("dropped by their authors"),
}
ARGUMENTS = (Argument("--all", "also authors' rejects, and what was skipped earlier"),)


def run(options: Options) -> int:
    evening = open_evening(options)
    warn_of_problems(evening)
    rows = [
        row
        for row in evening.rows
        if options.all or row.fold not in ("seen", "dropped") or evening.verdict(row)
    ]
    if not evening.rows:
        warn(evening.why_empty)
    if options.json:
        emit(rows_json(evening, rows))
        return 0
    fold, width = None, min(24, max((len(row.key) for row in rows), default=0))
    for row in rows:
        if row.fold and row.fold != fold:
            fold = row.fold
            say("\n", (tr(_FOLDS[fold]), "dim"))
        say_row(evening, row, width)
    if hidden := len(evening.rows) - len(rows):
        rest = tr("{count} more, rejected or dealt with earlier: --all lists them", count=hidden)
        say("\n", (rest, "dim"))
    return 0
