"""What is doubtful tonight: the flags, their items in the doc's ledger, and the sources' doubts."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from e1tui.errors import Failure
from e1tui.kb.candidates import Candidate, Source, Work, digest
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import LedgerItem
from e1tui.kb.notes.model import Doubt, Note
from e1tui.messages import in_language, later, tr
from e1tui.store.draft import Draft
from e1tui.store.events import Flag, Flagged
from e1tui.store.state import Journal
from e1tui.text import ids
from e1tui.text.names import is_coined, is_distinctive, short_name
from e1tui.text.strings import name_key
from e1tui.text.terms import latin_words
from e1tui.text.words import word_list
from e1tui.triage.hints.hint import Hint, HintDraft, HintPassage
from e1tui.triage.increments.ledger import OpenItem
from e1tui.triage.previous_brief import PreviousBrief, closed_elsewhere, inherited
from e1tui.triage.ranking.row import Row

_TELLING = 12  # a shorter text may stand in another flag's ledger item by chance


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
            numbers = numbers_of(flags, state.wordings, self._ledger)
            filed = [flag.model_copy(update={"filed": numbers.get(flag.id)}) for flag in flags]
            self._current = flags, filed
        return list(self._current[1])

    @property
    def open(self) -> list[Flag]:
        return [flag for flag in self.current if flag.closed is None]

    def about(self, candidate: Candidate) -> tuple[Flag, ...]:
        """The open flags on a candidate."""
        return tuple(flag for flag in self.open if _concerns(flag, candidate))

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

    def retitled(self, candidate: Candidate, old: str | None, new: str | None) -> list[Flagged]:
        """The edits by which a candidate's flags follow the curator's new title, or its own."""
        new = new or candidate.title
        return [
            Flagged(how="edit", flag=flag.changed(title=new))
            for flag in self.about(candidate)
            if flag.title in {old, candidate.title} - {new} and not flag.inherited
        ]

    def closed(self, flag_id: str, resolution: str, items: Sequence[OpenItem]) -> Flagged:
        """An item of the doc's ledger is closed as a flag that has its label for an id."""
        by_label = {name_key(flag.filed): flag for flag in self.open if flag.filed}
        for item in items:
            raised = self._journal.date
            by_label[name_key(item.label)] = Flag(
                id=item.label, text=item.text, filed=item.label, raised=raised
            )
        flag = by_label.get(name_key(flag_id)) or self._find(flag_id)
        if flag.closed:
            raise Failure(tr("{flag} was closed on {date}", flag=flag.id, date=flag.closed))
        passages = [item.passage for item in self._ledger if item.label == flag.filed and item.text]
        is_alone = sum(item.passage in passages for item in self._ledger) == 1
        if flag.id == flag.filed and not is_alone:
            raise Failure(
                tr("{flag} is not one item on a line of its own; close it in the doc", flag=flag.id)
            )
        closes = flag.filed if is_alone else None
        closed = flag.changed(closed=self._journal.date, resolution=resolution, closes=closes)
        return Flagged(how="close", flag=closed)

    def _find(self, flag_id: str) -> Flag:
        flags = self._journal.state.flags | {flag.id: flag for flag in self.current}
        if flag := flags.get("F" + flag_id.strip().upper().removeprefix("F")):
            return flag
        message = later("no flag {flag_id!r} in {topic}; the open ones are: {choices}")
        choices = ", ".join(flag.id for flag in self.open) or tr("none")
        raise Failure(tr(message, flag_id=flag_id, topic=self._topic, choices=choices))


def _with_text(flag: Flag, changes: Mapping[str, Any]) -> Flag:
    """The flag with those changes, which must leave it a text."""
    flag = flag.changed(**changes)
    if not flag.text:
        raise Failure(tr("a flag needs a text: what is doubtful?"))
    return flag


def _concerns(flag: Flag, candidate: Candidate) -> bool:
    return any(is_about(flag, work) for work in candidate.works)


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
    members = [work for work in candidate.works if named in work.aliases]
    aliases: frozenset[str] = frozenset()
    for work in members or candidate.works:
        aliases |= _ties(work)
        if not work.ids:
            # Kept beside their normal forms, so that the brief can give them as the sources do.
            aliases |= {link for link in work.links if ids.pages([link])}
    if members and len(candidate.works) > 1:
        title = members[0].title
    return {"title": title or candidate.title, "aliases": aliases}


def numbers_of(
    flags: Collection[Flag], wordings: Mapping[str, set[str]], ledger: Sequence[LedgerItem]
) -> dict[str, str]:
    """The label of each flag that the ledger has. `wordings` are the texts that each has had.

    The doc says which item is a flag's, and not the patch that once filed it.
    """
    texts = {item.label: item.text for item in ledger if item.text}
    numbers: dict[str, str] = {}
    for flag in flags:
        if flag.ledger:
            notes = {flag.note, *wordings.get(flag.id, ())}
            labels = [label for label, text in texts.items() if _states(label, text, flag, notes)]
            if labels:
                numbers[flag.id] = flag.filed if flag.filed in labels else labels[0]
    # An item under a flag's number is still that flag, however the maintainer has reworded it.
    for flag in flags:
        if flag.filed in texts and flag.filed not in numbers.values():
            numbers.setdefault(flag.id, flag.filed)
    return numbers


def _states(label: str, text: str, flag: Flag, notes: set[str]) -> bool:
    """Whether a ledger item has one of the flag's texts, and is about the same work."""
    whole, after_name = name_key(text), name_key(text.partition(" — ")[2])
    for note in set(map(name_key, notes)) - {""}:
        if note in (whole, after_name) or (len(note) >= _TELLING and note in whole):
            names = (short_name(flag.title), *flag.links)
            return label == flag.filed or any(name_key(name) in whole for name in names)
    return False


def with_flag_hints(rows: Sequence[Row], flags: Sequence[Flag], doc: LivingDoc) -> Sequence[Row]:
    """Each row that has news on one of these open flags gets a hint, and leaves its fold."""
    rows = list(rows)
    for flag in flags:
        name = _subject(flag, doc)
        for place, row in enumerate(rows):
            if note := _news_on(flag, name, row):
                passage = HintPassage(note.path, note.item.line, note.item.title)
                values = {"flag": flag.id, "text": flag.heading}
                draft = HintDraft("open-flag", (flag.id, note.fingerprint), (passage,), values)
                hint = draft.hint(flag.id, flag.priority, doc.language)
                rows[place] = replace(row, fold=None, hints=(hint, *row.hints))
    return rows


def _subject(flag: Flag, doc: LivingDoc) -> str:
    """The coined name that a flag without ids is about: the first in its title or its text."""
    generic = set(map(str.lower, doc.words["generic_names"]))
    if flag.links:
        return ""
    for word in latin_words(flag.title or flag.text):
        if is_coined(word) and len(word) > 2 and word.lower() not in generic:
            return word
    return ""


def _news_on(flag: Flag, name: str, row: Row) -> Source | None:
    """The row's first note since the flag was raised, if the flag would not be seen beside it."""
    title = row.candidate.title
    is_named = name and name in title and name in latin_words(title)
    is_folded = row.fold in ("anchored", "off-topic")
    is_old = row.fold in ("dropped", "seen") or (row.memory and row.memory.kind == "seen")
    if is_old or not (is_named or is_folded):
        return None
    # An unfolded row shows its own flags anyway, so only another work's flag gives it a hint.
    is_due = is_folded if _concerns(flag, row.candidate) else is_named
    if is_due:
        for source in row.candidate.sources:
            if source.is_evidence and (source.date or flag.raised) >= flag.raised:
                return source
    return None


def key_of_doubt(doubt: Doubt, candidate: Candidate) -> str:
    """What a flag or a dismissal stores to settle a doubt.

    Many works share a doubt such as "no code", so the key names the work whose source raises it.
    """
    for source in candidate.sources:
        is_within = doubt.path == source.path and source.item.line <= doubt.line <= source.item.end
        if is_within or any(raised.text == doubt.text for raised in source.item.doubts):
            work = source.item.ids[:1] or name_key(source.item.title)
            return f"doubt:{digest(name_key(doubt.text), work)}"
    return f"doubt:{digest(name_key(doubt.text), '')}"


def conflicts_in(drafts: Sequence[Draft], doc: LivingDoc) -> Iterator[Hint]:
    """A hint for each place where a model found that a source and the doc disagree."""
    for draft in drafts:
        for conflict in draft.conflicts:
            quotes, text = (conflict.in_source, conflict.in_doc), conflict.text
            passages = tuple(HintPassage(quote.path, quote.line, quote.text) for quote in quotes)
            key = f"conflict:{digest(*(name_key(quote.text) for quote in quotes))}"
            action = in_language(
                doc.language, tr("Verify, then amend the entry or record a dispute")
            )
            yield Hint("conflict", key, text, text, passages, action, "P1", draft.model)


class DoubtFinder:
    """Finds a candidate's doubts in its own items, and among those that belong to no item."""

    def __init__(self, notes: Sequence[Note], topic: str) -> None:
        notes = [note for note in notes if note.brief_of != topic]  # those hold our own flags
        self._loose = [doubt._replace(path=note.path) for note in notes for doubt in note.doubts]
        self._loose_text = "\n".join(doubt.text for doubt in self._loose).lower()

    def about(self, candidate: Candidate, drafts: Sequence[Draft]) -> list[Doubt]:
        """Each doubt once, the most urgent first, and otherwise in the order of the sources."""
        doubts: dict[str, Doubt] = {}
        for source in candidate.sources:
            for doubt in source.item.doubts:
                doubts.setdefault(name_key(doubt.text), doubt._replace(path=source.path))
        names = (*candidate.ids, *(work.name for work in candidate.works))
        # This plain test spares most rows the compiling of a pattern.
        names = tuple(name for name in names if len(name) > 3 and name.lower() in self._loose_text)
        for doubt in self._loose if names else ():
            if word_list(names).search(doubt.text):
                doubts.setdefault(name_key(doubt.text), doubt)
        for draft in drafts:
            _add_drafted(doubts, draft)
        return sorted(doubts.values(), key=lambda doubt: doubt.priority or "P1")


def _add_drafted(doubts: dict[str, Doubt], draft: Draft) -> None:
    """Add the doubts that a model found besides. It cannot take a labelled one away."""
    for drafted in draft.doubts:
        quote, text = drafted.quote, name_key(drafted.quote.text)
        key = next((known for known in doubts if text in known or known in text), text)
        doubt = doubts.get(key, Doubt(quote.text, quote.line, path=quote.path))
        if not (doubt.action or doubt.priority):
            doubts[key] = doubt._replace(
                action=drafted.action, priority=drafted.priority, drafted_by=draft.model
            )
