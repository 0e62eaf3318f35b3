"""Fold away what comes only from an author's feed or from a site, tonight and on later evenings.

NAME is a site, a link, an author, a note's file name, or a feed's name such as jay/rss-blog.
Without one, this lists what is muted.

examples:
  e1tui mute blog.example.org
  e1tui mute 2026-09-16-1005-rss.md
  e1tui mute spark/rss --off
"""

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.options import open_evening
from e1tui.cli.printing import tell
from e1tui.messages import tr

ARGUMENTS = (Argument("[NAME]"), Argument("--off", "unmute it"))


def run(options: Options) -> int:
    evening = open_evening(options, defer_hints=True)
    if options.name is not None or options.off:
        message = evening.mute(options.name or "", not options.off)
    else:
        names = ", ".join(sorted(evening.state.muted))
        message = tr("Muted: {names}" if names else "Muted: nothing", names=names)
    mutes = [{"name": name, "rows": rows} for name, rows in evening.mutes.items()]
    tell(message, mutes, options.json)
    return 0
