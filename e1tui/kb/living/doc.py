"""A living doc, read whole."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal

from e1tui import limits
from e1tui.kb import files
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living import sections as finding
from e1tui.kb.living.model import (
    Body,
    Counter,
    Entry,
    Language,
    LedgerItem,
    Naming,
    Occurrence,
    Passage,
    PassageKind,
    Section,
    Version,
    WrittenEntry,
    source_of,
)
from e1tui.kb.living.presence import Hit, Presence, Searchable
from e1tui.kb.settings import Settings
from e1tui.text.words import WORDS, Words

if TYPE_CHECKING:
    from e1tui.kb.candidates import Work
    from e1tui.kb.living.clauses import ClauseReader


@dataclass(frozen=True, eq=False, repr=False)
class LivingDoc(Searchable):
    topic: str
    path: str  # as `KnowledgeBase.relative` gives it
    data: bytes = b""
    digest: str = ""
    language: Language = "en"
    version: Version | None = None
    figures: tuple[Counter, ...] = ()
    outline: tuple[Section, ...] = ()  # the text above the first heading, then every section
    body: Body = field(default_factory=Body)
    ledger: tuple[LedgerItem, ...] = ()
    words: Words = field(default_factory=lambda: WORDS)
    definitions: Mapping[str, str] = field(default_factory=dict)  # reference links and footnotes
    error: str | None = None  # why it could not be read

    def __repr__(self) -> str:
        return f"<LivingDoc {self.path}>"

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(files.decode(self.data, self.path)[0]) if self.data else []

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        return tuple(section for section in self.outline if section.level or section.target)

    @cached_property
    def targets(self) -> tuple[Section, ...]:
        """The sections that may be suggested for a new entry."""
        return tuple(section for section in self.outline if section.target)

    @property
    def counters(self) -> dict[str, int]:
        return {figure.name: figure.value for figure in self.figures}

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The titles of the entries."""
        return tuple(dict.fromkeys(entry.title for part in self.outline for entry in part.entries))

    def clauses_of(self, passage: Passage) -> list[Entry]:
        """The passage's entries, running text and notes."""
        clauses, line = self.body.clauses, attrgetter("passage.line")
        start = bisect_left(clauses, passage.line, key=line)
        return clauses[start : bisect_right(clauses, passage.line, start, key=line)]

    def passages_in(self, section: Section) -> list[Passage]:
        passages, line = self.body.passages, attrgetter("line")
        start = bisect_left(passages, section.line, key=line)
        return passages[start : bisect_right(passages, section.end, start, key=line)]

    def place_of(self, section: Section) -> int:
        """Where a section of this doc stands in its outline."""
        return [other.key for other in self.outline].index(section.key)

    def with_subsections(self, place: int) -> range:
        """The places in the outline of one section and of all those under it."""
        stop = place + 1
        while stop < len(self.outline) and self.outline[stop].level > self.outline[place].level:
            stop += 1
        return range(place, stop)

    def presence_of(self, work: Work) -> Presence:
        return self.presence(work.ids, work.titles, work.urls)

    def written(self, entry: Entry) -> WrittenEntry:
        """A bullet, a row or a heading's block whole; of a line that holds more, only its part."""
        passage = entry.passage
        last = passage.last if passage.is_paper else passage.end
        source = "\n".join(self.lines[passage.line - 1 : last])
        others = [clause for clause in self.clauses_of(passage) if clause != entry]
        if passage.kind is PassageKind.PARAGRAPH:
            is_shared = entry.chain or any(clause.status != "mentioned" for clause in others)
        else:
            is_shared = passage.kind is PassageKind.ITEM and any(clause.title for clause in others)
        start, stop = (entry.start, entry.link_stop) if is_shared else (0, len(source))
        return WrittenEntry(start, stop, source[start:stop], not is_shared)

    @property
    def reader(self) -> ClauseReader:
        """Tells how another text would read in this doc."""
        return _reader_of(self)

    def entries_named_in(self, text: str) -> list[Naming]:
        """The names of entries that a free text has, in order. The longest name wins."""
        from e1tui.kb.living.names import named_in  # its patterns are slow to compile

        return list(named_in(text, self.body, self._name_keys))

    @cached_property
    def _name_keys(self) -> list[str]:
        return sorted(self.body.names)

    def id_hits(self, key: str) -> list[Hit]:
        return [self.hit(occurrence, "id") for occurrence in self.body.ids.get(key, ())]

    def name_hits(self, key: str) -> list[Hit]:
        return [self.hit(occurrence, "name") for occurrence in self.body.names.get(key, ())]

    def require_readable(self) -> None:
        if self.error:
            raise files.Unreadable(self.path, self.error)

    def section(self, spec: str) -> Section:
        """The section that `§1.(3)`, a heading's text or `L41` means."""
        self.require_readable()
        return finding.named(self.sections, spec, self.path)

    def find(self, key: str) -> Section | None:
        """The section that had `key` in this or an earlier version of the doc."""
        return finding.keyed(self.outline, key)

    def hit(self, occurrence: Occurrence, match: Literal["id", "name"]) -> Hit:
        place, fit, is_own = occurrence
        clause = self.body.clauses[place]
        section = self.outline[clause.passage.section]
        hit = Hit(
            section=section.heading if section.level or section.target else "",
            section_key=section.key,
            line=clause.line,
            text=clause.text,
            match=match,
            status=clause.status,
            adjacent=clause.adjacent,
            title=clause.title,
            ids=clause.ids,
            urls=clause.urls,
            fit=fit,
            clause=place,
        )
        return hit if is_own else hit.as_mention()


# Not a cached property, since loading a stored doc would then import the parser.
@lru_cache(maxsize=4)
def _reader_of(doc: LivingDoc) -> ClauseReader:
    from e1tui.kb.living.clauses import ClauseReader

    return ClauseReader(doc.words, doc.definitions)


def read_doc(kb: KnowledgeBase, topic: str) -> LivingDoc:
    """The topic's doc as it is now. One that cannot be read has an `error` and knows nothing."""
    path = kb.docs()[topic]
    try:
        return parse_doc(files.read_bytes(path, limits.DOC_BYTES), kb.relative(path), kb.settings)
    except files.Unreadable as error:
        return LivingDoc(topic, kb.relative(path), error=error.reason)


def parse_doc(data: bytes, path: str, settings: Settings) -> LivingDoc:
    doc = read_with(data, path, settings.vocabulary)
    return doc if settings.language == "auto" else replace(doc, language=settings.language)


def read_with(data: bytes, path: str, words: Words) -> LivingDoc:
    """`parse_doc` for those who have a vocabulary and no settings."""
    # Imported here, so that loading a doc from the index does not import the parser.
    from e1tui.kb import front_matter
    from e1tui.kb.living import header, ledger, outline
    from e1tui.kb.living.body import read_body, with_entries
    from e1tui.kb.living.clauses import ClauseReader
    from e1tui.kb.living.passages import PassageFinder
    from e1tui.kb.living.pieces import ParsedPassage
    from e1tui.text import blocks

    topic = PurePath(path).stem
    written = split_lines(files.decode(data, path)[0])
    text = "\n".join(written)
    files.check_lines(text, path)
    # Markdown takes no other blank after `#` or `-`, but editors and input methods type them.
    text = front_matter.mask(text).replace("\r", " ").replace("\xa0", " ")
    text = text.replace("#\u3000", "# ").replace("-\u3000", "- ")
    try:
        tree = blocks.parse(text)
    except limits.TooDeep as error:
        raise files.Unreadable(path, str(error)) from error
    lines = text.split("\n") if written else []
    headings = list(outline.find_headings(tree))
    sections = outline.outline(headings, lines, topic, words)
    version = header.version(written[: header.opening(sections)], words)
    definitions = blocks.link_definitions(text) | blocks.footnotes(tree)
    reader = ClauseReader(words, definitions)
    parse = cache(reader.parse)

    def read(paper_ends: Mapping[int, int]) -> tuple[dict[Passage, ParsedPassage], Body]:
        passages = {}
        for passage in PassageFinder(lines, sections, reader, paper_ends).read(tree):
            passages[passage] = parse(source_of(passage, lines), passage.kind)
        return passages, read_body(passages, sections, version.line if version else 0, reader)

    passages, body = read({})
    # Only the text under a heading shows that it is a paper's title. Such a heading is no
    # section, so the outline is read again without it.
    if paper_ends := outline.find_papers(sections, body, words):
        within = {line for start, end in paper_ends.items() for line in range(start, end + 1)}
        headings = [heading for heading in headings if heading.line not in within]
        sections = outline.outline(headings, lines, topic, words)
        passages, body = read(paper_ends)
    return LivingDoc(
        topic,
        path,
        data,
        files.digest(data),
        header.language(list(passages.values())),
        version,
        header.counters(written, sections),
        with_entries(sections, body),
        body,
        tuple(ledger.read(passages, sections)),
        words,
        definitions,
    )


def line_end(text: str) -> str:
    """What the lines of `text` end in, a carriage return before it aside."""
    return "\r" if "\r" in text and "\n" not in text else "\n"


def split_lines(text: str) -> list[str]:
    end = line_end(text)
    return [line.removesuffix("\r") for line in text.removesuffix(end).split(end)] if text else []
