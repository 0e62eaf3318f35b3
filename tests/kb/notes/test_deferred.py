"""Points and doubts are worked out only when they are read, also after the index has kept them."""

import pickle
from dataclasses import replace

import pytest

from e1tui.kb.notes import points

NOTE = "".join(
    f"## {name}\n- Link: arXiv:2601.9000{number}\n- Key points: {name} keeps drafts in pages\n"
    f"- Quibbles: {name} has no baseline\n\n"
    for number, name in enumerate(["Alder", "Birch"])
)


@pytest.fixture
def worked_out(monkeypatch):
    """The first lines of the items whose quotes have been worked out."""
    lines, quotes_in = [], points._quotes_in

    def recorded(place, labels):
        lines.append(place.node.line)
        return quotes_in(place, labels)

    monkeypatch.setattr(points, "_quotes_in", recorded)
    return lines


def test_only_the_item_that_is_read_is_worked_out(read, worked_out):
    alder, birch = pickle.loads(pickle.dumps(read(NOTE))).items
    birch = replace(birch, title="Birch, retitled")
    assert (alder.opening, worked_out) == (("Alder keeps drafts in pages",), [])
    assert birch.points == ("Birch keeps drafts in pages",)
    assert birch.quotes[0].line == 8
    assert worked_out == [6]


def test_a_teams_own_words_hold_after_a_trip_through_the_index(read, tmp_path):
    assert read(NOTE).items[0].doubts == ()
    (tmp_path / "e1tui.toml").write_text('[words]\ndoubt_parts = ["quibbles"]\n')
    stored = pickle.dumps(read(NOTE))
    (tmp_path / "e1tui.toml").unlink()
    read(NOTE)
    [doubt] = pickle.loads(pickle.dumps(pickle.loads(stored))).items[0].doubts
    assert (doubt.text, doubt.line) == ("Alder has no baseline", 4)


def test_merging_ranking_and_hints_work_out_no_points(team, worked_out):
    for author in ("ann", "jay"):
        team.write(f"inbox/{author}/{team.date}-notes.md", NOTE)
    evening = team.evening()
    assert evening.row("2601.90001").candidate.authors == ("ann", "jay")
    assert worked_out == []
