from e1tui.kb.notes import points
from tests.team import item


def test_new_candidates_are_merged_and_ranked_without_working_out_their_points(team, monkeypatch):
    papers = [item(f"Wren{n}: a Cache", f"2603.8{n:04}", "It is warm") for n in range(120)]
    team.note("jay", *papers)
    team.note("bob", *papers[:10])
    worked_out, quotes_in = [], points._quotes_in

    def recorded(place, labels):
        worked_out.append(place)
        return quotes_in(place, labels)

    monkeypatch.setattr(points, "_quotes_in", recorded)
    evening = team.evening(defer_hints=True)
    assert (len(evening.rows), len(worked_out)) == (120, 0)
    assert evening.increment(evening.row("2603.80099")).points == ("It is warm",)
    assert len(worked_out) == 1
