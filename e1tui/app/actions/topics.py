"""The other topics: sending a candidate to one, and going there."""

from __future__ import annotations

from functools import partial

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.widgets.picker import Choice, Picker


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
