"""The chains of a section: which one a work joins, and where in it."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from e1tui.kb.living.clauses import source_of
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import NOTE_SIGNS, Entry, Passage, PassageKind
from e1tui.patch.entries import reader_of
from e1tui.patch.wording import WORDING
from e1tui.text import lists
from e1tui.text.inline import plain
from e1tui.text.strings import fold

NO_CHAIN = "none"  # what the curator chooses for an entry of its own, beside the chains

_LABEL = re.compile(r"([^。；;.:：\n]{1,60})[:：][*_\s]*$")
_TERM = re.compile(r"[a-z][a-z0-9]+|(?=([\u3400-\u9fff]{2}))")
_WORDY_END = re.compile(r"[\u3400-\u9fff]{5}$|(?: [a-z]+){2}$|.(?:[和与及]| and | & ).")
_ARROW_ENDS = re.compile(r" ?(?:→|->|⇒) ?(?:v[0-9]|§|闭合)")
_COUNT = re.compile(
    rf"(?<![\d.])(\d{{1,3}}|[两{lists.HAN_DIGITS}])(?= ?(?:[件篇项个者]|works|papers))"
)
_DESCRIBED = r"(?:[：，]|: )(?![^(（]*[)）])"  # outside brackets
_GROUP = re.compile(r"[^(（]*[(（](?![^(（]*[)）])")  # opens a bracket around the chain: 三件套（
_RELEASE = re.compile(r"([A-Za-z][A-Za-z .+-]*?)[ -]v?\d")  # pgvector 0.9
_PROBE = "Zq"


@dataclass(frozen=True, eq=False)
class Chain:
    doc: LivingDoc
    links: tuple[Entry, ...]  # cross-references too, which have no title

    @property
    def passage(self) -> Passage:
        return self.links[0].passage

    @cached_property
    def source(self) -> str:
        return source_of(self.passage, self.doc.lines)

    @cached_property
    def _label(self) -> re.Match[str] | None:
        start = self.links[0].start
        return _LABEL.search(self.source, max(lists.text_start(self.source), start - 80), start)

    @cached_property
    def name(self) -> str:
        """Its label, or else its first link."""
        label = plain(self._label[0]).strip("*_:： ") if self._label else ""
        return label or self.links[0].title or self.links[0].text

    @cached_property
    def sign(self) -> str:
        return self.source[: self.links[-1].start].rstrip()[-1] if len(self.links) > 1 else "+"

    def end_of(self, link: Entry) -> int:
        """Where a link ends, with any note after it."""
        if link is self.links[-1]:
            return link.link_stop
        following = self.links[self.links.index(link) + 1]
        return len(self.source[: following.start].rstrip().removesuffix(self.sign).rstrip())

    @cached_property
    def slot(self) -> tuple[Entry, Entry] | None:
        """The link that new ones follow, and how one without a marker reads there.

        That is the last link, unless it is unclear where that one ends and a sentence runs on.
        None if a new link would change how the others read.
        """
        wording, old = WORDING[self.doc.language], self._read(self.source)
        for link in self.links[-2:][:: -1 if self._ends_clearly else 1]:
            end = self.end_of(link)
            probes = []
            for parts in ([], [wording.promoted]):
                probe = f" {self.sign} {_PROBE}{wording.bracketed(['arXiv:2001.00001', *parts])}"
                read = self._read(self.source[:end] + probe + self.source[end:])
                if _facts([one for one in read if one.title != _PROBE]) == _facts(old):
                    probes += [one for one in read if one.title == _PROBE]
            if len(probes) == 2 and probes[1].status == "anchored":
                return link, probes[0]
        return None

    def _read(self, source: str) -> list[Entry]:
        return [one for one in reader_of(self.doc).entries(self.passage, source) if one.title]

    @property
    def _ends_clearly(self) -> bool:
        last = self.links[-1]
        text, rest = self.source[last.start : last.link_stop], self.source[last.link_stop :]
        if rest.lstrip().startswith((*NOTE_SIGNS, "<!--", "~~")):
            return False
        if text[-1:] in ")）]】*" or _ARROW_ENDS.match(rest):
            return True
        return not (_WORDY_END.search(text) or rest.lstrip().startswith(("→", "->")))

    def numbered(self, texts: Sequence[str]) -> list[str]:
        """New last links with the next circled numbers, if the others have them."""
        size, own = (
            len(self.links),
            [self.source[link.start : link.start + 2] for link in self.links],
        )
        is_last = self.slot and self.slot[0] is self.links[-1] and size + len(texts) <= 20
        if not is_last or [one[0] for one in own] != [chr(ord("①") + at) for at in range(size)]:
            return list(texts)
        blank = " " * own[-1].endswith(" ")
        return [chr(ord("①") + at) + blank + text for at, text in enumerate(texts, size)]

    def counts(self, more: int) -> list[tuple[int, int, str]]:
        """What keeps a count of the links right, in the label or just after them: 三件构成…."""
        end, size = self.links[-1].link_stop, sum(bool(link.title) for link in self.links)
        stretches = [(end, end + 8), *([self._label.span()] if self._label else [])]
        if opening := _GROUP.match(self.source, self.links[0].start, self.links[0].stop):
            stretches.append(opening.span())
        found = (_COUNT.search(self.source, *stretch) for stretch in stretches)
        return [
            (*count.span(), _spelt(size + more, count[0]))
            for count in found
            if count and more and lists.number_of(count[0].replace("两", "二")) == size
            if count.start() < end or not self.source[end : count.start()].strip(" ，,共等这=＝—")
        ]

    @cached_property
    def terms(self) -> Counter[str]:
        label = self.name if self._label else ""
        return _terms(" ".join([label] * 3 + [link.text for link in self.links]))


def _facts(entries: Sequence[Entry]) -> list[object]:
    return [(one.title, one.ids, one.status, one.adjacent) for one in entries]


def _spelt(number: int, like: str) -> str:
    return str(number) if like.isdecimal() or number > 10 else lists.HAN_DIGITS[number - 1]


def _terms(text: str) -> Counter[str]:
    return Counter(found[1] or found[0] for found in _TERM.finditer(fold(text)))


@lru_cache(maxsize=1024)
def chains_in(doc: LivingDoc, place: int) -> tuple[Chain, ...]:
    """The chains of works in the section at `place` in the outline."""
    passages = dict.fromkeys(one.passage for one in doc.outline[place].entries if one.chain)
    chains = (
        Chain(doc, tuple(links))
        for passage in passages
        for number, links in groupby(doc.clauses_of(passage), key=lambda one: one.chain)
        if number
    )
    return tuple(filter(_lists_works, chains))


def _lists_works(chain: Chain) -> bool:
    """A sentence may list anything, and a bullet's title or description may hold a plus."""
    named = [link for link in chain.links if link.title]
    cited = sum(bool(link.ids or link.urls) for link in named)
    if len(chain.links) < 2 or not named:
        return False
    if chain.passage.kind is PassageKind.ITEM:
        is_described = re.search(r"[:：](?![/\d])| [—–-] ", chain.links[0].text.partition("（")[0])
        if is_described or (cited < 2 and len(named) < 3 + cited):
            return False
    if chain.sign in "+＋":
        return sum(len(link.title) > 60 for link in named) * 2 < len(named)
    capitalised = sum(bool(re.match(r"[a-z]?[A-Z]", link.title)) for link in named)
    return (cited > 1 and 2 * cited >= len(named)) or (
        chain.sign == "、" and 2 * capitalised > len(named) > 2
    )


@lru_cache(maxsize=4)
def all_chains(doc: LivingDoc) -> tuple[Chain, ...]:
    places = (place for place, section in enumerate(doc.outline) if section.target)
    return tuple(chain for place in places for chain in chains_in(doc, place))


@lru_cache(maxsize=1024)
def choices(doc: LivingDoc, place: int) -> tuple[Chain, ...]:
    """The chains that can take a new link. A section of a chain doc may have one of one link."""
    chains, entries = chains_in(doc, place), doc.outline[place].entries
    if not chains and entries and is_chain_doc(doc):
        lone = (one for one in entries if one.passage.kind is PassageKind.PARAGRAPH)
        chains = tuple(
            Chain(doc, (one._replace(link_stop=one.stop - one.text.endswith((".", "。"))),))
            for one in lone
            if (one.ids or one.urls or len(entries) == 1) and not re.search(_DESCRIBED, one.text)
        )[-1:]
    return tuple(chain for chain in chains if chain.slot)


@lru_cache(maxsize=4)
def is_chain_doc(doc: LivingDoc) -> bool:
    entries = [entry for section in doc.targets for entry in section.entries]
    return _outweigh(all_chains(doc), entries)


@lru_cache(maxsize=1024)
def has_chain_form(doc: LivingDoc, place: int) -> bool:
    """Whether the section lists its works in chains; an empty one goes by the doc."""
    entries = doc.outline[place].entries
    return _outweigh(choices(doc, place), entries) if entries else is_chain_doc(doc)


def _outweigh(chains: Sequence[Chain], entries: Sequence[Entry]) -> bool:
    """Whether the links outnumber the other entries. One that is cited counts for three."""
    links = {(link.line, link.start) for chain in chains for link in chain.links}
    weights = (
        (3 if one.ids or one.urls else 1) * (1 if (one.line, one.start) in links else -1)
        for one in entries
    )
    return bool(links) and sum(weights) >= 0


def closest(chains: Sequence[Chain], title: str, about: str, is_provisional: bool) -> Chain:
    """The chain whose label and links share the most words with a work, the rare ones above all.

    A new release joins the chain that has an earlier one.
    """
    release = _RELEASE.match(title)
    asked = _terms(f"{title} {title} {about}")
    spread = Counter(term for chain in chains for term in chain.terms)

    def weight(term: str, count: int) -> float:
        return (1 + math.log(count)) * math.log(1 + len(chains) / spread[term])

    def closeness(chain: Chain) -> tuple[bool, bool, float]:
        own = {term: weight(term, count) for term, count in chain.terms.items()}
        shared = sum(own[term] * weight(term, asked[term]) for term in own.keys() & asked.keys())
        status = chain.slot[1].status if chain.slot else None
        fits = status == "anchored" or (status == "provisional" and is_provisional)
        names = (re.split(r"[ -]v?\d", link.title)[0] for link in chain.links)
        return (
            fits,
            bool(release and release[1] in names),
            shared / math.sqrt(1 + math.hypot(*own.values())),
        )

    return max(reversed(chains), key=closeness)


def named(chains: Sequence[Chain], name: str) -> Chain | None:
    """The chain with that name, or else with a link of that name."""
    by_link = {link.title: chain for chain in chains for link in chain.links if link.title}
    return {**by_link, **{chain.name: chain for chain in reversed(chains)}}.get(name)
