"""Notes that dispute what the doc has anchored."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.presence import Presence
from e1tui.kb.notes.model import AuthorVerdict
from e1tui.text import ids
from e1tui.text.excerpts import Excerpt
from e1tui.text.inline import Inline, plain_with_targets
from e1tui.text.strings import name_key
from e1tui.triage.hints import names, source_text
from e1tui.triage.hints.context import HintContext
from e1tui.triage.hints.hint import HintDraft, HintPassage

_WITHIN_TITLE = re.compile(r" (?:(?:for|of|the|and|a|an|to) ){0,2}(?:[A-Z]\w+ ){0,3}")
_ASIDE = re.compile(r"[:(—]")
_MOST_DISPUTES = 40  # read in one source
_NEGATION_REACH = 4  # characters between a Chinese negation and the word that it denies


class NamedWork(NamedTuple):
    """A work as a sentence names it: by name, by id or link, or by both."""

    start: int
    name: str
    identifier: str = ""


_UNNAMED = NamedWork(0, "")


def refutes(candidate: Candidate, presence: Presence, context: HintContext) -> Iterator[HintDraft]:
    """A note disputes, or fails to replicate, something that the doc has anchored."""
    for source in candidate.sources:
        for line, previous, sentence, word in islice(_disputes(source, context), _MOST_DISPUTES):
            work = _disputed_work(word, sentence, previous, context)
            if work is _UNNAMED:
                work = _implied_work(source, candidate, presence, context)
            if work and (found := presence_of(work, context)).status == "anchored":
                hit, name = found.hits[0], work.name or ids.spell(work.identifier)
                passages = (
                    HintPassage(source.path, line, source_text.around(sentence.text, word.start())),
                    HintPassage(context.doc.path, hit.line, hit.text),
                )
                values = {"name": name, "section": hit.section}
                yield HintDraft("refutes", name_key(hit.title or name), passages, values)


def _disputes(
    source: Source, context: HintContext
) -> Iterator[tuple[int, Excerpt, Excerpt, re.Match[str]]]:
    """Each word of dispute, after its line, the sentence before its own, and its own."""
    listed = context.word_list("disputes", "disputed")
    is_rejected = source.item.author_verdict == AuthorVerdict.REJECTED
    if is_rejected or not listed.may_occur(source_text.written(source)):
        return
    for number, line in source_text.lines(source):
        if not listed.may_occur(line):
            continue
        text = plain_with_targets(Inline(source_text.without_marker(line)), pages=True)
        said = map(source_text.searchable, ["", *source_text.split(text)])
        for previous, sentence in pairwise(said):
            for word in listed.find(sentence.text):
                yield number, previous, sentence, word


def _disputed_work(
    word: re.Match[str], sentence: Excerpt, previous: Excerpt, context: HintContext
) -> NamedWork | None:
    """What the word of dispute is said of: None if that is no work, `_UNNAMED` if not said."""
    start, stop = source_text.clause_around(sentence, word)
    if is_denied_or_supposed(sentence.text[start : word.start()], context):
        return None
    works = named_works(sentence, context)
    aside = _ASIDE.search(sentence.text, word.end(), stop)
    reach = aside.start() if aside else stop
    after = [one for one in works if word.end() <= one.start < (reach if one.name else stop)]
    before = [one for one in works if start <= one.start < word.start()]
    earlier = [one for one in works if one.start < start]
    rest = sentence.text[word.end() : stop]
    # `X refutes a belief` is no dispute of X, while `X is refuted` and `对 X 的反驳` are.
    if context.word_list("disputes").fullmatch(word[0]) and len(rest.strip(" .")) > 3:
        refers_back = context.word_list("dispute_back").search(rest)
        return next(iter(after or (earlier if refers_back else [])), None)
    nearest = after or before or earlier or works or named_works(previous, context)
    return nearest[0] if nearest else _UNNAMED


def _implied_work(
    source: Source, candidate: Candidate, own: Presence, context: HintContext
) -> NamedWork | None:
    """What a note fails to replicate when it does not say: its subject, or all that it cites."""
    if own.status == "anchored":
        return NamedWork(0, candidate.title, next(iter((*candidate.ids, *candidate.urls)), ""))
    if len(source.item.cited) == 1:
        return NamedWork(0, "", source.item.cited[0])
    title = source_text.searchable(source.item.title)
    rechecking = [word.span() for word in context.word_list("rechecking").find(title.text)]
    subject = Excerpt(title.without(rechecking).kept("").strip())
    return next(iter(named_works(subject, context)), None) if rechecking else None


def is_denied_or_supposed(before: str, context: HintContext) -> bool:
    """As in `无法反驳` and `if it fails to replicate`."""
    for denial in context.word_list("denying").find(before):
        between = before[denial.end() :]
        if len(between.split()) < 3 if denial[0].isascii() else len(between) <= _NEGATION_REACH:
            return True
    return bool(context.word_list("supposing").search(before))


def named_works(sentence: Excerpt, context: HintContext) -> list[NamedWork]:
    """The works that a sentence names, each with the id that follows its name, if any."""
    text = sentence.text
    # A label in capitals, such as TTFT, looks like a name.
    labels = (label.span() for label in context.reader.measures.find(text))
    rest = names.without_ids(sentence).without(at for at in labels if text[slice(*at)].isupper())
    titles: list[tuple[re.Match[str], int]] = []  # the first word of each, and its end
    for word in names.find(rest, context.words):
        goes_on = titles and rest[titles[-1][1] : word.start()].kept("…")
        first = titles.pop()[0] if goes_on and _WITHIN_TITLE.fullmatch(goes_on) else word
        titles.append((first, word.end()))
    works = []
    unnamed = {ids.label_start(text, start): found for found, start, _ in ids.scan(text)}
    for first, stop in titles:
        identifier = unnamed.pop(len(text) - len(text[stop:].lstrip(" (,，")), "")
        is_author = context.word_list("authorship").match(text[stop:].lstrip())
        if identifier or not (is_author or names.is_test_bed(first, rest, context.words)):
            works.append(NamedWork(first.start(), text[first.start() : stop], identifier))
    return sorted([*works, *(NamedWork(start, "", found) for start, found in unnamed.items())])


def presence_of(work: NamedWork, context: HintContext) -> Presence:
    linked = [work.identifier] if work.identifier else []
    urls = [found for found in linked if ids.kind(found) == "url"]
    return context.doc.presence([] if urls else linked, [work.name] if work.name else [], urls)
