"""Where a candidate comes from: an author's feed, or a site. Either can be muted."""

from __future__ import annotations

import re
from collections.abc import Iterable, Set
from functools import lru_cache
from pathlib import PurePath

from e1tui.errors import Failure
from e1tui.kb.candidates import Candidate, Source
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.links import is_address
from e1tui.text.strings import fold, safe

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(rf"\d{{4}}[-_.]?\d\d[-_.]?\d\d(?:[-_t]\d{{4,6}}\b)?|\b(?:{_MONTHS})\d\d?\b")
_SITE = re.compile(r"(?:[\w-]+\.)+[^\W\d]{2,}")


@lru_cache(maxsize=1 << 12)
def _feed(author: str, path: str) -> str:
    """What the notes of one series share: `jay/rss-blog` for `jay/2026-09-16-1000-rss-blog.md`."""
    words = re.findall(r"[^\W_]+", _DATE.sub(" ", fold(PurePath(path).stem)))
    # A note outside any author's folder is its own author, date and all.
    return safe(
        f"{_DATE.sub('', fold(author)).strip('-_ ') or 'notes'}/{'-'.join(words) or 'daily'}"
    )


def _site(link: str) -> str:
    return ids.same_page(link).partition("/")[0].removeprefix("www.")


def feeds_of(candidate: Candidate) -> list[str]:
    notes = (source for source in candidate.sources if source.author)
    return list(dict.fromkeys(_feed(source.author, source.path) for source in notes))


def sites_of(candidate: Candidate) -> list[str]:
    return list(dict.fromkeys(map(_site, candidate.urls)))


def names_of(candidate: Candidate) -> list[str]:
    """All that could be muted to hide it: its feeds, its sites, and its authors' every feed."""
    feeds = feeds_of(candidate)
    return list(dict.fromkeys([*feeds, *sites_of(candidate), *map(_all_of_author, feeds)]))


def _all_of_author(feed: str) -> str:
    return feed.partition("/")[0] + "/*"


def muted_by(candidate: Candidate, muted: Set[str]) -> str | None:
    """The mute that hides it. One report from elsewhere is enough to keep it in the queue."""
    reports = [source for source in candidate.sources if source.is_evidence]
    reports = reports or [source for source in candidate.sources if source.author]
    found = [_mute_of(source, muted) for source in reports]
    return found[0] if found and all(found) else None


def _mute_of(source: Source, muted: Set[str]) -> str | None:
    feed = _feed(source.author, source.path)
    for name in (feed, _all_of_author(feed)):
        if name in muted:
            return name
    sites = [
        next((name for name in sorted(muted) if f".{_site(url)}".endswith(f".{name}")), None)
        for url in source.item.urls
    ]
    return sites[0] if sites and all(sites) else None


def named(text: str, candidates: Iterable[Candidate]) -> str:
    """The feed or site that `text` means: its name, an author, a note's path or a link."""
    name = fold(safe(text)).strip()
    notes = {(s.author, s.path) for one in candidates for s in one.sources if s.author}
    for author, path in sorted(notes):
        feed = _feed(author, path)
        if name == feed or f"/{fold(path)}".endswith(f"/{name}"):
            return feed
        if _all_of_author(feed) in (name, f"{name}/*"):
            return _all_of_author(feed)
    if is_address(name):
        return _site(name)
    if _SITE.fullmatch(name) and not name.endswith(".md"):
        return name.removeprefix("www.")
    feeds = ", ".join(sorted({_feed(*note) for note in notes})[:12]) or tr("none")
    raise Failure(
        tr(
            "{text!r} is no site, and no author or feed of tonight. Its feeds are: {feeds}",
            text=text,
            feeds=feeds,
        )
    )
