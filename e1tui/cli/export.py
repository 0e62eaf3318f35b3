"""Write the brief and the patch to inbox/<curator>/; with --doc, beside the doc.

The living doc is not touched: `e1tui apply`, `git apply` or `patch -p1` does that.

examples:
  e1tui export --topic inference
  e1tui export --bump --template relay
  e1tui export --format html --out ~/public
"""

from pathlib import Path
from typing import get_args

from e1tui.brief.export import Format, export, obstacle
from e1tui.brief.model import schema
from e1tui.cli.arguments import Argument, Options
from e1tui.cli.options import open_evening, warn_of_problems
from e1tui.cli.printing import emit, say, warn
from e1tui.messages import tr
from e1tui.patch.waiting import obstacles_of

ARGUMENTS = (
    Argument("--out DIR", "another folder for both files", convert=Path),
    Argument("--force", "overwrite a brief that was edited by hand"),
    Argument("--format F", "of the brief (default: md)", choices=get_args(Format)),
    Argument("--template NAME", "standard, relay, or a file's path from the root"),
    Argument("--bump", "also raise the doc's version, and add to its change log"),
    Argument("--schema", "only print the JSON Schema of --format json"),
)


def run(options: Options) -> int:
    if options.schema:
        emit(schema())
        return 0
    evening = open_evening(options)
    form: Format = options.format or "md"
    written = export(evening, options.out, options.force, form, options.template, options.bump)
    warn_of_problems(evening)
    if written.patch and (cause := obstacle(evening)):
        warn(cause)
    tally = evening.tally
    least, most = tally.target
    if not least <= tally.increments <= most:
        warn(
            tr(
                "the target is {least}-{most} increments, and the brief has {count}",
                least=least,
                most=most,
                count=tally.increments,
            )
        )
    for cause in obstacles_of(evening):
        warn(cause)
    if options.json:
        emit({"brief": written.brief, "patch": written.patch})
    else:
        patch = written.patch or tr("none: the doc has nothing to gain")
        say((tr("brief") + "  ", "dim"), written.brief)
        say((tr("patch") + "  ", "dim"), patch)
    return 0
