"""An increment's fields: what the curator set, and for the rest what its sources say."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, get_args

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section, Status
from e1tui.kb.notes.model import Item, Quote
from e1tui.messages import tr
from e1tui.store.events import Decision, Flag, Verdict
from e1tui.store.shape import IncrementKind, IncrementShape, OwnEntry
from e1tui.text.inline import plain
from e1tui.text.strings import is_han
from e1tui.text.words import Words, word_list
from e1tui.triage.hints.corrections import Retraction, retractions
from e1tui.triage.increments import key_points, own_entries
from e1tui.triage.increments.key_points import sources_about
from e1tui.triage.increments.own_entries import Rewording, is_written, own_entry, rewording
from e1tui.triage.ranking.row import Row, reaches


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
    decision: Decision | None = None
    receipts: frozenset[str] = frozenset()  # of what has gone into the doc
    place: int = 0  # among the works of its decision, if it is a member
    written_tonight: frozenset[str] = frozenset()  # `entries_written` of all the increments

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
        # What was typed for the whole bundle goes with its first member.
        origins = {quote.text: quote for quote in self.picked if quote.path}

        def is_own(text: str) -> bool:
            if text in origins:
                return _is_from(origins[text], sources)
            return at == 0 and not any(text in each.titles for each in self.candidate.works)

        gist, points = self.shape.gist, self.shape.points
        own = {
            "title": None,
            "gist": gist if gist and is_own(gist) else None,
            "points": points and tuple(filter(is_own, points)),
        }
        return replace(
            self,
            row=replace(self.row, candidate=alone, presences=self.row.presences[at : at + 1]),
            shape=self.shape.model_copy(update=own),
            statuses=self.statuses[at : at + 1],
            place=at,
            section=(places[at:] and self.doc.find(places[at].key)) or self.section,
        )

    @cached_property
    def retractions(self) -> list[Retraction]:
        return retractions(self.candidate, self.doc, reaches(self.statuses[0], True))

    # The next four are asked of a member, which has one work.

    @cached_property
    def own(self) -> OwnEntry:
        """What the curator set on its entry."""
        return own_entry(self.shape, self.candidate.works[0]) or OwnEntry(names=frozenset())

    @cached_property
    def is_overruled(self) -> bool:
        """Whether the doc's maintainer has had a later word than its verdict or its edit."""
        decision, presence = self.decision, self.row.presence
        if not decision or not decision.verdict:
            return False
        if self.own.revises and own_entries.receipt_of_edit(decision, self.own) in self.receipts:
            return bool(presence.hits) or reaches(self.statuses[0], True)
        return own_entries.is_overruled(decision, self.place, presence, self.doc, self.receipts)

    @cached_property
    def rewording(self) -> Rewording | None:
        """What the doc still lacks of the curator's edit."""
        is_withdrawn = self.is_overruled and self.row.status != "provisional"
        is_done = (
            self.decision and own_entries.receipt_of_edit(self.decision, self.own) in self.receipts
        )
        if is_withdrawn or (is_done and self.is_overruled):
            return None
        return rewording(self.doc, self.candidate.works[0], self.own)

    @property
    def is_in_doc(self) -> bool:
        """Whether the doc has all that was decided, or has had a later word."""
        if self.rewording:
            return False
        presence, own = self.row.presence, self.own
        if self.is_overruled or (own.revises and presence.hits) or is_written(self.doc, own.text):
            return True
        if own.is_namesake and presence.is_by_short_name:
            return False
        return reaches(presence.status, self.verdict == "adjacent" or self.shape.provisional)

    @property
    def is_revision(self) -> bool:
        """Whether all that it does is to correct entries that were anchored."""
        has_texts = all(member.own.revises for member in self.members)
        return has_texts and all(status == "anchored" for status in self.statuses)

    @property
    def points(self) -> tuple[str, ...]:
        return tuple(quote.text for quote in self.key_points)

    @property
    def picked(self) -> tuple[Quote, ...]:
        return tuple(quote.restored() for quote in self.shape.picked)

    @cached_property
    def key_points(self) -> tuple[Quote, ...]:
        """Its points with their nesting, their cells and their places."""
        candidate = self.candidate
        if self.retractions and len(candidate.works) == 1:  # what came before no longer holds
            candidate = replace(candidate, sources=tuple(each.source for each in self.retractions))
        return key_points.of(candidate, self.shape.points, self.picked)

    @cached_property
    def gist(self) -> str:
        """What it adds to the doc: for a bundle, what each member adds."""
        if len(self.members) > 1:
            return self.shape.gist or gists_of(self.members)
        retracted = (each.text for each in self.retractions)
        return self.shape.gist or next(retracted, "") or self.news_in(self.key_points)

    def news_in(self, quotes: Sequence[Quote]) -> str:
        """The most telling of these lines that its section does not hold, if any."""
        section, written = self.section, self.written_tonight or self.entries_written
        text = _text_without(self.doc, section.line, section.end, written) if section else ""
        return key_points.gist(quotes, self.candidate.works[0].name, text)

    @property
    def entries_written(self) -> frozenset[str]:
        """The texts of its entries that the doc lacked when it was decided on."""
        return frozenset(
            presence.hits[0].text
            for status, presence in zip(self.statuses, self.row.presences, strict=True)
            if not reaches(status, True) and reaches(presence.status, True)
        )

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
        blocking = tuple(flag for flag in self.flags if flag.block)
        return blocking if blocking and not all(each.is_in_doc for each in self.members) else ()

    @property
    def clash(self) -> str:
        """A message on an edit whose words the doc has changed too. Empty if there is none."""
        for member in self.members:
            if member.rewording and member.rewording.new is None:
                return tr(
                    "line {line} has changed where you edited it for {title!r}, so your text "
                    "waits. Edit it again: `e1tui edit {key} --{option} TEXT`, "
                    "or `{letter}` in the app",
                    line=member.rewording.passage.line,
                    title=member.title,
                    key=self.row.key,
                    option="line" if member.own.is_line else "entry",
                    letter="-" if member.own.is_line else "=",
                )
        return ""

    @property
    def why_no_entry(self) -> list[str]:
        """A message for each of its works that the patch will write nothing for."""
        if self.blocked_by:
            return [
                tr(
                    "{flag} holds {title!r} out of the patch",
                    flag=self.blocked_by[0].id,
                    title=self.title,
                )
            ]
        if self.clash:
            return [self.clash]
        return [
            _why_kept(member)
            for member in self.members
            if member.row.presence.hits and member.is_in_doc
        ]


def _why_kept(member: Increment) -> str:
    presence = member.row.presence
    hit, values = presence.hits[0], {"title": member.candidate.works[0].name, "key": member.row.key}
    if presence.is_by_short_name:
        return tr(
            "line {line} has an entry called {name!r}, so {title!r} gets none. If that is another "
            "work: `e1tui edit {key} --chain none`, or `]` in the app",
            line=hit.line,
            name=hit.title,
            **values,
        )
    if presence.status != "anchored" and member.is_overruled:
        return tr(
            "line {line} has had a later word on {title!r}; accepting it again overrules that",
            line=hit.line,
            title=values["title"],
        )
    return tr("the doc has {title!r} already, on line {line}", line=hit.line, title=values["title"])


def together(increments: list[Increment]) -> list[Increment]:
    """An evening's increments, so that no gist counts the entry of another as old news."""
    written = frozenset(text for each in increments for text in each.entries_written)
    return [replace(each, written_tonight=written) if written else each for each in increments]


def gists_of(members: Sequence[Increment], named: bool = False) -> str:
    """Their gists as one line. Of several, or with `named`, each follows its work's name."""
    names = {each.gist.rstrip("。."): each.candidate.works[0].name for each in members if each.gist}
    form, joint = ("{}——{}", "；") if any(map(is_han, "".join(names))) else ("{} — {}", "; ")
    return joint.join(
        form.format(name, gist) if (named or len(names) > 1) and name not in gist else gist
        for gist, name in names.items()
    )


@lru_cache(16)
def _text_without(doc: LivingDoc, after: int, last: int, entries: frozenset[str]) -> str:
    """These lines of the doc without some entries, so that a gist stays once its patch is in."""
    lines = doc.lines[after:last]
    text = "\n".join(map(plain, lines) if entries else lines)
    for entry in entries:
        text = text.replace(entry, "")
    return text


def _is_from(quote: Quote, sources: tuple[Source, ...]) -> bool:
    return any(quote.path == s.path and s.item.line <= quote.line <= s.item.end for s in sources)


def _capped(rating: int | None, item: Item) -> int | None:
    """A rating, lowered to the cap that its source states."""
    return rating and min(rating, item.rating_cap or rating)


KINDS: tuple[IncrementKind, ...] = get_args(IncrementKind)


def stated_kind(candidate: Candidate, words: Words) -> IncrementKind | None:
    """The first kind that a note names or labels (类型：…); else that of a card's 形态."""
    for said in _said(candidate, words):
        for kind in KINDS:
            if word_list(words[f"kind_{kind}"]).match(said):
                return kind
    return None


def _said(candidate: Candidate, words: Words) -> Iterator[str]:
    label, name = (word_list(words[key]).pattern for key in ("kind_label", "kind_name"))
    stated = re.compile(rf"(?m)({name})|(?:^|[-*|·｜(（;；]) ?{label}\**[:：][* ]*(.{{1,30}})")
    for source in candidate.sources:
        yield from (found[1] or found[2] for found in stated.finditer(source.item.text))
    yield from (work.card.form for work in candidate.works if work.card)


_FACTS = ("authors", "published", "venue", "code", "project", "summary")


def stated_by(sources: Sequence[Source]) -> dict[str, str]:
    """Each fact as the best source that has it gives it; empty where none does."""
    return {
        fact: next(filter(None, (getattr(source.item, fact) for source in sources)), "")
        for fact in _FACTS
    }
