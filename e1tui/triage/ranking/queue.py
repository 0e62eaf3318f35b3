"""Tonight's queue, in an order that holds still while the curator works."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.store.events import Decision, Flag
from e1tui.store.state import EveningState
from e1tui.text import ids
from e1tui.text.strings import name_key
from e1tui.triage.candidates import online
from e1tui.triage.flags import with_flag_hints
from e1tui.triage.other_topics import OtherTopics
from e1tui.triage.ranking.overlay import overlay
from e1tui.triage.ranking.preferences import in_learnt_order, muted_by
from e1tui.triage.ranking.row import FOLDS, Row
from e1tui.triage.scan import Scan


class CandidateQueue:
    """The rows of the latest scan, with the candidates that were decided on laid over them."""

    def __init__(self, scan: Scan, state: EveningState, others: OtherTopics) -> None:
        """The order learns from what `state` holds now, and from no later verdict."""
        self.scan, self._others = scan, others
        self._at_opening = dict(state.decisions)
        self._learnt: tuple[Scan, Sequence[Row]] | None = None
        self._placed: dict[str, Row] = {}  # the rows as they would stand if nothing were muted
        self._muted: dict[str, str | None] = {}  # what hides each row, settled as it arrives
        self.by_key: dict[str, Row] = {}
        self.rows: tuple[Row, ...] = ()  # a new tuple whenever the rows change
        self.unfolded: frozenset[str] = frozenset()  # keys

    def arrange(self, state: EveningState, carried: Sequence[Flag] = ()) -> None:
        """Make the rows anew, after the scan or the decided candidates have changed.

        `carried` are the open flags of earlier evenings.
        """
        if not self._learnt or self._learnt[0] is not self.scan:
            rows = in_learnt_order(self.scan.rows, self.scan.experience, self._at_opening)
            self._learnt = self.scan, self._by_urgency(rows)
        decisions, papers, doc = state.decisions, self.scan.papers, self.scan.doc
        decided = [online.with_title(decision.candidate, papers) for decision in decisions.values()]
        laid = list(map(_news_first, overlay(self._learnt[1], decided, doc)))
        if papers:
            laid = [online.with_hints(row, papers, doc.language) for row in laid]
        placed = _in_order(with_flag_hints(laid, carried, doc), decisions, self._placed)
        self._placed = {row.key: row for row in placed}
        self.rows = tuple(sorted((self._with_mute(row, state) for row in placed), key=_fold_number))
        self.by_key = {row.key: row for row in self.rows}
        self.unfolded = frozenset(row.key for row in self.rows if not row.fold)

    def _by_urgency(self, rows: Sequence[Row]) -> list[Row]:
        """Corrections first. A row that another topic has falls by half its place, and two more."""
        places = {}
        for place, row in enumerate(rows):
            is_taken = not row.is_unfinished and self._others.having(row.candidate)
            places[row.key] = not row.corrects, 1.5 * place + 2.1 if is_taken else place
        return sorted(rows, key=lambda row: places[row.key])

    def _with_mute(self, row: Row, state: EveningState) -> Row:
        if row.key not in self._muted:
            decision = state.decisions.get(row.key)
            is_wanted = (decision and decision.verdict != "skip") or row.is_unfinished
            may_hide = state.muted and not is_wanted and row.fold not in ("seen", "dropped")
            self._muted[row.key] = muted_by(row.candidate, state.muted) if may_hide else None
        if name := self._muted[row.key]:
            rank = replace(row.rank, reasons=(tr("muted: {name}", name=name), *row.rank.reasons))
            return replace(row, fold="muted", rank=rank)
        return row

    def mute_anew(self, keep: str | None = None) -> None:
        """Let the next `arrange` follow a change of the mutes, but leave one row where it is."""
        self._muted = {key: name for key, name in self._muted.items() if key == keep}

    def hidden_by(self, name: str) -> int:
        return sum(self._muted.get(row.key) == name for row in self.rows)

    def release(self, key: str) -> None:
        """Let the next `arrange` give a row a new place and fold, as if it had just arrived."""
        self._placed.pop(key, None)
        self._muted.pop(key, None)

    def find(self, key: str, decisions: Mapping[str, Decision]) -> Row:
        """The row with that key, that id or link in any spelling, or that title or name."""
        if key in self.by_key:
            return self.by_key[key]
        identifier, name = ids.parse(key), name_key(key)
        rows = [
            row
            for row in self.rows
            if identifier in row.candidate.identifiers
            or key in row.candidate.links
            or (row.key in decisions and _has_member(decisions[row.key], key))
        ]
        if not rows and name and not identifier:
            rows = [row for row in self.rows if name in _names(row)]
        if len(rows) > 1:
            message = later("{key!r} fits {count} candidates; give one of their keys: {keys}")
            keys = ", ".join(row.key for row in rows[:8])
            raise Failure(tr(message, key=key, count=len(rows), keys=keys))
        if not rows:
            advice = tr("`e1tui candidates --all` lists the keys, and `e1tui add` adds one")
            if near := set(ids.neighbours(identifier or "")) & self.by_key.keys():
                advice = tr("Did you mean {key}? {advice}", key=min(near), advice=advice)
            raise Failure(tr("no candidate {key!r} tonight. {advice}", key=key, advice=advice))
        return rows[0]


def _in_order(
    laid: Sequence[Row], decisions: Mapping[str, Decision], before: Mapping[str, Row]
) -> tuple[Row, ...]:
    """The unfolded rows, then each fold's. Those that were there `before` keep place and fold."""
    places = {key: place for place, key in enumerate(before)}
    # The parts of a split take the place of the row that had their sources.
    untouched = {row.key for row in laid} - decisions.keys()
    source_places = {}
    for key, row in before.items():
        if key not in untouched:
            for source in row.candidate.sources:
                source_places[source.path, source.item.line] = places[key]
    rows = []
    for row in laid:
        decision = decisions.get(row.key)
        if old := before.get(row.key):
            regrouped = len(old.candidate.works) != len(row.candidate.works)
            fold = None if decision and regrouped else old.fold
        else:
            fold = None if decision and decision.verdict != "skip" else row.fold
            for source in row.candidate.sources:
                if (source.path, source.item.line) in source_places:
                    places.setdefault(row.key, source_places[source.path, source.item.line])
            places.setdefault(row.key, len(before))
        rows.append(row if fold == row.fold else replace(row, fold=fold))
    rows.sort(key=lambda row: (_fold_number(row), places[row.key]))
    return tuple(rows)


def _fold_number(row: Row) -> int:
    return FOLDS.index(row.fold) if row.fold else -1


def _news_first(row: Row) -> Row:
    """A returning row leads with the sources that came since its last verdict."""
    memory, candidate = row.memory, row.candidate
    if not (memory and memory.fresh):
        return row
    sources = sorted(candidate.sources, key=lambda source: not memory.is_new(source))
    return replace(row, candidate=replace(candidate, sources=tuple(sources)))


def _has_member(decision: Decision, key: str) -> bool:
    return any(member.key == key or _has_member(member, key) for member in decision.members)


def _names(row: Row) -> set[str]:
    return set(map(name_key, (*row.candidate.titles, *(work.name for work in row.candidate.works))))
