"""Everything in a brief is within reach of the keys."""

import datetime as dt
import sys
from contextlib import nullcontext

import pytest

from e1tui.app.shell import TriageApp
from e1tui.check import check_brief
from e1tui.kb.briefs import parse_brief

LMCACHE, KESTREL, SURVEY = "2510.09665", "2609.90112", "2607.08057"
BUNDLE = ("draft-li-cats-kv-cache-distribution", "2606.02964", "2606.19746")
CLEAR = "\x15"


def find(words):
    return f"/{words}\r\x1b"


@pytest.mark.parametrize("template", ["standard", "relay"])
async def test_the_structure_of_the_real_briefs_is_rebuilt_by_keys_alone(
    open_app, sample, template
):
    async with open_app(size=(80, 24)) as me:
        await me.send(
            *(find(member) + "b" for member in BUNDLE),
            f"Be{CLEAR}KV Cache 分发三件套\ra",
            find("P-EAGLE") + "a",
            find(SURVEY) + "a",
            find(LMCACHE) + "f吞吐数字无出处\t查原文\t0\rf版本号不符\t\t0\t+2\ra",
            find("2609.04490") + "f只有摘要\t\t\t\ty\rd",
            "N卡片数与队列不符\r",
            "C今晚漏看了一份笔记\r",
            f"W\t{template[0]}\r",
        )
        bundle, no_id, promoted, flagged, held = me.evening.increments
        assert bundle.candidate.ids == BUNDLE
        assert (no_id.candidate.ids, promoted.statuses) == ((), ("provisional",))
        assert [flag.priority for flag in flagged.flags] == ["P0", "P0"]
        assert flagged.flags[1].deadline == dt.date(2026, 9, 18)
        assert (held.verdict, len(held.blocked_by)) == ("adjacent", 1)
        assert not me.evening.flags[-1].aliases
        await me.send("Ay")
        statuses = [increment.row.status for increment in me.evening.increments]
        assert statuses == ["anchored"] * 4 + ["absent"]
    brief = (sample / "inbox/tom/2026-09-16-inference-e1prep.md").read_text()
    titles = [increment.title for increment in parse_brief(brief).increments]
    names = ("三件套", "P-EAGLE", "Survey", "LMCache", "Quantization")
    assert all(name in title for name, title in zip(names, titles, strict=True))
    assert all(text in brief for text in ("吞吐数字无出处", "只有摘要", "卡片数与", "今晚漏看"))
    assert [found for found in check_brief(brief, "brief") if found.severity == "error"] == []


async def test_the_form_sets_every_field(open_app):
    async with open_app() as me:
        await me.go_to(LMCACHE)
        fields = [CLEAR + "Title", "m", "3", "2", CLEAR + "one run", "y", CLEAR + "§1.(2)"]
        fields += ["§1.(1) (adjacent)", "§1.(4)", "", "", "extends it", CLEAR + "Gist"]
        others = me.evening.increment(me.controller.row).points[1:]
        fields += [CLEAR + "first", *[CLEAR] * len(others)]
        await me.send("e" + "\t".join([*fields, "last"]) + "\r")
        increment = me.evening.increment(me.controller.row)
        assert (increment.title, increment.points) == ("Title", ("first", "last"))
        assert (increment.importance, increment.credibility, increment.reason) == (3, 2, "one run")
        assert (increment.shape.kind, increment.shape.provisional) == ("method", True)
        assert (increment.section.number, increment.shape.relation) == ("§1.(2)", "extends it")
        also = [(section.number, near) for section, near in increment.also]
        assert also == [("§1.(1)", True), ("§1.(4)", False)]
        assert "Title" in me.text("queue")


async def test_a_form_that_does_not_parse_stays_open_with_its_text(open_app):
    async with open_app() as me:
        await me.send("e, better" + "\t" * 6 + CLEAR + "§9.9\r")
        assert "§9.9" in me.text("status")
        assert ", better" in me.text("sheet")
        assert not me.evening.state.decisions


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("p.write_text(p.read_text().replace('title: ', 'title: My '))", "Saved My "),
        ("1/0", "kept"),
    ],
)
async def test_the_editor_gets_the_same_fields(open_app, monkeypatch, tmp_path, script, told):
    editor = tmp_path / "editor.py"
    editor.write_text(f"import pathlib, sys\np = pathlib.Path(sys.argv[1])\n{script}\n")
    monkeypatch.setenv("EDITOR", f"{sys.executable} {editor}")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(TriageApp, "suspend", lambda self: nullcontext())
    async with open_app() as me:
        await me.send("E")
        assert told in me.text("status")


async def test_further_sections_are_added_marked_and_removed(open_app):
    async with open_app() as me:
        await me.go_to(LMCACHE)
        await me.send("S量化\rS能耗\t")
        also = me.evening.increment(me.controller.row).also
        assert [(each.number, near) for each, near in also] == [("§1.(4)", False), ("§1.(8)", True)]
        await me.send("S量化\r")
        assert me.evening.increment(me.controller.row).also == also[1:]


async def test_likely_duplicates_merge_with_one_key_and_split_again(open_app):
    async with open_app() as me:
        await me.go_to("emptied")
        count = len(me.evening.rows)
        assert "likely the same as Postmortem" in me.text("evidence")
        await me.send("M")
        assert (len(me.evening.rows), len(me.controller.row.candidate.urls)) == (count - 1, 2)
        await me.send("T")
        assert len(me.evening.rows) == count


async def test_increments_are_reordered_in_their_list(open_app):
    async with open_app() as me:
        await me.send("aaa")
        one, two, three = me.evening.state.increments
        await me.send("oGKKK\r")
        assert me.evening.state.increments == [three, one, two]
        assert (me.controller.dialog, me.controller.row.key) == (None, three)


async def test_a_candidate_added_by_hand_comes_under_the_cursor(open_app):
    async with open_app() as me:
        await me.send("/kv\ri2609.95555\tHandmade\ra")
        assert [(each.row.key, each.title) for each in me.evening.increments] == [
            ("2609.95555", "Handmade")
        ]


async def test_the_flag_list_puts_overdue_first_and_edits_and_closes(open_app):
    async with open_app() as me:
        await me.send("Nurgent\t\t0\rF")
        assert "SlackServe" in me.lines("sheet")[0]
        assert "OVERDUE 2026-09-15" in me.text("sheet")
        await me.send("je!\t\t\t\t\tq\rgxmeasured\r")
        flags = {flag.id: flag for flag in me.evening.flags}
        assert (flags["F3"].text, flags["F3"].ledger) == ("urgent!", "question")
        assert flags["F1"].resolution == "measured"
        assert "overdue" not in me.text("header")


async def test_a_flag_on_a_fold_is_a_flag_on_nothing_and_not_a_row_of_commands(open_app):
    async with open_app() as me:
        await me.send("Gfgax\r")
        assert (me.evening.flags[-1].text, me.verdicts) == ("gax", {})


async def test_a_hint_shows_both_passages_and_becomes_a_flag_or_goes(open_app):
    async with open_app() as me:
        await me.go_to(KESTREL)
        assert "!" in next(line for line in me.lines("queue") if line[0] == "▶")
        assert any("84 ms" in line and line.count("│") == 2 for line in me.lines("evidence"))
        assert any(line.count(".md:") == 2 for line in me.lines("evidence"))
        await me.send("h")
        assert "148" in me.evening.flags_of(me.controller.row)[0].text
        await me.send("uH")
        assert (
            me.evening.flags_of(me.controller.row) == me.evening.hints_of(me.controller.row) == ()
        )


async def test_the_whole_note_and_section_can_be_read(open_app, sample):
    async with open_app() as me:
        await me.go_to(LMCACHE)
        source = me.controller.row.candidate.sources[0]
        await me.send("r")
        assert any(f"{source.item.line} ┃" in line for line in me.lines("sheet"))
        await me.send("G")
        assert (sample / source.path).read_text().split()[-1][-6:] in me.text("sheet")
        await me.send("rR")
        assert "ShadowKV" in me.text("sheet")


async def test_lookup_answers_for_a_typed_id_and_for_this_candidate(open_app):
    async with open_app() as me:
        await me.send(f"larXiv:{SURVEY}v2\r")
        assert "inference     provisional" in me.text("sheet")
        await me.send("\x1b" + find(LMCACHE) + "a" + find(LMCACHE) + "l\r")
        assert "accept on 2026-09-16 by tom" in me.text("sheet")


async def test_an_id_and_a_link_are_copied(open_app):
    async with open_app() as me:
        await me.send(find(LMCACHE) + "y")
        assert me.app.clipboard == LMCACHE
        await me.send("Y")
        assert me.app.clipboard == f"https://arxiv.org/abs/{LMCACHE}"


async def test_an_earlier_evening_s_verdict_is_told(open_app, evening_on):
    evening_on(date=dt.date(2026, 9, 15)).decide([LMCACHE], "skip")
    async with open_app() as me:
        await me.go_to(LMCACHE)
        assert "skipped on 2026-09-15; new source from jay" in me.text("evidence")
