"""Where a brief repeats a title, a key point, a flag's text or the doc's words.

A title may say "3 件" or "§2" without the brief's saying so, and the rules skip such stretches.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from e1tui.kb.briefs import BriefLine, ParsedBrief
from e1tui.kb.briefs.entries import last_brackets
from e1tui.kb.living.ledger import LABEL
from e1tui.text import ids
from e1tui.text.excerpts import Excerpt, Range
from e1tui.text.names import short_name
from e1tui.text.strings import narrow
from e1tui.text.words import Words, word_list

_LONGEST = 2000


def own_words(brief: ParsedBrief, words: Words) -> Iterator[tuple[BriefLine, Excerpt]]:
    """Each line with its text, in which the quotations are skipped."""
    # One search of the whole text is much quicker than one of each line.
    text = "\n".join(line.text for line in brief.lines)
    titles = _skipping(_titles(brief), text)
    flags = _skipping((said for flag in brief.flags for said in (flag.text, flag.action)), text)
    points = _skipping(_pieces(line.text for line in brief.lines if line.field == "points"), text)
    names = re.compile(rf"(?:^|[→;·] ?|v[0-9.]+ ){word_list(words['brief_names']).pattern}:")
    adds = re.compile(rf"(?:{word_list(words['brief_adds']).pattern})[^:]*: ?(.+)")
    relations = (adds.search(line.text) for line in brief.lines if line.field == "relation")
    gists = _skipping(_pieces(found[1] for found in relations if found), text)
    start = 0
    for line in brief.lines:
        own, place = Excerpt(line.text), slice(start, start + len(line.text))
        if line.field not in ("points", "problem", "action"):
            own = own.without(titles[place].skipped)
        if line.entry is None and not line.is_signature:
            own = own.without(flags[place].skipped)
        if line.field == "relation" or line.role == "handoff":
            own = own.without(points[place].skipped)
        if line.role == "handoff":
            own = own.without(gists[place].skipped)
        # All that follows `Not reviewed:` is names, and a line `D22 …` is the doc's own.
        listed = line.role == "sources" and names.search(line.text)
        if listed or (line.role == "flags" and not line.entry and LABEL.match(line.text)):
            own = own.without(_around_ids(line.text, listed.end() if listed else 0))
        yield line, own
        start = place.stop + 1


def _around_ids(text: str, start: int) -> Iterator[Range]:
    """All from `start` on but the ids, which are worth checking wherever they come from."""
    for found in re.compile(r"(?i)(?:arxiv: ?)?[0-9]{4}\.[0-9]{3,7}").finditer(text, start):
        yield start, found.start()
        start = found.end()
    yield start, len(text)


def _pieces(texts: Iterable[str]) -> set[str]:
    """Each text and its clauses, without their full stops: a gist may be either."""
    pieces = (piece for text in texts for piece in (text, *re.split(r"[;。]|\. ", text)))
    return {piece.strip().rstrip("。.;, ") for piece in pieces}


def _titles(brief: ParsedBrief) -> set[str]:
    titles = {flag.title for flag in brief.flags}
    titles |= {last_brackets(title)[0] for title in titles}
    # A table in plain text shows no end of a title.
    in_cells = {line.number for line in brief.lines if line.cells}
    titles |= {row.title for row in brief.rows if row.table in in_cells}
    for increment in brief.increments:
        name = increment.name.lstrip("🟢🟡🔴 ")
        titles |= {name, *name.split(" + ")}  # a bundle's title joins those of its members
    return {*titles, *map(short_name, titles)}


def _skipping(quotations: Iterable[str], text: str) -> Excerpt:
    """`text` with these skipped wherever they stand, whole or cut short."""
    quotable = sorted(map(narrow, filter(_is_quotable, quotations)))
    return Excerpt(text).without([*_whole(quotable, text), *_cut_short(quotable, text)])


def _is_quotable(text: str) -> bool:
    """A title that is only an id stays an id wherever it stands."""
    found = ids.parse(text) if ids.may_hold(text) else None
    return 1 < len(text) <= _LONGEST and not (found and text in (found, ids.spell(found)))


def _whole(quotable: list[str], text: str) -> Iterator[Range]:
    """Looks each place up among the quotations, so that many cost no more than few."""
    lengths = defaultdict(set)  # by their first two characters
    for quotation in quotable:
        lengths[quotation[:2]].add(len(quotation))
    known, firsts = set(quotable), re.escape("".join({opening[0] for opening in lengths}))
    for found in re.finditer(rf"(?<![A-Za-z0-9])[{firsts}]", text) if firsts else ():
        start = found.start()
        for length in lengths.get(text[start : start + 2], ()):
            after = text[start + length : start + length + 1]
            if text[start : start + length] in known and not (after.isascii() and after.isalnum()):
                yield start, min(start + length, len(text))


def _cut_short(quotable: list[str], text: str) -> Iterator[Range]:
    """The openings of quotations that end in an ellipsis."""
    for ellipsis in re.finditer("…+", text):
        stop = ellipsis.start()
        for start in range(max(text.rfind("\n", 0, stop) + 1, stop - 200), stop - 3):
            at = bisect_left(quotable, text[start:stop])
            if at < len(quotable) and quotable[at].startswith(text[start:stop]):
                yield start, stop + 1
                break
