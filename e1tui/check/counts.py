"""The counts that a brief states, against what they count; and the numbering of its entries."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from e1tui.check.findings import Finding, error
from e1tui.check.references import is_of_another_evening
from e1tui.kb.briefs.model import BriefLine, ParsedBrief, PartRole
from e1tui.kb.briefs.parser import COUNTERS
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.excerpts import PLUS, Excerpt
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
    line: BriefLine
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
    line: BriefLine
    label: str
    stated: int | None
    ids: list[str]


def count(brief: ParsedBrief) -> Iterator[Finding]:
    """A stated count equals what it counts."""
    counts = list(_stated_counts(brief))
    totals = [stated for stated in counts if _is_total(brief, stated)]
    yield from _increments(brief, totals)
    yield from _flags(brief, totals)
    yield from _ids(brief, totals)
    for stated in counts:
        yield from _list_after(brief, stated)


def numbering(brief: ParsedBrief) -> Iterator[Finding]:
    """Increments, and flags, are numbered from ① with no gap and no repeat."""
    for kind, entries in brief.entries.items():
        previous, previous_word = 0, ""
        for place, entry in enumerate(entries, 1):
            # 矛盾 and 待核实 may each start at ①, and one slip is reported once.
            word = entry.lines[0].text[:2]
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


def id_lists(brief: ParsedBrief) -> Iterator[IdList]:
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


def _stated_counts(brief: ParsedBrief) -> Iterator[StatedCount]:
    for line in brief.lines:
        for match in islice(line.unquoted.find(_COUNT), _MOST_IN_A_LINE):
            start, unit = match.start(), match["unit"] or ""
            # A quotation ends the noun.
            noun = line.unquoted[match.end() : match.end("noun")].kept("\n").partition("\n")[0]
            leading = _LABEL.search(line.unquoted[max(0, start - 60) : start].kept())
            if unit or noun.strip() or leading:
                label, stop = leading[1].strip() if leading else "", match.end() + len(noun)
                yield StatedCount(line, int(match[1]), start, stop, unit, noun.strip(" ."), label)


def _is_total(brief: ParsedBrief, count: StatedCount) -> bool:
    """Whether a count may be of the whole brief, and not of an entry, a source or another brief."""
    line = count.line
    is_quoted = line.role == "sources" or (line.role == "flags" and line.kind == "item")
    is_of_part = line.entry or line.row or is_quoted
    return not (is_of_part or is_of_another_evening(brief, line, count.start))


def _increments(brief: ParsedBrief, counts: Sequence[StatedCount]) -> Iterator[Finding]:
    total = len(brief.increments)
    if not total and not any(line.role == "increments" for line in brief.lines):
        return
    adjacent = sum(brief.says(entry.remark, "adjacent") for entry in brief.increments)
    for count in counts:
        line = count.line
        is_tally = not count.noun and brief.words("tally").fullmatch(count.label)
        is_named = brief.words("count_increments").match(count.noun)
        if not (is_named or is_tally or count.is_in_heading_of("increments")):
            continue
        # After the body, "2 increments" may be those of one section, or of one author.
        may_be_some = line.role in ("handoff", "other") and not line.is_signature
        fewest = total - adjacent if brief.says(line.unquoted, "adjacent") else total
        if count.value > total or (count.value < fewest and not may_be_some):
            message = tr(
                "says {count}, but the brief has {total:increment|increments}",
                count=count,
                total=total,
            )
            yield error(message, line.number)


def _flags(brief: ParsedBrief, counts: Sequence[StatedCount]) -> Iterator[Finding]:
    flags, part = brief.flags, [line for line in brief.lines if line.role == "flags"]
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
        nouns = " ".join(count.noun or count.label for count in stated)
        total = sum(count.value for count in stated)
        is_partial = total < len(flags) and not is_tally and brief.says(nouns, *_FLAG_STATES)
        if total not in right and not is_partial:
            message = tr(
                "says {count}, but the brief has {total} to verify",
                count=" + ".join(map(str, stated)),
                total=len(flags),
            )
            yield error(message, line.number, *(line.number for line in part if line.opens_part))


def _counts_flags(brief: ParsedBrief, count: StatedCount) -> bool:
    named = count.noun or count.label
    other_words = brief.words("count_flags", "count_open", *_FLAG_STATES).removed(named).strip(" /")
    return (brief.says(named, "count_flags") and not other_words) or count.is_in_heading_of("flags")


def _ids(brief: ParsedBrief, counts: Sequence[StatedCount]) -> Iterator[Finding]:
    """A count of ids away from their list agrees with the summary's list."""
    listing = {listed.line: listed.ids for listed in id_lists(brief)}
    summary = next((line for line in listing if line.role == "summary"), None)
    if summary is None:
        return
    listed = listing[summary]
    # A count of arXiv ids may leave out a DOI or a draft in the list.
    right = len(listed), list(map(ids.kind, listed)).count("arxiv")
    for count in counts:
        is_elsewhere = count.line not in listing and not count.is_in_heading_of("ids")
        is_of_ids = brief.words("id_list").fullmatch((count.noun or count.label).strip())
        if is_elsewhere and is_of_ids and count.value not in right:
            message = tr(
                "line {here} says {count}, but line {there} lists {size}",
                here=count.line.number,
                count=count,
                there=summary.number,
                size=len(listed),
            )
            yield error(message, summary.number, count.line.number)


def _list_after(brief: ParsedBrief, count: StatedCount) -> Iterator[Finding]:
    """A count of ids agrees with the list that follows it: `3 件 arXiv (A + B + C)`."""
    named = count.noun if _kinds(count.noun) else count.label
    nouns = rf"(?:(?:NET-)?new |citable )?(?:{brief.pattern('id_list')}|arXiv papers?|CVEs?|DOIs?)"
    # Without 件 or 条, any number before a word looks like a count.
    if len(_kinds(named)) != 1 or not (count.unit or re.fullmatch(nouns, named)):
        return
    terms, more = _listed_after(brief, count.line, count.stop), brief.pattern("and_more")
    listed, [kind] = _ids_among(*terms), _kinds(named)
    if not listed or terms[0].match(more) or terms[-1].search(rf"(?:{more}|…)\.?$"):
        return
    if count.value == 0 and count.line.text[count.stop] == "(":
        return  # the brackets can only hold a remark
    size = list(map(ids.kind, listed)).count(kind)
    names = [term.kept() for term in terms if not _ids_among(term)]
    # A term that is only a name may be a paper of that kind too, unless the list mixes kinds.
    is_mixed = size < len(listed) or _kinds(" ".join(names)) - {kind}
    if count.value != size and (is_mixed or count.value != size + len(names)):
        message = tr(
            "says {count}, but lists {size} {kind} ids", count=count, size=size, kind=_KINDS[kind]
        )
        yield error(message, count.line.number)


def _kinds(text: str) -> set[str]:
    """The kinds of id that `text` speaks of. The `arXiv:` of an id itself is none."""
    words = word_list(tuple(_KINDS)).find(text)
    return {word[0] for word in words if not text.startswith(":", word.end())}


def _listed_after(brief: ParsedBrief, line: BriefLine, position: int) -> list[Excerpt]:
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
