"""The chains of a section: which one a work joins, and where it goes on.

A link joins a chain only if the chain is all that its sentence says. Whatever else stands before
or after it may speak of its members, so the work then gets a short sentence of its own.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Passage, PassageKind, Status, source_of
from e1tui.patch.edits import TextFrame
from e1tui.patch.entries import reader_of
from e1tui.patch.section_ends import is_footer, passages_of
from e1tui.patch.wording import WORDING
from e1tui.text import ids, lists
from e1tui.text.inline import plain
from e1tui.text.strings import fold, width

NO_CHAIN = "none"  # what the curator chooses for an entry of its own, beside the chains

_LABEL = re.compile(r"([^。；;.:：\n]{1,60})[:：][*_\s]*$")
_LONGEST_LABEL = 24  # columns; a longer one is a statement
_TERM = re.compile(r"[a-z][a-z0-9]+|(?=([\u3400-\u9fff]{2}))")
_COUNT = re.compile(
    rf"(?i)(?<![\w.])\d|[两{lists.HAN_DIGITS[1:]}]|\b(?:two|three|four|five|six|both|all)\b"
)
_HAN, _SMALL_WORD = r"[\u3400-\u9fff]", r"\b(?!(?:of|for|and|with|in|on|to|the|an?|via|vs)\b)[a-z]+"
_WORDS_BEFORE_NAME = re.compile(rf"(?:{_HAN}|(?<![-.]){_SMALL_WORD} ).*[A-Z]|{_HAN}{{10}}")
_WORDS_AFTER_NAME = re.compile(rf"[A-Za-z0-9].*(?:{_HAN}| {_SMALL_WORD}\b)|{_HAN}{{10}}")
_BRACKET = re.compile(r"[(（\[【](?:[^()（）\[\]【】]|[(（][^()（）]*[)）])*[)）\]】]")
_RELEASE = re.compile(r"([A-Za-z][A-Za-z .+-]*?)[ -]v?\d")  # pgvector 0.9
_PROBE = "Zq"


class Slot(NamedTuple):
    """Where new links go in a passage, with what opens and ends a sentence of their own."""

    passage: Passage
    at: int
    frame: TextFrame | None = None  # None if they go on from the link or the mark before them
    status: Status = "anchored"  # that a link without a marker has there
    adjacent: bool = False


@dataclass(frozen=True, eq=False)
class Chain:
    doc: LivingDoc
    links: tuple[Entry, ...]  # cross-references too, which have no title
    following: Chain | None = None  # the next one in its passage

    @property
    def passage(self) -> Passage:
        return self.links[0].passage

    @cached_property
    def source(self) -> str:
        return source_of(self.passage, self.doc.lines)

    @cached_property
    def _lead(self) -> re.Match[str] | None:
        """Its label, or the `另有` that opens a sentence of further works."""
        start = self.links[0].start
        first = max(lists.text_start(self.source), start - 80)
        led = re.compile(f"{reader_of(self.doc).leads.pattern} $").search(self.source, first, start)
        return led or _LABEL.search(self.source, first, start)

    @property
    def is_led(self) -> bool:
        return self._lead is not None and self._lead.re is not _LABEL

    @cached_property
    def label(self) -> str:
        return plain(self._lead[0]).strip("*_:： ") if self._lead and not self.is_led else ""

    @property
    def name(self) -> str:
        return self.label or self.links[0].title or self.links[0].text

    @cached_property
    def sign(self) -> str:
        return self.source[: self.links[-1].start].rstrip()[-1] if len(self.links) > 1 else "+"

    @cached_property
    def marks(self) -> list[re.Match[str]]:
        """Its closing marks, such as `→ v3.22 闭合`."""
        pattern = reader_of(self.doc).closing_mark
        stops = (
            link.link_stop + self.source.startswith(" ", link.link_stop) for link in self.links
        )
        return list(filter(None, (pattern.match(self.source, stop) for stop in stops)))

    @property
    def end(self) -> int:
        """Where its last link ends, or the closing mark after that."""
        return max([self.links[-1].link_stop, *(mark.end() for mark in self.marks[-1:])])

    @property
    def later(self) -> Iterator[Chain]:
        chain = self.following
        while chain:
            yield chain
            chain = chain.following

    @cached_property
    def _runs_into_prose(self) -> bool:
        """Whether words follow it before the next chain, or may be part of its last link."""
        after, last = self.following, self.links[-1]
        stop = len(self.source)
        if after:
            stop = after._lead.start() if after._lead else after.links[0].start
        if re.search(r"[^\s.。;；]", self.source[self.end : stop]):
            return True
        if self.is_led or self.end > last.link_stop or not last.title:
            return False
        # A bracket without the link's id may hold a remark on all of them.
        is_plain = self._text(last).strip("* ") == last.title and last.title.isascii()
        is_closed = last.ids or last.urls or last.status != self.passage.status or is_plain
        return not is_closed or self._has_words(last, _WORDS_AFTER_NAME)

    @cached_property
    def _follows_prose(self) -> bool:
        """Whether a statement or a count leads up to it. A closing mark ends what that covers."""
        if self.is_led or self.marks:
            return False
        start = self._lead.start() if self._lead else self.links[0].start
        before = lists.text_of(self.source[:start]).rstrip()
        above = self._neighbour(-1) if self.passage.kind is PassageKind.PARAGRAPH else None
        if (
            not before
            and above
            and self.doc.lines[above.end - 1].rstrip("* ").endswith((":", "："))
        ):
            return True
        is_statement = width(self.label) > _LONGEST_LABEL or _COUNT.search(self.label)
        is_inside = before[-1:] not in "。.;；!！?？"
        return bool(is_statement) or is_inside or self._has_words(self.links[0], _WORDS_BEFORE_NAME)

    def _text(self, link: Entry) -> str:
        return re.sub(rf"^{lists.CIRCLED} ?", "", self.source[link.start : link.link_stop])

    def _has_words(self, link: Entry, in_title: re.Pattern[str]) -> bool:
        """Whether a link has more than a name, an id and brackets."""
        text = self._text(link)
        rest = ids.without(_BRACKET.sub("", plain(text).replace(link.title, "", 1)))
        is_set_off = text.startswith((*'*["“《`',))
        has_more = re.search(r"[^\W\d]", re.sub(r"(?i)arxiv|doi", "", rest))
        return bool(has_more or (not is_set_off and in_title.search(link.title)))

    def _neighbour(self, step: int) -> Passage | None:
        """The paragraph of running text so many passages away in its section, if it is one."""
        passages = passages_of(self.doc, self.doc.outline[self.passage.section])
        at = passages.index(self.passage) + step
        if at not in range(len(passages)) or passages[at].kind is not PassageKind.PARAGRAPH:
            return None
        chains = chains_in(self.doc, self.passage.section)
        is_chained = any(chain.passage == passages[at] for chain in chains)
        return (
            None if is_chained or is_footer(self.doc.lines[passages[at].line - 1]) else passages[at]
        )

    @cached_property
    def slot(self) -> Slot | None:
        """None if no new link would leave the others reading as they do."""
        last = [self, *self.later][-1]
        passage = self.passage
        if not any(chain._runs_into_prose for chain in (self, *self.later)):
            # A paragraph of prose below an open chain may speak of its members too.
            below = None if last.marks or last.is_led else self._neighbour(1)
            if not (below or self._follows_prose):
                return _tried(self.doc, Slot(passage, self.end), self.sign)
            passage = below or passage
        if last.is_led and not last._runs_into_prose:
            return last.slot
        text, wording = source_of(passage, self.doc.lines).rstrip(), WORDING[self.doc.language]
        if text.rstrip("*").endswith((":", "：", ">", "\\")):
            return None
        stop = "" if text.rstrip('*"”」').endswith((*"。.！!？?；;",)) else wording.stop
        opening = stop + " " * (stop or text[-1]).isascii() + wording.also
        return _tried(
            self.doc, Slot(passage, len(text), TextFrame(opening, wording.stop)), self.sign
        )

    def numbered(self, texts: Sequence[str]) -> list[str]:
        """New last links with the next circled numbers, if the others have them."""
        size = len(self.links)
        openings = [self.source[link.start : link.start + 2] for link in self.links]
        is_counted = all(ord(text[0]) - ord("①") == at for at, text in enumerate(openings))
        if not is_counted or size + len(texts) > 20:
            return list(texts)
        blank = " " * openings[-1].endswith(" ")
        return [chr(ord("①") + at) + blank + text for at, text in enumerate(texts, size)]

    @cached_property
    def terms(self) -> Counter[str]:
        return _terms(" ".join([self.label] * 3 + [link.text for link in self.links]))


def _tried(doc: LivingDoc, slot: Slot, sign: str) -> Slot | None:
    """The slot with the status that it gives, if a link there reads back and changes no other."""
    source, wording = source_of(slot.passage, doc.lines), WORDING[doc.language]

    def read(text: str) -> list[tuple[str, tuple[str, ...], Status, bool]]:
        entries = reader_of(doc).entries(slot.passage, source[: slot.at] + text + source[slot.at :])
        return [
            (link.title, link.ids, link.status, link.adjacent) for link in entries if link.title
        ]

    old, probes = read(""), []
    for marker in ([], [wording.promoted]):
        probe = _PROBE + wording.bracketed(["arXiv:2001.00001", *marker])
        new = read(slot.frame.around(probe) if slot.frame else f" {sign} {probe}")
        if [link for link in new if link[0] != _PROBE] == old:
            probes += [link for link in new if link[0] == _PROBE]
    if len(probes) != 2 or probes[1][2] != "anchored":
        return None
    return slot._replace(status=probes[0][2], adjacent=probes[0][3])


def _terms(text: str) -> Counter[str]:
    return Counter(found[1] or found[0] for found in _TERM.finditer(fold(text)))


@lru_cache(maxsize=1024)
def chains_in(doc: LivingDoc, place: int) -> tuple[Chain, ...]:
    """The chains of works in the section at `place` in the outline."""
    chains: list[Chain] = []
    entries = doc.outline[place].entries
    for passage in reversed(dict.fromkeys(entry.passage for entry in entries if entry.chain)):
        runs = groupby(doc.clauses_of(passage), key=lambda entry: entry.chain)
        for links in reversed([tuple(links) for number, links in runs if number]):
            following = chains[-1] if chains and chains[-1].passage == passage else None
            if _lists_works(chain := Chain(doc, links, following)):
                chains.append(chain)
    return tuple(reversed(chains))


def _lists_works(chain: Chain) -> bool:
    """A sentence may list anything, and a bullet's title or description may hold a plus."""
    named = [link for link in chain.links if link.title]
    cited = sum(bool(link.ids or link.urls) for link in named)
    if chain.is_led or len(chain.links) < 2 or not named:
        return chain.is_led
    if chain.passage.kind is PassageKind.ITEM:
        is_described = re.search(r"[:：](?![/\d])| [—–-] ", chain.links[0].text.partition("（")[0])
        if is_described or (cited < 2 and len(named) < 3 + cited):
            return False
    if chain.sign in "+＋":
        return sum(len(link.title) > 60 for link in named) * 2 < len(named) or cited > 1
    return (cited > 1 and 2 * cited >= len(named)) or (chain.sign == "、" and len(named) > 2)


@lru_cache(maxsize=4)
def all_chains(doc: LivingDoc) -> tuple[Chain, ...]:
    places = (place for place, section in enumerate(doc.outline) if section.target)
    return tuple(chain for place in places for chain in chains_in(doc, place))


def holding(doc: LivingDoc, entry: Entry) -> Chain | None:
    chains = chains_in(doc, entry.passage.section)
    return next((chain for chain in chains if entry in chain.links), None)


@lru_cache(maxsize=1024)
def choices(doc: LivingDoc, place: int) -> tuple[Chain, ...]:
    """The chains that can take a new link. A section of a chain doc may have one of one link."""
    chains, entries = chains_in(doc, place), doc.outline[place].entries
    if (
        not chains
        and entries
        and is_chain_doc(doc)
        and entries[-1].passage.kind is PassageKind.PARAGRAPH
    ):
        lone = entries[-1]
        chains = (
            Chain(doc, (lone._replace(link_stop=lone.stop - lone.text.endswith((".", "。"))),)),
        )
    return tuple(chain for chain in chains if chain.slot)


@lru_cache(maxsize=4)
def is_chain_doc(doc: LivingDoc) -> bool:
    entries = [entry for section in doc.targets for entry in section.entries]
    return _outweigh(all_chains(doc), entries)


@lru_cache(maxsize=1024)
def has_chain_form(doc: LivingDoc, place: int) -> bool:
    """Whether the section lists its works in chains; an empty one goes by the doc."""
    entries = doc.outline[place].entries
    if not entries:
        return is_chain_doc(doc)
    return _outweigh(chains_in(doc, place) or choices(doc, place), entries)


def _outweigh(chains: Sequence[Chain], entries: Sequence[Entry]) -> bool:
    """Whether the links outnumber the other entries. One that is cited counts for three."""
    links = {(link.line, link.start) for chain in chains for link in chain.links}
    weights = (
        (3 if one.ids or one.urls else 1) * (1 if (one.line, one.start) in links else -1)
        for one in entries
    )
    return bool(links) and sum(weights) >= 0


def closest(chains: Sequence[Chain], title: str, about: str) -> Chain | None:
    """Of the chains that a work may join unasked, the one that shares the most rare words with it.

    A label must have a word of the work's title, and no closing mark may follow the new link.
    A new release joins the chain that has an earlier one.
    """
    release, asked = _RELEASE.match(title), _terms(f"{title} {title} {about}")
    spread = Counter(term for chain in chains for term in chain.terms)
    labels = Counter(term for chain in chains for term in _terms(chain.label))

    def is_meant(chain: Chain) -> bool:
        heading = _terms(chain.doc.outline[chain.passage.section].heading)
        named = any(
            labels[term] == 1 and term not in heading
            for term in _terms(chain.label) & _terms(title)
        )
        names = (re.split(r"[ -]v?\d", link.title)[0] for link in chain.links)
        return named or bool(release and release[1] in names)

    def is_open(chain: Chain) -> bool:
        if any(later.marks for later in chain.later):
            return False
        # A mark that ends a paragraph of several chains closes all their labels.
        is_closed = chain.marks and any(other.following is chain for other in chains)
        return not chain.label or len(chains) == 1 or bool(is_closed) or is_meant(chain)

    def weight(term: str, count: int) -> float:
        return (1 + math.log(count)) * math.log(1 + len(chains) / spread[term])

    def closeness(chain: Chain) -> tuple[bool, float]:
        own = {term: weight(term, count) for term, count in chain.terms.items()}
        shared = sum(own[term] * weight(term, asked[term]) for term in own.keys() & asked.keys())
        return is_meant(chain), shared / math.sqrt(1 + math.hypot(*own.values()))

    return max(filter(is_open, reversed(chains)), key=closeness, default=None)


def named(chains: Sequence[Chain], name: str) -> Chain | None:
    """The chain with that name, or else with a link of that name."""
    by_link = {link.title: chain for chain in chains for link in chain.links if link.title}
    return {**by_link, **{chain.name: chain for chain in reversed(chains)}}.get(name)
