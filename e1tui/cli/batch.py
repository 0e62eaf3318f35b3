"""The command that carries out several others as one step."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from e1tui.cli.options import open_evening, text_of_file
from e1tui.cli.parser import Argument, Options, command, parse
from e1tui.cli.printing import emit, say
from e1tui.errors import Failure
from e1tui.messages import tr

# These change nothing but the store, so a failure can take them back.
_ACTIONS = ("decide", "edit", "pick", "add", "bundle", "split", "flag", "hint", "doubt", "remark")
_ALLOWED = (*_ACTIONS, "mute", "candidates", "show")
_OF_THE_EVENING = ("kb", "doc", "inbox", "topic", "date", "since", "curator")


@command(
    Argument("FILE", "- for the standard input"),
    Argument("--dry-run", "show what would happen, and change nothing"),
)
def batch(options: Options) -> None:
    """Carry out a JSON list of commands, all or none, as one step for `undo`.

    Each command is a list of its arguments, such as ["decide", "2610.00011", "accept"], and sees
    what those before it did. Commands that write files, such as `export`, go after the batch. With
    --json, the result is a list of each command's own value.

    examples:
      e1tui batch tonight.json --dry-run
      echo '[["decide", "2510.09665", "accept"], ["decide", "--rest", "skip"]]' | e1tui batch -
    """
    listed = _read(options.file)
    steps = []
    for number, words in enumerate(listed, 1):
        with _naming(number, words):
            steps.append(_parsed(words, options))
    evening = open_evening(options)
    if options.dry_run or not steps:
        evening.store.rehearse()
    outputs = []
    with evening.acting(), evening.journal.one_step():
        for number, (words, step) in enumerate(zip(listed, steps, strict=True), 1):
            step.evening, step.json = evening, options.json
            with _naming(number, words), redirect_stdout(io.StringIO()) as output:
                step.run(step)
            outputs.append(output.getvalue())
    if options.json:
        emit([json.loads(text) for text in outputs])
        return
    for line in "".join(outputs).splitlines():
        say(line)
    if options.dry_run:
        say((tr("This was a dry run: nothing was changed."), "warn"))


def _read(name: str) -> list[object]:
    text, name = text_of_file(name)
    try:
        listed = json.loads(text)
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


def _parsed(words: object, common: Options) -> Options:
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise Failure(tr('a command must be a list of strings, such as ["remark", "A quiet day"]'))
    step = parse(words)
    if step.run.__name__ not in _ALLOWED:
        raise Failure(tr("a batch takes only these commands: {names}", names=", ".join(_ALLOWED)))
    for name in _OF_THE_EVENING:
        if getattr(step, name) not in (None, [], getattr(common, name)):
            raise Failure(
                tr("a batch is one curator's evening, so give --{name} to `e1tui batch`", name=name)
            )
    return step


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
