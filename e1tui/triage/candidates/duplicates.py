"""Candidates that share no id or link, yet are likely one thing under two titles."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz import fuzz
from rapidfuzz.distance import Postfix, Prefix

from e1tui.kb.candidates import Candidate
from e1tui.text import ids
from e1tui.text.names import is_coined, same_title, split_title
from e1tui.text.strings import fold, is_han, name_key
from e1tui.text.terms import words_of
from e1tui.text.words import WORDS

_FILLER = frozenset(WORDS["filler"])
_LIKELY = 80  # of 100
_LEAST_TERMS = 3  # "Technical Report" is the title of many things
_WHOLE_TERMS = 6  # a title of this many terms that another contains whole is the same work
_STEM = 4  # words are compared by this many first letters
_CROWD = 40  # a term in more titles than this does not point to a duplicate


class _ComparedTitle:
    def __init__(self, candidate: Candidate, title: str) -> None:
        self.candidate, self.written = candidate, title
        english, chinese = [], ""
        self.terms: set[str] = set()  # its words, and its pairs of Chinese characters
        self.numbers: set[str] = set()
        for word in words_of(fold(title)):
            if is_han(word[0]):
                chinese += word
                self.terms.update(map("".join, pairwise(word)))
            elif word not in _FILLER:
                english.append(word)
                self.terms.add(word)
                if not word.isalpha() or word in ("ii", "iii", "iv"):
                    self.numbers.add(word)
        self.stems = {word[:_STEM] for word in english}
        self.text = " ".join(sorted(english)) + chinese
        self.head = split_title(title)[0]


def likely_duplicates(candidates: Sequence[Candidate]) -> dict[str, str]:
    """For each candidate that has one, the key of its likeliest duplicate."""
    titles: list[_ComparedTitle] = []
    for candidate in candidates:
        if len(candidate.works) == 1 and not candidate.dropped:
            titles += (_ComparedTitle(candidate, text) for text in dict.fromkeys(candidate.titles))
    having: dict[str, list[_ComparedTitle]] = defaultdict(list)
    for title in titles:
        for term in title.terms:
            having[term].append(title)
    best: dict[str, tuple[float, str]] = {}
    for title in titles:
        if title.candidate.works[0].arxiv:
            continue  # its duplicate has no arXiv id, and finds it from the other side
        sharing: Counter[_ComparedTitle] = Counter()
        for term in sorted(title.terms):
            if len(having[term]) <= _CROWD:
                sharing.update(having[term])
        for other, _ in sharing.most_common(_CROWD // 4):
            score, keys = _likeness(title, other), (title.candidate.key, other.candidate.key)
            if score >= _LIKELY and _may_be_one(title.candidate, other.candidate):
                for key, duplicate in keys, keys[::-1]:
                    best[key] = max(best.get(key, (0, "")), (score, duplicate))
    return {key: duplicate for key, (_, duplicate) in best.items()}


def _may_be_one(first: Candidate, second: Candidate) -> bool:
    """False if both have an id of one kind, or if one note links both on the same site."""
    if first is second or set(map(ids.kind, first.ids)) & set(map(ids.kind, second.ids)):
        return False
    return _notes_and_sites(first).isdisjoint(_notes_and_sites(second))


def _notes_and_sites(candidate: Candidate) -> set[tuple[str, str]]:
    sources = candidate.sources
    return {(source.path, url.split("/")[2]) for source in sources for url in source.item.urls}


def _likeness(title: _ComparedTitle, other: _ComparedTitle) -> float:
    score = fuzz.ratio(title.text, other.text)
    if is_coined(title.head) and is_coined(other.head):
        if fold(title.head) != fold(other.head):
            return 0
        if same_title(title.written, other.written):
            return max(_LIKELY, score)
    shared = len(title.terms & other.terms)
    if shared == min(len(title.terms), len(other.terms)) and shared >= _WHOLE_TERMS:
        score = max(_LIKELY, score)
    if score < _LIKELY or shared < _LEAST_TERMS or _numbers_differ(title.numbers, other.numbers):
        return 0
    return 0 if _words_differ(title, other) else score


def _numbers_differ(numbers: set[str], others: set[str]) -> bool:
    """EAGLE-2 is not EAGLE-3, nor EAGLE; but one title may add a year."""
    are_years = all(len(number) == 4 and number.startswith("20") for number in numbers ^ others)
    return not (are_years and (numbers <= others or others <= numbers))


def _words_differ(title: _ComparedTitle, other: _ComparedTitle) -> bool:
    """Whether a key word differs, as in `Deploying vLLM on…` and `Deploying SGLang on…`."""
    if title.stems - other.stems and other.stems - title.stems:
        # People reword the title of a post, but a paper keeps its own, or at least its name.
        is_paper = bool(title.candidate.ids or other.candidate.ids)
        is_renamed = name_key(title.head) != name_key(other.head)
        return len(title.stems ^ other.stems) == 2 or (is_paper and is_renamed)
    # In Chinese, a key word is a stretch of up to three characters between two equal ends.
    start = Prefix.similarity(title.text, other.text)
    rests = title.text[start:], other.text[start:]
    end = Postfix.similarity(*rests)
    return all(0 < len(rest) - end <= 3 and is_han(rest[0]) for rest in rests)
