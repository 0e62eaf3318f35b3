"""An existing entry as a tree of parts: what is fixed, and what each varying part is.

Its stretches are claimed one by one, beginning with its markup. Each claim is struck out of a copy
of the text, so that the next rule sees only what is left.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from e1tui.kb.living import columns
from e1tui.kb.living.doc import LivingDoc
from e1tui.patch.form import spelling
from e1tui.text import ids, lists
from e1tui.text.inline import Inline, bare_references, plain
from e1tui.text.spans import Span, SpanKind
from e1tui.text.strings import cut_at
from e1tui.text.words import WordList, word_list

MARK, TAKEN = "\0", "\1"  # in the copy: markup, and what has been claimed
_BREAK = re.compile(r"[ \t]*+(?:\\?\n[ \t>]*(?:[-*+•] +|[0-9]+\. +)?|<[bB][rR] ?/?>)[ \t]*| \| ")
_LABEL = re.compile(r"(?m)^[\0 ]*+([^\0\1\n:：\[\]]{1,24}?)[\0 ]*[:：]\0* *")
_PAIRS = {"(": ")", "（": "）", "[": "]", "【": "】", "“": "”", "《": "》", '"': '"'}
_BRACKETS = r'()（）\[\]【】“”《》"'
_BRACKET = re.compile(rf"\\?([{_BRACKETS}])")
_LETTER = rf"[^\0\1\s,.:;，。：；、·—–|/\\\-{_BRACKETS}]"
PHRASE = re.compile(
    rf"{_LETTER}(?:(?:[^\0\1\n：。；{_BRACKETS}]|\([^()\0\1\n]*\)(?=:? ?\w))*{_LETTER})?"
)
_PHRASE_END = re.compile(r"(?<!\bvs)(?<!\b[A-Z])\. | [-–—·]+ |——|: (?=[a-z])|，|, (?=[Ii]n$)")
_LONGEST, _DEEPEST = 4000, 12  # the characters of an entry, and the levels, that are looked at


class Is(StrEnum):
    """What a part is. One that a column can hold is named as its `…_columns` in the vocabulary."""

    GAP = auto()  # blanks, punctuation and line breaks
    FIXED = auto()  # words that the neighbours repeat
    OWN = auto()  # what is true of this neighbour alone
    GROUP = auto()  # brackets, quotation marks or markup around other parts
    FIELD = auto()  # a cell of a row, or a line with a label
    BADGE = auto()
    NUMBER = auto()
    TITLE = auto()
    NAME = auto()
    ID = auto()
    LINK = auto()  # to the work itself
    CODE = auto()
    PROJECT = auto()
    AUTHOR = auto()
    DATE = auto()
    VENUE = auto()
    SUMMARY = auto()
    STATUS = auto()


LINKS = (Is.LINK, Is.CODE, Is.PROJECT)
_NAMED = (Is.SUMMARY, Is.AUTHOR, Is.VENUE, Is.DATE, Is.CODE, Is.PROJECT, Is.STATUS, Is.TITLE)


class Part(NamedTuple):
    """In a row of parts, the first, the last and every second one is a gap."""

    role: Is
    text: str  # as it is written; of a part with others inside, what opens it
    inside: tuple[Part, ...] = ()
    closing: str = ""
    address: str = ""  # of a link
    key: str = ""  # of a field: its label, or the name of its column
    roles: frozenset[Is] = frozenset()  # its own, and those of all inside it

    @property
    def written(self) -> str:
        return self.text + "".join(part.written for part in self.inside) + self.closing


class Example(NamedTuple):
    """A neighbour, and how much its vote counts."""

    opening: str  # its bullet, number or heading marks
    parts: tuple[Part, ...]
    head: str  # of its table
    arxiv: str
    by_role: Mapping[Is, Sequence[Part]]  # all its parts, also those inside others
    weight: float = 1

    def of(self, role: Is) -> Sequence[Part]:
        return self.by_role.get(role, ())


def has(parts: Sequence[Part], *roles: Is) -> bool:
    return any(not part.roles.isdisjoint(roles) for part in parts)


def first_arxiv(identifiers: Iterable[str]) -> str:
    return next((given for given in identifiers if given and ids.kind(given) == "arxiv"), "")


@lru_cache(maxsize=1024)
def role_named(label: str, doc: LivingDoc) -> Is:
    """What a column, a labelled line or a link of this name holds."""
    label = cut_at(label, "(（").strip() or label
    for has_word in (WordList.fullmatch, WordList.search):
        for role in (*_NAMED, Is.LINK):
            if has_word(word_list(doc.words[f"{role}_columns"]), label):
                return role
    return Is.OWN


class Claim(NamedTuple):
    start: int
    stop: int
    role: Is
    inside: tuple[int, int] | None = None
    address: str = ""
    key: str = ""

    def holds(self, position: int) -> bool:
        return self.inside is not None and self.inside[0] <= position < self.inside[1]


class ClaimedText:
    """An entry's text as it is being claimed, beside its neighbours' and its table's head."""

    def __init__(self, text: str, head: str, others: Sequence[str], doc: LivingDoc) -> None:
        text = text[:_LONGEST]
        # What follows the last column is not shown.
        cells = columns.cell_places(text)[: len(columns.cell_places(head))] if head else []
        self.text = self.left = text[: cells[-1][1] + 1] if cells else text
        self.others, self.doc, self.start = others, doc, lists.text_start(text)
        self.is_row = bool(head)
        self.claims: list[Claim] = []
        for line_break in _BREAK.finditer(self.text):
            if not (head and "|" in line_break[0]):
                self._strike(*line_break.span(), "\n")
        self._strike(0, self.start, " ")
        inline = Inline(self.left, doc.definitions)
        self.arxiv = first_arxiv(reference.identifier for reference in inline.references)
        self._markup(inline.spans)
        if head:
            self._cells(head, cells)
        else:
            self._labelled_lines()

    def claim(self, start: int, stop: int, role: Is, address: str = "") -> None:
        self.claims.append(Claim(start, stop, role, None, address))
        self._strike(start, stop, TAKEN)

    def _enclose(self, claim: Claim) -> None:
        first, last = claim.inside or (claim.start, claim.stop)
        self.claims.append(claim)
        self._strike(claim.start, first, MARK)
        self._strike(last, claim.stop, MARK)

    def _strike(self, start: int, stop: int, sign: str) -> None:
        self.left = self.left[:start] + sign * (stop - start) + self.left[stop:]

    def words(self, *names: str) -> WordList:
        return word_list(*(self.doc.words[name] for name in names))

    def repeats(self, start: int, stop: int) -> int:
        """How many neighbours have these words too, with the same signs around them."""
        return sum(self.text[max(0, start - 1) : stop + 1] in other for other in self.others)

    def fixed_or_own(self, start: int, stop: int) -> Is:
        """Words are fixed if most neighbours have them; a sign such as 🔥 only if all do."""
        share = 0.7 if self.text[start].isalnum() else 1
        return Is.FIXED if self.repeats(start, stop) >= max(2, share * len(self.others)) else Is.OWN

    def has(self, role: Is) -> bool:
        return any(claim.role is role for claim in self.claims)

    def around(self, position: int) -> list[Claim]:
        """The links, markup and brackets that enclose a position."""
        return [
            claim for claim in self.claims if claim.role is not Is.FIELD and claim.holds(position)
        ]

    def address_at(self, position: int) -> str:
        """The address of the link that encloses a position; "" if none does."""
        return next((claim.address for claim in self.around(position) if claim.address), "")

    def is_in(self, position: int, openings: str) -> bool:
        return any(self.text[claim.start] in openings for claim in self.around(position))

    def field(self, position: int) -> Is | None:
        """What the field at a position is for, going by its name."""
        for claim in self.claims:
            if claim.role is Is.FIELD and claim.start <= position < claim.stop:
                return role_named(claim.key, self.doc)
        return None

    def phrases(self) -> Iterator[tuple[int, int, bool]]:
        """Each run of words that is left, and whether markup or quotation marks set it off."""
        left = self.left
        for run in PHRASE.finditer(left):
            start, stop = run.span()
            before, after = left[:start][-1:], left[stop:].lstrip(".,:： ")[:1]
            is_opened = before in ('"', "“", "《") or (before == MARK and self.around(start))
            if is_opened and after in (MARK, *'"”》('):
                yield start, stop, True
                continue
            for end in _PHRASE_END.finditer(left, start, stop):
                if end.start() > start:
                    yield start, end.start(), False
                start = end.end()
            if start < stop:
                yield start, stop, False

    def _markup(self, spans: Sequence[Span]) -> None:
        """Markup, badges, the entry's number, and ids and addresses that are written out."""
        opened: dict[str, Span] = {}
        for span in spans:
            kind, start, stop, first, last, target = span
            written = self.text[start:stop]
            if self.left[start] == TAKEN or kind in (SpanKind.FORMULA, SpanKind.BREAK):
                continue
            if kind is SpanKind.CHARACTER:
                self._strike(start, stop if written[0] == "&" else start, " ")
            elif written.startswith("<http"):
                self.claim(start, stop, Is.LINK, target)
            elif kind is SpanKind.IMAGE:
                self._badge(start, stop)
            elif kind is SpanKind.TAG and " id=" not in written and " name=" not in written:
                name = written.strip("</> ").lower().partition(" ")[0]
                if written[1] == "/" and (tag := opened.pop(name, None)):
                    self._enclose(Claim(tag.start, stop, Is.GROUP, (tag.stop, start)))
                else:
                    opened[name] = span
            elif kind in (SpanKind.TAG, SpanKind.COMMENT, SpanKind.STRUCK, SpanKind.FOOTNOTE):
                self.claim(start, stop, Is.OWN)
            else:
                address = (target or "#") if kind is SpanKind.LINK else ""
                self._enclose(Claim(start, stop, Is.GROUP, (first, last), address))
        for span in opened.values():
            self.claim(span.start, span.stop, Is.OWN)
        for bare in bare_references(self.left.replace(MARK, " ").replace(TAKEN, " ")):
            self.claim(bare.start, bare.stop, Is.LINK if bare.address else Is.ID, bare.address)
        for emoji in re.finditer(r"(?<![\w:]):[a-z][\w+-]*:", self.left):
            self.claim(*emoji.span(), Is.OWN)
        if (number := spelling.number(self.text)) and number.start(1) >= self.start:
            self.claim(*number.span(1), Is.NUMBER)

    def _badge(self, start: int, stop: int) -> None:
        """An image, and the venue or the date that it shows."""
        venue = rf"{self.words('venues', 'preprints').pattern}(?:(?:[ _']|--|%2[07])?[0-9]{{2,4}})?"
        # Two hyphens are one within the text, so `--findings` is a part of that work's venue.
        shown = rf"/badge/(?:\w*-)??(?:({venue}(?:--\w+)*)|({spelling.YEAR}(?:\.[0-9]+)*))-(?!-)"
        value = re.compile(shown).search(self.text, start, stop)
        if not value or (self.arxiv and self.arxiv in self.text[start:stop]):
            self.claim(start, stop, Is.BADGE)
        else:
            inside = value.span(value.lastindex or 0)
            self._enclose(Claim(start, stop, Is.BADGE, inside))
            self.claim(*inside, Is.VENUE if value[1] else Is.DATE)

    def _cells(self, head: str, cells: Sequence[tuple[int, int]]) -> None:
        names = [plain(head[slice(*place)], False).lower() for place in columns.cell_places(head)]
        for column, (start, stop) in enumerate(cells):
            cell = self.text[start:stop]
            first = stop - len(cell.lstrip())
            namesakes = names[:column].count(names[column])
            key = names[column] + " " * namesakes
            inside = first, first + len(cell.strip())
            self.claims.append(Claim(start, stop, Is.FIELD, inside, key=key))
            self._strike(max(0, start - 1), start, "\n")
            self._strike(stop, min(stop + 1, len(self.text)), "\n")

    def _labelled_lines(self) -> None:
        """Each line whose label is a known word, or is repeated, is a field."""
        for opening in _LABEL.finditer(self.left):
            start, label = max(opening.start(), self.start), opening[1].strip().lower()
            # The value begins with any markup that opens within the label's end.
            end = opening.end()
            opened = (claim.start for claim in self.claims if claim.start < end < claim.stop)
            value = min(opened, default=end)
            is_known = role_named(label, self.doc) is not Is.OWN and label.count(" ") < 2
            is_field = self.words("entry_fields").fullmatch(label)
            is_repeated = 4 * self.repeats(*opening.span(1)) > len(self.others)
            is_label = is_field or is_repeated or (is_known and start > self.start)
            if is_label and value > opening.end(1):
                stop = (self.left + "\n").index("\n", value)
                self._enclose(Claim(start, stop, Is.FIELD, (value, stop), key=label))

    def pair_brackets(self) -> None:
        opened: list[re.Match[str]] = []
        for sign in _BRACKET.finditer(self.left):
            if opened and sign[1] == _PAIRS[opened[-1][1]]:
                mate = opened.pop()
                self._enclose(Claim(mate.start(), sign.end(), Is.GROUP, (mate.end(), sign.start())))
            elif sign[1] in _PAIRS:
                opened.append(sign)
        for sign in _BRACKET.finditer(self.left):
            self.claim(*sign.span(), Is.OWN)

    def example(self, head: str) -> Example:
        """The entry as a tree of what has been claimed."""

        def outer_first(claim: Claim) -> tuple[int, int, bool, bool]:
            return claim.start, -claim.stop, claim.role is not Is.FIELD, not claim.inside

        unused, by_role = sorted(self.claims, key=outer_first)[::-1], defaultdict(list)

        def tree(done: int, stop: int, depth: int) -> tuple[Part, ...]:
            parts = []
            while unused and unused[-1].start < stop:
                claim = unused.pop()
                if claim.start < done or claim.stop > stop:  # it lies in a part, or straddles one
                    continue
                first, last = claim.inside or (claim.stop, claim.stop)
                inside = tree(first, last, depth + 1) if first < last and depth < _DEEPEST else ()
                text, closing = self.text[claim.start : first], self.text[last : claim.stop]
                roles = frozenset([claim.role]).union(*(part.roles for part in inside))
                part = Part(claim.role, text, inside, closing, claim.address, claim.key, roles)
                by_role[claim.role].append(part)
                parts += [self._gap(done, claim.start), part]
                done = claim.stop
            return (*parts, self._gap(done, stop))

        parts = tree(self.start, len(self.text), 0)
        return Example(self.text[: self.start], parts, head, self.arxiv, by_role)

    def _gap(self, start: int, stop: int) -> Part:
        signs = zip(self.text[start:stop], self.left[start:stop], strict=True)
        return Part(Is.GAP, "".join(sign for sign, left in signs if left not in (MARK, TAKEN)))
