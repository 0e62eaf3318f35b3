"""The title of an entry, out of the markup and the fields around it."""

from __future__ import annotations

import re
from bisect import bisect_left

from e1tui.kb.living.markers import Markers
from e1tui.kb.living.model import PassageKind
from e1tui.kb.living.pieces import (
    LETTER,
    QUOTES,
    WORDS,
    ParsedPassage,
    Piece,
    PieceKind,
    starting_in,
)
from e1tui.text import ids, lists
from e1tui.text.words import Words, word_list

# What may stand before a title: signs, a circled number, and figures such as 24.05.
_ORNAMENTS = re.compile(
    rf"(?:\W|{lists.CIRCLED}|[0-9]{{2,4}}(?:[-./][0-9]{{1,2}}){{1,2}}(?![\w-]))++"
)
_NUMBER = re.compile(r"[0-9]{1,4}(?:(?:\.[0-9]+)+\.? |[.)] |、)")
_LABEL = re.compile(r"([^:：]{1,21}+)[:：]")
_TITLE_END = re.compile(r"[|：。；，\n]| [·—–-]{1,2} |——|\. (?=[A-Z]|\Z)")
_GOES_ON = re.compile(r":? ?[A-Za-z]|: [0-9]")
# Authors before a title that is set off: `A. Li, B. Wu, et al. (2024). "Title"`.
_BYLINE = re.compile(
    r"[A-Z][\w.'-]*+(?:,? (?:[A-Z][\w.'-]*+|and|et al\.?|&)){2,80}+"
    r"(?: [(（\[]\w{4}[)）\]]\.?|(?<=\.)|,) (?=[\[\"“])"
)
_TICK_OR_VENUE = re.compile(r".|[A-Za-z]+ ?(?:20|')[0-9]{2}")
_LONGEST, _LONGEST_TAG = 600, 80  # characters
_ENDS_TITLE = (PieceKind.ID, PieceKind.GROUP_START, PieceKind.GROUP_END, PieceKind.BREAK)


class TitleReader:
    def __init__(self, words: Words, markers: Markers) -> None:
        self._markers = markers
        self._link_words = word_list(words["entry_links"])
        self._labels = word_list(words["entry_fields"], words["title_columns"])

    def read(self, passage: ParsedPassage, start: int, stop: int, column: int) -> tuple[str, str]:
        """A clause's title, and its tag: a short name in square brackets before the title.

        In a row, `column` is the one that the table's head names for titles, or -1.
        """
        if passage.kind is not PassageKind.ROW:
            return self._in_stretch(passage, start, stop)
        skipped = bisect_left(passage.cells, start, key=lambda cell: cell[1])
        cells = passage.cells[skipped : bisect_left(passage.cells, (stop, 0))]
        if 0 <= column < len(cells) and not skipped:
            cells.insert(0, cells.pop(column))
        doubtful = ("", "")
        for first, last in cells:
            first, last = max(first, start), min(last, stop)
            title, tag = self._in_stretch(passage, first, last)
            if title and (tag or passage.has_words(first, last)):
                if column >= 0 or not _TICK_OR_VENUE.fullmatch(title):
                    return title, tag
                doubtful = doubtful if doubtful[0] else (title, tag)
        return doubtful

    def _in_stretch(self, passage: ParsedPassage, start: int, stop: int) -> tuple[str, str]:
        """Pass over what only leads up to a title; the first thing that does not is the title."""
        tag = ""
        while start < stop:
            piece = passage.at(start)
            after = piece.stop
            if piece.kind is WORDS:
                after = self._after_lead(passage, start, min(piece.stop, stop))
            elif piece.kind is PieceKind.TITLE and (title := self._set_off(passage, piece)):
                return title, tag
            elif piece.kind is PieceKind.BRACKET:
                tag = tag or self._tag(passage, piece)
            if after == start or piece.kind is PieceKind.FORMULA:
                return self._in_words(passage, start, min(stop, start + _LONGEST)) or tag, tag
            start = after
        return tag, tag

    def _after_lead(self, passage: ParsedPassage, start: int, stop: int) -> int:
        """Where the ornaments, field label, marker or authors at `start` end; else `start`."""
        is_heading = passage.kind is PassageKind.HEADING and start == passage.start
        if is_heading and (number := _NUMBER.match(passage.source, start, stop)):
            return number.end()
        if ornaments := _ORNAMENTS.match(passage.source, start, stop):
            return ornaments.end()
        label = _LABEL.match(passage.source, start, stop)
        if label and self._labels.fullmatch(label[1].removesuffix(" ")):
            return label.end()
        if marker := starting_in(passage.markers, start, start + 1):
            return marker[0].stop
        # In `Big Little Decoder. *A. Li, B. Wu*` the words are the title, and the names follow.
        byline = _BYLINE.match(passage.source, start)
        if byline and ("," in byline[0][:40] or " et al" in byline[0]):
            cited = passage.at(byline.end())
            if cited.kind is PieceKind.TITLE and self._set_off(passage, cited).count(" ") > 1:
                return byline.end()
        return start

    def _tag(self, passage: ParsedPassage, bracket: Piece) -> str:
        inside = passage.source[bracket.start + 1 : bracket.stop - 1]
        if passage.source[bracket.start] != "[" or "[" in inside:
            return ""
        tag = passage.plain(bracket.start + 1, bracket.stop - 1)
        is_name = len(tag) <= _LONGEST_TAG and LETTER.search(tag) and not self._markers.is_all(tag)
        return tag if is_name else ""

    def _set_off(self, passage: ParsedPassage, piece: Piece) -> str:
        """The text of a title piece, unless it only says "pdf", a number or an identifier."""
        title = passage.plain(piece.start, piece.stop).strip("* ")
        quoted = title.removesuffix(".")
        if len(quoted) > 2 and quoted[-1] == QUOTES.get(quoted[0]):
            return quoted[1:-1]
        word = title.strip("[]`").lower()
        if not LETTER.search(word) or self._link_words.fullmatch(word):
            return ""
        if word.startswith(("http", "arxiv", "doi", "cve")) and " " not in word and ids.parse(word):
            return ""
        return title.rstrip(".。:： ")

    def _in_words(self, passage: ParsedPassage, start: int, stop: int) -> str:
        """A title that is not set off, without the markers and the "pdf" links in it."""
        labels = []
        for piece in passage.between(start, stop):
            if (end := _title_end(passage, piece, start, stop)) is not None:
                stop = end
                break
            if piece.kind is PieceKind.TITLE and not self._set_off(passage, piece):
                labels.append(piece)
        title = passage.plain(start, stop, [*labels, *starting_in(passage.markers, start, stop)])
        return title.replace("[ ]", "").strip(" .,;:·*-—[(")


def _title_end(passage: ParsedPassage, piece: Piece, start: int, stop: int) -> int | None:
    """Where in this piece a title in plain words ends that may run from `start` to `stop`."""
    source, kind = passage.source, piece.kind
    start, stop = max(start, piece.start), min(stop, piece.stop)
    if kind is WORDS:
        end = _TITLE_END.search(source, start, stop)
        # A full stop before an id, a bracket or a badge is left to that piece.
        is_left = end and end[0] == ". " and end.end() == stop
        if not end or (is_left and passage.at(stop).kind is not PieceKind.TITLE):
            return None
        return end.start()
    if kind is PieceKind.BRACKET:
        return None if _is_inside_title(passage, piece) else start
    touches_title = kind is PieceKind.TAG and not source[start - 1].isspace()
    return start if kind in _ENDS_TITLE or touches_title else None


def _is_inside_title(passage: ParsedPassage, bracket: Piece) -> bool:
    """As in "Attention (GVA): On-Demand Keys": words follow, and it holds no id or marker."""
    start, stop, _ = bracket
    following = passage.at(stop)
    if following.kind is not WORDS or not _GOES_ON.match(passage.source, *following[:2]):
        return False
    has_ids = starting_in(passage.inline.references, start, stop)
    return not has_ids and not starting_in(passage.markers, start, stop)
