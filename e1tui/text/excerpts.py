"""A piece of plain text in which searches skip some stretches, such as quotations or brackets."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import itemgetter

from e1tui.text.strings import without

Range = tuple[int, int]

# Separators for `split`, `before` and `after`, each finer than the last. They are for narrow text.
PLUS = r"(?<=[\s)\]])\+(?![0-9])|\+(?=\s)"  # of an `A + B` chain, not of `+29%` or `CPU+GPU`
STATEMENT = r"[;。]| - |(?<=[a-z)\]])\. "  # plain text runs a list into one line, with ` - `
CLAUSE = rf"{STATEMENT}|{PLUS}|、"
PHRASE = rf"{CLAUSE}|·|,(?![0-9]{{3}})"

_REACH = 400  # a walk from a position goes no further, so a line of any length costs linear time
_START, _STOP = itemgetter(0), itemgetter(1)


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A text that is sliced like a string. Its brackets must be narrow."""

    text: str
    skipped: tuple[Range, ...] = ()  # positions in `text`, in order and apart from each other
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
        inside = tuple(
            (max(left, start) - start, min(right, stop) - start)
            for left, right in self.skipped[first:last]
        )
        return Excerpt(self.text[start:stop], inside, self.start + start)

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
        if "(" not in self.text:
            return self
        opened, pairs = [], []
        for bracket in self.find("[()]"):
            if bracket[0] == "(":
                opened.append(bracket.start())
            elif opened:
                pairs.append((opened.pop(), bracket.end()))
        return self.without(pairs) if pairs else self

    def skips(self, start: int, stop: int = 0) -> bool:
        """Whether the character at `start`, or any other up to `stop`, is skipped."""
        index = bisect_right(self.skipped, start, key=_STOP)
        return index < len(self.skipped) and self.skipped[index][0] < max(stop, start + 1)

    def kept(self, gap: str = " ") -> str:
        """The text, with `gap` for each skipped stretch."""
        return without(self.text, self.skipped, gap)

    def find(self, pattern: str | re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The matches that touch nothing skipped."""
        compiled = re.compile(pattern) if isinstance(pattern, str) else pattern
        matches = compiled.finditer(self.text)
        if not self.skipped:
            return matches
        return (match for match in matches if not self.skips(*match.span()))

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
        for match in self.unbracketed().find(separator):
            pieces.append(self[done : match.start()].strip())
            done = match.end()
        return [piece for piece in (*pieces, self[done:].strip()) if piece.text]

    def before(self, position: int, separator: str = "(?!)") -> Excerpt:
        """What stands before a position, back to a separator or to the bracket that it is in."""
        left = self[max(0, position - _REACH) : position]
        stops = list(left.unbracketed().find(rf"{separator}|[()]"))
        return left[stops[-1].end() :] if stops else left

    def after(self, position: int, separator: str = "(?!)", reach: int = _REACH) -> Excerpt:
        """What stands from a position on, up to a separator or the end of its bracket."""
        right = self[position : position + reach]
        stop = right.unbracketed().search(rf"{separator}|\)")
        return right[: stop.start()] if stop else right

    def bracket(self, position: int) -> Range | None:
        """Where the text of the innermost bracket around a position begins and ends."""
        start = position - len(self.before(position).text)
        is_inside = start and self.text[start - 1] == "("
        return (start, position + len(self.after(position).text)) if is_inside else None
