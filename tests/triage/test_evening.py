import datetime as dt

import pytest

from e1tui.errors import Failure
from e1tui.triage.date_and_curator import tonight
from tests.team import POST, SLOT, WARM, item

W, S = "2603.90011", "2603.90012"


@pytest.fixture
def note(team):
    return team.note("jay", WARM, SLOT, POST)


def titles(evening):
    return [increment.title.split(":")[0] for increment in evening.increments]


@pytest.mark.parametrize(("hour", "day"), [(4, 9), (5, 10), (23, 10)])
def test_the_evening_lasts_until_five(hour, day):
    assert tonight(dt.datetime(2026, 3, 10, hour, 59)) == dt.date(2026, 3, day)


def test_undo_and_redo_survive_a_restart(team, note):
    team.evening().decide([W], "accept")
    team.evening().decide([W], "skip")
    assert team.evening().undo() == (f"Undone: skipped {WARM[0]}", W)
    assert team.queue()[W]["verdict"] == "accept"
    team.evening().redo()
    assert team.queue()[W]["verdict"] == "skip"


def test_a_new_action_ends_redo(team, note):
    evening = team.evening()
    evening.decide([W], "accept")
    evening.undo()
    evening.decide([S], "skip")
    with pytest.raises(Failure, match="nothing to redo"):
        evening.redo()


def test_undo_takes_back_only_ones_own(team, note):
    tom, ann = team.evening(), team.evening("ann")
    tom.decide([W], "accept")
    ann.decide([S], "accept")
    tom.undo()
    assert titles(tom) == ["SlotWise"]
    with pytest.raises(Failure, match="tom has nothing to undo"):
        tom.undo()


def test_many_skips_are_one_step(team, note):
    assert len(team.json("decide", "--rest", "skip")) == 3
    team.json("undo")
    assert team.evening().tally.left == 3


@pytest.mark.parametrize("fate", ["renamed", "deleted", "reordered", "retitled"])
def test_a_decision_outlives_its_note(team, note, fate):
    key = team.json("decide", POST[0], "accept")["key"]
    if fate == "renamed":
        note.rename(note.with_name(note.name.replace("notes", "other")))
    elif fate == "deleted":
        note.unlink()
    elif fate == "reordered":
        team.note("jay", POST, SLOT, WARM)
    else:
        team.note("jay", WARM, SLOT, ("Emptying a pool", POST[1]))
    [row] = [row for row in team.queue().values() if "https://example.org/draining" in row["urls"]]
    assert (row["key"], row["verdict"], len(row["sources"])) == (key, "accept", 1)
    assert "It keeps the cache warm." in team.brief()


def test_a_decided_candidate_gains_an_id_that_turns_up(team, note):
    key = team.json("decide", POST[0], "accept")["key"]
    team.note("ann", item(POST[0], "arXiv:2603.90020"), SLOT)
    queue = team.queue()
    assert (queue[key]["ids"], len(queue)) == (["2603.90020"], 3)


def test_arriving_notes_move_no_row(team, note):
    evening = team.evening()
    before = [row.key for row in evening.rows]
    team.note("ann", item("PageKeeper Two: Cache Pages on Disk", "arXiv:2603.90030"), POST)
    assert evening.refresh()
    assert [row.key for row in evening.rows] == [*before, "2603.90030"]
    assert not evening.refresh()


def test_since_is_remembered_once_there_is_a_decision(team):
    team.date = "2026-03-01"
    team.note("jay", WARM, SLOT)
    team.date = "2026-03-10"
    assert len(team.queue("--since", "2026-03-01")) == 2
    assert "The latest day with notes is 2026-03-01" in team.run("candidates").err
    team.json("decide", W, "skip", "--since", "2026-03-01")
    assert len(team.queue()) == 2


def test_increments_can_be_reordered(team, note):
    evening = team.evening()
    evening.decide([W, S], "accept")
    evening.move(S, 1)
    assert titles(team.evening()) == ["SlotWise", "WarmPool"]
    with pytest.raises(Failure, match="no place 3"):
        evening.move(S, 3)


def test_a_bundle_is_one_increment_with_an_entry_for_each(team, note):
    team.json("bundle", W, S)
    assert team.json("decide", S, "accept", "--section", "§1.(2)")["ids"] == [W, S]
    assert len(team.queue()) == 2
    team.ship()
    assert team.status_of(W) == team.status_of(S) == ("anchored", "§1.(2) Scheduling")


def test_a_split_bundle_keeps_its_verdict_and_can_be_undone(team, note):
    evening = team.evening()
    evening.decide([evening.bundle([W, S]).key], "accept")
    assert [row.key for row in evening.split(W)] == [W, S]
    assert titles(evening) == ["WarmPool", "SlotWise"]
    evening.undo()
    assert titles(evening) == ["WarmPool + SlotWise"]
    evening.undo()
    evening.undo()
    assert len(evening.rows) == 3


def test_a_wrong_merge_stays_split(team, note):
    team.note("ann", item("A survey of queue disciplines", "https://example.org/draining"), SLOT)
    parts = team.json("split", "https://example.org/draining")
    queue = team.queue()
    assert {queue[part["key"]]["title"] for part in parts} == {
        POST[0],
        "A survey of queue disciplines",
    }
    assert [len(queue[part["key"]]["sources"]) for part in parts] == [1, 1]
    assert "fits 2 candidates" in team.fails("decide", "https://example.org/draining", "skip")


def test_duplicates_merge_into_one_entry_but_two_papers_do_not(team, note):
    team.note("ann", item("Draining a cache pool: notes", "https://mirror.example.org/d"), SLOT)
    row = team.json("bundle", "--merge", POST[0], "https://mirror.example.org/d")
    assert (len(row["sources"]), len(team.queue())) == (2, 3)
    team.json("decide", row["key"], "accept")
    team.ship()
    assert team.doc.read_text().lower().count("a cache pool") == 1
    assert "different papers" in team.fails("bundle", "--merge", W, S)


@pytest.mark.parametrize(
    ("words", "title", "ids"),
    [
        (["arXiv:2603.90040v2"], "arXiv:2603.90040", ["2603.90040"]),
        (["2603.90040", "--title", "By Hand"], "By Hand", ["2603.90040"]),
        (["By Hand", "arXiv:2603.90040"], "By Hand", ["2603.90040"]),
        (["A talk about [MASK] caches"], "A talk about [MASK] caches", []),
    ],
)
def test_adding_by_hand(team, note, words, title, ids):
    key = team.json("add", *words)["key"]
    assert (team.queue()[key]["title"], team.queue()[key]["ids"]) == (title, ids)
    assert team.json("add", *words)["key"] == key
    assert len(team.queue()) == 4


def test_a_hint_ends_as_a_flag_or_is_dismissed_for_good(sample, e1tui):
    def run(*words, date="2026-09-16"):
        return e1tui(*words, "--kb", sample, "--topic", "inference", "--date", date, "--json").json

    flagged = run("hint", "2609.15504", "flag")
    assert (flagged["hints"], len(flagged["flags"])) == ([], 1)
    assert run("hint", "2609.03430", "dismiss")["hints"] == []
    assert run("show", "2609.03430", date="2026-09-17")["hints"] == []
    run("undo")
    assert [hint["kind"] for hint in run("show", "2609.03430")["hints"]] == ["no-card"]


def test_an_old_card_shows_up_a_mistyped_id(team, note):
    card = f"Title: {WARM[0]}\nAdded: 2026-01-05 10:00\n"
    team.write("organized/paper_cards/7-2603-90071.md", card)
    [hint] = team.queue()[W]["hints"]
    assert (hint["kind"], "2603.90071" in hint["text"]) == ("id-typo", True)


def test_a_retitled_item_without_a_link_is_still_the_one_decided(team):
    team.note("jay", WARM, item("Gamma: tiny router", point="It routes."))
    key = team.json("decide", "Gamma", "accept")["key"]
    team.note("jay", WARM, item("Gamma: a tiny router", point="It routes well."))
    assert set(team.queue()) == {W, key}


def test_a_members_id_flags_that_member(team, note):
    team.json("bundle", W, S)
    team.json("flag", S, "--text", "No trace")
    assert [len(part["flags"]) for part in team.json("split", W)] == [0, 1]


def test_the_next_verdict_ends_provisional(team, note):
    assert team.json("decide", W, "accept", "--provisional")["provisional"]
    assert not team.json("decide", W, "accept")["provisional"]


def test_typed_text_survives_an_ascii_locale(team, note):
    escaped = "疑点".encode().decode("ascii", "surrogateescape")
    assert team.json("flag", "--text", escaped)["text"] == "疑点"


def test_one_source_of_a_wrong_merge_is_split_off(team):
    for author in ("ann", "bob", "jay"):
        team.note(author, WARM)
    team.json("decide", W, "skip")
    assert "source 4 cannot be split off" in team.fails("split", W, "--source", "4")
    parts = team.json("split", W, "--source", "2")
    assert [([s["author"] for s in part["sources"]], part["verdict"]) for part in parts] == [
        (["ann", "jay"], "skip"),
        (["bob"], None),
    ]


def test_an_item_with_two_ids_splits_into_both_and_each_keeps_the_verdict(team):
    team.note("jay", item("Two papers on caches", f"arXiv:{W} + arXiv:{S}"))
    team.json("decide", W, "mention")
    assert {part["key"]: part["verdict"] for part in team.json("split", W)} == dict.fromkeys(
        (W, S), "mention"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [(f"arXiv:{W}", f"arXiv:{S}"), ("https://a.example/post-1", "https://a.example/post-12")],
)
def test_another_work_in_the_place_of_one_decided_has_no_verdict(team, old, new):
    team.note("jay", item("Technical Report", old))
    key = team.json("decide", old, "skip")["key"]
    team.note("jay", item("Technical Report", new))
    assert [row["verdict"] for row in team.queue().values() if row["key"] != key] == [None]
    team.next_day()
    assert [row["memory"] for row in team.queue("--all").values()] == [None]


def test_status_names_tonights_patch_until_it_is_applied(team, note):
    team.json("decide", W, "accept")
    patch = team.json("export")["patch"]
    assert team.json("status")[0]["unapplied"] == [{"date": team.date, "path": patch}]
    team.json("apply")
    assert team.json("status")[0]["unapplied"] == []


def test_a_flag_stays_on_an_item_that_gains_its_id(team):
    team.note("jay", item(WARM[0]))
    team.json("flag", WARM[0], "--text", "No source")
    team.note("jay", WARM)
    [row] = team.queue().values()
    assert (row["ids"], len(row["flags"])) == ([W], 1)


def test_an_exported_flag_does_not_come_back_as_a_doubt_of_a_source(team):
    team.note("jay", WARM, SLOT)
    team.json("decide", "2603.90012", "accept")
    team.json("flag", "2603.90011", "--text", "arXiv:2603.90011 has no code")
    team.json("export")
    assert team.json("show", "2603.90011")["doubts"] == []
