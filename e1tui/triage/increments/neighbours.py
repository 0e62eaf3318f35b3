"""An increment's neighbours: the doc's entries beside which the brief says what is new."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from e1tui.errors import Failure
from e1tui.kb.candidates import Source
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Section, Status
from e1tui.kb.living.presence import Hit
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.terms import SparseMatrix
from e1tui.triage.hints import source_text
from e1tui.triage.increments.increment import Increment
from e1tui.triage.ranking import topic
from e1tui.triage.ranking.topic import TopicProfile

_NAMED, _ENOUGH, _MOST = 4, 3, 6
_COMPARED = 400  # of a longer section, only the latest entries
_NEAR = 0.3  # one word that few entries have is enough, and one that most have is not
_READ = 20_000  # characters of a source


class Neighbours:
    """Finds neighbours for an evening's increments, which are never each other's."""

    def __init__(self, profile: TopicProfile, increments: Iterable[Increment]) -> None:
        self._lexicon = profile.lexicon
        self._vectors: dict[str, SparseMatrix] = {}
        self._beside: dict[str, tuple[Entry, ...]] = {}
        # Their own entries, each with its status before tonight's patch.
        self.own: dict[Entry, Status] = {
            entry: status
            for increment in increments
            for presence, status in zip(increment.row.presences, increment.statuses, strict=True)
            for entry in _entries(presence.hits, increment.doc)
        }

    def beside(self, section: Section) -> tuple[Entry, ...]:
        """The section's entries that can be neighbours."""
        if section.key not in self._beside:
            entries = (one for one in section.entries if is_entry(one) and one not in self.own)
            self._beside[section.key] = tuple(entries)
        return self._beside[section.key]

    def of(self, increment: Increment) -> list[Entry]:
        """Those that the curator chose; else those that its sources name, and then the nearest."""
        doc, members = increment.doc, increment.members[:_MOST]
        if increment.shape.neighbours is not None:
            return list(filter(None, (_find(text, doc) for text in increment.shape.neighbours)))
        homes = {member.section.key for member in members if member.section}
        named = [entry for entry in named_by(increment) if entry not in self.own]
        found = sorted(named, key=lambda entry: section_of(entry, doc).key not in homes)[:_NAMED]
        enough = _ENOUGH if len(members) == 1 else _ENOUGH - 1
        for member in members:
            if section := member.section:
                there = sum(section_of(entry, doc).key == section.key for entry in found)
                nearest = [one for one in self._nearest(member, section) if one not in found]
                # Where nothing is near, the section's latest entries at least say where it stands.
                latest = [] if there else list(self.beside(section)[-2:])
                found += (nearest or latest)[: max(enough - there, 0)]
        return list(dict.fromkeys(found))[:_MOST]

    def _nearest(self, member: Increment, section: Section) -> list[Entry]:
        """Words weigh by their rarity among these entries, so tonight's patch changes nothing."""
        entries = self.beside(section)[-_COMPARED:]
        if section.key not in self._vectors:
            terms = [topic.entry_terms(entry, self._lexicon) for entry in entries]
            having = Counter(chain.from_iterable(terms))
            # A long entry shares more words by chance.
            weighed = [
                {term: w / having[term] ** 0.7 / len(one) ** 0.3 for term, w in one.items()}
                for one in terms
            ]
            self._vectors[section.key] = SparseMatrix.of(weighed)
        query = dict.fromkeys(self._lexicon.terms(" ; ".join(member.points)[:_READ]), 0.5)
        query |= dict.fromkeys(self._lexicon.terms(topic.titles(member.candidate)), 1)
        likeness = self._vectors[section.key].times(query)
        best = heapq.nlargest(_MOST, range(len(entries)), key=likeness.__getitem__)
        return [entries[at] for at in best if likeness[at] >= _NEAR]


def named_by(increment: Increment) -> list[Entry]:
    """The doc's entries that the increment's sources name, by id, by link or by name."""
    doc = increment.doc
    # Another brief names the entries of its own doc.
    every = increment.candidate.sources
    sources = [source for source in every if source.is_evidence]
    named = (one for source in sources or every for one in _named(source, doc))
    return list(dict.fromkeys(filter(is_entry, named)))


def _named(source: Source, doc: LivingDoc) -> Iterator[Entry]:
    for cited in source.item.cited:
        yield from _entries(doc.presence([cited]).hits[:1], doc)
    for naming in doc.entries_named_in(source_text.written(source)[:_READ]):
        yield from list(filter(is_entry, naming.entries))[:1]


def _entries(hits: Iterable[Hit], doc: LivingDoc) -> Iterator[Entry]:
    return filter(is_entry, (doc.body.clauses[h.clause] for h in hits if h.status != "mentioned"))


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
    if entry := _find(text, doc):
        return label(entry)
    raise Failure(
        tr(
            "{path} has no entry {text!r}; `e1tui lookup` finds its name or id",
            path=doc.path,
            text=text,
        )
    )


def _find(text: str, doc: LivingDoc) -> Entry | None:
    own = ids.find_ids(text) or list(filter(None, [ids.parse(text)]))
    hits = (*doc.presence(own).hits, *doc.search(text).hits)
    return next(_entries(hits, doc), None)
