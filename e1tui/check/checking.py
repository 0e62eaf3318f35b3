"""The list of rules, and the run of all of them over one brief or living doc."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from itertools import chain

from e1tui.check import (
    against_kb,
    claims,
    counts,
    handoff,
    identifiers,
    living_doc,
    references,
    times,
)
from e1tui.check.against_kb import KbFacts
from e1tui.check.findings import Finding
from e1tui.check.quotations import mark_quotations
from e1tui.errors import Failure
from e1tui.index.arxiv import ArxivPaper
from e1tui.kb.briefs import ParsedBrief, parse_brief
from e1tui.kb.layout import KnowledgeBase
from e1tui.messages import tr
from e1tui.text.strings import narrow
from e1tui.text.words import WORDS, Words

_OF_THE_BRIEF: dict[str, Callable[[ParsedBrief], Iterator[Finding]]] = {
    "count": counts.count,
    "numbering": counts.numbering,
    "duration": times.duration,
    "dates": times.dates,
    "id-form": identifiers.id_form,
    "id-typo": identifiers.id_typo,
    "id-field": identifiers.id_field,
    "id-list": identifiers.id_list,
    "reference": references.reference,
    "handoff": handoff.handoff,
    "priority": handoff.priority,
    "rating-cap": claims.rating_cap,
    "independence": claims.independence,
    "status": claims.status,
    "known-figure": claims.known_figure,
}
_AGAINST_THE_KB: dict[str, Callable[[ParsedBrief, KbFacts], Iterator[Finding]]] = {
    "doc-status": against_kb.doc_status,
    "doc-section": against_kb.doc_section,
    "source-file": against_kb.source_file,
    "card": against_kb.card,
}
_OF_THE_DOC = {
    "entered-twice": living_doc.entered_twice,
    "doc-counter": living_doc.counters,
    "doc-id-list": living_doc.id_list,
    "doc-reference": living_doc.references,
    "overdue": living_doc.overdue,
    "provisional": living_doc.provisional,
}
RULES = (*_OF_THE_BRIEF, *_AGAINST_THE_KB, *_OF_THE_DOC)

# Quoted text reaches an exported brief with its `<` escaped, so it cannot switch anything off.
_COMMENT = re.compile(r"(?i)(?<!\\)<!-- ?e1tui[: ]+off(?![a-z])([^<>]{0,500}?)-->")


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
    brief = parse_brief(text, words)
    if brief is None:
        raise Failure(
            tr(
                "{path} is not an E1 brief. One has a title such as `TOPIC · E1 brief (DATE)` or "
                "`TOPIC · E1 预消化简报(DATE)`, and a summary or increments under it",
                path=path,
            )
        )
    mark_quotations(brief)
    faults = {name: rule(brief) for name, rule in _OF_THE_BRIEF.items()}
    if papers:
        real = papers(list(brief.occurrences))
        faults["id-typo"] = chain(faults["id-typo"], identifiers.other_title(brief, real))
    if kb:
        known = KbFacts(kb, brief, path, topic)
        faults |= {name: rule(brief, known) for name, rule in _AGAINST_THE_KB.items()}
    return _reported(faults, text, path, off)


def check_doc(
    checked: living_doc.CheckedDoc, path: str, off: Collection[str] = ()
) -> list[Finding]:
    """A living doc's findings, by line."""
    checked.doc.require_readable()
    faults = {name: rule(checked) for name, rule in _OF_THE_DOC.items()}
    return _reported(faults, "\n".join(checked.doc.lines), path, off)


def _reported(
    faults: Mapping[str, Iterator[Finding]], text: str, path: str, off: Collection[str]
) -> list[Finding]:
    """The faults of each rule that neither the settings nor a comment switches off."""
    _refuse_unknown(off, "check.off")
    silenced = _switched_off(text)
    for line, names in silenced.items():
        _refuse_unknown(names, f"{path}:{line}")
    findings = []
    for name, rule_faults in faults.items():
        for fault in rule_faults if name not in off else ():
            if not any(name in silenced.get(line, ()) for line in fault.lines):
                findings.append(replace(fault, path=path, rule=name))
    return sorted(dict.fromkeys(findings), key=lambda finding: finding.lines)


def _switched_off(text: str) -> dict[int, list[str]]:
    """The rules that a comment such as `<!-- e1tui: off count -->` switches off, by line."""
    silenced: dict[int, list[str]] = {}
    names: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        comment = _COMMENT.search(line)
        if comment:
            names += narrow(comment[1]).replace(",", " ").replace(":", " ").split() or RULES
        # A comment that stands alone waits for the next line.
        if names and line.strip() not in ("", comment and comment[0]):
            silenced[number], names = names, []
    return silenced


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
