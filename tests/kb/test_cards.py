import datetime as dt

import pytest

from e1tui.kb.cards import read_card
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.model import Card

NAME = "1243-2601-90010.md"
FIELDS = {
    "标题": "Alder: Paged Drafts",
    "主分类": "llm-infra",
    "副分类": "agent、rag",
    "形态": "method",
    "来源": "a crawler",
    "入库": "2026-01-09 16:30",
    "TLDR": "Drafts are kept in pages.",
}


def each(form):
    return "".join(form.format(*pair) for pair in FIELDS.items())


@pytest.fixture
def read(tmp_path):
    def save_and_read(text, name=NAME, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_card(KnowledgeBase.open(str(tmp_path)), tmp_path / name)

    return save_and_read


@pytest.mark.parametrize(
    "text",
    [
        "---\n" + each('{}: "{}"\n') + "---\n",
        each("- **{}**：{}\n"),
        each("**{}:** {}\r\n"),
        each("{}： {} · "),
        each("## {}\n\n{}\n\n"),
        "| 字段 | 值 |\n|---|---|\n" + each("| {} | {} |\n"),
        "---\nclass: LLM-Infra\nsecondary: [agent, rag]\nform: method\nsource: a crawler\n"
        "added: 2026-01-09T16:30:00+08:00\n---\n# 1243 - Alder: Paged Drafts\n\n"
        "> TL;DR: Drafts are kept in pages.",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_every_markup_gives_the_same_card(read, text, encoding):
    assert read(text, encoding=encoding) == Card(
        NAME,
        1243,
        "2601.90010",
        "Alder: Paged Drafts",
        "llm-infra",
        ("agent", "rag"),
        "method",
        "a crawler",
        dt.datetime(2026, 1, 9, 16, 30),
        "Drafts are kept in pages.",
    )


def test_any_field_may_be_missing(read):
    assert read("") == Card(NAME, 1243, "2601.90010")


@pytest.mark.parametrize(
    ("name", "number", "identifier"),
    [("7-alder.md", 7, "2401.12340"), ("2601-90010.md", None, "2601.90010")],
)
def test_the_id_is_the_names_else_the_fields(read, name, number, identifier):
    card = read("---\narxiv: 2401.12340\n---\n", name)
    assert (card.number, card.id) == (number, identifier)


def test_an_unclear_date_is_named(read):
    card = read("# Alder\n入库：上周\n")
    assert card.added is None
    assert card.warnings == ("line 2: 上周 is not a clear date; write YYYY-MM-DD",)


def test_the_exact_label_wins_over_a_looser_one(read):
    card = read("- 类型：arxiv\n- 分类：cs.CL\n- 形态：method\n- 主分类：rag\n")
    assert (card.form, card.main_class) == ("method", "rag")
