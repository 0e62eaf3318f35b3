import re
import sys
from pathlib import Path

import pytest

from e1tui.app.editor import from_text, to_text
from e1tui.triage.increments.fields import texts_of
from tests.team import SLOT, WARM

W = "2603.90011"


@pytest.fixture(autouse=True)
def _note(team):
    team.note("jay", WARM, SLOT)
    team.json("decide", W, "accept", "--section", "§1.(1)")


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """An editor that makes the next of the given replacements each time it is opened."""

    def script(*replacements):
        path = tmp_path / "editor.py"
        path.write_text(
            "import pathlib, sys\n"
            "file, count = pathlib.Path(sys.argv[1]), pathlib.Path(__file__ + '.count')\n"
            "count.open('a').write('x')\n"
            f"for old, new in {replacements!r}[count.stat().st_size - 1 :][:1]:\n"
            "    file.write_text(file.read_text().replace(old, new))\n"
        )
        monkeypatch.setenv("EDITOR", f"{sys.executable} {path}")
        monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    return script


def test_every_field_reaches_the_brief_and_reads_back(team):
    team.json(
        *("edit", W, "--title", "Warm: a | b", "--kind", "方法学级", "--importance", "⭐⭐"),
        *("--credibility", "4", "--reason", "two traces", "--relation", "Beside PageKeeper"),
        *("--point", "# one: 1", "--point", "two", "--also", "§1.(2) (adjacent)"),
    )
    brief = team.brief()
    assert "Warm: a \\| b (NET-new · method · ⭐⭐)" in brief
    assert "  - \\# one: 1\n  - two\n" in brief
    assert "§1.(1) Caching + §1.(2) Scheduling (adjacent)" in brief
    assert "★★★★ (two traces)" in brief
    evening = team.evening()
    values = texts_of(evening.increment(evening.row(W)), evening.doc)
    assert from_text(to_text(values)) == values


def test_an_empty_value_gives_the_field_back_to_the_sources(team):
    team.json("edit", W, "--title", "Other")
    assert team.json("edit", W, "--title", "")["title"] == WARM[0]


def test_an_edit_that_does_not_parse_is_reopened(team, editor):
    editor(("importance:", "importance: many\nTitle"), ("many\nTitle", "5"))
    team.json("edit", W)
    assert "⭐⭐⭐⭐⭐" in team.brief()


def test_an_edit_that_is_given_up_is_kept(team, editor):
    editor(("kind:", "kind: my long thought"))
    message = team.fails("edit", W)
    assert "my long thought" in Path(re.search(r"kept in (\S+)", message)[1]).read_text()


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--kind", "big", "event, method or engineering"),
        ("--credibility", "6", "from 1 to 5"),
        ("--provisional", "maybe", "neither yes nor no"),
        ("--section", "§9", "§9"),
        ("--section", "", "needs a section"),
    ],
)
def test_a_wrong_value_is_named(team, option, value, cause):
    assert cause in team.fails("edit", W, option, value)
