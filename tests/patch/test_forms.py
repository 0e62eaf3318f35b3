"""A new entry looks like its neighbours, and stands at the end of them."""

import pytest

from e1tui.errors import Failure
from e1tui.kb.candidates import Work

OLD, NEW = "https://arxiv.org/abs/2401.00001", "https://arxiv.org/abs/2609.00009"
PDF = "https://arxiv.org/pdf/{}.pdf"
FACTS = {"authors": "A. Li, B. Wu", "summary": "Keeps keys."}
ENTRY = "- NewKV: A Cache (arXiv:2609.00009)"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- Old (arXiv:2401.00001)", ENTRY),
        (f"* [Old]({OLD})", f"* [NewKV: A Cache]({NEW})"),
        (f"  + **[Old]({OLD})** - Does things.", f"  + **[NewKV: A Cache]({NEW})** - Keeps keys."),
        (f"> - [ ] [Old]({OLD})", f"> - [ ] [NewKV: A Cache]({NEW})"),
        (f"9) Old, {OLD}", f"10) NewKV: A Cache, {NEW}"),
        ("1. Old\n1. Older", "1. NewKV: A Cache (arXiv:2609.00009)"),
        ("• Old 2401.00001", "• NewKV: A Cache 2609.00009"),
        (
            "- **旧的方法**（arXiv:2401.00001）：它做的事情",
            "- **NewKV: A Cache**（arXiv:2609.00009）：Keeps keys",
        ),
        ("- **Old**: does things", "- **NewKV: A Cache** (arXiv:2609.00009): Keeps keys"),
        ("- **Old:** does things", "- **NewKV: A Cache** (arXiv:2609.00009): Keeps keys"),
        (
            f"- **Old** ([arXiv:2401.00001]({OLD}))",
            f"- **NewKV: A Cache** ([arXiv:2609.00009]({NEW}))",
        ),
        (
            f"1. [**Old.**]({OLD}) *C. Ng.* Arxiv 2024. [![stars](a.svg)](https://github.com/a/b)",
            f"2. [**NewKV: A Cache.**]({NEW}) *A. Li, B. Wu.* Arxiv 2026.",
        ),
        (
            f"- **Old**  \n  *C. Ng*. [[pdf]({PDF.format('2401.00001v2')})], "
            "[[code](https://github.com/a/b)], 2024.01. ![](badge.svg)",
            "- **NewKV: A Cache**  \n"
            f"  *A. Li, B. Wu*. [[pdf]({PDF.format('2609.00009')})], 2026.09.",
        ),
        (
            f"- (ICLR 2024) [Old]({OLD})",
            f"- (arXiv 2026) [NewKV: A Cache]({NEW})",
        ),
        (
            f"- [2024.01] Old [[paper]]({OLD})",
            f"- [2026.09] NewKV: A Cache [[paper]]({NEW})",
        ),
        (f"- 2024\n  - [Old]({OLD})", f"  - [NewKV: A Cache]({NEW})"),
        ("- Old (arXiv:2401.00001)\n  - a detail\n  - another", ENTRY),
        (f"**Old** ({OLD})", f"**NewKV: A Cache** ({NEW})"),
        (
            f"|Date|Title|Paper|Code|\n|-|-|-|-|\n|2024.01|[**Old**] Old: It|[[pdf]]({OLD})|⚠️|",
            f"|2026.09|[**NewKV**] NewKV: A Cache|[[pdf]]({NEW})|⚠️|",
        ),
        (
            f"| Done | Year | What | Summary |\n|-|-|-|-|\n| x | 2024 | [Old]({OLD}) | Does it |",
            f"| | 2026 | [NewKV: A Cache]({NEW}) | Keeps keys |",
        ),
        (
            "| Paper | Authors | Link |\n|---|---|---|",
            "| NewKV: A Cache | A. Li, B. Wu | arXiv:2609.00009 |",
        ),
        (
            f"| # | 论文标题 | 会议 | 论文链接 |\n|-|-|-|-|\n| 1 | Old | arXiv | [链接]({OLD}) |",
            f"| 2 | NewKV: A Cache | arXiv | [链接]({NEW}) |",
        ),
        (
            f"| Title |\n|-|\n| ![Star](s.svg) <br> [**Old**]({OLD}) |",
            f"| [**NewKV: A Cache**]({NEW}) |",
        ),
        (
            f"**Old**\n\n- 论文：{OLD}\n- 代码：https://github.com/a/b",
            f"**NewKV: A Cache**\n\n- 论文：{NEW}",
        ),
        (
            f"- Old\n  - Authors: C. Ng\n  - Code: https://github.com/a/b\n  - Paper: {OLD}",
            f"- NewKV: A Cache\n  - Authors: A. Li, B. Wu\n  - Paper: {NEW}",
        ),
        ("- Old\n  - arXiv: 2401.00001", "- NewKV: A Cache\n  - arXiv: 2609.00009"),
        (f"* Old\n  * [Paper]({OLD})", f"* NewKV: A Cache\n  * [Paper]({NEW})"),
        (
            f"**Old** \\\n*C. Ng* \\\n[[Paper]({OLD})] \\\n2 Jan 2024",
            f"**NewKV: A Cache** \\\n*A. Li, B. Wu* \\\n[[Paper]({NEW})] \\\nSep 2026",
        ),
        (f"1. **Old**\n\n   [[abs]]({OLD})", f"2. **NewKV: A Cache**\n\n   [[abs]]({NEW})"),
        (rf"- Old \[[PDF]({OLD})\]", rf"- NewKV: A Cache \[[PDF]({NEW})\]"),
        (f"- [Old][1]\n\n[1]: {OLD}", f"- [NewKV: A Cache]({NEW})"),
        (
            f"| No | Title | Link |\n|-|-|-|\n| 2401.00001 | Old | {OLD} |",
            f"| 2609.00009 | NewKV: A Cache | {NEW} |",
        ),
        (
            f"- Old <br> ICLR 2024 [[Paper]]({OLD})",
            f"- NewKV: A Cache <br> arXiv 2026 [[Paper]]({NEW})",
        ),
        (f"- Old \n  [[Paper]]({OLD})", f"- NewKV: A Cache\n  [[Paper]]({NEW})"),
        # Nothing of the neighbour's own is copied.
        (f"- *Old* [[arxiv, 24.01]]({OLD})", f"- *NewKV: A Cache* [[arxiv, 26.09]]({NEW})"),
        (f"- **OLD** [An Older Kind of Cache]({OLD})", f"- **NewKV** [NewKV: A Cache]({NEW})"),
        (
            f'- Ng, Cy, and Di Yu. ["An Older Kind of Cache."]({OLD}), 2024.',
            f'- A. Li and B. Wu. ["NewKV: A Cache."]({NEW}), 2026.',
        ),
        ("Name | Size\n---|---\nOld | 3", "|NewKV: A Cache (arXiv:2609.00009) | |"),
    ],
)
def test_form(added, old, new):
    assert added(f"## A\n\n{old}\n\n## B\n", **FACTS) == new


@pytest.mark.parametrize(
    "footer",
    [
        "\n</details>",
        "</details>",
        "\n---",
        '<a id="b"></a>',
        '\n<div id="b"></div>',
        "[⬆ Back to top](#top)",
        "\nMore are welcome.",
        "\n<!-- - Draft -->",
    ],
)
def test_an_entry_joins_the_list_above_a_footer(patched, footer):
    text = "## A\n<details>\n\n- Old (arXiv:2401.00001)\n{}" + f"{footer}\n\n## B\n"
    assert patched(text.format("")) == text.format(ENTRY + "\n")


@pytest.mark.parametrize(
    ("text", "section", "expected"),
    [
        ("", None, "- **NewKV: A Cache** (arXiv:2609.00009)\n"),
        ("Prose.\n", None, "Prose.\n\n- **NewKV: A Cache** (arXiv:2609.00009)\n"),
        ("## News\n", None, "- **NewKV: A Cache** (arXiv:2609.00009)\n\n## News\n"),
        ("## A\n- Old\n## B\n## C\n", "B", "## A\n- Old\n## B\n\n@\n\n## C\n"),
        ("## A\n- Old\n\nB\n-\n\n---\n", "B", "## A\n- Old\n\nB\n-\n\n@\n\n---\n"),
        ('## A\n- Old\n## B\n<a id="b"></a>\n', "B", '## A\n- Old\n## B\n<a id="b"></a>\n\n@\n'),
        ("## A\n- Old\n### A1\n- Older\n", "A", "## A\n- Old\n@\n### A1\n- Older\n"),
        ("## A\n- Old\n## A\n- Older", "L3", "## A\n- Old\n## A\n- Older\n@"),
        ("## A\n- Old\n\n- Older\n", "A", "## A\n- Old\n\n- Older\n\n@\n"),
        ("## A\n- Old\n\nProvisional:\n- B\n", "A", "## A\n- Old\n@\n\nProvisional:\n- B\n"),
        (
            "## A\n|Title|\n|-|\n|Old|\n## B\n",
            "B",
            "## A\n|Title|\n|-|\n|Old|\n## B\n\n|Title|\n|-|\n"
            "|NewKV: A Cache (arXiv:2609.00009)|\n",
        ),
    ],
)
def test_place(patched, text, section, expected):
    assert patched(text, section) == expected.replace("@", ENTRY)


@pytest.mark.parametrize(
    ("title", "written"),
    [
        ("A | B", r"A \| B"),
        ("[Re] x]", r"\[Re\] x\]"),
        ("One\nTwo", "One Two"),
        ("# Top", r"\# Top"),
        ("12. Steps", r"12\. Steps"),
        ("<script>x</script>", r"\<script>x\</script>"),
        ("A + B", '"A + B"'),
        ("Provisional", '"Provisional"'),
        ("Comment on arXiv:2401.12345", "Comment on …"),
        ("Foo (arXiv:2609.00009)", "Foo"),
    ],
)
def test_a_title_stays_text(added, title, written):
    line = added("- Old (arXiv:2401.00001)\n", work=Work(title, ("2609.00009",)))
    assert line == f"- {written} (arXiv:2609.00009)"


@pytest.mark.parametrize(
    ("work", "line"),
    [
        (Work("Post", links=("https://e.org/p",)), "- **Post** (https://e.org/p)"),
        (Work("Post"), "- **Post**"),
        (Work("Bug", ("CVE-2026-1234",)), "- **Bug** (CVE-2026-1234)"),
        (Work("Two", ("10.1145/1", "2609.00009")), "- **Two** (arXiv:2609.00009 · doi:10.1145/1)"),
        (Work("KV", ("draft-li-kv",)), "- **KV** (https://datatracker.ietf.org/doc/draft-li-kv)"),
    ],
)
def test_other_kinds_of_work(added, work, line):
    assert added("- **Old** (arXiv:2401.00001)\n", work=work) == line


def test_a_summary_brings_no_id_and_no_marker(added):
    old = "- **Old** (arXiv:2401.00001): does things\n"
    assert added(old, summary="Beats Foo (arXiv:2401.00002) twice").endswith("2609.00009)")
    assert "rovisional" not in added(old, summary="Results are provisional")


@pytest.mark.parametrize(
    ("template", "work", "given", "line"),
    [
        ("[{title}]({url}), {year}", None, {}, f"2. [NewKV: A Cache]({NEW}), 2026"),
        ("- [{title}]({url}) *{authors}*, {year}", Work("Post"), {}, "2. Post"),
        ("{title}\n{id}", None, {}, "2. NewKV: A Cache\n   arXiv:2609.00009"),
        ("{title} ({marker})", Work("Post"), {"provisional": True}, "2. Post (provisional)"),
        (
            "{title}",
            None,
            {"provisional": True},
            "2. NewKV: A Cache (arXiv:2609.00009 · provisional)",
        ),
    ],
)
def test_template(added, template, work, given, line):
    given = given | ({"work": work} if work else {})
    assert added("1. Old\n", options={"template": template}, **given) == line


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{titel}", r"unknown field \{titel\}; the choices are \{title\}"),
        ("{title.upper}", "unknown field"),
        ("{title:>20}", "takes no format"),
        ("{title", "patch.entry"),
        ("{url}", "needs its title"),
    ],
)
def test_a_wrong_template_is_refused(patched, template, message):
    with pytest.raises(Failure, match=message):
        patched("- Old\n", options={"template": template})


def test_one_pair_in_another_section_does_not_turn_a_short_list_round(patched):
    text = "## A\n\n- **Ash** (arXiv:2210.00001)\n- **Elm** (arXiv:2601.00002)\n\n"
    text += "## B\n\n- **Fir** (arXiv:2602.00003)\n- **Oak** (arXiv:2601.00004)\n"
    assert patched(text).startswith(text[: text.index("\n## B")])
