"""An increment's fields: what the curator set, and for the rest what its sources say."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section, Status
from e1tui.kb.notes.model import Item, Quote
from e1tui.text.inline import plain
from e1tui.text.strings import is_han, labelled
from e1tui.triage import key_points
from e1tui.triage.candidates.model import Candidate, Source, Work
from e1tui.triage.key_points import sources_about
from e1tui.triage.kinds import stated_kind
from e1tui.triage.ranking.row import Row, reaches
from e1tui.triage.store.events import Flag, Verdict
from e1tui.triage.store.shape import IncrementKind, IncrementShape


@dataclass(frozen=True)
class Increment:
    """A candidate as the brief and the patch would have it."""

    row: Row
    verdict: Verdict | None
    shape: IncrementShape
    statuses: tuple[Status, ...]  # of each work, when it was decided
    section: Section | None  # None if the doc has lost the section that was chosen
    also: tuple[tuple[Section, bool], ...]  # further sections, and whether each is adjacent
    flags: tuple[Flag, ...]  # the open ones
    doc: LivingDoc

    def value(self, name: str) -> Any:
        """A field of `IncrementShape`: the attribute of that name here, else as it was set."""
        return getattr(self if hasattr(self, name) else self.shape, name)

    @property
    def candidate(self) -> Candidate:
        return self.row.candidate

    @property
    def title(self) -> str:
        return self.shape.title or self.candidate.title

    @property
    def kind(self) -> IncrementKind | None:
        return self.shape.kind or stated_kind(self.candidate, self.doc.words)

    @cached_property
    def members(self) -> tuple[Increment, ...]:
        """Each of its works as an increment of its own, with its section, sources and gist."""
        works = self.candidate.works
        return (self,) if len(works) == 1 else tuple(map(self._member, range(len(works))))

    def _member(self, at: int) -> Increment:
        work, places = self.candidate.works[at], self.shape.member_sections
        sources = sources_about(work, self.candidate)
        alone = Candidate(self.candidate.key, work.title, (work,), sources)
        picks = [quote.text for quote in self.picked if _is_from(quote, sources)]
        # A gist that was typed for the whole bundle goes with its first member.
        is_typed = all(quote.text != self.shape.gist for quote in self.picked)
        own = {
            "title": None,
            "gist": self.shape.gist if self.shape.gist in picks or (is_typed and not at) else None,
            "points": tuple(text for text in self.shape.points or () if text in picks) or None,
        }
        return replace(
            self,
            row=replace(self.row, candidate=alone, presences=self.row.presences[at : at + 1]),
            shape=self.shape.model_copy(update=own),
            statuses=self.statuses[at : at + 1],
            section=(places[at:] and self.doc.find(places[at].key)) or self.section,
        )

    @property
    def points(self) -> tuple[str, ...]:
        return tuple(quote.text for quote in self.key_points)

    @property
    def picked(self) -> tuple[Quote, ...]:
        return tuple(quote.restored() for quote in self.shape.picked)

    @cached_property
    def key_points(self) -> tuple[Quote, ...]:
        """Its points with their nesting, their cells and their places."""
        return key_points.of(self.candidate, self.shape.points, self.picked)

    @cached_property
    def gist(self) -> str:
        """What it adds to the doc: for a bundle, what each member adds."""
        if self.shape.gist or self.shape.points is not None or len(self.members) == 1:
            name = self.candidate.works[0].name
            return self.shape.gist or key_points.gist(self.key_points, name, self._section_text)
        gists = {each.gist: each.candidate.works[0] for each in self.members if each.gist}
        named = [gist.rstrip("。.") for gist in gists]
        if len(gists) > 1:
            pairs = zip(named, gists.values(), strict=True)
            named = [
                labelled(w.name * (w.name not in g and w.name[-1] != "…"), g) for g, w in pairs
            ]
        return ("；" if any(map(is_han, "".join(named))) else "; ").join(named)

    def gist_of(self, work: Work) -> str:
        """The gist of one of its works."""
        return self.members[self.candidate.works.index(work)].gist

    @property
    def _section_text(self) -> str:
        """What its section says, without the entries that tonight's patch has put there."""
        section = self.section
        text = "\n".join(self.doc.lines[section.line : section.end]) if section else ""
        for status, presence in zip(self.statuses, self.row.presences, strict=True):
            if not reaches(status, True) and reaches(presence.status, True):
                text = "\n".join(map(plain, text.split("\n"))).replace(presence.hits[0].text, "")
        return text

    @property
    def rated_by(self) -> Source | None:
        """The source whose credibility is used. A bundle is as credible as its weakest work."""
        firsts = []
        for work in self.candidate.works:
            rated = [s for s in sources_about(work, self.candidate) if s.item.credibility]
            if self.shape.credibility or not rated:
                return None
            firsts.append(rated[0])
        return min(firsts, key=lambda source: source.item.credibility or 0)

    @property
    def credibility(self) -> int | None:
        item = self.rated_by.item if self.rated_by else None
        return _capped(item.credibility, item) if item else self.shape.credibility

    @property
    def reason(self) -> str:
        if self.shape.reason is not None:
            return self.shape.reason
        return self.rated_by.item.credibility_reason if self.rated_by else ""

    @property
    def importance(self) -> int | None:
        ratings = (_capped(source.item.rating, source.item) for source in self.candidate.sources)
        return self.shape.importance or max(filter(None, ratings), default=None)

    @property
    def blocked_by(self) -> tuple[Flag, ...]:
        """The flags that hold it out of the patch. What the doc has already cannot be held."""
        is_tentative = self.verdict == "adjacent" or self.shape.provisional
        if reaches(self.row.status, is_tentative):
            return ()
        return tuple(flag for flag in self.flags if flag.block)


def _is_from(quote: Quote, sources: tuple[Source, ...]) -> bool:
    return any(quote.path == s.path and s.item.line <= quote.line <= s.item.end for s in sources)


def _capped(rating: int | None, item: Item) -> int | None:
    """A rating, lowered to the cap that its source states."""
    return rating and min(rating, item.rating_cap or rating)
