"""Notes that dispute, correct or retract what the doc has anchored.

Only a title, a heading or a label announces that. One word in running prose proves nothing.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import Presence
from e1tui.kb.notes.model import Quote
from e1tui.text import ids
from e1tui.text.names import COINED, short_name
from e1tui.text.strings import name_key, narrow, width
from e1tui.text.words import LATIN_WORD, WordList
from e1tui.triage.hints import source_text
from e1tui.triage.hints.hint import HintDraft, HintPassage
from e1tui.triage.hints.source_text import listed

CORRECTING = ("correcting", "correcting_labels")  # the lists whose words announce one

_CAPITALISED = rf"(?=[A-Z]|{COINED}){LATIN_WORD}"
_NAME = re.compile(rf"(?<![A-Za-z0-9-]){_CAPITALISED}(?: {_CAPITALISED}){{0,5}}")
_AFTER_LABEL = re.compile(r" ?(?:$|[:)\]】|·—–(]|-? ?\d)")
_LONGEST_LABEL = 30  # columns
_SHORT_VALUE = 80  # columns; a field with no more than this may announce in its value too


class Announcement(NamedTuple):
    """A word of dispute or correction, with the text on either side of it."""

    before: str
    word: str
    after: str
    passage: HintPassage


class Retraction(NamedTuple):
    """A source's word that a work was retracted or corrected."""

    source: Source
    line: int
    text: str  # a whole sentence


class Subject(NamedTuple):
    """The work that a dispute or a correction may be about, and what the doc says of it."""

    name: str
    presence: Presence


def refutes(candidate: Candidate, presence: Presence, doc: LivingDoc) -> Iterator[HintDraft]:
    """A note disputes, or fails to replicate, something that the doc has anchored."""
    for source in candidate.sources:
        for before, word, after, passage in _announced(source, doc, "disputes", "disputed"):
            subjects = list(_named(after, doc))
            # `X refutes a belief` is no dispute of X, while `X is refuted` is.
            if not listed(doc.words, "disputes").fullmatch(word):
                subjects += _named(before, doc)
                subjects.append(Subject(candidate.title, presence))
            if subjects and subjects[0].presence.status == "anchored":
                yield _against_entry("refutes", subjects[0], passage, doc)


def corrects(candidate: Candidate, presence: Presence, doc: LivingDoc) -> Iterator[HintDraft]:
    """A note says of an anchored work that it was corrected, withdrawn or has a new version."""
    for source in candidate.sources:
        for before, _, after, passage in _corrections(source, doc):
            subjects = [Subject(candidate.works[0].name, presence)]
            if passage.line == source.item.line:
                # "Erratum: GVA" is an item of its own, so its title tells the work.
                subjects += _named(f"{before} {after}", doc)
            for subject in subjects:
                if subject.presence.status == "anchored":
                    yield _against_entry("corrects", subject, passage, doc)
                    return


def retractions(candidate: Candidate, doc: LivingDoc, is_known: bool) -> list[Retraction]:
    """The retraction of each source that has one. `is_known` says whether the doc has the work."""
    retracted, is_in_a_label = [], False
    for source in candidate.sources:
        stated = next(_announced(source, doc, "retracting"), None)
        announcement = stated or next(_corrections(source, doc), None)
        if announcement is None:
            continue
        # A sentence says more than a title or a label does, and tells what an "update" is about.
        passage = announcement.passage
        fuller = (quote for quote in source.quotes if _retracts(quote.text, doc))
        if quote := next(fuller, stated and Quote(passage.text, passage.line)):
            text = ids.without_secrets(quote.text).rstrip("。.")
            retracted.append(Retraction(source, quote.line, text))
            is_label = _AFTER_LABEL.match(announcement.after) or passage.line != source.item.line
            is_in_a_label |= bool(is_label)
    # A work that only these sources know of may just be about retractions.
    has_other_sources = len(retracted) < len(candidate.sources)
    return retracted if is_known or is_in_a_label or has_other_sources else []


def _retracts(text: str, doc: LivingDoc) -> bool:
    word = listed(doc.words, "retracting").search(text)
    return word is not None and not _is_denied(text[: word.start()], doc)


def _is_denied(before: str, doc: LivingDoc) -> bool:
    return listed(doc.words, "denying").ends(before.rstrip(), slack=1)


def _against_entry(kind: str, subject: Subject, passage: HintPassage, doc: LivingDoc) -> HintDraft:
    name, hit = subject.name, subject.presence.hits[0]
    entry = name_key(hit.title or name)
    # A further correction of one entry is news, and a further dispute is not.
    about = (entry, name_key(passage.text)) if kind == "corrects" else entry
    passages = passage, HintPassage(doc.path, hit.line, hit.text)
    values = {"name": short_name(hit.title) or name, "section": hit.section}
    return HintDraft(kind, about, passages, values)


def _named(text: str, doc: LivingDoc) -> Iterator[Subject]:
    """The works that a text names. Its first id is taken to be that of its first name."""
    identifiers, text = ids.find_ids(text)[:1], ids.without(text)
    places = [(naming.start, naming.stop) for naming in doc.entries_named_in(text)]
    # A name that the doc lacks counts too, or the next one would be taken for what is disputed.
    places += (name.span() for name in _NAME.finditer(text))
    done = 0
    for start, stop in sorted(places, key=lambda place: (place[0], -place[1])):
        name = text[start:stop]
        if start >= done and not listed(doc.words, "common_names").fullmatch(name):
            yield Subject(name, doc.presence(identifiers, [name]))
            identifiers, done = [], stop
    for identifier in identifiers:
        yield Subject(ids.spell(identifier), doc.presence(identifiers))


def _corrections(source: Source, doc: LivingDoc) -> Iterator[Announcement]:
    """A plain word such as "update" must be a label, and of more than a crawler's date."""
    yield from _announced(source, doc, "correcting")
    for announcement in _announced(source, doc, "correcting_labels"):
        before, _, after, _ = announcement
        is_label = (
            not before.strip()[-1:].isalpha() or announcement.passage.line == source.item.line
        )
        says_more = any(map(str.isalpha, before + after))
        if is_label and _AFTER_LABEL.match(after) and says_more:
            yield announcement


def _announced(source: Source, doc: LivingDoc, *lists: str) -> Iterator[Announcement]:
    """Each word of these lists in a source's title, headings and fields, unless it is denied."""
    wanted = listed(doc.words, *lists, "not_correcting")
    is_read = source.author and not source_text.is_rejected(source)
    if not is_read or not _may_announce(wanted, source.item.title, source_text.written(source)):
        return
    for number, text, stop in _set_off(source, wanted, doc):
        narrowed = narrow(text)
        for word in wanted.find(narrowed[:stop]):
            before, after = narrowed[: word.start()], narrowed[word.end() :]
            is_other_word = listed(doc.words, "not_correcting").fullmatch(word[0])
            if not (is_other_word or _is_denied(before, doc)):
                yield Announcement(before, word[0], after, HintPassage(source.path, number, text))


@lru_cache(16)  # each work of an item with many ids asks about the same text
def _may_announce(wanted: WordList, title: str, text: str) -> bool:
    return wanted.may_occur(title + text)


def _set_off(source: Source, wanted: WordList, doc: LivingDoc) -> Iterator[tuple[int, str, int]]:
    """The title, the headings and the fields, each with its line and how much of it is set off."""
    item = source.item
    prose_labels = listed(doc.words, "points_labels", "tldr_labels", "summary_labels")
    if not (item.text.startswith("#") and wanted.search(item.text.partition("\n")[0])):
        yield item.line, item.title, len(item.title)
    for number, line in source_text.lines(source):
        text = source_text.plain(line) if wanted.may_occur(line) else ""
        label, colon, value = narrow(text).partition(":")
        if line.startswith("#"):
            yield number, text, len(text)
        elif colon and width(label[:_LONGEST_LABEL]) < _LONGEST_LABEL and "(" not in label:
            is_prose = width(value[: _SHORT_VALUE + 1]) > _SHORT_VALUE or prose_labels.search(label)
            yield number, text, len(label) if is_prose else len(text)
