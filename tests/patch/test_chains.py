"""A new entry as a link of a chain."""

import pytest

from e1tui.kb.living.doc import parse_doc
from e1tui.kb.settings import Settings
from e1tui.patch import Addition, plan, preview
from e1tui.triage.candidates.model import Work

A, B, NEW = "arXiv:2401.00001", "arXiv:2401.00002", "arXiv:2609.00009"
LINK = f"NewKV（{NEW}）"
THREE = (
    "## §1 缓存\n\n"
    f"**压缩**：LowKV（{A} · 低秩压缩）+ TinyKV + SlimKV；"
    f"**传输**：WireKV（{B} · 跨节点传输）+ FarKV + NetKV → v3 闭合。\n\n"
    "## §2 调度\n\nOrcaX + FairQ + SlackQ。\n\n## §3 成本\n"
)


@pytest.mark.parametrize(
    "text",
    [
        f"甲（{A}）+ 乙法 + SlimKV‹ + {LINK}›。",
        f"甲（{A}）+ TinyKV + 乙（{B}）‹+ {LINK}›→ v3.34 闭合。",
        f"甲（{A}）+ TinyKV + 乙（{B}）‹+ {LINK}›构成三层谱系；理论仍缺。",
        f"甲（{A}）+ TinyKV + SlimKV‹ + {LINK}›，共同主张无损。",
        f"甲（{A}）+ TinyKV + ‹{LINK}+ ›最后一种方法已经进入生产。",
        f"甲（{A}）+ TinyKV + ‹{LINK}+ ›FP16 → FP8 量化。",
        f"甲（{A}）+ TinyKV + ‹{LINK}+ ›SlimKV ⚠️ 待核",
        "- **稀疏**：BM25、甲（2401.00001）、乙（2401.00002）‹、NewKV（2609.00009）›等仍是基线。",
        f"**Ash** ({A}) + **Elm** +\n**Oak**‹ + **NewKV** ({NEW})›.",
        f"Ash ({A}) +\nElm‹ + NewKV ({NEW})› + Oak are in use.",
        f"① 甲（{A}）+ ② 乙（{B}）‹+ ③ {LINK}›。",
        f"甲（{A}）/ 乙（{B}）‹/ {LINK}›。",
        f"Ash [{A}], Elm [{B}]‹, NewKV [{NEW}]›, and Oak [arXiv:2401.00003].",
        "Trees: [Ash](https://arxiv.org/abs/2401.00001); [Elm](https://arxiv.org/abs/2401.00002); "
        "[Oak](https://arxiv.org/abs/2401.00003)‹; "
        "[NewKV](https://arxiv.org/abs/2609.00009)›, all untrained.",
        f"预备级：甲（{A}）+ 乙（{B}）‹+ NewKV（{NEW} · 实质锚入）›。",
        f"甲（{A}）+ 乙（{B}）均为预备级。稳定的有：TinyKV + SlimKV + LowKV‹ + {LINK}›。",
    ],
)
def test_a_link_goes_before_what_ends_its_chain(patched, text):
    """The new link stands between ‹ and ›."""
    before, _, rest = text.partition("‹")
    new, _, after = rest.partition("›")
    assert patched(f"## A\n\n{before}{after}\n") == f"## A\n\n{before}{new}{after}\n"


@pytest.mark.parametrize(
    "text",
    [
        "本节关注吞吐、延迟、成本三个方面。",
        f"- Prefill + Decode in Use ({A})",
        f"- **Ash** ({A}): joins Elm + Oak + Fir",
        f"Ash + Elm + Oak\n\n- **Fir** ({A})\n- **Yew** ({B})",
    ],
)
def test_what_is_no_chain_of_works_is_left_alone(added, text):
    assert "2609.00009" in added(f"## A\n\n{text}\n")


def test_a_count_of_the_links_stays_right_and_a_wrong_one_stays(patched):
    assert f"+ {LINK}四件构成小族" in patched("## 甲\n\nAshKV + ElmKV + OakKV 三件构成小族。\n")
    assert f"+ {LINK}五件构成小族" in patched("## 甲\n\nAshKV + ElmKV + OakKV 五件构成小族。\n")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("AshKV + ElmKV + OakKV = 3 件", f"AshKV + ElmKV + OakKV + {LINK} = 4 件"),
        (f"两件套（甲 {A} + 乙 {B}）已成型。", f"三件套（甲 {A} + 乙 {B} + NewKV {NEW}）已成型。"),
    ],
)
def test_a_total_after_a_chain_or_before_its_bracket_stays_right(patched, old, new):
    assert patched(f"## 甲乙\n\n{old}\n") == f"## 甲乙\n\n{new}\n"


def test_it_joins_the_closest_chain_unless_another_is_chosen(patched):
    gist = "跨节点传输快 3 倍，而且不占显存"
    link = f"NewKV（{NEW} · 跨节点传输快 3 倍）"
    assert f"NetKV + {link}→ v3 闭合" in patched(THREE, gist=gist)
    assert f"SlimKV + {link}；" in patched(THREE, gist=gist, chain="压缩")
    assert f"SlimKV + NewKV（{NEW} · 四比特低秩压缩）；" in patched(THREE, gist="四比特低秩压缩")


def test_markers_notes_and_cross_references_are_spelt_as_links(patched):
    text = patched(THREE, adjacent=True, warnings=("无代码。见(附录",), also=[("§2", True)])
    assert f"NewKV（{NEW} · 邻接级预备 · ⚠️ 无代码；见\\(附录）" in text
    assert "SlackQ + NewKV（邻接级 · 见 §1）。" in text
    hits = parse_doc(text.encode(), "x.md", Settings()).presence((), ["NewKV"]).hits
    assert [hit.status for hit in hits] == ["provisional", "mentioned"]


def test_a_promoted_link_has_its_marker_in_its_brackets(patched):
    text = patched(f"## 甲\n\nAshKV + ElmKV + 缓存综述预候选（{NEW}）→ v3 闭合。\n")
    assert f"+ 缓存综述（{NEW} · 实质锚入）→ v3 闭合" in text


def test_an_empty_section_starts_a_chain_which_is_a_guess_and_then_grows():
    data = THREE.encode()
    for number, ending in (("00009", LINK), ("00010", f"{LINK}+ NextKV（arXiv:2609.00010）")):
        doc = parse_doc(data, "x.md", Settings())
        work = Work("NewKV" if number == "00009" else "NextKV", (f"2609.{number}",))
        made = plan(doc, [Addition(work, doc.section("§3"))])
        assert made.outcomes[0].is_guess
        data = made.data
        assert data.decode().endswith(f"成本\n\n{ending}\n")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Heron: Evicting Pages by Their Age", "Heron"),
        ("Online Eviction for Serving Systems with Many Tenants", "Online Eviction"),
        ("Beyond Pages: Memory as State (MemYard)", "MemYard"),
        ("Is It Really Lossless? The Role of Rounding in Heron", "Rounding in Heron"),
        ("Prefill + Decode", '"Prefill + Decode"'),
    ],
)
def test_a_link_has_a_short_name(title, name):
    doc = parse_doc(THREE.encode(), "x.md", Settings())
    outcome = preview(doc, Addition(Work(title, ("2609.00009",)), doc.section("§1")))
    assert outcome.entry == f"{name}（{NEW}）"


def test_a_new_release_joins_the_chain_of_an_earlier_one():
    text = f"## A\n\n算法：Graph（{A} · 磁盘索引）+ Tree + Hash。\n\n"
    text += "发行：Milo 2.6 + vecdb 0.8 + Lance。\n"
    doc = parse_doc(text.encode(), "a.md", Settings())
    work = Work("vecdb 0.9：Graph 磁盘索引", ("2609.00009",))
    assert "Lance + vecdb 0.9" in plan(doc, [Addition(work, doc.targets[0])]).data.decode()


def test_a_long_english_gist_gives_its_gain_as_the_few_words():
    doc = parse_doc(THREE.encode(), "a.md", Settings())
    gist = "A single planted page in the index reaches 83% attack success on ten million passages."
    addition = Addition(Work("NewKV", ("2609.00009",)), doc.targets[0], gist=gist)
    assert preview(doc, addition).entry == f"NewKV（{NEW} · 83% attack success）"


def test_news_of_a_release_is_named_after_it_and_gives_its_first_gain():
    doc = parse_doc(THREE.encode(), "a.md", Settings())
    work = Work("某厂发布 Wire Pool 3.0 缓存池", links=("https://a.example/3",))
    gist = "装到旧集群上，命中率 54% → 89%，延迟多 2%。"
    entry = preview(doc, Addition(work, doc.targets[0], gist=gist)).entry
    assert entry == "Wire Pool 3.0（命中率 54% → 89% · https://a.example/3）"
