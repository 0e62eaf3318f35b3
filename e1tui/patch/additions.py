"""From an increment or a flag to what it asks of the living doc."""

from __future__ import annotations

from collections.abc import Collection, Set
from dataclasses import replace

from e1tui import patch
from e1tui.kb.candidates import Work
from e1tui.patch import Addition, Outcome
from e1tui.patch.model import NOTHING_SET, FlagNote
from e1tui.store.events import Flag
from e1tui.text import ids
from e1tui.text.links import is_address
from e1tui.text.names import short_name
from e1tui.triage.evening import Evening
from e1tui.triage.flags import is_about
from e1tui.triage.increments.increment import Increment, stated_by
from e1tui.triage.increments.key_points import grouped
from e1tui.triage.increments.own_entries import receipt_of_note
from e1tui.triage.ranking.row import reaches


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
        if len(candidate.works) == 1 and increment.title != work.title:
            work = replace(work, title=increment.title, other_titles=work.titles)
        # An edit that has gone in is not made again.
        own = (
            NOTHING_SET
            if member.own.revises and member.is_overruled and not member.rewording
            else member.own
        )
        # A new entry quotes a retraction, unless it is itself the paper of that title.
        retractions = () if reaches(member.statuses[0], True) else member.retractions[:1]
        retracted = [each for each in retractions if each.text != work.title]
        adjacent = increment.verdict == "adjacent"
        additions.append(
            Addition(
                work,
                member.section or increment.section,
                provisional=adjacent or increment.shape.provisional,
                adjacent=adjacent,
                warnings=(*(each.text for each in retracted), *map(note_of, flags)),
                also=() if additions else also,
                summary=stated["summary"],
                authors=stated["authors"],
                published=stated["published"],
                venue=stated["venue"],
                code=stated["code"],
                project=stated["project"],
                gist=member.gist,
                points=_whole_points(member),
                is_titled=bool(member.shape.title),
                is_gist_set=bool(member.shape.gist),
                own=own,
                is_settled=member.is_overruled,
                bundle=bundle,
            )
        )
    return additions


def _whole_points(member: Increment) -> tuple[str, ...]:
    """Those that neither lead to other lines nor depend on a lead-in or a table's head."""
    points = grouped(member.key_points)
    return tuple(first.text for first, *rest in points if not (rest or first.cells or first.depth))


def note_of(flag: Flag) -> str:
    return ids.without_secrets(flag.note)


def flag_note(flag: Flag, flags: Collection[Flag], receipts: Set[str]) -> FlagNote:
    """An open flag's note, unless it went in once. Its old wordings go, unless another has them."""
    own = tuple(link for link in flag.links if not is_address(link))
    work = Work(flag.title, own, tuple(filter(is_address, flag.links)))
    still = {note_of(other) for other in flags if not other.closed and other.aliases & flag.aliases}
    wordings = map(ids.without_secrets, (flag.note, *flag.earlier))
    is_due = not (flag.closed or flag.inherited or receipt_of_note(flag) in receipts)
    return FlagNote(
        work, note_of(flag) * is_due, tuple(text for text in wordings if text not in still)
    )


def ledger_text(flag: Flag) -> str:
    cited = (ids.spell(link) for link in flag.links if not is_address(link))
    unsaid = " ".join(name for name in (short_name(flag.title), *cited) if name not in flag.note)
    return f"{unsaid} — {note_of(flag)}" if unsaid else note_of(flag)
