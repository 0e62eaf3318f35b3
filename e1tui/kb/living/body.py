"""The clauses of a whole doc: the tables that find them, and the sections that list them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import PurePath

from e1tui.kb.living import ledger, outline
from e1tui.kb.living.clauses import ClauseReader
from e1tui.kb.living.model import Body, Entry, Passage, PassageKind, Section, SectionRole
from e1tui.kb.living.names import NameFinder
from e1tui.kb.living.pieces import LETTER, ParsedPassage, PieceKind, starting_in
from e1tui.kb.living.presence import Fit, page_key
from e1tui.text import ids, links
from e1tui.text import sections as numbers
from e1tui.text.names import is_coined, key_of
from e1tui.text.spans import SpanKind
from e1tui.text.strings import without

_MENTIONS_KEPT = 20  # of one name; a common word is in thousands of clauses
_LONGEST_LABEL = 80  # characters before the first id of a list
_KINDS_OF_ID = re.compile(r"(?i)arxiv|doi|cve|url")


def read_body(
    passages: Mapping[Passage, ParsedPassage],
    sections: Sequence[Section],
    version_line: int,
    reader: ClauseReader,
) -> Body:
    names, body = NameFinder(reader.words), Body()
    unread = list(passages.items())[::-1]
    while unread:
        passage, parsed = unread.pop()
        # The version line tells what has changed, as a change log does.
        has_version = passage.line <= version_line <= passage.end
        if (has_version and passage.kind is not PassageKind.HEADING) or _is_contents(parsed):
            passage = passage._replace(status="mentioned")
        body.passages.append(passage)
        role = sections[passage.section].role
        clauses = list(reader.read(passage, parsed))
        if passage.is_paper and clauses:
            while unread and unread[-1][0].line <= passage.last:
                body.passages.append(unread[-1][0])
                clauses += reader.read(*unread.pop())
            clauses = outline.with_block(clauses[0], clauses[1:], bool(parsed.markers))
        if passage.status == "anchored" and _is_id_list(parsed, clauses, role):
            body.id_lists.append(passage)
        for clause in _with_disputes(clauses) if role in ledger.ROLES else clauses:
            _add(body, names, clause, role is SectionRole.IDS)
            if clause.title:
                _add_targets(body, parsed, clause)
            for title in reader.footnote_titles(parsed, clause) if "[^" in parsed.source else ():
                _add_names(body, names.of(Entry(0, title, title)))
        if passage.kind is PassageKind.ITEM and clauses:
            _add_whole_title(body, names, parsed, len(clauses))
    return body


def _is_contents(parsed: ParsedPassage) -> bool:
    """Whether a list item is nothing but a link to a place in the doc."""
    if parsed.kind is not PassageKind.ITEM or not parsed.inline.spans:
        return False
    link = parsed.inline.spans[0]
    is_whole = (link.start, link.stop) == (parsed.start, len(parsed.source.rstrip()))
    return is_whole and link.target.startswith("#")


def _with_disputes(clauses: list[Entry]) -> Iterator[Entry]:
    """In a ledger, the clauses from a dispute's or a question's label on are only mentions."""
    is_disputed = False
    for clause in clauses:
        if series := ledger.series(clause.text):
            is_disputed = ledger.only_mentions(series)
        yield clause._replace(status="mentioned") if is_disputed else clause


def _add(body: Body, names: NameFinder, clause: Entry, is_id_section: bool) -> None:
    """File a clause under its ids and its names."""
    is_id_list = clause.passage in body.id_lists[-1:]
    is_of_section = clause.passage.kind is PassageKind.HEADING and not clause.passage.is_paper
    if is_id_list or (is_of_section and not _names_a_work(clause)):
        clause = clause._replace(title="")
    is_listed = (is_id_list or is_id_section) and clause.status == "anchored"
    # A list of references adds no name to a work that the body has spoken of.
    is_nameless = is_id_list or (is_listed and body.ids.keys() & clause.ids)
    place = len(body.clauses)
    body.clauses.append(clause)
    for key in map(page_key, clause.ids + clause.urls):
        body.ids.setdefault(key, []).append((place, "listed" if is_listed else "title", True))
    if not is_nameless:
        _add_names(body, names.of(clause))


def _add_names(body: Body, names: Mapping[str, tuple[Fit, bool]]) -> None:
    """File the latest clause under these names."""
    for key, (fit, is_own) in names.items():
        known = body.names.setdefault(key, [])
        if is_own or len(known) < _MENTIONS_KEPT:
            known.append((len(body.clauses) - 1, fit, is_own))


def _add_targets(body: Body, parsed: ParsedPassage, entry: Entry) -> None:
    """An entry is also found by the vault's page or the site's front page that it opens with."""
    for link in starting_in(parsed.inline.references, entry.start, entry.stop)[:1]:
        if not link.identifier:
            _add_names(body, {key_of(links.split(link.address)[0]): ("title", True)})
    for span in parsed.inline.of(SpanKind.WIKI_LINK) if "[[" in parsed.source else ():
        if entry.start <= span.start < entry.stop and parsed.inline.text(span) == entry.title:
            page = PurePath(span.target.partition("#")[0]).name.removesuffix(".md")
            body.pages.add(page.casefold())
            _add_names(body, {key_of(page): ("title", True)})


def _add_whole_title(body: Body, names: NameFinder, parsed: ParsedPassage, count: int) -> None:
    """A bullet's title may follow its bold name, or hold a plus: Prefill + Decode in Use."""
    first, last = body.clauses[-count], body.clauses[-1]
    if count == 2 and first.title == first.text and last.title:
        place, title = len(body.clauses) - 1, f"{first.title} + {last.title}"
    elif first.title and (title := _title_after_name(parsed)):
        place = len(body.clauses) - count
    else:
        return
    if key := names.key(title):
        body.names.setdefault(key, []).append((place, "title", True))


def _title_after_name(parsed: ParsedPassage) -> str:
    """The long title, linked or quoted, in `**QUILT** [Stitching Prefixes across Tenants](…)`."""
    source = parsed.source
    titles = [piece for piece in parsed.pieces if piece.kind is PieceKind.TITLE]
    if len(titles) < 2 or not source.startswith("**", titles[0].start):
        return ""
    name, title = titles[:2]
    is_short_name = name.start <= 14 and name.stop - name.start <= 44
    is_next = not parsed.plain(name.stop, title.start).strip(":：,")
    if not (is_short_name and is_next and source[title.start] in '["“'):
        return ""
    text = parsed.plain(title.start, title.stop).strip('"“”')
    return text if len(text) >= 20 else ""


def _is_id_list(parsed: ParsedPassage, clauses: list[Entry], role: SectionRole) -> bool:
    """Whether the passage is identifiers, with no marker and at most a label before them."""
    least = 1 if role is SectionRole.IDS else 3
    count = sum(len(clause.ids + clause.urls) for clause in clauses)
    if count < least or any(clause.status != "anchored" for clause in clauses):
        return False
    is_fenced = parsed.source.startswith(("```", "~~~"))
    shown = parsed.plain(parsed.source.find("\n") if is_fenced else parsed.start, parsed.stop)
    places = [(start, stop) for _, start, stop in ids.scan(shown)]
    if not places or places[0][0] >= _LONGEST_LABEL:
        return False
    label_stop = shown[: places[0][0]].replace("：", ":").rfind(":") + 1
    return not LETTER.search(_KINDS_OF_ID.sub("", without(shown, places, " ")[label_stop:]))


def _names_a_work(heading: Entry) -> bool:
    name = numbers.split_heading(heading.title)[1].lstrip(". ")
    return heading.is_cited or is_coined(name.replace("：", ":").partition(":")[0])


def with_entries(sections: Sequence[Section], body: Body) -> tuple[Section, ...]:
    """The sections, each with its entries and knowing whether it may be suggested."""
    entries: dict[int, list[Entry]] = defaultdict(list)
    for clause in body.clauses:
        is_name_of_section = clause.passage.kind is PassageKind.HEADING and not clause.passage.head
        if clause.title and (clause.is_cited or not (is_name_of_section or _is_sentence(clause))):
            entries[clause.passage.section].append(clause)
    targets = set(_targets(sections, entries, body))
    return tuple(
        replace(section, target=place in targets, entries=tuple(entries[place]))
        for place, section in enumerate(sections)
    )


def _is_sentence(clause: Entry) -> bool:
    """Whether it is running text that only opens with a name, which nothing sets off."""
    is_bare = clause.stop - clause.start == len(clause.text) and clause.status == "anchored"
    is_running = len(clause.title) > 12 and clause.text[len(clause.title) :][:1] in "，,.。"
    is_loose = clause.passage.kind is PassageKind.PARAGRAPH and not clause.chain
    return is_loose and is_bare and is_running


def _targets(
    sections: Sequence[Section], entries: Mapping[int, Sequence[Entry]], body: Body
) -> list[int]:
    """The places in the outline of the sections that take entries. There is always one."""
    has_text, closed = set(), set()
    for passage in body.passages:
        if passage.kind is not PassageKind.HEADING:
            has_text.add(passage.section)
        elif passage.status == "mentioned" and not passage.is_paper:  # such as 未锚入
            closed.add(passage.section)
    for passage in body.id_lists:
        if not entries[passage.section] and _is_index(passage, body):
            closed.add(passage.section)
    topics, references, filled, unfilled = [], [], [], []
    for place, (section, below) in enumerate(zip_longest(sections, sections[1:])):
        if section.role is SectionRole.IDS and entries[place]:
            references.append(place)
        if section.role is not SectionRole.TOPIC or place in closed:
            continue
        topics.append(place)
        is_parent = below is not None and below.level > section.level
        if _lists_works(section, entries[place], is_parent):
            filled.append(place)
        elif not is_parent:
            unfilled.append(place)
    # A section without entries is an introduction if it stands above the first list, and
    # otherwise waits to be filled.
    first = min(filled, default=0)
    for place in unfilled:
        if place >= first or sections[place].number or place not in has_text:
            filled.append(place)
    return filled or references or topics[-1:]


def _is_index(id_list: Passage, body: Body) -> bool:
    """Whether most ids of a bare list stand elsewhere in the doc too."""
    listed: list[str] = []
    for clause in body.clauses:
        if clause.passage == id_list:
            listed += map(page_key, clause.ids)
    return 2 * sum(len(body.ids[key]) > 1 for key in listed) > len(listed)


def _lists_works(section: Section, entries: Sequence[Entry], is_parent: bool) -> bool:
    """Whether these are works, and not a table of contents or the links of an introduction."""
    works = [entry for entry in entries if entry.status != "mentioned"]
    listed = [entry for entry in works if entry.passage.kind in (PassageKind.ITEM, PassageKind.ROW)]
    if any(entry.passage.is_paper for entry in works):
        return True
    if section.number.startswith("§"):
        return bool(listed) or len(works) > (2 if is_parent else 0)
    if is_parent:
        has_papers = section.level > 1 and len(works) > 1 and all(entry.ids for entry in works)
        return has_papers or any(entry.is_cited for entry in listed)
    return bool(listed) or any(entry.ids for entry in works) or len(works) > 2
