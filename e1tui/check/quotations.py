"""Where a brief repeats a title, a key point, a flag's text or the doc's words.

A title may say "3 件" or "§2" without the brief's saying so, and the rules skip such stretches.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from e1tui.kb.briefs.model import ParsedBrief
from e1tui.kb.briefs.parser import last_brackets
from e1tui.kb.living.ledger import LABEL
from e1tui.text import ids
from e1tui.text.excerpts import Excerpt, Range
from e1tui.text.names import short_name
from e1tui.text.sentences import sentences_of
from e1tui.text.strings import narrow

_LONGEST = 2000
_LIKE_AN_ID = re.compile(r"(?i)(?:arxiv: ?)?[0-9]{4}\.[0-9]{3,7}")


def mark_quotations(brief: ParsedBrief) -> None:
    """Gives each line its `unquoted` text, in which the quotations are skipped."""
    flag_texts, point_texts, gist_texts = set(), set(), set()
    for flag in brief.flags:
        flag_texts |= {flag.text, flag.action}
    for line in brief.lines:
        if line.field == "points":
            point_texts |= _pieces(line.text)
        elif line.field == "relation" and (adds := brief.words("adds").search(line.text)):
            gist_texts |= _pieces(line.text[adds.end() :].partition(":")[2])
    # One search of the whole text is much quicker than one of each line.
    text = "\n".join(line.text for line in brief.lines)
    titles, flags = _skipping(_titles(brief), text), _skipping(flag_texts, text)
    points, gists = _skipping(point_texts, text), _skipping(gist_texts, text)
    names = re.compile(rf"(?:^|[→;·] ?|v[0-9.]+ ){brief.pattern('names')}:")
    start = 0
    for line in brief.lines:
        place, quoted = slice(start, start + len(line.text)), list[Range]()
        if line.field not in ("points", "problem", "action"):
            quoted += titles[place].skipped
        if line.entry is None and not line.is_signature:
            quoted += flags[place].skipped
        if line.field == "relation" or line.role == "handoff":
            quoted += points[place].skipped
        if line.role == "handoff":
            quoted += gists[place].skipped
        # All that follows `Not reviewed:` is names, and a line `D22 …` is the doc's own.
        if line.role == "sources" and (label := names.search(line.text)):
            quoted += _around_ids(line.text, label.end())
        elif line.role == "flags" and not line.entry and LABEL.match(line.text):
            quoted += _around_ids(line.text, 0)
        line.unquoted = line.whole.without(quoted)
        start = place.stop + 1


def _around_ids(text: str, start: int) -> Iterator[Range]:
    """All from `start` on but the ids, which are worth checking wherever they come from."""
    for identifier in _LIKE_AN_ID.finditer(text, start):
        yield start, identifier.start()
        start = identifier.end()
    yield start, len(text)


def _pieces(text: str) -> set[str]:
    """A text and its statements, without their full stops, since a gist may be either."""
    pieces = [text]
    for sentence in sentences_of(text):
        pieces += sentence.split(";")
    return {piece.strip().rstrip("。.;, ") for piece in pieces}


def _titles(brief: ParsedBrief) -> set[str]:
    titles = set()
    for flag in brief.flags:
        titles |= {flag.title, last_brackets(flag.title)[0]}
    # A table in plain text shows no end of a title.
    in_cells = {line.number for line in brief.lines if line.cells}
    titles |= {row.title for row in brief.rows if row.table in in_cells}
    for increment in brief.increments:
        name = increment.name.lstrip("🟢🟡🔴 ")
        titles |= {name, *name.split(" + ")}  # a bundle's title joins those of its members
    return {*titles, *map(short_name, titles)}


def _skipping(quotations: Iterable[str], text: str) -> Excerpt:
    """`text` with these skipped wherever they stand as whole words."""
    quoted = []
    for quotation in map(narrow, filter(_is_quotable, quotations)):
        start = text.find(quotation)
        while start >= 0:
            stop = start + len(quotation)
            beside = text[start - 1 : start] + text[stop : stop + 1]
            if not any(char.isascii() and char.isalnum() for char in beside):
                quoted.append((start, stop))
            start = text.find(quotation, stop)
    return Excerpt(text).without(quoted)


def _is_quotable(text: str) -> bool:
    """Whether a text may be skipped. A title that is only an id stays an id wherever it stands."""
    identifier = ids.parse(text) if ids.may_hold(text) else None
    is_id = identifier and text in (identifier, ids.spell(identifier))
    return 1 < len(text) <= _LONGEST and not is_id
