"""The drawing of each pane, and what the status line and the footer say."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from e1tui.app.controller import AppController
from e1tui.app.keymap import KeyAction
from e1tui.messages import tr
from e1tui.store.events import INCREMENTS
from e1tui.triage.candidates.story_bundle import offered_keys
from e1tui.triage.evening import Evening
from e1tui.triage.ranking.row import Row
from e1tui.widgets import marks
from e1tui.widgets.bars import StatusMessage, Tip, footer, header, tips_of
from e1tui.widgets.lines import Drawing, Line, StyledText, joined
from e1tui.widgets.queue import has_loud_hint

_ALWAYS = ("write", "help")  # the footer keeps these at any width
_FITTING = 6  # the keys that it shows for the place of the cursor; the help has them all


def of_panes(controller: AppController, progress: int | None = None) -> dict[str, Drawing]:
    """The drawing of each pane, by its name. The doc pane's is apart, since it comes later."""
    notice = controller.notice or _idle_status(controller)
    return {
        "header": partial(header, controller.evening),
        "queue": controller.queue.draw,
        "evidence": controller.evidence.draw,
        "status": StatusMessage(notice, controller.is_urgent, progress).draw,
        "footer": partial(footer, tips(controller)),
    }


def _idle_status(controller: AppController) -> Line:
    """What the status line says when nothing has just happened."""
    listing, keys = controller.listing, controller.keymap.labels
    if listing.marked:
        how = tr("{bundle} bundles, {merge} merges, {show_all} unmarks", **keys)
        return joined([(tr("{count} marked", count=len(listing.marked)), "key"), (how, "muted")])
    if listing.query:
        query = tr("Filter: {query}", query=listing.query)
        count = tr("{count} shown", count=len(listing.shown))
        how = tr(
            "{skip} skips them all, {clear} clears", skip=keys["skip_shown"], clear=keys["show_all"]
        )
        return joined([(query, "key"), (count, ""), (how, "muted")])
    drafting = tr("drafting, {count} left", count=controller.drafts_left)
    progress = f"{marks.DRAFTED} {drafting}" if controller.drafts_left else ""
    return joined([(progress, "aside"), *_state_of_evening(controller.evening, keys)])


def _state_of_evening(evening: Evening, keys: Mapping[str, str]) -> Iterator[StyledText]:
    window, key = evening.window, keys["inbox"]
    if problems := evening.scan.problems:
        what = problems[0][0]
        if more := len(problems) - 1:
            what = tr("{path} and {count} more", path=what, count=more)
        yield tr("Cannot read {what} ({key})", what=what, key=key), "bad"
    if unsure := [note.path.rpartition("/")[2] for note in window.notes if note.misread]:
        what = tr("{count:note|notes}", count=len(unsure)) if unsure[1:] else unsure[0]
        yield tr("{what} may be misread ({key})", what=what, key=key), "warn"
    if evening.rows and not evening.tally.left:
        yield tr("All decided: {preview} previews, {write} writes", **keys), "good"
    read = tr("{count:note|notes} since {date}", count=len(window.notes), date=evening.since)
    yield read, "muted"
    if window.outside:
        yield tr("{count:,} outside the window", count=window.outside), "muted"
    if window.cards:
        yield tr("{count:new card|new cards}", count=len(window.cards)), "muted"


def tips(controller: AppController) -> list[Tip]:
    if controller.dialog:
        return tips_of(controller.dialog, controller.keymap.labels)
    actions = fitting_actions(controller)
    return [Tip(action.labels[0], tr(action.tip), action.name in _ALWAYS) for action in actions]


def fitting_actions(controller: AppController) -> list[KeyAction[AppController]]:
    """The actions that matter where the cursor is, the most useful first. Each has a key."""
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
    names = [*list(dict.fromkeys(names))[:_FITTING], "preview", *_ALWAYS, "quit"]
    actions = map(controller.keymap.actions.__getitem__, dict.fromkeys(names))
    return [action for action in actions if action.keys]


def _on_candidate(controller: AppController, row: Row) -> list[str]:
    evening = controller.evening
    offers = {
        "bundle": offered_keys(evening, row),
        "flags": controller.listing.increment(row).ledger,
        "flag_hint": has_loud_hint(evening, row),
        "doubts": evening.doubts_of(row),
        "review": row.memory and row.memory.kind == "unfinished",
        "merge": evening.duplicate_of(row),
        "draft": evening.drafts.get(row.candidate),
    }
    waiting = [name for name, cause in offers.items() if cause]
    verdict, first = evening.verdict(row), ["correct"] if row.corrects else []
    if verdict is None:
        return [*first, "accept", "skip", *waiting[:2], "adjacent", "flag", "note", "section"]
    if verdict in INCREMENTS:
        return [*first, "edit", "note", "entry", *waiting, "section", "flag", "clear"]
    return ["clear", "accept", "next_undecided", "undo", "mute", "note"]
