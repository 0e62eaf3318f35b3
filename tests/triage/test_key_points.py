import shutil
import tomllib
from pathlib import Path

import pytest

OTHER = Path(__file__).parent / "evenings" / "retrieval"
EXPECTED = tomllib.loads((OTHER / "expected.toml").read_text())
KEY = "2603.90011"
NOTE = """\
# Reading

## 1. WarmPool: Reusing the Cache ⭐⭐⭐⭐
- Source: arXiv:2603.90011
- Progress: read up to section 3
- Key points:
  - The pool has two tiers:
    - device memory
    - a local disk
  - Hits rise from 41% to 78%.

On one node:

| Load | Before | After |
|---|---|---|
| chat | 90 ms | 40 ms |
| code | 70 ms | 55 ms |

- Limitations:
  - Only one model was tried. Action: run a second (P0)
  - No code.

## 2. SlotWise: Scheduling Batches by Slack
- Source: arXiv:2603.90012
- Key points: It orders batches by slack, for 2x the goodput.
- Limitations: No code.
"""
POINTS = [
    "The pool has two tiers:",
    "device memory",
    "a local disk",
    "Hits rise from 41% to 78%.",
    "On one node:",
    "chat: Before 90 ms · After 40 ms",
    "code: Before 70 ms · After 55 ms",
]


@pytest.fixture
def note(team):
    return team.write(f"inbox/jay/{team.date}-notes.md", NOTE)


def increment(team, key=KEY):
    evening = team.evening()
    return evening.increment(evening.row(key))


@pytest.mark.parametrize("key", EXPECTED)
def test_notes_of_other_habits_give_their_figures_and_their_doubts(e1tui, tmp_path, key):
    root = shutil.copytree(OTHER, tmp_path / "kb")
    shown = e1tui("show", key, "--kb", root, "--date", "2026-11-03", "--json").json
    points, doubts = "\n".join(shown["points"]), [doubt["text"] for doubt in shown["doubts"]]
    wanted = EXPECTED[key]
    assert [fact for fact in wanted["facts"] if fact not in points] == []
    assert [never for never in wanted["never"] if never in points] == []
    assert [[piece in text for text in doubts].count(True) for piece in wanted["doubts"]] == [
        1
    ] * len(doubts)


def test_a_list_keeps_its_lead_in_and_a_table_its_cells(team, note):
    points = increment(team).key_points
    assert [point.text for point in points] == POINTS
    assert [point.depth for point in points] == [0, 1, 1, 0, 0, 1, 1]
    assert (points[5].head, points[5].cells) == (
        ("Load", "Before", "After"),
        ("chat", "90 ms", "40 ms"),
    )


def test_another_source_adds_only_what_is_new(team, note):
    said = "- 命中率从 41% 升到 78%\n- It saves 30% of the memory.\n"
    team.write(f"inbox/ann/{team.date}-a.md", f"# n\n\n## 1. WarmPool\narXiv:{KEY}\n\n{said}")
    assert list(increment(team).points) == [*POINTS, "It saves 30% of the memory."]


def test_the_gist_is_the_best_point_that_the_section_lacks(team, note):
    team.json("decide", KEY, "accept", "--section", "§1.(1)")
    assert increment(team).gist == "Hits rise from 41% to 78%."
    team.doc.write_text(team.doc.read_text().replace("a cache on disk", "hits from 41% to 78%"))
    assert increment(team).gist == "On one node: chat Before 90 ms · After 40 ms"


def test_a_bundle_names_each_member_once_and_keeps_what_was_picked(team, note):
    team.json("pick", KEY, "--drop", "5")
    points = team.json("bundle", KEY, "2603.90012")["points"]
    slot = "SlotWise: Scheduling Batches by Slack — It orders batches by slack, for 2x the goodput."
    assert points == ["WarmPool: Reusing the Cache", *POINTS[:4], slot]


def test_points_are_dropped_taken_and_moved_with_what_they_lead(team, note):
    assert team.json("pick", KEY, "--up", "4")["points"] == [POINTS[3], *POINTS[:3], *POINTS[4:]]
    assert team.json("pick", KEY, "--drop", "2")["points"] == POINTS[3:]
    assert team.json("pick", KEY, "--drop", "3")["points"] == [*POINTS[3:5], POINTS[6]]
    assert team.json("pick", KEY, "--line", "7")["points"] == [*POINTS[3:5], POINTS[6], *POINTS[:3]]
    assert team.json("pick", KEY, "--line", "16")["points"] == [*POINTS[3:], *POINTS[:3]]
    assert [point.depth for point in increment(team).key_points] == [0, 0, 1, 1, 0, 1, 1]
    assert "no point 9; it has 7" in team.fails("pick", KEY, "--drop", "9")
    assert "no words on line 2" in team.fails("pick", KEY, "--line", "2")


def test_picks_keep_their_place_outlive_the_note_and_can_be_undone(team, note):
    team.json("pick", KEY, "--line", "10", "--as", "title")
    team.json("pick", KEY, "--line", "8", "--as", "gist")
    team.json("pick", KEY, "--drop", "1")
    note.write_text("# Reading\n\n## 1. WarmPool\n- Source: arXiv:2603.90011\n")
    shown, path = team.json("show", KEY), f"inbox/jay/{note.name}"
    assert (shown["title"], shown["gist"], shown["points"]) == (POINTS[3], POINTS[1], POINTS[3:])
    assert {"text": POINTS[1], "path": path, "line": 8} in shown["picks"]
    assert increment(team).key_points[-1].cells == ("code", "70 ms", "55 ms")
    team.json("undo")
    team.json("undo")
    assert [pick["line"] for pick in team.json("show", KEY)["picks"]] == [10]


def test_retyping_one_point_leaves_the_others_their_table(team, note):
    team.json("edit", KEY, *(f"--point={text}" for text in ["Mine", *POINTS[4:]]))
    assert [len(point.cells) for point in increment(team).key_points] == [0, 0, 3, 3]


def test_a_doubt_becomes_a_flag_with_the_sources_action_and_priority(team, note):
    first, second = team.queue()[KEY]["doubts"]
    assert (second["text"], second["path"], second["line"]) == (
        "No code.",
        f"inbox/jay/{note.name}",
        21,
    )
    row = team.json("doubt", KEY, "flag")
    [flag] = row["flags"]
    assert (flag["text"], flag["action"]) == ("Only one model was tried", "run a second")
    assert (flag["priority"], flag["line"], row["doubts"]) == ("P0", first["line"], [second])


def test_a_dismissed_doubt_stays_with_another_work_that_shares_its_words(team, note):
    assert len(team.json("doubt", KEY, "dismiss", "--number", "2")["doubts"]) == 1
    assert [doubt["text"] for doubt in team.queue()["2603.90012"]["doubts"]] == ["No code."]
    assert "no open doubt 2" in team.fails("doubt", KEY, "flag", "--number", "2")


def test_another_note_may_raise_the_doubt_by_name(team, note):
    text = (
        "# n\n\n## 1. Other\narXiv:2603.90099\n\n## To verify\n\n- SlotWise has one trace only.\n"
    )
    team.write(f"inbox/ann/{team.date}-a.md", text)
    queue = team.queue("--all")
    assert queue["2603.90012"]["doubts"][-1]["text"] == "SlotWise has one trace only."
    assert queue["2603.90099"]["doubts"] == []


def test_a_close_readings_writer_is_not_the_papers_author(team):
    text = f"---\nauthor: jay\narxiv: {KEY}\n---\n# WarmPool\n\nIt keeps the cache warm.\n"
    team.write(f"inbox/jay/{team.date}-read.md", text)
    assert not team.queue()[KEY]["authors"]
