"""What the dialogs that are built of Textual's widgets have in common, and the two smallest."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from e1tui.messages import later
from e1tui.text.strings import safe
from e1tui.widgets.lines import shown

# The keys of a one-line field. Textual's Alt+Backspace deletes to the right, and a shell's left.
EDITING = [
    *(each for each in Binding.make_bindings(Input.BINDINGS) if "+backspace" not in each.key),
    Binding("ctrl+backspace,alt+backspace", "delete_left_word"),
    Binding("ctrl+b", "cursor_left"),
    Binding("ctrl+f", "cursor_right"),
    Binding("alt+b", "cursor_left_word"),
    Binding("alt+f", "cursor_right_word"),
    Binding("alt+d", "delete_right_word"),
]


def at_once(*bindings: BindingType) -> list[BindingType]:
    """Bindings that run before the next key is looked at. Others wait behind all typed keys."""
    return [replace(each, priority=True) for each in Binding.make_bindings(bindings)]


class Modal(ModalScreen[None]):
    """An action opens it with `controller.open`, and it closes when `is_done` is set."""

    CSS_PATH = Path(__file__).parent.parent / "styles" / "dialogs.tcss"
    HORIZONTAL_BREAKPOINTS = []  # noqa: RUF012
    BINDINGS = at_once(("escape", "cancel"), ("ctrl+c", "close"))

    tips: Sequence[tuple[str, str]] = ()  # a key, and what it does here
    is_done = False

    def on_mount(self) -> None:
        """Focus at once, since `AUTO_FOCUS` may come after the next key."""
        for box in self.query(Input):
            box.cursor_blink = False  # blinking sends 1.6 KB a second
            self.set_focus(box)
            # An input method opens its window at the terminal's cursor.
            self.call_after_refresh(self._point_at, box)

    def _point_at(self, box: Input) -> None:
        self.app.cursor_position = box.cursor_screen_offset

    def leave_room(self, lines: int) -> None:
        """Keep so many lines at the foot in view: the status and the keys."""
        for box in self.query(Box):
            if box.styles.margin.bottom != lines:
                box.styles.margin = (1, 0, lines, 0)

    def follow(self) -> None:
        """Called after each key, and before the next one."""

    def type(self, text: str) -> None:
        """Take typed or pasted text."""
        if isinstance(box := self.focused, Input):
            box.replace(shown(text), *box.selection)

    def action_cancel(self) -> None:
        self.is_done = True

    def action_close(self) -> None:
        self.is_done = True


class Box(Widget):
    """A dialog's frame, at the foot of the screen."""

    def __init__(self, title: str, children: Iterable[Widget]) -> None:
        super().__init__(*children)
        self.border_title = Content(shown(title[:200]))

    def render(self) -> str:
        return ""


class SearchInput(Input):
    BINDINGS = at_once(*EDITING)

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        super().__init__(text, placeholder, select_on_focus=False, compact=True)


class Confirm(Modal):
    BINDINGS = at_once(("y,Y", "agree"), ("n,N,q", "close"))

    tips = (("y", later("yes")), ("n", later("no")))

    def __init__(self, title: str, question: str, agreed: Callable[[], None]) -> None:
        super().__init__()
        self.title, self._question, self._agreed = title, question, agreed

    def compose(self) -> ComposeResult:
        yield Box(self.title or "", [Static(Content(safe(self._question)))])

    def action_agree(self) -> None:
        self.is_done = True
        self._agreed()


class Prompt(Modal):
    """Tells `changed` of every edit. Escape empties it; arrows go to `moved`."""

    BINDINGS = at_once(
        ("enter", "close"), ("ctrl+c", "cancel"), ("up", "move(-1)"), ("down", "move(1)")
    )

    tips = (("enter", later("keep")), ("escape", later("clear")), ("↑↓", later("move")))

    def __init__(
        self, title: str, text: str, changed: Callable[[str], None], moved: Callable[[int], None]
    ) -> None:
        super().__init__()
        self.title, self._text, self._changed, self._moved = title, text, changed, moved

    def compose(self) -> ComposeResult:
        label = Static(Content(f"{self.title} › "), classes="-here")
        yield HorizontalGroup(label, SearchInput(self._text))

    def follow(self) -> None:
        if (text := self.query_one(SearchInput).value) != self._text:
            self._text = text
            self._changed(text)

    def action_move(self, step: int) -> None:
        self._moved(step)

    def action_cancel(self) -> None:
        self._changed("")
        self.is_done = True
