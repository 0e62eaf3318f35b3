"""Gathers a brief's facts from its evening."""

from __future__ import annotations

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, filterfalse
from pathlib import PurePath

from e1tui.brief import model
from e1tui.brief.increments import entry_facts, facts_of, homes_of, name_of, section_label, works_of
from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc, parse_doc
from e1tui.kb.living.model import Entry, Section
from e1tui.kb.living.presence import Status
from e1tui.kb.notes.model import AuthorVerdict, Note, WorkQueue
from e1tui.messages import in_language
from e1tui.patch.additions import DocChanges
from e1tui.store.events import Flag
from e1tui.text import ids
from e1tui.text.links import is_address
from e1tui.text.names import short_name
from e1tui.text.sentences import sentences_of
from e1tui.text.strings import cut_at, safe, shorten
from e1tui.text.words import word_list
from e1tui.triage.evening import Evening
from e1tui.triage.increments.increment import Increment
from e1tui.triage.increments.neighbours import Neighbours, is_entry
from e1tui.triage.ranking.row import Row

_BY_VERDICT: dict[str | None, model.Fate] = {"mention": "listed", "skip": "skipped"}
_BY_FOLD: dict[str | None, model.Fate] = {"anchored": "anchored", "seen": "earlier"}


def compose(evening: Evening, changes: DocChanges, now: dt.datetime | None) -> model.Brief:
    """The brief's facts. `now` is None for an earlier evening, which has no time of writing."""
    flags = sorted(evening.open_flags, key=lambda flag: flag.priority)
    numbers = {flag.id: number for number, flag in enumerate(flags, 1)}
    tonight = changes.increments
    finder = Neighbours(evening.scan.profile, tonight)
    increments, mentions = [], []
    for number in range(1, len(tonight) + 1):
        increments.append(facts_of(evening, changes, number, numbers, finder))
    for row in evening.rows:
        if evening.verdict(row) == "mention":
            mentions += works_of(evening, evening.increment(row))
    closed = [flag for flag in evening.flags if flag.closed]
    unread = [
        model.UnreadFacts(path=safe(path), reason=in_language("en", why))
        for path, why in evening.scan.problems
    ]
    brief = model.Brief(
        format=1,
        language=evening.doc.language,
        topic=safe(evening.topic),
        date=evening.date,
        since=evening.since,
        curator=evening.curator,
        written=now,
        target=evening.tally.target,
        doc=_baseline(evening, changes, now, finder.own),
        previous=_previous(evening, changes),
        work_queue=_work_queue(evening.window.work_queue),
        authors=_authors(evening, tonight),
        unread=unread,
        cards=list(_cards(evening, tonight)) if evening.window.cards or evening.kb.cards else None,
        increments=increments,
        mentions=mentions,
        neighbours=_cited(evening, increments, mentions),
        flags=[_flag(flag, numbers[flag.id], evening, changes) for flag in flags],
        corrections=list(_corrections(evening)),
        closed=[_flag(flag, number, evening, changes) for number, flag in enumerate(closed, 1)],
        hand_off=_hand_off(increments, evening.doc),
        drafted_by=_models(tonight, [*flags, *closed]),
        remark=evening.state.remark,
    )
    # Any quoted text may hold an address.
    public = brief.dump_with(lambda text, _: ids.without_secrets(text))
    return model.Brief.model_validate(public)


def _models(increments: Sequence[Increment], flags: Sequence[Flag]) -> list[str]:
    models = {flag.drafted_by for flag in flags}
    for increment in increments:
        models.update(member.draft.model for member in increment.members if member.drafted)
    return sorted(models - {""})


def _corrections(evening: Evening) -> Iterator[model.CorrectionFacts]:
    for row in evening.rows:
        verdict = evening.verdict(row)
        is_due = verdict or any(hint.kind == "corrects" for hint in evening.hints_of(row))
        for member in evening.increment(row).members if is_due and verdict != "skip" else ():
            for source, line, text in member.retractions[:1]:
                cited = next(map(ids.spell, member.candidate.ids), None)
                yield model.CorrectionFacts(
                    name=name_of(member), id=cited, text=text, path=safe(source.path), line=line
                )


def _previous(evening: Evening, changes: DocChanges) -> model.PreviousFacts | None:
    if not (brief := evening.scan.previous):
        return None
    numbered = enumerate(changes.increments, 1)
    earlier = set(brief.ids)
    repeated = [number for number, increment in numbered if earlier & {*increment.candidate.ids}]
    return model.PreviousFacts(
        path=safe(brief.path), date=brief.date, increments=brief.increments, repeated=repeated
    )


def _work_queue(queue: WorkQueue | None) -> model.WorkQueueFacts | None:
    if queue is None or queue.error:
        return None
    return model.WorkQueueFacts(path=queue.path, time=queue.time, counters=list(queue.counters))


def _baseline(
    evening: Evening, changes: DocChanges, now: dt.datetime | None, before: Mapping[Entry, Status]
) -> model.BaselineFacts:
    doc, opened = evening.doc, evening.state.baseline or evening.scan.opening(evening.since)
    notes = (note for note in evening.window.notes if note.brief_of != evening.topic)
    times = (dt.datetime.combine(note.date, note.time) for note in notes if note.time)
    until = now or max(times, default=None)
    after = doc
    if changes.data != doc.data and doc.counters:
        after = parse_doc(changes.data, doc.path, evening.kb.settings)
    homes = []
    for increment in changes.increments:
        homes += homes_of(increment, changes)
    version = changes.version or (doc.version.label if doc.version else None)
    return model.BaselineFacts(
        path=safe(doc.path),
        file=safe(PurePath(doc.path).name),
        version=opened.version,
        time=opened.version_time,
        until=until if until and opened.version_time and until > opened.version_time else None,
        counters=opened.counters,
        new_counters=dict(after.counters),
        new_version=version if version != opened.version else None,
        unchanged=_unchanged(doc, changes),
        covered=list(_covered(homes, doc, before)),
        open_items=_open_items(evening, changes.increments),
    )


def _cited(
    evening: Evening, increments: Sequence[model.IncrementFacts], mentions: list[model.WorkFacts]
) -> list[model.WorkFacts]:
    """The neighbours for the table of ids: those that have an id, and no row there yet."""
    listed, near = list(mentions), []
    for increment in increments:
        listed += increment.works
        near += increment.neighbours
    unwanted = {None, *(work.id for work in listed)}
    by_id = {ids.parse(entry.id or "") or "": entry for entry in near if entry.id not in unwanted}
    cards, works = evening.scanner.index.cards(by_id), []
    for identifier, entry in by_id.items():
        card = cards.get(identifier)
        title = card.title if card and card.title else entry.title
        place = {"status": entry.status, "section": entry.section}
        works.append(model.WorkFacts.of(title, [identifier], card, **place))
    return works


def _covered(
    sections: Iterable[Section], doc: LivingDoc, before: Mapping[Entry, Status]
) -> Iterator[model.CoverageFacts]:
    """What these sections had before tonight, when tonight's entries had the statuses `before`."""
    for _, section in sorted({section.line: section for section in sections}.items()):
        had = (entry._replace(status=before.get(entry, entry.status)) for entry in section.entries)
        entries = [entry_facts(entry, doc) for entry in had if is_entry(entry)]
        yield model.CoverageFacts(section=section_label(section, doc), entries=entries)


def _open_items(evening: Evening, increments: Sequence[Increment]) -> list[model.LedgerFacts]:
    """The doc's open items that an increment bears on, that have a deadline, or that are new."""
    version, facts = evening.doc.version, []
    for item in sorted(evening.open_items, key=lambda item: item.passage.line):
        numbered = enumerate(increments, 1)
        numbers = [number for number, increment in numbered if item in increment.ledger]
        is_new = version and word_list((version.label,)).search(item.text)
        if numbers or item.deadline or is_new:
            facts.append(model.LedgerFacts(label=item.label, text=item.text, increments=numbers))
    return facts


def _unchanged(doc: LivingDoc, changes: DocChanges) -> list[str]:
    """The innermost target sections in which nothing is to change."""
    touched = [outcome.section for outcome in chain(*changes.outcomes.values())]
    for increment in changes.increments:
        touched += [*homes_of(increment, changes), *(section for section, _ in increment.also)]
    # A section is busy if something changes in it or below it. Those above a target always count
    # as busy, since they are the doc's title and its chapters.
    busy = set()
    for section in (*touched, *doc.targets):
        busy |= {section.trail[:depth] for depth in range(len(section.trail) + 1)}
    for section in touched:
        busy.add((*section.trail, section.heading))
    return [
        section_label(section, doc)
        for section in doc.targets
        if (*section.trail, section.heading) not in busy
    ]


def _flag(flag: Flag, number: int, evening: Evening, changes: DocChanges) -> model.FlagFacts:
    numbered = enumerate(changes.increments, 1)
    flagged = {place: increment for place, increment in numbered if flag in increment.flags}
    is_unchanged = flag.raised < evening.date and not (flagged or flag.id in evening.state.edited)
    return model.FlagFacts(
        **flag.model_dump(exclude={"title", "ledger"}),  # the fields that both have are copied
        number=number,
        title=_heading(flag, flagged.values(), is_unchanged and not flag.closed),
        about=[link if is_address(link) else ids.spell(link) for link in flag.links],
        overdue=flag.is_overdue(evening.date),
        carried=flag.raised < evening.date,
        unchanged=is_unchanged,
        ledger=flag.filed or changes.ledger.get(flag.id),
        increments=list(flagged),
    )


def _heading(flag: Flag, increments: Iterable[Increment], is_all: bool) -> str:
    """Its candidate's name, as the brief has it elsewhere, and the opening of its text.

    If the heading `is_all` that the brief says of it, it has the whole text and the ids.
    """
    if is_all and not flag.inherited:
        about = (short_name(flag.title), *map(ids.spell, filterfalse(is_address, flag.links)))
        return f"{' '.join(about)} · {flag.text}".lstrip(" ·")
    if flag.inherited or not flag.title:
        return flag.heading
    names: dict[str, str] = {}  # by title
    for increment in increments:
        for work in (increment, *increment.members):
            names.setdefault(work.title, name_of(work))
    name = names.get(flag.title) or short_name(flag.title)
    sentence = "".join(sentences_of(flag.text)[:1]).rstrip("。.")
    opening = shorten(sentence[:8] + cut_at(sentence[8:], ("（", "；", "; ", " (")), 50)
    return opening if name in opening else f"{name} · {opening}"


def _hand_off(increments: Sequence[model.IncrementFacts], doc: LivingDoc) -> list[model.StepFacts]:
    works: dict[str, list[model.WorkFacts]] = {}
    references: dict[str, list[int]] = {}
    for increment in increments:
        for work in increment.works:
            works.setdefault(work.section or "", []).append(work)
        homes = {work.section for work in increment.works}
        for place in increment.sections:
            if place.section not in homes:
                references.setdefault(place.section, []).append(increment.number)
    lines = {section_label(section, doc): section.line for section in doc.sections}
    return [
        model.StepFacts(
            section=name, works=works.get(name, []), cross_references=references.get(name, [])
        )
        for name in sorted(works | references, key=lambda name: lines.get(name, 0))
    ]


def _authors(evening: Evening, increments: Sequence[Increment]) -> list[model.AuthorFacts]:
    brought = _brought(evening, increments)
    notes: dict[str, list[model.NoteFacts]] = {author: [] for author in evening.window.authors}
    for note in evening.window.notes:
        is_own = note.brief_of == evening.topic
        if not note.error and not (is_own and note.date >= evening.date):
            facts = _note(note, brought[safe(note.path)], is_own)
            notes.setdefault(note.author, []).append(facts)
    return [
        model.AuthorFacts(name=safe(name), notes=notes[name])
        for name in sorted(notes)
        # The export itself may create the curator's folder.
        if notes[name] or name != evening.curator
    ]


def _note(note: Note, brought: list[model.BroughtFacts], is_own: bool) -> model.NoteFacts:
    return model.NoteFacts(
        path=safe(note.path),
        items=len(note.items),
        increments=list(dict.fromkeys(work.increment for work in brought if work.increment)),
        own_brief=is_own,
        brought=list(dict.fromkeys(brought)),
        may_be_misread=bool(note.misread),
    )


def _brought(
    evening: Evening, increments: Sequence[Increment]
) -> dict[str, list[model.BroughtFacts]]:
    """What each file brought: its increments in the brief's order, and then the rest."""
    works: list[tuple[Candidate, str, model.Fate, int | None]] = []
    for place, increment in enumerate(increments, 1):
        for member in increment.members:
            works.append((member.candidate, name_of(member), "increment", place))
    for row in sorted(evening.rows, key=_place):
        if (fate := _fate(evening, row)) != "increment":
            title = evening.shape_of(row).title or row.candidate.title
            works.append((row.candidate, short_name(title), fate, None))
    by_file = defaultdict(list)
    for candidate, name, fate, number in works:
        facts = model.BroughtFacts(name=name, fate=fate, increment=number)
        for source in candidate.sources:
            # An author's reject is nothing that the note brought, unless the curator took it.
            is_taken = fate in ("increment", "listed") and candidate.dropped
            if is_taken or source.item.author_verdict != AuthorVerdict.REJECTED:
                by_file[safe(source.path)].append(facts)
    return by_file


def _place(row: Row) -> tuple[bool, int]:
    """What the queue folds away comes last. The queue's own order changes with the patch."""
    return bool(row.fold), min((source.item.line for source in row.candidate.sources), default=0)


def _fate(evening: Evening, row: Row) -> model.Fate:
    if verdict := evening.verdict(row):
        return _BY_VERDICT.get(verdict, "increment")
    return _BY_FOLD.get(row.fold, "undecided")


def _cards(evening: Evening, increments: Sequence[Increment]) -> Iterator[model.CardFacts]:
    numbers: dict[str | None, int] = {}  # of each id's increment
    for place, increment in enumerate(increments, 1):
        numbers |= dict.fromkeys(increment.candidate.ids, place)
    rows = {source.path: row for row in evening.rows for source in row.candidate.sources}
    for card in evening.window.cards:
        row, number = rows.get(card.path), numbers.get(card.id)
        fate = _fate(evening, row) if row else "undecided"
        yield model.CardFacts(
            number=card.number,
            id=ids.spell(card.id) if card.id else None,
            title=card.title,
            name=short_name(card.title),
            main_class=card.main_class,
            off_topic=bool(row and row.rank.off_topic and row.status != "anchored" and not number),
            increment=number,
            fate="increment" if number else fate,
        )
