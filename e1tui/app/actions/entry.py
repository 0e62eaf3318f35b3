"""The entry in the doc: its text, its line, its words, and the chain that it joins."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import partial

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.widgets.form import Form, Question
from e1tui.widgets.picker import Choice, Picker

_BLANK = re.compile(r"(?m)^[ \t]*$")  # a field of lines drops these, so each is shown as ¶


def entry(controller: AppController) -> None:
    """Edit its entry in the doc, or revise the one that the doc has."""
    _open_form(controller, whole_line=False)


def line(controller: AppController) -> None:
    """Edit the whole line of the doc that holds its entry."""
    _open_form(controller, whole_line=True)


def _open_form(controller: AppController, whole_line: bool) -> None:
    from e1tui.patch import choosing  # not before the first frame

    evening, row = controller.evening, controller.row
    shown, works = choosing.entries_of(evening, row.key), row.candidate.works
    texts = choosing.editable(evening, row.key, whole_line)
    numbered = [tr("entry {number}", number=at + 1) for at in range(len(works))]
    names = [tr("entry")] if len(works) == 1 else numbered
    questions = [
        Question(
            name,
            _BLANK.sub("¶", text),
            tr("left empty, it is drafted again"),
            is_list="\n" in text,
            caret=text.find(outcome.entry) if whole_line and outcome.old else -1,
        )
        for name, text, outcome in zip(names, texts, shown, strict=True)
    ]

    def save(values: Mapping[str, str]) -> None:
        typed = {at: re.sub("(?m)^¶$", "", values[name]) for at, name in enumerate(names)}
        if not choosing.set_entries(evening, row.key, typed, whole_line):
            controller.tell(tr("Nothing was changed."))
        elif evening.verdict(row) in ("accept", "adjacent"):
            controller.tell(tr("Saved the entry of {name}", name=controller.name(row)))
        else:
            key = controller.key("accept")
            controller.tell(tr("Saved the entry. {key} puts it in the patch.", key=key))

    controller.open(Form(tr("Entry of {name}", name=controller.name(row)), questions, save))


def words(controller: AppController) -> None:
    """Give its entry the next phrase of its sources, or no words."""
    from e1tui.patch import choosing  # not before the first frame

    evening, row = controller.evening, controller.row
    offers = {
        at: [*each, ""] for at, each in enumerate(choosing.phrases_of(evening, row.key)) if each
    }
    if not offers:
        raise Failure(
            tr(
                "no whole phrase is on offer for its entry; {key} edits it",
                key=controller.key("entry"),
            )
        )

    def take(at: int, phrase: str) -> None:
        choosing.set_words(evening, row.key, phrase, at)
        number, count = offers[at].index(phrase) + 1, len(offers[at])
        controller.tell(
            tr(
                "Words {number} of {count}: {words}",
                number=number,
                count=count,
                words=phrase or tr("none"),
            )
        )

    if len(offers) > 1:
        works = row.candidate.works
        choices = [
            Choice(phrase or tr("none"), works[at].name, partial(take, at, phrase))
            for at in offers
            for phrase in offers[at]
        ]
        return controller.open(
            Picker(tr("Words for a member of {name}", name=controller.name(row)), choices)
        )
    [(at, offered)] = offers.items()
    now = choosing.entries_of(evening, row.key)[at].words
    return take(
        at, offered[(offered.index(now) + 1) % len(offered)] if now in offered else offered[0]
    )


def chain(controller: AppController) -> None:
    """Send it to the section's next chain."""
    from e1tui.patch import choosing  # not before the first frame

    evening, row = controller.evening, controller.row
    shown = choosing.entries_of(evening, row.key)
    if row.presence.is_by_short_name and row.candidate.identifiers and shown[0].action == "kept":
        choosing.set_namesake(evening, row.key)
        return controller.tell(tr("{name} gets an entry of its own", name=controller.name(row)))
    names = {at: choosing.chain_choices(evening.doc, one) for at, one in enumerate(shown)}
    names = {at: found for at, found in names.items() if len(found) > 1}
    if not names and all(one.action != "added" for one in shown):
        raise Failure(tr("the doc has this entry already, and it stays where it is"))
    if not names:
        raise Failure(tr("{section} has no other chain", section=shown[0].section.heading))

    def take(at: int, name: str) -> None:
        choosing.set_chain(evening, row.key, name, at)
        number, count = names[at].index(name) + 1, len(names[at])
        controller.tell(
            tr("Chain {number} of {count}: {name}", number=number, count=count, name=name)
        )

    if len(names) > 1:
        works = row.candidate.works
        choices = [
            Choice(name, works[at].name, partial(take, at, name))
            for at in names
            for name in names[at]
        ]
        title = tr("Chain for a member of {name}", name=controller.name(row))
        return controller.open(Picker(title, choices))
    [(at, found)] = names.items()
    now = found.index(shown[at].chain) if shown[at].chain in found else len(found) - 1
    return take(at, found[(now + 1) % len(found)])
