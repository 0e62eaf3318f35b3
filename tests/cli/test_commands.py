import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from e1tui import __version__
from e1tui.cli.parser import COMMANDS, parse
from e1tui.kb import settings
from tests.team import SLOT, WARM, item

W = "2603.90011"
DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_is_documented_with_examples_that_parse(e1tui, command):
    assert f"e1tui {command}" in (DOCS / "commands.md").read_text()
    listed = e1tui(command, "--help").out.split("examples:")[1]
    examples = re.findall(r"e1tui (?:'[^']*'|[^&|\n<>#)])*", listed)
    assert examples
    for example in examples:
        assert parse(shlex.split(example)[1:]).run


def test_version(e1tui):
    assert e1tui("--version").out == f"e1tui {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["candidates", "--kb", "/no/such"], "no such file or folder"),
        (["candidates", "--topic", "../x"], "the choices are serving"),
        (["candidates", "--date", "2026-02-30"], "not a date"),
        (["candidates", "--since", "2026-04-01"], "lies after"),
        (["export", "--curator", "../x"], "cannot be a curator's name"),
        (["decide", "2603.90019", "accept"], "Did you mean 2603.90011?"),
        (["decide", W, "maybe"], "invalid choice"),
        (["decide", W, "accept", "--section", "Nowhere"], "Nowhere"),
        (["flag", W], "needs --text"),
        (["flag", "--text", " "], "needs a text"),
        (["flag", "--close", "F9"], "no flag 'F9'"),
        (["export", "--template", "fancy"], "standard, relay"),
        (["frobnicate"], "unknown command"),
    ],
)
def test_bad_input_is_told_in_a_line(team, arguments, cause):
    team.note("jay", WARM, SLOT)
    message = team.fails(*arguments)
    assert cause in message
    assert len([line for line in message.splitlines() if "more than once" not in line]) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('langage = "zh"', "'langage'; the choices are language, folders"),
        ('language = "fr"', "language: must be 'auto', 'zh' or 'en'"),
        ('[words]\nrejected = "x"', "words.rejected: must be a list in brackets"),
        ('brief = "relay"', "brief: must be a table"),
        ('[folders]\ndocs = "a\\u0000b"', "folders: docs has a NUL"),
        ("[brief]\ntarget = [8, 3]", "brief: target must be"),
        ('[words]\nnope = ["x"]', "words: there is no list nope"),
        ("language = ", "not valid TOML"),
    ],
)
def test_a_wrong_setting_is_named(team, text, cause):
    team.write("e1tui.toml", text)
    assert cause in team.fails("candidates")


def test_reading_commands_write_nothing_under_the_root(team):
    team.note("jay", WARM, SLOT)
    before = set(team.root.rglob("*"))
    for command in (["candidates"], ["status"], ["show", W], ["lookup", W], ["index"]):
        assert team.run(*command).status < 2
    assert set(team.root.rglob("*")) == before


def test_no_escape_reaches_the_terminal(team):
    team.note(
        "jay", item("Evil \x1b]0;x\x07 \x9b2J title", "arXiv:2603.90011"), SLOT, name="\x1b[2J"
    )
    for command in (["candidates"], ["candidates", "--json"], ["show", W], ["show", W, "--note"]):
        printed = team.run(*command).out
        assert "Evil" in printed
        assert not set(printed) & set("\x1b\x07\x9b")


def test_the_root_is_found_upward(team, e1tui, monkeypatch):
    monkeypatch.chdir(team.note("jay", WARM, SLOT).parent)
    assert len(e1tui("--date", team.date, "candidates", "--json").json) == 2


def test_init_finds_folders_of_other_names(team, e1tui):
    team.note("jay", WARM, SLOT)
    team.note("ann", WARM, SLOT)
    team.write("library/7-2603-90011.md", "Title: WarmPool\n")
    (team.root / "inbox").rename(team.root / "daily")
    (team.root / "organized/knowledge").rename(team.root / "topics")
    assert team.json("init")["folders"] == {"docs": "topics", "inbox": "daily", "cards": "library"}
    assert len(team.queue()) == 2
    assert "--force" in team.fails("init")


def test_every_example_that_init_writes_is_a_valid_setting(team):
    team.note("jay", WARM, SLOT)
    team.json("init")
    path = team.root / "e1tui.toml"
    path.write_text(re.sub(r"(?m)^# (?=\w+ = |\[)", "", path.read_text()))
    assert settings.load(team.root).brief.target == (3, 8)
    team.json("decide", W, "accept")
    assert team.run("check", team.root / team.json("export")["brief"]).status == 0


def test_commands_load_no_screen():
    commands = ", ".join({f"e1tui.cli.{module}" for module, _ in COMMANDS.values()})
    code = f"import sys, {commands}; sys.exit('textual' in sys.modules or 'rich' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_real_briefs_give_their_increments_to_a_third_topic(team, corpus):
    for author, name in (("tom", "2026-09-16-inference"), ("spark", "2026-09-07-llm-infra")):
        text = (corpus / "briefs" / f"{name}-e1prep.txt").read_text()
        team.write(f"inbox/{author}/{name}-e1prep.md", text)
    team.date = "2026-09-16"
    rows = team.json("candidates", "--all", "--since", "2026-09-07")
    authors = [source["author"] for row in rows for source in row["sources"]]
    assert (len(rows), authors.count("tom"), authors.count("spark")) == (13, 7, 6)


def test_a_real_list_and_a_real_digest(e1tui, corpus, tmp_path):
    doc = Path(shutil.copy(corpus / "living/hemingkx.md", tmp_path))
    given = ("--doc", doc, "--inbox", corpus / "digests/gabrielchua.md", "--json")
    rows = e1tui("candidates", *given).json
    [adaspec] = [row for row in rows if row["title"].startswith("AdaSPEC")]
    assert (len(rows), adaspec["status"], adaspec["match"]) == (22, "anchored", "name")
    key = next(row["key"] for row in rows if row["status"] == "absent")
    e1tui("decide", key, "accept", *given)
    subprocess.run(
        ["git", "apply", e1tui("export", *given).json["patch"]], cwd=tmp_path, check=True
    )
    assert e1tui("lookup", key, *given).status == 0


def test_a_closed_output_changes_no_status(team):
    words = [sys.executable, "-m", "e1tui", "lookup", "2601.90001", "--kb", str(team.root)]
    done = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *words], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
