"""The lines of an entry, drafted or typed by the curator, and of its notes and references."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from e1tui.kb.living import columns
from e1tui.kb.living.doc import LivingDoc, read_with
from e1tui.kb.living.model import CROSS_REFERENCE, Passage, PassageKind, Section
from e1tui.patch.facts import EntryFacts, unasked
from e1tui.patch.form import neighbours
from e1tui.patch.form.neighbours import Lesson, margin_of
from e1tui.patch.form.writing import AFTER_ID, AFTER_TITLE, EntryWriter
from e1tui.patch.model import WORDING, Addition, PatchWording
from e1tui.text import blocks, ids, lists
from e1tui.text.escaping import escape
from e1tui.text.inline import plain
from e1tui.text.strings import one_line

_AGREED = 0.5  # below this share of the votes, a form is a guess


class EntryDraft(NamedTuple):
    lines: tuple[str, ...]  # as they will stand in the doc
    is_guess: bool  # whether the section's own entries do not show this form
    words: str = ""  # those beside its name


def draft(doc: LivingDoc, lesson: Lesson, addition: Addition, template: str | None) -> EntryDraft:
    """The new entry, in the most natural spelling that reads back as it was meant."""
    wording, chosen = WORDING[doc.language], addition.own.words
    marker = wording.marker(addition) or (wording.promoted if lesson.is_marked else "")
    phrases = unasked(addition, doc.words) if chosen is None else [chosen]
    facts = EntryFacts.of(addition, marker, bool(lesson.head), phrases)
    return _first_that_reads_back(doc, lesson, facts, template)


@lru_cache(maxsize=512)
def _first_that_reads_back(
    doc: LivingDoc, lesson: Lesson, facts: EntryFacts, template: str | None
) -> EntryDraft:
    for attempt in _drafts(doc, lesson, facts, template):
        if _reads_back(doc, lesson, facts, attempt.lines):
            break
    return attempt


def _drafts(
    doc: LivingDoc, lesson: Lesson, facts: EntryFacts, template: str | None
) -> Iterator[EntryDraft]:
    """The ways to write an entry, the most natural first.

    Quotation marks keep a title such as "A + B" or "Provisional" from being read as syntax.
    """
    brief = replace(facts, summary="", phrases=(), authors="", venue="")
    spellings = [facts, brief]
    spellings += [replace(spelled, written=facts.quoted) for spelled in spellings]
    if template and template.lstrip().startswith("|") == bool(lesson.head):
        opening = lesson.examples[0].opening
        for spelled in spellings:
            text = _from_template(template, spelled, WORDING[doc.language])
            indented = text.replace("\n", "\n" + indent_under(opening))
            yield EntryDraft(lesson.lines(opening + indented), False)
    for spelled in spellings:
        yield from _by_example(doc, lesson, spelled)
    for spelled in spellings:
        yield from _by_example(doc, neighbours.made_up(doc, lesson), spelled)


def _by_example(doc: LivingDoc, lesson: Lesson, facts: EntryFacts) -> Iterator[EntryDraft]:
    writer = EntryWriter(doc, lesson.examples, facts)
    if best := writer.best(lesson.table):
        text = _completed(best.text, facts, WORDING[doc.language])
        words = plain(writer.summary) if writer.summary in text else ""
        is_guess = lesson.is_guess or best.agreed < _AGREED
        yield EntryDraft(lesson.lines(best.example.opening + text), is_guess, words)


def _completed(text: str, facts: EntryFacts, wording: PatchWording) -> str:
    """A draft with the marker, and with the ids that its form has no place for."""
    extra = facts.missing_from(text)
    if facts.marker:
        extra.append(facts.marker)
    if extra and AFTER_ID in text:
        text = text.replace(AFTER_ID, wording.comma.join(["", *extra]), 1)
    elif extra:
        # In `**Title:** words`, the colon has to follow the bracket.
        text = re.sub(rf"([:：])(\*\*{AFTER_TITLE})", r"\2\1", text)
        text = text.replace(AFTER_TITLE, wording.bracketed(*extra), 1)
    return text.replace(AFTER_ID, "").replace(AFTER_TITLE, "")


def _from_template(template: str, facts: EntryFacts, wording: PatchWording) -> str:
    """A marker or an id that the template forgets goes at the end of its first line."""
    text = facts.fill(lists.text_of(template))
    missing = facts.missing_from(text) if facts.ids else []
    marker = "" if "{marker}" in template else facts.marker
    return _after_first_line(text, wording.bracketed(*missing, marker))


def _after_first_line(text: str, more: str) -> str:
    """A text with more at the end of its first line, or of that row's last cell."""
    end = len(text.partition("\n")[0].rstrip(" |"))
    return text[:end] + more + text[end:]


def _reads_back(doc: LivingDoc, lesson: Lesson, facts: EntryFacts, lines: Sequence[str]) -> bool:
    """Whether the doc's reader would find this work, with its status, and no other work's id."""
    lines = [line.removeprefix(lesson.margin) if line.strip(" \t>") else "" for line in lines]
    # A heading reads as a paper only among others, so it is read as a bullet.
    if lines[0].startswith("#"):
        lines = ["- " + lists.text_of(lines[0]), *(f"  {line}" for line in lines[1:])]
    text = "\n".join([*lesson.head, *lines])
    alone = read_with(text.encode(), doc.path, doc.words)
    presence = alone.presence(facts.ids, [facts.title], facts.urls)
    if (presence.status, presence.adjacent) != facts.standing:
        return False
    cited = {key for key in alone.body.ids if ids.kind(key) != "url" and "/" not in key}
    if not cited <= set(facts.ids) <= alone.body.ids.keys():
        return False
    before, title, _ = text.partition(facts.written)
    if not title or before.endswith((*'*["“《「_',)) or facts.quoted in text:
        return True
    # A title that nothing sets off must not read as a chain or a marker.
    bare = doc.reader.entries(Passage(PassageKind.ITEM, 0, 0, 0), f"- {facts.written}")
    return sum(bool(entry.title) for entry in bare) == 1 and bare[0].status == "anchored"


def with_notes(
    doc: LivingDoc, lines: Sequence[str], warnings: Sequence[str], head: str
) -> list[str]:
    """An entry's lines with ⚠️ notes. `head` is that of its table, if it is a row."""
    first, *rest = lines
    texts = notes(warnings, bool(head))
    if head and (cells := columns.cell_places(first)):
        named = (columns.column(head, kind, doc.words) for kind in ("status", "title"))
        column = next((place for place in named if 0 <= place < len(cells)), 0)
        end = len(first[: cells[column][1]].rstrip())
        return [first[:end] + " ".join(["", *texts]) + first[end:], *rest]
    opening = "" if first.startswith("#") else first[: lists.text_start(first)]
    margin = _note_margin(opening, lines[-1])
    return [*lines, *(margin + text for text in texts)]


def indent_under(opening: str) -> str:
    """What stands before the further lines of an entry whose first line opens with `opening`."""
    marker = lists.marker(opening)
    if not marker or marker.sign in lists.BULLETS:
        return marker.indent if marker else opening.rstrip("# ")
    return re.sub(r"[^>\s]", " ", opening.removesuffix(marker.task))


def notes(warnings: Sequence[str], in_table: bool) -> list[str]:
    texts = dict.fromkeys(filter(None, map(one_line, warnings)))
    return [f"⚠️ {escape(text, in_table)}" for text in texts]


def _note_margin(opening: str, above: str) -> str:
    """What leads the notes of an entry that opens with `opening` and ends in the line `above`.

    They are bullets under a list item or after an entry's fields, and else further lines.
    """
    field = lists.marker(above)
    marker = lists.marker(opening) or (field if field and not field.number else None)
    is_list = marker and marker.sign not in lists.BULLETS
    sign = marker.sign if marker and marker.sign in "*+" else "-"
    return indent_under(opening) + (f"{sign} " if is_list else "")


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
    work = facts.written + wording.bracketed(*extra)
    return f"{CROSS_REFERENCE} " + wording.see.format(work=work, section=escape(home.heading))


def with_marker(addition: Addition, wording: PatchWording) -> str:
    """The curator's text, with another marker if the verdict has changed since it was typed."""
    text, old, new = addition.own.text, addition.own.marker, wording.marker(addition)
    if old is None or old == new:
        return text
    if old and old in text:
        return (new or wording.anchored).join(text.rsplit(old, 1))
    return _after_first_line(text, wording.bracketed(new))


def is_row(text: str) -> bool:
    return text.lstrip(" >").startswith("|")


def as_link(text: str) -> str:
    """On one line, and without a bullet or the bars of a row."""
    lines = (" ".join(blocks.cells(line)) if is_row(line) else line for line in text.split("\n"))
    return " ".join(" ".join(map(lists.text_of, lines)).split())


def like(text: str, model: str) -> str:
    """The text with the bullet, number or `#` marks that `model` opens with, if it has none."""
    text = as_link(text) if is_row(text) and "|" not in model else text
    if lists.text_of(text) == text.lstrip(" \t>"):
        return model[: lists.text_start(model)] + lists.text_of(text)
    return text if margin_of(text) else margin_of(model) + text
