"""The commands that prepare a knowledge base: its settings and its index."""

from __future__ import annotations

import os
from pathlib import Path

from e1tui.cli.options import knowledge_base, open_evening
from e1tui.cli.parser import Argument, Options, command
from e1tui.cli.printing import emit, say, warn
from e1tui.cli.waiting import progress_bar
from e1tui.errors import Failure
from e1tui.index.index import Index
from e1tui.kb import files
from e1tui.kb.layout import settings_text, survey
from e1tui.kb.location import SETTINGS_FILE, find_root
from e1tui.messages import later, tr
from e1tui.text.strings import padded


@command(Argument("--force", "overwrite e1tui.toml"))
def init(options: Options) -> None:
    """Look at a folder, and write a commented e1tui.toml that says where its docs, notes and cards
    are.

    examples:
      e1tui init
      e1tui init --kb ~/research-kb
    """
    if options.doc:
        root = Path(options.doc).absolute().parent
    else:
        root = Path(find_root(options.kb, otherwise=os.getcwd()))
    path = root / SETTINGS_FILE
    if path.exists() and not options.force:
        raise Failure(tr("{path} exists; edit it, or use --force to overwrite it", path=path))
    surveyed = survey(root)
    files.replace(path, settings_text(surveyed).encode())
    if options.json:
        emit({"path": SETTINGS_FILE, "folders": surveyed.folders, "topics": surveyed.topics})
        return
    say(tr("Wrote {path}", path=path))
    for name in ("docs", "inbox", "cards"):
        folder = surveyed.folders.get(name) or tr("not found; set it under [folders]")
        say((f"  {name:<7}", "muted"), folder)
    say(("  " + padded(tr("topics"), 7), "muted"), ", ".join(surveyed.topics) or tr("none"))


@command(
    Argument(
        "--titles",
        "also read the titles in all old notes now, not when a lookup first needs them (slow)",
    ),
)
def index(options: Options) -> None:
    """Bring the index fully up to date.

    The index is a cache in $XDG_CACHE_HOME/e1tui, and can always be deleted. `lookup` and the app
    see new files by themselves; this command also finds old notes and cards that were edited in
    place, reads the whole history, and names every file that had to be skipped. It also ranks
    tonight's queue of each topic, so after a run from cron the app has nothing left to read.

    examples:
      e1tui index
      e1tui index --kb ~/research-kb --json
    """
    kb = knowledge_base(options)
    if options.topic is not None:
        kb.topic(options.topic)
    index = Index(kb)
    with progress_bar(tr("indexing")) as bar:
        index.update(bar, all_titles=options.titles)
    tables = index.tables()
    topics = [options.topic] if options.topic else list(tables)
    with progress_bar(tr("ranking")) as bar:
        for done, topic in enumerate(topics):
            bar(done, len(topics))
            try:
                open_evening(options, topic)
            except Failure as failure:
                message = later("the queue of {topic} is not prepared: {failure}")
                warn(tr(message, topic=topic, failure=failure))
    census = index.census()
    for table in tables.values():
        if table.error:
            warn(table.error)
    for path, reason in census.skipped:
        warn(tr("skipped {path}: {reason}", path=path, reason=reason))
    if census.path is None:
        warn(
            tr("the index could not be saved; set XDG_CACHE_HOME to a folder that you can write to")
        )
    counts = {"notes": census.notes, "cards": census.cards, "docs": len(tables)}
    if options.json:
        skipped = [{"path": path, "reason": reason} for path, reason in census.skipped]
        emit({**counts, "skipped": skipped, "index": census.path})
    else:
        summary = tr("Indexed {notes:note|notes}, {cards:card|cards}, {docs:doc|docs}", **counts)
        say(summary, (tr(" in {path}", path=census.path) if census.path else "", "muted"))
