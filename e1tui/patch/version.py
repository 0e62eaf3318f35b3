"""Raising the doc's version: its header, its change log, and the runs of links that it closes."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator, Sequence

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.header import VERSION, opening
from e1tui.kb.living.model import Version
from e1tui.patch import edits
from e1tui.patch.chains import all_chains
from e1tui.patch.change_log import ChangeLog, Done, dated, summary_of
from e1tui.patch.edits import Edit
from e1tui.text import dates
from e1tui.text.words import word_list

_SHIFT = re.compile(r"§ ?IX ?([0-9]+)( [a-z]+)? (?=[vV])")  # `§IX 94 evening v3.26` counts shifts
_VALUE = r"((?:[^|()（）]|[(（][^()（）]*[)）])+?)(?= · [^·]{1,12}[:：]| *$|[|)）])"  # of a field
_BRACKET = re.compile(r"\** ?[(（]([^()（）]*)[)）]")


def bump(
    before: LivingDoc, doc: LivingDoc, now: dt.datetime, changes: Sequence[Done]
) -> tuple[str | None, bytes]:
    """The next version's label, and `doc` as that version. `changes` made it of `before`."""
    log, version = ChangeLog(doc), doc.version
    label, made = _next(log.latest) if log.latest else None, []
    # A version that stands only in the change log is history, and stays.
    if version and not log.has(version.line):
        label = _next(version.label)
        made = [*_header(doc, version, label, now, log), *_news(doc, changes, log)]
    if label:
        made += _closing_marks(before, doc, label)
    return label, edits.apply(doc, made + log.added(label, now, changes))


def _next(label: str) -> str:
    last = re.split(r"\D", label)[-1]
    return label.removesuffix(last) + str(int(last) + 1).zfill(len(last))


def _header(
    doc: LivingDoc, version: Version, label: str, now: dt.datetime, log: ChangeLog
) -> Iterator[Edit]:
    line, text = version.line, doc.lines[version.line - 1]
    stop = version.column + len(version.label)
    yield Edit(line, version.column + 1, stop, label[1:])
    if (shift := _SHIFT.search(text)) and shift.end() == version.column:
        yield Edit(line, shift.start(1), shift.end() - 1, str(int(shift[1]) + 1))
    yield from _without_remarks(version, text, stop)
    for number, other in enumerate(doc.lines[line - 1 : line + 2], line):
        if version.time and not log.has(number) and (day := dates.first_day(other[:2000])):
            yield Edit(number, day.start, day.stop, dated(other, day, now))
            stop = max(stop, day.stop) if number == line else stop
            break
    # The line may go on to name the version before, and its time.
    previous = VERSION.search(text, stop)
    if previous and _next(previous[0]) == version.label:
        yield Edit(line, *previous.span(), version.label)
        rest = text[previous.end() : previous.end() + 30]
        if version.time and (day := dates.first_day(rest)) and day.start < 5:
            span = previous.end() + day.start, previous.end() + day.stop
            yield Edit(line, *span, dated(rest, day, version.time))


def _without_remarks(version: Version, text: str, stop: int) -> Iterator[Edit]:
    """In `v1.7（2026-10-06 · 早棒）`, the words after the date are said of the old version."""
    bracket = _BRACKET.match(text, stop)
    for part in (
        re.compile(r" ?[·，,;；] ?[^·，,;；]+").finditer(text, *bracket.span(1)) if bracket else ()
    ):
        is_field = re.search("：|: ", part[0]) or VERSION.search(part[0]) or dates.find(part[0])
        if not is_field and not dates.find_times(part[0]):
            yield Edit(version.line, *part.span(), "")


def _news(doc: LivingDoc, changes: Sequence[Done], log: ChangeLog) -> Iterator[Edit]:
    """A field of the header such as `本版变更：` gets the new version's changes."""
    label = word_list(doc.words["version_changes"]).pattern
    field = re.compile(rf"(?:^|[>·|*(（-]) ?{label}\**[:：]\** ?{_VALUE}")
    for number, line in enumerate(doc.lines[: opening(doc.outline)], 1):
        if not log.has(number) and (found := field.search(line[:2000])):
            yield Edit(number, *found.span(1), summary_of(changes, doc.language))


def _closing_marks(before: LivingDoc, doc: LivingDoc, label: str) -> Iterator[Edit]:
    """New links that go on after a closing mark get one of their own."""
    known = {clause.title or clause.text for clause in before.body.clauses}
    for chain in all_chains(doc):
        last = chain.links[-1]
        if chain.marks and chain.end == last.link_stop and (last.title or last.text) not in known:
            mark, text = chain.marks[-1], chain.source[: chain.end]
            written = re.sub(r"§.*(?=[vV]\d)", "", mark[0]).replace(mark["version"], label)
            gap = "" if text.endswith("）") else " "
            yield edits.within(doc, chain.passage, chain.end, chain.end, gap + written)
