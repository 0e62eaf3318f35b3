"""The clauses of a whole doc, and the two tables that find them by id and by name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from e1tui.kb.living import ledger, papers
from e1tui.kb.living.clauses import ClauseReader
from e1tui.kb.living.matching import page_key
from e1tui.kb.living.model import Body, Entry, Passage, PassageKind, Section, SectionRole
from e1tui.kb.living.names import NameFinder
from e1tui.kb.living.pieces import LETTER, ParsedPassage, PieceKind, starting_in
from e1tui.text import ids, links
from e1tui.text import sections as numbers
from e1tui.text.names import COINED, key_of
from e1tui.text.spans import SpanKind

_MENTIONS_KEPT = 20  # of one name; a common word is in thousands of clauses
_KINDS_OF_ID = re.compile(r"(?i)arxiv|doi|cve|url")


def read_body(
    passages: Sequence[tuple[Passage, ParsedPassage]],
    sections: Sequence[Section],
    version_line: int,
    reader: ClauseReader,
) -> Body:
    names, body = NameFinder(reader.words), Body()
    unread = list(reversed(passages))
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
            clauses = papers.joined(clauses[0], clauses[1:], bool(parsed.markers))
        if passage.status == "anchored" and _is_id_list(parsed, clauses, role):
            body.id_lists.append(passage)
        for clause in _with_disputes(clauses) if role in ledger.ROLES else clauses:
            _add(body, names, clause, role is SectionRole.IDS)
            if clause.title:
                _add_targets(body, parsed, clause)
            for title in reader.footnote_titles(parsed, clause) if "[^" in parsed.source else ():
                for key, (fit, is_own) in names.of(Entry(0, title, title)).items():
                    body.names.setdefault(key, []).append((len(body.clauses) - 1, fit, is_own))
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
    is_nameless = is_id_list or (is_listed and any(one in body.ids for one in clause.ids))
    place = len(body.clauses)
    body.clauses.append(clause)
    for key in map(page_key, clause.ids + clause.urls):
        body.ids.setdefault(key, []).append((place, "listed" if is_listed else "title", True))
    for key, (fit, is_own) in () if is_nameless else names.of(clause).items():
        known = body.names.setdefault(key, [])
        if is_own or len(known) < _MENTIONS_KEPT:
            known.append((place, fit, is_own))


def _add_targets(body: Body, parsed: ParsedPassage, entry: Entry) -> None:
    """An entry is also found by the vault's page or the site's front page that it opens with."""
    names = [
        links.split(link.address)[0]
        for link in starting_in(parsed.inline.references, entry.start, entry.stop)[:1]
        if not link.identifier
    ]
    for link in parsed.inline.of(SpanKind.WIKI_LINK) if "[[" in parsed.source else ():
        if entry.start <= link.start < entry.stop and parsed.inline.text(link) == entry.title:
            names.append(PurePath(link.target.partition("#")[0]).name.removesuffix(".md"))
            body.pages.add(names[-1].casefold())
    for name in names:
        body.names.setdefault(key_of(name), []).append((len(body.clauses) - 1, "title", True))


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
    if sum(len(clause.ids + clause.urls) for clause in clauses) < (
        1 if role is SectionRole.IDS else 3
    ):
        return False
    if any(clause.status != "anchored" for clause in clauses):
        return False
    source = parsed.source
    is_fenced = source.startswith(("```", "~~~"))
    shown = parsed.plain(source.find("\n") if is_fenced else parsed.start, parsed.stop)
    edges = [0, *(edge for _, *place in ids.scan(shown) for edge in place), len(shown)]
    label, *gaps = (shown[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True))
    is_label = len(label) < 80 and re.search(r"(?i)(?:^|[:：])\W*(?:arxiv\W*)?$", label)
    return bool(gaps and is_label) and not LETTER.search(_KINDS_OF_ID.sub("", " ".join(gaps)))


def _names_a_work(heading: Entry) -> bool:
    name = numbers.split_heading(heading.title)[1].lstrip(". ")
    return bool(heading.ids or heading.urls or re.fullmatch(rf"{COINED}(?:[:：].*)?", name))
