"""The words that set a clause's status: 预备级, 邻接, 未锚入 and their like."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from e1tui.kb.living.presence import Status
from e1tui.text import strings
from e1tui.text.strings import is_han
from e1tui.text.words import Words, word_list

_LEADS_TO = r"[ )）]*(?:→|->)[^+＋;；。、]{0,30}"
# What stands before a word of `marker_others` that is the subject of its sentence.
_OPENS_SUBJECT = r"(?i)[.,;:。，；：] ?(?:its |the |其|它的)?$"
_CONTEXT = 40  # characters on either side of a word that can tell whether it is a marker


class MarkerKind(StrEnum):
    """Each has a word list, `<kind>_markers`. A word on two lists is of the earlier kind."""

    ANCHORED = auto()
    ADJACENT = auto()
    PROVISIONAL = auto()
    PROMOTED = auto()
    NEGATED = auto()
    NON = auto()  # a word that only contains a marker: 邻接矩阵


class Marker(NamedTuple):
    kind: MarkerKind
    start: int
    stop: int


class Markers:
    """Finds the markers of one vocabulary."""

    def __init__(self, words: Words) -> None:
        lists = {kind: words[f"{kind}_markers"] for kind in MarkerKind}
        self._lists = lists
        self._words = word_list(*lists.values())
        self._followers = word_list(words["marker_followers"])
        self._denials = word_list(words["marker_denials"])
        self._pasts = word_list(words["marker_pasts"])
        self._sweeps = word_list(words["marker_sweeps"])
        self._others = word_list(words["marker_others"])
        leads = self._denials.words, self._pasts.words, self._sweeps.words, self._words.words
        self._leads = word_list(words["marker_leads"], *leads)

    def may_be_in(self, text: str) -> bool:
        """Whether `text` has a word that could be a marker."""
        return self._words.search(text) is not None

    def find(self, text: str, within: Sequence[tuple[int, int]] | None = None) -> list[Marker]:
        """The markers in `text`, or only in some stretches of it, which are in order."""
        within = [(0, len(text))] if within is None else within
        markers: list[Marker] = []
        for word in self._words.find(text):
            start, stop = word.span()
            place = bisect_right(within, (start, len(text)))
            first, last = within[place - 1] if place else (0, 0)
            if stop > last:
                continue
            before = text[max(first, start - _CONTEXT) : start]
            kind = self._kind(before, text[start:stop], text[stop : min(last, stop + _CONTEXT)])
            is_anchored = kind is MarkerKind.ANCHORED
            if is_anchored and markers and re.fullmatch(_LEADS_TO, text[markers[-1].stop : start]):
                kind = MarkerKind.PROMOTED
            if kind is not MarkerKind.NON:
                markers.append(Marker(kind, start, stop))
        return markers

    def is_all(self, text: str) -> bool:
        """Whether `text` says nothing but markers, give or take two letters."""
        markers = self.find(text)
        return bool(markers) and sum(map(str.isalpha, without(text, markers))) <= 2

    def sweeps(self, text: str, marker: Marker) -> bool:
        """Whether the marker speaks of the whole chain before it, as in 均为预备级."""
        before = text[max(0, marker.start - _CONTEXT) : marker.start]
        return any(self._only_leads(before[word.end() :]) for word in self._sweeps.find(before))

    def _only_leads(self, text: str) -> bool:
        """Whether a text has only such words as lead up to a marker: "is still", 列为."""
        return not self._leads.removed(text).strip()

    def _kind(self, before: str, word: str, after: str) -> MarkerKind:
        """What a word from the lists of markers means between its neighbours."""
        kind = next(kind for kind, words in self._lists.items() if word_list(words).fullmatch(word))
        is_prose = self._is_english_prose if word.isascii() else self._is_chinese_prose
        if kind is MarkerKind.NON or is_prose(kind, before, word, after):
            return MarkerKind.NON
        if self._has_other_subject(before):
            return MarkerKind.NON
        if self._denials.ends(before.removesuffix(" ").removesuffix("-")):
            denies_entry = kind in (MarkerKind.ANCHORED, MarkerKind.PROMOTED)
            return MarkerKind.NEGATED if denies_entry else MarkerKind.NON
        is_past = kind is MarkerKind.PROVISIONAL and self._pasts.ends(before.rstrip(" "))
        return MarkerKind.NON if is_past else kind

    def _has_other_subject(self, before: str) -> bool:
        """Whether the marker's sentence is about another work: "Its successor is not anchored"."""
        for word in self._others.find(before):
            is_subject = re.search(_OPENS_SUBJECT, before[: word.start()])
            rest = before[word.end() :].removeprefix("工作").removeprefix("版本")
            if is_subject and self._only_leads(rest):
                return True
        return False

    def _is_chinese_prose(self, kind: MarkerKind, before: str, word: str, after: str) -> bool:
        """预备 and 邻接 are plain words too, and 预备级 is a part of 预备级联缓存."""
        if kind not in (MarkerKind.PROVISIONAL, MarkerKind.ADJACENT):
            return False
        is_plain = len(word) < 3
        runs_on = re.match(r" ?(?!v[0-9]|arXiv)\w", after) if is_plain else is_han(after[:1])
        if runs_on and not self._goes_on_as_marker(after.lstrip(" ")):
            # A longer word that opens its phrase says what follows: 预备级乙.
            return is_plain or before[-1:].isalnum() or before.endswith((":", "："))
        return is_plain and is_han(self._subject(before)[-1:]) and not self._words.match(after)

    def _goes_on_as_marker(self, after: str) -> bool:
        return bool(self._followers.match(after) or self._words.match(after))

    def _subject(self, before: str) -> str:
        """What the marker's phrase says before it, without words such as "is still" and 列为."""
        phrase = re.split(r"[^\w '’-]|\s-\s", before)[-1]
        for word in reversed(list(self._leads.find(phrase))):
            if not phrase[word.end() :].strip(" -"):
                phrase = phrase[: word.start()]
        return phrase.strip(" -")

    def _is_english_prose(self, kind: MarkerKind, before: str, word: str, after: str) -> bool:
        """An English marker is also a plain word: "adjacent tokens", "All Is Provisional"."""
        if re.search(r"[A-Za-z][- ]$" if word.istitle() else r"[A-Za-z]-$", before):
            return True
        # A marker's subject is a name, or is missing. After "tokens" or "the cache" it is prose.
        if re.search(r"(?:^| )[a-z][a-z'’-]*$|^(?:A|An|The)$", self._subject(before)):
            return True
        runs_on = re.match(r"(?i)[ -](?!(?:in |at )?v[0-9]+\b)[a-z]", after)
        return bool(runs_on) and not self._goes_on_as_marker(after[1:])


def without(text: str, markers: Iterable[Marker]) -> str:
    """`text` with the markers cut out."""
    return strings.without(text, ((marker.start, marker.stop) for marker in markers))


def judge(markers: Sequence[Marker], status: Status, adjacent: bool) -> tuple[Status, bool]:
    """What markers make of a clause that would otherwise have `status` and be `adjacent`."""
    if not markers:
        return status, adjacent
    kinds = [marker.kind for marker in markers]
    adjacent = MarkerKind.ADJACENT in kinds or (adjacent and MarkerKind.PROMOTED not in kinds)
    # "预备级 → 实质锚入" tells a history, so the last word counts.
    steps = [kind for kind in kinds if kind in (MarkerKind.PROVISIONAL, MarkerKind.PROMOTED)]
    if steps:
        return ("provisional" if steps[-1] is MarkerKind.PROVISIONAL else "anchored"), adjacent
    if MarkerKind.NEGATED in kinds:
        return "mentioned", adjacent
    return ("anchored" if MarkerKind.ANCHORED in kinds else status), adjacent
