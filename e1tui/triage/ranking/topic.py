"""What a doc is about as a whole, and how close a candidate comes to that."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Section
from e1tui.text.terms import Lexicon, Vector

TITLE_LENGTH, _DESCRIPTION_LENGTH, GIST_LENGTH = 400, 160, 240  # the characters that are read
_DESCRIPTION = 0.4  # the weight of what an entry says besides its title
# Authors, link labels, affiliations and addresses say nothing about an entry's subject.
_NO_SUBJECT = re.compile(
    r"(?:[A-Z][^\W\dA-Z]*[ .-]+){1,3}[A-Z][^\W\dA-Z]+(?:[,.]|$)|\[\w+\]|\(@[^)]*|https?://[!-~]+"
)

_SAMPLE = 1400  # entries are enough to tell what a doc is about, which the queue waits for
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


@lru_cache(maxsize=1 << 13)
def entry_terms(entry: Entry, lexicon: Lexicon) -> Vector:
    """The terms of an entry's title, which weigh 1, and those of the start of its description."""
    rest = entry.text[: TITLE_LENGTH + _DESCRIPTION_LENGTH].replace(entry.title, " ")
    description = lexicon.terms(_NO_SUBJECT.sub(" ", rest[:_DESCRIPTION_LENGTH]))
    title = lexicon.terms(entry.title[:TITLE_LENGTH])
    return dict.fromkeys(description, _DESCRIPTION) | dict.fromkeys(title, 1)


def titles(candidate: Candidate) -> str:
    """Every title that the candidate goes by."""
    given = [candidate.title]
    for work in candidate.works:
        given += [*work.titles, work.card.title if work.card else ""]
    return " ; ".join(dict.fromkeys(given))[:TITLE_LENGTH]


def summary(candidate: Candidate, length: int) -> str:
    """The start of what the candidate's card and its notes say of it."""
    card = candidate.card
    parts = [card.tldr[: length // 2] if card else "", *candidate.opening]
    return " ; ".join(filter(None, dict.fromkeys(parts)))[:length]


def filed_once(sections: Sequence[Section]) -> list[list[Entry]]:
    """Each section's entries. One that is listed twice stays where it has the fewest neighbours.

    Otherwise a section of highlights, which repeats the others, would seem to take everything.
    """
    filed: list[list[Entry]] = [[] for _ in sections]
    taken: set[str] = set()
    for place, section in sorted(enumerate(sections), key=lambda pair: len(pair[1].entries)):
        for entry in section.entries:
            if taken.isdisjoint((entry.title, *entry.ids)):
                filed[place].append(entry)
        for entry in section.entries:
            taken.update((entry.title, *entry.ids))
    return filed


class Closeness(NamedTuple):
    value: float  # the share of the candidate's terms that are typical of the doc, 0 to 1
    foreign: bool  # whether it is plainly about something else
    words: tuple[str, ...]  # those that count most, as the candidate spells them
    terms: tuple[str, ...]  # all of the candidate's


class TopicProfile:
    """How typical of a doc each term is. It holds no part of the doc, so it is quick to cache."""

    def __init__(self, doc: LivingDoc) -> None:
        self.lexicon = lexicon = Lexicon(doc.words)
        filed = filed_once(doc.targets)
        stride = 1 + sum(map(len, filed)) // _SAMPLE
        entries: list[Vector] = []
        counts: Counter[str] = Counter()
        # These may be rare in a long doc, and are still plainly part of its subject.
        self._key_terms: set[str] = set()
        for section, section_entries in zip(doc.targets, filed, strict=True):
            sample = section_entries[::-stride]
            entries += (entry_terms(entry, lexicon) for entry in sample)
            heading = lexicon.terms(section.heading[:TITLE_LENGTH])
            # A heading counts several times, since its entries may be few, or only names.
            counts.update(dict.fromkeys(heading, 2 + len(sample) // 4))
            self._key_terms.update(heading)
            # The first word of a phrase, such as `Random Attention`, names nothing.
            for name in (entry.title for entry in sample if " " not in entry.title):
                if len(terms := list(lexicon.terms(name[:TITLE_LENGTH]))) <= _NAME_TERMS:
                    self._key_terms.update(terms[:1])
        self._key_terms -= lexicon.commonplace

        half = max(2.0, _TYPICAL * len(entries))
        counts.update(chain.from_iterable(entries))
        counts.update(dict.fromkeys(lexicon.terms(doc.topic), round(half)))
        self._counts, self._entry_count = counts, len(entries)
        self._typical = {term: count / (count + half) for term, count in counts.items()}
        # A word that any text has keeps nothing on topic, unless this doc is full of it.
        by_chance = (term for term in lexicon.commonplace if counts[term] < half)
        self._specific = self._typical | dict.fromkeys(by_chance, 0.0)
        self._pair_weight = _PAIR if max(counts, default="") >= _FIRST_HAN else 0

        # A broad list has untypical entries of its own. A candidate is off its topic only if it
        # is less typical than all of them.
        self._least_share = _FOREIGN
        for weights in entries:
            title = [term for term in weights if weights[term] == 1]
            shared, size = self._weigh(title, self._specific)
            if size >= _FEWEST_TERMS and self._key_terms.isdisjoint(title):
                self._least_share = min(self._least_share, shared / (size + 1))

    def closeness(self, candidates: Sequence[Candidate]) -> list[Closeness]:
        """The closeness of each of one evening's candidates."""
        texts = []
        tonight: Counter[str] = Counter()
        for candidate in candidates:
            title = self.lexicon.terms(titles(candidate))
            gist = self.lexicon.terms(summary(candidate, GIST_LENGTH))
            texts.append((title, gist))
            tonight.update(title.keys() | gist.keys())
        # A word that is commoner in tonight's notes than in the doc is in fashion everywhere.
        telling = {}
        for term in tonight.keys() & self._typical.keys():
            in_doc = self._counts[term] / max(self._entry_count, 1)
            in_notes = tonight[term] / (len(texts) + _FEW)
            telling[term] = self._typical[term] * min(1, in_doc / in_notes)
        return [
            Closeness(
                self._value(title, gist, telling),
                self._is_foreign(title, gist),
                self._leading_words({**title, **gist, **title}),  # as the title spells them
                tuple(title | gist),
            )
            for title, gist in texts
        ]

    def _value(self, title: Collection[str], gist: Collection[str], telling: Vector) -> float:
        shared, size = self._weigh(title, telling)
        gist_shared, gist_size = self._weigh(gist, telling)
        scale = _SUMMARY_TERMS / max(gist_size, _SUMMARY_TERMS)
        # One shared word may be chance, the more so the less typical of the doc it is.
        best = max((self._weigh([term], telling)[0] for term in title), default=0)
        return (shared - best * (1 - best) + scale * gist_shared) / (size + scale * gist_size + 1)

    def _is_foreign(self, title: Collection[str], gist: Collection[str]) -> bool:
        if self._entry_count < _FEWEST_ENTRIES or not self._key_terms.isdisjoint(title):
            return False
        shared, size = self._weigh(title, self._specific)
        gist_shared, gist_size = self._weigh(gist, self._specific)
        share = max(shared / (size + 1), gist_shared / (gist_size + 1))
        # A commonplace word says little of the subject, but shows that this is no bare name.
        common = sum(term in self.lexicon.commonplace for term in (*title, *gist))
        length = size + gist_size + (1 - _COMMONPLACE) * common
        return length >= _FEWEST_TERMS and share < self._least_share

    def _weigh(self, terms: Iterable[str], typical: Vector) -> tuple[float, float]:
        """How much of the terms' weight is typical of the doc, and their whole weight."""
        shared = size = 0.0
        for term in terms:
            weight = 1 if term < _FIRST_HAN else self._pair_weight
            if term in self.lexicon.commonplace:
                weight = _COMMONPLACE
            size += weight
            shared += weight * typical.get(term, 0)
        return shared, size

    def _leading_words(self, words: dict[str, str]) -> tuple[str, ...]:
        """Those of a text's words whose terms are most typical of the doc, in the text's order."""
        shown = []
        for term in words:
            # A pair of characters may be half of two words, which is nothing to show.
            is_telling = term < _FIRST_HAN and term not in self.lexicon.commonplace
            if is_telling and self._typical.get(term, 0) >= _WORTH_SHOWING:
                shown.append(term)
        leading = sorted(shown, key=self._typical.__getitem__, reverse=True)[:_WORDS_SHOWN]
        return tuple(dict.fromkeys(words[term] for term in shown if term in leading))
