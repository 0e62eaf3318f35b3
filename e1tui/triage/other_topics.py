"""What the other topics have of tonight's candidates, and sending one to another topic's queue."""

from __future__ import annotations

import os
from collections import defaultdict
from contextlib import closing
from typing import Literal, NamedTuple

from e1tui.errors import Failure
from e1tui.index.stamps import stamp
from e1tui.kb.candidates import Candidate, Work
from e1tui.messages import tr
from e1tui.store import history
from e1tui.store.database import Store
from e1tui.store.events import INCREMENTS, Decision, Regrouped
from e1tui.store.state import Journal
from e1tui.triage.candidates.merge import key_of
from e1tui.triage.candidates.regroup import snapshot_of
from e1tui.triage.scan import Scan, Scanner

_QUICK = 150_000  # bytes of docs, which are read in less time than the app takes to start


class Elsewhere(NamedTuple):
    topic: str
    status: Literal["anchored", "provisional", "accepted"]


_ByWork = dict[str, dict[str, Elsewhere]]  # by the work's key, and then by the topic


class OtherTopics:
    """`update` only reads, so it may run in another thread than `having`."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self.docs = {
            name: path for name, path in scanner.kb.docs().items() if name != scanner.topic
        }
        self._stamps: object = None
        self._by_work: _ByWork = {}

    def having(self, candidate: Candidate) -> tuple[Elsewhere, ...]:
        places: dict[str, Elsewhere] = {}
        for work in candidate.works if self._by_work else ():
            places |= self._by_work.get(key_of(work), {})
        return tuple(sorted(places.values()))

    def update(self, scan: Scan, may_put_off: bool = False) -> bool:
        """Say whether anything changed. Long docs that are new to the index may be put off."""
        scanner, before = self._scanner, self._by_work
        key = f"{scan.stamp} {list(map(stamp, self.docs.values()))}"
        stamps = key, self.docs and stamp(scanner.store.path)
        if not self.docs or stamps == self._stamps:
            return False
        works = [work for row in scan.rows for work in row.candidate.works]
        name, index = f"elsewhere {scanner.topic}", scanner.index
        is_slow = may_put_off and not all(map(self._is_quick, self.docs))
        in_docs = {} if is_slow else index.cached(name, key, lambda: self._in_docs(works))
        by_work = self._accepted(works)
        for work_key, places in in_docs.items():
            by_work[work_key] |= places
        self._stamps, self._by_work = None if is_slow else stamps, dict(by_work)
        return self._by_work != before

    def _is_quick(self, topic: str) -> bool:
        path = self.docs[topic]
        is_indexed = self._scanner.index.using(lambda db: db.get(f"table {topic}", stamp(path)))
        return (
            bool(is_indexed)
            or not path.is_file()
            or os.path.getsize(path) < _QUICK / len(self.docs)
        )

    def _in_docs(self, works: list[Work]) -> _ByWork:
        by_work: _ByWork = defaultdict(dict)
        for topic in self.docs:
            [table] = self._scanner.index.tables(topic).values()
            for work in works:
                presence = table.presence(work.ids, work.titles, work.urls)
                is_namesake = presence.is_by_short_name and work.identifiers
                if presence.status in ("anchored", "provisional") and not is_namesake:
                    by_work[key_of(work)][topic] = Elsewhere(topic, presence.status)
        return dict(by_work)

    def _accepted(self, works: list[Work]) -> _ByWork:
        scanner, by_work = self._scanner, defaultdict[str, dict[str, Elsewhere]](dict)
        keys = {name: key_of(work) for work in works for name in work.identifiers or work.aliases}
        for name, verdicts in history.decided(str(scanner.kb.root), keys).items():
            for made in verdicts:
                topic, is_tonight = str(made["topic"]), made["date"] == str(scanner.date)
                if topic in self.docs and is_tonight and made["verdict"] in INCREMENTS:
                    by_work[keys[name]][topic] = Elsewhere(topic, "accepted")
        return by_work

    def send(self, candidate: Candidate, topic: str, curator: str) -> None:
        """Add a candidate to another topic's queue of tonight, outside any fold."""
        scanner = self._scanner
        if (topic := scanner.kb.topic(topic)) not in self.docs:
            raise Failure(tr("it is in {topic} already", topic=topic))
        doc = scanner.index.doc(topic)
        doc.require_readable()
        journal = Journal(Store(scanner.kb.root, self.docs[topic]), scanner.date, curator)
        names = set(candidate.identifiers) or candidate.aliases
        with closing(journal.store), journal.writing():
            for old in journal.state.decisions.values():
                if names & old.candidate.aliases and old.verdict:
                    raise Failure(tr("it is in {topic} already", topic=topic))
                if names & old.candidate.aliases:
                    return
            added = Decision(subject=snapshot_of(candidate, doc))
            journal.write(Regrouped(how="add", old=(), new=(added,)))
