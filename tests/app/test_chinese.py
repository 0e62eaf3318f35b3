"""The app in Chinese: what it shows changes, and what it takes and stores does not."""

from typing import get_args

import pytest
from rich.cells import cell_len

from e1tui import messages
from e1tui.messages import tr
from e1tui.store.events import Ledger, Verdict
from e1tui.store.shape import FIELDS
from e1tui.triage.hints.rules import KINDS
from e1tui.triage.increments import fields
from e1tui.widgets import marks


@pytest.fixture(autouse=True)
def _chinese():
    messages.speak("zh")


def test_every_name_that_is_shown_has_its_chinese():
    choices = {each for name in FIELDS for each in fields.choices_of(name) if each.isalpha()}
    names = {*FIELDS, *choices, *KINDS, *get_args(Ledger), *get_args(Verdict)}
    assert [name for name in names if tr(name).isascii()] == []


def test_the_queues_tags_are_equally_wide_and_leave_a_blank():
    tags = [marks.status_tag(status)[0] for status in marks.STATUSES]
    assert {(cell_len(tag), tag[-1]) for tag in tags} == {(5, " ")}


@pytest.mark.parametrize("typed", ["跳过", "skip", "returns only with"])
async def test_the_palette_is_searched_in_both_languages(open_app, typed):
    async with open_app() as curator:
        await curator.send(f":{typed}\r")
        assert list(curator.verdicts.values()) == ["skip"]


async def test_the_palette_says_in_chinese_that_it_found_nothing_and_stays(open_app):
    async with open_app() as curator:
        await curator.send(":zzzzq\r")
        assert "没有匹配项" in "".join(curator.screen)
        assert "zzzzq" in curator.text("status")


@pytest.mark.parametrize("word", ["is:已跳过", "is：已跳", "is:skipped"])
async def test_the_filter_takes_a_state_in_both_languages(open_app, word):
    async with open_app() as curator:
        await curator.send(f"x/{word}\r")
        assert [row.key for row in curator.controller.listing.shown] == list(curator.verdicts)


@pytest.mark.parametrize("typed", ["工程数据级", "工", "ee"])
async def test_a_form_shows_chinese_and_stores_english(open_app, typed):
    async with open_app(size=(80, 24)) as curator:
        await curator.send("e\t", typed)
        assert "[工程数据级]" in "".join(curator.screen)
        await curator.send("\r")
        assert curator.evening.shape_of(curator.controller.row).kind == "engineering"


async def test_a_long_chinese_title_leaves_room_for_its_section(open_app):
    async with open_app(size=(80, 24)) as curator:
        row = curator.controller.row
        curator.evening.shape(row.key, title="跨请求复用缓存" * 8)
        await curator.send("a")
        assert curator.evening.shape_of(row).section.heading in curator.text("status")


async def test_the_keys_are_at_the_foot_while_a_topic_is_chosen(open_app):
    async with open_app(topic=None, size=(80, 24)) as curator:
        assert "enter 选择" in curator.screen[-1]
