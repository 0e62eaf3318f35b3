"""How well an increment is supported: its stars, and the independence of its sources."""

from __future__ import annotations

import re
from collections.abc import Iterator

from e1tui.check.checked_brief import CheckedBrief, CheckedLine
from e1tui.check.finding import Finding, error, warning
from e1tui.check.paths import author_of, paths_in
from e1tui.kb.briefs import BriefIncrement
from e1tui.messages import tr
from e1tui.text import ratings
from e1tui.text.excerpts import PHRASE, PLUS
from e1tui.text.words import word_list

_DENIAL = re.compile(r"(?:[不非无未]|not |no |non-?)\w{0,2}$")
_OF_SOURCES = re.compile(r"源|作者|确认|sources|authors|confirm")


def rating_cap(brief: CheckedBrief) -> Iterator[Finding]:
    """An increment's stars keep to the cap that it, or every one of its sources, states."""
    cap = re.compile(rf"{brief.pattern('cap')}(?: of| is|为)?[: ]*({ratings.STATED})")
    capped_files = {
        path.rpartition("/")[2]: (ratings.value(said[1]), line.number)
        for line in brief.lines
        if line.role == "sources" and (said := cap.search(line.text))
        for path in paths_in(line.text)[:1]
    }
    for increment in brief.parsed.increments:
        lines = brief.within(increment)
        caps = [
            (ratings.value(said), line.number) for line in lines for said in cap.findall(line.text)
        ]
        notes = [capped_files.get(path.rpartition("/")[2]) for path in _notes(brief, increment)]
        if not caps and all(notes):
            caps = [found for found in notes if found]
        if not caps:
            continue
        most, at = max(caps, key=lambda found: found[0])
        if above := {line.number: stars for line in lines if (stars := _rating(line, cap)) > most}:
            message = tr(
                "{stars} stars, above the cap of {most} on line {line}",
                stars=max(above.values()),
                most=most,
                line=at,
            )
            yield error(message, at, *above)


def _rating(line: CheckedLine, cap: re.Pattern[str]) -> int:
    """The importance that ends a heading, or the credibility that opens its field."""
    if line.field == "title":
        caps = [said.span() for said in cap.finditer(line.text)]
        # The stars may also end the name, which counts as a quotation.
        for text in (line.own.without(caps), line.whole.without(caps)[-12:]):
            if drawn := list(text.find(ratings.DRAWN)):
                return ratings.value(drawn[-1][0])
    given = line.field == "credibility" and line.own.match(rf"[^:]*: ?({ratings.STATED})")
    return ratings.value(given[1]) if given else 0


def independence(brief: CheckedBrief) -> Iterator[Finding]:
    """Authors who are called independent are several, and none is only a brief of the others."""
    for increment in brief.parsed.increments:
        notes = _notes(brief, increment)
        everyone = set(filter(None, map(author_of, notes)))
        first_hand = {
            author_of(path) for path in notes if not path.endswith("e1prep.md")
        } & everyone
        if not everyone or len(first_hand) > 1:
            continue
        who = word_list(tuple(sorted(everyone)), brief.words("authors").words).pattern
        lines = brief.within(increment, "title", "source", "credibility")
        if claims := [line.number for line in lines if _calls_independent(brief, line, who)]:
            message = tr(
                'the sources are called "independent", but all are {authors}\'s'
                if len(everyone) == 1
                else 'the sources are called "independent", but {authors} is only a brief, '
                "and briefs repeat notes",
                authors=" + ".join(sorted(everyone - first_hand or everyone)),
            )
            yield warning(message, *claims)


def _calls_independent(brief: CheckedBrief, line: CheckedLine, who: str) -> bool:
    for said in line.own.find(brief.pattern("independent")):
        lead = line.own.before(said.start(), "[;。·]")[-50:]
        rest = line.own.after(said.end(), PHRASE)[:40]
        is_of_sources = _OF_SOURCES.search(lead[-12:].kept() + rest.kept())
        # "Jay + spark 双源独立" is of authors; "a.com + b.org 双源独立" is of the sites they read.
        is_of_authors = any(each.search(rf"{who}(?!/)") for each in (*lead.split(PLUS)[-1:], rest))
        if is_of_sources and is_of_authors and not lead.search(_DENIAL):
            return True
    return False


def _notes(brief: CheckedBrief, increment: BriefIncrement) -> list[str]:
    """The notes among an increment's sources."""
    named = (line.whole.unbracketed().kept() for line in brief.within(increment, "source"))
    return [path for text in named for path in paths_in(text) if "paper_cards/" not in path]
