"""Dialogs that are drawn as lines, like the panes: the readers and the lists.

They are plain state, and only the lines on screen are made. In Textual's own widgets a 40 KB note
takes 156 ms a move, and a move in a list sends 18 KB where ours sends a quarter of that.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from e1tui.messages import later, tr
from e1tui.widgets.lines import Line


class KeyPress(NamedTuple):
    key: str  # `a` (also for a full-width one), `enter`, `ctrl+u`
    text: str = ""  # what it types
    action: str = ""  # the name of the action that the key is bound to


class Dialog:
    title = ""
    tips: Sequence[tuple[str, str]] = ()  # an action's name or a key, and what it does here
    has_help = True  # whether the help opens above it
    is_done = False

    def press(self, press: KeyPress) -> None:
        """Take a key other than Escape. After a `Failure` the dialog stays, with its text."""
        raise NotImplementedError

    def cancel(self) -> None:
        self.is_done = True

    def height(self, width: int) -> int | None:
        """The lines it wants at the foot of the screen; None for the whole screen."""
        return None

    def draw(self, width: int, height: int) -> Iterable[Line]:
        return ()


class Pause(Dialog):
    """Stands in for a dialog that could not open. The keys meant for that must give no verdict."""

    tips = (("escape", later("back")),)
    has_help = False

    def press(self, press: KeyPress) -> None:
        self.is_done = press.key == "enter"

    def height(self, width: int) -> int:
        return 1

    def draw(self, width: int, height: int) -> Iterable[Line]:
        return [[(tr("Nothing was opened. Escape or Enter goes back to the queue."), "muted")]]


def moved(press: KeyPress, at: int, last: int, page: int) -> int:
    """The cursor's position after a movement key, in a list whose last position is `last`."""
    steps = {"down": 1, "up": -1, "page_down": page, "page_up": -page, "first": -at, "last": last}
    return max(0, min(at + steps.get(press.action, 0), last))


def window(cursor: int, count: int, height: int) -> range:
    """The rows to show so that the cursor's is among them."""
    top = max(0, min(cursor - height // 2, count - height))
    return range(top, min(top + height, count))
