"""Reads a passage into entries: one for each clause, with its title, ids, status and chain."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby

from e1tui.kb.living.markers import Markers, judge
from e1tui.kb.living.model import Entry, Passage, PassageKind
from e1tui.kb.living.pieces import (
    COLON,
    LETTER,
    WORDS,
    ParsedPassage,
    PieceKind,
    parse_passage,
    starting_in,
)
from e1tui.kb.living.presence import Status
from e1tui.kb.living.splitting import (
    Break,
    Clause,
    Likeness,
    likeness,
    opens_with_work,
    share_markers,
    split,
    whole,
)
from e1tui.kb.living.titles import TitleReader
from e1tui.text import lists
from e1tui.text.ids import kind as kind_of
from e1tui.text.inline import Reference, plain
from e1tui.text.spans import SpanKind
from e1tui.text.strings import is_han, safe
from e1tui.text.words import Words, word_list

_SIGNS = "+＋、;；,，·/"  # that join the links of a chain
_PLAIN_WORDS = -1  # in place of a chain's number, for what is listed in 覆盖电话、会议、方言
_ENDING = re.compile(r"[，。；;]|[,.](?![\w])|→|->|⇒|——|[=＝] ?[0-9]")
_AND_SO_ON = r"(?<=[ -~])等(?![价待级效于同])|等$"
_NAME = re.compile(r"[A-Z]|[a-z][-.]?[0-9]|[a-z][-.][a-z]")
# `→ v3.22 闭合` says which version had the links before it.
_CLOSING_MARK = (
    r"(?:→|->|⇒) ?(?P<bold>\**)(?:§[^+＋。;；→]{{1,24}}?)?(?:{closed}(?: in |于| )?)?"
    r"(?P<version>[vV][0-9]+(?:\.[0-9]+)*)(?: ?{closed})?(?P=bold)"
)
_SEE = (
    r"[(（\[【](?:[^()（）]{{0,24}}[ ·,，;；])?{see} ?§"
    r"(?:[^()（）]|[(（][^()（）]*[)）])*[)）\]】][.。]?$"
)

_Identifiers = tuple[str, ...]


class ClauseReader:
    """Reads the passages of one doc, by its vocabulary and its link definitions."""

    def __init__(self, words: Words, definitions: Mapping[str, str]) -> None:
        self.words, self.markers = words, Markers(words)
        self._definitions, self._titles = definitions, TitleReader(words, self.markers)
        self.leads = word_list(words["entry_leads"])
        self._link_labels = word_list(words["entry_links"], words["entry_fields"])
        closed = word_list(words["closing_words"]).pattern
        self.closing_mark = re.compile(_CLOSING_MARK.format(closed=closed))
        self._after_link = re.compile(f"{_AND_SO_ON}|{self.closing_mark.pattern}")
        self._closers = word_list(words["chain_closers"])
        self._see = _SEE.format(see=word_list(words["see_words"]).pattern)

    def parse(self, source: str, kind: PassageKind) -> ParsedPassage:
        return parse_passage(source, kind, self.markers, self._definitions)

    def footnote_titles(self, parsed: ParsedPassage, clause: Entry) -> Iterator[str]:
        """The titles of the works in the footnotes that a clause cites."""
        for span in parsed.inline.of(SpanKind.FOOTNOTE):
            if clause.start <= span.start < clause.stop:
                note = self._definitions.get(f"^{span.target.casefold()}", "").strip()
                # In `Li, A. (2024). Title. Venue.` the title follows the year.
                note = re.sub(r"^[^()]{1,300}\([0-9]{4}\w?\)\. ", "", note)
                for cited in self.entries(Passage(PassageKind.ITEM, 0, 0, 0), note):
                    if cited.title and cited.is_cited:
                        yield cited.title

    def entries(self, passage: Passage, source: str) -> list[Entry]:
        """What `source` would read as in the place of `passage`."""
        return list(self.read(passage, self.parse(source, passage.kind)))

    def read(self, passage: Passage, parsed: ParsedPassage) -> Iterator[Entry]:
        """An entry for each clause, then one for the ids that each only cites, then each note."""
        line_starts = list(accumulate(len(line) + 1 for line in parsed.source.split("\n")))
        clauses = [whole(parsed)] if passage.is_paper else split(parsed, self.leads)
        if len(clauses) > 1:
            share_markers(parsed, clauses, self.markers)
        chains = [*_chain_numbers(parsed, clauses), 0]
        citations: list[Entry] = []
        for place, clause in enumerate(clauses):
            start, stop = parsed.trimmed(clause.start, clause.stop)
            text = safe(parsed.plain(start, stop)).strip("| ")
            if not text and not clause.references:
                continue
            chain, end = max(chains[place], 0), stop
            if chain:
                end = self._link_stop(parsed, start, stop, chains[place + 1] != chain)
            title = tag = ""
            status, adjacent = _status(passage, clause)
            # A bullet's first words are its title, whatever follows them.
            is_bullet = place == 0 and passage.kind is PassageKind.ITEM
            if (chain or passage.kind is PassageKind.PARAGRAPH) and self._refers(
                parsed, clause, end
            ):
                status, adjacent = "mentioned", False
            elif (is_bullet or chains[place] != _PLAIN_WORDS) and _is_entry(parsed, clauses, place):
                # A bullet's own title may hold a plus, and then goes on after it.
                is_link = passage.kind is PassageKind.PARAGRAPH or len(clauses) > 2
                last = end if is_link else stop
                title, tag = self._titles.read(parsed, start, last, passage.title_column)
            first = clause.references[0].start if clause.references and not title else start
            line, where = passage.line + bisect_right(line_starts, first), (passage, start, stop)
            ids, urls, cited = self._identifiers(parsed, clause, clauses[0], bool(title))
            yield Entry(
                line, safe(title), text, ids, status, adjacent, urls, *where, tag, chain, end
            )
            if cited:
                citations.append(Entry(line, "", text, cited, "mentioned", False, (), *where))
        yield from citations
        for start, stop, _ in parsed.notes:
            text = safe(_note_text(parsed, start, stop))
            ids, urls = _ids_and_urls(starting_in(parsed.inline.references, start, stop))
            if LETTER.search(text) or ids or urls:
                line = passage.line + bisect_right(line_starts, start)
                where = passage, start, stop
                yield Entry(line, "", text, ids, "mentioned", False, urls, *where, link_stop=stop)

    def _refers(self, parsed: ParsedPassage, clause: Clause, stop: int) -> bool:
        """Whether a link only points to an entry elsewhere: `Foo（见 §1.(3)）`."""
        link = parsed.source[clause.start : stop]
        return "§" in link and not clause.references and bool(re.search(self._see, link))

    def _identifiers(
        self, parsed: ParsedPassage, clause: Clause, first: Clause, is_entry: bool
    ) -> tuple[_Identifiers, _Identifiers, _Identifiers]:
        """A clause's own ids, its URLs, and the ids of other works that it only cites."""
        if not clause.references:
            return (), (), ()
        entry = clause if is_entry else _described_by(parsed, clause, first)
        stated, cited = [], []
        for reference in clause.references:
            if entry and self._cites(parsed, entry, reference):
                cited.append(reference.identifier)
            else:
                stated.append(reference)
        ids, urls = _ids_and_urls(stated)
        return ids, urls, tuple(other for other in dict.fromkeys(cited) if other not in ids)

    def _cites(self, parsed: ParsedPassage, entry: Clause, reference: Reference) -> bool:
        """Whether an id stands within the words of an entry's description, and is not its own."""
        is_footnote = reference.link and reference.link.kind is SpanKind.FOOTNOTE
        if not reference.is_id or is_footnote or reference.start <= entry.start:
            return False
        earlier = starting_in(parsed.references, entry.start, reference.start)
        given = {other.identifier for other in earlier}
        is_second_of_kind = kind_of(reference.identifier) in map(kind_of, given)
        before = parsed.plain(earlier[-1].stop if earlier else entry.start, reference.start)
        if is_second_of_kind:
            before = before.rstrip("(（ ")
        if not LETTER.match(before[-1:]) or self._link_labels.ends(before):
            return False
        if earlier:
            is_linked = parsed.at(reference.start).kind is PieceKind.TITLE
            return reference.identifier not in given and (is_second_of_kind or not is_linked)
        goes_on = LETTER.match(parsed.plain(reference.stop, min(reference.stop + 4, entry.stop)))
        return bool(goes_on and not entry.markers and COLON.search(before))

    def _link_stop(self, passage: ParsedPassage, start: int, stop: int, is_last: bool) -> int:
        """Where a link's own words end, and what is said of the whole chain begins."""
        references = starting_in(passage.references, start, stop)
        after_id = references[-1].stop if references else start + 1
        for first, last, kind in passage.between(after_id, stop):
            first, last = max(first, after_id), min(last, stop)
            if kind is PieceKind.GROUP_END and is_last:
                return passage.trimmed(start, first)[1]
            if kind is not WORDS or first >= last:
                continue
            is_closed = passage.at(first - 1).kind is PieceKind.BRACKET
            for marker in starting_in(passage.markers, first, last):
                if not passage.source[first : marker.start].strip(" ,，·*→"):
                    first, is_closed = marker.stop, True
            if ends := self._ends_of_link(passage.source, first, last, is_last, is_closed):
                return passage.trimmed(start, first + min(ends))[1]
        return stop

    def _ends_of_link(
        self, source: str, start: int, stop: int, is_last: bool, is_closed: bool
    ) -> list[int]:
        """The places at which a link may end in a stretch of words, counted from its start."""
        text = source[start:stop]
        ends = [end.start()] if (end := self._after_link.search(text)) else []
        if not is_last:
            return ends
        opening = text.removeprefix(" ")[:1]
        if is_closed and (is_han(opening) or "a" <= opening <= "z"):
            return [0]
        if end := _ENDING.search(text):
            ends.append(end.start())
        # After a Chinese character, a closing word such as 构成 may be part of the name.
        closers = (word.start() for word in self._closers.find(text))
        return ends + [place for place in closers if not is_han(source[start + place - 1])]


def _status(passage: Passage, clause: Clause) -> tuple[Status, bool]:
    """A clause's own markers overrule shared ones, and those overrule its place."""
    if not (clause.shared or clause.markers):
        return passage.status, passage.adjacent
    shared = judge(clause.shared, passage.status, passage.adjacent)
    status, adjacent = judge(clause.markers, *shared)
    return "mentioned" if passage.status == "mentioned" else status, adjacent


def _chain_numbers(passage: ParsedPassage, clauses: Sequence[Clause]) -> list[int]:
    """For each clause its chain, counted from 1 within the passage; else 0 or `_PLAIN_WORDS`."""
    numbers, count = [0] * len(clauses), 0
    if passage.kind not in (PassageKind.PARAGRAPH, PassageKind.ITEM):
        return numbers
    for place, clause in enumerate(clauses):
        if clause.is_led:
            numbers[place] = count = count + 1
        is_joined = clause.sign and clause.sign in _SIGNS and not clause.is_labelled
        # What follows "and" closes a list, so it has to stay the last.
        if not is_joined or passage.source.startswith(" and ", clause.start):
            continue
        before = clauses[place - 1]
        has_other_sign = before.sign != clause.sign and not before.is_led
        # A plus binds more closely than a comma.
        if not numbers[place - 1] or (has_other_sign and clause.sign in "+＋"):
            numbers[place - 1] = count = count + 1
        elif has_other_sign:
            continue
        numbers[place] = count
    # Among words that a plus joins, one work shows that all are works. Elsewhere each must.
    for number, linked in groupby(range(len(clauses)), [*numbers].__getitem__):
        places = list(linked) if number else []
        unnamed = [place for place in places if not _shows_work(passage, clauses[place])]
        if unnamed == places or clauses[places[-1]].sign not in "+＋":
            for place in unnamed:
                numbers[place] = _PLAIN_WORDS
    return numbers


def _ids_and_urls(references: Sequence[Reference]) -> tuple[_Identifiers, _Identifiers]:
    ids, urls = list[str](), list[str]()
    for reference in references:
        if reference.identifier:
            (ids if reference.is_id else urls).append(reference.identifier)
    return tuple(dict.fromkeys(ids)), tuple(dict.fromkeys(urls))


def _is_entry(passage: ParsedPassage, clauses: Sequence[Clause], place: int) -> bool:
    """Whether a clause lists a work, and is not just running text."""
    clause, first = clauses[place], clauses[0]
    is_paragraph = passage.kind is PassageKind.PARAGRAPH
    if passage.kind is PassageKind.ASIDE:
        return False
    if clause is first and not is_paragraph:
        return True
    if passage.kind is PassageKind.ROW and clause.opened_by is Break.PAUSE:
        return opens_with_work(passage, clause)
    breaks = [other.opened_by for other in clauses[place : place + 2]]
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
    """The plain text of a note. That of a comment is kept too, so that a hit can quote it."""
    written = passage.source[start:stop]
    if written.startswith("<!--"):
        return plain(lists.text_of(written.removeprefix("<!--").removesuffix("-->").strip()))
    return passage.inline.plain(start, stop).strip("| ")


def _shows_work(passage: ParsedPassage, clause: Clause) -> bool:
    """Whether a listed clause has an id, a marker, a title, a remark or a name with a capital."""
    if clause.references or clause.markers or clause.shared or clause.is_led:
        return True
    ending = passage.search(_ENDING, clause.start, clause.stop)
    place = clause.start, ending.start() if ending else clause.stop
    is_set_off = passage.has(PieceKind.TITLE, *place) or passage.has(PieceKind.BRACKET, *place)
    return is_set_off or passage.search(_NAME, *place) is not None
