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


async def test_a_form_that_closes_before_its_first_frame(open_app):
    async with open_app() as curator:
        await curator.send("C\r" * 10 + "Cok\r")
        assert curator.evening.state.remark == "ok"


@pytest.mark.parametrize("keys", ["Dxxxxxx", "Vyax", "G=a text\r", "Gsa text\r"])
async def test_keys_for_a_dialog_that_is_empty_or_cannot_open_decide_nothing(open_app, keys):
    async with open_app() as curator:
        await curator.send(keys)
        assert curator.verdicts == {}
