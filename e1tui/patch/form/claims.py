"""An entry's text with its stretches claimed one by one, beginning with its markup.

Each claim is struck out of a copy of the text, so that the next rule sees only what is left.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from e1tui.kb.living import columns
from e1tui.kb.living.doc import LivingDoc
from e1tui.patch.form import spelling
from e1tui.patch.form.parts import Is, Part, role_named
from e1tui.text import ids, lists
from e1tui.text.inline import Inline, bare_references, plain
from e1tui.text.spans import Span, SpanKind
from e1tui.text.words import WordList, word_list

MARK, TAKEN = "\0", "\1"  # in the copy: markup, and what has been claimed
_BREAK = re.compile(r"[ \t]*+(?:\\?\n[ \t>]*(?:[-*+•] +|[0-9]+\. +)?|<[bB][rR] ?/?>)[ \t]*")
_LABEL = re.compile(r"(?m)^[\0 ]*+([^\0\1\n:：\[\]]{1,24}?)[\0 ]*[:：]\0* *")
_PAIRS = {"(": ")", "（": "）", "[": "]", "【": "】", "“": "”", "《": "》", '"': '"'}
_BRACKETS = r'()（）\[\]【】“”《》"'
_LETTER = rf"[^\0\1\s,.:;，。：；、·—–|/\\\-{_BRACKETS}]"
WORDS = re.compile(
    rf"{_LETTER}(?:(?:[^\0\1\n：。；{_BRACKETS}]|\([^()\0\1\n]*\)(?=:? ?\w))*{_LETTER})?"
)
_PHRASE_END = re.compile(r"(?<!\bvs)(?<!\b[A-Z])\. | [-–—·]+ |——|: (?=[a-z])|，|, (?=[Ii]n$)")
_LONGEST, _DEEPEST = 4000, 12  # the characters of an entry, and the levels, that are looked at


class Claim(NamedTuple):
    start: int
    stop: int
    role: Is
    inside: tuple[int, int] | None = None
    address: str = ""
    key: str = ""


class ClaimedText:
    """`others` are the texts of the entry's neighbours, and `head` is that of its table."""

    def __init__(self, text: str, head: str, others: Sequence[str], doc: LivingDoc) -> None:
        # Affiliations' marks would part the authors; what follows the last column is not shown.
        text = re.sub(r"<sup>.*?</sup>", "", text[:_LONGEST])
        cells = columns.cell_places(text)[: len(columns.cell_places(head))] if head else []
        self.text = self.left = text[: cells[-1][1] + 1] if cells else text
        self.others, self.doc, self.start = others, doc, lists.text_start(text)
        self.is_row = bool(head)
        self.claims: list[Claim] = []
        for found in (*_BREAK.finditer(self.text), *re.finditer(r" \| ", "" if head else text)):
            self._strike(*found.span(), "\n")
        self._strike(0, self.start, " ")
        inline = Inline(self.left, doc.definitions)
        cited = (one.identifier for one in inline.references if one.is_id)
        self.arxiv = next((one for one in cited if ids.kind(one) == "arxiv"), "")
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
        """A sign such as 🔥 is a verdict on one work, unless all have it."""
        share = 0.7 if re.match(r"\w", self.text[start:]) else 1
        return Is.FIXED if self.repeats(start, stop) >= max(2, share * len(self.others)) else Is.OWN

    def has(self, role: Is) -> bool:
        return any(one.role is role for one in self.claims)

    def around(self, at: int) -> list[Claim]:
        """The links, markup and brackets that enclose a place."""
        enclosing = (one for one in self.claims if one.inside and at in range(*one.inside))
        return [one for one in enclosing if one.role is not Is.FIELD]

    def is_in(self, at: int, openings: str) -> bool:
        return any(self.text[one.start] in openings for one in self.around(at))

    def field(self, at: int) -> Is | None:
        """What the field at a place is for, going by its name."""
        fields = (one for one in self.claims if one.role is Is.FIELD and one.start <= at < one.stop)
        return next((role_named(one.key, self.doc) for one in fields), None)

    def phrases(self) -> Iterator[tuple[int, int, bool]]:
        """Each run of words that is left, and whether markup or quotation marks set it off."""
        left = self.left
        for found in WORDS.finditer(left):
            start, stop = found.span()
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
            elif kind is SpanKind.TAG and re.match(r"(?s)<(?!.*\b(?:id|name) ?=)", written):
                name = re.findall(r"\w+", written.lower())[0]
                if written[1] == "/" and (tag := opened.pop(name, None)):
                    self._enclose(Claim(tag.start, stop, Is.GROUP, (tag.stop, start)))
                else:
                    opened[name] = span
            elif kind in (SpanKind.TAG, SpanKind.COMMENT, SpanKind.STRUCK, SpanKind.FOOTNOTE):
                self.claim(start, stop, Is.FOOTNOTE if kind is SpanKind.FOOTNOTE else Is.OWN)
            else:
                address = (target or "#") if kind is SpanKind.LINK else ""
                self._enclose(Claim(start, stop, Is.GROUP, (first, last), address))
        for span in opened.values():
            self.claim(span.start, span.stop, Is.OWN)
        for one in bare_references(self.left.replace(MARK, " ").replace(TAKEN, " ")):
            self.claim(one.start, one.stop, Is.LINK if one.address else Is.ID, one.address)
        for emoji in re.finditer(r"(?<![\w:]):[a-z][\w+-]*:", self.left):
            self.claim(*emoji.span(), self.fixed_or_own(*emoji.span()))
        if (found := spelling.number(self.text)) and found.start(1) >= self.start:
            self.claim(*found.span(1), Is.NUMBER)

    def _badge(self, start: int, stop: int) -> None:
        """An image, and the venue or the date that it shows."""
        venue = rf"{self.words('venues', 'preprints').pattern}(?:(?:[ _']|--|%2[07])?[0-9]{{2,4}})?"
        shown = rf"/badge/(?:\w*-)??(?:({venue})|({spelling.YEAR}(?:\.[0-9]+)*))(?=-)"
        found = re.compile(shown).search(self.text, start, stop)
        if not found or (self.arxiv and self.arxiv in self.text[start:stop]):
            self.claim(start, stop, Is.BADGE)
        else:
            inside = found.span(found.lastindex or 0)
            self._enclose(Claim(start, stop, Is.BADGE, inside))
            self.claim(*inside, Is.VENUE if found[1] else Is.DATE)

    def _cells(self, head: str, cells: Sequence[tuple[int, int]]) -> None:
        names = [plain(head[slice(*place)], False).lower() for place in columns.cell_places(head)]
        for at, (start, stop) in enumerate(cells):
            cell = self.text[start:stop]
            first = stop - len(cell.lstrip())
            key = names[at] + " " * names[:at].count(names[at])  # two columns may share a name
            inside = first, first + len(cell.strip())
            self.claims.append(Claim(start, stop, Is.FIELD, inside, key=key))
            self._strike(max(0, start - 1), start, "\n")
            self._strike(stop, min(stop + 1, len(self.text)), "\n")

    def _labelled_lines(self) -> None:
        """Those whose label is a known word, or is repeated."""
        for found in _LABEL.finditer(self.left):
            start, label = max(found.start(), self.start), found[1].strip().lower()
            opened = (one.start for one in self.claims if one.start < found.end() < one.stop)
            value = min(opened, default=found.end())
            is_known = role_named(label, self.doc) is not Is.OWN and label.count(" ") < 2
            if value > found.end(1) and (
                4 * self.repeats(*found.span(1)) > len(self.others)
                or (is_known and start > self.start)
                or self.words("entry_fields").fullmatch(label)
            ):
                stop = (self.left + "\n").index("\n", value)
                self._enclose(Claim(start, stop, Is.FIELD, (value, stop), key=label))

    def pair_brackets(self) -> None:
        opened: list[re.Match[str]] = []
        for sign in re.finditer(rf"\\?([{_BRACKETS}])", self.left):
            if opened and sign[1] == _PAIRS[opened[-1][1]]:
                mate = opened.pop()
                self._enclose(Claim(mate.start(), sign.end(), Is.GROUP, (mate.end(), sign.start())))
            elif sign[1] in _PAIRS:
                opened.append(sign)
        for sign in re.finditer(rf"\\?[{_BRACKETS}]", self.left):
            self.claim(*sign.span(), Is.OWN)

    def parts(self) -> tuple[Part, ...]:
        def outer_first(one: Claim) -> tuple[int, int, bool, bool]:
            return one.start, -one.stop, one.role is not Is.FIELD, not one.inside

        return self._tree(sorted(self.claims, key=outer_first)[::-1], self.start, len(self.text))

    def _tree(self, claims: list[Claim], at: int, stop: int, depth: int = 0) -> tuple[Part, ...]:
        """The parts from `at` to `stop`. `claims` has the next one last, and is used up."""
        parts = []
        while claims and claims[-1].start < stop:
            one = claims.pop()
            if one.start < at or one.stop > stop:  # it lies inside another part, or straddles one
                continue
            first, last = one.inside or (one.stop, one.stop)
            inside = (
                self._tree(claims, first, last, depth + 1)
                if first < last and depth < _DEEPEST
                else ()
            )
            text, closing = self.text[one.start : first], self.text[last : one.stop]
            roles = frozenset([one.role]).union(*(part.roles for part in inside))
            part = Part(one.role, text, inside, closing, one.address, one.key, roles)
            parts += [self._gap(at, one.start), part]
            at = one.stop
        return (*parts, self._gap(at, stop))

    def _gap(self, start: int, stop: int) -> Part:
        signs = zip(self.text[start:stop], self.left[start:stop], strict=True)
        return Part(Is.GAP, "".join(sign for sign, left in signs if left not in (MARK, TAKEN)))
