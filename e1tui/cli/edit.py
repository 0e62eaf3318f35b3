"""Shape an increment. An empty value gives a field back to the sources.

With no field named, all of them open in $EDITOR.

examples:
  e1tui edit 2510.09665 --kind event --importance 5 --credibility 4 --reason 'two deployments'
  e1tui edit 2510.09665 --point 'First point' --point 'Second point'
  e1tui edit 2510.09665 --also '§1.(2)' --also '§1.(1) (adjacent)' --position 1
  e1tui edit 2510.09665 --neighbour KVShareArena --neighbour 2608.01526
  e1tui edit 2607.08057 --member 2502.07115 --section '§1.(2)'
  e1tui edit 2510.09665 --chain 复用 --entry 'LMCache（arXiv:2510.09665 · 跨节点传输）'
"""

from e1tui.app.editor import edit_in_editor
from e1tui.cli.arguments import Argument, Options
from e1tui.cli.describe import report
from e1tui.cli.options import open_evening
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.patch import choosing
from e1tui.store.shape import FIELDS
from e1tui.triage.increments import fields

ARGUMENTS = (
    Argument("KEY"),
    *(
        Argument(
            f"--{field.option or name.replace('_', '-')} {'TEXT...' if field.is_list else 'TEXT'}",
            field.option_help or field.help,
            field=name,
        )
        for name, field in FIELDS.items()
    ),
    Argument("--entry TEXT", "its text in the doc; if the doc has it already, this revises it"),
    Argument("--line TEXT", "the whole line of the doc that holds its entry, as it is to read"),
    Argument("--words TEXT", "the few words beside its name in a drafted entry; or none"),
    Argument(
        "--chain NAME", "the chain that it joins, by its label, a link or its number; or none"
    ),
    Argument("--member M", "of a bundle, by number, id or name, for its section or its entry"),
    Argument("--position N", "its number in the brief", convert=int),
)


def run(options: Options) -> int:
    evening = open_evening(options)
    key = evening.row(options.key).key
    texts = {
        name: "\n".join(given) if field.is_list else given
        for name, field in FIELDS.items()
        if (given := getattr(options, name)) not in (None, [])
    }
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
    if not (changes or is_entry_set) and options.position is None:
        if hasattr(options, "evening"):
            raise Failure(tr("name a field to set: a batch opens no editor"))
        edit_in_editor(evening, key)
    return report(evening, evening.row(key), options.json)
