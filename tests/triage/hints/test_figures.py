import pytest

CLASHES = [
    ("H100 上 TTFT 84 ms", "H100 上 TTFT 148 ms"),
    ("吞吐 3,200 tok/s", "吞吐量达到 5.1k tokens/s"),
    ("论文报告吞吐 3200 tok/s", "实测吞吐只有 1800 tok/s"),
    ("吞吐：３２００ tok/s", "吞吐：**5100** tok/s"),
    ("命中率 85%", "命中率为 62％"),
    ("加速 2.3 倍", "加速比 4.1×"),
    ("显存降低 40%", "显存减少 65%"),
    ("首 token 延迟 0.2 秒", "TTFT 900ms"),
    ("TTFT 从 200 ms 降到 84 ms", "TTFT 从 200 ms 降到 148 ms"),
    ("吞吐 2.6 万 tok/s", "吞吐 36,200 tok/s"),
    ("FooKV 在 H100 上吞吐 3,200 tok/s", "吞吐 5,100 tok/s"),
    ("TTFT 84 ms，ITL 6 ms", "TTFT 84 ms，ITL 16 ms"),
    ("prefill 26,200 tok/s", "36,200 prefill tokens/GPU-s"),
    ("It reaches a 2.3x speedup.", "We measured a 4.1x speedup."),
    ("Throughput of 1,200 tokens/s on an H100.", "On H100, throughput is 2,100 tok/s."),
    ("Reports a P99 latency of 120 ms.", "Measured P99 latency: 310 ms."),
    ("Cuts memory by 40%.", "Reduces memory by 70%."),
    ("Accuracy on MMLU is 71.3%.", "Achieves 64.0% accuracy on MMLU."),
    ("Runs 3x faster than vLLM.", "It is 7 times faster than vLLM."),
]
NEAR_MISSES = [
    ("吞吐 26.2k tok/s", "吞吐 26,200 tok/s"),
    ("吞吐 ~16,200 tok/s", "吞吐 16,215 tok/s"),
    ("TTFT 79 ms", "TTFT 79.42 ms"),
    ("TTFT 0.5 s", "TTFT 500 ms"),
    ("加速 2x", "加速 2.3x"),
    ("吞吐提升 116%", "吞吐提升 117%"),
    ("延迟约 100 ms", "延迟 108 ms"),
    ("H100 上 TTFT 84 ms", "A100 上 TTFT 148 ms"),
    ("测试用 H100。TTFT 84 ms", "测试用 A100。TTFT 148 ms"),
    ("Llama-3-8B 吞吐 3,200 tok/s", "Llama-3-70B 吞吐 900 tok/s"),
    ("Qwen 上吞吐 3,200 tok/s", "Mistral 上吞吐 900 tok/s"),
    ("Qwen gets 3,200 tok/s", "Mistral gets 900 tok/s"),
    ("BF16 下匹配率 45%", "FP32 下匹配率 100%"),
    ("batch=1 时加速 1.8x", "batch=32 时加速 1.2x"),
    ("并发 8 时吞吐 900 tok/s", "并发64时吞吐 3,000 tok/s"),
    ("32K 上下文 TTFT 900 ms", "4K 上下文 TTFT 100 ms"),
    ("TTFT 84 ms", "ITL 6 ms"),
    ("P50 延迟 20 ms", "P99 延迟 90 ms"),
    ("P95 延迟 20 ms", "P99 延迟 90 ms"),
    ("prefill 吞吐 26,200 tok/s", "decode 吞吐 10,100 tok/s"),
    ("在 MMLU 上，准确率 71%", "在 GSM8K 上，准确率 88%"),
    ("P99 延迟 90 ms", "延迟 20 ms"),
    ("单卡吞吐 35 tok/s", "双卡吞吐 50 tok/s"),
    ("网络延迟 5 ms", "排队延迟 50 ms"),
    ("在代码任务上加速 3.1x", "在数学任务上加速 1.7x"),
    ("开启量化后吞吐 4200 tok/s", "未量化时吞吐 1900 tok/s"),
    ("长上下文吞吐 400 tok/s", "短上下文吞吐 4000 tok/s"),
    ("4200 tok/s with caching", "1900 tok/s without caching"),
    ("准确率 92%", "准确率提升 5%"),
    ("吞吐 1.5x–2.5x", "吞吐 2.1x"),
    ("吞吐超过 3,000 tok/s", "吞吐 3,900 tok/s"),
    ("吞吐 3,200 tok/s", "基线吞吐 1,100 tok/s"),
    ("吞吐 3,200 tok/s", "vLLM 吞吐 1,100 tok/s"),
    ("TTFT 84 ms", "TTFT 200 ms → 84 ms"),
    ("SGLang 16,215 tok/s vs vLLM 12,553 tok/s", "vLLM 12.5k tok/s"),
    ("吞吐 3,200 tok/s，8×H100", "吞吐 900 tok/s，2×H100"),
    ("Up to 4x speedup.", "A 2x speedup."),
    ("A 2.3x speedup over vLLM.", "A 4.1x speedup over SGLang."),
    ("Accuracy on MMLU is 71.3%.", "Accuracy on GSM8K is 88.0%."),
    ("A 3.1x speedup on code.", "A 1.7x speedup on math."),
    ("The network latency is 5 ms.", "The queue latency is 50 ms."),
    ("Latency is 120 ms at batch size 1.", "Latency is 480 ms at batch size 64."),
    ("Latency is 120 ms on H100.", "Latency is 480 ms on an RTX 4090."),
    ("Latency is 120 ms on GPU.", "Latency is 480 ms on CPU."),
]
PAPER = "arXiv:2609.90001"


@pytest.mark.parametrize(("one", "other"), CLASHES + NEAR_MISSES)
@pytest.mark.parametrize("against", ["a note", "the doc"])
def test_figures_for_one_paper(night, note, one, other, against):
    mine = ("jay", note("FooKV", PAPER, one))
    if against == "a note":
        found = night("", mine, ("tom", note("FooKV", PAPER, other)))
    else:
        found = night(f"- **FooKV**（{PAPER}）：{other}", mine)
    assert found.kinds == (["number-conflict"] if (one, other) in CLASHES else [])


def test_a_conflict_shows_both_passages(night, note):
    entries = f"- BarKV\n- **FooKV**（{PAPER}）：按头分配。省显存。\n  - TTFT 148 ms"
    (hint,) = night(entries, ("jay", note("FooKV", PAPER, "很快。TTFT 84 ms"))).hints
    assert [(one.path, one.line, one.text) for one in hint.passages] == [
        ("inbox/jay/2026-09-16-1000-n.md", 6, "TTFT 84 ms"),
        ("organized/knowledge/t.md", 7, "TTFT 148 ms"),
    ]


@pytest.mark.parametrize(
    "title", ["FooKV: Training-Free Memory for Long Context", "Random Attention", "按头分配缓存"]
)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("jay", "# Notes\n\n- **{title}** ({id}): TTFT 84 ms\n- **Other** (arXiv:2609.90777)"),
        ("jay", "| Paper | Link | Note |\n|---|---|---|\n| {title} | {id} | TTFT 84 ms |"),
        ("jay", "# {title}\n\nSource: {id}\n\n{title} has a TTFT of 84 ms."),
        ("jay/a.json", '[{{"title": "{title}", "arxiv": "{id}", "summary": "TTFT 84 ms"}}]'),
    ],
)
@pytest.mark.parametrize(
    "entries",
    [
        "- [{title}](https://arxiv.org/abs/2609.90001) — TTFT 148 ms",
        "Medusa + {title} ({id}, TTFT 148 ms) + BarKV (TTFT 84 ms)",
        "| Paper | Result |\n|---|---|\n| {title} ({id}) | TTFT 148 ms |",
        "- **{title}**: TTFT 148 ms",
    ],
)
def test_a_conflict_in_any_shape_of_note_and_entry(night, title, name, text, entries):
    values = {"title": title, "id": PAPER}
    found = night(entries.format(**values), (name, text.format(**values)))
    assert found.kinds == ["number-conflict"]


def test_two_papers_may_differ(night, note):
    one = note("FooKV", PAPER, "H100 上 TTFT 84 ms")
    other = note("BarKV", "arXiv:2609.90777", "H100 上 TTFT 148 ms")
    assert night("- **BazKV**：H100 上 TTFT 20 ms", ("jay", one), ("tom", other)).kinds == []


def test_a_team_can_add_a_label(night, note):
    notes = [("jay", note("FooKV", PAPER, "首包 84 ms")), ("tom", note("FooKV", PAPER, "TTFT 9 s"))]
    assert night("", *notes).kinds == []
    settings = '[words]\nmeasure_first_token = ["首包"]'
    assert night("", *notes, settings=settings).kinds == ["number-conflict"]


CHAIN = "SGLang v0.6 + vLLM Blackwell/GB200 26.2k tok/s + LMDeploy TurboMind"
BULLET = "- **vLLM on GB200**: 26.2k tok/s"


@pytest.mark.parametrize(
    ("entries", "summary", "kinds"),
    [
        (CHAIN, "vLLM GB200 基准：26,200 prefill tokens/GPU-s", ["already-covered"]),
        (BULLET, "vLLM reaches 26,200 tokens per second on GB200.", ["already-covered"]),
        (
            "- **Mooncake**：吞吐提升 75%，TTFT 80 ms",
            "Mooncake 吞吐提升 75%，TTFT 80ms",
            ["already-covered"],
        ),
        (
            "- **MCP Registry**：收录 23,500 个服务",
            "MCP Registry 已有 23,500 个服务",
            ["already-covered"],
        ),
        (BULLET, "vLLM reaches 36,200 tok/s on GB200.", []),
        (BULLET, "vLLM reaches 26,200 tok/s on H100.", []),
        (BULLET, "vLLM reaches 9,100 tok/s on H100.", []),
        (BULLET, "SGLang reaches 26,200 tok/s on GB200.", []),
        (BULLET, "SGLang reaches 36,200 tok/s on GB200.", []),
        ("- **vLLM**：显存降低 50%", "vLLM 的用户有 50% 在自建机房", []),
    ],
)
def test_a_post_against_the_doc(night, note, entries, summary, kinds):
    post = note("上线手记", "https://example.org/post", summary)
    assert night(entries, ("jay", post)).kinds == kinds


def test_a_post_is_covered_under_a_chinese_name(night, note):
    post = note("北辰引擎部署手记", "https://example.org/post", "吞吐 18,400 tok/s")
    assert night("- 北辰引擎：吞吐 18.4k tok/s", ("jay", post)).kinds == ["already-covered"]
    assert night("- 南山引擎：吞吐 18.4k tok/s", ("jay", post)).kinds == []


def test_a_paper_is_not_covered_by_the_figures_it_quotes(night, note):
    paper = note("FooKV", PAPER, "vLLM reaches 26,200 tok/s on GB200.")
    assert night(BULLET, ("jay", paper)).kinds == []
