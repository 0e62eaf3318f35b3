"""The order of the queue: how much a candidate belongs to the topic, times its support."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import median

from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Status
from e1tui.kb.notes.model import AuthorVerdict, Card, Item
from e1tui.messages import tr
from e1tui.text.strings import name_key
from e1tui.triage.ranking.row import Rank, Row
from e1tui.triage.ranking.topic import Closeness, TopicProfile

# Closeness is about 0.3 for a doc's own entries and 0.05 for a paper from a neighbouring field.
_CLOSE = 0.15
_LEAST_CLOSENESS = 0.05  # lets support order the queue even if the doc has no entries
_NAMES_SHOWN = 3
_CLASS_SHARE = 0.25  # a card class is the topic's if this share of the doc's cards have it
_PLAIN_LENGTH = 200  # bytes, of an item with a link and one sentence
_PAGE = 800

_BY_STATUS: dict[Status, float] = {"anchored": 0.1, "provisional": 0.8, "mentioned": 0.9}

_Reason = tuple[float, str]  # an amount, and the reason to show for it, if any


def usual_classes(cards: Iterable[Card]) -> list[str]:
    """The main classes that are common among the cards of a doc's own papers."""
    counts = Counter(card.main_class for card in cards if card.main_class)
    return [name for name, count in counts.items() if count >= _CLASS_SHARE * counts.total()]


def rank(
    candidates: Sequence[Candidate],
    statuses: Sequence[Status],
    profile: TopicProfile,
    classes: Iterable[str],
) -> list[Rank]:
    """One rank for each candidate, in the given order."""
    ours, usual = set(map(name_key, classes)), _usual_lengths(candidates)
    near = profile.typical.closeness(candidates)
    return [
        _rank(
            status,
            closeness,
            list(_claims(candidate, profile, ours)),
            [*_write_up(candidate, usual), *_support(candidate)],
        )
        for candidate, status, closeness in zip(candidates, statuses, near, strict=True)
    ]


def _rank(
    status: Status, closeness: Closeness, claims: list[_Reason], support: list[_Reason]
) -> Rank:
    belonging = _LEAST_CLOSENESS + closeness.value + sum(amount for amount, _ in claims)
    score = belonging * math.prod(factor for factor, _ in support) * _BY_STATUS.get(status, 1)
    off_topic = status == "absent" and not claims and closeness.foreign

    reasons = [reason for _, reason in (*claims, *support) if reason]
    if off_topic:
        reasons.insert(0, tr("little in common with the doc"))
    elif closeness.words:
        words = ", ".join(closeness.words)
        if closeness.value >= _CLOSE:
            reasons.insert(0, tr("close to the doc: {words}", words=words))
        else:
            reasons.insert(0, tr("shares with the doc: {words}", words=words))
    return Rank(score, off_topic, tuple(reasons), closeness.terms)


def _claims(
    candidate: Candidate, profile: TopicProfile, classes: Collection[str]
) -> Iterator[_Reason]:
    """What ties it to this topic besides its words. Each amount adds to its closeness."""
    if place := profile.advice.place(candidate):
        yield 0.25, tr("suggested for {place}", place=place)
    if names := profile.names.named_by(candidate):
        # A long text names something by chance, so names count by the page.
        pages = max(1, *(_length(source.item) / _PAGE for source in candidate.sources))
        yield (
            0.15 * math.log2(1 + len(names) / pages),
            tr("names {names}", names=", ".join(names[:_NAMES_SHOWN])),
        )
    cards = [work.card for work in candidate.works if work.card]
    named = [(0.25, card.main_class) for card in cards]
    named += [(0.1, name) for card in cards for name in card.other_classes]
    for amount, name in named:
        if name and name_key(name) in classes:
            yield amount, tr("card: {name}", name=name)
            break


def _length(item: Item) -> int:
    """In bytes, by which a Chinese and an English sentence are about equally long."""
    return len(item.text.encode(errors="replace"))


def _usual_lengths(candidates: Iterable[Candidate]) -> dict[str, float]:
    """For each note, how long an item is that its author took no special trouble over.

    A digest that pastes every abstract says no more for its items than one that lists titles.
    """
    lengths = defaultdict(list)
    for candidate in candidates:
        for source in candidate.sources:
            if source.item.author_verdict == AuthorVerdict.LISTED:
                lengths[source.path].append(_length(source.item))
    return {path: median([*own, _PLAIN_LENGTH, _PLAIN_LENGTH]) for path, own in lengths.items()}


def _write_up(candidate: Candidate, usual: dict[str, float]) -> Iterator[_Reason]:
    """How much more than usual an author wrote about it."""
    written = [
        (_length(source.item) / max(usual.get(source.path, 0), _PLAIN_LENGTH), source.author)
        for source in candidate.sources
        if source.is_evidence
    ]
    times, author = max(written, default=(0, ""))
    if times > 1:
        yield (
            min(times, 4) ** 0.7,
            tr("written up by {author}", author=author) if times >= 2 else "",
        )


def _support(candidate: Candidate) -> Iterator[_Reason]:
    """Authors, ratings and votes. They multiply, so a popular paper off the topic stays low."""
    if (authors := len(candidate.authors)) > 1:
        yield 1 + 0.3 * math.log2(authors), tr("listed by {authors} people", authors=authors)
    if rating := candidate.rating:
        yield 1 + 0.1 * (rating - 3), tr("rated {rating} of 5", rating=rating)
    if votes := candidate.votes:
        yield 1 + 0.08 * min(math.log10(max(votes, 1)), 3), f"{votes}▲"
    verdicts = {source.item.author_verdict for source in candidate.sources if source.is_evidence}
    if verdicts == {AuthorVerdict.LOW}:
        yield 0.7, tr("ranked low by {authors}", authors=", ".join(candidate.authors))
    elif verdicts and AuthorVerdict.LISTED not in verdicts:
        yield 0.85, tr("unverified")


def with_corrections(rows: Sequence[Row], doc: LivingDoc) -> Iterator[Row]:
    """Unfold the rows that will get a hint that the doc is wrong. Hints come later than folds."""
    from e1tui.triage.hints.hint import HintContext  # not for a queue that is cached
    from e1tui.triage.hints.rules import corrects_doc

    context = HintContext((), doc, doc.words, has_cards=False)
    listed = context.word_list("correcting", "correcting_labels", "disputes", "disputed")
    for row in rows:
        is_aside = row.fold == "off-topic" and listed.search(row.candidate.title)
        is_hidden = row.fold == "anchored" or is_aside
        is_due = is_hidden and corrects_doc(row.candidate, row.presence, context)
        yield replace(row, fold=None) if is_due else row
