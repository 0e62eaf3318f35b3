"""Raise a flag, on a candidate or on nothing; edit or close one; or list those that are open.

A flag carries over to the topic's later evenings until it is closed.

examples:
  e1tui flag 2609.15504 --text 'No FP32 speed is given' --action 'Measure it' --priority P0
  e1tui flag --text 'The savings come from one post' --deadline 2026-09-20
  e1tui flag --edit F3 --block --ledger dispute
  e1tui flag --close F3 --text 'The authors published the table'
  e1tui flag --list
"""

from typing import Any, get_args

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.describe import flag_json, say_flag
from e1tui.cli.options import open_evening
from e1tui.cli.printing import emit, say
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.store.events import Ledger, Priority
from e1tui.triage.date_and_curator import parse_date

ARGUMENTS = (
    Argument("[KEY]", "the candidate that it is about"),
    Argument("--text T", "what is doubtful; with --close, the resolution"),
    Argument("--action A", "what should be done about it"),
    Argument("--priority P", "default: P1", choices=get_args(Priority), convert=str.upper),
    Argument("--deadline DATE", "YYYY-MM-DD; empty for none"),
    Argument("--block", "hold its candidate out of the patch", implied="yes"),
    Argument("--no-block", "let it in again", field="block", implied="no"),
    Argument("--ledger L", "file it in the doc as D… or O…", choices=(*get_args(Ledger), "none")),
    Argument("--edit ID", "change the fields that are given", exclusive=True),
    Argument("--close ID", exclusive=True),
    Argument("--list", "all open flags", exclusive=True),
)


def run(options: Options) -> int:
    fields = _fields(options)
    if options.key and (options.edit or options.close or options.list):
        raise Failure(
            tr("KEY goes only with a new flag; --edit and --close take the flag's own id")
        )
    if not (options.edit or options.close or options.list or "text" in fields):
        raise Failure(tr("a flag needs --text; --list shows the open ones"))
    if options.close and fields.keys() - {"text"}:
        raise Failure(tr("--close takes only --text, the resolution; change the rest with --edit"))
    evening = open_evening(options, defer_hints=True)
    if options.list:
        flags = evening.open_flags
    elif options.close:
        flags = [evening.close_flag(options.close, options.text or "")]
    elif options.edit:
        flags = [evening.edit_flag(options.edit, **fields)]
    else:
        flags = [evening.flag(options.key, **fields)]
    if options.json:
        told = [flag_json(evening, flag) for flag in flags]
        emit(told if options.list else told[0])
        return 0
    for flag in flags:
        say_flag(evening, flag)
    if not flags:
        say(tr("{topic} has no open flag", topic=evening.topic))
    return 0


def _fields(options: Options) -> dict[str, Any]:
    names = ("text", "action", "priority", "deadline", "ledger")
    fields = {name: value for name in names if (value := getattr(options, name)) is not None}
    if "deadline" in fields:
        fields["deadline"] = (
            parse_date(options.deadline, "--deadline") if options.deadline else None
        )
    if options.block:
        fields["block"] = options.block == "yes"
    if options.ledger == "none":
        fields["ledger"] = None
    return fields
