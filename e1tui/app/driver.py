"""Reads the terminal, and ends the app when the terminal closes."""

from __future__ import annotations

import codecs
import os
import select
import signal
import termios
import threading
from typing import Any

from textual.drivers.linux_driver import LinuxDriver

from e1tui.app.keyboard import KeyParser

_WAIT = 0.1  # seconds after which a lone Escape is a key, and between exit checks
_GRACE = 1.5  # seconds to leave in good order once the terminal is gone


class TerminalDriver(LinuxDriver):
    """Replaces Textual's input loop, which spins on a closed terminal and dies on invalid UTF-8."""

    _raw_mode: list[Any] | None = None  # the terminal's settings, while the app has it

    def write(self, data: str) -> None:
        # Of the kitty keyboard protocol, ask only that Escape and Alt be told apart. Textual also
        # asks for all text as escape sequences, and an input method's is safer as plain text.
        super().write("\x1b[>1u" if data.startswith("\x1b[>") and data.endswith("u") else data)

    def start_application_mode(self) -> None:
        # Textual also calls this on a SIGCONT that follows a SIGSTOP, when it has never left.
        if self._raw_mode is None:
            super().start_application_mode()  # type: ignore[no-untyped-call]
            self._raw_mode = termios.tcgetattr(self.fileno)
        else:
            termios.tcsetattr(self.fileno, termios.TCSANOW, self._raw_mode)

    def stop_application_mode(self) -> None:
        self._raw_mode = None
        super().stop_application_mode()

    def run_input_thread(self) -> None:
        try:
            self._read()
        except Exception as error:
            # Textual would print it and end with the status of success.
            threading.excepthook(threading.ExceptHookArgs((type(error), error, None, None)))

    def _read(self) -> None:
        decoder, parser = codecs.getincrementaldecoder("utf-8")("replace"), KeyParser()
        while not self.exit_event.is_set():
            text = ""
            if select.select([self.fileno], [], [], _WAIT)[0]:
                try:
                    data = os.read(self.fileno, 4096)
                except OSError:
                    data = b""
                if not data:
                    self._hang_up()
                    return
                text = decoder.decode(data)
            for event in parser.feed(text):
                self.process_message(event)

    def _hang_up(self) -> None:
        """Discard further output, and send ourselves the SIGHUP that the terminal did not."""
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (1, 2):
            os.dup2(nowhere, descriptor)
        end_within(_GRACE)
        os.kill(os.getpid(), signal.SIGHUP)


def end_within(seconds: float) -> None:
    """Set an alarm that kills the program, unless one is set already."""
    signal.setitimer(signal.ITIMER_REAL, signal.getitimer(signal.ITIMER_REAL)[0] or seconds)
