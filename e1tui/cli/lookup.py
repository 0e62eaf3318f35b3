"""The command that gives the status of ids and names. It imports as little as it can."""

from __future__ import annotations

import os
import sys
from bisect import bisect_right
from itertools import accumulate

from e1tui.app.answers import QUOTE, rows_of
from e1tui.cli.parser import Argument, Options, command
from e1tui.cli.printing import emit, say, warn
from e1tui.errors import Failure
from e1tui.index.lookup import in_parts, look_up
from e1tui.index.lookup.by_id import Answer, has_entry
from e1tui.kb.files import decode, read_text
from e1tui.kb.location import locate
from e1tui.messages import tr
from e1tui.store.history import add_decisions
from e1tui.text.strings import safe, width

_HITS, _LISTED, _CLAUSE_LINES = 3, 5, 3


@command(
    Argument("[QUERY...]", 'an id or a name; "-" reads one query a line', dest="queries"),
    Argument(
        "--in FILE...", 'answer for each id and entry name in a text; "-" is stdin', dest="texts"
    ),
)
def lookup(options: Options) -> int:
    """Is this paper anchored, and where?

    For each id (in any spelling) or name: its status in every living doc, with the section and the
    clause; its card; the notes that mention it; and what was decided about it. The exit status is 1
    if a query is neither anchored nor provisional in any doc asked.

    examples:
      e1tui lookup arXiv:2609.13285
      e1tui lookup LMCache "Random Attention" --topic inference
      e1tui lookup - --json < ids.txt
      e1tui lookup --in digest.md
      e1tui lookup --doc README.md https://arxiv.org/pdf/2211.17192v2
    """
    if not options.queries and not options.texts:
        raise Failure(tr("QUERY or --in is required. See `e1tui lookup --help`"))
    text = "\n".join(_piped() if path == "-" else read_text(path) for path in options.texts)
    queries = _queries(options.queries)
    location = locate(options.kb, options.doc, options.inbox, options.online)
    answers = look_up(location, queries, options.topic, warn, text, announce=warn)
    parts = in_parts(answers)
    inner = [part for answer in answers for part in answer.get("parts", ())]
    add_decisions(location.root, answers + inner, warn, options.topic)
    if options.json:
        emit(answers)
    else:
        _show(parts)
    if options.texts and not answers:
        warn(tr("the text holds no id, no link and no name of an entry"))
        return 1
    return 0 if all(any(map(has_entry, answer["docs"])) for answer in parts) else 1


def _piped() -> str:
    return decode(sys.stdin.buffer.read() if sys.stdin else b"", tr("the standard input"))[0]


def _queries(given: list[str]) -> list[str]:
    queries = []
    for query in given:
        if query == "-":
            queries += [line.strip() for line in _piped().splitlines() if line.strip()]
        elif query.strip():
            queries.append(query)
        else:
            raise Failure(tr("a query is empty; give an id or a name"))
    return queries


def _show(answers: list[Answer]) -> None:
    """Print the answers. Only a terminal has long clauses wrapped and cut."""
    columns = os.get_terminal_size().columns if sys.stdout.isatty() else None
    plain = []  # a script may ask for thousands at once, so they are printed together
    for margin, parts in rows_of(answers, _HITS, _LISTED):
        if columns is None:
            plain.append(margin + "".join([text for text, _ in parts]) + "\n")
        elif QUOTE in parts:
            for line in _wrap(parts[1][0], max(columns - len(margin), 20) - 2, _CLAUSE_LINES):
                say(margin, QUOTE, line)
        else:
            say((margin, "muted"), *parts)
    print(safe("".join(plain)), end="")


def _wrap(text: str, room: int, most: int) -> list[str]:
    """`text` in at most so many lines of `room` cells."""
    lines: list[str] = []
    while len(lines) < most and (end := _fitting(text, room - 1)) < len(text):
        blank = text.rfind(" ", 0, end + 1)
        end = blank if blank > max(end - 20, 0) else end
        lines.append(text[:end] + ("…" if len(lines) == most - 1 else ""))
        text = text[end:].lstrip()
    return [*lines, text][:most] if text else lines


def _fitting(text: str, room: int) -> int:
    """How many characters fit in so many cells."""
    return bisect_right(list(accumulate(map(width, text[: 2 * room]))), room)
