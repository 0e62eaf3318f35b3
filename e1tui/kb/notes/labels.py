"""The vocabulary of notes, ready to match: field labels, verdicts, section names and numbers."""

from __future__ import annotations

import re
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from e1tui.kb.notes.model import AuthorVerdict, Says
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.text import dates, ids
from e1tui.text.inline import ShownText
from e1tui.text.lists import CIRCLED, HAN_DIGITS
from e1tui.text.spans import SpanKind
from e1tui.text.strings import cut_at, fold, is_han, labelled, name_key, one_line, shorten
from e1tui.text.words import WORDS, WordList, Words, extended, word_list

VERDICTS = "verdicts"  # stands for these lists together, in which 不保留 must win over 保留
_VERDICT_LISTS = ("rejected", "skipped", "unverified", "low_ranked", "kept")
SECTIONS = ("asides", "covered", "source_lists")  # the lists that name sections without items
_DENIALS = ("不", "勿", "别", "不可", "不要", "不能", "不应", "不宜", "不建议")
LONGEST_QUOTE = 2000
# The first list that has a word of a heading says what stands under it.
_PARTS = {
    "background_parts": Says.BACKGROUND,
    "finding_parts": Says.FINDING,
    "summary_parts": Says.SUMMARY,
    "comment_parts": Says.COMMENT,
}

VENUE = re.compile(r"(?!ArXiv|ARXIV)[A-Z][A-Za-z]*[A-Z](?: ?20\d\d| ?['’]\d\d)\b(?![-/.]\d)")
_LABEL = re.compile(
    r"[^\w\[`(（【<\"“《]{0,6}(?:【(?P<boxed>[^】]{1,20})】[:：]?"
    r"|(?P<label>\w[^\[\]<(（:：。，,\n]{0,40}+(?:[(（][^)）]{0,60}[)）])?) ?[:：](?!//))"
)
_BETWEEN_FIELDS = re.compile(r"[|｜·•；;\n]\s*")
_BETWEEN_NAMES = re.compile(r"[/&|、与和及()（）\[\]【】:：,，?？]| and | or | of ")
_FIRST_WORD = re.compile(r"[A-Za-z]{2,30}(?=[ ,：]|: |$)|[\u3400-\u9fff]{2,40}+(?![\u3400-\u9fff])")
EMOJI = (
    "\u2190-\u21ff\u2300-\u23ff\u25a0-\u2775\u2780-\u27bf"
    "\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u200d"
)
# Each group has the name of its style.
_NUMBER = re.compile(
    rf"[{EMOJI} ]*+(?:(?P<CIRCLED>{CIRCLED}|\d(?=\ufe0f?\u20e3))\ufe0f?\u20e3?"
    r"|(?P<DOTTED>§?\d\d?(?:\.\d\d?){1,3})[.、]?(?: (?![A-Za-z]{1,2}\b)| ?(?=[\u3400-\u9fff]))"
    r"|(?P<DIGIT>\d{1,3})(?:[.．](?!\d)|[、)）]|[:：] | [·|] )"
    rf"|[(（\[【](?P<BRACKETED>\d{{1,3}}|[a-h{HAN_DIGITS}])[)）\]】]"
    rf"|(?P<CHAPTER>[{HAN_DIGITS}]{{1,3}}(?=[、.．])|[IVX]{{1,4}}(?=\. ))."
    r"|[#§](?P<MARKED>\d{1,3})(?![\d.])"
    # A letter alone is an initial, unless a name with a colon or Chinese follows.
    r"|(?P<LETTERED>[A-H](?:\d\d?|(?=[.、)] ?(?:[\w-]+(?:：|: )|[\u3400-\u9fff]))))[.、)](?!\d)"
    r"|(?P<word>[^\W\d]{2,9}?)(?P<gap>\.?[ -]?#?)"
    rf"(?P<WORDED>\d{{1,3}}(?![\d.]\d|[\w-])|{CIRCLED}|[A-H{HAN_DIGITS}](?=[:： ]))"
    r")[ .:：、·|｜—–-]*"
)
# What `numbering` leaves: `ii) `, and the `1.3 ` that it takes for an amount.
_SUBNUMBER = re.compile(r"^[ivx]{1,4}\) |^(\d\d?\.\d\d? )(?=[a-z])")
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
        self.says_under = lru_cache(4096)(self._says_under)
        self._is_name_of_doubts = lru_cache(4096)(self._names_doubts)
        self.words_of = cache(self._words_of)

    def __reduce__(self) -> tuple[object, ...]:
        """Only the words that a team has added are pickled."""
        return _with_added, (self._added,)

    @cached_property
    def _added(self) -> Words:
        added = {name: self.words[name][len(usual) :] for name, usual in WORDS.items()}
        return {name: words for name, words in added.items() if words}

    def _words_of(self, name: str) -> WordList:
        names = _VERDICT_LISTS if name == VERDICTS else [name]
        return word_list(*(self.words[listed] for listed in names))

    def _role(self, label: str) -> Role | None:
        """The role of a label. Of `作者/机构` or `摘要 (Abstract)`, the first word decides."""
        first = cut_at(label, "(（/&|")
        role = self._roles.get(name_key(label)) or self._roles.get(name_key(first))
        is_reason = self.words_of("reasons").search(label) and self.only(label, "reasons", VERDICTS)
        return role or (Role.OTHER if is_reason else None)

    def fields(self, line: ShownText) -> list[Labelled]:
        """The fields of a line that opens with a label; several if bars or dots part them."""
        label, start = self._label_at(line, 0)
        if not label:
            return []
        fields = []
        if self.role(label) and (":" in line.text[start:] or "：" in line.text[start:]):
            gaps = [gap.span() for gap in _BETWEEN_FIELDS.finditer(line.text, start)]
            bold = [(span.start, span.start) for span in line.spans if span.kind is SpanKind.STRONG]
            for stop, following in sorted(gaps + bold):
                other, after = self._label_at(line, following)
                if stop >= start and self.role(other):
                    fields.append(Labelled(label, self.role(label), line.part(start, stop)))
                    label, start = other, after
        stop = len(line.text.removesuffix("·"))
        return [*fields, Labelled(label, self.role(label), line.part(start, stop))]

    def _label_at(self, line: ShownText, start: int) -> tuple[str, int]:
        """The label at a place, and where its value begins. A known one in bold needs no colon."""
        if match := _LABEL.match(line.text, start):
            label = (match["label"] or match["boxed"]).strip()
            is_known = self.role(label) and not label.isascii()
            if is_known or (match["label"] and not _is_inside_title(line, match.end())):
                return label, match.end()
        bold = None if start else line.opening(SpanKind.STRONG)
        if bold and self.role(label := line.text[bold.start : bold.stop][:50]):
            return label, bold.stop
        return "", start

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

    def is_bare_link(self, text: ShownText) -> bool:
        """Whether a text is ids or links, and no words of its own."""
        return bool(text.references) and not self.is_worded(text.text)

    def _says_more_than_links(self, text: str) -> bool:
        text = text if text.isalpha() else ids.without(text, front_pages=True)
        return not (self.only(text[:200], "link_words") or _SITE.fullmatch(text))

    def _names(self, heading: str, *lists: str, slack: int = 8) -> bool:
        """Whether a heading is about a word of the lists, and does not merely contain one.

        `Excluded papers` and `本轮丢弃的条目` are; `Skip Connections` is not. Beside a Chinese
        word there may be `slack` other characters, of which an English word counts as four.
        """
        name = cut_at(fold(heading[:120]).lstrip("( "), (*"(:,—·", " - "))
        words: list[re.Match[str]] = []
        for listed in lists if len(name) < 50 else ():
            words += self.words_of(listed).find(name)
        if not words:
            return False
        rest = self._without(name, *lists, "heading_filler")
        pieces = re.findall(r"[a-z]+|[^\W\d_]", rest)
        size = sum(4 if piece.isascii() else 1 for piece in pieces)
        return size <= (slack if any(is_han(word[0][0]) for word in words) else 0)

    def _says_under(self, name: str, above: Says) -> Says | None:
        """What kind of thing stands under a name; None for what is no point. A name that tells
        nothing leaves it as `above`."""
        if self.words_of("tldr_labels").search(name):
            return Says.GIST
        if self.names(name, "housekeeping_parts", slack=4):
            return None
        for words, says in _PARTS.items():
            if self.words_of(words).search(name):
                return says
        return None if self.names(name, *SECTIONS) else above

    def heads_doubts(self, node: Node) -> bool:
        """Whether what stands under a node are doubts about the work."""
        # Over papers, the sign only adorns a topic such as safety.
        if node.kind is Kind.HEADING and "⚠" in node.text.text and not node.has_links:
            return not self.words_of("earlier_work").search(node.text.text)
        return self._is_name_of_doubts(node.name)

    def _names_doubts(self, name: str) -> bool:
        """Whether it is a name such as 待补查 or `Main limitations`."""
        doubts = self.words_of("doubt_parts")
        if self.words_of("doubting_headings").search(name):
            return True
        if not doubts.search(name) or self.words_of("earlier_work").search(name):
            return False
        if self.words_of("merits").search(name):  # its own parts will tell which are which
            return False
        ends_in_one = any(doubts.ends(part.strip(), slack=3) for part in _BETWEEN_NAMES.split(name))
        return ends_in_one or self.names(name, "doubt_parts")

    def is_verdict(self, text: str, is_tag: bool = False) -> bool:
        """Whether a heading, a field or a tag says what became of an item."""
        if not text or not self.names(text, VERDICTS, slack=2 if is_tag else 8):
            return False
        word = self.words_of(VERDICTS).search(text)
        return not (word and text[: word.start()].endswith(_DENIALS))  # as in 不可跳过

    def verdict(self, remark: str, is_written_up: bool) -> AuthorVerdict:
        """What a remark makes of an item. A skippable item with a write-up is only ranked low."""
        words = self.words_of(VERDICTS).find(remark)
        kinds = {self._verdicts.get(_squeezed(word[0])) for word in words}
        if "kept" in kinds and kinds & {"rejected", "unverified"}:
            return AuthorVerdict.LISTED  # a heading over both kinds
        if "rejected" in kinds or ("skipped" in kinds and not is_written_up):
            return AuthorVerdict.REJECTED
        if "unverified" in kinds:
            return AuthorVerdict.UNVERIFIED
        return AuthorVerdict.LOW if kinds & {"skipped", "low_ranked"} else AuthorVerdict.LISTED


def _is_venue_or_date(text: str) -> bool:
    is_date = any(date.month and date.stop - date.start == len(text) for date in dates.find(text))
    return is_date or bool(VENUE.fullmatch(text))


def _is_inside_title(line: ShownText, after_colon: int) -> bool:
    """Whether bold type or a link goes on past a colon, or an id does, as in `arXiv:2609.13285`."""
    if any(span.start < after_colon < span.stop - 1 for span in line.spans[:9]):
        return True
    is_tight = line.text[after_colon - 1] == ":" and line.text[after_colon:][:1] != " "
    return is_tight and any(
        reference.start < after_colon < reference.stop for reference in line.references[:9]
    )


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


class Numbering(NamedTuple):
    style: Style | None = None  # the same for the items of one list
    number: str = ""
    stop: int = 0  # where the text goes on


def numbering(text: str, labels: Labels) -> Numbering:
    """The number that `text` opens with, perhaps after an emoji."""
    match = _NUMBER.match(text)
    if not match or not match.lastgroup:
        return Numbering()
    # `Item 2` and `丢弃-2` number an item; `Top-2` and `Paper2` begin its title.
    if word := match["word"]:
        is_joined = word.isascii() and not match["gap"].startswith((".", " "))
        if is_joined or not labels.only(word, "numbered", VERDICTS):
            return Numbering()
    return Numbering(Style[match.lastgroup], match[match.lastgroup], match.end())


def without_number(text: str, labels: Labels) -> str:
    return text[numbering(text, labels).stop :]


def text_of(node: Node, labels: Labels, with_label: bool = True) -> str:
    """What one node says, without its number. A field keeps its label, which is part of that."""
    if node.cells:
        (first_name, first), *others = node.cells
        rest = " · ".join(f"{name} {cell.line}".strip() for name, cell in others if cell.line)
        # A number alone does not say what its row is about.
        is_named = any(map(str.isalpha, first.line)) or not first_name.isalpha()
        return labelled(first.line if is_named else f"{first_name} {first.line}", rest)
    is_title = node.kind in (Kind.HEADING, Kind.LEAD)
    text = _SUBNUMBER.sub("" if is_title else r"\1", node.text.line)
    label = one_line(node.label) if node.role and with_label else ""
    if is_title:
        text, label = without_number(text, labels), without_number(label, labels)
    return shorten(labelled(label, text), LONGEST_QUOTE)
