"""Shaping increments: their sections, their fields, their neighbours and their order."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from e1tui.app.controller import AppController
from e1tui.app.editor import edit_in_editor
from e1tui.errors import Failure
from e1tui.kb.files import Unreadable
from e1tui.kb.living.model import Entry, Section
from e1tui.messages import later, tr
from e1tui.store.shape import FIELDS, Place
from e1tui.triage.increments import fields
from e1tui.triage.increments.increment import Increment
from e1tui.triage.ranking.row import Row
from e1tui.widgets import marks
from e1tui.widgets.dialog import Menu
from e1tui.widgets.form import ChoiceField, Form, FormField, TextField
from e1tui.widgets.lines import Line, head, spread
from e1tui.widgets.picker import Choice, Picker


def section_1(controller: AppController) -> None:
    """Take the first suggested section."""
    _take_suggestion(controller, 1)


def section_2(controller: AppController) -> None:
    """Take the second suggested section."""
    _take_suggestion(controller, 2)


def section_3(controller: AppController) -> None:
    """Take the third suggested section."""
    _take_suggestion(controller, 3)


def _take_suggestion(controller: AppController, number: int) -> None:
    suggested = controller.evening.suggestions(controller.row)
    if number > len(suggested):
        message = later("there is no suggestion {number}; {key} searches them all")
        raise Failure(tr(message, number=number, key=controller.key("section")))
    _set_section(controller, controller.row, suggested[number - 1])


def _set_section(controller: AppController, row: Row, chosen: Section) -> None:
    controller.evening.shape(row.key, section=Place.of(chosen))
    controller.notice = [(controller.name(row), ""), (" → ", "muted"), (chosen.heading, "section")]


def section(controller: AppController) -> None:
    """Search all sections. In a bundle, Tab moves only one member."""
    row = controller.row
    increment = controller.evening.increment(row)

    def take(chosen: Section, is_for_one: bool) -> None:
        if is_for_one:
            controller.open(_member_picker(controller, increment, chosen))
        else:
            _set_section(controller, row, chosen)

    tab = later("for one member") if len(increment.members) > 1 else ""
    choices = _section_choices(controller, {}, take)
    controller.open(Picker(tr("Section for {name}", name=controller.name(row)), choices, tab))


def _member_picker(controller: AppController, increment: Increment, chosen: Section) -> Picker:
    def move(number: int, title: str) -> None:
        changes = fields.member_placed(increment, str(number), chosen)
        controller.evening.shape(increment.row.key, **changes)
        controller.notice = [(title, ""), (" → ", "muted"), (chosen.heading, "section")]

    choices = []
    for number, member in enumerate(increment.members, 1):
        heading = member.section.heading if member.section else ""
        choices.append(Choice(member.title, heading, partial(move, number, member.title)))
    return Picker(tr("Which member goes to {section}?", section=chosen.heading), choices)


def further_section(controller: AppController) -> None:
    """Add or remove a further section, for a cross-reference."""
    row = controller.row
    increment = controller.evening.increment(row)
    also = {other.key: Place.of(other, near) for other, near in increment.also}

    def toggle(chosen: Section, is_adjacent: bool) -> None:
        if chosen == increment.section:
            raise Failure(tr("that is its own section; choose another"))
        new = Place.of(chosen, is_adjacent)
        is_removed = chosen.key in also and (not is_adjacent or also[chosen.key] == new)
        kept = [place for place in also.values() if place.key != chosen.key]
        controller.evening.shape(row.key, also=tuple(kept if is_removed else [*kept, new]))
        told = later("No longer in {section}") if is_removed else later("Also in {section}")
        controller.tell(tr(told, section=chosen.heading))

    choices = _section_choices(controller, also, toggle)
    title = tr("Further section for {name}", name=controller.name(row))
    controller.open(Picker(title, choices, tab=later("choose as adjacent")))


def _section_choices(
    controller: AppController, added: Mapping[str, Place], take: Callable[[Section, bool], None]
) -> list[Choice]:
    doc = controller.evening.doc
    if doc.error:
        raise Unreadable(doc.path, doc.error)
    choices = []
    for section in sorted(doc.sections, key=lambda section: not section.target):
        facts, line = [*section.trail[1:][-1:]], f"L{section.line}"
        if place := added.get(section.key):
            facts.insert(0, tr("✓ adjacent") if place.adjacent else tr("✓ added"))
        if section.entries:
            facts.append(tr("{count:entry|entries}", count=len(section.entries)))
        takes = partial(take, section, False), partial(take, section, True)
        aliases = (section.number, section.number.removeprefix("§"), line)
        choices.append(Choice(section.heading, " · ".join([*facts, line]), *takes, aliases))
    return choices


def edit(controller: AppController) -> None:
    """Edit its title, kind, ratings, relation and key points."""
    _open_form(controller, controller.evening.increment(controller.row))


def _open_form(controller: AppController, increment: Increment) -> None:
    evening, row = controller.evening, increment.row
    before = fields.texts_of(increment, evening.doc)
    form: dict[str, FormField] = {}
    for name, field in FIELDS.items():
        if choices := fields.choices_of(name):
            form[name] = ChoiceField(before[name], choices)
        else:
            form[name] = TextField(before[name], tr(field.help), field.is_list)

    def save(*texts: str) -> None:
        after = dict(zip(form, texts, strict=True))
        if changes := fields.changes_of(after, evening.doc, before):
            evening.shape(row.key, **changes)
        _show_edited(controller, row, bool(changes))

    controller.open(Form(tr("Edit {name}", name=controller.name(row)), form, save))


def editor(controller: AppController) -> None:
    """Edit its fields in $EDITOR."""
    row = controller.row
    # `attempt` is inside, since `suspend` does not restore the terminal after an exception.
    with controller.terminal.suspend(), controller.attempt():
        _show_edited(controller, row, edit_in_editor(controller.evening, row.key))


def _show_edited(controller: AppController, row: Row, is_changed: bool) -> None:
    saved = tr("Saved {name}", name=controller.name(row))
    controller.tell(saved if is_changed else tr("Nothing was changed."))


def draft(controller: AppController) -> None:
    """Switch between its model's draft and the plain reading."""
    evening, row = controller.evening, controller.row
    is_plain = not evening.increment(row).drafts
    evening.use_draft(row.key, is_plain)
    controller.tell(tr("Its draft is used.") if is_plain else tr("The plain reading is used."))


def order(controller: AppController) -> None:
    """List the brief's increments, to reorder or edit them."""
    evening = controller.evening

    def number(increment: Increment) -> int:
        return evening.state.increments.index(increment.row.key) + 1

    def shift(step: int, increment: Increment) -> None:
        if 1 <= number(increment) + step <= len(evening.state.increments):
            evening.move(increment.row.key, number(increment) + step)

    def go_to(increment: Increment) -> None:
        controller.dialogs.pop()
        controller.listing.to_key(increment.row.key)

    def lines(increment: Increment, width: int) -> list[Line]:
        left = [(f"{number(increment):>2} ", "muted"), marks.VERDICTS[increment.verdict]]
        left += [(f" {increment.title}", ""), (f" {marks.FLAG}" * len(increment.flags), "bad")]
        right = tr("its section is gone"), "bad"
        if increment.section:
            right = head(increment.section.heading, width // 3), "section"
        return [spread(left, [right], width)]

    moves = {"scroll_down": partial(shift, 1), "scroll_up": partial(shift, -1)}
    tips = [
        ("scroll_up", later("earlier")),
        ("scroll_down", later("later")),
        ("edit", later("edit")),
        ("open", later("go to")),
    ]
    menu = Menu(
        tr("Increments, in the brief's order"),
        lambda: {increment.row.key: increment for increment in evening.increments},
        lines,
        {**moves, "edit": partial(_open_form, controller), "open": go_to},
        tips,
        tr(
            "There is none yet. {key} accepts a candidate in the queue.",
            key=controller.key("accept"),
        ),
        start=here.key if isinstance(here := controller.listing.here, Row) else "",
    )
    controller.open(menu)


def neighbours(controller: AppController) -> None:
    """Add or remove a neighbour: an entry of the doc that the relation names."""
    from e1tui.triage.increments import neighbours as near

    evening, row = controller.evening, controller.row
    doc, increment = evening.doc, evening.increment(row)
    finder = near.Neighbours(evening.scan.profile, [*evening.increments, increment])
    now, named = finder.of(increment), near.named_by(increment)
    homes = [member.section for member in increment.members if member.section]
    listed = [*now, *named]
    for section in (*homes, *doc.targets):
        listed += finder.beside(section)
    entries = [entry for entry in dict.fromkeys(listed) if entry not in finder.own]
    if not entries:
        raise Failure(tr("{path} has no entry that could be a neighbour", path=doc.path))

    def take(chosen: list[Entry]) -> None:
        evening.shape(row.key, neighbours=tuple(map(near.label, chosen)))
        names = "; ".join(entry.title for entry in chosen)
        told = tr("Neighbours: {names}", names=names)
        controller.tell(told if chosen else tr("It has no neighbours now"))

    def choice(entry: Entry) -> Choice:
        toggled = [other for other in now if other != entry] if entry in now else [*now, entry]
        facts = (tr("named by a source") * (entry in named), near.section_of(entry, doc).heading)
        label = f"{'✓' if entry in now else ' '} {entry.title}"
        takes = partial(take, toggled), partial(take, [entry])
        return Choice(label, " · ".join(filter(None, facts)), *takes, (entry.title, *entry.ids))

    title = tr("Add or remove a neighbour of {name}", name=controller.name(row))
    controller.open(Picker(title, list(map(choice, entries)), tab=later("only this one")))
