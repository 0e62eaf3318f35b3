import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.living.doc import LivingDoc, read_with
from e1tui.kb.notes.model import Card, Item
from e1tui.text.words import WORDS
from e1tui.triage.ranking.sections import best_sections
from e1tui.triage.ranking.training import train

HOUSE = """# inference

## §1 技术全景

### §1.(1) 推理引擎

vLLM V1 + SGLang v0.6 + TensorRT-LLM + LMDeploy + llama.cpp + MLC + TGI + Ollama

### §1.(2) 推理调度

- **Orca**：连续批处理
- **Sarathi**：分块预填充，请求不再排队

### §1.(3) KV Cache

PagedAttention + Mooncake + ShadowKV + CacheBlend

### §1.(4) 量化

GPTQ + AWQ + SmoothQuant

### §1.(5) 投机解码

Medusa + EAGLE-3 + Lookahead

### §1.(6) 能耗与成本

## §3 共识与争议

- D1 KV Cache 量化是否值得。
"""


def parse(text):
    return read_with(text.encode(), "inference.md", WORDS)


def candidate(title, *, ids=(), links=(), other_titles=(), tldr="", brief_of=None, **fields):
    card = Card("card.md", tldr=tldr) if tldr else None
    source = Source("note.md", "jay", Item(1, 1, title, **fields), brief_of=brief_of)
    return Candidate("key", title, (Work(title, ids, links, other_titles, card),), (source,))


DOC = parse(HOUSE)
LEARNER = train(DOC)


def suggest(doc, one):
    return best_sections(one, doc, train(doc))


def numbers(one):
    return [section.number for section in best_sections(one, DOC, LEARNER)]


def first(text, one):
    return suggest(parse(text), one)[0].heading


@pytest.mark.parametrize(
    ("one", "number"),
    [
        (candidate("TinyKV"), "§1.(3)"),
        (candidate("SGLang 0.7 发布"), "§1.(1)"),
        (candidate("EAGLE-4"), "§1.(5)"),
        (candidate("Four-Bit Weights Without Calibration"), "§1.(4)"),
        (candidate("Speculative Decoding with Two Drafters"), "§1.(5)"),
        (candidate("跨节点的键值缓存"), "§1.(3)"),
        (candidate("Fair Scheduling of Requests"), "§1.(2)"),
        (candidate("每个 token 的能耗"), "§1.(6)"),
        (candidate("The Energy Cost of LLM Inference"), "§1.(6)"),
        (candidate("Wren", points=("把预填充切成小块，缩短请求排队的时间",)), "§1.(2)"),
        (candidate("Wren", tldr="Quantizes the weights to three bits."), "§1.(4)"),
        (candidate("鹪鹩", other_titles=("Wren: Speculation for Free",)), "§1.(5)"),
        (candidate("Wren"), "§1.(1)"),
    ],
    ids=lambda value: getattr(value, "title", None),
)
def test_the_first_suggestion(one, number):
    assert numbers(one)[0] == number


def test_a_long_summary_does_not_drown_the_title():
    points = ("在 vLLM 上实测，请求的批处理与缓存都不用改。",) * 20
    assert numbers(candidate("更准的权重量化", points=points))[0] == "§1.(4)"


@pytest.mark.parametrize(
    ("suggested", "brief_of", "expected"),
    [
        ("§1.(5)", None, ["§1.(5)", "§1.(3)"]),
        ("§1.（5）投机解码子轴", None, ["§1.(5)", "§1.(3)"]),
        ("投机解码", None, ["§1.(5)", "§1.(3)"]),
        ("inference.md §1.(5) 其他", None, ["§1.(5)", "§1.(3)"]),
        ("§1.(4) 量化 + §1.(2) 推理调度子轴邻接", None, ["§1.(4)", "§1.(2)", "§1.(3)"]),
        ("agents.md §1.(2) + inference.md §1.(5)", None, ["§1.(5)", "§1.(3)"]),
        ("inference.md §1.(5)", "agents", ["§1.(5)", "§1.(3)"]),
        ("§1.(5)", "agents", ["§1.(3)"]),
        ("agents.md §1.(5)", None, ["§1.(3)"]),
        ("agents.md §1.(5) Inference tools", None, ["§1.(3)"]),
        ("§1.(5) Tools and protocols", None, ["§1.(3)"]),
        ("§3 共识与争议", None, ["§1.(3)"]),
        ("§9.(9)", None, ["§1.(3)"]),
    ],
)
def test_a_sources_suggestion_comes_first_if_it_is_for_this_doc(suggested, brief_of, expected):
    one = candidate("TinyKV Cache", suggested=suggested, brief_of=brief_of)
    assert numbers(one)[: len(expected)] == expected


def test_every_sources_first_choice_comes_before_any_second():
    sources = [candidate("Wren", suggested=text).sources[0] for text in ("§1.(4) §1.(2)", "§1.(5)")]
    assert numbers(Candidate("key", "Wren", (), tuple(sources))) == ["§1.(4)", "§1.(5)", "§1.(2)"]


def test_a_section_of_highlights_does_not_take_everything():
    old, new = "- AlexNet\n- ResNet\n", "- StyleGAN\n- BigGAN\n"
    text = f"# Papers\n## Favourites\n{old}{new}## Backbones\n{old}## Synthesis\n{new}"
    assert first(text, candidate("CycleGAN")) == "Synthesis"


@pytest.mark.parametrize(
    ("link", "heading"),
    [
        ({"ids": ("2609.00009",)}, "Read"),
        ({"links": ("https://github.com/wren/wren",)}, "Run"),
        ({"links": ("https://blog.example.org/wren",)}, "Skim"),
    ],
)
def test_papers_code_and_posts_go_where_their_like_went(link, heading):
    sites = {"Read": "arxiv.org/abs/2608.0000", "Run": "github.com/a/", "Skim": "blog.example.org/"}
    text = "# Things\n" + "".join(
        f"## {name}\n" + "".join(f"- [{name}{n}](https://{site}{n})\n" for n in "123")
        for name, site in sites.items()
    )
    assert first(text, candidate("Wren", **link)) == heading


def test_a_small_section_is_learnt_beside_a_huge_one():
    many = "".join(f"- Kernel number {n}\n" for n in range(2500))
    text = f"# Papers\n## Few\n- Protein folding\n- Protein design\n## Many\n{many}"
    assert first(text, candidate("Folding a protein")) == "Few"


@given(st.text(), st.text(), st.text("§1.()（3 ）+量化md"))
def test_any_text_gets_three_different_targets(title, point, suggested):
    found = numbers(candidate(title, points=(point,), suggested=suggested))
    assert len({number for number in found if number.startswith("§1.")}) == len(found) == 3


@pytest.mark.parametrize(
    "doc",
    [parse(""), parse("# 📚\n"), parse("## A\n## B\n"), LivingDoc("t", "t.md", error="no access")],
)
def test_a_doc_with_fewer_targets_offers_them_all(doc):
    assert set(suggest(doc, candidate("Wren", ids=("2609.00001",)))) == set(doc.targets)


def test_a_stored_learner_needs_no_numpy_and_scores_the_same():
    stored, one = pickle.dumps(LEARNER), candidate("跨节点的键值缓存")
    assert b"numpy" not in stored
    assert pickle.loads(stored).scores(one) == LEARNER.scores(one)


def test_a_chosen_section_teaches_at_once_and_for_later():
    chosen = candidate("Carbon Budgets for Chat Fleets")
    like, unlike = candidate("Carbon Budgets of Fleets"), candidate("EAGLE-4")
    section, corrections = DOC.targets[3], [LEARNER.correction(chosen, 3)]
    assert best_sections(like, DOC, LEARNER)[0] != section
    assert best_sections(like, DOC, LEARNER, corrections)[0] == section
    assert best_sections(like, DOC, train(DOC, [(chosen, section.key)]))[0] == section
    assert best_sections(unlike, DOC, LEARNER, corrections)[0] != section
