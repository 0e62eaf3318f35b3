"""Reading whole sections, cited lines and the doc's faults; looking up and copying ids."""

from __future__ import annotations

from typing import TYPE_CHECKING

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.store.history import add_decisions
from e1tui.store.snapshots import StoredQuote
from e1tui.text import ids
from e1tui.text.strings import shorten
from e1tui.triage.ranking.row import Row
from e1tui.widgets import marks
from e1tui.widgets.bars import refusal
from e1tui.widgets.dialog import Dialog, Menu, Pause
from e1tui.widgets.form import Form, TextField
from e1tui.widgets.lines import BLANK, Line, wrap
from e1tui.widgets.reader import GAP, Paragraph, Reader, file_page, page_of, paragraph_of

if TYPE_CHECKING:
    from e1tui.check import Finding

_LONGEST_TITLE = 200
_HITS, _LISTED = 5, 20


def whole_section(controller: AppController) -> None:
    """Read the whole target section, and the suggested ones."""
    evening, row = controller.evening, controller.row
    increment, doc = evening.increment(row), evening.doc
    further = [section for section, _ in increment.also]
    pages = {}
    for section in filter(None, (increment.section, *further, *evening.suggestions(row))):
        start = max(section.line, 1)
        pages[section.key] = file_page(section.heading, doc.lines[start - 1 : section.end], start)
    if not pages:
        raise Failure(tr("it has no section; {key} chooses one", key=controller.key("section")))
    controller.open(Reader(doc.path, list(pages.values()), "whole_section"))


def cited(controller: AppController) -> None:
    """Read the lines that its draft cites."""
    increment, pages = controller.evening.increment(controller.row), []
    for member in increment.members:
        paragraphs: list[Paragraph] = []
        for part in ("gist", "relation", "name", "words", "reason"):
            if text := member.from_draft(part):
                told = [(f"{tr(part)}  ", "muted"), (text, "strong")]
                paragraphs.append(([(f"{marks.DRAFTED} ", "aside")], told))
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


def check_doc(controller: AppController) -> None:
    """Check the living doc, and open a finding's line."""
    evening, doc, waiting = controller.evening, controller.evening.doc, Pause(tr("Checking…"))

    def read(finding: Finding) -> None:
        pages = [file_page(tr("line {line}", line=line), doc.lines) for line in finding.lines]
        for page, line in zip(pages, finding.lines, strict=True):
            page.top = (line - 1, 0)
        controller.open(Reader(finding.message, pages, "check_doc"))

    def run() -> Dialog:
        from e1tui import check  # not before the first key

        checked = check.CheckedDoc(doc, evening.date, evening.kb)
        try:
            findings = check.check_doc(checked, doc.path, evening.kb.settings.check.off)
        except (Failure, OSError) as failure:
            return Pause(str(failure))
        listed = {str(finding): finding for finding in findings}
        tips, clean = [("open", later("open"))], tr("Nothing is wrong with this doc.")
        return Menu(doc.path, lambda: listed, _finding_lines, {"open": read}, tips, clean)

    def show(result: Dialog) -> None:
        if not waiting.is_done:
            waiting.cancel()
            controller.open(result)

    controller.open(waiting)
    controller.terminal.in_background(run, show)


def _finding_lines(finding: Finding, width: int) -> list[Line]:
    colour = "bad" if finding.severity == "error" else "warn"
    margin = [(f"{finding.lines[0]:>5} ", "muted"), (f"{tr(finding.severity)} ", colour)]
    return list(wrap([(finding.message, "")], width, margin))


def lookup(controller: AppController) -> None:
    """Look up any id or name in every living doc."""
    here = controller.listing.here
    work = here.candidate.works[0] if isinstance(here, Row) else None
    default = (*work.ids, work.name)[0] if work else ""

    def save(typed: str) -> None:
        if not (query := typed.strip() or default):
            raise Failure(tr("give an id, a link or a name"))
        name = shorten(query, 60)
        waiting = page_of(name, [paragraph_of(tr("Looking…"), "muted")])
        reader = Reader(tr("Lookup"), [waiting], "lookup", {"lookup": later("another")})
        controller.open(reader)
        controller.terminal.in_background(
            lambda: [page_of(name, _answer(controller, query))], reader.replace_pages
        )

    help = tr("an id, a link, a name or a pasted text")
    if default:
        help = tr("{help}; left empty, {default}", help=help, default=default)
    controller.open(
        Form(tr("Look up"), {later("query"): TextField("", help)}, save, later("look up"))
    )


def _answer(controller: AppController, query: str) -> list[Paragraph]:
    from e1tui.app.answers import QUOTE, rows_of
    from e1tui.index.lookup import look_up

    kb, warnings = controller.evening.kb, list[str]()
    is_one_id = ids.parse(query) and " " not in query and query.isascii()
    try:
        text = "" if is_one_id else query
        whole, *parts = look_up(kb.location, [query], warn=warnings.append, text=text)
        if parts and (len(query) > _LONGEST_TITLE or ids.scan(query)):
            answers = parts
        else:
            # A title may hold other entries' names, so it keeps its own answer.
            answers = [whole, *parts] if len(parts) > 1 else [whole]
        add_decisions(str(kb.root), answers, warnings.append)
    except (Failure, OSError) as failure:
        return [(BLANK, refusal(failure))]
    paragraphs = [paragraph_of(warning, "warn") for warning in warnings]
    for margin, line in rows_of(answers, _HITS, _LISTED):
        in_margin = 1 if QUOTE in line else 0
        paragraphs.append(([(margin, "muted"), *line[:in_margin]], line[in_margin:]))
    return paragraphs


def copy_id(controller: AppController) -> None:
    """Copy its id, or else its link or title, also over SSH."""
    works = controller.row.candidate.works
    _copy(controller, [work.ids[0] if work.ids else work.link or work.title for work in works])


def copy_link(controller: AppController) -> None:
    """Copy its link."""
    works = controller.row.candidate.works
    addresses = [ids.link(work.ids[0]) if work.ids else work.link for work in works]
    if not any(addresses):
        raise Failure(tr("it has neither an id nor a link"))
    _copy(controller, list(filter(None, addresses)))


def _copy(controller: AppController, texts: list[str]) -> None:
    controller.terminal.copy_to_clipboard(" ".join(texts))
    controller.tell(tr("Copied {text}", text=" ".join(texts)))
