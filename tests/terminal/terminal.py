"""The installed program in a pseudo-terminal, and what a person would see there."""

import codecs
import os
import re
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import pyte

from tests.team import item

PROGRAM = os.environ.get("E1TUI_PROGRAM") or str(Path(sys.executable).with_name("e1tui"))
PATIENCE = 60  # seconds; only a failing test waits so long

NAMES = ("WarmPool", "SlotWise", "TierDrop", "PinBoard", "LateGate", "HalfPage", "OddQueue")
ITEMS = [
    item(f"{name}: Caching and Scheduling", f"arXiv:2603.9{number}{number}0{number}")
    for number, name in enumerate(NAMES, 1)
]

# Without bytecode, every start would compile the program again.
_NOT_INHERITED = {"COLUMNS", "LINES", "TMUX", "PYTHONDONTWRITEBYTECODE"}
# Keyboard protocols and queries, which pyte would print or take for something else.
_UNKNOWN = re.compile(r"\x1b\[(?:[<>=][\d;]*[a-z]|\?[\d;]*(?:\$p|[mnu]))")
_UNFINISHED = re.compile(r"\x1b(?:\[[\d;<>=?$]*)?\Z")


def command_line(team, *arguments):
    return [PROGRAM, *map(str, arguments), "--kb", str(team.root), "--date", team.date]


def verdicts(team):
    """What the store holds, in the order of the queue."""
    return [row["verdict"] for row in team.json("candidates") if row["verdict"]]


def flags(team):
    return [flag["text"] for flag in team.json("status")[0]["flags"]]


def git_apply(root, patch):
    subprocess.run(["git", "init", "--quiet"], cwd=root, check=True)
    subprocess.run(["git", "apply", patch], cwd=root, check=True)


class Terminal:
    def __init__(self, command, size=(120, 36), env=None, before=None):
        """`before` runs in the new process, ahead of the command."""
        own = {name: os.environ[name] for name in os.environ.keys() - _NOT_INHERITED}
        self._child = pexpect.spawn(
            command[0],
            command[1:],
            env=own | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | (env or {}),
            dimensions=size[::-1],
            preexec_fn=before,
        )
        self._child.delaybeforesend = None
        self._child.ptyproc.delayafterclose = 0
        self.pid, self.screen = self._child.pid, pyte.Screen(*size)
        self.output = ""  # all that it has sent
        self._stream, self._held = pyte.Stream(self.screen), ""
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.is_running:
            os.kill(self.pid, signal.SIGKILL)
            self._child.wait()
        self._child.close()

    @property
    def is_running(self):
        # pexpect's own test blocks once the output has ended.
        with suppress(ChildProcessError):
            return not os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        return False

    @property
    def cells(self):
        """Row by row. A wide character is followed by an empty cell."""
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return [[self.screen.buffer[y][x].data for x in columns] for y in rows]

    @property
    def text(self):
        return "\n".join("".join(row).rstrip() for row in self.cells)

    @property
    def left(self):
        """The undecided candidates, by the header."""
        found = re.search(r"(\d+) left", self.text.partition("\n")[0])
        return int(found[1]) if found else None

    @property
    def is_restored(self):
        """Whether a shell would find the terminal as it left it."""
        modes = dict(re.findall(r"\x1b\[\?(\d+)([hl])", self.output))
        cooked = termios.ECHO | termios.ICANON | termios.ISIG
        return (
            {mode for mode, state in modes.items() if state == "h"} == {"7", "25"}  # wrap, cursor
            and self.output.rfind("\x1b[<u") >= self.output.rfind("\x1b[>")
            and termios.tcgetattr(self._child.child_fd)[3] & cooked == cooked
        )

    def send(self, keys):
        """In one packet."""
        self._child.send(keys.encode() if isinstance(keys, str) else keys)
        return self

    def type(self, keys):
        """Each key only when the one before has had its effect on the screen."""
        for key in keys:
            before = self._look()
            self.send(key).until(lambda before=before: self._look() != before, f"a sign of {key!r}")
        return self

    def sees(self, text):
        """A message may wrap anywhere, as it holds a path of any length."""
        return self.until(
            lambda: text in self.text or text in " ".join(self.text.split()), repr(text)
        )

    def counts(self, left):
        return self.until(lambda: self.left == left, f"{left} left")

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while True:
            could_change = self.is_running and time.monotonic() < deadline
            self.read()
            if condition():
                return self
            assert could_change, f"waited in vain for {what}; the screen:\n{self.text}"

    def ends(self, may_crash=False):
        """The exit status, or the negative number of the signal."""
        self.until(lambda: not self.is_running, "the program's end")
        self.read()
        self._child.wait()
        assert may_crash or "Traceback" not in self.output, self.output[-3000:]
        return -self._child.signalstatus if self._child.signalstatus else self._child.exitstatus

    def quit(self):
        assert self.send("q").ends() == 0, self.text

    def close(self):
        """As when its window is closed."""
        self._child.ptyproc.fileobj.close()
        self._child.closed = True

    def _look(self):
        return [dict(self.screen.buffer[y]) for y in range(self.screen.lines)]

    def read(self):
        data = b""
        try:
            while True:
                data += self._child.read_nonblocking(1 << 16, 0.005)
        except pexpect.TIMEOUT:
            pass
        except (pexpect.EOF, ValueError):  # nothing to wait on any more
            time.sleep(0.005)
        text = self._decoder.decode(data)
        self.output += text
        text = self._held + text
        self._held = found[0] if (found := _UNFINISHED.search(text)) else ""
        self._stream.feed(_UNKNOWN.sub("", text.removesuffix(self._held)))
        return self
