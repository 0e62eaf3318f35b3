"""The part of the queue that is shown, and the cursor in it."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain, groupby
from typing import NamedTuple

from e1tui.index.stamps import checksum
from e1tui.messages import later, tr
from e1tui.text import ids
from e1tui.text.strings import fold
from e1tui.triage.evening import Evening
from e1tui.triage.increments.increment import Increment
from e1tui.triage.ranking.row import Fold, Row

# The filter's `is:` words. It takes them in English, and in the interface's language.
STATES: dict[str, Callable[[Evening, Row], object]] = {
    later("undecided"): lambda evening, row: evening.verdict(row) is None,
    later("accepted"): lambda evening, row: evening.verdict(row) == "accept",
    later("adjacent"): lambda evening, row: evening.verdict(row) == "adjacent",
    later("mentioned"): lambda evening, row: evening.verdict(row) == "mention",
    later("skipped"): lambda evening, row: evening.verdict(row) == "skip",
    later("flagged"): lambda evening, row: evening.flags_of(row),
    later("hinted"): lambda evening, row: evening.hints_of(row),
    later("new"): lambda evening, row: row.status == "absent",
    later("provisional"): lambda evening, row: row.status == "provisional",
    later("anchored"): lambda evening, row: row.status == "anchored",
    later("off-topic"): lambda evening, row: row.fold == "off-topic",
    later("muted"): lambda evening, row: row.fold == "muted",
    later("dropped"): lambda evening, row: row.fold == "dropped",
}
_INCREMENTS_KEPT = 50


class FoldHeading(NamedTuple):
    fold: Fold
    size: int
    is_open: bool


class QueueListing:
    """The rows and fold headings that pass the filter, the cursor, and the marked keys."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self.query = ""
        self.entries: list[Row | FoldHeading] = []
        self.cursor = 0
        self.shifted = 0  # by how many rows new candidates have pushed the cursor down so far
        self.marked: list[str] = []
        self._open: set[Fold] = set()
        self._last: Row | FoldHeading | None = None
        self._rows: tuple[Row, ...] = ()
        self._matches: set[str] = set()
        self._texts: dict[str, str] = {}
        self._increments: dict[str, Increment] = {}  # of the rows seen last
        self.follow()
        self.to_undecided(skip=0)

    @property
    def here(self) -> Row | FoldHeading | None:
        return self.entries[self.cursor] if self.entries else None

    @property
    def shown(self) -> list[Row]:
        return [entry for entry in self.entries if isinstance(entry, Row)]

    @property
    def fingerprint(self) -> str:
        """The same for two listings only if the same keys would decide the same things in both."""
        rows = [(row.key, row.status, self._evening.verdict(row)) for row in self.shown]
        return checksum((rows, self.cursor))

    def increment(self, row: Row) -> Increment:
        """The same object while nothing about it changes, so that its points are chosen once."""
        now, before = self._evening.increment(row), self._increments.get(row.key)
        if before and before.row is row and before.doc is now.doc and before == now:
            return before
        if len(self._increments) > _INCREMENTS_KEPT:
            del self._increments[next(iter(self._increments))]
        self._increments[row.key] = now
        return now

    def follow(self) -> None:
        """List the evening's rows anew if they changed. The cursor stays on its candidate."""
        if self._evening.rows is self._rows:
            return
        known = {row.key for row in self._rows}
        self._rows, self._texts = self._evening.rows, {}
        keys = {row.key for row in self._rows}
        self.marked = [key for key in self.marked if key in keys]
        # A row that was listed stays so, even if its verdict no longer fits the filter.
        self._matches |= self._matching([row for row in self._rows if row.key not in known])
        before = self.cursor
        self._list()
        self.shifted += self.cursor - before

    def filter(self, query: str) -> None:
        if query != self.query:
            # Where nothing matches, the cursor's candidate is remembered for when something does.
            self.query, self._last = query, self.here or self._last
            self._matches = self._matching(list(self._rows))
            if isinstance(self._last, Row) and self._last.fold and not query.strip():
                self._open.add(self._last.fold)
            self._list(self._last)
            if query.strip():
                self.cursor = 0
                self.to_undecided(skip=0)

    def toggle(self, name: Fold) -> None:
        self._open ^= {name}
        self._list()

    def move(self, step: int) -> None:
        self.cursor = max(0, min(self.cursor + step, len(self.entries) - 1))

    def to_undecided(self, skip: int = 1) -> bool:
        """Go on to the next undecided candidate that is shown, round the end if need be."""
        start, count = min(self.cursor + skip, len(self.entries)), len(self.entries)
        for place in chain(range(start, count), range(start)):
            entry = self.entries[place]
            if isinstance(entry, Row) and self._evening.verdict(entry) is None:
                self.cursor = place
                return True
        return False

    def to_key(self, key: str) -> None:
        """Go to a candidate, opening its fold or dropping the filter if they hide it."""
        self.follow()
        if key not in self._matches:
            self.query = ""
        row = self._evening.row(key)
        if row.fold and not self.query.strip():
            self._open.add(row.fold)
        self._list(row)

    def _list(self, goal: Row | FoldHeading | None = None) -> None:
        here = goal or self.here
        is_filtered = bool(self.query.strip())
        rows = [row for row in self._rows if not is_filtered or row.key in self._matches]
        self.entries = []
        for name, grouped in groupby(rows, lambda row: row.fold):
            group = list(grouped)
            is_open = not name or is_filtered or name in self._open
            if name:
                self.entries.append(FoldHeading(name, len(group), is_open))
            if is_open:
                self.entries += group
        names = list(map(_name, self.entries))
        if here and _name(here) in names:
            self.cursor = names.index(_name(here))
        elif here and ("fold", here.fold) in names:
            self.cursor = names.index(("fold", here.fold))
        self.move(0)

    def _matching(self, rows: list[Row]) -> set[str]:
        for word in self.query.split():
            rows = list(filter(self._test(word), rows))
        return {row.key for row in rows}

    def _test(self, word: str) -> Callable[[Row], object]:
        """The test for one word of the filter."""
        folded = fold(word)
        if folded.startswith("-") and folded[1:]:
            test = self._test(word[1:])
            return lambda row: not test(row)
        if folded.startswith("is:"):
            start = folded[3:]
            names = [
                name for name in STATES if name.startswith(start) or tr(name).startswith(start)
            ]
            return lambda row: any(STATES[name](self._evening, row) for name in names)
        if folded.startswith("@"):
            return lambda row: any(
                fold(source.author).startswith(folded[1:]) for source in row.candidate.sources
            )
        identifier = ids.parse(word)
        return lambda row: folded in self._text(row) or identifier in row.candidate.ids

    def _text(self, row: Row) -> str:
        if row.key not in self._texts:
            candidate = row.candidate
            words = (*candidate.titles, *candidate.identifiers, *candidate.links)
            self._texts[row.key] = fold("\n".join(words))
        decision = self._evening.state.decisions.get(row.key)
        return f"{self._texts[row.key]}\n{fold(decision.shape.title or '') if decision else ''}"


def _name(entry: Row | FoldHeading) -> tuple[str, str | None]:
    """What identifies an entry when the list is made anew."""
    return ("row", entry.key) if isinstance(entry, Row) else ("fold", entry.fold)
