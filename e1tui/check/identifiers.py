"""Identifiers: their spelling, their titles, what is said of their cards, and their lists."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from e1tui.check.counts import IdList, id_lists
from e1tui.check.findings import Finding, error, warning
from e1tui.index.arxiv import ArxivPaper
from e1tui.kb.briefs.model import BriefFlag, BriefIncrement, BriefLine, IdOccurrence, ParsedBrief
from e1tui.kb.briefs.parser import VERSION
from e1tui.kb.briefs.tables import CLASS
from e1tui.messages import later, tr
from e1tui.text import ids, sections
from e1tui.text.excerpts import PHRASE
from e1tui.text.names import contradicts, is_distinctive
from e1tui.text.strings import name_key, narrow
from e1tui.triage.hints.typos import share_a_title

_FIELDS = {"card": later("card number"), "class": later("main class"), "form": later("form")}
# In English prose, "class" and "form" are ordinary words.
_CARD_FACT = re.compile(
    r"(?:paper[_ ]card|(?<=· )card|(?<=\()card) #?(?P<card>[0-9]{1,7})(?![0-9.-]| ?[件张])"
    rf"|(?:主分类(?:标记为)?|main class)[: ]+(?P<class>{CLASS})(?![.\w]|/| ?[(仅]?[0-9]+ ?件)"
    rf"|形态[: ]+(?P<form>{CLASS})"
)
_TITLE_END = re.compile(rf"{PHRASE}|[=()\"]|(?<!\S)/(?!\S)")
_ENGLISH = re.compile(r"\b[a-z]*[A-Z][ -'*-~]+", re.ASCII)
_MOST_COMPARED = 30  # occurrences of one id


def id_form(brief: ParsedBrief) -> Iterator[Finding]:
    """What is written as an arXiv id can be one."""
    for line in brief.lines:
        for written in line.first_hand.find(r"(?i)arxiv: ?([0-9]{3,5}\.[0-9]{3,7})(?![0-9x*])"):
            if ids.parse(written[1]) is None:
                yield error(tr("{id} cannot be an arXiv id", id=written[1]), line.number)


def id_typo(brief: ParsedBrief) -> Iterator[Finding]:
    """Two ids one digit, or one swap of digits, apart do not stand under one title."""
    facts = card_facts(brief)
    for identifier, rare in brief.occurrences.items():
        for other in ids.neighbours(identifier):
            usual = brief.occurrences.get(other)
            if usual and (len(rare), identifier) < (len(usual), other):
                share_card = any(card in facts[other, "card"] for card in facts[identifier, "card"])
                if fault := _typo(brief, rare[:_MOST_COMPARED], usual[:_MOST_COMPARED], share_card):
                    yield fault


def _typo(
    brief: ParsedBrief, rare: list[IdOccurrence], usual: list[IdOccurrence], share_card: bool
) -> Finding | None:
    for here, there in product(rare, usual):
        is_near = here.line is there.line and abs(here.start - there.start) < 120
        if is_near and isinstance(here.line.entry, BriefFlag):
            return None  # a flag already sets the two side by side
    lines, values = [here.line.number for here in rare], {"id": rare[0].id, "other": usual[0].id}
    # A table shows where a title ends, so if both have a row, the rows decide.
    in_rows = _row_titles(rare), _row_titles(usual)
    if all(in_rows) and not share_a_title(*in_rows):
        return None
    titles = {title for here in rare for title in titles_at(brief, here)}
    for there in usual:
        others = titles_at(brief, there)
        if share_a_title(titles, others) or any(
            _is_cut_short(*pair) for pair in product(titles, others)
        ):
            line = there.line.number
            message = tr(
                "{id} is {other} on line {line}, under the same title", line=line, **values
            )
            return error(message, line, *lines)
    if share_card:
        return error(tr("{id} is {other} elsewhere, with the same card", **values), *lines)
    if len(rare) > 1 or titles:
        return None
    message = tr(
        "{id} stands only here, without a title, and is one digit from {other} on line {line}",
        line=usual[0].line.number,
        **values,
    )
    return warning(message, *lines)


def _is_cut_short(title: str, other: str) -> bool:
    """Whether one is a long part of the other. Beside an id, a brief often gives no more."""
    shorter, longer = sorted((title, other), key=len)
    return is_distinctive(shorter) and name_key(shorter) in name_key(longer)


def _row_titles(occurrences: Sequence[IdOccurrence]) -> list[str]:
    return [
        line.row.title for paper, line, _, _ in occurrences if line.row and line.row.id == paper
    ]


def titles_at(brief: ParsedBrief, occurrence: IdOccurrence) -> list[str]:
    """What may be a paper's title: its row's, its increment's, or the words beside its id."""
    _, line, start, stop = occurrence
    lead = line.text[max(0, start - 150) : start].rstrip(' "(')
    rest = line.text[stop : stop + 200].lstrip(' ("')
    beside = [_TITLE_END.split(lead)[-1].rpartition(":")[2], _TITLE_END.split(rest)[0]]
    texts = _row_titles([occurrence]) or beside
    is_own = line.field in ("ids", "title")
    if is_own and isinstance(line.entry, BriefIncrement) and len(line.entry.own_ids) == 1:
        texts.append(narrow(line.entry.name))
    remark = brief.pattern("anchored", "provisional", "promoted", "new", "main_class", "increment")
    titles = []
    for text in texts:
        text = re.sub(
            rf"{remark}|{sections.NUMBER}|{VERSION.pattern}|§IX|\S{{0,200}}\.md", " ", text
        )
        # Chinese runs straight on from an English name, and a verb may stand before one.
        for title in (text, *_ENGLISH.findall(text)):
            words = brief.words("common").removed(title)
            has_name = any(map(str.isupper, title)) and len(name_key(words)) > 2
            if has_name or is_distinctive(words):
                titles += [title.strip(), words]  # the second without a lead such as `HF Daily`
    return titles


def other_title(brief: ParsedBrief, papers: Mapping[str, ArxivPaper]) -> Iterator[Finding]:
    """The titles of rows and increments that are not those of their ids on arXiv."""
    titled = [(line.row.id, line.row.title, line.number) for line in brief.lines if line.row]
    for increment in brief.increments:
        field = increment.fields.get("ids") or increment.fields.get("source") or increment.heading
        if len(named := ids.find_ids(field.text)) == 1:
            titled.append((named[0], increment.name, increment.line))
    for identifier, title, line in titled:
        if (paper := papers.get(identifier)) and contradicts(title, paper.title, paper.abstract):
            values = {"id": identifier, "title": paper.title}
            yield warning(tr("on arXiv, {id} is another paper: {title}", **values), line)


def id_field(brief: ParsedBrief) -> Iterator[Finding]:
    """A paper has one card number, one main class and one form."""
    for (identifier, field), values in card_facts(brief).items():
        if len(values) > 1:
            places, all_lines = [], []
            for value, lines in values.items():
                places.append(tr("{value} (line {line})", value=value, line=lines[0]))
                all_lines += lines
            message = tr(
                "{id} has the {field} {some} and {last}",
                id=identifier,
                field=tr(_FIELDS[field]),
                some=", ".join(places[:-1]),
                last=places[-1],
            )
            yield error(message, *all_lines)


def card_facts(brief: ParsedBrief) -> dict[tuple[str, str], dict[str, list[int]]]:
    """For an id and its `card`, `class` or `form`: each value, with the lines that state it."""
    facts: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(dict)
    for line in brief.lines:
        for paper, field, value in _facts_on(line):
            value = value.lstrip("0") or "0"  # card 0801 is card 801
            facts[paper, field].setdefault(value, []).append(line.number)
    return facts


def _facts_on(line: BriefLine) -> Iterator[tuple[str, str, str]]:
    """What a card's file name, a table's row or a label says of a paper."""
    for paper, _, start, stop in line.occurrences:
        number = line.text[start:stop].partition("-")[0]
        if line.text.endswith(".md", 0, stop) and number.isdecimal():
            yield paper, "card", number
    if line.row:
        for field, value in line.row.facts.items():
            yield line.row.id, field, value
        return
    for fact in line.first_hand.find(_CARD_FACT):
        field, papers = str(fact.lastgroup), set()
        if field == "card" and line.text.startswith((" ", "("), fact.end()):
            papers = line.ids_between(fact.end(), fact.end() + 3)
        if not papers and (nearest := line.paper_at(fact.start())):
            papers = {nearest}
        if not papers and line.field == "source" and line.entry:
            papers = line.entry.ids_in("source", "ids")
        if len(papers) == 1 and fact[field] not in ("unknown", "is", "of", "none"):
            yield papers.pop(), field, fact[field]


def id_list(brief: ParsedBrief) -> Iterator[Finding]:
    """Lists of ids under one label are equal, and they and the table hold each increment's ids."""
    lists = list(id_lists(brief))
    summary = next((listed for listed in lists if listed.line.role == "summary"), None)
    if summary:
        yield from _unequal(brief, summary, lists)
    summarised, tabled, tables = set(summary.ids if summary else ()), set(), []
    for line in brief.lines:
        if line.row and line.role == "ids":
            tables.append(line.row.table)
            tabled |= line.ids_between(0, len(line.text))
    for increment in brief.increments:
        for identifier in increment.own_ids:
            if ids.kind(identifier) != "arxiv":
                continue
            number = increment.fields["ids"].line
            values = {"id": identifier, "number": increment.number, "line": number}
            if summary and identifier not in summarised:
                message = tr(
                    "the summary's list lacks {id} of increment {number} (line {line})", **values
                )
                yield error(message, summary.line.number, number)
            if tables and identifier not in tabled:
                message = tr(
                    "the table of ids lacks {id} of increment {number} (line {line})", **values
                )
                yield error(message, tables[0], number)


def _unequal(brief: ParsedBrief, summary: IdList, lists: list[IdList]) -> Iterator[Finding]:
    """Compares the summary's list with those of its label, and with "tonight's" of its size."""
    compared, lines_of = [], defaultdict(list)
    for listed in lists:
        has_size = listed.stated is not None and listed.stated in (summary.stated, len(summary.ids))
        has_label = name_key(listed.label) == name_key(summary.label)
        if has_label or (has_size and brief.says(listed.label, "this")):
            compared.append(listed.line.number)
            for identifier in listed.ids:
                lines_of[identifier].append(str(listed.line.number))
    where = "; ".join(
        tr("{id} only on line {lines}", id=identifier, lines=", ".join(lines))
        for identifier, lines in sorted(lines_of.items())
        if len(lines) < len(compared)
    )
    if where:
        message = tr('the lists of "{label}" differ: {where}', label=summary.label, where=where)
        yield error(message, *compared)
