"""What hints are found in: tonight's candidates and the living doc, indexed when first asked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from e1tui.kb.candidates import Candidate, Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.notes.model import AuthorVerdict
from e1tui.text.names import split_title
from e1tui.text.quantities import QUANTITY
from e1tui.text.strings import name_key
from e1tui.text.words import WordList, Words, word_list
from e1tui.triage.hints import source_text
from e1tui.triage.hints.figures import FigureReader, FigureReport

_MOST_PLACES = 200  # a name that stands in more is too common to compare by
MOST_SOURCES = 12  # of one candidate, whose figures are compared
_MOST_CLAUSES = 12  # of one entry


@dataclass
class HintContext:
    candidates: Sequence[Candidate]
    doc: LivingDoc
    words: Words
    has_cards: bool
    _reports: dict[int, list[FigureReport]] = field(default_factory=dict)
    _entries: dict[int, FigureReport] = field(default_factory=dict)
    _by_name: dict[str, list[FigureReport]] = field(default_factory=dict)

    def word_list(self, *names: str) -> WordList:
        return word_list(*(self.words[name] for name in names))

    @cached_property
    def reader(self) -> FigureReader:
        return FigureReader(self.words)

    def doc_has_name(self, work: Work) -> bool:
        """Whether the work's title, or the name that opens it, is anywhere in the doc."""
        return any(key in self.doc.body.names for key in (*_name_keys(work.titles), *work.aliases))

    def namesakes(self, work: Work) -> list[tuple[Candidate, Work]]:
        """Tonight's other works with an id whose title opens with the same name."""
        found = (
            pair for name in _name_keys(work.titles) for pair in self._works[name][:_MOST_PLACES]
        )
        return [pair for pair in found if pair[1] is not work]

    def reports(self, candidate: Candidate) -> list[FigureReport]:
        """A report for each of the candidate's sources that has figures."""
        if id(candidate) not in self._reports:
            self._reports[id(candidate)] = [
                FigureReport(
                    self.reader,
                    source.path,
                    source.author or source.path,
                    source.item.title,
                    list(source_text.lines(source)),
                    source_text.plain,
                )
                for source in candidate.sources[:MOST_SOURCES]
                if source.item.author_verdict != AuthorVerdict.REJECTED
                and QUANTITY.search(source_text.written(source))
            ]
        return self._reports[id(candidate)]

    def entry(self, place: int) -> FigureReport:
        """A clause of the doc, with the sentences and nested lines that go on about it."""
        if place not in self._entries:
            clauses = self.doc.body.clauses
            first = clauses[place]
            lines = [(first.line, first.text)]
            for clause in clauses[place + 1 : place + _MOST_CLAUSES] if first.title else ():
                is_nested = first.passage.end < clause.line <= first.passage.last
                goes_on = clause.passage == first.passage and not clause.title
                if clause.ids or not (is_nested or goes_on):
                    break
                lines.append((clause.line, clause.text))
            heading = self.doc.outline[first.passage.section].heading
            self._entries[place] = FigureReport(
                self.reader, self.doc.path, heading, first.title, lines
            )
        return self._entries[place]

    def entries_naming(self, names: Iterable[str]) -> list[FigureReport]:
        """The doc's entries that have one of `names` and a figure."""
        found: dict[FigureReport, None] = {}
        for name in sorted(names):
            if name not in self._by_name:
                known = self.doc.body.names.get(name, [])
                places = (place for place, _, _ in known if len(known) <= _MOST_PLACES)
                self._by_name[name] = [one for one in map(self.entry, places) if one.quantities]
            found |= dict.fromkeys(self._by_name[name])
        return list(found)

    def posts_on(self, system: frozenset[str]) -> list[FigureReport]:
        """Tonight's sources that have no id and give a figure for just this system."""
        return self._posts.get(system, [])[:MOST_SOURCES]

    @cached_property
    def _works(self) -> dict[str, list[tuple[Candidate, Work]]]:
        index = defaultdict(list)
        for candidate in self.candidates:
            for work in candidate.works:
                for name in _name_keys(work.titles) if work.ids else ():
                    index[name].append((candidate, work))
        return index

    @cached_property
    def _posts(self) -> dict[frozenset[str], list[FigureReport]]:
        index = defaultdict(list)
        for candidate in self.candidates:
            for report in () if candidate.ids else self.reports(candidate):
                for system in report.systems:
                    index[system].append(report)
        return index


@lru_cache(4096)
def _name_keys(titles: tuple[str, ...]) -> list[str]:
    """The name that opens each of a work's titles, as a key."""
    return list(dict.fromkeys(name_key(split_title(title)[0]) for title in titles))
