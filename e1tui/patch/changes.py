"""Collects what additions do to one doc: new entries, links, promotions and revisions."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from e1tui.errors import Failure
from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import CROSS_REFERENCE, Entry, Section, source_of
from e1tui.kb.living.presence import STRENGTH
from e1tui.messages import tr
from e1tui.patch import (
    bookkeeping,
    chains,
    edits,
    entries,
    facts,
    insertion,
    links,
    notes,
    own_text,
    phrases,
)
from e1tui.patch.chains import Chain, Slot
from e1tui.patch.edits import Edit
from e1tui.patch.facts import EntryFacts
from e1tui.patch.link_style import style_of
from e1tui.patch.model import NOTHING_SET, Addition, Outcome
from e1tui.patch.promotion import promote
from e1tui.patch.section_ends import text_end
from e1tui.patch.wording import WORDING
from e1tui.text.changes import changed
from e1tui.text.inline import plain
from e1tui.text.names import is_untitled, key_of
from e1tui.triage.increments import own_entries


class Changes:
    def __init__(self, doc: LivingDoc, template: str | None) -> None:
        doc.require_readable()
        if template:
            facts.check_template(template)
        self._doc, self._template, self._wording = doc, template, WORDING[doc.language]
        self._entries: dict[int, list[tuple[Addition, list[str]]]] = defaultdict(list)
        self._references: dict[int, dict[str, str]] = defaultdict(dict)
        self._links: dict[Slot, tuple[Chain, list[str]]] = {}
        self._paragraphs: dict[int, list[str]] = defaultdict(list)  # of links that join no chain
        self._rewritten: dict[Entry, list[Edit]] = {}
        self._added: list[str] = []  # the ids of the new entries, or else their links

    def add(self, addition: Addition) -> Outcome:
        doc, place, own = self._doc, self._place(addition.section), addition.own
        found = _existing(doc, addition, place)
        text = own.text and own_text.with_marker(addition, self._wording)
        if edit := own_entries.rewording(doc, addition.work, own.changed(text=text)):
            if edit.entry and edit.new is not None:
                return self._rewrite(edit.entry, addition, edit.new)
            return self._kept(edit.entry, place)
        is_promotion = found and (found.status, addition.status) == ("provisional", "anchored")
        # The curator's own words stand, also if they demote the entry or no longer name the work.
        if addition.is_settled or (found and not is_promotion) or own_entries.is_written(doc, text):
            return self._kept(found, place)
        if found:
            return self._rewrite(found, addition)
        self.count(addition.work)
        chain = self._chain_for(place, addition)
        if chain or (own.chain != chains.NO_CHAIN and self._is_chained(place)):
            return self._add_link(place, chain, addition, text)
        return self._add_entry(place, addition, text)

    def count(self, work: Work) -> None:
        """Have the doc's counters and its id list take a new work."""
        self._added += work.ids or ([work.link] if work.link and work.urls else [])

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
        style, section = style_of(doc, chain), doc.outline[place]
        is_marked = slot and (slot.status != "anchored" or slot.adjacent)
        marker = own_text.marker_of(addition, self._wording)
        marker = marker or (self._wording.promoted if is_marked else "")
        text, words = (
            (own_text.as_link(text), "") if text else links.link(doc, style, addition, marker)
        )
        noted = style.with_parts(text, notes.in_link(addition.warnings))
        if chain and slot:
            self._links.setdefault(slot, (chain, []))[1].append(noted)
            old = source_of(slot.passage, doc.lines)
            new = old[: slot.at] + self._in_slot(slot, chain, [noted]) + old[slot.at :]
        else:
            self._paragraphs[place].append(noted)
            old, new = "", self._paragraph(place, [noted])
        is_guess = not (addition.own.text or (chain and (chain.is_led or len(chain.links) > 1)))
        name = phrases.name_of(addition, doc.words)
        return Outcome(
            "added",
            section,
            old,
            new,
            text,
            is_guess,
            chain.name if chain else "",
            None,
            name,
            words,
        )

    def _in_slot(self, slot: Slot, chain: Chain, texts: Sequence[str]) -> str:
        style = style_of(self._doc, chain)
        if slot.frame:
            return slot.frame.around(style.chained(texts))
        return style.going_on(
            source_of(slot.passage, self._doc.lines)[: slot.at], chain.numbered(texts)
        )

    def _paragraph(self, place: int, texts: Sequence[str]) -> str:
        line = style_of(self._doc, None).chained(texts)
        is_first = not self._doc.outline[place].entries
        return line if is_first else self._wording.also + line + self._wording.stop

    def _add_entry(self, place: int, addition: Addition, text: str) -> Outcome:
        doc = self._doc
        lines, is_guess, words = entries.draft(doc, place, addition, self._template)
        if text and own_text.is_row(lines[0]) and "|" not in text:
            # The text was typed for a section that is no table, so it goes into the title's cell.
            work = replace(addition.work, title=plain(own_text.as_link(text)))
            lines = entries.draft(doc, place, replace(addition, work=work), self._template).lines
        elif text:
            lines, is_guess = tuple(own_text.like(text, lines[0]).split("\n")), False
        head = entries.lesson_for(doc, place, addition).head if addition.warnings else ()
        noted = entries.with_notes(doc, lines, addition.warnings, "".join(head[:1]))
        self._entries[place].append((addition, noted))
        name, new, entry = phrases.name_of(addition, doc.words), "\n".join(noted), "\n".join(lines)
        return Outcome(
            "added", doc.outline[place], "", new, entry, is_guess, name=name, words=words
        )

    def _rewrite(self, entry: Entry, addition: Addition, own: str = "") -> Outcome:
        """Revise an entry to the curator's `own` text, or else promote it."""
        doc, (start, stop, old, is_whole) = self._doc, self._doc.written(entry)
        chain = chains.holding(doc, entry)
        line = old if is_whole else source_of(entry.passage, doc.lines)
        if own:
            changes = [
                (start, stop, own_text.like(own, old) if is_whole else own_text.as_link(own))
            ]
        else:
            changes = promote(doc, entry, style_of(doc, chain) if chain else None)
        new = changed(line, changes)
        self._rewritten[entry] = edits.rewritten(doc, entry.passage, 0, line, new)
        is_raised = (entry.status, addition.status) == ("provisional", "anchored")
        text, section = new[start : stop + len(new) - len(line)], doc.outline[entry.passage.section]
        name = chain.name if chain else ""
        return Outcome(
            "promoted" if is_raised and not own else "revised",
            section,
            line,
            new,
            text,
            False,
            name,
            entry,
        )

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
            name = name or phrases.name_of(addition, doc.words)
            title = EntryFacts.of(addition).written
            if is_untitled(name) or _refers_to(doc, section, [name, *addition.work.titles], title):
                continue
            chain = self._chain_for(place, replace(addition, own=NOTHING_SET))
            if not (chain and chain.slot):
                text = entries.reference(doc, addition, home.section, adjacent)
                self._references[place].setdefault(title, text)
                continue
            text = links.reference(doc, style_of(doc, chain), name, home.section, adjacent)
            _, texts = self._links.setdefault(chain.slot, (chain, []))
            texts += [text] * (text not in texts)

    def edits(self) -> list[Edit]:
        doc = self._doc
        made = [edit for edits_of_one in self._rewritten.values() for edit in edits_of_one]
        for slot, (chain, texts) in self._links.items():
            made.append(
                edits.within(doc, slot.passage, slot.at, slot.at, self._in_slot(slot, chain, texts))
            )
        for place, texts in self._paragraphs.items():
            end, line = text_end(doc, doc.outline[place]), self._paragraph(place, texts)
            is_tight = "".join(doc.lines[end : end + 1]).strip()
            made.append(edits.insert(doc, end, ["", line, ""] if is_tight else ["", line]))
        references = {place: [*texts.values()] for place, texts in self._references.items()}
        made += insertion.insert(doc, self._entries, references)
        return made + bookkeeping.record(doc, self._added)

    def _place(self, section: Section) -> int:
        found = self._doc.find(section.key)
        if not found:
            raise Failure(
                tr(
                    "{path} has no section {heading!r} now; choose another",
                    path=self._doc.path,
                    heading=section.heading,
                )
            )
        return next(place for place, one in enumerate(self._doc.outline) if one is found)


def _refers_to(doc: LivingDoc, section: Section, names: list[str], written_title: str) -> bool:
    """Whether the section has a cross-reference to the work already, as a line or as a link."""
    text = "\n".join(doc.lines[section.line - 1 : section.end])
    if re.search(rf"{CROSS_REFERENCE} {re.escape(written_title)}(?: ?[(（]|[,，])", text):
        return True
    keys = [key_of(name) for name in names]
    passages = {entry.passage for entry in section.entries} if "§" in text else ()
    for clause in (clause for passage in passages for clause in doc.clauses_of(passage)):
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
    found = [doc.body.clauses[hit.clause] for hit in presence.hits if hit.status == presence.status]
    return min(found, key=lambda entry: entry.passage.section != place)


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
