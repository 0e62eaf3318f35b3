"""Lays the candidates that were decided on over those that the notes give now.

Notes are edited, renamed and deleted, and the curator bundles and splits. So a decided candidate
keeps its key and takes over the sources of the rows that match it now. If none does, its snapshot
is shown as it was stored.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.notes.model import Item
from e1tui.text import ids
from e1tui.text.names import is_distinctive, short_name
from e1tui.text.strings import name_key
from e1tui.triage.candidates.merge import best_first, joined_titles, owns_several, with_unique_keys
from e1tui.triage.hints.hint import Hint
from e1tui.triage.ranking.row import Row, presences_of


def overlay(rows: Sequence[Row], subjects: Sequence[Candidate], doc: LivingDoc) -> list[Row]:
    """`rows` in order, each decided candidate (`subjects`) at its first match, else at the top."""
    if not subjects:
        return list(rows)
    matches = _matches(rows, subjects)
    matched_rows: dict[str, list[Row]] = defaultdict(list)
    sources: dict[str, list[Source]] = defaultdict(list)
    for row in rows:
        for subject in matches[row.key]:
            matched_rows[subject.key].append(row)
            sources[subject.key] += _sources_taken(subject, row, matches[row.key])
    decided, laid = {}, {}
    for subject in subjects:
        key = subject.key
        decided[key] = _decided_row(subject, matched_rows[key], sources[key], doc)
        if not matched_rows[key]:
            laid[key] = decided[key]
    for row in rows:
        for subject in matches[row.key]:
            laid.setdefault(subject.key, decided[subject.key])
        if rest := _rest(row, matches[row.key], doc):
            if rest.key in decided or rest.key in laid:
                [renamed] = with_unique_keys([rest.candidate], [*decided, *matches])
                rest = replace(rest, candidate=renamed)
            laid[rest.key] = rest
    return list(laid.values())


def _matches(rows: Sequence[Row], subjects: Sequence[Candidate]) -> dict[str, list[Candidate]]:
    """For each row's key, the decided candidates that it matches."""
    index = _DecidedIndex(subjects)
    matches = {row.key: index.matches(row.candidate) for row in rows}
    matched = {subject.key for subject in chain(*matches.values())}
    if orphans := [subject for subject in subjects if subject.key not in matched]:
        # Each of these gets the free row that has its item now.
        finder = ItemFinder(row.candidate for row in rows if not matches[row.key])
        for orphan in orphans:
            for key, _ in filter(None, map(finder.find, orphan.sources)):
                if not matches[key]:
                    matches[key].append(orphan)
                    break
    return matches


class _DecidedIndex:
    """Finds the decided candidates that a row matches: by id, by link or by title."""

    def __init__(self, subjects: Sequence[Candidate]) -> None:
        self._named: dict[str, list[tuple[Candidate, Work]]] = defaultdict(list)
        self._titled: dict[tuple[str, bool], list[tuple[Candidate, Work]]] = defaultdict(list)
        for subject in subjects:
            for work in subject.works:
                for name in (*work.ids, *map(ids.same_page, work.urls)):
                    self._named[name].append((subject, work))
                for title in work.titles:
                    self._titled[name_key(title), bool(work.arxiv)].append((subject, work))

    def matches(self, live: Candidate) -> list[Candidate]:
        matches = {}
        for identifier in live.ids:
            for subject, _ in self._named.get(identifier, ()):
                matches[subject.key] = subject
        if len(live.works) > 1:
            return list(matches.values())
        [work] = live.works
        for url in work.urls:
            for subject, old in self._named.get(ids.same_page(url), ()):
                if not _ids_conflict(work, old):
                    matches[subject.key] = subject
        for title in work.titles:
            # Of two papers with arXiv ids, only the ids can say that they are one.
            papers = () if work.arxiv else self._titled.get((name_key(title), True), ())
            for subject, old in (*self._titled.get((name_key(title), False), ()), *papers):
                if _may_be_one(old, work) and _title_identifies(title, subject, live):
                    matches[subject.key] = subject
        return list(matches.values())


class ItemFinder:
    """Finds a stored item again after its note was edited or renamed."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self._traced: dict[object, list[tuple[str, Source]]] = {}
        for candidate in candidates:
            for source in candidate.sources:
                for trace in _traces(source):
                    self._traced.setdefault(trace, []).append((candidate.key, source))

    def find(self, old: Source) -> tuple[str, Source] | None:
        """The key of the candidate that has the stored item now, and the item as it is now."""
        for trace in _traces(old):
            for key, live in self._traced.get(trace, ()):
                if _is_same(old.item, live.item):
                    return key, live
        return None


def _traces(source: Source) -> tuple[object, ...]:
    if owns_several(source.item):
        return ()  # it is a source of several candidates, and its ids tell them apart
    return (source.path, source.item.line), (source.path, _name(source.item)), source.fingerprint


def _name(item: Item) -> str:
    return name_key(short_name(item.title))


def _is_same(old: Item, live: Item) -> bool:
    """Their ids or links do not differ, and their short names or their key points agree."""
    old_pages, pages = (set(map(ids.same_page, (*item.ids, *item.urls))) for item in (old, live))
    if old_pages and pages and old_pages.isdisjoint(pages):
        return False
    if _name(old) == _name(live):
        return True
    text = " ".join((*live.points, *(quote.text for quote in live.quotes)))
    return bool(old.points) and all(point in text for point in old.points)


def _ids_conflict(work: Work, other: Work) -> bool:
    """Whether they have different ids of one kind."""
    kinds = {ids.kind(identifier): identifier for identifier in work.ids}
    return any(kinds.get(ids.kind(key), key) != key for key in other.ids)


def _may_be_one(old: Work, live: Work) -> bool:
    """False for two works of one title whose ids or links differ."""
    has_other_link = live.urls and old.urls and not (live.ids or old.ids)
    return not (has_other_link or _ids_conflict(live, old))


def _title_identifies(title: str, subject: Candidate, live: Candidate) -> bool:
    """A short title does so only within one author's notes of a day, or if it was added by hand."""
    if is_distinctive(title) or not subject.sources:
        return True
    return not fingerprints(subject.sources).isdisjoint(fingerprints(live.sources))


def fingerprints(sources: Iterable[Source]) -> set[str]:
    return {source.fingerprint for source in sources}


def _sources_taken(subject: Candidate, row: Row, parts: list[Candidate]) -> list[Source]:
    """Those of a row's sources that belong to one of the parts that it was split into."""
    if len(parts) == 1:
        return list(row.candidate.sources)
    taken = []
    for source in row.candidate.sources:
        names = {*source.item.ids, *source.item.urls, name_key(source.item.title)}
        # A source that no part had goes to the first part that has its name, or else the first.
        heir = next((part for part in parts if names & part.aliases), parts[0])
        owners = [part.key for part in parts if _had(part, source)] or [heir.key]
        if subject.key in owners:
            taken.append(source)
    return taken


def _had(part: Candidate, source: Source) -> bool:
    for old in part.sources:
        is_in_place = source.path == old.path and source.item.urls == old.item.urls
        if is_in_place and source.fingerprint == old.fingerprint:
            return True
    return False


def _decided_row(subject: Candidate, rows: list[Row], taken: list[Source], doc: LivingDoc) -> Row:
    """The row of a decided candidate, given the rows that it matches and its sources among them."""
    if not rows:
        return Row.unranked(replace(subject, sources=best_first(subject.sources)), doc)
    live = {(source.path, source.item.line, source.item.ids): source for source in taken}
    sources, paths = list(live.values()), {path for path, *_ in live}
    for old in subject.sources:
        if old.path not in paths and old.fingerprint not in fingerprints(live.values()):
            sources.append(old)  # its note is gone
    by_id: dict[str, Work] = {}
    hints: dict[str, Hint] = {}
    for row in rows:
        hints |= {hint.key: hint for hint in row.hints}
        for work in row.candidate.works:
            for identifier in work.ids:
                by_id.setdefault(identifier, work)
    # A part that was split off must not take back the id of what it was wrongly merged with.
    has_all_sources = len(taken) == sum(len(row.candidate.sources) for row in rows)
    same_work = rows[0].candidate.works[0] if len(subject.works) == 1 and has_all_sources else None
    works = tuple(_refreshed(work, by_id, same_work) for work in subject.works)
    if same_work and _has_outdated_id(subject, same_work, doc):
        works = (replace(works[0], ids=same_work.ids, links=same_work.links),)
    candidate = replace(subject, works=works, sources=best_first(sources))
    best = max(rows, key=lambda row: row.rank.score)
    return replace(
        best,
        candidate=candidate,
        presences=best.presences if works == best.candidate.works else presences_of(candidate, doc),
        fold=best.fold if all(row.fold for row in rows) else None,
        hints=tuple(hints.values()),
    )


def _refreshed(work: Work, by_id: dict[str, Work], live: Work | None) -> Work:
    """A work keeps its title, but gains a card or an id that has turned up."""
    for identifier in work.ids:
        if identifier in by_id:
            return replace(work, card=by_id[identifier].card or work.card)
    if live is None:
        return work
    card = live.card or work.card
    return work if work.ids else replace(work, ids=live.ids, card=card)


def _has_outdated_id(subject: Candidate, live: Work, doc: LivingDoc) -> bool:
    """Whether its own sources give it the live work's id or link, and no longer its stored one.

    If the doc has an entry under the stored one, that stays, or the entry would be added again.
    """
    stated = {name for source in subject.sources for name in (*source.item.ids, *source.item.urls)}
    is_outdated = stated.isdisjoint(subject.identifiers) and not stated.isdisjoint(live.identifiers)
    return is_outdated and not doc.presence(subject.ids, (), subject.urls).hits


def _rest(row: Row, matches: list[Candidate], doc: LivingDoc) -> Row | None:
    """What is left of a row once the decided candidates that match it have taken their works."""
    if not matches:
        return row
    covered = set(chain(*(subject.ids for subject in matches)))
    works = tuple(work for work in row.candidate.works if not covered & set(work.ids))
    if len(row.candidate.works) == 1 or not works:
        return None
    rest = replace(row.candidate, key=works[0].ids[0], title=joined_titles(works), works=works)
    return replace(row, candidate=rest, presences=presences_of(rest, doc))
