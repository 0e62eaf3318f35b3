"""An evening's flags: which there are, and the event that raises, edits or closes one."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from e1tui.errors import Failure
from e1tui.kb.candidates import Candidate, Work, digest
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import LedgerItem
from e1tui.kb.notes.model import Doubt, Note
from e1tui.messages import tr
from e1tui.store.events import Flag, Flagged
from e1tui.store.state import Journal
from e1tui.text import ids
from e1tui.text.names import is_distinctive, short_name
from e1tui.text.strings import name_key
from e1tui.text.words import word_list
from e1tui.triage.hints.hint import HintDraft, HintPassage
from e1tui.triage.previous_brief import PreviousBrief, closed_elsewhere, inherited
from e1tui.triage.ranking.row import Row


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
    pages = set(map(ids.same_page, flag.aliases))
    if not pages.isdisjoint(map(ids.same_page, _ties(work))):
        return True
    # The flag may be from before the work had its id or link.
    is_tied_by_title = name_key(flag.title) in flag.aliases and is_distinctive(flag.title)
    return is_tied_by_title and flag.title in work.titles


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


_TELLING = 12  # a shorter text may stand in another's item by chance


def numbers_of(
    flags: Collection[Flag], wordings: Mapping[str, set[str]], ledger: Sequence[LedgerItem]
) -> dict[str, str]:
    """The label of each flag that the ledger has. `wordings` are the texts that each has had."""
    texts = {item.label: item.text for item in ledger if item.text}
    found: dict[str, str] = {}
    for flag in flags:
        notes = {flag.note, *wordings.get(flag.id, ())}
        own = [
            label
            for label, text in texts.items()
            if flag.ledger and _states(label, text, flag, notes)
        ]
        if own:
            found[flag.id] = flag.filed if flag.filed in own else own[0]
    # An item under a flag's number is still that flag, however the maintainer has reworded it.
    for flag in flags:
        if flag.id not in found and flag.filed in texts.keys() - found.values():
            found[flag.id] = flag.filed
    return found


def _states(label: str, text: str, flag: Flag, notes: set[str]) -> bool:
    """Whether an item has one of the flag's texts, and is about the same work."""
    whole, after_name = name_key(text), name_key(text.partition(" — ")[2])
    keys = filter(None, map(name_key, notes))
    if not any(
        key in (whole, after_name) or (len(key) >= _TELLING and key in whole) for key in keys
    ):
        return False
    names = map(name_key, (short_name(flag.title), *flag.links))
    return label == flag.filed or any(name in whole for name in names)


_NAME = re.compile(r"(?<![\w-])[A-Za-z]*[a-z]?[A-Z][A-Za-z0-9]*+(?:-[A-Za-z0-9]++)*+", re.ASCII)


def with_flag_hints(rows: Sequence[Row], flags: Sequence[Flag], doc: LivingDoc) -> Sequence[Row]:
    """Each row that has news on one of these open flags gets a hint, and leaves its fold."""
    rows = list(rows)
    for flag in flags:
        names = _subjects(flag, doc)
        for at, row in enumerate(rows):
            candidate = row.candidate
            # An unfolded row shows its own flags anyway. It gets a hint only if another work's
            # flag names it.
            is_named = names and not names.isdisjoint(_NAME.findall(candidate.title))
            is_folded = row.fold in ("anchored", "off-topic")
            if not (is_named or is_folded) or row.fold in ("dropped", "seen"):
                continue
            is_own = any(is_about(flag, work) for work in candidate.works)
            if not (is_folded if is_own else is_named) or (
                row.memory and row.memory.kind == "seen"
            ):
                continue
            notes = (one for one in candidate.sources if one.is_evidence)
            if note := next(
                (one for one in notes if (one.date or flag.raised) >= flag.raised), None
            ):
                said = HintPassage(note.path, note.item.line, note.item.title)
                values = {"flag": flag.id, "text": flag.heading}
                draft = HintDraft("open-flag", (flag.id, note.fingerprint), (said,), values)
                hint = draft.hint(flag.id, flag.priority, doc.language)
                rows[at] = replace(row, fold=None, hints=(hint, *row.hints))
    return rows


def _subjects(flag: Flag, doc: LivingDoc) -> set[str]:
    """The coined name that a flag without ids is about: the first in its title or its text."""
    if flag.links:
        return set()
    coined = (
        name for name in _NAME.findall(flag.title or flag.text) if name[1:] != name[1:].lower()
    )
    generic = {word.lower() for word in doc.words["generic_names"]}
    return set([name for name in coined if len(name) > 2 and name.lower() not in generic][:1])


def key_of_doubt(doubt: Doubt, candidate: Candidate) -> str:
    """What a flag or a dismissal stores to settle it. Many works share a doubt such as "no code",
    so the key names the work whose source raises it."""
    raising = (
        s.item for s in candidate.sources if any(d.text == doubt.text for d in s.item.doubts)
    )
    about = next((item.ids[:1] or name_key(item.title) for item in raising), "")
    return f"doubt:{digest(name_key(doubt.text), about)}"


class LooseDoubts:
    """Those that are about no item of their own note. They may name another note's."""

    def __init__(self, notes: Sequence[Note]) -> None:
        self._doubts = [one._replace(path=note.path) for note in notes for one in note.doubts]
        self._text = "\n".join(doubt.text for doubt in self._doubts).lower()

    def about(self, candidate: Candidate) -> list[Doubt]:
        if not self._doubts:
            return []
        names = (name for work in candidate.works for name in (*work.ids, work.name))
        if found := tuple(name for name in names if len(name) > 3 and name.lower() in self._text):
            return [doubt for doubt in self._doubts if word_list(found).search(doubt.text)]
        return []


def doubts_about(candidate: Candidate, loose: LooseDoubts) -> list[Doubt]:
    """Each once, the most urgent first, and otherwise in the order of its sources."""
    own = (one._replace(path=s.path) for s in candidate.sources for one in s.item.doubts)
    distinct: dict[str, Doubt] = {}
    for doubt in (*own, *loose.about(candidate)):
        distinct.setdefault(name_key(doubt.text), doubt)
    return sorted(distinct.values(), key=lambda doubt: doubt.priority or "P1")
