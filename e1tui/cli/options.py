"""From the options that every command takes to the knowledge base and the evening."""

import sys
from collections.abc import Iterable
from typing import cast

from e1tui.cli.arguments import Options
from e1tui.cli.printing import warn
from e1tui.cli.waiting import progress_bar, read_ahead
from e1tui.errors import Failure
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.model import Card, Note
from e1tui.messages import tr
from e1tui.triage.date_and_curator import parse_date
from e1tui.triage.evening import Evening


def knowledge_base(options: Options) -> KnowledgeBase:
    return KnowledgeBase.open(options.kb, options.doc, options.inbox, options.online)


def open_evening(options: Options, topic: str | None = None, defer_hints: bool = False) -> Evening:
    """The evening that the options name. The commands of a batch are given theirs."""
    if evening := getattr(options, "evening", None):
        return cast(Evening, evening)
    kb = knowledge_base(options)
    if topic is None and sys.stderr.isatty():
        with (
            read_ahead(kb, options, kb.topic(options.topic)) as ahead,
            progress_bar(tr("reading")) as bar,
        ):
            ahead.wait(bar)
    evening = evening_of(kb, options, topic or options.topic, defer_hints)
    own = (identifier for row in evening.rows for identifier in row.candidate.ids)
    if not defer_hints and ask_arxiv(evening, own):
        return evening_of(kb, options, evening.topic)  # ranked and folded anew
    return evening


def evening_of(
    kb: KnowledgeBase, options: Options, topic: str | None, defer_hints: bool = False
) -> Evening:
    return Evening(
        kb,
        topic,
        parse_date(options.date, "--date") if options.date is not None else None,
        parse_date(options.since, "--since") if options.since is not None else None,
        options.curator,
        defer_hints,
    )


def ask_arxiv(evening: Evening, identifiers: Iterable[str]) -> bool:
    """If online, get these papers; say whether all went well and any were new."""
    try:
        with progress_bar(tr("asking arXiv")) as bar:
            return evening.scanner.ask_arxiv(identifiers, bar)
    except Failure as failure:
        warn(str(failure))
        evening.refresh()  # earlier batches may have come
        return False


def warn_of_problems(evening: Evening) -> None:
    """Name the files that could not be read, or only in part."""
    for path, reason in evening.scan.problems:
        warn(tr("cannot read {path}: {reason}", path=path, reason=reason))
    read: list[Note | Card] = [*evening.window.notes, *evening.window.cards]
    for file in read:
        for warning in file.warnings:
            warn(f"{file.path}: {warning}")
    for note in evening.window.notes:
        for sign in note.misread:
            warn(tr("{path} may be misread: {sign}", path=note.path, sign=sign))
