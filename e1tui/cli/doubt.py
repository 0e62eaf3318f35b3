"""Turn a doubt that a source raises into a flag, or dismiss it. `e1tui show KEY` numbers them.

examples:
  e1tui doubt 2609.15504 flag
  e1tui doubt 2609.15504 flag --number 3 --priority P0
  e1tui doubt 2609.15504 dismiss --number 2
"""

from typing import get_args

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.describe import report
from e1tui.cli.options import open_evening
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.store.events import Priority

ARGUMENTS = (
    Argument("KEY"),
    Argument("ACTION", choices=("flag", "dismiss")),
    Argument("--number N", "which of its open doubts (default: 1)", convert=int),
    Argument("--priority P", "default: the source's, else P1", "", get_args(Priority), str.upper),
)


def run(options: Options) -> int:
    evening = open_evening(options)
    row = evening.row(options.key)
    doubts, number = evening.doubts_of(row), 1 if options.number is None else options.number
    if not 1 <= number <= len(doubts):
        raise Failure(
            tr("there is no open doubt {number}; it has {count}", number=number, count=len(doubts))
        )
    doubt = doubts[number - 1]
    if options.action == "flag":
        evening.flag_doubt(row.key, doubt._replace(priority=options.priority or doubt.priority))
    else:
        evening.dismiss_doubt(row.key, doubt)
    return report(evening, row, options.json)
