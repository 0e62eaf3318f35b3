"""The keys for the entry and its chain."""

from e1tui.patch import choosing

LMCACHE, FAIRLANE = "2510.09665", "2607.90340"
PATCH = "inbox/tom/2026-09-16-inference-e1prep.patch"


async def test_the_next_chain_and_an_edited_entry_reach_the_patch(open_app, sample):
    async with open_app(size=(240, 50)) as me:
        await me.go_to(LMCACHE)
        assert "] chain: 分层存储与传输" in me.text("doc")
        await me.send("]")
        assert "] chain: 压缩" in me.text("doc")
        await me.send("=\x7f · mine）\raw")
    patch = (sample / PATCH).read_text()
    assert "按需重建）+ LMCache（arXiv:2510.09665 · " in patch
    assert " · mine）；**复用**" in patch


async def test_an_anchored_entry_is_revised_from_its_own_text(open_app, sample):
    async with open_app(size=(240, 50)) as me:
        await me.go_to(FAIRLANE)
        await me.send("=\x7f · v2）\r")
        assert "Accepting revises its entry" in me.text("doc")
        await me.send("aw")
    assert " · v2）+ Dovetail" in (sample / PATCH).read_text()


async def test_the_pane_says_when_the_form_is_a_guess(open_app):
    async with open_app(size=(240, 50)) as me:
        await me.go_to(LMCACHE)
        assert "a guess" not in me.text("doc")
        await me.send("s1.(8)\r")
        assert "The form is a guess" in me.text("doc")


async def test_the_pane_shows_the_sentence_and_keys_change_its_words_and_its_line(open_app):
    async with open_app(size=(160, 50)) as curator:
        await curator.go_to("2602.21548")
        assert "闭合{+ + DualPath（" in curator.text("doc")
        row = curator.controller.row
        offered, seen = choosing.phrases_of(curator.evening, row.key)[0], set()
        for _ in range(len(offered) + 1):
            await curator.send(".")
            seen.add(choosing.entries_of(curator.evening, row.key)[0].words)
        assert seen == {*offered, ""}
        await curator.send("-新的 \r")
        assert "{+ + 新的 DualPath（" in curator.text("doc")
