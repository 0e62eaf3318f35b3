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
from e1tui.kb.living.model import Status
from e1tui.kb.notes.model import Card, Item, Note, Quote
from e1tui.messages import tr
from e1tui.store.events import INCREMENTS, Decision
from e1tui.store.snapshots import Snapshot, StoredCandidate, StoredQuote
from e1tui.text import ids
from e1tui.text.links import is_address
from e1tui.text.names import short_name
from e1tui.text.strings import name_key, one_line
from e1tui.triage.candidates.merge import best_first, key_of, merge, owns_several, with_unique_keys
from e1tui.triage.increments import key_points
from e1tui.triage.ranking.row import presences_of


def snapshot_of(candidate: Candidate, doc: LivingDoc) -> Snapshot:
    return Snapshot(
        candidate=StoredCandidate.of(candidate),
        statuses=tuple(presence.status for presence in presences_of(candidate, doc)),
        version=doc.version.label if doc.version else None,
    )


def bundled(members: Sequence[Decision]) -> Decision:
    """One increment of several works, under the first member's key."""
    candidates = list(map(_as_titled, members))
    names = (each.title if len(each.works) > 1 else short_name(each.title) for each in candidates)
    works = tuple(work for candidate in candidates for work in candidate.works)
    statuses = tuple(status for member in members for status in member.subject.statuses)
    whole = _joined(members, " + ".join(names), works, statuses)
    # A title or a gist that was set for one member does not describe the bundle.
    shape = whole.shape.changed(title=None, gist=None, points=None, picked=())
    shape = shape.changed(entries=tuple(own for one in members for own in one.shape.entries))
    if any(member.shape.points is not None for member in members):
        titles = (member.shape.title or member.candidate.title for member in members)
        quotes = key_points.under_titles(zip(titles, map(_points_of, members), strict=True))
        picked = tuple(map(StoredQuote.of, quotes))
        shape = shape.changed(points=tuple(quote.text for quote in quotes), picked=picked)
    return whole.model_copy(update={"shape": shape})


def _as_titled(member: Decision) -> Candidate:
    """A member keeps the title that the curator gave it."""
    candidate, title = member.candidate, member.shape.title
    [work, *others] = candidate.works
    if not title or others:
        return replace(candidate, title=title or candidate.title)
    former = tuple(each for each in work.titles if each != title)
    return replace(candidate, title=title, works=(replace(work, title=title, other_titles=former),))


def _points_of(member: Decision) -> tuple[Quote, ...]:
    picked = [quote.restored() for quote in member.shape.picked]
    return key_points.of(member.candidate, member.shape.points, picked)


def merged(members: Sequence[Decision], doc: LivingDoc) -> Decision:
    """One work made of candidates that are duplicates of each other."""
    works = [work for member in members for work in member.candidate.works]
    if len(works) > len(members):
        raise Failure(tr("a bundle cannot be merged; split it first, or bundle instead"))
    if len(papers := sorted({work.arxiv for work in works if work.arxiv})) > 1:
        raise Failure(
            tr(
                "{papers} and {last} are different papers; bundle them instead",
                papers=", ".join(papers[:-1]),
                last=papers[-1],
            )
        )
    titles = tuple(dict.fromkeys(title for work in works for title in work.titles))
    work = Work(
        titles[0],
        tuple(dict.fromkeys(own for work in works for own in work.ids)),
        ids.distinct_links(link for work in works for link in work.links),
        titles[1:],
        next((work.card for work in works if work.card), None),
    )
    status = doc.presence(work.ids, work.titles, work.urls).status
    return _joined(members, work.title, (work,), (status,))


def _joined(
    members: Sequence[Decision], title: str, works: tuple[Work, ...], statuses: tuple[Status, ...]
) -> Decision:
    first = members[0].subject
    sources = dict.fromkeys(s for member in members for s in member.candidate.sources)
    candidate = Candidate(first.candidate.key, title, works, best_first(sources))
    lead = next((member for member in members if member.verdict in INCREMENTS), None)
    subject = _about(first, candidate, statuses)
    base = lead or members[0].model_copy(update={"verdict": None})
    overrides = frozenset().union(*(member.overrides for member in members))
    return base.model_copy(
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
    cards = {own: work.card for work in candidate.works for own in work.ids if work.card}
    pieces = [_candidate_of(group, cards) for group in _source_groups(candidate, source)]
    first, *others = (snapshot_of(piece, doc) for piece in with_unique_keys(pieces, taken))
    kept = whole.model_copy(update={"subject": first, "members": ()})
    return [kept, *(Decision(subject=subject) for subject in others)]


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
    made = whole.model_dump(include={"verdict", "curator", "at", "seq", "overrides"})
    for member in members:
        own, shape = tuple(islice(homes, len(member.candidate.works))), member.shape
        if own and (whole.verdict or shape.section):
            shape = shape.changed(section=own[0], member_sections=own if own[1:] else ())
        elif whole.verdict and shape.section is None:
            shape = shape.model_copy(update={"section": whole.shape.section})
        yield member.model_copy(update={"shape": shape, **(made if whole.verdict else {})})


def _source_groups(candidate: Candidate, number: int | None) -> list[list[Source]]:
    sources = [source for source in candidate.sources if not owns_several(source.item)]
    if len(sources) < 2:
        raise Failure(tr("it has one source and is no bundle, so there is nothing to split"))
    if number is not None:
        apart = dict(enumerate(candidate.sources, 1)).get(number)
        if apart is None or apart not in sources:
            raise Failure(
                tr(
                    "source {number} cannot be split off; it has {count} of its own",
                    number=number,
                    count=len(sources),
                )
            )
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
    words = one_line(text).split()
    named = {word: found for word in words if (found := _id_or_link(word))}
    own = tuple(dict.fromkeys(found for found in named.values() if not is_address(found)))
    links = ids.distinct_links(found for found in named.values() if found not in own)
    if len(own) > 1:
        raise Failure(tr("that names several ids; add them one at a time, then bundle them"))
    card = cards.get(own[0]) if own else None
    typed = " ".join(word for word in words if word not in named and word.lower() != "arxiv")
    hits = doc.presence(own, (), ids.pages(links)).hits
    listed = (hit.title for hit in hits if hit.status != "mentioned")
    titles = [one_line(title), typed, card.title if card else "", *listed]
    best = next(filter(name_key, [*titles, *map(ids.spell, own), *links]), None)
    if best is None:
        raise Failure(tr("give an id, a link or a title to add"))
    work = Work(best, own, links, card=card)
    return Candidate(key_of(work), work.title, (work,))


def of_item(note: Note, item: Item, title: str, cards: Mapping[str, Card]) -> Candidate:
    item = replace(item, title=one_line(title) or item.title)
    source = Source(note.path, note.author, item, note.date, note.time, note.brief_of)
    return _candidate_of([source], cards)


def note_named(name: str, notes: Sequence[Note], root: Path) -> Note:
    """One of tonight's notes, by its path as it is shown or from here, or by that path's end."""
    real = os.path.realpath(name)
    found = [
        note for note in notes if name == note.path or real == os.path.realpath(root / note.path)
    ]
    found = found or [note for note in notes if note.path.endswith(f"/{name}")]
    if len(found) != 1:
        raise Failure(
            tr(
                "{name} is not one of tonight's notes; give its path, or name it with --inbox",
                name=name,
            )
        )
    return found[0]


def _id_or_link(word: str) -> str | None:
    """The id that a typed word spells, or else the link in it as it was typed."""
    found = ids.parse(word)
    if found and ids.kind(found) != "url":
        return found
    spelled = [word[start:end] for _, start, end in ids.scan(word, front_pages=True)]
    if len(spelled) == 1 and is_address(spelled[0]):
        return spelled[0]
    return f"https://{word}" if found else None
