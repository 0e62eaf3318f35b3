import pickle

import pytest

from e1tui import messages
from e1tui.messages import tr

TEMPLATE = "{count:note|notes} since {date}"


def test_a_count_takes_its_noun_and_a_value_stays_text():
    assert tr(TEMPLATE, date="{x}", count=1) == "1 note since {x}"
    assert tr(TEMPLATE, date="a", count=1200) == "1,200 notes since a"


def test_a_cached_message_is_read_in_the_readers_language():
    cached = pickle.dumps(tr(TEMPLATE, date="a", count=2))
    messages.speak("zh")
    assert pickle.loads(cached) == "a 以来 2 份笔记"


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
