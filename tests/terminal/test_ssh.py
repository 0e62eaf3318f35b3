"""An evening over a real SSH connection that gets cut."""

import os
import signal
import subprocess

import pytest

from tests.terminal.sshd import find, serving
from tests.terminal.terminal import command_line, flags, verdicts


@pytest.fixture
def ssh(public_folder, terminal):
    with serving(public_folder) as remotely:
        yield lambda *command: terminal(remotely(command))


@pytest.fixture
def tmux(public_folder):
    """The command for a tmux server of its own, with the setting that docs/setup.md gives."""
    settings = public_folder / "tmux.conf"
    settings.write_text("set -g set-clipboard on\n")
    words = [find("tmux"), "-S", str(public_folder / "tmux"), "-f", str(settings)]
    yield words
    subprocess.run([*words, "kill-server"], capture_output=True)


def cut(screen):
    os.kill(screen.pid, signal.SIGKILL)
    screen.ends()


def is_gone(pid):
    state = subprocess.run(["ps", "-o", "state=", "-p", pid], capture_output=True, text=True)
    return state.stdout.strip()[:1] in ("", "Z")


def test_after_a_cut_the_app_is_gone_and_the_evening_goes_on(team, ssh, public_folder):
    key, pid = next(iter(team.queue())), public_folder / "pid"
    screen = ssh("sh", "-c", 'echo $$ > "$0" && exec "$@"', str(pid), *command_line(team))
    cut(screen.counts(7).send("afdoubt\rd").counts(5))
    screen = ssh(*command_line(team)).counts(5)
    screen.until(lambda: is_gone(pid.read_text().strip()), "the first app's end")
    screen.send("uxmw").sees("Wrote").quit()
    assert (verdicts(team), flags(team)) == (["accept", "skip", "mention"], ["doubt"])
    assert key in (team.root / f"inbox/tom/{team.date}-serving-e1prep.patch").read_text()


def test_inside_tmux_even_a_half_typed_flag_survives(team, ssh, tmux):
    key = next(iter(team.queue()))
    attach = [*tmux, "new", "-A", "-s", "e1", *command_line(team)]
    cut(ssh(*attach).counts(7).send("yaf缓存 half").counts(6).sees("缓存 half"))
    screen = ssh(*attach).sees("缓存 half").send(" done\rdw").sees("Wrote")
    assert subprocess.check_output([*tmux, "show-buffer"], text=True) == key
    screen.quit()
    assert (verdicts(team), flags(team)) == (["accept", "adjacent"], ["缓存 half done"])
    assert key in (team.root / f"inbox/tom/{team.date}-serving-e1prep.patch").read_text()
