"""List tonight's queue in its order, with off-topic and anchored candidates last.

examples:
  e1tui candidates --topic inference
  e1tui candidates --doc README.md --inbox digest.md --json
"""

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.describe import rows_json, say_row
from e1tui.cli.options import open_evening, warn_of_problems
from e1tui.cli.printing import emit, say, warn

_FOLDS = {
    "undecided": "left undecided on an earlier evening",
    "muted": "from muted feeds and sites",
    "anchored": "already anchored",
    "off-topic": "off topic",
    "seen": "dealt with on an earlier evening",
    "dropped": "dropped by their authors",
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
            say("\n", (_FOLDS[fold], "dim"))
        say_row(evening, row, width)
    if hidden := len(evening.rows) - len(rows):
        say("\n", (f"{hidden} more, rejected or dealt with earlier: --all lists them", "dim"))
    return 0
