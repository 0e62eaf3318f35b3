"""Checking the living doc. The rules are imported late, so that keys work sooner."""

from __future__ import annotations

from typing import TYPE_CHECKING

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.widgets.dialog import Dialog, Menu, Pause
from e1tui.widgets.lines import Line, wrap
from e1tui.widgets.reader import Reader, file_page

if TYPE_CHECKING:
    from e1tui.check import Finding


def check_doc(controller: AppController) -> None:
    """Check the living doc, and open a finding's line."""
    evening, doc, waiting = controller.evening, controller.evening.doc, Pause(tr("Checking…"))

    def read(finding: Finding) -> None:
        pages = [file_page(tr("line {line}", line=line), doc.lines) for line in finding.lines]
        for page, line in zip(pages, finding.lines, strict=True):
            page.top = (line - 1, 0)
        controller.open(Reader(finding.message, pages, "check_doc"))

    def run() -> Dialog:
        from e1tui import check

        checked = check.CheckedDoc(doc, evening.date, evening.kb)
        try:
            findings = check.check_doc(checked, doc.path, evening.kb.settings.check.off)
        except (Failure, OSError) as failure:
            return Pause(str(failure))
        listed = {str(finding): finding for finding in findings}
        tips, clean = [("open", later("open"))], tr("Nothing is wrong with this doc.")
        return Menu(doc.path, lambda: listed, _lines, {"open": read}, tips, clean)

    def show(result: Dialog) -> None:
        if not waiting.is_done:
            waiting.cancel()
            controller.open(result)

    controller.open(waiting)
    controller.terminal.in_background(run, show)


def _lines(finding: Finding, width: int) -> list[Line]:
    colour = "bad" if finding.severity == "error" else "warn"
    margin = [(f"{finding.lines[0]:>5} ", "muted"), (f"{tr(finding.severity)} ", colour)]
    return list(wrap([(finding.message, "")], width, margin))
