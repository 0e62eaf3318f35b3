"""Reads a passage into entries: one for each clause, with its title, its ids and its status."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from e1tui.kb.living.chains import PLAIN_WORDS, ChainReader
from e1tui.kb.living.markers import Markers, judge
from e1tui.kb.living.model import Entry, Passage, PassageKind
from e1tui.kb.living.parsing import parse_passage
from e1tui.kb.living.pieces import COLON, LETTER, ParsedPassage, PieceKind, starting_in
from e1tui.kb.living.sharing import share_markers
from e1tui.kb.living.splitting import (
    Break,
    Clause,
    Likeness,
    likeness,
    opens_with_work,
    split,
    whole,
)
from e1tui.kb.living.titles import TitleReader
from e1tui.text import lists
from e1tui.text.ids import kind as kind_of
from e1tui.text.inline import Reference, plain
from e1tui.text.spans import SpanKind
from e1tui.text.strings import safe
from e1tui.text.words import Words, word_list


class ClauseReader:
    """Reads the passages of one doc, by its vocabulary and its link definitions."""

    def __init__(self, words: Words, definitions: Mapping[str, str]) -> None:
        self.words, self.markers = words, Markers(words)
        self._definitions = definitions
        self._titles, self.chains = TitleReader(words, self.markers), ChainReader(words)
        self.leads = word_list(words["entry_leads"])
        self._link_labels = word_list(words["entry_links"], words["entry_fields"])

    def parse(self, source: str, kind: PassageKind) -> ParsedPassage:
        return parse_passage(source, kind, self.markers, self._definitions)

    def footnote_titles(self, parsed: ParsedPassage, clause: Entry) -> Iterator[str]:
        """The titles of the works in the footnotes that a clause cites."""
        for span in parsed.inline.of(SpanKind.FOOTNOTE):
            if clause.start <= span.start < clause.stop:
                note = self._definitions.get(f"^{span.target.casefold()}", "").strip()
                # In `Li, A. (2024). Title. Venue.` the title follows the year.
                note = re.sub(r"^[^()]{1,300}\([0-9]{4}\w?\)\. ", "", note)
                cited = self.entries(Passage(PassageKind.ITEM, 0, 0, 0), note)
                yield from (one.title for one in cited if one.title and (one.ids or one.urls))

    def entries(self, passage: Passage, source: str) -> list[Entry]:
        """What `source` would read as in the place of `passage`."""
        return list(self.read(passage, self.parse(source, passage.kind)))

    def read(self, passage: Passage, parsed: ParsedPassage) -> Iterator[Entry]:
        """Each clause, then what those only cite, and then each note."""
        line_ends = [found.start() for found in re.finditer("\n", parsed.source)]
        clauses = [whole(parsed)] if passage.is_paper else split(parsed, self.leads)
        if len(clauses) > 1:
            share_markers(parsed, clauses, self.markers)
        chains = [*self.chains.numbers(parsed, clauses), 0]
        citations: list[Entry] = []
        for place, (clause, following) in enumerate(zip_longest(clauses, clauses[1:])):
            start, stop = parsed.trimmed(clause.start, clause.stop)
            text = safe(parsed.plain(start, stop)).strip("| ")
            if not text and not clause.references:
                continue
            title = tag = ""
            chain, end = max(chains[place], 0), stop
            # A bullet's first words are its title, whatever follows them.
            is_plain = chains[place] == PLAIN_WORDS and (
                place or passage.kind is not PassageKind.ITEM
            )
            if chain:
                end = self.chains.link_stop(parsed, start, stop, chains[place + 1] != chain)
            refers = not clause.references and self.chains.only_refers(parsed.source[start:end])
            refers = refers and (chain > 0 or passage.kind is PassageKind.PARAGRAPH)
            if not (refers or is_plain) and _is_entry(parsed, clause, clauses[0], following):
                # A bullet's own title may hold a plus, and then goes on after it.
                is_link = passage.kind is PassageKind.PARAGRAPH or len(clauses) > 2
                title, tag = self._titles.read(
                    parsed, start, end if is_link else stop, passage.title_column
                )
            status, adjacent = passage.status, passage.adjacent
            if clause.shared or clause.markers:
                status, adjacent = judge(clause.markers, *judge(clause.shared, status, adjacent))
                status = "mentioned" if passage.status == "mentioned" else status
            if refers:
                status, adjacent = "mentioned", False
            at = clause.references[0].start if clause.references and not title else start
            line = passage.line + bisect_left(line_ends, at)
            entry = clause if title else _described_by(parsed, clause, clauses[0])
            cited = [one for one in clause.references if entry and self._cites(parsed, entry, one)]
            ids, urls = _ids_and_urls([one for one in clause.references if one not in cited])
            where = passage, start, stop
            yield Entry(
                line, safe(title), text, ids, status, adjacent, urls, *where, tag, chain, end
            )
            if cited_ids := tuple(one for one in _ids_and_urls(cited)[0] if one not in ids):
                citations.append(Entry(line, "", text, cited_ids, "mentioned", False, (), *where))
        yield from citations
        for start, stop, _ in parsed.notes:
            text = safe(_note_text(parsed, start, stop))
            ids, urls = _ids_and_urls(starting_in(parsed.inline.references, start, stop))
            if LETTER.search(text) or ids or urls:
                line = passage.line + bisect_left(line_ends, start)
                where = passage, start, stop
                yield Entry(line, "", text, ids, "mentioned", False, urls, *where, link_stop=stop)

    def _cites(self, parsed: ParsedPassage, entry: Clause, reference: Reference) -> bool:
        """Whether an id stands within the words of an entry's description, and is not its own."""
        is_footnote = reference.link and reference.link.kind is SpanKind.FOOTNOTE
        if not reference.is_id or is_footnote or reference.start <= entry.start:
            return False
        earlier = starting_in(parsed.references, entry.start, reference.start)
        kinds = {kind_of(one.identifier) for one in earlier}
        before = parsed.plain(earlier[-1].stop if earlier else entry.start, reference.start)
        if kind_of(reference.identifier) in kinds:
            before = before.rstrip("(（ ")
        if not LETTER.match(before[-1:]) or self._link_labels.ends(before):
            return False
        if earlier:
            is_repeated = any(one.identifier == reference.identifier for one in earlier)
            is_titled = parsed.at(reference.start).kind is PieceKind.TITLE
            return not is_repeated and (not is_titled or kind_of(reference.identifier) in kinds)
        goes_on = LETTER.match(parsed.plain(reference.stop, min(reference.stop + 4, entry.stop)))
        return bool(goes_on and not entry.markers and COLON.search(before))


def _is_entry(
    passage: ParsedPassage, clause: Clause, first: Clause, following: Clause | None
) -> bool:
    """Whether a clause lists a work, and is not just running text."""
    is_paragraph = passage.kind is PassageKind.PARAGRAPH
    if passage.kind is PassageKind.ASIDE:
        return False
    if clause is first and not is_paragraph:
        return True
    if passage.kind is PassageKind.ROW and clause.opened_by is Break.PAUSE:
        return opens_with_work(passage, clause)
    breaks = (clause.opened_by, following and following.opened_by)
    if Break.CHAIN in breaks or clause.is_led or clause.markers or clause.shared:
        return True
    if is_paragraph:
        is_listed = Break.ENUMERATION in breaks or bool(clause.references)
        return is_listed or opens_with_work(passage, clause)
    # A further id in a bullet that has its own is one that the description cites.
    is_described = passage.kind is PassageKind.ITEM and bool(first.references)
    return bool(clause.references) and (not is_described or clause.opened_by is Break.ENUMERATION)


def _described_by(passage: ParsedPassage, clause: Clause, first: Clause) -> Clause | None:
    """The entry of a bullet or a row that a later clause describes, unless that lists a work."""
    if passage.kind not in (PassageKind.ITEM, PassageKind.ROW):
        return None
    is_named = not clause.sign or likeness(passage, clause.start, clause.stop) >= Likeness.CAPITAL
    return first if not is_named or passage.search(COLON, first.start, clause.start) else None


def _note_text(passage: ParsedPassage, start: int, stop: int) -> str:
    """A reader sees nothing of a comment, but a hit in one is quoted all the same."""
    written = passage.source[start:stop]
    if written.startswith("<!--"):
        return plain(lists.text_of(written.removeprefix("<!--").removesuffix("-->").strip()))
    return passage.inline.plain(start, stop).strip("| ")


def _ids_and_urls(references: list[Reference]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if not references:
        return (), ()
    distinct = {one.identifier: one.is_id for one in references if one.identifier}
    ids = tuple(identifier for identifier, is_id in distinct.items() if is_id)
    return ids, tuple(identifier for identifier, is_id in distinct.items() if not is_id)
