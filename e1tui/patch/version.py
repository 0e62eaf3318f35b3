"""Raising the doc's version: its header, its change log, and the runs of links that it closes."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.header import VERSION, opening
from e1tui.kb.living.model import Language, SectionRole, Version
from e1tui.kb.living.pieces import IN_BRACKETS
from e1tui.patch import edits
from e1tui.patch.chains import all_chains
from e1tui.patch.edits import Edit
from e1tui.patch.form import spelling
from e1tui.patch.model import Done
from e1tui.text import dates, lists
from e1tui.text.changes import Change, changed
from e1tui.text.escaping import escape
from e1tui.text.strings import fold, has_alnum, narrow
from e1tui.text.words import word_list

_SHIFT = re.compile(r"§ ?IX ?([0-9]+)( [a-z]+)? (?=[vV])")  # `§IX 94 evening v3.26` counts shifts
_SIGNATURE = re.compile(r",? by [^\W\d][\w.-]*(?: [A-Z][\w.-]*)*")  # who made the old version
_VALUE = r"((?:[^|()（）]|[(（][^()（）]*[)）])+?)(?= · [^·]{1,12}[:：]| *$|[|)）])"  # of a field
_SAID = {
    "zh": {"added": "新增 {}", "promoted": "{} 实质锚入", "revised": "修订 {}", "filed": "登记 {}"},
    "en": {
        "added": "added {}",
        "promoted": "promoted {}",
        "revised": "revised {}",
        "filed": "filed {}",
    },
}
_ONLY_NOTES = {"zh": "更新注记", "en": "updated the notes"}
_LEAD = re.compile(r"[*_]*(?:[(（][^()（）]*[)）])?[\s:：·|—–-]*")
_PAIRS = {"(": ")", "（": "）", "[": "]", "【": "】", "**": "**", "`": "`"}
_REACH = 80  # a version or a date further into a line is part of its text


def bump(
    before: LivingDoc, doc: LivingDoc, now: dt.datetime, changes: Sequence[Done]
) -> tuple[str | None, bytes]:
    """The next version's label, and `doc` as that version. `changes` made it of `before`."""
    log, version = _ChangeLog(doc), doc.version
    label, made = _next(log.latest) if log.latest else None, []
    # A version that stands only in the change log is history, and stays.
    if version and not log.has(version.line):
        label = _next(version.label)
        made = [*_header(doc, version, label, now, log), *_news(doc, changes, log)]
    if label:
        made += _closing_marks(before, doc, label)
    return label, edits.apply(doc, made + log.added(label, now, changes))


def _next(label: str) -> str:
    last = label[1:].rpartition(".")[2]
    return label.removesuffix(last) + str(int(last) + 1).zfill(len(last))


def _header(
    doc: LivingDoc, version: Version, label: str, now: dt.datetime, log: _ChangeLog
) -> Iterator[Edit]:
    line, text = version.line, doc.lines[version.line - 1]
    stop = version.column + len(version.label)
    yield Edit(line, version.column + 1, stop, label[1:])
    for change in _next_shift(text, version.column):
        yield Edit(line, *change)
    yield from _without_remarks(line, text, stop)
    for number, other in enumerate(doc.lines[line - 1 : line + 2], line):
        if version.time and not log.has(number) and (day := dates.first_day(other[:2000])):
            signature = _SIGNATURE.match(other, day.stop)
            end = signature.end() if signature else day.stop
            yield Edit(number, day.start, end, _dated(other, day, now))
            stop = max(stop, day.stop) if number == line else stop
            break
    # The line may go on to name the version before, and its time.
    previous = VERSION.search(text, stop)
    if previous and _next(previous[0]) == version.label:
        yield Edit(line, *previous.span(), version.label)
        rest = text[previous.end() : previous.end() + 30]
        if version.time and (day := dates.first_day(rest)) and day.start < 5:
            span = previous.end() + day.start, previous.end() + day.stop
            yield Edit(line, *span, _dated(rest, day, version.time))


def _next_shift(text: str, version_start: int) -> list[Change]:
    """The count of shifts before a version goes up. Which shift of the day it is, is not known."""
    shift = _SHIFT.search(text)
    if shift and shift.end() == version_start:
        return [(shift.start(1), shift.end() - 1, str(int(shift[1]) + 1))]
    return []


def _without_remarks(line: int, text: str, stop: int) -> Iterator[Edit]:
    """In `v1.7（2026-10-06 · 早棒）`, all but dates, fields and links is of the old version."""
    bracket = IN_BRACKETS.match(text, len(text) - len(text[stop:].lstrip("*")))
    if not bracket:
        return
    position, has_kept = bracket.start(1), False
    parts = re.split(r"( ?[·，,;；] ?)", bracket[1])
    removed = []
    for before, part, after in zip(["", *parts[1::2]], parts[::2], [*parts[1::2], ""], strict=True):
        is_field = "：" in part or ":" in part or VERSION.search(part)
        if is_field or dates.find(part, dt.date.today()):
            has_kept = True
        elif has_kept:
            removed.append(Edit(line, position - len(before), position + len(part), ""))
        else:
            removed.append(Edit(line, position, position + len(part + after), ""))
        position += len(part + after)
    yield from removed if has_kept else [Edit(line, *bracket.span(), "")]


def _news(doc: LivingDoc, changes: Sequence[Done], log: _ChangeLog) -> Iterator[Edit]:
    """A field of the header such as `本版变更：` gets the new version's changes."""
    label = word_list(doc.words["version_changes"]).pattern
    field = re.compile(rf"(?:^|[>·|*(（-]) ?{label}\**[:：]\** ?{_VALUE}")
    for number, line in enumerate(doc.lines[: opening(doc.outline)], 1):
        if not log.has(number) and (value := field.search(line[:2000])):
            yield Edit(number, *value.span(1), _summary(changes, doc.language))


def _closing_marks(before: LivingDoc, doc: LivingDoc, label: str) -> Iterator[Edit]:
    """New links that go on after a closing mark get one of their own."""
    old_links: set[tuple[str, str]] = set()
    for chain in all_chains(before):
        if section := doc.find(chain.section.key):
            old_links.update((section.key, link.title or link.text) for link in chain.links)
    for chain in all_chains(doc):
        last = chain.links[-1]
        is_new = (chain.section.key, last.title or last.text) not in old_links
        if is_new and chain.marks and chain.end == last.link_stop:
            mark, text = chain.marks[-1], chain.source[: chain.end]
            arrow, _, word = mark[0].partition(mark["version"])
            written = arrow.partition("§")[0] + label + word  # without the count of shifts
            gap = "" if text.endswith("）") else " "
            yield edits.within(doc, chain.passage, chain.end, chain.end, gap + written)


class _Record(NamedTuple):
    """A line that opens with a version, a day, or both."""

    line: int
    version: re.Match[str] | None
    day: dates.WrittenDate | None
    stop: int  # of its last stamp
    closing: str  # what ends the brackets and the markup around its stamps, and leads to its words
    text: int  # where its own words start

    @property
    def age(self) -> tuple[int, ...]:
        if self.version:
            return tuple(map(int, fold(self.version[0])[1:].split(".")))
        return (self.day.year, self.day.month, self.day.day) if self.day else ()


class _ChangeLog:
    """The records under the doc's change log heading; failing that, those of its news."""

    def __init__(self, doc: LivingDoc) -> None:
        self._doc, self._records, self._end = doc, list[_Record](), 0
        best = (False, 0)
        for place, section in enumerate(doc.outline):
            if section.role is not SectionRole.NEWS:
                continue
            end = doc.outline[doc.with_subsections(place)[-1]].end
            lines = range(section.line + 1, end + 1)
            records = [record for line in lines if (record := _record(doc.lines[line - 1], line))]
            versioned = [record for record in records if record.version]
            if (rank := (bool(versioned), len(versioned or records))) > best:
                best, self._records, self._end = rank, versioned or records, end

    def has(self, line: int) -> bool:
        return any(record.line == line for record in self._records)

    @property
    def latest(self) -> str | None:
        """The highest version in it."""
        newest = max(self._records, key=lambda record: record.age, default=None)
        return fold(newest.version[0]) if newest and newest.version else None

    def added(self, version: str | None, now: dt.datetime, changes: Sequence[Done]) -> list[Edit]:
        if not self._records:
            return []
        doc, first, last = self._doc, self._records[0], self._records[-1]
        is_newest_first = first.age >= last.age
        model = first if is_newest_first else last
        if model.version and not version:
            return []
        block = self._block(model)
        lines = self._written(model, block, version or "", now, changes)
        # The blank line above a list's first record does not show that records are parted so.
        is_listed = lists.marker(block[0]) or block[0].lstrip().startswith(("|", ">"))
        is_parted = edits.is_blank(doc, self._records[:2][-1].line - 1)
        gap = [""] if is_parted and (first is not last or not is_listed) else []
        if is_newest_first:
            return [edits.insert(doc, model.line - 1, lines + gap)]
        return [edits.insert(doc, model.line + len(block) - 1, gap + lines)]

    def _block(self, record: _Record) -> list[str]:
        """A record's line, and those that belong to it."""
        block = [self._doc.lines[record.line - 1]]
        for number in range(record.line + 1, self._end + 1):
            line = self._doc.lines[number - 1]
            is_apart = not line.strip() or line.startswith(("#", "<"))
            if self.has(number) or (is_apart and not block[0].startswith("#")):
                break
            block.append(line)
        while not has_alnum(block[-1]):
            block.pop()
        return block

    def _written(
        self,
        model: _Record,
        block: list[str],
        version: str,
        now: dt.datetime,
        changes: Sequence[Done],
    ) -> list[str]:
        opening, text = block[0][: model.stop] + model.closing, block[0][model.text :]
        stamps: list[Change] = []
        if model.version:
            stamps += [
                (*model.version.span(), version),
                *_next_shift(opening, model.version.start()),
            ]
        if model.day:
            stamps.append((model.day.start, model.day.stop, _dated(block[0], model.day, now)))
        opening = changed(opening, sorted(stamps))
        if (marker := lists.marker(opening)) and marker.number and model is not self._records[0]:
            opening = opening.replace(str(marker.number), str(int(marker.number) + 1), 1)
        if opening.lstrip().startswith("|"):
            cells = text.split("|")
            longest = max(cells, key=len)
            summary = self._worded(changes, longest.strip())
            kept = (f" {summary} " if cell is longest else cell and " " for cell in cells)
            return [opening.rstrip() + "|".join(kept)]
        # The words may stand on the record's own line, or in a list below it.
        below = next((line for line in block[1:] if line.strip() and line[0] != "#"), "")
        if not below or (text and not opening.startswith("#")):
            return [opening + self._worded(changes, text)]
        start = lists.text_start(below)
        item = below[:start] + self._worded(changes, below[start:])
        spacing = [] if block[1].strip() else [""]
        return [opening.rstrip(" -–—·:：") if text else opening, *spacing, item]

    def _worded(self, changes: Sequence[Done], example: str) -> str:
        """The changes, with the example's capital and its full stop."""
        summary = _summary(changes, self._doc.language)
        if example.partition(" ")[0].istitle():
            summary = summary[0].upper() + summary[1:]
        return summary + example[len(example.rstrip(" ").removesuffix(".").removesuffix("。")) :]


def _summary(changes: Sequence[Done], language: Language) -> str:
    comma, semicolon = ("、", "；") if language == "zh" else (", ", "; ")
    clauses = []
    for action, phrase in _SAID[language].items():
        if names := dict.fromkeys(escape(name) for done, name in changes if done == action):
            clauses.append(phrase.format(comma.join(names)))
    return semicolon.join(clauses) or _ONLY_NOTES[language]


def _record(line: str, number: int) -> _Record | None:
    """The line as a record, if only signs stand before its version or its day."""
    head = line[:_REACH]
    version, day = VERSION.search(head), dates.first_day(head, dt.date.today())
    stamps = [version.span()] if version else []
    if day:
        stamps.append((day.start, day.stop))
    stop = first = lists.text_start(line)
    for start, end in sorted(stamps):
        if start >= stop and not has_alnum(_SHIFT.sub("", line[stop : start + 1])[:-1]):
            stop = end
    if stop == first:
        return None
    # What else stands in the stamps' brackets, such as the shift, is said of that version alone.
    position, closing = stop, ""
    for mark in _unclosed(line[:stop]):
        position = max(position, line.find(mark, position) + len(mark))
        closing += ":**" if mark == "**" and line.endswith(":**", 0, position) else mark
    lead = _LEAD.match(line, position)
    text = lead.end() if lead else position
    return _Record(
        number,
        version if version and version.end() <= stop else None,
        day if day and day.stop <= stop else None,
        stop,
        closing + IN_BRACKETS.sub("", line[position:text]),
        text,
    )


def _unclosed(opening: str) -> list[str]:
    """The marks that would close the brackets and the bold type that are open, innermost first."""
    wanted: list[str] = []
    for mark in re.findall(r"\*\*|[`()（）\[\]【】]", opening):
        if wanted[-1:] == [mark]:
            wanted.pop()
        elif mark in _PAIRS:
            wanted.append(_PAIRS[mark])
    return wanted[::-1]


def _dated(line: str, day: dates.WrittenDate, now: dt.datetime) -> str:
    """`now`, spelled as `day` is in the line."""
    written = narrow(line[day.start : day.stop]).rstrip(" apmAPM")  # the new time has 24 hours
    first = spelling.DATE_FIELD.split(written)[1]
    if first == str(day.year):
        fields = "ymd"
    elif str(day.year) not in written:
        fields = "md"
    else:
        fields = "dmy" if first.rstrip("stndrh").lstrip("0") == str(day.day) else "mdy"
    *pieces, clock = spelling.DATE_FIELD.split(written, len(fields))
    like = spelling.DateSpelling((), [*pieces, ""], fields)
    figures = iter(f"{now:%H %M 00}".split())
    clock = re.sub("[0-9]{1,2}", lambda _: next(figures, "00"), clock)
    return spelling.date(tuple(f"{now:%Y %m %d}".split()), like) + clock
