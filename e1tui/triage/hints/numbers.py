"""Figures that clash with others, and figures that the doc already has."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from e1tui.kb.candidates import Candidate
from e1tui.kb.living.presence import Presence
from e1tui.text.names import split_title
from e1tui.text.strings import name_key
from e1tui.triage.hints.context import MOST_SOURCES, HintContext
from e1tui.triage.hints.figures import Figure, FigureReport
from e1tui.triage.hints.hint import HintDraft
from e1tui.triage.hints.names import equipment, word_keys


def number_conflict(
    candidate: Candidate, presence: Presence, context: HintContext, among_notes: bool = True
) -> Iterator[HintDraft]:
    """Two sources, or a source and the doc, give different values for the same measure."""
    if len(candidate.works) == 1 and (len(candidate.sources) > 1 or presence.hits):
        reports = context.reports(candidate)
        hits = [hit for hit in presence.hits[:MOST_SOURCES] if hit.match == "id" or hit.title]
        compared = combinations(reports if among_notes else (), 2)
        pairs = [pair for pair in compared if pair[0].path != pair[1].path]
        pairs += [(one, context.entry(hit.clause)) for one in reports for hit in hits]
        for one, other in pairs:
            own = _own_names(*candidate.works[0].titles, one.title, other.title)
            yield from _clashes(one, other, partial(_same_conditions, own))
    # A post has no id to tell what it is about, so its figures must name that themselves.
    for one in () if candidate.ids else context.reports(candidate):
        for system in one.systems:
            for other in context.entries_naming(system) + context.posts_on(system):
                if other.path != one.path and all(name in other.letters for name in system):
                    yield from _clashes(one, other, _same_system)


def _own_names(*titles: str) -> frozenset[str]:
    """The words by which the work itself is called. In `SGLang vs vLLM` that is the first."""
    heads = (split_title(title)[0].partition(" vs")[0] for title in titles)
    words = frozenset(word for head in heads for word in word_keys(head))
    return words - equipment(words)


def _clashes(
    one: FigureReport, other: FigureReport, are_comparable: Callable[[Figure, Figure], bool]
) -> Iterator[HintDraft]:
    if {mine.unit for mine in one.quantities}.isdisjoint(each.unit for each in other.quantities):
        return
    pairs = [
        (mine, theirs)
        for mine in one.figures
        for theirs in other.figures
        if _same_measure(mine, theirs) and are_comparable(mine, theirs)
    ]
    settled = {figure for pair in pairs if pair[0].agrees(pair[1]) for figure in pair}
    for mine, theirs in pairs:
        if mine not in settled and theirs not in settled:
            settled |= {mine, theirs}
            about = mine.measure, sorted((mine.quantity.value, theirs.quantity.value))
            values = {"label": mine.label, "one": mine.text, "who": one.who}
            values |= {"other": theirs.text, "whom": other.who}
            yield HintDraft("number-conflict", about, (mine.passage, theirs.passage), values)


def _same_measure(one: Figure, other: Figure) -> bool:
    return (
        bool(one.measure)
        and (one.measure, one.quantity.unit) == (other.measure, other.quantity.unit)
        and one.cases == other.cases
        and len({one.modifier, other.modifier} - {""}) < 2
    )


def _same_conditions(own: frozenset[str], mine: Figure, theirs: Figure) -> bool:
    """Of two figures on the work called `own`, one may omit a condition but not state another."""
    if mine.subjects and theirs.subjects and not mine.subjects & theirs.subjects:
        return False
    return (
        mine.subjects <= theirs.setup | own
        and theirs.subjects <= mine.setup | own
        and _nested(mine.conditions - own, theirs.conditions - own)
    )


def _same_system(mine: Figure, theirs: Figure) -> bool:
    """Both give an absolute figure for the same system on the same equipment."""
    if mine.quantity.unit == "×" or "change" in mine.cases:
        return False
    shared, unshared = mine.names & theirs.names, mine.names ^ theirs.names
    has_system_and_equipment = 0 < len(equipment(shared)) < len(shared)
    is_nested = _nested(mine.names, theirs.names)
    return has_system_and_equipment and is_nested and equipment(unshared) == unshared


def _nested(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether one set holds the other."""
    return one <= other or other <= one


def already_covered(
    candidate: Candidate, presence: Presence, context: HintContext
) -> Iterator[HintDraft]:
    """An item without an id repeats figures that the doc has under the same names."""
    if candidate.ids or any(hit.match == "id" for hit in presence.hits):
        return
    for report in context.reports(candidate):
        names = report.title_names.union(*(figure.setup for figure in report.figures))
        # Names in Chinese or in lower case cannot be picked out, so try the title's openings.
        names |= {name_key(report.title)[:length] for length in range(3, 12)}
        entries = [context.entry(hit.clause) for hit in presence.hits[:MOST_SOURCES]]
        for entry in entries + context.entries_naming(names):
            if pairs := _repeated(report, entry):
                listed = ", ".join(mine.text for mine, _ in pairs[:3])
                values = {"figures": listed, "section": entry.who}
                passages = tuple(figure.passage for figure in pairs[0])
                yield HintDraft("already-covered", "", passages, values)
                return


def _repeated(report: FigureReport, entry: FigureReport) -> list[tuple[Figure, Figure]]:
    """The figures that both give, unless that could be chance."""
    pairs = {
        mine.quantity: (mine, theirs)
        for mine in report.figures
        if any(map(mine.quantity.equals, entry.quantities))
        for theirs in entry.figures
        if mine.quantity.equals(theirs.quantity) and _shared_names(mine, theirs)
    }
    if len(pairs) == 1:
        ((mine, theirs),) = pairs.values()
        # One round figure beside one name is no sign of anything.
        is_distinctive = mine.quantity.is_distinctive and theirs.quantity.is_distinctive
        is_named = len(_shared_names(mine, theirs)) > 1
        if not is_distinctive and not (is_named and _same_measure(mine, theirs)):
            return []
    return list(pairs.values())


def _shared_names(mine: Figure, theirs: Figure) -> frozenset[str]:
    """The names that two figures share, if one is a system's and their equipment may be equal."""
    one, other = mine.report, theirs.report
    names, others = mine.setup | one.title_names, theirs.setup | other.title_names
    shared = names & others
    if len(title := name_key(other.title)) >= 3 and name_key(one.title).startswith(title):
        shared |= {title}
    is_same = _nested(equipment(names), equipment(others)) and shared != equipment(shared)
    return shared if is_same else frozenset()
