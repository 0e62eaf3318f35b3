"""A change inside a long line is shown by its words."""

from e1tui.kb.living.doc import LivingDoc
from e1tui.patch.diff import by_words

CHAIN = " + ".join(f"Cache{n}（arXiv:2601.{n:05}，分层缓存）" for n in range(60))


def shown(old, new):
    lines = by_words(LivingDoc("doc", "doc.md", old.encode("gb18030")), new.encode("gb18030"))
    return [sign + "".join(text for text, _ in runs) for sign, runs in lines[1:]]


def test_a_link_that_joins_a_chain():
    [line] = shown(f"{CHAIN} → 闭合\n", f"{CHAIN} + New（arXiv:2609.00001，分层） → 闭合\n")
    assert line.startswith("~…")
    assert line.endswith("分层缓存） {++ New（arXiv:2609.00001，分层） +}→ 闭合")
    assert len(line) < 150


def test_a_change_is_shown_within_its_sentence():
    [line] = shown(
        "开头的一句话说得很长很长。甲 + 乙。结尾的一句话也说得很长很长。",
        "开头的一句话说得很长很长。甲 + 乙 + 丙。结尾的一句话也说得很长很长。",
    )
    assert line == "~…甲 + 乙{+ + 丙+}。…"


def test_two_changes_far_apart_and_a_new_line():
    new = CHAIN.replace("Cache3（", "Store3（").replace("00050，分层缓存", "00050，实质锚入")
    first, line = shown(f"{CHAIN}\r\n", f"- New\r\n{new}\r\n")
    assert first == "+- New"
    assert "[-Cache3-]{+Store3+}" in line
    assert "[-分层缓存-]{+实质锚入+}" in line
    assert len(line) < 450


def test_short_and_unrelated_lines_are_shown_whole():
    assert shown("a\nv1", "a\nv2") == [" a", "-v1", "+v2"]
    assert shown(f"{CHAIN}\n", "Gone\n") == [f"-{CHAIN}", "+Gone"]
