import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from e1tui.cli.parser import COMMANDS


@pytest.fixture
def complete(e1tui):
    def choices(*words):
        lines = e1tui("completion", "bash", "--", *words).out.splitlines()
        return [line.split("\t")[0] for line in lines]

    return choices


def test_every_command_is_offered_with_its_options(complete):
    assert complete("") == complete("--kb", "x", "") == list(COMMANDS)
    assert all("--json" in complete(name, "-") for name in COMMANDS)


@pytest.mark.parametrize(
    ("words", "choices"),
    [
        (["lookup", "--in", "no"], [":files"]),
        (["check", "a.md", ""], [":files"]),
        (["decide", "2609.10001", "a"], ["accept", "adjacent"]),
        (["hint", ""], []),
        (["hint", "--kind", "echo", "KEY", ""], ["flag", "dismiss"]),
        (["flag", "--priority=P"], ["P0", "P1", "P2"]),
        (["flag", "--priority", "="], ["P0", "P1", "P2"]),
        (["nonsense", "--to"], ["--topic"]),
        (["--kb", "nowhere", "--topic", ""], []),
    ],
)
def test_choices(complete, words, choices):
    assert complete(*words) == choices


@pytest.mark.parametrize(
    ("shell", "script"),
    [
        (
            "bash",
            'eval "$(e1tui completion bash)"; COMP_WORDS=(e1tui --topic in); COMP_CWORD=2; '
            '_e1tui e1tui; echo "${COMPREPLY[@]}"',
        ),
        (
            "zsh",
            "compdef() :; compset() :; _describe() print ${(P)2}; "
            'eval "$(e1tui completion zsh)"; words=(e1tui --topic in); CURRENT=3; _e1tui',
        ),
        ("fish", "e1tui completion fish | source; complete -C 'e1tui --topic in'"),
    ],
)
def test_a_shell_completes_a_topic(sample, shell, script):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    settings = {**os.environ, "PATH": path, "HOME": str(sample.parent)}
    done = subprocess.run([shell, "-c", script], cwd=sample, env=settings, capture_output=True)
    assert done.stdout.split() == [b"inference"]
