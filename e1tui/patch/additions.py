"""From an evening's increments and flags to the changes that they ask of the living doc."""

from __future__ import annotations

import datetime as dt
from collections.abc import Collection
from dataclasses import dataclass, replace

from e1tui import patch
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.patch import Addition, LedgerEntry, Outcome
from e1tui.patch.model import ClosedNote
from e1tui.text import ids
from e1tui.text.links import is_address
from e1tui.triage.candidates.model import Work, short_name
from e1tui.triage.evening import Evening
from e1tui.triage.flags import is_about
from e1tui.triage.increment import Increment, together
from e1tui.triage.own_entries import own_entry
from e1tui.triage.stated import stated_by
from e1tui.triage.store.events import Flag
from e1tui.triage.store.shape import OwnEntry


@dataclass(frozen=True)
class DocChanges:
    """What an evening's patch does to the doc."""

    increments: list[Increment]
    data: bytes  # the doc, with the patch in
    outcomes: dict[str, tuple[Outcome, ...]]  # of each work, for the increments not held back
    ledger: dict[str, str]  # flag id -> its number in the doc
    version: str | None  # if it is raised


def changes_of(evening: Evening, bump: dt.datetime | None = None) -> DocChanges:
    doc, increments = evening.doc, together(evening.increments)
    doc.require_readable()
    for increment in increments:
        if increment.section is None and (lost := increment.shape.section):
            raise Failure(
                tr(
                    "{path} no longer has the section {heading!r} for {title!r}. "
                    "Choose another: `e1tui edit {key} --section S`, or `s` in the app",
                    path=doc.path,
                    heading=lost.heading,
                    title=increment.title,
                    key=increment.row.key,
                )
            )
    asked = {each.row.key: additions_of(each) for each in increments if not each.blocked_by}
    filing = [flag for flag in evening.open_flags if flag.ledger and not flag.filed]
    plan = patch.plan(
        doc,
        [addition for additions in asked.values() for addition in additions],
        ledger=[LedgerEntry(flag.ledger, ledger_text(flag)) for flag in filing if flag.ledger],
        closed=closed_notes(evening.state.flags.values()),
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
    additions: list[Addition] = []
    # An increment has one cross-reference in each further section that gets none of its works.
    homes = [member.section for member in increment.members]
    also = tuple(further for further in increment.also if further[0] not in homes)
    names = increment.shape.title or " / ".join(work.name for work in candidate.works[:3])
    bundle = Work(names) if len(homes) > 1 else None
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
        own = own_entry(increment.shape, work) or OwnEntry(names=frozenset())
        adjacent = increment.verdict == "adjacent"
        additions.append(
            Addition(
                work,
                member.section or increment.section,
                provisional=adjacent or increment.shape.provisional,
                adjacent=adjacent,
                warnings=tuple(flag.note for flag in flags),
                also=() if additions else also,
                summary=(is_unedited and stated["summary"]) or "".join(points[:1]),
                authors=stated["authors"],
                published=stated["published"],
                venue=stated["venue"],
                code=stated["code"],
                project=stated["project"],
                gist=member.gist,
                points=member.points,
                is_titled=bool(member.shape.title),
                is_gist_set=bool(member.shape.gist),
                entry=own.text,
                entry_marker=own.marker,
                revises=own.revises,
                chain=own.chain,
                bundle=bundle,
            )
        )
    return additions


def closed_notes(flags: Collection[Flag]) -> list[ClosedNote]:
    """Each wording that a closed flag has had, unless an open one on the same work has it too."""
    notes: list[ClosedNote] = []
    for flag in (flag for flag in flags if flag.closed and flag.title):
        links = flag.links
        own = tuple(link for link in links if not is_address(link))
        work = Work(flag.title, own, tuple(filter(is_address, links)))
        still = {one.note for one in flags if not one.closed and one.aliases & flag.aliases}
        notes += (
            ClosedNote(work, text) for text in (flag.note, *flag.earlier) if text not in still
        )
    return notes


def ledger_text(flag: Flag) -> str:
    cited = (ids.spell(link) for link in flag.links if not is_address(link))
    unsaid = " ".join(name for name in (short_name(flag.title), *cited) if name not in flag.note)
    return f"{unsaid} — {flag.note}" if unsaid else flag.note
