"""How a command line is read."""

import re
import shlex

import pytest

from e1tui.cli.parser import parse


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("lookup a -- --json -h", {"queries": ["a", "--json", "-h"], "json": False}),
        ("decide a --provisional b skip", {"keys": ["a", "b"], "verdict": "skip"}),
        ("decide --rest skip", {"keys": [], "verdict": "skip", "rest": True}),
        ("lookup -- --json -- -", {"queries": ["--json", "--", "-"], "json": False}),
        ("--json -- lookup a", {"queries": ["a"], "json": True}),
        ("edit a --gist -30% --title=-- --reason ---", {"gist": "-30%", "title": "--"}),
        ("remark '-h is the help'", {"text": "-h is the help"}),
        ("apply --without a b --bump --without c", {"without": ["a", "b", "c"]}),
        ("flag --text x", {"block": None}),
        ("show a", {"note": None, "section": False}),
        ("show a --note --json", {"note": 1, "json": True}),
        ("show --note 2 a", {"note": 2, "key": "a"}),
        ("edit a --position -1 --title=", {"position": -1, "title": "", "kind": None}),
        ("edit a --point '- one' --point=--b=c --point ''", {"points": ["- one", "--b=c", ""]}),
        ("remark '--fast is a flag'", {"text": "--fast is a flag"}),
        ("flag '--text=two words' --priority p0", {"text": "two words", "priority": "P0"}),
        ("flag --edit F1 --block --no-block", {"key": None, "block": False}),
        ("--inbox a --date=2026-09-16 --inbox b", {"inbox": ["a", "b"], "date": "2026-09-16"}),
    ],
)
def test_a_line_gives_its_values(line, expected):
    assert vars(parse(shlex.split(line))).items() >= expected.items()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lookup a --js", "unrecognized arguments: --js"),
        ("lookup a --json=1", "--json: ignored explicit argument"),
        ("lookup a --kb", "--kb: expected one argument"),
        ("lookup a --kb --online", "--kb: expected one argument"),
        ("lookup --kb -- a", "--kb: expected one argument"),
        ("apply --without", "--without: expected at least one argument"),
        ("decide", "required: VERDICT"),
        ("decide a b", "invalid choice: 'b' (choose from"),
        ("show a --note x", "--note: invalid value 'x'"),
        ("show a --note --section", "--section: not allowed with argument --note"),
        ("remark two words", "unrecognized arguments: words"),
    ],
)
def test_a_misuse_fails_with_its_cause_and_points_to_the_help(e1tui, monkeypatch, line, cause):
    command, *words = line.split()
    result = e1tui(command, *words)
    assert result.status == 2
    assert cause in result.err
    assert f"e1tui {command} --help" in result.err
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert not re.search("argument|invalid|expected|␀", e1tui(command, *words).err)


def test_help_needs_no_other_argument(e1tui):
    assert "commands:\n  triage" in e1tui("-h").out
    assert "{accept, adjacent, mention, skip, clear}" in e1tui("decide", "-h").out
