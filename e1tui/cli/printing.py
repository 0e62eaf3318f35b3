"""What commands print: safe text, in colour only on a terminal."""

from __future__ import annotations

import io
import os
import sys
from typing import Any

from e1tui.text.strings import safe

# By the names that the app has for its colours.
_CODES = {"strong": 1, "muted": 2, "bad": 31, "good": 32, "warn": 33, "accent": 34, "section": 36}


class _Outlet(io.FileIO):
    """Drops what nobody reads, so that after `| head` a command still ends with its own status."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def outlive_readers() -> None:
    """Let the standard output and error go on when the pipe behind them closes."""
    for name in ("stdout", "stderr"):
        if not (stream := getattr(sys, name)):  # closed from the start, as by `>&-`
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8"))
        elif not stream.isatty():
            buffer = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
            by_line = stream.line_buffering or stream.write_through
            setattr(sys, name, io.TextIOWrapper(buffer, stream.encoding, line_buffering=by_line))


def say(*parts: str | tuple[str, str]) -> None:
    """Print one line. A part is a text, or a text and its style."""
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    coloured = coloured and os.environ.get("TERM") != "dumb"
    line = ""
    for part in parts:
        text, style = (part, "") if isinstance(part, str) else part
        shown = safe(text)
        line += f"\x1b[{_CODES[style]}m{shown}\x1b[0m" if coloured and style and text else shown
    print(line)


def warn(message: str) -> None:
    print(f"e1tui: {safe(message)}", file=sys.stderr)


def tell(text: str, value: object, as_json: bool) -> None:
    """Print the text for a person, or the value for a script."""
    if as_json:
        emit(value)
    else:
        say(text)


def emit(value: object) -> None:
    """Print one JSON value."""
    import json

    is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    text = json.dumps(value, ensure_ascii=not is_utf8, check_circular=False)
    if not text.isprintable():
        # `json` leaves C1 controls as they are, and a terminal obeys them.
        text = "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)
    print(text)
