"""Flags filed in the doc's ledger, under the next free D or O number."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from e1tui.kb.living import columns, header, ledger
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import LedgerItem, PassageKind
from e1tui.patch import edits
from e1tui.patch.edits import Edit, TextFrame
from e1tui.patch.model import LedgerEntry
from e1tui.patch.section_ends import last_line, text_end
from e1tui.patch.wording import WORDING
from e1tui.text import lists
from e1tui.text.escaping import escape
from e1tui.text.names import key_of
from e1tui.text.strings import one_line

_SERIES = {"dispute": "D", "question": "O"}
_BARE = TextFrame("", " ")  # around a label that has no markup


def file(doc: LivingDoc, entries: Sequence[LedgerEntry]) -> tuple[tuple[str, ...], list[Edit]]:
    """The number of each entry, and the edits that file those that the ledger lacks."""
    labels: dict[LedgerEntry, str] = {}
    made: list[Edit] = []
    for kind, series in _SERIES.items():
        items = [item for item in doc.ledger if item.series == series]
        filed = {key_of(item.text): item.number for item in items if item.text}
        highest = max((item.number for item in items), default=0)
        new: dict[int, str] = {}
        for entry in (entry for entry in entries if entry.kind == kind):
            text = one_line(entry.text) or "?"
            if key_of(text) not in filed:
                number = filed[key_of(text)] = highest + len(new) + 1
                new[number] = escape(text)
            labels[entry] = f"{series}{filed[key_of(text)]}"
        if new:
            made.append(_written(doc, kind, [item for item in items if item.text], new))
            made += _ranges(doc, series, highest, max(new))
    return tuple(labels[entry] for entry in entries), made


def _ranges(doc: LivingDoc, series: str, old: int, new: int) -> Iterator[Edit]:
    """A header's `D1-D146` counts the ledger."""
    first = min((item.passage.line for item in doc.ledger), default=len(doc.lines) + 1)
    for number, line in enumerate(doc.lines[: min(first - 1, header.opening(doc.outline))], 1):
        for counter in re.finditer(rf"\b{series}1 ?[-–~] ?{series}?({old})\b", line):
            yield Edit(number, *counter.span(1), str(new))


def _written(doc: LivingDoc, kind: str, items: Sequence[LedgerItem], new: dict[int, str]) -> Edit:
    series = _SERIES[kind]
    homes = [section for section in doc.outline if section.role == kind]
    if not items and not homes:
        level = max(2, min((section.level for section in doc.sections if section.level), default=2))
        heading = f"{'#' * min(level, 6)} {getattr(WORDING[doc.language], kind)}"
        lines = [f"- {series}{number} {text}" for number, text in new.items()]
        return edits.insert(doc, len(doc.lines), ["", heading, "", *lines])
    section = doc.outline[items[-1].passage.section] if items else homes[-1]
    # Without an item of this series, another of the same section shows the style.
    examples = items or [
        one for one in doc.ledger if one.text and section.line <= one.passage.line <= section.end
    ]
    if not examples:
        lines = [f"- {series}{number} {text}" for number, text in new.items()]
        end = text_end(doc, section)
        return edits.insert(doc, end, ["", *lines, *[""] * bool("".join(doc.lines[end : end + 1]))])
    example = examples[-1].passage
    line, after = doc.lines[example.line - 1], last_line(doc, example)
    opening, frame = line[: lists.text_start(line)], _frame(lists.text_of(line))
    lines = []
    for turn, (number, text) in enumerate(new.items(), 1):
        label = f"{series}{number}"
        if example.kind is PassageKind.ROW:
            width, padding = len(columns.cell_places(line)), " " * ("| " in line)
            cells = [label, text, *[""] * (width - 2)] if width > 1 else [f"{label} {text}"]
            lines.append(opening + f"|{'|'.join(padding + cell + padding for cell in cells)}|")
            continue
        is_loose = not doc.lines[example.line - 2].strip(" \t>") and example.head != example.line
        lines += [opening.rstrip()] if example.kind is PassageKind.PARAGRAPH else [""] * is_loose
        counted = re.sub(r"[0-9]+", lambda old: str(int(old[0]) + turn), opening)  # noqa: B023
        lines.append(counted.replace("[x]", "[ ]") + frame.around(label) + text)
    is_touched = example.kind is PassageKind.PARAGRAPH and "".join(doc.lines[after : after + 1])
    return edits.insert(doc, after, lines + [""] * bool(is_touched))


def _frame(opening: str) -> TextFrame:
    """The markup around an item's label, such as `**D146**：`."""
    label = ledger.LABEL.match(opening)
    if not label:
        return _BARE
    before = opening[: label.start("series")]
    after = re.split(r"[^\s*_\])）】:：.·—-]", opening[label.end() : label.end() + 8])[0]
    has_bracket, closes_bracket = before.strip("*_"), re.search(r"[\])）】]", after)
    is_closed = before.count("*") == after.count("*") and bool(has_bracket) == bool(closes_bracket)
    return TextFrame(before, after or " ") if is_closed else _BARE
