"""The figures in a text: what each measures, of what, and how exactly it is stated."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest

from e1tui.text.excerpts import Excerpt
from e1tui.text.names import split_title
from e1tui.text.quantities import QUANTITY, Quantity
from e1tui.text.strings import name_key
from e1tui.text.words import Words, word_list
from e1tui.triage.hints import names, source_text
from e1tui.triage.hints.hint import HintPassage
from e1tui.triage.hints.names import HAN, equipment

_NUMBER_WITHOUT_UNIT = re.compile(r"(?<![\w.-])(?!20\d\d\b)\d+(?!\w|\.\d)", re.ASCII)
_PERCENTILE = re.compile(r"(?i)(?<![a-z])p(9[059]|999)(?!\d)")
_LAST_WORD = re.compile(rf"([A-Za-z][A-Za-z0-9@-]{{2,30}}|{HAN}{{2,4}})$")
# A short noun, but no English plural or verb.
_MODIFIER = re.compile(rf"(?<!{HAN})({HAN}{{2,3}})$|\b([a-z]{{4,}})(?<!s)(?<!ed)(?<!ing) $")
_ROUNDING = 0.01  # sources also truncate, and derive figures from rounded ones
_ROUGHLY = 0.1
_MOST_FIGURES = 60  # of one report; later ones are not compared
_LONGEST_TITLE = 400  # characters


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    """A quantity with all that its sentence says about it."""

    text: str  # as written: `26.2k tok/s`
    quantity: Quantity
    low: float  # the least and the most that it may stand for
    high: float
    label: str  # as written; empty if it has none
    measure: str  # the same for labels that mean the same
    modifier: str  # the word that narrows the label: `network` latency
    cases: frozenset[str]  # prefill, P99, a change rather than a level…
    subjects: frozenset[str]  # the names in its clause: whose figure it is
    setup: frozenset[str]  # all the hardware, models and settings in its sentence
    passage: HintPassage
    report: FigureReport

    @property
    def names(self) -> frozenset[str]:
        """The names in its sentence, and in the title if its clause names nothing."""
        return self.setup if self.subjects else self.setup | self.report.title_names

    @property
    def conditions(self) -> frozenset[str]:
        """Its setup; where that has no equipment, with what its report names elsewhere."""
        return self.setup if equipment(self.setup) else self.setup | self.report.equipment

    def agrees(self, other: Figure) -> bool:
        """Whether both may be true, given how they are rounded."""
        one, two = self.quantity, other.quantity
        slack = max(one.margin, two.margin, _ROUNDING * min(one.value, two.value)) * 1.000001
        return self.low - slack <= other.high and other.low - slack <= self.high


@dataclass(eq=False)
class FigureReport:
    """What one source, or one entry of the doc, says in figures. It is read when first asked."""

    reader: FigureReader
    path: str
    who: str  # the source's author, or the entry's section
    title: str
    written: list[tuple[int, str]]  # its lines, with their numbers
    plain: Callable[[str], str] = str  # makes one of them plain text

    @cached_property
    def lines_with_figures(self) -> list[tuple[int, str]]:
        return [(at, self.plain(line)) for at, line in self.written if QUANTITY.search(line)]

    @cached_property
    def _lines(self) -> list[str]:
        return [self.plain(line) for _, line in self.written]

    @cached_property
    def quantities(self) -> list[Quantity]:
        """The numbers and units alone, which are much cheaper to read than the figures."""
        found = (one for _, line in self.lines_with_figures for one in QUANTITY.finditer(line))
        return [Quantity.of(one) for one in islice(found, _MOST_FIGURES)]

    @cached_property
    def figures(self) -> list[Figure]:
        return list(islice(self.reader.figures(self), _MOST_FIGURES))

    @cached_property
    def letters(self) -> str:
        """Its whole text, spelled as the keys of names are."""
        return name_key("".join(self._lines))

    @cached_property
    def title_names(self) -> frozenset[str]:
        return self.reader.names_in(self.title[:_LONGEST_TITLE])

    @cached_property
    def systems(self) -> list[frozenset[str]]:
        """The names of each system for which it gives a figure on named equipment."""
        named = (figure.names for figure in self.figures)
        systems = (each - equipment(each) for each in named if equipment(each))
        return list(dict.fromkeys(filter(None, systems)))

    @cached_property
    def equipment(self) -> frozenset[str]:
        """The devices, sizes and versions that it names anywhere."""
        said = (sentence for line in self._lines for sentence in source_text.split(line))
        return equipment(frozenset().union(*map(self.reader.names_in, said)))


class FigureReader:
    """Reads figures with one vocabulary."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._list_of = {
            name_key(word): name
            for name, listed in words.items()
            if name.startswith(("measure_", "case_"))
            for word in listed
        }
        self.measures, self._cases = (
            word_list(*(listed for name, listed in words.items() if name.startswith(kind)))
            for kind in ("measure_", "case_")
        )
        opens, closes = (
            word_list(words[f"circumstance_{end}"]).pattern for end in ("opens", "closes")
        )
        self._circumstance = re.compile(
            rf"{opens}(?:({HAN}{{2,8}}?){closes}| (?:an? |the )?([a-z]{{3,}})\b(?![-\d]))"
        )
        self._closes = re.compile(closes)
        linking = word_list(words["figure_linking"], words["figure_change"]).pattern
        self._linking = re.compile(rf"(?:[\s:=~≈]|{linking})*$")

    def figures(self, report: FigureReport) -> Iterator[Figure]:
        """The figures that a report asserts. Its subtitle says nothing of them."""
        subtitle = "" if QUANTITY.search(report.title) else split_title(report.title)[1]
        for line, text in report.lines_with_figures:
            for written in filter(QUANTITY.search, source_text.split(text)):
                yield from self._in_sentence(report, line, written, subtitle)

    def _in_sentence(
        self, report: FigureReport, line: int, written: str, subtitle: str
    ) -> Iterator[Figure]:
        sentence = names.without_ids(source_text.searchable(written))
        if subtitle and (at := written.find(subtitle)) >= 0:
            sentence = sentence.without([(at, at + len(subtitle))])
        quantities, rest = list(sentence.find(QUANTITY)), self._without_figures(sentence)
        setup = self._setup(rest)
        for found, following in zip_longest(quantities, quantities[1:]):
            if self._is_starting_point(sentence.text, found):
                continue
            start, stop = source_text.clause_around(sentence, found)
            stop = min(stop, following.start()) if following else stop
            before = sentence[start : found.start()].kept("…")
            after = sentence[found.end() : stop].kept("…")
            quantity = Quantity.of(found)
            label, measure = self._label(quantity.unit, before, after)
            yield Figure(
                found[0],
                quantity,
                *self._bounds(found, before),
                label,
                measure,
                self._modifier(before, label),
                self._cases_of(quantity, before, before + found[0] + after),
                self._subjects(rest[start:stop]),
                setup,
                HintPassage(report.path, line, source_text.around(written, found.start())),
                report,
            )

    def names_in(self, text: str) -> frozenset[str]:
        """The names in `text`, without its figures, their labels and its identifiers."""
        return self._names(self._without_figures(names.without_ids(source_text.searchable(text))))

    def _without_figures(self, sentence: Excerpt) -> Excerpt:
        """The sentence with its quantities skipped, and their labels, which look like names."""
        text = sentence.text
        found = (*QUANTITY.finditer(text), *self.measures.find(text), *self._cases.find(text))
        return sentence.without(one.span() for one in found)

    def _names(self, rest: Excerpt) -> frozenset[str]:
        return frozenset(name_key(name[0]) for name in names.find(rest, self._words))

    def _setup(self, rest: Excerpt) -> frozenset[str]:
        """The names, circumstances and settings in the rest of a sentence."""
        circumstances = {found[1] or found[2] for found in rest.find(self._circumstance)}
        settings = {found[0] for found in rest.find(_NUMBER_WITHOUT_UNIT)}
        return self._names(rest) | circumstances | settings

    def _subjects(self, rest: Excerpt) -> frozenset[str]:
        found = names.find(rest, self._words)
        tested = (name for name in found if not names.is_test_bed(name, rest, self._words))
        return frozenset(name_key(name[0]) for name in tested)

    def _follows(self, before: str, name: str) -> bool:
        """Whether `before` ends with a word of the list `figure_NAME`."""
        return word_list(self._words[f"figure_{name}"]).ends(before.rstrip())

    def _is_starting_point(self, text: str, found: re.Match[str]) -> bool:
        """Whether it is what a result is set against: `from 200 ms`, `200 ms → 84 ms`."""
        has_arrow = text[found.end() :].lstrip().startswith(("→", "->"))
        return has_arrow or self._follows(text[: found.start()], "former")

    def _bounds(self, found: re.Match[str], before: str) -> tuple[float, float]:
        value = Quantity.of(found).value
        if found["first"]:
            first = Quantity.of(found, "first").value
            return min(first, value), max(first, value)
        if found["plus"] or self._follows(before, "over"):
            return value, math.inf
        if self._follows(before, "under"):
            return 0, value
        slack = value * _ROUGHLY if self._follows(before, "about") else 0
        return value - slack, value + slack

    def _cases_of(self, quantity: Quantity, before: str, clause: str) -> frozenset[str]:
        cases = {self._list(case[0]) for case in self._cases.find(clause)}
        is_change = quantity.unit == "%" and word_list(self._words["figure_change"]).search(clause)
        if is_change and not self._follows(before, "reached"):
            cases.add("change")
        return frozenset(cases.union(_PERCENTILE.findall(clause)))

    def _modifier(self, before: str, label: str) -> str:
        end = label if label.isascii() or self.measures.fullmatch(label) else label[-2:]
        found = label and _MODIFIER.search(self._closes.sub(" ", before.rpartition(end)[0][-40:]))
        word = (found[1] or found[2]) if found else ""
        return "" if word_list(self._words["reporting"]).search(word) else word

    def _label(self, unit: str, before: str, after: str) -> tuple[str, str]:
        """The label and the measure: the nearest known one, else the word before the figure."""
        known = [before[slice(*found.span())] for found in self.measures.find(before)]
        following = self.measures.search(after)
        if following and (not known or following.start() <= 2):
            known = [after[slice(*following.span())]]
        if unit in ("tok/s", "req/s"):  # these say what they measure
            return (known or [unit])[-1], unit
        if known and unit != "count":
            return known[-1], self._list(known[-1])
        if not (word := _LAST_WORD.search(self._linking.sub("", before[-60:]))):
            return "", ""
        # Chinese shows no start of a word, so only its end is compared.
        measure = name_key(word[1]) if word[1].isascii() else word[1][-2:]
        return word[1], measure + (name_key(after)[:3] if unit == "count" else "")

    def _list(self, word: str) -> str:
        """The name of the `measure_` or `case_` list that has a word."""
        return self._list_of.get(name_key(word), word)
