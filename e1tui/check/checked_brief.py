"""What every rule works with: a parsed brief, what they all ask of it, and a finding."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple

from e1tui.check.quotations import without_quotations
from e1tui.kb.briefs import BriefFlag, BriefIncrement, BriefLine, ParsedBrief
from e1tui.kb.briefs.model import PaperRow
from e1tui.text import dates, ids, sections
from e1tui.text.excerpts import CLAUSE, PHRASE, PLUS, Excerpt
from e1tui.text.strings import name_key
from e1tui.text.words import WordList, Words, word_list

_DATED_BRIEF = re.compile(r"[0-9][-0-9/年月日: ]{2,24}的?(?:简报|棒|brief)")  # `9-15 22:00 棒`
_IN_PATH = r"[^\s()\[\]<>,;:、。·+|\"'`=→]"
_PATH = re.compile(rf"(?<!{_IN_PATH})(?!//){_IN_PATH}{{1,300}}?\.(?:md|jsonl?|txt)(?![A-Za-z0-9])")
_NO_SECTION = ("", "无", "暂无", "待定", "none", "na", "tbd")


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault of a brief. An error is proved by the lines named; a warning is only likely."""

    path: str  # `check_brief` fills in the path and the rule
    rule: str
    severity: Literal["error", "warning"]
    lines: tuple[int, ...]  # ascending
    message: str


def error(message: str, *lines: int) -> Finding:
    return Finding("", "", "error", tuple(sorted(set(lines))), message)


def warning(message: str, *lines: int) -> Finding:
    return Finding("", "", "warning", tuple(sorted(set(lines))), message)


def paths_in(text: str) -> list[str]:
    """The paths of the files that `text` names, without those that are part of a URL."""
    return _PATH.findall(text)


@dataclass(eq=False, kw_only=True)
class CheckedLine(BriefLine):
    unquoted: Excerpt  # the brief's own words: the titles and texts that it repeats are skipped

    @property
    def whole(self) -> Excerpt:
        return Excerpt(self.text)

    @property
    def first_hand(self) -> Excerpt:
        """`unquoted`, but a heading keeps its title, so that a title's fault is reported once."""
        return self.whole if self.field == "title" else self.unquoted

    @cached_property
    def occurrences(self) -> list[IdOccurrence]:
        return [
            IdOccurrence(identifier, self, ids.label_start(self.text, start), stop)
            for identifier, start, stop in ids.scan(self.text)
            if ids.kind(identifier) != "url"
        ]

    def ids_between(self, start: int, stop: int) -> set[str]:
        first = bisect_left(self.occurrences, start, key=attrgetter("start"))
        last = bisect_left(self.occurrences, stop, key=attrgetter("start"))
        return {occurrence.id for occurrence in self.occurrences[first:last]}

    def paper_at(self, position: int) -> str | None:
        """The paper that the words at a position are about, where that is beyond doubt."""
        if self.row:
            return self.row.id
        text, named = self.whole, set()
        if bracket := text.bracket(position):
            start, stop = text.before(position, CLAUSE).start, text.after(position, CLAUSE).stop
            named, position = self.ids_between(start, stop), bracket[0] - 1
        if not named:
            lead = text.before(position, PHRASE).text.rpartition(")")[2]
            named = self.ids_between(position - len(lead), position)
        return named.pop() if len(named) == 1 else None


class IdOccurrence(NamedTuple):
    id: str
    line: CheckedLine
    start: int  # before its `arXiv:`
    stop: int


class TargetSection(NamedTuple):
    """A section of the living doc that the brief suggests for an increment."""

    line: int
    number: str  # `§1.(3)`; empty in a doc without numbers
    name: str  # up to its first bracket
    adjacent: bool


class CheckedBrief:
    def __init__(self, parsed: ParsedBrief, vocabulary: Words) -> None:
        self.parsed = parsed
        self.vocabulary = vocabulary
        self.lines: list[CheckedLine] = []
        self.occurrences: dict[str, list[IdOccurrence]] = {}  # of each id
        self.id_table: list[PaperRow] = []  # the rows of the table of citable ids
        for parsed_line, unquoted in without_quotations(parsed, vocabulary):
            line = CheckedLine(**vars(parsed_line), unquoted=unquoted)
            self.lines.append(line)
            if line.row and line.role == "ids":
                self.id_table.append(line.row)
            for occurrence in line.occurrences:
                self.occurrences.setdefault(occurrence.id, []).append(occurrence)
        self._own_ids: dict[int, list[str]] = {}

    def words(self, *names: str) -> WordList:
        """The words of the lists `brief_NAME`."""
        return word_list(*[self.vocabulary["brief_" + name] for name in names])

    def pattern(self, *names: str) -> str:
        return self.words(*names).pattern

    def says(self, text: str | Excerpt, *names: str) -> bool:
        """Whether `text` has a word of the lists `brief_NAME`."""
        return bool(self.words(*names).search(text if isinstance(text, str) else text.kept()))

    def within(self, entry: BriefIncrement | BriefFlag, *fields: str) -> list[CheckedLine]:
        """The lines of an entry, or only of some of its fields."""
        lines = self.lines[self._index(entry.line) : self._index(entry.end + 1)]
        return [line for line in lines if line.entry and (not fields or line.field in fields)]

    def _index(self, number: int) -> int:
        """The place in `lines` of the first line with this number or a higher one."""
        return bisect_left(self.lines, number, key=attrgetter("number"))

    def below(self, line: CheckedLine) -> list[CheckedLine]:
        """The items of the list that a line introduces."""
        items: list[CheckedLine] = []
        depth = 0 if line.kind == "heading" else line.depth
        for index in range(self._index(line.number + 1), len(self.lines)):
            later = self.lines[index]
            if later.kind != "item" or later.depth <= depth:
                break
            if not items or later.depth <= items[0].depth:
                items.append(later)
        return items

    def ids_of(self, entry: BriefIncrement | BriefFlag, *fields: str) -> set[str]:
        lines = self.within(entry, *fields)
        return {occurrence.id for line in lines for occurrence in line.occurrences}

    def own_ids(self, increment: BriefIncrement) -> list[str]:
        """The ids that an increment is about, not those that it remarks on."""
        if increment.line not in self._own_ids:
            texts = (line.whole.unbracketed().kept() for line in self.within(increment, "ids"))
            listed = " ".join(text.partition(";")[0] for text in texts)
            self._own_ids[increment.line] = ids.find_ids(listed)
        return self._own_ids[increment.line]

    def targets_of(self, increment: BriefIncrement) -> Iterator[TargetSection]:
        for line in self.within(increment, "section"):
            listed = line.whole
            if line.number == increment.fields["section"].line:
                listed = listed[len(increment.fields["section"].label) :]
            # A heading may hold a `+`, so where there are numbers only a number begins a target.
            has_numbers = bool(sections.find(listed.unbracketed().kept()))
            for term in listed.split("(?=§)" if has_numbers else PLUS):
                references = sections.find(term.text)
                number, rest = "", term
                if references and references[0].start == 0:
                    number, rest = references[0].number, term[references[0].stop :]
                name = (rest.text.partition("(")[0].strip() or term.text).strip(" +;,、")
                is_marked = rest.search(rf"\({self.pattern('adjacent')}")
                adjacent = bool(is_marked) or self.says(rest.unbracketed(), "adjacent")
                if number or not (has_numbers or name_key(name) in _NO_SECTION):
                    yield TargetSection(line.number, number, name, adjacent)

    def is_of_another_evening(self, line: CheckedLine, position: int) -> bool:
        """Whether the words at a position speak of another brief. The last sign before decides."""
        if self.says(line.unquoted.after(position, PHRASE).unbracketed()[:32], "other"):
            return True
        lead, today = line.unquoted[max(0, position - 1000) : position].kept(), self.parsed.date
        signs = [(word.start(), False) for word in self.words("this").find(lead)]
        signs += [(word.start(), True) for word in self.words("other").find(lead)]
        for dated in _DATED_BRIEF.finditer(lead):
            if day := dates.first_day(dated[0], today):
                signs.append((dated.start(), day.date != today))
        return max(signs, default=(0, False))[1]
