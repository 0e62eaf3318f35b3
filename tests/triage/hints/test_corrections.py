import pytest

ENTRIES = """\
- **Orthrus** (arXiv:2605.90825): lossless
- **Random Attention: Evicting at Random** (arXiv:2605.90100)
- vLLM + EAGLE-3 + Medusa + llama.cpp
- **MaybeKV** (arXiv:2605.90200), provisional

## Open questions

- Does DraftFree (arXiv:2608.90555) hold up?
"""


@pytest.mark.parametrize(
    ("title", "line"),
    [
        ("本文反驳了 Orthrus 的无损说法", 5),
        ("反驳 arXiv:2605.90825 的结论", 5),
        ("在 H100 上无法复现Orthrus的加速", 5),
        ("Orthrus 的结果无法复现", 5),
        ("Orthrus“无损”被反驳", 5),
        ("We were unable to reproduce the results reported in Orthrus.", 5),
        ("We fail to replicate the speedup of EAGLE-3.", 7),
        ("Fails to replicate Medusa on vLLM.", 7),
        ("It refutes Random Attention.", 6),
        ("It refutes llama.cpp, unlike Orthrus.", 7),
        ("The claims of Orthrus could not be reproduced.", 5),
        ("Medusa does not replicate.", 7),
        ("本文反驳了 FooKV 的结论", None),
        ("本文反驳了 FooKV 的结论，实验用 vLLM", None),
        ("反驳了 Orthrus（arXiv:2401.90001），一篇同名论文", None),
        ("Fails to replicate FooKV on vLLM.", None),
        ("Unlike Medusa, FooKV could not be reproduced.", None),
        ("Fails to replicate DraftFree (arXiv:2608.90555).", None),
        ("Fails to replicate MaybeKV.", None),
        ("Fails to replicate EAGLE-2.", None),
        ("Orthrus 的结果让人无法反驳", None),
        ("并未反驳 Orthrus", None),
        ("EAGLE-3 反驳了草稿模型必须很大的看法", None),
        ("This does not contradict Medusa.", None),
        ("Medusa refutes a common belief.", None),
        ("成功复现了 Orthrus", None),
    ],
)
def test_what_a_title_disputes(night, note, title, line):
    hints = night(ENTRIES, ("flyp", note(title, "arXiv:2609.90504", "再读"))).hints
    found = [(hint.kind, [passage.line for passage in hint.passages]) for hint in hints]
    assert found == ([("refutes", [3, line])] if line else [])


@pytest.mark.parametrize(
    ("summary", "kinds"),
    [
        ("我们无法复现它的结果", ["refutes"]),
        ("FooKV does not reproduce.", []),
        ("arXiv:2401.90001 does not reproduce.", []),
        ("Our run fails to replicate the main table.", ["refutes"]),
        ("本文反驳了草稿必须逐词生成的看法", []),
    ],
)
def test_a_note_on_the_anchored_paper_itself(night, note, summary, kinds):
    assert (
        night(
            ENTRIES, ("flyp", note("Orthrus", "arXiv:2605.90825", "再读", f"- 复查: {summary}"))
        ).kinds
        == kinds
    )


def test_a_word_in_running_prose_disputes_nothing(night, note):
    text = note("一次复查", "arXiv:2609.90504", "早先的假设被推翻时，Orthrus 只重写一句")
    assert night(ENTRIES, ("flyp", text)).kinds == []


def test_one_hint_however_often_it_is_said(night, note):
    text = note("反驳 Orthrus", "arXiv:2609.90504", "无法复现 arXiv:2605.90825。Orthrus 不成立")
    assert night(ENTRIES, ("flyp", text)).kinds == ["refutes"]


@pytest.mark.parametrize(
    ("title", "source", "more", "kinds"),
    [
        ("Erratum: Medusa", "https://example.org/post", "", ["corrects"]),
        ("Medusa Erratum", "https://example.org/post", "", ["corrects"]),
        ("Orthrus", "arXiv:2605.90825", "- 支持插入、更新、删除", []),
        ("Orthrus", "arXiv:2605.90825", "- It does error detection and correction.", []),
        ("Erratum: FooKV", "https://example.org/post", "", []),
        ("Orthrus", "arXiv:2605.90825", "- Update: it runs on TPUs now", ["corrects"]),
        ("Orthrus", "arXiv:2605.90825", "- Updated: 2026-09-16", []),
        ("Orthrus", "arXiv:2605.90825", "- 状态：作者已撤稿", ["corrects"]),
        ("Orthrus", "arXiv:2605.90825", "- 状态：作者并未撤稿", []),
    ],
)
def test_what_a_note_corrects(night, note, title, source, more, kinds):
    assert night(ENTRIES, ("flyp", note(title, source, "再读", more))).kinds == kinds
