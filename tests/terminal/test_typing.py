"""However keys arrive, they mean the same."""

import shutil
import sys

from tests.terminal.terminal import command_line, flags, verdicts

ESCAPE, DOWN, BACKSPACE = "\x1b", "\x1b[B", "\x7f"
# Each letter of the texts would do something on the queue.
KEYS = [
    *"fmax 缓存 qu",
    BACKSPACE,
    *"\ra",
    *"fdx",
    ESCAPE,
    ESCAPE,
    *"d",
    DOWN,
    *"xum/odd\rx",
    ESCAPE,
]
# Runs the program, which cannot import the evening while a file is there.
HOLDING = """
import os, sys, time
def hold(event, details):
    while event == "import" and details[0] == "pydantic" and os.path.exists(sys.argv[1]):
        time.sleep(0.01)
sys.addaudithook(hold)
from e1tui.cli import main
sys.exit(main(sys.argv[2:]))
"""


def test_a_burst_and_typing_ahead_give_the_same_as_slow_typing(team, app, command):
    def taken():
        queue = {
            row["title"]: (row["verdict"], [flag["text"] for flag in row["flags"]])
            for row in team.json("candidates")
        }
        shutil.rmtree(team.root / ".e1tui")
        return queue

    app().type(KEYS).quit()
    assert (verdicts(team), flags(team)) == (
        ["accept", "adjacent", "mention", "skip"],
        ["max 缓存 q"],
    )
    slowly = taken()
    assert app().send("".join(KEYS) + "q").ends() == 0
    assert taken() == slowly
    # A terminal that is not yet in raw mode edits the line itself, by bytes or by characters.
    assert command().send("".join(KEYS) + "q").ends() == 0
    assert taken() == slowly


def test_a_reopening_paints_the_queue_before_it_loads_the_evening(team, app, terminal):
    app().send("ax").counts(5).quit()
    held = team.root.parent / "held"
    held.touch()
    screen = terminal([sys.executable, "-c", HOLDING, str(held), *command_line(team)[1:]])
    screen.counts(5).sees("▶").send("d")
    held.unlink()
    screen.counts(4).quit()
    assert sorted(verdicts(team)) == ["accept", "adjacent", "skip"]


def test_a_paste_does_nothing_on_the_queue_and_is_text_in_a_field(team, app):
    paste = "\x1b[200~add a maxed quad\x1b[201~"
    screen = app()
    assert "\x1b[?2004h" in screen.output  # or no terminal would mark a paste
    screen.send(f"{paste}\x1b[200~ax\rdw\x1b\r\x1b[201~f{paste}\r").sees("saved").quit()
    assert (verdicts(team), flags(team)) == ([], ["add a maxed quad"])
    assert not (team.root / "inbox/tom").exists()


def test_bytes_that_are_no_text_are_passed_over(team, app):
    app().send(b"a\xff\xfe\x00d").counts(5).quit()
    assert verdicts(team) == ["accept", "adjacent"]


def test_full_width_keys_are_keys_on_the_queue_and_text_in_a_field(team, app):
    first = team.json("candidates")[0]
    screen = app().send("？").sees("Help").type(ESCAPE)
    screen.send("２ａｆａ１？、\r").counts(6).send("、odd\rｘ").counts(5)
    assert screen.send("ｑ").ends() == 0
    decided = {row["title"]: row for row in team.json("candidates") if row["verdict"]}
    assert decided.pop(first["title"])["section"] == first["sections"][1]
    assert [(title[:8], row["verdict"]) for title, row in decided.items()] == [("OddQueue", "skip")]
    assert flags(team) == ["ａ１？、"]


def test_a_paste_that_pauses_in_its_first_bytes_gives_no_verdict(team, app):
    screen = app().send("?").sees("Help").type(ESCAPE)  # so long a pause that Escape is a key
    screen.send("[200~axx\x1b[201~d").counts(6).quit()
    assert verdicts(team) == ["adjacent"]
    assert "\x1b[>1u" in screen.output  # with these flags, typed text stays plain text


def test_an_empty_no_color_is_unset(app):
    assert "38;5;" in app(env={"NO_COLOR": "", "COLORTERM": ""}).output
