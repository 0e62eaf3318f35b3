"""Turn a candidate's hint into a flag, or dismiss it for good. `e1tui show KEY` has the evidence.

examples:
  e1tui hint 2609.15504 flag
  e1tui hint 2609.03430 dismiss --kind no-card
"""

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.describe import report
from e1tui.cli.options import open_evening
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.triage.hints.rules import KINDS

ARGUMENTS = (
    Argument("KEY"),
    Argument("ACTION", choices=("flag", "dismiss")),
    Argument("--kind K", "which hint (default: its first)", choices=KINDS),
)


def run(options: Options) -> int:
    evening = open_evening(options)
    row = evening.row(options.key)
    hint = next((each for each in evening.hints_of(row) if options.kind in (None, each.kind)), None)
    if hint is None:
        raise Failure(
            tr(
                "{key} has no {kind} hint" if options.kind else "{key} has no open hint",
                key=row.key,
                kind=options.kind,
            )
        )
    if options.action == "flag":
        evening.flag_hint(row.key, hint)
    else:
        evening.dismiss(hint)
    return report(evening, row, options.json)
