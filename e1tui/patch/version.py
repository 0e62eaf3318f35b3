"""Raising the doc's version: its header, its change log, and the runs of links that it closes."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator, Sequence

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.header import VERSION, opening
from e1tui.kb.living.model import Language, PassageKind, SectionRole, Version
from e1tui.kb.living.pieces import IN_BRACKETS
from e1tui.patch import edits
from e1tui.patch.chains import all_chains
from e1tui.patch.edits import Edit
from e1tui.patch.form.neighbours import numbered
from e1tui.patch.model import WORDING, Done
from e1tui.text import dates, lists
from e1tui.text.escaping import escape
from e1tui.text.strings import fold
from e1tui.text.words import word_list

_SHIFT = re.compile(r"§ ?IX ?([0-9]+)( [a-z]+)? (?=[vV])")  # `§IX 94 evening v3.26` counts shifts
_VALUE = r"((?:[^|()（）]|[(（][^()（）]*[)）])+?)(?= · [^·]{1,12}[:：]| *$|[|)）])"  # of a field
_PART = re.compile(r"(?: ?[·，,;；] ?)?([^·，,;；]+?)(?= ?[·，,;；]|$)")  # with the comma before it
_WORD = re.compile(r"[^\W\d_年月日]")  # a letter that is not part of a date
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

_REACH = 80  # a version or a date further into a line is part of its text

_ChangeLog = dict[int, str]  # the version of each line that opens with one, in the doc's order


def bump(
    before: LivingDoc, doc: LivingDoc, now: dt.datetime, changes: Sequence[Done]
) -> tuple[str | None, bytes]:
    """The next version's label, and `doc` as that version. `changes` made it of `before`."""
    log, version, summary = _change_log(doc), doc.version, _summary(changes, doc.language)
    # A version that stands only in the change log is history, and stays.
    if version and version.line not in log:
        label = _next(version.label)
        made = [*_header(doc, version, now, log), *_news(doc, summary, log)]
    elif log:
        label, made = _next(max(log.values(), key=_age)), []
    else:
        return None, doc.data
    made += _closing_marks(before, doc, label)
    if log:
        made.append(_logged(doc, log, label, now, summary))
    return label, edits.apply(doc, made)


def _next(label: str) -> str:
    last = label[1:].rpartition(".")[2]
    return label.removesuffix(last) + str(int(last) + 1).zfill(len(last))


def _age(label: str) -> tuple[int, ...]:
    return tuple(map(int, label[1:].split(".")))


def _header(doc: LivingDoc, version: Version, now: dt.datetime, log: _ChangeLog) -> Iterator[Edit]:
    line, text = version.line, doc.lines[version.line - 1]
    stop = version.column + len(version.label)
    yield Edit(line, version.column + 1, stop, _next(version.label)[1:])
    if (shift := _SHIFT.search(text)) and shift.end() == version.column:
        yield Edit(line, shift.start(1), shift.end() - 1, str(int(shift[1]) + 1))
    yield from _without_remarks(line, text, stop)
    for number, other in enumerate(doc.lines[line - 1 : line + 2], line):
        if version.time and number not in log and (day := dates.first_day(other[:2000])):
            yield Edit(number, day.start, day.stop, _dated(day, now))
            stop = max(stop, day.stop) if number == line else stop
            break
    # The line may go on to name the version before, and its time.
    previous = VERSION.search(text, stop)
    if previous and _next(previous[0]) == version.label:
        yield Edit(line, *previous.span(), version.label)
        rest = text[previous.end() : previous.end() + 30]
        if version.time and (day := dates.first_day(rest)) and day.start < 5:
            span = previous.end() + day.start, previous.end() + day.stop
            yield Edit(line, *span, _dated(day, version.time))


def _without_remarks(line: int, text: str, stop: int) -> Iterator[Edit]:
    """In `v1.7（2026-10-06 · 早棒）`, all but dates, fields and links is of the old version."""
    bracket = IN_BRACKETS.match(text, len(text) - len(text[stop:].lstrip("*")))
    if not bracket:
        return
    done, has_kept = bracket.start(1), False
    for part in _PART.finditer(text, *bracket.span(1)):
        if set(part[0]) & set("：:") or VERSION.search(part[0]) or dates.find(part[0]):
            yield Edit(line, done, part.start(0 if has_kept else 1), "")
            done, has_kept = part.end(), True
    yield Edit(line, done, bracket.end(1), "") if has_kept else Edit(line, *bracket.span(), "")


def _news(doc: LivingDoc, summary: str, log: _ChangeLog) -> Iterator[Edit]:
    """A field of the header such as `本版变更：` gets the new version's changes."""
    label = word_list(doc.words["version_changes"]).pattern
    field = re.compile(rf"(?:^|[>·|*(（-]) ?{label}\**[:：]\** ?{_VALUE}")
    for number, line in enumerate(doc.lines[: opening(doc.outline)], 1):
        if number not in log and (value := field.search(line[:2000])):
            yield Edit(number, *value.span(1), summary)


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
            written = re.sub(r"§.*(?=[vV]\d)", "", mark[0]).replace(mark["version"], label)
            gap = "" if text.endswith("）") else " "
            yield edits.within(doc, chain.passage, chain.end, chain.end, gap + written)


def _change_log(doc: LivingDoc) -> _ChangeLog:
    """That of the section of news in which the most lines open with a version."""
    logs: list[_ChangeLog] = []
    for place, section in enumerate(doc.outline):
        if section.role is not SectionRole.NEWS:
            continue
        logs.append({})
        for number in range(section.line + 1, doc.outline[doc.with_subsections(place)[-1]].end + 1):
            line = doc.lines[number - 1][:_REACH]
            if (version := VERSION.search(line)) and not _WORD.search(line, 0, version.start()):
                logs[-1][number] = fold(version[0])
    return max(logs, key=len, default={})


def _logged(doc: LivingDoc, log: _ChangeLog, label: str, now: dt.datetime, summary: str) -> Edit:
    """The new version's record, at the end of the log at which the latest stands."""
    first, last = min(log), max(log)
    is_newest_first = _age(log[first]) >= _age(log[last])
    latest = first if is_newest_first else last
    lines = _record(doc, doc.lines[latest - 1], label, now, summary)
    passage = next(passage for passage in reversed(doc.body.passages) if passage.line <= latest)
    gap = [] if passage.kind in (PassageKind.ITEM, PassageKind.ROW) else [""]
    if is_newest_first:
        return edits.insert(doc, first - 1, lines + gap)
    is_heading = passage.kind is PassageKind.HEADING
    end = edits.text_end(doc, doc.outline[passage.section]) if is_heading else passage.last
    return edits.insert(doc, end, gap + numbered(lines, len(log) + 1))


def _record(doc: LivingDoc, like: str, label: str, now: dt.datetime, summary: str) -> list[str]:
    """The version, its time and its changes, with the bullet, heading or cells of `like`."""
    wording, start = WORDING[doc.language], lists.text_start(like)
    day = dates.first_day(like[:_REACH])
    label = f"**{label}**" if like.startswith("**", start) else label
    opening = like[:start] + label + wording.bracketed(_dated(day, now) if day else "")
    if like.startswith("#"):
        return [opening, "", f"- {summary}"]
    if like.startswith("|"):
        return [f"| {opening}{wording.colon}{summary} |"]
    return [opening + wording.colon + summary + wording.stop * like.endswith(wording.stop)]


def _summary(changes: Sequence[Done], language: Language) -> str:
    comma, semicolon = ("、", "；") if language == "zh" else (", ", "; ")
    clauses = []
    for action, phrase in _SAID[language].items():
        if names := dict.fromkeys(escape(name) for done, name in changes if done == action):
            clauses.append(phrase.format(comma.join(names)))
    return semicolon.join(clauses) or _ONLY_NOTES[language]


def _dated(old: dates.WrittenDate, now: dt.datetime) -> str:
    return f"{now:%Y-%m-%d %H:%M}" if old.time else f"{now:%Y-%m-%d}"
