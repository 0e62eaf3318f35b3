"""The brief stays true when the doc, the notes or the patch change under it."""

import re
import subprocess

import pytest

from tests.team import DOC, SLOT, WARM, item

W, S = "2603.90011", "2603.90012"


@pytest.fixture(autouse=True)
def note(team):
    return team.note("jay", WARM, SLOT, item("ColdRack: Caches on Disk", "arXiv:2601.90002"))


def errors(team):
    found = team.run("check", team.root / team.json("export")["brief"], "--json").json
    return [finding["message"] for finding in found if finding["severity"] == "error"]


def test_a_promotion_names_its_neighbours_but_not_itself(team):
    team.json("decide", "2601.90002", "accept")
    assert (
        "v1.9 already has PageKeeper (arXiv:2601.90001). "
        "This promotes ColdRack from provisional: It keeps the cache warm.\n" in team.brief()
    )


def test_what_someone_else_anchored_meanwhile_is_not_new(team):
    team.json("decide", W, "skip")
    team.json("export")
    team.doc.write_text(DOC.replace("- **FairTurn", f"- WarmPool (arXiv:{W})\n- **FairTurn"))
    team.json("decide", W, "accept")
    assert "NET-new" not in team.brief()


def test_a_blocking_flag_cannot_hold_what_is_in_the_doc(team):
    team.json("decide", W, "accept")
    team.ship()
    team.json("flag", W, "--text", "Wrong", "--block")
    assert "held out" not in team.brief()


def test_sections_of_one_name_are_told_apart(team):
    team.doc.write_text(
        "# s\n\n## Caching\n\n### Papers\n\n- A\n\n## Queues\n\n### Papers\n\n- B\n"
    )
    team.json("decide", W, "accept", "--section", "L5")
    team.json("decide", S, "accept", "--section", "L11")
    assert "1. **Caching › Papers**\n   - add WarmPool" in team.brief()
    assert "2. **Queues › Papers**\n   - add SlotWise" in team.brief()
    assert errors(team) == []


def test_a_deleted_note_is_said_to_be_gone(team, note):
    team.json("decide", W, "accept")
    note.unlink()
    assert "(since removed)" in team.brief()
    assert errors(team) == []


def test_a_hand_edited_patch_is_neither_ignored_nor_overwritten(team):
    team.json("decide", W, "accept")
    patch = team.root / team.json("export")["patch"]
    patch.write_text(patch.read_text().replace("WarmPool", "Warm Pool"))
    assert "edited by hand" in team.fails("apply")
    assert "--force" in team.fails("export")


def test_a_flag_filed_by_git_apply_is_not_filed_again(team):
    team.json("flag", W, "--text", "One device only", "--ledger", "dispute")
    subprocess.run(["git", "apply", team.json("export")["patch"]], cwd=team.root, check=True)
    team.next_day()
    assert team.json("flag", "--edit", "F1", "--text", "Reworded")["filed"] == "D8"
    assert team.json("export")["patch"] is None


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("template", ["standard", "relay"])
def test_no_list_has_a_gap(team, language, template):
    team.write("e1tui.toml", f'language = "{language}"')
    team.json("decide", W, S, "accept")
    team.json("flag", W, "--text", "A doubt")
    assert not re.search(r"(?m)^ *- .*\n\n+ *- ", team.brief("--template", template))
