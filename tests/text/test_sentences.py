import pytest

from e1tui.text.sentences import in_pieces, sentence_ends, sentences_of


@pytest.mark.parametrize(
    "sentences",
    [
        ["It is 2.5× faster.", "Is it cheaper?", "No!"],
        ["Kim et al. Report it for vLLM vs. SGLang."],
        ["J. Kim wrote it, e.g. for v1.2."],
        ["吞吐提升 2.5 倍。", "代价呢？", "他说“没有。”但未测；待核。"],
    ],
)
def test_a_text_is_cut_after_each_full_stop(sentences):
    assert sentences_of(" ".join(sentences)) == sentences


def test_the_end_of_the_text_is_no_cut():
    assert sentence_ends("It works. It is fast. ") == [9]
    assert sentence_ends("它很快。很省。") == [4]
    assert sentences_of("") == []


def test_only_a_long_paragraph_is_taken_apart():
    assert in_pieces("它很快。" * 20) == ["它很快。" * 20]
    assert in_pieces("它很快。" * 21) == ["它很快。"] * 21
