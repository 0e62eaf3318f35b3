"""The review, by its keys."""

import pytest


async def test_take_leave_edit_and_undo(open_app):
    async with open_app() as me:
        path = me.evening.kb.root / me.evening.doc.path
        before = path.read_text()
        await me.send("aaa", "V")
        assert "1 of 3" in me.text("sheet")
        verdicts = me.verdicts
        await me.send("y")
        assert path.read_text() != before
        await me.send("u")
        assert path.read_text() == before
        await me.send("ne", " in our words\r")
        assert "in our words" in me.text("sheet")
        await me.send("ynax")  # the last two come when all is answered, and are no verdicts
        assert "Taken: 1. Left waiting: 2." in me.text("sheet")
        await me.send("\x1b")
        assert "in our words" in path.read_text()
        assert (me.verdicts, me.controller.dialog) == (verdicts, None)
        await me.send("V")
        assert "1 of 2" in me.text("sheet")


async def test_with_nothing_waiting_it_says_so(open_app):
    async with open_app() as me:
        await me.send("V")
        assert "Nothing is waiting" in me.text("status")


@pytest.mark.parametrize("keys", ["=More.\rVy", "VeMore.\ry"])
async def test_an_edited_entry_keeps_its_blank_lines(open_app, sample, keys):
    doc = sample / "organized/knowledge/inference.md"
    blocks = (
        f"### Paper{n}: A Study\n\nhttps://arxiv.org/abs/2501.0000{n}\n\n" for n in range(1, 5)
    )
    doc.write_text("# Inference\n\n## Papers\n\n" + "".join(blocks))
    async with open_app() as me:
        await me.send("/2510.09665\ra", keys)
    assert "More.\n\nhttps://arxiv.org/abs/2510.09665" in doc.read_text()
