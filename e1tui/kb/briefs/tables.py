"""The rows of a brief's tables of papers, also where plain text has lost the bars."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from e1tui.kb.briefs.model import BriefLine, PaperRow
from e1tui.text import ids
from e1tui.text.strings import cut_at, name_key
from e1tui.text.words import WordList, Words, word_list

CLASS = r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*"  # how a paper's main class or form is spelled
_COLUMNS = {"title": "title_column", "class": "main_class", "form": "form", "card": "card"}


def read_rows(lines: Sequence[BriefLine], topic: str, words: Words) -> Iterator[PaperRow]:
    """The rows of each table with a column of titles. One with an id is noted on its line."""
    columns = {name: word_list(words[f"brief_{key}"]) for name, key in _COLUMNS.items()}
    classes = set(map(name_key, (*words["brief_classes"], topic)))
    header = None
    for line in lines:
        if line.field == "points":  # a table there is quoted from a note
            continue
        if header and line.kind != header.kind:
            header = None
        if header and (line.cells or _opens_with_id(line.text)):
            if line.cells:
                row = _from_cells(line, header, columns)
            else:
                row = _from_text(line.text, header, columns, classes)
            line.row = row if row.id else None
            yield row
        elif _is_header(line, columns["title"]):
            header = line
        elif line.text.endswith(":") or len(line.text) > 200:
            header = None


def _is_header(line: BriefLine, titles: WordList) -> bool:
    is_short = len(line.text) < 100 and set(line.text).isdisjoint(":。")
    is_plain = line.kind == "text" and not line.entry and is_short
    return bool((line.cells or is_plain) and titles.search(line.text) and not ids.scan(line.text))


def _opens_with_id(text: str) -> bool:
    """Whether an id opens the text, perhaps after a card's number."""
    scanned = ids.scan(text)
    return bool(scanned) and not text[: ids.label_start(text, scanned[0][1])].strip("#0123456789 ")


def _from_cells(line: BriefLine, header: BriefLine, columns: dict[str, WordList]) -> PaperRow:
    cells: dict[str, str] = {}
    owned = []
    for head, cell in zip(header.cells, line.cells, strict=False):
        name = next((name for name, listed in columns.items() if listed.fullmatch(head)), None)
        if name is None or (name == "card" and not cell.lstrip("#").isdecimal()):
            owned += ids.find_ids(cell)
        else:
            cells[name] = cell.lstrip("#") if name == "card" else cell
    title = cells.pop("title", "")
    facts = {
        name: value
        for name, value in cells.items()
        if re.fullmatch(rf"{CLASS}|[0-9]+", value) and value not in ("unknown", "none")
    }
    return PaperRow(header.number, next(iter(owned or ids.find_ids(title)), ""), title, facts)


def _from_text(
    text: str, header: BriefLine, columns: dict[str, WordList], classes: set[str]
) -> PaperRow:
    identifier, start, stop = ids.scan(text)[0]
    number, rest = text[:start].lstrip("#").partition(" ")[0], text[stop:]
    facts = {"card": number} if number.isdecimal() and columns["card"].match(header.text) else {}
    if columns["class"].search(header.text):
        has_form = bool(columns["form"].search(header.text))
        if cell := _class_cell(rest[:1000], has_form, classes):
            facts["class"], rest = cell[1], rest[: cell.start()]
    return PaperRow(header.number, identifier, cut_at(rest, "🟢🟡🔴").strip(), facts)


def _class_cell(rest: str, has_form: bool, classes: set[str]) -> re.Match[str] | None:
    """The one word after an id that can be its class: a title has words in lower case too."""
    cells = rf" ({CLASS}) {CLASS}" if has_form else rf" ({CLASS})"
    known = [
        word for word in re.finditer(rf" ({CLASS})(?= |$)", rest) if name_key(word[1]) in classes
    ]
    # The next column opens with Chinese or a version, or there is none.
    last = list(re.finditer(rf"{cells}(?= [^\x00-\x7f]| v[0-9]|$)", rest))
    if len(last) == 1 and (not known or any(word.start() == last[0].start() for word in known)):
        return last[0]
    return known[0] if len(known) == 1 else None
