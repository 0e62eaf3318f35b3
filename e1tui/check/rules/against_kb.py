"""The brief against the knowledge base."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from e1tui.check.card_facts import card_facts
from e1tui.check.checked_brief import CheckedBrief
from e1tui.check.finding import Finding, error, warning
from e1tui.check.kb_facts import KbFacts
from e1tui.check.paths import paths_in
from e1tui.check.statuses import WORDING, stated_statuses
from e1tui.check.targets import targets_of
from e1tui.messages import tr
from e1tui.text import sections
from e1tui.text.strings import name_key, narrow

_ENTRIES = ("anchored", "provisional")
# For each stated status: the true ones that refute it, and those that only cast doubt on it.
_REFUTED = {
    "new": (_ENTRIES, ()),
    "unanchored": (("anchored",), ()),
    "anchored": (("absent", "mentioned"), ("provisional",)),
    "entered": (("absent", "mentioned"), ()),
    "provisional": (("absent",), ("anchored", "mentioned")),
}


def doc_status(brief: CheckedBrief, known: KbFacts) -> Iterator[Finding]:
    """What is called NET-new is not in the living doc, and what is called anchored is."""
    doc, baseline = known.doc, brief.parsed.baseline
    if doc is None or doc.error:
        why = (
            f"{doc.path}: {doc.error}"
            if doc
            else tr("no living doc for {topic}", topic=brief.parsed.topic)
        )
        message = tr("statuses and sections were not checked: {why}", why=why)
        yield warning(message, brief.lines[0].number)
        return
    stated = stated_statuses(brief)
    added = known.added_by_brief([identifier for identifier, _ in stated])
    titles = {row.id: [row.title] for row in brief.parsed.rows}
    moved = ""
    if doc.version and baseline and doc.version.label != baseline:
        moved = tr(
            " (the doc is now {version}, the baseline was {baseline})",
            version=doc.version.label,
            baseline=baseline,
        )
    for (identifier, said), lines in stated.items():
        refuting, doubtful = _REFUTED[said]
        found = doc.presence([identifier], titles.get(identifier, ()))
        if found.status in refuting and found.status not in _ENTRIES:
            # The doc may have it by a name that the brief does not use.
            found = doc.presence([identifier], known.titles_of(identifier))
        is_added = identifier in added and found.status in _ENTRIES
        if is_added or found.status not in (*refuting, *doubtful):
            continue
        hit = found.hits[0] if found.hits else None
        by_name = hit and hit.match == "name"
        message = tr(
            "{id} is called {said}, but is {status} in {place}, by name"
            if by_name
            else "{id} is called {said}, but is {status} in {place}"
            if hit
            else "{id} is called {said}, but is not in {place}",
            id=identifier,
            said=tr(WORDING[said]),
            status=tr(found.status),
            place=f"{doc.path}:{hit.line}" if hit else doc.path,
        )
        report = error if found.status in refuting and not (by_name or moved) else warning
        yield report(message + moved, *lines)


def doc_section(brief: CheckedBrief, known: KbFacts) -> Iterator[Finding]:
    """The sections that increments are suggested for, or that the hand-off names, exist."""
    doc = known.doc
    if doc is None or doc.error:
        return
    numbers = {one.number for section in doc.outline for one in sections.find(section.number)}
    for number, lines in _section_numbers(brief, f"{doc.topic}.md").items():
        if numbers and not any(sections.is_within(each, number) for each in numbers):
            message = tr("{path} has no section {number}", path=doc.path, number=number)
            yield error(message, *lines)
    headings = {name_key(section.heading) for section in doc.sections} - {""}
    for increment in brief.parsed.increments:
        for target in targets_of(brief, increment):
            name = name_key(target.name)
            is_there = any(name in each or each in name for each in headings)
            if headings and not target.number and not is_there:
                # Where sections have numbers, a target without one may be a free description.
                report = warning if numbers else error
                message = tr('{path} has no section "{name}"', path=doc.path, name=target.name)
                yield report(message, target.line)


def _section_numbers(brief: CheckedBrief, doc_name: str) -> dict[str, list[int]]:
    """The lines of each number that is suggested or handed off, unless beside another file."""
    lines = defaultdict(list)
    for line in brief.lines:
        said = line.own.kept() if line.field == "section" or line.role == "handoff" else ""
        if all(path.endswith(doc_name) for path in paths_in(said)):
            for one in sections.find(said):
                lines[one.number].append(line.number)
    return lines


def source_file(brief: CheckedBrief, known: KbFacts) -> Iterator[Finding]:
    """The files that are given as sources exist."""
    missing = defaultdict(list)
    for line in brief.lines:
        if line.field == "source" or (line.role in ("sources", "summary") and not line.row):
            written = narrow(line.source).replace("\\", "")
            # A title may stand in a file's name, so only a path that ends in a quotation is none.
            own = line.own.unbracketed().kept()
            for path in paths_in(line.whole.unbracketed().kept()):
                if path[-4:] not in own:
                    continue
                is_note = "/" in path or re.match(r"[0-9]{4}-", path) or line.field
                is_pattern = not set(path).isdisjoint("*?{…\ufffd") or path not in written
                if is_note and not is_pattern and not known.has_file(path, line.text):
                    missing[path].append(line.number)
    for path, lines in missing.items():
        yield error(tr("the knowledge base has no file {path}", path=path), *lines)


def card(brief: CheckedBrief, known: KbFacts) -> Iterator[Finding]:
    """A paper's card has the number and the main class that the brief gives."""
    if known.kb.cards is None:
        return
    facts = card_facts(brief)
    cards = known.index.cards(fact.id for fact in facts)
    for (identifier, field, value), lines in facts.items():
        found = cards.get(identifier)
        if field == "card" and not (found and str(found.number) == value):
            numbered = known.index.card_numbered(int(value))
            if numbered is None or numbered.id not in (identifier, None):
                message = tr(
                    "{id} is given card {number}, but its card is {path}"
                    if found
                    else "{id} is given card {number}, but it has no card",
                    id=identifier,
                    number=value,
                    path=found and found.path,
                )
                yield error(message, *lines)
        elif field == "class" and found and found.main_class not in (value, None):
            message = tr(
                "{id} is given the main class {said}, but {path} has {actual}",
                id=identifier,
                said=value,
                path=found.path,
                actual=found.main_class,
            )
            yield error(message, *lines)
