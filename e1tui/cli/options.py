"""From the options that every command takes to the knowledge base and the evening."""

from e1tui.cli.arguments import Options
from e1tui.cli.printing import warn
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.model import Card, Note
from e1tui.triage.date_and_curator import parse_date
from e1tui.triage.evening import Evening


def knowledge_base(options: Options) -> KnowledgeBase:
    return KnowledgeBase.open(options.kb, options.doc, options.inbox)


def open_evening(options: Options, topic: str | None = None, defer_hints: bool = False) -> Evening:
    """The evening that the options name. The commands of a batch are given theirs."""
    return getattr(options, "evening", None) or Evening(
        knowledge_base(options),
        topic or options.topic,
        parse_date(options.date, "--date") if options.date is not None else None,
        parse_date(options.since, "--since") if options.since is not None else None,
        options.curator,
        defer_hints,
    )


def warn_of_problems(evening: Evening) -> None:
    """Name the files that could not be read, or only in part."""
    for path, reason in evening.scan.problems:
        warn(f"cannot read {path}: {reason}")
    read: list[Note | Card] = [*evening.window.notes, *evening.window.cards]
    for file in read:
        for warning in file.warnings:
            warn(f"{file.path}: {warning}")
    for note in evening.window.notes:
        for sign in note.misread:
            warn(f"{note.path} may be misread: {sign}")
