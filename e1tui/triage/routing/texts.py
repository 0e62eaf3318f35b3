"""Sections and candidates, read as terms."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from e1tui.kb.candidates import Candidate
from e1tui.kb.living.model import Entry, Section
from e1tui.text import ids
from e1tui.text.terms import Lexicon, Vector

_ENTRIES = 1400  # are enough to tell what a doc is about, which the first frame waits for
_ENTRY_LENGTH = 160
TITLE_LENGTH = 400
GIST_LENGTH = 240

_DESCRIPTION = 0.4  # the weight of what an entry says besides its title

# Authors, link labels, affiliations and addresses say nothing about an entry's subject.
_NO_SUBJECT = re.compile(
    r"(?:[A-Z][^\W\dA-Z]*[ .-]+){1,3}[A-Z][^\W\dA-Z]+(?:[,.]|$)|\[\w+\]|\(@[^)]*|https?://[!-~]+"
)


@dataclass(frozen=True)
class SectionSample:
    """The terms of a section's heading and entries."""

    heading: Vector
    entries: tuple[Vector, ...]  # its latest, if the doc is very long


def samples(sections: Sequence[Section], lexicon: Lexicon) -> list[SectionSample]:
    filed = filed_once(sections)
    kept = _fair_share([len(entries) for entries in filed])
    return [
        SectionSample(
            dict.fromkeys(lexicon.terms(section.heading[:TITLE_LENGTH]), 1),
            tuple(entry_terms(entry, lexicon) for entry in entries[-kept:]),
        )
        for section, entries in zip(sections, filed, strict=True)
    ]


def filed_once(sections: Sequence[Section]) -> list[list[Entry]]:
    """Each section's entries. One that is listed twice stays where it has the fewest neighbours.

    Otherwise a section of highlights, which repeats the others, would seem to take everything.
    """
    filed: list[list[Entry]] = [[] for _ in sections]
    taken: set[str] = set()
    for row, section in sorted(enumerate(sections), key=lambda pair: len(pair[1].entries)):
        filed[row] = [one for one in section.entries if taken.isdisjoint((one.title, *one.ids))]
        taken.update(name for one in section.entries for name in (one.title, *one.ids))
    return filed


def _fair_share(sizes: Sequence[int]) -> int:
    """The most entries that any one section may give, so that small ones give all theirs."""
    left = _ENTRIES
    for done, size in enumerate(sorted(sizes)):
        share = left // (len(sizes) - done)
        if size > share:
            return max(share, 1)
        left -= size
    return _ENTRIES


def entry_terms(entry: Entry, lexicon: Lexicon) -> Vector:
    rest = entry.text[: TITLE_LENGTH + _ENTRY_LENGTH].replace(entry.title, " ")[:_ENTRY_LENGTH]
    described = dict.fromkeys(lexicon.terms(_NO_SUBJECT.sub(" ", rest)), _DESCRIPTION)
    return described | dict.fromkeys(lexicon.terms(entry.title[:TITLE_LENGTH]), 1)


def titles(candidate: Candidate) -> str:
    """Every title that the candidate goes by."""
    given = [candidate.title]
    for work in candidate.works:
        given += [*work.titles, work.card.title if work.card else ""]
    return " ; ".join(dict.fromkeys(given))[:TITLE_LENGTH]


def summary(candidate: Candidate, length: int) -> str:
    """The start of what its card and its notes say of it."""
    card = candidate.card
    parts = [card.tldr[: length // 2] if card else "", *candidate.points]
    return " ; ".join(part[:length] for part in dict.fromkeys(parts) if part)[:length]


def subject(candidate: Candidate, lexicon: Lexicon) -> dict[str, str]:
    """The terms of its titles and of the start of its summary."""
    return lexicon.terms(f"{titles(candidate)} ; {summary(candidate, GIST_LENGTH)}")


def month(identifiers: Iterable[str]) -> int | None:
    """When an arXiv id among them was given out, in months since 2000."""
    for identifier in identifiers:
        if identifier[:4].isdigit() and ids.kind(identifier) == "arxiv":
            return int(identifier[:2]) * 12 + int(identifier[2:4])
    return None


def origin(identifiers: Sequence[str], urls: Sequence[str]) -> tuple[str, ...]:
    """Where it was published, broadly and exactly: `("url", "github.com")`. Empty if unknown."""
    if identifiers and all(ids.kind(one) == "doi" for one in identifiers):
        return "url", identifiers[0].partition("/")[0]  # a DOI's prefix is its publisher's
    if identifiers:
        return "id", min(map(ids.kind, identifiers))
    return ("url", ids.same_page(urls[0]).partition("/")[0]) if urls else ()
