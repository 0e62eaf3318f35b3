"""Muting feeds and sites."""

from __future__ import annotations

from functools import partial

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.triage.ranking import preferences
from e1tui.triage.ranking.row import Row
from e1tui.widgets.picker import Choice, Picker


def mute(controller: AppController) -> None:
    """Mute this candidate's feed or site, or unmute one."""
    evening, here = controller.evening, controller.listing.here

    def take(name: str, is_muted: bool) -> None:
        keep = here.key if isinstance(here, Row) and is_muted else None
        controller.tell(evening.mute(name, is_muted, keep))

    def choice(label: str, name: str, is_muted: bool) -> Choice:
        count = sum(bool(preferences.muted_by(row.candidate, {name})) for row in evening.rows)
        size = tr("{count:candidate|candidates}", count=count)
        return Choice(label, size, partial(take, name, is_muted))

    offered = preferences.names_of(here.candidate) if isinstance(here, Row) else []
    new = [name for name in offered if name not in evening.state.muted]
    choices = [choice(tr("Mute {name}", name=name), name, True) for name in new]
    old = [choice(tr("Unmute {name}", name=one), one, False) for one in evening.mutes]
    if not choices and not old:
        raise Failure(
            tr("the cursor is on nothing that has a feed or a site, and nothing is muted")
        )
    is_among_muted = here is not None and here.fold == "muted"
    controller.open(
        Picker(tr("Feeds and sites"), old + choices if is_among_muted else choices + old)
    )
