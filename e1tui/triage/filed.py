"""Which item of the doc's ledger is a flag's. The doc says so, not the patch that once filed it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from e1tui.kb.living.model import LedgerItem
from e1tui.store.events import Flag
from e1tui.text.names import short_name
from e1tui.text.strings import name_key

_TELLING = 12  # a shorter text may stand in another's item by chance


def numbers_of(
    flags: Collection[Flag], wordings: Mapping[str, set[str]], ledger: Sequence[LedgerItem]
) -> dict[str, str]:
    """The label of each flag that the ledger has. `wordings` are the texts that each has had."""
    texts = {item.label: item.text for item in ledger if item.text}
    found: dict[str, str] = {}
    for flag in flags:
        notes = {flag.note, *wordings.get(flag.id, ())}
        own = [
            label
            for label, text in texts.items()
            if flag.ledger and _states(label, text, flag, notes)
        ]
        if own:
            found[flag.id] = flag.filed if flag.filed in own else own[0]
    # An item under a flag's number is still that flag, however the maintainer has reworded it.
    for flag in flags:
        if flag.id not in found and flag.filed in texts.keys() - found.values():
            found[flag.id] = flag.filed
    return found


def _states(label: str, text: str, flag: Flag, notes: set[str]) -> bool:
    """Whether an item has one of the flag's texts, and is about the same work."""
    whole, after_name = name_key(text), name_key(text.partition(" — ")[2])
    keys = filter(None, map(name_key, notes))
    if not any(
        key in (whole, after_name) or (len(key) >= _TELLING and key in whole) for key in keys
    ):
        return False
    names = map(name_key, (short_name(flag.title), *flag.links))
    return label == flag.filed or any(name in whole for name in names)
