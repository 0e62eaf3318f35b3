"""Notes that correct, retract or update what the doc has anchored."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import Presence
from e1tui.kb.notes.model import AuthorVerdict
from e1tui.text import ids, sentences
from e1tui.text.strings import name_key
from e1tui.triage.hints import disputes, source_text
from e1tui.triage.hints.context import HintContext
from e1tui.triage.hints.hint import HintDraft, HintPassage

_LABEL_OPENS = re.compile(r"(?:^|[(\[【|:·—–]|\bv\d+(?:\.\d+)*)[\W\d]*$")
_LABEL_ENDS = re.compile(r" ?(?:$|[:)\]】|·—–(]|-? ?\d)")


def corrects(candidate: Candidate, presence: Presence, context: HintContext) -> Iterator[HintDraft]:
    """A note says of an anchored work that it was corrected, withdrawn or has a new version."""
    for source in candidate.sources:
        said = next(_corrections(source, context, "correcting", "correcting_labels"), None)
        if not said:
            continue
        name, found = candidate.works[0].name, presence
        if presence.status != "anchored":
            # "Erratum: GVA" is an item of its own, and only its title tells what it corrects.
            is_title = said.line == source.item.line
            works = disputes.named_works(source_text.searchable(source.item.title), context)
            works += [disputes.NamedWork(0, "", one) for one in source.item.cited[:1]]
            for work in works if is_title else ():
                name = work.name or ids.spell(work.identifier)
                if (found := disputes.presence_of(work, context)).status == "anchored":
                    break
        if found.status == "anchored":
            hit = found.hits[0]
            passages = said, HintPassage(context.doc.path, hit.line, hit.text)
            about = name_key(hit.title or name), name_key(said.text)
            yield HintDraft("corrects", about, passages, {"name": name, "section": hit.section})
            return


class Retraction(NamedTuple):
    """A source's word that a work was retracted or corrected."""

    source: Source
    line: int
    text: str  # a whole sentence


def retractions(candidate: Candidate, doc: LivingDoc, is_known: bool) -> list[Retraction]:
    """One for each source that has one. A work that is neither known to the doc nor reported by
    another source may just be about retractions, unless a title has the word as a label."""
    context, found = HintContext((), doc, doc.words, has_cards=False), []
    listed = context.word_list("retracting")
    for source in candidate.sources:
        lines = {said.line for said in _corrections(source, context, "retracting")}
        if not lines:
            continue
        # A line below the title says more than the title does.
        line = min(lines, key=lambda number: (number == source.item.line, number))
        text = source_text.plain(dict(source_text.lines(source))[line])
        # A title or a point is the line without its number or its label.
        quotes = (quote.text for quote in source.quotes if quote.line == line)
        titles = [source.item.title] if line == source.item.line else []
        text = next(filter(listed.search, (*quotes, *titles)), text)
        sentence = next(filter(listed.search, sentences.in_pieces(text)), text)
        found.append(Retraction(source, line, ids.without_secrets(sentence).rstrip("。.")))
    headings = (source_text.searchable(each.source.item.title).text for each in found)
    is_labelled = any(
        _LABEL_ENDS.match(title[word.end() :]) for title in headings for word in listed.find(title)
    )
    return found if is_known or is_labelled or len(found) < len(candidate.sources) else []


def _corrections(source: Source, context: HintContext, *names: str) -> Iterator[HintPassage]:
    """The lines that announce one. A plain word such as "update" does so only as a label."""
    listed = context.word_list(*names, "not_correcting")
    is_note = source.author and source.item.author_verdict != AuthorVerdict.REJECTED
    if not (is_note and listed.may_occur(source_text.written(source))):
        return
    for number, line in source_text.lines(source):
        plain = source_text.plain(line) if listed.may_occur(line) else ""
        text = source_text.searchable(plain).text
        for word in listed.find(text):
            before, after = text[: word.start()], text[word.end() :]
            is_in_title = (before + word[0]).lower()[-12:] in source.item.title.lower()
            is_set_off = (is_in_title and before.endswith(" ")) or _LABEL_OPENS.search(before[-40:])
            is_label = is_set_off and _LABEL_ENDS.match(after)
            # `Updated: 2026-09-16` is a field that any crawled paper has.
            is_dated_field = re.fullmatch(r"[\W\d]*", after) and re.search(r"\d{4}", after)
            is_sure = context.word_list("correcting").fullmatch(word[0])
            clause = re.split("[,，;；。.]", before)[-1]
            is_said = is_sure or (is_label and not (is_dated_field and not before.strip()))
            is_said = is_said and not context.word_list("not_correcting").fullmatch(word[0])
            if is_said and not disputes.is_denied_or_supposed(clause, context):
                yield HintPassage(source.path, number, source_text.around(plain, word.start()))
