"""How well an increment is supported: its stars, and the independence of its sources."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePath

from e1tui.check.checked_brief import CheckedBrief, CheckedLine, Finding, error, paths_in, warning
from e1tui.kb.briefs import BriefIncrement
from e1tui.kb.candidates import Source
from e1tui.kb.notes.file_names import brief_topic
from e1tui.kb.notes.model import Item
from e1tui.messages import tr
from e1tui.text import ratings
from e1tui.text.excerpts import PHRASE, PLUS
from e1tui.text.words import word_list
from e1tui.triage.hints.independence import is_one_voice

_DENIAL = re.compile(r"(?:[不非无未]|not |no |non-?)\w{0,2}$")


def rating_cap(brief: CheckedBrief) -> Iterator[Finding]:
    """An increment's stars keep to the cap that it states."""
    stated = re.compile(rf"{brief.pattern('cap')}(?: of| is|为)?[: ]*({ratings.STATED})")
    for increment in brief.parsed.increments:
        lines = brief.within(increment)
        caps: dict[int, int] = {}  # each with its line
        for line in lines:
            for written in stated.findall(line.text):
                caps.setdefault(ratings.value(written), line.number)
        rated = {line.number: _rating(line, stated) for line in lines} if caps else {}
        stars = max(rated.values(), default=0)
        if cap := ratings.exceeded_cap(stars, caps):
            values = {"stars": stars, "most": cap, "line": caps[cap]}
            message = tr("{stars} stars, above the cap of {most} on line {line}", **values)
            yield error(message, caps[cap], *(number for number in rated if rated[number] > cap))


def _rating(line: CheckedLine, stated_cap: re.Pattern[str]) -> int:
    """The importance that ends a heading, or the credibility that opens its field; else 0."""
    if line.field == "title":
        caps = [cap.span() for cap in stated_cap.finditer(line.text)]
        # The stars may also end the name, which counts as a quotation.
        for text in (line.unquoted.without(caps), line.whole.without(caps)[-12:]):
            if drawn := list(text.find(ratings.DRAWN)):
                return ratings.value(drawn[-1][0])
    given = line.field == "credibility" and line.unquoted.match(rf"[^:]*: ?({ratings.STATED})")
    return ratings.value(given[1]) if given else 0


def independence(brief: CheckedBrief) -> Iterator[Finding]:
    """Authors who are called independent are several, and none is only a brief of the others."""
    for increment in brief.parsed.increments:
        sources = list(filter(None, map(as_source, _notes(brief, increment))))
        if not sources or not is_one_voice(sources):
            continue
        everyone = {source.author for source in sources}
        only_briefs = everyone - {source.author for source in sources if source.is_evidence}
        names = word_list(tuple(sorted(everyone)), brief.words("authors").words)
        author = rf"{names.pattern}(?!/)"  # and not the folder in a path
        lines = brief.within(increment, "title", "source", "credibility")
        if claims := [line.number for line in lines if _calls_independent(brief, line, author)]:
            message = tr(
                'the sources are called "independent", but all are {authors}\'s'
                if len(everyone) == 1
                else 'the sources are called "independent", but {authors} is only a brief, '
                "and briefs repeat notes",
                authors=" + ".join(sorted(only_briefs or everyone)),
            )
            yield warning(message, *claims)


def _calls_independent(brief: CheckedBrief, line: CheckedLine, author: str) -> bool:
    """Whether the word stands beside an author. `a.com + b.org 双源独立` is of sites."""
    for word in line.unquoted.find(brief.pattern("independent")):
        lead = line.unquoted.before(word.start(), rf"[;。·]|{PLUS}")[-50:]
        rest = line.unquoted.after(word.end(), PHRASE)[:40]
        if (lead.search(author) or rest.search(author)) and not lead.search(_DENIAL):
            return True
    return False


def _notes(brief: CheckedBrief, increment: BriefIncrement) -> list[str]:
    """The paths of the notes among an increment's sources."""
    texts = (line.whole.unbracketed().kept() for line in brief.within(increment, "source"))
    return [path for path in paths_in(" ".join(texts)) if "paper_cards/" not in path]


def as_source(path: str) -> Source | None:
    """What a note's path shows of it. Its author is the folder of the inbox that it lies in."""
    file = PurePath(path.replace("/_candidates/", "/"))
    author = file.parent.name.casefold()
    if author in ("", "inbox", "knowledge"):
        return None
    return Source(path, author, Item(1, 1, ""), brief_of=brief_topic(file.name))
