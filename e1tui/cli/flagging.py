"""The commands for flags, hints and doubts."""

from __future__ import annotations

from typing import Any, get_args

from e1tui.cli.describe import flag_json, report, say_flag, say_open
from e1tui.cli.options import open_evening
from e1tui.cli.parser import Argument, Options, command
from e1tui.cli.printing import emit, say
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.store.events import Ledger, Priority
from e1tui.triage.date_and_curator import parse_date
from e1tui.triage.hints.rules import KINDS


@command(
    Argument("[KEY]", "the candidate that it is about"),
    Argument("--text T", "what is doubtful; with --close, the resolution"),
    Argument("--action A", "what should be done about it"),
    Argument("--priority P", "default: P1", choices=get_args(Priority), convert=str.upper),
    Argument("--deadline DATE", "YYYY-MM-DD; empty for none"),
    Argument("--block", "hold its candidate out of the patch", default=None),
    Argument("--no-block", "let it in again", dest="block", action="store_false", default=None),
    Argument("--ledger L", "file it in the doc as D… or O…", choices=(*get_args(Ledger), "none")),
    Argument("--edit ID", "change the fields that are given", exclusive=True),
    Argument(
        "--close ID", "a flag, or an item of the doc's ledger; KEY answers it", exclusive=True
    ),
    Argument("--list", "all open flags", exclusive=True),
)
def flag(options: Options) -> None:
    """Raise a flag, on a candidate or on nothing; edit or close one; or list those that are open.

    A flag carries over to the topic's later evenings until it is closed.

    examples:
      e1tui flag 2609.15504 --text 'No FP32 speed is given' --action 'Measure it' --priority P0
      e1tui flag --text 'The savings come from one post' --deadline 2026-09-20
      e1tui flag --edit F3 --block --ledger dispute
      e1tui flag --close F3 --text 'The authors published the table'
      e1tui flag 2602.21548 --close O1
      e1tui flag --list
    """
    fields = _fields(options)
    if options.key and (options.edit or options.list):
        raise Failure(
            tr("KEY goes with a new flag or with --close; --edit takes the flag's own id")
        )
    if not (options.edit or options.close or options.list or "text" in fields):
        raise Failure(tr("a flag needs --text; --list shows the open ones"))
    if options.close and fields.keys() - {"text"}:
        raise Failure(tr("--close takes only --text, the resolution; change the rest with --edit"))
    evening = open_evening(options, defer_hints=True)
    if options.list:
        flags = evening.open_flags
    elif options.close:
        flags = [evening.close_flag(options.close, options.text or "", options.key)]
    elif options.edit:
        flags = [evening.edit_flag(options.edit, **fields)]
    else:
        flags = [evening.flag(options.key, **fields)]
    if options.json:
        values = [flag_json(evening, flag) for flag in flags]
        emit(values if options.list else values[0])
        return
    if options.list:
        say_open(evening)
    else:
        say_flag(evening, flags[0])
    if not flags:
        say(tr("{topic} has no open flag", topic=evening.topic))


def _fields(options: Options) -> dict[str, Any]:
    names = ("text", "action", "priority", "deadline", "ledger", "block")
    fields = {name: value for name in names if (value := getattr(options, name)) is not None}
    if (deadline := options.deadline) is not None:
        fields["deadline"] = parse_date(deadline, "--deadline") if deadline else None
    if options.ledger == "none":
        fields["ledger"] = None
    return fields


@command(
    Argument("KEY"),
    Argument("ACTION", choices=("flag", "dismiss")),
    Argument("--kind K", "which hint (default: its first)", choices=(*KINDS, "conflict")),
)
def hint(options: Options) -> None:
    """Turn a candidate's hint into a flag, or dismiss it for good. `e1tui show KEY` lists them.

    examples:
      e1tui hint 2609.15504 flag
      e1tui hint 2609.03430 dismiss --kind no-card
    """
    evening = open_evening(options)
    row = evening.row(options.key)
    hint = next((hint for hint in evening.hints_of(row) if options.kind in (None, hint.kind)), None)
    if hint is None:
        if options.kind:
            raise Failure(tr("{key} has no {kind} hint", key=row.key, kind=options.kind))
        raise Failure(tr("{key} has no open hint", key=row.key))
    if options.action == "flag":
        evening.flag_hint(row.key, hint)
    else:
        evening.dismiss(hint)
    report(evening, row, options.json)


@command(
    Argument("KEY"),
    Argument("ACTION", choices=("flag", "dismiss")),
    Argument("--number N", "which of its open doubts (default: 1)", convert=int),
    Argument("--priority P", "default: the source's, else P1", get_args(Priority), str.upper),
)
def doubt(options: Options) -> None:
    """Turn a doubt that a source raises into a flag, or dismiss it. `e1tui show KEY` numbers them.

    examples:
      e1tui doubt 2609.15504 flag
      e1tui doubt 2609.15504 flag --number 3 --priority P0
      e1tui doubt 2609.15504 dismiss --number 2
    """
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
    report(evening, row, options.json)
