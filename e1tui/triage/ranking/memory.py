"""What earlier evenings mean for tonight's queue."""

from __future__ import annotations

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from e1tui.kb.candidates import Candidate, Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section
from e1tui.store.database import PastVerdict, Store
from e1tui.store.events import Decision, Exported, Opened
from e1tui.store.state import EveningState
from e1tui.text.names import is_distinctive
from e1tui.text.strings import name_key
from e1tui.triage.candidates.merge import arxiv_ids
from e1tui.triage.flags import numbers_of
from e1tui.triage.hints.corrections import CORRECTING, corrects
from e1tui.triage.hints.source_text import listed
from e1tui.triage.increments.increment import Increment
from e1tui.triage.increments.ledger import labels_named, open_items
from e1tui.triage.ranking.overlay import ItemFinder, fingerprints, overlay
from e1tui.triage.ranking.row import Memory, Row

_CARD_DAYS = 3  # a card is a candidate on this many evenings
_Past = Mapping[str, list[PastVerdict]]


def remember(
    rows: Sequence[Row], store: Store, date: dt.date, since: dt.date, doc: LivingDoc
) -> list[Row]:
    """Put unfinished increments first; fold away what was dealt with and has no new source."""
    owed = {old.key: (day, old) for day, old in unfinished(store, date, doc)}
    laid = overlay(rows, [old.candidate for _, old in owed.values()], doc)
    opened = sorted(store.latest("opened", date).items())
    candidates = [row.candidate for row in laid]
    past = _past(store, candidates, date)
    earlier = _by_item(candidates, store, [day for day, _ in opened if day >= since])
    offered_before: set[str] = set()
    for _, seq in opened[-_CARD_DAYS:]:
        offered_before.update(store.event(seq, Opened).offered)
    first, others = [], []
    for row in laid:
        if row.key in owed:
            day, old = owed[row.key]
            memory = Memory("unfinished", day, old.verdict or "accept", shape=old.shape)
            first.append(replace(row, fold=None, memory=memory))
            continue
        verdicts = _verdicts(row.candidate, past) if past else []
        for title, verdict in earlier.get(row.key, ()):
            # A flag may be tied to it only by its earlier title.
            row = replace(row, candidate=row.candidate.also_called(title))
            verdicts += [verdict] if verdict else []
        others.append(_with_memory(row, verdicts) if verdicts else _left_over(row, offered_before))
    return first + list(_with_news_of_the_doc(others, doc))


def _with_news_of_the_doc(rows: Sequence[Row], doc: LivingDoc) -> Iterator[Row]:
    """Unfold the rows that name an open ledger item, and mark those that correct the doc.

    The hints come too late to put those first.
    """
    open_labels = {item.label for item in open_items(doc)}
    announcing = listed(doc.words, *CORRECTING)
    for row in rows:
        is_old = row.memory and not row.memory.fresh
        may_unfold = row.fold in ("anchored", "off-topic") and not is_old
        if may_unfold and labels_named(row.candidate) & open_labels:
            row = replace(row, fold=None)
        may_correct = not row.fold and (
            row.status == "anchored" or announcing.search(row.candidate.title)
        )
        is_due = may_correct and any(corrects(row.candidate, row.presence, doc))
        yield replace(row, corrects=True) if is_due else row


def offered(rows: Sequence[Row]) -> tuple[str, ...]:
    """What an evening stores, so that the next one knows which of its rows were there already."""
    asked: set[str] = set()
    for row in rows:
        if row.fold in (None, "undecided"):
            asked |= fingerprints(row.candidate.sources)
    return tuple(sorted(asked))


def _left_over(row: Row, known: set[str]) -> Row:
    """Folded if an earlier evening offered it, unless an author has reported it anew since."""
    if row.fold or not known:
        return row
    sources = row.candidate.sources
    reports = [source for source in sources if source.is_evidence] or sources
    return replace(row, fold="undecided") if fingerprints(reports) <= known else row


def _by_item(
    candidates: Sequence[Candidate], store: Store, days: Sequence[dt.date]
) -> dict[str, list[tuple[str, PastVerdict | None]]]:
    """For each candidate, the titles and verdicts that those evenings had for its very items.

    This finds them even if an item's title has changed, or it has gained an id or a link.
    """
    finder = ItemFinder(candidates if days else ())
    earlier: dict[str, list[tuple[str, PastVerdict | None]]] = {}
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
                    work, *others = decision.candidate.works
                    title = old.item.title if others else work.title
                    earlier.setdefault(key, []).append((title, verdict))
    return earlier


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
    decided_tonight: set[str] = set()
    for decision in state.decisions.values():
        if decision.verdict:
            decided_tonight |= decision.candidate.aliases
    lacking: dict[dt.date, set[str]] = defaultdict(set)  # the keys of each evening
    for day, old in unfinished(store, state.date, doc):
        keys = lacking[day]
        if not old.candidate.aliases & decided_tonight:
            keys.add(old.key)
    filing = [flag for flag in state.flags.values() if flag.ledger and not flag.closed]
    unfiled = {flag.id for flag in filing} - numbers_of(filing, state.wordings, doc.ledger).keys()

    exports = {}
    stored = store.latest("exported", state.date)
    for day in sorted(stored):
        # Each patch files all the flags that are open, so the latest stands for the others.
        if day in lacking or (unfiled and day == max(stored)):
            exports[day] = store.event(stored[day], Exported)
    if state.exported:
        exports[state.date], receipts = state.exported, store.receipts(doc.digest)
        for key in state.increments:
            if not _has_reached(state.decisions[key], doc, receipts):
                lacking[state.date].add(key)

    patches = []
    for day, export in exports.items():
        is_for_this_doc = day == state.date and export.doc_digest == doc.digest
        has_news = lacking[day].intersection(export.keys) or unfiled & export.ledger.keys()
        if export.patch and (has_news or is_for_this_doc):
            patches.append((day, export.patch))
    return patches


def _has_reached(decision: Decision, doc: LivingDoc, receipts: frozenset[str]) -> bool:
    """Whether the doc has the increment with the status that was decided, or a later word on it."""
    section = doc.find(decision.shape.section.key) if decision.shape.section else None
    candidate = decision.candidate.also_called(decision.shape.title or decision.candidate.title)
    row, statuses = Row.unranked(candidate, doc), decision.subject.statuses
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
    """Whether a section has an entry of the work without a marker of its own."""
    for entry in section.entries:
        names = (*entry.ids, *entry.urls) if work.identifiers else (name_key(entry.title),)
        if entry.status == entry.passage.status and not work.aliases.isdisjoint(names):
            return True
    return False


def _past(store: Store, candidates: Sequence[Candidate], date: dt.date) -> _Past:
    """The earlier evenings' verdicts under any name of these candidates."""
    return store.past({name for candidate in candidates for name in _names(candidate)}, date)


def _names(candidate: Candidate) -> list[str]:
    """Its ids and links, and those of its titles that are long enough to identify it."""
    names, is_linked = list(candidate.identifiers), bool(candidate.identifiers)
    for work in candidate.works:
        names += (name_key(text) for text in work.titles if not is_linked or is_distinctive(text))
    return names


def _verdicts(candidate: Candidate, past: _Past) -> list[PastVerdict]:
    """Those under any of its names, unless they were on other arXiv papers."""
    papers, verdicts = arxiv_ids(candidate), set()
    for name in _names(candidate):
        for verdict in past.get(name, ()):
            if not papers or not verdict.arxiv or papers & verdict.arxiv:
                verdicts.add(verdict)
    return list(verdicts)


def _with_memory(row: Row, verdicts: list[PastVerdict]) -> Row:
    """The row with its last verdict, and folded away unless it has a new source."""
    papers, judged, seen = arxiv_ids(row.candidate), set[str](), set[str]()
    for verdict in verdicts:
        judged |= verdict.arxiv
        seen |= verdict.seen
    if len(papers) > 1 and papers - judged:
        return row
    last = max(verdicts, key=lambda verdict: (verdict.date, verdict.key))
    fresh = [
        source
        for source in row.candidate.sources
        if source.is_evidence and source.fingerprint not in seen
    ]
    if fresh:
        authors = tuple(dict.fromkeys(source.author for source in fresh))
        marks = frozenset(fingerprints(fresh))
        memory = Memory("new-source", last.date, last.verdict, authors, fresh=marks)
        return replace(row, memory=memory)
    stays = row.fold == "dropped" or (row.fold == "anchored" and last.verdict != "skip")
    fold = row.fold if stays else "seen"
    return replace(row, fold=fold, memory=Memory("seen", last.date, last.verdict))
