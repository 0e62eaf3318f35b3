"""Set your own assessment of the evening, which the brief gives as 自评. An empty text removes it.

examples:
  e1tui remark 'The benchmark figures are a version old.'
"""

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.options import open_evening
from e1tui.cli.printing import tell
from e1tui.messages import tr

ARGUMENTS = (Argument("TEXT"),)


def run(options: Options) -> int:
    evening = open_evening(options, defer_hints=True)
    evening.remark(options.text)
    remark = evening.state.remark
    tell(tr("Saved for the brief" if remark else "Removed"), {"remark": remark}, options.json)
    return 0
