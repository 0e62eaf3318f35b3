"""Tables in Markdown, HTML, CSV and TSV as nodes: a title and fields for each row."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from e1tui import limits
from e1tui.kb.notes.formats import NotDecoded, exports
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Kind, Node, Role, Style
from e1tui.messages import tr
from e1tui.text.blocks import Block, BlockKind
from e1tui.text.inline import ShownText

_SAMPLE = 8  # rows that show what a table holds
_KEY = re.compile(r"(?=(?:\D*\d){3})[!-~]+")
_HTML_ROW = re.compile(r"<tr\b((?:(?!</?tr\b).)*+)", re.DOTALL)
_HTML_CELL = re.compile(r"<t[dh]\b[^<>]*>((?:(?!</?t[dh]\b).)*+)", re.DOTALL)


class TableRow(NamedTuple):
    cells: Sequence[ShownText]
    line: int
    end: int


def rows(table: Block, show: Callable[[str], ShownText]) -> list[TableRow]:
    """The rows of a Markdown or HTML table, its head first."""
    found: list[TableRow] = []
    if table.kind is BlockKind.TABLE:
        for row in table.children:
            if any(cell.source for cell in row.children) or not found:
                found.append(
                    TableRow([show(cell.source) for cell in row.children], row.line, row.end)
                )
            else:  # what is left of a row that was wrapped
                found[-1] = found[-1]._replace(end=row.end)
        return found
    line, done = table.line, 0
    for tag in _HTML_ROW.finditer(table.source):
        line, done = line + table.source.count("\n", done, tag.start()), tag.start()
        if cells := [show(" ".join(cell.split())) for cell in _HTML_CELL.findall(tag[1])]:
            found.append(TableRow(cells, line, line + tag[0].count("\n")))
    if found and "<th" not in table.source.replace("<thead", ""):
        found.insert(0, TableRow([ShownText()] * len(found[0].cells), table.line, table.line))
    return [row for row in found if len(row.cells) == len(found[0].cells)]


def nodes(table: Sequence[TableRow], depth: int, labels: Labels) -> Iterator[Node]:
    """The rows of a table of things, or the fields of a table of labels and values."""
    if len(table) < 2:
        return
    head, sample = (
        [cell.line for cell in table[0].cells],
        [row.cells for row in table[1:][:_SAMPLE]],
    )
    roles = [labels.role(name[:80]) for name in head]
    if len(head) == 2 and _are_labels(sample, labels):
        has_head = not roles[0] or roles[1] or len(head[1]) <= 8
        for (label, value), line, end in table[1:] if has_head else table:
            role = labels.role(label.line[:80]) or Role.OTHER
            yield Node(Kind.TEXT, line, end, value, role, label.line, depth)
        return
    title, is_named = title_column(head, sample, labels)
    is_linked = 2 * sum(any(cell.references for cell in cells) for cells in sample) > len(sample)
    for cells, line, end in table[1:]:
        number = cells[0].text if cells[0].text.isdigit() and roles[0] is not Role.VOTES else ""
        fields = tuple(
            Node(Kind.TEXT, line, end, cell, role or guessed_role(cell, labels), name, depth + 1)
            for at, (cell, name, role) in enumerate(zip(cells, head, roles, strict=True))
            if at != title and not cell.is_empty and (at or not number)
        )
        style = Style.RECORD if is_named or is_linked else None
        # A whole HTML table may stand on one line.
        source = " | ".join(cell.line for cell in cells) if end == table[0].line else ""
        named = tuple(zip(head, cells, strict=True))
        yield Node(
            Kind.ROW, line, end, cells[title], None, "", depth, style, number, source, fields, named
        )


def _are_labels(sample: list[Sequence[ShownText]], labels: Labels) -> bool:
    """Whether the first of two columns has labels: several known ones, or one for a link."""
    roles = [(labels.role(label.text[:40]), value) for label, value in sample]
    known = {role for role, _ in roles} - {None, Role.OTHER}
    is_linked = any(role and value.references for role, value in roles)
    return is_linked or (len(known) >= min(2, len(roles)) and 3 * len(known) >= len(roles))


def title_column(
    head: list[str], sample: Sequence[Sequence[ShownText]], labels: Labels
) -> tuple[int, bool]:
    """The column that holds titles, and whether the table's head says so."""
    roles = [labels.role(name[:80]) for name in head]

    def is_worded(at: int) -> bool:
        return 2 * sum(labels.is_worded(cells[at].text) for cells in sample) >= len(sample)

    def links_papers(at: int) -> bool:
        firsts = (one for cells in sample for one in cells[at].references[:1])
        return 2 * sum(
            one.is_id and one.stop - one.start > 25 and bool(one.link) for one in firsts
        ) > len(sample) and is_worded(at)

    by_papers = any(map(links_papers, range(len(head))))
    for wanted in (Role.TITLE, Role.OTHER_TITLE, *[Role.CODE] * (not by_papers)):
        for at in sorted(range(len(head)), key=lambda at: "title" not in head[at].lower()):
            if roles[at] is wanted and is_worded(at):
                return at, True

    def fitness(at: int) -> tuple[int, ...]:
        is_distinct = len({cells[at].text for cells in sample}) == len(sample)
        is_linked = roles[at] is not Role.AUTHORS and any(cells[at].references for cells in sample)
        is_key = all(_KEY.fullmatch(cells[at].text[:80]) for cells in sample)
        is_text = is_worded(at) and not is_key
        return links_papers(at), is_text, is_distinct, is_linked or not roles[at], is_linked, -at

    return max(range(len(roles)), key=fitness), False


def guessed_role(cell: ShownText, labels: Labels) -> Role:
    if cell.references and not labels.is_worded(cell.text):
        return Role.LINK
    return Role.DECISION if len(cell.text) < 20 and labels.is_verdict(cell.text) else Role.CELL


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
    has_head = known(top) or not any(ShownText.of_plain(cell).references for cell in top[0])
    head, rows = (top[0], rows[rows.index(top) + 1 :]) if has_head else ([""] * len(top[0]), rows)
    rows = [row for row in rows if row[0] != head]
    long = [line for cells, line, _ in rows if any(cells[len(head) :])]
    table = [[*cells, *[""] * (len(head) - len(cells))][: len(head)] for cells, _, _ in rows]
    sample = [list(map(ShownText.of_plain, cells)) for cells in table[:50]]
    if not known(top) and not any(cell.references for cells in sample for cell in cells):
        raise NotDecoded(tr("no column has titles, ids or links; name one of them Title"))
    roles = [_role(name, labels) for name in head]
    title, is_named = title_column(head, sample, labels)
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
            role = known or guessed_role(shown, labels)
            if role is not Role.CELL or " " in cell or shown.references or not cell.isascii():
                fields.append((role, shown))  # else it is a key or a kind, which says nothing
    others = (cell for cell, role in zip(cells, roles, strict=True) if role in (None, Role.VENUE))
    fields.append((Role.ID, exports.preprint_id(others)))
    name = cells[title] if labels.is_worded(cells[title]) or roles[title] is Role.TITLE else ""
    return exports.record(exports.without_tags(name), fields, line, end)
