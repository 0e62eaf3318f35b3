"""A parsed brief with what most rules ask of it: its own words, its ids, and whom it speaks of."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from e1tui.check.quotations import own_words
from e1tui.kb.briefs import BriefFlag, BriefIncrement, BriefLine, ParsedBrief
from e1tui.text import dates, ids
from e1tui.text.excerpts import CLAUSE, PHRASE, Excerpt
from e1tui.text.words import WordList, Words, word_list

_DATED_BRIEF = re.compile(r"[0-9][-0-9/年月日: ]{2,24}的?(?:简报|棒|brief)")  # `9-15 22:00 棒`


@dataclass(eq=False, kw_only=True)
class CheckedLine(BriefLine):
    own: Excerpt  # the brief's own words: quotations are skipped

    @property
    def whole(self) -> Excerpt:
        return Excerpt(self.text)

    @property
    def first_hand(self) -> Excerpt:
        """`own`, but with the title in the heading that gives it: its faults are reported once."""
        return self.whole if self.field == "title" else self.own

    @cached_property
    def occurrences(self) -> list[IdOccurrence]:
        return [
            IdOccurrence(identifier, self, ids.label_start(self.text, start), stop)
            for identifier, start, stop in ids.scan(self.text)
            if ids.kind(identifier) != "url"
        ]

    def ids_between(self, start: int, stop: int) -> list[str]:
        found = self.occurrences
        first, last = (bisect_left(found, at, key=lambda one: one.start) for at in (start, stop))
        return [one.id for one in found[first:last]]

    def paper_at(self, at: int) -> str | None:
        """The paper that the words at a position are about, where that is beyond doubt."""
        if self.row:
            return self.row.id
        text, named = self.whole, set()
        if around := text.bracket(at):
            start, stop = text.before(at, CLAUSE).start, text.after(at, CLAUSE).stop
            named, at = set(self.ids_between(start, stop)), around[0] - 1
        if not named:
            lead = text.before(at, PHRASE).text.rpartition(")")[2]
            named = set(self.ids_between(at - len(lead), at))
        return named.pop() if len(named) == 1 else None


@dataclass(frozen=True, slots=True)
class IdOccurrence:
    id: str
    line: CheckedLine
    start: int  # before its `arXiv:`
    stop: int


class CheckedBrief:
    def __init__(self, parsed: ParsedBrief, vocabulary: Words) -> None:
        self.parsed = parsed
        self.vocabulary = vocabulary
        quoted = own_words(parsed, vocabulary)
        self.lines = [CheckedLine(**vars(line), own=own) for line, own in quoted]
        self.occurrences = [one for line in self.lines for one in line.occurrences]
        # The rows of the table of citable ids.
        self.id_table = [line.row for line in self.lines if line.row and line.role == "ids"]
        self._own_ids = {each.line: self._read_own_ids(each) for each in parsed.increments}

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
        found: list[CheckedLine] = []
        depth = 0 if line.kind == "heading" else line.depth
        for at in range(self._index(line.number + 1), len(self.lines)):
            item = self.lines[at]
            if item.kind != "item" or item.depth <= depth:
                break
            if not found or item.depth <= found[0].depth:
                found.append(item)
        return found

    def ids_of(self, entry: BriefIncrement | BriefFlag, *fields: str) -> set[str]:
        return {one.id for line in self.within(entry, *fields) for one in line.occurrences}

    def own_ids(self, increment: BriefIncrement) -> list[str]:
        """The ids that an increment is about, not those that it remarks on."""
        return self._own_ids[increment.line]

    def _read_own_ids(self, increment: BriefIncrement) -> list[str]:
        lines = (line.whole.unbracketed().kept() for line in self.within(increment, "ids"))
        return ids.find_ids(" ".join(text.partition(";")[0] for text in lines))

    def is_of_another_evening(self, line: CheckedLine, at: int) -> bool:
        """Whether the words at a position speak of another brief. The last sign before decides."""
        if self.says(line.own.after(at, PHRASE).unbracketed()[:32], "other"):
            return True
        lead, today = line.own[max(0, at - 1000) : at].kept(), self.parsed.date
        signs = [(word.start(), False) for word in self.words("this").find(lead)]
        signs += [(word.start(), True) for word in self.words("other").find(lead)]
        for dated in _DATED_BRIEF.finditer(lead):
            if day := dates.first_day(dated[0], today):
                signs.append((dated.start(), day.date != today))
        return max(signs, default=(0, False))[1]
