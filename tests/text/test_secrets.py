"""What is private in an address never stays in it, and nothing else changes."""

import pytest

from e1tui.text import ids
from e1tui.text.links import public

PAGE, ENCODED = "https://a.example/p", "https%3A%2F%2Fa.example%2Fp"


@pytest.mark.parametrize(
    "address",
    [
        "https://ann" + ":pass@a.example/p",
        f"{PAGE}?mc_eid=1&token=2",
        f"{PAGE}?poc_token=1&X-Amz-Signature=2&api_key=3",
        f"{PAGE}?who=ann%40a.example",
        f"{PAGE}#access_token=1",
        f"{PAGE};jsessionid=1",
        f"https://eur01.safelinks.example/?url={ENCODED}&data=ann%40a.example",
        f"https://scholar.example/scholar_url?url={PAGE}&hl=en&scisig=1",
        f"https://mail.example/L0/{ENCODED}/1/0100-abc",
        f"https://defense.example/v3/__{PAGE}__;!!abc$",
        f"https://one.example/?u=https%3A%2F%2Ftwo.example%2F%3Fq%3D{PAGE}",
    ],
)
def test_only_the_page_is_left(address):
    assert public(address) == ids.of_link(address) == PAGE
    assert ids.without_secrets(f"see {address} for it") == f"see {PAGE} for it"


@pytest.mark.parametrize(
    "address",
    [
        "https://a.example/s?__biz=Mz==&mid=26&idx=1&sn=01",
        "https://a.example/@ann/post?v=1&author=bo#part-2",
        "https://a.example/pkg@1.2.3/read.me",
        "https://a.example/#/route?id=3",
    ],
)
def test_a_public_address_keeps_its_spelling(address):
    assert public(address) == address
