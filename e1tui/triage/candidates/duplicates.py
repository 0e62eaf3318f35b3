"""Candidates that share no id or link, yet are likely one thing under two titles."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz
from rapidfuzz.distance import Postfix, Prefix

from e1tui.kb.candidates import Candidate
from e1tui.text import ids
from e1tui.text.names import split_title
from e1tui.text.strings import fold, is_han, name_key

_TERM = re.compile(r"[a-z0-9]+(?:[-.][0-9][a-z0-9]*)*|[\u3400-\u9fff]+")
_NAME = re.compile(r"([A-Za-z][\w.+-]{2,30}) ?(?:[:：]|$)", re.ASCII)
_NUMBER = re.compile(r"\d|^(?:ii|iii|iv)$")
_FILLER = frozenset(
    {"a", "an", "the", "of", "for", "and", "in", "on", "to", "with", "that", "how", "why", "our"}
)
LIKELY = 80  # of 100
LEAST_TERMS = 3  # "Technical Report" is the title of many things
WHOLE_TERMS = 6  # a title of this many terms that another contains whole is the same work
STEM = 4  # words are compared by this many first letters
CROWD = 40  # a term in more titles than this does not point to a duplicate


@dataclass(frozen=True, slots=True)
class _TitleTerms:
    candidate: Candidate
    terms: frozenset[str]  # words, and pairs of Chinese characters
    written: str
    text: str  # its English words, sorted, then its Chinese
    name: str  # the coined name before its colon, if it has one

    @classmethod
    def of(cls, candidate: Candidate, title: str) -> _TitleTerms:
        found = [term for term in _TERM.findall(fold(title)) if term not in _FILLER]
        terms = frozenset(piece for term in found for piece in _pieces(term))
        name = _NAME.match(title)
        coined = name[1] if name and not name[1].istitle() and not name[1].islower() else ""
        english = " ".join(sorted(term for term in found if term.isascii()))
        chinese = "".join(term for term in found if not term.isascii())
        return cls(candidate, terms, title, english + chinese, coined.casefold())


def _pieces(term: str) -> Iterator[str]:
    if is_han(term[0]):
        yield from (term[at : at + 2] for at in range(max(1, len(term) - 1)))
    else:
        yield term


def likely_duplicates(candidates: Sequence[Candidate]) -> dict[str, str]:
    """For each candidate that has one, the key of its likeliest duplicate."""
    titles = [
        _TitleTerms.of(candidate, title)
        for candidate in candidates
        if len(candidate.works) == 1 and not candidate.dropped
        for title in dict.fromkeys(candidate.titles)
    ]
    having: dict[str, list[int]] = defaultdict(list)
    for at, title in enumerate(titles):
        for term in title.terms:
            having[term].append(at)
    best: dict[str, tuple[float, str]] = {}
    for title in titles:
        if title.candidate.works[0].arxiv:
            continue  # its duplicate has no arXiv id, and finds it from the other side
        rare = (having[term] for term in sorted(title.terms) if len(having[term]) <= CROWD)
        for at, _ in Counter(at for found in rare for at in found).most_common(CROWD // 4):
            one, other = title.candidate, titles[at].candidate
            if (score := _likeness(title, titles[at])) >= LIKELY and _may_be_one(one, other):
                for key, duplicate in ((one.key, other.key), (other.key, one.key)):
                    best[key] = max(best.get(key, (0, "")), (score, duplicate))
    return {key: duplicate for key, (_, duplicate) in best.items()}


def _may_be_one(one: Candidate, other: Candidate) -> bool:
    """False if both have an id of one kind, or if one note links both on the same site."""
    if one is other or set(map(ids.kind, one.ids)) & set(map(ids.kind, other.ids)):
        return False
    return _listings(one).isdisjoint(_listings(other))


def _listings(candidate: Candidate) -> set[tuple[str, str]]:
    return {(one.path, url.split("/")[2]) for one in candidate.sources for url in one.item.urls}


def same_title(one: str, other: str) -> bool:
    """Equal, or the same name with a subtitle that one of them lacks or has translated."""
    if name_key(one) == name_key(other):
        return bool(name_key(one))
    (name, rest), (other_name, other_rest) = split_title(one), split_title(other)
    if not name_key(name) or name_key(name) != name_key(other_name):
        return False
    return not rest or not other_rest or any(map(is_han, rest)) != any(map(is_han, other_rest))


def _likeness(one: _TitleTerms, other: _TitleTerms) -> float:
    score = fuzz.ratio(one.text, other.text)
    if one.name and other.name:
        if one.name != other.name:
            return 0
        if same_title(one.written, other.written):
            return max(LIKELY, score)
    shared = len(one.terms & other.terms)
    if shared == min(len(one.terms), len(other.terms)) and shared >= WHOLE_TERMS:
        score = max(LIKELY, score)
    if score < LIKELY or shared < LEAST_TERMS:
        return 0
    return 0 if _numbers_differ(one, other) or _words_differ(one, other) else score


def _numbers_differ(one: _TitleTerms, other: _TitleTerms) -> bool:
    """EAGLE-2 is not EAGLE-3, nor EAGLE; but one title may add a year."""
    mine, theirs = (
        {term for term in title.terms if _NUMBER.search(term)} for title in (one, other)
    )
    adds_only_years = all(re.fullmatch(r"20\d\d", term) for term in mine ^ theirs)
    return not (adds_only_years and (mine <= theirs or theirs <= mine))


def _words_differ(one: _TitleTerms, other: _TitleTerms) -> bool:
    """Whether a key word differs, as in `Deploying vLLM on…` and `Deploying SGLang on…`."""
    mine, theirs = (
        {term[:STEM] for term in title.terms if term.isascii()} for title in (one, other)
    )
    if mine - theirs and theirs - mine:
        # People reword the title of a post, but a paper keeps its own, or at least its name.
        is_paper = bool(one.candidate.ids or other.candidate.ids)
        heads = {name_key(split_title(title.written)[0]) for title in (one, other)}
        return len(mine ^ theirs) == 2 or (is_paper and len(heads) > 1)
    # In Chinese, a key word is a stretch of up to three characters between two equal ends.
    start = Prefix.similarity(one.text, other.text)
    rests = one.text[start:], other.text[start:]
    end = Postfix.similarity(*rests)
    return all(0 < len(rest) - end <= 3 and is_han(rest[0]) for rest in rests)
