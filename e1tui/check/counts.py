"""The counts that a brief states, against what they count; and the numbering of its entries."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from e1tui.check.checked_brief import CheckedBrief, CheckedLine, Finding, error, warning
from e1tui.kb.briefs import BriefIncrement
from e1tui.kb.briefs.entries import COUNTERS
from e1tui.kb.briefs.model import PartRole
from e1tui.messages import tr
from e1tui.text import ids, lists
from e1tui.text.excerpts import PLUS, Excerpt
from e1tui.text.terms import terms_of
from e1tui.text.words import word_list

_COUNT = re.compile(
    r"(?<![0-9A-Za-z.#§/$≥≤<>~_-])(?<![0-9][:,–])(?<![≥≤<>~] )(?P<value>[0-9]{1,4})"
    rf"(?: ?(?P<unit>[{COUNTERS}])(?!套)|(?= [A-Za-z]| ?[()=·;。]|$|[,:.](?![0-9])| \+ ))"
    r"(?=(?P<noun>(?:(?!\. |(?i:arxiv|doi): ?[0-9])[^()+=·;,。:、]){0,50}))"
)
_LABEL = re.compile(r"([^()+=·;,。:]*)[:(] ?(?:共 ?)?$")
_KINDS = {"arxiv": "arXiv", "cve": "CVE", "ietf": "IETF", "doi": "DOI"}
_FLAG_STATES = ("closed", "carried", "count_carried", "count_new")
# Each count reads the list after it, so these two bound the work on a line.
_LONGEST_LIST = 20_000
_MOST_IN_A_LINE = 60


class StatedCount(NamedTuple):
    line: CheckedLine
    value: int
    start: int
    stop: int  # after its noun
    unit: str  # `件` or `条`; empty in English
    noun: str  # what follows: `7 条主增量`
    label: str  # what introduces it: `涉及 arXiv 号: 7 件`, `arXiv ids (7)`

    def __str__(self) -> str:
        written = self.line.text[self.start : self.stop].strip()
        return written if written.isdigit() else tr('"{text}"', text=written)

    def is_in_heading_of(self, role: PartRole) -> bool:
        """Whether it stands without a noun in the heading of a part: `三、矛盾 (3 条)`."""
        has_no_noun = self.noun in ("", "items", "item") and bool(self.label)
        return has_no_noun and self.line.opens_part and self.line.role == role


class IdList(NamedTuple):
    line: CheckedLine
    label: str
    stated: int | None
    ids: list[str]


def count(brief: CheckedBrief) -> Iterator[Finding]:
    """A stated count equals what it counts."""
    counts = list(_stated_counts(brief))
    totals = [stated for stated in counts if _is_total(brief, stated)]
    reported: set[int] = set()
    for wrong_totals in (_increments, _flags, _ids, _repeated):
        for fault in wrong_totals(brief, totals):
            reported.update(fault.lines)
            yield fault
    for stated in counts:
        for fault in (*_list_after(brief, stated), *_list_before(brief, stated)):
            if fault.severity == "error" or stated.line.number not in reported:
                yield fault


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


def id_lists(brief: CheckedBrief) -> Iterator[IdList]:
    """The lists of arXiv ids that the summaries and the part on ids give under a label."""
    pattern = re.compile(
        rf"(?P<label>[^:()]{{0,20}}?{brief.pattern('id_list')}) ?"
        r"(?:\((?P<first>[0-9]{1,4})[^():]{0,30}(?=\) ?:)"
        r"|: ?(?P<second>[0-9]{1,4})(?![0-9.])[^():=]{0,30}(?=[=:(])|(?=:))"
    )
    for line in brief.lines:
        head = line.role in ("summary", "ids") and not line.entry and line.unquoted.match(pattern)
        if head and (listed := _ids_among(*_listed_after(brief, line, head.end()))):
            stated = head["first"] or head["second"]
            yield IdList(line, head["label"].strip(), int(stated) if stated else None, listed)


def _stated_counts(brief: CheckedBrief) -> Iterator[StatedCount]:
    for line in brief.lines:
        for match in islice(line.unquoted.find(_COUNT), _MOST_IN_A_LINE):
            start, unit = match.start(), match["unit"] or ""
            # A quotation ends the noun.
            noun = line.unquoted[match.end() : match.end("noun")].kept("\n").partition("\n")[0]
            leading = _LABEL.search(line.unquoted[max(0, start - 60) : start].kept())
            if unit or noun.strip() or leading:
                label, stop = leading[1].strip() if leading else "", match.end() + len(noun)
                yield StatedCount(line, int(match[1]), start, stop, unit, noun.strip(" ."), label)


def _is_total(brief: CheckedBrief, count: StatedCount) -> bool:
    """Whether a count may be of the whole brief, and not of an entry, a source or another brief."""
    line = count.line
    is_quoted = line.role == "sources" or (line.role == "flags" and line.kind == "item")
    is_of_part = line.entry or line.row or is_quoted
    return not (is_of_part or brief.is_of_another_evening(line, count.start))


def _increments(brief: CheckedBrief, counts: Sequence[StatedCount]) -> Iterator[Finding]:
    total = len(brief.parsed.increments)
    if not total and not any(line.role == "increments" for line in brief.lines):
        return
    adjacent = sum(brief.says(entry.remark, "adjacent") for entry in brief.parsed.increments)
    counted_apart = rf"\+ ?{adjacent}\D{{1,4}}{brief.pattern('adjacent')}"
    for count in counts:
        is_tally = not count.noun and brief.words("tally").fullmatch(count.label)
        is_named = brief.words("count_increments").match(count.noun)
        if count.value == total or not (
            is_named or is_tally or count.is_in_heading_of("increments")
        ):
            continue
        # After the body, "2 increments" may be those of one section, or of one author.
        lead = count.line.unquoted[: count.start][-80:].kept()
        is_qualified = "§" in lead or brief.says(lead[-8:] + count.noun, "some")
        if count.value < total and count.line.role in ("handoff", "other") and is_qualified:
            continue
        if count.value != total - adjacent or not count.line.unquoted.search(counted_apart):
            message = tr(
                "says {count}, but the brief has {total:increment|increments}",
                count=count,
                total=total,
            )
            yield error(message, count.line.number)


def _flags(brief: CheckedBrief, counts: Sequence[StatedCount]) -> Iterator[Finding]:
    flags, part = brief.parsed.flags, [line for line in brief.lines if line.role == "flags"]
    if not flags and part and part[-1].number > part[0].number + 3:
        return  # they are written in a form that was not read
    right = len(flags), sum(not flag.closed for flag in flags)
    of_flags = (count for count in counts if _counts_flags(brief, count))
    for line, group in groupby(of_flags, lambda count: count.line):
        stated = list(group)
        level = line.unquoted.bracket(stated[0].start)
        stated = [count for count in stated if line.unquoted.bracket(count.start) == level]
        # Only the tally promises to be complete; elsewhere "1 carried over" may be all it says.
        is_tally = line.unquoted.match(rf"{brief.pattern('tally')} ?:")
        is_partial = not is_tally and all(_counts_a_state(brief, count) for count in stated)
        if sum(count.value for count in stated) not in right and not is_partial:
            message = tr(
                "says {count}, but the brief has {total} to verify",
                count=" + ".join(map(str, stated)),
                total=len(flags),
            )
            yield error(message, line.number, *(line.number for line in part if line.opens_part))


def _counts_flags(brief: CheckedBrief, count: StatedCount) -> bool:
    named = count.noun or count.label
    other_words = brief.words("count_flags", "count_open", *_FLAG_STATES).removed(named).strip(" /")
    return (brief.says(named, "count_flags") and not other_words) or count.is_in_heading_of("flags")


def _counts_a_state(brief: CheckedBrief, count: StatedCount) -> bool:
    """Whether a count such as `1 件矛盾延展` is that of the flags in the state that it names."""
    named, flags = count.noun or count.label, brief.parsed.flags
    if brief.says(named, "closed"):
        return count.value == sum(flag.closed for flag in flags)
    is_carried = brief.says(named, "carried", "count_carried")
    closed = [flag.closed for flag in flags if flag.carried == is_carried]
    return brief.says(named, *_FLAG_STATES) and count.value in (len(closed), closed.count(False))


def _ids(brief: CheckedBrief, counts: Sequence[StatedCount]) -> Iterator[Finding]:
    """A count of ids away from their list agrees with the summary's list or with the table."""
    listing = {listed.line: listed.ids for listed in id_lists(brief)}
    summary = next((line for line in listing if line.role == "summary"), None)
    in_summary = _sizes(listing[summary]) if summary else set()
    in_table, citable = _sizes([row.id for row in brief.id_table]), brief.pattern("citable")
    noun = re.compile(rf"{citable}? ?{brief.pattern('id_list')} ?{citable}?")
    for count in counts:
        here, named = count.line.number, count.noun or count.label
        is_of_table = count.is_in_heading_of("ids") or brief.says(named, "citable")
        if count.line in listing or count.value in in_summary:
            continue
        if is_of_table and count.value in in_table:
            continue
        if in_table and count.is_in_heading_of("ids"):
            size = len(brief.id_table)
            yield error(
                tr("says {count}, but the table has {size} rows", count=count, size=size), here
            )
        elif summary and noun.fullmatch(named):
            message = tr(
                "line {here} says {count}, but line {there} lists {size}",
                here=here,
                count=count,
                there=summary.number,
                size=len(listing[summary]),
            )
            yield error(message, summary.number, here)


def _sizes(listed: Sequence[str]) -> set[int]:
    """The right counts of a list of arXiv ids, which may leave out a DOI or a draft in it."""
    return {len(listed), list(map(ids.kind, listed)).count("arxiv")} if listed else set()


def _repeated(brief: CheckedBrief, counts: Sequence[StatedCount]) -> Iterator[Finding]:
    """Cards, CVEs and drafts are not listed anywhere, but each summary counts them alike."""
    by_noun, unlisted = defaultdict(list), word_list(("paper_card", "paper card", "CVE", "IETF"))
    for count in counts:
        is_aside = count.line.role == "handoff" or count.line.unquoted.bracket(count.start)
        if unlisted.search(count.noun) and not is_aside:
            by_noun[frozenset(terms_of(count.noun))].append(count)  # in any order of the words
    for first, *others in by_noun.values():
        if other := next((count for count in others if count.value != first.value), None):
            message = tr(
                "says {count}, but line {line} says {other}",
                count=first,
                line=other.line.number,
                other=other,
            )
            yield error(message, *(count.line.number for count in (first, *others)))


def _list_after(brief: CheckedBrief, count: StatedCount) -> Iterator[Finding]:
    """A count agrees with the list that follows it: `3 件 arXiv (A + B + C)`."""
    named = count.noun if _kinds(count.noun) else count.label
    nouns = rf"(?:(?:NET-)?new |citable )?(?:{brief.pattern('id_list')}|arXiv papers?|CVEs?|DOIs?)"
    if not count.unit and not re.fullmatch(nouns, named):
        return  # without 件 or 条, any number before a word looks like a count
    terms, more = _listed_after(brief, count.line, count.stop), brief.pattern("and_more")
    if not terms or terms[0].match(more) or terms[-1].search(rf"(?:{more}|…)\.?$"):
        return
    if count.value == 0 and count.line.text[count.stop] == "(":
        return  # the brackets can only hold a remark
    kinds = _kinds(named)
    if len(kinds) == 1 and _ids_among(*terms):
        yield from _list_of_ids(count, terms, kinds.pop())
    elif count.unit != "个" and not brief.is_of_another_evening(count.line, count.start):
        yield from _list_of_anything(count, terms)


def _list_of_ids(count: StatedCount, terms: list[Excerpt], kind: str) -> Iterator[Finding]:
    listed = _ids_among(*terms)
    size = list(map(ids.kind, listed)).count(kind)
    names = [term.kept() for term in terms if not _ids_among(term)]
    # A term that is only a name may be a paper of that kind too, unless the list mixes kinds.
    is_mixed = size < len(listed) or _kinds(" ".join(names)) - {kind}
    if count.value != size and (is_mixed or count.value != size + len(names)):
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
        are_papers = all(term.match("[0-9]{3,} ") or _ids_among(term) for term in terms)
        is_certain = opener == "(" and are_papers and size > 1
        # Two terms in brackets are as often a remark as a list, and a colon may bring examples.
        if not is_certain and (size < 3 or count.value < 2 or opener not in "(="):
            return
    if count.value and size != count.value:
        message = tr("says {count}, but lists {size}", count=count, size=size)
        yield (error if is_certain else warning)(message, count.line.number)


def _list_before(brief: CheckedBrief, count: StatedCount) -> Iterator[Finding]:
    """A count agrees with the increment's ids before it: `arXiv:A + arXiv:B = 2 件 NET-new`."""
    line, increment = count.line, count.line.entry
    is_sum = line.field == "ids" and "=" in line.unquoted[: count.start][-3:].kept()
    if not is_sum or not isinstance(increment, BriefIncrement):
        return
    listed = brief.own_ids(increment)
    # It may count only the new ones, or be the first of several counts.
    about = brief.within(increment, "title", "relation", "section", "ids")
    has_old = any(brief.says(other.text, "provisional", "promoted") for other in about)
    has_more = line.unquoted[count.stop :][:200].search(rf"\+ ?[0-9]+ ?[{COUNTERS}a-z]")
    may_be_fewer = has_old or has_more or brief.says(line.text, "anchored")
    if count.value > len(listed) or (count.value < min(_sizes(listed) or [0]) and not may_be_fewer):
        message = tr("says {count}, but lists {size} ids", count=count, size=len(listed))
        yield error(message, line.number)


def _kinds(text: str) -> set[str]:
    """The kinds of id that `text` speaks of. The `arXiv:` of an id itself is none."""
    words = word_list(tuple(_KINDS)).find(text)
    return {word[0] for word in words if not text.startswith(":", word.end())}


def _listed_after(brief: CheckedBrief, line: CheckedLine, position: int) -> list[Excerpt]:
    """The terms of the list that begins at a position, in brackets or after `=` or `:`."""
    opener = line.unquoted[position : position + 4].match(r"\)? ?[:=] ?|\(")
    if not opener:
        return []
    if position + opener.end() >= len(line.text):
        return [item.unquoted for item in brief.below(line)]
    rest = line.unquoted.after(position + opener.end(), "。", _LONGEST_LIST)
    if len(rest.text) == _LONGEST_LIST:
        return []
    if rest.unbracketed().search(PLUS):
        rest = rest.split(r"[;,](?![0-9])(?!.{0,200}\+)")[0]
    terms = []
    for term in rest.split(rf"{PLUS}|(?:^| )(?:-|[0-9]+\.) "):
        if term.match(rf"[0-9]{{1,4}} ?[{COUNTERS}]|[0-9]{{1,2}} [a-z]"):
            break  # the next count
        terms.append(term)
    return terms


def _ids_among(*terms: Excerpt) -> list[str]:
    """The ids that the terms of a list stand for: `arXiv:ID (a name)` or `a name (arXiv:ID)`."""
    listed = []
    for term in terms:
        listed += ids.find_ids(term.unbracketed().kept()) or ids.find_ids(term.kept())[:1]
    return list(dict.fromkeys(listed))
