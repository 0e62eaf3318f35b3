"""The list of topics, in which each one's waiting rows and flags appear as they are counted."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.widgets.picker import Choice, Picker

if TYPE_CHECKING:
    from e1tui.triage.evening import Evening


def topic_picker(
    topics: Mapping[str, str],
    choose: Callable[[str], None],
    evening_of: Callable[[str], Evening],
    redraw: Callable[[], object],
) -> Picker:
    """`topics` has each doc's path, which stands in the list until the counts do."""
    choices = [Choice(name, path, partial(choose, name)) for name, path in topics.items()]
    picker = Picker(tr("Which topic? (--topic NAME opens one directly)"), choices)

    def count() -> None:
        for place, choice in enumerate(choices):
            if picker.is_done:
                return
            try:
                counts = vars(evening_of(choice.label).tally)
                detail = tr("{left} waiting · {flags:flag|flags}", **counts)
            except (Failure, OSError) as failure:
                detail = str(failure)
            choices[place] = choice._replace(detail=detail)
            redraw()

    threading.Thread(target=count, daemon=True).start()
    return picker
