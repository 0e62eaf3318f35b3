"""Which of a candidate's sources are independent, and which repeat another."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from e1tui.kb.candidates import Candidate, Source
from e1tui.text.strings import name_key
from e1tui.text.words import WORDS, WordList, Words, word_list
from e1tui.triage.hints import source_text
from e1tui.triage.hints.hint import HintDraft, HintPassage

_COPY_LENGTH = 60  # letters; two people may well write a shorter summary alike
_WRITTEN = (".md", ".markdown", ".txt", ".org", ".rst", "")  # the other formats are programs' lists


class Repeat(NamedTuple):
    """A source that cites or copies another author's note."""

    source: Source
    original: Source
    citation: HintPassage | None  # None where it only has the same words


def is_one_voice(sources: Iterable[Source]) -> bool:
    """Whether at most one author wrote a note. Briefs and cards only repeat notes."""
    return len({source.author for source in sources if source.is_evidence}) < 2


def independent_authors(candidate: Candidate, words: Words = WORDS) -> tuple[str, ...]:
    """The authors who report a work in their own words, and neither cite nor copy each other."""
    if is_one_voice(candidate.sources):
        return candidate.authors
    retracting = word_list(words["retracting"])
    reports = [
        source
        for source in candidate.sources
        if is_report(source, words) and not retracting.search(source_text.written(source))
    ]
    repeats = () if is_one_voice(reports) else _repeats(candidate, words)
    repeating = {id(repeat.source) for repeat in repeats}
    return tuple(dict.fromkeys(source.author for source in reports if id(source) not in repeating))


def times_reported(candidate: Candidate, words: Words = WORDS) -> int:
    """The number behind `×2`. Authors of different members of a bundle confirm nothing."""
    return len(independent_authors(candidate, words)) if len(candidate.works) == 1 else 0


def is_report(source: Source, words: Words = WORDS) -> bool:
    """Whether an author wrote it up: it is not a crawler's record, a ranking's row or a recap."""
    item, file = source.item, PurePath(source.path)
    is_assessed = bool(item.credibility or item.rating)
    first_cell = item.text.strip().removeprefix("|").partition("|")[0]
    is_ranked = item.line == item.end and (
        item.votes is not None or first_cell.strip(" #").isdecimal()
    )
    place = f"{file.parent.name} {file.stem}".replace("_", " ")
    return (
        source.is_evidence
        and file.suffix.lower() in _WRITTEN
        and (bool(item.credibility) or not word_list(words["second_hand"]).search(place))
        and (is_assessed or (bool(item.points) and not is_ranked))
    )


def echo(candidate: Candidate, words: Words) -> Iterator[HintDraft]:
    """Sources that seem independent are one author's, or one cites the other."""
    notes = {source.path: source for source in candidate.sources if source.is_evidence}
    if not notes or len(candidate.sources) < 2:
        return
    claim = word_list(words["independent"]).search
    repeats = _repeats(candidate, words)
    first_hand = set(candidate.authors) - {repeat.source.author for repeat in repeats}
    for source, original, citation in repeats:
        # Digests copy the same abstract, so a copy matters only if it claims independence.
        passage = citation or source_text.quote(source, claim)
        if passage and (source.is_evidence or len(first_hand) < 2):
            values = {"who": source.author, "whom": original.author}
            yield HintDraft("echo/cites", "", (passage, source_text.heading(original)), values)
            return
    if len(notes) > 1 and is_one_voice(candidate.sources):
        passages = tuple(
            source_text.quote(note, claim) or source_text.heading(note)
            for note in list(notes.values())[:2]
        )
        yield HintDraft("echo/alone", "", passages, {"who": candidate.authors[0]})


def _repeats(candidate: Candidate, words: Words) -> list[Repeat]:
    """The sources that repeat another author. Of two that cite each other, only the later."""
    authored = [
        source
        for source in sorted(candidate.sources, key=_when)
        if source.author and not source_text.is_rejected(source)
    ]
    notes: dict[str, list[Source]] = {}  # by author
    first_to_say: dict[str, str] = {}  # the author of each summary
    for source in authored:
        if source.is_evidence:
            notes.setdefault(source.author, []).append(source)
            first_to_say.setdefault(_summary(source), source.author)
    repeated: dict[str, str] = {}
    repeats = []
    for source in reversed(authored):
        text, summary = source_text.written(source).casefold(), _summary(source)
        copied = first_to_say.get(summary) if len(summary) >= _COPY_LENGTH else None
        for author, theirs in notes.items():
            if source.author in (author, repeated.get(author)):
                continue
            citation = _citation(source, text, theirs, words)
            if citation or copied == author:
                repeats.append(Repeat(source, theirs[0], citation))
                if source.is_evidence:
                    repeated.setdefault(source.author, author)
                break
    return repeats


def _summary(source: Source) -> str:
    return name_key("".join(source.opening)[: 4 * _COPY_LENGTH])


def _citation(source: Source, text: str, notes: list[Source], words: Words) -> HintPassage | None:
    """Where a source, whose `text` is in lower case, names one author or one of their `notes`."""
    author, passage = notes[0].author, None
    if author.casefold() in text:
        pattern = _citation_of(author, words["hearsay"], words["writings"])
        passage = source_text.quote(source, pattern.search)
    names = [name for name in map(_file_name, notes) if name in text and name != _file_name(source)]
    if names and not passage:
        passage = source_text.quote(source, WordList(names).search)
    return passage


def _when(source: Source) -> tuple[dt.date, dt.time]:
    return source.date or dt.date.max, source.time or dt.time.max


def _file_name(source: Source) -> str:
    """The name by which others would cite the file. A short one needs its suffix to be sure."""
    name = source.path.rpartition("/")[2].casefold()
    return name.rpartition(".")[0] if len(name) > 20 else name


@cache
def _citation_of(
    author: str, hearsay: tuple[str, ...], writings: tuple[str, ...]
) -> re.Pattern[str]:
    """Finds the author named as a source, and not as part of a link or of someone's full name."""
    name = rf"{re.escape(author)}(?![a-z0-9-]|\.[a-z]| (?-i:[A-Z][a-z]))"
    word, note = word_list(hearsay).pattern, word_list(writings).pattern
    return re.compile(
        rf"(?:{word}[^a-z0-9,.;，。；]{{0,4}}|@|inbox/){name}"
        rf"|(?<![a-z0-9./-]){name}(?:/| \d\d:?\d\d|.{{0,12}}?{note})",
        re.IGNORECASE | re.ASCII,
    )
