"""The app's end, when it is not by `q`."""

import fcntl
import os
import signal
import sys
import termios

import pytest

from tests.terminal.terminal import command_line, verdicts


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM], ids=lambda each: each.name)
def test_a_signal_restores_the_terminal_and_loses_no_decision(team, app, number):
    screen = app().send("adfhalf a thought").counts(5).sees("half a thought")
    assert not screen.is_restored
    os.kill(screen.pid, number)
    screen.ends()
    assert screen.is_restored
    assert verdicts(team) == ["accept", "adjacent"]


def disown_terminal():
    """Only the session that a terminal controls is sent SIGHUP."""
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    fcntl.ioctl(0, termios.TIOCNOTTY)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.mark.parametrize("before", [None, disown_terminal], ids=["SIGHUP", "no signal"])
def test_it_ends_with_its_terminal(team, app, before):
    screen = app(before=before).send("ad").counts(5)
    screen.close()
    screen.ends()
    assert verdicts(team) == ["accept", "adjacent"]


def test_it_goes_on_after_it_was_stopped_and_continued(team, app):
    screen = app()
    os.kill(screen.pid, signal.SIGSTOP)
    os.waitid(os.P_PID, screen.pid, os.WSTOPPED)
    os.kill(screen.pid, signal.SIGCONT)
    screen.send("a").counts(6).send("d").counts(5).quit()
    assert screen.is_restored
    assert verdicts(team) == ["accept", "adjacent"]


# Runs the program, in which one function fails as soon as a file is there.
BREAKING = """
import os, pkgutil, sys
from e1tui.cli import main
owner, name, signal, *arguments = sys.argv[1:]
owner = pkgutil.resolve_name(owner)
sound = getattr(owner, name)
setattr(owner, name, lambda *a, **k: 1 / 0 if os.path.exists(signal) else sound(*a, **k))
sys.exit(main(arguments))
"""


@pytest.mark.parametrize(
    ("owner", "name", "keys"),
    [
        ("e1tui.widgets.listing:QueueListing", "move", "j"),
        ("e1tui.widgets.queue:QueueView", "draw", "j"),
        ("e1tui.app.keyboard", "key_of", "j"),
        ("e1tui.widgets.form:ChoiceField", "rows", "fmore keys\t\t"),
        ("e1tui.triage.scan:Scanner", "scan", ""),
        ("e1tui.app.editor", "to_text", "E"),
    ],
    ids=["action", "drawing", "keyboard", "form", "watcher", "suspended"],
)
def test_a_crash_restores_the_terminal_and_is_a_failure(team, terminal, owner, name, keys):
    broken = team.root / "broken"
    program = [sys.executable, "-c", BREAKING, owner, name, str(broken)]
    screen = terminal([*program, *command_line(team)[1:]]).counts(7).send("a").counts(6)
    broken.touch()
    assert screen.send(keys).ends(may_crash=True) == 2
    assert "ZeroDivisionError" in screen.output.rpartition("\x1b[?1049l")[2]
    assert screen.is_restored
    assert verdicts(team) == ["accept"]
