"""A parsed passage: a sequence of typed pieces, and the questions that the clause rules ask of it.

Every position is one in the passage's source. `parsing.parse_passage` finds the pieces.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from enum import Enum, auto
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple, TypeVar

from e1tui.kb.living.columns import cell_places
from e1tui.kb.living.markers import Marker
from e1tui.kb.living.model import PassageKind
from e1tui.text import lists
from e1tui.text.inline import Inline, Reference

LETTER = re.compile(r"[^\W\d_]")
COLON = re.compile(r"[：:](?!(?<=:)[0-9/])")  # not that of a time or an address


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
_START = attrgetter("start")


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

    def add(self, found: Iterable[Piece]) -> None:
        """Put these pieces among the others. A piece that starts inside another is dropped."""
        if not (new := list(found)):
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
            if kind is WORDS and (found := pattern.search(self.source, first, last)):
                return found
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
        for first, last in sorted((one.start, one.stop) for one in left_out):
            if start <= first < stop:
                # The dot that set a note off goes with it.
                shown.append(
                    self.inline.plain(start, first, code_marks).rstrip().removesuffix(" ·")
                )
                start = min(last, stop)
        return " ".join(filter(None, [*shown, self.inline.plain(start, stop, code_marks)]))
