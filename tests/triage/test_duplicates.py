import pytest

from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.notes.model import Item
from e1tui.triage.candidates.duplicates import likely_duplicates


def candidate(key, title, *ids):
    return Candidate(key, title, (Work(title, ids),))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "How a tokenizer upgrade emptied our cache",
            "Postmortem: a tokenizer upgrade emptied the cache",
        ),
        ("The Physics of LLM Inference", "Physics of LLM Inference (Ken Huang)"),
        (
            "Disaggregated Prefill and Decode in Production",
            "Prefill-Decode Disaggregation in Production",
        ),
        ("vLLM vs SGLang: a production benchmark", "SGLang vs vLLM production benchmarks (2026)"),
        ("分词器升级清空了前缀缓存", "复盘：分词器升级清空前缀缓存"),
        ("Prefill-Decode 物理分离生产实践", "Prefill/Decode 分离的生产实践"),
        ("P-EAGLE：一次生成整段草稿", "P-EAGLE: Parallel Drafting"),
        (
            "Why prefix caching fails under bursty multi-tenant load",
            "Why prefix caching fails under bursty multi-tenant load | Example Engineering Weekly",
        ),
        ("LMCache", "LMCache：生产级缓存层"),
    ],
)
def test_one_thing_under_two_titles(one, other):
    pair = [candidate("a", one), candidate("b", other, "2609.90001"), candidate("c", "Other")]
    assert likely_duplicates(pair) == {"a": "b", "b": "a"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "EAGLE-2: Faster Inference with Draft Trees",
            "EAGLE-3: Faster Inference with Draft Trees",
        ),
        ("EAGLE: Faster Inference with Draft Trees", "EAGLE-3: Faster Inference with Draft Trees"),
        ("Technical Report", "Technical Report"),
        ("Kimi Audio Technical Report", "Qwen Audio Technical Report"),
        ("The Physics of LLM Inference, Part 1", "The Physics of LLM Inference, Part 2"),
        ("The Physics of LLM Inference, Part I", "The Physics of LLM Inference, Part II"),
        ("Deploying vLLM on Kubernetes at scale", "Deploying SGLang on Kubernetes at scale"),
        ("vLLM 0.19 release notes and highlights", "vLLM 0.20 release notes and highlights"),
        ("vLLM: sleep mode", "vLLM: a new router"),
        ("Speed Wins: A Survey of Efficient Models", "Speed Wins II: A Survey of Efficient Models"),
        ("KV Cache", "An Internet for the KV Cache"),
        ("大模型推理加速技术综述", "大模型训练加速技术综述"),
    ],
)
def test_two_things_with_similar_titles(one, other):
    assert likely_duplicates([candidate("a", one), candidate("b", other)]) == {}


def test_two_arxiv_ids_are_two_papers():
    title = "Deadline-Aware Continuous Batching for Serving"
    pair = [candidate("a", title, "2609.90417"), candidate("b", title, "2609.90471")]
    assert likely_duplicates(pair) == {}


def test_each_gets_its_likeliest_twin():
    title = "How a tokenizer upgrade emptied our prefix cache"
    three = [candidate("a", title), candidate("b", f"{title}!"), candidate("c", f"{title} twice")]
    twins = likely_duplicates(three)
    assert (twins["a"], twins["b"], twins["c"] in "ab") == ("b", "a", True)


def test_a_paper_is_not_reworded():
    one = "Randomized Position Encodings Boost Length Generalization of Transformers"
    other = "The Impact of Position Encodings on Length Generalization in Transformers"
    assert likely_duplicates([candidate("a", one), candidate("b", other, "2609.90001")]) == {}


@pytest.mark.parametrize(("other_note", "twins"), [("jay.md", 0), ("tom.md", 2)])
def test_a_series_in_one_note_is_no_duplicate(other_note, twins):
    title = "Reading the Llama paper line by line"
    parts = [
        Candidate(key, title, (Work(title),), (Source(path, "jay", Item(1, 1, title, links=urls)),))
        for key, path in (("a", "jay.md"), ("b", other_note))
        for urls in [(f"https://example.org/{key}",)]
    ]
    assert len(likely_duplicates(parts)) == twins
