"""The main views, as a terminal shows them. `make snapshots` renews the files in snapshots/."""

import os
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.team import item
from tests.terminal.terminal import Terminal, command_line

SIZES = [(80, 24), (120, 36)]
LOCALES = {"en": "C.UTF-8", "zh": "zh_CN.UTF-8"}
FOLDER = Path(__file__).with_name("snapshots")
IS_RENEWING = bool(os.environ.get("E1TUI_RENEW_SNAPSHOTS"))
BACK = "\x03"
# The keys that lead from each view to the next.
VIEWS = {
    "queue": "/90011\r\x1b",
    "help": "?",
    "evidence enlarged": BACK + "+",
    "living doc enlarged": "+",
    "filter": "++/90011",
    "section picker": BACK + "s",
    "flag form": BACK + "f数字对不上",
    "accepted, with a flag": "\ra/90011\r\x1b",
    "edit form": "e",
    "flags": BACK + "F",
    "note": BACK + "r",
    "patch": BACK + "p\t",
    "palette": BACK + ":section",
    "fold": BACK + "G",
}


@pytest.fixture
def team(team):
    """Notes of its own, so that a change to the sample changes no picture."""
    points = "复用跨请求的 KV 缓存，首字延迟从 148 ms 降到 84 ms，吞吐提升 2.1 倍。"
    next((team.root / "inbox/jay").iterdir()).unlink()
    team.note(
        "jay",
        item("WarmPool: Reusing the Cache across Requests", "arXiv:2603.90011", points),
        item("SlotWise：按余量调度批次", "arXiv:2603.90012", "It orders batches by their slack."),
        item("ColdRack: A Cache on Disk", "arXiv:2601.90002", "The cache outlives a restart."),
        item("PageKeeper", "arXiv:2601.90001", "Pages stay on the device."),
    )
    team.note("ann", item("WarmPool: Reusing the Cache across Requests", "arXiv:2603.90012"))
    team.json("index")
    return team


def settled(screen, before):
    """The screen, once it differs from `before` and has stood still for two seconds."""
    screen.until(lambda: screen.text != before and screen.text.strip(), "the next view")
    while screen.text != before:
        before, end = screen.text, time.monotonic() + 2
        screen.until(lambda end=end: time.monotonic() > end, "a pause")
    return before


@pytest.mark.parametrize("language", LOCALES)
@pytest.mark.parametrize("size", SIZES, ids="{0[0]}x{0[1]}".format)
def test_the_main_views(team, size, language):
    path = FOLDER / f"{language}-{size[0]}x{size[1]}.txt"
    parts = [] if IS_RENEWING else path.read_text("utf-8").split("\n=== ")[1:]
    stored = dict(part.removesuffix("\n").split("\n", 1) for part in parts)
    with Terminal(command_line(team), size, {"LC_ALL": LOCALES[language]}) as screen:
        screen.sees("▶")
        for name, keys in VIEWS.items():
            before = screen.text
            screen.send(keys)
            if IS_RENEWING:
                stored[name] = settled(screen, before)
            with suppress(AssertionError):  # the comparison below shows the difference
                screen.until(lambda name=name: screen.text == stored[name], name)
            assert screen.text == stored[name], f"{name}: if this is meant, run `make snapshots`"
    if IS_RENEWING:
        path.write_text(
            "".join(f"\n=== {name}\n{text}\n" for name, text in stored.items()), "utf-8"
        )
