"""What a doc is about as a whole, and how close a candidate comes to that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from e1tui.kb.candidates import Candidate
from e1tui.text.terms import Lexicon, Vector
from e1tui.triage.routing import texts

_TYPICAL = 0.05  # a term in this share of the entries is half typical of the doc
_COMMONPLACE = 0.35  # the weight of a word that papers on any topic have
_PAIR = 0.3  # of two Chinese characters, which more often than not are no word
_SUMMARY_TERMS = 6  # a summary weighs at most as much as a title of this many terms
_FEW = 20  # added to the evening, since a few candidates cannot tell what is in fashion
_FIRST_HAN = "\u3400"

# Hiding a relevant item is worse than showing a stray one. So a candidate is foreign only if the
# doc has enough entries, and the candidate enough terms, to judge by.
_FOREIGN = 0.1
_FEWEST_ENTRIES = 12
_FEWEST_TERMS = 5
_NAME_TERMS = 3  # a title with no more terms than this is a bare name

_WORDS_SHOWN = 3
_WORTH_SHOWING = 0.35


class Closeness(NamedTuple):
    value: float  # the share of its terms that are typical of the doc, 0 to 1
    foreign: bool  # whether it is plainly about something else
    words: tuple[str, ...]  # those that count most, as the candidate spells them
    terms: tuple[str, ...]  # all of its own


class TopicProfile:
    """How typical of the doc each term is."""

    def __init__(
        self, topic: str, samples: Sequence[texts.SectionSample], lexicon: Lexicon
    ) -> None:
        self._lexicon = lexicon
        self._entries = sum(len(sample.entries) for sample in samples)
        half = max(2.0, _TYPICAL * self._entries)
        counts = Counter(term for sample in samples for one in sample.entries for term in one)
        for sample in samples:
            # A heading counts several times, since its entries may be few, or only names.
            counts.update(dict.fromkeys(sample.heading, 2 + len(sample.entries) // 4))
        counts.update(dict.fromkeys(lexicon.terms(topic), round(half)))
        self._typical = {term: count / (count + half) for term, count in counts.items()}
        self._shares = {term: count / max(self._entries, 1) for term, count in counts.items()}
        self._key_terms = frozenset(_key_terms(samples)) - lexicon.commonplace
        self._pair = _PAIR if any(term >= _FIRST_HAN for term in counts) else 0
        # A broad list has untypical entries of its own. A candidate is off its topic only if it
        # is less typical than all of them.
        titles = (_title(entry) for sample in samples for entry in sample.entries)
        own = [self._weigh(one, self._typical) for one in titles if self._key_terms.isdisjoint(one)]
        shares = [shared / (size + 1) for shared, size in own if size >= _FEWEST_TERMS]
        self._least_share = min([_FOREIGN, *shares])

    def closeness(self, candidates: Sequence[Candidate]) -> list[Closeness]:
        """Of each of one evening's candidates."""
        terms = self._lexicon.terms
        read = [
            (terms(texts.titles(one)), terms(texts.summary(one, texts.GIST_LENGTH)))
            for one in candidates
        ]
        # A word that is commoner in tonight's notes than in the doc is in fashion everywhere.
        tonight = Counter(term for named, described in read for term in named | described)
        telling = {
            term: self._typical[term] * min(1, self._shares[term] * (len(read) + _FEW) / count)
            for term, count in tonight.items()
            if term in self._typical
        }
        return [
            Closeness(
                self._value(named, described, telling),
                self._is_foreign(named, described),
                self._leading_words({**named, **described, **named}),  # as the title spells them
                tuple(named | described),
            )
            for named, described in read
        ]

    def _value(self, named: Collection[str], described: Collection[str], telling: Vector) -> float:
        shared, size = self._weigh(named, telling)
        more_shared, more_size = self._weigh(described, telling)
        scale = _SUMMARY_TERMS / max(more_size, _SUMMARY_TERMS)
        # One shared word may be chance, the more so the less typical of the doc it is.
        best = max((self._weigh([term], telling)[0] for term in named), default=0)
        return (shared - best * (1 - best) + scale * more_shared) / (size + scale * more_size + 1)

    def _is_foreign(self, named: Collection[str], described: Collection[str]) -> bool:
        parts = [self._weigh(terms, self._typical) for terms in (named, described)]
        return (
            self._entries >= _FEWEST_ENTRIES
            and sum(size for _, size in parts) >= _FEWEST_TERMS
            and all(shared / (size + 1) < self._least_share for shared, size in parts)
            and self._key_terms.isdisjoint(named)
        )

    def _weigh(self, terms: Iterable[str], typical: Vector) -> tuple[float, float]:
        """How much of the terms' weight is typical of the doc, and their whole weight."""
        shared = size = 0.0
        commonplace = self._lexicon.commonplace
        for term in terms:
            weight = _COMMONPLACE if term in commonplace else 1 if term < _FIRST_HAN else self._pair
            size += weight
            shared += weight * typical.get(term, 0)
        return shared, size

    def _leading_words(self, words: dict[str, str]) -> tuple[str, ...]:
        shared = {term for term in words if self._typical.get(term, 0) >= _WORTH_SHOWING}
        shared -= self._lexicon.commonplace
        # A pair of characters may be half of two words, which is nothing to show.
        shown = [term for term in words if term in shared and term < _FIRST_HAN]
        leading = sorted(shown, key=self._typical.__getitem__, reverse=True)[:_WORDS_SHOWN]
        return tuple(dict.fromkeys(words[term] for term in shown if term in leading))


def _key_terms(samples: Sequence[texts.SectionSample]) -> Iterator[str]:
    """Terms that may be rare in a long doc, and are still plainly part of its subject."""
    for sample in samples:
        yield from sample.heading
        for entry in sample.entries:
            if len(title := _title(entry)) <= _NAME_TERMS:
                yield from title[:1]


def _title(entry: Vector) -> list[str]:
    return [term for term, weight in entry.items() if weight == 1]
