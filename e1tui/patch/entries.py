"""The lines of a new entry, of its ⚠️ notes and of its cross-references."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from e1tui.kb.living import columns
from e1tui.kb.living.clauses import ClauseReader
from e1tui.kb.living.doc import LivingDoc, read_with
from e1tui.kb.living.model import CROSS_REFERENCE, Passage, PassageKind, Section, Status
from e1tui.patch import phrases
from e1tui.patch.facts import EntryFacts, cite
from e1tui.patch.form import filling, lessons, order
from e1tui.patch.form.lessons import Lesson
from e1tui.patch.form.voting import EntryWriter
from e1tui.patch.model import Addition
from e1tui.patch.wording import WORDING, PatchWording
from e1tui.text import ids, lists
from e1tui.text.escaping import escape
from e1tui.text.inline import Inline, plain
from e1tui.text.strings import one_line

_AGREED = 0.5  # below this share of the votes, a form is a guess
_TRIED = 3  # of the best drafts, before a plainer spelling is tried
DEFINITION = re.compile(r"\[(\^?[^\[\]]+)\]: ")


class EntryDraft(NamedTuple):
    lines: tuple[str, ...]  # as they will stand in the doc; then any footnote or link definitions
    is_guess: bool  # whether the section's own entries do not show this form
    words: str = ""  # those beside its name


class _Meant(NamedTuple):
    """What an entry must read back as, besides its ids and its title."""

    urls: tuple[str, ...]
    status: Status
    adjacent: bool


@lru_cache(maxsize=4)
def reader_of(doc: LivingDoc) -> ClauseReader:
    return ClauseReader(doc.words, doc.definitions)


def draft(
    doc: LivingDoc, place: int, addition: Addition, template: str | None = None
) -> EntryDraft:
    """The new entry, in the most natural spelling that reads back as it was meant."""
    return _draft(doc, lesson_for(doc, place, addition), addition, template)


def lesson_for(doc: LivingDoc, place: int, addition: Addition) -> Lesson:
    return lessons.lesson(doc, place, order.spot(doc, place, EntryFacts.of(addition))[0])


def _draft(doc: LivingDoc, lesson: Lesson, addition: Addition, template: str | None) -> EntryDraft:
    marker = _marker(lesson.context, addition, WORDING[doc.language])
    words = (
        phrases.unasked(addition, doc.words) if addition.own.words is None else [addition.own.words]
    )
    facts = EntryFacts.of(addition, marker, bool(lesson.head), words)
    meant = _Meant(addition.work.urls, addition.status, addition.adjacent)
    return _first_that_reads_back(doc, lesson, facts, meant, template)


@lru_cache(maxsize=512)
def _first_that_reads_back(
    doc: LivingDoc, lesson: Lesson, facts: EntryFacts, meant: _Meant, template: str | None
) -> EntryDraft:
    for found in _drafts(doc, lesson, facts, template):
        if _reads_back(doc, lesson, meant, facts, found.lines):
            break
    return found


def _drafts(
    doc: LivingDoc, lesson: Lesson, facts: EntryFacts, template: str | None
) -> Iterator[EntryDraft]:
    """The ways to write an entry, the most natural first.

    Quotation marks keep a title such as "A + B" or "Provisional" from being read as syntax.
    """
    brief = replace(facts, summary="", phrases=(), authors="", venue="")
    spellings = [facts, brief, *(replace(one, written=facts.quoted) for one in (facts, brief))]
    if template and template.lstrip().startswith("|") == bool(lesson.head):
        opening = lesson.examples[0].opening
        for one in spellings:
            lines = _from_template(template, one, WORDING[doc.language]).split("\n")
            yield EntryDraft(
                lesson.lines(opening + f"\n{indent_under(opening)}".join(lines)), False
            )
    yield from (found for one in spellings for found in _by_example(doc, lesson, one))
    made_up = lessons.plain(doc, lesson)
    yield from (found for one in spellings for found in _by_example(doc, made_up, one))


def _by_example(doc: LivingDoc, lesson: Lesson, facts: EntryFacts) -> Iterator[EntryDraft]:
    writer = EntryWriter(doc, lesson.examples, facts)
    for text, agreed, example in writer.votes("".join(lesson.head[:1]))[:_TRIED]:
        links = writer.filler.definitions.items()
        defined = [f"[{label}]: {address}" for address, label in links if f"][{label}]" in text]
        if filling.NEW_FOOTNOTE in text:
            label, note = _footnote(doc, facts)
            text = text.replace(filling.NEW_FOOTNOTE, f"[^{label}]")
            defined.append(f"[^{label}]: {note}")
        text = _completed(text, "\n".join(defined), facts, doc)
        lines = (*lesson.lines(example.opening + text), *defined)
        words = writer.filler.summary
        yield EntryDraft(lines, lesson.is_guess or agreed < _AGREED, plain(words) * (words in text))


def _footnote(doc: LivingDoc, facts: EntryFacts) -> tuple[int, str]:
    """The next free number, and the work as the doc's footnotes would cite it."""
    labels = [label[1:] for label in doc.definitions if label.startswith("^")]
    number = 1 + max((int(label) for label in labels if label.isdecimal()), default=0)
    facts = replace(facts, marker="", summary="", phrases=())
    votes = EntryWriter(doc, lessons.footnotes(doc), facts).votes("")
    return number, _completed(votes[0].text, "", facts, doc)


def _completed(text: str, defined: str, facts: EntryFacts, doc: LivingDoc) -> str:
    """With the marker, and with the ids that the form has no place for."""
    found = {one.identifier for one in Inline(f"{text} {defined}").references}
    missing = [cite(one) for one in facts.ids if one not in found]
    if not facts.ids and facts.url and facts.url not in text + defined:
        missing = facts.references
    marker = [facts.marker] if facts.marker else []
    if filling.IN_STATUS in text:
        text, marker = text.replace(filling.IN_STATUS, "".join(f"{one} " for one in marker), 1), []
    if filling.IN_BRACKETS in text:
        text = text.replace(
            filling.IN_BRACKETS, "".join(f" · {one}" for one in missing + marker), 1
        )
    elif missing or marker:
        text = re.sub(rf"([:：])(\*\*{filling.AFTER_TITLE})", r"\2\1", text)
        text = text.replace(
            filling.AFTER_TITLE, WORDING[doc.language].bracketed(missing + marker), 1
        )
    return re.sub("|".join(filling.PLACES), "", text)


def _from_template(template: str, facts: EntryFacts, wording: PatchWording) -> str:
    """The section gives the bullet; a marker or id that the template forgets follows the title."""
    text = facts.fill(lists.text_of(template))
    found = {one for one, _, _ in ids.scan(text)}
    extra = [cite(one) for one in facts.ids if one not in found]
    extra += [facts.marker] if facts.marker and "{marker}" not in template else []
    more = wording.bracketed(extra)
    end = re.search(r" *(?:\|\s*$|\n|$)", text)
    return text[: end.start()] + more + text[end.start() :] if end else text


def _reads_back(
    doc: LivingDoc, lesson: Lesson, meant: _Meant, facts: EntryFacts, lines: Sequence[str]
) -> bool:
    """Whether the doc's reader would find this work, with its status, and no other work's id."""
    own, defined = parted(lines)
    margin = len(own[0]) - len(own[0].lstrip(" \t>"))
    own = [re.sub(rf"^[ \t>]{{0,{margin}}}", "", line) for line in own]
    # A heading reads as a paper only among others, so it is read as a bullet.
    if own[0].startswith("#"):
        own = ["- " + lists.text_of(own[0]), *(f"  {line}" for line in own[1:])]
    read = read_with("\n".join([*lesson.head, *own, "", *defined]).encode(), doc.path, doc.words)
    found = read.presence(facts.ids, [facts.title], meant.urls)
    bare = reader_of(doc).entries(Passage(PassageKind.ITEM, 0, 0, 0), f"- {facts.written}")
    is_syntax = len([one for one in bare if one.title]) != 1 or bare[0].status != "anchored"
    before, title, _ = "".join(own).partition(facts.written)
    is_set_off = not title or before.endswith((*'*["“《「_',)) or facts.quoted in "".join(own)
    return (
        (found.status, found.adjacent) == (meant.status, meant.adjacent)
        and (is_set_off or not is_syntax)
        and {key for key in read.body.ids if ids.kind(key) != "url" and "/" not in key}
        <= {*facts.ids}
        and set(facts.ids) <= read.body.ids.keys()
    )


def parted(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """An entry's own lines, and the definitions of its footnote and its reference links."""
    defined = [line for line in lines[1:] if DEFINITION.match(line)]
    return [line for line in lines if line not in defined], defined


def _marker(context: Passage, addition: Addition, wording: PatchWording) -> str:
    """The marker that gives the new entry its status, in a place that may give it another."""
    if addition.adjacent:
        return wording.adjacent
    if addition.provisional:
        return wording.provisional
    return wording.promoted if context.status == "provisional" or context.adjacent else ""


def with_notes(
    doc: LivingDoc, lines: Sequence[str], warnings: Sequence[str], head: str
) -> list[str]:
    """An entry's lines with ⚠️ notes. `head` is that of its table, if it is a row."""
    (first, *rest), defined = parted(lines)
    texts = notes(warnings, bool(head))
    if head and (cells := columns.cell_places(first)):
        named = (columns.column(head, kind, doc.words) for kind in ("status", "title"))
        column = next((at for at in named if 0 <= at < len(cells)), 0)
        end = len(first[: cells[column][1]].rstrip())
        return [first[:end] + "".join(f" {text}" for text in texts) + first[end:], *rest, *defined]
    opening = "" if first.startswith("#") else first[: lists.text_start(first)]
    return [first, *rest, *_note_lines(opening, texts, [first, *rest][-1]), *defined]


def indent_under(opening: str) -> str:
    """What stands before the further lines of an entry whose first line opens with `opening`."""
    marker = lists.marker(opening)
    if not marker or marker.sign in lists.BULLETS:
        return marker.indent if marker else opening.rstrip("# ")
    return re.sub(r"[^>\s]", " ", opening.removesuffix(marker.task))


def notes(warnings: Sequence[str], in_table: bool) -> list[str]:
    texts = dict.fromkeys(filter(None, map(one_line, warnings)))
    return [f"⚠️ {escape(text, in_table)}" for text in texts]


def _note_lines(opening: str, texts: Sequence[str], above: str) -> list[str]:
    """The notes under an entry that opens with `opening` and ends in the line `above`.

    They are bullets under a list item or after an entry's fields, and else further lines.
    """
    field = lists.marker(above)
    marker = lists.marker(opening) or (field if field and not field.number else None)
    is_list = marker and marker.sign not in lists.BULLETS
    sign = marker.sign if marker and marker.sign in "*+" else "-"
    margin = indent_under(opening) + (f"{sign} " if is_list else "")
    return [margin + text for text in texts]


def reference(doc: LivingDoc, addition: Addition, home: Section, adjacent: bool) -> str:
    """What points from a further section to the entry. It reads as a mere mention."""
    wording, facts = WORDING[doc.language], EntryFacts.of(addition)
    # A work that the doc has only by name, or on its id list, is not cited by its id:
    # the id would then be a mere mention.
    presence = doc.presence(facts.ids, addition.work.titles, addition.work.urls)
    hits = presence.hits if presence.status in ("anchored", "provisional") else ()
    is_given = not hits or (
        hits[0].fit not in ("part", "listed") and set(facts.ids[:1]) <= set(hits[0].ids)
    )
    extra = facts.references[:1] if facts.ids and is_given else []
    extra += [wording.only_adjacent] if adjacent else []
    work = facts.written + wording.bracketed(extra)
    return f"{CROSS_REFERENCE} " + wording.see.format(work=work, section=escape(home.heading))
