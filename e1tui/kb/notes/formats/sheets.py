"""CSV and TSV: one record for each row."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from e1tui import limits
from e1tui.kb.notes.formats import NotDecoded, exports, tables
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Node, Role
from e1tui.messages import tr
from e1tui.text.inline import ShownText

_Row = tuple[list[str], int, int]  # its cells, its first line and its last
_ABOVE_HEAD = 10  # rows, such as a title
# The first of these words in a column's name gives its role.
_BY_WORD = {
    **dict.fromkeys(("keywords", "affiliations", "address"), Role.OTHER),
    **dict.fromkeys(("author", "authors"), Role.AUTHORS),
    "journal": Role.VENUE,
    "title": Role.TITLE,
    "doi": Role.ID,
    "abstract": Role.SUMMARY,
}
# A spreadsheet takes an id for a number and drops its last zeros. Since 2015 all have five digits.
_CUT_ID = re.compile(r"(?:1[5-9]|2\d)(?:0[1-9]|1[0-2])\.\d{1,4}")
_NAMING = {Role.TITLE, Role.OTHER_TITLE, Role.ID, Role.LINK, Role.CODE}


def decode(text: str, labels: Labels) -> Decoded:
    def known(row: _Row) -> int:
        roles = {_role(cell, labels) for cell in row[0] if len(cell) < 40} - {None}
        return len(roles) if roles & _NAMING else 0

    def fitness(delimiter: str) -> tuple[int, int]:
        top = list(islice(_rows(text, delimiter), _ABOVE_HEAD))
        return max(map(known, top), default=0), min((len(row[0]) for row in top[-2:]), default=0)

    csv.field_size_limit(limits.NOTE_BYTES)
    rows = list(islice(_rows(text, max(",\t;|", key=fitness)), limits.ITEMS + _ABOVE_HEAD + 1))
    if not rows:
        return Decoded(())
    top = max(rows[:_ABOVE_HEAD], key=known)
    has_head = known(top) or not any(ShownText.of_plain(cell).references for cell in top[0])
    head, rows = (top[0], rows[rows.index(top) + 1 :]) if has_head else ([""] * len(top[0]), rows)
    rows = [row for row in rows if row[0] != head]
    long = [line for cells, line, _ in rows if any(cells[len(head) :])]
    table = [[*cells, *[""] * (len(head) - len(cells))][: len(head)] for cells, _, _ in rows]
    sample = [list(map(ShownText.of_plain, cells)) for cells in table[:50]]
    if not known(top) and not any(cell.references for cells in sample for cell in cells):
        raise NotDecoded(tr("no column has titles, ids or links; name one of them Title"))
    roles = [_role(name, labels) for name in head]
    title, is_named = tables.title_column(head, sample, labels)
    if not is_named and Role.TITLE in roles:
        named = (at for at, role in enumerate(roles) if role is Role.TITLE)
        title = max(named, key=lambda at: len({cells[at] for cells in table}))
    nodes = (
        _record(cells, title, head, roles, *row[1:], labels)
        for cells, row in zip(table, rows, strict=True)
    )
    warnings = (
        tr("line {line}: more cells than columns; put the text in quotes", line=line)
        for line in long[:20]
    )
    is_guess = roles[title] not in _NAMING and bool(rows)
    guess = tr(
        "line {line}: no column is named Title, so column {column} was taken",
        line=top[1],
        column=title + 1,
    )
    return Decoded(tuple(nodes), warnings=tuple(warnings), misread=(guess,) * is_guess)


def _role(name: str, labels: Labels) -> Role | None:
    """Each program qualifies its columns in its own way: `Title Primary`, `Article Title`."""
    words = re.findall(r"[^\W_]+", name[:80].lower())
    by_word = (role for word, role in _BY_WORD.items() if word in words and len(words) < 5)
    return labels.role(name[:80]) or next(by_word, None)


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t"
    )
    done = 0
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield cells, done + 1, reader.line_num
            done = reader.line_num
    except csv.Error as error:
        raise NotDecoded(
            tr("line {line}: not valid CSV ({error})", line=reader.line_num, error=error)
        ) from error


def _record(
    cells: list[str],
    title: int,
    head: list[str],
    roles: list[Role | None],
    line: int,
    end: int,
    labels: Labels,
) -> Node:
    fields: list[tuple[Role, str | ShownText]] = []
    for at, (cell, role) in enumerate(zip(cells, roles, strict=True)):
        if role is Role.ID and _CUT_ID.fullmatch(cell):
            fields.append((role, cell.ljust(10, "0")))
        elif role is Role.AUTHORS and (
            ";" in cell or (cell.count(",") == 1 and " " not in cell.partition(",")[0])
        ):
            fields.append((role, exports.people(cell.split(";"))))
        elif cell and (at != title or not labels.is_worded(cell)):
            shown = ShownText.of_plain(" ".join(cell.split()))
            known = role if role not in (None, Role.TITLE) else None
            role = known or tables.guessed_role(shown, labels)
            if role is not Role.CELL or " " in cell or shown.references or not cell.isascii():
                fields.append((role, shown))  # else it is a key or a kind, which says nothing
    others = (cell for cell, role in zip(cells, roles, strict=True) if role in (None, Role.VENUE))
    fields += exports.preprint_ids(others)
    name = cells[title] if labels.is_worded(cells[title]) or roles[title] is Role.TITLE else ""
    return exports.record(exports.without_tags(name), fields, line, end)
