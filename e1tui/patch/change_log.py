"""A new line for the doc's change log, written like its latest one."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Sequence
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.header import VERSION
from e1tui.kb.living.model import Language, SectionRole
from e1tui.patch import edits
from e1tui.patch.edits import Edit
from e1tui.text import dates, lists
from e1tui.text.escaping import escape

Done = tuple[str, str]  # a key of `_SAID`, and the name of its object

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
_GAP = re.compile(r"[\W_]*")

_LEAD = re.compile(r"[*_]*(?:[(（][^()（）]*[)）])?[\s:：·|—–-]*")
_PAIRS = {"(": ")", "（": "）", "[": "]", "【": "】", "**": "**", "`": "`"}
_REACH = 80  # a version or a date further into a line is part of its text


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
            return tuple(map(int, re.findall(r"\d+", self.version[0])))
        return (self.day.year, self.day.month, self.day.day) if self.day else ()


class ChangeLog:
    """The records under the doc's change log heading; failing that, those of its news."""

    def __init__(self, doc: LivingDoc) -> None:
        self._doc = doc
        logs = []
        for at, section in enumerate(doc.outline):
            if section.role is SectionRole.NEWS:
                later = (one.line for one in doc.outline[at + 1 :] if one.level <= section.level)
                end = next(later, len(doc.lines) + 1) - 1
                found = (_record(doc.lines[n - 1], n) for n in range(section.line + 1, end + 1))
                records = [record for record in found if record]
                logs.append(([one for one in records if one.version] or records, end))
        self._records, self._end = max(
            logs, key=lambda log: (any(one.version for one in log[0]), len(log[0])), default=([], 0)
        )

    def has(self, line: int) -> bool:
        return any(record.line == line for record in self._records)

    @property
    def latest(self) -> str | None:
        """The highest version in it."""
        found = max(self._records, key=lambda record: record.age, default=None)
        return found.version[0] if found and found.version else None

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
        is_spaced = not doc.lines[self._records[:2][-1].line - 2].strip() and (
            len(self._records) > 1 or not re.match(r"\s*(?:[-*+|>]|\d+\.) ?", block[0])
        )
        gap = [""] * is_spaced
        if is_newest_first:
            return [edits.insert(doc, model.line - 1, lines + gap)]
        return [edits.insert(doc, model.line + len(block) - 1, gap + lines)]

    def _block(self, record: _Record) -> list[str]:
        """A record's line, and those that belong to it."""
        stop = next((one.line - 1 for one in self._records if one.line > record.line), self._end)
        block = self._doc.lines[record.line - 1 : stop]
        if not block[0].startswith("#"):
            ends = (at for at in range(1, len(block)) if not re.match(r"\s+\S|[^\s#<]", block[at]))
            block = block[: next(ends, None)]
        while not re.search(r"\w", block[-1]):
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
        stamps = [(*model.version.span(), version)] if model.version else []
        if model.day:
            stamps.append((model.day.start, model.day.stop, dated(block[0], model.day, now)))
        for start, stop, new in sorted(stamps, reverse=True):
            opening = opening[:start] + new + opening[stop:]
        if (marker := lists.marker(opening)) and marker.number and model is not self._records[0]:
            opening = opening.replace(str(marker.number), str(int(marker.number) + 1), 1)
        if opening.lstrip().startswith("|"):
            cells = text.split("|")
            longest = max(cells, key=len)
            said = self._said(changes, longest.strip())
            kept = (f" {said} " if cell is longest else cell and " " for cell in cells)
            return [opening.rstrip() + "|".join(kept)]
        # The words may stand on the record's own line, or in a list below it.
        below = next((at for at in range(1, len(block)) if _is_text(block[at])), None)
        if below is None or (text and not opening.startswith("#")):
            return [opening + self._said(changes, text)]
        start = lists.text_start(block[below])
        said = block[below][:start] + self._said(changes, block[below][start:])
        spacing = [""] * (not block[1].strip())
        return [opening.rstrip(" -–—·:：") if text else opening, *spacing, said]

    def _said(self, changes: Sequence[Done], example: str) -> str:
        """The changes, with the example's capital and its full stop."""
        said = summary_of(changes, self._doc.language)
        if re.match(r"[A-Z][a-z]+ ", example):
            said = said[0].upper() + said[1:]
        stop = re.search(r"[.。]? *$", example)
        return said + (stop[0] if stop else "")


def summary_of(changes: Sequence[Done], language: Language) -> str:
    comma, semicolon = ("、", "；") if language == "zh" else (", ", "; ")
    clauses = []
    for action, phrase in _SAID[language].items():
        if names := dict.fromkeys(escape(name) for done, name in changes if done == action):
            clauses.append(phrase.format(comma.join(names)))
    return semicolon.join(clauses) or _ONLY_NOTES[language]


def _is_text(line: str) -> bool:
    return bool(line.strip()) and not line.startswith("#")


def _record(line: str, number: int) -> _Record | None:
    head = line[:_REACH]
    version, day = VERSION.search(head), dates.first_day(head, dt.date.today())
    stamps = sorted([*([version.span()] if version else []), *([day[:2]] if day else [])])
    at, kept = lists.text_start(line), []
    for start, stop in stamps:
        if _GAP.fullmatch(line, at, start):
            at = stop
            kept.append(start)
    if not kept:
        return None
    # What else stands in the stamps' brackets, such as the shift, is said of that version alone.
    stop, closing = at, ""
    for mark in _unclosed(line[:stop]):
        at = max(at, line.find(mark, at) + len(mark))
        closing += ":" * (mark == "**" and line.endswith(":**", 0, at)) + mark
    lead = _LEAD.match(line, at)
    text = lead.end() if lead else at
    return _Record(
        number,
        version if version and version.start() in kept else None,
        day if day and day.start in kept else None,
        stop,
        closing + re.sub(r"\(\S*\)|[(（][^()（）]*[)）]", "", line[at:text]),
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


def dated(line: str, day: dates.WrittenDate, now: dt.datetime) -> str:
    """`now`, spelled as `day` is in the line."""
    written = line[day.start : day.stop]
    name = re.search(r"[A-Za-z]{3,}", written)
    values = [now.year, now.month, now.day]
    if name:
        values = [now.year, now.day] if written[:4].isdigit() else [now.day, now.year]
    elif not written.startswith(str(day.year)):
        values = [now.day, now.month] if int(written[:2].rstrip("-/.")) == day.day else values[1:]
        values.append(now.year)
    elif re.match(r"\d{8}", written):
        values = [int(f"{now:%Y%m%d}")]
    figures = iter([*values, now.hour, now.minute, 0])
    is_padded = "-" in written or not re.search(r"(?<!\d)\d(?![\d:])", written)

    def figure(found: re.Match[str]) -> str:
        if day.time and found[0] == f"{day.time:%H%M}" and found.end() == len(written):
            return f"{now:%H%M}"
        is_time = ":" in written[max(0, found.start() - 1) : found.end() + 1]
        return f"{next(figures, 0):0{2 if is_time or (is_padded and not name) else 1}}"

    written = re.sub(r"\d+(?:st|nd|rd|th)?", figure, written)
    return (
        written.replace(name[0], f"{now:%b}" if len(name[0]) < 4 else f"{now:%B}")
        if name
        else written
    )
