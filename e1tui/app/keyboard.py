"""Turns the terminal's bytes into keys and pastes.

Textual's parser is private, and it cannot be used as it is: it reads Escape and the next key as
one key with Alt, and it types out any sequence that is long or that pauses on its way.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from textual import events
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from e1tui.text.strings import narrow
from e1tui.widgets.dialog import KeyPress

_PASTE, _END_OF_PASTE = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(r"\x1b(\[\[|\[|O)([0-?]*)(\$?[@-~])")
_UNFINISHED = re.compile(r"\x1b(?:(?:\[\[|\[|O)[0-?]*\$?)?\Z")
_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", "\x1b": "escape", " ": "space"}
_CONTROLS |= {"\x7f": "backspace", "\b": "backspace", "\0": "ctrl+@"}
# By a sequence's last letter, or by its number if it ends in `~`.
_NAMED = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_NAMED |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4", "Z": "shift+tab", "M": "enter"}
_NAMED |= {"1": "home", "2": "insert", "3": "delete", "4": "end", "5": "pageup", "6": "pagedown"}
_NAMED |= {"7": "home", "8": "end"}
_F_KEYS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34)
_NAMED |= {str(code): f"f{number}" for number, code in enumerate(_F_KEYS, 1)}
# The kitty protocol numbers the keypad's keys from 57399.
_KEYPAD_MOVES = ("left", "right", "up", "down", "pageup", "pagedown", "home", "end")
_KEYPAD = (*"0123456789./*-+\r=,", *_KEYPAD_MOVES)
_SHIFT, _ALT, _CTRL = 1, 2, 4
_SAME_KEY = str.maketrans("、。】【", "/.][")  # what a Chinese input method types for a key


KeyOrPaste = events.Key | events.Paste


class AltOrEscape(events.Key):
    """Escape and one character, with nothing around them. Terminals send Alt with a key so."""


class KeyParser:
    def __init__(self) -> None:
        self._held = ""  # the start of a sequence or a paste, kept however long the rest takes
        self._is_late = False  # whether the Escape that it starts with has been sent as a key

    def feed(self, text: str) -> Iterator[Message]:
        """The events of `text`. Feed an empty text when no input has come for a while.

        A slow link may stall inside a sequence, so its rest is awaited for any length of time. The
        price is that `[A` or `OP`, typed straight after Escape, is read as the key that it spells.
        """
        if not text:
            if self._held == "\x1b" and not self._is_late:
                self._is_late = True
                yield key_of("\x1b")
            return
        if text == "\x03" and self._held.startswith(_PASTE):
            self._held = text = ""  # ctrl+c is the way out of a paste whose end was lost
        if self._is_late and self._held == "\x1b" and text[0] not in "[O":
            self._held, self._is_late = "", False
        if not self._held and re.fullmatch(r"\x1b[^\[O\x00-\x1f\x7f]", text):
            yield AltOrEscape(f"alt+{text[1]}", None)
            return
        text, self._held, start = self._held + text, "", 0
        while start < len(text):
            is_open_paste = text.startswith(_PASTE, start) and text.find(_END_OF_PASTE, start) < 0
            if is_open_paste or _UNFINISHED.match(text, start):
                self._held = text[start:]
                return
            decoded, start = self._next(text, start)
            self._is_late = False
            yield from decoded

    def _next(self, text: str, start: int) -> tuple[list[Message], int]:
        """The events that begin at `start`, and where they end."""
        if text.startswith(_PASTE, start):
            end = text.index(_END_OF_PASTE, start)
            pasted = text[start + len(_PASTE) : end].replace("\r\n", "\n").replace("\r", "\n")
            return [events.Paste(pasted.replace("\x1b", "").strip("\n"))], end + len(_END_OF_PASTE)
        if match := _SEQUENCE.match(text, start):
            decoded = _decode(*match.groups())
            # After a pause, what means nothing to us was more likely typed, as `[1]` is.
            if decoded or match[2].count(";") or not self._is_late:
                return decoded, match.end()
        if self._is_late:
            return [], start + 1
        if text.startswith("\x1b\x7f", start):
            return [events.Key("alt+backspace", None)], start + 2
        return [key_of(text[start])], start + 1


def _decode(start: str, parameters: str, end: str) -> list[Message]:
    if end == "$y" and parameters in ("?2026;1", "?2026;2"):
        return [TerminalSupportsSynchronizedOutput()]
    if not re.fullmatch(r"(\d{0,7}[:;])*\d{0,7}", parameters):
        return []
    (code, *_), (modifiers, *event), typed, *_ = map(_numbers, f"{parameters};;".split(";"))
    held = max(modifiers - 1, 0)
    if event == [3]:  # a key's release
        return []
    if end == "~" and code == 27:  # xterm's modifyOtherKeys
        end, code, typed = "u", typed[0], [0]
    if start == "[[":  # the Linux console
        names = [f"f{'ABCDE'.index(end) + 1}"] if end in "ABCDE" else []
    elif end != "u":
        names = [name] if (name := _NAMED.get(str(code) if end == "~" else end)) else []
    elif any(typed):
        return [key_of(chr(point)) for point in typed if _is_character(point)]
    elif code - 57399 in range(len(_KEYPAD)):
        name = _KEYPAD[code - 57399]
        return [events.Key(name, None) if name[1:] else key_of(name)]
    elif not _is_character(code):
        return []
    elif held & _CTRL and chr(code) in "[hjm":  # Escape, Backspace and Enter on any other terminal
        return [key_of(chr(code & 31))]
    elif chr(code).isprintable() and not held & (_ALT | _CTRL):
        return [key_of(chr(code).upper() if held & _SHIFT else chr(code))]
    else:
        names = [key_of(chr(code)).key]
        if names[0] in ("backspace", "enter"):
            held &= ~_SHIFT
    words = (("alt+", _ALT), ("ctrl+", _CTRL), ("shift+", _SHIFT))
    prefix = "".join(word for word, bit in words if held & bit)
    return [events.Key(prefix + name, None) for name in names]


def _numbers(parameter: str) -> list[int]:
    return [int(digits or 0) for digits in parameter.split(":")]


def _is_character(code: int) -> bool:
    """The kitty protocol numbers keys such as Shift in the private use area."""
    return 0 < code < 0xD800 or 0xF900 <= code <= 0x10FFFF


def key_of(character: str) -> events.Key:
    if character < " " and character not in _CONTROLS:
        return events.Key(f"ctrl+{_name_of(chr(ord(character) + 64).lower())}", None)
    name = _CONTROLS.get(character) or _name_of(character)
    return events.Key(name, None if unicodedata.category(character) == "Cc" else character)


def _name_of(key: str) -> str:
    """A character as Textual names its key: `?` is `question_mark`."""
    if key.isalnum():
        return key
    name = unicodedata.name(key, "unknown").lower().replace("-", "_").replace(" ", "_")
    return {"\\": "backslash", "_": "underscore"}.get(key, name)


def text_of(event: events.Key) -> str:
    """What a key types. Textual's own test leaves out wide blanks, joiners and new characters."""
    character = event.character or ""
    return "" if character and unicodedata.category(character[0]) == "Cc" else character


def as_typed(event: KeyOrPaste) -> KeyPress:
    if isinstance(event, events.Paste):
        return KeyPress("", event.text)
    return KeyPress(event.key, text_of(event))


def plain_key(event: events.Key) -> str:
    """A key as the settings write it. A full-width character stands for its plain form."""
    key = narrow(text_of(event)).translate(_SAME_KEY) or event.key
    return "space" if key == " " else key
