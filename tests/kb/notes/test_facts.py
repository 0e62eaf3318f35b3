"""Authors, date, venue, code, project page and summary, which an entry may be written from."""

import json

import pytest

CODE, PAGE = "https://github.com/example/alder", "https://alder.example.org/"
PAPER = "https://arxiv.org/abs/2601.90001"
FACTS = ("Ada Example, Bo Sample", "2026-01", "ICLR 2026", CODE, PAGE, "Pages drafts.")
RECORD = {
    "title": "Alder",
    "arxiv": "2601.90001",
    "authors": ["Ada Example", "Bo Sample"],
    "published": "2026-01",
    "venue": "ICLR 2026",
    "code": CODE,
    "project": PAGE,
    "summary": "Pages drafts.",
}
NOTES = {
    "record.json": json.dumps([RECORD]),
    "fields.md": f"## 1. Alder\n- 链接：{PAPER}\n- 作者：Ada Example, Bo Sample\n"
    f"- 发布时间：2026年1月\n- 会议：ICLR 2026\n- 代码：{CODE}\n"
    f"- 项目主页：{PAGE}\n- 一句话：Pages drafts.\n",
    "links.md": "## 1. Alder (ICLR 2026)\nAda Example, Bo Sample\n\nDate: Jan 2026\n\n"
    f"[Paper]({PAPER}) | [![stars](https://example.org/s.svg)]({CODE}) | [Website]({PAGE})\n\n"
    "TLDR: Pages drafts.\n",
    "twice.md": f"## 1. Alder\n- Link: {PAPER}\n- Authors: Ada Example, Bo Sample\n"
    "- Summary: Pages drafts.\n\n## All\n\n| Title | Date | Venue | Links |\n|-|-|-|-|\n"
    f"| [Alder]({PAPER}) | 2026-01 | ICLR 2026 | [Code]({CODE}) [Project]({PAGE}) |\n",
}


@pytest.mark.parametrize("name", NOTES)
def test_the_facts_are_read_however_they_are_given(read, name):
    [item] = read(NOTES[name], name).items
    assert (
        item.authors,
        item.published,
        item.venue,
        item.code,
        item.project,
        item.summary,
    ) == FACTS


def test_another_works_code_is_not_its_own(read):
    text = f"## 1. Birch\n- Link: {PAPER}\n- Summary: Faster than [Alder server]({CODE}).\n"
    assert read(text).items[0].code == ""
