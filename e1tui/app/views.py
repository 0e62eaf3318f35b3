"""Makes the value that each pane shows from the controller's state."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from e1tui.app.controller import AppController
from e1tui.app.keymap import key_label
from e1tui.app.situation import ALWAYS, fitting_actions
from e1tui.errors import Failure
from e1tui.triage.hints.independence import times_reported
from e1tui.triage.increment import Increment
from e1tui.triage.ranking.row import Row
from e1tui.triage.store.events import INCREMENTS
from e1tui.widgets import marks
from e1tui.widgets.dialog import Dialog
from e1tui.widgets.evidence import CandidateEvidence, Explanation
from e1tui.widgets.footer import Tip
from e1tui.widgets.header import HeaderSummary
from e1tui.widgets.lines import Line, counted, joined
from e1tui.widgets.living_doc import DocPlacement
from e1tui.widgets.modal import Modal
from e1tui.widgets.queue import FoldHeading, QueueRow, QueueView
from e1tui.widgets.status import StatusMessage

_FOLDS = {
    "undecided": "An earlier evening left these undecided, and nobody has reported them since.",
    "muted": "These come only from feeds or sites that were muted. The mute key brings them back.",
    "anchored": "The living doc has these already, so accepting one adds nothing to it.",
    "off-topic": "Little in these is like the living doc.",
    "seen": "An earlier evening decided on these, and no new source has appeared since.",
    "dropped": "Their own authors looked at these and passed them over.",
}


def summary(controller: AppController) -> HeaderSummary:
    evening = controller.evening
    version = evening.doc.version
    facts = (version.label if version else "", str(evening.date), evening.curator)
    overdue = sum(flag.is_overdue(evening.date) for flag in evening.open_flags)
    return HeaderSummary(evening.topic, facts, evening.tally, overdue)


def queue(controller: AppController) -> QueueView:
    evening, listing = controller.evening, controller.listing
    entries, decisions = listing.entries, evening.state.decisions

    def at(place: int) -> QueueRow | FoldHeading:
        row = entries[place]
        if isinstance(row, FoldHeading):
            return row
        decision = decisions.get(row.key)
        signs = {
            marks.MEMORY: row.memory,
            marks.DUPLICATE: evening.duplicate_of(row),
            marks.HINT: evening.hints_of(row),
            marks.DOUBT: evening.doubts_of(row),
            marks.FLAG: evening.flags_of(row),
        }
        return QueueRow(
            (decision and decision.shape.title) or row.candidate.title,
            row.status,
            decision.verdict if decision else None,
            times_reported(row.candidate, evening.doc.words),
            row.key in listing.marked,
            tuple(sign for sign, cause in signs.items() if cause),
        )

    if_empty = "Nothing matches the filter." if listing.query else "No candidates."
    return QueueView(len(entries), at, listing.cursor, listing.shifted, if_empty)


def evidence(controller: AppController) -> CandidateEvidence | Explanation:
    evening, row = controller.evening, controller.listing.here
    if not isinstance(row, Row):
        return _explanation(controller, row)
    decision, order = evening.state.decisions.get(row.key), evening.state.increments
    duplicate = evening.duplicate_of(row)
    return CandidateEvidence(
        evening.increment(row),
        order.index(row.key) + 1 if row.key in order else None,
        decision.curator if decision and decision.curator != evening.curator else "",
        evening.hints_of(row),
        duplicate.candidate.title if duplicate else "",
        evening.date,
        controller.keymap.labels,
        evening.doubts_of(row),
    )


def placement(controller: AppController) -> DocPlacement | None:
    evening, row = controller.evening, controller.listing.here
    if not isinstance(row, Row):
        return None
    if not evening.scan.suggester.is_ready:
        return DocPlacement(evening.increment(row), (), (), "Learning the doc's sections…")
    increment = evening.increment(row)
    keys = (controller.key(f"section_{number}") for number in (1, 2, 3))
    suggestions = list(zip(keys, evening.suggestions(row), strict=False))
    section = increment.section
    nearest = evening.scan.router.nearest(section, row.candidate) if section else ()
    try:
        caption, added = _outcome(controller, increment)
    except Failure as failure:
        return DocPlacement(increment, suggestions, nearest, str(failure), is_refused=True)
    return DocPlacement(increment, suggestions, nearest, caption, added)


def rehearsal(controller: AppController) -> Callable[[], None]:
    """Work for another thread, after which `placement` has its imports and the doc's forms."""
    evening, row = controller.evening, controller.listing.here
    increment = evening.increment(row) if isinstance(row, Row) else None

    def rehearse() -> None:
        if increment:
            with suppress(Failure):
                _outcome(controller, increment)

    return rehearse


def _outcome(controller: AppController, increment: Increment) -> tuple[str, list[str]]:
    """What accepting does to the doc: a caption, and the lines that it writes."""
    from e1tui.patch.additions import preview_of  # not before the first frame
    from e1tui.patch.choosing import chain_choices

    doc = controller.evening.doc
    if doc.error:
        raise Failure(f"Cannot read {doc.path}: {doc.error}")
    if increment.section is None:
        raise Failure(f"It has no section in this doc. {controller.key('section')} chooses one.")
    if blocking := ", ".join(flag.id for flag in increment.blocked_by):
        raise Failure(f"Held out of the patch by {blocking}.")
    outcomes = preview_of(controller.evening, increment)
    changes = [outcome for outcome in outcomes if outcome.action != "kept"]
    if not changes:
        return f"The doc has it already. {controller.key('entry')} revises its entry.", []
    verbs = {"added": "adds", "promoted": "promotes it in place", "revised": "revises its entry"}
    what = " and ".join(dict.fromkeys(verbs[outcome.action] for outcome in changes))
    who = "The patch" if increment.verdict in INCREMENTS else "Accepting"
    remarks = [f"{who} {what}"]
    for outcome in changes[:1]:
        if outcome.chain and len(chain_choices(doc, outcome)) > 1:
            remarks.append(f"{controller.key('chain')} chain: {outcome.chain}")
    if any(outcome.is_guess for outcome in changes):
        remarks.append(f"The form is a guess; {controller.key('entry')} edits it.")
    return " · ".join(remarks), [line for outcome in changes for line in outcome.lines]


def _explanation(controller: AppController, heading: FoldHeading | None) -> Explanation:
    key = controller.key
    if heading:
        title = f"{counted(heading.size, 'candidate')} {marks.FOLDS[heading.fold]}"
        how = f"{key('open')} {'folds them away' if heading.is_open else 'shows them'}."
        why = _FOLDS[heading.fold]
        return Explanation(title, [why] if controller.listing.query else [why, how])
    if controller.listing.query:
        how = f"{key('show_all')} clears it. {key('lookup')} searches the living docs."
        return Explanation("Nothing matches the filter", [how])
    how = f"{key('add')} adds a candidate by hand. New notes appear here as they arrive."
    return Explanation("An empty evening", [controller.evening.why_empty, how])


def status(controller: AppController, progress: int | None) -> StatusMessage:
    if controller.notice:
        return StatusMessage(controller.notice, controller.is_urgent, progress)
    return StatusMessage(_idle_status(controller), progress=progress)


def _idle_status(controller: AppController) -> Line:
    """What the status line says when nothing has just happened."""
    evening, listing, key = controller.evening, controller.listing, controller.key
    if listing.marked:
        keys = f"{key('bundle')} bundles, {key('merge')} merges, {key('show_all')} unmarks"
        return joined([(f"{len(listing.marked)} marked", "key"), (keys, "muted")])
    if listing.query:
        count = f"{len(listing.shown)} shown"
        keys = f"{key('skip_shown')} skips them all, {key('show_all')} clears"
        return joined([(f"Filter: {listing.query}", "key"), (count, ""), (keys, "muted")])
    window, problems = evening.window, evening.scan.problems
    more = f" and {len(problems) - 1} more" if problems[1:] else ""
    unread = f"Cannot read {problems[0][0]}{more} ({key('inbox')})" if problems else ""
    unsure = [note.path.rpartition("/")[2] for note in window.notes if note.misread]
    which = f"{len(unsure)} notes" if unsure[1:] else "".join(unsure)
    misread = f"{which} may be misread ({key('inbox')})" if unsure else ""
    is_done = evening.rows and not evening.tally.left
    done = f"All decided: {key('preview')} previews, {key('write')} writes" if is_done else ""
    return joined(
        [
            (unread, "bad"),
            (misread, "warn"),
            (done, "good"),
            (f"{counted(len(window.notes), 'note')} since {evening.since}", "muted"),
            (f"{window.outside:,} outside the window" if window.outside else "", "muted"),
            (counted(len(window.cards), "new card") if window.cards else "", "muted"),
        ]
    )


def tips(controller: AppController | None, dialog: Dialog | Modal | None) -> list[Tip]:
    if controller and not dialog:
        actions = fitting_actions(controller)
        return [Tip(each.labels[0], each.tip, each.name in ALWAYS) for each in actions]
    # Only the line-drawn dialogs go by the queue's keys.
    labels = controller.keymap.labels if controller and isinstance(dialog, Dialog) else {}
    pairs = list(dialog.tips) if dialog else []
    pairs += [("help", "help")] if isinstance(dialog, Dialog) and dialog.has_help else []
    kept = ("escape", "help")
    return [Tip(labels.get(key, key_label(key)), word, key in kept) for key, word in pairs]
