"""What a doc is about as a whole, and how close a candidate comes to that."""

from __future__ import annotations

import heapq
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Section
from e1tui.kb.living.sections import in_text
from e1tui.text import ids
from e1tui.text.names import split_title
from e1tui.text.strings import fold, narrow
from e1tui.text.terms import Lexicon, TermWeights, Vector, dot, total, unit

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


class TypicalTerms:
    """How typical of the doc each term is."""

    def __init__(self, topic: str, samples: Sequence[SectionSample], lexicon: Lexicon) -> None:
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
        read = [(terms(titles(one)), terms(summary(one, GIST_LENGTH))) for one in candidates]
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


def _key_terms(samples: Sequence[SectionSample]) -> Iterator[str]:
    """Terms that may be rare in a long doc, and are still plainly part of its subject."""
    for sample in samples:
        yield from sample.heading
        for entry in sample.entries:
            if len(title := _title(entry)) <= _NAME_TERMS:
                yield from title[:1]


def _title(entry: Vector) -> list[str]:
    return [term for term, weight in entry.items() if weight == 1]


_ENTRIES = 1400  # are enough to tell what a doc is about, which the first frame waits for
_ENTRY_LENGTH = 160
TITLE_LENGTH = 400
GIST_LENGTH = 240

_DESCRIPTION = 0.4  # the weight of what an entry says besides its title

# Authors, link labels, affiliations and addresses say nothing about an entry's subject.
_NO_SUBJECT = re.compile(
    r"(?:[A-Z][^\W\dA-Z]*[ .-]+){1,3}[A-Z][^\W\dA-Z]+(?:[,.]|$)|\[\w+\]|\(@[^)]*|https?://[!-~]+"
)


@dataclass(frozen=True)
class SectionSample:
    """The terms of a section's heading and entries."""

    heading: Vector
    entries: tuple[Vector, ...]  # its latest, if the doc is very long


def samples_of(sections: Sequence[Section], lexicon: Lexicon) -> list[SectionSample]:
    filed = filed_once(sections)
    kept = _fair_share([len(entries) for entries in filed])
    return [
        SectionSample(
            dict.fromkeys(lexicon.terms(section.heading[:TITLE_LENGTH]), 1),
            tuple(entry_terms(entry, lexicon) for entry in entries[-kept:]),
        )
        for section, entries in zip(sections, filed, strict=True)
    ]


def filed_once(sections: Sequence[Section]) -> list[list[Entry]]:
    """Each section's entries. One that is listed twice stays where it has the fewest neighbours.

    Otherwise a section of highlights, which repeats the others, would seem to take everything.
    """
    filed: list[list[Entry]] = [[] for _ in sections]
    taken: set[str] = set()
    for row, section in sorted(enumerate(sections), key=lambda pair: len(pair[1].entries)):
        filed[row] = [one for one in section.entries if taken.isdisjoint((one.title, *one.ids))]
        taken.update(name for one in section.entries for name in (one.title, *one.ids))
    return filed


def _fair_share(sizes: Sequence[int]) -> int:
    """The most entries that any one section may give, so that small ones give all theirs."""
    left = _ENTRIES
    for done, size in enumerate(sorted(sizes)):
        share = left // (len(sizes) - done)
        if size > share:
            return max(share, 1)
        left -= size
    return _ENTRIES


def entry_terms(entry: Entry, lexicon: Lexicon) -> Vector:
    rest = entry.text[: TITLE_LENGTH + _ENTRY_LENGTH].replace(entry.title, " ")[:_ENTRY_LENGTH]
    described = dict.fromkeys(lexicon.terms(_NO_SUBJECT.sub(" ", rest)), _DESCRIPTION)
    return described | dict.fromkeys(lexicon.terms(entry.title[:TITLE_LENGTH]), 1)


def titles(candidate: Candidate) -> str:
    """Every title that the candidate goes by."""
    given = [candidate.title]
    for work in candidate.works:
        given += [*work.titles, work.card.title if work.card else ""]
    return " ; ".join(dict.fromkeys(given))[:TITLE_LENGTH]


def summary(candidate: Candidate, length: int) -> str:
    """The start of what its card and its notes say of it."""
    card = candidate.card
    parts = [card.tldr[: length // 2] if card else "", *candidate.opening]
    return " ; ".join(part[:length] for part in dict.fromkeys(parts) if part)[:length]


def subject(candidate: Candidate, lexicon: Lexicon) -> dict[str, str]:
    """The terms of its titles and of the start of its summary."""
    return lexicon.terms(f"{titles(candidate)} ; {summary(candidate, GIST_LENGTH)}")


def month(identifiers: Iterable[str]) -> int | None:
    """When an arXiv id among them was given out, in months since 2000."""
    for identifier in identifiers:
        if identifier[:4].isdigit() and ids.kind(identifier) == "arxiv":
            return int(identifier[:2]) * 12 + int(identifier[2:4])
    return None


def origin(identifiers: Sequence[str], urls: Sequence[str]) -> tuple[str, ...]:
    """Where it was published, broadly and exactly: `("url", "github.com")`. Empty if unknown."""
    if identifiers and all(ids.kind(one) == "doi" for one in identifiers):
        return "url", identifiers[0].partition("/")[0]  # a DOI's prefix is its publisher's
    if identifiers:
        return "id", min(map(ids.kind, identifiers))
    return ("url", ids.same_page(urls[0]).partition("/")[0]) if urls else ()


_SUMMARY_LENGTH = 800
_SUMMARY = 0.8  # the weight of a candidate's summary, where its titles have 1
_TOPIC_WORD = 0.3  # the topic's own name says little, since every title may have it


def candidate_terms(candidate: Candidate, lexicon: Lexicon, topic: str) -> Vector:
    """The terms of its titles and its summary, weighted so that a long summary drowns nothing."""

    def weighed(text: str) -> Vector:
        words = lexicon.terms(text)
        given = {words[term] for term in lexicon.terms(topic).keys() & words.keys()}
        return unit({term: _TOPIC_WORD if word in given else 1 for term, word in words.items()})

    described = summary(candidate, _SUMMARY_LENGTH)
    return total([(1, weighed(titles(candidate))), (_SUMMARY, weighed(described))])


_LINK = re.compile(r"https?://[!-~]+")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-.][A-Za-z0-9]+)*")
_ITEM_LENGTH = 4000
_NAME_WORDS = 3  # a longer title is a phrase, and its first word is no name


class EntryNames:
    """Names are compared with their case, so `Mercury` is not found in `mercury`."""

    def __init__(self, sections: Sequence[Section], lexicon: Lexicon) -> None:
        entries = [entry for section in sections for entry in section.entries]
        heads = [split_title(entry.title)[0] for entry in entries]
        # A word that the doc uses in headings or in other titles is a subject, such as KV.
        subjects = {word for section in sections for word in _WORD.findall(section.heading)}
        self._by_id: dict[str, str] = {}
        names = set()
        for entry, head in zip(entries, heads, strict=True):
            words = head.split()
            name = words[0] if 0 < len(words) <= _NAME_WORDS else ""
            is_name = len(words) == 1 or not (name.istitle() or name.islower())
            if is_name and len(name) > 2 and not lexicon.is_everyday(name):
                names.add(name)
            self._by_id |= dict.fromkeys(entry.ids, head)
        self._names = frozenset(names - subjects)

    def named_by(self, candidate: Candidate) -> list[str]:
        """The entries that its sources name or cite, in their order."""
        items = [source.item for source in candidate.sources if not source.brief_of]
        text = " ".join([candidate.title, *(item.text[:_ITEM_LENGTH] for item in items)])
        found = [
            word for word in _WORD.findall(_LINK.sub(" ", narrow(text))) if word in self._names
        ]
        found += [self._by_id[one] for item in items for one in item.cited if one in self._by_id]
        own = {self._by_id.get(one) for one in candidate.ids}
        return [name for name in dict.fromkeys(found) if name not in own]


_ADVICE_LENGTH = 1000


class SectionAdvice:
    """Reads 建议归入 against one doc's headings."""

    def __init__(self, topic: str, sections: Sequence[Section], lexicon: Lexicon) -> None:
        self._topic = topic
        self._file = re.compile(rf"(?<![a-z0-9_-]){re.escape(fold(topic))}(?:\.md| ?§)")
        self._sections = [replace(section, entries=()) for section in sections]
        self._lexicon = lexicon

    def sections(self, candidate: Candidate) -> list[Section]:
        """The targets asked for, without entries: each source's first choice, then the others."""
        choices = [
            choice
            for source in candidate.sources
            if source.item.suggested
            for choice in enumerate(self._asked_by(source))
        ]
        choices.sort(key=lambda choice: choice[0])
        return list({section.key: section for _, section in choices}.values())

    def place(self, candidate: Candidate) -> str | None:
        """Where in this doc a source wants it: a heading, or else just the topic."""
        if asked := self.sections(candidate):
            return asked[0].heading
        named = (self._names_doc(source.item.suggested) for source in candidate.sources)
        return self._topic if any(named) else None

    def _names_doc(self, text: str) -> bool:
        return bool(text) and self._file.search(fold(text[:_ADVICE_LENGTH])) is not None

    def _asked_by(self, source: Source) -> list[Section]:
        text = source.item.suggested[:_ADVICE_LENGTH]
        if source.brief_of:
            # A section in a brief is one of that brief's own doc, unless it names another doc.
            text = f"{source.brief_of}.md {text}"
        named = [one for one in in_text(self._sections, text, self._topic) if one.target]
        if self._names_doc(text):
            return named
        # Every topic reads the same notes and may have a §1.(3), so the words must agree too.
        label = self._lexicon.terms(text).keys()
        return [
            section
            for section in named
            if not label or not label.isdisjoint(self._lexicon.terms(section.heading))
        ]


_SUGGESTIONS = 3
_COMPARED = 400  # of a longer section, only the latest entries are compared
_RELATED = 0.1  # the least cosine at which an entry is worth showing


@dataclass(frozen=True, slots=True)
class TopicProfile:
    """Learnt from one doc. It holds no part of the doc, so it is small enough to cache."""

    topic: str
    rows: dict[str, int]  # each target's position, by its key
    lexicon: Lexicon
    weights: TermWeights
    advice: SectionAdvice
    typical: TypicalTerms
    names: EntryNames

    @classmethod
    def learn(cls, doc: LivingDoc) -> TopicProfile:
        lexicon = Lexicon(doc.words)
        samples = samples_of(doc.targets, lexicon)
        return cls(
            doc.topic,
            {section.key: row for row, section in enumerate(doc.targets)},
            lexicon,
            TermWeights([entry for sample in samples for entry in sample.entries]),
            SectionAdvice(doc.topic, doc.sections, lexicon),
            TypicalTerms(doc.topic, samples, lexicon),
            EntryNames(doc.targets, lexicon),
        )

    def suggest(
        self, doc: LivingDoc, candidate: Candidate, scores: Sequence[float]
    ) -> tuple[Section, ...]:
        """Three targets of its doc: those that the sources ask for, then those that score best."""
        likely = heapq.nlargest(_SUGGESTIONS, range(len(scores)), key=scores.__getitem__)
        asked = (self.rows[section.key] for section in self.advice.sections(candidate))
        return tuple(doc.targets[row] for row in dict.fromkeys([*asked, *likely]))[:_SUGGESTIONS]

    def nearest(self, section: Section, candidate: Candidate, count: int = 3) -> tuple[Entry, ...]:
        """The section's entries nearest to the candidate, best first; its last if none is near."""
        entries = section.entries[-_COMPARED:]
        terms = candidate_terms(candidate, self.lexicon, self.topic)
        asked = self.weights.weigh({term: terms[term] for term in terms if term in self.weights})
        likeness = [dot(asked, _vector(self.weights, self.lexicon, entry)) for entry in entries]
        rows = heapq.nlargest(count, range(len(entries)), key=likeness.__getitem__)
        near = tuple(entries[row] for row in rows if likeness[row] >= _RELATED)
        return near or entries[max(len(entries) - count, 0) :]


@lru_cache(maxsize=1 << 13)
def _vector(weights: TermWeights, lexicon: Lexicon, entry: Entry) -> Vector:
    return weights.weigh(entry_terms(entry, lexicon))
