"""Cuts the source of a passage into typed pieces, each with its position in that source.

Each step finds one kind of piece in the text that the steps before it have left as words. So a
plus in a link's text ends no clause, and a bracket in a quotation needs no partner.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple, TypeVar

from e1tui.kb.living.columns import cell_places
from e1tui.kb.living.markers import Marker, Markers
from e1tui.kb.living.model import CROSS_REFERENCE, NOTE_SIGNS, WARNING, PassageKind
from e1tui.text import lists
from e1tui.text.inline import Inline, Reference
from e1tui.text.spans import Span, SpanKind

LETTER = re.compile(r"[^\W\d_]")
IN_BRACKETS = re.compile(r" ?[(（]([^()（）]*)[)）]")
COLON = re.compile(r"[：:](?!(?<=:)[0-9/])")  # not that of a time or an address
_START = attrgetter("start")
QUOTES = {'"': '"', "“": "”", "《": "》", "「": "」"}
_QUOTE_SIGN = re.compile(r'["“”《》「」|\n]')
_NOTE_SIGN = re.compile(rf"[{WARNING}{CROSS_REFERENCE}()（）|\n。]|(?<=[ )）~>])[+＋]")
_BRACKET_SIGN = re.compile(r"[()（）\[\]【】|\n+＋、;；]")
_OPENING, _CLOSING = "(（[【", ")）]】"
_LAST_BRACKET = re.compile(r"[(（\[【]([^()（）\[\]【】]{1,40})[)）\]】][:：]?$")
_IsMarker = Callable[[str], bool]  # whether a text says nothing but markers


class PieceKind(Enum):
    WORDS = auto()  # running text: only here can a clause end
    TITLE = auto()  # a link, or text set off by bold type, italics, backticks or quotation marks
    ID = auto()  # an identifier or an address that is written out
    BRACKET = auto()  # with all that is in it
    GROUP_START = auto()  # the brackets around several works, each of which is a clause
    GROUP_END = auto()
    NOTE = auto()  # a comment, struck text, a ⚠️ note or a ↪ cross-reference
    FORMULA = auto()
    CHARACTER = auto()  # a backslash escape or an entity
    TAG = auto()  # an image, an HTML tag or the sign of a footnote
    BREAK = auto()  # `<br>`
    EMPHASIS = auto()  # the `**` on either side of bold or italic text that is no title


WORDS = PieceKind.WORDS  # asked for in every loop, and an enum is slow to give its members


class Piece(NamedTuple):
    start: int
    stop: int
    kind: PieceKind


_Placed = TypeVar("_Placed", Piece, Marker, Reference)


def starting_in(ordered: list[_Placed], start: int, stop: int) -> list[_Placed]:
    """Those of some pieces, markers or references that start from `start` up to `stop`."""
    if not ordered:
        return []
    return ordered[bisect_left(ordered, start, key=_START) : bisect_left(ordered, stop, key=_START)]


class ParsedPassage:
    """The pieces follow each other without gaps, from after the list marker to the end."""

    def __init__(self, kind: PassageKind, inline: Inline) -> None:
        self.kind, self.inline, self.source = kind, inline, inline.source
        self.start, self.stop = lists.text_start(inline.source), len(inline.source)
        self.pieces = [Piece(self.start, self.stop, WORDS)]
        self._stops = [self.stop]
        self.notes: list[Piece] = []  # those in brackets and titles too
        self.references: list[Reference] = []  # those outside notes
        self.markers: list[Marker] = []  # those in running text and in brackets

    def add(self, pieces: Iterable[Piece]) -> None:
        """Put these pieces among the others. A piece that starts inside another is dropped."""
        if not (new := list(pieces)):
            return
        new += [piece for piece in self.pieces if piece.kind is not WORDS]
        self.pieces, done = [], self.start
        for piece in sorted(new, key=lambda piece: (piece.start, -piece.stop)):
            if piece.start > done:
                self.pieces.append(Piece(done, piece.start, WORDS))
            if piece.start >= done:
                self.pieces.append(piece)
                done = piece.stop
        if done < self.stop:
            self.pieces.append(Piece(done, self.stop, WORDS))
        self._stops = [piece.stop for piece in self.pieces]

    @cached_property
    def cells(self) -> list[tuple[int, int]]:
        """The start and the stop of each cell, if this is a row."""
        return cell_places(self.source)

    def at(self, position: int) -> Piece:
        """The piece that holds a position; past the end, an empty one."""
        place = bisect_right(self._stops, position)
        return self.pieces[place] if position < self.stop else Piece(position, position, WORDS)

    def between(self, start: int, stop: int) -> list[Piece]:
        """The pieces that reach into a stretch. The first and the last may reach beyond it."""
        return self.pieces[bisect_right(self._stops, start) : bisect_left(self._stops, stop) + 1]

    def has(self, kind: PieceKind, start: int, stop: int) -> bool:
        return any(piece.kind is kind for piece in self.between(start, stop))

    def search(self, pattern: re.Pattern[str], start: int, stop: int) -> re.Match[str] | None:
        """The first match in running text."""
        for first, last, kind in self.between(start, stop):
            first, last = max(first, start), min(last, stop)
            if kind is WORDS and (match := pattern.search(self.source, first, last)):
                return match
        return None

    def has_words(self, start: int, stop: int) -> bool:
        """Whether a stretch has a title or a letter, and not just ids, brackets and signs."""
        return bool(self.search(LETTER, start, stop)) or self.has(PieceKind.TITLE, start, stop)

    def trimmed(self, start: int, stop: int, signs: str = " \t\n") -> tuple[int, int]:
        """A stretch without the notes and the `signs` at its ends."""
        while start < stop:
            if self.source[start] in signs:
                start += 1
            elif self.source[stop - 1] in signs:
                stop -= 1
            elif self.notes and (first := self.at(start)).kind is PieceKind.NOTE:
                start = min(first.stop, stop)
            elif self.notes and (last := self.at(stop - 1)).kind is PieceKind.NOTE:
                stop = max(last.start, start)
            else:
                break
        return start, stop

    def plain(self, start: int, stop: int, without: Iterable[Piece | Marker] = ()) -> str:
        """What a reader sees of a stretch, with a blank for each note and each of `without`."""
        code_marks = self.kind is not PassageKind.ASIDE  # there they are a code block's fences
        if not self.notes and not without:
            return self.inline.plain(start, stop, code_marks)
        shown = []
        left_out = [*starting_in(self.notes, start, stop), *without]
        for first, last in sorted((piece.start, piece.stop) for piece in left_out):
            if start <= first < stop:
                before = self.inline.plain(start, first, code_marks)
                shown.append(before.removesuffix(" ·"))  # the dot that set a note off goes with it
                start = min(last, stop)
        return " ".join(filter(None, [*shown, self.inline.plain(start, stop, code_marks)]))


_OF_SPAN = {
    SpanKind.LINK: PieceKind.TITLE,
    SpanKind.WIKI_LINK: PieceKind.TITLE,
    SpanKind.IMAGE: PieceKind.TAG,
    SpanKind.FOOTNOTE: PieceKind.TAG,
    SpanKind.TAG: PieceKind.TAG,
    SpanKind.BREAK: PieceKind.BREAK,
    SpanKind.CHARACTER: PieceKind.CHARACTER,
    SpanKind.FORMULA: PieceKind.FORMULA,
    SpanKind.COMMENT: PieceKind.NOTE,
    SpanKind.STRUCK: PieceKind.NOTE,
}


def parse_passage(
    source: str, kind: PassageKind, markers: Markers, definitions: Mapping[str, str]
) -> ParsedPassage:
    passage = ParsedPassage(kind, inline := Inline(source, definitions))
    # Most passages have no marker, and need not be searched for one again and again.
    is_marked = markers.may_be_in(source)
    is_marker = markers.is_all if is_marked else lambda _: False
    passage.add(_markup(inline, is_marker))
    passage.add(_quotations(passage))
    passage.add(_emphasised(passage, is_marker))
    passage.add(_warnings(passage))
    # Notes and markers count in a bracket too, so they are found before brackets.
    passage.notes = _notes(passage)
    noted: set[Reference] = set()
    for note in passage.notes:
        noted.update(starting_in(inline.references, note.start, note.stop))
    for reference in inline.references:
        if reference.identifier and reference not in noted:
            passage.references.append(reference)
    if is_marked:
        words = [(start, stop) for start, stop, kind in passage.pieces if kind is WORDS]
        passage.markers = markers.find(source, words)
    passage.add(_brackets(passage))
    return passage


def _signs(passage: ParsedPassage, pattern: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """The place and the character of each match in running text."""
    for start, stop, kind in passage.pieces:
        if kind is WORDS:
            for sign in pattern.finditer(passage.source, start, stop):
                yield sign.start(), sign[0]


def _markup(inline: Inline, is_marker: _IsMarker) -> Iterator[Piece]:
    """The pieces that Markdown itself marks, and the ids that are written out."""
    struck = {_shown_place(inline, span) for span in inline.of(SpanKind.STRUCK)}
    for span in inline.spans:
        kind = _OF_SPAN.get(span.kind)
        if inline.source.startswith("<http", span.start):
            kind = PieceKind.ID
        elif struck and span.kind is SpanKind.LINK and _shown_place(inline, span) in struck:
            kind = PieceKind.NOTE
        elif not kind and span.kind is SpanKind.CODE:
            # A fenced block is read line by line, and `provisional` is a marker.
            code = inline.source[span.text_start : span.text_stop]
            kind = None if "\n" in code or is_marker(code) else PieceKind.TITLE
        if kind:
            yield Piece(span.start, span.stop, kind)
    for reference in inline.references:
        if not reference.link:
            yield Piece(reference.start, reference.stop, PieceKind.ID)


def _shown_place(inline: Inline, span: Span) -> tuple[int, int]:
    return inline.shown_at(span.start), inline.shown_at(span.stop)


def _quotations(passage: ParsedPassage) -> Iterator[Piece]:
    """Text in quotation marks, within one line or cell."""
    if not any(map(passage.source.__contains__, QUOTES)):
        return
    opened: dict[str, int] = {}  # by the mark that will close it
    for position, sign in _signs(passage, _QUOTE_SIGN):
        if _ends_line(passage, sign):
            opened.clear()
        elif sign in opened:
            yield Piece(opened.pop(sign), position + 1, PieceKind.TITLE)
        elif sign in QUOTES:
            opened[QUOTES[sign]] = position


def _ends_line(passage: ParsedPassage, sign: str) -> bool:
    return sign == "\n" or (sign == "|" and passage.kind is PassageKind.ROW)


def _emphasised(passage: ParsedPassage, is_marker: _IsMarker) -> Iterator[Piece]:
    """Bold or italic text, as a title or else as its two marks."""
    for span in passage.inline.of(SpanKind.STRONG, SpanKind.EMPHASIS):
        stop = _title_stop(passage, span, is_marker)
        if stop:
            yield Piece(span.start, stop, PieceKind.TITLE)
        else:
            yield Piece(span.start, span.text_start, PieceKind.EMPHASIS)
        if stop != span.stop:
            yield Piece(span.text_stop, span.stop, PieceKind.EMPHASIS)


def _title_stop(passage: ParsedPassage, span: Span, is_marker: _IsMarker) -> int | None:
    """Where the title in bold or italic text ends. A clause, a warning or a marker is no title."""
    text = passage.source[span.text_start : span.text_stop]
    kinds = [piece.kind for piece in starting_in(passage.pieces, span.start, span.stop)]
    is_clause = PieceKind.ID in kinds or text.startswith(WARNING)
    if is_clause or (PieceKind.TITLE not in kinds and is_marker(text)):
        return None
    last = passage.at(span.text_stop - 1)
    bracket = _LAST_BRACKET.search(passage.source, max(span.text_start, last.start), span.text_stop)
    if bracket and last.kind is WORDS and is_marker(bracket[1]):
        return bracket.start()
    return span.text_stop - 1 if text.endswith((":", "：")) else span.stop


def _warnings(passage: ParsedPassage) -> Iterator[Piece]:
    """⚠️ notes and ↪ cross-references. A passage that opens with one is all a note."""
    source, is_row = passage.source, passage.kind is PassageKind.ROW
    if WARNING not in source and CROSS_REFERENCE not in source:
        return
    if source[passage.start :].lstrip(" *_").startswith(NOTE_SIGNS) and not is_row:
        yield Piece(passage.start, passage.stop, PieceKind.NOTE)
        return
    signs = _signs(passage, _NOTE_SIGN)
    ids = [piece for piece in passage.pieces if piece.kind is PieceKind.ID]
    is_in_chain = False
    for position, sign in signs:
        is_in_chain |= sign in "+＋"
        if sign in NOTE_SIGNS:
            if is_row or source[max(0, position - 12) : position].rstrip(" >").endswith("\n"):
                stop = next((end for end, sign in signs if _ends_line(passage, sign)), None)
            else:
                stop = _inner_note_stop(position, signs, [] if is_in_chain else ids, passage.kind)
            yield Piece(position, stop or passage.stop, PieceKind.NOTE)


def _inner_note_stop(
    start: int, signs: Iterator[tuple[int, str]], ids: list[Piece], kind: PassageKind
) -> int | None:
    """A note inside a line ends with its bracket, its sentence or its link of a chain.

    Once it has cited one of `ids`, a plus joins what it cites, and does not end it.
    """
    depth = 0
    for position, sign in signs:
        depth += (sign in "(（") - (sign in ")）")
        ends_sentence = sign == "。" and kind is PassageKind.PARAGRAPH
        ends_link = sign in "+＋" and depth == 0 and not starting_in(ids, start, position)
        if sign == "\n" or depth < 0 or ends_sentence or ends_link:
            return position
    return None


def _notes(passage: ParsedPassage) -> list[Piece]:
    """Every note, also struck text or a comment inside a title."""
    notes = [piece for piece in passage.pieces if piece.kind is PieceKind.NOTE]
    for span in passage.inline.of(SpanKind.COMMENT, SpanKind.STRUCK):
        if passage.at(span.start).kind is not PieceKind.NOTE:
            notes.append(Piece(span.start, span.stop, PieceKind.NOTE))
    return sorted(notes)


@dataclass(slots=True)
class _OpenBracket:
    start: int
    ids: int = 0
    has_separator: bool = False


def _brackets(passage: ParsedPassage) -> Iterator[Piece]:
    """Pairs of brackets. One that lists several ids is a group, and its inside stays open."""
    if not any(map(passage.source.__contains__, _OPENING)):
        return
    ids = [(piece.start, "id") for piece in passage.pieces if piece.kind is PieceKind.ID]
    opened: list[_OpenBracket] = []
    for position, sign in sorted([*_signs(passage, _BRACKET_SIGN), *ids]):
        if sign in _OPENING:
            opened.append(_OpenBracket(position))
        elif not opened or _ends_line(passage, sign):
            opened.clear()
        elif sign == "id":
            opened[-1].ids += 1
        elif sign not in _CLOSING:
            opened[-1].has_separator |= sign != "|"
        elif (bracket := opened.pop()).ids > 1 and bracket.has_separator:
            yield Piece(bracket.start, bracket.start + 1, PieceKind.GROUP_START)
            yield Piece(position, position + 1, PieceKind.GROUP_END)
            if opened:
                opened[-1].ids, opened[-1].has_separator = bracket.ids, True
        else:
            yield Piece(bracket.start, position + 1, PieceKind.BRACKET)
