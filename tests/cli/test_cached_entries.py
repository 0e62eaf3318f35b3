"""`candidates --json` keeps the entries that it has drafted."""

from tests.team import item

DOC = """\
# serving

## Caching

PageKeeper (arXiv:2601.90001) + ColdRack (arXiv:2601.90002) + HotRack (arXiv:2601.90004).

## Scheduling

FairTurn (arXiv:2601.90003) + LateTurn (arXiv:2601.90005) + NextTurn (arXiv:2601.90006).
"""


def test_an_undecided_rows_entry_follows_the_section_that_a_verdict_taught(team):
    team.doc.write_text(DOC)
    titles = [f"Zebra{letter}: Striped Herd Migration" for letter in "ABCD"]
    team.note("jay", *(item(t, f"arXiv:2603.9{n}{n}0{n}") for n, t in enumerate(titles, 1)))
    *others, last = sorted(team.queue("--all"))
    first, second = (each["heading"] for each in team.queue("--all")[last]["sections"])
    team.json("decide", *others, "accept", "--section", second)
    row = team.queue("--all")[last]
    assert row["sections"][0]["heading"] == second != first
    assert row["chain"] == {"Caching": "PageKeeper", "Scheduling": "FairTurn"}[second]
