"""The order of the queue: how much a candidate belongs to the topic, times its support."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import median

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import Status
from e1tui.kb.notes.model import AuthorVerdict, Card, Item
from e1tui.messages import tr
from e1tui.text.names import split_title
from e1tui.text.strings import name_key
from e1tui.text.terms import Lexicon, latin_words
from e1tui.triage.ranking.row import Rank
from e1tui.triage.ranking.sections import asked_for, names_doc
from e1tui.triage.ranking.topic import Closeness, TopicProfile

# Closeness is about 0.3 for a doc's own entries and 0.05 for a paper from a neighbouring field.
_CLOSE = 0.15
_LEAST_CLOSENESS = 0.05  # lets support order the queue even if the doc has no entries
_NAMES_SHOWN = 3
_NAME_WORDS = 3  # a longer title is a phrase, and its first word is no name
_CLASS_SHARE = 0.25  # a card class is the topic's if this share of the doc's cards have it
_PLAIN_LENGTH = 200  # bytes, of an item with a link and one sentence
_PAGE = 800  # bytes
_SEARCHED = 4000  # characters of an item, for names


_BY_STATUS: dict[Status, float] = {"anchored": 0.1, "provisional": 0.8, "mentioned": 0.9}

_Reasons = dict[str, float]  # each reason as it is shown, and its amount


def usual_classes(cards: Iterable[Card]) -> list[str]:
    """The main classes that are common among the cards of a doc's own papers."""
    counts = Counter(card.main_class for card in cards if card.main_class)
    return [name for name, count in counts.items() if count >= _CLASS_SHARE * counts.total()]


def rank(
    candidates: Sequence[Candidate],
    statuses: Sequence[Status],
    doc: LivingDoc,
    profile: TopicProfile,
    classes: Iterable[str],
) -> list[Rank]:
    """One rank for each candidate, in the given order."""
    claims, usual_lengths = _Claims(doc, profile.lexicon, classes), _usual_lengths(candidates)
    closenesses = profile.closeness(candidates)
    return [
        _rank(status, closeness, claims.of(candidate), _support(candidate, usual_lengths))
        for candidate, status, closeness in zip(candidates, statuses, closenesses, strict=True)
    ]


def _rank(status: Status, closeness: Closeness, claims: _Reasons, support: _Reasons) -> Rank:
    belonging = _LEAST_CLOSENESS + closeness.value + sum(claims.values())
    score = belonging * math.prod(support.values()) * _BY_STATUS.get(status, 1)
    off_topic = status == "absent" and not claims and closeness.foreign

    reasons = [*claims, *filter(None, support)]
    if off_topic:
        reasons.insert(0, tr("little in common with the doc"))
    elif closeness.words:
        words = ", ".join(closeness.words)
        if closeness.value >= _CLOSE:
            reasons.insert(0, tr("close to the doc: {words}", words=words))
        else:
            reasons.insert(0, tr("shares with the doc: {words}", words=words))
    return Rank(score, off_topic, tuple(reasons), closeness.terms)


class _Claims:
    """Finds what ties a candidate to the topic besides its words. Each claim adds to closeness."""

    def __init__(self, doc: LivingDoc, lexicon: Lexicon, classes: Iterable[str]) -> None:
        self._doc, self._lexicon, self._classes = doc, lexicon, set(map(name_key, classes))
        self._is_name: dict[str, bool] = {}
        self._names_by_id: dict[str, str] = {}
        for section in doc.targets:
            # A word that the doc uses in headings is a subject, such as KV, and no name.
            self._is_name |= dict.fromkeys(latin_words(section.heading), False)
            for entry in section.entries:
                self._names_by_id |= dict.fromkeys(entry.ids, split_title(entry.title)[0])

    def of(self, candidate: Candidate) -> _Reasons:
        claims, sources = {}, candidate.sources
        if asked := asked_for(candidate, self._doc, self._lexicon):
            claims[tr("suggested for {place}", place=asked[0].heading)] = 0.25
        elif any(names_doc(source.item.suggested, self._doc) for source in sources):
            claims[tr("suggested for {place}", place=self._doc.topic)] = 0.25
        elif any(self._is_tagged(source) for source in sources):
            claims[tr("tagged {topic}", topic=self._doc.topic)] = 0.05
        if names := self._names_in(candidate):
            # A long text names something by chance, so names count by the page.
            pages = max([1, *(_length(source.item) / _PAGE for source in sources)])
            reason = tr("names {names}", names=", ".join(names[:_NAMES_SHOWN]))
            claims[reason] = 0.15 * math.log2(1 + len(names) / pages)
        classes = []
        for work in candidate.works:
            if work.card:
                classes.append((0.25, work.card.main_class or ""))
                classes += ((0.1, name) for name in work.card.other_classes)
        for amount, name in sorted(classes, key=lambda pair: -pair[0]):
            if name and name_key(name) in self._classes:
                return claims | {tr("card: {name}", name=name): amount}
        return claims

    def _is_tagged(self, source: Source) -> bool:
        """Whether its author set the topic's name apart, as a tag."""
        return source.is_evidence and f"`{self._doc.topic}`" in source.item.text

    def _names_in(self, candidate: Candidate) -> list[str]:
        """The entries that its notes name or cite. Another brief names those of its own doc."""
        words, cited = latin_words(candidate.title), list[str]()
        for source in candidate.sources:
            if not source.brief_of:
                words += latin_words(source.item.text[:_SEARCHED])
                cited += source.item.cited
        # Searching every row's whole text is too slow, so each distinct word is looked up once.
        names = list(filter(self._names_an_entry, dict.fromkeys(words)))
        names += (self._names_by_id[key] for key in cited if key in self._names_by_id)
        own_names = set(map(self._names_by_id.get, candidate.ids))
        return [name for name in dict.fromkeys(names) if name not in own_names]

    def _names_an_entry(self, word: str) -> bool:
        """Whether an entry's name opens with the word, in the same spelling."""
        if word not in self._is_name:
            is_plain = len(word) < 3 or self._lexicon.is_everyday(word)
            namings = [] if is_plain else self._doc.entries_named_in(word)
            self._is_name[word] = False
            for entry in namings[0].entries if namings else ():
                name = split_title(entry.title)[0].split()
                self._is_name[word] |= name[:1] == [word] and len(name) <= _NAME_WORDS
        return self._is_name[word]


def _length(item: Item) -> int:
    """In bytes, by which a Chinese and an English sentence are about equally long."""
    return len(item.text.encode(errors="replace"))


def _usual_lengths(candidates: Iterable[Candidate]) -> dict[str, float]:
    """For each note, how long an item is that its author took no special trouble over.

    A digest that pastes every abstract says no more for its items than one that lists titles.
    """
    lengths: dict[str, list[int]] = defaultdict(lambda: [_PLAIN_LENGTH, _PLAIN_LENGTH])
    for candidate in candidates:
        for source in candidate.sources:
            if source.item.author_verdict == AuthorVerdict.LISTED:
                lengths[source.path].append(_length(source.item))
    return {path: median(lengths[path]) for path in lengths}


def _support(candidate: Candidate, usual_lengths: dict[str, float]) -> _Reasons:
    """Write-ups, authors, ratings and votes. They multiply, so what is off the topic stays low."""
    factors, verdicts = {}, set()
    times, author = 1.0, ""  # how much more than usual its most diligent author wrote
    for source in candidate.sources:
        if source.is_evidence:
            usual = max(usual_lengths.get(source.path, 0), _PLAIN_LENGTH)
            times, author = max((times, author), (_length(source.item) / usual, source.author))
            verdicts.add(source.item.author_verdict)
    reason = tr("written up by {author}", author=author) if times >= 2 else ""
    factors[reason] = min(times, 4) ** 0.7
    if (authors := len(candidate.authors)) > 1:
        factors[tr("listed by {authors} people", authors=authors)] = 1 + 0.3 * math.log2(authors)
    if rating := candidate.rating:
        factors[tr("rated {rating} of 5", rating=rating)] = 1 + 0.1 * (rating - 3)
    if votes := candidate.votes:
        factors[f"{votes}▲"] = 1 + 0.08 * min(math.log10(max(votes, 1)), 3)
    if verdicts == {AuthorVerdict.LOW}:
        factors[tr("ranked low by {authors}", authors=", ".join(candidate.authors))] = 0.7
    elif verdicts and AuthorVerdict.LISTED not in verdicts:
        factors[tr("unverified")] = 0.85
    return factors
