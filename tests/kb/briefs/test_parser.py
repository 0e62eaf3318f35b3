import datetime as dt

import pytest

from e1tui.kb.briefs import parse_brief
from tests.check.forms import as_markdown, as_plain
from tests.check.subjects import OWN, real

FIELDS = ["source", "points", "relation", "section", "ids", "credibility"]


@pytest.mark.parametrize(
    ("name", "other_form", "day", "baseline", "increments", "flags"),
    [
        ("standard", as_plain, 10, "v2.7", 3, 2),
        ("relay", as_markdown, 11, "v2.8", 2, 2),
        ("english", as_plain, 12, "v2.9", 3, 3),
    ],
)
def test_each_style_reads_alike_in_both_forms(name, other_form, day, baseline, increments, flags):
    brief, other = parse_brief(OWN[name]), parse_brief(other_form(OWN[name]))
    assert (brief.topic, brief.date) == ("serving", dt.date(2026, 3, day))
    assert (brief.baseline, len(brief.increments)) == (baseline, increments)
    assert list(brief.increments[0].fields) == FIELDS
    assert len(brief.flags) == flags
    assert (other.increments, other.flags) == (brief.increments, brief.flags)


def test_a_key_point_that_begins_with_a_label_stays_a_key_point():
    fields = parse_brief(OWN["standard"]).increments[0].fields
    assert fields["points"].text == "冷页下沉到磁盘\n来源：作者的博客"
    assert fields["source"].text.startswith("ana/")


@pytest.mark.parametrize(
    ("name", "number", "title", "priority", "deadline", "carried", "closed"),
    [
        ("standard", 1, "Quillon 缺真机数据", "P0", dt.date(2026, 3, 14), False, False),
        ("standard", 2, "Quillon 许可证不明", "P2", None, True, False),
        ("relay", 1, "沿用 D12 基准口径之争", None, dt.date(2026, 3, 18), True, False),
        ("english", 1, "Heron's acceptance rate", "P1", dt.date(2026, 3, 20), False, False),
        ("english", 2, "Numbers from a closed-source engine", "P0", None, True, False),
        ("english", 3, "Quillon's licence", None, None, False, True),
    ],
)
def test_flags(name, number, title, priority, deadline, carried, closed):
    flag = parse_brief(OWN[name]).flags[number - 1]
    assert (flag.title, flag.priority, flag.deadline) == (title, priority, deadline)
    assert (flag.carried, flag.closed) == (carried, closed)


def test_a_priority_that_is_only_foreseen_is_none():
    assert parse_brief(OWN["relay"]).flags[1].priority is None


@pytest.mark.parametrize(("written", "number"), [("㉑", 21), ("㊿", 50), ("(51)", 51), ("7:", 7)])
def test_numbers(written, number):
    brief = parse_brief(f"---\ntags: x\n---\n# x · E1 brief\n\n### Increment {written} Moss\n")
    assert [(each.number, each.title, each.line) for each in brief.increments] == [
        (number, "Moss", 6)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Notes\n\n### 增量 ① Moss\n\n- 来源：a.md\n",
        "# How to write an E1 brief\n\n## Tone\n\nBe short.\n",
        "# Noon check\n\n- Tom's E1 brief is late\n\n## Summary\n\nAll else is fine.\n",
    ],
)
def test_other_texts_are_no_briefs(text):
    assert parse_brief(text) is None


@pytest.mark.parametrize(
    ("name", "topic", "baseline", "increments", "priorities"),
    [
        ("A", "inference", "v3.34", 7, ["P0", "P0", "P1", "P2"]),
        ("B", "llm-infra", "v3.26", 6, [None, None, None]),
    ],
)
def test_the_real_briefs(corpus, name, topic, baseline, increments, priorities):
    brief = parse_brief(real(corpus, name))
    assert (brief.topic, brief.baseline) == (topic, baseline)
    assert [list(each.fields) for each in brief.increments] == [FIELDS] * increments
    assert [flag.priority for flag in brief.flags] == priorities


def test_an_increment_can_be_quoted_with_its_code_points_and_links():
    [increment] = parse_brief(
        "# x · E1 brief\n\n### Increment ① [The `kv_pool` trick][p] (NET-new)\n\n"
        "- **Source**: [a post](https://a.example/posts/量化_v2/?utm_source=x)\n"
        "- **Key points**: - pages `mmap` - saves 2-3 GB\n\n"
        "[p]: https://arxiv.org/abs/2603.01100\n"
    ).increments
    assert increment.heading.verbatim == ("The `kv_pool` trick (NET-new)",)
    assert (increment.name, increment.remark) == ("The kv_pool trick (arXiv:2603.01100)", "NET-new")
    assert [each.identifier for each in increment.heading.references] == ["2603.01100"]
    assert increment.fields["points"].points == ["pages `mmap`", "saves 2-3 GB"]
    [link] = increment.fields["source"].references
    assert link.address == "https://a.example/posts/量化_v2/?utm_source=x"


def test_each_line_knows_its_place():
    brief = parse_brief(OWN["standard"])
    first = brief.increments[0]
    assert {line.field for line in brief.lines if line.entry is first} == {"title", *FIELDS}
    assert [line.role for line in brief.lines if line.is_signature] == ["summary"]
    row = next(line.row for line in brief.lines if line.row)
    assert (row.id, row.facts["card"]) == ("2603.01100", "801")


def test_a_comment_of_several_lines_shows_nothing():
    text = "# x · E1 brief\n\n<!--\n### Increment ① Old\n-->\n\n### Increment ① Moss\n"
    assert [each.title for each in parse_brief(text).increments] == ["Moss"]


def test_a_field_takes_in_the_lines_that_wrap_or_nest_under_it():
    [increment] = parse_brief(
        "# x · E1 brief\n\n### Increment ① Moss\n\n- Source: a.md\nand b.md\n  - c.md\n"
        "- A remark\n  - d.md\n- Key points:\n\n| [Fern](https://arxiv.org/abs/2603.01100) | 2× |\n"
    ).increments
    source, points = increment.fields.values()
    assert (source.text, source.line, source.end) == ("a.md\nand b.md\nc.md", 5, 7)
    assert points.points == ["Fern (arXiv:2603.01100) 2×"]
    assert [each.identifier for each in points.references] == ["2603.01100"]
