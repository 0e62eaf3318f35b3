"""A draft through an evening: what goes first, what is stored, and what is sent."""

import shutil
from pathlib import Path

import pytest

from e1tui.index.stamps import cache_folder
from tests.drafts.conftest import NOTE, W
from tests.drafts.mock import MockServer, completion

S = "2603.90012"


def gist(text, line=4):
    return {"text": text, "lines": [line]}


def test_accepting_stores_the_draft_and_a_late_answer_changes_nothing(noted, answer):
    answer(gist=gist("shares pages"), section="§1.(2) Scheduling")
    noted.json("decide", W, S, "accept")
    answer(gist=gist("something else"))
    answer(S, gist=gist("a late gist", 3))
    assert [noted.json("show", key)["drafted"] for key in (W, S)] == [["gist", "section"], []]
    shutil.rmtree(cache_folder())
    brief = noted.brief()
    assert "This adds: shares pages" in brief
    assert "tiny-1 (increment ①)" in brief
    noted.json("apply")
    assert noted.status_of(W) == ("anchored", "§1.(2) Scheduling")
    assert noted.run("check", noted.root / noted.json("export")["brief"]).status == 0


def test_an_increment_that_waits_from_an_earlier_evening_takes_no_draft(noted, answer):
    noted.json("decide", W, "accept")
    noted.next_day()
    answer(words=gist("unreviewed words"))
    noted.json("apply", "--all")
    assert W in noted.doc.read_text()
    assert "unreviewed" not in noted.doc.read_text()


def test_what_the_curator_set_goes_first(noted, answer):
    noted.json("edit", W, "--gist", "mine", "--point", "my point", "--kind", "event")
    point = {"line": 4, "text": "WarmPool keeps pages between requests"}
    answer(gist=gist("shares pages"), points=[point], kind="method")
    shown = noted.json("show", W)
    assert (shown["gist"], shown["points"], shown["drafted"]) == ("mine", ["my point"], [])


def test_the_plain_reading_can_be_chosen_and_undone(noted, answer):
    assert "has no draft" in noted.fails("edit", W, "--draft", "yes")
    answer(gist=gist("shares pages"))
    assert noted.json("edit", W, "--draft", "no")["drafted"] == []
    noted.json("decide", W, "accept")
    assert "tiny-1" not in noted.brief()
    assert noted.json("edit", W, "--draft", "yes")["drafted"] == ["gist"]
    noted.json("undo")
    assert noted.json("show", W)["drafted"] == []


def test_a_draft_goes_when_its_source_changes(noted, answer):
    answer(gist=gist("cuts latency by 45%"))
    assert noted.queue()[W]["drafted"] == ["gist"]
    noted.write(f"inbox/jay/{noted.date}-notes.md", NOTE.replace("45%", "4.5%"))
    assert noted.queue()[W]["drafted"] == []


def test_a_bundle_keeps_and_takes_its_members_drafts(noted, answer):
    answer(gist=gist("shares pages"))
    noted.json("bundle", W, S)
    keys = [request["key"] for request in noted.json("draft", W, "--requests")]
    assert keys == [f"{W}#1", f"{W}#2"]
    assert answer(keys[1], gist=gist("orders batches", 3)) == []
    assert noted.json("show", W)["gist"] == "WarmPool — shares pages; SlotWise — orders batches"


def test_a_request_has_its_own_lines_no_secret_and_a_bounded_size(noted):
    filler = "".join(f"  - A further point, number {n}, on pages.\n" for n in range(3000))
    text = NOTE.replace("- Nobody", f"  - See https://ada:hunter2@example.org/a\n{filler}- Nobody")
    noted.write(f"inbox/jay/{noted.date}-notes.md", text)
    [request] = noted.json("draft", W, "--requests")
    sent = "".join(message["content"] for message in request["messages"])
    assert len(sent) <= 30_000
    assert all(part in sent for part in ("4|   WarmPool keeps", "- PageKeeper", "O3: How long"))
    assert not any(part in sent for part in ("hunter2", "SlotWise", "jay"))


@pytest.mark.parametrize("text", ["{}", "[1]", "[{", '[{"key": "x"}]'])
def test_a_file_that_is_no_list_of_answers_is_refused(noted, text):
    path = noted.write("answers.json", text)
    assert "must be a JSON list" in noted.fails("draft", "--answers", path)


def test_without_a_model_the_way_out_is_named(noted):
    assert "E1TUI_MODEL_URL" in noted.fails("draft")


def test_all_of_the_recorded_answers_hold(sample, e1tui):
    evening = ("--kb", sample, "--topic", "inference", "--date", "2026-09-16")
    report = e1tui("draft", "--answers", sample / "recorded-answers.json", *evening, "--json").json
    assert (report["drafted"], report["dropped"], report["failed"]) == (3, [], [])


def test_a_run_reports_its_costs_caches_its_answers_and_stores_no_key(noted, monkeypatch):
    good = {"gist": gist("shares pages"), "reason": gist("ran on 99 nodes")}
    with MockServer([good, completion("I cannot.")]) as mock:
        monkeypatch.setenv("E1TUI_MODEL_URL", mock.url)
        monkeypatch.setenv("E1TUI_MODEL", "tiny-1")
        monkeypatch.setenv("E1TUI_MODEL_KEY", "sk-hidden")
        first = noted.run("draft", W, S)
        again = noted.json("draft", W)
    assert first.status == 2
    assert first.err == f"e1tui: {S}: the model's answer is not a JSON object\n"
    assert "1 drafted, 0 cached, 1 part dropped; 2 requests, 200 tokens in, 20 out" in first.out
    assert (again["cached"], again["requests"]) == (1, 0)
    noted.json("decide", W, "accept")
    noted.ship()
    written = (*noted.root.rglob("*"), *Path(cache_folder()).rglob("*"))
    assert not any(b"sk-hidden" in path.read_bytes() for path in written if path.is_file())


@pytest.mark.parametrize(
    ("is_chosen", "home"), [(False, "§1.(1) Caching"), (True, "§1.(2) Scheduling")]
)
def test_a_member_takes_its_drafted_section_unless_one_was_chosen(noted, answer, is_chosen, home):
    if is_chosen:
        noted.json("edit", S, "--section", "Scheduling")
    noted.json("bundle", W, S)
    answer(f"{W}#1", section="§1.(2) Scheduling")
    answer(f"{W}#2", section="§1.(1) Caching")
    noted.json("decide", W, "accept")
    noted.ship()
    assert [noted.status_of(key)[1] for key in (W, S)] == ["§1.(2) Scheduling", home]


def test_a_reason_in_a_bundle_names_its_member(noted, answer):
    noted.json("bundle", W, S)
    answer(f"{W}#1", reason=gist("measured on H100"))
    noted.json("decide", W, "accept")
    assert "not rated (WarmPool — measured on H100)" in noted.brief()


def test_the_brief_repeats_neither_a_drafted_gist_nor_its_figure(noted, answer):
    relation = {**gist("unlike PageKeeper, it shares pages"), "entries": ["PageKeeper"]}
    noted.write(f"inbox/jay/{noted.date}-notes.md", NOTE.replace("H100.", "H100 and 9% on A10."))
    answer(gist=gist("cuts latency by 45%"), relation=relation)
    noted.json("decide", W, "accept")
    brief = noted.brief()
    assert "This adds" not in brief
    assert [line.count("45%") for line in brief.split("\n") if "45%" in line] == [1, 1]


def test_a_bundle_is_called_by_its_drafted_names(noted, answer):
    noted.json("bundle", W, S)
    answer(f"{W}#2", name=gist("Slack", 1))
    noted.json("decide", W, "accept")
    assert "① WarmPool + Slack (" in noted.brief()


def test_a_doubt_from_within_brackets_has_no_stray_one(noted, answer):
    text = NOTE.replace("Nobody has tried it", "It is sound (two runs; untried")
    noted.write(f"inbox/jay/{noted.date}-notes.md", text.replace("one node.", "one node)"))
    answer(doubts=[{"line": 6, "text": "untried on more"}])
    doubts = [doubt["text"] for doubt in noted.json("show", W)["doubts"]]
    assert "untried on more than one node" in doubts
