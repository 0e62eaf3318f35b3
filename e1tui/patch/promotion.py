"""A provisional entry made an anchored one, in place. Only its marker is ever rewritten."""

from __future__ import annotations

import re

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.header import VERSION
from e1tui.kb.living.markers import MarkerKind
from e1tui.kb.living.model import Entry, Passage, source_of
from e1tui.kb.living.pieces import WORDS, ParsedPassage, starting_in
from e1tui.patch.entries import reader_of
from e1tui.patch.link_style import LinkStyle
from e1tui.patch.wording import WORDING
from e1tui.text import dates
from e1tui.text.changes import Change, changed


def promote(doc: LivingDoc, entry: Entry, style: LinkStyle | None) -> list[Change]:
    """The changes to its passage that promote `entry`. A link of a chain comes with its `style`."""
    wording, source = WORDING[doc.language], source_of(entry.passage, doc.lines)
    parsed = reader_of(doc).parse(source, entry.passage.kind)
    places = _provisional(parsed, entry)
    if entry.passage.is_paper and not places and (changes := _in_block(doc, entry.passage)):
        return changes
    end = parsed.trimmed(entry.start, entry.stop, " \t\n|.。")[1]
    # A marker with a version or a date beside it tells what was so then, and stays.
    beside = " ".join(
        source[max(entry.start, start - 8) : min(stop + 30, entry.link_stop)]
        for start, stop in places
    )
    places = [] if VERSION.search(beside) or dates.first_day(beside) else places
    ways = [[(start, stop, wording.anchored) for start, stop in places]]
    if style:
        link = source[entry.start : entry.link_stop]
        # A link has its marker in its brackets: 综述预候选（id） becomes 综述（id · 实质锚入）.
        if len(places) == 1 and parsed.at(places[0][0]).kind is WORDS:
            start, stop = (at - entry.start for at in places[0])
            if link[stop:].startswith(style.brackets[0]):
                moved = style.with_parts(link[:start].rstrip() + link[stop:], [wording.anchored])
                ways.insert(0, [(entry.start, entry.link_stop, moved)])
        ways.append([(entry.start, entry.link_stop, style.with_parts(link, [wording.promoted]))])
    # If the marker is not this clause's alone, it stays and is overruled.
    overruled = [(end, end, wording.bracketed([wording.promoted]))]
    return next((way for way in ways if way and _promotes_only(doc, entry, source, way)), overruled)


def _in_block(doc: LivingDoc, heading: Passage) -> list[Change]:
    """The changes to a field such as `Status: provisional` under a paper's heading."""
    for passage in doc.body.passages:
        if heading.line < passage.line <= heading.last and passage.status != "provisional":
            for clause in doc.clauses_of(passage):
                if clause.status == "provisional" and not clause.ids:
                    at = sum(
                        len(line) + 1 for line in doc.lines[heading.line - 1 : passage.line - 1]
                    )
                    return [(at + a, at + b, new) for a, b, new in promote(doc, clause, None)]
    return []


def _provisional(parsed: ParsedPassage, entry: Entry) -> list[tuple[int, int]]:
    """Where the clause says that it is provisional: 已锚入预备级 and 邻接级预备 are one each."""
    runs: list[tuple[int, int, bool]] = []
    for kind, start, stop in starting_in(parsed.markers, entry.start, entry.stop):
        is_provisional = kind is MarkerKind.PROVISIONAL
        if runs and re.fullmatch(r"[ ,，、·]{0,3}[尚暂仍]?", parsed.source[runs[-1][1] : start]):
            start, _, was_provisional = runs.pop()
            is_provisional |= was_provisional
        runs.append((start, stop, is_provisional))
    return [(start, stop) for start, stop, is_provisional in runs if is_provisional]


def _promotes_only(doc: LivingDoc, entry: Entry, source: str, changes: list[Change]) -> bool:
    """Whether the changes make this entry anchored, and leave the others of its passage alone."""
    read = reader_of(doc).entries
    wanted = [
        "anchored" if clause.start == entry.start else clause.status
        for clause in read(entry.passage, source)
    ]
    return wanted == [clause.status for clause in read(entry.passage, changed(source, changes))]
