"""The one table of actions. The keys, footer, help, palette and docs/keys.md come from it."""

from __future__ import annotations

from e1tui.app.actions import (
    flagging,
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
        KeyAction(verdicts.adjacent, "d", "adjacent", 1),
        KeyAction(verdicts.mention, "m", "mention", 5),
        KeyAction(verdicts.skip, "x", "skip"),
        KeyAction(verdicts.provisional, "v"),
        KeyAction(verdicts.clear, "c"),
        KeyAction(verdicts.skip_shown, "X"),
        KeyAction(verdicts.undo, "u", "undo", 2),
        KeyAction(verdicts.redo, "U"),
    ),
    "Flag": (
        KeyAction(flagging.flag, "f", "flag"),
        KeyAction(flagging.flag_nothing, "N"),
        KeyAction(flagging.flags, "F", "all flags", 7),
        KeyAction(picking.doubts, "D"),
        KeyAction(flagging.flag_hint, "h"),
        KeyAction(flagging.dismiss_hint, "H"),
    ),
    "Shape": (
        KeyAction(shaping.section_1, "1"),
        KeyAction(shaping.section_2, "2"),
        KeyAction(shaping.section_3, "3"),
        KeyAction(shaping.section, "s", "section", 1),
        KeyAction(shaping.further_section, "S"),
        KeyAction(shaping.edit, "e", "edit", 4),
        KeyAction(shaping.editor, "E"),
        KeyAction(shaping.mark, "b space"),
        KeyAction(shaping.bundle, "B"),
        KeyAction(shaping.merge, "M"),
        KeyAction(shaping.split, "T"),
        KeyAction(shaping.add, "i"),
        KeyAction(shaping.order, "o", "order", 8),
    ),
    "Move": (
        KeyAction(moving.down, "j down"),
        KeyAction(moving.up, "k up"),
        KeyAction(moving.first, "g home"),
        KeyAction(moving.last, "G end"),
        KeyAction(moving.next_undecided, "n"),
        KeyAction(moving.page_down, "pagedown ctrl+d"),
        KeyAction(moving.page_up, "pageup ctrl+u"),
        KeyAction(moving.scroll_down, "J"),
        KeyAction(moving.scroll_up, "K"),
        KeyAction(moving.open, "enter"),
        KeyAction(moving.fold, "z"),
        KeyAction(moving.filter, "/", "filter", 3),
        KeyAction(moving.show_all, "escape"),
    ),
    "Read": (
        KeyAction(picking.note, "r", "read, pick", 6),
        KeyAction(reading.whole_section, "R"),
        KeyAction(reading.lookup, "l", "lookup", 6),
        KeyAction(reading.inbox, "I"),
        KeyAction(reading.copy_id, "y"),
        KeyAction(reading.copy_link, "Y"),
    ),
    "Write": (
        KeyAction(writing.preview, "p", "preview", 1),
        KeyAction(writing.write, "w", "write"),
        KeyAction(writing.write_as, "W"),
        KeyAction(writing.remark, "C"),
        KeyAction(writing.apply, "A"),
    ),
    "Program": (
        KeyAction(program.help, "?", "help"),
        KeyAction(program.palette, "ctrl+p :", "commands", 9),
        KeyAction(program.theme, "t"),
        KeyAction(program.suspend, "ctrl+z"),
        KeyAction(program.quit, "q ctrl+c ctrl+q", "quit", 3),
    ),
}
