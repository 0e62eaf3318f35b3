"""What a living doc says of one work, which is looked for by its ids, its URLs and its titles.

`lookup` imports this module, so its records are named tuples: importing `dataclasses` would
add a quarter to its time.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from e1tui.text import ids as identifiers
from e1tui.text import links
from e1tui.text.names import is_distinctive, key_of, split_title
from e1tui.text.strings import fold

Status = Literal["anchored", "provisional", "mentioned", "absent", "unknown"]
# How a name or an id stands in a clause.
Fit = Literal[
    "title",  # as the entry's title or identifier
    "name",  # as the name before the title's colon
    "part",  # as a part of the title or the text
    "generic",  # as a title too common to tell one work from another
    "listed",  # in a bare list of ids
]

STRENGTH = {"anchored": 3, "provisional": 2, "mentioned": 1, "absent": 0, "unknown": 0}
_LONGEST_TITLE = 1000
_LONGEST_ACRONYM = 5
# Two subtitles are unrelated if they share less than this part of the shorter one's words.
_RELATED = 0.25
_VENUE = r"(?:^|[,(（\[])[^,(（\[]{0,20}\b(?:19|20)[0-9]{2}\b.*"  # and all that follows it


class Hit(NamedTuple):
    """One clause of the doc that names the work."""

    clause: int  # its place in `Body.clauses`
    match: Literal["id", "name"]
    fit: Fit
    status: Status
    adjacent: bool
    # The rest is the same for every hit in the clause.
    section: str  # the heading; empty above the first one
    section_key: str
    line: int
    text: str
    title: str  # of the entry; empty in running text
    ids: tuple[str, ...]
    urls: tuple[str, ...]

    def as_mention(self) -> "Hit":
        return self._replace(status="mentioned", adjacent=False)


class Presence(NamedTuple):
    """The work's status in the doc, which is that of its strongest hit."""

    status: Status
    adjacent: bool
    hits: tuple[Hit, ...]  # strongest first

    @property
    def is_by_short_name(self) -> bool:
        """Whether only a short name ties the work to its entry, which may be another work's."""
        if STRENGTH[self.status] < STRENGTH["provisional"]:
            return False
        strongest = [hit for hit in self.hits if hit.status == self.status]
        return all(hit.match == "name" and hit.fit != "title" for hit in strongest)


class Searchable(ABC):
    """A doc's two tables of hits, and the rules that search them.

    A parsed doc and its copy in the index both derive from this, so they give the same answers.
    """

    error: str | None  # why the doc could not be read

    @abstractmethod
    def id_hits(self, key: str) -> Sequence[Hit]:
        """The clauses that have the identifier whose `page_key` this is."""

    @abstractmethod
    def name_hits(self, key: str) -> Sequence[Hit]:
        """The clauses that have the name whose `key_of` this is."""

    def presence(
        self, ids: Sequence[str] = (), titles: Sequence[str] = (), urls: Sequence[str] = ()
    ) -> Presence:
        """What the doc says of one work: by its ids, then its URLs, then its titles."""
        hits: list[Hit] = []
        listed: list[Hit] = []  # the doc's bare list of ids counts only where its body says nothing
        for identifier in ids:
            for hit in self.id_hits(page_key(identifier)):
                (listed if hit.fit == "listed" else hits).append(hit)
        for url in () if _has_entry(hits) else urls:
            for hit in self.id_hits(page_key(url)):
                if not (_is_elsewhere(hit, url) or _has_other_id(hit, ids)):
                    hits.append(hit)
        if not _has_entry(hits):
            named: list[Hit] = []
            for title in titles:
                named += self._by_title(title, ids, urls)
            if _has_entry(named) or not listed:
                hits += named
        return self._summary(hits or listed)

    def search(self, name: str) -> Presence:
        """What the doc says of a name as someone types it, in any case."""
        name = links.split(name)[0] if links.is_address(name) else name  # a site's front page
        return self._summary(self.name_hits(key_of(name)) or list(self._by_title(name, (), ())))

    def _by_title(self, title: str, ids: Sequence[str], urls: Sequence[str]) -> Iterator[Hit]:
        for place, (name, key, is_sure) in enumerate(_names(title, bool(ids))):
            is_whole_title = place == 0
            for hit in self.name_hits(key):
                if _has_other_id(hit, ids) or _is_other_acronym(hit, name, key):
                    continue
                has_address = ids or urls or hit.ids or hit.urls
                if hit.fit == "generic" and (has_address or not is_whole_title):
                    continue
                is_same_title = is_whole_title and hit.fit in ("title", "generic")
                if is_same_title and is_distinctive(title):
                    # A paper has pages on several sites, but only one on each.
                    is_other = not _sites(urls).isdisjoint(_sites(hit.urls))
                    yield hit.as_mention() if is_other else hit
                elif (ids or urls) and (hit.ids or hit.urls):
                    yield hit.as_mention()  # they have no id or link in common
                elif is_same_title or (is_sure and not _is_namesake(hit, name, title)):
                    yield hit._replace(fit="name" if hit.fit == "title" else hit.fit)
                else:
                    yield hit.as_mention()

    def _summary(self, hits: Sequence[Hit]) -> Presence:
        """The strongest hit of each clause, strongest first and entries before running text."""
        if not hits:
            return Presence("unknown" if self.error else "absent", False, ())
        by_clause: dict[int, Hit] = {}
        for hit in sorted(hits, key=lambda hit: (-STRENGTH[hit.status], not hit.title)):
            by_clause.setdefault(hit.clause, hit)
        ranked = tuple(by_clause.values())
        return Presence(ranked[0].status, ranked[0].adjacent, ranked)


def page_key(identifier: str) -> str:
    """What all spellings of an identifier, or of all places in a page, have in common."""
    is_page = identifier.startswith("http")
    return identifiers.same_page(links.without_place(identifier) if is_page else identifier)


@lru_cache(maxsize=8192)
def _names(title: str, has_id: bool) -> tuple[tuple[str, str, bool], ...]:
    """What a work may be called, its whole title first.

    Each name comes with its key, and with whether an entry of that name is surely this work.
    """
    title = title[:_LONGEST_TITLE]
    pieces = (
        re.split(r"[(（]([^()（）]*)[)）]", title) if "(" in title or "（" in title else [title]
    )
    unbracketed = "".join(pieces[::2]).strip()
    head, subtitle = split_title(unbracketed)
    names = {title: True, unbracketed or title: True, head or title: True}
    # "vLLM 部署指南" and "Sleep mode (vLLM)" only mention vLLM. Such a name is the entry's own only
    # if the entry has an id, as a paper does.
    if not head.isascii() and (lead := re.match(r"[A-Za-z][!-~ ]{1,60}(?=[^ -~])", head)):
        names.setdefault(lead[0].strip(), has_id and not subtitle)
    for name in pieces[1::2]:
        if name[:1].isalpha() and name.isascii() and " " not in name:
            initials = "".join(re.findall(r"\b[A-Z]", head))
            names.setdefault(name, name == initials or (has_id and not subtitle.isascii()))
    return tuple((name, key_of(name), is_sure) for name, is_sure in names.items())


def _has_entry(hits: Sequence[Hit]) -> bool:
    return bool(hits) and any(hit.status != "mentioned" for hit in hits)


def _has_other_id(hit: Hit, ids: Sequence[str]) -> bool:
    """Whether the clause has another identifier of a kind that the work has."""
    if not ids or not hit.ids or not set(ids).isdisjoint(hit.ids):
        return False
    return not set(map(identifiers.kind, ids)).isdisjoint(map(identifiers.kind, hit.ids))


def _is_elsewhere(hit: Hit, url: str) -> bool:
    """Whether the clause links only to other places in the page: to other entries of it."""
    same_page = (link for link in hit.urls if page_key(link) == page_key(url))
    return all(links.are_apart(link, url) for link in same_page)


def _is_other_acronym(hit: Hit, name: str, key: str) -> bool:
    """Whether a short name matches only by ignoring case: STAR, in "Star Attention"."""
    is_acronym = len(key) <= _LONGEST_ACRONYM and fold(name) == key
    return hit.fit == "part" and is_acronym and name not in hit.text


def _sites(urls: Sequence[str]) -> set[str]:
    return {url.split("/")[2] for url in urls}


def _is_namesake(hit: Hit, name: str, title: str) -> bool:
    """Whether the entry is another work of the same name, as its subtitle shows."""
    mine, theirs = split_title(title)[1], split_title(hit.title)[1] or _subtitle_after(hit)
    if not mine or not theirs or key_of(mine) == key_of(theirs):
        return False
    if _letters(mine) == _letters(theirs):  # they differ in a number
        return True
    if theirs[0].islower() and not hit.urls:  # a description: "LMCache: moves caches"
        return False
    from e1tui.text.terms import terms_of  # most lookups need no vocabulary
    from e1tui.text.words import WORDS

    subjects = [terms_of(re.sub(_VENUE, "", text)) - terms_of(name) for text in (mine, theirs)]
    fewer, more = sorted(subjects, key=len)
    if len(fewer) < 2 or fewer <= more:
        return False
    telling = fewer - terms_of(" ".join(WORDS["commonplace"]))
    return not telling or len(telling & more) < _RELATED * len(telling)


def _subtitle_after(hit: Hit) -> str:
    """Four capitalised words after a name are its subtitle, and not a description of it."""
    rest = hit.text.partition(hit.title)[2] if hit.title else ""
    subtitle = re.match(r" ?(?:[-–—:：] |[(（])([A-Z][A-Za-z0-9' -]+)(?![^.(（)）\[])", rest)
    words = subtitle[1].replace("-", " ").split() if subtitle else []
    capitalised = [word for word in words if word[0].isupper()]
    return " ".join(words) if len(capitalised) >= max(4, 0.6 * len(words)) else ""


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, fold(text)))
