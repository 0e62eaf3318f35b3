"""Neighbours and a member's section are chosen by key."""

LMCACHE, SURVEY = "2510.09665", "2607.08057"


async def test_a_neighbour_is_added_removed_or_made_the_only_one(open_app):
    async with open_app(size=(80, 24)) as me:

        def chosen():
            labels = me.evening.shape_of(me.evening.row(LMCACHE)).neighbours
            return [label.partition(" (")[0] for label in labels]

        await me.send(f"/{LMCACHE}\r\x1b", "L")
        assert "✓ " in me.text("sheet")
        await me.send("EAGLE-3\r")
        assert chosen()[1:]
        assert chosen()[-1] == "EAGLE-3"
        await me.send("LEAGLE-3\r")
        assert "EAGLE-3" not in chosen()
        await me.send("LEAGLE-3\t")
        assert chosen() == ["EAGLE-3"]


async def test_tab_gives_one_member_its_section(open_app):
    async with open_app(size=(80, 24)) as me:
        await me.send(f"/{LMCACHE}\r\x1bb", f"/{SURVEY}\r\x1bb", "B", "s1.(5)\t", "LMCache\r")
        members = me.evening.increment(me.evening.row(LMCACHE)).members
        homes = {each.candidate.ids[0]: each.section.number for each in members}
        assert homes == {LMCACHE: "§1.(5)", SURVEY: "§1.(3)"}
