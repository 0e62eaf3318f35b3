"""A new entry as a link of a chain."""

import datetime as dt
from dataclasses import replace

import pytest

from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import parse_doc
from e1tui.kb.settings import Settings
from e1tui.patch import Addition, facts, plan, preview
from e1tui.patch.model import NOTHING_SET

A, B, NEW = "arXiv:2401.00001", "arXiv:2401.00002", "arXiv:2609.00009"
PDF = "https://arxiv.org/pdf/"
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
        f"**Ash** ({A}) + **Elm** +\n**Oak**‹ + **NewKV** ({NEW})›.",
        f"① 甲（{A}）+ ② 乙（{B}）‹+ ③ {LINK}›。",
        f"Ash {A} + Elm {B}‹ + NewKV {NEW}›.",
        f"[Ash]({PDF}2401.00001) + [Elm]({PDF}2401.00002)‹ + [NewKV]({PDF}2609.00009)›.",
        f"甲法（[论文]({PDF}2401.00001)）+ ElmKV‹ + {LINK}›",
        f"Ash ({A}) +\n  Elm +\n  Oak‹ + NewKV ({NEW})›.",
        f"Ash ({A}, doi:10.1145/1, [code](https://github.com/a/b)) + Elm‹ + NewKV ({NEW})›.",
        f"甲（{A}）/ 乙（{B}）‹/ {LINK}›。",
        f"预备级：甲（{A}）+ 乙（{B}）‹+ NewKV（{NEW} · 实质锚入）›。",
        f"未锚入：甲（{A}）+ 乙（{B}）‹+ NewKV（{NEW} · 实质锚入）›。",
        # After a closing mark.
        f"甲（{A}）+ TinyKV + 乙（{B}）→ v3.34 闭合‹ + {LINK}›。",
        f"甲（{A}）+ TinyKV → v3.3 闭合 + 乙（{B}）‹+ {LINK}›",
        f"**压缩**：甲（{A}）+ TinyKV；**传输**：乙（{B}）+ FarKV → v3 闭合‹ + {LINK}›。",
        # Words after it may speak of its members.
        f"甲（{A}）+ TinyKV + 乙（{B}）构成三层谱系；理论仍缺。‹另有 {LINK}。›",
        f"甲（{A}）+ TinyKV + SlimKV，共同主张无损。‹另有 {LINK}。›",
        f"甲（{A}）+ TinyKV + SlimKV 都已开源。‹另有 {LINK}。›",
        f"甲（{A}）+ TinyKV + SlimKV（均未开源）。‹另有 {LINK}。›",
        f"甲（{A}）+ TinyKV + SlimKV 均基于 Whisper（{B}）。‹另有 {LINK}。›",
        f"甲（{A}）+ TinyKV + SlimKV。三者都未开源。‹另有 {LINK}。›",
        f"甲（{A}）+ TinyKV + SlimKV。\n\n以上都未开源。‹另有 {LINK}。›",
        f"甲（{A}）+ TinyKV + SlimKV → v3 闭合，构成一族‹。另有 {LINK}。›",
        f"甲法（{A}）+ ElmKV + OakKV = 3 件‹。另有 {LINK}。›",
        f"- **稀疏**：BM25、甲（{A}）、乙（{B}）等仍是基线。‹另有 {LINK}。›",
        f"Ash ({A}) +\nElm + Oak are in use.‹ Also: NewKV ({NEW}).›",
        f"Ash [{A}], Elm [{B}], and Oak [arXiv:2401.00003].‹ Also: NewKV [{NEW}].›",
        # So may those before it.
        f"三件套：甲（{A}）+ 乙（{B}）+ OakKV。‹另有 {LINK}。›",
        f"只在朗读语料上训练的有 AshKV（{A}）+ ElmKV + OakKV。‹另有 {LINK}。›",
        f"Those without code are Ash ({A}) + Elm + Oak.‹ Also: NewKV ({NEW}).›",
        # Later entries join the short sentence.
        f"甲（{A}）+ TinyKV + SlimKV 都已开源。另有 乙（{B}）‹+ {LINK}›。",
        f"Ash ({A}) + Elm + Oak are in use. Also: Fir ({B})‹ + NewKV ({NEW})›.",
        # A label that the work does not name takes no link.
        f"- **压缩**：甲（{A}）+ 乙（{B}）\n- **传输**：FarKV + NetKV + TinyKV‹\n\n另有 {LINK}。›",
    ],
)
def test_a_link_goes_only_where_every_sentence_stays_true(patched, text):
    """What is new stands between ‹ and ›."""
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


@pytest.mark.parametrize(
    ("section", "ending"), [("§2", '都已开源。另有 "缓存漫谈"。'), ("§3", '成本\n\n"缓存漫谈"\n')]
)
def test_a_first_link_of_plain_words_is_set_off(patched, section, ending):
    text = THREE.replace("SlackQ。", "SlackQ 都已开源。")
    assert ending in patched(text, section, Work("缓存漫谈"))


def test_it_goes_before_a_closing_mark_only_if_its_chain_is_chosen(patched):
    work = Work("NewKV：四比特压缩", ("2609.00009",))
    link = f"NewKV（{NEW} · 四比特压缩）"
    assert f"NetKV → v3 闭合 + {link}。" in patched(THREE, work=work)
    assert f"SlimKV + {link}；" in patched(THREE, work=work, own=NOTHING_SET.changed(chain="压缩"))
    assert f"SlimKV + {link}；" in patched(THREE.replace(" → v3 闭合", ""), work=work)


def test_a_raised_version_closes_the_new_links(patched):
    text = patched("v3 · 2026-09-16\n\n" + THREE, options={"bump": dt.datetime(2026, 9, 17)})
    assert f"NetKV → v3 闭合 + {LINK}→ v4 闭合。" in text


def test_a_link_is_closed_also_if_the_doc_had_mentioned_its_work(patched):
    doc = f"v3 · 2026-09-16\n\n{THREE}\n## 动态\n\n- NewKV\n"
    assert f"{LINK}→ v4 闭合。" in patched(doc, options={"bump": dt.datetime(2026, 9, 17)})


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
        ("Online Eviction for Serving Systems", "Online Eviction for Serving Systems"),
        ("Beyond Pages: Memory as State (MemYard)", "MemYard"),
        ('Ann on "The Sound of Rooms: Echo"', 'Ann on "The Sound of Rooms: Echo"'),
        ("SDTK(Speaker Diarization Tool Kit)", "SDTK"),
        ("精读：Heron", "Heron"),
        ("[Re] Paging Again", "[Re] Paging Again"),
        ("A*-Thought: Search", "A*-Thought"),
        ("Prefill + Decode", '"Prefill + Decode"'),
    ],
)
def test_a_link_has_a_short_name(title, name):
    doc = parse_doc(THREE.encode(), "x.md", Settings())
    outcome = preview(doc, Addition(Work(title, ("2609.00009",)), doc.section("§1")))
    assert outcome.entry == f"{name}（{NEW}）"


def test_its_words_are_a_whole_phrase_that_stands_alone():
    doc = parse_doc(THREE.encode(), "a.md", Settings())
    points = (
        "逐词生成让显卡空转",
        "其吞吐更高",
        "我觉得不错",
        "来源类型：博客",
        "NewKV 少搬一半的页",
    )
    addition = Addition(Work("NewKV", ("2609.00009",)), doc.targets[0], points=points)
    assert preview(doc, addition).entry == f"NewKV（{NEW} · NewKV 少搬一半的页）"
    assert preview(doc, replace(addition, points=points[:-1])).entry == LINK
    assert facts.on_offer(addition, doc.words) == [points[-1], points[0]]


def test_a_dated_marker_stays_as_the_history_of_a_promoted_link(patched):
    text = patched(f"## 甲\n\nAshKV + ElmKV + 缓存综述（{NEW} · 预备级 · v2.1）→ v3 闭合。\n")
    assert f"缓存综述（{NEW} · 预备级 · v2.1 → 实质锚入）" in text


def test_the_sign_of_a_gain_needs_no_backslash(patched):
    assert "吞吐 +29%）" in patched(THREE, warnings=("只测了吞吐 +29%",))
