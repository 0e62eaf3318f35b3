import pytest

from e1tui.check import check_brief
from e1tui.kb.layout import KnowledgeBase
from tests.check.subjects import OWN

DOC = """\
# serving

v2.7 · 2026-03-10 06:00

## §1.(1) 引擎

- Marlin

## §1.(2) 调度

- FairLane

## §1.(3) 缓存

- OldOak (arXiv:2602.03300)

## §1.(4) 部署

- Harbor
"""
BRIEF, LIVING = "inbox/tom/2026-03-10-serving-e1prep.md", "organized/knowledge/serving.md"
FERN = "- FernCache (arXiv:2603.01100)"
FILES = {
    BRIEF: OWN["standard"],
    LIVING: DOC,
    "inbox/ana/2026-03-10-cache-notes.md": "",
    "inbox/ana/2026-03-09-serving-e1prep.md": "",
    "inbox/ben/2026-03-10-blogs.md": "",
    "inbox/ben/2026-03-10 研究 笔记.md": "",
    "inbox/cai/2026-03-10-agents-e1prep.md": "",
    "organized/paper_cards/801-2603-01100.md": "- 标题：FernCache\n- 主分类：llm-infra\n",
    "organized/paper_cards/802-2603-02200.md": "- 标题：Quillon\n- 主分类：llm-infra\n",
    "organized/paper_cards/700-2602-03300.md": "- 标题：Elder Tree Caching at Scale\n",
}
ADDED = (LIVING, "- OldOak", f"{FERN}\n- OldOak")
PATCH = BRIEF.replace(".md", ".patch")


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([], []),
        ([ADDED], ["error doc-status"]),
        ([ADDED, (LIVING, "01100)", "01100) 预备级")], ["error doc-status"]),
        ([ADDED, (LIVING, "v2.7", "v2.8")], ["warning doc-status"]),
        ([ADDED, (PATCH, "", f"+{FERN}\n")], []),
        ([ADDED, (PATCH, "", f"-{FERN}\n+{FERN} + Moss\n")], ["error doc-status"]),
        ([(LIVING, "- Harbor", "- FernCache: Tiered Caches for Serving")], ["warning doc-status"]),
        ([(LIVING, "OldOak (arXiv:2602.03300)", "Moss")], ["error doc-status"]),
        ([(LIVING, " (arXiv:2602.03300)", "")], []),
        ([(LIVING, "OldOak (arXiv:2602.03300)", "Elder Tree Caching at Scale")], []),
        ([(LIVING, "03300)", "03300) 预备级")], ["warning doc-status"]),
        ([(LIVING, "§1.(4)", "§1.(5)")], ["error doc-section"]),
        ([(BRIEF, "ben/2026-03-10-blogs", "ana/2026-03-10-blogs")], ["error source-file"]),
        ([(BRIEF, "- 2026-03-10-blogs", "- 2026-03-10-blog")], ["error source-file"]),
        ([(BRIEF, "- 2026-03-10-blogs", "- 2026-03-10-rss-*")], []),
        ([(BRIEF, "- 2026-03-10-blogs", "- inbox/ben/2026-03-10 研究 笔记")], []),
        ([(BRIEF, "：ben/", "：/elsewhere/kb/inbox/ben/")], []),
        ([(BRIEF, "802", "803")], ["error card"]),
        ([(BRIEF, "802", "700")], ["error card"]),
        ([(BRIEF, "| 801 |", "| 0801 |")], []),
        ([(BRIEF, "paper_card 801", "paper_card 0")], ["error id-field", "error card"]),
        ([(BRIEF, "Slack | llm-infra", "Slack | agent")], ["error card"]),
        ([(BRIEF, "# serving", "# cooking"), (LIVING, "- Harbor", FERN)], ["error doc-status"]),
    ],
)
def test_against_the_knowledge_base(tmp_path, edits, expected):
    files = dict(FILES)
    for path, old, new in edits:
        assert old in files.get(path, "")
        files[path] = files.get(path, "").replace(old, new)
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    findings = check_brief(files[BRIEF], BRIEF, KnowledgeBase.open(str(tmp_path)))
    assert [f"{each.severity} {each.rule}" for each in findings] == expected


def test_a_topic_without_a_doc_is_said_to_be_unchecked(sample):
    findings = check_brief(OWN["english"], "b.md", KnowledgeBase.open(str(sample)))
    assert "no living doc for serving" in findings[0].message


def test_a_paper_list_has_its_sections_by_name(tmp_path):
    (tmp_path / "README.md").write_text(
        "# Papers\n\n## Speculation (SD) + More\n\n- A\n\n## Engines\n\n- B\n"
    )
    text = (
        OWN["english"]
        .replace("§1.(5) Speculation", "Speculation (SD) + More")
        .replace("§1.(1) ", "")
        .replace("§1.(4) ", "")
    )
    kb = KnowledgeBase.open(doc=str(tmp_path / "README.md"))
    findings = check_brief(text, "b.md", kb, off=["source-file"])
    assert [(each.severity, each.message) for each in findings] == [
        ("error", 'README.md has no section "Deployment"')
    ]


@pytest.mark.parametrize("written", ["§1.(99)", "§1. (99)", "§ 1 (99)", "§１．（９９）"])
def test_a_missing_section_is_found_however_it_is_spaced(tmp_path, written):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    brief = OWN["standard"].replace("§1.(4)", written)
    found = check_brief(brief, BRIEF, KnowledgeBase.open(str(tmp_path)))
    assert [each.message for each in found] == [f"{LIVING} has no section §1.(99)"]
