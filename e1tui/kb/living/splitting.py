"""Where one clause of a passage ends and the next begins, and which markers speak for each.

A passage is first cut into phrases, at every separator. A phrase then opens a new clause if it
speaks of another work; otherwise it joins the clause before it.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import pairwise

from e1tui.kb.living.markers import Marker, MarkerKind, Markers
from e1tui.kb.living.model import PassageKind
from e1tui.kb.living.pieces import COLON, WORDS, ParsedPassage, PieceKind, starting_in
from e1tui.text import ids
from e1tui.text.inline import Reference
from e1tui.text.names import COINED, is_coined
from e1tui.text.words import WordList

# A full stop needs a blank after it. The plus of C++, of +29% and of a+b is no separator.
_CHECKS = r"(?:(?<![+.])|(?<=\.) |(?<=\+)(?<![!-)+-^`-~]\+)(?![0-9+]))"
_STOPS = re.compile(rf"[+＋、;；。\n.]{_CHECKS}")
_STOPS_AND_PAUSES = re.compile(rf"[+＋、;；。\n.,，·|]{_CHECKS}|/(?= )")
_MIXED_CASE = r"\b([A-Za-z]*(?:[a-z][A-Z]|[A-Z]{2}[a-z])[A-Za-z0-9-]*+)"
_NAME_AT_END = re.compile(rf"(?a){_MIXED_CASE} ?(?:is |[仍为是尚也已]){{0,3}}$")
_COINED = re.compile(rf"{COINED} ?")
_CAPITALISED = re.compile(r"[A-Z][\w .-]{0,60}")
_NEARBY = 200  # characters of a long clause that a rule looks at
_Separator = tuple[int, int, str]  # its start, its stop and its sign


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
        separators += list(_between_ids(passage, [separator[0] for separator in separators]))
    for stop, after, following in [*sorted(separators), (passage.stop, passage.stop, "")]:
        references = starting_in(passage.references, start, stop)
        markers = starting_in(passage.markers, start, stop)
        yield Clause(start, stop, _BREAKS.get(sign) or Break.PAUSE, sign, references, markers)
        start, sign = after, following


def _separators(passage: ParsedPassage, start: int) -> Iterator[_Separator]:
    """A pause matters only where there are markers or several ids to share out."""
    pattern = _STOPS_AND_PAUSES if passage.markers or len(passage.references) > 1 else _STOPS
    for first, last, kind in passage.between(start, passage.stop):
        first = max(first, start)
        for match in pattern.finditer(passage.source[first:last]) if kind is WORDS else ():
            position, sign = first + match.start(), match[0][0]
            if sign != "\n" or not _is_wrapped_chain(passage.source, position):
                yield position, first + match.end(), sign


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
        position = first.stop
        while position <= second.start:
            piece = passage.at(position)
            if piece.kind in (PieceKind.BRACKET, PieceKind.NOTE):
                position = piece.stop
            elif position in marker_stops or passage.source[position] == " ":
                position = marker_stops.get(position, position + 1)
            else:
                if piece.kind is not PieceKind.TITLE:
                    yield position, position, ""
                break


def _opens_clause(passage: ParsedPassage, phrase: Clause, last: Clause, strength: Break) -> bool:
    """Whether `phrase` speaks of another work than the clause before it."""
    if strength is Break.CHAIN or (phrase.references and _has_another_id(phrase, last)):
        return True
    if phrase.markers and (name := _name_before_marker(passage, phrase)):
        return name not in passage.source[last.start : min(last.stop, last.start + _NEARBY)]
    if strength is Break.ENUMERATION:
        return _opens_in_enumeration(passage, phrase, last)
    if strength is Break.SENTENCE:
        return _opens_after_sentence(passage, phrase, last)
    return _opens_after_pause(passage, phrase, last)


def _has_another_id(phrase: Clause, last: Clause) -> bool:
    """Two ids of one kind are two works; an arXiv id and a DOI, or a link, may be one."""
    known = {ids.kind(cited.identifier): cited.identifier for cited in last.references[:8]}
    return any(
        cited.is_id and known.get(ids.kind(cited.identifier), cited.identifier) != cited.identifier
        for cited in phrase.references
    )


def _name_before_marker(passage: ParsedPassage, phrase: Clause) -> str:
    """The name that a marker in a description speaks of: 其后续 KiteX 尚未锚入."""
    if phrase.references or phrase.markers[0].kind is MarkerKind.ADJACENT:
        return ""
    stop = phrase.markers[0].start
    words = passage.at(stop)
    start = max(phrase.start, words.start, stop - 50)
    name = _NAME_AT_END.search(passage.source, start, stop)
    return name[1] if name and words.kind is WORDS else ""


def _opens_after_pause(passage: ParsedPassage, phrase: Clause, last: Clause) -> bool:
    """After a comma, only a name opens a clause, and only where there are markers to keep apart."""
    if last.references and _is_marked_name(passage, phrase):
        return True
    is_listing = passage.kind is PassageKind.PARAGRAPH and phrase.sign in (",", "，")
    return is_listing and bool(phrase.markers or last.markers) and opens_with_work(passage, phrase)


def _opens_in_enumeration(passage: ParsedPassage, phrase: Clause, last: Clause) -> bool:
    """An id or a name opens a clause, and so does whatever follows 、 outside a description."""
    if phrase.references and passage.has_words(phrase.start, phrase.stop):
        is_listed = phrase.sign == "、" and passage.kind is PassageKind.PARAGRAPH
        return phrase.references[0].is_id or not last.references or is_listed
    tail = max(last.start, last.stop - _NEARBY)
    if phrase.sign == "、" and not passage.search(COLON, tail, last.stop):
        return True
    return likeness(passage, phrase.start, phrase.stop) >= Likeness.CAPITAL


def _opens_after_sentence(passage: ParsedPassage, phrase: Clause, last: Clause) -> bool:
    """Each sentence of a paragraph is a clause, but an entry's authors, venue and links are not."""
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


def has_description(passage: ParsedPassage, clause: Clause, stop: int) -> bool:
    """Whether a colon follows the clause's first id, before `stop`."""
    return bool(clause.references and passage.search(COLON, clause.references[0].stop, stop))


def opens_with_work(passage: ParsedPassage, clause: Clause) -> bool:
    return likeness(passage, clause.start, clause.stop) >= Likeness.NAME


def _is_marked_name(passage: ParsedPassage, phrase: Clause) -> bool:
    """Whether a phrase is like `BarKV（预备级）`."""
    if not phrase.markers:
        return False
    return likeness(passage, phrase.start, phrase.stop) is Likeness.COINED_BEFORE_BRACKET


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


def share_markers(passage: ParsedPassage, clauses: list[Clause], markers: Markers) -> None:
    """Give each clause the markers that speak for several. A later rule overrules an earlier."""
    if ":" in passage.source or "：" in passage.source:
        _from_labels(passage, clauses)
    if passage.markers:
        _from_sweeping_markers(passage, clauses, markers)
        _from_groups(passage, clauses)
        if passage.kind is PassageKind.ITEM:
            _from_end_of_bullet(passage, clauses)
        if passage.kind is PassageKind.ROW:
            _from_status_cell(passage, clauses, markers)


def _from_labels(passage: ParsedPassage, clauses: list[Clause]) -> None:
    """预备级：A + B. A label holds to the end of its sentence, and is cut off its first clause."""
    for place, (clause, following) in enumerate(pairwise(clauses)):
        if following.opened_by is Break.SENTENCE:
            continue
        colon = passage.search(COLON, clause.start, clause.stop)
        if colon and _is_label(passage, clause, colon.end(), clauses[place + 1 : place + 3]):
            clause.is_labelled = True
            clause.shared = starting_in(clause.markers, clause.start, colon.start())
            clause.markers = clause.markers[len(clause.shared) :]
            # The colon of a bold label stands before the closing marks.
            marks = passage.at(colon.end())
            clause.start = marks.stop if marks.kind is PieceKind.EMPHASIS else colon.end()
        following.shared = clause.shared


def _is_label(passage: ParsedPassage, clause: Clause, stop: int, following: list[Clause]) -> bool:
    """Whether the text up to a colon heads a list of works, and is not itself a work."""
    if clause.references and clause.references[0].start < stop:
        return False
    if clause.markers and clause.markers[0].start < stop:
        is_bracketed = passage.at(clause.markers[0].start).kind is PieceKind.BRACKET
        return not (is_bracketed and likeness(passage, clause.start, stop) >= Likeness.CAPITAL)
    head = passage.plain(clause.start, stop)
    is_english_title = head.isascii() and not passage.has(PieceKind.TITLE, clause.start, stop)
    is_name = is_coined(head.rstrip(":： "))
    is_chain = following[0].opened_by is Break.CHAIN
    # One + or 、 may be part of a title or a description. The same sign twice parts works.
    is_run = len(following) > 1 and following[0].sign == following[1].sign
    is_cited = clause.references or (is_run and following[0].references and following[1].references)
    if passage.kind is PassageKind.PARAGRAPH or is_cited:
        is_chain |= following[0].sign == "、" and bool(clause.references or is_run)
        is_chain |= bool(clause.references and following[0].references) and is_run
        is_english_title &= not (is_run and head.count(" ") < 4)
    return is_chain and not is_english_title and not is_name


def _from_sweeping_markers(passage: ParsedPassage, clauses: list[Clause], markers: Markers) -> None:
    """In `A + B 均为预备级`, the marker speaks for all that stand before it in its sentence."""
    first = 0
    for place, clause in enumerate(clauses):
        if clause.opened_by is Break.SENTENCE:
            first = place
        if clause.markers and markers.sweeps(passage.source, clause.markers[0]):
            for earlier in clauses[first:place]:
                earlier.shared = _shareable(clause.markers)
            first = place


def _from_groups(passage: ParsedPassage, clauses: list[Clause]) -> None:
    """In `三件套（A + B）预备级`, the marker speaks for all in the brackets."""
    stops, opening = [clause.stop for clause in clauses], 0
    for start, stop, kind in passage.pieces:
        if kind is PieceKind.GROUP_START:
            opening = start
        elif kind is PieceKind.GROUP_END:
            last = bisect_left(stops, stop)
            after = _shareable(starting_in(clauses[last].markers, stop, stops[last]))
            for clause in clauses[bisect_left(stops, opening) : last]:
                clause.shared = after or clause.shared


def _from_end_of_bullet(passage: ParsedPassage, clauses: list[Clause]) -> None:
    """A marker that ends a bullet speaks of its entry, even after another work that it cites."""
    first, last = clauses[0], clauses[-1]
    if first.markers or not last.markers or last.opened_by is Break.CHAIN:
        return
    before = passage.source[last.start : last.markers[0].start].rstrip()
    is_in_words = passage.at(last.markers[0].start).kind is PieceKind.WORDS
    stands_apart = is_in_words and before.endswith(tuple(",，;；·。."))
    is_described = has_description(passage, first, clauses[1].start + 2)
    if is_described and stands_apart and likeness(passage, last.start, last.stop) < Likeness.NAME:
        first.shared, last.markers = last.markers, []


def _from_status_cell(row: ParsedPassage, clauses: list[Clause], markers: Markers) -> None:
    """A cell that holds only markers speaks for every work in its row."""
    for start, stop in reversed(row.cells):
        in_cell = starting_in(row.markers, start, stop)
        if in_cell and markers.is_all(row.plain(start, stop)):
            for clause in clauses:
                clause.shared = _shareable(in_cell)
            return


def _shareable(markers: list[Marker]) -> list[Marker]:
    """A promotion added after a shared marker is the last clause's alone."""
    return markers[:1] + [
        marker for marker in markers[1:] if marker.kind is not MarkerKind.PROMOTED
    ]
