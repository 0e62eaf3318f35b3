"""Notes that dispute, correct or retract what the doc has anchored."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import Presence
from e1tui.text import dates, ids
from e1tui.text.names import COINED, is_coined
from e1tui.text.sentences import in_pieces
from e1tui.text.strings import name_key, narrow
from e1tui.text.words import LATIN_WORD
from e1tui.triage.hints import source_text
from e1tui.triage.hints.hint import HintContext, HintDraft, HintPassage

_CAPITALISED = rf"(?=[A-Z]|{COINED}){LATIN_WORD}"
_NAME = re.compile(rf"(?<![A-Za-z0-9-]){_CAPITALISED}(?: {_CAPITALISED}){{0,5}}")
_BEFORE_LABEL = re.compile(r"(?:^|[(\[【|:·—–]|\bv\d+(?:\.\d+)*)[\W\d]*$")
_AFTER_LABEL = re.compile(r" ?(?:$|[:)\]】|·—–(]|-? ?\d)")
_MOST_DISPUTES = 40  # read in one source
_REACH = 200  # characters of a clause that are read on either side of a word
_NEGATION_REACH = 4  # characters between a Chinese negation and the word that it denies


class Retraction(NamedTuple):
    """A source's word that a work was retracted or corrected."""

    source: Source
    line: int
    text: str  # a whole sentence


class Subject(NamedTuple):
    """The work that a dispute or a correction may be about, and what the doc says of it."""

    name: str
    presence: Presence

    def is_plain_word(self) -> bool:
        """Whether it may have its capital only because it opens a sentence."""
        return self.name.isalpha() and not is_coined(self.name) and not self.presence.hits


class Announcement(NamedTuple):
    """A word of dispute or correction in a source."""

    word: re.Match[str]  # in its clause
    clause: str
    line: str  # plain and narrow
    position: int  # of the word in the line
    passage: HintPassage


def refutes(candidate: Candidate, presence: Presence, context: HintContext) -> Iterator[HintDraft]:
    """A note disputes, or fails to replicate, something that the doc has anchored."""
    for source in candidate.sources:
        disputes = _announced(source, context, "disputes", "disputed")
        for word, clause, _, _, passage in islice(disputes, _MOST_DISPUTES):
            subject = next(_named(clause[word.end() :][:_REACH], context), None)
            # `X refutes a belief` is no dispute of X, while `X is refuted` is.
            if not subject and not context.word_list("disputes").fullmatch(word[0]):
                subject = next(_named(clause[: word.start()][-_REACH:], context), None)
                if not subject or subject.is_plain_word():
                    subject = Subject(candidate.title, presence)
                    if presence.status != "anchored":
                        subject = next(_named_in_title(source, context, "rechecking"), None)
            if subject and subject.presence.status == "anchored":
                yield _against_entry("refutes", subject, passage, context)


def corrects(candidate: Candidate, presence: Presence, context: HintContext) -> Iterator[HintDraft]:
    """A note says of an anchored work that it was corrected, withdrawn or has a new version."""
    for source in candidate.sources:
        passage = next(_corrections(source, context, "correcting", "correcting_labels"), None)
        if passage is None:
            continue
        subjects = [Subject(candidate.works[0].name, presence)]
        if passage.line == source.item.line:
            # "Erratum: GVA" is an item of its own, so its title tells the work.
            subjects += _named_in_title(source, context, "correcting", "correcting_labels")
        for subject in subjects:
            if subject.presence.status == "anchored":
                yield _against_entry("corrects", subject, passage, context)
                return


def retractions(candidate: Candidate, doc: LivingDoc, is_known: bool) -> list[Retraction]:
    """The retraction of each source that has one. `is_known` says whether the doc has the work."""
    context = HintContext((), doc, doc.words, has_cards=False)
    retracting = context.word_list("retracting")
    retracted, is_in_a_label = [], False
    for source in candidate.sources:
        title, title_line = source.item.title, source.item.line
        lines = {passage.line for passage in _corrections(source, context, "retracting")}
        if not lines:
            continue
        line = min(lines - {title_line}, default=title_line)  # the body says more than the title
        # A title or a point is the line without its number or its label.
        texts = [quote.text for quote in source.quotes if quote.line == line]
        if line == title_line:
            texts.append(title)
        whole_line = source_text.plain(dict(source_text.lines(source))[line])
        text = next(filter(retracting.search, texts), whole_line)
        sentence = next(filter(retracting.search, in_pieces(text)), text)
        retracted.append(Retraction(source, line, ids.without_secrets(sentence).rstrip("。.")))
        if any(_AFTER_LABEL.match(narrow(title), word.end()) for word in retracting.find(title)):
            is_in_a_label = True
    # A work that only these sources know of may just be about retractions.
    has_other_sources = len(retracted) < len(candidate.sources)
    return retracted if is_known or is_in_a_label or has_other_sources else []


def _against_entry(
    kind: str, subject: Subject, passage: HintPassage, context: HintContext
) -> HintDraft:
    name, hit = subject.name, subject.presence.hits[0]
    entry = name_key(hit.title or name)
    # A further correction of one entry is news, and a further dispute is not.
    about = (entry, name_key(passage.text)) if kind == "corrects" else entry
    passages = passage, HintPassage(context.doc.path, hit.line, hit.text)
    return HintDraft(kind, about, passages, {"name": name, "section": hit.section})


def _named(text: str, context: HintContext) -> Iterator[Subject]:
    """The works that a text names. Its first id is taken to be that of its first name."""
    identifiers, text = ids.find_ids(text)[:1], ids.without(text)
    places = [(naming.start, naming.stop) for naming in context.doc.entries_named_in(text)]
    # A name that the doc lacks counts too, or the next one would be taken for what is disputed.
    places += (name.span() for name in _NAME.finditer(text))
    done = 0
    for start, stop in sorted(places, key=lambda place: (place[0], -place[1])):
        name = text[start:stop]
        if start >= done and not context.word_list("common_names").fullmatch(name):
            yield Subject(name, context.doc.presence(identifiers, [name]))
            identifiers, done = [], stop
    for identifier in identifiers:
        yield Subject(ids.spell(identifier), context.doc.presence(identifiers))


def _named_in_title(source: Source, context: HintContext, *lists: str) -> Iterator[Subject]:
    """The works that a title names beside a word of these lists, as in "Revisiting Medusa"."""
    title = source.item.title
    if word := context.word_list(*lists).search(title):
        yield from _named(f"{title[: word.start()]} {title[word.end() :]}", context)


def _corrections(source: Source, context: HintContext, *lists: str) -> Iterator[HintPassage]:
    """The lines that announce a correction. A plain word such as "update" must be a label."""
    if not source.author:
        return
    for match, _, line, start, passage in _announced(source, context, *lists, "not_correcting"):
        word, stop = match[0], start + len(match[0])
        before, after = line[max(0, start - 40) : start], line[stop : stop + _REACH]
        is_in_title = (before + word).lower()[-12:] in source.item.title.lower()
        is_set_off = (is_in_title and before.endswith(" ")) or _BEFORE_LABEL.search(before)
        # Any crawled paper has a field such as `Updated: 2026-09-16`.
        is_date = not before and not any(map(str.isalpha, after)) and dates.find(after)
        is_label = is_set_off and _AFTER_LABEL.match(after) and not is_date
        is_lookalike = context.word_list("not_correcting").fullmatch(word)
        if context.word_list("correcting").fullmatch(word) or (is_label and not is_lookalike):
            yield passage


def _announced(source: Source, context: HintContext, *lists: str) -> Iterator[Announcement]:
    """Each word of these lists that a source neither denies nor supposes."""
    listed = context.word_list(*lists)
    if source_text.is_rejected(source) or not listed.may_occur(source_text.written(source)):
        return
    for number, line in source_text.lines(source):
        if not listed.may_occur(line):
            continue
        text = source_text.plain(line)
        narrowed = narrow(text)
        for start, clause in source_text.clauses(text):
            for word in listed.find(clause):
                before, position = clause[: word.start()][-_REACH:], start + word.start()
                if not _is_denied_or_supposed(before, context):
                    passage = HintPassage(source.path, number, source_text.around(text, position))
                    yield Announcement(word, clause, narrowed, position, passage)


def _is_denied_or_supposed(before: str, context: HintContext) -> bool:
    """Whether the words before a verb take it back, as in `无法反驳` and `if it fails`."""
    for denial in context.word_list("denying").find(before):
        between = before[denial.end() :]
        if len(between.split()) < 3 if denial[0].isascii() else len(between) <= _NEGATION_REACH:
            return True
    return bool(context.word_list("supposing").search(before))
