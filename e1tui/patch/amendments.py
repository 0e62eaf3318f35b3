"""Changes to an entry that the doc has: its promotion, and the ⚠️ notes of its flags."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.header import VERSION
from e1tui.kb.living.markers import MarkerKind
from e1tui.kb.living.model import WARNING, Entry, Passage, PassageKind, source_of
from e1tui.kb.living.pieces import WORDS, ParsedPassage, starting_in
from e1tui.patch import chains, edits, entries
from e1tui.patch.edits import Edit
from e1tui.patch.links import link_notes, style_of
from e1tui.patch.model import WORDING, FlagNote
from e1tui.text import dates, lists
from e1tui.text.changes import Change, changed
from e1tui.text.escaping import in_brackets
from e1tui.triage.increments.ledger import open_items

_BEFORE = r"(?: ?[·，；] ?|[,;]? )?"
_AFTER = rf"(?=\s*$| *[)）\]】|]|(?: ?[·,，;；])? ?{WARNING})"


def promote(doc: LivingDoc, entry: Entry) -> list[Change]:
    """The changes to its passage that make an entry anchored. Only its marker is rewritten."""
    wording, source = WORDING[doc.language], source_of(entry.passage, doc.lines)
    parsed = doc.reader.parse(source, entry.passage.kind)
    places, is_dated = _provisional(parsed, entry), False
    if entry.passage.is_paper and not places and (changes := _in_block(doc, entry.passage)):
        return changes
    # A marker with a version or a date beside it tells what was so then, and stays.
    for start, stop in places:
        beside = source[max(entry.start, start - 8) : min(stop + 30, entry.link_stop)]
        if VERSION.search(beside) or dates.first_day(beside):
            places, is_dated = [], True
    ways = [[(start, stop, wording.anchored) for start, stop in places]]
    if is_dated and source[: entry.link_stop].endswith((")", "）")):
        end = entry.link_stop - 1
        ways.append([(end, end, f" → {wording.promoted}")])
    if chain := chains.holding(doc, entry):
        style, span = style_of(doc, chain).wording, (entry.start, entry.link_stop)
        # A link has its marker in its brackets: 综述预候选（id） becomes 综述（id · 实质锚入）.
        if len(places) == 1 and parsed.at(places[0][0]).kind is WORDS:
            name, rest = source[entry.start : places[0][0]], source[places[0][1] : entry.link_stop]
            if rest.startswith(style.brackets[0]):
                ways.insert(0, [(*span, style.with_parts(name.rstrip() + rest, wording.anchored))])
        ways.append([(*span, style.with_parts(source[slice(*span)], wording.promoted))])
    for way in ways:
        if way and _promotes_only(doc, entry, source, way):
            return way
    # The marker is not this clause's alone, so it stays and is overruled.
    end = parsed.trimmed(entry.start, entry.stop, " \t\n|.。")[1]
    return [(end, end, wording.bracketed(wording.promoted))]


def _in_block(doc: LivingDoc, heading: Passage) -> list[Change]:
    """The changes to a field such as `Status: provisional` under a paper's heading."""
    for clause in doc.body.clauses:
        line = clause.passage.line
        is_marked = clause.status == "provisional" != clause.passage.status
        if heading.line < line <= heading.last and is_marked and not clause.ids:
            shift = len("\n".join(doc.lines[heading.line - 1 : line - 1])) + 1
            return [(start + shift, stop + shift, new) for start, stop, new in promote(doc, clause)]
    return []


def _provisional(parsed: ParsedPassage, entry: Entry) -> list[tuple[int, int]]:
    """Where the clause says that it is provisional: 已锚入预备级 and 邻接级预备 are one each."""
    runs: list[tuple[int, int, bool]] = []
    for kind, start, stop in starting_in(parsed.markers, entry.start, entry.stop):
        is_provisional = kind is MarkerKind.PROVISIONAL
        if runs and not parsed.source[runs[-1][1] : start].strip(" ,，、·尚暂仍"):
            start, _, was_provisional = runs.pop()
            is_provisional |= was_provisional
        runs.append((start, stop, is_provisional))
    return [(start, stop) for start, stop, is_provisional in runs if is_provisional]


def _promotes_only(doc: LivingDoc, entry: Entry, source: str, changes: list[Change]) -> bool:
    """Whether the changes make this entry anchored, and leave the others of its passage alone."""
    read = doc.reader.entries
    wanted = [
        "anchored" if clause.start == entry.start else clause.status
        for clause in read(entry.passage, source)
    ]
    return wanted == [clause.status for clause in read(entry.passage, changed(source, changes))]


def brought_up_to_date(doc: LivingDoc, notes: Sequence[FlagNote]) -> LivingDoc:
    """The doc in which each entry has lost its stale notes and gained those that it lacked."""
    doc = edits.edited(doc, _closings(doc, notes))
    notes = [note for note in notes if not note.closes]
    for note in notes:
        for text in note.stale:
            doc = edits.edited(doc, set(_removals(doc, note, text)))
    lacking: dict[Entry, list[str]] = defaultdict(list)
    for note in notes:
        if note.text and not any(_removals(doc, note, note.text)):
            for entry in entries_for(doc, note)[:1]:
                lacking[entry].append(note.text)
    made: list[Edit] = []
    for entry, texts in lacking.items():
        made += _with_notes(doc, entry, texts)
    return edits.edited(doc, made)


def _closings(doc: LivingDoc, notes: Sequence[FlagNote]) -> Iterator[Edit]:
    """Each open ledger item that a note closes gains brackets at its end, and keeps its words."""
    texts, wording = (
        {note.closes: note.text for note in notes if note.closes},
        WORDING[doc.language],
    )
    for item in open_items(doc) if texts else ():
        if item.label in texts:
            end = len(source_of(item.passage, doc.lines).rstrip(" |\\"))
            mark = wording.bracketed(f"{wording.closed} {in_brackets(texts[item.label])}")
            yield edits.within(doc, item.passage, end, end, mark)


def entries_for(doc: LivingDoc, note: FlagNote) -> list[Entry]:
    hits = doc.presence_of(note.work).hits
    return [doc.body.clauses[hit.clause] for hit in hits if hit.title and hit.status != "mentioned"]


def _with_notes(doc: LivingDoc, entry: Entry, texts: Sequence[str]) -> list[Edit]:
    passage, (start, _, old, is_whole) = entry.passage, doc.written(entry)
    if not is_whole:
        wording = style_of(doc, chains.holding(doc, entry)).wording
        return edits.rewritten(
            doc, passage, start, old, wording.with_parts(old, *link_notes(texts))
        )
    lines = doc.lines[passage.line - 1 : _last_line(doc, passage)]
    head = doc.lines[passage.head - 1] if passage.kind is PassageKind.ROW else ""
    noted = entries.with_notes(doc, lines, texts, head)
    return edits.rewritten(doc, passage, 0, "\n".join(lines), "\n".join(noted))


def _last_line(doc: LivingDoc, passage: Passage) -> int:
    """The last line of an entry's own text, or of the notes just under it."""
    last = passage.last if passage.is_paper else passage.end
    while last < len(doc.lines) and lists.text_of(doc.lines[last]).startswith(WARNING):
        last += 1
    return last


def _removals(doc: LivingDoc, note: FlagNote, text: str) -> Iterator[Edit]:
    """An edit that removes a note's text, for each place in which an entry of its work has it."""
    spellings = (*link_notes([text]), *entries.notes([text], True), *entries.notes([text], False))
    written = "|".join(map(re.escape, spellings))
    alone = rf" ?[(（\[【](?:{written})[)）\]】]"
    first = rf"(?<=[(（\[【])(?:{written}) ?[·,，;；] ?(?={WARNING})"
    pattern = f"{alone}|{first}|{_BEFORE}(?:{written}){_AFTER}"
    for entry in entries_for(doc, note) if spellings else ():
        passage, offset = entry.passage, 0
        for number in range(passage.line, max(passage.last, _last_line(doc, passage)) + 1):
            line = doc.lines[number - 1]
            if lists.text_of(line).strip() in spellings:
                yield Edit(number - 1, len(doc.lines[number - 2]), len(line), "", lines=1)
            elif WARNING in line:
                for match in re.finditer(pattern, line):
                    if not entry.chain or entry.start <= offset + match.start() <= entry.stop:
                        yield Edit(number, *match.span(), "")
            offset += len(line) + 1
