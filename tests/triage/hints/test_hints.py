"""What holds for hints of every kind."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.living.doc import read_with
from e1tui.kb.notes.model import Item
from e1tui.text.words import WORDS
from e1tui.triage.hints.rules import find_hints

ENTRIES = "- **Orthrus** (arXiv:2605.90825): TTFT 148 ms"
SUMMARY = "TTFT 84 ms.\n- Refutes: Orthrus"


def test_keys_outlast_moved_lines_and_later_notes(night, note):
    text = note("Orthrus", "arXiv:2605.90825", SUMMARY)
    first = night(ENTRIES, ("jay", text))
    later = night(f"- Medusa\n{ENTRIES}", ("tom/2026-09-17-again.md", f"\n\n{text}"))
    assert first.kinds == ["refutes", "number-conflict"]
    assert [hint.key for hint in first.hints] == [hint.key for hint in later.hints]


def test_another_figure_is_another_hint(night, note):
    one, other = (
        night(ENTRIES, ("jay", note("Orthrus", "arXiv:2605.90825", f"TTFT {value} ms"))).hints[0]
        for value in (84, 300)
    )
    assert one.key != other.key


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "TTFT differs: 84 ms (jay) against 148 ms (§1.(1) Systems)"),
        ("zh", "TTFT 数字不一致：84 ms（jay）与 148 ms（§1.(1) Systems）"),
    ],
)
def test_hints_are_in_the_language_of_the_doc(night, note, language, text):
    notes = ("jay", note("Orthrus", "arXiv:2605.90825", "TTFT 84 ms"))
    assert night(ENTRIES, notes, settings=f'language = "{language}"').hints[0].text == text


def test_what_its_author_rejected_gets_no_hint(night):
    text = f"# Notes\n\n## 丢弃\n\n- **FooKV**（arXiv:2609.90001）：{SUMMARY}\n- **BarKV**：无\n"
    found = night(ENTRIES, ("jay", text))
    assert (found.candidates[0].dropped, found.kinds) == (True, [])


PIECES = [
    *["Orthrus", "vLLM", "H100", "TTFT", "吞吐", "84", "26,200", "２", "0", "k", "万", "ms", "%"],
    *["tok/s", "×", "反驳", "无法复现", "不", "via jay", "arXiv:2605.90825", "[a](", "**", "\x1b"],
    *["TTFT 84 ms", " ", "，", "。", "\n", "|", "-", "+", "(", ")", ":", "{0}", "٣", "İ"],
]
DOC = read_with(f"# t\n\n## Systems\n\n{ENTRIES}\n".encode(), "t.md", WORDS)


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), max_size=3))
def test_any_text_gives_short_safe_passages_from_its_own_lines(texts):
    sources = tuple(
        Source(f"{author}.md", author, Item(5, 5 + text.count("\n"), "Orthrus", text=text))
        for author, text in zip(("jay", "tom", "flyp"), texts, strict=False)
    )
    candidate = Candidate("c", "Orthrus", (Work("Orthrus"),), sources)
    (hints,) = find_hints([candidate], [DOC.presence(titles=["Orthrus"])], DOC, True)
    last = {source.path: source.item.end for source in sources} | {"t.md": 5}
    assert len({hint.key for hint in hints}) == len(hints)
    for passage in (passage for hint in hints for passage in hint.passages):
        assert passage.text.isprintable()
        assert len(passage.text) <= 160
        assert 5 <= passage.line <= last[passage.path]


@pytest.mark.parametrize("name", ["October2001", "Xnhyacinth", "hemingkx", "mli", "xlite-dev"])
def test_real_digests_raise_no_alarm_against_real_lists(night, corpus, name):
    digests = [(path.stem, path.read_text()) for path in corpus.glob("digests/*.md")]
    found = night((corpus / f"living/{name}.md").read_text(), *digests)
    assert len(found.candidates) >= 59
    assert found.kinds == []
