"""Choosing the doc's entries that an increment's relation names."""

from __future__ import annotations

from functools import partial

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.kb.living.model import Entry
from e1tui.widgets.picker import Choice, Picker


def neighbours(controller: AppController) -> None:
    """Add or remove a neighbour: an entry of the doc that the relation names."""
    from e1tui.triage import neighbours as near  # not before the first frame

    evening, row = controller.evening, controller.row
    doc, increment = evening.doc, evening.increment(row)
    finder = near.Neighbours(evening.scan.router, [*evening.increments, increment])
    now, named = finder.of(increment), near.named_by(increment)
    homes = [member.section for member in increment.members if member.section]
    listed = (entry for section in (*homes, *doc.targets) for entry in finder.beside(section))
    entries = [one for one in dict.fromkeys([*now, *named, *listed]) if one not in finder.own]
    if not entries:
        raise Failure(f"{doc.path} has no entry that could be a neighbour")

    def take(chosen: list[Entry]) -> None:
        evening.shape(row.key, neighbours=tuple(map(near.label, chosen)))
        names = "; ".join(entry.title for entry in chosen)
        controller.tell(f"Neighbours: {names}" if chosen else "It has no neighbours now")

    def choice(entry: Entry) -> Choice:
        toggled = [one for one in now if one != entry] if entry in now else [*now, entry]
        facts = ("named by a source" * (entry in named), near.section_of(entry, doc).heading)
        label = f"{'✓' if entry in now else ' '} {entry.title}"
        takes = partial(take, toggled), partial(take, [entry])
        return Choice(label, " · ".join(filter(None, facts)), *takes, (entry.title, *entry.ids))

    title = f"Add or remove a neighbour of {controller.name(row)}"
    controller.open(Picker(title, list(map(choice, entries)), tab="only this one"))
