"""Take a line of a candidate's note as a key point, its title, its gist or a flag.

`e1tui show KEY` numbers the sources and the points.

examples:
  e1tui pick 2609.15504 --line 18
  e1tui pick 2609.15504 --line 14 --as title
  e1tui pick 2609.15504 --note 2 --line 7 --as flag
  e1tui pick 2609.15504 --drop 3
  e1tui pick 2609.15504 --up 2
"""

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.describe import report
from e1tui.cli.options import open_evening
from e1tui.errors import Failure
from e1tui.kb.notes.lines import lines_of
from e1tui.messages import tr
from e1tui.triage.evening import Evening
from e1tui.triage.increments import key_points
from e1tui.triage.increments.increment import Increment

ARGUMENTS = (
    Argument("KEY"),
    Argument("--line L", "the line's number in the note", convert=int, exclusive=True),
    Argument("--note N", "which of its sources (default: 1)", convert=int),
    Argument("--as USE", "default: point", "use", ("point", "title", "gist", "flag")),
    Argument("--drop N", "drop its Nth point", convert=int, exclusive=True),
    Argument("--up N", "move its Nth point up", convert=int, exclusive=True),
    Argument("--down N", "move its Nth point down", convert=int, exclusive=True),
)


def run(options: Options) -> int:
    evening = open_evening(options)
    increment = evening.increment(evening.row(options.key))
    key, points = increment.row.key, increment.key_points
    if options.line is not None:
        _take(evening, increment, options)
    elif options.drop is not None:
        evening.pick(key, "points", key_points.without(points, options.drop - 1))
    elif options.up is not None:
        evening.pick(key, "points", key_points.with_moved(points, options.up - 1, -1)[0])
    elif options.down is not None:
        evening.pick(key, "points", key_points.with_moved(points, options.down - 1, 1)[0])
    else:
        raise Failure(tr("give --line, --drop, --up or --down"))
    return report(evening, evening.row(key), options.json)


def _take(evening: Evening, increment: Increment, options: Options) -> None:
    key, sources = increment.row.key, increment.candidate.sources
    number = 1 if options.note is None else options.note
    if not 1 <= number <= len(sources):
        raise Failure(
            tr("there is no source {number}; it has {count}", number=number, count=len(sources))
        )
    source = sources[number - 1]
    lines = lines_of(evening.kb, source.path, source.quotes)
    quotes = [quote for line in lines if line.number == options.line for quote in line.quotes]
    if not quotes:
        raise Failure(tr("{path} has no words on line {line}", path=source.path, line=options.line))
    if options.use == "flag":
        evening.flag_quote(key, quotes[0])
    elif options.use in ("title", "gist"):
        evening.pick(key, options.use, quotes[:1])
    else:
        evening.pick(key, "points", key_points.with_taken(increment.key_points, quotes))
