"""Figures that clash with others for the same work, and figures that the doc already has."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from itertools import combinations, islice, product

from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import Presence
from e1tui.text import ids
from e1tui.text.names import is_coined, split_title
from e1tui.text.quantities import QUANTITY, Quantity
from e1tui.text.sentences import sentences_of
from e1tui.text.strings import name_key, narrow
from e1tui.text.terms import latin_words, terms_of
from e1tui.text.words import WORDS, Words
from e1tui.triage.hints import source_text
from e1tui.triage.hints.hint import HintDraft, HintPassage
from e1tui.triage.hints.source_text import listed

# A device, a size, a precision or a version: H100, 70B, BF16, v2. A percentile or a year is none.
_EQUIPMENT = re.compile(r"(?!p\d\d$|20\d\d)(?:\d|[a-z]{1,3}\d{2,4}[a-z]?$|(?:int|fp|v)\d)")
_MEASURES = tuple(name for name in WORDS if name.startswith("measure_"))
_CASES = (*(name for name in WORDS if name.startswith("case_")), "figure_change")
_INEXACT = ("figure_former", "figure_over", "figure_under")
_NO_CONDITIONS = ("reporting", "figure_linking", "common_names", "points_labels", "summary_labels")
_RATES = ("tok/s", "req/s")  # these say what they measure
_ROUNDING = 0.01  # sources also truncate, and derive figures from rounded ones
_ROUGHLY = 0.1
# These bound the work on one candidate.
_MOST_FIGURES = 60  # of one report
_MOST_REPORTS = 12
_MOST_CLAUSES = 12  # of one entry
_MOST_PLACES = 200  # a name that stands in more is too common to compare by


@dataclass(eq=False)
class Figure:
    quantity: Quantity
    match: re.Match[str]  # of `QUANTITY`, in the figure's clause
    sentence: str
    passage: HintPassage
    report: FigureReport

    @property
    def before(self) -> str:
        return self.match.string[: self.match.start()].rstrip()

    @cached_property
    def label(self) -> str:
        """What it measures, as written. A bound or a range has no label: `over 200 ms`, `2-3 s`."""
        match, words = self.match, self.report.words
        after = match.string[match.end() :]
        is_inexact = match["first"] or match["plus"] or after.startswith((" →", "→"))
        if is_inexact or listed(words, *_INEXACT).ends(self.before):
            return ""
        label = ""  # the last before the figure, or else the first after it
        for word in listed(words, *_MEASURES).find(match.string):
            if word.start() < match.start() or not label:
                label = match.string[word.start() : word.end()]
        return label or (self.quantity.unit if self.quantity.unit in _RATES else "")

    @cached_property
    def measure(self) -> str:
        """The same for labels that mean the same, and empty without a label."""
        if self.label and self.quantity.unit in _RATES:
            return self.quantity.unit
        return next(self.report.lists_in(self.label, _MEASURES), "")

    def agrees(self, other: Figure) -> bool:
        """Whether both may be true, given how they are rounded."""
        mine, theirs = self.quantity, other.quantity
        about = listed(self.report.words, "figure_about")
        share = _ROUGHLY if about.ends(self.before) or about.ends(other.before) else _ROUNDING
        slack = max(mine.margin, theirs.margin, share * min(mine.value, theirs.value)) + 1e-9
        return abs(mine.value - theirs.value) <= slack


@dataclass(eq=False)
class FigureReport:
    """What one source, or one entry of the doc, says in figures. It is read when first asked."""

    words: Words
    path: str
    who: str  # the source's author, or the entry's section
    title: str
    lines: Sequence[tuple[int, str]]  # with their numbers
    plain: Callable[[str], str] = str  # makes one of the lines plain text

    @cached_property
    def figures(self) -> list[Figure]:
        return list(islice(self._read_figures(), _MOST_FIGURES))

    def _read_figures(self) -> Iterator[Figure]:
        for number, line in self.lines:
            sentences = sentences_of(self.plain(line)) if QUANTITY.search(line) else ()
            for sentence in filter(QUANTITY.search, sentences):
                for start, clause in source_text.clauses(sentence):
                    for match in QUANTITY.finditer(ids.without(clause, front_pages=True)):
                        shown = source_text.around(sentence.rstrip("。"), start + match.start())
                        passage = HintPassage(self.path, number, shown)
                        yield Figure(Quantity.of(match), match, sentence, passage, self)

    @cached_property
    def devices(self) -> set[str]:
        """The devices and precisions that it names anywhere."""
        text = " ".join(self.plain(line) for _, line in self.lines)
        return {key for key in _equipment(self.names_in(text)) if key[0].isalpha()}

    def names_in(self, text: str) -> set[str]:
        """The words with a capital or a digit, other than figures, their labels and ids."""
        text = QUANTITY.sub(" ", ids.without(narrow(text, keep="，"), front_pages=True))
        no_names = listed(self.words, "common_names", *_MEASURES, *_CASES)
        return {
            word
            for word in latin_words(text)
            if (word != word.lower() or any(map(str.isdigit, word)))
            and not no_names.fullmatch(word)
        }

    def coined_in(self, text: str) -> set[str]:
        """The keys of the coined names in a text. Other words may just open a sentence."""
        names = set(filter(is_coined, self.names_in(text)))
        return set(map(name_key, names)) - _equipment(names)

    def lists_in(self, text: str, names: Sequence[str]) -> Iterator[str]:
        """Which of these word lists each of their words in `text` is from."""
        for word in listed(self.words, *names).find(text):
            yield next(name for name in names if listed(self.words, name).fullmatch(word[0]))


class Conditions:
    """Of what, and under which conditions, a figure was measured."""

    def __init__(self, figure: Figure, titles: Sequence[str]) -> None:
        report = figure.report
        clause, sentence = figure.match.string, narrow(figure.sentence, keep="，")
        for title in titles:  # the work's own name is no condition
            clause, sentence = clause.replace(title, " "), sentence.replace(title, " ")
        self.cases = set(report.lists_in(clause, _CASES))
        self.subjects = report.coined_in(clause)
        equipment = _equipment(report.names_in(sentence)) or report.devices
        self.names = report.coined_in(sentence) | equipment
        stock = listed(report.words, *_MEASURES, *_CASES, *_NO_CONDITIONS)
        self.terms = terms_of(stock.removed(QUANTITY.sub(" ", clause)))
        self.terms -= terms_of(" ".join(report.words["reporting"]))

    def fit(self, other: Conditions) -> bool:
        """Whether both are of one thing. One may omit a condition of the other."""
        return (
            (self.cases, self.subjects) == (other.cases, other.subjects)
            and _are_nested(self.names, other.names)
            and _are_nested(self.terms, other.terms)
        )


def number_conflict(
    candidate: Candidate, presence: Presence, doc: LivingDoc, among_notes: bool = True
) -> Iterator[HintDraft]:
    """Two sources, or a source and the doc, give different values for one measure of a work."""
    if len(candidate.works) > 1 or (len(candidate.sources) < 2 and not presence.hits):
        return
    reports = _reports(candidate, doc.words)
    pairs = list(combinations(reports, 2)) if among_notes else []
    for hit in presence.hits[:_MOST_REPORTS]:
        if hit.match == "id" or hit.title:
            pairs += product(reports, [_entry_report(doc, hit.clause)])
    for first, second in pairs:
        if first.path != second.path and second.figures:
            yield from _clashes(first, second, candidate.titles)


def already_covered(
    candidate: Candidate, presence: Presence, doc: LivingDoc
) -> Iterator[HintDraft]:
    """An item without an id repeats figures that the doc has under the same name."""
    if candidate.ids or any(hit.match == "id" for hit in presence.hits):
        return
    for report in _reports(candidate, doc.words):
        sentences = {figure.sentence for figure in report.figures}
        keys = set(map(name_key, report.names_in(" ".join([report.title, *sentences]))))
        # A name in Chinese or in lower case cannot be picked out, so try the title's openings.
        keys.update(name_key(report.title)[:length] for length in range(3, 12))
        places = [hit.clause for hit in presence.hits[:_MOST_REPORTS]]
        for key in sorted(keys):
            if len(named := doc.body.names.get(key, [])) <= _MOST_PLACES:
                places += (place for place, _, _ in named)
        for place in places:
            entry = _entry_report(doc, place)
            if repeated := repeated_figures(report, entry):
                shown = ", ".join(figure.match[0] for figure, _ in repeated[:3])
                passages = tuple(figure.passage for figure in repeated[0])
                values = {"figures": shown, "section": entry.who}
                yield HintDraft("already-covered", "", passages, values)
                return


def repeated_figures(report: FigureReport, entry: FigureReport) -> list[tuple[Figure, Figure]]:
    """The figures that both give for one system on the same equipment, if not by chance."""
    repeated = {}
    for mine, theirs in product(report.figures, entry.figures):
        if not mine.quantity.equals(theirs.quantity):
            continue
        names = report.names_in(f"{report.title} {mine.sentence}")
        others = entry.names_in(f"{entry.title} {theirs.sentence}")
        shared = set(map(name_key, names)) & set(map(name_key, others))
        title = name_key(entry.title)
        has_its_title = len(title) >= 3 and name_key(report.title).startswith(title)
        is_one_system = has_its_title or shared != _equipment(shared)
        if is_one_system and _are_nested(_equipment(names), _equipment(others)):
            repeated[mine.quantity] = mine, theirs
    pairs = list(repeated.values())
    if len(pairs) == 1 and not all(figure.quantity.is_distinctive for figure in pairs[0]):
        return []
    return pairs


def _clashes(
    first: FigureReport, second: FigureReport, titles: Sequence[str]
) -> Iterator[HintDraft]:
    names = set()
    for title in (*titles, first.title, second.title):
        names |= {narrow(title, keep="，"), narrow(split_title(title)[0], keep="，")}
    longest_first = sorted(names - {""}, key=len, reverse=True)
    # Conditions are slow to read, so they are the last thing to be compared.
    conditions = cache(partial(Conditions, titles=longest_first))

    def is_same_claim(mine: Figure, theirs: Figure) -> bool:
        is_alike = mine.quantity.unit == theirs.quantity.unit and mine.measure == theirs.measure
        return bool(is_alike and mine.measure) and conditions(mine).fit(conditions(theirs))

    def is_confirmed(figure: Figure, by: FigureReport) -> bool:
        return any(figure.agrees(other) and is_same_claim(figure, other) for other in by.figures)

    told: set[Figure] = set()
    for mine, theirs in product(first.figures, second.figures):
        if mine in told or theirs in told or not is_same_claim(mine, theirs):
            continue
        if not (is_confirmed(mine, second) or is_confirmed(theirs, first)):
            told |= {mine, theirs}
            about = mine.measure, sorted((mine.quantity.value, theirs.quantity.value))
            values = {"label": mine.label, "one": mine.match[0], "who": first.who}
            values |= {"other": theirs.match[0], "whom": second.who}
            yield HintDraft("number-conflict", about, (mine.passage, theirs.passage), values)


def _reports(candidate: Candidate, words: Words) -> list[FigureReport]:
    """A report for each of the candidate's sources that has figures."""
    reports = []
    for source in candidate.sources[:_MOST_REPORTS]:
        if not source_text.is_rejected(source) and QUANTITY.search(source_text.written(source)):
            who, title = source.author or source.path, source.item.title
            lines = list(source_text.lines(source))
            reports.append(FigureReport(words, source.path, who, title, lines, source_text.plain))
    return reports


@lru_cache(maxsize=512)
def _entry_report(doc: LivingDoc, place: int) -> FigureReport:
    """A clause of the doc, with the sentences and nested lines that go on about it."""
    first = doc.body.clauses[place]
    lines = [(first.line, first.text)]
    for clause in doc.body.clauses[place + 1 : place + _MOST_CLAUSES]:
        is_nested = first.passage.end < clause.line <= first.passage.last
        goes_on = clause.passage == first.passage and not clause.title
        if clause.ids or not first.title or not (is_nested or goes_on):
            break
        lines.append((clause.line, clause.text))
    heading = doc.outline[first.passage.section].heading
    return FigureReport(doc.words, doc.path, heading, first.title, lines)


def _equipment(names: set[str]) -> set[str]:
    """The keys of those names that are of equipment."""
    return set(filter(_EQUIPMENT.match, map(name_key, names)))


def _are_nested(first: set[str], second: set[str]) -> bool:
    return first <= second or second <= first
