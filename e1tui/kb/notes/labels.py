"""The vocabulary of notes, ready to match: field labels, verdicts and the names of sections."""

from __future__ import annotations

import re
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from e1tui.kb.notes.model import AuthorVerdict
from e1tui.kb.notes.node import Role
from e1tui.text import dates, ids
from e1tui.text.inline import ShownText
from e1tui.text.spans import SpanKind
from e1tui.text.strings import fold, is_han, name_key
from e1tui.text.words import WORDS, WordList, Words, extended, word_list

VERDICTS = "verdicts"  # stands for these lists together, in which 不保留 must win over 保留
_VERDICT_LISTS = ("rejected", "skipped", "unverified", "low_ranked", "kept")
SECTIONS = ("asides", "covered", "source_lists")  # the lists that name sections without items

VENUE = re.compile(r"(?!ArXiv|ARXIV)[A-Z][A-Za-z]*[A-Z](?: ?20\d\d| ?['’]\d\d)\b(?![-/.]\d)")
_LABEL = re.compile(
    r"[^\w\[`(（【<\"“《]{0,6}(?:【(?P<boxed>[^】]{1,20})】[:：]?"
    r"|(?P<label>\w[^\[\]<(（:：。，,\n]{0,40}+(?:[(（][^)）]{0,60}[)）])?) ?[:：](?!//))"
)
_BETWEEN_FIELDS = re.compile(r"[|｜·•；;\n]\s*")
_BEFORE_REMARK = re.compile(r"[(:,—·]| - ")
_FIRST_WORD = re.compile(r"[A-Za-z]{2,30}(?=[ ,：]|: |$)|[\u3400-\u9fff]{2,40}+(?![\u3400-\u9fff])")
_SITE = re.compile(r"(?:[\w-]++\.)+(?:com|org|net|io|co|cn|ai|dev)(?:/\S*)?")


class Labelled(NamedTuple):
    label: str
    role: Role | None
    value: ShownText


class Labels:
    """Get one with `labels_of`, which compiles a vocabulary once."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self._roles = {
            name_key(word): role
            for role in reversed(Role)
            for word in words.get(f"{role}_labels", ())
        }
        self._verdicts = {_squeezed(word): name for name in _VERDICT_LISTS for word in words[name]}
        # Labels, headings and link texts recur, in one note and from note to note.
        self.role = lru_cache(4096)(self._role)
        self.names = lru_cache(4096)(self._names)
        self._has_words = lru_cache(4096)(self._says_more_than_links)
        self.words_of = cache(self._words_of)

    def __reduce__(self) -> tuple[object, ...]:
        """Only the words that a team has added are pickled."""
        return _with_added, (self._added,)

    @cached_property
    def _added(self) -> Words:
        added = {name: self.words[name][len(usual) :] for name, usual in WORDS.items()}
        return {name: words for name, words in added.items() if words}

    def _words_of(self, name: str) -> WordList:
        return word_list(
            *(self.words[one] for one in (_VERDICT_LISTS if name == VERDICTS else [name]))
        )

    def _role(self, label: str) -> Role | None:
        """The role of a label. Of `作者/机构` or `摘要 (Abstract)`, the first word decides."""
        first = re.split(r"[(（/&|]", label, maxsplit=1)[0]
        role = self._roles.get(name_key(label)) or self._roles.get(name_key(first))
        is_reason = self.words_of("reasons").search(label) and self.only(label, "reasons", VERDICTS)
        return role or (Role.OTHER if is_reason else None)

    def fields(self, line: ShownText) -> list[Labelled]:
        """The fields of a line that opens with a label; several if bars or dots part them."""
        label, start = self._label_at(line, 0)
        found = []
        if self.role(label) and (":" in line.text[start:] or "：" in line.text[start:]):
            gaps = [gap.span() for gap in _BETWEEN_FIELDS.finditer(line.text, start)]
            bold = [(span.start, span.start) for span in line.spans if span.kind is SpanKind.STRONG]
            for stop, at in sorted(gaps + bold):
                other, after = self._label_at(line, at)
                if stop >= start and self.role(other):
                    found.append(Labelled(label, self.role(label), line.part(start, stop)))
                    label, start = other, after
        stop = len(line.text.removesuffix("·"))
        return [*found, Labelled(label, self.role(label), line.part(start, stop))] if label else []

    def _label_at(self, line: ShownText, at: int) -> tuple[str, int]:
        """The label at a place, and where its value begins. A known one in bold needs no colon."""
        if found := _LABEL.match(line.text, at):
            label = (found["label"] or found["boxed"]).strip()
            is_known = self.role(label) and not label.isascii()
            if is_known or (found["label"] and not _is_inside_title(line, found.end())):
                return label, found.end()
        bold = None if at else line.opening(SpanKind.STRONG)
        if bold and self.role(label := line.text[bold.start : bold.stop][:50]):
            return label, bold.stop
        return "", at

    def only(self, text: str, *lists: str) -> bool:
        """Whether `text` has no letter outside the words of the lists."""
        return not any(map(str.isalpha, self._without(text, *lists)))

    def _without(self, text: str, *lists: str) -> str:
        for name in lists:
            text = self.words_of(name).removed(text)
        return text

    def is_worded(self, text: str) -> bool:
        """Whether `text` says anything besides ids, addresses, kinds of link, a venue or a date."""
        if len(text) < 20 and text[-2:].isdigit() and _is_venue_or_date(text):
            return False
        # The first word mostly settles it, and is much quicker to look at than the whole.
        first = _FIRST_WORD.match(text)
        return bool(first and self._has_words(first[0])) or self._has_words(text[:600].strip())

    def _says_more_than_links(self, text: str) -> bool:
        text = text if text.isalpha() else ids.without(text, front_pages=True)
        return not (self.only(text[:200], "link_words") or _SITE.fullmatch(text))

    def _names(self, heading: str, *lists: str, slack: int = 8) -> bool:
        """Whether a heading is about a word of the lists, and does not merely contain one.

        `Excluded papers` and `本轮丢弃的条目` are; `Skip Connections` is not. Beside a Chinese
        word there may be `slack` other characters, of which an English word counts as four.
        """
        name = _BEFORE_REMARK.split(fold(heading[:120]).lstrip("( "), maxsplit=1)[0]
        words = [word for one in lists if len(name) < 50 for word in self.words_of(one).find(name)]
        if not words:
            return False
        rest = self._without(name, *lists, "heading_filler")
        pieces = re.findall(r"[a-z]+|[^\W\d_]", rest)
        size = sum(4 if piece.isascii() else 1 for piece in pieces)
        return size <= (slack if any(is_han(word[0][0]) for word in words) else 0)

    def is_verdict(self, text: str, is_tag: bool = False) -> bool:
        """Whether a heading, a field or a tag says what became of an item."""
        return bool(text) and self.names(text, VERDICTS, slack=2 if is_tag else 8)

    def verdict(self, remark: str, is_written_up: bool) -> AuthorVerdict:
        """What a remark makes of an item. A skippable item with a write-up is only ranked low."""
        said = {
            self._verdicts.get(_squeezed(word[0])) for word in self.words_of(VERDICTS).find(remark)
        }
        if "kept" in said and said & {"rejected", "unverified"}:
            return AuthorVerdict.LISTED  # a heading over both kinds
        if "rejected" in said or ("skipped" in said and not is_written_up):
            return AuthorVerdict.REJECTED
        if "unverified" in said:
            return AuthorVerdict.UNVERIFIED
        return AuthorVerdict.LOW if said & {"skipped", "low_ranked"} else AuthorVerdict.LISTED


def _is_venue_or_date(text: str) -> bool:
    is_date = any(date.month and date.stop - date.start == len(text) for date in dates.find(text))
    return is_date or bool(VENUE.fullmatch(text))


def _is_inside_title(line: ShownText, after_colon: int) -> bool:
    """Whether bold type or a link goes on past a colon, or an id does, as in `arXiv:2609.13285`."""
    if any(span.start < after_colon < span.stop - 1 for span in line.spans[:9]):
        return True
    is_tight = line.text[after_colon - 1] == ":" and line.text[after_colon:][:1] != " "
    return is_tight and any(one.start < after_colon < one.stop for one in line.references[:9])


def is_common_label(label: str) -> bool:
    """A few Chinese characters before a colon are more often a label than the name of a thing."""
    return 0 < len(label) <= 6 and all(map(is_han, label))


def _squeezed(word: str) -> str:
    return fold(word).replace(" ", "").replace("-", "")


_last: list[Labels] = []


def labels_of(words: Words) -> Labels:
    """The labels of a vocabulary. A program has one, so the last is kept."""
    if not _last or (_last[0].words is not words and _last[0].words != words):
        _last[:] = [Labels(words)]
    return _last[0]


def _with_added(words: Words) -> Labels:
    return labels_of(extended(words))
