"""The lines of a new entry, of its ⚠️ notes and of its cross-references."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from e1tui.kb.living import columns
from e1tui.kb.living.clauses import ClauseReader
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.matching import key_of
from e1tui.kb.living.model import CROSS_REFERENCE, Section
from e1tui.patch import edits, forms, shapes
from e1tui.patch.facts import EntryFacts, cite
from e1tui.patch.forms import SectionForm, indent_under
from e1tui.patch.model import Addition
from e1tui.patch.wording import WORDING, PatchWording
from e1tui.text import ids, lists
from e1tui.text.escaping import escape
from e1tui.text.strings import one_line


@lru_cache(maxsize=4)
def reader_of(doc: LivingDoc) -> ClauseReader:
    return ClauseReader(doc.words, doc.definitions)


class EntryDraft(NamedTuple):
    lines: tuple[str, ...]  # as they will stand in the doc, without ⚠️ notes
    is_guess: bool  # whether the section's own entries do not show this form


def draft(
    doc: LivingDoc, place: int, addition: Addition, template: str | None = None
) -> EntryDraft:
    form = forms.form_of(doc, place)
    lines = _entry(doc, form, replace(addition, warnings=()), 0, template)
    return EntryDraft(tuple(lines), form.is_new and not template)


def with_notes(doc: LivingDoc, place: int, lines: Sequence[str], addition: Addition) -> list[str]:
    """An entry's lines with the addition's ⚠️ notes."""
    form = forms.form_of(doc, place)
    texts = notes(addition, bool(form.table))
    if not form.table:
        return [*lines, *note_lines(form.opening(0), texts, lines[-1])]
    column = form.table.title if form.table.status < 0 else form.table.status
    places = columns.cell_places(lines[0])
    end = len(lines[0][: places[min(column, len(places) - 1)][1]].rstrip())
    return [lines[0][:end] + "".join(f" {text}" for text in texts) + lines[0][end:], *lines[1:]]


def insert(
    doc: LivingDoc,
    place: int,
    written: Sequence[tuple[Addition, Sequence[str]]],
    references: Sequence[str] = (),
) -> list[edits.Edit]:
    """The edits that put a section's new entries and cross-references in their places."""
    form = forms.form_of(doc, place)
    blocks = [
        [first.replace(form.opening(0), form.opening(turn), 1), *rest]
        for turn, (_, (first, *rest)) in enumerate(written)
    ]
    lines = forms.laid_out(doc, form, blocks, references)
    return [edits.insert(doc, form.after, lines)] if lines else []


def plain_line(doc: LivingDoc, addition: Addition) -> str:
    """The work as one bullet that reads back as it."""
    return _entry(doc, forms.plain_form(doc), Addition(addition.work, addition.section), 0, None)[0]


def _entry(
    doc: LivingDoc, form: SectionForm, addition: Addition, place: int, template: str | None
) -> list[str]:
    """The new entry at `place`, in the most natural spelling that reads back as it was meant."""
    wording = WORDING[doc.language]
    facts = EntryFacts.of(addition, _marker(form, addition, wording), bool(form.table))
    for spelling, own_template in _spellings(facts, template):
        lines = _lines(form, spelling, (), place, wording, own_template)
        if _reads_back(doc, form, addition, facts, lines):
            break
    if addition.warnings:
        return _lines(
            form, spelling, notes(addition, bool(form.table)), place, wording, own_template
        )
    return lines


def notes(addition: Addition, in_table: bool) -> list[str]:
    texts = dict.fromkeys(filter(None, map(one_line, addition.warnings)))
    return [f"⚠️ {escape(text, in_table)}" for text in texts]


def note_lines(opening: str, texts: Sequence[str], above: str) -> list[str]:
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


def _marker(form: SectionForm, addition: Addition, wording: PatchWording) -> str:
    """The marker that gives the new entry its status, in a place that may give it another."""
    if addition.adjacent:
        return wording.adjacent
    if addition.provisional:
        return wording.provisional
    is_marked = form.context.status == "provisional" or form.context.adjacent
    return wording.promoted if is_marked else ""


def _spellings(facts: EntryFacts, template: str | None) -> Iterator[tuple[EntryFacts, str | None]]:
    """The ways to write an entry, the most natural first.

    Quotation marks keep a title such as "A + B" or "Provisional" from being read as syntax.
    """
    brief = replace(facts, summary="", authors="")
    for own_template in dict.fromkeys([template, None]):
        yield facts, own_template
        yield brief, own_template
        yield replace(facts, written=facts.quoted), own_template
        yield replace(brief, written=facts.quoted), own_template


def _lines(
    form: SectionForm,
    facts: EntryFacts,
    texts: Sequence[str],
    place: int,
    wording: PatchWording,
    template: str | None,
) -> list[str]:
    if form.table and not (template or "").lstrip().startswith("|"):
        return [form.margin + form.table.row(facts, texts, wording, place)]
    if template and (form.table or not template.lstrip().startswith("|")):
        text = _from_template(template, facts, wording, texts if form.table else ())
    else:
        text = shapes.write(form.shape, facts, wording)
    first, *rest = text.split("\n")
    opening = form.opening(place)
    lines = [opening + first, *(indent_under(opening) + line.lstrip() for line in rest)]
    # Two blanks at the end of a line break it; any others are a neighbour's slip.
    lines = [line if re.search(r"[^\s>]  $", line) else line.rstrip() for line in lines]
    return lines if form.table else lines + note_lines(opening, texts, lines[-1])


def _from_template(
    template: str, facts: EntryFacts, wording: PatchWording, texts: Sequence[str]
) -> str:
    """The section gives the bullet; a marker or id that the template forgets follows the title."""
    text = facts.fill(lists.text_of(template))
    found = {one for one, _, _ in ids.scan(text)}
    extra = [cite(one) for one in facts.ids if one not in found]
    extra += [facts.marker] if facts.marker and "{marker}" not in template else []
    more = wording.bracketed(extra) + "".join(f" {note}" for note in texts)
    end = re.search(r" *(?:\|\s*$|\n|$)", text)
    return text[: end.start()] + more + text[end.start() :] if end else text


def _reads_back(
    doc: LivingDoc, form: SectionForm, addition: Addition, facts: EntryFacts, lines: Sequence[str]
) -> bool:
    """Whether the doc's reader would see one entry, with this title, these ids and this status."""
    is_closed = form.context.status == "mentioned"
    context = form.context._replace(status="anchored") if is_closed else form.context
    clauses = reader_of(doc).entries(context, "\n".join(lines))
    titled = [clause for clause in clauses if clause.title]
    if len(titled) != 1:
        return False
    (read,) = titled
    page = ids.of_link(facts.url) if facts.url and facts.url in "".join(lines) else ""
    return (
        (key_of(read.title) == key_of(facts.title) or _is_cut_at_colon(read.title, facts))
        and set(read.ids) == set(facts.ids)
        and (not page or page in (*read.ids, *read.urls))
        and read.status == addition.status
        and read.adjacent in (addition.adjacent, form.context.adjacent and addition.provisional)
    )


def _is_cut_at_colon(title: str, facts: EntryFacts) -> bool:
    """`LMCache：缓存层` reads as the name LMCache, which with a link is enough to find it by."""
    has_page = bool(facts.url and ids.of_link(facts.url))
    return has_page and facts.title.startswith((f"{title}：", f"{title}（"))
