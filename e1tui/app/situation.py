"""Which of the many actions matter where the cursor is. The footer and the help show them first."""

from __future__ import annotations

from e1tui.app.controller import AppController
from e1tui.app.keymap import KeyAction
from e1tui.store.events import INCREMENTS
from e1tui.triage.ranking.row import Row

ALWAYS = ("write", "help")  # the footer keeps these at any width


def fitting_actions(controller: AppController) -> list[KeyAction[AppController]]:
    """The most useful first, without those that have no key."""
    evening, listing = controller.evening, controller.listing
    names = ["bundle", "merge", "mark"] if listing.marked else []
    if evening.rows and not evening.tally.left:
        exported = evening.state.exported
        is_written = exported and exported.patch and exported.actions == evening.state.actions
        names += ["preview", "quit", "apply"] if is_written else ["preview", "order"]
    if isinstance(listing.here, Row):
        names += _on_candidate(controller, listing.here)
    elif listing.here:
        names += ["open", "next_undecided", "filter", "undo"]
    else:
        names += ["show_all", "lookup", "add"] if listing.query else ["add", "inbox", "lookup"]
    names += ["filter", "preview", "palette", "quit", *ALWAYS]
    actions = map(controller.keymap.actions.__getitem__, dict.fromkeys(names))
    return [action for action in actions if action.keys]


def _on_candidate(controller: AppController, row: Row) -> list[str]:
    evening = controller.evening
    offers = {
        "flag_hint": evening.hints_of(row),
        "doubts": evening.doubts_of(row),
        "review": row.memory and row.memory.kind == "unfinished",
        "merge": evening.duplicate_of(row),
    }
    waiting = [name for name, cause in offers.items() if cause]
    dismiss = ["dismiss_hint"] if "flag_hint" in waiting else []
    verdict = evening.verdict(row)
    if verdict is None:
        first = ["accept", "skip", "adjacent", *waiting[:1], "flag", *waiting[1:]]
        return [*first, "section", "note", *dismiss, "enlarge", "mention", "undo", "edit"]
    if verdict in INCREMENTS:
        first = [
            "edit",
            "note",
            "entry",
            "words",
            "line",
            *waiting,
            "section",
            "flag",
            "neighbours",
        ]
        return [*first, "clear", "next_undecided", "order"]
    return ["clear", "accept", "next_undecided", "undo", "mute", "note", "flag"]
