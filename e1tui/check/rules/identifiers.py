"""Identifiers: their spelling, what is said of them, and their lists."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from e1tui.check.card_facts import FIELDS, card_facts
from e1tui.check.checked_brief import CheckedBrief
from e1tui.check.counts import IdList, id_lists
from e1tui.check.finding import Finding, error
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.strings import name_key


def id_form(brief: CheckedBrief) -> Iterator[Finding]:
    """What is written as an arXiv id can be one."""
    for line in brief.lines:
        for said in line.first_hand.find(r"(?i)arxiv: ?([0-9]{3,5}\.[0-9]{3,7})(?![0-9x*])"):
            if ids.parse(said[1]) is None:
                yield error(tr("{id} cannot be an arXiv id", id=said[1]), line.number)


def id_field(brief: CheckedBrief) -> Iterator[Finding]:
    """A paper has one card number, one main class and one form."""
    said: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(dict)
    for fact, lines in card_facts(brief).items():
        said[fact.id, fact.field][fact.value] = lines
    for (identifier, field), values in said.items():
        if len(values) > 1:
            *some, last = (
                tr("{value} (line {line})", value=value, line=min(at))
                for value, at in values.items()
            )
            message = tr(
                "{id} has the {field} {some} and {last}",
                id=identifier,
                field=tr(FIELDS[field]),
                some=", ".join(some),
                last=last,
            )
            yield error(message, *(line for at in values.values() for line in at))


def id_list(brief: CheckedBrief) -> Iterator[Finding]:
    """Lists of ids under one label are equal, and they and the table hold each increment's ids."""
    lists = list(id_lists(brief))
    summary = next((each for each in lists if each.line.role == "summary"), None)
    if summary:
        alike = [each for each in lists if _has_label_of(brief, each, summary)]
        yield from _unequal(summary, alike)
    tabled = {one.id for one in brief.occurrences if one.line.row and one.line.role == "ids"}
    for increment in brief.parsed.increments:
        for identifier in brief.own_ids(increment):
            if ids.kind(identifier) == "arxiv":
                line = increment.fields["ids"].line
                lacking = {"id": identifier, "number": increment.number, "line": line}
                if summary and identifier not in summary.ids:
                    message = tr(
                        "the summary's list lacks {id} of increment {number} (line {line})",
                        **lacking,
                    )
                    yield error(message, summary.line.number, line)
                if brief.id_table and identifier not in tabled:
                    message = tr(
                        "the table of ids lacks {id} of increment {number} (line {line})", **lacking
                    )
                    yield error(message, brief.id_table[0].table, line)


def _has_label_of(brief: CheckedBrief, one: IdList, summary: IdList) -> bool:
    """The same words, or "tonight's ids" with the same count."""
    has_count = one.stated is not None and one.stated in (summary.stated, len(summary.ids))
    is_same = name_key(one.label) == name_key(summary.label)
    return is_same or (has_count and brief.says(one.label, "this"))


def _unequal(summary: IdList, lists: list[IdList]) -> Iterator[Finding]:
    if odd := {identifier for each in lists for identifier in set(each.ids) ^ set(summary.ids)}:
        where = (
            tr(
                "{id} only on line {lines}",
                id=identifier,
                lines=", ".join(str(each.line.number) for each in lists if identifier in each.ids),
            )
            for identifier in sorted(odd)
        )
        message = tr(
            'the lists of "{label}" differ: {where}', label=summary.label, where="; ".join(where)
        )
        yield error(message, *(each.line.number for each in lists))
