"""Muting feeds and sites."""

from __future__ import annotations

from functools import partial

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.triage.ranking import feeds
from e1tui.triage.ranking.row import Row
from e1tui.widgets.lines import counted
from e1tui.widgets.picker import Choice, Picker


def mute(controller: AppController) -> None:
    """Mute this candidate's feed or site, or unmute one."""
    evening, here = controller.evening, controller.listing.here

    def take(name: str, is_muted: bool) -> None:
        keep = here.key if isinstance(here, Row) and is_muted else None
        controller.tell(evening.mute(name, is_muted, keep))

    def size(name: str) -> str:
        hidden = (feeds.muted_by(row.candidate, {name}) for row in evening.rows)
        return counted(sum(map(bool, hidden)), "candidate")

    offered = feeds.names_of(here.candidate) if isinstance(here, Row) else []
    new = [name for name in offered if name not in evening.state.muted]
    choices = [Choice(f"Mute {name}", size(name), partial(take, name, True)) for name in new]
    old = [Choice(f"Unmute {one}", size(one), partial(take, one, False)) for one in evening.mutes]
    if not choices and not old:
        raise Failure("the cursor is on nothing that has a feed or a site, and nothing is muted")
    is_among_muted = here is not None and here.fold == "muted"
    controller.open(Picker("Feeds and sites", old + choices if is_among_muted else choices + old))
