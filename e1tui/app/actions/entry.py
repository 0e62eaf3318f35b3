"""The entry in the doc: its text, its line, its words, and the chain that it joins."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.widgets.form import EntryField, Form
from e1tui.widgets.picker import Choice, Picker

_CORRECTED = {
    "revise": later("The patch revises {name}. {key} demotes it too."),
    "demote": later("The patch demotes {name} to provisional. {key} strikes it instead."),
    "strike": later("The patch strikes {name}. {key} only revises it."),
}


class _Offer(NamedTuple):
    """The values among which one member of a candidate can choose."""

    member: int
    values: Sequence[str]
    current: str | None

    def position_of(self, value: str) -> dict[str, int]:
        return {"number": self.values.index(value) + 1, "count": len(self.values)}


def entry(controller: AppController) -> None:
    """Edit its entry in the doc, or revise the one that the doc has."""
    _open_form(controller, whole_line=False)


def line(controller: AppController) -> None:
    """Edit the whole line of the doc that holds its entry."""
    _open_form(controller, whole_line=True)


def correct(controller: AppController) -> None:
    """Accept a correction: revise the doc's entry; again, demote it; again, strike it."""
    from e1tui.patch import correcting  # not before the first key

    controller.await_hints()
    row, remedy = correcting.correct(controller.evening, controller.row.key)
    controller.listing.to_key(row.key)
    controller.tell(
        tr(_CORRECTED[remedy], name=controller.name(row), key=controller.key("correct"))
    )


def _open_form(controller: AppController, whole_line: bool) -> None:
    from e1tui.patch import choosing  # not before the first key

    evening, row = controller.evening, controller.row
    outcomes = choosing.entries_of(evening, row.key)
    fields, help = {}, tr("left empty, it is drafted again")
    for member, text in enumerate(choosing.editable(evening, row.key, whole_line)):
        name = tr("entry {number}", number=member + 1) if len(outcomes) > 1 else tr("entry")
        caret = text.find(outcomes[member].entry) if whole_line and outcomes[member].old else -1
        fields[name] = EntryField(text, help, caret)

    def save(*texts: str) -> None:
        if not choosing.set_entries(evening, row.key, dict(enumerate(texts)), whole_line):
            controller.tell(tr("Nothing was changed."))
        elif evening.verdict(row) in ("accept", "adjacent"):
            controller.tell(tr("Saved the entry of {name}", name=controller.name(row)))
        else:
            key = controller.key("accept")
            controller.tell(tr("Saved the entry. {key} puts it in the patch.", key=key))

    controller.open(Form(tr("Entry of {name}", name=controller.name(row)), fields, save))


def words(controller: AppController) -> None:
    """Give its entry the next phrase of its sources, or no words."""
    from e1tui.patch import choosing  # not before the first key

    evening, row = controller.evening, controller.row
    offers = []
    for member, phrases in enumerate(choosing.phrases_of(evening, row.key)):
        if phrases:
            current = choosing.entries_of(evening, row.key)[member].words
            offers.append(_Offer(member, [*phrases, ""], current))
    if not offers:
        key = controller.key("entry")
        raise Failure(tr("no whole phrase is on offer for its entry; {key} edits it", key=key))

    def take(offer: _Offer, phrase: str) -> None:
        choosing.set_words(evening, row.key, phrase, offer.member)
        message = later("Words {number} of {count}: {words}")
        controller.tell(tr(message, **offer.position_of(phrase), words=phrase or tr("none")))

    _take_next(controller, offers, take, later("Words for a member of {name}"))


def chain(controller: AppController) -> None:
    """Send it to the section's next chain."""
    from e1tui.patch import choosing  # not before the first key

    evening, row = controller.evening, controller.row
    outcomes = choosing.entries_of(evening, row.key)
    if row.presence.is_by_short_name and row.candidate.identifiers and outcomes[0].action == "kept":
        choosing.set_namesake(evening, row.key)
        controller.tell(tr("{name} gets an entry of its own", name=controller.name(row)))
        return
    offers = []
    for member, outcome in enumerate(outcomes):
        if len(names := choosing.chain_choices(evening.doc, outcome)) > 1:
            offers.append(_Offer(member, names, outcome.chain))
    if not offers and all(outcome.action != "added" for outcome in outcomes):
        raise Failure(tr("the doc has this entry already, and it stays where it is"))
    if not offers:
        raise Failure(tr("{section} has no other chain", section=outcomes[0].section.heading))

    def take(offer: _Offer, name: str) -> None:
        choosing.set_chain(evening, row.key, name, offer.member)
        controller.tell(
            tr("Chain {number} of {count}: {name}", **offer.position_of(name), name=name)
        )

    _take_next(controller, offers, take, later("Chain for a member of {name}"))


def _take_next(
    controller: AppController, offers: list[_Offer], take: Callable[[_Offer, str], None], title: str
) -> None:
    """Take the value after the current one. If several members have a choice, ask."""
    row = controller.row
    if len(offers) == 1:
        _, values, current = offers[0]
        following = values.index(current) + 1 if current in values else 0
        take(offers[0], values[following % len(values)])
        return
    choices = []
    for offer in offers:
        name = row.candidate.works[offer.member].name
        for value in offer.values:
            choices.append(Choice(value or tr("none"), name, partial(take, offer, value)))
    controller.open(Picker(tr(title, name=controller.name(row)), choices))
