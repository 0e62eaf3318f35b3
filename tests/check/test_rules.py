import pytest

from e1tui.check import check_brief
from tests.check.forms import as_markdown, as_plain, unfolded
from tests.check.subjects import OWN

FORMS = {
    "standard": [str, as_plain],
    "relay": [str, as_markdown, lambda text: as_markdown(unfolded(text))],
    "english": [str, as_plain],
}

# The brief, a text in it, what replaces its first occurrence, and a finding that must follow.
ERRORS = [
    ("standard", "：3 条主增量", "：4 条主增量", "count"),
    ("standard", "（3 条主增量）", "（2 条主增量）", "count"),
    ("standard", "条目（2 条）", "条目（3 条）", "count"),
    ("standard", "3 件涉及", "2 件涉及", "count"),
    ("relay", " + 1 件矛盾新发现", "", "count"),
    ("relay", "本棒 = 2 条", "本棒 = 3 条", "count"),
    ("relay", "2 条主增量 + 1 件矛盾延展", "2 条主增量 + 3 件矛盾延展", "count"),
    ("relay", "≈ 2 件", "≈ 3 件", "count"),
    ("relay", "2603.05500)", "2603.05500 + IETF 草案 + arXiv:2603.09900)", "count"),
    ("relay", "号(3 件)", "号(4 件)", "count"),
    ("english", "**: 3 (", "**: 4 (", "count"),
    ("english", "Increments (3)", "Increments (5)", "count"),
    ("english", "** (2):", "** (3):", "count"),
    ("english", "2 open flags", "1 open flag", "count"),
    ("english", "+ 2 arXiv ids", "+ 3 arXiv ids", "count"),
    ("standard", "### 增量 ③", "### 增量 ④", "numbering"),
    ("english", "### To verify ②", "### To verify ①", "numbering"),
    ("standard", "15h30min", "5h30min", "duration"),
    ("standard", "21:30", "22:30", "duration"),
    ("relay", "4h30m", "4h10m", "duration"),
    ("relay", "14:00", "13:00", "duration"),
    ("english", "16h10min", "6h10min", "duration"),
    ("english", "(2h30m)", "(3h30m)", "duration"),
    ("standard", "2026-08-01", "2026-01-01", "dates"),
    ("standard", "2026-03-14", "2026-02-30", "dates"),
    ("relay", "2026-03-09 →", "2026-03-19 →", "dates"),
    ("standard", "OldOak (arXiv:2602", "OldOak (arXiv:2613", "id-form"),
    ("standard", "FernCache（arXiv:2603.01100", "FernCache（arXiv:2603.01010", "id-typo"),
    ("standard", "| 801 | 2603.01100", "| 801 | 2603.01108", "id-typo"),
    ("relay", "矛盾 ② ⚠️ arXiv:2603.04400", "矛盾 ② ⚠️ arXiv:2603.04480", "id-typo"),
    ("english", "add SiltStore (arXiv:2603", "add SiltStore (arXiv:2503", "id-typo"),
    ("standard", "Slack | llm-infra |", "Slack | agent |", "id-field"),
    ("standard", "paper_card 801", "paper_card 811", "id-field"),
    ("relay", "主分类 llm-infra", "主分类 robotics", "id-field"),
    ("english", "Table | inference |", "Table | agent |", "id-field"),
    ("relay", "arXiv:2603.05501 + 2", "arXiv:2601.12345 + 2", "id-list"),
    ("relay", "3. arXiv:2603.05501(Bramble · 增量 ②)", "3. arXiv:2601.12345(Moss)", "id-list"),
    ("standard", "arXiv:2603.02200（Quillon）", "arXiv:2601.12345（Moss）", "id-list"),
    ("english", "| 2603.07700 | SiltStore", "| 2601.12345 | Moss", "id-list"),
    ("standard", "本棒增量 ②", "本棒增量 ③", "reference"),
    ("standard", "本棒增量 ②", "本棒增量 ⑨", "reference"),
    ("relay", "(WispKV · 增量 ②)", "(WispKV · 增量 ①)", "reference"),
    ("english", "increment ②", "increment ③", "reference"),
    ("standard", "：§1.(4) 部署", "：§1.(6) 部署", "handoff"),
    ("standard", "§1.(1) 引擎邻接", "§1.(1) 引擎", "handoff"),
    ("standard", "Quillon 真机数据（P0）；", "", "handoff"),
    ("standard", "；Quillon 的许可证（P2）", "", "handoff"),
    ("relay", " - §1.(3) 缓存:WispKV + Bramble", "", "handoff"),
    ("relay", "D12 沿用 + ", "", "handoff"),
    ("english", "; Numbers from a closed-source engine (P0)", "", "handoff"),
    ("english", "§1.(4) Deployment\n", "Postmortems\n", "handoff"),
    ("standard", "许可证（P2）", "许可证（P1）", "priority"),
    ("english", "rate (P1)", "rate (P0)", "priority"),
    ("standard", "★★★（a.", "★★★★（a.", "rating-cap"),
    ("standard", "工程数据级 · ⭐⭐", "工程数据级 · ⭐⭐⭐⭐", "rating-cap"),
    ("english", "cap ⭐⭐⭐", "cap 2 stars", "rating-cap"),
    ("english", "cap ⭐⭐⭐", "cap of 2/5", "rating-cap"),
    ("english", "cap ⭐⭐⭐", "cap ⭐ 2", "rating-cap"),
    ("english", "cap ⭐⭐⭐", "cap 🌟🌟", "rating-cap"),
]
WARNINGS = [
    ("standard", "Quillon 的许可证（P2）", "再看仓库（P2）", "handoff"),
    ("standard", "2026-03-14", "2026-03-01", "dates"),
    ("standard", "权重按需映射", "另见 增量 ⑨", "reference"),
    ("standard", "权重按需映射", "另见 arXiv:2603.01101", "id-typo"),
    ("standard", "+ ben/2026-03-10-blogs.md", "+ ben/2026-03-10-rag-e1prep.md", "independence"),
    ("english", "+ ben/2026-03-12-digest.md", "+ ana/2026-03-12-digest.md", "independence"),
    ("standard", "| v2.7 已锚入", "| v2.7 预备级", "status"),
    ("standard", "OldOak（arXiv:2602.03300）。", "Quillon（arXiv:2603.02200）。", "status"),
    ("relay", "两家的吞吐口径不同", "FairLane arXiv:2601.12345 未锚入", "status"),
    ("standard", "9,300 tok/s", "18,400 tok/s", "known-figure"),
]
NOT_FAULTS = [
    ("standard", "昨夜 5 条主增量", "9 条主增量（甲 + 乙 + 丙）"),
    ("standard", "权重按需映射", "共 9 条主增量，5 件矛盾，见 §7 与 P0"),
    ("standard", "权重按需映射", "Pebble Codec（arXiv:2603.01101）也这样做"),
    ("standard", "权重按需映射", "5 件 arXiv（arXiv:2601.00001 + arXiv:2601.20002 等）"),
    ("standard", "权重按需映射", "v1.3（67 项增强）：甲 + 乙 + 丙"),
    ("standard", "P50 延迟全部来自仿真。", "arXiv:2603.02201 与 arXiv:2603.02200 Quillon 同名"),
    ("standard", "2026-03-14）", "2026-03-01 · 已逾期）"),
    ("standard", "v2.7 已锚入 OldOak（arXiv:2602.03300）", "agents.md v9 已锚入 arXiv:2603.01100"),
    ("standard", "| v2.7 已锚入", "| v2.7 已锚入预备级"),
    ("standard", "| v2.7 已锚入", "| 本棒增量 ③邻接"),
    ("standard", "Quillon 真机数据（P0）；Quillon 的许可证（P2）", "待核实 ①；待核实 ②"),
    ("standard", "Quillon 真机数据（P0）；Quillon 的许可证（P2）", "见第三节"),
    ("standard", "Quillon 真机数据（P0）；Quillon 的许可证（P2）", "①-②"),
    ("standard", "Marlin 冷启动\n", "Marlin 冷启动，其中 2 条主增量待定\n"),
    ("standard", "15h30min", "16h"),
    ("standard", "15h30min", "15.5h"),
    ("standard", "15h30min", "930 分钟"),
    ("standard", "权重按需映射", "5 件 arXiv（例如 arXiv:2601.00001 + arXiv:2601.20002）"),
    ("standard", "权重按需映射", "0 件 arXiv（arXiv:2601.00001 是旧文）"),
    ("relay", "昨夜 = 3 条", "昨夜 = 7 条"),
    ("relay", "§1.(2) 调度:Tern Routing - §1.(3) 缓存", "§1.(2)/(3)"),
    ("english", "② SiltStore (", "② SiltStore with a cap 2, ("),
    ("english", "had 5 increments", "had 8 increments and 4 flags"),
    ("english", "2 open flags", "3 flags"),
    ("english", "are independent sources", "are not independent sources"),
]


def findings(name, old="", new=""):
    """The rules and severities found after one change, in each form of the brief."""
    assert old in OWN[name]
    text = OWN[name].replace(old, new, 1)
    return [{(f.rule, f.severity) for f in check_brief(form(text), name)} for form in FORMS[name]]


@pytest.mark.parametrize("name", OWN)
def test_a_sound_brief_has_no_finding(name):
    assert not any(findings(name))


@pytest.mark.parametrize(("name", "old", "new", "rule"), ERRORS)
def test_error(name, old, new, rule):
    for found in findings(name, old, new):
        assert (rule, "error") in found


@pytest.mark.parametrize(("name", "old", "new", "rule"), WARNINGS)
def test_warning(name, old, new, rule):
    for found in findings(name, old, new):
        assert found == {(rule, "warning")}


@pytest.mark.parametrize(("name", "old", "new"), NOT_FAULTS)
def test_no_false_alarm(name, old, new):
    assert not any(findings(name, old, new))


@pytest.mark.parametrize(
    "title", ["9 条主增量", "增量 ⑨ 与 §7 (P1", "a + b; 4 件矛盾", "5 flags) P2"]
)
def test_a_title_that_the_brief_repeats_is_not_its_own_word(title):
    text = (
        OWN["standard"]
        .replace("FernCache：分层缓存", "FernCache")
        .replace(": Tiered Caches for Serving", "")
    )
    assert check_brief(text.replace("FernCache", f"Fern {title}"), "brief") == []


@pytest.mark.parametrize(
    "piece", ["(", "2 件(", "1 件 arXiv = ", "增量 ① arXiv:2603.01100 ", "10:00 → 1h ", "…", "a/"]
)
@pytest.mark.parametrize("after", ["净窗口期）", "权重按需映射", "许可证（P2）"])
def test_a_line_of_noise_hides_no_fault_elsewhere(after, piece):
    text = OWN["standard"].replace(after, after + piece * (1500 // len(piece)), 1)
    found = check_brief(text.replace("3 件涉及", "9 件涉及"), "brief")
    assert any("9 件涉及" in finding.message for finding in found)


def test_a_brief_may_number_its_entries_with_plain_digits():
    text = OWN["english"].translate({0x2460 + at: str(at + 1) for at in range(3)})
    assert check_brief(text, "brief") == []
    found = check_brief(text.replace("Increment 2", "Increment 4"), "brief")
    assert [finding.rule for finding in found] == ["numbering"]
