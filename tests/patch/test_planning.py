"""The verdict table, notes, cross-references, the ledger and the doc's own records."""

import datetime as dt

import pytest

from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import parse_doc
from e1tui.kb.settings import Settings
from e1tui.patch import Addition, plan, preview
from e1tui.patch.model import FlagNote, LedgerEntry

ID = "arXiv:2609.00009"
NOW = dt.datetime(2026, 9, 17, 22, 5)


def read(text):
    return parse_doc(text if isinstance(text, bytes) else text.encode(), "list.md", Settings())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (f"- 新的缓存方法（{ID} · 预备级）", f"- 新的缓存方法（{ID} · 实质锚入）"),
        (f"- 新的缓存方法 {ID} 已锚入预备级", f"- 新的缓存方法 {ID} 实质锚入"),
        (f"- NewKV ({ID} · adjacent, provisional)", f"- NewKV ({ID} · anchored)"),
        (
            "甲（预备级）+ NewKV（预备级）+ 乙（预备级）",
            "甲（预备级）+ NewKV（实质锚入）+ 乙（预备级）",
        ),
        ("预备级：NewKV + 乙。", "预备级：NewKV（实质锚入） + 乙。"),
        ("甲 + NewKV 均为预备级。", "甲 + NewKV 均为预备级（实质锚入）。"),
        (f"### Provisional\n- NewKV {ID}", f"### Provisional\n- NewKV {ID} (promoted)"),
        ("|名称|状态|\n|-|-|\n|NewKV|预备级|", "|名称|状态|\n|-|-|\n|NewKV|实质锚入|"),
        ("- NewKV\n  - 状态：预备级", "- NewKV\n  - 状态：实质锚入"),
        (f"- NewKV {ID}", f"- NewKV {ID}"),
        ("- NewKV：预备级，尚未锚入", "- NewKV：实质锚入"),
    ],
)
def test_accepting_promotes_in_place(patched, old, new):
    assert patched(f"## A\n\n## B\n\n{old}\n", "A") == f"## A\n\n## B\n\n{new}\n"


@pytest.mark.parametrize("old", [f"- NewKV {ID}\n", f"- NewKV {ID} (provisional)\n", "- NewKV\n"])
def test_an_adjacent_verdict_never_demotes(patched, old):
    assert patched(old, adjacent=True, warnings=("doubt",)) == old


@pytest.mark.parametrize(
    ("old", "given", "line"),
    [
        ("- 旧方法", {"adjacent": True}, f"- NewKV: A Cache（{ID} · 邻接级预备）"),
        ("- 旧方法", {"provisional": True}, f"- NewKV: A Cache（{ID} · 预备级）"),
        ("- Old", {"adjacent": True}, f"- NewKV: A Cache ({ID} · adjacent, provisional)"),
        ("## Provisional\n- Old", {}, f"- NewKV: A Cache ({ID} · promoted)"),
        (f"- Old\n## Disputes\n- D1 {ID}", {}, f"- NewKV: A Cache ({ID})"),
        (
            "**Old**\n- Paper: arXiv:2401.00001",
            {"provisional": True, "warnings": ("doubt",)},
            f"**NewKV: A Cache** (provisional)\n- Paper: {ID}\n- ⚠️ doubt",
        ),
        ("- Old", {"warnings": ("a | b\nc",)}, f"- NewKV: A Cache ({ID})\n  - ⚠️ a \\| b c"),
        (
            "| Name | Status |\n|-|-|\n| Old | |",
            {"provisional": True, "warnings": ("doubt",)},
            f"| NewKV: A Cache ({ID} · provisional) | ⚠️ doubt |",
        ),
    ],
)
def test_markers_and_notes(added, old, given, line):
    assert added(old + "\n", **given) == line


def test_a_promoted_entry_gets_its_notes(patched):
    note = FlagNote(Work("NewKV"), "not anchored, see 2401.00002")
    text = patched("- NewKV (provisional)\n- Old\n", options={"notes": [note]})
    assert text == "- NewKV (anchored)\n  - ⚠️ not anchored, see 2401.00002\n- Old\n"
    assert read(text).presence(["2401.00002"]).status == "mentioned"


def test_further_sections_get_a_cross_reference(patched):
    text = patched("## A\n- X1\n## B\n- X2\n## C\n1. X3\n", also=[("B", True), ("C", False)])
    assert text == (
        f"## A\n- X1\n- NewKV: A Cache ({ID})\n"
        f"## B\n- X2\n- ↪ NewKV: A Cache ({ID} · adjacent), see A\n"
        f"## C\n1. X3\n\n↪ NewKV: A Cache ({ID}), see A\n"
    )
    hits = read(text).presence(["2609.00009"]).hits
    assert [hit.status for hit in hits] == ["anchored", "mentioned", "mentioned"]


def test_a_section_of_mentions_takes_an_entry_once(added):
    assert added("## A\n## News\n- Old\n", "News") == f"- NewKV: A Cache ({ID})"


def test_two_additions_of_one_work_give_one_entry_with_the_stronger_status():
    doc = read("## A\n1. Old\n## B\n")
    a, b = doc.sections
    made = plan(
        doc,
        [
            Addition(Work("NewKV 的解读", ("2609.00009",)), b, adjacent=True, warnings=("why",)),
            Addition(Work("NewKV: A Cache", ("2609.00009",)), a),
            Addition(Work("NewKV: A Cache"), b),
            Addition(Work("NewKV: A Cache", ("2609.00010",)), a),
        ],
    )
    assert [outcome.action for outcome in made.outcomes] == ["kept", "added", "kept", "added"]
    assert made.data.decode() == (
        f"## A\n1. Old\n2. NewKV: A Cache ({ID})\n   - ⚠️ why\n"
        "3. NewKV: A Cache (arXiv:2609.00010)\n## B\n"
    )


def test_preview_shows_what_plan_writes():
    doc = read("## A\n- Old\n")
    addition = Addition(Work("NewKV"), doc.sections[0])
    assert preview(doc, addition) == plan(doc, [addition]).outcomes[0]
    assert preview(doc, addition).new == "- NewKV"


@pytest.mark.parametrize(
    ("old", "kind", "number", "new"),
    [
        ("## 争议\n- D9 甲\n- C10 乙\n", "dispute", "D10", "## 争议\n- D9 甲\n- D10 T\n- C10 乙\n"),
        ("## 争议\n\n**D1**：甲\n", "dispute", "D2", "## 争议\n\n**D1**：甲\n\n**D2**：T\n"),
        ("## 争议\n\n沿用 D1-D146\n", "dispute", "D147", "## 争议\n\n沿用 D1-D146\n\n- D147 T\n"),
        ("## 争议\n- D3 T\n", "dispute", "D3", "## 争议\n- D3 T\n"),
        ("## 开放问题\n- P0 #4 甲\n", "question", "O1", "## 开放问题\n- P0 #4 甲\n- O1 T\n"),
        ("## 开放问题\n", "question", "O1", "## 开放问题\n\n- O1 T\n"),
        (
            "## 争议\n|号|事|\n|-|-|\n|D1|甲|\n",
            "dispute",
            "D2",
            "## 争议\n|号|事|\n|-|-|\n|D1|甲|\n|D2|T|\n",
        ),
        ("## A\n- D7 model\n", "dispute", "D1", "## A\n- D7 model\n\n## Disputes\n\n- D1 T\n"),
    ],
)
def test_filing(old, kind, number, new):
    entries = [LedgerEntry(kind, "T")] * 2
    for text in (old, new):
        made = plan(read(text), [], ledger=entries)
        assert (made.ledger_numbers, made.data.decode()) == ((number, number), new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2401.00001 · 2401.00002", "2401.00001 · 2401.00002 · 2609.00009"),
        ("2401.00001, 2401.00002, 2610.00001", "2401.00001, 2401.00002, 2609.00009, 2610.00001"),
        ("- arXiv:2401.00001\n- CVE-2026-1234", f"- arXiv:2401.00001\n- {ID}\n- CVE-2026-1234"),
        (
            "全部（2 件）：`2401.00002`、`2401.00001`",
            "全部（3 件）：`2401.00002`、`2401.00001`、`2609.00009`",
        ),
        ("```\n2401.00001\n2401.00002\n```", "```\n2401.00001\n2401.00002\n2609.00009\n```"),
    ],
)
def test_the_id_list_and_the_counters_follow(patched, old, new):
    text = "arXiv/CVE {}/1\n\n## A\n\n- Old\n{}\n## arXiv ids\n\n{}\n"
    result = patched(text.format(9, "", old), "A").replace("（arXiv:2609.00009）", f" ({ID})")
    assert result == text.format(10, f"- NewKV: A Cache ({ID})\n", new)


def test_an_id_that_is_listed_already_is_not_counted_again(added):
    text = f"arXiv/CVE 1/0\n## A\n- Old\n## Disputes\n- {ID}?\n## arXiv ids\n2609.00009\n"
    assert added(text, "A") == f"- NewKV: A Cache ({ID})"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("v3.9 · 2026-09-16 05:00 升档", "v3.10 · 2026-09-17 22:05 升档"),
        ("v115", "v116"),
        ("v1.7（早棒 · 2026-09-16 · 甲）", "v1.8（2026-09-17）"),
        ("v1.7（早棒）", "v1.8"),
        ("v1.7 (https://a.example/log)", "v1.8 (https://a.example/log)"),
        ("v2 · 20260916-0937", "v3 · 20260917-2205"),
        ("v2 · 2026-09-16T0937", "v3 · 2026-09-17T2205"),
        ("v2, 5 September 2026", "v3, 17 September 2026"),
        ("v2 · ２０２６－０９－１６", "v3 · 2026-09-17"),
        ("v2, Sept. 5, 2026", "v3, Sep. 17, 2026"),
        ("v2 · 2026-09-16 9:30 pm", "v3 · 2026-09-17 22:05"),
        ("§IX 94 evening v3.26（2026/9/7）", "§IX 95 v3.27（2026/9/17）"),
        ("No version", "No version"),
    ],
)
def test_bump(patched, old, new):
    assert patched(f"{old}\n\n## A\n", options={"bump": NOW}).startswith(f"{new}\n")
    assert patched(f"{old}\n\n## A\n", work=None, options={"bump": NOW}).startswith(f"{old}\n")


def test_an_id_list_under_any_heading_follows(patched):
    listed = "2401.00001 / 2401.00002 / 2401.00003"
    body = "".join(f"- Old{number} (arXiv:2401.0000{number})\n" for number in "123")
    assert patched(f"## A\n\n{body}\n## Rest\n\n{listed}\n", "A").endswith(" / 2609.00009\n")


def test_a_count_of_a_chains_links_stays_right(patched):
    chain = "AlphaKV (arXiv:2601.00001) + BetaKV + GammaKV (provisional)"
    doc = f"# Doc\n\n- [Caches (3)](#caches-3)\n\n## Caches (3)\n\n{chain}\n"
    assert "- [Caches (4)](#caches-4)\n\n## Caches (4)\n" in patched(doc, "Caches")


def test_a_link_to_a_front_page_is_counted(patched):
    doc = "# Doc\n\narXiv/URL 1/1\n\n## Caches\n\nAlphaKV (arXiv:2601.00001) + BetaKV (https://b.example/kv)\n"
    work = Work("BenchKV", links=("https://bench.example/",))
    assert "arXiv/URL 1/2" in patched(doc, "Caches", work)
