"""From the options that every command takes to the knowledge base and the evening."""

import sys
from collections.abc import Iterable
from itertools import chain
from typing import cast

from e1tui import limits
from e1tui.cli.parser import Options
from e1tui.cli.printing import warn
from e1tui.cli.waiting import dates_of, progress_bar, read_ahead
from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.candidates import Source
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.model import Card, Note
from e1tui.messages import tr
from e1tui.triage.evening import Evening
from e1tui.triage.increments.increment import Increment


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
    identifiers = chain.from_iterable(row.candidate.ids for row in evening.rows)
    if not defer_hints and ask_arxiv(evening, identifiers):
        return evening_of(kb, options, evening.topic)  # ranked and folded anew
    return evening


def evening_of(
    kb: KnowledgeBase, options: Options, topic: str | None, defer_hints: bool = False
) -> Evening:
    return Evening(kb, topic, *dates_of(options), options.curator, defer_hints)


def text_of_file(name: str) -> tuple[str, str]:
    """The text of a file, or of the standard input for `-`, and what a message calls it."""
    if name == "-":
        name, data = tr("the standard input"), sys.stdin.buffer.read(limits.DOC_BYTES)
    else:
        data = files.read_bytes(name, limits.DOC_BYTES)
    return files.decode(data, name)[0], name


def ask_arxiv(evening: Evening, identifiers: Iterable[str]) -> bool:
    """If online, get these papers. True if that went well and some of them were new."""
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


def numbered_source(increment: Increment, number: int) -> Source:
    """The source that `--note N` names."""
    count = len(increment.candidate.sources)
    if not 1 <= number <= count:
        raise Failure(tr("there is no source {number}; it has {count}", number=number, count=count))
    return increment.candidate.sources[number - 1]
