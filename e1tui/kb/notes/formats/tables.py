"""A table as nodes: each row with its title, and its other cells as fields."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Kind, Node, Role, Style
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
