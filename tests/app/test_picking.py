"""Picking in the reader, and the list of doubts, on the sample's notes."""

ORTHRUS, P_EAGLE = "/2609.15504\r\x1b", "/P-EAGLE\r\x1b"


def increment(me):
    return me.evening.increment(me.controller.row)


async def to_line(me, words):
    tab = me.controller.dialog.tab
    await me.send("g")
    while words not in tab.lines()[tab.cursor].text:
        before = tab.cursor
        await me.send("j")
        assert tab.cursor > before, f"no line has {words}"


async def test_one_key_takes_a_line_and_the_same_key_drops_it(open_app):
    async with open_app(size=(80, 24)) as me:
        await me.send(ORTHRUS, "r")
        await to_line(me, "文中没有 FP32")
        before = increment(me).points
        await me.send("a")
        assert increment(me).points[:-1] == before
        assert increment(me).points[-1].startswith("文中没有 FP32")
        await me.send("a")
        assert increment(me).points == before
        await me.send("u")
        assert len(increment(me).points) == len(before) + 1


async def test_a_line_becomes_the_title_the_gist_or_a_flag_with_its_action(open_app):
    async with open_app() as me:
        await me.send(ORTHRUS, "r")
        await to_line(me, "任务级分数")
        await me.send("tks")
        await to_line(me, "还剩多少加速")
        await me.send("f")
        made = increment(me)
        assert (made.title, made.gist[:6]) == ("任务级分数看不出这个差别", "BF16 下")
        [flag] = made.flags
        assert (flag.priority, flag.action) == ("P0", "在本地两种精度各跑一遍")
        assert not any("多少加速" in doubt.text for doubt in me.evening.doubts_of(made.row))
        assert "⚑" in next(line for line in me.lines("sheet") if "还剩多少加速" in line)


async def test_a_tables_head_drops_and_takes_all_its_rows(open_app):
    async with open_app() as me:
        await me.send(P_EAGLE, "r")
        await to_line(me, "| 并发")
        rows = [point.cells for point in increment(me).key_points if point.cells]
        assert rows == [("1", "310", "524", "+69%"), ("32", "4,100", "4,920", "+20%")]
        await me.send("a")
        assert not any(point.cells for point in increment(me).key_points)
        await me.send("a")
        assert [point.cells for point in increment(me).key_points if point.cells] == rows


async def test_points_are_reordered_on_their_own_tab(open_app):
    async with open_app() as me:
        await me.send(ORTHRUS)
        first, second, third, *rest = increment(me).points
        await me.send("roJJKjjx\x1b")
        assert list(increment(me).points) == [second, first, third, *rest[1:]]


async def test_a_doubt_is_shown_and_a_digit_flags_it_with_that_priority(open_app):
    async with open_app(size=(140, 60)) as me:
        await me.send(ORTHRUS)
        assert "提示集会不会公开" in me.text("evidence")
        await me.send("DG2x")
        assert [(flag.text, flag.priority) for flag in increment(me).flags] == [
            ("提示集会不会公开", "P2")
        ]
        assert "no doubt that is still open" in me.text("sheet")
        assert "Dismissed the doubt" in me.text("status")
        assert me.evening.doubts_of(me.controller.row) == []
