"""An evening's flags: which there are, and the event that raises, edits or closes one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from e1tui.errors import Failure
from e1tui.kb.candidates import Candidate, Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import LedgerItem
from e1tui.messages import tr
from e1tui.store.events import Flag, Flagged
from e1tui.store.journal import Journal
from e1tui.store.stored_names import any_cut_short, read_today
from e1tui.text import ids
from e1tui.text.names import is_distinctive
from e1tui.text.strings import name_key
from e1tui.triage.filed import numbers_of
from e1tui.triage.previous import PreviousBrief, closed_elsewhere, inherited


class FlagList:
    """The topic's stored flags, and those of the previous brief that are not stored yet."""

    def __init__(self, journal: Journal, topic: str) -> None:
        self._journal, self._topic = journal, topic
        self.unstored: list[Flag] = []
        self._ledger: Sequence[LedgerItem] = ()
        self._current: tuple[object, list[Flag]] = None, []  # with what it was made from

    def arrange(self, previous: PreviousBrief | None, doc: LivingDoc) -> None:
        """Take over what others' briefs have raised or closed. The next action stores that."""
        self.unstored, self._ledger, self._current = [], doc.ledger, (None, [])
        known = self._journal.state.flags.values()
        if previous and previous.flags:
            self.unstored = inherited(previous, known, self._journal.store.last_flag_number())
        if previous and previous.closed:
            self.unstored += closed_elsewhere(previous, known)

    @property
    def current(self) -> list[Flag]:
        """The open flags and those closed tonight, oldest first, filed as the doc has them."""
        state = self._journal.state
        every = state.flags | {flag.id: flag for flag in self.unstored}
        flags = [flag for flag in every.values() if flag.closed in (None, self._journal.date)]
        if flags != self._current[0]:
            filing = [flag for flag in flags if flag.ledger or flag.filed]
            numbers = numbers_of(filing, state.wordings, self._ledger) if filing else {}
            filed = [flag.model_copy(update={"filed": numbers.get(flag.id)}) for flag in flags]
            self._current = flags, filed
        return list(self._current[1])

    @property
    def open(self) -> list[Flag]:
        return [flag for flag in self.current if flag.closed is None]

    def about(self, candidate: Candidate) -> tuple[Flag, ...]:
        """The open flags on a candidate."""
        return tuple(f for f in self.open if any(is_about(f, work) for work in candidate.works))

    def new(self, fields: Mapping[str, Any]) -> Flag:
        """A flag with the next free number."""
        number = self._journal.store.last_flag_number() + 1
        return _with_text(Flag(id=f"F{number}", text="", raised=self._journal.date), fields)

    def edited(self, flag_id: str, changes: Mapping[str, Any]) -> Flagged:
        old = self._find(flag_id)
        flag = _with_text(old, changes)
        if flag.note != old.note:
            flag = flag.changed(earlier=(*old.earlier, old.note))
        return Flagged(how="edit", flag=flag)

    def retitled(self, candidate: Candidate, old: str, new: str) -> list[Flagged]:
        """The edits by which a candidate's flags follow its new title."""
        following = (flag for flag in self.about(candidate) if flag.title in (old, candidate.title))
        own = (flag for flag in following if flag.title != new and not flag.inherited)
        return [Flagged(how="edit", flag=flag.changed(title=new)) for flag in own]

    def closed(self, flag_id: str, resolution: str) -> Flagged:
        flag = self._find(flag_id)
        if flag.closed:
            raise Failure(tr("{flag} was closed on {date}", flag=flag.id, date=flag.closed))
        closed = flag.changed(closed=self._journal.date, resolution=resolution)
        return Flagged(how="close", flag=closed)

    def _find(self, flag_id: str) -> Flag:
        flags = self._journal.state.flags | {flag.id: flag for flag in self.current}
        if flag := flags.get("F" + flag_id.strip().upper().removeprefix("F")):
            return flag
        choices = ", ".join(flag.id for flag in self.open) or tr("none")
        raise Failure(
            tr(
                "no flag {flag_id!r} in {topic}; the open ones are: {choices}",
                flag_id=flag_id,
                topic=self._topic,
                choices=choices,
            )
        )


def _with_text(flag: Flag, changes: Mapping[str, Any]) -> Flag:
    """The flag with those changes, which must leave it a text."""
    flag = flag.changed(**changes)
    if not flag.text:
        raise Failure(tr("a flag needs a text: what is doubtful?"))
    return flag


def is_about(flag: Flag, work: Work) -> bool:
    names = _read_today(flag.aliases)
    if names & _ties(work):
        return True
    if flag.title not in work.titles:
        return False
    # The flag may be from before the work had its id or link, or from when that was cut short.
    is_tied_by_title = name_key(flag.title) in names and is_distinctive(flag.title)
    return is_tied_by_title or any_cut_short(names, work.identifiers)


@cache
def _read_today(aliases: frozenset[str]) -> frozenset[str]:
    return aliases.union(map(read_today, aliases))


def _ties(work: Work) -> frozenset[str]:
    """What ties a flag to a work: its ids if it has any, since two papers may share a title."""
    return frozenset(work.ids or work.urls or work.aliases)


def tie_to(candidate: Candidate, key: str, title: str | None = None) -> dict[str, Any]:
    """The fields that tie a flag to a candidate, or to the member of a bundle that `key` names."""
    named = ids.parse(key) if key != candidate.key else None
    member = [work for work in candidate.works if named in work.aliases]
    works = member or candidate.works
    # Kept beside their normal forms, so that the brief can give them as the sources do.
    spelled = {link for work in works if not work.ids for link in work.links if ids.pages([link])}
    title = member[0].title if member and candidate.works[1:] else title or candidate.title
    return {"title": title, "aliases": frozenset(spelled).union(*map(_ties, works))}
