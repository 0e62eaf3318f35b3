"""Moving about the queue and between topics, filtering, and folding rows away."""

from __future__ import annotations

from functools import partial

from e1tui.app.actions import notes
from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.text import strings
from e1tui.triage.ranking import preferences
from e1tui.triage.ranking.row import Row
from e1tui.widgets.listing import FoldHeading
from e1tui.widgets.picker import Choice, Picker, Prompt


def down(controller: AppController) -> None:
    """Move down."""
    controller.listing.move(1)


def up(controller: AppController) -> None:
    """Move up."""
    controller.listing.move(-1)


def first(controller: AppController) -> None:
    """Go to the first row."""
    controller.listing.move(-len(controller.listing.entries))


def last(controller: AppController) -> None:
    """Go to the last row."""
    controller.listing.move(len(controller.listing.entries))


def next_undecided(controller: AppController) -> None:
    """Go to the next undecided candidate."""
    if not controller.listing.to_undecided():
        controller.tell(tr("Every candidate shown has a verdict."))


def page_down(controller: AppController) -> None:
    """Move down a page."""
    controller.listing.move(_page(controller))


def page_up(controller: AppController) -> None:
    """Move up a page."""
    controller.listing.move(-_page(controller))


def _page(controller: AppController) -> int:
    return max(controller.terminal.size_of("queue").height - 2, 1)


def scroll_down(controller: AppController) -> None:
    """Scroll the evidence down."""
    controller.evidence.turn(1, *controller.terminal.size_of("evidence"))


def scroll_up(controller: AppController) -> None:
    """Scroll the evidence up."""
    controller.evidence.turn(-1, *controller.terminal.size_of("evidence"))


def enlarge(controller: AppController) -> None:
    """Enlarge the evidence, then the living doc, then the queue."""
    panes = ("", "evidence", "doc", "queue", "")
    controller.enlarged = panes[panes.index(controller.enlarged) + 1]


def open(controller: AppController) -> None:
    """Open or close a fold; on a candidate, read its notes."""
    if isinstance(controller.listing.here, FoldHeading):
        fold(controller)
    else:
        notes.note(controller)


def fold(controller: AppController) -> None:
    """Open or close this fold; outside one, open the first."""
    listing = controller.listing
    if listing.query.strip():
        key = controller.key("show_all")
        raise Failure(tr("a filter shows what the folds hold too; {key} clears it", key=key))
    if listing.here and listing.here.fold:
        listing.toggle(listing.here.fold)
        return
    for place, entry in enumerate(listing.entries):
        if isinstance(entry, FoldHeading):
            listing.cursor = place
            if not entry.is_open:
                listing.toggle(entry.fold)
            return
    controller.tell(tr("Nothing is folded away."))


def filter(controller: AppController) -> None:
    """Filter the queue by words, @author or is:state."""

    def changed(query: str) -> None:
        if "is:h" in strings.fold(query) or f"is:{tr('hinted')[0]}" in strings.fold(query):
            controller.await_hints()
        controller.listing.filter(query)

    controller.open(
        Prompt(tr("Filter"), controller.listing.query, changed, controller.listing.move)
    )


def show_all(controller: AppController) -> None:
    """Show all panes again; else clear the filter; else the marks."""
    if controller.enlarged:
        controller.enlarged = ""
    elif controller.listing.query:
        controller.listing.filter("")
    else:
        controller.listing.marked.clear()


def mute(controller: AppController) -> None:
    """Mute this candidate's feed or site, or unmute one."""
    evening, here = controller.evening, controller.listing.here

    def take(name: str, is_muted: bool) -> None:
        keep = here.key if isinstance(here, Row) and is_muted else None
        controller.tell(evening.mute(name, is_muted, keep))

    def choice(name: str, is_muted: bool) -> Choice:
        label = tr("Mute {name}" if is_muted else "Unmute {name}", name=name)
        count = sum(bool(preferences.muted_by(row.candidate, {name})) for row in evening.rows)
        size = tr("{count:candidate|candidates}", count=count)
        return Choice(label, size, partial(take, name, is_muted))

    offered = preferences.names_of(here.candidate) if isinstance(here, Row) else []
    choices = [choice(name, True) for name in offered if name not in evening.state.muted]
    old = [choice(name, False) for name in evening.mutes]
    if not choices and not old:
        raise Failure(
            tr("the cursor is on nothing that has a feed or a site, and nothing is muted")
        )
    is_among_muted = here is not None and here.fold == "muted"
    controller.open(
        Picker(tr("Feeds and sites"), old + choices if is_among_muted else choices + old)
    )


def send(controller: AppController) -> None:
    """Send it to another topic's queue, and skip it here."""
    evening, row = controller.evening, controller.row

    def send_to(topic: str) -> None:
        evening.send(row.key, topic)
        controller.listing.to_undecided()
        controller.tell(
            tr("Sent {name} to {topic}", name=controller.name(row), topic=topic), "good"
        )

    # It asks even if there is one other topic, so that keys typed ahead always mean the same.
    choices = [Choice(name, "", partial(send_to, name)) for name in _others(controller)]
    controller.open(Picker(tr("Send {name} to", name=controller.name(row)), choices))


def topic(controller: AppController) -> None:
    """Go to another topic."""
    _others(controller)
    controller.terminal.ask_for_topic()


def _others(controller: AppController) -> list[str]:
    if not controller.evening.others.docs:
        raise Failure(tr("there is no other topic"))
    return list(controller.evening.others.docs)
