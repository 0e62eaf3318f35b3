"""An item's first line, taken apart: its number, its clean title, remarks on it and the rest."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from e1tui.kb.notes.labels import VERDICTS, Labels
from e1tui.kb.notes.numbering import EMOJI, numbering
from e1tui.kb.notes.remarks import (
    PUNCTUATION,
    Stretch,
    after_remarks,
    before_remarks,
    remarks_in,
    title_start,
)
from e1tui.text.inline import ShownText
from e1tui.text.spans import SpanKind
from e1tui.text.strings import fold, is_han, one_line, shorten

_TITLE_CHARS = 300
_READ_CHARS = 1000  # of a line; no title begins later
_REST_CHARS = 8000
_QUOTED = re.compile(r"《[^》]+》|「[^」]+」|【[^】]+】|[“\"][^“”\"]+[”\"]")
_CITATION = re.compile(
    r'[A-Z][^"“:]{3,300}[.,] (["“][^"”]{8,300}["”])'
    r"|[A-Z][^():]{3,300}\. \((?:19|20)\d\d\)\. ([^.\[]{8,300})\."
)
_BREAK = re.compile(
    r"  (?=[A-Z][^\n]*? [a-z]+ [a-z]+ [a-z][^\n]*\. *(?:\n|$))|"  # two blanks before a sentence
    r"\n|\s[—–|｜·]\s|\s--?\s|——|。|[:：](?=[^:：]*[，。；]|[^:]{60,}[.!]$)"
)
_LAST_WORDS = re.compile(r"(?: [—–|·→-] |——)([^\d—–|·]{1,16})$|(?<=\S) ?[(（]([^()（）]{9,})[)）]$")
_END_SIGNS = re.compile(f"(?:[{EMOJI}{PUNCTUATION.replace('+', '')}]|\\+ )*")  # read backwards
_SUBTITLE = re.compile(
    r': (?:["“](?P<quoted>[A-Z][^"”]{15,})["”]|(?P<plain>[A-Z](?:[^.|\n(\[]|\.(?=\w))++))'
)
_PERSON = r"[A-Z][\w.'-]*+(?: [A-Z][\w.'-]*+){1,3}"
_NAME = re.compile(r"[\w.'-]+(?: [^\Wa-z\d][\w.'-]*){1,3}")
_BYLINE = re.compile(rf"{_PERSON}(?:, ?{_PERSON} ?(?:[,·|(]|et\b|$)| et[. ]al\b)")


class Headline(NamedTuple):
    number: str = ""
    title: str = ""
    remarks: str = ""  # the tags, signs and brackets that were taken off the title
    alias: str = ""  # a short name that stands before a linked title
    rest: str = ""  # what the line goes on to say
    is_set_off: bool = False  # whether bold type, a link or quotes show where the title ends


class _TitledLine(NamedTuple):
    """A line, and where its title or the name before that begins."""

    line: ShownText
    start: int
    remarks: list[Stretch]
    labels: Labels


def _linked_title(opening: _TitledLine) -> Stretch | None:
    """The first link that has words, if it is in quotes or only a short name stands before it."""
    line, start, _, labels = opening
    for kind, first, stop, *_ in line.spans:
        title = line.text[first:stop]
        if kind is SpanKind.WIKI_LINK and first >= start and line.text[start:first].count(" ") < 3:
            # A task says what to do with a page: `read [[Title]]`.
            if (
                line.text[start:first].isascii()
                and line.text[start:first].strip().replace(" ", "").isalpha()
            ):
                return first, stop
        elif kind is SpanKind.LINK and stop > start and labels.is_worded(title):
            before = line.text[start:first].strip()
            is_short = len(before) <= 42 and len(title) > max(len(before) - 2, 11)
            is_bold = any(
                s.kind is SpanKind.STRONG and s.stop == start + len(before) for s in line.spans
            )
            is_name = is_short and (
                before[-1:] in ":：|·—–-])" or (is_bold and title.count(" ") > 3)
            )
            is_title = is_name or not labels.is_worded(before) or _QUOTED.fullmatch(title)
            typed = _in_type(opening)
            is_inside = typed and typed[1] > stop  # one word of a bold title may be a link
            return (max(first, start), stop) if is_title and not is_inside else None
    return None


def _in_type(opening: _TitledLine) -> Stretch | None:
    """The bold or italic text, the wiki link or the quotation that the line opens with."""
    line, start, _, labels = opening
    kinds = (SpanKind.STRONG, SpanKind.EMPHASIS, SpanKind.WIKI_LINK)
    stops = [span.stop for span in line.spans if span.kind in kinds and span.start <= start]
    stops += [quoted.end()] if (quoted := _QUOTED.match(line.text, start)) else []
    return next(((start, stop) for stop in stops if labels.is_worded(line.text[start:stop])), None)


def _cited_title(opening: _TitledLine) -> Stretch | None:
    """The title after the authors of a citation."""
    found = _CITATION.match(opening.line.text, opening.start)
    return found.span(found.lastindex or 0) if found else None


# The ways in which a title is set off. The first that fits decides.
SET_OFF: tuple[Callable[[_TitledLine], Stretch | None], ...] = (
    _linked_title,
    _in_type,
    _cited_title,
)


@lru_cache(512)  # the search for unlinked titles asks again
def headline(whole: ShownText, labels: Labels, is_heading: bool) -> Headline:
    """Take a line apart. All of a heading is its title, but other lines go on after theirs."""
    line = whole.part(0, _READ_CHARS) if len(whole.text) > _READ_CHARS else whole
    text, remarks = line.text, remarks_in(line, labels)
    opening = _TitledLine(line, title_start(line, remarks, labels), remarks, labels)
    set_off = next(filter(None, (rule(opening) for rule in SET_OFF)), None)
    set_off = set_off and _with_subtitle(opening, set_off)
    if is_heading and not (set_off and _ends_heading(opening, set_off)):
        start, stop = opening.start, (text + "\n").index("\n", opening.start)
    else:
        start, stop = set_off or (opening.start, _first_break(opening))
    goes_on = after_remarks(line, stop, remarks)
    inside = [(first, last) for first, last in remarks if first < stop and last > start]
    is_linked = any(
        one.kind is SpanKind.LINK and one.start <= start < stop <= one.stop
        for one in line.spans[:9]
    )
    if set_off:  # between the words of such a title, a bracket with a year is one of its words
        inside = [
            (first, last)
            for first, last in inside
            if first <= start
            or after_remarks(line, last, remarks) >= stop
            or (line.part(first, last).references and not is_linked)
        ]
    title, trimmed = _trimmed(text, [(0, start), *inside, (stop, len(text))], labels, is_linked)
    ends = max(goes_on, before_remarks(line, remarks, labels)) if line is whole else _REST_CHARS
    taken = [text[: opening.start], *(text[a:b] for a, b in inside), trimmed]
    alias = text[opening.start : start] if _in_type(opening) else ""
    return Headline(
        numbering(text, labels).number,
        shorten(title, _TITLE_CHARS),
        " · ".join(filter(str.strip, [*taken, text[stop:goes_on], text[ends:]])),
        one_line(alias).strip(PUNCTUATION),
        _without_end_signs(one_line(whole.text[goes_on:ends])).lstrip(".。 "),
        bool(set_off),
    )


def _with_subtitle(opening: _TitledLine, name: Stretch) -> Stretch:
    """Only the name may be set off, as in `**Alder**: Paged Drafts for Long Outputs`."""
    text, (start, stop) = opening.line.text, name
    ends = min((first for first, _ in opening.remarks if first >= stop), default=len(text))
    found = _SUBTITLE.match(text, stop - text.endswith(":", 0, stop), ends)
    if not found or text[start:stop].count(" ") > 2 or is_byline(found["quoted"] or found["plain"]):
        return name
    if found["quoted"]:
        return found.span("quoted")
    words = [word for word in found["plain"].split() if len(word) > 4]
    is_title = len(words) > 2 and all(word[0].isupper() for word in words)
    return (start, found.end()) if is_title else name


def _without_end_signs(text: str) -> str:
    signs = _END_SIGNS.match(text[::-1])
    return text[: len(text) - signs.end()] if signs else text


def _ends_heading(opening: _TitledLine, set_off: Stretch) -> bool:
    """Whether what follows a heading's link or bold title is no part of that title."""
    text, (start, stop) = opening.line.text, set_off
    is_last = after_remarks(opening.line, stop, opening.remarks) == len(text)
    return start == opening.start and (is_last or text[stop:].lstrip(" ")[:1] in "·|｜—–-(（[`\n")


def _first_break(opening: _TitledLine) -> int:
    """The first remark, dash, summary or colon before a sentence, in a line with no markup."""
    line, start, remarks, labels = opening
    text = line.text
    # `We propose` opens a summary, but `we propose` may stand in a title.
    places = (word.start() for word in labels.words_of("summary_openings").find(text))
    opening_words = (
        at for at in places if at > start and text[at - 1] == " " and not text[at].islower()
    )
    summary = next(opening_words, len(text))
    stop = min(summary, next((first for first, _ in remarks if first > start), summary))
    for found in _BREAK.finditer(text, start, summary):
        if found.start() >= stop or not _is_inner_dash(found[0], text[found.end() : stop]):
            return min(found.start(), stop)
    return stop


def _is_inner_dash(sign: str, rest: str) -> bool:
    """A dash before more words in title case is inside the title: `Alder - A Paged Drafter`."""
    words = rest.split()
    if sign.strip() not in ("-", "--", "—", "–") or len(words) < 3 or not words[0][0].isupper():
        return False
    return all(
        word.isascii() and (word[0].isupper() or len(word) < 5) and word[-1] not in ",."
        for word in words
    )


def _trimmed(
    text: str, left_out: list[Stretch], labels: Labels, is_linked: bool
) -> tuple[str, str]:
    """The title that remains between the stretches left out, and what was cut from its end."""
    pieces = [text[stop:start] for (_, stop), (start, _) in pairwise(left_out)]
    pieces = [piece for piece in pieces if any(map(str.isalnum, piece))]
    if len(pieces) > 1:
        pieces = [piece for piece in pieces if not labels.only(piece, "link_words")]
    whole = one_line(" ".join(pieces))
    title = _without_end_signs(whole)
    if last := _LAST_WORDS.search(title):
        # A longer Chinese bracket at the end is a comment, but `(MLEB)` is part of the title.
        is_comment = last[2] and not is_linked and any(map(is_han, last[2]))
        if is_comment or (last[1] and labels.only(last[1], VERDICTS, "remarks")):
            title = title[: last.start()]
    cut = whole[len(title) :]
    title = title[1:-1].rstrip(",") if _QUOTED.fullmatch(title) else title
    return (title if title.endswith("..") else title.removesuffix(".")).strip(), cut


def same_name(name: str, title: str) -> bool:
    """Whether a name, or its part before a colon, stands in a title as a word of its own."""
    name, title = fold(name).partition(":")[0].partition("(")[0].strip(), fold(title)
    at = title.find(name) if len(name) > 2 else -1
    beside = title[max(at - 1, 0) : at] + title[at + len(name) : at + len(name) + 1]
    return at >= 0 and not any(
        char.isascii() and (char.isalnum() or char == "-") for char in beside
    )


def is_byline(text: str) -> bool:
    """Whether a text opens with the names of people."""
    return _BYLINE.match(text) is not None


def is_names(text: str) -> bool:
    """Whether a text is nothing but the names of people."""
    names = (name.strip().removeprefix("and ") for name in text.split(","))
    return all(_NAME.fullmatch(name) and name[0].isupper() for name in names)


def title_strength(text: str) -> int:
    """How much a text looks like a title, and not like a category, a label or a byline."""
    if is_byline(text):
        return 0
    width = min(len(text) + sum(map(is_han, text)), 60)
    has_subtitle = ":" in text or "：" in text
    return width + 20 if has_subtitle else width
