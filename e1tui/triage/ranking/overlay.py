"""Lays the candidates that were decided on over those that the notes give now.

Notes are edited, renamed and deleted, and the curator bundles and splits. So a decided candidate
keeps its key and takes over the sources of the rows that match it now. If none does, its snapshot
is shown as it was stored.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.store.stored_names import any_cut_short
from e1tui.text import ids
from e1tui.text.names import is_distinctive
from e1tui.text.strings import name_key
from e1tui.triage.candidates.merge import best_first, with_unique_keys
from e1tui.triage.ranking.row import Rank, Row, presences_of
from e1tui.triage.ranking.same_item import ItemFinder


def overlay(rows: Sequence[Row], subjects: Sequence[Candidate], doc: LivingDoc) -> list[Row]:
    """`rows` in order, each decided candidate (`subjects`) at its first match, else at the top."""
    if not subjects:
        return list(rows)
    finder = _DecidedIndex(subjects)
    owners = [finder.matches(row.candidate) for row in rows]
    matched = {subject.key for matches in owners for subject in matches}
    if orphans := [subject for subject in subjects if subject.key not in matched]:
        _adopt(orphans, rows, owners)
    # For each decided candidate, the rows that it matches, each with the sources that it takes.
    taken: dict[str, list[tuple[Row, list[Source]]]] = {subject.key: [] for subject in subjects}
    for row, matches in zip(rows, owners, strict=True):
        for subject in matches:
            sources = [s for s in row.candidate.sources if subject.key in _owners(s, matches)]
            taken[subject.key].append((row, sources))
    decided = {subject.key: _decided_row(subject, taken[subject.key], doc) for subject in subjects}

    laid = {key: row for key, row in decided.items() if not taken[key]}
    for row, matches in zip(rows, owners, strict=True):
        for subject in matches:
            laid.setdefault(subject.key, decided[subject.key])
        if rest := _rest(row, matches, doc):
            if rest.key in decided or rest.key in laid:
                [renamed] = with_unique_keys([rest.candidate], [*decided, *(r.key for r in rows)])
                rest = replace(rest, candidate=renamed)
            laid[rest.key] = rest
    return list(laid.values())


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
        found = {
            subject.key: subject for own in live.ids for subject, _ in self._named.get(own, ())
        }
        if len(live.works) > 1:
            return list(found.values())
        [work] = live.works
        for url in work.urls:
            for subject, old in self._named.get(ids.same_page(url), ()):
                if not _ids_conflict(work, old):
                    found[subject.key] = subject
        for title in work.titles:
            # Of two papers with arXiv ids, only the ids can say that they are one.
            papers = () if work.arxiv else self._titled.get((name_key(title), True), ())
            for subject, old in (*self._titled.get((name_key(title), False), ()), *papers):
                if _may_be_one(old, work) and _title_identifies(title, subject, live):
                    found[subject.key] = subject
        return list(found.values())


def _adopt(orphans: list[Candidate], rows: Sequence[Row], owners: list[list[Candidate]]) -> None:
    """Give each decided candidate that matches no row the free row that has its item now."""
    free = {row.key: matches for row, matches in zip(rows, owners, strict=True) if not matches}
    finder = ItemFinder(row.candidate for row in rows if row.key in free)
    for orphan in orphans:
        for key, _ in filter(None, map(finder.find, orphan.sources)):
            if not free[key]:
                free[key].append(orphan)
                break


def _ids_conflict(one: Work, other: Work) -> bool:
    """Whether they have different ids of one kind."""
    kinds = {ids.kind(identifier): identifier for identifier in one.ids}
    return any(kinds.get(ids.kind(own), own) != own for own in other.ids)


def _is_cut_short(old: Work, live: Work) -> bool:
    return any_cut_short(old.ids or old.urls, live.ids or live.urls)


def _may_be_one(old: Work, live: Work) -> bool:
    """False for two works of one title whose ids or links differ, unless one was cut short."""
    has_other_link = live.urls and old.urls and not (live.ids or old.ids)
    return not (has_other_link or _ids_conflict(live, old)) or _is_cut_short(old, live)


def _title_identifies(title: str, subject: Candidate, live: Candidate) -> bool:
    """A short title does so only within one author's notes of a day, or if it was added by hand."""
    stored = {source.fingerprint for source in subject.sources}
    shares_source = any(source.fingerprint in stored for source in live.sources)
    return is_distinctive(title) or shares_source or not stored


def _owners(source: Source, matches: list[Candidate]) -> list[str]:
    """Of the parts that a candidate was split into, the keys of those that a source belongs to."""
    if len(matches) == 1:
        return [matches[0].key]
    own = {*source.item.ids, *source.item.urls, name_key(source.item.title)}
    return (
        [part.key for part in matches if any(_is_same(source, old) for old in part.sources)]
        or [part.key for part in matches if own & part.aliases][:1]
        or [matches[0].key]
    )


def _is_same(source: Source, old: Source) -> bool:
    is_in_place = source.path == old.path and source.item.urls == old.item.urls
    return is_in_place and source.fingerprint == old.fingerprint


def _decided_row(subject: Candidate, taken: list[tuple[Row, list[Source]]], doc: LivingDoc) -> Row:
    """The row of a decided candidate, given the rows that it matches and its sources in each."""
    live = list({(s.path, s.item.line, s.item.ids): s for _, own in taken for s in own}.values())
    paths = {source.path for source in live}
    lost = [source for source in subject.sources if source.path not in paths]
    fingerprints = {source.fingerprint for source in live} if lost else set()
    sources = best_first(
        [*live, *(source for source in lost if source.fingerprint not in fingerprints)]
    )
    now = [work for row, _ in taken for work in row.candidate.works]
    # A part that was split off must not take back the id of what it was wrongly merged with.
    has_all_sources = all(len(own) == len(row.candidate.sources) for row, own in taken)
    whole = len(subject.works) == 1 and has_all_sources
    by_id = {own: work for work in reversed(now) for own in work.ids}
    works = tuple(_refreshed(work, by_id, now if whole else [], doc) for work in subject.works)
    candidate = replace(subject, works=works, sources=sources)
    if not taken:
        return Row(candidate, presences_of(candidate, doc), Rank(0.0, False, ()))
    best = max((row for row, _ in taken), key=lambda row: row.rank.score)
    hints = {hint.key: hint for row, _ in taken for hint in row.hints}
    same = works == best.candidate.works
    return replace(
        best,
        candidate=candidate,
        presences=best.presences if same else presences_of(candidate, doc),
        fold=best.fold if all(row.fold for row, _ in taken) else None,
        hints=tuple(hints.values()),
    )


def _refreshed(work: Work, by_id: dict[str, Work], now: list[Work], doc: LivingDoc) -> Work:
    """A work keeps its title, but gains a card, an id or the rest of a link that has turned up."""
    for live in filter(None, map(by_id.get, work.ids)):
        return replace(work, card=live.card or work.card)
    if not now:
        return work
    live = now[0]
    card = live.card or work.card
    is_cut = _is_cut_short(work, live) and set(work.identifiers).isdisjoint(live.identifiers)
    # An entry that a patch has made with the short id must not be added again with the whole one.
    if is_cut and not doc.presence(work.ids, (), work.urls).hits:
        return replace(work, ids=live.ids, links=live.links, card=card)
    return work if work.ids else replace(work, ids=live.ids, card=card)


def _rest(row: Row, matches: list[Candidate], doc: LivingDoc) -> Row | None:
    """What is left of a row once the decided candidates that match it have taken their works."""
    if not matches:
        return row
    covered = {identifier for subject in matches for identifier in subject.ids}
    works = tuple(work for work in row.candidate.works if not covered & set(work.ids))
    if len(row.candidate.works) == 1 or not works:
        return None
    title = " + ".join(dict.fromkeys(work.title for work in works))
    rest = replace(row.candidate, key=works[0].ids[0], title=title, works=works)
    return replace(row, candidate=rest, presences=presences_of(rest, doc))
