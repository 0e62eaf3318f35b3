"""Shape an increment. An empty value gives a field back to the sources.

With no field named, all of them open in $EDITOR.

examples:
  e1tui edit 2510.09665 --kind event --importance 5 --credibility 4 --reason 'two deployments'
  e1tui edit 2510.09665 --point 'First point' --point 'Second point'
  e1tui edit 2510.09665 --also '§1.(2)' --also '§1.(1) (adjacent)' --position 1
  e1tui edit 2510.09665 --neighbour KVShareArena --neighbour 2608.01526
  e1tui edit 2607.08057 --member 2502.07115 --section '§1.(2)'
"""

from e1tui.app.editor import edit_in_editor
from e1tui.cli.arguments import Argument, Options
from e1tui.cli.describe import report
from e1tui.cli.options import open_evening
from e1tui.errors import Failure
from e1tui.triage import fields
from e1tui.triage.store.shape import FIELDS

ARGUMENTS = (
    Argument("KEY"),
    *(
        Argument(
            f"--{field.option or name.replace('_', '-')} {'TEXT...' if field.is_list else 'TEXT'}",
            field.help.replace("one a line", "repeatable"),
            field=name,
        )
        for name, field in FIELDS.items()
    ),
    Argument("--member M", "of a bundle, by number, id or name: --section moves only this one"),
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
    if options.member is not None:
        if not changes.get("section"):
            raise Failure("--member needs --section, the section that this member is to go to")
        increment, section = evening.increment(evening.row(key)), texts["section"]
        changes |= fields.member_placed(increment, options.member, evening.doc.section(section))
    if options.position is not None:
        evening.move(key, options.position)
    if changes:
        evening.shape(key, **changes)
    elif options.position is None:
        if hasattr(options, "evening"):
            raise Failure("name a field to set: a batch opens no editor")
        edit_in_editor(evening, key)
    return report(evening, evening.row(key), options.json)
