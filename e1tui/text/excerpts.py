"""A piece of plain text in which searches skip some stretches, such as quotations or brackets."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import itemgetter

Range = tuple[int, int]

# Separators for the walks and splits of an `Excerpt`, which keep within brackets as a brief does.
# They are for narrow punctuation.
PLUS = r"(?<=[\s)\]])\+(?![0-9])|\+(?=\s)"  # of an `A + B` chain, not of `+29%` or `CPU+GPU`
SENTENCE = r"[;。]| - |(?<=[a-z)\]])\. "
CLAUSE = rf"{SENTENCE}|{PLUS}|、"
PHRASE = rf"{CLAUSE}|·|,(?![0-9]{{3}})"

_REACH = 400  # a walk from a position goes no further, so a line of any length costs linear time
_BRACKET = re.compile(r"[()]")
_START, _STOP = itemgetter(0), itemgetter(1)


@dataclass(frozen=True, slots=True)
class Excerpt:
    """It is sliced like a string. Positions are those in `text`, whose brackets must be narrow."""

    text: str
    skipped: tuple[Range, ...] = ()  # in order, and apart from each other
    start: int = 0  # where it begins in the text that it was first cut from

    @property
    def stop(self) -> int:
        return self.start + len(self.text)

    def __getitem__(self, part: slice) -> Excerpt:
        start, stop, _ = part.indices(len(self.text))
        if not self.skipped:
            return Excerpt(self.text[start:stop], (), self.start + start)
        first = bisect_right(self.skipped, start, key=_STOP)
        last = bisect_left(self.skipped, stop, key=_START)
        inside = [
            (max(a, start) - start, min(b, stop) - start) for a, b in self.skipped[first:last]
        ]
        return Excerpt(self.text[start:stop], tuple(inside), self.start + start)

    def without(self, ranges: Iterable[Range]) -> Excerpt:
        """The same text, with these stretches skipped too."""
        merged: list[Range] = []
        for start, stop in sorted([*self.skipped, *ranges]):
            if merged and start <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(stop, merged[-1][1])
            else:
                merged.append((start, stop))
        return Excerpt(self.text, tuple(merged), self.start)

    def unbracketed(self) -> Excerpt:
        """The same text, with each pair of brackets and what it holds skipped too."""
        opened, pairs = [], []
        for bracket in self.find(_BRACKET):
            if bracket[0] == "(":
                opened.append(bracket.start())
            elif opened:
                pairs.append((opened.pop(), bracket.end()))
        return self.without(pairs) if pairs else self

    def skips(self, start: int, stop: int = 0) -> bool:
        """Whether the character at `start`, or any other up to `stop`, is skipped."""
        at = bisect_right(self.skipped, start, key=_STOP)
        return at < len(self.skipped) and self.skipped[at][0] < max(stop, start + 1)

    def kept_ranges(self) -> Iterator[Range]:
        """The stretches before, between and after the skipped ones. Some may be empty."""
        done = 0
        for start, stop in self.skipped:
            yield done, start
            done = stop
        yield done, len(self.text)

    def kept(self, gap: str = " ") -> str:
        """The text, with `gap` for each skipped stretch."""
        if not self.skipped:
            return self.text
        return gap.join(self.text[start:stop] for start, stop in self.kept_ranges())

    def find(self, pattern: str | re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The matches that touch nothing skipped."""
        found = (re.compile(pattern) if isinstance(pattern, str) else pattern).finditer(self.text)
        return (one for one in found if not self.skips(*one.span())) if self.skipped else found

    def search(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        return next(self.find(pattern), None)

    def match(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        """The match that opens the text. It ends at the first skipped stretch, or before."""
        return re.match(pattern, self.text[: self.skipped[0][0]] if self.skipped else self.text)

    def strip(self) -> Excerpt:
        return self[len(self.text) - len(self.text.lstrip()) : len(self.text.rstrip())]

    def split(self, separator: str) -> list[Excerpt]:
        """The pieces between the separators outside brackets, stripped, without empty ones."""
        pieces, done = [], 0
        for found in self.unbracketed().find(separator):
            pieces.append(self[done : found.start()].strip())
            done = found.end()
        return [piece for piece in (*pieces, self[done:].strip()) if piece.text]

    def before(self, at: int, separator: str = "(?!)") -> Excerpt:
        """What stands before `at`, back to a separator or to the bracket that `at` is in."""
        left = self[max(0, at - _REACH) : at]
        stops = [found.end() for found in left.unbracketed().find(rf"{separator}|[()]")]
        return left[stops[-1] :] if stops else left

    def after(self, at: int, separator: str = "(?!)", reach: int = _REACH) -> Excerpt:
        """What stands from `at` on, up to a separator or the end of the bracket that `at` is in."""
        right = self[at : at + reach]
        stop = right.unbracketed().search(rf"{separator}|\)")
        return right[: stop.start()] if stop else right

    def bracket(self, at: int) -> Range | None:
        """Where the text of the innermost bracket around `at` begins and ends."""
        start = at - len(self.before(at).text)
        is_inside = start and self.text[start - 1] == "("
        return (start, at + len(self.after(at).text)) if is_inside else None
