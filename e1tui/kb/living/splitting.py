"""Where one clause of a passage ends and the next begins.

A passage is first cut into phrases, at every separator. A phrase then opens a new clause if one
of `_RULES` finds that it speaks of another work; otherwise it joins the clause before it.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import pairwise

from e1tui.kb.living.markers import Marker, MarkerKind
from e1tui.kb.living.model import PassageKind
from e1tui.kb.living.pieces import COLON, WORDS, ParsedPassage, PieceKind, starting_in
from e1tui.text import ids
from e1tui.text.inline import Reference
from e1tui.text.names import COINED
from e1tui.text.words import WordList


class Break(IntEnum):
    """How strongly a separator parts two phrases."""

    CHAIN = auto()  # +
    ENUMERATION = auto()  # 、 ;
    SENTENCE = auto()  # 。 . and the end of a line
    PAUSE = auto()  # , · | and the gap between two ids


class Likeness(IntEnum):
    """How much the opening of a stretch looks like a work's name. Each implies those before it."""

    NONE = auto()
    CAPITAL = auto()
    NAME = auto()  # a title, a coined word, or capitalised words before a bracket
    COINED_BEFORE_BRACKET = auto()  # BarKV（…）


_BREAKS = {
    **dict.fromkeys("+＋", Break.CHAIN),
    **dict.fromkeys("、;；", Break.ENUMERATION),
    **dict.fromkeys("。\n.", Break.SENTENCE),
}
# A full stop needs a blank after it. The plus of C++, of +29% and of a+b is no separator.
_CHECKS = r"(?:(?<![+.])|(?<=\.) |(?<=\+)(?<![!-)+-^`-~]\+)(?![0-9+]))"
_STOPS = re.compile(rf"[+＋、;；。\n.]{_CHECKS}")
_STOPS_AND_PAUSES = re.compile(rf"[+＋、;；。\n.,，·|]{_CHECKS}|/(?= )")
_MIXED_CASE = r"\b([A-Za-z]*(?:[a-z][A-Z]|[A-Z]{2}[a-z])[A-Za-z0-9-]*+)"
_NAME_AT_END = rf"(?a){_MIXED_CASE} ?(?:is |[仍为是尚也已]){{0,3}}$"
_COINED = re.compile(rf"{COINED} ?")
_CAPITALISED = re.compile(r"[A-Z][\w .-]{0,60}")
_NEARBY = 200  # characters of a long clause that a rule looks at

_Separator = tuple[int, int, str]  # its start, its stop and its sign


@dataclass(slots=True)
class Clause:
    """A stretch of a passage, with the ids and markers in it."""

    start: int
    stop: int
    opened_by: Break
    sign: str  # the separator before it
    references: list[Reference]
    markers: list[Marker]
    shared: list[Marker] = field(default_factory=list)  # those that speak for its whole chain
    is_labelled: bool = False  # whether a label such as `压缩：` was cut off its start
    is_led: bool = False  # whether that was a lead such as `另有`, which only lists further works


def whole(passage: ParsedPassage) -> Clause:
    """All of a passage as one clause."""
    start, stop = passage.start, passage.stop
    return Clause(start, stop, Break.SENTENCE, "\n", passage.references, passage.markers)


def split(passage: ParsedPassage, leads: WordList) -> list[Clause]:
    clauses: list[Clause] = []
    is_described = False
    is_one_work = passage.kind is PassageKind.ROW and not _is_chain_in_row(passage)
    for phrase in _phrases(passage):
        strength = Break.PAUSE if is_one_work else phrase.opened_by
        if is_described and strength is Break.CHAIN:
            strength = Break.ENUMERATION  # after "Name (id):" a plus is part of the description
        if phrase.opened_by is Break.SENTENCE and passage.kind is not PassageKind.ROW:
            _cut_lead(passage, phrase, leads)
        if not clauses or phrase.is_led or _opens_clause(passage, phrase, clauses[-1], strength):
            clauses.append(phrase)
            is_described = has_description(passage, phrase, phrase.stop)
        else:
            clauses[-1].stop = phrase.stop
            clauses[-1].references += phrase.references
            clauses[-1].markers += phrase.markers
    return clauses


def _cut_lead(passage: ParsedPassage, phrase: Clause, leads: WordList) -> None:
    lead = leads.match(passage.source[phrase.start : phrase.start + 12])
    if lead and passage.source.startswith(" ", after := phrase.start + lead.end()):
        is_name = likeness(passage, after, phrase.stop) >= Likeness.CAPITAL
        if is_name or phrase.references or passage.has(PieceKind.BRACKET, after, phrase.stop):
            phrase.start, phrase.is_led = after + 1, True


def _is_chain_in_row(row: ParsedPassage) -> bool:
    """A plus in a row is mostly part of a title, unless there are several and no title."""
    pluses = sum(
        row.source.count("+", start, stop) for start, stop, kind in row.pieces if kind is WORDS
    )
    return pluses > 1 and not row.has(PieceKind.TITLE, 0, row.stop)


def _phrases(passage: ParsedPassage) -> Iterator[Clause]:
    start, sign = passage.trimmed(passage.start, passage.stop)[0], "\n"
    separators = list(_separators(passage, start))
    if len(passage.references) > 1:
        separators += list(_between_ids(passage, [at for at, _, _ in separators]))
    for stop, after, following in [*sorted(separators), (passage.stop, passage.stop, "")]:
        references = starting_in(passage.references, start, stop)
        markers = starting_in(passage.markers, start, stop)
        yield Clause(start, stop, _BREAKS.get(sign) or Break.PAUSE, sign, references, markers)
        start, sign = after, following


def _separators(passage: ParsedPassage, start: int) -> Iterator[_Separator]:
    """A pause matters only where there are markers or several ids to share out."""
    pattern = _STOPS_AND_PAUSES if passage.markers or len(passage.references) > 1 else _STOPS
    for first, last, kind in passage.between(start, passage.stop):
        if kind is WORDS:
            first = max(first, start)
            for found in pattern.finditer(passage.source[first:last]):
                at, sign = first + found.start(), found[0][0]
                if sign != "\n" or not _is_wrapped_chain(passage.source, at):
                    yield at, first + found.end(), sign


def _is_wrapped_chain(source: str, line_end: int) -> bool:
    before, after = source[max(0, line_end - 4) : line_end], source[line_end : line_end + 8]
    return before.rstrip().endswith((" +", "）+", "＋", "、")) or after.lstrip().startswith("+ ")


def _between_ids(passage: ParsedPassage, separators: list[int]) -> Iterator[_Separator]:
    """Two ids with only words between them part after the first one's brackets and markers."""
    marker_stops = {marker.start: marker.stop for marker in passage.markers}
    for first, second in pairwise(passage.references):
        is_parted = bisect_left(separators, first.stop) != bisect_left(separators, second.start)
        if is_parted or passage.at(first.start).kind is PieceKind.TITLE:
            continue
        at = first.stop
        while at <= second.start:
            piece = passage.at(at)
            if piece.kind in (PieceKind.BRACKET, PieceKind.NOTE):
                at = piece.stop
            elif at in marker_stops or passage.source[at] == " ":
                at = marker_stops.get(at, at + 1)
            else:
                if piece.kind is not PieceKind.TITLE:
                    yield at, at, ""
                break


def _opens_clause(passage: ParsedPassage, phrase: Clause, last: Clause, strength: Break) -> bool:
    """Whether `phrase` speaks of another work than the clause before it."""
    if strength is Break.CHAIN or (phrase.references and _has_another_id(phrase, last)):
        return True
    if phrase.markers and (name := _name_before_marker(passage, phrase)):
        return name not in passage.source[last.start : min(last.stop, last.start + _NEARBY)]
    return _RULES[strength](passage, phrase, last)


def _has_another_id(phrase: Clause, last: Clause) -> bool:
    """Two ids of one kind are two works; an arXiv id and a DOI, or a link, may be one."""
    known = {ids.kind(one.identifier): one.identifier for one in last.references[:8]}
    return any(
        one.is_id and known.get(ids.kind(one.identifier), one.identifier) != one.identifier
        for one in phrase.references
    )


def _name_before_marker(passage: ParsedPassage, phrase: Clause) -> str:
    """The name that a marker in a description speaks of: 其后续 KiteX 尚未锚入."""
    if phrase.references or phrase.markers[0].kind is MarkerKind.ADJACENT:
        return ""
    stop = phrase.markers[0].start
    words = passage.at(stop)
    start = max(phrase.start, words.start, stop - 50)
    name = re.compile(_NAME_AT_END).search(passage.source, start, stop)
    return name[1] if name and words.kind is WORDS else ""


def _opens_after_pause(passage: ParsedPassage, phrase: Clause, last: Clause) -> bool:
    """A name with a marker of its own, or a name in a paragraph's list that has markers."""
    if last.references and _is_marked_name(passage, phrase):
        return True
    is_listing = passage.kind is PassageKind.PARAGRAPH and phrase.sign in (",", "，")
    return is_listing and bool(phrase.markers or last.markers) and opens_with_work(passage, phrase)


def _opens_in_enumeration(passage: ParsedPassage, phrase: Clause, last: Clause) -> bool:
    """An id, a second marked phrase, a name, or whatever follows 、 outside a description."""
    if phrase.references and passage.has_words(phrase.start, phrase.stop):
        is_listed = phrase.sign == "、" and passage.kind is PassageKind.PARAGRAPH
        return phrase.references[0].is_id or not last.references or is_listed
    if phrase.markers and last.markers and passage.at(phrase.stop - 1).kind is PieceKind.BRACKET:
        return True
    tail = max(last.start, last.stop - _NEARBY)
    if phrase.sign == "、" and not passage.search(COLON, tail, last.stop):
        return True
    return likeness(passage, phrase.start, phrase.stop) >= Likeness.CAPITAL


def _opens_after_sentence(passage: ParsedPassage, phrase: Clause, last: Clause) -> bool:
    """Any sentence of a paragraph; but the authors, venue and links of an entry stay with it."""
    if phrase.sign != "。" and passage.kind is PassageKind.ITEM:
        return phrase.sign != "\n" and _is_marked_name(passage, phrase)
    if phrase.sign != "。" and passage.at(last.start).kind is PieceKind.TITLE:
        is_titled = passage.at(phrase.start).kind is PieceKind.TITLE
        return phrase.sign == "\n" and is_titled and bool(last.references)
    # A sentence with a marker and no subject is about the work before it.
    stands_alone = passage.kind is PassageKind.PARAGRAPH and (
        not phrase.markers or passage.search(COLON, phrase.start, phrase.stop)
    )
    has_subject = stands_alone or phrase.references or opens_with_work(passage, phrase)
    return bool(has_subject) and passage.has_words(phrase.start, phrase.stop)


_RULES = {
    Break.ENUMERATION: _opens_in_enumeration,
    Break.SENTENCE: _opens_after_sentence,
    Break.PAUSE: _opens_after_pause,
}


def has_description(passage: ParsedPassage, clause: Clause, stop: int) -> bool:
    """Whether a colon follows the clause's first id, before `stop`."""
    return bool(clause.references and passage.search(COLON, clause.references[0].stop, stop))


def opens_with_work(passage: ParsedPassage, clause: Clause) -> bool:
    return likeness(passage, clause.start, clause.stop) >= Likeness.NAME


def _is_marked_name(passage: ParsedPassage, phrase: Clause) -> bool:
    """As in BarKV（预备级）."""
    found = phrase.markers and likeness(passage, phrase.start, phrase.stop)
    return found is Likeness.COINED_BEFORE_BRACKET


def likeness(passage: ParsedPassage, start: int, stop: int) -> Likeness:
    """Judge what a stretch opens with, after any blanks, emphasis marks and notes."""
    for first, last, kind in passage.between(start, stop):
        words = passage.source[max(first, start) : min(last, stop)].lstrip(" *_")
        if not words or kind in (PieceKind.EMPHASIS, PieceKind.NOTE):
            continue
        if kind is not WORDS:
            return Likeness.NAME if kind is PieceKind.TITLE else Likeness.NONE
        has_bracket = last < stop and passage.at(last).kind is PieceKind.BRACKET
        if has_bracket and _COINED.fullmatch(words):
            return Likeness.COINED_BEFORE_BRACKET
        if _COINED.match(words) or (has_bracket and _CAPITALISED.fullmatch(words)):
            return Likeness.NAME
        return Likeness.CAPITAL if "A" <= words[0] <= "Z" else Likeness.NONE
    return Likeness.NONE
