"""Carry out a JSON list of commands, all or none, as one step for `undo`.

Each command is a list of its arguments, such as ["decide", "2610.00011", "accept"], and sees what
those before it did. Commands that write files, such as `export`, go after the batch. With --json,
the result is a list of each command's own value.

examples:
  e1tui batch tonight.json --dry-run
  echo '[["decide", "2510.09665", "accept"], ["decide", "--rest", "skip"]]' | e1tui batch -
"""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from e1tui import limits
from e1tui.cli.arguments import Argument, Options
from e1tui.cli.options import open_evening
from e1tui.cli.parser import parse
from e1tui.cli.printing import emit, say
from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.messages import tr

ARGUMENTS = (
    Argument("FILE", "- for the standard input"),
    Argument("--dry-run", "show what would happen, and change nothing"),
)

# These change nothing but the store, so a failure can take them back.
_ACTIONS = ("decide", "edit", "pick", "add", "bundle", "split", "flag", "hint", "doubt", "remark")
_ALLOWED = (*_ACTIONS, "mute", "candidates", "show")
_OF_THE_EVENING = ("kb", "doc", "inbox", "topic", "date", "since", "curator")


def run(options: Options) -> int:
    listed = _read(options.file)
    commands = []
    for number, words in enumerate(listed, 1):
        with _naming(number, words):
            commands.append(_parsed(words, options))
    evening = open_evening(options)
    if options.dry_run or not commands:
        evening.store.rehearse()
    said = []
    with evening.acting(), evening.journal.one_step():
        for number, (words, command) in enumerate(zip(listed, commands, strict=True), 1):
            command.evening, command.json = evening, options.json
            with _naming(number, words), redirect_stdout(io.StringIO()) as output:
                command.run(command)
            said.append(output.getvalue())
    if options.json:
        emit([json.loads(text) for text in said])
        return 0
    for line in "".join(said).splitlines():
        say(line)
    if options.dry_run:
        say((tr("This was a dry run: nothing was changed."), "yellow"))
    return 0


def _read(name: str) -> list[object]:
    if name == "-":
        name, data = tr("the standard input"), sys.stdin.buffer.read(limits.DOC_BYTES)
    else:
        data = files.read_bytes(name, limits.DOC_BYTES)
    try:
        listed = json.loads(files.decode(data, name)[0])
    except (ValueError, RecursionError) as error:
        raise Failure(tr("{name} is not JSON: {error}", name=name, error=error)) from error
    if not isinstance(listed, list):
        raise Failure(
            tr(
                '{name} must hold a list of commands, such as [["remark", "A quiet day"]]',
                name=name,
            )
        )
    return listed


def _parsed(words: object, batch: Options) -> Options:
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise Failure(tr('a command must be a list of strings, such as ["remark", "A quiet day"]'))
    command = parse(words)
    if command.run.__module__.removeprefix("e1tui.cli.") not in _ALLOWED:
        raise Failure(tr("a batch takes only these commands: {names}", names=", ".join(_ALLOWED)))
    for name in _OF_THE_EVENING:
        if getattr(command, name) not in (None, [], getattr(batch, name)):
            raise Failure(
                tr("a batch is one curator's evening, so give --{name} to `e1tui batch`", name=name)
            )
    return command


@contextmanager
def _naming(number: int, words: object) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        shown = json.dumps(words, ensure_ascii=False)
        raise Failure(
            tr(
                "command {number}, {command}, failed, so nothing was changed: {failure}",
                number=number,
                command=shown,
                failure=failure,
            )
        ) from failure
