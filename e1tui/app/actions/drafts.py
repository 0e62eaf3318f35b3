"""A candidate's draft: switching it off and on, and reading the lines that it cites."""

from __future__ import annotations

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.store.snapshots import StoredQuote
from e1tui.widgets import marks
from e1tui.widgets.reader import GAP, Paragraph, Reader, page_of, paragraph_of


def draft(controller: AppController) -> None:
    """Switch between its model's draft and the plain reading."""
    evening, row = controller.evening, controller.row
    is_plain = not evening.increment(row).drafts
    evening.use_draft(row.key, is_plain)
    controller.tell(tr("Its draft is used.") if is_plain else tr("The plain reading is used."))


def cited(controller: AppController) -> None:
    """Read the lines that its draft cites."""
    increment, pages = controller.evening.increment(controller.row), []
    for member in increment.members:
        paragraphs: list[Paragraph] = []
        for part in ("gist", "relation", "name", "words", "reason"):
            if text := member.from_draft(part):
                paragraphs.append(
                    (
                        [(f"{marks.DRAFTED} ", "aside")],
                        [(f"{tr(part)}  ", "muted"), (text, "strong")],
                    )
                )
                for quote in (quote for name, quote in member.draft.cited if name == part):
                    paragraphs += _quoted(quote)
                paragraphs.append(GAP)
        if "points" in member.drafted:
            paragraphs.append(paragraph_of(f"{marks.DRAFTED} {tr('points')}", "aside"))
            for quote in member.draft.points:
                paragraphs += _quoted(quote)
        if paragraphs:
            pages.append(page_of(member.candidate.works[0].name, paragraphs))
    if not pages:
        raise Failure(tr("no text of it is drafted"))
    controller.open(
        Reader(tr("Drafted by {model}", model=increment.drafts[0].model), pages, "cited")
    )


def _quoted(quote: StoredQuote) -> list[Paragraph]:
    place = [(f"{quote.path}:{quote.line}", "muted")]
    return [([("  │ ", "muted")], [(quote.text, "")]), ([("    ", "")], place)]
