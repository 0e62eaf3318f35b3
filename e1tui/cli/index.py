"""Bring the index fully up to date.

The index is a cache in $XDG_CACHE_HOME/e1tui, and can always be deleted. `lookup` and the app see
new files by themselves; this command also finds old notes and cards that were edited in place,
reads the whole history, and names every file that had to be skipped. It also ranks tonight's queue
of each topic, so after a run from cron the app has nothing left to read.

examples:
  e1tui index
  e1tui index --kb ~/research-kb --json
"""

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.options import open_evening
from e1tui.cli.printing import emit, say, warn
from e1tui.cli.waiting import progress_bar
from e1tui.errors import Failure
from e1tui.index.index import Index
from e1tui.kb.layout import KnowledgeBase
from e1tui.messages import tr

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
    with progress_bar(tr("indexing")) as bar:
        index.update(bar, all_titles=options.titles)
    topics = [options.topic] if options.topic else list(tables)
    with progress_bar(tr("ranking")) as bar:
        for done, topic in enumerate(topics):
            bar(done, len(topics))
            try:
                open_evening(options, topic)
            except Failure as failure:
                warn(
                    tr(
                        "the queue of {topic} is not prepared: {failure}",
                        topic=topic,
                        failure=failure,
                    )
                )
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
        said = tr("Indexed {notes:note|notes}, {cards:card|cards}, {docs:doc|docs}", **counts)
        say(said, (tr(" in {path}", path=census.path) if census.path else "", "dim"))
    return 0
