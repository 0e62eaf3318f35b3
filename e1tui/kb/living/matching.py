"""Finds the clauses of a living doc that speak of one work: by its ids, its URLs or its titles."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache

from e1tui.kb.living.presence import STRENGTH, Hit, Presence
from e1tui.text import ids as identifiers
from e1tui.text import links
from e1tui.text.names import is_distinctive, key_of, split_title
from e1tui.text.strings import fold

_LONGEST_TITLE = 1000
_LONGEST_ACRONYM = 5
# Two subtitles are unrelated if they share less than this part of the shorter one's words.
_RELATED = 0.25
_FUNCTION_WORDS = {"from", "into", "over", "that", "through", "towards", "using", "with", "without"}
_STOCK_WORDS = {"deep", "efficient", "language", "large", "model", "models", "neural", "scalable"}
_VENUE = r"(?:^|[,(（\[])[^,(（\[]{0,20}\b(?:19|20)[0-9]{2}\b.*"  # and all that follows it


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
        by_id = [hit for one in ids for hit in self.id_hits(page_key(one))]
        hits = [hit for hit in by_id if hit.fit != "listed"]
        if urls and not _has_entry(hits):
            by_url = (
                hit
                for url in urls
                for hit in self.id_hits(page_key(url))
                if not _is_elsewhere(hit, url)
            )
            hits += [hit for hit in by_url if not _has_other_id(hit, ids)]
        if not _has_entry(hits):
            named = [hit for title in titles for hit in self._by_title(title, ids, urls)]
            is_only_listed = bool(by_id) and any(hit.fit == "listed" for hit in by_id)
            if _has_entry(named) or not is_only_listed:
                hits += named
        # The doc's bare list of ids counts only where its body says nothing.
        return self._summary(hits or by_id)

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
    has_brackets = "(" in title or "（" in title
    unbracketed = (re.sub(r"[(（][^()（）]*[)）]", "", title) if has_brackets else title).strip()
    head, subtitle = split_title(unbracketed)
    names = {title: True, unbracketed or title: True, head or title: True}
    # "vLLM 部署指南" and "Sleep mode (vLLM)" only mention vLLM. Such a name is the entry's own only
    # if the entry has an id, as a paper does.
    if not head.isascii() and (lead := re.match(r"[A-Za-z][!-~ ]{1,60}(?=[^ -~])", head)):
        names.setdefault(lead[0].strip(), has_id and not subtitle)
    for name in re.findall(r"[(（]([A-Za-z][\w.+-]{1,40})[)）]", title) if has_brackets else ():
        initials = "".join(re.findall(r"\b[A-Z]", head))
        names.setdefault(name, name == initials or (has_id and not subtitle.isascii()))
    return tuple((name, key_of(name), is_sure) for name, is_sure in names.items())


def _has_entry(hits: Sequence[Hit]) -> bool:
    return bool(hits) and any(hit.status != "mentioned" for hit in hits)


def _has_other_id(hit: Hit, ids: Sequence[str]) -> bool:
    """Whether the clause has another identifier of a kind that the work has."""
    if not ids or not hit.ids or any(one in hit.ids for one in ids):
        return False
    return not set(map(identifiers.kind, ids)).isdisjoint(map(identifiers.kind, hit.ids))


def _is_elsewhere(hit: Hit, url: str) -> bool:
    """Whether the clause links only to other places in the page: to other entries of it."""
    same_page = (one for one in hit.urls if page_key(one) == page_key(url))
    return all(links.are_apart(one, url) for one in same_page)


def _is_other_acronym(hit: Hit, name: str, key: str) -> bool:
    """Whether a short name matches only by ignoring case: STAR, in "Star Attention"."""
    is_acronym = len(key) <= _LONGEST_ACRONYM and fold(name) == key
    return hit.fit == "part" and is_acronym and name not in hit.text


def _sites(urls: Sequence[str]) -> set[str]:
    return {url.split("/")[2] for url in urls}


def _is_namesake(hit: Hit, name: str, title: str) -> bool:
    """Whether the entry is another work of the same name, as its subtitle shows."""
    mine, theirs = split_title(title)[1], split_title(hit.title)[1]
    if not mine or not (theirs := theirs or _subtitle_after(hit)) or key_of(mine) == key_of(theirs):
        return False
    if _letters(mine) == _letters(theirs):  # they differ in a number
        return True
    if theirs[0].islower() and not hit.urls:  # a description: "LMCache: moves caches"
        return False
    mine, theirs = (re.sub(_VENUE, "", subtitle) for subtitle in (mine, theirs))
    return _are_unrelated(_words(mine) - _words(name), _words(theirs) - _words(name))


def _subtitle_after(hit: Hit) -> str:
    """Title case marks what follows a name as its subtitle, and not as a description of it."""
    rest = hit.text.partition(hit.title)[2] if hit.title else ""
    found = re.match(r" ?(?:[-–—:：] |[(（])([A-Z][A-Za-z0-9' -]+)(?![^.(（)）\[])", rest)
    subtitle = found[1].strip() if found else ""
    is_title_case = set(re.findall(r"\b[a-z]{4,}", subtitle)) <= _FUNCTION_WORDS
    return subtitle if is_title_case and len(_words(subtitle)) > 3 else ""


def _are_unrelated(mine: set[str], theirs: set[str]) -> bool:
    """Whether two subtitles hardly share a word, beyond those that any paper's title may have."""
    if min(len(mine), len(theirs)) < 2:
        return False
    fewer, more = sorted((mine - _STOCK_WORDS, theirs - _STOCK_WORDS), key=len)
    shared = {  # "head" is shared with "heads"
        one for one in fewer for other in more if other.startswith(one) or one.startswith(other)
    }
    return len(shared) < _RELATED * len(fewer)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, fold(text)))


def _words(title: str) -> set[str]:
    """The English words and the pairs of Chinese characters that say what a title is about."""
    found = re.findall(r"([a-z]{4,})|(?=([\u3400-\u9fff]{2}))", fold(title))
    return set(map("".join, found)) - _FUNCTION_WORDS
