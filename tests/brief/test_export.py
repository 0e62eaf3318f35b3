import json
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import jsonschema
import pytest

from tests.team import DOC, POST, SLOT, WARM, item

W, S = "2603.90011", "2603.90012"
SCHEMA = Path(__file__).parents[2] / "docs" / "brief.schema.json"


@pytest.fixture(autouse=True)
def _accepted(team):
    team.note("jay", WARM, SLOT, POST, item("ColdRack: Caches on Disk", "arXiv:2601.90002"))
    team.json("decide", W, "accept", "--section", "§1.(1)")


def test_the_verdict_table(team):
    team.json("decide", S, "adjacent", "--section", "§1.(2)")
    team.json("decide", "2601.90002", "accept", "--section", "§1.(2)")
    team.json("decide", POST[0], "mention")
    written = team.json("export")
    assert written == {
        "brief": "inbox/tom/2026-03-10-serving-e1prep.md",
        "patch": "inbox/tom/2026-03-10-serving-e1prep.patch",
    }
    assert team.doc.read_text() == DOC
    subprocess.run(["git", "apply", written["patch"]], cwd=team.root, check=True)
    assert team.status_of(W) == ("anchored", "§1.(1) Caching")
    assert team.status_of(S) == ("provisional", "§1.(2) Scheduling")
    assert team.status_of("2601.90002") == ("anchored", "§1.(1) Caching")
    assert team.status_of(POST[0]) == ("absent", None)


def test_after_apply_there_is_nothing_to_add_and_the_brief_is_the_same(team):
    team.json("decide", POST[0], "accept", "--section", "§1.(1)")
    team.json("decide", "2601.90002", "accept")
    before = team.brief()
    team.json("apply")
    assert team.json("export")["patch"] is None
    assert team.brief() == before
    assert team.json("apply")["patch"] is None


@pytest.mark.parametrize("change", ["doc", "decisions", "undo"])
def test_apply_refuses_after_a_change_until_the_next_export(team, change):
    team.json("decide", S, "skip")
    team.json("export")
    if change == "doc":
        team.doc.write_text(DOC.replace("## §1 Methods", "Moved down.\n\n## §1 Methods"))
    else:
        team.json(*(["undo"] if change == "undo" else ["decide", S, "mention"]))
    before = team.doc.read_text()
    assert "Export again" in team.fails("apply")
    assert team.doc.read_text() == before
    team.ship()
    assert team.status_of(W) == ("anchored", "§1.(1) Caching")


def test_apply_needs_an_export(team):
    assert "e1tui export" in team.fails("apply")


def test_undo_after_apply_says_that_the_doc_keeps_the_entry(team):
    team.ship()
    assert "the doc keeps the entry" in team.json("undo")["message"]


def test_a_lost_section_is_named(team):
    team.doc.write_text("# serving\n\n## Elsewhere\n\n- Something\n")
    assert "no longer has the section '§1.(1) Caching'" in team.fails("export")


def test_a_hand_edited_brief_is_overwritten_only_by_force(team):
    path = team.root / team.json("export")["brief"]
    path.write_text("mine")
    assert "--force" in team.fails("export")
    assert path.read_text() == "mine"
    assert "WarmPool" in team.brief("--force")


def test_a_withdrawn_patch_does_not_stay_behind(team):
    patch = team.root / team.json("export")["patch"]
    team.json("undo")
    assert team.json("export")["patch"] is None
    assert not patch.exists()


def test_flags_travel_with_the_entry_or_hold_it_back(team):
    team.json("decide", S, "accept")
    team.json("flag", W, "--text", "One device only")
    team.json("flag", S, "--text", "No trace", "--block", "--priority", "P0")
    assert "held out of the patch by To verify ①" in team.brief()
    team.json("apply")
    assert "⚠️ One device only" in team.doc.read_text()
    assert "SlotWise" not in team.doc.read_text()


def test_a_flag_is_filed_once_under_the_next_number(team):
    team.json("flag", W, "--text", "One device only", "--ledger", "dispute")
    team.json("flag", "--text", "Who pays for it?", "--ledger", "question")
    team.ship()
    assert [flag["filed"] for flag in team.json("flag", "--list")] == ["D8", "O4"]
    team.next_day()
    team.json("flag", "--edit", "F1", "--text", "Reworded")
    team.ship()
    assert "D9" not in team.doc.read_text()


def test_the_brief_names_what_could_not_be_read_or_gave_nothing(team):
    team.write("inbox/ann/2026-03-10-broken.md", "").write_bytes(b"\x00\xff\xfe\x00\x01" * 9)
    team.note("bob", SLOT, POST)
    brief = team.brief()
    assert "`inbox/ann/2026-03-10-broken.md`: not text" in brief
    assert "bob\n\n- 1 note not reviewed to the end\n" in brief
    assert "**Credibility**: not rated\n" in brief
    assert "Window: " not in brief


def test_the_window_runs_from_the_docs_version(team):
    team.note("ann", SLOT, POST, name="2220-late")
    assert "2026-03-10 05:00 → 2026-03-10 22:20 (17h20min" in team.brief()


def test_the_language_follows_the_doc_unless_it_is_set(team):
    assert "Status summary" in team.brief()
    team.write("e1tui.toml", 'language = "zh"')
    assert "状态摘要" in team.brief()


def test_the_relay_template(team):
    team.json("decide", S, "adjacent", "--section", "§1.(2)")
    team.json("remark", "Thin on traces.")
    brief = team.brief("--template", "relay")
    high, low = brief.split("🔴 High")[1].split("🟢 Low")
    assert "add WarmPool" in high
    assert "add SlotWise" in low
    assert "| 🟡 adjacent |" in brief
    assert "Thin on traces." in brief.split("Self-assessment")[1]


@pytest.mark.parametrize(
    ("template", "result"),
    [
        (
            "{% for i in increments %}{{ i.number | circled }} {{ i.name }}{% endfor %}",
            "① WarmPool",
        ),
        ("{% for %}", "template own.j2, line 1"),
        ("{{ incremens }}", "'incremens' is undefined"),
        ("\n{% for x in increments %}\n{{ x.titel }}{% endfor %}", "line 3: there is no field 'ti"),
        ('{{ "\\ud800" }}', "U+D800, which is no character"),
    ],
)
def test_a_teams_own_template(team, template, result):
    team.write("own.j2", template)
    team.write("e1tui.toml", '[brief]\ntemplate = "own.j2"')
    assert result in (team.brief() if "①" in result else team.fails("export"))


def test_text_stays_text_on_the_page(team):
    nasty = "<script>x</script> [a](javascript:x) ![b](//example.org/b) `c` | *d* &amp;"
    team.json("edit", W, "--title", nasty, "--point", nasty, "--relation", nasty)
    team.json("flag", W, "--text", nasty)
    team.json("remark", f"# {nasty}")
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda *tag: tags.append(tag), texts.append
    parser.feed(team.brief("--format", "html"))
    assert not {name for name, _ in tags} & {"script", "img", "em", "link"}
    targets = {dict(attributes)["href"] for name, attributes in tags if name == "a"}
    assert all(target.startswith(("#", "https://arxiv.org/abs/")) for target in targets)
    assert "".join(texts).count(nasty.replace("`", "")) >= 6  # code is shown as code


def test_json_keeps_to_the_published_schema(team):
    schema = json.loads(SCHEMA.read_text())
    assert team.json("export", "--schema") == schema
    team.json("flag", W, "--text", "A doubt")
    brief = json.loads(team.brief("--format", "json"))
    jsonschema.validate(brief, schema)
    assert brief["increments"][0]["works"][0]["id"] == f"arXiv:{W}"
