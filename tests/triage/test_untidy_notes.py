"""Points, doubts and entries from notes that label little and mix their findings with talk."""

import pytest

KEY = "2603.90011"
FINDING = "- 索引体积缩小 14×。\n"


def shown(team, body, after=""):
    text = f"# 晨报\n\n## 1. SlotPack：合并向量\n\n链接：arXiv:{KEY}\n\n{body}\n{after}"
    team.write(f"inbox/jay/{team.date}-notes.md", text)
    return team.queue()[KEY]


def doubts(row):
    return [doubt["text"] for doubt in row["doubts"]]


@pytest.mark.parametrize(
    "line",
    [
        "在未公开的数据上提升 9%。",
        "现有工作没有评测长文档。",
        "置信度低的词先标为存疑，以后再改。",
        "摘要：Long inputs were never evaluated.",
    ],
)
def test_one_word_in_running_prose_makes_no_doubt(team, line):
    assert doubts(shown(team, f"{FINDING}- {line}")) == []


@pytest.mark.parametrize("mark", ["⚠️ ", "局限：", "主要不足是", "（待核实："])
def test_a_line_is_a_point_up_to_the_label_of_a_doubt(team, mark):
    row = shown(team, f"- 吞吐提升 2.4×。{mark}代码还没有公开")
    assert (row["points"], doubts(row)) == (["吞吐提升 2.4×。"], ["代码还没有公开"])


@pytest.mark.parametrize(
    ("heading", "is_doubt"),
    [
        ("批判性评估", True),
        ("Main limitations and future work", True),
        ("[Critic] 对照组偏弱", True),
        ("风险 / 局限 / 泡沫点", True),
        ("现有方法的局限", False),
        ("Risk-aware scheduling", False),
        ("Strengths and weaknesses", False),
    ],
)
def test_a_heading_says_whether_doubts_stand_under_it(team, heading, is_doubt):
    row = shown(team, f"{FINDING}\n### {heading}\n\n- 延迟增加 21%。\n")
    assert doubts(row) == ["延迟增加 21%。"] * is_doubt
    assert not (is_doubt and "延迟增加 21%。" in row["points"])


def test_a_short_field_is_no_point_and_a_longer_label_still_rates(team):
    row = shown(team, f"- 抓取时间：2026-03-10 08:12\n- 来源可信度：高\n{FINDING}")
    assert row["points"] == ["索引体积缩小 14×。"]
    team.json("decide", KEY, "accept", "--section", "§1.(1)")
    assert "★★★★" in team.brief()


def test_a_long_write_up_gives_eight_lines_and_opens_with_what_the_work_is(team):
    results = "".join(f"  - 在 {size}B 上快 {size + 10}%\n" for size in range(1, 12))
    row = shown(team, f"- 结果：\n- 各个规模：\n{results}- 一句话：把相近的向量合成一个。\n")
    assert (row["points"][0], len(row["points"])) == ("把相近的向量合成一个。", 8)


def test_scores_under_a_lead_in_are_kept(team):
    row = shown(team, "- 选择率 0.1% 时的召回:\n    - 预过滤: 0.94\n    - 后过滤: 0.37")
    assert row["points"] == ["选择率 0.1% 时的召回:", "预过滤: 0.94", "后过滤: 0.37"]


def test_a_crawlers_english_does_not_repeat_a_chinese_write_up(team):
    record = f'[{{"id": "{KEY}", "title": "SlotPack", "abstract": "We merge token vectors."}}]'
    team.write(f"inbox/ann/_candidates/{team.date}-list.json", record)
    assert shown(team, FINDING)["points"] == ["索引体积缩小 14×。"]


def test_a_closing_list_of_doubts_holds_no_candidates(team):
    after = (
        "## 2. 带过滤检索横评\n\n来源：https://a.example/filters\n\n## 待核实\n\n"
        "- 带过滤检索横评的数据只有一种, 能否外推\n"
        "- SlotPack 是否支持并发写入？（P1，建议查 issue）\n"
    )
    [own] = shown(team, FINDING, after)["doubts"]
    assert (own["action"], own["priority"]) == ("查 issue", "P1")
    others = [row for key, row in team.queue("--all").items() if key != KEY and row["doubts"]]
    assert [(row["title"], doubts(row)) for row in others] == [
        ("带过滤检索横评", ["带过滤检索横评的数据只有一种, 能否外推"])
    ]


def test_the_gist_is_the_writers_own_summary_before_a_row(team):
    table = "| 索引 | QPS @ 95% 召回 |\n|---|---|\n| 旧 | 1,150 |\n| 新 | 980 |\n"
    shown(team, f"{table}\n一句话：内存降到约 1/11。")
    assert team.json("show", KEY)["gist"] == "内存降到约 1/11。"


def test_a_section_may_be_asked_for_in_a_sentence(team):
    assert shown(team, f"{FINDING}\n建议归入 §1.(2)。")["sections"][0]["heading"].startswith(
        "§1.(2)"
    )


def test_a_sign_is_a_bullet_or_marks_a_doubt(team):
    row = shown(
        team, "👉 效果：频率从 11 Hz 提到 62 Hz。\n🤔 仓库目前是空的。\n（打印了，放在工位上）"
    )
    assert (row["points"], doubts(row)) == (["频率从 11 Hz 提到 62 Hz。"], ["仓库目前是空的。"])


def test_a_line_that_opens_with_the_id_is_a_header_and_a_question_no_point(team):
    text = (
        f"# Slots Are Enough\n\narXiv {KEY} · CMU · 读于下午\n\n**结果如何？**\n\n索引缩小 14×。\n"
    )
    team.write(f"inbox/jay/{team.date}-read.md", text)
    row = team.queue()[KEY]
    assert (row["title"], row["points"]) == ("Slots Are Enough", ["索引缩小 14×。"])


def test_a_recap_of_several_papers_gives_no_point(team):
    recap = f"# 收工\n\n今天推了 SlotPack（{KEY}）和 WidePool（2603.90012），大家有空都看一看。\n"
    team.write(f"inbox/ann/{team.date}-end.md", recap)
    assert shown(team, FINDING)["points"] == ["索引体积缩小 14×。"]


def test_the_brief_gives_a_doubt_until_it_is_flagged_or_dismissed(team):
    shown(team, f"{FINDING}- ⚠️ 代码未公开。\n- ⚠️ 长文档没有评测。")
    team.json("decide", KEY, "accept", "--section", "§1.(1)")
    assert "代码未公开; 长文档没有评测" in team.brief()
    assert "None is flagged. For the sources' own doubts, see increment ①." in team.brief()
    team.json("doubt", KEY, "dismiss")
    team.json("doubt", KEY, "flag")
    brief = team.brief()
    assert "代码未公开" not in brief
    assert "Its sources doubt" not in brief


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("B. SlotPack：合并向量", "SlotPack：合并向量"),
        ("E. coli Growth in Slots", "E. coli Growth in Slots"),
    ],
)
def test_a_letter_is_no_part_of_a_title(team, heading, title):
    team.write(f"inbox/jay/{team.date}-read.md", f"# {heading}\n\nPaper: arXiv:{KEY}\n\n{FINDING}")
    assert team.queue()[KEY]["title"] == title
