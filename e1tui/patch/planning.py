"""What each addition does to a doc, and the doc after all of them."""

from __future__ import annotations

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from e1tui.errors import Failure
from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import CROSS_REFERENCE, Entry, Section, source_of
from e1tui.kb.living.presence import STRENGTH
from e1tui.messages import later, tr
from e1tui.patch import amendments, bookkeeping, chains, edits, entries, facts, links, version
from e1tui.patch.chains import Chain, Slot
from e1tui.patch.edits import Edit
from e1tui.patch.facts import EntryFacts
from e1tui.patch.form import neighbours, order
from e1tui.patch.links import style_of
from e1tui.patch.model import (
    NOTHING_SET,
    WORDING,
    Addition,
    Done,
    FlagNote,
    LedgerEntry,
    Outcome,
    Plan,
)
from e1tui.text import ids
from e1tui.text.changes import changed
from e1tui.text.inline import plain
from e1tui.text.names import is_untitled, key_of, short_name
from e1tui.triage.increments.own_entries import Rewording, is_written, rewording
from e1tui.triage.ranking.row import reaches


def preview(doc: LivingDoc, addition: Addition, template: str | None = None) -> Outcome:
    """What this addition alone would do."""
    if addition.own.is_line:
        return plan(doc, [addition], template=template).outcomes[0]
    return _Changes(doc, template).add(addition)


def plan(
    doc: LivingDoc,
    additions: Sequence[Addition],
    *,
    ledger: Sequence[LedgerEntry] = (),
    notes: Sequence[FlagNote] = (),
    bump: dt.datetime | None = None,
    template: str | None = None,
) -> Plan:
    """The doc with the additions, ledger entries and notes in it. A second time adds nothing."""
    before, leaders, additions, notes = doc, _leaders(additions), list(additions), list(notes)
    # The curator's whole lines go in first, and all else is planned on the doc that has them.
    lines: dict[int, Rewording] = {}
    warnings: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for place, addition in enumerate(additions):
        warnings[leaders[place]] += addition.warnings
        if addition.own.is_line:
            if (edit := rewording(doc, addition.work, addition.own)) and edit.new is not None:
                doc = edits.edited(doc, edits.rewritten(doc, edit.passage, 0, edit.old, edit.new))
                lines[place] = edit
            additions[place] = _after_its_line(doc, addition)
    changes, outcomes, done = _Changes(doc, template), dict[int, Outcome](), list[Done]()
    for place in sorted(warnings):
        addition = replace(additions[place], warnings=warnings[place])
        outcome = changes.add(addition)
        if line := lines.get(place):
            if is_new := not reaches(before.presence_of(addition.work).status, True):
                changes.count(addition.work)
                notes += (FlagNote(addition.work, text) for text in additions[place].warnings)
            is_here = outcome.found and outcome.found.passage.line == line.passage.line
            new = outcome.new if is_here else line.new or ""
            outcome = replace(
                outcome, action="added" if is_new else "revised", old=line.old, new=new
            )
        outcomes[place] = outcome
        done.append((outcome.action, _logged_name(outcome, addition, doc)))
    in_order = []
    for place, leader in enumerate(leaders):
        changes.refer(additions[place], outcomes[leader])
        in_order.append(outcomes.get(place) or Outcome("kept", outcomes[leader].section))
    numbers, filed = bookkeeping.file(doc, ledger)
    known = {item.label for item in doc.ledger}
    done += (("filed", number) for number in numbers if number not in known)
    made, label = changes.edits() + filed, None
    if notes or bump:
        doc, made = amendments.brought_up_to_date(edits.edited(doc, made), notes), []
    data = edits.apply(doc, made)
    if bump and data != before.data:
        label, data = version.bump(before, doc, bump, done)
    noted = tuple(note for note in notes if note.closes or amendments.entries_for(doc, note))
    return Plan(data, tuple(in_order), numbers, label, tuple(done), noted)


def _after_its_line(doc: LivingDoc, addition: Addition) -> Addition:
    """What an addition asks once the curator's line is in: only the marker of a later verdict."""
    hits, typed_with = doc.presence_of(addition.work).hits, addition.own.marker
    marker = WORDING[doc.language].marker(addition)
    if typed_with in (None, marker) or not hits or addition.is_settled:
        return replace(addition, own=NOTHING_SET, is_settled=True)
    text = doc.written(doc.body.clauses[hits[0].clause]).text
    if marker and marker in text:
        typed_with = marker
    return replace(addition, own=NOTHING_SET.changed(text=text, revises=text, marker=typed_with))


def _logged_name(outcome: Outcome, addition: Addition, doc: LivingDoc) -> str:
    """What the change log calls an entry."""
    wording = WORDING[doc.language]
    name = short_name(outcome.found.title or addition.work.title) if outcome.found else ""
    marker = wording.marker(addition) if outcome.action == "added" else ""
    return (name or facts.name_of(addition, doc.words)) + wording.bracketed(marker)


def _leaders(additions: Sequence[Addition]) -> list[int]:
    """For each addition, the one that writes its work's entry: the first of the strongest."""

    def weakness(place: int) -> tuple[int, bool]:
        return -STRENGTH[additions[place].status], not additions[place].own.text

    leaders, by_name = list(range(len(additions))), dict[str, int]()
    for place in sorted(leaders, key=weakness):
        work = additions[place].work
        names = [*map(ids.same_page, work.identifiers)] or [key_of(work.title)]
        for name in filter(by_name.__contains__, names):
            other = additions[by_name[name]].work
            if not (work.ids and other.ids and set(work.ids).isdisjoint(other.ids)):
                leaders[place] = by_name[name]
                break
        for name in (*names, key_of(work.title)):
            by_name.setdefault(name, leaders[place])
    return leaders


class _Changes:
    """Collects what additions do to one doc: new entries, links, promotions and revisions."""

    def __init__(self, doc: LivingDoc, template: str | None) -> None:
        doc.require_readable()
        if template:
            facts.check_template(template)
        self._doc, self._template, self._wording = doc, template, WORDING[doc.language]
        self._entries: dict[int, list[tuple[order.Position, list[str]]]] = defaultdict(list)
        self._references: dict[int, dict[str, str]] = defaultdict(dict)
        # New links, by the slot of their chain, or by the section in which they open a paragraph.
        self._links: dict[Slot | int, tuple[int, Chain | None, list[str]]] = {}
        self._rewritten: dict[Entry, list[Edit]] = {}
        self._added: list[str] = []  # the ids of the new entries, or else their links
        self._counts = Counter[int]()  # of new entries, by their sections' places

    def add(self, addition: Addition) -> Outcome:
        doc, place = self._doc, self._place(addition.section)
        existing = _existing(doc, addition, place)
        text = addition.own.text and entries.with_marker(addition, self._wording)
        if edit := rewording(doc, addition.work, addition.own.changed(text=text)):
            if edit.entry and edit.new:
                return self._rewrite(edit.entry, edit.new)
            return self._kept(edit.entry, place)
        is_in = existing and (existing.status != "provisional" or addition.status != "anchored")
        # The curator's own words stand, also if they demote the entry or no longer name the work.
        if addition.is_settled or is_in or is_written(doc, text):
            return self._kept(existing, place)
        if existing:
            return self._rewrite(existing)
        self.count(addition.work)
        self._counts[place] += 1
        chain = self._chain_for(place, addition)
        if chain or (addition.own.chain != chains.NO_CHAIN and self._is_chained(place)):
            return self._add_link(place, chain, addition, text)
        return self._add_entry(place, addition, text)

    def count(self, work: Work) -> None:
        """Have the doc's counters and its id list take a new work."""
        if work.ids:
            self._added += work.ids
        elif work.link and (work.urls or work.link.encode() not in self._doc.data):
            self._added.append(work.link)

    def _kept(self, entry: Entry | None, place: int) -> Outcome:
        doc = self._doc
        if entry is None:
            return Outcome("kept", doc.outline[place])
        line, section = source_of(entry.passage, doc.lines), doc.outline[entry.passage.section]
        return Outcome("kept", section, line, line, doc.written(entry).text, found=entry)

    def _is_chained(self, place: int) -> bool:
        is_open = self._doc.outline[place].target and not self._template
        return is_open and chains.has_chain_form(self._doc, place)

    def _chain_for(self, place: int, addition: Addition) -> Chain | None:
        choices, name = chains.choices(self._doc, place), addition.own.chain
        if chosen := chains.named(choices, name):
            return chosen
        if name == chains.NO_CHAIN or not self._is_chained(place):
            return None
        about = " ".join((*addition.work.other_titles, addition.gist, *addition.points))
        return chains.closest(choices, addition.work.title, about)

    def _add_link(self, place: int, chain: Chain | None, addition: Addition, text: str) -> Outcome:
        doc, slot = self._doc, chain.slot if chain else None
        style, words = style_of(doc, chain), ""
        if text:
            text = entries.as_link(text)
        else:
            overruling = self._wording.promoted if slot and slot.is_marked else ""
            marker = self._wording.marker(addition) or overruling
            text, words = links.link(doc, style, addition, marker, self._lead(place, slot))
        noted = style.wording.with_parts(text, *links.link_notes(addition.warnings))
        self._links.setdefault(slot or place, (place, chain, []))[2].append(noted)
        new, is_guess = self._joined(place, chain, [noted]), not addition.own.text
        if not (chain and slot):
            return Outcome("added", doc.outline[place], "", new, text, is_guess, words=words)
        old = source_of(slot.passage, doc.lines)
        new = old[: slot.position] + new + old[slot.position :]
        is_guess &= not chain.is_led and len(chain.links) < 2
        outcome = Outcome("added", doc.outline[place], old, new, text, is_guess, chain.name)
        return replace(outcome, words=words)

    def _lead(self, place: int, slot: Slot | None) -> str | None:
        """What opens the sentence of new links; None if they go on from a chain."""
        if slot:
            return slot.opening or None
        return self._wording.also if self._doc.outline[place].entries else ""

    def _joined(self, place: int, chain: Chain | None, texts: Sequence[str]) -> str:
        style, slot = style_of(self._doc, chain), chain.slot if chain else None
        lead = self._lead(place, slot)
        if chain and slot and not lead:
            return style.chained(chain.numbered(texts), chain.source[: slot.position])
        return lead + style.chained(texts) + self._wording.stop if lead else style.chained(texts)

    def _add_entry(self, place: int, addition: Addition, text: str) -> Outcome:
        doc, position = self._doc, order.spot(self._doc, place, EntryFacts.of(addition))
        lesson = neighbours.lesson(doc, place, position[0])
        lines, is_guess, words = entries.draft(doc, lesson, addition, self._template)
        if text and entries.is_row(lines[0]) and "|" not in text:
            # The text was typed for a section that is no table, so it goes into the title's cell.
            work = replace(addition.work, title=plain(entries.as_link(text)))
            lines = entries.draft(doc, lesson, replace(addition, work=work), self._template).lines
        elif text:
            lines, is_guess = tuple(entries.like(text, lines[0]).split("\n")), False
        noted = entries.with_notes(doc, lines, addition.warnings, lesson.table)
        self._entries[place].append((position, noted))
        new, entry = "\n".join(noted), "\n".join(lines)
        return Outcome("added", doc.outline[place], "", new, entry, is_guess, words=words)

    def _rewrite(self, entry: Entry, revision: str = "") -> Outcome:
        """Revise an entry to the curator's text, or else promote it."""
        doc, (start, stop, old, is_whole) = self._doc, self._doc.written(entry)
        line = old if is_whole else source_of(entry.passage, doc.lines)
        if revision:
            text = entries.like(revision, old) if is_whole else entries.as_link(revision)
            new = line[:start] + text + line[stop:]
        else:
            new = changed(line, amendments.promote(doc, entry))
            text = new[start : stop + len(new) - len(line)]
        self._rewritten[entry] = edits.rewritten(doc, entry.passage, 0, line, new)
        section, chain = doc.outline[entry.passage.section], chains.holding(doc, entry)
        outcome = Outcome("revised" if revision else "promoted", section, line, new, text)
        return replace(outcome, chain=chain.name if chain else "", found=entry)

    def refer(self, addition: Addition, home: Outcome) -> None:
        """Point from each of the addition's further sections to its entry, which `home` tells."""
        doc = self._doc
        if addition.bundle:
            addition = replace(addition, work=addition.bundle)
        for section, adjacent in () if addition.is_settled else addition.also:
            place = self._place(section)
            section = doc.outline[place]
            if section.key == home.section.key or _in_section(section, addition):
                continue
            name = home.found.title if home.found and not addition.bundle else ""
            name = name or facts.name_of(addition, doc.words)
            title = EntryFacts.of(addition).written
            if is_untitled(name) or _refers_to(doc, section, [name, *addition.work.titles], title):
                continue
            chain = self._chain_for(place, replace(addition, own=NOTHING_SET))
            if not (chain and chain.slot):
                text = entries.reference(doc, addition, home.section, adjacent)
                self._references[place].setdefault(title, text)
                continue
            text = links.reference(doc, style_of(doc, chain), name, home.section, adjacent)
            *_, texts = self._links.setdefault(chain.slot, (place, chain, []))
            if text not in texts:
                texts.append(text)

    def edits(self) -> list[Edit]:
        doc, made = self._doc, list[Edit]()
        for rewriting in self._rewritten.values():
            made += rewriting
        for slot, (place, chain, texts) in self._links.items():
            text = self._joined(place, chain, texts)
            if isinstance(slot, Slot):
                made.append(edits.within(doc, slot.passage, slot.position, slot.position, text))
            else:
                end = edits.text_end(doc, doc.outline[place])
                made.append(edits.insert_apart(doc, end, [text]))
        made += bookkeeping.recounted(doc, self._counts)
        for place in self._entries | self._references:
            made += order.insert(doc, place, self._entries[place], self._references[place].values())
        return made + bookkeeping.record(doc, self._added)

    def _place(self, section: Section) -> int:
        if present := self._doc.find(section.key):
            return self._doc.place_of(present)
        message = later("{path} has no section {heading!r} now; choose another")
        raise Failure(tr(message, path=self._doc.path, heading=section.heading))


def _refers_to(doc: LivingDoc, section: Section, names: list[str], written_title: str) -> bool:
    """Whether the section has a cross-reference to the work already, as a line or as a link."""
    text = "\n".join(doc.lines[section.line - 1 : section.end])
    for rest in text.split(f"{CROSS_REFERENCE} {written_title}")[1:]:
        if rest.startswith((" (", "(", "（", ",", "，")):
            return True
    keys = set(map(key_of, names))
    for passage in doc.passages_in(section) if "§" in text else ():
        for clause in doc.clauses_of(passage):
            name = re.sub(r"[(（\[【][^(（\[【]*§.*", "", clause.text).strip('↪ "')
            if clause.status == "mentioned" and "§" in clause.text and key_of(name) in keys:
                return True
    return False


def _existing(doc: LivingDoc, addition: Addition, place: int) -> Entry | None:
    """The entry that the doc has for this work; among equals, that of the chosen section."""
    work = addition.work
    titles = dict.fromkeys([*work.titles, EntryFacts.of(addition).title])
    presence = doc.presence(work.ids, list(titles), work.urls)
    is_namesake = addition.own.is_namesake and presence.is_by_short_name
    if is_namesake or STRENGTH[presence.status] < STRENGTH["provisional"]:
        return _in_section(doc.outline[place], addition)
    best = [doc.body.clauses[hit.clause] for hit in presence.hits if hit.status == presence.status]
    return min(best, key=lambda entry: entry.passage.section != place)


def _in_section(section: Section, addition: Addition) -> Entry | None:
    """The section's entry for this work, also where entries count only as mentions."""
    work = EntryFacts.of(addition)
    for entry in section.entries:
        if entry.status == "mentioned" and entry.passage.status != "mentioned":
            continue
        if work.ids or addition.work.urls:
            if set(work.ids) & set(entry.ids) or set(addition.work.urls[:1]) & set(entry.urls):
                return entry
        elif entry.title[:1] == work.title[:1] and key_of(entry.title) == key_of(work.title):
            return entry
    return None
