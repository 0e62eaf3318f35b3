"""An increment's neighbours: the doc's entries beside which the brief says what is new."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator
from functools import lru_cache

from e1tui.errors import Failure
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Section
from e1tui.kb.living.presence import Hit, Status
from e1tui.messages import later, tr
from e1tui.text import ids
from e1tui.text.terms import Lexicon, SparseMatrix, TermWeights
from e1tui.triage.hints import source_text
from e1tui.triage.increments.increment import Increment
from e1tui.triage.ranking.topic import TopicProfile, entry_terms, titles

_NAMED, _ENOUGH, _MOST = 4, 3, 6
_COMPARED = 400  # of a longer section, only the latest entries
_POINT = 0.5  # the weight of a word of its points, where one of its titles has 1
_NEAR = 0.2  # one word that few entries have is enough, and one that most have is not
_READ = 20_000  # characters of a source


class Neighbours:
    """Finds neighbours for an evening's increments, which are never each other's."""

    def __init__(self, profile: TopicProfile, increments: Iterable[Increment]) -> None:
        self._lexicon = profile.lexicon
        self._beside: dict[str, tuple[Entry, ...]] = {}
        self.own: dict[Entry, Status] = {}  # their entries, with the status before tonight's patch
        for increment in increments:
            for presence, status in zip(increment.row.presences, increment.statuses, strict=True):
                self.own |= dict.fromkeys(_entries(presence.hits, increment.doc), status)

    def beside(self, section: Section) -> tuple[Entry, ...]:
        """The section's entries that can be neighbours."""
        if section.key not in self._beside:
            self._beside[section.key] = tuple(
                entry for entry in section.entries if is_entry(entry) and entry not in self.own
            )
        return self._beside[section.key]

    def of(self, increment: Increment) -> list[Entry]:
        """Those of the curator or its draft; else those that its sources name; else the nearest."""
        doc, members = increment.doc, increment.members[:_MOST]
        if increment.shape.neighbours is not None:
            return _all_found(increment.shape.neighbours, doc)
        if drafted := [text for member in members for text in member.draft.neighbours]:
            return [entry for entry in _all_found(drafted, doc) if entry not in self.own]
        homes = {member.section.key for member in members if member.section}
        named = [entry for entry in named_by(increment) if entry not in self.own]
        named.sort(key=lambda entry: section_of(entry, doc).key not in homes)
        nearest = (entry for member in members for entry in self.nearest(member))
        return list(dict.fromkeys(named or nearest))[:_NAMED]

    def nearest(self, increment: Increment) -> list[Entry]:
        """Up to three entries of its section that are near to it, best first."""
        member = increment.members[0]
        entries = self.beside(member.section)[-_COMPARED:] if member.section else ()
        weights, vectors = _weighed(entries, self._lexicon)
        query = dict.fromkeys(self._lexicon.terms(" ; ".join(member.points)[:_READ]), _POINT)
        query |= dict.fromkeys(self._lexicon.terms(titles(member.candidate)), 1)
        likeness = vectors.times({term: query[term] * weights.rarity(term) for term in query})
        best = heapq.nlargest(_ENOUGH, range(len(entries)), key=likeness.__getitem__)
        return [entries[place] for place in best if likeness[place] >= _NEAR]


@lru_cache(64)
def _weighed(entries: tuple[Entry, ...], lexicon: Lexicon) -> tuple[TermWeights, SparseMatrix]:
    """Terms weigh by their rarity among these entries alone, so tonight's patch changes nothing."""
    terms = [entry_terms(entry, lexicon) for entry in entries]
    weights = TermWeights(terms)
    return weights, SparseMatrix.of([weights.weigh(vector) for vector in terms])


def named_by(increment: Increment) -> list[Entry]:
    """The doc's entries that the increment's sources name, by id, by link or by name."""
    doc, sources = increment.doc, increment.candidate.sources
    named: list[Entry] = []
    # Another brief names the entries of its own doc, so it counts only for want of a note.
    for source in [source for source in sources if source.is_evidence] or sources:
        for cited in source.item.cited:
            named += _entries(doc.presence([cited]).hits[:1], doc)
        for naming in doc.entries_named_in(source_text.written(source)[:_READ]):
            named += list(filter(is_entry, naming.entries))[:1]
    return list(dict.fromkeys(named))


def _entries(hits: Iterable[Hit], doc: LivingDoc) -> Iterator[Entry]:
    for hit in hits:
        if hit.status != "mentioned" and is_entry(clause := doc.body.clauses[hit.clause]):
            yield clause


def is_entry(entry: Entry) -> bool:
    """Whether the doc lists it as a work, and does not only speak of one."""
    return bool(entry.title) and entry.status in ("anchored", "provisional")


def section_of(entry: Entry, doc: LivingDoc) -> Section:
    return doc.outline[entry.passage.section]


def label(entry: Entry) -> str:
    """How a chosen neighbour is stored and shown. Its id finds it again after it is renamed."""
    return f"{entry.title} ({ids.spell(entry.ids[0])})" if entry.ids else entry.title


def chosen(text: str, doc: LivingDoc) -> str:
    """The label of the entry that a typed name, id or link means."""
    if entry := find(text, doc):
        return label(entry)
    message = later("{path} has no entry {text!r}; `e1tui lookup` finds its name or id")
    raise Failure(tr(message, path=doc.path, text=text))


def _all_found(labels: Iterable[str], doc: LivingDoc) -> list[Entry]:
    return list(dict.fromkeys(filter(None, (find(text, doc) for text in labels))))


def find(text: str, doc: LivingDoc) -> Entry | None:
    identifiers = ids.find_ids(text) or list(filter(None, [ids.parse(text)]))
    hits = (*doc.presence(identifiers).hits, *doc.search(text).hits)
    entries = list(_entries(hits, doc))
    # A summary of the doc may name it too, before its own section does.
    filed = (entry for entry in entries if section_of(entry, doc).target)
    return next(filed, next(iter(entries), None))
