"""Learns the curator's taste from verdicts, and orders an opening's queue by it."""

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
from e1tui.messages import tr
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
    """That of the last evenings. Each evening's is cached, so only last night's has to be read."""

    def of(day: dt.date) -> Experience:
        found = Experience()
        for decision in EveningState.of(store.log(day), day).decisions.values():
            candidate = decision.candidate
            subject = f"{titles(candidate)} ; {summary(candidate, GIST_LENGTH)}"
            found.take(decision, lexicon.terms(subject))
        return found

    whole = Experience()
    for number, day in list(enumerate(sorted(store.latest("opened", date))))[-_EVENINGS:]:
        stamp = f"{store.path} {day} {store.stamp(day + dt.timedelta(days=1))}"
        name = f"experience {store.name} {number % _EVENINGS}"
        whole += index.cached(name, stamp, lambda day=day: of(day))  # type: ignore[misc]
    return whole


def in_learnt_order(
    rows: Sequence[Row], before: Experience, tonight: Mapping[str, Decision]
) -> Sequence[Row]:
    """The rows that wait for a verdict, ordered anew among their own places."""
    own = Experience()
    for row in rows if tonight else ():
        if decision := tonight.get(row.key):
            own.take(decision, row.rank.terms)
    known = before + own
    if not known.wanted and not known.skipped:
        return rows
    traits = {row.key: (row.rank.terms, _origins(row.candidate)) for row in rows}
    waiting = [
        at for at, row in enumerate(rows) if row.key not in tonight and not row.is_unfinished
    ]
    seen = known.wanted + known.skipped
    seen.update(trait for at in waiting for part in traits[rows[at].key] for trait in part)
    seen[""] += len(waiting)
    lifts = {trait: _lift(trait, known, seen) for trait in seen}
    moved = [_moved(rows[at], *traits[rows[at].key], lifts) for at in waiting]
    places = dict(zip(waiting, sorted(moved, key=lambda row: -row.rank.score), strict=True))
    return [places.get(at, row) for at, row in enumerate(rows)]


def _origins(candidate: Candidate) -> list[str]:
    return [f"@{name}" for name in (*feeds_of(candidate), *sites_of(candidate))]


def _lift(trait: str, known: Experience, seen: Counter[str]) -> float:
    """How much oftener than its share it was accepted, less the same for skipped, as logarithms.

    Against the share, a curator who only ever accepts, or only skips, teaches something too.
    """
    share = seen[trait] / seen[""]
    wanted, skipped = (
        math.log((counts[trait] + _DOUBT) / (share * counts[""] + _DOUBT))
        for counts in (known.wanted, known.skipped)
    )
    return wanted - skipped


def _moved(row: Row, terms: Sequence[str], origins: list[str], lifts: dict[str, float]) -> Row:
    words = sum(lifts[term] for term in terms) / math.sqrt(len(terms) or 1)
    origin = sum(lifts[name] for name in origins) / (len(origins) or 1)
    factor = min(max(math.exp(_WORDS * words + _ORIGIN * origin), 1 / _MOST), _MOST)
    reasons = row.rank.reasons
    if max(factor, 1 / factor) >= _WORTH_SAYING:
        reasons += (tr("like earlier accepts") if factor > 1 else tr("like earlier skips"),)
    return replace(row, rank=replace(row.rank, score=row.rank.score * factor, reasons=reasons))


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
