"""The app paints before the evening is loaded, and holds the keys until then."""

import subprocess
import sys
import threading
from contextlib import asynccontextmanager

import pytest

from e1tui.app import watch
from e1tui.app.opening import FrameCache
from e1tui.app.shell import TriageApp
from e1tui.errors import Failure
from e1tui.kb.location import locate
from tests.app.conftest import Curator


@pytest.fixture
def is_read():
    return threading.Event()


@pytest.fixture
def slow_app(evening_on, monkeypatch, is_read):
    """An app whose evening is loaded only once `is_read` is set."""
    monkeypatch.setattr(watch.Watcher, "start", lambda self: None)

    @asynccontextmanager
    async def opened(topics=("inference",), saved=None, load=evening_on):
        def open_evening(topic, progress):
            while not is_read.wait(0.05):
                progress(4, 5)
            return load(topic)

        app = TriageApp(open_evening, dict.fromkeys(topics, ""), "dark", saved)
        async with app.run_test(size=(120, 36)) as pilot:
            yield Curator(app, pilot)
        is_read.set()

    return opened


@pytest.fixture
def frames(sample):
    return FrameCache(locate(str(sample)), "inference", ())


@pytest.fixture
async def saved(open_app, evening_on, frames):
    """The frame that is left by a run with two verdicts."""
    async with open_app() as me:
        await me.send("ax", "G+?")
    frames.save(me.evening, lambda: me.app.first_frame(evening_on()))
    return frames.load()


@pytest.mark.parametrize("topics", [["inference"], ["agents", "inference"]])
async def test_keys_wait_behind_the_bar(slow_app, is_read, topics):
    async with slow_app(topics) as me:
        me.type_ahead("inference\r" * (len(topics) > 1) + "afa doubt\r")
        await me.until(lambda: "68%" in me.text("status"))
        assert me.controller is None
        is_read.set()
        await me.rest()
        assert me.verdicts == {me.evening.rows[0].key: "accept"}
        assert [flag.text for flag in me.evening.flags_of(me.controller.row)] == ["a doubt"]


async def test_the_saved_frame_is_what_the_loaded_evening_shows(
    slow_app, is_read, saved, monkeypatch
):
    monkeypatch.setattr("e1tui.widgets.queue.QueueView.study_next", lambda *_, **__: False)
    async with slow_app(saved=saved) as me:
        await me.pilot.pause()
        painted = {name: me.text(name) for name in saved.lines}
        assert "1 accepted" in painted["header"]
        assert me.controller is None
        is_read.set()
        await me.rest()
        assert {name: me.text(name) for name in saved.lines} == painted


async def test_keys_typed_at_the_saved_frame_act_on_what_it_shows(slow_app, is_read, saved):
    async with slow_app(saved=saved) as me:
        await me.pilot.pause()
        [row] = [line for line in me.lines("queue") if line[0] == "▶"]
        me.type_ahead("d")
        is_read.set()
        await me.rest()
        [adjacent] = [each for each in me.evening.increments if each.verdict == "adjacent"]
        assert adjacent.title[:10] in row


async def test_no_key_acts_on_a_queue_that_changed_after_it_was_painted(
    slow_app, is_read, saved, evening_on
):
    async with slow_app(saved=saved) as me:
        await me.pilot.pause()
        me.type_ahead("dfwhy?\r")
        other = evening_on(curator="ann")
        other.decide([next(row.key for row in other.rows if not other.verdict(row))], "mention")
        is_read.set()
        await me.rest()
        assert "did nothing: dfwhy?<enter>" in me.text("sheet")
        await me.send("d")
        assert sorted(me.verdicts.values()) == ["accept", "mention", "skip"]
        await me.send("\rd")
        assert "adjacent" in me.verdicts.values()


@pytest.mark.parametrize(
    "pattern",
    [
        "e1tui.toml",
        ".e1tui/*.sqlite",
        "work-queue.md",
        "organized/knowledge/inference.md",
        "inbox/jay/2026-09-16*.md",
        "inbox/jay",
        "inbox",
        "organized/paper_cards",
    ],
)
async def test_a_changed_or_new_file_outdates_the_saved_frame(sample, frames, saved, pattern):
    assert saved
    path = next(sample.glob(pattern))
    with (path / "new.md" if path.is_dir() else path).open("a") as file:
        file.write("\n")
    assert frames.load() is None


async def test_a_frame_serves_only_the_same_options_and_size(sample, frames, saved, monkeypatch):
    location = locate(str(sample))
    assert FrameCache(location, "inference", ()).load() == saved
    assert FrameCache(location, "inference", ("--since",)).load() is None
    assert FrameCache(location, "agents", ()).load() is None
    monkeypatch.setenv("COLUMNS", "33")
    assert FrameCache(location, "inference", ()).load() is None


async def test_a_damaged_frame_is_not_shown(frames, saved):
    assert saved
    frames._path.write_bytes(frames._path.read_bytes().replace(b"muted", b"mute!"))
    assert frames.load() is None


def imported_by(modules):
    program = f"import sys, {modules}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "textual.app" in done.stdout
    return set(done.stdout.split())


def test_the_first_frame_imports_nothing_of_the_evening():
    imported = imported_by("e1tui.cli.triage, e1tui.app.shell")
    assert not imported & {"pydantic", "e1tui.triage.evening", "e1tui.kb.living.model"}


def test_the_first_key_waits_for_no_reader_and_no_patch():
    imported = imported_by("e1tui.cli.options, e1tui.app.shell, e1tui.app.keys")
    slow = ("kb.notes.read", "kb.briefs", "kb.living.parsing", "patch", "brief")
    assert not imported & {"jinja2", "numpy", "yaml", *(f"e1tui.{name}" for name in slow)}


async def test_ctrl_c_does_not_wait(slow_app):
    async with slow_app() as me:
        await me.send("\x03")
    assert (me.app.return_code, me.controller) == (0, None)


@pytest.mark.parametrize("way_out", ["ctrl+c", "signal"])
async def test_leaving_waits_for_the_keys_typed_at_the_saved_frame(
    slow_app, is_read, saved, way_out
):
    async with slow_app(saved=saved) as me:
        me.type_ahead("d\x03" if way_out == "ctrl+c" else "d")
        if way_out == "signal":
            me.app.call_later(me.app._leave_soon)
        await me.pilot.pause()
        is_read.set()
        await me.rest()
    assert me.app.return_code == 0
    assert "adjacent" in me.verdicts.values()


async def test_a_second_ctrl_c_does_not_wait(slow_app, saved):
    async with slow_app(saved=saved) as me:
        await me.send("d\x03\x03")
    assert (me.app.return_code, me.controller) == (0, None)


async def test_a_late_failure_ends_the_app_with_its_cause(slow_app, is_read):
    def fail(topic):
        raise Failure("the store is damaged")

    async with slow_app(load=fail) as me:
        is_read.set()
        await me.until(lambda: me.app.failure)
    assert str(me.app.failure) == "the store is damaged"
