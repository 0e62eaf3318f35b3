"""Tables in Markdown, HTML, CSV and TSV as nodes: a title and fields for each row."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from e1tui import limits
from e1tui.kb.notes.formats import NotDecoded, exports
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Kind, Node, Role, Style
from e1tui.messages import later, tr
from e1tui.text import ids
from e1tui.text.blocks import Block, BlockKind
from e1tui.text.inline import ShownText

_SAMPLE = 8  # rows that show what a table holds
_HTML_ROW = re.compile(r"<tr\b((?:(?!</?tr\b).)*+)", re.DOTALL)
_HTML_CELL = re.compile(r"<t[dh]\b[^<>]*>((?:(?!</?t[dh]\b).)*+)", re.DOTALL)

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


class TableRow(NamedTuple):
    cells: Sequence[ShownText]
    line: int
    end: int


def rows(table: Block, show: Callable[[str], ShownText]) -> list[TableRow]:
    """The rows of a Markdown or HTML table, its head first."""
    shown: list[TableRow] = []
    if table.kind is BlockKind.TABLE:
        for row in table.children:
            sources = [cell.source for cell in row.children]
            if any(sources) or not shown:
                shown.append(TableRow(list(map(show, sources)), row.line, row.end))
            else:  # what is left of a row that was wrapped
                shown[-1] = shown[-1]._replace(end=row.end)
        return shown
    line, done = table.line, 0
    for tag in _HTML_ROW.finditer(table.source):
        line, done = line + table.source.count("\n", done, tag.start()), tag.start()
        cells = [show(" ".join(cell.split())) for cell in _HTML_CELL.findall(tag[1])]
        if cells and (not shown or len(cells) == len(shown[0].cells)):
            shown.append(TableRow(cells, line, line + tag[0].count("\n")))
    if shown and "<th" not in table.source.replace("<thead", ""):
        shown.insert(0, TableRow([ShownText()] * len(shown[0].cells), table.line, table.line))
    return shown


def nodes(table: Sequence[TableRow], depth: int, labels: Labels) -> Iterator[Node]:
    """The rows of a table of things, or the fields of a table of labels and values."""
    if len(table) < 2:
        return
    head = [cell.line for cell in table[0].cells]
    roles = [labels.role(name[:80]) for name in head]
    sample = [row.cells for row in table[1 : _SAMPLE + 1]]
    if len(head) == 2 and _are_labels(sample, labels):
        has_head = not roles[0] or roles[1] or len(head[1]) <= 8
        for (label, value), line, end in table[1:] if has_head else table:
            role = labels.role(label.line[:80]) or Role.OTHER
            yield Node(Kind.TEXT, line, end, value, role, label.line, depth)
        return
    title, is_named = _title_column(head, sample, labels)
    is_linked = 2 * sum(map(_has_links, sample)) > len(sample)
    style = Style.RECORD if is_named or is_linked else None
    for cells, line, end in table[1:]:
        number = cells[0].text if cells[0].text.isdigit() and roles[0] is not Role.VOTES else ""
        fields = []
        for column, cell in enumerate(cells):
            if column != title and not cell.is_empty and (column or not number):
                role = roles[column] or _guessed_role(cell, labels)
                fields.append(Node(Kind.TEXT, line, end, cell, role, head[column], depth + 1))
        # A whole HTML table may stand on one line.
        source = " | ".join(cell.line for cell in cells) if end == table[0].line else ""
        row = Node(Kind.ROW, line, end, cells[title], None, "", depth, style, number, source)
        yield row._replace(children=tuple(fields), cells=tuple(zip(head, cells, strict=True)))


def _has_links(cells: Iterable[ShownText]) -> bool:
    return any(cell.references for cell in cells)


def _are_labels(sample: list[Sequence[ShownText]], labels: Labels) -> bool:
    """Whether the first of two columns has labels: several known ones, or one for a link."""
    known = set()
    for label, value in sample:
        role = labels.role(label.text[:40])
        if role and value.references:
            return True
        if role and role is not Role.OTHER:
            known.add(role)
    return len(known) >= min(2, len(sample)) and 3 * len(known) >= len(sample)


def _title_column(
    head: list[str], sample: Sequence[Sequence[ShownText]], labels: Labels
) -> tuple[int, bool]:
    """The column that holds titles, and whether the table's head says so."""
    roles = [labels.role(name[:80]) for name in head]
    columns = list(zip(*sample, strict=True)) or [()] * len(head)

    def is_worded(column: int) -> bool:
        return 2 * sum(labels.is_worded(cell.text) for cell in columns[column]) >= len(sample)

    def links_papers(column: int) -> bool:
        return 2 * sum(map(_is_linked_title, columns[column])) > len(sample) and is_worded(column)

    def fitness(column: int) -> tuple[int, ...]:
        texts = [cell.text for cell in columns[column]]
        is_text = is_worded(column) and not all(map(_is_key, texts))
        is_distinct = len(set(texts)) == len(texts)
        is_linked = roles[column] is not Role.AUTHORS and _has_links(columns[column])
        is_free = is_linked or not roles[column]
        return links_papers(column), is_text, is_distinct, is_free, is_linked, -column

    order = sorted(range(len(head)), key=lambda column: "title" not in head[column].lower())
    naming = [Role.TITLE, Role.OTHER_TITLE]
    if not any(map(links_papers, order)):
        naming.append(Role.CODE)  # a table of repositories
    for role, column in product(naming, order):
        if roles[column] is role and is_worded(column):
            return column, True
    return max(order, key=fitness), False


def _is_linked_title(cell: ShownText) -> bool:
    first = cell.references[0] if cell.references else None
    return bool(first and first.is_id and first.link and first.stop - first.start > 25)


def _is_key(text: str) -> bool:
    return text.isascii() and " " not in text and sum(map(str.isdigit, text[:80])) > 2


def _guessed_role(cell: ShownText, labels: Labels) -> Role:
    if labels.is_bare_link(cell):
        return Role.LINK
    return Role.DECISION if len(cell.text) < 20 and labels.is_verdict(cell.text) else Role.CELL


def decode_sheet(text: str, labels: Labels) -> Decoded:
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
    if not known(top) and not any(map(_has_links, sample)):
        raise NotDecoded(tr("no column has titles, ids or links; name one of them Title"))
    roles = [_role(name, labels) for name in head]
    title, is_named = _title_column(head, sample, labels)
    if not is_named and Role.TITLE in roles:
        title = roles.index(Role.TITLE)
    nodes = (
        _record(cells, title, roles, *row[1:], labels)
        for cells, row in zip(table, rows, strict=True)
    )
    decoded = Decoded(tuple(nodes), warnings=tuple(warnings))
    if roles[title] in _NAMING or not rows:
        return decoded
    sign = later("line {line}: no column is named Title, so column {column} was taken")
    return replace(decoded, misread=(tr(sign, line=top[1], column=title + 1),))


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
    cells: list[str], title: int, roles: list[Role | None], line: int, end: int, labels: Labels
) -> Node:
    fields: exports.Fields = []
    for column, (cell, role) in enumerate(zip(cells, roles, strict=True)):
        is_surname_first = cell.count(",") == 1 and " " not in cell.partition(",")[0]
        if role is Role.ID and _CUT_ID.fullmatch(cell):
            fields.append((role, cell.ljust(10, "0")))
        elif role is Role.AUTHORS and (";" in cell or is_surname_first):
            fields.append((role, exports.people(cell.split(";"))))
        elif cell and (column != title or not labels.is_worded(cell)):
            shown = ShownText.of_plain(" ".join(cell.split()))
            if role is None or role is Role.TITLE:
                role = _guessed_role(shown, labels)
            if role is not Role.CELL or " " in cell or shown.references or not cell.isascii():
                fields.append((role, shown))  # else it is a key or a kind, which says nothing
    others = (cell for cell, role in zip(cells, roles, strict=True) if role in (None, Role.VENUE))
    fields.append((Role.ID, exports.preprint_id(others)))
    name = cells[title] if labels.is_worded(cells[title]) or roles[title] is Role.TITLE else ""
    return exports.record(exports.without_tags(name), fields, line, end)
