"""What is new and what the living doc has, as far as the brief itself tells."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from e1tui.check.checked_brief import CheckedBrief
from e1tui.check.finding import Finding, warning
from e1tui.check.names import Name, folded, names_at, words_of
from e1tui.check.statuses import WORDING, StatedStatus, stated_statuses
from e1tui.kb.briefs.parser import VERSION
from e1tui.messages import tr
from e1tui.text.excerpts import CLAUSE, SENTENCE
from e1tui.text.quantities import MULTIPLES, NUMBER
from e1tui.text.strings import narrow

_CLASHES: tuple[tuple[StatedStatus, StatedStatus], ...] = (
    *(("new", "anchored"), ("new", "entered"), ("new", "provisional")),
    *(("unanchored", "anchored"), ("provisional", "anchored")),
)
_FIGURE = re.compile(rf"(?<![\w.,:#§-])({NUMBER})([kK万])?(?![0-9A-Za-z]|[.:-][0-9])", re.ASCII)


def status(brief: CheckedBrief) -> Iterator[Finding]:
    """A paper has one status in the living doc: NET-new, provisional or anchored."""
    stated, by_name = stated_statuses(brief), _anchored_names(brief)
    for one in brief.occurrences:
        if (one.id, "unanchored") in stated:
            for name in names_at(brief, one):
                stated.setdefault((one.id, "anchored"), []).extend(by_name.pop(folded(name), []))
    for identifier in dict.fromkeys(identifier for identifier, _ in stated):
        for first, second in _CLASHES:
            here, there = stated.get((identifier, first)), stated.get((identifier, second))
            if here and there:
                message = tr(
                    "{id} is called {first} on line {here}, and {second} on line {there}",
                    id=identifier,
                    first=tr(WORDING[first]),
                    here=min(here),
                    second=tr(WORDING[second]),
                    there=min(there),
                )
                yield warning(message, *here, *there)
                break


def _anchored_names(brief: CheckedBrief) -> dict[Name, list[int]]:
    """The lines where a name is a link of a chain that a version of the doc has anchored."""
    found = defaultdict(list)
    for line in brief.lines:
        if line.field != "relation":
            continue
        for sentence in line.whole.split(SENTENCE):
            if sentence.search(VERSION) and brief.says(sentence, "anchored"):
                for link in sentence.split(rf"{CLAUSE}|{brief.pattern('anchored')}|等"):
                    found[folded(words_of(link.text))].append(line.number)
    return found


def known_figure(brief: CheckedBrief) -> Iterator[Finding]:
    """The figure in a NET-new increment's title is not one that the baseline already has."""
    if not brief.parsed.baseline:
        return
    covered = defaultdict(list)
    covers = re.compile(rf"{re.escape(brief.parsed.baseline)} ?(?:已覆盖|already covers|covers)")
    for line in brief.lines:
        if line.entry is None and covers.search(line.text):
            for link in line.whole.split(CLAUSE):
                for value in _figures(link.text):
                    covered[value].append((line.number, link.text))
    for increment in brief.parsed.increments:
        title = narrow(increment.name) if brief.says(increment.remark, "new") else ""
        for value, written in _figures(title).items():
            for at, text in covered[value][:20]:
                if _proper_names(brief, title) & _proper_names(brief, text):
                    message = tr(
                        '{figure} is called NET-new, but line {line} has "{text}"',
                        figure=written,
                        line=at,
                        text=text[-80:],
                    )
                    yield warning(message, at, increment.line)
                    break


def _figures(text: str) -> dict[float, str]:
    """Figures with enough digits to be no coincidence, and which are no year."""
    found = {}
    for said in _FIGURE.finditer(text):
        digits = said[1].replace(",", "")
        value = round(float(digits) * MULTIPLES.get((said[2] or "").lower(), 1), 3)
        is_year = len(digits) == 4 and digits.isdecimal() and digits.startswith(("19", "20"))
        if len(digits.replace(".", "").strip("0")) >= 3 and not is_year:
            found[value] = said[0]
    return found


def _proper_names(brief: CheckedBrief, text: str) -> set[str]:
    proper = {word.lower() for word in words_of(text) if word != word.lower()}
    return proper.difference(brief.words("common").words)
