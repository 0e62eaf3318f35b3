"""What earlier evenings mean for tonight's queue."""

from __future__ import annotations

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace

from e1tui.kb.candidates import Candidate, Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section
from e1tui.store.database import PastVerdict, Store
from e1tui.store.events import Decision, Exported, Opened
from e1tui.store.state import EveningState
from e1tui.store.stored_names import differ_by_omission
from e1tui.text.names import is_distinctive
from e1tui.text.strings import name_key
from e1tui.triage.flags import numbers_of
from e1tui.triage.increments.increment import Increment
from e1tui.triage.ranking.overlay import overlay
from e1tui.triage.ranking.row import Memory, Rank, Row, presences_of
from e1tui.triage.ranking.same_item import ItemFinder

_CARD_DAYS = 3  # a card is a candidate on this many evenings
_Past = Mapping[str, list[PastVerdict]]


def remember(
    rows: Sequence[Row], store: Store, date: dt.date, since: dt.date, doc: LivingDoc
) -> list[Row]:
    """Put unfinished increments first; fold away what was dealt with and has no new source."""
    owed = {old.key: (day, old) for day, old in unfinished(store, date, doc)}
    laid = overlay(rows, [old.candidate for _, old in owed.values()], doc)
    past = _past(store, [row.candidate for row in laid], date)
    earlier = _by_item(laid, store, since, date)
    opened = sorted(store.latest("opened", date).items())[-_CARD_DAYS:]
    known = {mark for _, seq in opened for mark in store.event(seq, Opened).offered}
    first, others = [], []
    for row in laid:
        if row.key in owed:
            day, old = owed[row.key]
            memory = Memory("unfinished", day, old.verdict or "accept", shape=old.shape)
            first.append(replace(row, fold=None, memory=memory))
        else:
            verdicts = _verdicts(row.candidate, past) if past else []
            for title, verdict in earlier.get(row.key, ()):
                # A flag may be tied to it only by its earlier title.
                row = replace(row, candidate=row.candidate.also_called(title))
                verdicts += [verdict] if verdict else []
            others.append(_with_memory(row, verdicts) if verdicts else _left_over(row, known))
    return first + others


def offered(rows: Sequence[Row]) -> tuple[str, ...]:
    """What an evening stores, so that the next one knows which of its rows were there already."""
    asked = (row for row in rows if row.fold in (None, "undecided"))
    return tuple({source.fingerprint: 0 for row in asked for source in row.candidate.sources})


def _left_over(row: Row, known: set[str]) -> Row:
    """Folded if an earlier evening offered it, unless an author has reported it anew since."""
    if row.fold or not known:
        return row
    sources = row.candidate.sources
    reports = [source for source in sources if source.is_evidence] or sources
    is_old = all(source.fingerprint in known for source in reports)
    return replace(row, fold="undecided") if is_old else row


def _by_item(
    rows: Sequence[Row], store: Store, since: dt.date, date: dt.date
) -> dict[str, list[tuple[str, PastVerdict | None]]]:
    """For each row, the title and the verdict that earlier evenings had for its very items.

    This finds them even if an item's title, id or link has changed, or is read differently now.
    """
    days = [day for day in store.latest("opened", date) if day >= since]
    finder = ItemFinder(row.candidate for row in rows if days)
    found: dict[str, list[tuple[str, PastVerdict | None]]] = {}
    for day in days:
        for decision in EveningState.of(store.log(day), day).decisions.values():
            for old in decision.candidate.sources:
                if match := finder.find(old):
                    key, live = match
                    seen = frozenset([live.fingerprint])
                    verdict = decision.verdict and PastVerdict(
                        day, decision.key, decision.verdict, frozenset(), seen
                    )
                    # A candidate keeps the title that it was first decided under.
                    kept = decision.candidate.works[0].title
                    title = kept if differ_by_omission(kept, live.item.title) else old.item.title
                    found.setdefault(key, []).append((title, verdict))
    return found


def unfinished(store: Store, date: dt.date, doc: LivingDoc) -> list[tuple[dt.date, Decision]]:
    """The increments of earlier evenings that the doc lacks, unless decided again since."""
    if doc.error:
        return []
    standing = store.standing(date, lambda paper: doc.presence([paper]).status == "anchored")
    receipts = store.receipts(doc.digest) if standing else frozenset()
    owed = [(day, old) for day, old in standing if not _has_reached(old, doc, receipts)]
    past = _past(store, [old.candidate for _, old in owed], date)
    return [
        (day, old)
        for day, old in owed
        if all(verdict.date <= day for verdict in _verdicts(old.candidate, past))
    ]


def unapplied_patches(
    store: Store, state: EveningState, doc: LivingDoc
) -> list[tuple[dt.date, str]]:
    """The exported patches, tonight's too, with an entry or a ledger item that the doc lacks."""
    owed = unfinished(store, state.date, doc)
    exports = store.latest("exported", state.date)
    filing = [flag for flag in state.flags.values() if flag.ledger and not flag.closed]
    unfiled = {flag.id for flag in filing} - numbers_of(filing, state.wordings, doc.ledger).keys()
    # Each patch files all the flags that are open, so the latest stands for the others.
    days = {day for day, _ in owed}.union(sorted(exports)[-1:] if unfiled else ())
    found = {day: store.event(exports[day], Exported) for day in sorted(days & exports.keys())}
    decided = (decision for decision in state.decisions.values() if decision.verdict)
    again = {alias for decision in decided for alias in decision.candidate.aliases}
    owed = [(day, old) for day, old in owed if not old.candidate.aliases & again]
    if state.exported:
        found[state.date] = state.exported
        tonight = (state.decisions[key] for key in state.increments)
        receipts = store.receipts(doc.digest)
        owed += [(state.date, new) for new in tonight if not _has_reached(new, doc, receipts)]
    lacking = {(day, old.key) for day, old in owed}
    return [
        (day, export.patch)
        for day, export in found.items()
        if export.patch
        and (
            any((day, key) in lacking for key in export.keys)
            or unfiled & export.ledger.keys()
            or (day == state.date and export.doc_digest == doc.digest)
        )
    ]


def _has_reached(decision: Decision, doc: LivingDoc, receipts: frozenset[str]) -> bool:
    """Whether the doc has the increment with the status that was decided, or a later word on it."""
    section = doc.find(decision.shape.section.key) if decision.shape.section else None
    candidate = decision.candidate.also_called(decision.shape.title or decision.candidate.title)
    row = Row(candidate, presences_of(candidate, doc), Rank(0.0, False, ()))
    statuses = decision.subject.statuses
    increment = Increment(
        row, decision.verdict, decision.shape, statuses, section, (), (), doc, decision, receipts
    )
    for member in increment.members:
        # The status can fall short although the entry was written: some sections give only
        # mentions, and some titles are too plain to match. So look in the section itself.
        is_short = member.rewording or member.row.status == "provisional" or member.own.is_namesake
        is_listed = section and not is_short and _lists(section, member.candidate.works[0])
        if not (member.is_in_doc or is_listed):
            return False
    return True


def _lists(section: Section, work: Work) -> bool:
    return any(
        not work.aliases.isdisjoint(
            (*entry.ids, *entry.urls) if work.identifiers else [name_key(entry.title)]
        )
        for entry in section.entries
        if entry.status == entry.passage.status
    )


def _past(store: Store, candidates: Sequence[Candidate], date: dt.date) -> _Past:
    """The earlier evenings' verdicts under any name of these candidates."""
    return store.past({name for each in candidates for name in _names(each)}, date)


def _names(candidate: Candidate) -> list[str]:
    """Its ids and links, and those of its titles that are long enough to identify it."""
    linked = candidate.identifiers
    titles = (title for work in candidate.works for title in work.titles)
    return [*linked, *(name_key(title) for title in titles if not linked or is_distinctive(title))]


def _verdicts(candidate: Candidate, past: _Past) -> list[PastVerdict]:
    own = {work.arxiv for work in candidate.works if work.arxiv}
    found = {verdict for name in _names(candidate) for verdict in past.get(name, ())}
    return [verdict for verdict in found if not (own and verdict.arxiv) or own & verdict.arxiv]


def _with_memory(row: Row, verdicts: list[PastVerdict]) -> Row:
    """The row with its last verdict, and folded away unless it has a new source."""
    papers = {work.arxiv for work in row.candidate.works if work.arxiv}
    if len(papers) > 1 and papers.difference(*(verdict.arxiv for verdict in verdicts)):
        return row
    last = max(verdicts, key=lambda verdict: (verdict.date, verdict.key))
    seen = frozenset().union(*(verdict.seen for verdict in verdicts))
    fresh = (
        source.author
        for source in row.candidate.sources
        if source.is_evidence and source.fingerprint not in seen
    )
    if authors := tuple(dict.fromkeys(fresh)):
        return replace(row, memory=Memory("new-source", last.date, last.verdict, authors))
    stays = row.fold == "dropped" or (row.fold == "anchored" and last.verdict != "skip")
    fold = row.fold if stays else "seen"
    return replace(row, fold=fold, memory=Memory("seen", last.date, last.verdict))
