"""Bundling, merging, splitting and adding: which decisions take the place of which."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from e1tui.errors import Failure
from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import Status
from e1tui.kb.notes.model import Card, Item, Note, Quote
from e1tui.messages import later, tr
from e1tui.store.draft import Draft
from e1tui.store.events import INCREMENTS, Decision
from e1tui.store.shape import OwnEntry, Place
from e1tui.store.snapshots import Snapshot, StoredCandidate, StoredQuote
from e1tui.text import ids
from e1tui.text.links import is_address
from e1tui.text.names import short_name
from e1tui.text.strings import name_key, one_line
from e1tui.triage.candidates.merge import (
    arxiv_ids,
    best_first,
    key_of,
    merge,
    owns_several,
    source_of_item,
    with_unique_keys,
)
from e1tui.triage.increments import key_points
from e1tui.triage.ranking.row import presences_of


def snapshot_of(candidate: Candidate, doc: LivingDoc) -> Snapshot:
    return Snapshot(
        candidate=StoredCandidate.of(candidate),
        statuses=tuple(presence.status for presence in presences_of(candidate, doc)),
        version=doc.version.label if doc.version else None,
    )


def bundled(members: Sequence[Decision], homes: tuple[Place, ...]) -> Decision:
    """One increment of several works, under the first member's key. `homes` are their sections."""
    names = []
    works: tuple[Work, ...] = ()
    statuses: tuple[Status, ...] = ()
    entries: tuple[OwnEntry, ...] = ()
    drafts: tuple[Draft, ...] = ()
    for member in members:
        title = member.shape.title or member.candidate.title
        names.append(title if len(member.candidate.works) > 1 else short_name(title))
        works += _works_as_titled(member)
        statuses += member.subject.statuses
        entries += member.shape.entries
        drafts += member.shape.drafts or ()
    whole = _joined(members, " + ".join(names), works, statuses)
    # A title or a gist that was set for one work does not describe the bundle. But a bundle that
    # only grows keeps its title.
    bundles = [member for member in members if member.members and member.candidate.works[1:]]
    kept_title = bundles[0].shape.title if len(bundles) == 1 else None
    shape = whole.shape.changed(
        title=kept_title, gist=None, points=None, picked=(), entries=entries
    )
    section = homes[0] if homes else shape.section
    shape = shape.changed(drafts=drafts or None, section=section, member_sections=homes)
    if any(member.shape.points is not None for member in members):
        quotes = [quote for member in members for quote in _titled_points(member)]
        picked = tuple(map(StoredQuote.of, quotes))
        shape = shape.changed(points=tuple(quote.text for quote in quotes), picked=picked)
    return whole.model_copy(update={"shape": shape})


def _works_as_titled(member: Decision) -> tuple[Work, ...]:
    """A member keeps the title that the curator gave it."""
    works, title = member.candidate.works, member.shape.title
    if not title or len(works) > 1:
        return works
    former = tuple(other for other in works[0].titles if other != title)
    return (replace(works[0], title=title, other_titles=former),)


def _titled_points(member: Decision) -> Sequence[Quote]:
    picked = [quote.restored() for quote in member.shape.picked]
    points = key_points.of(member.candidate, member.shape.points, picked)
    if len(member.candidate.works) > 1:
        return points  # which stand under its own members' titles
    return key_points.under_titles([(member.shape.title or member.candidate.title, points)])


def merged(members: Sequence[Decision], doc: LivingDoc) -> Decision:
    """One work made of candidates that are duplicates of each other."""
    works = tuple(work for member in members for work in member.candidate.works)
    if len(works) > len(members):
        raise Failure(tr("a bundle cannot be merged; split it first, or bundle instead"))
    together = Candidate("", works[0].title, works)
    if len(papers := sorted(arxiv_ids(together))) > 1:
        message = later("{papers} and {last} are different papers; bundle them instead")
        raise Failure(tr(message, papers=", ".join(papers[:-1]), last=papers[-1]))
    title, *other_titles = dict.fromkeys(together.titles)
    identifiers, links = tuple(dict.fromkeys(together.ids)), ids.distinct_links(together.links)
    work = Work(title, identifiers, links, tuple(other_titles), together.card)
    status = doc.presence(work.ids, work.titles, work.urls).status
    return _joined(members, title, (work,), (status,))


def _joined(
    members: Sequence[Decision], title: str, works: tuple[Work, ...], statuses: tuple[Status, ...]
) -> Decision:
    """The decision on all members together. It has the verdict of their first increment, if any."""
    sources: dict[Source, None] = {}
    overrides: frozenset[str] = frozenset()
    for member in members:
        sources |= dict.fromkeys(member.candidate.sources)
        overrides |= member.overrides
    candidate = Candidate(members[0].key, title, works, best_first(sources))
    subject = _about(members[0].subject, candidate, statuses)
    undecided = members[0].model_copy(update={"verdict": None})
    lead = next((member for member in members if member.verdict in INCREMENTS), undecided)
    return lead.model_copy(
        update={"subject": subject, "members": tuple(members), "overrides": overrides}
    )


def parts(
    whole: Decision, doc: LivingDoc, taken: Collection[str], source: int | None = None
) -> list[Decision]:
    """Split into the members of a bundle, else by work, else by source.

    With `source`, only the source of that number is split off.
    """
    candidate = whole.candidate
    if whole.members and source is None:
        return list(_inheriting(whole.members, whole))
    if len(candidate.works) > 1:
        if source is not None:
            raise Failure(tr("a bundle splits into its members; split it, then the member"))
        return list(_inheriting(_by_work(whole.subject, taken), whole))
    cards = dict.fromkeys(candidate.ids, candidate.card) if candidate.card else {}
    pieces = [_candidate_of(group, cards) for group in _source_groups(candidate, source)]
    first, *others = with_unique_keys(pieces, taken)
    # Its draft may quote the sources that have left.
    shape = whole.shape.changed(drafts=None) if whole.shape.drafts else whole.shape
    kept = whole.model_copy(
        update={"subject": snapshot_of(first, doc), "members": (), "shape": shape}
    )
    return [kept, *(Decision(subject=snapshot_of(other, doc)) for other in others)]


def _by_work(subject: Snapshot, taken: Collection[str]) -> Iterator[Decision]:
    whole = subject.candidate.restored
    singles = (Candidate(key_of(work), work.title, (work,), whole.sources) for work in whole.works)
    for single, status in zip(with_unique_keys(singles, taken), subject.statuses, strict=True):
        yield Decision(subject=_about(subject, single, (status,)))


def _about(old: Snapshot, candidate: Candidate, statuses: tuple[Status, ...]) -> Snapshot:
    """A snapshot of another candidate, made against the same version of the doc."""
    return Snapshot(candidate=StoredCandidate.of(candidate), statuses=statuses, version=old.version)


def _inheriting(members: Iterable[Decision], whole: Decision) -> Iterator[Decision]:
    """Members keep the sections that they had in their bundle, and its verdict if it has one."""
    homes = iter(whole.shape.member_sections)
    verdict = whole.model_dump(include={"verdict", "curator", "at", "seq", "overrides"})
    for member in members:
        places, shape = tuple(islice(homes, len(member.candidate.works))), member.shape
        if places and (whole.verdict or shape.section):
            shape = shape.changed(section=places[0], member_sections=places if places[1:] else ())
        elif whole.verdict and shape.section is None:
            shape = shape.model_copy(update={"section": whole.shape.section})
        yield member.model_copy(update={"shape": shape, **(verdict if whole.verdict else {})})


def _source_groups(candidate: Candidate, number: int | None) -> list[list[Source]]:
    sources = [source for source in candidate.sources if not owns_several(source.item)]
    if len(sources) < 2:
        raise Failure(tr("it has one source and is no bundle, so there is nothing to split"))
    if number is not None:
        apart = dict(enumerate(candidate.sources, 1)).get(number)
        if apart is None or apart not in sources:
            message = later("source {number} cannot be split off; it has {count} of its own")
            raise Failure(tr(message, number=number, count=len(sources)))
        return [[source for source in sources if source is not apart], [apart]]
    by_title: dict[str, list[Source]] = {}
    for source in sources:
        by_title.setdefault(name_key(source.item.title), []).append(source)
    return list(by_title.values()) if len(by_title) > 1 else [[source] for source in sources]


def _candidate_of(sources: list[Source], cards: Mapping[str, Card]) -> Candidate:
    best = max(merge(sources, cards), key=lambda candidate: len(candidate.ids))
    return replace(best, sources=tuple(sources))


def by_hand(text: str, title: str, cards: Mapping[str, Card], doc: LivingDoc) -> Candidate:
    """A candidate from an id, a link or a title, or from a title followed by its id."""
    identifiers, addresses, words = [], [], []
    for word in one_line(text).split():
        name = _id_or_link(word)
        if name is None:
            words += [word] if word.lower() != "arxiv" else []
        elif is_address(name):
            addresses.append(name)
        elif name not in identifiers:
            identifiers.append(name)
    if len(identifiers) > 1:
        raise Failure(tr("that names several ids; add them one at a time, then bundle them"))
    card, links = cards.get("".join(identifiers)), ids.distinct_links(addresses)
    titles = [one_line(title), " ".join(words), card.title if card else ""]
    hits = doc.presence(identifiers, (), ids.pages(links)).hits
    titles += (hit.title for hit in hits if hit.status != "mentioned")
    best = next(filter(name_key, [*titles, *map(ids.spell, identifiers), *links]), None)
    if best is None:
        raise Failure(tr("give an id, a link or a title to add"))
    work = Work(best, tuple(identifiers), links, card=card)
    return Candidate(key_of(work), work.title, (work,))


def of_item(note: Note, item: Item, title: str, cards: Mapping[str, Card]) -> Candidate:
    item = replace(item, title=one_line(title) or item.title)
    return _candidate_of([source_of_item(note, item)], cards)


def note_named(name: str, notes: Sequence[Note], root: Path) -> Note:
    """One of tonight's notes, by its path as it is shown or from here, or by that path's end."""
    real = os.path.realpath(name)
    named = [
        note for note in notes if name == note.path or real == os.path.realpath(root / note.path)
    ]
    named = named or [note for note in notes if note.path.endswith(f"/{name}")]
    if len(named) != 1:
        text = later("{name} is not one of tonight's notes; give its path, or name it with --inbox")
        raise Failure(tr(text, name=name))
    return named[0]


def _id_or_link(word: str) -> str | None:
    """The id that a typed word spells, or else the link in it as it was typed."""
    identifier = ids.parse(word)
    if identifier and ids.kind(identifier) != "url":
        return identifier
    spelled = [word[start:end] for _, start, end in ids.scan(word, front_pages=True)]
    if len(spelled) == 1 and is_address(spelled[0]):
        return spelled[0]
    return f"https://{word}" if identifier else None
