"""The commands that shape an increment."""

from __future__ import annotations

from e1tui.app.editor import edit_in_editor
from e1tui.cli.describe import report
from e1tui.cli.options import numbered_source, open_evening
from e1tui.cli.parser import Argument, Options, command
from e1tui.errors import Failure
from e1tui.kb.notes.lines import lines_of
from e1tui.messages import tr
from e1tui.patch import choosing, correcting
from e1tui.store.shape import FIELDS
from e1tui.triage.evening import Evening
from e1tui.triage.increments import fields, key_points
from e1tui.triage.increments.increment import Increment


def _option_of(name: str) -> Argument:
    field = FIELDS[name]
    usage = f"--{field.option or name} {'TEXT...' if field.is_list else 'TEXT'}"
    return Argument(usage, field.option_help or field.help, dest=name)


@command(
    Argument("KEY"),
    *map(_option_of, FIELDS),
    Argument("--entry TEXT", "its text in the doc; if the doc has it already, this revises it"),
    Argument("--line TEXT", "the whole line of the doc that holds its entry, as it is to read"),
    Argument("--words TEXT", "the few words beside its name in a drafted entry; or none"),
    Argument(
        "--chain NAME", "the chain that it joins, by its label, a link or its number; or none"
    ),
    Argument("--member M", "of a bundle, by number, id or name, for its section or its entry"),
    Argument("--draft USE", "whether its draft is used, or the plain reading", ("yes", "no")),
    Argument("--correct HOW", "accept it as a correction of the doc's entry", correcting.REMEDIES),
    Argument("--position N", "its number in the brief", convert=int),
)
def edit(options: Options) -> None:
    """Shape an increment. An empty value gives a field back to the sources.

    With no field named, all of them open in $EDITOR.

    examples:
      e1tui edit 2510.09665 --kind event --importance 5 --credibility 4 --reason 'two deployments'
      e1tui edit 2510.09665 --point 'First point' --point 'Second point'
      e1tui edit 2510.09665 --also '§1.(2)' --also '§1.(1) (adjacent)' --position 1
      e1tui edit 2510.09665 --neighbour KVShareArena --neighbour 2608.01526
      e1tui edit 2607.08057 --member 2502.07115 --section '§1.(2)'
      e1tui edit 2510.09665 --chain 复用 --entry 'LMCache（arXiv:2510.09665 · 跨节点）'
    """
    evening = open_evening(options)
    key = evening.row(options.key).key
    texts = {}
    for name, field in FIELDS.items():
        if (given := getattr(options, name)) not in (None, []):
            texts[name] = "\n".join(given) if field.is_list else given
    changes = fields.changes_of(texts, evening.doc)
    member = None
    is_entry_set = {options.entry, options.line, options.words, options.chain} != {None}
    if options.member is not None:
        increment = evening.increment(evening.row(key))
        member = fields.member_named(increment, options.member)
        if changes.get("section"):
            section = evening.doc.section(texts["section"])
            changes |= fields.member_placed(increment, options.member, section)
        elif not is_entry_set:
            raise Failure(tr("--member needs --section, --entry, --line, --words or --chain"))
    with evening.acting(), evening.journal.one_step():
        if options.position is not None:
            evening.move(key, options.position)
        if options.correct:
            key = correcting.correct(evening, key, options.correct)[0].key
        if options.draft:
            evening.use_draft(key, options.draft == "yes")
        if changes:
            evening.shape(key, **changes)
        if options.chain is not None:
            choosing.set_chain(evening, key, options.chain, member)
        if options.words is not None:
            words = "" if options.words == "none" else options.words or None
            choosing.set_words(evening, key, words, member or 0)
        if options.entry is not None:
            choosing.set_entry(evening, key, options.entry, member)
        if options.line is not None:
            choosing.set_entry(evening, key, options.line, member, whole_line=True)
    if (
        not (changes or is_entry_set or options.draft or options.correct)
        and options.position is None
    ):
        if hasattr(options, "evening"):
            raise Failure(tr("name a field to set: a batch opens no editor"))
        edit_in_editor(evening, key)
    report(evening, evening.row(key), options.json)


@command(
    Argument("KEY"),
    Argument("--line L", "the line's number in the note", convert=int, exclusive=True),
    Argument("--note N", "which of its sources (default: 1)", convert=int),
    Argument("--as USE", "default: point", ("point", "title", "gist", "flag"), dest="use"),
    Argument("--drop N", "drop its Nth point", convert=int, exclusive=True),
    Argument("--up N", "move its Nth point up", convert=int, exclusive=True),
    Argument("--down N", "move its Nth point down", convert=int, exclusive=True),
)
def pick(options: Options) -> None:
    """Take a line of a candidate's note as a key point, its title, its gist or a flag.

    `e1tui show KEY` numbers the sources and the points.

    examples:
      e1tui pick 2609.15504 --line 18
      e1tui pick 2609.15504 --line 14 --as title
      e1tui pick 2609.15504 --note 2 --line 7 --as flag
      e1tui pick 2609.15504 --drop 3
      e1tui pick 2609.15504 --up 2
    """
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
    report(evening, evening.row(key), options.json)


def _take(evening: Evening, increment: Increment, options: Options) -> None:
    key = increment.row.key
    source = numbered_source(increment, 1 if options.note is None else options.note)
    lines = lines_of(evening.kb, source.path, source.quotes)
    quotes = next((line.quotes for line in lines if line.number == options.line), ())
    if not quotes:
        raise Failure(tr("{path} has no words on line {line}", path=source.path, line=options.line))
    if options.use == "flag":
        evening.flag_quote(key, quotes[0])
    elif options.use in ("title", "gist"):
        evening.pick(key, options.use, quotes[:1])
    else:
        evening.pick(key, "points", key_points.with_taken(increment.key_points, quotes))


@command(Argument("KEY"), Argument("TO", "the other topic"))
def send(options: Options) -> None:
    """Put a candidate into another topic's queue of tonight. If it has no verdict here, skip it.

    examples:
      e1tui send 2609.15504 agents --topic inference
    """
    evening = open_evening(options)
    key = evening.row(options.key).key
    evening.send(key, options.to)
    report(evening, evening.row(key), options.json)
