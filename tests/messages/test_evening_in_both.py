"""One knowledge base and one index, used in both languages."""

import re

import pytest

from e1tui import messages
from e1tui.errors import Failure
from tests.team import WARM

W = "2603.90011"
PROBLEMS = {
    "en": ["a link to nothing", "line 1 has a NUL byte; remove it", "line 1: not valid JSON"],
    "zh": ["链接的目标不存在", "第 1 行有 NUL 字节，请删去", "第 1 行：不是有效的 JSON"],
}


@pytest.fixture
def faulty(team):
    """Has a work with a hint, and a problem from each place where the index keeps one."""
    team.note("jay", WARM)
    team.note("jay", WARM, name="more")
    team.write("inbox/ann/2026-03-10-cut.json", '{"title": "Cut sho')
    team.write("organized/paper_cards/1-2603-90099.md", "# A card with a stray byte \0 in it\n")
    (team.root / "inbox/ann/2026-03-10-gone.md").symlink_to("nowhere")
    return team


@pytest.mark.parametrize(("first", "second"), [("en", "zh"), ("zh", "en")])
def test_an_index_built_in_one_language_reads_in_the_other(faulty, first, second):
    messages.speak(first)
    stamp = faulty.evening().scan.stamp
    messages.speak(second)
    evening = faulty.evening()
    assert evening.scan.stamp == stamp
    problems = sorted(re.split(r" \(|（", reason)[0] for _, reason in evening.scan.problems)
    assert problems == sorted(PROBLEMS[second])
    row = evening.row(W)
    assert row.rank.reasons[0].isascii() == (second == "en")
    assert row.hints[0].message.isascii() == (second == "en")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_hint_becomes_a_flag_in_the_language_of_the_doc(faulty, language):
    faulty.write("e1tui.toml", f'language = "{language}"\n')
    messages.speak("zh" if language == "en" else "en")
    evening = faulty.evening()
    hint = evening.row(W).hints[0]
    evening.flag_hint(W, hint)
    [flag] = evening.open_flags
    assert hint.message != flag.text
    assert (flag.text, flag.action) == {
        "en": ("The notes are all by jay, so they count as one source", "Find another source"),
        "zh": ("几份笔记都出自 jay，只算一个来源", "另找一手来源"),
    }[language]


def test_the_brief_is_the_same_in_either(faulty, monkeypatch):
    faulty.evening().decide([W], "accept")
    english = faulty.brief()
    assert "a link to nothing" in english
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert faulty.brief() == english


def test_undo_and_the_memory_of_an_evening_are_whole_sentences(faulty):
    messages.speak("zh")
    evening = faulty.evening()
    evening.decide([W], "skip")
    assert evening.undo()[0] == f"已撤销：跳过 {WARM[0]}"
    with pytest.raises(Failure, match="tom 今晚没有可撤销的操作"):
        evening.undo()
    evening.redo()
    faulty.next_day()
    assert faulty.evening().row(W).memory.text == "2026-03-10 已跳过；此后没有新内容"
