"""Lines that only look like points, and points that only look like something else."""

import json

import pytest

from e1tui.kb.notes.model import Says

POINT = "WarmPool keeps the cache across requests."


@pytest.mark.parametrize(
    "line",
    [
        "Ada Example, Bo Sample, Cy Model",
        "$$x = y + z + \\alpha \\beta$$",
        "> [!summary] The paper in one line (from its abstract)\n> " + POINT,
        "serving · caching · long context",
    ],
)
def test_what_is_no_sentence_about_the_work_is_no_point(read, line):
    [item] = read(f"# WarmPool\n\narXiv:2603.90011\n\n{line}\n\n{POINT}\n").items
    assert {quote.text for quote in item.quotes} == {POINT}


def test_a_sentence_with_a_colon_stays_the_gist(read):
    [item] = read("# WarmPool\n\n## 一句话总结\n\n把缓存问题变成调度问题：缓存跨请求保留。\n").items
    assert [quote.says for quote in item.quotes] == [Says.GIST]


def test_an_id_that_lost_a_digit_is_not_replaced_by_a_cited_one(read):
    record = {"title": "WarmPool", "arxiv_id": 2401.1234, "abstract": "As in arXiv:2301.90001."}
    [item] = read(json.dumps([record]), "inbox/jay/2026-01-09-list.json").items
    assert (item.ids, item.cited) == ((), ("2301.90001",))


def test_annotations_with_a_local_link_are_part_of_their_paper(read):
    text = "title:: WarmPool\nurl:: https://arxiv.org/abs/2603.90011\n- [[Notes]]\n"
    text += "\t- **Extracted Annotations**\n\n"
    text += f"\t  {POINT * 5} ([page 3](https://www.zotero.org/users/1/items/AB))\n"
    assert [item.ids for item in read(text).items] == [("2603.90011",)]


@pytest.mark.parametrize("above", ["Drawback:\n", "### ⚠️ Mind this\n\n- ", "## ⚠️ 要小心的地方\n"])
def test_what_stands_under_a_bare_label_or_a_warning_sign_is_a_doubt(read, above):
    doubt = "It was tried on one machine only."
    [item] = read(f"# WarmPool\n\narXiv:2603.90011\n\n{POINT}\n\n{above}{doubt}\n").items
    assert [quote.text for quote in item.quotes] == [POINT]
    assert [raised.text for raised in item.doubts] == [doubt]


def test_the_papers_under_a_warning_sign_are_no_doubts(read):
    text = "# Digest\n\n## ⚠️ Safety\n\n"
    text += f"- [WarmPool](https://arxiv.org/abs/2603.90011): {POINT}\n"
    text += "- [ColdPool](https://arxiv.org/abs/2603.90012): It drops the cache at once.\n"
    assert [item.doubts for item in read(text).items] == [(), ()]
