"""What a doc says of itself: its version, its counters and its language."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator, Sequence

from e1tui.kb.living.model import Counter, Language, Section, SectionRole, Version
from e1tui.kb.living.pieces import ParsedPassage
from e1tui.text import dates, ids, lists
from e1tui.text.strings import fold, is_han
from e1tui.text.words import Words, word_list

_LINES = 40  # of the opening, at most
_WIDTH = 2000  # characters of a line that are looked at
VERSION = re.compile(r"(?<![A-Za-z0-9./=_-])[vVｖ]\d{1,5}(?:[.．]\d{1,5})*(?![A-Za-z0-9]|[.．]\d)")
_NAME = r"(?:arXiv|CVE|DOI|URL)"
_FIGURE = re.compile(r"(?:\d{1,7} ?(?:→|->) ?)?(\d{1,7})(?![\d.]\d|\d|-\d)")
_ROW = re.compile(
    rf"(?i)({_NAME}(?: ?[/／] ?{_NAME})+)[\s*:：=|(（]{{0,8}}((?:[\d/／→ ]|->){{3,80}})"
)
_PAIR = re.compile(rf"(?i)(?<![a-z])({_NAME})(?: ids?|s| ?号)?[\s*:：=]{{1,5}}{_FIGURE.pattern}")
_SPELLING = {"arxiv": "arXiv", "cve": "CVE", "doi": "DOI", "url": "URL"}
_SAMPLE = 100_000  # characters


def opening(sections: Sequence[Section]) -> int:
    """How many lines stand above the first section that is about something."""
    for place, section in enumerate(sections[1:]):
        is_preamble = not place or section.role in (SectionRole.NEWS, SectionRole.OVERVIEW)
        if section.number or not is_preamble:
            return min(section.line - 1, _LINES)
    return min(sections[-1].end, _LINES)


def version(lines: Sequence[str], words: Words) -> Version | None:
    """The first `v3.34` in the opening lines that is the doc's own and not some product's."""
    for number, line in enumerate(lines, 1):
        for match in VERSION.finditer(line, 0, _WIDTH):
            before = lists.text_of(line[: match.start()])
            around = f"{before[-24:]} {line[match.end() : match.end() + 30]}"
            is_named = word_list(words["version_words"]).search(around)
            follows_name = re.search(r"[A-Za-z][ *\[]*[^\w\s·|,，(（:：-]?$", before)
            is_title = line.startswith("# ") or not any(map(str.isalnum, before))
            if is_named or is_title or (_time([line]) and not follows_name):
                time = _time(lines[number - 1 : number + 2])
                return Version(fold(match[0]), number, time, match.start())
    return None


def _time(lines: Sequence[str]) -> dt.datetime | None:
    for line in lines:
        if (day := dates.first_day(line[:_WIDTH])) and day.moment:
            return day.moment
    return None


def counters(lines: Sequence[str], sections: Sequence[Section]) -> tuple[Counter, ...]:
    """The figures in the doc's opening, else in its overview or above its id list."""
    top = opening(sections)
    numbers = [*range(1, top + 1)]
    for section in sections:
        if section.role in (SectionRole.OVERVIEW, SectionRole.IDS):
            numbers += range(section.line, min(section.end, section.line + _LINES) + 1)
    for number in numbers:
        if figures := tuple(_counters(lines[number - 1], number)):
            return figures
    return ()


def _counters(line: str, number: int) -> Iterator[Counter]:
    if row := _ROW.search(line):
        names = row[1].replace("／", "/").replace(" ", "").split("/")
        figures = _FIGURE.finditer(line, *row.span(2))
        for name, figure in zip(names, figures, strict=False):
            yield Counter(_SPELLING[name.lower()], int(figure[1]), number, *figure.span(1))
        return
    pairs = list(_PAIR.finditer(line))
    # "arXiv 2024" alone is a venue.
    if len(pairs) > 1 or (pairs and not 1990 < int(pairs[0][2]) < 2100):
        for pair in pairs:
            yield Counter(_SPELLING[pair[1].lower()], int(pair[2]), number, *pair.span(2))


def language(passages: Sequence[ParsedPassage]) -> Language:
    """Chinese if a tenth or more of the visible letters are Han. A long doc is sampled evenly."""
    size = sum(len(passage.source) for passage in passages)
    sample = passages[:: max(1, min(len(passages) // 100, size // _SAMPLE))]
    non_ascii = "".join(passage.source for passage in sample if not passage.source.isascii())
    if not any(map(is_han, set(non_ascii))):
        return "en"
    shown = "".join(ids.without(passage.inline.shown, front_pages=True) for passage in sample)
    han = sum(map(is_han, shown))
    return "zh" if han and 10 * han >= sum(map(str.isalpha, shown)) else "en"
