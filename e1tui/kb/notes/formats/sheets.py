"""CSV and TSV: one record for each row."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from e1tui import limits
from e1tui.kb.notes.formats import NotDecoded, exports, tables
from e1tui.kb.notes.formats.markdown import unwrapped
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Node, Role
from e1tui.messages import later, tr
from e1tui.text import authors, ids, names
from e1tui.text.inline import ShownText

_Row = tuple[list[str], int, int]  # its cells, its first line and its last
_Column = tuple[str, Role | None]  # its name, and what that says it holds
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
    text = unwrapped(text)
    delimiter, lines = max(",\t;|", key=fitness), io.StringIO(text, newline="").readlines()
    rows = list(islice(_rows(text, delimiter), limits.ITEMS + _ABOVE_HEAD + 1))
    rows = [_checked(row, "".join(lines[row[1] - 1 : row[2]]), delimiter) for row in rows]
    if not rows:
        return Decoded(())
    top = max(rows[:_ABOVE_HEAD], key=known)
    has_head = known(top) or not any(map(ids.scan, top[0]))
    head, rows = (top[0], rows[rows.index(top) + 1 :]) if has_head else ([""] * len(top[0]), rows)
    rows = [row for row in rows if row[0] != head]
    table, warnings = [], list[str]()
    for cells, line, _ in rows:
        table.append((cells + [""] * len(head))[: len(head)])
        if any(cells[len(head) :]) and len(warnings) < 20:
            warning = later("line {line}: more cells than columns; put the text in quotes")
            warnings.append(tr(warning, line=line))
    sample = [list(map(ShownText.of_plain, cells)) for cells in table[:50]]
    if not known(top) and not any(map(tables.has_links, sample)):
        raise NotDecoded(tr("no column has titles, ids or links; name one of them Title"))
    roles = [_role(name, labels) for name in head]
    title, is_named = tables.title_column(head, sample, labels)
    if not is_named and Role.TITLE in roles:
        title = roles.index(Role.TITLE)
    columns = list(zip(head, roles, strict=True))
    nodes = tuple(
        _record(cells, title, columns, *row[1:], labels)
        for cells, row in zip(table, rows, strict=True)
    )
    signs = []
    if rows and roles[title] not in _NAMING:
        sign = later("line {line}: no column is named Title, so column {column} was taken")
        signs.append(tr(sign, line=top[1], column=title + 1))
    if len(nodes) > 1 and _is_footer(nodes[-1]) and all(node.has_links for node in nodes[:-1]):
        sign = later("line {line}: only the last row has no id or link; it may be a total")
        signs.append(tr(sign, line=nodes[-1].line))
    return Decoded(nodes, warnings=tuple(warnings), misread=tuple(signs))


def _is_footer(row: Node) -> bool:
    return not row.has_links and not names.is_distinctive(row.text.text)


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


def _checked(row: _Row, source: str, delimiter: str) -> _Row:
    """Exports leave stray quotes inside a cell, but one that stays open swallows the next rows."""
    _, line, end = row
    try:
        next(csv.reader([source], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        if line == end and delimiter == "\t":  # most makers of TSV do not quote at all
            return [cell.strip() for cell in source.split("\t")], line, end
        if line < end or source.count('"') % 2:
            reason = tr("line {line}: a quotation mark is not closed", line=line)
            raise NotDecoded(reason) from error
    return row


def _record(
    cells: list[str], title: int, columns: list[_Column], line: int, end: int, labels: Labels
) -> Node:
    fields: exports.Fields = []
    for column, (cell, (name, role)) in enumerate(zip(cells, columns, strict=True)):
        if role is Role.ID and _CUT_ID.fullmatch(cell):
            fields.append((role, cell.ljust(10, "0")))
        elif role is Role.AUTHORS:
            if any(map(str.isalpha, cell)):  # Scopus has a column of its authors' numbers too
                fields.append((role, ", ".join(authors.names(exports.without_tags(cell)))))
        elif role is Role.PUBLISHED:  # pandas writes a year as `2026.0` if another is missing
            fields.append((role, cell.removesuffix(".0")))
        elif role is Role.OTHER and cell.startswith("Comment: "):  # Zotero's note of arXiv's
            fields.append(("comment", cell.removeprefix("Comment: ")))
        elif cell and (column != title or not labels.is_worded(cell)):
            shown = ShownText.of_plain(" ".join(exports.without_tags(cell).split()))
            if role is None or role is Role.TITLE:
                role = tables.guessed_role(shown, labels)
            # One word in a column of unknown meaning is a key or a kind, which says nothing.
            if role is not Role.CELL or " " in cell or shown.references or not cell.isascii():
                fields.append((name if role is Role.OTHER else role, shown))
    roles = [role for _, role in columns]
    others = (cell for cell, role in zip(cells, roles, strict=True) if role in (None, Role.VENUE))
    fields += exports.own_ids((), others)
    name = cells[title] if labels.is_worded(cells[title]) or roles[title] is Role.TITLE else ""
    return exports.record(exports.without_tags(name), fields, line, end)
