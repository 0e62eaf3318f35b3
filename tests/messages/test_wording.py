import pickle

import pytest

from e1tui import messages
from e1tui.messages import tr, zh

TEMPLATE = "{path} has {count:note|notes}"


@pytest.fixture(autouse=True)
def _one_message(monkeypatch):
    monkeypatch.setattr(zh, "CATALOGUE", {TEMPLATE: "{path} 有 {count} 份笔记"})


def test_a_count_takes_its_noun_and_a_value_stays_text():
    assert tr(TEMPLATE, path="{x}", count=1) == "{x} has 1 note"
    assert tr(TEMPLATE, path="a", count=1200) == "a has 1,200 notes"


def test_a_cached_message_is_read_in_the_readers_language():
    cached = pickle.dumps(tr(TEMPLATE, path="a", count=2))
    messages.speak("zh")
    assert pickle.loads(cached) == "a 有 2 份笔记"


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "zh_TW", "LC_ALL": ""}, "zh"),
        ({}, "en"),
    ],
)
def test_the_locale_gives_the_language(monkeypatch, variables, language):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert messages.language_of_locale() == language
