"""Makes the value that each pane shows from the controller's state."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import reduce

from e1tui.app.controller import AppController
from e1tui.app.keymap import KeyAction
from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.store.events import INCREMENTS
from e1tui.triage.candidates.story_bundle import offered_keys
from e1tui.triage.evening import Evening
from e1tui.triage.hints.independence import times_reported
from e1tui.triage.increments.increment import Increment
from e1tui.triage.ranking.row import Row
from e1tui.widgets import marks
from e1tui.widgets.bars import HeaderSummary, StatusMessage, Tip, tips_of
from e1tui.widgets.evidence import CandidateEvidence, Explanation
from e1tui.widgets.lines import Line, StyledText, joined
from e1tui.widgets.living_doc import DocPlacement
from e1tui.widgets.queue import FoldHeading, QueueRow, QueueView

_VERBS = {
    "added": later("adds"),
    "promoted": later("promotes it in place"),
    "revised": later("revises its entry"),
}
_OF_THE_ENTRY = ("name", "words", "section", "chain")
_SEEN = 50
_FOLDS = {
    "undecided": later(
        "An earlier evening left these undecided, and nobody has reported them since."
    ),
    "muted": later(
        "These come only from feeds or sites that were muted. The mute key brings them back."
    ),
    "anchored": later("The living doc has these already, so accepting one adds nothing to it."),
    "off-topic": later("Little in these is like the living doc."),
    "replaced": later(
        "arXiv announced new versions of these, and the living doc has none of them."
    ),
    "seen": later("An earlier evening decided on these, and no new source has appeared since."),
    "dropped": later("Their own authors looked at these and passed them over."),
}
_ALWAYS = ("write", "help")  # the footer keeps these at any width
_FITTING = 6  # the keys that it shows for the place of the cursor; the help has them all


def of_panes(controller: AppController, progress: int | None = None) -> dict[str, object]:
    """The value of each pane, by its name. The doc pane's is apart, since it comes later."""
    return {
        "header": summary(controller),
        "queue": queue(controller),
        "evidence": evidence(controller),
        "status": status(controller, progress),
        "footer": tips(controller),
    }


def summary(controller: AppController) -> HeaderSummary:
    evening = controller.evening
    version = evening.doc.version
    facts = (version.label if version else "", str(evening.date), evening.curator)
    overdue = sum(flag.is_overdue(evening.date) for flag in evening.open_flags)
    overdue += len(evening.overdue_items)
    return HeaderSummary(evening.topic, facts, evening.tally, overdue)


def queue(controller: AppController) -> QueueView:
    evening, listing = controller.evening, controller.listing
    entries, decisions = listing.entries, evening.state.decisions

    def entry_at(place: int) -> QueueRow | FoldHeading:
        row = entries[place]
        if isinstance(row, FoldHeading):
            return row
        decision, is_studied = decisions.get(row.key), row.key in controller.studied
        authors = times_reported(row.candidate, evening.doc.words) if is_studied else 0
        story = None if decision and decision.members else evening.scan.stories.get(row.key)
        signs = {
            f"{marks.STORY}{len(story.keys) if story else ''}": story,
            marks.ELSEWHERE: evening.elsewhere(row),
            marks.MEMORY: row.memory,
            marks.DUPLICATE: evening.duplicate_of(row),
            marks.HINT: _has_loud_hint(evening, row),
            marks.DOUBT: is_studied and evening.doubts_of(row),
            marks.FLAG: evening.flags_of(row),
            f"{marks.AUTHORS}{authors}": authors > 1,
        }
        return QueueRow(
            (decision and decision.shape.title) or row.candidate.title,
            "corrects" if row.corrects else row.status,
            decision.verdict if decision else None,
            row.key in listing.marked,
            tuple(sign for sign, cause in signs.items() if cause),
        )

    if_empty = tr("Nothing matches the filter.") if listing.query else tr("No candidates.")
    return QueueView(len(entries), entry_at, listing.cursor, listing.shifted, if_empty)


def _has_loud_hint(evening: Evening, row: Row) -> bool:
    unmarked = (*marks.QUIET_HINTS, "corrects" if row.corrects else "")
    return any(hint.kind not in unmarked for hint in evening.hints_of(row))


def evidence(controller: AppController) -> CandidateEvidence | Explanation:
    evening, row = controller.evening, controller.listing.here
    if not isinstance(row, Row):
        return _explanation(controller, row)
    decision, order = evening.state.decisions.get(row.key), evening.state.increments
    duplicate = evening.duplicate_of(row)
    return CandidateEvidence(
        _increment(controller, row),
        order.index(row.key) + 1 if row.key in order else None,
        decision.curator if decision and decision.curator != evening.curator else "",
        evening.hints_of(row),
        duplicate.candidate.title if duplicate else "",
        evening.date,
        controller.keymap.labels,
        evening.doubts_of(row),
        evening.elsewhere(row),
        evening.scan.stories[row.key] if offered_keys(evening, row) else None,
        evening.window.notes,
    )


def placement(controller: AppController) -> DocPlacement | None:
    evening, row = controller.evening, controller.listing.here
    if not isinstance(row, Row):
        return None
    if not evening.scan.suggester.is_ready:
        return DocPlacement(evening.increment(row), (), (), tr("Learning the doc's sections…"))
    increment = _increment(controller, row)
    keys = map(controller.key, ("section_1", "section_2", "section_3"))
    suggestions = list(zip(keys, evening.suggestions(row), strict=False))
    nearest = evening.nearest_entries(increment)
    try:
        caption, added = _known_outcome(controller, increment)
    except Failure as failure:
        return DocPlacement(increment, suggestions, nearest, str(failure), is_refused=True)
    return DocPlacement(increment, suggestions, nearest, caption, added)


def _increment(controller: AppController, row: Row) -> Increment:
    """The same object while nothing about it changes, so that its points are chosen only once."""
    now, seen = controller.evening.increment(row), controller.seen
    before = seen[row.key][0] if row.key in seen else None
    if before and before.row is row and before.doc is now.doc and before == now:
        return before
    if len(seen) > _SEEN:
        del seen[next(iter(seen))]
    seen[row.key] = now, None
    return now


def _known_outcome(
    controller: AppController, increment: Increment
) -> tuple[str, list[tuple[str, str]]]:
    outcome = controller.seen[increment.row.key][1] or _outcome(controller, increment)
    controller.seen[increment.row.key] = increment, outcome
    return outcome


def study_next(controller: AppController, reach: int) -> bool:
    """Work out the slow marks of one row within reach of the cursor. False if all have theirs."""
    evening, listing = controller.evening, controller.listing
    for row in listing.entries[max(listing.cursor - reach, 0) : listing.cursor + reach]:
        if isinstance(row, Row) and row.key not in controller.studied:
            evening.doubts_of(row)
            times_reported(row.candidate, evening.doc.words)
            controller.studied.add(row.key)
            return True
    return False


def look_ahead(controller: AppController) -> None:
    """Draft the next row's entry while the curator reads this one. It is most of a move's work."""
    listing = controller.listing
    for row in listing.entries[listing.cursor + 1 : listing.cursor + 2]:
        if isinstance(row, Row) and controller.evening.scan.suggester.is_ready:
            with suppress(Failure):
                _known_outcome(controller, _increment(controller, row))


def rehearsal(controller: AppController) -> Callable[[], None]:
    """Work for another thread, after which `placement` has its imports and the doc's forms."""
    evening, row = controller.evening, controller.listing.here
    increment = evening.increment(row) if isinstance(row, Row) else None

    def rehearse() -> None:
        if increment:
            with suppress(Failure):
                _outcome(controller, increment)

    return rehearse


def _outcome(controller: AppController, increment: Increment) -> tuple[str, list[tuple[str, str]]]:
    """What accepting does to the doc: a caption, and each line before and after."""
    from e1tui.patch.additions import preview_of  # not before the first key
    from e1tui.patch.choosing import chain_choices

    doc, key = controller.evening.doc, controller.key
    if doc.error:
        raise Failure(tr("Cannot read {path}: {reason}", path=doc.path, reason=doc.error))
    if increment.section is None:
        raise Failure(tr("It has no section in this doc. {key} chooses one.", key=key("section")))
    if blocking := ", ".join(flag.id for flag in increment.blocked_by):
        raise Failure(tr("Held out of the patch by {flags}.", flags=blocking))
    if increment.clash:
        raise Failure(increment.clash)
    outcomes = preview_of(controller.evening, increment)
    changes = [outcome for outcome in outcomes if outcome.action != "kept"]
    if not changes and increment.row.presence.is_by_short_name:
        return tr("Only its name matches. {key} adds it as another work.", key=key("chain")), []
    if not changes and increment.row.status != "anchored" and increment.why_no_entry:
        return increment.why_no_entry[0], []
    if not changes:
        return tr("The doc has it already. {key} revises its entry.", key=key("entry")), []
    verbs = dict.fromkeys(tr(_VERBS[outcome.action]) for outcome in changes)
    does = reduce(lambda first, other: tr("{does} and {also}", does=first, also=other), verbs)
    is_accepted = increment.verdict in INCREMENTS
    remarks = [tr("The patch {does}" if is_accepted else "Accepting {does}", does=does)]
    if drafted := [tr(part) for part in increment.drafted if part in _OF_THE_ENTRY]:
        remarks.append(f"{marks.DRAFTED} {', '.join(drafted)}")
    if changes[0].chain and len(chain_choices(doc, changes[0])) > 1:
        remarks.append(tr("{key} chain: {chain}", key=key("chain"), chain=changes[0].chain))
    if changes[0].old:
        remarks.append(tr("{key} edits the line", key=key("line")))
    if any(outcome.is_guess for outcome in changes):
        remarks.append(tr("The form is a guess; {key} edits it.", key=key("entry")))
    return " · ".join(remarks), [(outcome.old, outcome.new) for outcome in changes]


def _explanation(controller: AppController, heading: FoldHeading | None) -> Explanation:
    key = controller.key
    if heading:
        which = tr(marks.FOLDS[heading.fold])
        title = tr("{count:candidate|candidates} {which}", count=heading.size, which=which)
        why, how = tr(_FOLDS[heading.fold]), tr("{key} shows them.", key=key("open"))
        if heading.is_open:
            how = tr("{key} folds them away.", key=key("open"))
        return Explanation(title, [why] if controller.listing.query else [why, how])
    if controller.listing.query:
        how = tr(
            "{clear} clears it. {lookup} searches the living docs.",
            clear=key("show_all"),
            lookup=key("lookup"),
        )
        return Explanation(tr("Nothing matches the filter"), [how])
    how = tr(
        "{key} adds a candidate by hand. New notes appear here as they arrive.", key=key("add")
    )
    return Explanation(tr("An empty evening"), [controller.evening.why_empty, how])


def status(controller: AppController, progress: int | None) -> StatusMessage:
    if controller.notice:
        return StatusMessage(controller.notice, controller.is_urgent, progress)
    return StatusMessage(_idle_status(controller), progress=progress)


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
        "flags": _increment(controller, row).ledger,
        "flag_hint": _has_loud_hint(evening, row),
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
