import pytest

from tests.team import DOC, WARM, item

SOUND = (
    DOC.replace("05:00\n", "05:00\n\narXiv/CVE/DOI/URL 3/0/0/0\n")
    + "\n## §6 References\n\narXiv:2601.90001 · arXiv:2601.90002 · arXiv:2601.90003\n"
    + "\n## Changelog\n\n- v1.9 (2026-03-10): ColdRack added, §1.(7) dissolved\n"
)
FAIR = "- **FairTurn** (arXiv:2601.90003): batches by deadline\n"


def findings(team, text=None):
    if text:
        team.doc.write_text(text)
    result = team.run("check", team.doc, "--json")
    assert result.status == any(finding["severity"] == "error" for finding in result.json)
    return [(finding["rule"], finding["severity"], finding["lines"]) for finding in result.json]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (FAIR, FAIR, []),
        (FAIR, FAIR * 2, [("entered-twice", "error", [16, 17])]),
        (FAIR, FAIR + "- **PageKeeper**: again\n", [("entered-twice", "warning", [11, 17])]),
        (FAIR, FAIR + "- Other (arXiv:2601.90001)\n", [("entered-twice", "warning", [11, 17])]),
        (FAIR, FAIR + "- [Code](https://a.example/1)\n" * 2, [("doc-counter", "warning", [5])]),
        ("3/0/0/0", "4/0/0/0", [("doc-counter", "warning", [5])]),
        ("3/0/0/0", "4/0/0/0 <!-- e1tui: off doc-counter -->", []),
        (" · arXiv:2601.90003", "", [("doc-id-list", "warning", [16])]),
        (FAIR, "\n", [("doc-id-list", "warning", [28])]),
        ("by deadline", "see §1.(1), §1.(2)(v), D7, O2 and T5", []),
        ("by deadline", "see §1.(9) of other.md", []),
        ("by deadline", "see §1.(9)", [("doc-reference", "warning", [16])]),
        ("by deadline", "see D8", [("doc-reference", "warning", [16])]),
        ("live?", "live? 截止 3-09", [("overdue", "warning", [24])]),
        ("live?", "live? 截止 3-10", []),
        ("(2026-03-10)", "(2026-01-10)", [("provisional", "warning", [12])]),
    ],
)
def test_each_fault_is_found_at_its_line(team, old, new, expected):
    assert findings(team, SOUND.replace(old, new)) == expected


def test_a_provisional_entry_gains_a_second_author(team):
    cold = item("ColdRack", "arXiv:2601.90002")
    team.note("ana", cold)
    team.next_day()
    team.note("ana", cold)
    assert findings(team, SOUND) == []
    team.note("bo", cold)
    assert findings(team) == [("provisional", "warning", [12])]


def test_what_apply_leaves_is_sound_until_it_ages(team):
    team.doc.write_text(SOUND.replace(", provisional", ""))
    team.note("ana", WARM)
    team.note("bo", WARM)
    team.json("decide", "2603.90011", "adjacent", "--section", "§1.(1)")
    team.ship()
    assert findings(team) == []
    team.date = "2026-05-01"
    assert findings(team) == [("provisional", "warning", [13])]


def test_a_list_outside_any_knowledge_base_is_a_doc(e1tui, tmp_path):
    (tmp_path / "README.md").write_text("# Papers\n\n" + FAIR * 2)
    result = e1tui("check", tmp_path / "README.md")
    assert result.status == 1
    assert result.out.endswith(":3: error entered-twice: FairTurn is entered twice [also 4]\n")


def test_a_file_named_as_a_brief_is_never_a_doc(e1tui, tmp_path):
    (brief := tmp_path / "2026-03-10-serving-e1prep.md").write_text("# Papers\n\n" + FAIR)
    assert "is not an E1 brief" in e1tui("check", brief).err
