"""Finding a work by its title, its coined name or its URL."""

import pytest

from e1tui.kb.living.doc import parse_doc
from e1tui.kb.settings import Settings

DOC = parse_doc(
    """\
# Inference

## §1.(1) 引擎

v3.34 已覆盖：vLLM V1 + SGLang v0.6 + NVIDIA Dynamo 1.0 + llama.cpp + EAGLE-3 + AlphaFold 2
+ Akashic MemAttention + Random Attention（预备级）+ 在线调度理论 + Φ-Bench + Star Attention

已锚入 OmniKVQuant、KVarN、Mercury。

- **LMCache**：跨节点传输，比 NaiveCopy 快
- An Internet for the KV Cache (arXiv:2608.01526)
- Grouped Value Attention (GVA)
- Efficient Inference for Large Reasoning Models
- A transaction log for serving
- Prefill + Decode Disaggregation in Practice
- [**Medusa: Accelerating Serverless Startup with Materialization.**](https://acm.example/m)
- **QUILT** [Stitching Prefixes across Tenants](https://acm.example/q)
- Ng, Cy, and Di Yu. "Paging Experts on Demand." 2024.
- [Technical Report](https://a.example/report)
- [vLLM: Anatomy](https://blog.example/anatomy)
- [Kit](https://github.com/Some/Kit) arXiv:2601.00007

| Date | Title | Paper |
|---|---|---|
| 2024.05 | 🔥[**YOCO**] You Only Cache Once: Decoder-Decoder Models(@Lab) | ⚠️ |

## §3 争议

- D1 Orthrus 的无损声明存疑，Deep Draft Trees 亦然
""".encode(),
    "inference.md",
    Settings(),
)
NEW = ["2609.00001"]


@pytest.mark.parametrize(
    ("title", "ids", "status"),
    [
        ("LMCache：首个生产级缓存层", NEW, "anchored"),
        ("LMCache: An Efficient Layer", [], "anchored"),
        ("ＬＭＣＡＣＨＥ", [], "anchored"),
        ("LMCache 首个生产级缓存层", NEW, "anchored"),
        ("Stitching Prefixes across Tenants", NEW, "anchored"),
        ("Paging Experts on Demand", NEW, "anchored"),
        ("LMCache 部署指南", [], "mentioned"),
        ("KVarN: Variance Normalised Caches", NEW, "anchored"),
        ("Mercury: Fast Diffusion", NEW, "anchored"),
        ("MemAttention: Memory as Attention", NEW, "anchored"),
        ("Random Attention: 重新思考淘汰策略", NEW, "provisional"),
        ("在线调度理论", [], "anchored"),
        ("Φ-Bench: A Benchmark", NEW, "anchored"),
        ("GVA: On-Demand Keys", NEW, "anchored"),
        ("Grouped Value Attention (GVA): On-Demand Keys", NEW, "anchored"),
        ("an internet for the kv cache", [], "anchored"),
        ("An Internet for the KV Cache: Rethinking Boundaries", [], "anchored"),
        ("Prefill + Decode Disaggregation in Practice", NEW, "anchored"),
        ("Efficient Inference for Large Reasoning Models", NEW, "anchored"),
        ("YOCO", [], "anchored"),
        ("You Only Cache Once: Decoder-Decoder Models", NEW, "anchored"),
        ("Dynamo: A Serving Framework", NEW, "anchored"),
        ("Orthrus: Lossless Decoding", NEW, "mentioned"),
        ("Deep Draft Trees", NEW, "mentioned"),
        ("NaiveCopy: A Baseline", NEW, "mentioned"),
        ("Medusa: Simple Framework with Multiple Decoding Heads", NEW, "mentioned"),
        ("An Internet for the KV Cache", NEW, "absent"),
        ("EAGLE-2: Faster Inference", NEW, "absent"),
        ("EAGLE: Speculative Sampling", NEW, "absent"),
        ("AlphaFold: Folding", NEW, "absent"),
        ("SGLang v0.7: What Is New", [], "absent"),
        ("SGLang vs vLLM Benchmark", [], "absent"),
        ("SAC", [], "absent"),
        ("STAR: Sparse Trees", NEW, "absent"),
        ("KV Cache", [], "absent"),
        ("KV Cache: A Survey", NEW, "absent"),
        ("Attention: What It Is", NEW, "absent"),
        ("NVIDIA：新的芯片", [], "absent"),
        ("Technical Report", NEW, "absent"),
        ("", [], "absent"),
    ],
)
def test_by_title(title, ids, status):
    presence = DOC.presence(ids, [title])
    assert presence.status == status
    assert all(hit.match == "name" for hit in presence.hits)


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("lmcache", "anchored"),
        ("ｋｖａｒｎ", "anchored"),
        ("sglang", "anchored"),
        ("SGLang v0.6", "anchored"),
        ("dynamo 1.0", "anchored"),
        ("llama.cpp", "anchored"),
        ("gva", "anchored"),
        ("eagle 3", "anchored"),
        ("random attention", "provisional"),
        ("orthrus", "mentioned"),
        ("EAGLE-2", "absent"),
        ("SAC", "absent"),
        ("Cache", "absent"),
        ("KV Cache", "absent"),
        ("LMCach", "absent"),
        ("only", "absent"),
    ],
)
def test_search(name, status):
    assert DOC.search(name).status == status


@pytest.mark.parametrize(
    ("ids", "url", "status"),
    [
        ([], "http://a.example/report", "anchored"),
        ([], "https://github.com/some/kit", "anchored"),
        (NEW, "https://github.com/some/kit", "absent"),
        ([], "https://b.example/report", "absent"),
    ],
)
def test_by_url(ids, url, status):
    assert DOC.presence(ids, ["Technical Report"], [url]).status == status


def test_another_post_of_a_blog_is_another_work():
    doc = parse_doc(b"- [vLLM: Anatomy](https://blog.example/anatomy)", "a.md", Settings())
    assert doc.presence([], ["vLLM: Sleep"], ["https://blog.example/sleep"]).status == "mentioned"


@pytest.mark.parametrize("form", ["- {}", "- **{}**"])
@pytest.mark.parametrize(
    ("title", "status"),
    [
        ("Heron: A Wading Robot for Marsh Surveys", "mentioned"),
        ("Heron: Wading Robots", "mentioned"),
        ("Heron: Marsh Surveys with Wading Robots", "mentioned"),
        ("Heron: A Surveyor’s Wading Robot", "mentioned"),
        ("Heron: Stream Processing at Scale", "anchored"),
        ("Heron：大规模流处理", "mentioned"),
        ("Heron", "anchored"),
    ],
)
def test_the_same_name_with_an_unrelated_subtitle_is_another_work(form, title, status):
    entry = form.format("Heron: Stream Processing with Back Pressure")
    assert parse_doc(entry.encode(), "a.md", Settings()).presence(NEW, [title]).status == status


def test_a_description_after_a_name_is_no_subtitle():
    doc = parse_doc(b"- Heron: keeps slow consumers from falling behind", "a.md", Settings())
    assert doc.presence(NEW, ["Heron: Stream Processing at Scale"]).status == "anchored"


@pytest.mark.parametrize(
    ("entry", "title", "links", "status", "is_by_short_name"),
    [
        ("- Heron", "Heron: Stream Processing", ["https://b.example/h"], "anchored", True),
        ("- [Heron](https://a.example/m)", "Heron", ["https://b.example/h"], "mentioned", False),
        ("- **Heron：大规模的流处理**", "Heron：沼泽里的机器人", [], "mentioned", False),
        ("- **Heron：大规模的流处理**", "Heron：更大规模流处理", [], "anchored", True),
        (
            "- [Notes of this week](https://a.example/1)",
            "Notes of this week",
            ["https://a.example/2"],
            "mentioned",
            False,
        ),
        (
            "- [Streams with Back Pressure](https://a.example/1)",
            "Streams with Back Pressure",
            ["https://b.example/2"],
            "anchored",
            False,
        ),
        (
            "- [A](https://aclanthology.org/P19-9056.pdf)",
            "B",
            ["https://aclweb.org/anthology/P19-9056"],
            "anchored",
            False,
        ),
        (
            "- [A](https://openreview.net/pdf?id=Ab1)",
            "B",
            ["https://openreview.net/forum?id=Ab1"],
            "anchored",
            False,
        ),
        ("- [[2026-heron|The bird]]", "2026-heron", [], "anchored", True),
    ],
)
def test_one_work_is_one_work(entry, title, links, status, is_by_short_name):
    found = parse_doc(entry.encode(), "a.md", Settings()).presence([], [title], links)
    assert (found.status, found.is_by_short_name) == (status, is_by_short_name)


@pytest.mark.parametrize(
    "text",
    [
        "- [Heron](https://arxiv.org/abs/2401.00001): beats the baseline arXiv:2609.00009 by 2x",
        "- [Heron](https://a.example/h): beats arXiv:2609.00009",
        "- **Heron**: beats the baseline arXiv:2609.00009 by 2x",
        "- Heron (arXiv:2401.00001), extends Kite (arXiv:2609.00009)",
        "| Name | Note |\n|-|-|\n| Heron (arXiv:2401.00001) | 快于 arXiv:2609.00009 |",
        "Ash + Heron（arXiv:2401.00001 · 比 arXiv:2609.00009 快）+ Elm",
    ],
)
def test_an_id_that_an_entry_only_cites_is_mentioned(text):
    doc = parse_doc(text.encode(), "a.md", Settings())
    assert doc.presence(["2609.00009"]).status == "mentioned"
    assert doc.search("Heron").status == "anchored"


def test_listed_plain_words_are_no_entries():
    text = "## 评测\n\n有 HeronBench、CallHall，覆盖电话、会议、方言。目标是吞吐 + 延迟 + 成本。"
    assert len(parse_doc(text.encode(), "a.md", Settings()).names) == 2


def test_an_entry_is_found_by_the_front_page_that_it_links():
    doc = parse_doc(b"- [Kiteworks](https://kite.example/), an engine", "a.md", Settings())
    assert doc.search("https://www.kite.example").status == "anchored"


def test_names_are_clean_titles():
    assert {"vLLM V1", "Random Attention", "LMCache", "Grouped Value Attention"} <= set(DOC.names)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ＬＭＣａｃｈｅ比在线调度理论早", ["LMCache", "在线调度理论"]),
        ("EAGLE-3, not P-EAGLE-3 or EAGLE-2", ["EAGLE-3"]),
        ("a vLLM-based MemAttention", ["vLLM V1", "Akashic MemAttention"]),
        ("Mercury, but not mercury", ["Mercury"]),
        ("An Internet for the KV Cache beats NaiveCopy", ["An Internet for the KV Cache"]),
    ],
)
def test_the_entries_that_a_text_names(text, names):
    assert [naming.entries[0].title for naming in DOC.entries_named_in(text)] == names
