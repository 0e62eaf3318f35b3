"""Several programs and several curators on one knowledge base."""

import os
import re
import shutil
import stat
from pathlib import Path

import pytest

from tests.terminal import steps
from tests.terminal.rights import GROUP, as_user
from tests.terminal.terminal import flags, verdicts


def test_a_stale_terminal_a_new_one_and_a_command_see_each_other(team, app, command):
    keys = list(team.queue())
    stale = app().send("a").counts(6)
    new = app().counts(6).send("d").counts(5)
    assert command("decide", keys[-1], "skip").ends() == 0
    stale.counts(4).send("nm").counts(3)
    new.counts(3).send("w").sees("Wrote").quit()
    stale.send("w").sees("Wrote").quit()  # the other's brief does not count as edited by hand
    assert verdicts(team) == ["accept", "adjacent", "mention", "skip"]


def test_curators_who_type_at_once_lose_nothing_and_undo_only_their_own(team, app):
    screens = {name: app("--curator", name) for name in ("ann", "bob")}
    doubts = {name: [f"{name} {number}" for number in range(20)] for name in screens}
    for name, screen in screens.items():
        screen.send("".join(f"f{text}\r" for text in doubts[name]))
    # Both are read all the while, since a program waits when nobody reads its terminal.
    screens["ann"].until(
        lambda: "40 flags" in screens["bob"].read().text and "40 flags" in screens["ann"].text,
        "40 flags on both",
    )
    assert sorted(flags(team)) == sorted(doubts["ann"] + doubts["bob"])
    screens["ann"].send("a").counts(6)
    screens["bob"].counts(6).send("u").sees("39 flags")
    assert (verdicts(team), "bob 19" in flags(team)) == (["accept"], False)


@pytest.mark.parametrize("mode", [0o2775, 0o775], ids=["setgid", "group only"])
def test_curators_with_their_own_unix_accounts(team, app, command, public_folder, mode):
    ann, bob = (
        {
            "via": as_user(number),
            "before": lambda: os.umask(0o022),
            "env": {"E1TUI_CURATOR": name, "XDG_CACHE_HOME": str(public_folder / name)},
        }
        for name, number in (("ann", 61001), ("bob", 61002))
    )
    team.root = shutil.copytree(team.root, public_folder / "kb")
    for path in (team.root, *team.root.rglob("*")):
        os.chown(path, 0, GROUP)
        path.chmod(mode if path.is_dir() else 0o664)
    first = app(**ann).send("aw").sees("Wrote")
    assert command("apply", **ann).ends() == 0
    app(**bob).send("dw").sees("Wrote").send("Ay").sees("Applied").quit()
    first.counts(5).send("nx").counts(4).quit()
    decided = {row["verdict"]: key for key, row in team.queue().items()}
    statuses = [team.status_of(decided[verdict])[0] for verdict in ("accept", "adjacent", "skip")]
    assert statuses == ["anchored", "provisional", "absent"]


def is_waiting_for_a_lock(pid):
    return re.search(rf"-> .* {pid} ", Path("/proc/locks").read_text())


@pytest.mark.skipif(not steps.IS_SUPPORTED, reason=steps.WHY_NOT)
@pytest.mark.parametrize("stores", [("one", "one"), ("one", "two")], ids=["one store", "two"])
def test_of_two_applies_at_once_the_second_fails_until_a_new_export(
    team, command, monkeypatch, tmp_path, stores
):
    keys, starts = list(team.queue())[:2], []
    for key, store, curator in zip(keys, stores, ("ann", "bob"), strict=True):
        monkeypatch.setenv("E1TUI_STATE_DIR", str(tmp_path / store))
        team.json("decide", key, "accept", "--curator", curator)
        team.json("export", "--curator", curator)
        starts.append(command("apply", via=steps.GATE))
    first, second = starts
    with steps.Steps(first, team.doc.parent) as held:
        first.send("\r")
        next(held.until(lambda: False))  # it has read the doc, and has not yet replaced it
        second.send("\r")
        second.until(lambda: is_waiting_for_a_lock(second.pid) or not second.is_running, "a wait")
    assert (first.ends(), second.ends()) == (0, 2)
    assert "Export again" in second.output
    team.ship()
    assert [team.doc.read_text().count(key) for key in keys] == [1, 1]


def test_the_doc_keeps_its_mode_and_stays_a_symlink(team, app):
    real = team.doc.rename(team.root / "real.md")
    team.doc.symlink_to("../../real.md")
    real.chmod(0o640)
    key = next(iter(team.queue()))
    app().send("awAy").sees("Applied").quit()
    assert os.readlink(team.doc) == "../../real.md"
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    assert key in real.read_text()


def test_a_store_in_a_folder_like_tmp_is_not_everyones_to_change(team, monkeypatch, tmp_path):
    tmp_path.chmod(0o1777)
    monkeypatch.setenv("E1TUI_STATE_DIR", str(tmp_path / "state"))
    team.json("decide", "--rest", "skip")
    made = (tmp_path / "state", tmp_path / "state/decisions.sqlite")
    assert [path.stat().st_mode & stat.S_IWOTH for path in made] == [0, 0]
