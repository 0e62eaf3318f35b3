"""Any text is shown as typed, inside its pane, and a move sends little."""

import datetime as dt
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from e1tui.widgets import colours
from e1tui.widgets.lines import cut, shown, width_of, wrap
from e1tui.widgets.rendering import rendered

PANES = ("header", "queue", "evidence", "doc", "status", "footer")
texts = st.text(st.sampled_from("ab -缓存（），。⭐\ufe0f\u0301\x1b\t"), max_size=300)


@given(st.lists(texts, max_size=4), st.integers(2, 90))
def test_wrapping_keeps_every_character_within_the_width(parts, width):
    rows = list(wrap([(part, "") for part in parts], width))
    assert all(width_of(row) <= width for row in rows)
    kept = "".join(text for row in rows for text, _ in row)
    assert kept.replace(" ", "") == shown("".join(parts)).replace(" ", "")


@given(st.lists(texts, max_size=4), st.integers(0, 90))
def test_a_cut_line_fits(parts, width):
    assert width_of(cut([(part, "") for part in parts], width)) <= width


@pytest.mark.parametrize("name", colours.THEMES)
def test_every_theme_has_every_ink(name):
    plain = colours.styles_of(colours.THEMES[name], coloured=False)
    assert colours.styles_of(colours.THEMES[name], coloured=True).keys() == plain.keys()
    assert not any(style.color or style.bgcolor for style in plain.values())


async def test_brackets_are_text_and_control_bytes_are_harmless(open_app, write_note):
    title = "[MASK] [/INST] [0, 1)"
    write_note(
        f"# n\n\n## 1. {title} loss \x1bc\x07\n\narXiv:2609.91111\n\n- 要点：\x9b2J [bold]red\n",
        name="2026-09-16-[Re]\x1b[2J.md",
    )
    async with open_app(size=(200, 50)) as me:
        await me.send("/[/INST]\r")
        assert title in me.text("queue")
        assert "[Re]" in me.text("evidence")
        assert "[/INST]" in me.text("status")
        for keys in ("a", "r", "\x1bI", "\x1bp", "\x1bf"):
            await me.send(keys)
            drawn = "".join(line for pane in (*PANES, "sheet") for line in me.lines(pane))
            assert not {"\x1b", "\x9b", "\x07"} & set(drawn)
        assert "INST]" in me.app.export_screenshot()


@pytest.mark.parametrize("width", [79, 80])
async def test_chinese_without_blanks_wraps_and_lines_up(open_app, write_note, width):
    text = "缓存调度推理引擎量化" * 12
    write_note(f"# n\n\n## 1. 长{text[:40]}\n\narXiv:2609.91111\n\n- 要点：{text}\n")
    async with open_app(size=(width, 40)) as me:
        await me.go_to("2609.91111")
        assert text in "".join(line.strip("• ") for line in me.lines("evidence"))
        for pane in PANES:
            assert {cell_len(line) for line in me.lines(pane)} == {getattr(me.app, pane).size.width}
        await me.send("e")
        assert text[:40] in "".join(line.strip() for line in me.lines("sheet"))
        assert {cell_len(line) for line in me.screen} == {width}


async def test_the_footer_keeps_the_main_keys_on_a_narrow_screen(open_app):
    async with open_app(size=(80, 24)) as me:
        footer = me.text("footer")
        assert all(tip in footer for tip in ("a accept", "f flag", "x skip", "w write", "? help"))


async def test_the_footer_and_the_help_begin_with_what_fits_the_cursor(open_app):
    async with open_app(size=(80, 24)) as me:
        await me.go_to("KestrelKV")
        assert "h flag hint" in me.text("footer")
        await me.send("a")
        await me.go_to("KestrelKV")
        assert me.text("footer").startswith("e edit")
        await me.send("G")
        assert me.text("footer").startswith("enter open")
        await me.send("?")
        assert "Open or close a fold" in me.lines("sheet")[3]
        await me.send("?F?")
        assert me.lines("sheet")[4].split() == ["x", "close"]
        await me.send("?")
        assert "OVERDUE" in me.text("sheet")


async def test_at_80_by_24_every_candidate_shows_five_points_and_whole_suggestions(open_app):
    async with open_app(size=(80, 24)) as me:
        for _ in me.controller.listing.shown:
            row = me.controller.row
            for point in me.evening.increment(row).points[:5]:
                assert point.split()[0][:4] in me.text("evidence")
            hints = [hint.kind for hint in me.evening.hints_of(row)]
            loud = [kind for kind in hints if kind not in ("echo", "no-card")]
            if loud and not (me.evening.flags_of(row) or row.corrects):
                assert f"! {loud[0]}" in me.text("evidence")
            assert all(each.heading in me.text("doc") for each in me.evening.suggestions(row))
            await me.send("j")


async def test_the_slow_marks_come_after_the_first_frame_and_only_near_the_cursor(open_app):
    async with open_app(size=(80, 20)) as me:
        await me.until(lambda: "×2" in me.text("queue"))
        assert len(me.controller.queue.studied) <= 20
        last = me.controller.listing.shown[-1]
        await me.send("G")
        await me.until(lambda: last.key in me.controller.queue.studied)


async def test_one_key_gives_each_pane_the_screen_in_turn(open_app):
    async with open_app(size=(80, 24)) as me:
        for title in ("Evidence", "Living doc", "Queue"):
            await me.send("+x")
            await me.until(lambda title=title: re.fullmatch(f"╭─ {title} ─+╮", me.screen[1]))
        await me.send("\x1b")
        await me.until(lambda: me.screen[1].count("╭") == 2)
        assert len(me.verdicts) == 3


async def test_evidence_that_does_not_fit_scrolls(open_app):
    async with open_app(size=(80, 24)) as me:
        await me.go_to("KestrelKV")
        assert "more" in me.text("evidence")
        await me.send("J" * 30)
        assert "more" not in me.text("evidence")
        await me.send("j", "k")
        assert "KestrelKV" in me.text("evidence")


async def test_a_move_repaints_two_rows_of_the_queue_and_nothing_when_nothing_changed(
    open_app, monkeypatch
):
    monkeypatch.setattr("e1tui.widgets.queue.QueueView.study_next", lambda *_, **__: False)
    async with open_app(size=(200, 50)) as me:
        painted = {pane: [] for pane in PANES}
        for pane, regions in painted.items():
            monkeypatch.setattr(
                getattr(me.app, pane), "refresh", lambda *r, own=regions: own.extend(r)
            )
        await me.send("k")
        assert not any(painted.values())
        await me.send("j")
        assert [region.y for region in painted["queue"]] == [0, 1]
        assert painted["header"] == painted["status"] == []


@pytest.mark.parametrize("size", [(20, 6), (1, 1)])
async def test_a_tiny_terminal_still_works(open_app, size):
    async with open_app(size=size) as me:
        await me.send("a", "?", "\x1be", "\x1bs", "\x1bF", "\x1b/kv", "\x1bfx", "\r")
        await me.pilot.resize_terminal(120, 30)
        await me.rest()
        assert "1 accepted" in me.text("header")


async def test_without_colour_frames_and_text_keep_the_terminal_s_own(open_app, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with open_app() as me:
        frame = me.app.query_one("#queue")
        for widget in (frame, me.app.queue, me.app.header):
            styles = [run.style for row in widget.render_lines(widget.size.region) for run in row]
            colours = [each for style in styles if style for each in (style.color, style.bgcolor)]
            assert all(colour is None or colour.is_default for colour in colours)


async def test_without_colour_the_caret_and_the_chosen_row_show(open_app, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with open_app() as me:
        await me.send("s")
        pane = me.app.foot_sheet.pane
        rows = pane.render_lines(pane.size.region)[:3]
        assert [any(run.style.reverse for run in row) for row in rows] == [True, True, False]


async def test_the_first_dialog_leaves_the_header_and_its_keys_in_view(open_app):
    async with open_app() as me:
        await me.send("f")
        await me.until(lambda: "inference" in me.screen[0] and "enter save" in me.screen[-1])


def drawn(markdown, width):
    lines = markdown.split("\n")
    return [row for number in range(len(lines)) for row in rendered(lines, number, width)]


@pytest.mark.parametrize(
    ("markdown", "width", "expected"),
    [
        ("## 增量 `a.md`", 40, ["▌增量 a.md"]),
        ("- **要点**：a \\* b [0, 1)", 40, ["• 要点：a * b [0, 1)"]),
        ("| id | 名 |\n|---|---|\n| 1 | a\\|b |", 40, ["id  │ 名", "────┼─────", "1   │ a|b"]),
        (
            "| a | b |\n| one | two three four five |",
            20,
            ["a   │ b", "one │ two three four", "    │ five"],
        ),
        ("| a | b | c |", 20, ["│ a · b · c"]),
    ],
)
def test_markdown_is_rendered(markdown, width, expected):
    assert ["".join(text for text, _ in row).rstrip() for row in drawn(markdown, width)] == expected


@given(st.text(st.sampled_from("a 缓|-*`#>1.\\\n"), max_size=80), st.integers(0, 60))
def test_any_markdown_can_be_rendered(markdown, width):
    assert all(isinstance(text, str) for row in drawn(markdown, width) for text, _ in row)


async def test_the_preview_shows_the_brief_without_its_markup(open_app):
    async with open_app(size=(140, 200)) as me:
        await me.send("jjja", "p")
        assert "─┼─" in me.text("sheet")
        assert not any(markup in me.text("sheet") for markup in ("## ", "**", "|---", "`"))


async def test_five_long_points_are_cut_short_until_the_evidence_is_scrolled(open_app):
    points = [f"第{number}点：{'缓存调度推理引擎' * 8}，完{number}" for number in range(5)]
    async with open_app(size=(80, 24)) as me:
        me.evening.shape(me.controller.row.key, points=points)
        await me.send("jk")
        assert all(f"第{number}点" in me.text("evidence") for number in range(5))
        assert "完0" not in me.text("evidence")
        await me.send("K")
        assert "完0" in me.text("evidence")


async def test_a_quiet_hint_is_told_but_earns_no_mark(open_app):
    async with open_app(size=(140, 40)) as me:
        await me.send("/2609.03430\r")
        assert "no-card: " in me.text("evidence")
        assert "!" not in me.text("queue") + me.text("evidence")
        assert "flag hint" not in me.text("footer")


async def test_the_queue_explains_the_marks_in_view_and_first_those_of_the_cursor(open_app):
    async with open_app(size=(80, 24)) as me:
        await me.go_to("Postmortem")
        assert "= duplicate" in me.lines("queue")[-1]


async def test_a_large_screen_shows_the_source_and_the_section(open_app):
    async with open_app(size=(200, 55)) as me:
        await me.go_to("DualPath")
        increment = me.evening.increment(me.controller.row)
        assert increment.candidate.sources[0].path in me.text("evidence")
        assert f"── {increment.section.heading}" in me.text("doc")
        for pane in ("evidence", "doc"):
            assert me.lines(pane)[len(me.lines(pane)) // 2 + 1 :].count(me.lines(pane)[-1]) < 5


async def test_a_correction_looks_like_no_hint_and_offers_its_key(open_app):
    async with open_app(size=(80, 24), date=dt.date(2026, 9, 17)) as me:
        assert "▶  FIX  FairLane" in me.text("queue")
        assert "FIX: corrects the doc" in me.text("evidence")
        assert "! corrects" not in me.text("evidence")
        assert me.text("footer").startswith("! correct")


async def test_a_row_tells_of_other_topics_and_the_ledger(open_app, sample, write_note):
    doc = "# Other\n\n## Caches\n\n- FarCache (arXiv:2609.91111)\n"
    (sample / "organized/knowledge/other.md").write_text(doc)
    write_note("# n\n\n## 1. FarCache\n\narXiv:2609.91111\n\n- 要点：KV Cache 正面回答了 D1\n")
    async with open_app() as me:
        await me.send("/2609.91111\r")
        assert "↗" in me.lines("queue")[0]
        assert "↗ anchored in other" in me.text("evidence")
        assert "ledger: D1" in me.text("evidence")
        assert "F flags" in me.text("footer")


async def test_a_returning_row_says_since_when_it_is_new(open_app, evening_on, write_note):
    evening = evening_on()
    evening.decide([next(row.key for row in evening.rows if "2609.03430" in row.key)], "skip")
    text = "# n\n\n## 1. Random Attention\n\narXiv:2609.03430\n\n- 要点：复现后吞吐提升 3 倍\n"
    write_note(text, name="2026-09-17-0900-again.md", author="flyp")
    async with open_app(size=(80, 24), date=evening.date.replace(day=17)) as me:
        await me.go_to("2609.03430")
        assert "↺ new since 2026-09-16" in "".join(me.lines("evidence")[:5])
