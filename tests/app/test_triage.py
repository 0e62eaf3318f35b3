"""The main job: moving, deciding, filtering, writing."""

import datetime as dt
import re

import pytest

from e1tui.widgets.listing import FoldHeading

LMCACHE, DUALPATH, SURVEY = "2510.09665", "2602.21548", "2607.08057"


async def test_a_verdict_is_stored_and_leads_on_to_the_next_undecided(open_app, evening_on):
    async with open_app() as me:
        keys = [row.key for row in me.evening.rows]
        await me.send("jak", "k", "dmx")
        expected = {keys[1]: "accept", keys[0]: "adjacent", keys[2]: "mention", keys[3]: "skip"}
        assert me.verdicts == expected
        assert [row.key for row in me.evening.rows] == keys
        assert "1 accepted   1 adjacent" in me.text("header")
        assert "2 of 3-8" in me.text("header")
        assert [line[1] for line in me.lines("queue")[:5]] == ["≈", "✓", "·", "✗", " "]
    assert evening_on().state.decisions.keys() == expected.keys()


async def test_it_resumes_on_the_first_undecided_and_undo_outlives_a_restart(open_app):
    async with open_app() as me:
        await me.send("aa")
    async with open_app() as me:
        assert me.controller.listing.cursor == 2
        await me.send("u")
        assert (len(me.verdicts), me.controller.listing.cursor) == (1, 1)
    async with open_app() as me:
        await me.send("U")
        assert len(me.verdicts) == 2


async def test_too_many_increments_are_a_warning_and_no_block(open_app):
    async with open_app() as me:
        await me.send("a" * 9)
        assert "9 of 3-8: too many" in me.text("header")


async def test_the_doc_pane_shows_the_lines_that_the_patch_then_adds(open_app, sample):
    async with open_app(size=(240, 50)) as me:
        await me.go_to(LMCACHE)
        [promised] = re.findall(
            r"闭合\{\+(.*)\+\}。", "".join(line.strip() for line in me.lines("doc"))
        )
        await me.send("aw")
        assert "Wrote inbox/tom/2026-09-16-inference-e1prep.md" in me.text("status")
    patch = (sample / "inbox/tom/2026-09-16-inference-e1prep.patch").read_text()
    assert f"闭合{promised}。\n".replace(" ", "") in patch.replace(" ", "")


@pytest.mark.parametrize(
    ("keys", "number"), [("s量化\r", "§1.(4)"), ("s1.(8)\r", "§1.(8)"), ("skernle\r", "§1.(6)")]
)
async def test_the_picker_finds_a_section_by_word_number_or_near_miss(open_app, keys, number):
    async with open_app() as me:
        await me.send(keys + "a")
        assert me.evening.increments[0].section.number == number


async def test_a_digit_takes_that_suggestion(open_app):
    async with open_app() as me:
        second = me.evening.suggestions(me.controller.row)[1]
        await me.send("2a")
        assert me.evening.increments[0].section == second


async def test_accepting_again_makes_a_provisional_increment_a_full_one(open_app):
    async with open_app() as me:
        await me.send("v")
        assert me.evening.increments[0].shape.provisional
        await me.send("ka")
        assert not me.evening.increments[0].shape.provisional
        await me.send("kc")
        assert me.verdicts == {}


async def test_the_filter_knows_words_ids_authors_and_states(open_app):
    cases = {
        "ｌｍｃａｃｈｅ": [LMCACHE],
        f"https://arxiv.org/pdf/{DUALPATH}v2.pdf": [DUALPATH],
        "is:prov survey": [SURVEY],
        "@flyp 生产级": [LMCACHE],
        "-@flyp 生产级": [],
        "PagePilot": ["2609.90021"],  # folded away
    }
    async with open_app() as me:
        for words, expected in cases.items():
            await me.send(f"\x1b/{words}\r")
            assert [row.key for row in me.controller.listing.shown] == expected, words


@pytest.mark.parametrize("keys", ["/PagePilot\r\x1b", "/PagePilot\x1b", "/PagePilotzz\r\x1b"])
async def test_clearing_the_filter_stays_on_a_folded_candidate(open_app, keys):
    async with open_app() as me:
        await me.send(keys)
        assert (me.controller.listing.query, me.controller.row.key) == ("", "2609.90021")
        assert me.controller.row.fold


async def test_skipping_all_that_is_shown_spares_verdicts_and_is_one_step(open_app):
    async with open_app() as me:
        await me.send("/kv\raX")
        shown = [row.key for row in me.controller.listing.shown]
        assert len(shown) > 3
        assert me.verdicts == dict.fromkeys(shown, "skip") | {shown[0]: "accept"}
        await me.send("u")
        assert me.verdicts == {shown[0]: "accept"}


async def test_a_fold_is_one_key_from_view_and_takes_no_verdict(open_app):
    async with open_app() as me:
        before = len(me.controller.listing.shown)
        await me.send("z")
        heading = me.controller.listing.here
        assert isinstance(heading, FoldHeading)
        assert len(me.controller.listing.shown) == before + heading.size
        await me.send("a")
        assert me.verdicts == {}
        assert "no candidate" in me.text("status")
        await me.send("\r")
        assert len(me.controller.listing.shown) == before


async def test_a_hand_edited_brief_is_overwritten_only_on_yes(open_app, sample):
    brief = sample / "inbox/tom/2026-09-16-inference-e1prep.md"
    async with open_app() as me:
        await me.send("aw")
        brief.write_text("mine")
        await me.send("w\rn")
        assert brief.read_text() == "mine"
        await me.send("wy")
        assert brief.read_text() != "mine"


async def test_apply_asks_first_and_then_the_queue_shows_the_new_status(open_app, sample):
    doc = sample / "organized/knowledge/inference.md"
    async with open_app() as me:
        await me.go_to(DUALPATH)
        await me.send("aA")
        assert "no patch yet" in me.text("status")
        await me.send("\x1bwA\x1b")
        assert DUALPATH not in doc.read_text()
        await me.send("Ay")
        assert DUALPATH in doc.read_text()
        assert me.evening.row(DUALPATH).status == "anchored"


async def test_the_format_template_and_bump_are_chosen_when_writing(open_app, sample):
    async with open_app() as me:
        await me.send("aWh\tr\ty\r")
    assert "状态输出" in (sample / "inbox/tom/2026-09-16-inference-e1prep.html").read_text()
    assert "v3.35" in (sample / "inbox/tom/2026-09-16-inference-e1prep.patch").read_text()


async def test_the_preview_has_the_brief_the_patch_and_the_findings(open_app, sample):
    async with open_app() as me:
        await me.go_to(DUALPATH)
        await me.send("fsee arXiv:2613.01234\rap")
        assert "E1" in me.text("sheet")
        await me.send("\t")
        assert "DualPath" in me.text("sheet")
        assert "E1" not in me.text("sheet")
        await me.send("\t")
        assert "id-form" in me.text("sheet")
        assert not list(sample.glob("inbox/tom/*.patch"))
        await me.send("w")
        assert me.controller.dialog is None
        assert list(sample.glob("inbox/tom/*.patch"))


async def test_a_refused_write_is_shown_and_nothing_looks_saved(open_app, sample):
    async with open_app() as me:
        (sample / ".e1tui").write_text("a file where the folder should be")
        await me.send("a")
        assert "not saved" in me.text("status")
        assert "E1TUI_STATE_DIR" in me.text("status")
        assert (me.verdicts, me.controller.listing.cursor) == ({}, 0)
        assert "✓" not in me.text("queue")
        await me.send("fa long thought\r")
        assert "a long thought" in me.text("sheet")
        (sample / ".e1tui").unlink()
        await me.send("\r")
        assert me.evening.flags[-1].text == "a long thought"


async def test_with_several_topics_it_asks(open_app):
    async with open_app(topic=None) as me:
        assert "agents" in me.text("sheet")
        await me.send("age\ra")
        assert me.evening.topic == "agents"
        assert len(me.verdicts) == 1


async def test_an_empty_evening_says_why_and_survives_every_key(open_app):
    async with open_app(date=dt.date(2026, 12, 1)) as me:
        assert "2026-09-17" in me.text("evidence")
        for key in me.controller.keymap.by_key:
            if len(key) == 1 and key not in "qt:":
                await me.send(key, "\x1b")
        assert me.verdicts == {}


async def test_a_bad_note_is_named(open_app, sample):
    (sample / "inbox/jay/2026-09-16-binary.md").write_bytes(b"\x89PNG\0\0\0\0\xff" * 50)
    async with open_app() as me:
        assert "Cannot read inbox/jay/2026-09-16-binary.md" in me.text("status")
        await me.send("I")
        assert "2026-09-16-binary.md" in me.text("sheet")


@pytest.mark.parametrize("command", ["triage", "demo"])
def test_without_a_terminal_it_says_so(e1tui, sample, command):
    done = e1tui(command, *(["--kb", sample] if command == "triage" else []))
    assert done.status == 2
    assert "needs a terminal" in done.err
