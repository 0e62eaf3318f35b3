"""An increment's fields: what the curator set, and for the rest what its sources say."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, get_args

from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section
from e1tui.kb.living.presence import Status
from e1tui.kb.notes.model import Item, Quote
from e1tui.messages import tr
from e1tui.store.draft import NO_DRAFT, Draft, IncrementKind
from e1tui.store.events import Decision, Flag, Verdict
from e1tui.store.shape import IncrementShape, OwnEntry, Place
from e1tui.text.inline import plain
from e1tui.text.names import short_name
from e1tui.text.strings import is_han
from e1tui.text.words import Words, word_list
from e1tui.triage.hints.corrections import Retraction, retractions
from e1tui.triage.increments import key_points
from e1tui.triage.increments.key_points import sources_about
from e1tui.triage.increments.ledger import OpenItem, borne_on
from e1tui.triage.increments.own_entries import (
    Rewording,
    is_overruled,
    is_written,
    own_entry,
    receipt_of_edit,
    rewording,
)
from e1tui.triage.ranking.row import Row, reaches

_KINDS: tuple[IncrementKind, ...] = get_args(IncrementKind)
_FACTS = ("authors", "published", "venue", "code", "project", "summary")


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
    drafts: tuple[Draft, ...] = ()  # of those works that have one, unless it is read plainly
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
        if self.shape.title or len(self.members) == 1 or "name" not in self.drafted:
            return self.shape.title or self.candidate.title
        return " + ".join(
            member.from_draft("name") or short_name(member.title) for member in self.members
        )

    @property
    def kind(self) -> IncrementKind | None:
        """The curator's or the draft's; else the first that a note labels; else a card's 形态."""
        if self.shape.kind or self.draft.kind:
            return self.shape.kind or self.draft.kind
        for statement in _statements_of_kind(self.candidate, self.doc.words):
            for kind in _KINDS:
                if word_list(self.doc.words[f"kind_{kind}"]).match(statement):
                    return kind
        return None

    @cached_property
    def members(self) -> tuple[Increment, ...]:
        """Each of its works as an increment of its own, with its section, sources and gist."""
        works = self.candidate.works
        return (self,) if len(works) == 1 else tuple(map(self._member, range(len(works))))

    def _member(self, place: int) -> Increment:
        work = self.candidate.works[place]
        sources = sources_about(work, self.candidate)
        origins = {quote.text: quote for quote in self.picked if quote.path}

        def is_about_it(text: str) -> bool:
            if text in origins:
                return _is_from(origins[text], sources)
            # What was typed for the whole bundle goes with its first member.
            return place == 0 and text not in self.candidate.titles[1:]

        gist, points = self.shape.gist, self.shape.points
        texts = {
            "title": None,
            "gist": gist if gist and is_about_it(gist) else None,
            "points": points and tuple(filter(is_about_it, points)),
        }
        homes = self.shape.member_sections
        home = self.doc.find(homes[place].key) if place < len(homes) else None
        alone = Candidate(self.candidate.key, work.title, (work,), sources)
        return replace(
            self,
            row=replace(self.row, candidate=alone, presences=(self.row.presences[place],)),
            shape=self.shape.model_copy(update=texts),
            statuses=(self.statuses[place],),
            place=place,
            section=home or self.section,
        )

    @cached_property
    def retractions(self) -> list[Retraction]:
        return retractions(self.candidate, self.doc, reaches(self.statuses[0], True))

    @cached_property
    def ledger(self) -> tuple[OpenItem, ...]:
        """The doc's open items that it bears on, but for those that are its own flags."""
        drafted = [label for member in self.members for label in member.draft.ledger]
        filed = {flag.filed for flag in self.flags}
        return tuple(
            item for item in borne_on(self.row, self.doc, drafted) if item.label not in filed
        )

    @property
    def news(self) -> Candidate:
        """The candidate with only its retractions, or only the sources since its last verdict."""
        candidate, memory = self.candidate, self.row.memory
        if len(candidate.works) > 1:
            return candidate
        sources = [retraction.source for retraction in self.retractions]
        if memory and not sources:
            sources = [
                source for source in candidate.sources if memory.is_new(source) and source.quotes
            ]
        if not sources:
            return candidate
        return replace(
            candidate, works=(replace(candidate.works[0], card=None),), sources=(*sources,)
        )

    @cached_property
    def draft(self) -> Draft:
        """The draft of its first work. A retracted work has none, since its points are void."""
        draft = _draft_of(self.candidate.works[0], self.drafts)
        return NO_DRAFT if draft.model and self.members[0].retractions else draft

    @cached_property
    def drafted(self) -> tuple[str, ...]:
        """The names of the parts that come from a draft. What the curator set always goes first."""
        if not self.drafts:
            return ()
        shape, draft = self.shape, self.draft
        if len(self.members) > 1:
            names = dict.fromkeys(name for member in self.members for name in member.drafted)
            is_typed = {"points": shape.points is not None, "gist": shape.gist}
            return tuple(name for name in names if not is_typed.get(name))
        is_written_anew = not (reaches(self.statuses[0], True) or self.own.text)
        is_there = self.section is not None and self.section.key == draft.section
        is_open = {
            "points": shape.points is None,
            "doubts": True,
            "gist": not shape.gist,
            "name": not shape.title,
            "words": is_written_anew and self.own.words is None and not shape.gist,
            "section": is_there,
            "chain": is_written_anew and is_there and not self.own.chain,
            "relation": not shape.relation and shape.neighbours is None,
            "kind": not shape.kind,
            "reason": shape.reason is None and not self._reason_given,
            "ledger": True,
            "conflicts": True,
        }
        return tuple(name for name, may_be in is_open.items() if may_be and getattr(draft, name))

    def from_draft(self, name: str) -> str:
        """A text of its draft, unless the curator has set that part."""
        return getattr(self.draft, name) if name in self.drafted else ""

    @property
    def comparison(self) -> str:
        """What its drafts say of its relation to the doc's entries."""
        return _as_one_line(
            self.members, lambda member: member.from_draft("relation"), len(self.members) > 1
        )

    # Down to `is_in_doc`, these are asked of a member, which has one work.

    @cached_property
    def own(self) -> OwnEntry:
        """What the curator set on its entry."""
        return own_entry(self.shape, self.candidate.works[0])

    @cached_property
    def is_overruled(self) -> bool:
        """Whether the doc's maintainer has had a later word than its verdict or its edit."""
        decision, presence = self.decision, self.row.presence
        if not decision or not decision.verdict:
            return False
        if self.own.revises and receipt_of_edit(decision, self.own) in self.receipts:
            return bool(presence.hits) or reaches(self.statuses[0], True)
        return is_overruled(decision, self.place, presence, self.doc, self.receipts)

    @cached_property
    def rewording(self) -> Rewording | None:
        """What the doc still lacks of the curator's edit."""
        if self.decision and self.is_overruled:
            went_in = receipt_of_edit(self.decision, self.own) in self.receipts
            # An entry that was only demoted is still there to be reworded.
            if went_in or self.row.status != "provisional":
                return None
        return rewording(self.doc, self.candidate.works[0], self.own)

    @property
    def is_in_doc(self) -> bool:
        """Whether the doc has all that was decided, or has had a later word."""
        if self.rewording:
            return False
        presence, edit = self.row.presence, self.own
        if self.is_overruled or (edit.revises and presence.hits) or is_written(self.doc, edit.text):
            return True
        if edit.is_namesake and presence.is_by_short_name:
            return False
        return reaches(presence.status, self.verdict == "adjacent" or self.shape.provisional)

    @property
    def is_revision(self) -> bool:
        """Whether all that it does is to correct entries that were anchored."""
        were_anchored = set(self.statuses) == {"anchored"}
        return were_anchored and all(member.own.revises for member in self.members)

    @property
    def points(self) -> tuple[str, ...]:
        return tuple(quote.text for quote in self.key_points)

    @property
    def picked(self) -> tuple[Quote, ...]:
        return tuple(quote.restored() for quote in self.shape.picked)

    @cached_property
    def key_points(self) -> tuple[Quote, ...]:
        """Its points with their nesting, their cells and their places."""
        if "points" not in self.drafted:
            return key_points.of(self.news, self.shape.points, self.picked)
        if len(self.members) == 1:
            return tuple(quote.restored() for quote in self.draft.points)
        points = ((member.title, member.key_points) for member in self.members)
        return key_points.under_titles(points, key_points.MOST_OF_A_MEMBER)

    @cached_property
    def gist(self) -> str:
        """What it adds to the doc: for a bundle, what each member adds."""
        if len(self.members) > 1:
            return self.shape.gist or gists_of(self.members)
        if self.retractions:
            return self.shape.gist or self.retractions[0].text
        return self.shape.gist or self.draft.gist or self.news_in(self.key_points)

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
        raters = []
        for member in self.members:
            rated = [source for source in member.candidate.sources if source.item.credibility]
            if self.shape.credibility or not rated:
                return None
            raters.append(rated[0])
        return min(raters, key=lambda source: source.item.credibility or 0)

    @property
    def credibility(self) -> int | None:
        item = self.rated_by.item if self.rated_by else None
        return _capped(item.credibility, item) if item else self.shape.credibility

    @property
    def reason(self) -> str:
        if self.shape.reason is not None:
            return self.shape.reason
        if len(self.members) > 1:  # what speaks for one member says nothing of the others
            reasons = {member.reason for member in self.members}
            return _as_one_line(self.members, lambda member: member.reason, len(reasons) > 1)
        return self._reason_given or self.draft.reason

    @property
    def _reason_given(self) -> str:
        return self.rated_by.item.credibility_reason if self.rated_by else ""

    @property
    def importance(self) -> int | None:
        ratings = (_capped(source.item.rating, source.item) for source in self.candidate.sources)
        return self.shape.importance or max(filter(None, ratings), default=None)

    @property
    def blocked_by(self) -> tuple[Flag, ...]:
        """The flags that hold it out of the patch. What the doc has already cannot be held."""
        blocking = tuple(flag for flag in self.flags if flag.block)
        if blocking and all(member.is_in_doc for member in self.members):
            return ()
        return blocking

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
            flag = self.blocked_by[0].id
            return [tr("{flag} holds {title!r} out of the patch", flag=flag, title=self.title)]
        if self.clash:
            return [self.clash]
        listed = (member for member in self.members if member.row.presence.hits)
        return [_why_kept(member) for member in listed if member.is_in_doc]


def _why_kept(member: Increment) -> str:
    presence, title = member.row.presence, member.candidate.works[0].name
    line = presence.hits[0].line
    if presence.is_by_short_name:
        return tr(
            "line {line} has an entry called {name!r}, so {title!r} gets none. If that is another "
            "work: `e1tui edit {key} --chain none`, or `]` in the app",
            line=line,
            name=presence.hits[0].title,
            title=title,
            key=member.row.key,
        )
    if presence.status != "anchored" and member.is_overruled:
        return tr(
            "line {line} has had a later word on {title!r}; accepting it again overrules that",
            line=line,
            title=title,
        )
    return tr("the doc has {title!r} already, on line {line}", line=line, title=title)


def _draft_of(work: Work, drafts: Sequence[Draft]) -> Draft:
    return next((draft for draft in drafts if draft.names & work.aliases), NO_DRAFT)


def with_drafted_sections(
    shape: IncrementShape, bundle: Candidate, drafts: Sequence[Draft], doc: LivingDoc
) -> IncrementShape:
    """A member's draft may come after the bundling, and still goes before a mere suggestion."""
    if not (drafts and shape.member_sections):
        return shape
    homes = []
    for home, work in zip(shape.member_sections, bundle.works, strict=False):
        key = _draft_of(work, drafts).section
        section = doc.find(key) if key and home.is_suggested else None
        homes.append(Place.of(section, is_suggested=True) if section else home)
    return shape.changed(section=homes[0], member_sections=tuple(homes))


def together(increments: list[Increment]) -> list[Increment]:
    """An evening's increments, so that no gist counts the entry of another as old news."""
    written: frozenset[str] = frozenset()
    for increment in increments:
        written |= increment.entries_written
    if not written:
        return increments
    return [replace(increment, written_tonight=written) for increment in increments]


def gists_of(members: Sequence[Increment], named: bool = False) -> str:
    return _as_one_line(members, lambda member: member.gist, named)


def _as_one_line(
    members: Sequence[Increment], text_of: Callable[[Increment], str], named: bool
) -> str:
    """A text of each member. Of several, or with `named`, each follows its work's name."""
    names = {}
    for member in members:
        if text := text_of(member).rstrip("。."):
            names[text] = member.from_draft("name") or member.candidate.works[0].name
    dash, semicolon = ("——", "；") if any(map(is_han, "".join(names))) else (" — ", "; ")
    if len(names) == 1 and not named:
        return "".join(names)
    return semicolon.join(
        text if name in text else name + dash + text for text, name in names.items()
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
    return any(
        quote.path == source.path and source.item.line <= quote.line <= source.item.end
        for source in sources
    )


def _capped(rating: int | None, item: Item) -> int | None:
    """A rating, lowered to the cap that its source states."""
    return rating and min(rating, item.rating_cap or rating)


def _statements_of_kind(candidate: Candidate, words: Words) -> Iterator[str]:
    label, name = word_list(words["kind_label"]).pattern, word_list(words["kind_name"]).pattern
    statement = rf"(?m)({name})|(?:^|[-*|·｜(（;；]) ?{label}\**[:：][* ]*(.{{1,30}})"
    for source in candidate.sources:
        for named, labelled in re.findall(statement, source.item.text):
            yield named or labelled
    yield from (work.card.form for work in candidate.works if work.card)


def stated_by(sources: Sequence[Source]) -> dict[str, str]:
    """Each fact about a work as the best source that has it gives it; empty where none does."""
    facts = dict.fromkeys(_FACTS, "")
    for source in sources:
        for fact in _FACTS:
            facts[fact] = facts[fact] or getattr(source.item, fact)
    return facts
