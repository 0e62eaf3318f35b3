"""The app on the sample, driven by the bytes that a terminal would send."""

import datetime as dt
from contextlib import asynccontextmanager
from io import StringIO

import pytest
from rich.console import Console

from e1tui.app import watch
from e1tui.app.keyboard import KeyParser
from e1tui.app.shell import TriageApp
from e1tui.kb.layout import KnowledgeBase
from e1tui.triage.evening import Evening

DATE = dt.date(2026, 9, 16)


class Curator:
    def __init__(self, app, pilot):
        self.app, self.pilot, self._parser = app, pilot, KeyParser()

    @property
    def controller(self):
        return self.app.controller

    @property
    def evening(self):
        return self.app.controller.evening

    @property
    def title(self):
        return self.controller.row.candidate.title

    @property
    def verdicts(self):
        decisions = self.evening.state.decisions
        return {key: each.verdict for key, each in decisions.items() if each.verdict}

    async def send(self, *packets):
        """Each packet arrives at once; the app comes to rest between them."""
        for packet in packets:
            self.type_ahead(packet)
            await self.rest()

    def type_ahead(self, packet):
        for event in (*self._parser.feed(packet), *self._parser.feed("")):
            self.app.post_message(event)

    async def rest(self):
        await self.pilot.pause(0)
        await self.until(
            lambda: self.app.is_doc_ready or self.app._topic_picker or self.app._is_leaving
        )
        await self.app.workers.wait_for_complete()
        await self.pilot.pause(0)

    async def go_to(self, words):
        await self.send(f"/{words}\r\x1b")

    async def until(self, condition):
        for _ in range(1000):
            if condition():
                return
            await self.pilot.pause(0.02)
        pytest.fail("it never came about")

    @property
    def screen(self):
        """The lines that the terminal would show."""
        console = Console(width=self.app.size.width, height=self.app.size.height, file=StringIO())
        with self.app._context():
            console.print(self.app.screen._compositor.render_update(full=True), end="")
        return console.file.getvalue().splitlines()

    def lines(self, name):
        """What a pane has drawn: header, queue, evidence, doc, status, footer or sheet."""
        sheet = self.app.foot_sheet if self.app.foot_sheet.display else self.app.page_sheet
        pane = sheet.pane if name == "sheet" else getattr(self.app, name)
        return [strip.text for strip in pane.render_lines(pane.size.region)]

    def text(self, name):
        return "\n".join(self.lines(name))


@pytest.fixture
def evening_on(sample):
    def opened(topic="inference", date=DATE, curator="tom", defer_hints=False):
        return Evening(
            KnowledgeBase.open(str(sample)), topic, date, curator=curator, defer_hints=defer_hints
        )

    return opened


@pytest.fixture
def open_app(sample, evening_on, monkeypatch):
    """Unless it is `watching`, the app neither indexes nor looks at the disk again."""

    @asynccontextmanager
    async def opened(
        topic="inference", size=(120, 36), date=DATE, watching=False, defer_hints=False
    ):
        if watching:
            monkeypatch.setattr(watch, "INTERVAL", 0.02)
        else:
            monkeypatch.setattr(watch.Watcher, "start", lambda self: None)
        kb = KnowledgeBase.open(str(sample))
        app = TriageApp(
            lambda chosen, _: evening_on(chosen, date, defer_hints=defer_hints),
            dict.fromkeys([topic] if topic else kb.docs(), ""),
            kb.settings.app.theme,
        )
        async with app.run_test(size=size) as pilot:
            curator = Curator(app, pilot)
            await curator.rest()
            yield curator

    return opened


@pytest.fixture
def write_note(sample):
    def write(text, name="2026-09-16-2300-late.md", author="jay"):
        (sample / "inbox" / author / name).write_text(text, encoding="utf-8")

    return write


@pytest.fixture
def configure(sample):
    def add(text):
        with (sample / "e1tui.toml").open("a", encoding="utf-8") as file:
            file.write(f"\n{text}\n")

    return add
