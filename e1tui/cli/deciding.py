"""The commands that give verdicts, regroup candidates and take actions back."""

from __future__ import annotations

from typing import get_args

from e1tui.cli.describe import report
from e1tui.cli.options import ask_arxiv, open_evening
from e1tui.cli.parser import Argument, Options, command
from e1tui.cli.printing import tell, warn
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.store.events import INCREMENTS, Verdict
from e1tui.text import ids


@command(
    Argument("[KEY...]", dest="keys"),
    Argument("VERDICT", choices=(*get_args(Verdict), "clear")),
    Argument("--section S", "§1.(3), a heading's text, or L41 (default: first suggested)"),
    Argument("--provisional", "accept it as a provisional entry"),
    Argument("--rest", "instead of keys: all that are undecided and not folded"),
)
def decide(options: Options) -> None:
    """Give a candidate its verdict. KEY is its key, any spelling of its id, or its title.

    accept    a numbered increment, and a new entry in the doc
    adjacent  the same, marked as relevant but not core
    mention   a row of the brief's id table only
    skip      nothing; it stays away until it has a new source
    clear     no verdict

    Several keys, or --rest, are one step for `undo`.

    examples:
      e1tui decide arXiv:2510.09665 accept --section '§1.(3)'
      e1tui decide 2609.04490 adjacent
      e1tui decide --rest skip
    """
    if bool(options.keys) == options.rest:
        raise Failure(tr("give a candidate's KEY before the verdict, or else --rest"))
    evening = open_evening(options)
    rest = (row.key for row in evening.rows if not row.fold and not evening.verdict(row))
    keys = list(dict.fromkeys(evening.row(key).key for key in options.keys or rest))
    verdict = None if options.verdict == "clear" else options.verdict
    section = evening.doc.section(options.section) if options.section is not None else None
    if keys:
        evening.decide(keys, verdict, section, options.provisional)
    if section and verdict in INCREMENTS and not section.target:
        warn(
            tr(
                "{heading!r} is no section for entries: there it may count only as mentioned",
                heading=section.heading,
            )
        )
    rows = [evening.row(key) for key in keys]
    for row in rows if verdict in INCREMENTS else ():
        for cause in evening.increment(row).why_no_entry:
            warn(cause)
    if evening.doc_keeps([row.candidate for row in rows]):
        warn(tr("the patch was applied, so the doc keeps the entry"))
    report(evening, rows[0] if len(options.keys) == 1 else rows, options.json)


@command(
    Argument("ID_OR_TITLE...", dest="text"),
    Argument("--title TITLE", "its title (default: the one on its card, or on arXiv)"),
    Argument(
        "--line N", "take ID_OR_TITLE as a note, and make a candidate of its line N", convert=int
    ),
)
def add(options: Options) -> None:
    """Add a candidate by its id, its link or its title; or from a note's line.

    examples:
      e1tui add arXiv:2502.07115 --title 'Online Scheduling for LLM Inference'
      e1tui add 'Notes on draining a GPU pool'
      e1tui add inbox/jay/2026-09-16-cache.md --line 12
    """
    evening = open_evening(options)
    text, title = " ".join(options.text), options.title or ""
    if options.line is None:
        if ask_arxiv(evening, filter(None, map(ids.parse, text.split()))):
            evening.refresh()
        row = evening.add(text, title)
    else:
        row = evening.add_line(text, options.line, title)
    report(evening, row, options.json)


@command(
    Argument("KEY...", dest="keys"),
    Argument("--merge", "they are one thing: one entry for all"),
)
def bundle(options: Options) -> None:
    """Make one increment of several candidates, under the first one's key. Each gets its own entry.

    One KEY alone bundles its story: the items of its post, or those that another brief grouped.

    examples:
      e1tui bundle 2606.02964 2606.19746 draft-li-cats-kv-cache-distribution-00
      e1tui bundle --merge c1f0a9b22 c77e01d45
    """
    from e1tui.triage.candidates.story_bundle import bundle_story

    evening = open_evening(options)
    if len(options.keys) == 1 and not options.merge:
        row = bundle_story(evening, evening.row(options.keys[0]))
    else:
        row = evening.bundle(options.keys, "merge" if options.merge else "bundle")
    report(evening, row, options.json)


@command(
    Argument("KEY"),
    Argument("--source N", "only this one, as `show` numbers it", convert=int),
)
def split(options: Options) -> None:
    """Take a bundle apart, or a candidate whose sources are not about one thing.

    examples:
      e1tui split 2606.02964
      e1tui split c1f0a9b22 --source 3
    """
    evening = open_evening(options)
    report(evening, evening.split(options.key, options.source), options.json)


@command(Argument("[NAME]"), Argument("--off", "unmute it"))
def mute(options: Options) -> None:
    """Fold away what comes only from an author's feed or from a site, from tonight on.

    NAME is a site, a link, an author, a note's file name, or a feed's name such as jay/rss-blog.
    Without one, this lists what is muted.

    examples:
      e1tui mute blog.example.org
      e1tui mute 2026-09-16-1005-rss.md
      e1tui mute spark/rss --off
    """
    evening = open_evening(options, defer_hints=True)
    if options.name is not None or options.off:
        message = evening.mute(options.name or "", not options.off)
    else:
        names = ", ".join(sorted(evening.state.muted))
        message = tr("Muted: {names}" if names else "Muted: nothing", names=names)
    mutes = [{"name": name, "rows": rows} for name, rows in evening.mutes.items()]
    tell(message, mutes, options.json)


@command(Argument("TEXT"))
def remark(options: Options) -> None:
    """Set your own assessment of the evening, which the brief gives as 自评.

    An empty text removes it.

    examples:
      e1tui remark 'The benchmark figures are a version old.'
    """
    evening = open_evening(options, defer_hints=True)
    evening.remark(options.text)
    remark = evening.state.remark
    tell(tr("Saved for the brief" if remark else "Removed"), {"remark": remark}, options.json)


@command()
def undo(options: Options) -> None:
    """Take back your own last action of the evening, whether a key or a command made it.

    examples:
      e1tui undo --topic inference
    """
    message, key = open_evening(options, defer_hints=True).undo()
    tell(message, {"message": message, "key": key}, options.json)


@command()
def redo(options: Options) -> None:
    """Do again what you last took back.

    examples:
      e1tui redo --topic inference
    """
    message, key = open_evening(options, defer_hints=True).redo()
    tell(message, {"message": message, "key": key}, options.json)
