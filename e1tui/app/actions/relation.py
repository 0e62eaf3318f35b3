"""Choosing the doc's entries that an increment's relation names."""

from __future__ import annotations

from functools import partial

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.kb.living.model import Entry
from e1tui.messages import later, tr
from e1tui.widgets.picker import Choice, Picker


def neighbours(controller: AppController) -> None:
    """Add or remove a neighbour: an entry of the doc that the relation names."""
    from e1tui.triage.increments import neighbours as near

    evening, row = controller.evening, controller.row
    doc, increment = evening.doc, evening.increment(row)
    finder = near.Neighbours(evening.scan.profile, [*evening.increments, increment])
    now, named = finder.of(increment), near.named_by(increment)
    homes = [member.section for member in increment.members if member.section]
    listed = (entry for section in (*homes, *doc.targets) for entry in finder.beside(section))
    entries = [one for one in dict.fromkeys([*now, *named, *listed]) if one not in finder.own]
    if not entries:
        raise Failure(tr("{path} has no entry that could be a neighbour", path=doc.path))

    def take(chosen: list[Entry]) -> None:
        evening.shape(row.key, neighbours=tuple(map(near.label, chosen)))
        names = "; ".join(entry.title for entry in chosen)
        told = tr("Neighbours: {names}", names=names)
        controller.tell(told if chosen else tr("It has no neighbours now"))

    def choice(entry: Entry) -> Choice:
        toggled = [one for one in now if one != entry] if entry in now else [*now, entry]
        facts = (tr("named by a source") * (entry in named), near.section_of(entry, doc).heading)
        label = f"{'✓' if entry in now else ' '} {entry.title}"
        takes = partial(take, toggled), partial(take, [entry])
        return Choice(label, " · ".join(filter(None, facts)), *takes, (entry.title, *entry.ids))

    title = tr("Add or remove a neighbour of {name}", name=controller.name(row))
    controller.open(Picker(title, list(map(choice, entries)), tab=later("only this one")))
