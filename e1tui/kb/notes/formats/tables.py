"""Tables in Markdown and HTML as nodes: a title and fields for each row."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.text.blocks import Block, BlockKind
from e1tui.text.inline import ShownText

_SAMPLE = 8  # rows that show what a table holds
_HTML_ROW = re.compile(r"<tr\b((?:(?!</?tr\b).)*+)", re.DOTALL)
_HTML_CELL = re.compile(r"<t[dh]\b[^<>]*>((?:(?!</?t[dh]\b).)*+)", re.DOTALL)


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
    title, is_named = title_column(head, sample, labels)
    is_linked = 2 * sum(map(has_links, sample)) > len(sample)
    style = Style.RECORD if is_named or is_linked else None
    for cells, line, end in table[1:]:
        number = cells[0].text if cells[0].text.isdigit() and roles[0] is not Role.VOTES else ""
        fields = []
        for column, cell in enumerate(cells):
            if column != title and not cell.is_empty and (column or not number):
                role = roles[column] or guessed_role(cell, labels)
                fields.append(Node(Kind.TEXT, line, end, cell, role, head[column], depth + 1))
        # A whole HTML table may stand on one line.
        source = " | ".join(cell.line for cell in cells) if end == table[0].line else ""
        row = Node(Kind.ROW, line, end, cells[title], None, "", depth, style, number, source)
        yield row._replace(children=tuple(fields), cells=tuple(zip(head, cells, strict=True)))


def has_links(cells: Iterable[ShownText]) -> bool:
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


def title_column(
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
        is_linked = roles[column] is not Role.AUTHORS and has_links(columns[column])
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


def guessed_role(cell: ShownText, labels: Labels) -> Role:
    if labels.is_bare_link(cell):
        return Role.LINK
    return Role.DECISION if len(cell.text) < 20 and labels.is_verdict(cell.text) else Role.CELL
