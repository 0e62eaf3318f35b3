"""RIS: one record from each `TY` line to the next."""

from __future__ import annotations

import re
from collections import defaultdict

from e1tui.kb.notes.formats import NotDecoded, exports
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Node, Role
from e1tui.messages import tr

_TAG = re.compile(r"(?m)^[ \t\ufeff]*([A-Z][A-Z0-9]) {1,2}-(?: |$)")


def decode(text: str, labels: Labels) -> Decoded:
    records = exports.pieces(text, r"(?m)^[ \t\ufeff]*TY {1,2}- ")
    if not records and text.strip():
        raise NotDecoded(tr("it is not RIS, where each record opens with a line `TY  - `"))
    return Decoded(tuple(_record(*record) for record in records))


def _record(text: str, line: int, end: int) -> Node:
    values: dict[str, list[str]] = defaultdict(list)
    _, *parts = _TAG.split(text)
    for tag, value in zip(parts[::2], parts[1::2], strict=True):
        values[tag] += filter(None, [" ".join(value.split())])

    def first(*tags: str) -> str:
        return next((values[tag][0] for tag in tags if values[tag]), "")

    notes = (value for tag in ("JO", "JF", "T2", "VL", "AN", "M1", "N1") for value in values[tag])
    fields: exports.Fields = [
        (Role.ID, first("DO", "DI")),
        *exports.preprint_ids(notes),
        *((Role.LINK, link) for link in values["UR"] or values["L2"]),
        (Role.AUTHORS, exports.people(values["AU"] or values["A1"])),
        *((Role.PUBLISHED, first(tag).strip("/")) for tag in ("PY", "Y1", "DA")),
        (Role.VENUE, first("T2", "JF", "JO", "JA", "C3")),
        (Role.SUMMARY, first("AB", "N2")),
    ]
    return exports.record(exports.without_tags(first("TI", "T1", "CT", "BT")), fields, line, end)
