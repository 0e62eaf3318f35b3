"""The list of rules, and the run of all of them over one brief."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from itertools import chain

from e1tui.check.checked_brief import CheckedBrief
from e1tui.check.comments import switched_off
from e1tui.check.finding import Finding
from e1tui.check.kb_facts import KbFacts
from e1tui.check.rules import (
    against_kb,
    counting,
    handoff,
    identifiers,
    novelty,
    references,
    support,
    times,
    typos,
)
from e1tui.errors import Failure
from e1tui.index.arxiv import ArxivPaper
from e1tui.kb.briefs import parse_brief
from e1tui.kb.layout import KnowledgeBase
from e1tui.messages import tr
from e1tui.text.words import WORDS, Words

_OF_THE_BRIEF: dict[str, Callable[[CheckedBrief], Iterator[Finding]]] = {
    "count": counting.count,
    "numbering": counting.numbering,
    "duration": times.duration,
    "dates": times.dates,
    "id-form": identifiers.id_form,
    "id-typo": typos.id_typo,
    "id-field": identifiers.id_field,
    "id-list": identifiers.id_list,
    "reference": references.reference,
    "handoff": handoff.handoff,
    "priority": handoff.priority,
    "rating-cap": support.rating_cap,
    "independence": support.independence,
    "status": novelty.status,
    "known-figure": novelty.known_figure,
}
_AGAINST_THE_KB: dict[str, Callable[[CheckedBrief, KbFacts], Iterator[Finding]]] = {
    "doc-status": against_kb.doc_status,
    "doc-section": against_kb.doc_section,
    "source-file": against_kb.source_file,
    "card": against_kb.card,
}
# Each rule's name, and what it demands of a brief.
RULES = {
    name: rule.__doc__ or "" for name, rule in (*_OF_THE_BRIEF.items(), *_AGAINST_THE_KB.items())
}


def check_brief(
    text: str,
    path: str,
    kb: KnowledgeBase | None = None,
    off: Collection[str] = (),
    *,
    topic: str | None = None,
    words: Words = WORDS,
    papers: Callable[[list[str]], Mapping[str, ArxivPaper]] | None = None,
) -> list[Finding]:
    """A brief's findings, by line. With `kb`, its settings apply and its files are compared."""
    if kb:
        off, words = (*off, *kb.settings.check.off), kb.settings.vocabulary
    _refuse_unknown(off, "check.off")
    silenced = switched_off(text)
    for line, names in silenced.items():
        _refuse_unknown(names, f"{path}:{line}")
    parsed = parse_brief(text, words)
    if parsed is None:
        raise Failure(
            tr(
                "{path} is not an E1 brief. One has a title such as `TOPIC · E1 brief (DATE)` or "
                "`TOPIC · E1 预消化简报(DATE)`, and a summary or increments under it",
                path=path,
            )
        )
    brief = CheckedBrief(parsed, words)
    faults = {name: rule(brief) for name, rule in _OF_THE_BRIEF.items()}
    if papers:
        real = papers([one.id for one in brief.occurrences])
        faults["id-typo"] = chain(faults["id-typo"], typos.other_title(brief, real))
    if kb:
        known = KbFacts(kb, parsed, path, topic)
        faults |= {name: rule(brief, known) for name, rule in _AGAINST_THE_KB.items()}
    findings = (
        replace(fault, path=path, rule=name)
        for name, found in faults.items()
        if name not in off
        for fault in found
        if not any(line in silenced and name in (silenced[line] or RULES) for line in fault.lines)
    )
    return sorted(dict.fromkeys(findings), key=lambda finding: finding.lines)


def _refuse_unknown(names: Collection[str], place: str) -> None:
    for name in names:
        if name not in RULES:
            raise Failure(
                tr(
                    "{place}: unknown rule {name!r}; the choices are {choices}",
                    place=place,
                    name=name,
                    choices=", ".join(RULES),
                )
            )
