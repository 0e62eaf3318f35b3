"""Gathers a brief's facts from its evening."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

from e1tui.brief import context, model, sources
from e1tui.brief.context import section_label
from e1tui.brief.increments import facts_of, homes_of, name_of, works_of
from e1tui.kb.living.doc import LivingDoc, parse_doc
from e1tui.kb.living.model import Entry, Status
from e1tui.kb.notes.model import WorkQueue
from e1tui.messages import in_language
from e1tui.patch.waiting import DocChanges
from e1tui.store.events import Flag
from e1tui.text import ids
from e1tui.text.links import is_address
from e1tui.text.names import short_name
from e1tui.text.strings import safe, shorten
from e1tui.triage.evening import Evening
from e1tui.triage.increments.increment import Increment
from e1tui.triage.increments.neighbours import Neighbours


def compose(evening: Evening, changes: DocChanges, now: dt.datetime | None) -> model.Brief:
    """The brief's facts. `now` is None for an earlier evening, which has no time of writing."""
    flags = sorted(evening.open_flags, key=lambda flag: flag.priority)
    numbers = {flag.id: number for number, flag in enumerate(flags, 1)}
    tonight = changes.increments
    finder = Neighbours(evening.scan.profile, tonight)
    increments = [facts_of(evening, changes, at + 1, numbers, finder) for at in range(len(tonight))]
    mentioned = (row for row in evening.rows if evening.verdict(row) == "mention")
    mentions = [work for row in mentioned for work in works_of(evening.increment(row))]
    listed = {
        work.id for works in (mentions, *(each.works for each in increments)) for work in works
    }
    near = (entry for increment in increments for entry in increment.neighbours)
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
        authors=sources.authors(evening, tonight),
        unread=unread,
        cards=sources.cards(evening, tonight) if evening.window.cards or evening.kb.cards else None,
        increments=increments,
        mentions=mentions,
        neighbours=context.cited(evening, near, listed),
        flags=[_flag(flag, numbers[flag.id], evening, changes) for flag in flags],
        corrections=list(_corrections(evening)),
        closed=[_flag(flag, number, evening, changes) for number, flag in enumerate(closed, 1)],
        hand_off=_hand_off(increments, evening.doc),
        remark=evening.state.remark,
    )
    return model.Brief.model_validate(_without_secrets(brief.model_dump()))


def _without_secrets(value: object) -> object:
    """Any quoted text may hold an address."""
    if isinstance(value, dict):
        return {key: _without_secrets(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_without_secrets, value))
    return ids.without_secrets(value) if isinstance(value, str) else value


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
    repeated = [number for number, each in numbered if earlier.intersection(each.candidate.ids)]
    return model.PreviousFacts(
        path=safe(brief.path), date=brief.date, increments=brief.increments, repeated=repeated
    )


def _work_queue(queue: WorkQueue | None) -> model.WorkQueueFacts | None:
    if queue is None or queue.error:
        return None
    return model.WorkQueueFacts(path=queue.path, time=queue.time, counters=list(queue.counters))


def _baseline(
    evening: Evening, changes: DocChanges, now: dt.datetime | None, own: Mapping[Entry, Status]
) -> model.BaselineFacts:
    doc, opened = evening.doc, evening.state.baseline or evening.scan.opening(evening.since)
    notes = (note for note in evening.window.notes if note.brief_of != evening.topic)
    times = (dt.datetime.combine(note.date, note.time) for note in notes if note.time)
    until = now or max(times, default=None)
    after = doc
    if changes.data != doc.data and doc.counters:
        after = parse_doc(changes.data, doc.path, evening.kb.settings)
    homes = (home for each in changes.increments for home in homes_of(each, changes))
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
        covered=context.covered(homes, doc, own),
        open_items=context.open_items(evening, changes.increments),
    )


def _unchanged(doc: LivingDoc, changes: DocChanges) -> list[str]:
    """The innermost target sections in which nothing is to change."""
    touched = [outcome.section for outcomes in changes.outcomes.values() for outcome in outcomes]
    for increment in changes.increments:
        touched += [*homes_of(increment, changes), *(section for section, _ in increment.also)]
    # A section is busy if something changes in it or below it. Those above a target always count
    # as busy, since they are the doc's title and its chapters.
    paths = [(*each.trail, each.heading) for each in touched] + [each.trail for each in doc.targets]
    busy = {path[:depth] for path in paths for depth in range(len(path) + 1)}
    return [
        section_label(section, doc)
        for section in doc.targets
        if (*section.trail, section.heading) not in busy
    ]


def _flag(flag: Flag, number: int, evening: Evening, changes: DocChanges) -> model.FlagFacts:
    numbers = [at for at, each in enumerate(changes.increments, 1) if flag in each.flags]
    return model.FlagFacts(
        **flag.model_dump(exclude={"title", "ledger"}),  # the fields that both have are copied
        number=number,
        title=_heading(flag, [changes.increments[at - 1] for at in numbers]),
        about=[link if is_address(link) else ids.spell(link) for link in flag.links],
        overdue=flag.is_overdue(evening.date),
        carried=flag.raised < evening.date,
        ledger=flag.filed or changes.ledger.get(flag.id),
        increments=numbers,
    )


def _heading(flag: Flag, increments: Sequence[Increment]) -> str:
    """Its candidate's name, as the brief has it elsewhere, and the opening of its text."""
    if flag.inherited or not flag.title:
        return flag.heading
    about = (one for each in increments for one in (each, *each.members))
    name = next((name_of(one) for one in about if one.title == flag.title), short_name(flag.title))
    opening = shorten(re.sub(r"(?<=.{8})(?:[（；。]|; |\. | \().*", "", flag.text), 50)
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
