"""The inbox view, the warning on a misread note, and a candidate of any line."""

import json

NOTE = """# Late

## 1. Alder: Paged Drafts
- Link: arXiv:2609.90801

Unlike Cedar (arXiv:2609.90803) and Dogwood (arXiv:2609.90804), it trains nothing.

## 2. Birch: Trees of Drafts
- Link: arXiv:2609.90802

```
Elm: Drafts That Last (arXiv:2609.90805)
```
"""
NAME = "2026-09-16-2300-late.md"


async def test_a_lost_paper_is_shown_and_one_key_makes_it_a_candidate(open_app, write_note):
    write_note(NOTE)
    async with open_app() as me:
        assert f"{NAME} may be misread (I)" in me.text("status")
        await me.send("I")
        sheet = me.text("sheet")
        assert "May be misread: line 12: 2609.90805 belongs to no item" in sheet
        assert "Birch: Trees of Drafts  2609.90802" in sheet
        await me.send("j\r", "i", "\x1b", "I")
        [source] = me.controller.row.candidate.sources
        assert (me.title, source.item.ids, source.item.line) == (
            "Elm: Drafts That Last",
            ("2609.90805",),
            12,
        )
        await me.send("u")
        assert "2609.90805" not in {row.key for row in me.evening.rows}


async def test_the_view_says_why_a_link_or_a_heading_is_in_no_item(open_app, write_note):
    write_note(NOTE + "\n## Weather\n\nRain.\n\n## Gone\n\n- ~~https://a.example/fir~~\n")
    async with open_app() as me:
        await me.send("I")
        assert "No item under this heading: Weather" in me.text("sheet")
        assert "model's thinking: https://a.example/fir" in me.text("sheet")


def test_the_command_takes_the_works_of_a_sentence_in_turn(e1tui, sample, write_note):
    write_note(NOTE)
    evening = ("--kb", sample, "--topic", "inference", "--date", "2026-09-16", "--json")
    assert f"{NAME} may be misread: line 12" in e1tui("candidates", *evening).err
    added = [json.loads(e1tui("add", NAME, "--line", "6", *evening).out) for _ in range(2)]
    assert [(one["title"], one["ids"]) for one in added] == [
        ("Cedar", ["2609.90803"]),
        ("Dogwood", ["2609.90804"]),
    ]
    assert "has no words" in e1tui("add", NAME, "--line", "2", *evening).err
    assert "not one of tonight's notes" in e1tui("add", "a.md", "--line", "1", *evening).err


async def test_adding_what_the_queue_shows_already_moves_no_row(open_app):
    async with open_app() as me:
        before = [row.key for row in me.evening.rows]
        await me.send("ri")
        assert "in the queue already" in me.text("status")
        assert [row.key for row in me.evening.rows] == before
