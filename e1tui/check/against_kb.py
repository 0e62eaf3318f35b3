"""The brief against the knowledge base: the living doc, the notes and the cards."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from e1tui import limits
from e1tui.check.claims import WORDING, stated_statuses
from e1tui.check.findings import Finding, error, warning
from e1tui.check.handoff import targets_of
from e1tui.check.identifiers import card_facts
from e1tui.check.references import paths_in
from e1tui.index.index import Index
from e1tui.index.lookup import look_up
from e1tui.kb import files
from e1tui.kb.briefs.model import ParsedBrief
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import Presence
from e1tui.kb.notes.file_names import brief_topic
from e1tui.messages import later, tr
from e1tui.store import history
from e1tui.text import ids, sections
from e1tui.text.excerpts import CLAUSE, Excerpt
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


class KbFacts:
    """What the knowledge base can tell about one brief."""

    def __init__(self, kb: KnowledgeBase, brief: ParsedBrief, path: str, topic: str | None) -> None:
        self.kb = kb
        self.index = Index(kb)
        self._brief = brief
        self._path = Path(path) if os.path.exists(path) else kb.root / path
        self._topic = topic

    @cached_property
    def doc(self) -> LivingDoc | None:
        """The brief's living doc; None if the knowledge base has none for its topic."""
        if self._topic or self.kb.doc:
            return self.index.doc(self.kb.topic(self._topic))
        topics = {name_key(topic): topic for topic in self.kb.docs()}
        for name in (self._brief.topic, brief_topic(self._path.name)):
            if topic := topics.get(name_key(name or "")):
                return self.index.doc(topic)
        return None

    def added_by_brief(self, identifiers: list[str]) -> set[str]:
        """The ids that the brief's own patch put into the doc."""
        try:
            patch = files.read_text(self._path.with_suffix(".patch"), limits.DOC_BYTES).split("\n")
        except files.Unreadable:
            patch = []
        # A long line that only gained an entry is removed and added again with all it held.
        before, after = _clauses(patch, "-"), _clauses(patch, "+")
        added = set(ids.find_ids(" ".join(after))) - set(ids.find_ids(" ".join(before & after)))
        # An export after `apply` replaces the patch, so the evening's decisions count as well.
        evening = (self.doc and self.doc.topic, str(self._brief.date))
        for identifier, verdicts in history.decided(str(self.kb.root), identifiers).items():
            for verdict in verdicts:
                is_taken = verdict["verdict"] in ("accept", "adjacent")
                if is_taken and (verdict["topic"], verdict["date"]) == evening:
                    added.add(identifier)
        return added

    def has_file(self, written: str, line: str) -> bool:
        """Whether a file is there, however much of its path `line` gives."""
        folders, path = self.kb.settings.folders, written
        for top in (folders.inbox, folders.cards, folders.docs):
            if f"/{top}/" in path:  # the brief's author had the knowledge base elsewhere
                path = path[path.index(f"/{top}/") + 1 :]
        for base in (self.kb.root, (self.kb.root / folders.docs).parent, self._path.parent):
            if os.path.exists(base / written) or os.path.exists(base / path):
                return True
        for file in self._files.get(os.path.basename(path), ()):
            name = os.path.basename(file)
            if file.endswith("/" + path) or (name != os.path.basename(path) and name in line):
                return True
        return False

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        """The paths of notes and cards, by their names."""
        paths = defaultdict(list)
        for top in filter(None, (*self.kb.inboxes, self.kb.cards)):
            walked = [(str(top.parent), [], [top.name])] if top.is_file() else os.walk(top)
            for folder, _, names in walked:
                for name in map(narrow, names):
                    # Of a name with a blank or a bracket, a brief's reader sees only the end.
                    paths[(paths_in(name) or [name])[-1]].append(f"{narrow(folder)}/{name}")
        return paths


def _clauses(patch: Sequence[str], sign: str) -> set[str]:
    """The clauses of the lines that a patch adds, or of those that it removes."""
    clauses = set()
    for line in patch:
        if line.startswith(sign):
            clauses |= {clause.text for clause in Excerpt(narrow(line[1:])).split(CLAUSE)}
    return clauses


def doc_status(brief: ParsedBrief, known: KbFacts) -> Iterator[Finding]:
    """What is called NET-new is not in the living doc, and what is called anchored is."""
    doc, baseline = known.doc, brief.baseline
    if doc is None or doc.error:
        no_doc = tr("no living doc for {topic}", topic=brief.topic)
        why = f"{doc.path}: {doc.error}" if doc else no_doc
        message = tr("statuses and sections were not checked: {why}", why=why)
        yield warning(message, brief.lines[0].number)
        return
    stated, moved = stated_statuses(brief), ""
    added = known.added_by_brief(list(stated))
    titles = {row.id: [row.title] for row in brief.rows}
    if doc.version and baseline and doc.version.label != baseline:
        versions = {"version": doc.version.label, "baseline": baseline}
        moved = tr(" (the doc is now {version}, the baseline was {baseline})", **versions)
    for paper, statuses in stated.items():
        for status, lines in statuses.items():
            refuting, doubtful = _REFUTED[status]
            presence = doc.presence([paper], titles.get(paper, ()))
            if presence.status in refuting and presence.status not in _ENTRIES:
                # The doc may have it under the title on its card or in the notes.
                title = look_up(known.kb.location, [paper], doc.topic)[0]["title"]
                presence = doc.presence([paper], [title] if title else [])
            is_added = paper in added and presence.status in _ENTRIES
            if presence.status in (*refuting, *doubtful) and not is_added:
                is_by_name = presence.hits and presence.hits[0].match == "name"
                is_proved = presence.status in refuting and not (is_by_name or moved)
                message = _other_status(paper, status, presence, doc.path) + moved
                yield (error if is_proved else warning)(message, *lines)


def _other_status(paper: str, stated: str, presence: Presence, path: str) -> str:
    values = {"id": paper, "said": tr(WORDING[stated]), "status": tr(presence.status)}
    if not presence.hits:
        return tr("{id} is called {said}, but is not in {place}", place=path, **values)
    values["place"] = f"{path}:{presence.hits[0].line}"
    if presence.hits[0].match == "name":
        return tr("{id} is called {said}, but is {status} in {place}, by name", **values)
    return tr("{id} is called {said}, but is {status} in {place}", **values)


def doc_section(brief: ParsedBrief, known: KbFacts) -> Iterator[Finding]:
    """The sections that increments are suggested for, or that the hand-off names, exist."""
    doc = known.doc
    if doc is None or doc.error:
        return
    numbers = {section.number for section in doc.outline if section.number.startswith("§")}
    named = defaultdict(list)  # the lines of each number, unless it stands beside another file
    for line in brief.lines:
        text = line.unquoted.kept() if line.field == "section" or line.role == "handoff" else ""
        if all(path.endswith(f"{doc.topic}.md") for path in paths_in(text)):
            for reference in sections.find(text):
                named[reference.number].append(line.number)
    for number, lines in named.items():
        if numbers and not any(sections.is_within(inner, number) for inner in numbers):
            yield error(tr("{path} has no section {number}", path=doc.path, number=number), *lines)
    headings = {name_key(section.heading) for section in doc.sections} - {""}
    for increment in brief.increments if headings else ():
        for target in targets_of(brief, increment):
            name = name_key(target.name)
            if not target.number and not any(name in key or key in name for key in headings):
                message = tr('{path} has no section "{name}"', path=doc.path, name=target.name)
                # Where sections have numbers, a target without one may be a free description.
                yield (warning if numbers else error)(message, target.line)


def source_file(brief: ParsedBrief, known: KbFacts) -> Iterator[Finding]:
    """The files that are given as sources exist."""
    missing = defaultdict(list)
    for line in brief.lines:
        if line.field != "source" and (line.role not in ("sources", "summary") or line.row):
            continue
        written = narrow(line.source).replace("\\", "")
        unquoted = line.unquoted.unbracketed().kept()
        for path in paths_in(line.whole.unbracketed().kept()):
            # A title may stand in a file's name, so only a path that ends in a quotation is none.
            is_note = path[-4:] in unquoted and ("/" in path or path[:4].isdecimal() or line.field)
            is_pattern = not set(path).isdisjoint("*?{…\ufffd") or path not in written
            if is_note and not is_pattern and not known.has_file(path, line.text):
                missing[path].append(line.number)
    for path, lines in missing.items():
        yield error(tr("the knowledge base has no file {path}", path=path), *lines)


def card(brief: ParsedBrief, known: KbFacts) -> Iterator[Finding]:
    """A paper's card has the number and the main class that the brief gives."""
    if known.kb.cards is None:
        return
    facts = card_facts(brief)
    cards = known.index.cards(paper for paper, _ in facts)
    for (paper, field), stated in facts.items():
        real = cards.get(paper)
        for value, lines in stated.items():
            values = {"id": paper, "path": real and real.path}
            if field == "card" and not (real and str(real.number) == value):
                numbered = known.index.card_numbered(int(value))
                if numbered and numbered.id in (paper, None):
                    continue
                message = later("{id} is given card {number}, but it has no card")
                if real:
                    message = later("{id} is given card {number}, but its card is {path}")
                yield error(tr(message, number=value, **values), *lines)
            elif field == "class" and real and real.main_class not in (value, None):
                message = later("{id} is given the main class {said}, but {path} has {actual}")
                yield error(tr(message, said=value, actual=real.main_class, **values), *lines)
