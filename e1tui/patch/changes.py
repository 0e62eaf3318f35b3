"""Collects what additions do to one doc: new entries, links, promotions and revisions."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace

from e1tui.errors import Failure
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.matching import key_of
from e1tui.kb.living.model import CROSS_REFERENCE, Entry, Section
from e1tui.kb.living.presence import STRENGTH
from e1tui.kb.living.written import written
from e1tui.messages import tr
from e1tui.patch import bookkeeping, chains, edits, entries, facts, insertion, links, own_text
from e1tui.patch.chains import Chain
from e1tui.patch.edits import Change, Edit
from e1tui.patch.facts import EntryFacts
from e1tui.patch.link_style import style_of
from e1tui.patch.model import Addition, Outcome
from e1tui.patch.rewriting import Rewriting, rewrite
from e1tui.patch.section_ends import text_end
from e1tui.patch.wording import WORDING
from e1tui.text.inline import plain
from e1tui.triage import own_entries


class Changes:
    def __init__(self, doc: LivingDoc, template: str | None) -> None:
        doc.require_readable()
        if template:
            facts.check_template(template)
        self._doc, self._template, self._wording = doc, template, WORDING[doc.language]
        self._entries: dict[int, list[tuple[Addition, list[str]]]] = defaultdict(list)
        self._references: dict[int, dict[str, str]] = defaultdict(dict)
        self._links: dict[Chain, list[str]] = defaultdict(list)
        self._pointers: dict[Chain, list[str]] = defaultdict(list)  # links that only refer
        self._new_chains: dict[int, list[str]] = defaultdict(list)  # in sections without entries
        self._rewritten: dict[Entry, Rewriting] = {}
        self._added: list[str] = []  # the ids of the new entries, or else their links

    def add(self, addition: Addition) -> Outcome:
        doc, place, work = self._doc, self._place(addition.section), addition.work
        if old := own_entries.to_revise(doc, work, addition.revises, addition.entry):
            return self._rewrite(old, addition, own_text.with_marker(addition, self._wording))
        found = _existing(doc, addition, place)
        text = addition.entry and own_text.with_marker(addition, self._wording)
        is_promotion = found and (found.status, addition.status) == ("provisional", "anchored")
        if found and not is_promotion:
            return self._kept(found)
        # The curator's own words stand, also if they demote the entry or no longer name the work.
        if text and own_entries.is_written(doc, text):
            return self._kept(found) if found else Outcome("kept", doc.outline[place], entry=text)
        if found:
            return self._rewrite(found, addition)
        self._added += work.ids or ([work.link] if work.link and work.urls else [])
        chain = self._chain_for(place, addition)
        starts_chain = (
            not doc.outline[place].entries and work.identifiers and self._is_chained(place)
        )
        if chain or starts_chain:
            return self._add_link(place, chain, addition, text)
        return self._add_entry(place, addition, text)

    def _kept(self, entry: Entry) -> Outcome:
        section = self._doc.outline[entry.passage.section]
        return Outcome("kept", section, entry=written(self._doc, entry).text, found=entry)

    def _is_chained(self, place: int) -> bool:
        is_open = self._doc.outline[place].target and not self._template
        return is_open and chains.has_chain_form(self._doc, place)

    def _chain_for(self, place: int, addition: Addition) -> Chain | None:
        choices = chains.choices(self._doc, place)
        if chosen := chains.named(choices, addition.chain):
            return chosen
        if not choices or addition.chain == chains.NO_CHAIN or not self._is_chained(place):
            return None
        about = " ".join((*addition.work.other_titles, addition.gist, *addition.points))
        return chains.closest(choices, addition.work.title, about, addition.status != "anchored")

    def _add_link(self, place: int, chain: Chain | None, addition: Addition, text: str) -> Outcome:
        style, plain_link = style_of(self._doc, chain), chain and chain.slot and chain.slot[1]
        is_marked = plain_link and (plain_link.status != "anchored" or plain_link.adjacent)
        marker = own_text.marker_of(addition, self._wording)
        marker = marker or (self._wording.promoted if is_marked else "")
        text = own_text.as_link(text) or links.link(self._doc, style, addition, marker)
        noted = style.with_parts(text, links.notes(addition.warnings))
        (self._links[chain] if chain else self._new_chains[place]).append(noted)
        section, name = self._doc.outline[place], chain.name if chain else ""
        is_guess = not (addition.entry or (chain and len(chain.links) > 1))
        return Outcome("added", section, (noted,), text, is_guess, name)

    def _add_entry(self, place: int, addition: Addition, text: str) -> Outcome:
        doc = self._doc
        lines, is_guess = entries.draft(doc, place, addition, self._template)
        if text and own_text.is_row(lines[0]) and "|" not in text:
            # The text was typed for a section that is no table, so it goes into the title's cell.
            work = replace(addition.work, title=plain(own_text.as_link(text)))
            lines, _ = entries.draft(doc, place, replace(addition, work=work), self._template)
        elif text:
            lines, is_guess = tuple(own_text.like(text, lines[0]).split("\n")), False
        noted = entries.with_notes(doc, place, lines, addition)
        self._entries[place].append((addition, noted))
        return Outcome("added", doc.outline[place], tuple(noted), "\n".join(lines), is_guess)

    def _rewrite(self, entry: Entry, addition: Addition, own: str = "") -> Outcome:
        self._rewritten[entry] = rewrite(self._doc, entry, addition, own)
        return self._rewritten[entry].outcome

    def refer(self, addition: Addition, home: Outcome) -> None:
        """Point from each of the addition's further sections to its entry, which `home` tells."""
        doc = self._doc
        if addition.bundle:
            addition = replace(addition, work=addition.bundle)
        for section, adjacent in addition.also:
            place = self._place(section)
            section = doc.outline[place]
            if section.key == home.section.key or _in_section(section, addition):
                continue
            chain = self._chain_for(place, replace(addition, chain=""))
            style = style_of(doc, chain)
            is_found = home.found and home.found.title and not addition.bundle
            name = (
                home.found.title if home.found and is_found else links.short_name(style, addition)
            )
            title = EntryFacts.of(addition).written
            if _refers_to(doc, section, [name, *addition.work.titles], title):
                continue
            if not chain:
                text = entries.reference(doc, addition, home.section, adjacent)
                self._references[place].setdefault(title, text)
                continue
            text = links.reference(doc, style, name, home.section, adjacent)
            self._pointers[chain] += [text] * (text not in self._pointers[chain])

    def edits(self) -> list[Edit]:
        doc = self._doc
        made = [edit for one in self._rewritten.values() for edit in one.edits]
        for chain in dict.fromkeys([*self._links, *self._pointers]):
            made += (edits.within(doc, chain.passage, *change) for change in self._extended(chain))
        for place, texts in self._new_chains.items():
            end, line = text_end(doc, doc.outline[place]), style_of(doc, None).chained(texts)
            is_tight = "".join(doc.lines[end : end + 1]).strip()
            made.append(edits.insert(doc, end, ["", line, ""] if is_tight else ["", line]))
        references = {place: [*texts.values()] for place, texts in self._references.items()}
        made += insertion.insert(doc, self._entries, references)
        return made + bookkeeping.record(doc, self._added)

    def _extended(self, chain: Chain) -> list[Change]:
        """The changes to a chain's passage that put its new links in."""
        after, style = chain.slot[0] if chain.slot else chain.links[-1], style_of(self._doc, chain)
        end = chain.end_of(after)
        old, following = chain.source[after.start : end], chain.source[end:]
        left = self._rewritten[after].text if after in self._rewritten else old
        new = chain.numbered([*self._links[chain], *self._pointers[chain]])
        text = style.chained([left, *new])[len(left) :]
        gap = style.gap(text, old, following)
        grown = (end, end + following.startswith(" "), text + gap)
        return [grown, *chain.counts(len(self._links[chain]))]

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
    if STRENGTH[presence.status] < STRENGTH["provisional"]:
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
