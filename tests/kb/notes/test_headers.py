"""A note's header is no item and no title, and a close reading is one item."""

import pytest

PARTS = """
## 1. 它问什么

Birch（arXiv:2601.90002）只量了两端。

## 2. 它答什么

- 四层时最好
- 再多就费显存
"""
PAGE = "https://papers.example.org/p/7"
POSTS = "\n- [Alder 入门](https://blog.example.org/a) — 甲\n- [Birch 入门](https://blog.example.org/b)\n"


@pytest.mark.parametrize(
    ("header", "own"),
    [
        ("- 实例：ann\n- 论文：arXiv:2601.90001（1 月提交）· 卡片 77", ("2601.90001",)),
        (f"- 读者：ann\n- 论文：{PAGE}\n- 方式：略读", (PAGE,)),
        (f"论文：[OpenReview]({PAGE}) · 卡片 77", (PAGE,)),
        (f"**读者**：ann\n**出处页**：{PAGE}", (PAGE,)),
        (f"> 来源：{PAGE} ｜ 作者：Gil Ho", (PAGE,)),
        (f"| 项 | 值 |\n|-|-|\n| 论文 | {PAGE} |\n| 日期 | 2026-01-09 |", (PAGE,)),
        (PAGE, (PAGE,)),
        (f"**精读人**：ann\n**论文**：{PAGE}", (PAGE,)),
        ("**Read by**: ann\n**arXiv**: 2601.90001", ("2601.90001",)),
        (f"| 项目 | 内容 |\n|-|-|\n| 论文 | {PAGE} |\n| 读者 | ann |\n| 卡片 | 12 |", (PAGE,)),
        ("- 论文：https://alder.example/", ("https://alder.example/",)),
        ("- 论文：内部文档，没有链接", ()),
    ],
)
def test_a_close_reading_is_one_item_whatever_its_link_is(read, header, own):
    [item] = read(f"# 短评：Alder Tides\n\n{header}\n{PARTS}").items
    assert (item.title, item.ids + item.links, item.cited) == ("Alder Tides", own, ("2601.90002",))


def test_the_works_that_a_close_reading_compares_are_cited(read):
    others = "".join(f"- **Work{n}**（arXiv:2601.9001{n}）：更慢\n" for n in range(6))
    [item] = read(
        f"# 精读：Alder\n\n论文：{PAGE}\n\n## 方法\n\n分页。\n\n## 对比\n\n{others}"
    ).items
    assert (item.links, len(item.cited)) == ((PAGE,), 6)


@pytest.mark.parametrize(
    "header",
    [
        "源：https://blog.example.org/feed.xml",
        "Pulled off: https://blog.example.org/all\nFetched: 2026-01-09",
        "- 订阅地址：https://blog.example.org/rss\n- 日期：2026-01-09\n\n## 条目",
        "> 站点：[某博客](https://blog.example.org/all) · 每日抓取",
        "[![stars](s.svg)](https://github.com/example/digest)",
    ],
)
def test_a_digests_own_address_is_no_item(read, header):
    note = read(f"# 博客摘要\n\n{header}\n{POSTS}")
    assert [item.title for item in note.items] == ["Alder 入门", "Birch 入门"]


@pytest.mark.parametrize("second", ["Birch: https://a.example/b", "[Birch](https://a.example/b)"])
def test_a_list_of_named_links_is_no_header(read, second):
    note = read(f"# To read\n\n- Alder: https://a.example/a\n- {second}\n")
    assert [item.title for item in note.items] == ["Alder", "Birch"]


@pytest.mark.parametrize(
    "line",
    [
        "今日首选：Cedar（arXiv:2601.90003）",
        "头条：[Lantern 1.0 发布](https://a.example/1)",
        "Top pick: [Cedar](https://arxiv.org/abs/2601.90003)",
        "- Lantern: https://github.com/example/lantern\n\n## More",
    ],
)
def test_a_first_line_that_names_a_work_is_an_item(read, line):
    first, *others = read(f"# 日报\n\n{line}\n{POSTS}").items
    assert (first.line, [item.title for item in others]) == (3, ["Alder 入门", "Birch 入门"])


@pytest.mark.parametrize("header", ["- arXiv: 2601.90001", f"Link: {PAGE}", f"[Paper]({PAGE})"])
def test_a_reading_need_not_call_itself_one(read, header):
    method = "### 1.1 Pages\nBirch arXiv:2601.90002\n\n### 1.2 Trees\nCedar arXiv:2601.90003\n"
    [item] = read(f"# Alder Tides\n\n{header}\n\n## 1. Method\n\n{method}").items
    assert (item.title, item.cited) == ("Alder Tides", ("2601.90002", "2601.90003"))


def test_a_paper_in_a_digests_header_does_not_hide_the_others(read):
    papers = "".join(f"- Work{n} (arXiv:2601.9001{n})\n" for n in range(3))
    note = read(f"# Today\n\nPaper: Alder (arXiv:2601.90001)\n\n## More\n\n{papers}")
    assert [item.title for item in note.items] == ["Alder", "Work0", "Work1", "Work2"]


PAPER = "{0}\nLink: https://arxiv.org/abs/2601.9000{1}\n"


@pytest.mark.parametrize(
    ("opening", "title", "between", "closing"),
    [
        ("---\n", "## {}", "\n---\n", ""),
        ("---\n", "Title: {}", "---\n", "---\n"),
        ("```markdown\n# Digest\n\n", "## {}", "\n", "```\n"),
        ("Here it is:\n\n```md\n", "## {}", "\n```sh\nls\n```\n\n", "```\n\nEnjoy!\n"),
        ("```markdown\n", "## {}", "\n", ""),
        ("# Today\n\n```markdown\n", "## {}", "\n", "```\n"),
    ],
)
def test_what_stands_around_a_note_loses_no_paper(read, opening, title, between, closing):
    papers = (PAPER.format(title.format(name), n) for n, name in enumerate(["Alder", "Birch"]))
    note = read(opening + between.join(papers) + closing)
    assert [(item.title, item.ids) for item in note.items] == [
        ("Alder", ("2601.90000",)),
        ("Birch", ("2601.90001",)),
    ]


def test_a_paper_in_a_digests_summary_stays_an_item(read):
    papers = "".join(f"- Work{n}: Paged Drafts (arXiv:2601.9001{n})\n" for n in range(3))
    summary = "## Summary\n\nGood.\n\n[Paper](https://arxiv.org/abs/2601.90001)"
    note = read(f"# Today\n\n{summary}\n\n## More\n\n{papers}")
    assert (note.items[0].ids, len(note.items), note.misread) == (("2601.90001",), 4, ())
