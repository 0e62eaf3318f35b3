"""No keystroke is lost or misread, however it arrives."""

import shutil

import pytest
from textual import events

from e1tui.app.keyboard import KeyParser, plain_key

PASTE = "\x1b[200~{}\x1b[201~"


def pressed(*packets):
    parser = KeyParser()
    found = [event for packet in (*packets, "") for event in parser.feed(packet)]
    return [
        f"paste {event.text}" if isinstance(event, events.Paste) else plain_key(event)
        for event in found
    ]


@pytest.mark.parametrize(
    ("packets", "keys"),
    [
        (["\x1ba", "\x1bab"], ["alt+a", "escape", "a", "b"]),
        (["\x1bf\x1b/\x1b\r\x1b"], ["escape", "f", "escape", "/", "escape", "enter", "escape"]),
        (["\x1b", "b"], ["escape", "b"]),
        (["\x1b", "[B", "\x1b[", "A\x1bOB"], ["down", "up", "down"]),
        (["ａＧ１？、／\u3000"], ["a", "G", "1", "?", "/", "/", "space"]),
        (["\r\n\x7f\x08"], ["enter", "enter", "backspace", "backspace"]),
        (["\x1b\x7f"], ["alt+backspace"]),
        ([PASTE.format("a\x1bx\r\nb") + "j"], ["paste ax\nb", "j"]),
        (["\x1b[2", "00~ax\x1b", "", "[201~j"], ["paste ax", "j"]),
        (["\x1b[57441;2u\x1b[103;2;71u\x1b[27u"], ["G", "escape"]),  # the kitty protocol
        (["\x1b[127;2u\x1b[106;1:1;106u\x1b[106;1:3u\x1b[99;5u"], ["backspace", "j", "ctrl+c"]),
        (["\x1b[0;;" + ":".join(str(ord(c)) for c in "数字对不上" * 9) + "u"], [*"数字对不上" * 9]),
        (
            ["\x1b[1;5D\x1b[3~\x1b[Z\x1b[15~\x1b[[A"],
            ["ctrl+left", "delete", "shift+tab", "f5", "f1"],
        ),
        (["\x1b[I\x1b[O\x1b[?2048;2$y\x1b[<0;3;4M\x1b[99999999999u\x1b[55296uj"], ["j"]),
        (["\x1b[57414u\x1b[57400u\x1b[57420u\x1b[91;5u"], ["enter", "1", "down", "escape"]),
        (["\x1c\x1f\0\x1b[49;5u"], ["ctrl+backslash", "ctrl+underscore", "ctrl+@", "ctrl+1"]),
        (["\x1b", "", "\x1bb"], ["escape", "alt+b"]),
        (["\x1b", "", "[1] x"], ["escape", "[", "1", "]", "space", "x"]),
        (["\x1b[200~its end is lost", "", "ax", "\x03", "j"], ["j"]),
    ],
)
def test_bytes_become_presses(packets, keys):
    assert pressed(*packets) == keys


@pytest.mark.parametrize("sequence", [PASTE.format("a\x1bx"), "\x1b[A", "\x1bOH", "\x1b[1;5C"])
def test_a_pause_anywhere_in_a_sequence_makes_no_other_key_than_escape(sequence):
    whole = pressed(sequence)
    for at in range(1, len(sequence)):
        assert pressed(sequence[:at], "", "", sequence[at:]) == ["escape"] * (at == 1) + whole
    assert pressed(*(each for char in sequence for each in (char, ""))) == ["escape", *whole]


async def test_a_burst_has_the_result_of_slow_typing(open_app, sample):
    keys = "fa doubt, ok?\rax/dual\r\x1bs量化\rdl2607.08057\r\x1be!\rap\x1bf\x1bm\x10skip\rwqaa"
    results = []
    for packets in ([keys], keys[:-2]):
        async with open_app() as me:
            await me.send(*packets)
        decisions = me.evening.state.decisions.items()
        patch = sample / "inbox/tom/2026-09-16-inference-e1prep.patch"
        shaped = [(key, each.verdict, each.shape) for key, each in decisions]
        results.append((shaped, me.evening.flags, patch.read_text()))
        me.evening.store.close()
        shutil.rmtree(sample / ".e1tui")
        patch.with_suffix(".md").unlink()
        patch.unlink()
    assert results[0] == results[1]
    assert results[0][1][-1].text == "a doubt, ok?"


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (["\x1b[D\x1b[DX\x7fY"], "one tYwo"),
        (["\x17X"], "one X"),
        (["\x1b\x7fX"], "one X"),
        (["\x01\x1b[3~\x06\x06\x0bX"], "neX"),
        (["\x1b[1;5D\x15\x05\x7fX"], "twX"),
        (["\x1bb", "X", "\x1bx"], "one Xtwo"),
    ],
)
async def test_a_field_is_edited_as_in_a_shell(open_app, keys, text):
    async with open_app() as me:
        await me.send("fone two", *keys, "\r", "/one two", *keys, "\r")
        assert (me.evening.flags[-1].text, me.controller.listing.query) == (text, text)


async def test_typed_text_outlives_one_escape_and_goes_with_the_second(open_app):
    async with open_app() as me:
        await me.send("fmax", "\x1b")
        assert "Escape again" in me.text("status")
        await me.send(" ad", "\x1b", "\x1bx", "d\r")
        assert (me.evening.flags[-1].text, me.verdicts) == ("max add", {})
        await me.send("f\x1b", "fgone\x1b\x1b", "fgone\x03", "a")
        assert (me.evening.flags[-1].text, len(me.verdicts)) == ("max add", 1)


async def test_any_text_of_an_input_method_arrives_whole(open_app):
    text = "数字对不上，𠮷 👩\u200d🔬 e\u0301 ｶﾞ"
    async with open_app() as me:
        await me.send(f"f{text}\r")
        assert me.evening.flags[-1].text == text


async def test_a_long_point_wraps_and_the_caret_stays_in_view(open_app):
    async with open_app(size=(80, 24)) as me:
        await me.send("e\x1b[Z" + "缓存调度 words " * 80 + "END")
        await me.until(lambda: "END" in me.text("sheet"))
        assert me.text("sheet").count("words") > 40


async def test_a_paste_does_nothing_on_the_queue_and_is_text_in_a_field(open_app):
    async with open_app() as me:
        await me.send(PASTE.format("a mad axe\r"))
        assert (me.verdicts, me.controller.dialog) == ({}, None)
        await me.send("f" + PASTE.format("two\rlines\r") + "\r")
        assert me.evening.flags[-1].text == "two lines"
        await me.send("C" + PASTE.format("one\r\ntwo") + "!\r")
        assert me.evening.state.remark == "one\ntwo!"


async def test_an_input_method_s_keys_are_commands_on_the_queue_and_text_in_a_field(open_app):
    async with open_app() as me:
        await me.send("ｆａ、１？\rａ")
        assert me.evening.flags[-1].text == "ａ、１？"
        assert list(me.verdicts.values()) == ["accept"]


async def test_the_palette_has_every_action_and_runs_the_one_it_shows(open_app):
    async with open_app() as me:
        await me.send("\x10")
        assert f"1 of {len(me.controller.keymap.actions) - 1}" in me.text("sheet")
        await me.send("accept\x1b[B")
        assert "▶ Accept as adjacent" in me.text("sheet")
        await me.send("\r")
        assert (list(me.verdicts.values()), me.controller.dialog) == (["adjacent"], None)


async def test_an_action_does_from_the_palette_what_its_key_does(open_app):
    async with open_app() as me:
        await me.send(":flag\rdoubtful\r", ":help\r")
        assert [flag.text for flag in me.evening.flags_of(me.controller.row)] == ["doubtful"]
        assert "Where the cursor is" in me.text("sheet")
        await me.send("\x1bFfon nothing\r")
        assert not me.evening.flags[-1].aliases


async def test_a_field_has_a_selection_the_clipboard_and_undo(open_app):
    async with open_app() as me:
        await me.send("fone two\x1b[1;6D")
        assert ("two", "caret") in me.app.foot_sheet.pane.lines[0]
        await me.send("\x18\x01\x16 \x05\x15\x1a\r")
        assert me.evening.flags[-1].text == "two one"


async def test_arrows_typed_ahead_go_by_the_rows_of_a_wrapped_text(open_app):
    async with open_app(size=(80, 24)) as me:
        await me.send("f" + "word " * 20 + "\x1b[AX\r")
        assert 0 < me.evening.flags[-1].text.index("X") < 60


async def test_the_terminal_s_cursor_is_at_the_caret_for_an_input_method(open_app):
    async with open_app() as me:
        await me.send("/缓存")
        assert me.app.cursor_position == (len(" Filter › ") + 4, 34)


async def test_a_form_leaves_the_list_behind_it_in_view(open_app):
    async with open_app() as me:
        await me.send("Fx")
        assert all(text in "".join(me.screen) for text in ("OVERDUE", "how it was settled"))
