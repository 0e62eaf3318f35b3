"""From an answer to a draft. Each part is checked by itself, and dropped alone if it fails."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import ValidationError

from e1tui import patch
from e1tui.drafts import request
from e1tui.drafts.request import DraftSubject
from e1tui.drafts.support import unsupported
from e1tui.errors import Failure
from e1tui.kb.living.doc import parse_doc
from e1tui.kb.notes.model import Quote, Says
from e1tui.messages import tr
from e1tui.patch import Addition, chains
from e1tui.patch.additions import additions_of
from e1tui.store.draft import Draft, DraftedConflict, DraftedDoubt
from e1tui.store.shape import IncrementShape
from e1tui.store.snapshots import StoredQuote
from e1tui.text import ids
from e1tui.text.strings import name_key, one_line, shorten, width, without_stray_bracket
from e1tui.text.terms import latin_words
from e1tui.triage.increments import key_points, neighbours
from e1tui.triage.increments.fields import unique_name

_WIDEST = {"name": 40, "words": 80, "reason": 200, "action": 200}  # columns
_WIDEST_OTHER = 500
_MOST = {"points": key_points.MOST, "conflicts": 3, "items": 200}
_MOST_OTHER = 20
_SHORTEST = 4  # letters of a span
_WRAPPED = 6  # lines over which one sentence may run
_CLAUSE_ENDS = (*"。！？；：", ". ", "! ", "? ", "; ", ": ")


class DroppedPart(NamedTuple):
    part: str
    why: str


def checked(
    given: Mapping[str, Any], subject: DraftSubject, model: str
) -> tuple[Draft, list[DroppedPart]]:
    """The draft of all that holds in an answer, and what does not."""
    checker = _Checker(subject, model)
    # The order matters: a chain is one of the section's, and the entry is written in both.
    rules: dict[str, Callable[[Any], object]] = {
        "points": checker.point,
        "doubts": checker.doubt,
        "gist": lambda text: checker.written("gist", text),
        "reason": lambda text: checker.written("reason", text),
        "kind": str,
        "section": checker.section,
        "chain": checker.chain,
        "name": lambda text: checker.in_entry("name", text),
        "words": lambda text: checker.in_entry("words", text),
        "ledger": checker.ledger_item,
        "relation": checker.relation,
        "conflicts": checker.conflict,
        "items": checker.item,
    }
    for part, rule in rules.items():
        if given.get(part):
            checker.take(part, given[part], rule)
    return checker.draft, checker.dropped


class _Checker:
    """Each rule gives the value to keep, or raises a `Failure` that says why there is none."""

    def __init__(self, subject: DraftSubject, model: str) -> None:
        self._subject, self._doc = subject, subject.member.doc
        self._work = subject.member.candidate.works[0]
        self.draft = Draft(
            names=frozenset(self._work.identifiers or self._work.aliases), model=model
        )
        self.dropped: list[DroppedPart] = []

    def take(self, part: str, given: object, rule: Callable[[Any], object]) -> None:
        is_list = isinstance(getattr(self.draft, part), tuple)
        values = given if is_list and isinstance(given, list) else [given]
        for value in values[: _MOST.get(part, _MOST_OTHER)]:
            before = self.draft
            try:
                parsed = request.DraftAnswer.model_validate({part: [value] if is_list else value})
                kept = rule(getattr(parsed, part)[0] if is_list else getattr(parsed, part))
                if is_list:
                    kept = tuple(dict.fromkeys((*getattr(before, part), kept)))
                self.draft = self.draft.changed(**{part: kept})
            except (Failure, ValidationError) as fault:
                why = fault if isinstance(fault, Failure) else tr("it is not of the form asked for")
                self.draft = before
                self.dropped.append(DroppedPart(part, str(why)))

    def _line(self, number: int) -> Quote:
        if number not in self._subject.lines:
            raise Failure(tr("its sources have no line {number}", number=number))
        return self._subject.lines[number]

    def _span(self, span: request.SourceSpan) -> Quote:
        """The source's own text, widened past any comma, so that no `not` or digit is cut off."""
        first, wanted = self._line(span.line), _unmarked(span.text)
        text = ""
        for number in range(span.line, span.line + _WRAPPED):
            line = self._subject.lines.get(number)
            if not line or (line.path, line.line - first.line) != (first.path, number - span.line):
                break
            text = f"{text} {line.text}".lstrip()
            start = text.find(wanted)
            if 0 <= start < len(first.text) and len(name_key(wanted)) >= _SHORTEST:
                whole = _whole_clauses(text, start, start + len(wanted))
                return Quote(whole, first.line, says=Says.FINDING, path=first.path)
        raise Failure(
            tr("line {number} lacks {text!r}", number=span.line, text=shorten(wanted, 40))
        )

    def point(self, span: request.SourceSpan) -> StoredQuote:
        """A table's row brings its head along."""
        quote = self._span(span)
        titles, key = list(map(name_key, self._work.titles)), name_key(quote.text)
        is_heading = not self._line(span.line).depth
        if key in titles or (is_heading and titles[0] in key):
            raise Failure(tr("it only repeats the title"))
        for source in self._subject.member.candidate.sources:
            for row in source.quotes:
                if row.cells and (row.path, row.line) == (quote.path, quote.line):
                    return StoredQuote.of(row._replace(depth=0))
        return StoredQuote.of(quote)

    def doubt(self, span: request.DoubtSpan) -> DraftedDoubt:
        quote, action = StoredQuote.of(self._span(span)), ""
        try:
            action = self._borne_out("action", span.action, self._line(span.line).text, quote.text)
        except Failure as fault:
            self.dropped.append(DroppedPart("action", str(fault)))
        return DraftedDoubt(quote=quote, action=action, priority=span.priority)

    def _borne_out(self, part: str, text: str, *lines: str) -> str:
        text = one_line(text)
        if width(text) > _WIDEST.get(part, _WIDEST_OTHER):
            raise Failure(tr("it is too long"))
        if stray := unsupported(text, "\n".join((self._work.name, *lines)), self._doc):
            raise Failure(tr("the lines that it cites lack {text!r}", text=shorten(stray, 40)))
        return ids.without_secrets(text).rstrip("。.")

    def written(self, part: str, written: request.CitingText, *of_doc: Quote) -> str:
        lines = [self._line(number)._replace(depth=0) for number in dict.fromkeys(written.lines)]
        if not lines:
            raise Failure(tr("it cites no line"))
        lines += of_doc
        cited = ((part, StoredQuote.of(line)) for line in lines)
        self.draft = self.draft.changed(cited=(*self.draft.cited, *cited))
        return self._borne_out(part, written.text, *(line.text for line in lines))

    def section(self, heading: str) -> str:
        for section in self._doc.targets:
            if heading.lstrip("# ") == unique_name(section, self._doc):
                return section.key
        raise Failure(tr("the doc has no section {text!r} for entries", text=shorten(heading, 40)))

    def chain(self, name: str) -> str:
        section = self._doc.find(self.draft.section) if self.draft.section else None
        choices = chains.choices(self._doc, self._doc.place_of(section)) if section else []
        if name not in (chain.name for chain in choices):
            raise Failure(tr("its section has no chain {text!r}", text=shorten(name, 40)))
        return name

    def in_entry(self, part: str, written: request.CitingText) -> str:
        """A name or some words, with which the entry must still read back as this work alone."""
        text, member = self.written(part, written), self._subject.member
        # All of a name is a name, also where it looks like any other word.
        lines = " ".join(self._line(number).text for number in written.lines)
        for word in text.split() if part == "name" else ():
            is_whole = set(latin_words(word.lower())) <= set(latin_words(lines.lower()))
            if not (is_whole and name_key(text) and name_key(word) in name_key(lines)):
                raise Failure(tr("the lines that it cites lack {text!r}", text=word))
        section = self._doc.find(self.draft.section) if self.draft.section else member.section
        plain = IncrementShape.model_construct()
        drafts = (self.draft.changed(**{part: text}),)
        trial = replace(member, shape=plain, section=section, drafts=drafts, flags=(), also=())
        for addition in additions_of(trial):
            outcome = patch.preview(self._doc, addition, self._subject.settings.patch.entry)
            if outcome.action == "added" and not _reads_back(addition, self._subject):
                raise Failure(tr("with it, the entry would not read back as this work alone"))
            # Words that need a backslash there read worse than none.
            if outcome.action == "added" and part == "words" and text not in outcome.entry:
                raise Failure(tr("its entry has no place for it"))
        return text

    def ledger_item(self, label: str) -> str:
        for known in self._subject.ledger:
            if name_key(known) == name_key(label):
                return known
        raise Failure(tr("the ledger has no open item {text!r}", text=shorten(label, 40)))

    def relation(self, comparison: request.Comparison) -> str:
        labels, passages = [], []
        for name in comparison.entries[:_MOST_OTHER]:
            # The request lists an entry by its text, which may go on after its name.
            listed = filter(neighbours.is_entry, self._doc.body.clauses)
            as_listed = (entry for entry in listed if name and entry.text.startswith(name))
            if not (entry := neighbours.find(name, self._doc) or next(as_listed, None)):
                raise Failure(tr("the doc has no entry {text!r}", text=shorten(name, 40)))
            labels.append(neighbours.label(entry))
            passages.append(Quote(entry.text, entry.passage.line, path=self._doc.path))
        for item in self._doc.ledger:
            if item.text and item.label in self.draft.ledger:
                passages.append(
                    Quote(f"{item.label} {item.text}", item.passage.line, path=self._doc.path)
                )
        self.draft = self.draft.changed(neighbours=tuple(labels))
        return self.written("relation", comparison, *passages)

    def conflict(self, conflict: request.Conflict) -> DraftedConflict:
        in_source, wanted = self._span(conflict.source), _unmarked(conflict.doc)
        for clause in self._doc.body.clauses:
            if wanted in clause.text and len(name_key(wanted)) >= _SHORTEST:
                numbers = (conflict.source.line, *conflict.lines)
                lines = (self._line(number).text for number in numbers)
                return DraftedConflict(
                    text=self._borne_out("conflict", conflict.text, *lines, clause.text),
                    in_source=StoredQuote.of(in_source),
                    in_doc=StoredQuote(
                        text=shorten(clause.text, 400),
                        line=clause.passage.line,
                        path=self._doc.path,
                    ),
                )
        raise Failure(tr("the doc lacks {text!r}", text=shorten(wanted, 40)))

    def item(self, item: request.ItemRange) -> StoredQuote:
        title = _unmarked(item.title)
        for number, line in self._subject.note.items():
            if item.first <= number <= item.last and name_key(title) and title in line.text:
                return StoredQuote(text=title, line=number, path=line.path)
        raise Failure(
            tr("line {number} lacks {text!r}", number=item.first, text=shorten(title, 40))
        )


def _unmarked(text: str) -> str:
    """A copied text, without the margin that the request gave its line."""
    return one_line(text).removeprefix("## ").removeprefix("- ").strip("| ")


def _whole_clauses(text: str, start: int, stop: int) -> str:
    while start and not text[:start].endswith(_CLAUSE_ENDS):
        start -= 1
    while stop < len(text) and not (
        text.startswith(_CLAUSE_ENDS, stop) or text.startswith(_CLAUSE_ENDS, stop - 1)
    ):
        stop += 1
    return without_stray_bracket(text[start:stop].strip().rstrip("；;，,"))


def _reads_back(addition: Addition, subject: DraftSubject) -> bool:
    """Whether the doc, with the entry in it, has this work anchored and no other id more."""
    doc, work, settings = subject.member.doc, addition.work, subject.settings
    plan = patch.plan(doc, [addition], template=settings.patch.entry)
    after = parse_doc(plan.data, doc.path, settings)
    gained = after.body.ids.keys() - doc.body.ids.keys()
    # Its link may be one that a post's works share.
    own = (*work.identifiers, *ids.pages([work.link or ""]))
    is_alone = gained.issubset(map(ids.same_page, own))
    return is_alone and after.presence(work.ids, work.titles, work.urls).status == addition.status
