"""Markers that speak for several clauses, such as the label of a chain.

Each rule sets `Clause.shared`. A clause's own markers overrule those.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import pairwise

from e1tui.kb.living.markers import Marker, MarkerKind, Markers
from e1tui.kb.living.model import PassageKind
from e1tui.kb.living.pieces import COLON, ParsedPassage, PieceKind, starting_in
from e1tui.kb.living.splitting import Break, Clause, Likeness, has_description, likeness
from e1tui.text.names import COINED


def share_markers(passage: ParsedPassage, clauses: list[Clause], markers: Markers) -> None:
    """Apply the rules in order; a later one overrules an earlier one."""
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
    for at, (clause, following) in enumerate(pairwise(clauses)):
        if following.opened_by is Break.SENTENCE:
            continue
        colon = passage.search(COLON, clause.start, clause.stop)
        if colon and _is_label(passage, clause, colon.end(), clauses[at + 1 : at + 3]):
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
    is_name = re.fullmatch(rf"{COINED} ?[:：]", head)
    is_chain = following[0].opened_by is Break.CHAIN
    # One + or 、 may be part of a title or a description. The same sign twice parts works.
    is_run = len(following) > 1 and following[0].sign == following[1].sign
    is_cited = clause.references or (is_run and all(one.references for one in following))
    if passage.kind is PassageKind.PARAGRAPH or is_cited:
        is_chain |= following[0].sign == "、" and bool(clause.references or is_run)
        is_chain |= bool(clause.references and following[0].references) and is_run
        is_english_title &= not (is_run and head.count(" ") < 4)
    return is_chain and not is_english_title and not is_name


def _from_sweeping_markers(passage: ParsedPassage, clauses: list[Clause], markers: Markers) -> None:
    """A + B 均为预备级."""
    first = 0
    for place, clause in enumerate(clauses):
        if clause.opened_by is Break.SENTENCE:
            first = place
        if clause.markers and markers.sweeps(passage.source, clause.markers[0]):
            for earlier in clauses[first:place]:
                earlier.shared = _shareable(clause.markers)
            first = place


def _from_groups(passage: ParsedPassage, clauses: list[Clause]) -> None:
    """三件套（A + B）预备级."""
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
    """A bullet's last word is its own, though its description cites another work before that."""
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
        found = starting_in(row.markers, start, stop)
        if found and markers.is_all(row.plain(start, stop)):
            for clause in clauses:
                clause.shared = _shareable(found)
            return


def _shareable(markers: list[Marker]) -> list[Marker]:
    """A promotion added after a shared marker is the last clause's alone."""
    return markers[:1] + [one for one in markers[1:] if one.kind is not MarkerKind.PROMOTED]
