"""Reading an evening's new files ahead, and the bar that a command shows while it reads."""

import datetime as dt
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from e1tui.cli.parser import Options
from e1tui.index.index import Index, ReadAhead
from e1tui.kb.layout import KnowledgeBase
from e1tui.triage.date_and_curator import day_before, parse_date, tonight

_BAR = 30
_PATIENCE = 0.3  # seconds without a bar


def dates_of(options: Options) -> tuple[dt.date | None, dt.date | None]:
    """The evening and its first day, as far as they are given."""
    date = None if options.date is None else parse_date(options.date, "--date")
    since = None if options.since is None else parse_date(options.since, "--since")
    return date, since


def read_ahead(kb: KnowledgeBase, options: Options, topic: str | None) -> ReadAhead:
    date, since = dates_of(options)
    date = date or tonight()
    return ReadAhead(Index(kb), date, since or day_before(date), topic, _learn)


def _learn(index: Index, topic: str) -> None:
    from e1tui.triage.ranking.topic import TopicProfile

    doc = index.doc(topic)
    index.cached(f"profile {topic}", doc.digest, lambda: TopicProfile(doc))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the steps done and all steps. Only a terminal shows a bar."""
    start, is_shown = time.monotonic(), False

    def show(done: int, total: int) -> None:
        nonlocal is_shown
        if total and sys.stderr.isatty() and time.monotonic() - start > _PATIENCE:
            is_shown, bar = True, ("#" * (_BAR * done // total)).ljust(_BAR, "-")
            print(f"\r{label} [{bar}] {done / total:4.0%}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if is_shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
