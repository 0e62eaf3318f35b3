import datetime as dt

import pytest

from e1tui.kb.cards import read_work_queue
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.model import WorkQueue

PAPERS = "\n\n1. [0.9] Alder arXiv:2601.90001\n2. 1243-2601-90002.md\n"


@pytest.mark.parametrize(
    "counters",
    [
        "- 待建卡：0\n- **富化缺口**: 15 张卡",
        "待建卡 0 · 富化缺口 15 张卡",
        "## 1. 待建卡（0）\n## 2. 富化缺口（15 张卡）",
        "| 项 | 数 |\n|---|---|\n| 待建卡 | 0 |\n| 富化缺口 | 15 张卡 |",
    ],
)
def test_the_time_counters_and_papers(tmp_path, counters):
    text = f"# 工作队列\n\n> 生成：2026-01-09 22:00\n\n{counters}{PAPERS}"
    (tmp_path / "work-queue.md").write_text(text)
    assert read_work_queue(KnowledgeBase.open(str(tmp_path))) == WorkQueue(
        "work-queue.md",
        dt.datetime(2026, 1, 9, 22, 0),
        ("待建卡 0", "富化缺口 15 张卡"),
        ("2601.90001", "2601.90002"),
    )


def test_a_knowledge_base_need_not_have_one(tmp_path):
    assert read_work_queue(KnowledgeBase.open(str(tmp_path))) is None


def test_one_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "work-queue.md").mkdir()
    assert read_work_queue(KnowledgeBase.open(str(tmp_path))).error == "it is a folder"


def test_a_remark_in_brackets_stays_whole(tmp_path):
    (tmp_path / "work-queue.md").write_text("## 1) 待读（Top 20 · 4 件）\n")
    queue = read_work_queue(KnowledgeBase.open(str(tmp_path)))
    assert queue.counters == ("待读（Top 20 · 4 件）",)
