"""Counts of the whole brief: its increments, its flags and its ids."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from e1tui.check.checked_brief import CheckedBrief
from e1tui.check.counts import StatedCount, id_lists
from e1tui.check.finding import Finding, error
from e1tui.kb.briefs.model import PartRole
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.strings import name_key

Counts = Sequence[StatedCount]


def wrong_totals(brief: CheckedBrief, counts: Counts) -> Iterator[Finding]:
    own = [
        count
        for count in counts
        if count.line.entry is None and count.line.role != "sources" and not count.line.row
        if count.line.role != "flags" or count.line.kind != "item"
        if not brief.is_of_another_evening(count.line, count.start)
    ]
    for check in (_increments, _flags, _ids, _carried_ids, _repeated):
        yield from check(brief, own)
    yield from _target_range(brief)


def _is_in_heading(count: StatedCount, role: PartRole) -> bool:
    """Whether a count without a noun stands in the heading of a part: `三、矛盾 (3 条)`."""
    has_no_noun = count.noun in ("", "items", "item") and bool(count.label)
    return has_no_noun and count.line.opens_part and count.line.role == role


def _increments(brief: CheckedBrief, counts: Counts) -> Iterator[Finding]:
    total = len(brief.parsed.increments)
    if not total and not any(line.role == "increments" for line in brief.lines):
        return
    adjacent = sum(brief.says(each.remark, "adjacent") for each in brief.parsed.increments)
    for count in counts:
        is_tally = not count.noun and brief.words("tally").fullmatch(count.label)
        is_named = brief.words("count_increments").match(count.noun) and not (
            count.value < total and _may_be_some(brief, count)
        )
        if is_named or is_tally or _is_in_heading(count, "increments"):
            apart = count.line.own.search(rf"\+ ?{adjacent}\D{{1,4}}{brief.pattern('adjacent')}")
            if count.value != total and not (apart and count.value == total - adjacent):
                message = tr(
                    "says {count}, but the brief has {total:increment|increments}",
                    count=count,
                    total=total,
                )
                yield error(message, count.line.number)


def _may_be_some(brief: CheckedBrief, count: StatedCount) -> bool:
    """After the body, "2 increments" may be those of one section, or of one author."""
    lead = count.line.own[: count.start]
    is_qualified = "§" in lead[-80:].kept() or brief.says(lead[-8:].kept() + count.noun, "some")
    return count.line.role in ("handoff", "other") and is_qualified


def _flags(brief: CheckedBrief, counts: Counts) -> Iterator[Finding]:
    flags, part = brief.parsed.flags, [line for line in brief.lines if line.role == "flags"]
    if not flags and part and part[-1].number > part[0].number + 3:
        return  # they are written in a form that was not read
    still_open = sum(not flag.closed for flag in flags)
    stated = (count for count in counts if _counts_flags(brief, count))
    for line, group in groupby(stated, lambda count: count.line):
        said = list(group)
        level = line.own.bracket(said[0].start)
        said = [count for count in said if line.own.bracket(count.start) == level]
        if sum(count.value for count in said) in (len(flags), still_open):
            continue
        # Only the tally promises to be complete; elsewhere "1 carried over" may be all it says.
        is_tally = line.own.match(rf"{brief.pattern('tally')} ?:")
        if is_tally or not all(_is_right_for_its_state(brief, count) for count in said):
            message = tr(
                "says {count}, but the brief has {total} to verify",
                count=" + ".join(map(str, said)),
                total=len(flags),
            )
            yield error(message, line.number, *(each.number for each in part if each.opens_part))


def _counts_flags(brief: CheckedBrief, count: StatedCount) -> bool:
    states = ("count_open", "closed", "carried", "count_carried", "count_new")
    named = count.noun or count.label
    has_no_other_word = not brief.words("count_flags", *states).removed(named).strip(" /")
    is_named = has_no_other_word and brief.says(named, "count_flags")
    return is_named or _is_in_heading(count, "flags")


def _is_right_for_its_state(brief: CheckedBrief, count: StatedCount) -> bool:
    """Whether `2 open flags` or `1 件矛盾延展` is the number of flags in that state."""
    flags = brief.parsed.flags
    open_flags = [flag for flag in flags if not flag.closed]
    carried, carried_open = (sum(flag.carried for flag in some) for some in (flags, open_flags))
    right = {
        ("count_open",): {len(open_flags)},
        ("closed",): {len(flags) - len(open_flags)},
        ("carried", "count_carried"): {carried, carried_open},
        ("count_new",): {len(flags) - carried, len(open_flags) - carried_open},
    }
    named = count.noun or count.label
    return any(count.value in sizes and brief.says(named, *state) for state, sizes in right.items())


def _ids(brief: CheckedBrief, counts: Counts) -> Iterator[Finding]:
    """A count of ids away from their list agrees with the summary's list or with the table."""
    listing = {each.line: each for each in id_lists(brief)}
    summary = next((each for each in listing.values() if each.line.role == "summary"), None)
    table = [row.id for row in brief.id_table]
    summarised, citable = _sizes(summary.ids if summary else ()), brief.pattern("citable")
    noun = re.compile(rf"{citable}? ?{brief.pattern('id_list')} ?{citable}?")
    for count in counts:
        at, named = count.line.number, count.noun or count.label
        if count.line in listing or count.value in summarised:
            continue
        if table and _is_in_heading(count, "ids"):
            if count.value not in _sizes(table):
                message = tr(
                    "says {count}, but the table has {size} rows", count=count, size=len(table)
                )
                yield error(message, at)
        elif summary and noun.fullmatch(named):
            is_of_table = count.value in _sizes(table) and brief.says(named, "citable")
            if not is_of_table:
                yield _unlike_list(count, summary.line.number, len(summary.ids))


def _unlike_list(count: StatedCount, there: int, size: int) -> Finding:
    here = count.line.number
    message = tr(
        "line {here} says {count}, but line {there} lists {size}",
        here=here,
        count=count,
        there=there,
        size=size,
    )
    return error(message, there, here)


def _sizes(listed: Sequence[str]) -> set[int]:
    """A list of arXiv ids may also hold a DOI or a draft, which its count may leave out."""
    return {len(listed), sum(ids.kind(each) == "arxiv" for each in listed)} if listed else set()


def _carried_ids(brief: CheckedBrief, counts: Counts) -> Iterator[Finding]:
    """`涉及 arXiv 号: … + 10 件沿用` counts the list of 沿用 arXiv 号."""
    label = rf"{brief.pattern('carried')} ?{brief.pattern('id_list')}"
    head = next((one for one in brief.lines if one.role == "ids" and one.own.match(label)), None)
    if head is None:
        return
    size = len(ids.find_ids(" ".join(line.text for line in (head, *brief.below(head)))))
    listing = {each.line for each in id_lists(brief)}
    for count in counts:
        is_of_them = count.line in listing and brief.words("carried").match(count.noun)
        if is_of_them and size and count.value != size:
            yield _unlike_list(count, head.number, size)


def _repeated(brief: CheckedBrief, counts: Counts) -> Iterator[Finding]:
    """Cards, CVEs and drafts are not listed anywhere, but each summary counts them alike."""
    by_noun = defaultdict(list)
    for count in counts:
        is_typed = re.search(r"(?i)paper.card|\bCVE|\bIETF", count.noun)
        if is_typed and count.line.role != "handoff" and not count.line.own.bracket(count.start):
            # The letters are sorted, since summaries put the same words in another order.
            by_noun["".join(sorted(name_key(re.split("[0-9]", count.noun)[0])))].append(count)
    for first, *others in by_noun.values():
        if other := next((count for count in others if count.value != first.value), None):
            message = tr(
                "says {count}, but line {line} says {other}",
                count=first,
                line=other.line.number,
                other=other,
            )
            yield error(message, *(count.line.number for count in (first, *others)))


def _target_range(brief: CheckedBrief) -> Iterator[Finding]:
    """`在 3-8 目标区间内` is true of the number of increments."""
    inside, span = brief.pattern("in_range"), r"([0-9]{1,3}) ?[-–~] ?([0-9]{1,3})"
    pattern = rf"(?<![不未])在 ?{span} ?条? ?{inside}|(?<!not ){inside}[a-z ]{{0,10}}{span}"
    total = len(brief.parsed.increments)
    for line in brief.lines:
        said = line.own.search(pattern) if line.role == "summary" else None
        if said and total and not brief.is_of_another_evening(line, said.start()):
            least, most = (int(group) for group in said.groups() if group)
            if not least <= total <= most:
                message = tr(
                    'says "{said}", but has {total:increment|increments}', said=said[0], total=total
                )
                yield error(message, line.number)
