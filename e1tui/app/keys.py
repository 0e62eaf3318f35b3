"""The one table of actions. The keys, footer, help, palette and docs/keys.md come from it."""

from __future__ import annotations

from e1tui.app.actions import (
    flagging,
    inbox,
    moving,
    picking,
    program,
    reading,
    shaping,
    verdicts,
    writing,
)
from e1tui.app.controller import AppController
from e1tui.app.keymap import KeyAction

GROUPS: dict[str, tuple[KeyAction[AppController], ...]] = {
    "Decide": (
        KeyAction(verdicts.accept, "a", "accept"),
        KeyAction(verdicts.adjacent, "d", "adjacent"),
        KeyAction(verdicts.mention, "m", "mention"),
        KeyAction(verdicts.skip, "x", "skip"),
        KeyAction(verdicts.provisional, "v"),
        KeyAction(verdicts.clear, "c", "clear"),
        KeyAction(verdicts.skip_shown, "X"),
        KeyAction(verdicts.undo, "u", "undo"),
        KeyAction(verdicts.redo, "U"),
    ),
    "Flag": (
        KeyAction(flagging.flag, "f", "flag"),
        KeyAction(flagging.flag_nothing, "N"),
        KeyAction(flagging.flags, "F"),
        KeyAction(picking.doubts, "D", "doubts"),
        KeyAction(flagging.flag_hint, "h", "flag hint"),
        KeyAction(flagging.dismiss_hint, "H", "dismiss"),
    ),
    "Shape": (
        KeyAction(shaping.section_1, "1"),
        KeyAction(shaping.section_2, "2"),
        KeyAction(shaping.section_3, "3"),
        KeyAction(shaping.section, "s", "section"),
        KeyAction(shaping.further_section, "S"),
        KeyAction(shaping.edit, "e", "edit"),
        KeyAction(shaping.editor, "E"),
        KeyAction(shaping.mark, "b space", "mark"),
        KeyAction(shaping.bundle, "B", "bundle"),
        KeyAction(shaping.merge, "M", "merge"),
        KeyAction(shaping.split, "T"),
        KeyAction(shaping.add, "i", "add"),
        KeyAction(shaping.order, "o", "order"),
    ),
    "Move": (
        KeyAction(moving.down, "j down"),
        KeyAction(moving.up, "k up"),
        KeyAction(moving.first, "g home"),
        KeyAction(moving.last, "G end"),
        KeyAction(moving.next_undecided, "n", "next"),
        KeyAction(moving.page_down, "pagedown ctrl+d"),
        KeyAction(moving.page_up, "pageup ctrl+u"),
        KeyAction(moving.scroll_down, "J"),
        KeyAction(moving.scroll_up, "K"),
        KeyAction(moving.enlarge, "+", "enlarge"),
        KeyAction(moving.open, "enter", "open or close"),
        KeyAction(moving.fold, "z"),
        KeyAction(moving.filter, "/", "filter"),
        KeyAction(moving.show_all, "escape", "show all"),
    ),
    "Read": (
        KeyAction(picking.note, "r", "read"),
        KeyAction(reading.whole_section, "R"),
        KeyAction(reading.lookup, "l", "lookup"),
        KeyAction(inbox.inbox, "I", "inbox"),
        KeyAction(reading.copy_id, "y"),
        KeyAction(reading.copy_link, "Y"),
    ),
    "Write": (
        KeyAction(writing.preview, "p", "preview"),
        KeyAction(writing.write, "w", "write"),
        KeyAction(writing.write_as, "W"),
        KeyAction(writing.remark, "C"),
        KeyAction(writing.apply, "A", "apply"),
    ),
    "Program": (
        KeyAction(program.help, "?", "help"),
        KeyAction(program.palette, "ctrl+p :", "commands"),
        KeyAction(program.theme, "t"),
        KeyAction(program.suspend, "ctrl+z"),
        KeyAction(program.quit, "q ctrl+c ctrl+q", "quit"),
    ),
}
