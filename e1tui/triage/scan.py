"""Reads the files into ranked rows. They hold none of tonight's decisions, so they are cached."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

from e1tui.index.index import Index
from e1tui.index.reading import Progress
from e1tui.index.window import Window
from e1tui.kb.candidates import Candidate
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import Presence
from e1tui.messages import in_language, tr
from e1tui.store.database import Store
from e1tui.store.events import Opened
from e1tui.text import ids
from e1tui.text.strings import safe
from e1tui.triage.candidates import online
from e1tui.triage.candidates.merge import merge, sources_of
from e1tui.triage.candidates.stories import Story, stories_of, together
from e1tui.triage.hints import Hint
from e1tui.triage.previous_brief import PreviousBrief, read_previous
from e1tui.triage.ranking import memory, preferences
from e1tui.triage.ranking.row import Fold, Rank, Row, presences_of, weakest
from e1tui.triage.ranking.score import rank, usual_classes
from e1tui.triage.ranking.sections import SectionClassifier, Suggester
from e1tui.triage.ranking.topic import TopicProfile

# Finding the hints on so few candidates takes too little time to be worth putting off.
_FEW = 100
_FEW_ENTRIES = 300  # and so does learning the sections of so short a doc


@dataclass(frozen=True)
class Scan:
    """What the files said at one moment."""

    stamp: str  # changes whenever anything that it was made from does
    doc: LivingDoc
    profile: TopicProfile
    window: Window  # its cards are the new ones, dated or not
    rows: tuple[Row, ...]  # best first
    previous: PreviousBrief | None
    papers: online.Papers  # what arXiv has said, if it may be asked
    experience: preferences.Experience  # of earlier evenings
    suggester: Suggester
    stories: Mapping[str, Story]  # by the key of each member's row
    has_hints: bool = False  # whether the hints, the duplicates and the suggester are ready

    @property
    def problems(self) -> list[tuple[str, str]]:
        """Each file that could not be read, with the reason."""
        read = (self.doc, *self.window.notes, self.window.work_queue)
        unread = [(file.path, file.error) for file in read if file and file.error]
        return list(dict([*unread, *self.window.skipped]).items())

    def opening(self, since: dt.date) -> Opened:
        """The evening's baseline, if it were to begin with this scan."""
        version = self.doc.version
        return Opened(
            since=since,
            version=version.label if version else None,
            version_time=version.time if version else None,
            counters=dict(self.doc.counters),
            undated_cards=tuple(safe(card.path) for card in self.window.undated),
            offered=memory.offered(self.rows),
        )


@dataclass(frozen=True)
class Scanner:
    """Makes the scans of one evening. It only reads, so it may run in another thread."""

    kb: KnowledgeBase
    store: Store
    topic: str
    date: dt.date
    since: dt.date

    @cached_property
    def index(self) -> Index:
        return Index(self.kb)

    def scan(self, last: Scan | None = None, defer_hints: bool = False) -> Scan:
        """The queue as the files are now: `last` itself if nothing has changed.

        With `defer_hints`, it may leave the hints and the learning of sections to the next scan.
        """
        scan = self._without_hints(last)
        if scan.has_hints:
            return scan
        entries = sum(len(section.entries) for section in scan.doc.targets)
        if defer_hints and (len(scan.rows) > _FEW or entries > _FEW_ENTRIES):
            scan.suggester.load()
            return scan
        scan.suggester.learner()
        findings = self.index.cached(
            f"hints {self.topic}", scan.stamp, lambda: self._hints_and_duplicates(scan)
        )
        rows = tuple(
            replace(row, hints=hints, duplicate=duplicate) if hints or duplicate else row
            for row, (hints, duplicate) in zip(scan.rows, findings, strict=True)
        )
        return replace(scan, rows=rows, has_hints=True)

    def ask_arxiv(self, identifiers: Iterable[str], progress: Progress | None = None) -> bool:
        """If online, get these papers for the next scan; say whether any came. This is slow."""
        if not (arxiv := self.index.arxiv):
            return False
        before = arxiv.stamp()
        arxiv.ask(identifiers, progress)
        return arxiv.stamp() != before

    def why_empty(self, window: Window) -> str:
        """Why a window gave no candidates, and what to do about it."""
        days = (
            tr("{since} to {date}", since=self.since, date=self.date)
            if self.since < self.date
            else str(self.date)
        )
        if not self.kb.inboxes:
            return tr("No inbox was given. Name a note or a folder of notes with --inbox.")
        if window.notes:
            return tr(
                "The {count} notes of {days} hold no item for {topic}.",
                count=len(window.notes),
                days=days,
                topic=self.topic,
            )
        if window.latest is None:
            return tr(
                "There are no notes in {folders}.",
                folders=", ".join(map(self.kb.relative, self.kb.inboxes)),
            )
        return tr(
            "No notes are dated {days}. The latest day with notes is {latest}: "
            "open it with --date {latest}.",
            days=days,
            latest=window.latest,
        )

    def _without_hints(self, last: Scan | None) -> Scan:
        doc = self.index.doc(self.topic)
        previous = read_previous(self.kb, self.index, self.store, self.topic, self.date)
        files = self.index.stamp(self.date, self.since)
        earlier = f"{self.store.path} {self.store.stamp(self.date)}"
        error = in_language("en", doc.error or "")
        stamp = f"{self.date} {self.since} {doc.digest} {error} {files} {earlier}"
        arxiv = self.index.arxiv
        stamp += f" {arxiv.stamp()}" if arxiv else ""
        if last and (last.stamp, last.previous) == (stamp, previous):
            return last
        profile = self.index.cached(f"profile {self.topic}", doc.digest, lambda: TopicProfile(doc))
        papers = arxiv.known() if arxiv else {}
        window, rows, stories = self.index.cached(
            f"queue {self.topic}", stamp, lambda: self._read(doc, profile, papers)
        )
        experience = self.index.cached(
            f"experience {self.topic}",
            earlier,
            lambda: preferences.earlier(self.index, self.store, self.date, profile.lexicon),
        )

        def train() -> SectionClassifier:
            from e1tui.triage.ranking import training  # numpy is slow to import

            return training.train(doc, experience.chosen)

        suggester = Suggester(self.index, doc, train, f"{doc.digest} {earlier}")
        if last and last.suggester.stamp == suggester.stamp:
            suggester = last.suggester
        return Scan(
            stamp, doc, profile, window, rows, previous, papers, experience, suggester, stories
        )

    def _read(
        self, doc: LivingDoc, profile: TopicProfile, papers: online.Papers
    ) -> tuple[Window, tuple[Row, ...], dict[str, Story]]:
        from e1tui.triage.hints.rules import is_hidden_correction  # not for a queue that is cached

        window = self._with_new_undated_cards(self.index.window(self.date, self.since))
        sources = sources_of(window.notes, window.cards, self.topic)
        sources = [online.with_facts(source, papers) for source in sources] if papers else sources
        cards = self.index.cards(name for source in sources for name in source.item.ids)
        candidates = [_with_page_name(merged, window, doc) for merged in merge(sources, cards)]
        presences = [presences_of(candidate, doc) for candidate in candidates]
        statuses = [weakest(of_works).status for of_works in presences]
        ranks = rank(candidates, statuses, doc, profile, self._classes(doc))
        rows = [
            Row(candidate, of_works, place, _fold(candidate, of_works, place))
            for candidate, of_works, place in zip(candidates, presences, ranks, strict=True)
        ]
        stories = stories_of(rows, window.notes)
        # Hints come later than folds, so the rows that they would unfold are found here.
        rows = [replace(row, fold=None) if is_hidden_correction(row, doc) else row for row in rows]
        rows = together(rows, stories)
        return window, tuple(memory.remember(rows, self.store, self.date, self.since, doc)), stories

    def _classes(self, doc: LivingDoc) -> list[str]:
        """The card classes of the topic: those that are set, else those of its anchored papers."""
        if (topic := self.kb.settings.topics.get(self.topic)) and topic.classes:
            return [self.topic, *topic.classes]
        anchored: list[str] = []
        for section in doc.targets:
            for entry in section.entries:
                anchored += entry.ids if entry.status == "anchored" else ()
        return [self.topic, *usual_classes(self.index.cards(anchored).values())]

    def _hints_and_duplicates(self, scan: Scan) -> list[tuple[tuple[Hint, ...], str | None]]:
        """Each row's hints, and the key of its likely duplicate."""
        from e1tui.triage.candidates.duplicates import likely_duplicates
        from e1tui.triage.hints.rules import find_hints

        candidates = [row.candidate for row in scan.rows]
        presences = [row.presence for row in scan.rows]
        has_cards = self.kb.cards is not None and self.kb.cards.is_dir()
        near_cards = self._cards_one_digit_away(candidates) if has_cards else []
        hints = find_hints(candidates, presences, scan.doc, has_cards, near_cards)
        twins = likely_duplicates(candidates)
        return [(of_row, twins.get(row.key)) for row, of_row in zip(scan.rows, hints, strict=True)]

    def _cards_one_digit_away(self, candidates: list[Candidate]) -> list[Candidate]:
        """Cards whose id is one digit from an id that has no card, for the hint on typos."""
        works = [work for candidate in candidates for work in candidate.works]
        near = set()
        for work in works:
            if work.arxiv and not work.card:
                near.update(ids.neighbours(work.arxiv))
        cards = self.index.cards(near.difference(*(work.ids for work in works)))
        return merge(sources_of((), cards.values(), self.topic), cards)

    def _with_new_undated_cards(self, window: Window) -> Window:
        """An undated card is new only if the previous evening did not have it."""
        opened = self.store.latest("opened", self.date) if window.undated else {}
        if not opened:
            return window
        known = set(self.store.event(opened[max(opened)], Opened).undated_cards)
        new = tuple(card for card in window.undated if card.path not in known)
        return replace(window, cards=window.cards + new)


def _with_page_name(candidate: Candidate, window: Window, doc: LivingDoc) -> Candidate:
    """In a vault, the doc's `[[file name]]` stands for the work that this file is about."""
    for source in candidate.sources if doc.body.pages else ():
        name = PurePath(source.path).stem
        if name.casefold() in doc.body.pages and any(
            note.path == source.path and len(note.items) == 1 for note in window.notes
        ):
            return candidate.also_called(name)
    return candidate


def _fold(candidate: Candidate, presences: tuple[Presence, ...], place: Rank) -> Fold | None:
    if candidate.dropped:
        return "dropped"
    status, items = weakest(presences).status, [source.item for source in candidate.sources]
    if status != "absent" and any(item.is_replacement or item.withdrawal for item in items):
        return None
    if items and all(item.is_replacement and not item.withdrawal for item in items):
        return "replaced"
    if status == "anchored":
        return None if any(presence.is_by_short_name for presence in presences) else "anchored"
    return "off-topic" if place.off_topic else None
