import pytest

from tests.team import POST, SLOT, WARM, item

BIRDS = ("Wren", "Finch", "Robin", "Heron", "Swift", "Crane", "Stork", "Raven")


def about(subject, first, count=4):
    return [
        item(f"{BIRDS[n % 8]}{n}: {subject}", f"arXiv:2603.{91000 + n}", f"On {subject}.")
        for n in range(first, first + count)
    ]


def titles(team, fold=None):
    return [row["title"] for row in team.json("candidates") if row["fold"] == fold]


@pytest.mark.parametrize("days", [0, 1, 5])
@pytest.mark.parametrize("verdict", ["accept", "skip"])
def test_verdicts_shape_the_next_opening(team, verdict, days):
    team.note("jay", *about("Solar Power Budgets", 0), *about("Tenant Privacy Audits", 10))
    keys = [f"2603.9101{n}" if verdict == "accept" else f"2603.9100{n}" for n in range(4)]
    team.json("decide", *keys, verdict)
    for _ in range(days):
        team.next_day()
    new = (*about("Solar Power Budgets", 20, 1), *about("Tenant Privacy Audits", 21, 1))
    team.note("jay", *new, name="later")
    order = list(team.queue())
    assert order.index("2603.91021") < order.index("2603.91020")


def test_no_verdict_moves_a_row_of_an_open_evening(team):
    team.note("jay", *about("Solar Power Budgets", 0), *about("Tenant Privacy Audits", 10))
    evening = team.evening()
    before = [row.key for row in evening.rows]
    evening.decide(before[-3:], "accept")
    team.note("tom", WARM)
    evening.refresh()
    assert [row.key for row in evening.rows] == [*before, "2603.90011"]


@pytest.mark.parametrize("days", [0, 1])
def test_a_chosen_section_teaches_the_suggestions(team, days):
    team.note("jay", *about("Solar Power Budgets", 0, 2))
    first = team.queue()["2603.91001"]["sections"]
    team.json("decide", "2603.91000", "accept", "--section", first[1]["heading"])
    for _ in range(days):
        team.next_day()
    assert team.queue()["2603.91001"]["sections"][0] == first[1]


def test_taking_a_suggestion_does_not_reorder_the_rows_own(team):
    team.note("jay", WARM)
    first = team.queue()["2603.90011"]["sections"]
    row = team.json("decide", "2603.90011", "accept", "--section", first[1]["heading"])
    assert row["sections"] == first


def test_a_long_doc_is_learnt_after_opening_and_only_once(team, monkeypatch):
    team.doc.write_text("# serving\n## Caching\n" + "".join(f"- Pool {n}\n" for n in range(400)))
    team.note("jay", WARM)
    evening = team.evening(defer_hints=True)
    assert not evening.scan.suggester.is_ready
    evening.decide(["2603.90011"], "accept")
    assert evening.increments[0].section.heading == "Caching"
    monkeypatch.delattr("e1tui.triage.ranking.training.train")
    assert team.evening(defer_hints=True).scan.suggester.is_ready


def test_last_nights_undecided_rows_fold_but_not_what_it_never_saw(team):
    team.note("jay", WARM, SLOT, POST)
    team.json("decide", POST[0], "skip")
    team.note("tom", *about("Solar Power Budgets", 0, 1), name="at-midnight")
    team.next_day()
    team.note("flyp", SLOT)
    assert titles(team, "undecided") == [WARM[0]]
    assert set(titles(team)) == {SLOT[0], "Wren0: Solar Power Budgets"}


@pytest.mark.parametrize(
    ("name", "stored", "hidden"),
    [
        ("jay/rss-blog", "jay/rss-blog", {WARM[0], POST[0]}),
        ("2026-03-10-0900-rss-blog.md", "jay/rss-blog", {WARM[0], POST[0]}),
        ("jay", "jay/*", {WARM[0], POST[0]}),
        ("https://www.example.org/other", "example.org", {POST[0]}),
        ("ample.org", "ample.org", set()),
    ],
)
def test_a_mute_folds_what_comes_from_nowhere_else(team, name, stored, hidden):
    team.note("jay", WARM, SLOT, POST, name="0900-rss-blog")
    team.note("tom", SLOT)
    assert team.json("mute", name) == [{"name": stored, "rows": len(hidden)}]
    assert set(titles(team, "muted")) == hidden


def test_a_mute_lasts_until_it_is_lifted_or_undone(team):
    team.note("jay", WARM, name="0900-rss")
    team.json("mute", "jay/rss")
    for _ in range(4):
        team.next_day()
    team.note("jay", SLOT, name="1130-rss")
    assert team.queue()["2603.90012"]["reasons"][0] == "muted: jay/rss"
    assert team.json("mute", "jay/rss", "--off") == []
    assert titles(team) == [SLOT[0]]
    assert team.json("undo")["message"] == "Undone: unmuted jay/rss"
    assert titles(team, "muted") == [SLOT[0]]


def test_muting_spares_the_cursors_row_and_undo_restores_the_order(team):
    team.note("jay", WARM, POST)
    team.note("tom", SLOT)
    evening = team.evening()
    before = evening.rows
    evening.mute("jay", keep="2603.90011")
    assert [row.candidate.title for row in evening.rows if row.fold] == [POST[0]]
    evening.undo()
    assert evening.rows == before


def test_what_cannot_be_muted_is_named(team):
    team.note("jay", WARM)
    assert "jay/notes" in team.fails("mute", "nobody")
    assert "not muted" in team.fails("mute", "example.org", "--off")


def test_no_row_is_like_earlier_skips_before_anything_was_skipped(team):
    team.note("jay", *about("Solar Power Budgets", 0, 8), *about("Tenant Privacy Audits", 10, 8))
    team.json("decide", *(f"2603.9100{n}" for n in range(6)), "accept")
    queue = team.queue()
    assert "like earlier accepts" in queue["2603.91007"]["reasons"]
    assert not any("like earlier skips" in row["reasons"] for row in queue.values())
