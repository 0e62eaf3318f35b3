from itertools import product

import pytest

from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.living.doc import read_with
from e1tui.kb.notes.model import Card, Item
from e1tui.text.words import WORDS
from e1tui.triage.ranking.score import rank, usual_classes
from e1tui.triage.ranking.topic import TopicProfile

HOUSE = """# inference

## §1 推理引擎

vLLM + SGLang + TensorRT-LLM + LMDeploy + llama.cpp + Ollama

## §2 KV Cache

PagedAttention + Mooncake + ShadowKV + CacheBlend + SnapKV + LiteKV

## §3 投机解码

Medusa + EAGLE-3 + Lookahead + SpecInfer + Hydra + Sequoia

## §4 能耗

- **Wattmeter**：按请求统计整机功耗
- **Idle**：空闲副本降频
"""

NEAR = "Evicting the KV Cache by Age"
FAR = "Grasping Ripe Fruit with a Soft Robot Hand in Orchards"


def profile(text):
    doc = read_with(text.encode(), "inference.md", WORDS)
    return doc, TopicProfile(doc)


PROFILE = profile(HOUSE)


def candidate(title, by=("jay",), main=None, others=(), brief_of=None, path="note.md", **fields):
    card = Card("card.md", main_class=main, other_classes=others) if main or others else None
    item = Item(1, 1, title, **fields)
    sources = tuple(Source(path, author, item, brief_of=brief_of) for author in by)
    return Candidate(title, title, (Work(title, card=card),), sources)


def ranked(one, status="absent", learnt=PROFILE):
    return rank([one], [status], *learnt, ["inference", "llm-infra"])[0]


@pytest.mark.parametrize(
    ("higher", "lower"),
    [
        (candidate(NEAR), candidate(FAR)),
        (candidate("Speculative Decoding on Phones"), candidate("Large Language Model Poetry")),
        (
            candidate("Wren", points=("压缩键值缓存",)),
            candidate("Wren", points=("教机器人叠衣服",)),
        ),
        (candidate(NEAR), candidate(FAR, by="abcde", rating=5, votes=900)),
        (candidate(NEAR, by=("jay", "tom")), candidate(NEAR, by=("jay", "jay"))),
        (candidate(NEAR, rating=5), candidate(NEAR)),
        (candidate(NEAR), candidate(NEAR, rating=1)),
        (candidate(NEAR, votes=164), candidate(NEAR, votes=8)),
        (candidate(NEAR), candidate(NEAR, author_verdict="unverified")),
        (candidate(NEAR, author_verdict="unverified"), candidate(NEAR, author_verdict="low")),
        (candidate(NEAR, main="llm-infra"), candidate(NEAR, others=("llm-infra",))),
        (candidate(NEAR, others=("llm-infra",)), candidate(NEAR, main="agent")),
        (candidate("Wren", suggested="§2"), candidate("Wren")),
        (candidate("Wren", text="It sings. " * 60), candidate("Wren", text="It sings.")),
        (candidate("Wren", text="Twice as fast as Medusa."), candidate("Cache Poems")),
        (candidate("Wren", text="It beats Hydra."), candidate("Wren", text="It beats a hydra.")),
    ],
)
def test_the_order(higher, lower):
    assert ranked(higher).score > ranked(lower).score


def test_what_the_doc_lacks_comes_first():
    statuses = ["absent", "mentioned", "provisional", "anchored"]
    ranks = rank([candidate(NEAR)] * 4, statuses, *PROFILE, [])
    scores = [one.score for one in ranks]
    assert scores == sorted(set(scores), reverse=True)


def test_a_digest_that_pastes_every_abstract_writes_nothing_up():
    pasted = [candidate(f"Wren {n}", text="It sings. " * 90, path="digest.md") for n in range(5)]
    ranks = rank([*pasted, candidate("Wren 9")], ["absent"] * 6, *PROFILE, [])
    assert len({one.score for one in ranks}) == 1


def test_the_classes_of_a_topic_are_those_common_among_its_cards():
    classes = ["infra"] * 5 + ["systems"] * 3 + ["rag", None]
    assert usual_classes(Card("c.md", main_class=name) for name in classes) == ["infra", "systems"]


def test_briefs_are_no_further_authors():
    quoted = candidate(NEAR, by=("jay", "tom"), brief_of="agents")
    assert ranked(quoted) == ranked(candidate(NEAR))


def test_support_orders_the_queue_of_an_empty_doc():
    empty = profile("")
    popular, plain = candidate(FAR, votes=50), candidate(FAR)
    assert ranked(popular, learnt=empty).score > ranked(plain, learnt=empty).score


@pytest.mark.parametrize(
    ("one", "status", "folded"),
    [
        (candidate(FAR), "absent", True),
        (
            candidate("让机器人在果园里抓取成熟的水果，再送到仓库门口装箱，全程无需人手看管"),
            "absent",
            True,
        ),
        (candidate(FAR, main="robotics"), "absent", True),
        (candidate(FAR, suggested="§2", brief_of="agents"), "absent", True),
        (candidate(NEAR, main="robotics"), "absent", False),
        (candidate(FAR, main="Inference"), "absent", False),
        (candidate(FAR, others=("LLM_infra",)), "absent", False),
        (candidate(FAR, suggested="§2"), "absent", False),
        (candidate(FAR, suggested="inference.md 新开一节"), "absent", False),
        (candidate(FAR, points=("It shrinks the KV cache.",)), "absent", False),
        (candidate("Perplexity CobbleDB"), "absent", False),
        (candidate(FAR), "provisional", False),
        (candidate(FAR), "mentioned", False),
        (candidate(FAR), "unknown", False),
    ],
)
def test_only_what_is_plainly_about_something_else_is_off_topic(one, status, folded):
    assert ranked(one, status).off_topic is folded


@pytest.mark.parametrize(
    ("title", "folded"),
    [
        ("What Medusa Gets Wrong about Rounding in Half Floats", False),
        ("Energy Bills of a Rack in a Hot Northern Summer", False),
        (FAR, True),
    ],
)
def test_a_name_or_heading_that_is_rare_in_a_long_doc_still_counts(title, folded):
    long = profile(HOUSE + "## §5 Kernels\n" + "".join(f"- Tile{n} fusion\n" for n in range(900)))
    assert ranked(candidate(title), learnt=long).off_topic is folded


def test_a_tag_with_the_topics_name_keeps_a_row_in_the_queue():
    assert not ranked(candidate(FAR, text="Tags: `inference` `robots`")).off_topic
    assert ranked(candidate(FAR, text="It runs inference on a robot.")).off_topic


def test_words_that_any_text_has_do_not_keep_a_feeds_row_in_the_queue():
    tiles = "".join(f"- Tile{n} fusion\n" for n in range(200))
    learnt = profile(f"{HOUSE}## §5 Tuning\n- On-Policy Distillation\n- AI at Scale\n{tiles}")
    row = candidate("How AI policy at scale", points=("A short weekly post",))
    assert ranked(row, learnt=learnt).off_topic


@pytest.mark.parametrize("text", ["", "# inference\n## KV Cache\n- Mooncake\n- ShadowKV\n"])
def test_a_nearly_empty_doc_folds_nothing(text):
    assert not ranked(candidate(FAR), learnt=profile(text)).off_topic


@pytest.mark.parametrize(
    ("one", "reasons"),
    [
        (candidate(NEAR), ("close to the doc: KV, Cache",)),
        (
            candidate(FAR, author_verdict="low"),
            ("little in common with the doc", "ranked low by jay"),
        ),
        (candidate("Wren", suggested="§2"), ("suggested for §2 KV Cache",)),
        (
            candidate("Wren", by=("jay", "tom"), main="llm-infra", rating=4, votes=164),
            ("card: llm-infra", "listed by 2 people", "rated 4 of 5", "164▲"),
        ),
    ],
)
def test_the_reasons(one, reasons):
    assert ranked(one).reasons == reasons


def test_a_broad_list_folds_nothing_that_is_as_typical_as_its_own_entries():
    words = ["".join(letters) for letters in product("bcdfg", "aiou", "klmnp", "aou", "tvxz")]
    titles = (" ".join(words[at : at + 6]) for at in range(0, len(words), 6))
    broad = profile("# Papers\n## Other\n" + "".join(f"- {title}\n" for title in titles))
    assert not ranked(candidate(" ".join(words[:120:7])), learnt=broad).off_topic
    assert ranked(candidate(FAR), learnt=broad).off_topic
