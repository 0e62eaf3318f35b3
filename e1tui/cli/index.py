"""Bring the index fully up to date.

The index is a cache in $XDG_CACHE_HOME/e1tui, and can always be deleted. `lookup` and the app see
new files by themselves; this command also finds old notes and cards that were edited in place,
reads the whole history, and names every file that had to be skipped.

examples:
  e1tui index
  e1tui index --kb ~/research-kb --json
"""

import sys

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.printing import emit, say, warn
from e1tui.index.index import Index
from e1tui.kb.layout import KnowledgeBase

_BAR = 30
ARGUMENTS = (
    Argument(
        "--titles",
        "also read the titles in all old notes now, not when a lookup first needs them (slow)",
    ),
)


def run(options: Options) -> int:
    kb = KnowledgeBase.open(options.kb, options.doc, options.inbox, options.online)
    if options.topic is not None:
        kb.topic(options.topic)
    index = Index(kb)
    index.verify()
    tables = index.tables()
    try:
        index.update(_show_progress if sys.stderr.isatty() else None, all_titles=options.titles)
    finally:
        if sys.stderr.isatty():
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
    census = index.census()
    for table in tables.values():
        if table.error:
            warn(table.error)
    for path, reason in census.skipped:
        warn(f"skipped {path}: {reason}")
    if census.path is None:
        warn("the index could not be saved; set XDG_CACHE_HOME to a folder that you can write to")
    counts = {"notes": census.notes, "cards": census.cards, "docs": len(tables)}
    if options.json:
        skipped = [{"path": path, "reason": reason} for path, reason in census.skipped]
        emit({**counts, "skipped": skipped, "index": census.path})
    else:
        listed = ", ".join(f"{n:,} {name[:-1] if n == 1 else name}" for name, n in counts.items())
        say(f"Indexed {listed}", (f" in {census.path}" if census.path else "", "dim"))
    return 0


def _show_progress(done: int, total: int) -> None:
    filled = _BAR * done // total
    bar = "#" * filled + "-" * (_BAR - filled)
    print(f"\rindexing [{bar}] {done / total:4.0%}", end="", file=sys.stderr, flush=True)
