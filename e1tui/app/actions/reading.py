"""Reading whole sections, looking things up, and copying ids."""

from __future__ import annotations

from collections.abc import Mapping

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.store.history import add_decisions
from e1tui.text import ids
from e1tui.text.strings import shorten
from e1tui.triage.ranking.row import Row
from e1tui.widgets.bars import refusal
from e1tui.widgets.form import Form, Question
from e1tui.widgets.lines import BLANK
from e1tui.widgets.reader import Paragraph, Reader, file_page, page_of, paragraph_of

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


def lookup(controller: AppController) -> None:
    """Look up any id or name in every living doc."""
    here = controller.listing.here
    work = here.candidate.works[0] if isinstance(here, Row) else None
    default = (*work.ids, work.name)[0] if work else ""

    def save(values: Mapping[str, str]) -> None:
        if not (query := values["query"].strip() or default):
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
        Form(tr("Look up"), [Question(later("query"), help=help)], save, later("look up"))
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
