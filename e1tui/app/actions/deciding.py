"""Verdicts, undo and redo, and making candidates: by hand, by bundling and by splitting."""

from __future__ import annotations

from functools import partial

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.store.events import INCREMENTS, Verdict
from e1tui.triage.candidates.story_bundle import bundle_story, offered_keys
from e1tui.triage.ranking.row import Row
from e1tui.widgets.form import Form, TextField
from e1tui.widgets.marks import DECIDED, VERDICTS
from e1tui.widgets.picker import Choice, Picker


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


def _show_undo(controller: AppController, message: str, key: str | None) -> None:
    controller.tell(message, in_full=True)
    if key:
        controller.listing.to_key(key)


def mark(controller: AppController) -> None:
    """Mark or unmark this candidate, for a bundle or a merge."""
    marked, key = controller.listing.marked, controller.row.key
    if key in marked:
        marked.remove(key)
    else:
        marked.append(key)


def bundle(controller: AppController) -> None:
    """Bundle the marked candidates, or else this one's story."""
    evening, marked = controller.evening, controller.listing.marked
    told = later("Bundled {count} candidates. {key} takes them apart again.")
    if len(marked) > 1:
        _show_joined(controller, evening.bundle(marked), len(marked), told)
    elif keys := offered_keys(evening, controller.row):
        _show_joined(controller, bundle_story(evening, controller.row), len(keys), told)
    else:
        raise Failure(
            tr("mark two or more candidates with {key} first", key=controller.key("mark"))
        )


def merge(controller: AppController) -> None:
    """Merge the marked ones, or this and its likely duplicate."""
    keys = controller.listing.marked
    if len(keys) < 2:
        controller.await_hints()
        duplicate = controller.evening.duplicate_of(controller.row)
        if not duplicate:
            key = controller.key("mark")
            raise Failure(tr("no duplicate of it is known; mark both with {key} first", key=key))
        keys = [controller.row.key, duplicate.key]
    told = later("Merged {count} candidates. {key} takes them apart again.")
    _show_joined(controller, controller.evening.bundle(keys, "merge"), len(keys), told)


def _show_joined(controller: AppController, whole: Row, count: int, message: str) -> None:
    controller.listing.marked = []
    controller.listing.to_key(whole.key)
    controller.tell(tr(message, count=count, key=controller.key("split")))


def split(controller: AppController) -> None:
    """Take a bundle or a wrong merge apart."""
    row = controller.row
    sources = row.candidate.sources

    def take(source: int | None = None) -> None:
        parts = controller.evening.split(row.key, source)
        controller.listing.to_key(parts[0].key)
        controller.tell(tr("Split into {count:candidate|candidates}", count=len(parts)))

    decision = controller.evening.state.decisions.get(row.key)
    if len(sources) < 3 or len(row.candidate.works) > 1 or (decision and decision.members):
        take()
        return
    choices = []
    for number, source in enumerate(sources, 1):
        author = source.author or tr("the card")
        label = tr("Only {author}: {title}", author=author, title=source.item.title)
        choices.append(Choice(label, "", partial(take, number)))
    controller.open(
        Picker(tr("Split off"), [Choice(tr("Each title by itself"), "", take), *choices])
    )


def add(controller: AppController) -> None:
    """Add a candidate by hand, from an id, a link or a title."""

    def save(what: str, title: str) -> None:
        row = controller.evening.add(what, title)
        controller.listing.to_key(row.key)
        controller.tell(tr("Added {name}", name=controller.name(row)))

    fields = {
        later("what"): TextField("", tr("an id, a link or a title")),
        later("title"): TextField("", tr("for an id that has no card")),
    }
    controller.open(Form(tr("Add a candidate"), fields, save, later("add")))
