"""From an evening's increments and flags to the changes that they ask of the living doc."""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass, replace

from e1tui import patch
from e1tui.errors import Failure
from e1tui.patch import Addition, LedgerEntry, Outcome
from e1tui.text import ids
from e1tui.text.links import is_address
from e1tui.triage.candidates.model import short_name
from e1tui.triage.evening import Evening
from e1tui.triage.flags import is_about
from e1tui.triage.increment import Increment
from e1tui.triage.stated import stated_by
from e1tui.triage.store.events import Flag


@dataclass(frozen=True)
class DocChanges:
    """What an evening's patch does to the doc."""

    increments: list[Increment]
    data: bytes  # the doc, with the patch in
    outcomes: dict[str, tuple[Outcome, ...]]  # of each work, for the increments not held back
    ledger: dict[str, str]  # flag id -> its number in the doc
    version: str | None  # if it is raised


def changes_of(evening: Evening, bump: dt.datetime | None = None) -> DocChanges:
    doc, increments = evening.doc, evening.increments
    if doc.error:
        raise Failure(f"cannot read {doc.path}: {doc.error}")
    for increment in increments:
        if increment.section is None and (lost := increment.shape.section):
            raise Failure(
                f"{doc.path} no longer has the section {lost.heading!r} for {increment.title!r}. "
                f"Choose another: `e1tui edit {increment.row.key} --section S`, or `s` in the app"
            )
    asked = {each.row.key: additions_of(each) for each in increments if not each.blocked_by}
    filing = [flag for flag in evening.open_flags if flag.ledger and not flag.filed]
    plan = patch.plan(
        doc,
        [addition for additions in asked.values() for addition in additions],
        ledger=[LedgerEntry(flag.ledger, _ledger_text(flag)) for flag in filing if flag.ledger],
        bump=bump,
        template=evening.kb.settings.patch.entry,
    )
    in_order = iter(plan.outcomes)
    outcomes = {key: tuple(next(in_order) for _ in additions) for key, additions in asked.items()}
    numbers = dict(zip((flag.id for flag in filing), plan.ledger_numbers, strict=True))
    return DocChanges(increments, plan.data, outcomes, numbers, plan.version)


def preview_of(evening: Evening, increment: Increment) -> tuple[Outcome, ...]:
    """What accepting would do to the doc, for each of the candidate's works."""
    template = evening.kb.settings.patch.entry
    return tuple(patch.preview(evening.doc, each, template) for each in additions_of(increment))


def additions_of(increment: Increment) -> list[Addition]:
    """One addition for each work. A flag goes on the first work that it is about."""
    if increment.section is None:
        return []
    candidate, waiting = increment.candidate, list(increment.flags)
    additions = []
    for work, member in zip(candidate.works, increment.members, strict=True):
        sources = member.candidate.sources
        stated = stated_by(sources)
        flags = [flag for flag in waiting if is_about(flag, work)]
        waiting = [flag for flag in waiting if flag not in flags]
        points = next(filter(None, (source.item.points for source in sources)), ())
        if len(candidate.works) == 1:
            points = increment.points
            if increment.title != work.title:
                work = replace(work, title=increment.title, other_titles=work.titles)
        is_unedited = increment.shape.points is None
        adjacent = increment.verdict == "adjacent"
        additions.append(
            Addition(
                work,
                member.section or increment.section,
                provisional=adjacent or increment.shape.provisional,
                adjacent=adjacent,
                warnings=tuple(flag.note for flag in flags),
                also=increment.also,
                summary=(is_unedited and stated["summary"]) or "".join(points[:1]),
                authors=stated["authors"],
                published=stated["published"],
                venue=stated["venue"],
                code=stated["code"],
                project=stated["project"],
            )
        )
    return additions


def _ledger_text(flag: Flag) -> str:
    cited = (ids.spell(link) for link in flag.links if not is_address(link))
    unsaid = " ".join(name for name in (short_name(flag.title), *cited) if name not in flag.note)
    return f"{unsaid} — {flag.note}" if unsaid else flag.note
