"""An existing entry cut into its parts: what is fixed, and what each varying part is.

The parts are recognised in order of certainty, and each is struck out of a copy of the text, so
that the next rule sees only what is left. Words that are left at the end are fixed if the
neighbours repeat them, and else the entry's own.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from e1tui.kb.living import columns
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.matching import key_of, split_title
from e1tui.patch import spelling
from e1tui.text import ids, links, lists
from e1tui.text.inline import Inline, bare_references, plain
from e1tui.text.spans import Span, SpanKind
from e1tui.text.words import WordList, word_list


class PartRole(StrEnum):
    """Those that have a list of `…_columns` in the vocabulary are named as it is."""

    GAP = auto()  # blanks, punctuation and line breaks
    FIXED = auto()  # words that the neighbours repeat
    OWN = auto()  # what is true of this neighbour alone
    GROUP = auto()  # brackets, quotation marks or markup around other parts
    FIELD = auto()  # a cell of a row, or a line with a label
    BADGE = auto()
    NUMBER = auto()
    TITLE = auto()
    NAME = auto()
    SUBTITLE = auto()
    ID = auto()
    LINK = auto()  # to the work itself
    CODE = auto()
    PROJECT = auto()
    REPOSITORY = auto()  # `owner/name`
    FOOTNOTE = auto()
    AUTHOR = auto()
    DATE = auto()
    VENUE = auto()
    SUMMARY = auto()
    STATUS = auto()


class Part(NamedTuple):
    role: PartRole
    text: str  # as it is written; of a part with others inside, what opens it
    inside: tuple[Part, ...] = ()
    closing: str = ""
    address: str = ""  # of a link
    key: str = ""  # of a field: its label, or the name of its column

    def walk(self) -> Iterator[Part]:
        yield self
        for part in self.inside:
            yield from part.walk()


class _Claim(NamedTuple):
    start: int
    stop: int
    role: PartRole
    inside: tuple[int, int] | None = None
    address: str = ""
    key: str = ""


R = PartRole
LINKS = (R.LINK, R.CODE, R.PROJECT)
_NAMED = (R.SUMMARY, R.AUTHOR, R.VENUE, R.DATE, R.CODE, R.PROJECT, R.STATUS, R.TITLE, R.LINK)
_MARK, _TAKEN = "\0", "\1"  # in the copy: markup, and what has been recognised
_BREAK = re.compile(r"[ \t]*(?:\\?\n[ \t>]*(?:[-*+•] +|[0-9]+\. +)?|<[bB][rR] ?/?>| \| )[ \t]*")
_LABEL = re.compile(r"(?m)^[\0 ]*([^\0\1\n:：\[\]]{1,24}?)[\0 ]*[:：][\0]*[ ]*")
_PAIRS = {"(": ")", "（": "）", "[": "]", "【": "】", "“": "”", "《": "》", '"': '"'}
_EDGE = r"\s,.:;，。：；、·—–|/\\\-"
_BRACKETS = r'()（）\[\]【】“”《》"'
_PHRASE = re.compile(
    rf"[^\0\1{_EDGE}{_BRACKETS}](?:(?:[^\0\1\n：。；{_BRACKETS}]|\([^()\0\1\n]*\)(?=:? ?\w))*"
    rf"[^\0\1{_EDGE}{_BRACKETS}])?"
)
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\b[A-Z])\. | [-–—·]+ |——|: (?=[a-z])|，")
_OPENS, _CLOSES = r"(?:(?<![^\W_] )(?<![^\W_])(?<![^\W_]-))", r"(?! ?[^\W_]|-[^\W_])"
_LONGEST = 4000  # characters of an entry that are looked at


def role_named(label: str, doc: LivingDoc) -> PartRole:
    """What a column, a labelled line or a link of this name holds."""
    label = re.sub(r"[(（].*", "", label) or label
    found = ((role, word_list(doc.words[f"{role}_columns"])) for role in _NAMED)
    named = [(not words.fullmatch(label), role) for role, words in found if words.search(label)]
    return min(named, key=lambda one: one[0])[1] if named else R.OWN


def column_names(head: str) -> list[str]:
    """A key for each column of a table, which is its name if that is distinct."""
    names = [plain(head[start:stop], False).lower() for start, stop in columns.cell_places(head)]
    return [name + " " * names[:at].count(name) for at, name in enumerate(names)]


class PartReader:
    """Reads one entry. `others` are the texts of its neighbours, and `head` that of its table."""

    def __init__(self, text: str, head: str, others: Sequence[str], doc: LivingDoc) -> None:
        text = re.sub(r"<sup>.*?</sup>", "", text[:_LONGEST])
        # What follows a row's last column is not shown.
        cells, width = columns.cell_places(text), len(columns.cell_places(head))
        text = text[: cells[width - 1][1] + 1] if head and len(cells) > width else text
        self._text, self._head, self._others, self._doc = text, head, others, doc
        self._start = lists.text_start(self._text)
        self.opening = self._text[: self._start]
        self._claims: list[_Claim] = []
        breaks = [found for found in _BREAK.finditer(self._text) if not head or "|" not in found[0]]
        self._left = self._text
        for found in breaks:
            self._strike(*found.span(), "\n")
        self._strike(0, self._start, " ")
        self._inline = Inline(self._left, doc.definitions)
        found_ids = (one.identifier for one in self._inline.references if one.is_id)
        self.arxiv = next((one for one in found_ids if ids.kind(one) == "arxiv"), "")
        self.title = ""

    def read(self) -> tuple[Part, ...]:
        self._markup()
        self._fields()
        self._bylines()
        title = self._title()
        self._links(title)
        self._brackets()
        self._summary(title)
        self._rest(title)
        claims = sorted(
            self._claims,
            key=lambda one: (one.start, -one.stop, one.role != R.FIELD, not one.inside),
        )
        return self._tree(claims[::-1], self._start, len(self._text))

    def _strike(self, start: int, stop: int, sign: str) -> None:
        self._left = self._left[:start] + sign * (stop - start) + self._left[stop:]

    def _claim(self, start: int, stop: int, role: PartRole, address: str = "") -> None:
        self._claims.append(_Claim(start, stop, role, None, address))
        self._strike(start, stop, _TAKEN)

    def _group(self, start: int, stop: int, inside: tuple[int, int], address: str = "") -> None:
        self._claims.append(_Claim(start, stop, R.GROUP, inside, address))
        self._strike(start, inside[0], _MARK)
        self._strike(inside[1], stop, _MARK)

    def _words(self, name: str) -> WordList:
        return word_list(self._doc.words[name])

    def _repeats(self, start: int, stop: int) -> int:
        """How many neighbours have these words too, with the same signs around them."""
        return sum(self._text[max(0, start - 1) : stop + 1] in other for other in self._others)

    def _around(self, at: int) -> list[_Claim]:
        return [one for one in self._claims if one.inside and one.inside[0] <= at < one.inside[1]]

    def _field_role(self, at: int) -> PartRole | None:
        keys = [one.key for one in self._around(at) if one.role is R.FIELD]
        return role_named(keys[0].strip(), self._doc) if keys else None

    def _markup(self) -> None:
        """Markup, badges, the entry's number, and ids and addresses that are written out."""
        opened: dict[str, Span] = {}
        for span in self._inline.spans:
            kind, start, stop, text_start, text_stop, target = span
            written = self._text[start:stop]
            if self._left[start] == _TAKEN or kind in (SpanKind.CHARACTER, SpanKind.FORMULA):
                if written.startswith("&"):
                    self._strike(start, stop, " ")
            elif kind is SpanKind.LINK and written.startswith("<http"):
                self._claim(start, stop, R.LINK, target)
            elif kind is SpanKind.IMAGE:
                self._badge(start, stop)
            elif kind is SpanKind.FOOTNOTE:
                self._claim(start, stop, R.FOOTNOTE)
            elif kind is SpanKind.TAG and not re.search(r"\b(?:id|name) ?=", written):
                name = re.sub(r"\W*(\w+).*", r"\1", written, flags=re.DOTALL).lower()
                if written[1] == "/" and (first := opened.pop(name, None)):
                    self._group(first.start, stop, (first.stop, start))
                else:
                    opened[name] = span
            elif kind in (SpanKind.TAG, SpanKind.COMMENT, SpanKind.STRUCK):
                self._claim(start, stop, R.OWN)
            elif kind is not SpanKind.BREAK:
                is_link = kind is SpanKind.LINK
                self._group(start, stop, (text_start, text_stop), (target or "#") * is_link)
        for span in opened.values():
            self._claim(span.start, span.stop, R.OWN)
        for one in bare_references(self._left.replace(_MARK, " ").replace(_TAKEN, " ")):
            self._claim(one.start, one.stop, R.LINK if one.address else R.ID, one.address)
        for code in re.finditer(r"(?<![\w:]):[a-z][\w+-]*:", self._left):
            is_usual = self._repeats(*code.span()) >= max(2, 0.7 * len(self._others))
            self._claim(*code.span(), R.FIXED if is_usual else R.OWN)
        if (found := spelling.number(self._text)) and found.start(1) >= self._start:
            self._claim(*found.span(1), R.NUMBER)

    def _badge(self, start: int, stop: int) -> None:
        """An image, and the venue or the date that it shows."""
        known = word_list(self._doc.words["venues"], self._doc.words["preprints"]).pattern
        venue = rf"(?P<venue>{known}(?:(?:[ _']|--|%20|%27)?[0-9]{{2,4}})?)"
        shown = re.compile(rf"/badge/(?:\w*-)??(?:{venue}|{spelling.YEAR}(?:\.[0-9]+)*)(?=-)")
        found = shown.search(self._text, start, stop)
        if not found or (self.arxiv and self.arxiv in self._text[start:stop]):
            self._claim(start, stop, R.BADGE)
            return
        first = (
            found.start("venue")
            if found["venue"]
            else found.end() - len(re.split("[-/]", found[0])[-1])
        )
        self._claims.append(_Claim(start, stop, R.BADGE, (first, found.end())))
        self._strike(start, stop, _TAKEN)
        self._claim(first, found.end(), R.VENUE if found["venue"] else R.DATE)

    def _fields(self) -> None:
        """The cells of a row; or the lines whose label is a known word, or is repeated."""
        if self._head:
            places = columns.cell_places(self._text)
            for key, (start, stop) in zip(column_names(self._head), places, strict=False):
                cell = self._text[start:stop]
                inside = (
                    (stop - len(cell.lstrip()), start + len(cell.rstrip()))
                    if cell.strip()
                    else (stop, stop)
                )
                self._claims.append(_Claim(start, stop, R.FIELD, inside, key=key))
                self._strike(max(0, start - 1), start, "\n" if start else "")
                self._strike(stop, min(stop + 1, len(self._text)), "\n")
            return
        for found in _LABEL.finditer(self._left):
            start, label = max(found.start(), self._start), found[1].strip().lower()
            is_whole = all(not start <= one.start < found.end() < one.stop for one in self._claims)
            first = next(
                (one.start for one in self._claims if one.stop >= found.end() > one.start),
                found.end(),
            )
            value = found.end() if is_whole else first
            is_known = role_named(label, self._doc) is not R.OWN and label.count(" ") < 2
            is_label = 4 * self._repeats(*found.span(1)) > len(self._others) or (
                is_known and start > self._start
            )
            if value > found.end(1) and (is_label or self._words("entry_fields").fullmatch(label)):
                stop = (self._left + "\n").index("\n", value)
                self._claims.append(_Claim(start, stop, R.FIELD, (value, stop), key=label))
                self._strike(start, value, _MARK)

    def _bylines(self) -> None:
        """Authors, venues and dates, where they stand apart from other words."""
        named = [
            found
            for found in re.finditer(
                rf"{_OPENS}(?<!\w: )(?:{spelling.AUTHORS.pattern}){_CLOSES}", self._left
            )
            if re.search("[,;，、]| al", found[0])
            or found[0].count(" and ") > 1
            or self._is_in(found.start(), "*_")
            if self._field_role(found.start()) in (None, R.AUTHOR, R.TITLE, R.LINK)
            if not self._is_in(found.start(), "[") or " al" in found[0]
            if not self._words("venues").search(found[0][-12:])
            or " al" in found[0]
            or found[0].count(",") > 1
        ]
        if named:
            self._claim(*max(named, key=lambda found: len(found[0])).span(), R.AUTHOR)
        known = word_list(self._doc.words["venues"], self._doc.words["preprints"]).pattern
        venue = rf"(?:{known})(?:[-, '’_]{{0,2}}(?:{spelling.YEAR}|[0-3][0-9])(?![-./]?[0-9]))?"
        date = rf"(?:{spelling.DATE.pattern})"
        for found in re.finditer(
            rf"{_OPENS}(?:(?:{venue}|{date})[ -]?)+(?:{_CLOSES}|(?<=[0-9] ))", self._left
        ):
            for one in re.finditer(rf"(?P<venue>{venue})|{date}", found[0]):
                start, stop = (found.start() + at for at in one.span())
                if one["venue"] or spelling.read_date(one[0], self.arxiv):
                    self._claim(start, stop, R.VENUE if one["venue"] else R.DATE)

    def _is_in(self, at: int, openings: str) -> bool:
        return any(
            one.role is R.GROUP and self._text[one.start] in openings for one in self._around(at)
        )

    def _phrases(self) -> Iterator[tuple[int, int, bool]]:
        """Each run of words that is left, and whether markup or quotation marks set it off."""
        for found in _PHRASE.finditer(self._left):
            start, stop = found.span()
            before, after = self._left[:start][-1:], self._left[stop:].lstrip(".,:： ")[:1]
            is_marked = before == _MARK and any(one.role is R.GROUP for one in self._around(start))
            if (is_marked or before in ('"', "“", "《")) and after in (_MARK, *'"”》('):
                yield start, stop, True
                continue
            for end in _SENTENCE_END.finditer(self._left, start, stop):
                if end.start() > start:
                    yield start, end.start(), False
                start = end.end()
            if start < stop:
                yield start, stop, False

    def _title(self) -> tuple[int, int]:
        """The first long phrase that is linked or quoted; else the first that is like a title."""
        ranked: list[tuple[bool, int, int, int]] = []
        for start, stop, is_set_off in self._phrases():
            text, field = self._text[start:stop], self._field_role(start)
            address = next((one.address for one in self._around(start) if one.address), "")
            is_label = (address and self._repeats(start, stop) > 1) or self._words(
                "entry_links"
            ).fullmatch(text)
            if is_label or not re.search(r"[^\W\d]", text):
                continue
            is_long = _length(text) > 2 or ": " in text
            is_inside_prose = is_set_off and re.search(r'[a-z] [\0"“]+$', self._left[:start])
            is_cited = self._left[start - 1] in '"“《' or (
                address and (not self.arxiv or self.arxiv in address)
            )
            is_like_title = is_long and (
                not ranked
                or (not _is_prose(text) and ":" not in self._text[start - 2 : start])
                or is_set_off
                or ": " in text
            )
            is_like_title &= (
                not ranked or is_set_off or "\n" not in self._text[:start] or self._has(R.AUTHOR)
            )
            is_elsewhere = field not in (None, R.TITLE, R.LINK)
            rank = (
                0
                if is_long and is_cited and not is_inside_prose
                else 1
                if is_like_title and not is_inside_prose
                else 2
                if is_set_off
                else 3
            )
            ranked.append((is_elsewhere, rank, start, stop))
        if not ranked:
            return 0, 0
        *_, start, stop = min(ranked)
        self.title = self._text[start:stop]
        self._claim(start, stop, R.TITLE)
        return start, stop

    def _links(self, title: tuple[int, int]) -> None:
        """What each link leads to, by its address, its text, and the field that it is in."""
        seen: set[PartRole] = set()
        for at, one in sorted(enumerate(self._claims), key=lambda one: one[1].start):
            if not one.address or one.role is R.BADGE:
                continue
            shown = self._text[slice(*one.inside)] if one.inside else ""
            label = re.sub(r"\]\([^)]*\)|https?://[^/]*|badge|[\W_]+", " ", shown).strip()
            named = role_named(label, self._doc) if label else R.OWN
            named = (self._field_role(one.start) or named) if named is R.OWN else named
            is_code = bool(spelling.repository(one.address))
            if self.arxiv and self.arxiv in one.address:
                role = R.LINK
            elif one.start <= title[0] < one.stop:
                role = R.CODE if is_code and self.arxiv else R.LINK
            elif not links.is_address(one.address) or (
                self._words("other_links").search(label) and named not in LINKS
            ):
                role = R.OWN
            else:
                role = (
                    R.CODE
                    if is_code
                    and (
                        named is not R.PROJECT or len(re.findall(r"//github\.com", self._text)) == 1
                    )
                    else R.LINK
                    if named is R.TITLE
                    else named
                )
                role = (
                    role
                    if role in LINKS
                    else R.PROJECT
                    if ".github.io" in one.address and (self.arxiv or R.LINK in seen)
                    else R.LINK
                )
                role = R.OWN if role in seen or (role is R.LINK and self.arxiv) else role
            seen.add(role)
            self._claims[at] = one._replace(role=role)

    def _brackets(self) -> None:
        opened: list[re.Match[str]] = []
        for sign in re.finditer(rf"\\?([{_BRACKETS}])", self._left):
            if opened and sign[1] == _PAIRS[opened[-1][1]]:
                first = opened.pop()
                self._group(first.start(), sign.end(), (first.end(), sign.start()))
            elif sign[1] in _PAIRS:
                opened.append(sign)
        for sign in re.finditer(rf"\\?[{_BRACKETS}]", self._left):
            self._claim(*sign.span(), R.OWN)

    def _summary(self, title: tuple[int, int]) -> None:
        """A field of that name; else the longest prose, or what a colon sets after the title."""
        found = []
        for line in re.finditer(r"[^\n]+", self._left):
            words = [
                (start, stop)
                for start, stop in (
                    one.span() for one in _PHRASE.finditer(self._left, *line.span())
                )
                if (start >= title[1] or line.end() <= title[0])
                and not any(
                    one.address or (one.start <= title[0] < one.stop and one.role is R.GROUP)
                    for one in self._around(start)
                )
            ]
            field = self._field_role(words[0][0]) if words else None
            if title[0] in range(*line.span()):
                while (
                    words
                    and any(one.role is R.GROUP for one in self._around(words[0][0]))
                    and not _is_prose(self._text[slice(*words[0])])
                ):
                    words.pop(0)
            if not words or field not in (None, R.SUMMARY, R.OWN, R.TITLE, R.STATUS):
                continue
            start, stop = words[0][0], words[-1][1]
            text = " ".join(self._text[slice(*one)] for one in words)
            follows = re.search(r"(?:[:：]\0*| [-–—]+|——) ?$", self._left[line.start() : start])
            is_said = follows and title[0] in range(*line.span())
            if field is R.SUMMARY or is_said or (_is_prose(text) and _length(text) > 3):
                found.append((field is R.SUMMARY, len(text), start, stop, bool(is_said)))
        if not found:
            return
        *_, start, stop, is_said = max(found)
        for one in self._claims:
            if one.role is R.GROUP and (
                one.start < start < one.stop < stop or start < one.start < stop < one.stop
            ):
                start, stop = min(start, one.start), max(stop, one.stop)
        before = [
            one
            for one in self._claims
            if one.role is R.DATE
            and self._text[one.stop : start] in ("", "，")
            and one.stop <= start
        ]
        start = before[0].start if before else start
        text = self._text[start:stop]
        is_subtitle = (
            is_said
            and _length(self.title) < 3
            and text.isascii()
            and text[0].isupper()
            and not _is_prose(text)
            and _length(text) > 2
        )
        stop += self._left[stop : stop + 1] in (".", "。") and not is_subtitle
        self._claim(start, stop, R.SUBTITLE if is_subtitle else R.SUMMARY)

    def _rest(self, title: tuple[int, int]) -> None:
        """The words that are left: a name, a venue that no list knows, a label, or its own."""
        name = key_of(split_title(self.title)[0])
        for start, stop, is_set_off in list(self._phrases()):
            text, field = self._text[start:stop], self._field_role(start)
            link = next((one for one in self._around(start) if one.address), None)
            repeats = self._repeats(start, stop)
            dated = re.fullmatch(rf"(.*?[A-Za-z]\W*?)({spelling.DATE.pattern})(?: \w+)?", text)
            is_before_date = any(
                one.role is R.DATE
                and stop <= one.start <= stop + 3
                and "\n" not in self._left[stop : one.start]
                for one in self._claims
            )
            is_person = (
                re.fullmatch(spelling.PERSON, text)
                and (self._is_in(start, "*_") or not is_set_off)
                and not link
                and not field
                and start > title[0]
            )
            if field is R.AUTHOR or (
                is_person and not repeats and not self._has(R.AUTHOR) and self._is_in(start, "*_")
            ):
                role = R.OWN if self._has(R.AUTHOR) else R.AUTHOR
            elif link and "/" in text and text == spelling.repository(link.address):
                role = R.REPOSITORY
            elif key_of(text) and (
                key_of(text) == name
                or (
                    start < title[0]
                    and not repeats
                    and _length(text) < 3
                    and (
                        key_of(text) in key_of(self.title)
                        or self._text[stop:].lstrip("*_]").startswith(":")
                        or (field is R.TITLE and not self._is_in(start, "["))
                    )
                )
            ):
                role = R.NAME
            elif link and (repeats or self._is_link_word(text)) and not dated:
                role = R.FIXED
            elif not self._has(R.VENUE) and (
                (field is R.VENUE and text[0].isalnum())
                or (
                    text[0].isupper()
                    and _length(text) < 12
                    and (dated or (is_before_date and (self._has(R.AUTHOR) or not is_person)))
                )
            ):
                role = R.VENUE
                if (
                    dated
                    and (date := spelling.read_date(dated[2], self.arxiv))
                    and len(date.fields) > 1
                ):
                    self._claim(start + dated.start(2), start + dated.end(2), R.DATE)
                    stop = start + len(dated[1].rstrip(" ,."))
            else:
                is_usual = repeats >= max(2, 0.7 * len(self._others))
                role = R.FIXED if is_usual else R.OWN
            self._claim(start, stop, role)

    def _is_link_word(self, text: str) -> bool:
        words = word_list(
            *(self._doc.words[name] for name in ("entry_links", "code_columns", "project_columns"))
        )
        return not any(map(str.isalnum, words.removed(text)))

    def _has(self, role: PartRole) -> bool:
        return any(one.role is role for one in self._claims)

    def _tree(self, claims: list[_Claim], at: int, stop: int) -> tuple[Part, ...]:
        """The parts from `at` to `stop`. `claims` has the next one last, and is used up."""
        parts = []
        while claims and (
            claims[-1].start < stop or (claims[-1].stop == stop and claims[-1].role is R.FIELD)
        ):
            one = claims.pop()
            if one.start < at or one.stop > stop:
                # It lies inside another part, or straddles one; its marks must not stay as a gap.
                continue
            parts.append(Part(R.GAP, self._gap(at, one.start)))
            first, last = one.inside or (one.stop, one.stop)
            inside = self._tree(claims, first, last) if first < last else ()
            text, closing = self._text[one.start : first], self._text[last : one.stop]
            parts.append(Part(one.role, text, inside, closing, one.address, one.key))
            at = one.stop
        return (*parts, Part(R.GAP, self._gap(at, stop)))

    def _gap(self, start: int, stop: int) -> str:
        signs = zip(self._text[start:stop], self._left[start:stop], strict=True)
        return "".join(sign for sign, left in signs if left not in (_MARK, _TAKEN))


def _length(text: str) -> int:
    """In words, of which two Chinese characters make one."""
    return len(re.findall(r"[㐀-鿿]{1,2}|[^\s㐀-鿿]*[^\W㐀-鿿][^\s㐀-鿿]*", text))


def _is_prose(text: str) -> bool:
    """Whether it reads as a sentence: not capitalised like a title, nor a list of keywords."""
    words = re.findall(r"[A-Za-z][\w-]{3,}|[㐀-鿿]{2}", text)
    is_lower = 2 * sum(not word[0].isupper() for word in words) >= len(words) > 0
    return is_lower and 3 * len(re.findall("[,、;]", text)) < _length(text)
