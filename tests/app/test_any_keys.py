"""No run of keys ends the app, and a key that was meant for a dialog gives no verdict."""

import random

import pytest

# Without those that quit, suspend or start an editor.
KEYS = [
    *"adxmvcXuUfNFDhH123sSLe=-.[]bBMTiojkgGnJK+zZ/rRlIyYpwWCVA?:t 字",
    *"\r\r\r\r\t\x1b\x1b\x1b",
]


@pytest.mark.parametrize("seed", range(6))
async def test_random_keys_typed_ahead(open_app, seed):
    chance = random.Random(seed)
    async with open_app(size=(80, 24)) as curator:
        for _ in range(12):
            await curator.send("".join(chance.choices(KEYS, k=chance.randint(1, 12))))
        assert curator.app.is_running
        assert curator.app.return_code is None


# Each key that a field knows, and some text.
EDITING = [
    *"\x01\x02\x04\x05\x06\x0b\x15\x16\x17\x18\x19\x1a\x7f\t\t",
    *(
        f"\x1b[{code}"
        for code in [
            "A",
            "B",
            "C",
            "D",
            "H",
            "F",
            "Z",
            "3~",
            "5~",
            "6~",
            "17~",
            "18~",
            "107;6u",
            "3;3~",
        ]
    ),
    *(f"\x1b[1;{held}{code}" for held in "256" for code in "ABCDHF"),
    *("word ", "缓存调度" * 12, "e\u0301👩\u200d🔬", "\x1b[200~two\n\nlines\t\x1b[201~"),
]


@pytest.mark.parametrize("size", [(80, 24), (9, 5)])
@pytest.mark.parametrize("opening", "eCs/")
async def test_random_editing(open_app, opening, size):
    chance = random.Random(opening)
    async with open_app(size=size) as curator:
        await curator.send(opening)
        dialog = curator.controller.dialog
        for _ in range(20):
            await curator.send("".join(chance.choices(EDITING, k=chance.randint(1, 20))))
        assert (curator.controller.dialog, curator.verdicts) == (dialog, {})


async def test_a_form_that_closes_before_its_first_frame(open_app):
    async with open_app() as curator:
        await curator.send("C\r" * 10 + "Cok\r")
        assert curator.evening.state.remark == "ok"


@pytest.mark.parametrize("keys", ["Dxxxxxx", "Vyax", "G=a text\r", "Gsa text\r"])
async def test_keys_for_a_dialog_that_is_empty_or_cannot_open_decide_nothing(open_app, keys):
    async with open_app() as curator:
        await curator.send(keys)
        assert curator.verdicts == {}
