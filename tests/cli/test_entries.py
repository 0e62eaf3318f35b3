"""The curator's own entry, revisions, and the notes of closed flags, from the command line."""

import shutil

import pytest

DOC = """# 推理

## §1 缓存

**压缩**：LowKV（arXiv:2401.00001 · 显存省 40%）+ TinyKV + SlimKV；**传输**：WireKV + FarKV + Net。

## §2 调度

- **OrcaX**（arXiv:2401.00002）：连续批处理
- **FairQ**（arXiv:2401.00003）：公平调度

## §3 量化

| 方法 | 出处 |
|---|---|
| HalfQ | arXiv:2401.00004 |
"""
NOTE = """- **NewKV: A Cache** arXiv:2609.00009
- **NextKV: Another Cache** arXiv:2609.00010
- **LowKV** arXiv:2401.00001 勘误：显存只省 31%
- **OrcaX** arXiv:2401.00002 又读了一遍，参数更新更正确
"""
NEW, OLD = "2609.00009", "2401.00001"


class Night:
    def __init__(self, e1tui, folder):
        self._e1tui, self.path, self.note = e1tui, folder / "doc.md", folder / "note.md"
        self.path.write_text(DOC)
        self.note.write_text(NOTE)

    def __call__(self, *arguments, date="2026-09-16"):
        return self._e1tui(*arguments, "--doc", self.path, "--inbox", self.note, "--date", date)

    def row(self, key, **date):
        return next(one for one in self("candidates", "--json", **date).json if one["key"] == key)

    def applied(self, **date):
        self("export", **date)
        self("apply", **date)
        return self.path.read_text()


@pytest.fixture
def night(e1tui, tmp_path):
    return Night(e1tui, tmp_path)


def test_the_entry_is_shown_before_accepting_and_can_be_set_apart_from_the_title(night):
    night("edit", NEW, "--section", "§1", "--chain", "压缩")
    row = night.row(NEW)
    assert (row["entry"], row["chain"]) == (f"NewKV（arXiv:{NEW}）", "压缩")
    night("edit", NEW, "--entry", "新缓存（我的话）")
    night("decide", NEW, "accept")
    assert night.row(NEW)["title"] == "NewKV: A Cache"
    assert (
        night.applied() == DOC.replace("SlimKV；", "SlimKV + 新缓存（我的话）；") == night.applied()
    )


def test_a_typed_entry_follows_the_section_and_the_verdict(night):
    night("edit", NEW, "--section", "§1", "--entry", f"NewKV（arXiv:{NEW}）：我的话")
    night("decide", NEW, "adjacent", "--section", "§2")
    assert night.row(NEW)["entry"] == f"- NewKV（arXiv:{NEW}）：我的话（邻接级预备）"
    night("edit", NEW, "--entry", "")
    assert night.row(NEW)["entry"].startswith("- **NewKV")


def test_a_wrong_chain_or_row_is_refused_and_changes_nothing(night):
    before = night.row(NEW)
    assert "压缩, 传输" in night("edit", NEW, "--section", "§1", "--chain", "没有").err
    assert "a row of 2 cells" in night("edit", NEW, "--section", "§3", "--entry", "words").err
    assert night.row(NEW) == before


def test_a_bundle_has_an_entry_for_each_member_and_one_cross_reference(night):
    night("decide", NEW, "2609.00010", "accept", "--section", "§2")
    night("bundle", NEW, "2609.00010")
    night("edit", NEW, "--also", "§1", "--member", "2", "--entry", "- Next arXiv:2609.00010")
    text = night.applied()
    assert "\n- Next arXiv:2609.00010\n" in text
    assert text.count("见 §2") == 1
    assert night.applied() == text


def test_a_revision_replaces_one_link_and_is_called_one(night):
    assert night.row(OLD)["entry"].startswith(f"LowKV（arXiv:{OLD} · 显存省 40% · ⚠️ ")
    night("decide", OLD, "accept")
    night("edit", OLD, "--entry", f"LowKV（arXiv:{OLD} · 显存省 31%）")
    assert night.applied() == DOC.replace("40%", "31%")
    night("export", "--out", out := night.path.with_name("out"))
    assert "修订" in next(out.glob("*.md")).read_text()


def test_a_revision_never_overwrites_a_later_edit_by_hand(night):
    night("decide", OLD, "accept")
    night("edit", OLD, "--entry", f"LowKV（arXiv:{OLD} · 显存省 31%）")
    night.path.write_text(edited := DOC.replace("40%", "三成"))
    assert night.applied() == edited


@pytest.mark.parametrize(
    "text", ["~~LowKV（arXiv:2401.00001）~~", "LowKV（arXiv:2401.00001 · 预备级）"]
)
def test_a_revision_may_retract_or_demote(night, text):
    night("decide", OLD, "accept")
    night("edit", OLD, "--entry", text)
    assert (
        night.applied()
        == DOC.replace(f"LowKV（arXiv:{OLD} · 显存省 40%）", text)
        == night.applied()
    )


@pytest.mark.parametrize(
    ("note", "hint"),
    [
        ("- **LowKV** arXiv:2401.00001 勘误：只在短文本上成立", "corrects"),
        (
            "## LowKV 更新\n\n- arXiv:2401.00001\n- 加了长文本实验\n\n## B\n\n- 2609.00009",
            "corrects",
        ),
        ("- **LowKV** arXiv:2401.00001 The authors have withdrawn it.", "corrects"),
        ("- **LowKV** arXiv:2401.00001 Update: it now runs on TPUs.", "corrects"),
        ("- **LowKV** arXiv:2401.00001\n  - 复查：我们无法复现。", "refutes"),
        ("- **LowKV** arXiv:2401.00001 显存省 31%", "number-conflict"),
        ("- **LowKV** arXiv:2401.00001 又读了一遍，参数更新更正确", None),
        ("- **LowKV** arXiv:2401.00001 It was not retracted, and it updates pages.", None),
    ],
)
def test_a_correction_is_in_the_queue_and_a_mere_rereading_is_folded(night, note, hint):
    night.note.write_text(note)
    row = night.row(OLD)
    assert row["fold"] == (None if hint else "anchored")
    assert [one["kind"] for one in row["hints"]] == ([hint] if hint else [])


def test_news_on_an_open_flag_is_in_the_queue(night):
    night("flag", "2401.00002", "--text", "缺真机数据")
    night.note.write_text("- **OrcaX 的真机实验** arXiv:2401.00002\n")
    night.note = night.note.rename(night.note.with_name("2026-09-19-note.md"))
    row = night.row("2401.00002", date="2026-09-19")
    assert (row["fold"], [hint["kind"] for hint in row["hints"]]) == (None, ["open-flag"])


@pytest.mark.parametrize("section", ["§1", "§2", "§3"])
def test_closing_a_flag_takes_out_its_note_and_no_other(night, section):
    night("decide", NEW, "2609.00010", "accept", "--section", section)
    for key in (NEW, "2609.00010"):
        night("flag", key, "--text", "代码未公开")
    assert night.applied().count("⚠️ 代码未公开") == 2
    later = {"date": "2026-09-17"}
    night("flag", "--edit", "F1", "--text", "代码仍未公开", **later)
    night("flag", "--close", "F1", **later)
    text = night.applied(**later)
    assert text.count("⚠️") == 1
    assert text.index("NextKV") < text.index("⚠️")
    night("flag", "--close", "F2", **later)
    assert "⚠️" not in night.applied(**later)


def test_the_increments_of_the_house_evening_all_become_links(e1tui, corpus, tmp_path):
    kb = shutil.copytree(corpus / "house", tmp_path / "house")
    path = kb / "organized/knowledge/inference.md"
    before = path.read_text()
    options = ("--kb", kb, "--topic", "inference", "--date", "2026-09-16", "--curator", "tom")
    rows = e1tui("candidates", "--json", *options).json
    wanted = ("2510.09665", "2602.21548", "2607.08057", "2502.07115", "2609.15504")
    wanted += ("Prefill-Decode", "SGLang vs", "P-EAGLE", "MCP ×")
    keys = [
        next(r["key"] for r in rows if one == r["key"] or r["title"].startswith(one))
        for one in wanted
    ]
    for command in (("decide", *keys, "accept"), ("export",), ("apply",)):
        assert e1tui(*command, *options).status == 0
    assert path.read_text().count("\n") == before.count("\n")
    after = {row["key"]: row for row in e1tui("candidates", "--json", *options).json}
    assert [after[key]["status"] for key in keys] == ["anchored"] * len(wanted)
