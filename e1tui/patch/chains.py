"""The chains of a section: which one a work joins, and where it goes on.

A link joins a chain only if the chain is all that its sentence says. Whatever else stands before
or after it may speak of its members, so the work then gets a short sentence of its own.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Passage, PassageKind, Section, source_of
from e1tui.kb.living.pieces import LETTER
from e1tui.patch.edits import is_footer
from e1tui.patch.model import WORDING
from e1tui.text import ids, lists
from e1tui.text.inline import plain
from e1tui.text.names import split_title
from e1tui.text.strings import width
from e1tui.text.terms import terms_of

NO_CHAIN = "none"  # what the curator chooses for an entry of its own, beside the chains

_LABEL = re.compile(r"([^。；;.:：\n]{1,60})[:：][*_\s]*$")
_LONGEST_LABEL = 24  # columns; a longer one is a statement
_COUNT = re.compile(
    rf"(?i)(?<![\w.])\d|[两{lists.HAN_DIGITS[1:]}]|\b(?:two|three|four|five|six|both|all)\b"
)
_HAN, _SMALL_WORD = r"[\u3400-\u9fff]", r"\b(?!(?:of|for|and|with|in|on|to|the|an?|via|vs)\b)[a-z]+"
_WORDS_BEFORE_NAME = re.compile(rf"(?:{_HAN}|(?<![-.]){_SMALL_WORD} ).*[A-Z]|{_HAN}{{10}}")
_WORDS_AFTER_NAME = re.compile(rf"[A-Za-z0-9].*(?:{_HAN}| {_SMALL_WORD}\b)|{_HAN}{{10}}")
_BRACKET = re.compile(r"[(（\[【](?:[^()（）\[\]【】]|[(（][^()（）]*[)）])*[)）\]】]")
_NUMBERS = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
_PROBE = "Zq"  # the name of a link that is only tried


class Slot(NamedTuple):
    """Where new links go in a passage."""

    passage: Passage
    position: int
    opening: str = ""  # of a sentence of their own; empty if they go on from what stands before
    is_marked: bool = False  # whether a label such as `预备级：` would speak for a link there


@dataclass(frozen=True, eq=False)
class Chain:
    doc: LivingDoc
    links: tuple[Entry, ...]  # cross-references too, which have no title
    later: tuple[Chain, ...] = ()  # those after it in its passage

    @property
    def passage(self) -> Passage:
        return self.links[0].passage

    @property
    def section(self) -> Section:
        return self.doc.outline[self.passage.section]

    @cached_property
    def source(self) -> str:
        return source_of(self.passage, self.doc.lines)

    @cached_property
    def _lead(self) -> re.Match[str] | None:
        """Its label, or the `另有` that opens a sentence of further works."""
        start = self.links[0].start
        first = max(lists.text_start(self.source), start - 80)
        led = re.compile(f"{self.doc.reader.leads.pattern} $").search(self.source, first, start)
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
        pattern, marks = self.doc.reader.closing_mark, []
        for link in self.links:
            start = link.link_stop + self.source.startswith(" ", link.link_stop)
            if mark := pattern.match(self.source, start):
                marks.append(mark)
        return marks

    @property
    def end(self) -> int:
        """Where its last link ends, or the closing mark after that."""
        return max(self.links[-1].link_stop, self.marks[-1].end() if self.marks else 0)

    @property
    def _start(self) -> int:
        return self._lead.start() if self._lead else self.links[0].start

    @cached_property
    def _runs_into_prose(self) -> bool:
        """Whether words follow it before the next chain, or may be part of its last link."""
        last, stop = self.links[-1], self.later[0]._start if self.later else None
        if self.source[self.end : stop].strip(" \t\n\u3000.。;；"):
            return True
        if self.is_led or self.end > last.link_stop or not last.title:
            return False
        # A bracket without the link's id may hold a remark on all of them.
        is_plain = self.text_of(last).strip("* ") == last.title and last.title.isascii()
        is_closed = last.is_cited or last.status != self.passage.status or is_plain
        return not is_closed or self._has_words(last, _WORDS_AFTER_NAME)

    @cached_property
    def _follows_prose(self) -> bool:
        """Whether a statement or a count leads up to it. A closing mark ends what that covers."""
        if self.is_led or self.marks:
            return False
        before = lists.text_of(self.source[: self._start]).rstrip()
        is_first = not before and self.passage.kind is PassageKind.PARAGRAPH
        above = self._prose_beside(-1) if is_first else None
        if above and self.doc.lines[above.end - 1].rstrip("* ").endswith((":", "：")):
            return True
        is_statement = width(self.label) > _LONGEST_LABEL or _COUNT.search(self.label)
        is_inside = before[-1:] not in "。.;；!！?？"
        return bool(is_statement) or is_inside or self._has_words(self.links[0], _WORDS_BEFORE_NAME)

    def text_of(self, link: Entry) -> str:
        """A link as it is written, without its circled number."""
        return self.source[link.start : link.link_stop].lstrip(_NUMBERS + " ")

    def _has_words(self, link: Entry, in_title: re.Pattern[str]) -> bool:
        """Whether a link has more than a name, an id and brackets."""
        text = self.text_of(link)
        rest = ids.without(_BRACKET.sub("", plain(text).replace(link.title, "", 1)))
        is_set_off = text.startswith((*'*["“《`',))
        has_more = LETTER.search(rest.lower().replace("arxiv", "").replace("doi", ""))
        return bool(has_more or (not is_set_off and in_title.search(link.title)))

    def _prose_beside(self, step: int) -> Passage | None:
        """The passage above it (-1) or below it (1) in its section, if that is running text."""
        passages = self.doc.passages_in(self.section)
        place = passages.index(self.passage) + step
        if place not in range(len(passages)) or passages[place].kind is not PassageKind.PARAGRAPH:
            return None
        beside = passages[place]
        is_chained = any(chain.passage == beside for chain in chains_in(self.doc, beside.section))
        return None if is_chained or is_footer(self.doc.lines[beside.line - 1]) else beside

    @cached_property
    def slot(self) -> Slot | None:
        """None if no new link would leave the others reading as they do."""
        passage, rest = self.passage, [self, *self.later]
        if not any(chain._runs_into_prose for chain in rest):
            # A paragraph of prose below an open chain may speak of its members too.
            below = None if rest[-1].marks or rest[-1].is_led else self._prose_beside(1)
            if not (below or self._follows_prose):
                return self._tried(Slot(passage, self.end))
            passage = below or passage
        if rest[-1].is_led and not rest[-1]._runs_into_prose:
            return rest[-1].slot
        text, wording = source_of(passage, self.doc.lines).rstrip(), WORDING[self.doc.language]
        if text.rstrip("*").endswith((":", "：", ">", "\\")):
            return None
        stop = "" if text.rstrip('*"”」').endswith((*"。.！!？?；;",)) else wording.stop
        blank = " " if (stop or text[-1]).isascii() else ""
        return self._tried(Slot(passage, len(text), stop + blank + wording.also))

    def _tried(self, slot: Slot) -> Slot | None:
        """The slot, if a link there can read as anchored and changes the reading of no other."""
        source, wording = source_of(slot.passage, self.doc.lines), WORDING[self.doc.language]
        before, after = source[: slot.position], source[slot.position :]
        reading = attrgetter("title", "ids", "status", "adjacent")
        read = self.doc.reader.entries
        old = [reading(link) for link in read(slot.passage, source) if link.title]
        probes = []
        for marker in ("", wording.promoted):
            probe = _PROBE + wording.bracketed("arXiv:2001.00001", marker)
            text = slot.opening + probe + wording.stop if slot.opening else f" {self.sign} {probe}"
            others = []
            for link in read(slot.passage, before + text + after):
                if link.title == _PROBE:
                    probes.append(link)
                elif link.title:
                    others.append(reading(link))
            if others != old:
                return None
        if len(probes) != 2 or probes[1].status != "anchored":
            return None
        return slot._replace(is_marked=probes[0].status != "anchored" or probes[0].adjacent)

    def numbered(self, texts: Sequence[str]) -> Sequence[str]:
        """New last links with the next circled numbers, if the others have them."""
        numbers = "".join(self.source[link.start] for link in self.links)
        if not _NUMBERS.startswith(numbers) or len(numbers) + len(texts) > len(_NUMBERS):
            return texts
        blank = " " if self.source.startswith(" ", self.links[-1].start + 1) else ""
        return [_NUMBERS[place] + blank + text for place, text in enumerate(texts, len(numbers))]

    @cached_property
    def terms(self) -> set[str]:
        return terms_of(" ; ".join([self.label, *(link.text for link in self.links)]))


@lru_cache(maxsize=1024)
def chains_in(doc: LivingDoc, place: int) -> tuple[Chain, ...]:
    """The chains of works in the section at `place` in the outline."""
    chains: list[Chain] = []
    entries = doc.outline[place].entries
    # From the last one back, so that each can know those that follow it.
    for passage in reversed(dict.fromkeys(entry.passage for entry in entries if entry.chain)):
        later: tuple[Chain, ...] = ()
        for number, links in groupby(doc.clauses_of(passage)[::-1], attrgetter("chain")):
            if number and _lists_works(chain := Chain(doc, tuple(links)[::-1], later)):
                chains.append(chain)
                later = chain, *later
    return tuple(reversed(chains))


def _lists_works(chain: Chain) -> bool:
    """Whether its links are works. Prose may list anything, and a title may hold a plus."""
    named = [link for link in chain.links if link.title]
    cited = sum(link.is_cited for link in named)
    if chain.is_led or len(chain.links) < 2 or not named:
        return chain.is_led
    if chain.passage.kind is PassageKind.ITEM:
        is_described = split_title(chain.links[0].text.partition("（")[0])[1]
        if is_described or (cited < 2 and len(named) < 3 + cited):
            return False
    if chain.sign in "+＋":
        return sum(len(link.title) > 60 for link in named) * 2 < len(named) or cited > 1
    return (cited > 1 and 2 * cited >= len(named)) or (chain.sign == "、" and len(named) > 2)


@lru_cache(maxsize=4)
def all_chains(doc: LivingDoc) -> list[Chain]:
    chains: list[Chain] = []
    for place, section in enumerate(doc.outline):
        if section.target:
            chains += chains_in(doc, place)
    return chains


def holding(doc: LivingDoc, entry: Entry) -> Chain | None:
    chains = chains_in(doc, entry.passage.section)
    return next((chain for chain in chains if entry in chain.links), None)


@lru_cache(maxsize=1024)
def choices(doc: LivingDoc, place: int) -> tuple[Chain, ...]:
    """The chains that can take a new link. A section of a chain doc may have one of one link."""
    chains, entries = chains_in(doc, place), doc.outline[place].entries
    is_lone = not chains and entries and entries[-1].passage.kind is PassageKind.PARAGRAPH
    if is_lone and _is_chain_doc(doc):
        stop = entries[-1].stop - entries[-1].text.endswith((".", "。"))
        chains = (Chain(doc, (entries[-1]._replace(link_stop=stop),)),)
    return tuple(chain for chain in chains if chain.slot)


@lru_cache(maxsize=4)
def _is_chain_doc(doc: LivingDoc) -> bool:
    return _outweigh(all_chains(doc), doc.targets)


@lru_cache(maxsize=1024)
def has_chain_form(doc: LivingDoc, place: int) -> bool:
    """Whether the section lists its works in chains; an empty one goes by the doc."""
    if not doc.outline[place].entries:
        return _is_chain_doc(doc)
    return _outweigh(chains_in(doc, place) or choices(doc, place), [doc.outline[place]])


def _outweigh(chains: Sequence[Chain], sections: Sequence[Section]) -> bool:
    """Whether links outnumber the sections' other entries. One that is cited counts for three."""
    links, lead = set[tuple[int, int]](), 0
    for chain in chains:
        links.update((link.line, link.start) for link in chain.links)
    for section in sections if links else ():
        for entry in section.entries:
            weight = 3 if entry.is_cited else 1
            lead += weight if (entry.line, entry.start) in links else -weight
    return bool(links) and lead >= 0


def closest(chains: Sequence[Chain], title: str, about: str) -> Chain | None:
    """Of the chains that a work may join unasked, the one that shares the most words with it.

    A label must have a word of the work's title, and no closing mark may follow the new link.
    """
    if len(chains) == 1 and not any(later.marks for later in chains[0].later):
        return chains[0]
    asked, closeness = terms_of(f"{title} ; {about}"), {}
    for chain in reversed(chains):
        is_meant = _is_meant(chain, chains, title)
        # A mark that ends a paragraph of several chains closes all their labels.
        is_closed = chain.marks and any(chain in other.later[:1] for other in chains)
        is_open = is_meant or is_closed or not chain.label
        if is_open and not any(later.marks for later in chain.later):
            closeness[chain] = is_meant, len(chain.terms & asked)
    return max(closeness, key=closeness.__getitem__, default=None)


def _is_meant(chain: Chain, chains: Sequence[Chain], title: str) -> bool:
    """Whether the title has a word that only this label has."""
    if not chain.label:
        return False
    others = [chain.section.heading, *(other.label for other in chains if other is not chain)]
    return bool((terms_of(chain.label) & terms_of(title)) - terms_of(" ; ".join(others)))


def named(chains: Sequence[Chain], name: str) -> Chain | None:
    """The chain with that name, or else the last one with a link of that name."""
    for chain in chains:
        if chain.name == name:
            return chain
    for chain in reversed(chains):
        if name and any(link.title == name for link in chain.links):
            return chain
    return None
