import pytest
from hypothesis import given
from hypothesis import strategies as st

from e1tui.text.terms import Lexicon
from e1tui.text.words import WORDS, extended

LEXICON = Lexicon(WORDS)


def shared(one, other, lexicon=LEXICON):
    return lexicon.terms(one).keys() & lexicon.terms(other).keys()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Quantizing", "QUANTIZATION"),
        ("quantisation", "quantized"),
        ("schedulers", "Scheduling"),
        ("SnapKV", "KV"),
        ("LMCache", "caching"),
        ("ＫＶ", "kv"),
        ("YOLOv3", "YOLO"),
        ("低比特量化方法", "Quantization"),
        ("推测执行", "投机"),
        ("Mixture-of-Experts", "MoE"),
        ("A Review", "Surveys"),
        ("跨节点KV传输", "KV"),
        ("蛋白质折叠", "折叠预测"),
        ("Квантование", "квантование"),
    ],
)
def test_two_spellings_share_a_term(one, other):
    assert shared(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("On the Use of Maps", "On the Use of Salt"),
        ("基于规则的分词", "基于统计的聚类"),
        ("arXiv:2609.13285 in 2026", "arXiv:2609.00001 in 2026"),
        ("SAC", "transaction"),
    ],
)
def test_filler_and_numbers_relate_nothing(one, other):
    assert not shared(one, other)


def test_a_term_keeps_the_word_as_it_was_written():
    assert set(LEXICON.terms("SnapKV 的量化").values()) == {"SnapKV", "Snap", "KV", "量化"}


@pytest.mark.parametrize("line", ["protein: 蛋白质, peptide", "Protein：蛋白质，Peptides"])
def test_a_team_can_extend_the_glossary(line):
    lexicon = Lexicon(extended({"glossary": [line]}))
    assert not shared("蛋白质", "proteins")
    assert shared("蛋白质", "proteins", lexicon)
    assert shared("peptide", "proteins", lexicon)


@given(st.lists(st.text(max_size=12), max_size=4), st.text("量化的 aB(：,"))
def test_odd_vocabulary_gives_no_empty_term(words, text):
    lexicon = Lexicon(extended({"glossary": [*words, ": 量化"], "filler": words}))
    assert all(lexicon.terms(text))
