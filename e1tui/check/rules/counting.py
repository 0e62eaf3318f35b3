"""Counts against the lists beside them, and the numbering of entries."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from e1tui.check.checked_brief import CheckedBrief
from e1tui.check.counts import StatedCount, ids_among, listed_after, stated_counts
from e1tui.check.finding import Finding, error, warning
from e1tui.check.rules.totals import wrong_totals
from e1tui.kb.briefs import BriefIncrement
from e1tui.kb.briefs.entries import COUNTERS
from e1tui.messages import tr
from e1tui.text import ids, lists
from e1tui.text.excerpts import Excerpt

_KINDS = {"arxiv": "arXiv", "cve": "CVE", "ietf": "IETF", "doi": "DOI"}
_ABOUT_STATUS = ("title", "relation", "section", "ids")  # fields of an increment
_STEP = r"[0-9]{1,6}(?: ?→ ?[0-9]{1,6})?"
_DOC_COUNTERS = re.compile(
    rf"(?<![A-Za-z])([A-Za-z]{{3,5}}(?:/[A-Za-z]{{3,5}}){{1,5}}) ({_STEP}(?:/{_STEP}){{1,5}}) ?\("
)


def count(brief: CheckedBrief) -> Iterator[Finding]:
    """A stated count equals what it counts."""
    counts = list(stated_counts(brief))
    totals = list(wrong_totals(brief, counts))
    yield from totals
    reported = {line for fault in totals for line in fault.lines}
    for each in counts:
        for fault in (*_list_after(brief, each), *_list_before(brief, each)):
            if fault.severity == "error" or each.line.number not in reported:
                yield fault
    yield from _sums(brief, counts)
    yield from _doc_counters(brief)


def numbering(brief: CheckedBrief) -> Iterator[Finding]:
    """Increments, and flags, are numbered from ① with no gap and no repeat."""
    for kind, entries in brief.parsed.entries.items():
        previous, previous_word = 0, ""
        for place, entry in enumerate(entries, 1):
            # 矛盾 and 待核实 may each start at ①, and one slip is reported once.
            word = brief.within(entry)[0].text[:2]
            starts_again = kind == "flag" and entry.number == 1 and word != previous_word
            if entry.number not in (place, previous + 1) and not starts_again:
                message = tr(
                    "flag {place} has the number {number}"
                    if kind == "flag"
                    else "increment {place} has the number {number}",
                    place=place,
                    number=entry.number,
                )
                yield error(message, entry.line)
            previous, previous_word = entry.number, word


def _list_after(brief: CheckedBrief, count: StatedCount) -> Iterator[Finding]:
    """`3 件 arXiv (A + B + C)`."""
    named = count.noun if _kinds(count.noun) else count.label
    english = (
        rf"(?:(?:NET-)?new |citable )?(?:{brief.pattern('id_list')}|arXiv papers?|CVEs?|DOIs?)"
    )
    if not count.unit and not re.fullmatch(english, named):
        return  # without 件 or 条, any number before a word looks like a count
    terms, more = listed_after(brief, count.line, count.stop), brief.pattern("and_more")
    if not terms or terms[0].match(more) or terms[-1].search(rf"(?:{more}|…)\.?$"):
        return
    kinds = _kinds(named)
    if len(kinds) == 1 and ids_among(*terms):
        yield from _list_of_ids(count, terms, kinds[0])
    elif count.unit != "个" and not brief.is_of_another_evening(count.line, count.start):
        yield from _list_of_anything(count, terms)


def _list_of_ids(count: StatedCount, terms: list[Excerpt], kind: str) -> Iterator[Finding]:
    listed = ids_among(*terms)
    size = sum(ids.kind(each) == kind for each in listed)
    names = [term.kept() for term in terms if not ids_among(term)]
    is_mixed = size < len(listed) or any(set(_kinds(name)) - {kind} for name in names)
    # A term that is only a name may be a paper of that kind too.
    right = {size} if is_mixed else {size, size + len(names)}
    is_aside = count.line.text[count.stop] == "(" and count.value == 0
    if count.value not in right and not is_aside:
        message = tr(
            "says {count}, but lists {size} {kind} ids", count=count, size=size, kind=_KINDS[kind]
        )
        yield error(message, count.line.number)


def _list_of_anything(count: StatedCount, terms: list[Excerpt]) -> Iterator[Finding]:
    marks = [lists.number_of(mark[0]) for term in terms for mark in term.find(lists.CIRCLED)]
    if terms[0].match(lists.CIRCLED) and len(marks) > 1 and marks == [*range(1, len(marks) + 1)]:
        size, is_certain = len(marks), True
    else:
        size, opener = len(terms), count.line.text[count.stop]
        are_papers = all(term.match("[0-9]{3,} ") or ids_among(term) for term in terms)
        is_certain = opener == "(" and are_papers and size > 1
        # Two terms in brackets are as often a remark as a list, and a colon may bring examples.
        if not is_certain and (size < 3 or count.value < 2 or opener not in "(="):
            return
    if count.value and size != count.value:
        report = error if is_certain else warning
        yield report(
            tr("says {count}, but lists {size}", count=count, size=size), count.line.number
        )


def _kinds(text: str) -> list[str]:
    """The kinds of id that `text` speaks of. The `arXiv:` of an id itself is none."""
    named = re.findall(rf"({'|'.join(_KINDS)})(?![a-z:])", text.lower())
    return [kind for kind in _KINDS if kind in named]


def _list_before(brief: CheckedBrief, count: StatedCount) -> Iterator[Finding]:
    """`arXiv:A + arXiv:B = 2 件 NET-new`, in an increment's field of ids."""
    line, increment = count.line, count.line.entry
    if line.field != "ids" or not isinstance(increment, BriefIncrement):
        return
    if not line.own[: count.start][-3:].search("="):
        return
    listed = brief.own_ids(increment)
    said = " ".join(each.text for each in brief.within(increment, *_ABOUT_STATUS))
    has_old = brief.says(said, "provisional", "promoted") or brief.says(line.text, "anchored")
    papers = sum(ids.kind(each) == "arxiv" for each in listed)
    has_more = line.own[count.stop :][:200].search(rf"\+ ?[0-9]+ ?[{COUNTERS}a-z]")
    if count.value > len(listed) or (count.value < papers and not has_old and not has_more):
        message = tr("says {count}, but lists {size} ids", count=count, size=len(listed))
        yield error(message, line.number)


def _sums(brief: CheckedBrief, counts: Sequence[StatedCount]) -> Iterator[Finding]:
    """`1 件; 6 件; 总计 7 件`."""
    for line, group in groupby((each for each in counts if each.unit), lambda count: count.line):
        outside = line.own.unbracketed()
        said = [count for count in group if not outside.skips(count.start)]
        total = rf"{brief.pattern('total')}\D{{0,5}}$"
        if len(said) > 2 and re.search(total, outside[: said[-1].start][-20:].kept()):
            *parts, last = said
            values = [part.value for part in parts if part.unit == last.unit]
            if len(values) == len(parts) and sum(values) != last.value:
                terms = " + ".join(map(str, values))
                message = tr(
                    "{terms} is {total}, not {said}",
                    terms=terms,
                    total=sum(values),
                    said=last.value,
                )
                yield error(message, line.number)


def _doc_counters(brief: CheckedBrief) -> Iterator[Finding]:
    """`arXiv/CVE/DOI/URL 311/36/13/444→448 (4 件 NET-new URL)`."""
    for line in brief.lines:
        for found in line.own.find(_DOC_COUNTERS) if "→" in line.text else ():
            names, values = found[1].split("/"), found[2].split("/")
            if len(names) != len(values):
                continue
            for name, moved in zip(names, values, strict=True):
                stated = line.own.after(found.end()).search(rf"([0-9]{{1,6}}) ?件? NET-new {name}")
                before, _, after = moved.partition("→")
                if stated and after and int(stated[1]) != int(after) - int(before):
                    message = tr(
                        'says "{said}", but {name} went {moved}',
                        said=stated[0],
                        name=name,
                        moved=moved,
                    )
                    yield error(message, line.number)
