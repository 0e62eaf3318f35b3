"""The maintainer's review of what waits for the doc."""

from __future__ import annotations

from e1tui.app.controller import AppController
from e1tui.messages import tr
from e1tui.widgets.dialog import Pause
from e1tui.widgets.form import Form, Question


def review(controller: AppController) -> None:
    """Review the waiting entries of all evenings: take, leave or edit each."""
    from e1tui.patch.review import Review
    from e1tui.widgets.review import ReviewDialog

    session = Review(controller.evening, controller.export_options["bump"])

    def edit(whole_line: bool) -> None:
        text = session.editable(whole_line)
        question = Question("entry", text, is_list="\n" in text)
        controller.open(
            Form(tr("Edit the entry"), [question], lambda it: session.edit(it["entry"], whole_line))
        )

    def finish() -> None:
        said = (tr("{sentence}.", sentence=each) for each in (session.finish(), *session.obstacles))
        controller.tell(" ".join(said), "good" if session.taken else "", in_full=True)

    if session.waiting:
        controller.open(ReviewDialog(session, edit, finish))
    else:
        finish()
        controller.open(Pause())
