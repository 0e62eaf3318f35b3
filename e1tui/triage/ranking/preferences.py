"""The curator's preferences: the taste that verdicts show, and the muted feeds and sites."""

from __future__ import annotations

import datetime as dt
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import PurePath

from e1tui.errors import Failure
from e1tui.index.index import Index
from e1tui.kb.candidates import Candidate, Source
from e1tui.messages import later, tr
from e1tui.store.database import Store
from e1tui.store.events import INCREMENTS, Decision
from e1tui.store.state import EveningState
from e1tui.text import ids
from e1tui.text.links import is_address
from e1tui.text.strings import fold, safe
from e1tui.text.terms import Lexicon
from e1tui.triage.ranking.row import Row
from e1tui.triage.ranking.topic import GIST_LENGTH, summary, titles

_EVENINGS = 30  # that are remembered, since taste changes
_DOUBT = 2  # a trait counts as if it had met this many more verdicts, all as expected
_WORDS, _ORIGIN = 1.0, 0.5  # how far a row's words, and its feed and site, move it
_MOST = 5.0  # the largest factor, so that no habit can bury what the doc plainly wants
_WORTH_SAYING = 1.5

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(rf"\d{{4}}[-_.]?\d\d[-_.]?\d\d(?:[-_t]\d{{4,6}}\b)?|\b(?:{_MONTHS})\d\d?\b")
_SITE = re.compile(r"(?:[\w-]+\.)+[^\W\d]{2,}")


@dataclass
class Experience:
    """What verdicts have taught: how often each word, feed and site was accepted or skipped.

    The empty trait is that of every candidate.
    """

    wanted: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    chosen: list[tuple[Candidate, str]] = field(default_factory=list)  # with its section's key

    def __add__(self, other: Experience) -> Experience:
        wanted, skipped = self.wanted + other.wanted, self.skipped + other.skipped
        return Experience(wanted, skipped, self.chosen + other.chosen)

    def take(self, decision: Decision, terms: Iterable[str]) -> None:
        candidate, section = decision.candidate, decision.shape.section
        traits = ("", *terms, *_origins(candidate))
        if decision.verdict in INCREMENTS:
            self.wanted.update(traits)
            if section and len(candidate.works) == 1:
                self.chosen.append((candidate, section.key))
        # To skip what the doc has already says nothing against its subject.
        elif decision.verdict == "skip" and "anchored" not in decision.subject.statuses:
            self.skipped.update(traits)


def earlier(index: Index, store: Store, date: dt.date, lexicon: Lexicon) -> Experience:
    """The last evenings' experience. Each one's is cached, so only last night's has to be read."""

    def of(day: dt.date) -> Experience:
        experience = Experience()
        for decision in EveningState.of(store.log(day), day).decisions.values():
            candidate = decision.candidate
            subject = f"{titles(candidate)} ; {summary(candidate, GIST_LENGTH)}"
            experience.take(decision, lexicon.terms(subject))
        return experience

    whole = Experience()
    for number, day in list(enumerate(sorted(store.latest("opened", date))))[-_EVENINGS:]:
        stamp = f"{store.path} {day} {store.stamp(day + dt.timedelta(days=1))}"
        name = f"experience {store.name} {number % _EVENINGS}"
        whole += index.cached(name, stamp, lambda day=day: of(day))  # type: ignore[misc]
    return whole


def in_learnt_order(
    rows: Sequence[Row], before: Experience, tonight: Mapping[str, Decision]
) -> Sequence[Row]:
    """The rows, with those that wait for a verdict ordered anew among their own places."""
    known, waiting = before + Experience(), {}  # a copy, since `before` is cached
    for place, row in enumerate(rows):
        if row.key in tonight:
            known.take(tonight[row.key], row.rank.terms)
        elif not row.is_unfinished:
            waiting[place] = row
    if not known.wanted and not known.skipped:
        return rows
    seen = known.wanted + known.skipped
    for row in waiting.values():
        seen.update(("", *row.rank.terms, *_origins(row.candidate)))
    lifts = {trait: _lift(trait, known, seen) for trait in seen}
    moved = [_moved(row, lifts, known) for row in waiting.values()]
    moved.sort(key=lambda row: -row.rank.score)
    ordered = list(rows)
    for place, row in zip(waiting, moved, strict=True):
        ordered[place] = row
    return ordered


def _origins(candidate: Candidate) -> list[str]:
    return [f"@{name}" for name in (*feeds_of(candidate), *sites_of(candidate))]


def _lift(trait: str, known: Experience, seen: Counter[str]) -> float:
    """The logarithm of how much oftener a trait was accepted than skipped, each for its share.

    Against the share, a curator who only ever accepts, or only skips, teaches something too.
    """
    share = seen[trait] / seen[""]
    wanted = (known.wanted[trait] + _DOUBT) / (share * known.wanted[""] + _DOUBT)
    skipped = (known.skipped[trait] + _DOUBT) / (share * known.skipped[""] + _DOUBT)
    return math.log(wanted / skipped)


def _moved(row: Row, lifts: dict[str, float], known: Experience) -> Row:
    terms, origins = row.rank.terms, _origins(row.candidate)
    words = sum(lifts[term] for term in terms) / math.sqrt(len(terms) or 1)
    origin = sum(lifts[name] for name in origins) / (len(origins) or 1)
    factor = min(max(math.exp(_WORDS * words + _ORIGIN * origin), 1 / _MOST), _MOST)
    reasons = row.rank.reasons
    # A row also sinks for being unlike the accepts, and rises for being unlike the skips.
    alike = known.wanted if factor > 1 else known.skipped
    if max(factor, 1 / factor) >= _WORTH_SAYING and any(alike[name] for name in (*terms, *origins)):
        reasons += (tr("like earlier accepts") if factor > 1 else tr("like earlier skips"),)
    return replace(row, rank=replace(row.rank, score=row.rank.score * factor, reasons=reasons))


@lru_cache(maxsize=1 << 12)
def _feed(author: str, path: str) -> str:
    """What the notes of one series share: `jay/rss-blog` for `jay/2026-09-16-1000-rss-blog.md`."""
    words = re.findall(r"[^\W_]+", _DATE.sub(" ", fold(PurePath(path).stem)))
    # A note outside any author's folder is its own author, date and all.
    owner = _DATE.sub("", fold(author)).strip("-_ ") or "notes"
    return safe(f"{owner}/{'-'.join(words) or 'daily'}")


def _site(link: str) -> str:
    return ids.same_page(link).partition("/")[0].removeprefix("www.")


def feeds_of(candidate: Candidate) -> list[str]:
    feeds = (_feed(source.author, source.path) for source in candidate.sources if source.author)
    return list(dict.fromkeys(feeds))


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
    mutes = [_mute_of(source, muted) for source in reports]
    return mutes[0] if mutes and all(mutes) else None


def _mute_of(source: Source, muted: Set[str]) -> str | None:
    feed = _feed(source.author, source.path)
    for name in (feed, _all_of_author(feed)):
        if name in muted:
            return name
    mutes = []
    for url in source.item.urls:
        covering = (name for name in muted if f".{_site(url)}".endswith(f".{name}"))
        mutes.append(min(covering, default=None))
    return mutes[0] if mutes and all(mutes) else None


def named(text: str, rows: Iterable[Row]) -> str:
    """The feed or site that `text` means: its name, an author, a note's path or a link."""
    name, feeds = fold(safe(text)).strip(), {}
    for row in rows:
        for source in row.candidate.sources:
            if source.author:
                feeds[source.path] = _feed(source.author, source.path)
    for path, feed in sorted(feeds.items()):
        if name == feed or f"/{fold(path)}".endswith(f"/{name}"):
            return feed
        if _all_of_author(feed) in (name, f"{name}/*"):
            return _all_of_author(feed)
    if is_address(name):
        return _site(name)
    if _SITE.fullmatch(name) and not name.endswith(".md"):
        return name.removeprefix("www.")
    message = later("{text!r} is no site, and no author or feed of tonight. Its feeds are: {feeds}")
    listed = ", ".join(sorted(set(feeds.values()))[:12])
    raise Failure(tr(message, text=text, feeds=listed or tr("none")))
