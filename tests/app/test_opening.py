"""An opening that takes long shows a bar, and holds the keys until the queue is there."""

import subprocess
import sys
import threading

import pytest

from e1tui.app import opening, watch
from e1tui.app.shell import TriageApp
from e1tui.errors import Failure
from e1tui.kb.layout import KnowledgeBase
from tests.app.conftest import Curator


@pytest.fixture
def is_read():
    return threading.Event()


@pytest.fixture
def slow_app(sample, evening_on, monkeypatch, is_read):
    monkeypatch.setattr(opening, "PATIENCE", 0)
    monkeypatch.setattr(watch.Watcher, "start", lambda self: None)

    def read(progress):
        progress(4, 5)
        is_read.wait(60)

    kb = KnowledgeBase.open(str(sample))
    return lambda topic, open_evening=evening_on: TriageApp(kb, open_evening, topic, read)


@pytest.mark.parametrize(("topic", "choice"), [("inference", ""), (None, "inference\r")])
async def test_keys_wait_behind_the_bar(slow_app, is_read, topic, choice):
    app = slow_app(topic)
    async with app.run_test() as pilot:
        me = Curator(app, pilot)
        await me.send(choice + "a", "fa doubt\r")
        await me.until(lambda: "68%" in me.text("status"))
        assert app.controller is None
        is_read.set()
        await me.until(lambda: app.controller and me.evening.flags_of(me.controller.row))
        assert me.verdicts == {me.evening.rows[0].key: "accept"}
        assert [flag.text for flag in me.evening.flags_of(me.controller.row)] == ["a doubt"]


def test_the_first_frame_imports_no_reader_and_no_patch():
    program = (
        "import sys, e1tui.cli.triage, e1tui.cli.options, e1tui.app.shell; print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    imported = set(done.stdout.split())
    assert "textual.app" in imported
    slow = ("kb.notes.read", "kb.briefs", "kb.living.parsing", "patch", "brief")
    assert not imported & {"jinja2", "numpy", "yaml", *(f"e1tui.{name}" for name in slow)}


async def test_ctrl_c_does_not_wait(slow_app):
    app = slow_app("inference")
    async with app.run_test() as pilot:
        await Curator(app, pilot).send("\x03")
    assert (app.return_code, app.controller) == (0, None)


async def test_a_late_failure_ends_the_app_with_its_cause(slow_app, is_read):
    def fail(topic):
        raise Failure("the store is damaged")

    app = slow_app("inference", fail)
    async with app.run_test() as pilot:
        is_read.set()
        await Curator(app, pilot).until(lambda: app.failure)
    assert str(app.failure) == "the store is damaged"
