"""Give a candidate its verdict. KEY is its key, any spelling of its id, or its title.

accept    a numbered increment, and a new entry in the doc
adjacent  the same, marked as relevant but not core
mention   a row of the brief's id table only
skip      nothing; it stays away until it has a new source
clear     no verdict

Several keys, or --rest, are one step for `undo`.

examples:
  e1tui decide arXiv:2510.09665 accept --section '§1.(3)'
  e1tui decide 2609.04490 adjacent
  e1tui decide --rest skip
"""

from typing import get_args

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.describe import report
from e1tui.cli.options import open_evening
from e1tui.cli.printing import warn
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.store.events import INCREMENTS, Verdict

ARGUMENTS = (
    Argument("[KEY...]", field="keys"),
    Argument("VERDICT", choices=(*get_args(Verdict), "clear")),
    Argument("--section S", "§1.(3), a heading's text, or L41 (default: first suggested)"),
    Argument("--provisional", "accept it as a provisional entry"),
    Argument("--rest", "instead of keys: all that are undecided and not folded"),
)


def run(options: Options) -> int:
    if bool(options.keys) == options.rest:
        raise Failure(tr("give a candidate's KEY before the verdict, or else --rest"))
    evening = open_evening(options)
    rest = (row.key for row in evening.rows if not row.fold and not evening.verdict(row))
    keys = list(dict.fromkeys(evening.row(key).key for key in options.keys or rest))
    verdict = None if options.verdict == "clear" else options.verdict
    section = evening.doc.section(options.section) if options.section is not None else None
    if keys:
        evening.decide(keys, verdict, section, options.provisional)
    if section and verdict in INCREMENTS and not section.target:
        warn(
            tr(
                "{heading!r} is no section for entries: there it may count only as mentioned",
                heading=section.heading,
            )
        )
    rows = [evening.row(key) for key in keys]
    for row in rows if verdict in INCREMENTS else ():
        for cause in evening.increment(row).why_no_entry:
            warn(cause)
    if evening.doc_keeps([row.candidate for row in rows]):
        warn(tr("the patch was applied, so the doc keeps the entry"))
    return report(evening, rows[0] if len(options.keys) == 1 else rows, options.json)
