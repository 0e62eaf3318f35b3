"""Verdicts, undo and redo."""

from __future__ import annotations

from collections.abc import Callable

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.store.events import INCREMENTS, Verdict
from e1tui.widgets.marks import DECIDED, VERDICTS


def accept(controller: AppController) -> None:
    """Accept: an increment in the brief, an entry in the patch."""
    _decide(controller, "accept")


def adjacent(controller: AppController) -> None:
    """Accept as adjacent: relevant, but not core to the topic."""
    _decide(controller, "adjacent")


def mention(controller: AppController) -> None:
    """Mention it in the brief's id table only."""
    _decide(controller, "mention")


def skip(controller: AppController) -> None:
    """Skip: it returns only with a new source."""
    _decide(controller, "skip")


def provisional(controller: AppController) -> None:
    """Accept as provisional."""
    _decide(controller, "accept", provisional=True)


def _decide(controller: AppController, verdict: Verdict, provisional: bool = False) -> None:
    evening, row = controller.evening, controller.row
    evening.decide([row.key], verdict, provisional=provisional)
    sign, colour = VERDICTS[verdict]
    told = [(f"{sign} {tr(DECIDED[verdict]).capitalize()} ", colour), (controller.name(row), "")]
    if verdict in INCREMENTS and (shape := evening.shape_of(row)).section:
        told += [(tr(" as provisional") if shape.provisional else "", "warn")]
        told += [(" → ", "muted"), (shape.section.heading, "section")]
    causes = evening.increment(row).why_no_entry if verdict in INCREMENTS else []
    if causes:
        told = [*told[:2], (f" · {causes[0]}", "warn")]
    controller.listing.follow()
    if not controller.listing.to_undecided():
        told += [(tr("  That was the last one shown."), "muted")]
    controller.notice, controller.is_urgent = told, bool(causes)


def clear(controller: AppController) -> None:
    """Take the verdict off this candidate."""
    row = controller.row
    if controller.evening.verdict(row) is None:
        raise Failure(tr("it has no verdict to clear"))
    controller.evening.decide([row.key], None)
    controller.tell(tr("Cleared {name}", name=controller.name(row)))


def skip_shown(controller: AppController) -> None:
    """Skip all undecided that the filter shows, as one step."""
    keys = [row.key for row in controller.listing.shown if controller.evening.verdict(row) is None]
    if not keys:
        raise Failure(tr("no undecided candidate is shown"))
    controller.evening.decide(keys, "skip")
    count, key = len(keys), controller.key("undo")
    controller.tell(
        tr("Skipped {count:candidate|candidates}. {key} brings them back.", count=count, key=key)
    )


def undo(controller: AppController) -> None:
    """Undo your last action, also after a restart."""
    _show_undo(controller, *controller.evening.undo())


def redo(controller: AppController) -> None:
    """Redo what you undid."""
    _show_undo(controller, *controller.evening.redo())


def undo_and_redo(controller: AppController) -> dict[str, Callable[[], None]]:
    """The two actions by their names, for a menu."""
    return {"undo": lambda: undo(controller), "redo": lambda: redo(controller)}


def _show_undo(controller: AppController, message: str, key: str | None) -> None:
    controller.tell(message, in_full=True)
    if key:
        controller.listing.to_key(key)
